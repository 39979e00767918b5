//! The people of a hot-seat match: bringing back what each chose last time, and handicaps.

use bevy_egui::egui::{RichText, Ui};

use super::{Draft, Kind};
use crate::app::player::Player;
use crate::app::theme::{self, bold};
use crate::rules::Rules;
use crate::runner::Seat;
use crate::sim::{DriverKind, Handicap, Paint, Setup};
use crate::store::{LastSetUp, Rivals, is_a_given_name, is_the_same};

const MOST_OFFERED: usize = 7;

fn name_of(seat: &Seat) -> &str {
    seat.livery.name.as_deref().unwrap_or_default()
}

impl Draft {
    /// The first time, the hot-seat duel is as it was last played.
    pub(crate) fn recall_the_last(&mut self, rivals: &Rivals) {
        let is_due = self.is_hot_seat && !std::mem::replace(&mut self.has_recalled, true);
        let Some(last) = rivals.last.clone().filter(|_| is_due) else { return };
        let lineup = &mut self.lineup;
        (lineup.rules, lineup.event, lineup.style) = (Rules::Phased(last.rules), last.event, last.style);
        (lineup.arena, lineup.best_of, self.equal_cars) = (last.arena, last.best_of, last.equal);
        lineup.seconds = last.seconds;
        self.seat_people(&last.names, rivals);
    }

    /// In place of all the seats.
    pub(crate) fn seat_people(&mut self, names: &[String], rivals: &Rivals) {
        let first =
            Seat { driver: DriverKind::Human, livery: Default::default(), ..self.lineup.seats[0].clone() };
        self.lineup.seats = vec![first; names.len().clamp(2, Setup::MOST_PEOPLE)];
        for (index, name) in names.iter().enumerate().take(Setup::MOST_PEOPLE) {
            self.lineup.seats[index].livery.name = Some(name.clone());
            self.recall(index, rivals);
        }
    }

    /// Gives a seat what its player had last. Whoever had that color takes the seat's own.
    pub(super) fn recall(&mut self, index: usize, rivals: &Rivals) {
        let seats = &mut self.lineup.seats;
        let Some(regular) = rivals.get(name_of(&seats[index])) else { return };
        let own = seats[index].livery.paint;
        if let Some(color) = regular.color.map(|it| Paint(it.0 % Setup::MOST_CARS as u8)) {
            seats.iter_mut().filter(|it| it.livery.paint == Some(color)).for_each(|it| it.livery.paint = own);
            seats[index].livery.paint = Some(color);
        }
        if let (Kind::Duel, Some(car)) = (self.kind, &regular.car) {
            (seats[index].car, seats[index].character) = (car.clone(), regular.character.clone());
            seats[index].livery.handicap = regular.handicap;
        }
    }

    /// As a match starts.
    pub(super) fn remember(&self, player: &mut Player) {
        let (lineup, is_a_duel) = (&self.lineup, self.kind == Kind::Duel);
        let people: Vec<&Seat> = lineup.seats.iter().filter(|it| it.driver == DriverKind::Human).collect();
        if people.len() < 2 {
            return;
        }
        player.change_rivals(|rivals| {
            for seat in &people {
                let Some(regular) = rivals.regular(name_of(seat)) else { continue };
                regular.color = seat.livery.paint;
                if is_a_duel {
                    (regular.car, regular.character) = (Some(seat.car.clone()), seat.character.clone());
                    regular.handicap = seat.livery.handicap;
                }
            }
            let last = LastSetUp {
                names: people.iter().map(|it| name_of(it).trim().to_owned()).collect(),
                arena: lineup.arena.clone(),
                rules: lineup.rules.phased(),
                event: lineup.event,
                style: lineup.style,
                seconds: lineup.seconds,
                best_of: lineup.best_of,
                equal: self.equal_cars,
            };
            rivals.last = is_a_duel.then_some(last).or(rivals.last.take());
        });
    }

    /// A name that two people have given, and whose records would then be one.
    pub(super) fn shared_name(&self) -> Option<&str> {
        let people = self.lineup.seats.iter().filter(|it| it.driver == DriverKind::Human);
        let names: Vec<&str> = people.map(name_of).filter(|it| !it.trim().is_empty()).collect();
        (1..names.len())
            .find(|&it| names[..it].iter().any(|other| is_the_same(other, names[it])))
            .map(|it| names[it])
    }

    /// A click seats one in the first place without a name, or else in the last.
    pub(super) fn offer_regulars(&mut self, ui: &mut Ui, rivals: &Rivals) {
        let seats = &self.lineup.seats;
        let people = || (0..seats.len()).filter(|&it| seats[it].driver == DriverKind::Human);
        let place = people().find(|&it| !is_a_given_name(name_of(&seats[it]))).or(people().next_back());
        let absent =
            rivals.players.iter().filter(|it| !seats.iter().any(|seat| is_the_same(name_of(seat), it.0)));
        let absent: Vec<_> = absent.take(MOST_OFFERED).collect();
        let Some(place) = place.filter(|_| people().count() > 1 && !absent.is_empty()) else { return };
        ui.weak("Regulars");
        for (name, regular) in absent {
            let short: String = name.chars().take(9).collect();
            if ui
                .button(RichText::new(short).color(regular.color.map_or(theme::TEXT, theme::paint)))
                .clicked()
            {
                self.lineup.seats[place].livery.name = Some(name.clone());
                self.recall(place, rivals);
            }
        }
    }

    pub(super) fn choose_handicaps(&mut self, ui: &mut Ui, rivals: &Rivals) {
        let mut people: Vec<_> =
            self.lineup.seats.iter_mut().filter(|it| it.driver == DriverKind::Human).collect();
        if people.len() < 2 || self.kind != Kind::Duel {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.weak("Handicap").on_hover_text("For the stronger player, so that a child can play a parent");
            for (number, seat) in (1..).zip(&mut people) {
                let name = Some(name_of(seat).trim())
                    .filter(|it| !it.is_empty())
                    .map_or(format!("Player {number}"), str::to_owned);
                ui.add_space(8.0);
                ui.label(
                    RichText::new(name)
                        .font(bold(14.0))
                        .color(seat.livery.paint.map_or(theme::TEXT, theme::paint)),
                );
                for (handicap, label) in Handicap::ALL.into_iter().zip(["None", "Light", "Heavy"]) {
                    let [armor, ammunition] = handicap.left();
                    ui.selectable_value(&mut seat.livery.handicap, handicap, label).on_hover_text(format!(
                        "Starts with {armor}% of the armor and {ammunition}% of the ammunition"
                    ));
                }
            }
            if let [one, other] = &people[..]
                && let wins = rivals.head_to_head([name_of(one), name_of(other)])
                && wins != [0, 0]
            {
                ui.add_space(10.0);
                ui.label(RichText::new(format!("So far {} – {}", wins[0], wins[1])).font(bold(14.0)));
            }
        });
    }
}
