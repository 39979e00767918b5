//! The key bindings.
//!
//! Presses are read from the keyboard's messages rather than its state, so that a tap which begins and ends
//! within one slow frame still counts, and in order.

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
    Undo,
    NextTarget,
    /// Counted from 0.
    Weapon(usize),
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
pub(crate) const GUIDE: [(&str, &str); 15] = [
    ("W  S", "Speed up, slow down. A fresh S at a standstill reverses"),
    ("A  D", "Tap: bend 15°. Hold: a turn that grip can sustain"),
    ("Shift + A  D", "The hardest legal bend, risk and all"),
    ("Q  E", "Drift sideways"),
    ("B", "Swerve from a wall ahead, or back out of one"),
    ("Space", "Pause or resume"),
    (".   -  =", "Play one phase; slow or quicken the clock"),
    ("Drag", "Plan a path from the car. Right-click the ground to extend it"),
    ("Drag a dot", "Adjust a step. Right-click it for special maneuvers"),
    ("Backspace", "Undo the last step"),
    ("Click a car, Tab", "Target it. Click its tag to aim at a tire or turret"),
    ("1 – 9", "Fire a weapon as soon as it bears"),
    ("Shift + 1 – 9", "Choose the odds at which it fires at will"),
    ("Wheel, middle drag", "Zoom and pan. C puts the camera back"),
    ("L   F1   Esc", "The log with every roll; these controls; the menu"),
];

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Keys>().add_systems(Update, read_keys.in_set(Step::Keys));
}

#[derive(Clone, Copy)]
pub(crate) struct Press {
    pub action: Action,
    pub shift: bool,
}

#[derive(Resource, Default)]
pub(crate) struct Keys {
    /// This frame's, in order.
    pub presses: Vec<Press>,
    /// What is down, oldest first, and for how many real seconds.
    held: Vec<(KeyCode, Action, f32)>,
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
}

fn read_keys(
    mut keys: ResMut<Keys>,
    mut input: MessageReader<KeyboardInput>,
    mut focus: MessageReader<KeyboardFocusLost>,
    time: Res<Time>,
) {
    keys.presses.clear();
    keys.held.iter_mut().for_each(|(.., seconds)| *seconds += time.delta_secs());
    for key in input.read().filter(|key| !key.repeat) {
        let Some(&(code, action)) = BINDINGS.iter().find(|binding| binding.0 == key.key_code) else {
            continue;
        };
        keys.held.retain(|held| held.0 != code);
        if key.state.is_pressed() {
            let shift = keys.shift();
            keys.presses.push(Press { action, shift });
            keys.held.push((code, action, 0.0));
        }
    }
    if focus.read().count() > 0 {
        keys.held.clear();
    }
}
