//! Choosing the rules, and the options that go with them.

use bevy_egui::egui::{self, Ui};

use super::{Draft, Kind};
use crate::app::forms::row;
use crate::app::player::Player;
use crate::app::screens::dice_sheet::rubber_settings;
use crate::files::title;
use crate::garage::ON_FOOT;
use crate::rules::{RuleSet, Rules, Weather};
use crate::runner::Lineup;
use crate::sim::Contest;

impl Draft {
    pub(super) fn choose_rules(&mut self, ui: &mut Ui, player: &Player) {
        let before = (self.lineup.rules, self.lineup.rubber);
        ui.horizontal(|ui| {
            ui.weak("Rules");
            let sets = [
                (
                    Rules::Phased(RuleSet::Cornell),
                    "Cornell",
                    "Gentler acceleration, and limits on how hard a fast car can turn",
                ),
                (
                    Rules::Phased(RuleSet::Classic),
                    "Classic",
                    "Any maneuver at any speed, bootleggers included, if you dare",
                ),
                (
                    Rules::BurningRubber,
                    "Burning Rubber",
                    "Turn by turn: roll your car's colored dice, and plot a vector",
                ),
            ];
            for (rules, label, about) in
                sets.into_iter().filter(|it| self.kind != Kind::Duel || it.0 != Rules::BurningRubber)
            {
                ui.selectable_value(&mut self.lineup.rules, rules, label).on_hover_text(about);
            }
        });
        if self.lineup.rubber().is_some() {
            self.lineup.weather = None;
        } else {
            self.choose_weather(ui);
        }
        if self.kind == Kind::Duel {
            self.choose_duel_options(ui)
        } else {
            self.choose_race_options(ui)
        }
        if self.lineup.rules != before.0 && self.kind != Kind::Duel {
            self.lineup.budget = None;
            for index in 0..self.lineup.seats.len() {
                self.lineup.seats[index].car = self.lineup.stock_seat(index).car;
            }
        }
        if (self.lineup.rules, self.lineup.rubber) != before {
            self.find_cars(player);
        }
    }

    fn choose_weather(&mut self, ui: &mut Ui) {
        let name = |weather: Option<Weather>| {
            weather.map_or("The arena's own".to_owned(), |it| title(&it.to_string()))
        };
        ui.horizontal(|ui| {
            ui.weak("Weather");
            egui::ComboBox::new("weather", "")
                .width(150.0)
                .height(300.0)
                .selected_text(name(self.lineup.weather))
                .show_ui(ui, |ui| {
                    for weather in [None].into_iter().chain(Weather::ALL.map(Some)) {
                        ui.selectable_value(&mut self.lineup.weather, weather, name(weather));
                    }
                });
        });
    }

    fn choose_race_options(&mut self, ui: &mut Ui) {
        let lineup = &mut self.lineup;
        ui.horizontal(|ui| {
            ui.weak("Laps");
            for laps in [1, 2, Lineup::USUAL_LAPS, 5, 10] {
                if ui.selectable_value(&mut lineup.laps, Some(laps), laps.to_string()).changed() {
                    lineup.seconds = Lineup::seconds_for(laps);
                }
            }
        });
        if lineup.rules != Rules::BurningRubber {
            return;
        }
        ui.spacing_mut().item_spacing.y = 3.0;
        rubber_settings(ui, &mut lineup.rubber);
        row(ui, "Hit dice a shot", |ui| {
            for cap in [Some(1), Some(2), Some(3), None] {
                ui.selectable_value(
                    &mut lineup.rubber.hit_cap,
                    cap,
                    cap.map_or("Any".to_owned(), |cap| cap.to_string()),
                )
                .on_hover_text("The most that one shot rolls. More is deadlier");
            }
        });
    }

    fn choose_duel_options(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.weak("Event");
            let has_aircraft = self.chosen_vehicles().any(|it| it.build.class.is_an_aircraft());
            ui.add_enabled_ui(!has_aircraft, |ui| {
                ui.selectable_value(&mut self.lineup.event, Contest::Gates, "Gates")
                    .on_hover_text("Race for lit gates at 40 mph or more, and shoot on the way. Points or the last car running win")
                    .on_disabled_hover_text("Aircraft do not run gates");
            });
            ui.selectable_value(&mut self.lineup.event, Contest::Knockout, "Knockout")
                .on_hover_text("The last side running wins");
        });
        ui.horizontal(|ui| {
            ui.weak("Time limit");
            for seconds in [30, 60, Lineup::USUAL_SECONDS] {
                ui.selectable_value(&mut self.lineup.seconds, seconds, format!("{seconds} s"));
            }
        });
        ui.horizontal(|ui| {
            ui.weak("Best of");
            for matches in [1, 3, 5, 7] {
                ui.selectable_value(&mut self.lineup.best_of, matches, matches.to_string());
            }
        });
        let has_no_car = self.lineup.seats.iter().any(|seat| seat.car == ON_FOOT);
        let lineup = &mut self.lineup;
        lineup.on_foot |= has_no_car;
        ui.add_enabled(!has_no_car, egui::Checkbox::new(&mut lineup.on_foot, "Duelists fight on foot"))
            .on_hover_text(
                "Losing the car is not the end: bail out, shoot back, and take any car that stands empty",
            );
        egui::Popup::menu(&ui.button("More rules"))
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| {
                for (is_on, label, about) in [
                    (
                        &mut lineup.keep_moving,
                        "Crawling locks weapons",
                        "After three seconds under 20 mph, nothing can be aimed until the car is back at 20",
                    ),
                    (
                        &mut lineup.concussion,
                        "Collisions can stun",
                        "A sudden change of speed can knock the crew senseless",
                    ),
                    (&mut lineup.gated_powers, "Tornadoes need Mutant +2", "Lesser mutants cannot raise one"),
                    (
                        &mut lineup.tiring,
                        "Endurance carries over in a series",
                        "Matches are four hours apart, and a point comes back each hour",
                    ),
                ] {
                    ui.checkbox(is_on, label).on_hover_text(about);
                }
            });
    }
}
