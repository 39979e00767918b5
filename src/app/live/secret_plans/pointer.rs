//! A pointer that was left at the end of a plan would show that plan to the next player.

use bevy::prelude::*;
use bevy::window::CursorOptions;

use crate::app::IN_A_BROWSER;
use crate::app::keys::Pointer;
use crate::app::live::{Live, Seating};

/// In points: this far from where it was left, it gives nothing away.
const WELL_AWAY: f32 = 120.0;

/// It is hidden until it has moved, since neither Wayland nor a browser lets a program move it.
pub(in crate::app::live) fn move_pointer_away(
    mut live: ResMut<Live>,
    mut gamepad: ResMut<Pointer>,
    window: Single<(&mut Window, &mut CursorOptions)>,
    mut moves: MessageReader<CursorMoved>,
    mut left_at: Local<Option<Vec2>>,
) {
    let ((mut window, mut cursor), moved_to) =
        (window.into_inner(), moves.read().last().map(|it| it.position));
    if let Seating::Secret(seating) = &mut live.seating
        && std::mem::take(&mut seating.pointer_tells)
    {
        let middle = window.size() / 2.0;
        gamepad.go_to_the_middle();
        *left_at = window.cursor_position();
        if !IN_A_BROWSER {
            window.set_cursor_position(left_at.map(|_| middle));
        }
    } else if let Some((from, to)) = left_at.zip(moved_to) {
        let is_in_the_middle = to.distance(window.size() / 2.0) < 2.0;
        left_at.take_if(|_| is_in_the_middle || from.distance(to) > WELL_AWAY);
    }
    if cursor.visible != left_at.is_none() {
        cursor.visible = left_at.is_none();
    }
}

pub(in crate::app::live) fn show_pointer(mut cursor: Single<&mut CursorOptions>) {
    cursor.visible = true;
}
