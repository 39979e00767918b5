//! The result screen, worked by a gamepad without its pointer.

use std::collections::HashSet;

use bevy::ecs::world::CommandQueue;
use bevy::prelude::{Commands, GamepadButton, World};
use bevy_egui::egui::{self, Context, Id, Pos2, Rect};

use super::Outcome;
use crate::app::keys::{Control, Devices, Pointer};
use crate::app::state::{Origin, Screen};
use crate::app::theme;
use crate::replay::Replay;
use crate::runner::{Lineup, Session};
use crate::sim::DriverKind;
use crate::store::Rivals;

/// Gives what has the focus after these presses, and whether one of them has asked for another screen.
fn press(replay: &Replay, buttons: &[GamepadButton]) -> (Option<Id>, bool) {
    let (ctx, world, mut queue) = (Context::default(), World::new(), CommandQueue::default());
    let (mut pointer, mut devices, rivals) = (Pointer::default(), Devices::default(), Rivals::default());
    let outcome = Outcome {
        is_by_file: false,
        replay,
        recipe: &None,
        was_handed_over: false,
        rivals: &rivals,
        origin: Origin(Screen::Menu),
    };
    theme::install(&ctx);
    pointer.has_a_menu = true;
    // Panels are measured in their first pass, and the focus moves at the end of one.
    for button in [None, None].into_iter().chain(buttons.iter().flat_map(|&it| [Some(it), None])) {
        devices.changes = Vec::from_iter(button.map(|it| (Control::Button(it), true)));
        pointer.step(&devices, ctx.memory(|it| it.focused().is_some()));
        ctx.begin_pass(egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, theme::SCREEN)),
            events: std::mem::take(&mut pointer.events),
            ..Default::default()
        });
        outcome.show(&ctx, [false; 2], &mut Commands::new(&mut queue, &world));
        ctx.end_pass().textures_delta.clear();
    }
    (ctx.memory(|it| it.focused()), !queue.is_empty())
}

#[test]
fn the_pad_reaches_and_presses_each_button_of_a_result() {
    use GamepadButton::{DPadDown, DPadRight, South};
    let duel = Lineup { seconds: 1, ..Lineup::plain_duel(DriverKind::Veteran) };
    let replay = Session::new(duel.setup(0).unwrap().into()).played_out();
    // Rematch and Highlights, over Watch replay, Coach and Leave. The first press only finds the first.
    let ways: [&[GamepadButton]; 5] = [
        &[South],
        &[DPadDown, DPadRight],
        &[DPadDown, DPadDown],
        &[DPadDown, DPadDown, DPadRight],
        &[DPadDown, DPadDown, DPadRight, DPadRight],
    ];
    let reach = |way: &[GamepadButton]| {
        let (focus, has_left) = press(&replay, way);
        assert!(!has_left && press(&replay, &[way, &[South]].concat()).1, "{way:?}");
        focus.unwrap()
    };
    assert_eq!(HashSet::from(ways.map(reach)).len(), 5);
}
