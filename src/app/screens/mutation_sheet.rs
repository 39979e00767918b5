//! The attributes and mutations of a character for single matches, where nothing limits them.

use bevy_egui::egui::Ui;

use crate::app::forms::{mutation_words, note, row, stepper};
use crate::character::mutation::Genetics;
use crate::character::mutation::score::{self, Might};
use crate::character::{Attribute, Attributes, Character, Gift, HIGHEST_ATTRIBUTE, Mutation};
use crate::rules::Dice;

/// For a stock character, only what it has.
pub(super) fn show(ui: &mut Ui, character: &mut Character, shows_all: bool) {
    if shows_all {
        ui.menu_button("Roll attributes, and 1d4 mutations of each kind", |ui| {
            if ui.button("Yes, replace the present ones").clicked() {
                roll_anew(character);
            }
        });
    }
    for attribute in [Attribute::Constitution, Attribute::WillPower] {
        row(ui, &attribute.to_string(), |ui| {
            stepper(ui, &mut character.attributes[attribute], 1..=HIGHEST_ATTRIBUTE.into(), 1)
        });
        note(ui, attribute.about());
    }
    for stock in Mutation::catalog() {
        let owned = character.mutations.iter().position(|own| own.name == stock.name);
        if owned.is_none() && !shows_all {
            continue;
        }
        ui.add_space(5.0);
        ui.horizontal(|ui| {
            let is_toggled = ui.checkbox(&mut owned.is_some(), "").changed();
            let score = owned.and_then(|index| {
                character.score(Gift::Mutation(index as u8), character.attributes[Attribute::WillPower])
            });
            mutation_words(ui, owned.map_or(stock, |index| &character.mutations[index]), score, 370.0);
            match owned {
                Some(index) if is_toggled => drop(character.lose_mutation(index)),
                Some(index) => character.mutations[index]
                    .score
                    .iter_mut()
                    .for_each(|it| stepper(ui, it, 1..=score::HIGHEST, 1)),
                None if is_toggled => character.awaken(stock.clone()),
                None => {}
            }
        });
    }
}

fn roll_anew(character: &mut Character) {
    let mut dice = Dice::seeded(rand::random());
    (0..character.mutations.len()).for_each(|_| drop(character.lose_mutation(0)));
    character.attributes = Attributes::roll(&mut dice);
    Genetics::default().mutate(character, Might::Average, &mut dice);
}
