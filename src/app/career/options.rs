//! The referee's options, as a form.

use std::fmt::Display;

use bevy_egui::egui::{self, RichText, Ui, vec2};

use crate::app::forms::row;
use crate::app::theme::bold;
use crate::career::{Cancer, Creation, Farming, Growth, Medics, Reckoning, Referee};
use crate::character::mutation::{Drawbacks, Duplicates};

pub(super) fn show(ui: &mut Ui, referee: &mut Referee) {
    ui.label(
        "Start in a borrowed car at Amateur Night, and climb five divisions to the title. It saves itself.",
    );
    for (name, about, preset) in Referee::PRESETS {
        ui.horizontal(|ui| {
            let choice = egui::Button::selectable(*referee == preset, RichText::new(name).font(bold(16.0)))
                .frame_when_inactive(true);
            if ui.add(choice.min_size(vec2(120.0, 34.0))).clicked() {
                *referee = preset;
            }
            ui.label(about);
        });
    }
    ui.collapsing("The referee's options, one by one", |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding = vec2(8.0, 3.0);
        ui.spacing_mut().interact_size.y = 24.0;
        each(ui, referee);
    });
}

fn each(ui: &mut Ui, it: &mut Referee) {
    let drawbacks =
        [Drawbacks::Fewer, Drawbacks::Usual, Drawbacks::More, Drawbacks::OneFor(4), Drawbacks::OneFor(3)];
    choice(
        ui,
        "At creation",
        &mut it.creation,
        &[Creation::Bought, Creation::Rolled, Creation::None],
        "Mutations for 2d4 points, or 1d4 of each kind",
    );
    choice(ui, "Drawbacks", &mut it.genetics.drawbacks, &drawbacks, "Among rolled mutations");
    choice(
        ui,
        "Duplicates",
        &mut it.genetics.duplicates,
        &[Duplicates::Rerolled, Duplicates::Doubled],
        "A mutation that is rolled twice",
    );
    choice(
        ui,
        "Fallout",
        &mut it.farming,
        &[Farming::Allowed, Farming::OnlyHeroic, Farming::SideEffects],
        "Heroic means a mission, or a mishap on the road",
    );
    choice(
        ui,
        "Five doses",
        &mut it.reckoning,
        &[Reckoning::Sum, Reckoning::Mean],
        "Which of their classes sets how many mutations come",
    );
    choice(
        ui,
        "Cancer",
        &mut it.cancer,
        &[Cancer::Ignored, Cancer::Rerolled, Cancer::Strikes],
        "Only as a side effect",
    );
    choice(
        ui,
        "Growth",
        &mut it.growth,
        &[Growth::Pool, Growth::Flat, Growth::Usage],
        "Each level: 1d6 to share out, +1 for all, or more for the most used",
    );
    choice(
        ui,
        "Medics",
        &mut it.medics,
        &[Medics::Sure, Medics::Surgeons, Medics::ByTheBook],
        "By the book, overkill is final",
    );
    ui.horizontal(|ui| {
        ui.checkbox(&mut it.genetics.caps, "Caps")
            .on_hover_text("Half of Constitution in physical mutations, and Intelligence in mental ones");
        ui.checkbox(&mut it.secret, "Secret onset")
            .on_hover_text("A new mutation has no name until it shows");
        ui.checkbox(&mut it.immune, "Immune").on_hover_text("Radiation never changes you");
        ui.checkbox(&mut it.gated_powers, "Gated powers").on_hover_text("Tornado takes Mutant +2");
    });
}

fn choice<T: Copy + PartialEq + Display>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: &[T],
    about: &str,
) {
    row(ui, label, |ui| {
        options.iter().for_each(|&option| drop(ui.selectable_value(value, option, option.to_string())));
        ui.label(RichText::new(about).size(12.0).weak());
    });
}
