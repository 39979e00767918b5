//! What driving onto a counter does: debris, spikes, mines, paint and burning oil (BAS-21, BAS-78, BAS-81).

use bevy::ecs::prelude::*;
use bevy::math::Vec2;

use crate::arena::Footprint;
use crate::garage::{Mine, PartId, Payload, Perk};
use crate::rules::attack::{Attack, EffectClass, Heat, Warhead};
use crate::rules::chart::PHASES;
use crate::rules::{
    Corner, DamageDice, Difficulty, Face, Leg, Lift, Points, Purpose, Section, Tick, control,
};
use crate::sim::damage::Damage;
use crate::sim::driving::placement::Altitude;
use crate::sim::{Cause, Counter, CounterKind, Event, PlayerId, Spot, Trouble, VehicleId, Who};

const RUBBLE: DamageDice = DamageDice::new(1, -3);
const SPIKES: DamageDice = DamageDice::new(1, 0);
pub(crate) const BURNING_OIL: DamageDice = DamageDice::new(1, -2);
const NAPALM: Heat = Heat(4, 3);
/// Painted windows last the turn and this many more.
const PAINTED_TURNS: u32 = 3;
/// How far ahead a car's course is followed to see whether it would cross a counter, in inches.
const COURSE: f32 = 1.5;

impl Damage<'_, '_> {
    /// Debris counts once a phase, and everything else each time.
    pub(crate) fn run_over(&mut self, id: VehicleId, index: usize, hit_debris: &mut bool) {
        let counter = self.counters[index].clone();
        let has_wheels = self.lift(id) == Lift::Wheels;
        match counter.kind {
            kind if !has_wheels && kind.passes_under_a_cushion() => {}
            CounterKind::Obstacle if !has_wheels => self.snag(id, Cause::Obstacle),
            CounterKind::Debris if std::mem::replace(hit_debris, true) => {}
            CounterKind::Debris => self.hit_rubble(id, Cause::Debris, Difficulty(1)),
            CounterKind::Obstacle => self.hit_rubble(id, Cause::Obstacle, Difficulty(3)),
            CounterKind::Paint => self.paint(id),
            CounterKind::FlamingOil if counter.is_alight(self.now()) && counter.spares != Some(id) => {
                self.under_fire(id, |this| {
                    this.hazard(id, Cause::Flames, Difficulty(1));
                    this.scald(id, counter.from);
                });
            }
            CounterKind::Spikes if self.trips(id, &counter) => self.under_fire(id, |this| {
                this.puncture(id, counter.puncture.unwrap_or(SPIKES), counter.from, true)
            }),
            CounterKind::Mines => {
                if let Some(mine) = counter.mine.filter(|_| self.trips(id, &counter)) {
                    self.counters[index].mine = None;
                    self.under_fire(id, |this| this.set_off(id, &counter, mine));
                }
            }
            _ => {}
        }
    }

    fn hit_rubble(&mut self, id: VehicleId, cause: Cause, difficulty: Difficulty) {
        self.hazard(id, cause, difficulty);
        self.puncture(id, RUBBLE, None, false);
    }

    /// Slicks take double (CMP-48), and solid tires half from spikes.
    fn puncture(&mut self, id: VehicleId, each: DamageDice, by: Option<PlayerId>, are_spikes: bool) {
        for (corner, tire) in self.tires_where(id, |_| true) {
            let (axle, roll) = (self.design(id).axle(corner), each.roll(&mut self.dice).0);
            let damage = roll * if axle.tread.is_slick() { 2 } else { 1 }
                / if are_spikes && axle.solid { 2 } else { 1 };
            self.damage_tire(id, corner, tire, Points(damage), by, false);
        }
    }

    fn trips(&mut self, id: VehicleId, counter: &Counter) -> bool {
        let (footprint, course) = (self.places[id].nearest_to(counter.footprint()), self.course(id));
        // The roll is made a little after the border is entered, so the course is followed from behind.
        let behind = Leg::along(course, -COURSE);
        let line = Footprint { pose: footprint.pose.after(behind), ..footprint };
        let crosses = line.overlaps(counter.footprint())
            || line.sweep(Leg::along(course, 2.0 * COURSE), counter.footprint()).is_some();
        let highest = if crosses || counter.mine.is_some_and(|mine| mine.leaps) { 4 } else { 2 };
        let die = self.dice.total(1, Purpose::Mischance);
        self.log.push(Event::Tripped { car: id, kind: counter.kind, at: counter.pose.at, highest, die });
        die <= highest
    }

