//! The state of the plant or engine, and the performance that follows from it (BAS-56, BAS-59, COR-49, COR-50).

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::garage::{DeviceKind, PartKind, Perk, Vehicle};
use crate::rules::aircraft::HOVERS_UP_TO;
use crate::rules::attack::Heat;
use crate::rules::hovercraft::LOST_WITH_A_SKIRT;
use crate::rules::{Class, DamageDice, Points, Power, Purpose, RuleSet, Speed};
use crate::sim::damage::Damage;
use crate::sim::damage::hull::Hull;
use crate::sim::driving::Driving;
use crate::sim::state::stage::Stage;
use crate::sim::state::vehicle::Motion;
use crate::sim::{Event, Item, PlayerId, Trouble, VehicleId};

const RADIATOR_TURNS: u32 = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Engine {
    /// Shorted, seized or out of fuel, whatever strength it has left.
    pub is_dead: bool,
    /// Each with the turn in which it happened; for a misfire, the latest.
    pub criticals: Vec<(Critical, u32)>,
    /// The turn at whose end it seizes.
    pub fails_in: Option<u32>,
    pub surges_stopped: usize,
    pub has_accelerated: bool,
    /// Unbroken seconds of acceleration before this one.
    pub spool: usize,
    pub is_pushed: bool,
    /// How many ones its pushing has rolled.
    pub overloads: u32,
    pub inches_driven: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Critical {
    #[display("a scratch")]
    Scratch,
    #[display("a misfire")]
    Misfire,
    #[display("a broken transmission")]
    Transmission,
    #[display("a holed radiator")]
    Radiator,
    #[display("an oil leak")]
    OilSystem,
    #[display("a fuel leak")]
    FuelSystem,
    #[display("a cracked block")]
    CrackedBlock,
}

pub(crate) struct Performance {
    /// From a standstill; zero when it cannot accelerate.
    pub acceleration: Speed,
    pub top_speed: Speed,
    /// Whether it may be pushed past its top speed.
    pub can_push: bool,
}

impl Engine {
    pub(crate) fn since(&self, wanted: Critical) -> Option<u32> {
        self.criticals.iter().find(|(critical, _)| *critical == wanted).map(|&(_, turn)| turn)
    }

    /// The criticals that still matter: a misfire clears after the next turn.
    pub(crate) fn ailments(&self, turn: u32) -> impl Iterator<Item = Critical> {
        self.criticals
            .iter()
            .filter(move |&&(it, since)| it != Critical::Misfire || turn <= since + 1)
            .map(|it| it.0)
    }

    fn is_dry(&self, design: &Vehicle) -> bool {
        design.drive.range.is_some_and(|inches| self.inches_driven >= inches as f32)
    }

    /// A second 1 while pushing cuts top speed for good.
    fn is_cut(&self) -> bool {
        self.overloads >= 2
    }
}

impl Driving<'_, '_> {
    pub(crate) fn performance(&self, id: VehicleId) -> Performance {
        let (rules, turn) = (self.stage.rules, self.now().turn());
        let (design, hull) = (self.design(id), &self.hulls[id]);
        let (engine, lost) = (&hull.engine, |kind| hull.has_lost(design, kind));
        let (mut power_percent, mut top_percent) = (100, if engine.is_cut() { 75 } else { 100 });
        let (mut gain, mut more_top, mut is_held_back) = (Speed::ZERO, Speed::ZERO, false);
        let mut least = Speed::ZERO;
        for (kind, since) in self.devices_at_work(id) {
            match kind {
                DeviceKind::Capacitor { top_speed_percent, .. } => {
                    (power_percent, top_percent) = (power_percent + 50, top_percent + top_speed_percent);
                }
                DeviceKind::Nitrous => {
                    gain += Speed::mph(if turn > since.turn() { 10 } else { 0 });
                    more_top += Speed::mph(20);
                }
                DeviceKind::Overdrive => {
                    (gain, more_top, least) = (gain - Speed::mph(5), more_top + Speed::mph(20), Speed::STEP)
                }
                DeviceKind::Chute { .. } => is_held_back = true,
                _ => {}
            }
        }
        let spooled = design.drive.unspooled.get(engine.spool).copied().unwrap_or(design.power);
        let power = Power(spooled.0 / 100 * power_percent + spooled.0 % 100 * power_percent / 100);
        let plain = match design.weight_without(lost) {
            weight if (power, weight) == (design.power, design.weight) => design.acceleration,
            weight => design.acceleration_carrying(rules, power, weight),
        };
        let lag = design.drive.lag_at(self.motions[id].speed);

        let top = match hull.lost_pods.is_empty() && design.build.class == Class::Car {
            true => design.top_speed,
            false => design.top_speed_without(rules, &hull.lost_pods, lost),
        };
        let is_tailless = design.build.class == Class::Helicopter && lost(PartKind::TailRotor);
        let top = if is_tailless { top.min(HOVERS_UP_TO) } else { top };
        let slipped = engine
            .since(Critical::Transmission)
            .map_or(0, |since| turn.saturating_sub(since).min(100) as i32);
        let misfires = engine.ailments(turn).any(|critical| critical == Critical::Misfire);
        let acceleration = ((plain - lag + gain).max(least) - Speed::mph(5 * slipped)).max(Speed::ZERO);
        Performance {
            acceleration: if self.has_power(id)
                && !hull.has_lost_its_fan(design)
                && !misfires
                && !is_held_back
            {
                acceleration
            } else {
                Speed::ZERO
            },
            top_speed: (Speed::from_steps(top.steps() * top_percent / 100) + more_top
                - Speed::mph(10 * slipped)
                - Speed::from_steps(LOST_WITH_A_SKIRT.steps() * hull.skirts_lost(design)))
            .max(Speed::ZERO),
            can_push: rules == RuleSet::Cornell && !design.gas && !engine.is_cut() && !is_tailless,
        }
    }
}

impl Damage<'_, '_> {
    /// Rolled when a hit or a collision takes `lost` from a gas engine without destroying it.
    pub(crate) fn roll_critical(&mut self, id: VehicleId, lost: Points, by: Option<PlayerId>) {
        let total = self.dice.total(2, Purpose::Wear) + lost.0 / 3;
        let critical = match total {
            ..=5 => Critical::Scratch,
            6..=7 => Critical::Misfire,
            8 => Critical::Transmission,
            9 => Critical::Radiator,
            10 => Critical::OilSystem,
            12 => Critical::CrackedBlock,
            _ => Critical::FuelSystem,
        };
        self.log.push(Event::Critical { car: id, total, critical });
        let (turn, engine) = (self.now().turn(), &mut self.hulls[id].engine);
        engine.criticals.retain(|&(earlier, _)| !(earlier == critical && critical == Critical::Misfire));
        if critical != Critical::Scratch && engine.since(critical).is_none() {
            engine.criticals.push((critical, turn));
            match critical {
                Critical::OilSystem => self.doom_engine(id, 2),
                Critical::FuelSystem => self.doom_engine(id, 1),
                Critical::CrackedBlock => self.harm_plant(id, Points(i32::MAX), by),
                _ => {}
            }
        }
        if total >= 13 {
            self.ignite(id);
        }
    }

    /// A surge protector cancels one short.
    pub(crate) fn short(&mut self, id: VehicleId) {
        let protectors = self.design(id).perks.iter().filter(|&&perk| perk == Perk::SurgeProtector).count();
        if self.hulls[id].engine.surges_stopped < protectors {
            self.hulls[id].engine.surges_stopped += 1;
            self.log.befall(id, Trouble::SurgeStopped);
        } else {
            self.kill_engine(id, Trouble::Shorted);
        }
    }

    /// Damage that is no hit, and so brings no critical.
    pub(crate) fn harm_plant(&mut self, id: VehicleId, damage: Points, by: Option<PlayerId>) {
        if let Some(plant) = self.design(id).part(PartKind::Plant) {
            self.harm(id, Item::Part(plant), damage, by);
        }
    }

    pub(crate) fn strain_plant(&mut self, id: VehicleId) {
        let damage = DamageDice::ONE.roll(&mut self.dice);
        self.harm_plant(id, damage, None);
    }

    fn doom_engine(&mut self, id: VehicleId, dice: u8) {
        let turn = self.now().turn() + self.dice.total(dice, Purpose::Amount) as u32;
        let fails_in = &mut self.hulls[id].engine.fails_in;
        *fails_in = Some(fails_in.map_or(turn, |earlier| earlier.min(turn)));
    }

    pub(crate) fn kill_engine(&mut self, id: VehicleId, trouble: Trouble) {
        if !std::mem::replace(&mut self.hulls[id].engine.is_dead, true) {
            self.log.befall(id, trouble);
        }
    }

    fn roll_for_pushing(&mut self, id: VehicleId) {
        let (speed, top) = (self.motions[id].speed, self.performance(id).top_speed);
        let engine = &mut self.hulls[id].engine;
        engine.is_pushed &= speed > top;
        if !engine.is_pushed || !self.dice.shows_up_to(1) {
            return;
        }
        let engine = &mut self.hulls[id].engine;
        engine.overloads += 1;
        if engine.is_cut() {
            engine.is_pushed = false;
            self.log.befall(id, Trouble::PlantCut);
        } else {
            self.strain_plant(id);
        }
    }
}

/// At the end of the turn, turbos spool and fuel burns.
pub(crate) fn run_engines(mut cars: Query<(&mut Hull, &Motion)>) {
    for (hull, motion) in &mut cars {
        let engine = &mut hull.into_inner().engine;
        engine.spool = if std::mem::take(&mut engine.has_accelerated) { engine.spool + 1 } else { 0 };
        engine.inches_driven += motion.speed.inches_a_second();
    }
}

pub(crate) fn any_may_fail(cars: Query<(&VehicleId, &Hull)>, stage: Res<Stage>) -> bool {
    cars.iter().any(|(&id, Hull { engine, .. })| {
        !engine.criticals.is_empty()
            || engine.fails_in.is_some()
            || engine.is_pushed
            || engine.is_dry(stage.vehicle(id))
    })
}

/// Then criticals take their course, tanks run dry, and a pushed plant rolls.
pub(crate) fn wear_engines(mut damage: Damage) {
    let turn = damage.now().turn();
    for id in damage.car_ids() {
        let engine = damage.hulls[id].engine.clone();
        if !damage.has_power(id) {
            continue;
        }
        if engine.since(Critical::FuelSystem).is_some() {
            damage.heat(id, Heat::LEAKING_FUEL, None);
        }
        if engine
            .since(Critical::Radiator)
            .is_some_and(|since| turn > since && (turn - since).is_multiple_of(RADIATOR_TURNS))
        {
            damage.harm_plant(id, Points(1), None);
        }
        if engine.fails_in.is_some_and(|last| turn >= last) {
            damage.kill_engine(id, Trouble::Seized);
        } else if engine.is_dry(damage.design(id)) {
            damage.kill_engine(id, Trouble::OutOfFuel);
        }
        damage.roll_for_pushing(id);
    }
}
