//! The built program, run as players and their scripts run it.

mod bad_input;
mod career;
mod commands;
#[cfg(all(feature = "window", target_os = "linux"))]
mod film;
mod ignored_input;
mod tournament;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod writes;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const DESIGN: &str = r#"format = 1
name = "Example"
body = "mid-size"
chassis = "heavy"
suspension = "heavy"
plant = "large"
tires = "heavy-duty"
accessories = ["targeting-computer"]
links = [[1, 2]]
armor = { front = 30, right = 20, left = 20, back = 20, top = 5, under = 5 }
weapons = [
  { kind = "machine-gun", side = "front" },
  { kind = "machine-gun", side = "front" },
  { kind = "rocket-launcher", side = "back" },
]
"#;

const SCENARIO: &str = r#"format = 1
rules = "classic"
arena = "skidpad"
seconds = 1
dice = [3]

[[cars]]
design = "example.toml"
at = [20.0, 40.0]
heading = 0
speed = 50
driver = "script"
orders = [
  { phase = 1, bend = 90 },
  { phase = 3, speed = 40 },
  { phase = 4, speed = 30 },
]
"#;

/// A scratch folder that the program runs in, with the example design in it.
struct Desk(TempDir);

struct Ran {
    status: i32,
    out: String,
    errors: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("example.toml", DESIGN);
        desk
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn program(&self, arguments: &str) -> Command {
        let mut program = Command::new(env!("CARGO_BIN_EXE_fishtail"));
        program
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env("FISHTAIL_HOME", self.path("home"));
        program.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        program
    }

    fn run(&self, arguments: &str) -> Ran {
        let output = self.program(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), errors: text(output.stderr) }
    }

    /// The results of a command that has to succeed.
    fn output(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!((ran.status, ran.errors.as_str()), (0, ""), "fishtail {arguments}");
        ran.out
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{arguments} --json"))).unwrap()
    }

    fn events(&self, replay: &str) -> Vec<Value> {
        self.output(&format!("log {replay} --json"))
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}
