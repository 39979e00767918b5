//! What the week holds: an encounter, the events on offer, or whatever has to be seen to first.

use std::collections::HashMap;

use bevy_egui::egui::{self, Align, Layout, RichText, Sense, Ui, vec2};

use super::{CareerUi, play, take};
use crate::app::forms::note;
use crate::app::minimap::Map;
use crate::app::theme::{self, bold};
use crate::app::widgets::{button, main_button};
use crate::career::{Booking, Encounter, Kind, League, Offer, Ride, Step};
use crate::files::with_article;
use crate::files::{Shelf, sentence, title};
use crate::runner::billing;

const CARD: egui::Vec2 = vec2(420.0, 266.0);

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_week(
        &mut self,
        ui: &mut Ui,
        maps: &mut HashMap<usize, Option<Map>>,
        rides: &mut HashMap<usize, Ride>,
        is_waiting: bool,
    ) {
        let (career, hero, wide) = (self.career, &self.career.hero, vec2(220.0, 42.0));
        let name = &hero.character.name;
        if career.is_champion {
            let [wins, losses] = hero.record;
            let story = format!(
                "{name} takes the title in week {}, with {wins} wins, {losses} losses and {} kills.",
                career.now.week(),
                hero.kills
            );
            notice(ui, "Champion", &story, |ui| career.forebears.iter().for_each(|line| note(ui, line)));
        } else if let Some(fate) = &hero.fate {
            notice(
                ui,
                &format!("{name} {fate}"),
                "An heir gets the money, the cars and the place in the division.",
                |ui| {
                    if main_button(ui, "Meet the heir", wide).clicked() {
                        self.commands.queue(take(Step::Succeed));
                    }
                },
            );
        } else if let Some(booking) = &career.booking {
            notice(
                ui,
                &booking.offer.title(),
                if is_waiting { "A veteran is driving for you." } else { "The event is under way." },
                |ui| {
                    if is_waiting {
                        ui.spinner();
                    } else if main_button(ui, "Back to the wheel", wide).clicked() {
                        self.commands.queue(play(true));
                    } else if button(ui, "Let the AI finish it", wide).clicked() {
                        self.commands.queue(play(false));
                    }
                },
            );
        } else if let Some(encounter) = career.encounter() {
            notice(ui, &encounter.name, &encounter.text, |ui| self.show_choices(ui, encounter));
        } else if self.is_resting() {
            self.show_rest(ui);
        } else {
            egui::Grid::new("offers").spacing([8.0, 8.0]).show(ui, |ui| {
                for (index, offer) in career.offers.iter().enumerate() {
                    let booking = || Booking { offer: offer.clone(), ride: Ride::Lent };
                    let map = maps
                        .entry(index)
                        .or_insert_with(|| Some(Map::new(career.setup(&booking()).ok()?.arena)));
                    theme::panel().inner_margin(12).show(ui, |ui| {
                        ui.vertical(|ui| {
                            ui.set_min_size(CARD);
                            ui.set_max_size(CARD);
                            self.show_offer(ui, offer, map.as_ref());
                            ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
                                self.show_entry(ui, index, rides)
                            });
                        });
                    });
                    if index % 2 == 1 {
                        ui.end_row();
                    }
                }
            });
        }
    }

    /// Whether the week holds nothing more, so that its news can have the page.
    pub(super) fn is_resting(&self) -> bool {
        let career = self.career;
        career.quote(&Step::NextWeek).is_ok() && (career.offers.is_empty() || career.hero.fitness().is_err())
    }

    fn show_rest(&mut self, ui: &mut Ui) {
        let hero = &self.career.hero;
        let (heading, label, step) = match hero.fitness() {
            Ok(()) => ("The week is done", "Next week", Step::NextWeek),
            Err(_) => ("Laid up", "Rest until whole", Step::RestUntilWell),
        };
        notice(
            ui,
            heading,
            "A dot on a tab means that there is something to mend or to spend there.",
            |ui| {
                self.show_news(ui, 16.0);
                ui.add_space(18.0);
                if hero.has_cancer {
                    self.button(ui, "Have the cancer cured", Step::Cure);
                } else if main_button(ui, label, vec2(220.0, 42.0)).clicked() {
                    self.commands.queue(take(step));
                }
            },
        );
    }

    fn show_choices(&mut self, ui: &mut Ui, encounter: &Encounter) {
        let career = self.career;
        for (index, choice) in encounter.choices.iter().enumerate() {
            let odds = choice.skill.zip(career.check(choice)).map(|(skill, check)| {
                let level = career
                    .hero
                    .character
                    .level(skill)
                    .map_or("untrained".to_owned(), |level| format!("+{level}"));
                format!("{skill}, {level}: {}", check.chance())
            });
            let line = egui::Button::new(RichText::new(&choice.label).size(16.0))
                .right_text(RichText::new(odds.unwrap_or_default()).color(theme::caution()));
            if ui.add(line.min_size(vec2(560.0, 40.0))).clicked() {
                self.commands.queue(take(Step::Answer(index)));
            }
            let stakes = |upshot| career.stakes(upshot).unwrap_or("no gain and no loss".to_owned());
            let good = stakes(&choice.good);
            note(
                ui,
                &choice
                    .bad
                    .as_ref()
                    .map_or(sentence(&good), |bad| format!("If it works: {good}. If not: {}.", stakes(bad))),
            );
            ui.add_space(8.0);
        }
    }

    fn show_offer(&self, ui: &mut Ui, offer: &Offer, map: Option<&Map>) {
        let mission = Shelf::Missions
            .named(&offer.venue)
            .ok()
            .filter(|_| offer.kind == Kind::Mission)
            .and_then(|it| billing(&it).ok());
        ui.horizontal(|ui| {
            ui.label(
                RichText::new(mission.as_ref().map_or(offer.title(), |it| it.name.clone())).font(bold(19.0)),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (risk, color) = match offer.risk() {
                    1 => ("Low", theme::good()),
                    2 => ("Fair", theme::TEXT),
                    3 => ("High", theme::caution()),
                    _ => ("Grave", theme::danger()),
                };
                ui.colored_label(color, format!("{risk} risk"));
            });
        });
        let place = if mission.is_some() { "A mission".to_owned() } else { sentence(&offer.division().name) };
        let counts = if self.career.counts(offer) { "a win counts" } else { "no step up" };
        let terms = [
            (!offer.event.is_knockout()).then_some(" · gates"),
            self.career.is_on_foot(offer).then_some(" · on foot too"),
        ];
        let terms: String = terms.into_iter().flatten().collect();
        note(ui, &format!("{place} · {} · {counts}{terms}", map.map_or("", |map| &map.arena.name)));
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(176.0, 136.0), Sense::hover());
            map.map(|map| map.draw(ui, rect));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                mission.iter().for_each(|it| drop(ui.label(&it.about)));
                self.show_entrants(ui, offer);
                if let Some(class) = offer.radiation() {
                    ui.label(
                        RichText::new(format!("Fallout of class {class}: five failed saves mutate you."))
                            .size(12.0)
                            .color(theme::FALLOUT),
                    );
                }
                if offer.is_for_amateurs() || offer.kind == Kind::Grudge {
                    note(
                        ui,
                        if offer.kind == Kind::Grudge {
                            "The winner keeps both cars."
                        } else {
                            "The winner keeps the wrecks."
                        },
                    );
                }
            });
        });
    }

    fn show_entrants(&self, ui: &mut Ui, offer: &Offer) {
        for (index, it) in offer.entrants.iter().enumerate() {
            let is_a_teammate = offer.kind == Kind::Teams && index == 0;
            let grudge =
                self.career.rivals.iter().any(|rival| rival.name == it.character.name && rival.has_grudge);
            let mark = if is_a_teammate {
                ", with you"
            } else if grudge {
                ", with a grudge"
            } else {
                ""
            };
            let line = format!("{} in {}{mark}", it.character.name, with_article(title(&it.car)));
            let gunner =
                it.character.skills.gunner.map_or("untrained".to_owned(), |level| format!("+{level}"));
            let mutations: String = it
                .character
                .mutations
                .iter()
                .map(|it| format!("\n{}: {}", it.title(), it.describe(it.score)))
                .collect();
            ui.colored_label(if is_a_teammate { theme::ACCENT } else { theme::TEXT }, line).on_hover_text(
                format!("{}, Gunner {gunner}{mutations}", sentence(it.ai.with(it.temperament))),
            );
        }
    }

    /// From the bottom up: the buttons, the car, and the prizes.
    fn show_entry(&mut self, ui: &mut Ui, index: usize, rides: &mut HashMap<usize, Ride>) {
        let (career, offer) = (self.career, &self.career.offers[index]);
        let mut ride = rides.get(&index).copied().unwrap_or_else(|| career.best_ride(offer));
        let step = Step::Enter(index, ride);
        let quote = career.quote(&step);
        ui.horizontal(|ui| {
            let drives = ui
                .add_enabled_ui(quote.is_ok(), |ui| main_button(ui, "Drive", vec2(110.0, 32.0)))
                .inner
                .clicked();
            let about = "A veteran drives for you, with all the same risks";
            if ui
                .add_enabled(quote.is_ok(), egui::Button::new("Instant result"))
                .on_hover_text(about)
                .clicked()
                || drives
            {
                self.commands.queue(take(step.clone()));
                self.commands.queue(play(drives));
            }
            if !offer.has_its_own_cars() && self.choose_ride(ui, index, &mut ride) {
                rides.insert(index, ride);
            }
        });
        match quote {
            Err(refusal) => drop(ui.colored_label(theme::danger(), refusal.to_string())),
            Ok(fee) => {
                let [first, second] = [0, 1].map(|place| career.prize(offer, ride, place));
                let rest = [("second", second), ("fee", fee)]
                    .into_iter()
                    .filter(|it| it.1.0 > 0)
                    .map(|(label, sum)| format!(" · {label} {sum}"));
                let lent = if ride == Ride::Lent && !offer.has_its_own_cars() {
                    " (the league's car keeps ¾)"
                } else {
                    ""
                };
                ui.colored_label(theme::good(), format!("Win {first}{}{lent}", rest.collect::<String>()));
            }
        }
    }

    /// Says whether it was changed.
    fn choose_ride(&self, ui: &mut Ui, index: usize, ride: &mut Ride) -> bool {
        let (career, before) = (self.career, *ride);
        let name = |ride| match ride {
            Ride::Own(car) => career.stable.get(car).map_or(String::new(), |car| car.vehicle().name.clone()),
            Ride::Lent => format!(
                "League's {}",
                League::showroom()[career.lent_car(&career.offers[index])].vehicle().name
            ),
        };
        egui::ComboBox::from_id_salt(index).width(170.0).truncate().selected_text(name(*ride)).show_ui(
            ui,
            |ui| {
                for option in (0..career.stable.len()).map(Ride::Own).chain([Ride::Lent]) {
                    ui.selectable_value(ride, option, name(option));
                }
            },
        );
        *ride != before
    }
}

/// Something that has the whole tab to itself.
fn notice(ui: &mut Ui, heading: &str, text: &str, more: impl FnOnce(&mut Ui)) {
    ui.add_space(56.0);
    ui.horizontal(|ui| {
        ui.add_space((ui.available_width() - 560.0) / 2.0);
        ui.vertical(|ui| {
            ui.set_width(560.0);
            ui.label(RichText::new(heading).font(bold(32.0)));
            ui.label(RichText::new(text).size(16.0));
            ui.add_space(18.0);
            more(ui);
        });
    });
}
