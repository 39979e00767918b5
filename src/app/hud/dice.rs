//! A Burning Rubber car's speed and the dice that it has rolled.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, vec2};

use crate::app::theme::shade;
use crate::app::theme::{self, bold, plain};
use crate::app::widgets::{hotspot, plate};
use crate::rules::rubber::{self, Color, Die};
use crate::sim::DiceCarState;

const DIE: f32 = 24.0;
const SPEED_WIDTH: f32 = 68.0;

pub(crate) fn paint(color: Color) -> Color32 {
    match color {
        Color::Green => theme::good(),
        Color::Yellow => theme::caution(),
        Color::Red => theme::danger(),
        Color::White => theme::TEXT,
    }
}

/// A six-sided die as it lies, with its pips.
pub(crate) fn draw_pips(painter: &Painter, rect: Rect, face: u8, fill: Color32) {
    let (side, round) = (rect.width(), rect.width() * 0.22);
    painter.rect_filled(rect.translate(vec2(0.05, 0.09) * side), round, shade(fill, 0.6));
    painter.rect_filled(rect, round, fill);
    let pairs = [(2, vec2(1.0, -1.0)), (4, vec2(1.0, 1.0)), (6, vec2(1.0, 0.0))];
    let pips = pairs.into_iter().filter(|it| face >= it.0).flat_map(|it| [it.1, -it.1]);
    for pip in pips.chain((face % 2 == 1).then_some(vec2(0.0, 0.0))) {
        painter.circle_filled(rect.center() + pip * side * 0.26, side * 0.095, theme::NIGHT);
    }
}

/// One of eight sides shows a triangle, with a figure.
pub(crate) fn draw_die(painter: &Painter, center: Pos2, die: Die, counts: bool) {
    let (fill, rect) = (
        shade(paint(die.color), if counts { 0.0 } else { 0.55 }),
        Rect::from_center_size(center, vec2(0.92, 0.92) * DIE),
    );
    if die.is_borrowed {
        painter.rect_filled(rect.expand(2.0), 6, theme::TEXT);
    }
    if die.sides <= 6 {
        return draw_pips(painter, rect, die.face, fill);
    }
    let corner = |step: u8| {
        center + bevy_egui::egui::Vec2::angled((60.0 * f32::from(step) - 90.0).to_radians()) * 0.62 * DIE
    };
    painter.add(Shape::convex_polygon((0..6).map(corner).collect(), shade(fill, 0.3), Stroke::NONE));
    painter.add(Shape::convex_polygon([0, 2, 4].map(corner).into(), fill, Stroke::NONE));
    painter.text(center, Align2::CENTER_CENTER, die.face, bold(13.0), theme::NIGHT);
}

/// A row for each of the three colors, with the best die lit and what it is good for.
pub(crate) fn show_hand(ui: &Ui, rect: Rect, dice_car: &DiceCarState, top_speed: i32, yellow_lost: i32) {
    plate(ui, rect, theme::EDGE);
    let (painter, dial) = (ui.painter(), rect.min + vec2(SPEED_WIDTH / 2.0 + 4.0, 34.0));
    painter.text(
        dial,
        Align2::CENTER_CENTER,
        10 * rubber::units(dice_car.vector),
        theme::loud(28.0),
        theme::TEXT,
    );
    painter.text(
        dial + vec2(0.0, 34.0),
        Align2::CENTER_CENTER,
        format!("mph of {}", 10 * top_speed),
        plain(11.0),
        theme::QUIET,
    );
    for (row, color) in [Color::Green, Color::Yellow, Color::Red].into_iter().enumerate() {
        let (best, left) =
            (dice_car.hand.best(color), rect.min + vec2(SPEED_WIDTH + 10.0, 18.0 + 28.0 * row as f32));
        let (meaning, about) = match color {
            Color::Green => {
                (format!("up to {} mph either way", 10 * best), "The most that speed can change this turn")
            }
            Color::Yellow => (
                format!("up to {}° without a skid", 15 * (best - yellow_lost - 1).max(0)),
                "Has to beat the clicks of 15° that you turn. Lost tires, lost wheels and grass each take 1 off",
            ),
            _ => (
                if best > 0 {
                    format!("hits shots of {best} or easier")
                } else {
                    "no shot this turn".to_owned()
                },
                "Each shot says what Red it takes. Each gun has Reds of its own",
            ),
        };
        painter.text(left, Align2::LEFT_CENTER, ["Speed", "Turn", "Guns"][row], bold(12.0), paint(color));
        painter.text(left + vec2(44.0, 0.0), Align2::LEFT_CENTER, meaning, plain(11.5), theme::TEXT);
        let room = rect.right() - left.x - 226.0;
        let pitch = (room / dice_car.hand.of(color).count().saturating_sub(1).max(1) as f32).min(DIE + 3.0);
        for (place, &die) in dice_car.hand.of(color).enumerate() {
            draw_die(
                painter,
                left + vec2(208.0 + pitch * place as f32, 0.0),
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
