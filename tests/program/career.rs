//! `career`, and its file.

use std::process::Stdio;
use std::time::Duration;

use super::Desk;

#[test]
fn a_career_that_is_killed_again_and_again_loads_and_ends_as_an_unbroken_one() {
    let desk = Desk::new();
    desk.output("career --weeks 1 --file killed.json");
    for milliseconds in (15..400).step_by(35) {
        let mut running =
            desk.program("career --weeks 12 --file killed.json").stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(milliseconds));
        running.kill().unwrap();
        running.wait().unwrap();
        assert_eq!(desk.output("check killed.json"), "killed.json: a valid career\n");
    }
    let [killed, whole] = ["killed.json", "whole.json"].map(|file| {
        assert!(desk.json(&format!("career --weeks 12 --file {file}"))["weeks"].as_u64() > Some(12));
        std::fs::read_to_string(desk.path(file)).unwrap()
    });
    assert_eq!(killed, whole);
}
