//! Tells Cargo what it cannot see for itself.

use std::process::Command;
use std::{env, fs};

/// Made by `scripts/order-code`. Its first line names the compiler whose names it lists.
const CODE_ORDER: &str = "scripts/code-order.txt";

fn main() {
    // All but the last are embedded by `include_dir!`.
    for path in ["assets", "levels", "docs/rules", CODE_ORDER] {
        println!("cargo::rerun-if-changed={path}");
    }
    if knows_the_code_order() {
        // Clones share a build, which may outlive this one.
        let folder = env::var("OUT_DIR").expect("Cargo sets it");
        fs::copy(CODE_ORDER, format!("{folder}/order")).expect("it has just been read");
        for argument in [&format!("--symbol-ordering-file={folder}/order"), "--no-warn-symbol-ordering"] {
            println!("cargo::rustc-link-arg-bins=-Xlinker");
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
}

/// Only the linker that comes with that compiler is sure to take the list.
fn knows_the_code_order() -> bool {
    let setting = |name| env::var(name).unwrap_or_default();
    let version =
        Command::new(setting("RUSTC")).arg("--version").output().expect("Cargo has found it").stdout;
    setting("PROFILE") == "release"
        && setting("TARGET") == "x86_64-unknown-linux-gnu"
        && setting("RUSTC_LINKER").is_empty()
        && setting("CARGO_ENCODED_RUSTFLAGS").is_empty()
        && fs::read(CODE_ORDER).is_ok_and(|order| order.starts_with(&[b"# ", &version[..]].concat()))
}
