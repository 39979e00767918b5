//! The halves of the keyboard and the gamepads, for driving side by side.

use bevy::input::gamepad::{GamepadConnection, GamepadEvent};
use bevy::input::keyboard::{KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;

use super::Action::{self, *};
use super::Control::{self, Button, Key, Stick};
use super::Keys;
use crate::rules::Way::{self, Left, Right};

/// A stick counts as pushed beyond this, and as let go within half of it, so that it cannot chatter.
const PUSHED: f32 = 0.5;

type Layout = [(Control, &'static str, Action)];

const LEFT_KEYS: &Layout = &[
    (Key(KeyCode::KeyW), "W", Faster),
    (Key(KeyCode::KeyS), "S", Slower),
    (Key(KeyCode::KeyA), "A", Steer(Left)),
    (Key(KeyCode::KeyD), "D", Steer(Right)),
    (Key(KeyCode::KeyQ), "Q", Drift(Left)),
    (Key(KeyCode::KeyE), "E", Drift(Right)),
    (Key(KeyCode::KeyF), "F", Fire),
    (Key(KeyCode::KeyR), "R", NextWeapon),
    (Key(KeyCode::Tab), "Tab", NextTarget),
    (Key(KeyCode::KeyX), "X", BackOut),
    (Key(KeyCode::KeyZ), "Z", Stunt),
    (Key(KeyCode::ShiftLeft), "Left Shift", Shift),
    (Key(KeyCode::Space), "Space", Pause),
];

const RIGHT_KEYS: &Layout = &[
    (Key(KeyCode::ArrowUp), "↑", Faster),
    (Key(KeyCode::ArrowDown), "↓", Slower),
    (Key(KeyCode::ArrowLeft), "←", Steer(Left)),
    (Key(KeyCode::ArrowRight), "→", Steer(Right)),
    (Key(KeyCode::KeyI), "I", Drift(Left)),
    (Key(KeyCode::KeyO), "O", Drift(Right)),
    (Key(KeyCode::KeyL), "L", Fire),
    (Key(KeyCode::KeyK), "K", NextWeapon),
    (Key(KeyCode::KeyP), "P", NextTarget),
    (Key(KeyCode::KeyM), "M", BackOut),
    (Key(KeyCode::KeyJ), "J", Stunt),
    (Key(KeyCode::ShiftRight), "Right Shift", Shift),
    (Key(KeyCode::Enter), "Enter", Pause),
];

const GAMEPAD: &Layout = &[
    (Button(GamepadButton::RightTrigger2), "RT", Faster),
    (Button(GamepadButton::LeftTrigger2), "LT", Slower),
    (Stick(GamepadAxis::LeftStickX, Left), "Left stick", Steer(Left)),
    (Stick(GamepadAxis::LeftStickX, Right), "", Steer(Right)),
    (Stick(GamepadAxis::RightStickX, Left), "Right stick", Drift(Left)),
    (Stick(GamepadAxis::RightStickX, Right), "", Drift(Right)),
    (Button(GamepadButton::DPadUp), "", Faster),
    (Button(GamepadButton::DPadDown), "", Slower),
    (Button(GamepadButton::DPadLeft), "", Steer(Left)),
    (Button(GamepadButton::DPadRight), "", Steer(Right)),
    (Button(GamepadButton::South), "A", Fire),
    (Button(GamepadButton::West), "X", NextWeapon),
    (Button(GamepadButton::North), "Y", NextTarget),
    (Button(GamepadButton::East), "B", BackOut),
    (Button(GamepadButton::RightTrigger), "RB", Stunt),
    (Button(GamepadButton::LeftTrigger), "LB", Shift),
    (Button(GamepadButton::Start), "Start", Pause),
];

/// What every layout can do: plainly, and with its Shift held.
pub(crate) const SHARED_GUIDE: [(&[Action], &str, &str); 10] = [
    (&[Faster, Slower], "Faster, slower", ""),
    (&[Steer(Left), Steer(Right)], "Steer", "the hardest bend"),
    (&[Drift(Left), Drift(Right)], "Drift", ""),
    (&[Fire], "Fire or use", "odds to fire at will"),
    (&[NextWeapon], "Next weapon, power, door", "automatic on or off"),
    (&[NextTarget], "Next target", "next place to aim at"),
    (&[BackOut], "Clear a wall; lie down", "straighten up"),
    (&[Stunt], "Bootlegger", "T-stop"),
    (&[Shift], "Shift", ""),
    (&[Pause], "Pause", ""),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) enum Device {
    #[display("Left keys")]
    LeftKeys,
    #[display("Right keys")]
    RightKeys,
    #[display("Gamepad")]
    Gamepad(Entity),
}

impl Device {
    pub(crate) const KINDS: [Self; 3] = [Self::LeftKeys, Self::RightKeys, Self::Gamepad(Entity::PLACEHOLDER)];

    pub(crate) fn label(self, wanted: Action) -> &'static str {
        self.layout().iter().find(|(.., action)| *action == wanted).map_or("", |(_, label, _)| label)
    }

    fn layout(self) -> &'static Layout {
        match self {
            Self::LeftKeys => LEFT_KEYS,
            Self::RightKeys => RIGHT_KEYS,
            Self::Gamepad(_) => GAMEPAD,
        }
    }
}

/// Every device that is plugged in, and what is being done on it.
#[derive(Resource)]
pub(crate) struct Devices(pub Vec<(Device, Keys)>);

impl Default for Devices {
    fn default() -> Self {
        Self(vec![(Device::LeftKeys, Keys::default()), (Device::RightKeys, Keys::default())])
    }
}

impl Devices {
    pub(crate) fn keys(&self, wanted: Device) -> Option<&Keys> {
        self.0.iter().find(|(device, _)| *device == wanted).map(|(_, keys)| keys)
    }

    pub(crate) fn any_pressed(&self, action: Action) -> bool {
        self.0.iter().any(|(_, keys)| keys.pressed(action))
    }

    pub(crate) fn take_key(&mut self, key: KeyCode, is_down: bool) {
        self.take(Device::LeftKeys, Key(key), is_down);
        self.take(Device::RightKeys, Key(key), is_down);
    }

    pub(crate) fn take_gamepad_event(&mut self, event: &GamepadEvent) {
        match event {
            GamepadEvent::Connection(change) => {
                let pad = Device::Gamepad(change.gamepad);
                self.0.retain(|(device, _)| *device != pad);
                if matches!(change.connection, GamepadConnection::Connected { .. }) {
                    self.0.push((pad, Keys::default()));
                }
            }
            GamepadEvent::Button(change) => {
                self.take(Device::Gamepad(change.entity), Button(change.button), change.state.is_pressed());
            }
            GamepadEvent::Axis(change) => {
                for way in Way::BOTH {
                    let push = -change.value * way.sign();
                    if !(PUSHED / 2.0..PUSHED).contains(&push) {
                        self.take(Device::Gamepad(change.entity), Stick(change.axis, way), push >= PUSHED);
                    }
                }
            }
        }
    }

    pub(crate) fn begin_frame(&mut self, real_seconds: f32) {
        self.0.iter_mut().for_each(|(_, keys)| keys.begin_frame(real_seconds));
    }

    fn take(&mut self, from: Device, control: Control, is_down: bool) {
        let bound = from.layout().iter().find(|binding| binding.0 == control);
        if let (Some(&(.., action)), Some((_, keys))) = (bound, self.0.iter_mut().find(|it| it.0 == from)) {
            keys.take(control, action, is_down);
        }
    }
}

pub(super) fn read_devices(
    mut devices: ResMut<Devices>,
    mut keyboard: MessageReader<KeyboardInput>,
    mut gamepads: MessageReader<GamepadEvent>,
    mut focus: MessageReader<KeyboardFocusLost>,
    time: Res<Time>,
) {
    devices.begin_frame(time.delta_secs());
    keyboard.read().for_each(|key| devices.take_key(key.key_code, key.state.is_pressed()));
    gamepads.read().for_each(|event| devices.take_gamepad_event(event));
    if focus.read().count() > 0 {
        devices.0.iter_mut().for_each(|(_, keys)| keys.held.clear());
    }
}