    fn set_off(&mut self, id: VehicleId, counter: &Counter, mine: Mine) {
        let (at, by, setup) = (counter.pose.at, counter.from, self.setup());
        let warhead = Warhead { effect: EffectClass::Burst, ..Warhead::default() };
        let attack = Attack::roll(mine.under, warhead, &mut self.dice);
        let rolled = attack.damage;
        self.log.push(Event::Burst { who: Who::Car(id), at, inches: 1.0 });
        self.pierce(id, self.underbody_above(id, at), attack, by);
        let has_wheels = |&car: &VehicleId| setup.vehicle(car).build.class.has_wheels();
        for victim in self.car_ids().filter(|&other| other == id || mine.sideways).filter(has_wheels) {
            let (place, reach) = (self.places[victim], if mine.sideways { 1.5 } else { 1.0 });
            let design = self.design(victim);
            let is_hit = |&(corner, tire): &(Corner, PartId)| {
                let tire = place.wheel(design.parts[tire.0].section, corner, 1.0);
                mine.leaps || counter.footprint().nearest_point(tire).distance(tire) <= reach
            };
            for (corner, tire) in self.tires_where(victim, |_| true).into_iter().filter(is_hit) {
                let damage = mine.tires.roll(&mut self.dice);
                self.damage_tire(victim, corner, tire, damage, by, true);
            }
        }
        let is_near = |person: Footprint| mine.sideways && person.is_within(1.5, counter.footprint());
        for victim in self.people_where(is_near) {
            let attack = Attack::roll(mine.tires, warhead, &mut self.dice);
            self.wound(victim, attack, by);
        }
        self.hazard(id, Cause::Attack, control::attack_hazard(rolled));
        if mine.napalm {
            self.heat(id, NAPALM, by);
            let patch = Payload { size: Some([0.5, 0.5]), ..Payload::of(CounterKind::FlamingOil) };
            let lit = Tick(self.now().0.saturating_sub(2));
            self.counters.spawn(Counter { spares: Some(id), ..Counter::new(patch, counter.pose, by, lit) });
        }
    }

    fn underbody_above(&self, id: VehicleId, at: Vec2) -> Spot {
        let place = self.places[id];
        let gap = |section: &Section| place.section(*section).nearest_point(at).distance(at);
        let above = place.sections().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default();
        Spot::face_of(place.build.owner(above, Face::Under), Face::Under)
    }

    fn paint(&mut self, id: VehicleId) {
        let turn = self.now().turn();
        if !self.design(id).has(Perk::NoPaintWindshield) {
            let was_clear = self.steadiness[id]
                .painted_through
                .replace(turn + PAINTED_TURNS)
                .is_none_or(|last| last < turn);
            if was_clear {
                self.log.befall(id, Trouble::Painted);
            }
        }
    }

    fn scald(&mut self, id: VehicleId, by: Option<PlayerId>) {
        let now = self.now();
        self.kindling[id].scalded = Some(now);
        self.log.befall(id, Trouble::InFlames);
        let design = self.design(id);
        for (corner, tire) in self.tires_where(id, |corner| !design.axle(corner).fireproof) {
            let damage = BURNING_OIL.roll(&mut self.dice);
            self.damage_tire(id, corner, tire, damage, by, false);
        }
        let warhead = Warhead {
            effect: EffectClass::Area,
            flame: true,
            heat: Some(Heat::FLAMING_OIL),
            ..Warhead::default()
        };
        let attack = Attack::roll(BURNING_OIL, warhead, &mut self.dice);
        self.pierce(id, Spot::Face(Face::Under), attack, by);
    }
}

pub(crate) fn any_paint_or_flames(counters: Query<&Counter>) -> bool {
    counters.iter().any(|it| matches!(it.kind, CounterKind::Paint | CounterKind::FlamingOil))
}

/// A car that stays in burning oil is burned again each second, and one that stays in paint is painted.
pub(crate) fn linger(mut damage: Damage) {
    let now = damage.now();
    for id in damage.car_ids() {
        let (place, is_due) =
            (damage.places[id], damage.kindling[id].scalded.is_none_or(|last| now >= last.later(PHASES)));
        let is_on = |counter: &&Counter| {
            place.altitude == Altitude::Ground && place.footprint().overlaps(counter.footprint())
        };
        let counters = || damage.counters.iter();
        let fire = counters()
            .filter(|it| is_due && it.is_alight(now) && it.spares != Some(id))
            .find(is_on)
            .map(|it| it.from);
        if counters().filter(|it| it.kind == CounterKind::Paint).any(|it| is_on(&it)) {
            damage.paint(id);
        }
        if let Some(by) = fire {
            damage.scald(id, by);
        }
    }
}
