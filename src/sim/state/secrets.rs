//! The one place where secrets are removed. Of another car, a seat sees only what shows from outside: its
//! armor, which parts are destroyed and who is out cold, but not inner damage, wounds, ammunition or endurance.

use crate::garage::{PartKind, Vehicle};
use crate::rules::to_hit::Odds;
use crate::rules::{Dice, Endurance, Forced, Handling, Points};
use crate::sim::damage::burning::Kindling;
use crate::sim::damage::engines::Engine;
use crate::sim::damage::hull::Arsenal;
use crate::sim::people::crew::{FULL_HEALTH, WOUND_PENALTY, WOUNDED};
use crate::sim::state::frame::GunFrame;
use crate::sim::{Aura, CarFrame, Cause, Event, Frame, Item, Kit, PlayerId, Setup, Snapshot, Tornado, Who};

impl Snapshot {
    /// What one player may know, which also leaves out the dice to come.
    pub(crate) fn seen_by(&self, seat: PlayerId) -> Self {
        let mut seen = self.clone();
        seen.state.dice = Dice::Forced(Forced::default());
        hide_events(&mut seen.state.log.0, |who| self.player_of(who) == Some(seat));
        for car in seen.state.cars.iter_mut().filter(|car| car.controller != Some(seat)) {
            let design = self.setup.vehicle(car.id);
            hide_parts(&mut car.hull.parts, design);
            car.arsenal = Arsenal::new(design);
            car.hull.engine = Engine { is_dead: car.hull.engine.is_dead, ..Engine::default() };
            car.fire.kindling =
                Kindling { has_exploded: car.fire.kindling.has_exploded, ..Kindling::default() };
        }
        for person in
            seen.state.people.iter_mut().filter(|person| person.id.player != seat && person.is_conscious())
        {
            (person.health, person.body_armor) = (FULL_HEALTH, person.worn.strength);
        }
        for person in seen.state.people.iter_mut().filter(|person| person.id.player != seat) {
            hide_aura(&mut person.aura);
            person.kit = Kit::of(self.setup.pack(person.id));
        }
        // A wound at the wheel would show in the grip that comes back.
        for id in self.setup.car_ids().filter(|&id| self.player_of(id) != Some(seat)) {
            if self.player_of(id).is_some_and(|it| self.lead(it).is_wounded()) {
                let controls = &mut seen.controls[id];
                controls.recovery = (controls.recovery - Handling(WOUND_PENALTY))
                    .min(controls.ceiling)
                    .max(controls.recovery);
            }
        }
        hide_tornadoes(&mut seen.state.scenery.tornadoes, Some(seat));
        seen.state.scenery.tolls.retain(|it| it.player == seat);
        seen
    }
}

impl Frame {
    /// What one player may see; with no `seat`, what everyone may.
    pub(crate) fn seen_by(&self, setup: &Setup, seat: Option<PlayerId>) -> Self {
        let (mut seen, is_own) = (self.clone(), |who: Who| seat.is_some() && self.player_of(who) == seat);
        hide_events(&mut seen.events, is_own);
        hide_tornadoes(&mut seen.tornadoes, seat);
        seen.tolls.retain(|it| Some(it.player) == seat);
        for id in setup.car_ids().filter(|&id| !is_own(id.into())) {
            hide_insides(&mut seen.cars[id], setup.vehicle(id));
        }
        for person in seen.people.iter_mut().filter(|it| !is_own(it.id.into())) {
            hide_aura(&mut person.aura);
            if person.health >= WOUNDED {
                (person.health, person.body_armor) =
                    (FULL_HEALTH, setup.entry(person.id.player).seat(person.id.index()).worn.strength);
            }
        }
        seen
    }
}

/// Armor shows, on any section.
fn hide_parts(parts: &mut [Points], design: &Vehicle) {
    for (left, part) in parts
        .iter_mut()
        .zip(&design.parts)
        .filter(|(left, part)| left.any() && !matches!(part.kind, PartKind::Plate(_)))
    {
        *left = part.strength;
    }
}

/// A force field shows, but not its strength.
fn hide_aura(aura: &mut Option<Aura>) {
    if let Some(aura) = aura {
        (aura.endurance, aura.force_field) = (Endurance(0), aura.force_field.min(Points(1)));
    }
}

fn hide_tornadoes(tornadoes: &mut [Tornado], seat: Option<PlayerId>) {
    tornadoes
        .iter_mut()
        .filter(|tornado| Some(tornado.id.owner) != seat)
        .for_each(|tornado| tornado.goal = None);
}

fn hide_insides(car: &mut CarFrame, design: &Vehicle) {
    hide_parts(&mut car.parts, design);
    (car.condition.heat, car.condition.criticals) = (0, Vec::new());
    let fresh = Arsenal::new(design);
    (car.guns, car.charge) = (fresh.guns.iter().map(GunFrame::of).collect(), fresh.charge);
}

fn hide_events(events: &mut Vec<Event>, is_own: impl Fn(Who) -> bool) {
    events.retain_mut(|event| is_own(event.who()) || show_from_outside(event));
}

/// Blanks what is private in an event, and says whether any of it can be seen.
fn show_from_outside(event: &mut Event) -> bool {
    match event {
        Event::Damaged { item, .. } if item.is_armor() => true,
        Event::Damaged { item, lost, left, .. } => {
            // What it had left to lose would give away its earlier damage.
            *lost = Points::ZERO;
            match item {
                Item::Person(_) => *left < WOUNDED,
                Item::BodyArmor(_) => false,
                _ => !left.any(),
            }
        }
        Event::Fired { odds, roll, .. }
        | Event::Scattered { odds, roll, .. }
        | Event::Hurled { odds, roll, .. }
        | Event::Wielded { odds, roll, .. } => {
            // A gunner's wound would show among the modifiers.
            *odds = Odds::new(roll.check.needs);
            true
        }
        Event::Attempted { total, highest, .. } => {
            // The roll that was needed is the endurance that was left. A failure shows nothing.
            let has_worked = total <= highest;
            (*total, *highest) = (0, 0);
            has_worked
        }
        Event::Overcharged { die, under, strain, score, .. } => {
            (*die, *under, *strain) = (0, 0, 0);
            score.is_some()
        }
        Event::Irradiated { .. } => false,
        Event::Strained { cause, .. } => *cause != Cause::Wound,
        Event::Refused { .. } | Event::Automatic { .. } | Event::Critical { .. } | Event::Chanced { .. } => {
            false
        }
        _ => true,
    }
}
