//! The cars of a small match, large, in the room that their list leaves.

use bevy_egui::egui::{Align2, Rect, Sense, Ui, vec2};

use super::Draft;
use crate::app::theme::{self, Fade, loud, plain};
use crate::app::view::Lens;
use crate::app::view::vehicles::{Looks, shrinkage};
use crate::app::widgets::{backing, cells, fitted};
use crate::garage::Vehicle;
use crate::rules::{Degrees, Face, Points};
use crate::sim::{Paint, VehicleId};

const MOST: usize = 3;
const SIZE: bevy_egui::egui::Vec2 = vec2(760.0, 280.0);
/// What fills each bar.
const BEST_ARMOR: f32 = 220.0;
const BEST_ACCELERATION: f32 = 20.0;
const BEST_HANDLING: f32 = 6.0;

impl Draft {
    pub(super) fn show_off_cars(&self, ui: &mut Ui) {
        let seats = &self.lineup.seats;
        if seats.len() > MOST {
            return;
        }
        let (row, _) = ui.allocate_exact_size(SIZE, Sense::hover());
        let width = row.width() / seats.len().max(2) as f32;
        for (index, seat) in seats.iter().enumerate() {
            let Some((_, vehicle)) = self.cars.iter().find(|it| it.0 == seat.car) else { continue };
            let rect =
                Rect::from_min_size(row.min + vec2(width * index as f32, 0.0), vec2(width, row.height()))
                    .shrink(7.0);
            let color = theme::paint(seat.livery.paint.unwrap_or(Paint(0)));
            backing(ui.painter(), rect, color);
            let lens = Lens::around(
                ui.painter(),
                rect.center_top() + vec2(0.0, 104.0),
                170.0 * shrinkage(vehicle.build),
            );
            lens.glow(lens.center, 100.0 / lens.scale, color.faded(0.3));
            let heading = Degrees(if index == 0 { 10.0 } else { 170.0 });
            Looks::new(vehicle, VehicleId::from_index(index), color).show(&lens, heading, None);
            let inner = rect.shrink2(vec2(20.0, 10.0));
            fitted(
                ui.painter(),
                inner.min,
                Align2::LEFT_TOP,
                &vehicle.name,
                loud(22.0),
                color,
                inner.width(),
            );
            if !vehicle.is_none() && vehicle.dice.is_none() {
                show_figures(ui, inner.with_min_y(inner.bottom() - 78.0), vehicle);
            }
        }
    }
}

fn show_figures(ui: &Ui, rect: Rect, vehicle: &Vehicle) {
    let guns: Vec<String> = vehicle.batteries().iter().map(|it| it.label(vehicle)).collect();
    fitted(
        ui.painter(),
        rect.min,
        Align2::LEFT_TOP,
        &guns.join(", "),
        plain(13.0),
        theme::TEXT,
        rect.width(),
    );
    let armor: Points = Face::SIDES.into_iter().map(|side| vehicle.armor[side]).sum();
    let bars = [
        ("Armor", armor.0 as f32 / BEST_ARMOR),
        ("Pickup", vehicle.acceleration.as_mph() / BEST_ACCELERATION),
        ("Grip", vehicle.handling_class.0 as f32 / BEST_HANDLING),
    ];
    for (row, (label, share)) in (0u8..).zip(bars) {
        let left = rect.min + vec2(0.0, 33.0 + 18.0 * f32::from(row));
        ui.painter().text(left, Align2::LEFT_CENTER, label, plain(12.0), theme::QUIET);
        cells(
            ui.painter(),
            Rect::from_min_size(left + vec2(56.0, -5.0), vec2(rect.width() - 56.0, 10.0)),
            share,
            theme::TEXT,
        );
    }
}
