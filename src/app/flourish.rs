//! What ends a series, a season or a bracket: a cup, and confetti in the winner's color.

use bevy::math::ops;
use bevy_egui::egui::{Color32, Context, Id, LayerId, Order, Painter, Pos2, Shape, Stroke, Vec2, pos2, vec2};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::app::theme;

pub(crate) const GOLD: Color32 = Color32::from_rgb(255, 200, 64);
/// In real seconds.
const LASTS: f32 = 7.0;
const PIECES: usize = 220;

/// It falls once for each `occasion`.
pub(crate) fn confetti(ctx: &Context, occasion: u64, color: Color32) {
    let (id, now) = (Id::new(("confetti", occasion)), ctx.input(|it| it.time));
    let age = (now - ctx.data_mut(|data| *data.get_temp_mut_or(id, now))) as f32;
    if age > LASTS {
        return;
    }
    let (painter, screen) = (ctx.layer_painter(LayerId::new(Order::Tooltip, id)), ctx.viewport_rect());
    let mut dice = SmallRng::seed_from_u64(occasion);
    for ink in [color, GOLD, color, theme::TEXT].into_iter().cycle().take(PIECES) {
        let (delay, fall, whirl) =
            (dice.random_range(-0.5..2.8), dice.random_range(190.0..330.0), dice.random_range(3.0..9.0));
        let turn = whirl * (age - delay);
        let at = pos2(
            screen.width() * dice.random::<f32>() + 22.0 * ops::sin(turn / 2.0),
            fall * (age - delay) - 20.0,
        );
        let along = Vec2::angled(turn / 3.0) * 7.0;
        let across = along.rot90() * 0.55 * ops::cos(turn);
        let corners =
            vec![at + along + across, at + along - across, at - along - across, at - along + across];
        painter.add(Shape::convex_polygon(corners, ink, Stroke::NONE));
    }
    ctx.request_repaint();
}

/// So many points tall.
pub(crate) fn cup(painter: &Painter, center: Pos2, tall: f32) {
    let at = |x: f32, y: f32| center + vec2(x, y) * tall;
    let dark = theme::shade(GOLD, 0.3);
    for side in [-1.0, 1.0] {
        painter.circle_stroke(at(0.3 * side, -0.26), 0.14 * tall, (0.055 * tall, dark));
    }
    let fill = |corners: &[(f32, f32)], color| {
        painter.add(Shape::convex_polygon(
            corners.iter().map(|it| at(it.0, it.1)).collect(),
            color,
            Stroke::NONE,
        ));
    };
    fill(&[(-0.05, 0.0), (0.05, 0.0), (0.08, 0.36), (-0.08, 0.36)], dark);
    fill(&[(-0.2, 0.34), (0.2, 0.34), (0.26, 0.5), (-0.26, 0.5)], GOLD);
    fill(
        &[
            (-0.32, -0.5),
            (0.32, -0.5),
            (0.29, -0.18),
            (0.18, 0.04),
            (0.0, 0.13),
            (-0.18, 0.04),
            (-0.29, -0.18),
        ],
        GOLD,
    );
    fill(&[(-0.22, -0.43), (-0.14, -0.43), (-0.11, -0.08), (-0.19, -0.18)], theme::COACH);
}
