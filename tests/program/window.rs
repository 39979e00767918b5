//! Opens the real window in a virtual display, and plays it with real keys.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::Desk;

/// Generous, because software rendering on a busy machine is slow; nothing waits this long when all is well.
const PATIENCE: Duration = Duration::from_secs(120);
const SIZE: (usize, usize) = (1280, 720);
const PLAYER: [u8; 3] = [76, 210, 235];
const RIVAL: [u8; 3] = [255, 140, 60];
/// How far light and shade take a car's paint from its color.
const LIGHTING: u8 = 55;
/// In pixels of the player's color: the menu's button has more, and a car fewer at any zoom.
const BUTTON: usize = 10_000;

/// A process that ends with the test, pass or fail.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Display {
    name: String,
    _server: Running,
}

/// The pixels of one color within the arena's part of the screen.
struct Patch {
    count: usize,
    width: usize,
    height: usize,
}

impl Display {
    fn start() -> Self {
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
                &format!("{}x{}x24", SIZE.0, SIZE.1),
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed; scripts/test installs it");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: Running(server) }
    }

    fn tool(&self, program: &str, arguments: &str) -> Vec<u8> {
        let output = Command::new(program).args(arguments.split(' ')).env("DISPLAY", &self.name).output();
        output.unwrap_or_else(|_| panic!("{program} is installed; scripts/test installs it")).stdout
    }

    fn keys(&self, keys: &str) {
        self.tool("xdotool", &format!("key --delay 40 {keys}"));
    }

    fn patch(&self, color: [u8; 3]) -> Patch {
        let picture = self.tool("import", "-silent -window root -depth 8 rgb:-");
        let pixels =
            picture.chunks(3).enumerate().map(|(index, pixel)| (index % SIZE.0, index / SIZE.0, pixel));
        let matching = pixels.filter(|&(_, y, pixel)| {
            (110..520).contains(&y) && pixel.iter().zip(color).all(|(a, b)| a.abs_diff(b) < LIGHTING)
        });
        let (mut xs, mut ys): (Vec<usize>, Vec<usize>) = matching.map(|(x, y, _)| (x, y)).unzip();
        // The middle half only, so that a label in the same color does not count.
        let spread = |values: &mut Vec<usize>| {
            values.sort_unstable();
            values.get(values.len() * 3 / 4).map_or(0, |high| high - values[values.len() / 4])
        };
        Patch { count: xs.len(), width: spread(&mut xs), height: spread(&mut ys) }
    }
}

fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn real_keys_start_a_duel_and_steer_the_car_on_screen() {
    let (desk, display) = (Desk::new(), Display::start());
    std::fs::create_dir(desk.path("home")).unwrap();
    desk.write(
        "home/settings.toml",
        "format = 1\npause = { wall = false, control_roll = false, danger = false, good_shot = false }",
    );
    let mut game =
        Running(desk.program("").env("DISPLAY", &display.name).stderr(Stdio::null()).spawn().unwrap());

    wait_for("the menu's Quick duel button", || {
        assert!(game.0.try_wait().unwrap().is_none(), "the game has exited");
        (display.patch(PLAYER).count > BUTTON).then_some(())
    });
    display.tool("xdotool", "search --name Fishtail windowfocus --sync");
    display.keys("Return");
    wait_for("the duel", || (display.patch(PLAYER).count < BUTTON).then_some(()));
    drop(game);

    // The Quick duel starts anywhere, so the keys are tried in a match that is always the same.
    let _game = Running(
        desk.program("play --arena skidpad")
            .env("DISPLAY", &display.name)
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    wait_for("the car to face east, and its rival's mark", || {
        let car = display.patch(PLAYER);
        (car.count > 400 && car.width > car.height && display.patch(RIVAL).count > 40).then_some(())
    });
    display.tool("xdotool", "search --name Fishtail windowfocus --sync");

    // Six taps are a quarter turn to the right.
    display.keys("d d d d d d w");
    display.keys(&["period"; 10].join(" "));
    wait_for("the car to face south", || {
        Some(display.patch(PLAYER)).filter(|car| car.count > 40 && car.height > car.width)
    });

    // The recording is written every ten phases, so ten more are sure to bring it up to here.
    display.keys(&["period"; 10].join(" "));
    let own_events = |kind: &str| {
        let files = std::fs::read_dir(desk.path("home/replays")).into_iter().flatten().flatten();
        let names = files
            .map(|file| file.file_name().into_string().unwrap())
            .filter(|name| name.ends_with(".fishtail") && !name.starts_with('.'));
        let events = names.flat_map(|name| desk.events(&format!("home/replays/{name}")));
        events.filter(|event| event["car"] == 1 && event["event"] == kind).collect::<Vec<_>>()
    };
    let turned = || {
        own_events("maneuvered").iter().map(|event| event["maneuver"]["angle"].as_f64().unwrap()).sum::<f64>()
    };
    wait_for("the recording to show a quarter turn", || (turned() == -90.0).then_some(()));
    assert_eq!(own_events("speed-changed")[0]["to"], 35.0);
}

#[test]
fn without_a_display_it_says_so() {
    let ran = Desk::new().run("play");
    assert!(ran.status == 1 && ran.errors.contains("it needs a display"), "{}", ran.errors);
}
