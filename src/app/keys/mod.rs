//! The key bindings.
//!
//! Presses are read from the keyboard's messages rather than its state, so that a tap which begins and ends
//! within one slow frame still counts, and in order.

mod devices;

pub(crate) use devices::{Device, Devices, SHARED_GUIDE};

use bevy::input::keyboard::{KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;

use super::Step;
use crate::rules::Way;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Pause,
    OnePhase,
    BackOnePhase,
    SlowerClock,
    FasterClock,
    Faster,
    Slower,
    Steer(Way),
    Drift(Way),
    BackOut,
    /// Out of a car, or into one.
    Door,
    Undo,
    NextTarget,
    /// Counted from 0.
    Weapon(usize),
    /// The selected weapon, where there are no number keys.
    Fire,
    NextWeapon,
    Stunt,
    Chase,
    MindWalls,
    Recap,
    /// The ace's, or in a replay what an AI weighed.
    Advice,
    NextEvent,
    Director,
    Recenter,
    Log,
    Help,
    Back,
    Confirm,
    Shift,
}

const BINDINGS: &[(KeyCode, Action)] = &[
    (KeyCode::Space, Action::Pause),
    (KeyCode::Period, Action::OnePhase),
    (KeyCode::Comma, Action::BackOnePhase),
    (KeyCode::Minus, Action::SlowerClock),
    (KeyCode::Equal, Action::FasterClock),
    (KeyCode::KeyW, Action::Faster),
    (KeyCode::ArrowUp, Action::Faster),
    (KeyCode::KeyS, Action::Slower),
    (KeyCode::ArrowDown, Action::Slower),
    (KeyCode::KeyA, Action::Steer(Way::Left)),
    (KeyCode::ArrowLeft, Action::Steer(Way::Left)),
    (KeyCode::KeyD, Action::Steer(Way::Right)),
    (KeyCode::ArrowRight, Action::Steer(Way::Right)),
    (KeyCode::KeyQ, Action::Drift(Way::Left)),
    (KeyCode::KeyE, Action::Drift(Way::Right)),
    (KeyCode::KeyB, Action::BackOut),
    (KeyCode::Backspace, Action::Undo),
    (KeyCode::Tab, Action::NextTarget),
    (KeyCode::Digit1, Action::Weapon(0)),
    (KeyCode::Digit2, Action::Weapon(1)),
    (KeyCode::Digit3, Action::Weapon(2)),
    (KeyCode::Digit4, Action::Weapon(3)),
    (KeyCode::Digit5, Action::Weapon(4)),
    (KeyCode::Digit6, Action::Weapon(5)),
    (KeyCode::Digit7, Action::Weapon(6)),
    (KeyCode::Digit8, Action::Weapon(7)),
    (KeyCode::Digit9, Action::Weapon(8)),
    (KeyCode::Digit0, Action::Weapon(9)),
    (KeyCode::KeyX, Action::Door),
    (KeyCode::KeyF, Action::Chase),
    (KeyCode::KeyG, Action::MindWalls),
    (KeyCode::KeyR, Action::Recap),
    (KeyCode::KeyH, Action::Advice),
    (KeyCode::KeyN, Action::NextEvent),
    (KeyCode::KeyV, Action::Director),
    (KeyCode::KeyC, Action::Recenter),
    (KeyCode::KeyL, Action::Log),
    (KeyCode::F1, Action::Help),
    (KeyCode::Escape, Action::Back),
    (KeyCode::Enter, Action::Confirm),
    (KeyCode::ShiftLeft, Action::Shift),
    (KeyCode::ShiftRight, Action::Shift),
];

/// The controls, as the game explains them.
pub(crate) const GUIDE: [(&str, &str); 19] = [
    ("W  S", "Speed up, slow down. A fresh S at a standstill reverses"),
    ("A  D", "Tap: bend 15°. Hold: a turn that grip can sustain"),
    ("Shift + A  D", "The hardest legal bend, risk and all"),
    ("Q  E", "Drift sideways"),
    ("B", "Swerve from a wall ahead, or back out of one"),
    ("Space", "Pause or resume"),
    (".   -  =", "Play one phase; slow or quicken the clock"),
    ("H", "Pause, and ask what the ace would do"),
    ("Drag", "Plan a path from the car. Right-click the ground to extend it"),
    ("Drag a dot", "Adjust a step. Right-click it for special maneuvers"),
    ("Backspace", "Undo the last step"),
    ("Click a car, Tab", "Target it. Its tag, or Shift + Tab, aims at a tire or turret"),
    ("1 – 9, 0", "Use a weapon, a power, gear or a device as soon as it can be"),
    ("Shift + a number", "Choose its odds to fire at will, its strength or its fuse"),
    ("X", "Bail out, or climb into an empty car, where duelists fight on foot"),
    ("On foot", "W A S D or a click moves, Shift sprints, B lies down or lands"),
    ("F  G", "In a race: follow the racing line; brake for corners"),
    ("Wheel, middle drag", "Zoom and pan. C puts the camera back"),
    ("L   F1   Esc", "The log with every roll; these controls and the rulebook; the menu"),
];

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Keys>()
        .init_resource::<Devices>()
        .add_systems(Update, (read_keys, devices::read_devices).in_set(Step::Keys));
}

#[derive(Clone, Copy)]
pub(crate) struct Press {
    pub action: Action,
    pub shift: bool,
}

/// Something that can be held down.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Control {
    Key(KeyCode),
    Button(GamepadButton),
    Stick(GamepadAxis, Way),
}

/// As a resource, the whole keyboard.
#[derive(Resource, Default)]
pub(crate) struct Keys {
    /// This frame's, in order.
    pub presses: Vec<Press>,
    /// What is down, oldest first, and for how many real seconds.
    held: Vec<(Control, Action, f32)>,
}

impl Keys {
    pub(crate) fn pressed(&self, action: Action) -> bool {
        self.presses.iter().any(|press| press.action == action)
    }

    pub(crate) fn held_for(&self, wanted: Action) -> Option<f32> {
        self.held.iter().rfind(|(_, action, _)| *action == wanted).map(|(.., seconds)| *seconds)
    }

    pub(crate) fn shift(&self) -> bool {
        self.held_for(Action::Shift).is_some()
    }

    fn begin_frame(&mut self, real_seconds: f32) {
        self.presses.clear();
        self.held.iter_mut().for_each(|(.., seconds)| *seconds += real_seconds);
    }

    /// Repeats, of a key or of a trigger that is squeezed further, are no new presses.
    fn take(&mut self, control: Control, action: Action, is_down: bool) {
        if !is_down {
            self.held.retain(|held| held.0 != control);
        } else if self.held.iter().all(|held| held.0 != control) {
            self.presses.push(Press { action, shift: self.shift() });
            self.held.push((control, action, 0.0));
        }
    }
}

fn read_keys(
    mut keys: ResMut<Keys>,
    mut input: MessageReader<KeyboardInput>,
    mut focus: MessageReader<KeyboardFocusLost>,
    time: Res<Time>,
) {
    keys.begin_frame(time.delta_secs());
    for key in input.read() {
        if let Some(&(code, action)) = BINDINGS.iter().find(|binding| binding.0 == key.key_code) {
            keys.take(Control::Key(code), action, key.state.is_pressed());
        }
    }
    if focus.read().count() > 0 {
        keys.held.clear();
    }
}
