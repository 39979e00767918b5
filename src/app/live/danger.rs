//! What can hurt the player along the planned path, what they can do back, and what is worth a pause.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, vec2};

use super::armor_ring::{BESIDE_THE_RING, nearly_open};
use super::cockpit::Cockpit;
use super::labels::Labels;
use super::planning::GRAB;
use crate::app::keys::Legend;
use crate::app::theme::{self, bold};
use crate::app::view::{Lens, Moment};
use crate::character::Ability;
use crate::replay::narration::{name, spot_name};
use crate::rules::Speed;
use crate::rules::{Chance, Endurance, Face};
use crate::sim::{Body, Event};
use crate::sim::{Exchange, Prospect, Spot};

/// A shot that could open a side is worth a pause when it is this likely, and this many phases off.
const LIKELY: Chance = Chance(0.25);
const NOTICE_PHASES: usize = 5;
/// A lesser chance gets no label while the game runs.
const WORTH_A_GLANCE: Chance = Chance(0.15);
const WORTH_A_PAUSE: Chance = Chance(0.1);
const HARD_RAM: Speed = Speed::mph(55);
/// Two more seconds of flight.
const LAST_BREATH: Endurance = Endurance(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Peril {
    Side(Face),
    Ram,
    Fire,
    FlightEnding,
}

impl Cockpit {
    pub(super) fn perils(&self) -> Vec<Peril> {
        let person = self.person();
        let is_falling = self.walker().is_some_and(|it| it.is_aloft())
            && person.aura.is_some_and(|it| it.keeps_up(Ability::Flight) && it.endurance <= LAST_BREATH);
        let is_burning = self.car().is_some_and(|car| self.seen.car(car).fire.burning);
        let can_turn = self.car().is_some_and(|car| self.seen.controls(car).dead.is_none());
        let sides = self.breaching_shots().filter(|_| can_turn).map(|it| Peril::Side(it.0));
        [
            self.hard_ram().map(|_| Peril::Ram),
            is_burning.then_some(Peril::Fire),
            is_falling.then_some(Peril::FlightEnding),
        ]
        .into_iter()
        .flatten()
        .chain(sides)
        .collect()
    }

    /// What is wrong, and what to do about it.
    pub(super) fn warning_of(&self, peril: Peril) -> (String, String) {
        match peril {
            Peril::Fire if self.seen.setup.on_foot => {
                ("You are on fire".to_owned(), "It burns the crew each second · [X] bail out".to_owned())
            }
            Peril::Fire if self.seen.setup.laps.is_some() => {
                ("You are on fire".to_owned(), "It burns the crew each second".to_owned())
            }
            Peril::Fire => {
                ("You are on fire".to_owned(), "It burns the crew each second: finish this now".to_owned())
            }
            Peril::Ram => (
                format!("A crash is coming, at {}", self.hard_ram().unwrap_or_default()),
                "If both hold their course: steer or brake".to_owned(),
            ),
            Peril::FlightEnding => ("Your flight is running out".to_owned(), "[B] land".to_owned()),
            Peril::Side(face) => {
                let by = self
                    .breaching_shots()
                    .find(|it| it.0 == face)
                    .map(|it| name(&self.seen.setup, it.1.by))
                    .unwrap_or_default();
                (
                    format!("{by}'s next hit gets through your {}", spot_name(Spot::Face(face))),
                    match self.controls() {
                        Some(car) if car.dead.is_some() => "You cannot steer until you have control again",
                        Some(car) if car.speed.is_zero() => "A stopped car is easy to hit · [W] get moving",
                        _ => "Turn another side, or get out of its arc",
                    }
                    .to_owned(),
                )
            }
        }
    }

    /// The worst that the drawn path comes under, for a dashboard.
    pub(super) fn threat_in_words(&self) -> Option<String> {
        let threat = Prospect::best(self.preview.exchanges.iter().filter_map(|it| it.theirs.clone()));
        let threat = threat.filter(|it| it.chance >= WORTH_A_PAUSE)?;
        let by = name(&self.seen.setup, threat.by);
        Some(format!("{by} can hit your {}: {}", where_it_hurts(&threat), odds_and_harm(&threat)))
    }

    /// The speed of a heavy collision with another car in the next second, if both hold their courses.
    fn hard_ram(&self) -> Option<Speed> {
        let own = self.car()?;
        self.preview.forecast.frames.iter().take(NOTICE_PHASES).flat_map(|it| &it.events).find_map(|event| {
            match *event {
                Event::Collided { with: Body::Car(other), speed, .. }
                    if speed >= HARD_RAM && (other == own || event.car() == Some(own)) =>
                {
                    Some(speed)
                }
                _ => None,
            }
        })
    }

    /// The likely shots of the next second that would go through what is left of a face.
    fn breaching_shots(&self) -> impl Iterator<Item = (Face, &Prospect)> {
        let threats = self.preview.exchanges.iter().take(NOTICE_PHASES).filter_map(|it| it.theirs.as_ref());
        threats.filter(|it| it.chance >= LIKELY).filter_map(|it| {
            let (Spot::Face(face), car) = (it.spot, self.car()?) else { return None };
            (it.damage >= self.seen.car(car).hull.armor[face]).then_some((face, it))
        })
    }

    /// Where the player is in each drawn phase in which they move, or else in the first.
    fn exchanges_on_screen(&self, lens: &Lens) -> Vec<(Pos2, Exchange)> {
        let mut all: Vec<(Pos2, Exchange)> = Vec::new();
        for (frame, exchange) in self.drawn_frames().iter().zip(&self.preview.exchanges) {
            let at = lens.screen(frame.pose(self.pilot.person()).at);
            match all.last_mut().filter(|it| it.0.distance(at) < GRAB) {
                Some((_, earlier)) => {
                    earlier.mine =
                        Prospect::best(earlier.mine.take().into_iter().chain(exchange.mine.clone()));
                    earlier.theirs =
                        Prospect::best(earlier.theirs.take().into_iter().chain(exchange.theirs.clone()));
                }
                None => all.push((at, exchange.clone())),
            }
        }
        all
    }

    /// Pointing near the path or at either car asks for every figure. A gamepad cannot point, and a lesson teaches them.
    pub(super) fn wants_detail(&self, lens: &Lens, moment: Moment, pointer: Option<Pos2>) -> bool {
        const NEAR: f32 = 60.0;
        let target = self.pilot.guns.target.map(|it| moment.place_of(it.body));
        let mut places = self.dots().into_iter().chain([moment.spot_of(self.pilot.person())]).chain(target);
        Legend::of(lens.painter.ctx()).is_gamepad
            || moment.setup.mission.as_ref().is_some_and(|it| it.is_lesson)
            || pointer.is_some_and(|pointer| places.any(|at| lens.screen(at).distance(pointer) < NEAR))
    }

    /// Each dot is as red as the chance of being hit there, and in a pause has both chances beside it. The worst
    /// threat and the best shot are spelled out, or else those at the dot under the pointer.
    pub(super) fn label_danger(
        &self,
        lens: &Lens,
        moment: Moment,
        pointer: Option<Pos2>,
        labels: &mut Labels,
    ) {
        let (all, is_paused) = (self.exchanges_on_screen(lens), moment.playhead.paused);
        let start = lens.screen(moment.spot_of(self.pilot.person()));
        let befores = [start].into_iter().chain(all.iter().map(|it| it.0));
        // A figure holds until the next.
        let mut last_shown = [None; 2];
        for (before, (at, Exchange { mine, theirs })) in befores.zip(&all) {
            if let Some(threat) = theirs {
                lens.painter.circle_filled(*at, 1.5 + 2.2 * threat.chance.0, theme::danger());
            }
            let aside = (*at - before).normalized().rot90() * 18.0;
            let sides = [(mine, aside, theme::good()), (theirs, -aside, theme::danger())];
            for ((prospect, offset, color), last) in sides.into_iter().zip(&mut last_shown) {
                let chance = prospect
                    .as_ref()
                    .map(|it| it.chance)
                    .filter(|_| labels.is_detailed && at.distance(start) > 44.0);
                if let Some(chance) = chance.filter(|_| chance != *last) {
                    figure(lens, labels, *at + offset, chance, color);
                }
                *last = chance;
            }
        }
        let pointed = all.iter().find(|it| pointer.is_some_and(|pointer| pointer.distance(it.0) <= GRAB));
        let is_detailed = labels.is_detailed;
        let pick = |side: fn(&Exchange) -> &Option<Prospect>| {
            let among = all
                .iter()
                .filter(|it| pointed.is_none_or(|pointed| pointed.0 == it.0))
                .filter_map(|(at, it)| Some((*at, side(it).as_ref()?)));
            among.rev().max_by(|a, b| a.1.worth().total_cmp(&b.1.worth())).filter(|it| {
                (is_detailed || it.1.chance >= if is_paused { WORTH_A_PAUSE } else { WORTH_A_GLANCE })
                    && !self.shares_the_view()
            })
        };
        let needs_naming = |it: &Prospect| pointed.is_some() || it.engulfs;
        let weapon_of =
            |it: &Prospect| if needs_naming(it) { format!(" ({})", it.weapon) } else { String::new() };
        if let Some((at, threat)) = pick(|it| &it.theirs) {
            let (by, verb) =
                (name(moment.setup, threat.by), if threat.if_they_turn { "can hit" } else { "hits" });
            let place = if self.car().is_some() {
                format!("your {}", where_it_hurts(threat))
            } else {
                "you".to_owned()
            };
            let lead = match is_detailed || self.car().is_none() {
                true => format!("{by} {verb} {place}"),
                false if threat.engulfs => format!("Incoming, {}", where_it_hurts(threat)),
                false => format!("Incoming, {}", threat.spot),
            };
            let words = format!("{lead}: {}{}", odds_and_harm(threat), weapon_of(threat));
            labels.put(lens, at, &words, theme::danger());
        }
        if let Some((at, shot)) = pick(|it| &it.mine)
            .filter(|it| is_detailed && (pointed.is_some() || it.1.chance >= WORTH_A_PAUSE))
        {
            let is_a_car = self.pilot.guns.target.is_some_and(|it| it.body.car().is_some());
            let place = if is_a_car { format!(" its {}", where_it_hurts(shot)) } else { String::new() };
            labels.put(
                lens,
                at,
                &format!("You hit{place}: {}{}", odds_and_harm(shot), weapon_of(shot)),
                theme::good(),
            );
        }
        if let Some(car) = self.car().filter(|_| is_paused)
            && let Some((side, words)) = nearly_open(moment, car)
        {
            let beside = lens.screen(moment.pose(car).point(BESIDE_THE_RING * side.normal()));
            labels.put(lens, beside, &format!("Your {words}"), theme::danger());
        }
        if is_paused {
            self.label_tornadoes(lens, moment, labels);
        }
    }

    /// Whose each rival's is, and what will end it.
    fn label_tornadoes(&self, lens: &Lens, moment: Moment, labels: &mut Labels) {
        for tornado in self.seen.tornadoes() {
            if !moment.setup.are_allies(tornado.id.owner, self.player()) && lens.sees(tornado.at, 0.0) {
                let left = (tornado.last_phase.end() - moment.playhead.time).0.ceil().max(1.0);
                let words = format!(
                    "{}'s tornado: {left} s left, or {} damage breaks it",
                    name(moment.setup, tornado.id.owner),
                    tornado.strength.0
                );
                labels.put(lens, lens.screen(tornado.at), &words, theme::danger());
            }
        }
    }
}

fn where_it_hurts(prospect: &Prospect) -> String {
    if prospect.engulfs { "tires and underbody".to_owned() } else { spot_name(prospect.spot) }
}

fn odds_and_harm(prospect: &Prospect) -> String {
    format!(
        "{} for {} {}",
        prospect.chance,
        prospect.damage,
        if prospect.engulfs { "each" } else { "damage" }
    )
}

fn figure(lens: &Lens, labels: &mut Labels, at: Pos2, chance: Chance, color: Color32) {
    if !labels.is_free(Rect::from_center_size(at, vec2(22.0, 16.0))) {
        return;
    }
    let text = format!("{:.0}", 100.0 * chance.0);
    lens.painter.text(at + vec2(1.0, 1.0), Align2::CENTER_CENTER, &text, bold(11.0), Color32::BLACK);
    labels.take(lens.painter.text(at, Align2::CENTER_CENTER, text, bold(11.0), color));
}
