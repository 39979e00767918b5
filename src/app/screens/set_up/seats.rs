//! The list of cars in match set-up, with who drives each and for which team.

use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::pickers::{ROW_HEIGHT, choose_car, choose_character, choose_driver, choose_temperament};
use super::{Draft, LONGEST_NAME};
use crate::app::theme;
use crate::character::Character;
use crate::garage::Vehicle;
use crate::rules::Dollars;
use crate::runner::{OPEN_ARENA, Seat, needs_an_open_map};
use crate::sim::{Contest, DriverKind, Paint, Setup, Style, Team};
use crate::store::Rivals;

impl Draft {
    pub(super) fn choose_cars(&mut self, ui: &mut Ui, rivals: &Rivals) {
        ui.horizontal(|ui| {
            let has_prices = self.lineup.rubber().is_none();
            ui.spacing_mut().button_padding.x = 8.0;
            if has_prices {
                ui.weak("Budget");
                ui.selectable_value(&mut self.lineup.budget, None, "Any");
            }
            for budget in Dollars::DIVISIONS.into_iter().filter(|_| has_prices) {
                let has_a_car = self.cars.iter().any(|(_, it)| !it.is_none() && it.cost <= budget);
                ui.add_enabled_ui(has_a_car, |ui| {
                    ui.selectable_value(
                        &mut self.lineup.budget,
                        Some(budget),
                        format!("${}k", budget.0 / 1000),
                    )
                });
            }
            ui.checkbox(&mut self.equal_cars, "Equal cars")
                .on_hover_text("Everyone has the first car's design, and its character");
        });
        if self.lineup.laps.is_some() {
            ui.weak("The grid, from the front");
        }
        self.keep_cars_allowed();
        let mut removed = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
            for index in 0..self.lineup.seats.len() {
                ui.horizontal(|ui| {
                    self.show_seat(ui, index, rivals);
                    if self.lineup.seats.len() > if self.lineup.laps.is_some() { 1 } else { 2 }
                        && ui.button("×").on_hover_text("Remove this car").clicked()
                    {
                        removed = Some(index);
                    }
                });
            }
        });
        let (next, seats) = (self.lineup.stock_seat(self.lineup.seats.len()), &mut self.lineup.seats);
        if let Some(index) = removed {
            seats.remove(index);
        }
        ui.horizontal(|ui| {
            if self.lineup.seats.len() < Setup::MOST_CARS && ui.button("+ Add a car").clicked() {
                // It is as hard to beat as the last.
                let driver = self.lineup.seats.last().map(|it| it.driver).filter(|it| it.is_ai());
                self.lineup.seats.push(Seat { driver: driver.unwrap_or(next.driver), ..next });
            }
            self.offer_regulars(ui, rivals);
        });
        self.choose_handicaps(ui, rivals);
        self.keep_cars_allowed();
    }

    pub(super) fn choose_style(&mut self, ui: &mut Ui) {
        if self.people() < 2 || self.lineup.rubber().is_some() {
            return;
        }
        let style = &mut self.lineup.style;
        let about = "Take turns to plan unseen, then watch the plans play out together. A friend can play by file from afar.";
        if ui.selectable_label(*style != Style::SideBySide, "Secret plans").on_hover_text(about).clicked() {
            *style = Style::default();
        }
        ui.selectable_value(style, Style::SideBySide, "Side by side")
            .on_hover_text("Everyone drives at once, on half of the keyboard or a gamepad");
        if let Style::SecretPlans { seconds } = style {
            ui.weak("Each plan covers");
            for length in 1..=Style::LONGEST_PLAN {
                ui.selectable_value(seconds, length, format!("{length} s"));
            }
        }
    }

    fn people(&self) -> usize {
        self.lineup.seats.iter().filter(|seat| seat.driver == DriverKind::Human).count()
    }

    /// Gives every seat a color of its own, and the dearest allowed car in place of one that is not.
    fn keep_cars_allowed(&mut self) {
        let (budget, seats) = (self.lineup.budget, &mut self.lineup.seats);
        for index in 0..seats.len() {
            let left = |seat: &Seat| budget_of(seat, budget, &self.characters);
            let can_afford = self.cars.iter().any(|(_, vehicle)| is_within(vehicle, left(&seats[index])));
            seats[index]
                .character
                .take_if(|chosen| !can_afford || self.characters.iter().all(|(name, _)| name != chosen));
            // Equal cars have to fit everyone's budget.
            let budget =
                if self.equal_cars { seats.iter().map(left).min().flatten() } else { left(&seats[index]) };
            let allowed = || self.cars.iter().filter(|(_, vehicle)| is_within(vehicle, budget));
            if self.equal_cars {
                (seats[index].car, seats[index].character) =
                    (seats[0].car.clone(), seats[0].character.clone());
            }
            if allowed().all(|(name, _)| *name != seats[index].car)
                && let Some((name, _)) =
                    allowed().max_by_key(|(_, it)| (!it.build.class.is_an_aircraft(), it.cost))
            {
                seats[index].car.clone_from(name);
            }
            if seats[index].livery.paint.is_none() {
                let is_free = |paint: &Paint| seats.iter().all(|seat| seat.livery.paint != Some(*paint));
                seats[index].livery.paint = theme::paints().find(is_free);
            }
        }
        self.make_way_for_aircraft();
    }

    pub(super) fn chosen_vehicles(&self) -> impl Iterator<Item = &Vehicle> {
        self.cars.iter().filter(|it| self.lineup.seats.iter().any(|seat| seat.car == it.0)).map(|it| &it.1)
    }

    /// Choosing one brings the event that it can enter, and a map with room for it (AIR-03, AIR-04).
    fn make_way_for_aircraft(&mut self) {
        if self.chosen_vehicles().any(|it| it.build.class.is_an_aircraft()) {
            self.lineup.event = Contest::Knockout;
        }
        if self.gallery.is_closed(self.lineup.arena_name()) && self.chosen_vehicles().any(needs_an_open_map) {
            self.lineup.arena = Some(OPEN_ARENA.to_owned());
        }
    }

    fn show_seat(&mut self, ui: &mut Ui, index: usize, rivals: &Rivals) {
        let (people, budget) =
            (self.people(), budget_of(&self.lineup.seats[index], self.lineup.budget, &self.characters));
        self.choose_paint(ui, index);
        let (has_characters, seat) = (self.lineup.rubber().is_none(), &mut self.lineup.seats[index]);
        let color = theme::paint(seat.livery.paint.unwrap_or(Paint(0)));
        let cars: Vec<_> =
            self.cars.iter().filter(|(name, it)| *name == seat.car || is_within(it, budget)).collect();
        ui.add_enabled_ui(index == 0 || !self.equal_cars, |ui| choose_car(ui, seat, &cars, color));
        choose_driver(ui, seat, people < Setup::MOST_PEOPLE, color);
        if has_characters {
            let is_free = index == 0 || !self.equal_cars;
            self.lineup.on_foot |=
                ui.add_enabled_ui(is_free, |ui| choose_character(ui, seat, &self.characters)).inner;
        }
        let team_name = |team: Option<Team>| team.map_or("No team".to_owned(), |team| format!("Team {team}"));
        egui::ComboBox::new(("team", index), "")
            .width(96.0)
            .selected_text(team_name(seat.livery.team))
            .show_ui(ui, |ui| {
                for team in [None].into_iter().chain(Team::ALL.map(Some)) {
                    ui.selectable_value(&mut seat.livery.team, team, team_name(team));
                }
            });
        let mut is_named = false;
        ui.allocate_ui_with_layout(
            vec2(128.0, 44.0),
            egui::Layout::left_to_right(egui::Align::Center),
            |ui| {
                ui.set_width(128.0);
                if seat.driver == DriverKind::Human {
                    let name = seat.livery.name.get_or_insert_default();
                    let field =
                        egui::TextEdit::singleline(name).hint_text("Player's name").char_limit(LONGEST_NAME);
                    is_named = ui.add(field.margin(6)).changed();
                } else if has_characters {
                    choose_temperament(ui, index, &mut seat.temperament);
                }
            },
        );
        if is_named {
            self.recall(index, rivals);
        }
    }

    /// Taking a color that is in use swaps it.
    fn choose_paint(&mut self, ui: &mut Ui, index: usize) {
        let seats = &mut self.lineup.seats;
        let own = seats[index].livery.paint.unwrap_or(Paint(0));
        let number = RichText::new((index + 1).to_string()).font(theme::loud(18.0)).color(theme::NIGHT);
        let response =
            ui.add(egui::Button::new(number).fill(theme::paint(own)).min_size(vec2(36.0, ROW_HEIGHT)));
        egui::Popup::menu(&response.on_hover_text("Click to choose its color")).show(|ui| {
            ui.horizontal(|ui| {
                for paint in theme::paints() {
                    if ui
                        .add(egui::Button::new("").fill(theme::paint(paint)).min_size(vec2(28.0, 28.0)))
                        .clicked()
                    {
                        if let Some(other) = seats.iter_mut().find(|seat| seat.livery.paint == Some(paint)) {
                            other.livery.paint = Some(own);
                        }
                        seats[index].livery.paint = Some(paint);
                    }
                }
            });
        });
    }
}

/// What is left for the car once a mutant has been paid for (POW-30).
fn budget_of(seat: &Seat, budget: Option<Dollars>, characters: &[(String, Character)]) -> Option<Dollars> {
    let character = characters.iter().find(|(name, _)| Some(name) == seat.character.as_ref());
    Some(budget? - character.map_or(Dollars(0), |(_, character)| character.budget_cut()))
}

fn is_within(vehicle: &Vehicle, budget: Option<Dollars>) -> bool {
    budget.is_none_or(|budget| vehicle.cost <= budget)
}
