//! The player's cars with their repair bills, and the dealer's.

use bevy_egui::egui::{self, RichText, Sense, Ui, vec2};

use super::CareerUi;
use crate::app::forms::{heading, note};
use crate::app::route::Route;
use crate::app::theme::{self, bold};
use crate::app::view::Lens;
use crate::app::view::vehicles::{Looks, shrinkage};
use crate::career::{League, OwnedCar, Step};
use crate::rules::Degrees;

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_stable(&mut self, ui: &mut Ui) {
        let career = self.career;
        heading(ui, "Your cars");
        if career.stable.is_empty() {
            note(
                ui,
                "None yet. The league lends you one, but past the amateurs it keeps three quarters of what that wins.",
            );
        }
        for (index, car) in career.stable.iter().enumerate() {
            ui.push_id(index, |ui| self.show_own(ui, index, car));
            ui.separator();
        }
        let budget = career.budget_for_a_car();
        ui.horizontal(|ui| {
            heading(ui, &format!("For sale, within your budget of {budget}"));
            if ui
                .add_enabled(
                    career.quote(&Step::Succeed).is_ok(),
                    egui::Button::new("Build one in the garage"),
                )
                .clicked()
            {
                self.commands
                    .queue(Route::GarageForCareer { career: Box::new(career.clone()), replaces: None });
            }
        });
        let is_suited = |car: &&OwnedCar| {
            car.vehicle().cost <= budget && !car.vehicle().weapons.is_empty() && car.may_enter()
        };
        let mut stock: Vec<&OwnedCar> = League::showroom().values().filter(is_suited).collect();
        stock.sort_by_key(|car| -car.vehicle().cost);
        for car in stock {
            ui.horizontal(|ui| {
                show_car(ui, car, &car.vehicle().about);
                self.button(ui, "Buy", Step::Build(car.clone(), None));
            });
        }
    }

    fn show_own(&mut self, ui: &mut Ui, index: usize, car: &OwnedCar) {
        let (career, bill) = (self.career, self.career.repair_bill(car));
        let state = match bill.len() {
            0 => "As new",
            _ if car.runs() => "Damaged, but it runs",
            _ => "It cannot enter until its engine and tires are mended",
        };
        ui.horizontal(|ui| {
            show_car(ui, car, state);
            if !bill.is_empty() {
                self.button(ui, "Repair all", Step::Repair(index, None));
            } else if ui
                .add_enabled(career.quote(&Step::Succeed).is_ok(), egui::Button::new("Refit in the garage"))
                .clicked()
            {
                self.commands.queue(Route::GarageForCareer {
                    career: Box::new(career.clone()),
                    replaces: Some(index),
                });
            }
            self.asking(ui, "Sell", Step::Sell(index), Some(format!("Sell your {}?", car.vehicle().name)));
        });
        if let Some(problem) = car.irregularity() {
            note(ui, &format!("The league lets it run, but a refit has to put this right: {problem}"));
        }
        if !bill.is_empty() {
            ui.collapsing("The bill, line by line", |ui| {
                ui.horizontal_wrapped(|ui| {
                    for item in bill {
                        let label = if item.is_tinkered {
                            format!("{} (a third off, by your own work)", item.label)
                        } else {
                            item.label
                        };
                        self.button(ui, &label, Step::Repair(index, Some(item.repair)));
                    }
                });
            });
        }
    }
}

fn show_car(ui: &mut Ui, car: &OwnedCar, about: &str) {
    let (vehicle, (rect, _)) = (car.vehicle(), ui.allocate_exact_size(vec2(76.0, 44.0), Sense::hover()));
    let lens = Lens::around(ui.painter(), rect.center(), 62.0 * shrinkage(vehicle.build));
    Looks::new(vehicle, None, if car.runs() { theme::ACCENT } else { theme::QUIET }).show(
        &lens,
        Degrees::ZERO,
        None,
    );
    ui.vertical(|ui| {
        ui.set_width(510.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let guns: Vec<String> = vehicle.batteries().iter().map(|it| it.label(vehicle)).collect();
        let line = format!("{} · {} · {}", vehicle.name, vehicle.cost, guns.join(", "));
        ui.add(egui::Label::new(RichText::new(line).font(bold(14.0))).truncate());
        note(ui, about);
    });
}
