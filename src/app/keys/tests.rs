//! Rebinding, the names of keys, and a gamepad by itself.

use bevy::input::ButtonState;
use bevy::input::gamepad::{GamepadButtonChangedEvent, GamepadEvent};
use bevy::prelude::*;
use bevy_egui::egui;

use super::{Action, Bindings, Control, Devices, Keys, Layout, Legend, Pointer};
use crate::app::theme;
use crate::rules::Way;

fn key(code: KeyCode) -> Control {
    Control::Key(code)
}

#[test]
fn a_key_that_is_taken_is_swapped_and_the_change_outlasts_the_settings_file() {
    let mut bindings = Bindings::default();
    bindings.rebind(Layout::Keyboard, Action::Pause, Some(key(KeyCode::Space)), key(KeyCode::KeyB));
    bindings.rebind(Layout::LeftKeys, Action::Fire, Some(key(KeyCode::KeyF)), key(KeyCode::KeyL));
    bindings.rebind(
        Layout::Gamepad,
        Action::Advice,
        None,
        Control::Stick(GamepadAxis::RightStickY, Way::Right),
    );
    let again = Bindings::with(&bindings.changes()).unwrap();
    assert_eq!(again.action(Layout::Keyboard, key(KeyCode::KeyB)), Some(Action::Pause));
    assert_eq!(again.action(Layout::Keyboard, key(KeyCode::Space)), Some(Action::BackOut));
    assert_eq!(again.controls(Layout::RightKeys, Action::Fire), [key(KeyCode::KeyF)]);
    assert_eq!((again.changes(), Bindings::default().changes().len()), (bindings.changes(), 0));
}

#[test]
fn escape_goes_back_whatever_it_is_bound_to_and_an_unknown_key_gets_a_suggestion() {
    let with = |text| Bindings::with(&toml::from_str(text).unwrap());
    assert_eq!(
        with("keyboard.pause = ['Escape']").unwrap().action(Layout::Keyboard, key(KeyCode::Escape)),
        Some(Action::Back)
    );
    assert_eq!(with("keyboard.fastr = []").unwrap_err(), "unknown action `fastr`; did you mean `faster`?");
    assert_eq!(
        with("keyboard.faster = ['Spacce']").unwrap_err(),
        "unknown key `Spacce`; did you mean `Space`?"
    );
}

#[test]
fn hints_name_the_keys_of_the_player_s_own_layout_bindings_and_device() {
    let (mut legend, hint) = (Legend::default(), "[W] [A] [Shift] [Period] [sic");
    assert_eq!(legend.spell(hint), "W A Shift Period [sic");
    // One key is enough to tell AZERTY.
    legend.typed.insert("KeyQ".to_owned(), "a".to_owned());
    assert_eq!(legend.spell(hint), "Z Q Shift : [sic");
    legend.bindings.rebind(Layout::Keyboard, Action::Faster, Some(key(KeyCode::KeyW)), key(KeyCode::F5));
    assert_eq!(legend.spell("[W]"), "F5");
    legend.is_gamepad = true;
    assert_eq!(legend.spell("[W] [Space] [1] [H]"), "RT Start (A) H");
}

fn tap(devices: &mut Devices, button: GamepadButton) {
    devices.begin_frame(0.1);
    for (state, value) in [(ButtonState::Pressed, 1.0), (ButtonState::Released, 0.0)] {
        devices.take_gamepad_event(&GamepadEvent::Button(GamepadButtonChangedEvent::new(
            Entity::PLACEHOLDER,
            button,
            state,
            value,
        )));
    }
}

#[test]
fn a_gamepad_confirms_and_goes_back_in_menus_and_drives_in_a_match() {
    let pressed = |button, points| {
        let (mut devices, mut keys) = (Devices::default(), Keys::default());
        tap(&mut devices, button);
        devices.feed(&mut keys, points);
        keys.presses.first().map(|press| press.action)
    };
    let buttons = [GamepadButton::Start, GamepadButton::East, GamepadButton::Select, GamepadButton::South];
    assert_eq!(
        buttons.map(|it| pressed(it, true)),
        [Some(Action::Confirm), Some(Action::Back), Some(Action::Back), None]
    );
    assert_eq!(
        buttons.map(|it| pressed(it, false)),
        [Action::Pause, Action::BackOut, Action::Back, Action::Fire].map(Some)
    );
}

#[test]
fn a_gamepad_s_pointer_reaches_a_button_and_clicks_it() {
    let (ctx, screen) =
        (egui::Context::default(), egui::Rect::from_min_size(egui::Pos2::ZERO, theme::SCREEN));
    let (mut pointer, mut devices) = (Pointer::default(), Devices::default());
    pointer.is_wanted = true;
    let mut frame = |stick: Vec2, devices: &Devices| {
        pointer.steer([stick, Vec2::ZERO], devices, screen, 0.5);
        ctx.begin_pass(egui::RawInput {
            screen_rect: Some(screen),
            events: std::mem::take(&mut pointer.events),
            ..default()
        });
        let place =
            egui::Rect::from_center_size(screen.center() - egui::vec2(450.0, 0.0), egui::vec2(80.0, 30.0));
        let is_clicked =
            crate::app::widgets::backdrop(&ctx).put(place, egui::Button::new("Career")).clicked();
        ctx.end_pass().textures_delta.clear();
        is_clicked
    };
    assert!(!frame(Vec2::ZERO, &devices) && !frame(Vec2::NEG_X, &devices));
    tap(&mut devices, GamepadButton::South);
    assert!(frame(Vec2::ZERO, &devices));
}

/// Bevy's own startup sends this one message for such a pad, and no `GamepadEvent`.
#[test]
fn a_gamepad_that_was_plugged_in_before_launch_is_a_device() {
    use bevy::input::InputPlugin;
    use bevy::input::gamepad::{GamepadConnection, GamepadConnectionEvent};

    let mut app = App::new();
    app.add_plugins(InputPlugin).init_resource::<Time>().init_resource::<Keys>().init_resource::<Devices>();
    app.add_systems(Update, super::read_devices);
    let pad = app.world_mut().spawn_empty().id();
    let connected = GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
    for (connection, is_there) in [(connected, true), (GamepadConnection::Disconnected, false)] {
        app.world_mut().write_message(GamepadConnectionEvent::new(pad, connection));
        app.update();
        assert_eq!(app.world().resource::<Devices>().has_a_gamepad(), is_there);
    }
}

#[test]
fn a_key_that_cannot_do_what_it_is_listed_for_is_named() {
    let check = |text| Bindings::check_all_work(&toml::from_str(text).unwrap());
    assert_eq!(check("keyboard = { pause = ['KeyP'], faster = ['KeyI'] }"), Ok(()));
    let twice = check("keyboard = { pause = ['KeyP'], faster = ['KeyP'] }").unwrap_err();
    assert_eq!(twice, "`KeyP` cannot be `faster`, since it is `pause`");
    assert!(check("keyboard.pause = ['Escape']").is_err());
}

#[test]
fn a_key_that_one_half_of_the_keyboard_was_given_is_no_default_of_the_other() {
    let bindings = Bindings::with(&toml::from_str("right-keys.fire = ['KeyC']").unwrap()).unwrap();
    let actions = [Layout::LeftKeys, Layout::RightKeys].map(|it| bindings.action(it, key(KeyCode::KeyC)));
    assert_eq!(actions, [None, Some(Action::Fire)]);
}
