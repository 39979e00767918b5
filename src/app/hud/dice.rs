//! A Burning Rubber car's speed and the dice that it has rolled.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, vec2};

use crate::app::theme::shade;
use crate::app::theme::{self, bold, plain};
use crate::app::widgets::{hotspot, plate};
use crate::files::sentence;
use crate::rules::rubber::{self, Color, Die};
use crate::sim::DiceCarState;

const DIE: f32 = 24.0;
const SPEED_WIDTH: f32 = 64.0;

pub(crate) fn paint(color: Color) -> Color32 {
    match color {
        Color::Green => theme::good(),
        Color::Yellow => theme::caution(),
        Color::Red => theme::danger(),
        Color::White => theme::TEXT,
    }
}

/// A square for six sides, and a diamond for eight.
pub(crate) fn draw_die(painter: &Painter, center: Pos2, die: Die, counts: bool) {
    let fill = shade(paint(die.color), if counts { 0.0 } else { 0.55 });
    let edge = if die.is_borrowed { Stroke::new(2.0, theme::TEXT) } else { Stroke::NONE };
    let corners = if die.sides > 6 {
        [(0.0, -0.64), (0.56, 0.0), (0.0, 0.64), (-0.56, 0.0)]
    } else {
        [(-0.46, -0.46), (0.46, -0.46), (0.46, 0.46), (-0.46, 0.46)]
    };
    painter.add(Shape::convex_polygon(corners.map(|(x, y)| center + vec2(x, y) * DIE).to_vec(), fill, edge));
    painter.text(center, Align2::CENTER_CENTER, die.face, bold(15.0), theme::NIGHT);
}

/// A row for each of the three colors, with the best die lit and what it is good for.
pub(crate) fn show_hand(ui: &Ui, rect: Rect, dice_car: &DiceCarState, top_speed: i32, yellow_lost: i32) {
    plate(ui, rect, theme::EDGE);
    let (painter, dial) = (ui.painter(), rect.min + vec2(SPEED_WIDTH / 2.0 + 4.0, 34.0));
    painter.text(dial, Align2::CENTER_CENTER, rubber::units(dice_car.vector), bold(36.0), theme::TEXT);
    painter.text(
        dial + vec2(0.0, 34.0),
        Align2::CENTER_CENTER,
        format!("top {top_speed}"),
        plain(12.0),
        theme::QUIET,
    );
    for (row, color) in [Color::Green, Color::Yellow, Color::Red].into_iter().enumerate() {
        let (best, left) =
            (dice_car.hand.best(color), rect.min + vec2(SPEED_WIDTH + 10.0, 18.0 + 28.0 * row as f32));
        let (meaning, about) = match color {
            Color::Green => (format!("speed ±{best}"), "The most that speed can change this turn"),
            Color::Yellow => (
                match yellow_lost {
                    0 => format!("turn up to {}", (best - 1).max(0)),
                    _ => format!("−{yellow_lost}: up to {}", (best - yellow_lost - 1).max(0)),
                },
                "Has to beat the clicks of 15° that you turn. Lost tires, lost wheels and grass each take 1 off",
            ),
            _ => (
                if best > 0 { format!("beats {}", best - 1) } else { "none".to_owned() },
                "Has to beat a shot's number. Each gun has Reds of its own",
            ),
        };
        painter.text(left, Align2::LEFT_CENTER, sentence(color), bold(12.0), paint(color));
        painter.text(left + vec2(44.0, 0.0), Align2::LEFT_CENTER, meaning, plain(12.0), theme::TEXT);
        let room = rect.right() - left.x - 160.0;
        let pitch = (room / dice_car.hand.of(color).count().saturating_sub(1).max(1) as f32).min(DIE + 3.0);
        for (place, &die) in dice_car.hand.of(color).enumerate() {
            draw_die(
                painter,
                left + vec2(142.0 + pitch * place as f32, 0.0),
                die,
                i32::from(die.face) == best,
            );
        }
        hotspot(
            ui,
            Rect::from_min_max(left - vec2(0.0, 13.0), Pos2::new(rect.right(), left.y + 13.0)),
            ("hand", row),
        )
        .on_hover_text(about);
    }
}
