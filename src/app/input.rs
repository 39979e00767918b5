//! Passes the keys and gamepads on, each frame: to the screen on show, to a text field, or to the pointer.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::egui::Popup;
use bevy_egui::{EguiContexts, EguiInput, EguiPreUpdateSet, EguiPrimaryContextPass};

use super::idle::{Attention, OnShow};
use super::keys::{Action, Bindings, Control, Devices, Keys, Legend, Pointer, read_devices};
use super::live::Live;
use super::player::Player;
use super::state::{Drawing, Screen, Step};
use super::theater::Theater;

pub(super) fn plugin(app: &mut App) {
    let bindings = Bindings::with(&app.world().resource::<Player>().settings.keys).unwrap_or_default();
    app.init_resource::<Keys>()
        .init_resource::<Pointer>()
        .insert_resource(Devices { bindings, ..default() })
        .add_systems(
            PreUpdate,
            hand_the_pointer_to_egui
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(
            Update,
            (read_devices, learn_letters, leave_typing_to_egui, feed_the_player, close_what_is_on_top)
                .chain()
                .in_set(Step::Keys),
        )
        .add_systems(EguiPrimaryContextPass, point_and_label.before(Drawing));
}

/// After files have come into their folder.
pub(super) fn reload_the_player(world: &mut World) {
    let unstored = std::mem::take(&mut world.resource_mut::<Player>().unstored);
    let player = Player { unstored, ..Player::find() };
    world.resource_mut::<Devices>().bindings = Bindings::with(&player.settings.keys).unwrap_or_default();
    world.insert_resource(player);
}

/// Notes what a key types by itself, if that is not what it has been called.
fn learn_letters(
    mut keyboard: MessageReader<KeyboardInput>,
    down: Res<ButtonInput<KeyCode>>,
    mut player: ResMut<Player>,
) {
    for key in keyboard.read().filter(|key| key.state.is_pressed()) {
        let (name, is_alone) = (
            Control::Key(key.key_code).name(),
            down.get_pressed().chain(down.get_just_released()).all(|&it| it == key.key_code),
        );
        if let Key::Character(letter) = &key.logical_key
            && is_alone
            && !name.starts_with("Digit")
            && !name.starts_with("Numpad")
            && player.settings.typed.get(&name) != Some(&letter.to_lowercase())
        {
            let mut settings = player.settings.clone();
            settings.typed.insert(name, letter.to_lowercase());
            player.change_settings(settings);
        }
    }
}

fn leave_typing_to_egui(mut contexts: EguiContexts, mut devices: ResMut<Devices>, mut keys: ResMut<Keys>) {
    keys.is_typing = contexts.ctx_mut().is_ok_and(|ctx| ctx.text_edit_focused());
    let edits = |control| matches!(control, Control::Key(key) if ![KeyCode::Escape, KeyCode::Enter, KeyCode::F1].contains(&key));
    devices.changes.retain(|&(control, is_down)| !(keys.is_typing && is_down && edits(control)));
}

/// Going back closes a message or an open list, and the screen behind does not hear of it.
fn close_what_is_on_top(mut contexts: EguiContexts, mut keys: ResMut<Keys>, mut player: ResMut<Player>) {
    let Some(ctx) = contexts.ctx_mut().ok().filter(|_| keys.pressed(Action::Back)) else { return };
    if player.trouble.take().or(player.news.take()).is_some() || Popup::is_any_open(ctx) {
        keys.presses.retain(|press| press.action != Action::Back);
    }
    Popup::close_all(ctx);
    ctx.memory_mut(|memory| memory.stop_text_input());
}

fn feed_the_player(
    devices: Res<Devices>,
    mut keys: ResMut<Keys>,
    mut pointer: ResMut<Pointer>,
    screen: Res<State<Screen>>,
    (live, theater): (Option<Res<Live>>, Option<Res<Theater>>),
    time: Res<Time>,
) {
    pointer.has_a_menu = match screen.get() {
        Screen::Match => live.as_ref().is_some_and(|it| it.shows_a_menu()),
        Screen::Watch => theater.is_some_and(|it| it.shows_a_menu()),
        _ => true,
    };
    pointer.is_wanted =
        *screen.get() != Screen::Match || live.is_none_or(|live| live.is_worked_by_pointing());
    keys.begin_frame(time.delta_secs());
    devices.feed(&mut keys, pointer.is_wanted);
}

fn point_and_label(
    mut contexts: EguiContexts,
    (mut devices, mut pointer, mut attention): (ResMut<Devices>, ResMut<Pointer>, ResMut<Attention>),
    gamepads: Query<&Gamepad>,
    player: Res<Player>,
    time: Res<Time>,
    mut mouse: MessageReader<CursorMoved>,
    on_show: OnShow,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let sticks = [Gamepad::left_stick, Gamepad::right_stick].map(|stick| gamepads.iter().map(stick).sum());
    if pointer.steer(sticks, &devices, ctx.viewport_rect(), time.delta_secs()) {
        devices.is_gamepad = true;
        attention.wake();
    }
    pointer.step(&devices, ctx.memory(|it| it.focused().is_some()));
    devices.is_gamepad &= mouse.read().count() == 0;
    // A replay that plays may be being filmed.
    let is_resting_on_a_replay =
        on_show.is_playing() && *on_show.screen == Screen::Watch && sticks == [Vec2::ZERO; 2];
    if pointer.is_wanted && devices.is_gamepad && !is_resting_on_a_replay {
        pointer.draw(ctx);
    }
    Legend {
        bindings: devices.bindings.clone(),
        typed: player.settings.typed.clone(),
        is_gamepad: devices.is_gamepad,
    }
    .publish(ctx);
    Ok(())
}

fn hand_the_pointer_to_egui(mut pointer: ResMut<Pointer>, mut input: Single<&mut EguiInput>) {
    input.events.append(&mut pointer.events);
}
