//! The parts that are not on a car: the player's spares, and the town's shop.

use bevy_egui::egui::{Color32, RichText, Ui, vec2};

use super::CareerUi;
use super::cards::name_line;
use crate::app::flourish::GOLD;
use crate::app::forms::note;
use crate::app::theme;
use crate::career::{Aisle, Piece, Step};
use crate::rules::Points;

const FIGURES: &str = "A gun hits when two dice reach its figure. Each d of damage is one die.";

pub(super) fn color_of(piece: Piece) -> Color32 {
    if piece.is_rare() { GOLD } else { theme::TEXT }
}

impl CareerUi<'_, '_, '_> {
    /// The latest first.
    pub(super) fn show_shelf(&mut self, ui: &mut Ui) {
        let career = self.career;
        if career.spares.is_empty() {
            note(ui, "Your shelf is bare. The parts that you take from wrecks go here.");
        }
        for (index, spare) in career.spares.iter().enumerate().rev() {
            let origin = spare.won_from.as_ref().map_or(String::new(), |it| format!("From {it}. "));
            let origin = if spare.lost.any() { format!("{origin}Damaged. ") } else { origin };
            self.show_piece(
                ui,
                spare.piece,
                &origin,
                "Bolt on",
                (if career.worth(spare).0 > 0 { "Sell" } else { "Scrap" }, Step::SellSpare(index)),
            );
        }
    }

    pub(super) fn show_shop(&mut self, ui: &mut Ui) {
        let career = self.career;
        let mut stock = career.town().shop.clone();
        stock.retain(|&piece| career.spares.iter().all(|it| it.piece != piece));
        stock.sort_by_key(|it| it.price());
        for piece in stock {
            self.show_piece(ui, piece, "", "Buy and fit", ("Buy", Step::BuySpare(piece)));
        }
    }

    fn show_piece(
        &mut self,
        ui: &mut Ui,
        piece: Piece,
        origin: &str,
        verb: &str,
        (trade, deal): (&str, Step),
    ) {
        let fitting = self.memo.bolting_on(self.career, piece);
        let effect =
            fitting.as_ref().map_or_else(|refusal| format!("{refusal}."), |it| self.effect_of(piece, it));
        ui.scope(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) =
                (vec2(6.0, 2.0), vec2(8.0, 3.0));
            ui.spacing_mut().interact_size.y = 22.0;
            name_line(ui, &piece.title(), color_of(piece)).on_hover_text(piece.about());
            ui.label(RichText::new(self.memo.about(piece)).size(12.0)).on_hover_text(FIGURES);
            note(ui, &format!("{origin}{effect}"));
            ui.horizontal(|ui| {
                fitting.into_iter().for_each(|step| self.button(ui, verb, step));
                self.button(ui, trade, deal);
            });
        });
        ui.add_space(4.0);
    }

    /// Where a refit puts a piece, and what it gives up.
    fn effect_of(&self, piece: Piece, step: &Step) -> String {
        let Step::Build(new, Some(index)) = step else { return String::new() };
        let (old, refit) = (&self.career.stable[*index], self.career.refit(new.design(), Some(*index)));
        let [before, after] = [old, new].map(|it| it.vehicle().armor.values().into_iter().sum::<Points>());
        let removed = refit.removed.iter().map(|it| it.piece.in_words());
        let losses: Vec<String> = removed
            .chain((after < before).then(|| format!("{} of {before} armor", before - after)))
            .collect();
        let repairs =
            if self.career.repair_bill(old).is_empty() { "" } else { " The price includes repairs." };
        let weapon = new.design().weapons.last().filter(|_| piece.aisle() == Aisle::Weapon);
        let place = weapon.map_or("It fits".to_owned(), |it| format!("It goes on the {}", it.place));
        match losses.is_empty() {
            true => format!("{place}.{repairs}"),
            false => format!("{place}, in place of: {}.{repairs}", losses.join(", ")),
        }
    }
}
