//! Cargo cannot see which files `include_dir!` embeds, so it is told here.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=docs/rules");
}
