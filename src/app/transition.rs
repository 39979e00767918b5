//! A slanted curtain that draws back from each new screen.

use bevy::prelude::*;
use bevy_egui::egui::{self, LayerId, Order, Shape, Stroke, pos2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::state::{Drawing, Screen};
use super::theme;

/// In real seconds.
const LASTS: f32 = 0.3;
/// A slow first frame does not use up the whole of it.
const LONGEST_STEP: f32 = 0.06;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.after(Drawing));
}

fn draw(
    mut contexts: EguiContexts,
    screen: Res<State<Screen>>,
    time: Res<Time>,
    mut left: Local<f32>,
) -> Result {
    *left = if screen.is_changed() { 1.0 } else { *left - time.delta_secs().min(LONGEST_STEP) / LASTS };
    if *left <= 0.0 {
        return Ok(());
    }
    let ctx = contexts.ctx_mut()?;
    let (whole, painter) =
        (ctx.viewport_rect(), ctx.layer_painter(LayerId::new(Order::Tooltip, "curtain".into())));
    let lean = whole.height() * 0.25;
    let edge = egui::lerp(whole.right() + 40.0..=whole.left() - lean, *left * *left);
    for (from, to, color) in [(edge - 18.0, edge, theme::ACCENT), (edge, whole.right() + 40.0, theme::NIGHT)]
    {
        let corners = [
            (from + lean, whole.top()),
            (to + lean, whole.top()),
            (to, whole.bottom()),
            (from, whole.bottom()),
        ];
        painter.add(Shape::convex_polygon(corners.map(|(x, y)| pos2(x, y)).into(), color, Stroke::NONE));
    }
    ctx.request_repaint();
    Ok(())
}
