//! The driver's mutations, and overcharging one with its odds and its cost in view (MUT-31 to MUT-35).

use bevy_egui::egui::{self, Align2, Context, RichText, Ui, vec2};

use super::cards::Card;
use super::cockpit::Cockpit;
use crate::app::forms::{mutation_words, note};
use crate::app::theme::{self, bold};
use crate::character::mutation::overcharge::{self, Boost};
use crate::character::{Gift, Mutation};
use crate::sim::Toll;

const WIDTH: f32 = 620.0;

impl Cockpit {
    fn toll(&self) -> Toll {
        self.seen.toll(self.player())
    }

    /// Whether the panel has anything to show.
    pub(super) fn is_mutated(&self) -> bool {
        self.character().gifts().next().is_some() || !self.toll().doses.is_empty()
    }

    pub(super) fn mutations_card(&self) -> Card {
        let (toll, is_pressed) = (self.toll(), self.pilot.powers.overcharge.is_some());
        Card {
            title: if self.character().mutations.is_empty() { "Overcharge" } else { "Mutations" }.to_owned(),
            load: if toll.doses.is_empty() { String::new() } else { format!("doses {}", toll.doses.len()) },
            delay: if is_pressed { "overcharging" } else { "" },
            is_pressed,
            about: "What your mutations and powers do, and what it would cost to push one harder".to_owned(),
            ..Card::default()
        }
    }

    pub(super) fn show_mutations(&mut self, ctx: &Context) {
        let (toll, character) = (self.toll(), self.character().clone());
        let contents = |ui: &mut Ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().button_padding = vec2(8.0, 4.0);
            ui.horizontal(|ui| {
                ui.label(
                    RichText::new(format!("{} hit points", toll.hit_points(&character))).font(bold(18.0)),
                );
                note(
                    ui,
                    "Overcharging takes your action. Below 0 hit points it kills, and at 0 you pass out.",
                );
                self.shows_mutations &= !ui.button("×").clicked();
            });
            egui::ScrollArea::vertical().max_height(400.0).min_scrolled_height(400.0).show(ui, |ui| {
                for (gift, mutation) in
                    character.gifts().filter_map(|gift| Some((gift, character.mutation(gift)?)))
                {
                    ui.separator();
                    mutation_words(ui, mutation, toll.score(&character, gift), WIDTH - 20.0);
                    self.show_boosts(ui, gift, mutation);
                }
            });
        };
        egui::Area::new("mutations".into())
            .anchor(Align2::CENTER_CENTER, [0.0, -20.0])
            .show(ctx, |ui| theme::panel().show(ui, contents));
    }

    fn show_boosts(&mut self, ui: &mut Ui, gift: Gift, mutation: &Mutation) {
        let (toll, character, attribute) =
            (self.toll(), self.character().clone(), mutation.sphere.attribute());
        let Some(score) = toll.usual_score(&character, gift).filter(|_| !mutation.drawback) else { return };
        let (left, hit_points) = (toll.attributes(&character)[attribute], toll.hit_points(&character));
        let owed: i32 = toll.surges.iter().filter(|it| it.debt.0 == attribute).map(|it| it.debt.1).sum();
        let at_best = |boost: Boost| mutation.describe_overcharged(boost.terms(score).score.highest());
        let useful: Vec<Boost> = Boost::choices(score)
            .iter()
            .copied()
            .filter(|&it| at_best(it) != mutation.describe(Some(score)))
            .collect();
        let Some(&hardest) = useful.last() else {
            return note(ui, "At this score, an overcharge would add nothing.");
        };
        ui.label(
            RichText::new(format!("Overcharged, at best: {}", at_best(hardest))).small().color(theme::good()),
        );
        let now = if toll.surge(gift).is_some() { "Overcharged now. Another try" } else { "An overcharge" };
        note(
            ui,
            &format!(
                "{now} works {} of the time, on a d20 under your {attribute} of {left}:",
                overcharge::chance(left)
            ),
        );
        for boost in useful {
            let terms = boost.terms(score);
            let survives = terms
                .hit_points
                .chance_over(hit_points)
                .otherwise()
                .and(terms.attribute.chance_over(left - owed).otherwise());
            let risk = RichText::new(format!("kills you {}", survives.otherwise()))
                .color(if survives.0 < 1.0 { theme::danger() } else { theme::QUIET });
            let label = format!(
                "To score {}, for {} hit points now and {} {attribute} after",
                terms.score, terms.hit_points, terms.attribute
            );
            let is_chosen = self.pilot.powers.overcharge == Some((gift, boost));
            if ui
                .add(
                    egui::Button::new(label)
                        .selected(is_chosen)
                        .right_text(risk)
                        .min_size(vec2(WIDTH - 20.0, 26.0)),
                )
                .on_hover_text(format!("At best: {}", at_best(boost)))
                .clicked()
            {
                (self.pilot.powers.overcharge, self.shows_mutations) =
                    ((!is_chosen).then_some((gift, boost)), is_chosen);
            }
        }
    }
}
