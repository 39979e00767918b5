//! Sending a car to a friend: as a code, a link or a file.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Context, vec2};

use super::Garage;
use crate::app::forms::note;
use crate::app::route::Route;
use crate::app::transfer::link_to_car;
use crate::app::widgets::{button, dialog, main_button};
use crate::garage::Design;
use crate::store::Parcel;

pub(super) struct Sharing {
    code: String,
    /// The text that was last put on the clipboard.
    copied: String,
}

impl Sharing {
    pub(super) fn of(design: &Design) -> Self {
        Self { code: design.to_code(), copied: String::new() }
    }
}

impl Garage {
    pub(super) fn show_sharing(&mut self, ctx: &Context, commands: &mut Commands) {
        let Some(Sharing { code, copied }) = &mut self.sharing else { return };
        let is_closed = dialog(ctx, "sharing", 620.0, |ui| {
            ui.heading(format!("Share {}", self.draft.design.name));
            note(
                ui,
                "The whole car is in this code. A friend pastes it into their garage, under New or open.",
            );
            let mut text = code.as_str();
            let field = egui::TextEdit::multiline(&mut text).font(egui::FontId::monospace(11.0));
            ui.add(field.margin(8).desired_width(f32::INFINITY));
            let (size, link) = (vec2(140.0, 36.0), link_to_car(code));
            let row = ui.horizontal(|ui| {
                let offers =
                    link.map(|it| ("Copy a link", it)).into_iter().chain([("Copy the code", code.clone())]);
                for (place, (label, text)) in offers.enumerate() {
                    let draw = if place == 0 { main_button } else { button };
                    if draw(ui, if *copied == text { "Copied" } else { label }, size).clicked() {
                        ctx.copy_text(text.clone());
                        *copied = text;
                    }
                }
                if button(ui, "Save as a file", size).clicked() {
                    commands.queue(Route::SendFile(Parcel::design(&self.draft.design)));
                }
                button(ui, "Close", size).clicked()
            });
            row.inner
        });
        self.sharing.take_if(|_| is_closed);
    }
}
