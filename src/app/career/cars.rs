//! The player's cars with their repair bills, beside the spares, the shop and the dealer.

use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::CareerUi;
use super::cards::{add_car, card, guns, name_line, shout, within};
use crate::app::forms::note;
use crate::app::route::Route;
use crate::app::theme;
use crate::career::{Career, OwnedCar, Repair, Step};

/// In a few words, and a color.
pub(super) fn state_of(career: &Career, car: &OwnedCar) -> (String, egui::Color32) {
    let bill = career.repair_bill(car);
    match bill.len() {
        _ if car.ready > career.now => {
            (format!("In the shop until week {}", car.ready.week()), theme::danger())
        }
        0 => ("Ready".to_owned(), theme::good()),
        _ if bill.iter().all(|it| matches!(it.repair, Repair::Ammunition(_))) => {
            ("Needs ammunition".to_owned(), theme::TEXT)
        }
        _ if car.runs() => ("Damaged, but it runs".to_owned(), theme::caution()),
        _ => ("It does not run".to_owned(), theme::danger()),
    }
}

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_garage(&mut self, ui: &mut Ui) {
        let career = self.career;
        let (top, below) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + 232.0);
        self.show_stable(&mut within(ui, top));
        let shop = format!("The shop in {}", career.town().name);
        let mut places = super::cards::columns(below, 3, below.width());
        let mut list = |heading: &str, show: fn(&mut Self, &mut Ui)| {
            let mut ui = card(ui, places.next().expect("there are three"));
            name_line(&mut ui, heading, theme::ACCENT);
            egui::ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| show(self, ui));
        };
        list("Your shelf", Self::show_shelf);
        list(&shop, Self::show_shop);
        list("Cars for sale", Self::show_dealer);
    }

    fn show_stable(&mut self, ui: &mut Ui) {
        let (career, index) = (self.career, self.memo.choices.car);
        let Some(car) = career.stable.get(index) else {
            shout(ui, "No car of your own", 26.0, theme::TEXT);
            ui.label(match career.awaits_a_car {
                true => "Get through your first event, and one will turn up.",
                false => "The league lends you one, and keeps half of what it wins.",
            });
            return;
        };
        ui.horizontal_top(|ui| {
            add_car(ui, vec2(300.0, 210.0), car.vehicle(), theme::ACCENT);
            ui.vertical(|ui| {
                ui.horizontal_wrapped(|ui| {
                    for (place, it) in career.stable.iter().enumerate() {
                        let name = RichText::new(&it.vehicle().name).font(theme::loud(if place == index {
                            24.0
                        } else {
                            15.0
                        }));
                        ui.selectable_value(&mut self.memo.choices.car, place, name);
                    }
                });
                egui::ScrollArea::vertical().show(ui, |ui| self.show_own(ui, index, car));
            });
        });
    }

    fn show_own(&mut self, ui: &mut Ui, index: usize, car: &OwnedCar) {
        let (career, (state, color), bill) =
            (self.career, state_of(self.career, car), self.career.repair_bill(car));
        ui.label(guns(car.design()));
        let rating = format!(
            "The league counts it at {}, and allows you {}.",
            car.rating(),
            career.budget_for_a_car()
        );
        ui.weak(rating).on_hover_text("Parts that you have won count at half of their price");
        let trophies = car
            .trophies
            .iter()
            .filter_map(|it| Some(format!("{} from {}", it.piece.title(), it.won_from.as_ref()?)));
        if let trophies @ [_, ..] = &trophies.collect::<Vec<_>>()[..] {
            ui.colored_label(crate::app::flourish::GOLD, trophies.join(" · "));
        }
        ui.horizontal(|ui| {
            ui.colored_label(color, state);
            self.show_mending(ui, index);
            self.open_the_garage(ui, "Refit in the garage", Some(index));
            self.asking(ui, "Sell", Step::Sell(index), Some(format!("Sell your {}?", car.vehicle().name)));
        });
        if let Some(problem) = car.irregularity() {
            note(ui, &format!("The league lets it run, but a refit has to put this right: {problem}"));
        }
        if !bill.is_empty() {
            ui.collapsing("The bill, line by line", |ui| {
                ui.horizontal_wrapped(|ui| {
                    for item in bill {
                        let cut = if item.is_tinkered { " (a third off, by your own work)" } else { "" };
                        self.button(
                            ui,
                            &format!("{}{cut}", item.label),
                            Step::Repair(index, Some(item.repair)),
                        );
                    }
                });
            });
        }
    }

    /// A button for each thing that keeps a car from its best.
    pub(super) fn show_mending(&mut self, ui: &mut Ui, index: usize) {
        for (label, step) in [("Repair", Step::Repair(index, None)), ("Hurry", Step::Hurry(index))] {
            if self.career.price(&step).is_ok() {
                self.button(ui, label, step);
            }
        }
    }

    fn show_dealer(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        if let discount @ 1.. = self.career.discount() {
            ui.colored_label(theme::good(), format!("Your prestige takes {discount}% off."));
        }
        for car in self.career.cars_for_sale() {
            ui.horizontal(|ui| {
                add_car(ui, vec2(76.0, 48.0), car.vehicle(), theme::QUIET);
                ui.vertical(|ui| {
                    name_line(ui, &car.vehicle().name, theme::TEXT).on_hover_text(&car.vehicle().about);
                    note(ui, &guns(car.design()));
                    self.button(ui, "Buy", Step::Build(car.clone(), None));
                });
            });
            ui.add_space(6.0);
        }
        self.open_the_garage(ui, "Build one in the garage", None);
    }

    fn open_the_garage(&mut self, ui: &mut Ui, label: &str, replaces: Option<usize>) {
        let career = self.career;
        let is_open = career.quote(&Step::FightOnFoot(false)).is_ok();
        if ui.add_enabled(is_open, egui::Button::new(label)).clicked() {
            self.commands.queue(Route::GarageForCareer { career: Box::new(career.clone()), replaces });
        }
    }
}
