//! The one place where secrets are removed. Of another car, a seat sees only what shows from outside: its
//! armor, which parts are destroyed and who is out cold, but not inner damage, wounds or ammunition.

use super::blaze::Blaze;
use super::crew::{FULL_HEALTH, Person, WOUNDED};
use super::engine::Engine;
use super::frame::GunFrame;
use super::hull::Arsenal;
use super::{CarFrame, CarId, Cause, Event, Frame, Item, PersonFrame, Setup, Snapshot};
use crate::garage::Vehicle;
use crate::rules::to_hit::Odds;
use crate::rules::{Dice, Forced, Points};

impl Snapshot {
    /// What one car's driver may know, which also leaves out the dice to come.
    pub(crate) fn seen_by(&self, seat: CarId) -> Self {
        let mut seen = self.clone();
        seen.state.dice = Dice::Forced(Forced::default());
        hide_events(&mut seen.state.log.0, Some(seat));
        for car in seen.state.cars.iter_mut().filter(|car| car.id != seat) {
            let design = self.setup.vehicle(car.id);
            hide_parts(&mut car.hull.parts, design);
            car.arsenal = Arsenal::new(design);
            car.hull.engine = Engine { is_dead: car.hull.engine.is_dead, ..Engine::default() };
            car.blaze = Blaze {
                burning: car.blaze.burning,
                has_exploded: car.blaze.has_exploded,
                ..Blaze::default()
            };
        }
        for person in
            seen.state.people.iter_mut().filter(|person| person.car != seat && person.is_conscious())
        {
            let whole = Person::new(person.car, person.number, person.seat, person.skills);
            (person.health, person.body_armor) = (whole.health, whole.body_armor);
        }
        seen
    }
}

impl Frame {
    /// What one car's driver may see; with no `seat`, what everyone may.
    pub(crate) fn seen_by(&self, setup: &Setup, seat: Option<CarId>) -> Self {
        let mut seen = self.clone();
        hide_events(&mut seen.events, seat);
        for id in setup.car_ids().filter(|&id| Some(id) != seat) {
            hide_insides(&mut seen.cars[id.index()], setup.vehicle(id));
        }
        seen
    }
}

fn hide_parts(parts: &mut [Points], design: &Vehicle) {
    for (left, part) in parts.iter_mut().zip(&design.parts).filter(|(left, _)| left.any()) {
        *left = part.strength;
    }
}

fn hide_insides(car: &mut CarFrame, design: &Vehicle) {
    hide_parts(&mut car.parts, design);
    (car.condition.heat, car.condition.criticals) = (0, Vec::new());
    let fresh = Arsenal::new(design);
    (car.guns, car.charge) = (fresh.guns.iter().map(GunFrame::of).collect(), fresh.charge);
    for (person, seat) in car.crew.iter_mut().zip(&design.crew).filter(|(person, _)| person.health >= WOUNDED)
    {
        *person = PersonFrame { health: FULL_HEALTH, body_armor: seat.worn.strength, ..*person };
    }
}

fn hide_events(events: &mut Vec<Event>, seat: Option<CarId>) {
    events.retain_mut(|event| Some(event.car()) == seat || show_from_outside(event));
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
        Event::Fired { odds, roll, .. } | Event::Scattered { odds, roll, .. } => {
            // A gunner's wound would show among the modifiers.
            *odds = Odds::new(roll.check.needs);
            true
        }
        Event::Strained { cause, .. } => *cause != Cause::Wound,
        Event::Refused { .. } | Event::Automatic { .. } | Event::Critical { .. } | Event::Chanced { .. } => {
            false
        }
        _ => true,
    }
}
