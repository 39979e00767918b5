//! Choosing who is at a seat's wheel.

use bevy_egui::egui::{self, Ui};
use heck::ToTitleCase;

use crate::runner::Seat;
use crate::sim::{DriverKind, Temperament};

pub(super) fn choose_driver(ui: &mut Ui, index: usize, seat: &mut Seat, has_room_for_a_person: bool) {
    let name = |kind| match kind {
        DriverKind::Human => "Player".to_owned(),
        _ => format!("{} AI", kind.to_string().to_title_case()),
    };
    let may_be_a_person = has_room_for_a_person || seat.driver == DriverKind::Human;
    egui::ComboBox::new(("driver", index), "").width(118.0).selected_text(name(seat.driver)).show_ui(
        ui,
        |ui| {
            for kind in may_be_a_person.then_some(DriverKind::Human).into_iter().chain(DriverKind::AI) {
                ui.selectable_value(&mut seat.driver, kind, name(kind));
            }
        },
    );
}

pub(super) fn choose_temperament(ui: &mut Ui, index: usize, chosen: &mut Option<Temperament>) {
    let name =
        |it: Option<Temperament>| it.map_or("All-rounder".to_owned(), |it| it.to_string().to_title_case());
    egui::ComboBox::new(("temperament", index), "").width(120.0).selected_text(name(*chosen)).show_ui(
        ui,
        |ui| {
            ui.selectable_value(chosen, None, name(None));
            for temperament in Temperament::ALL {
                ui.selectable_value(chosen, Some(temperament), name(Some(temperament)))
                    .on_hover_text(temperament.about());
            }
        },
    );
}
