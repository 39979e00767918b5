//! This week's event: the town, the rivals, what is at stake, and the way in.

use bevy_egui::egui::{self, Rect, RichText, Ui, vec2};

use super::cards::{add_car, card, columns, guns, name_line, risk, shout, within};
use super::{CareerUi, play, take};
use crate::app::forms::note;
use crate::app::theme::{self, bold};
use crate::app::widgets::button;
use crate::career::{Kind, Offer, Ride, Step};
use crate::files::{Shelf, sentence};
use crate::runner::billing;

/// A mission's own name and what it is about.
pub(super) fn mission_of(offer: &Offer) -> Option<(String, String)> {
    let source = (offer.kind == Kind::Mission).then(|| Shelf::Missions.named(&offer.venue).ok())??;
    billing(&source).ok().map(|it| (it.name, it.about))
}

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_event(&mut self, ui: &mut Ui) {
        let career = self.career;
        let is_waylaid = career.offers.first().is_some_and(|it| it.kind == Kind::RoadFight);
        let index = self.memo.choices.offer;
        let Some(offer) = career.offers.get(index) else { return };
        let ride = self.memo.choices.ride.unwrap_or_else(|| career.best_ride(offer));
        let (top, rest) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + 286.0);
        let (picture, words) = top.split_left_right_at_x(top.left() + 440.0);
        let (rivals, entry) = rest.with_min_y(rest.top() + 10.0).split_top_bottom_at_y(rest.bottom() - 96.0);
        self.memo.map(career, offer).map(|map| map.draw(ui, picture));

        let mut words = within(ui, words.with_min_x(words.left() + 18.0));
        shout(&mut words, if is_waylaid { "On the road" } else { &career.town().name }, 32.0, theme::TEXT);
        words.weak(if is_waylaid { "There is no way round." } else { &career.town().about });
        if career.offers.len() > 1 && !is_waylaid {
            words.horizontal_wrapped(|ui| {
                for (index, it) in career.offers.iter().enumerate() {
                    if ui.selectable_value(&mut self.memo.choices.offer, index, it.title()).changed() {
                        self.memo.choices.ride = None;
                    }
                }
            });
        }
        words.add_space(6.0);
        self.show_stakes(&mut words, offer, ride);

        for (seat, place) in columns(rivals, offer.entrants.len(), rivals.width()).enumerate() {
            self.show_entrant(ui, place, offer, seat);
        }
        if let Some((_, about)) = mission_of(offer) {
            card(ui, rivals).centered_and_justified(|ui| ui.label(RichText::new(about).size(19.0)));
        }
        self.show_entry(&mut within(ui, entry.with_min_y(entry.top() + 10.0)), index, ride);
    }

    /// What kind of event it is, and what can be won and lost in it.
    pub(super) fn show_stakes(&self, ui: &mut Ui, offer: &Offer, ride: Ride) {
        let (career, (risk, color)) = (self.career, risk(offer));
        ui.horizontal(|ui| {
            ui.label(RichText::new(mission_of(offer).map_or(offer.title(), |it| it.0)).font(bold(19.0)));
            ui.label(RichText::new(risk).font(bold(14.0)).color(color));
        });
        let terms = match offer.kind {
            Kind::Mission => "A job, in a car that comes with it. It earns no league points.",
            Kind::Race => "Two laps, with live guns.",
            _ if offer.event.is_knockout() => "The last car running wins.",
            _ => "Win on gates, or by knockout.",
        };
        note(ui, &format!("{terms}{}", if career.is_on_foot(offer) { " It goes on, on foot." } else { "" }));
        for (place, label) in ["Win", "Second"].into_iter().enumerate() {
            let (points, money) = (career.points_for(offer, place), career.prize(offer, ride, place));
            let gains = [
                (place == 0 && offer.kind == Kind::Final).then(|| "the division".to_owned()),
                (points > 0).then(|| crate::garage::wording::counted(points, "league point")),
                (money.0 > 0).then(|| money.to_string()),
                offer.prize.filter(|_| place == 0).map(|it| it.in_words()),
            ];
            let gains: Vec<String> = gains.into_iter().flatten().collect();
            if !gains.is_empty() {
                let line = RichText::new(format!("{label}: {}", gains.join(" · "))).color(theme::good());
                ui.label(if place == 0 { line.font(bold(15.0)) } else { line.size(13.0) });
            }
        }
        let warning = match offer.kind {
            Kind::Grudge => Some("The winner keeps both cars.".to_owned()),
            Kind::RoadFight => Some("Unless you win, they take half of your money.".to_owned()),
            Kind::Final => Some(
                "A loss costs 3 points and your tally of wins, or in the last week the season.".to_owned(),
            ),
            _ if offer.is_amateur_night() => {
                Some("Everyone drives a Loaner. The winner keeps the wrecks.".to_owned())
            }
            _ => offer.radiation().map(|it| format!("Fallout of class {it}: five failed saves mutate you.")),
        };
        let color = if offer.kind == Kind::HotZone { theme::FALLOUT } else { theme::caution() };
        warning.map(|it| ui.colored_label(color, it));
    }

    fn show_entrant(&self, ui: &mut Ui, rect: Rect, offer: &Offer, seat: usize) {
        let (entrant, is_a_teammate) = (&offer.entrants[seat], offer.kind == Kind::Teams && seat == 0);
        let (career, name, is_alone) = (self.career, &entrant.character.name, rect.width() > 600.0);
        let (face, car, mut ui) = (self.rival_s_face(name), entrant.owned_car(), card(ui, rect));
        ui.spacing_mut().item_spacing = vec2(10.0, 3.0);
        let (mark, color) = match career.standing(name) {
            _ if is_a_teammate => (", with you", theme::ACCENT),
            _ if career.is_the_nemesis(name) => (", your nemesis", theme::danger()),
            Some(it) if it.has_grudge => (", with a grudge", theme::caution()),
            _ => ("", theme::TEXT),
        };
        let says = |ui: &mut Ui, size: f32| {
            let line = career.greeting(name).filter(|_| !is_a_teammate);
            line.map(|it| ui.label(RichText::new(format!("“{it}”")).size(size).color(theme::COACH)));
        };
        ui.horizontal_top(|ui| {
            face.add_to(ui, if is_alone { rect.height() - 20.0 } else { 116.0 });
            ui.vertical(|ui| {
                name_line(ui, &format!("{name}{mark}"), color);
                let style = entrant.temperament.map(|it| it.about()).unwrap_or("Has no habits to learn");
                ui.label(RichText::new(sentence(entrant.ai.with(entrant.temperament))).size(12.0).weak())
                    .on_hover_text(style);
                if is_alone {
                    says(ui, 18.0);
                    note(ui, style);
                    for it in &entrant.character.mutations {
                        ui.label(
                            RichText::new(format!("{}: {}", it.title(), it.describe(it.score)))
                                .size(12.0)
                                .color(theme::POWER),
                        );
                    }
                }
                ui.horizontal(|ui| {
                    add_car(
                        ui,
                        vec2(72.0, 44.0),
                        car.vehicle(),
                        theme::paint(crate::sim::Paint(seat as u8 + 1)),
                    );
                    let arms = if is_alone { format!(": {}", guns(car.design())) } else { String::new() };
                    ui.add(egui::Label::new(format!("{}{arms}", car.vehicle().name)).wrap())
                        .on_hover_text(guns(car.design()));
                });
            });
        });
        if !is_alone {
            ui.add_space(4.0);
            says(&mut ui, 14.0);
        }
    }

    fn show_entry(&mut self, ui: &mut Ui, index: usize, ride: Ride) {
        let (career, offer) = (self.career, &self.career.offers[index]);
        let step = Step::Enter(index, ride);
        let quote = career.quote(&step);
        if !offer.has_its_own_cars() {
            self.choose_ride(ui, offer, ride);
        }
        within(ui, ui.max_rect().with_min_y(ui.max_rect().bottom() - 44.0)).scope(|ui| {
            ui.horizontal(|ui| {
                let (drives, skips) = ui
                    .add_enabled_ui(quote.is_ok(), |ui| {
                        let label = crate::app::forms::priced(career, "Drive", &step);
                        let (drives, instant) =
                            (self.is_confirmed(ui, &label), button(ui, "Instant result", vec2(130.0, 42.0)));
                        (
                            drives,
                            instant
                                .on_hover_text("A veteran drives for you, with all the same risks")
                                .clicked(),
                        )
                    })
                    .inner;
                if drives || skips {
                    self.commands.queue(take(step.clone()));
                    self.commands.queue(play(drives));
                }
                if career.quote(&Step::NextWeek).is_ok()
                    && button(ui, "Pass it up", vec2(110.0, 42.0)).clicked()
                {
                    *self.tab = super::Tab::Map;
                }
                match (quote, ride) {
                    (Err(refusal), _) => drop(ui.colored_label(theme::danger(), refusal.to_string())),
                    (_, Ride::Own(car)) if !career.repair_bill(&career.stable[car]).is_empty() => {
                        ui.colored_label(theme::caution(), "Your car is still damaged.");
                        self.button(ui, "Repair it", Step::Repair(car, None));
                    }
                    _ => {}
                }
            });
        });
    }

    fn choose_ride(&mut self, ui: &mut Ui, offer: &Offer, ride: Ride) {
        let career = self.career;
        ui.horizontal_wrapped(|ui| {
            ui.weak("Your ride");
            for option in (0..career.stable.len()).map(Ride::Own).chain([Ride::Lent]) {
                let name = match option {
                    Ride::Own(car) => career.stable[car].vehicle().name.clone(),
                    Ride::Lent => format!("The league's {}", career.lent(offer).vehicle().name),
                };
                if ui.add(egui::Button::selectable(option == ride, name).frame_when_inactive(true)).clicked()
                {
                    self.memo.choices.ride = Some(option);
                }
            }
            if ride == Ride::Lent {
                note(
                    ui,
                    if offer.division().fee.0 > 0 {
                        "Free, thinly armored, and for half of the prize"
                    } else {
                        "For half of the prize"
                    },
                );
            }
        });
    }
}
