//! Tornadoes (POW-28, POW-29).

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::arena::Footprint;
use crate::character::Ability;
use crate::garage::Vehicle;
use crate::rules::aircraft::TORNADO_TOP;
use crate::rules::chart::PHASES;
use crate::rules::{Class, Degrees, Difficulty, Points, Purpose, Speed, Tick};
use crate::sim::collisions::sweeps::Solids;
use crate::sim::damage::Damage;
use crate::sim::state::in_play::InPlay;
use crate::sim::state::orders::Orders;
use crate::sim::state::stage::Clock;
use crate::sim::{Body, Cause, Command, PlayerId, Setup, Target, Trouble};

const INCHES_A_PHASE: f32 = 4.0;
const RADIUS: f32 = 0.4;
const FLYER_HAZARD: Difficulty = Difficulty(5);
const STRENGTH: Points = Points(20);
/// From its mutant's center, which leaves it clear of their own car.
const RISES_AT: f32 = 1.1;
/// The turns, in degrees, by which it goes around its own mutant on foot.
const DETOURS: [f32; 5] = [0.0, 45.0, -45.0, 90.0, -90.0];

/// A mutant makes one attempt a turn, so this names a tornado.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct TornadoId {
    pub owner: PlayerId,
    pub raised: Tick,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tornado {
    pub id: TornadoId,
    /// Where it began the last phase, and where it is.
    pub from: Vec2,
    pub at: Vec2,
    /// A car to chase or a point to go to.
    pub goal: Option<Body>,
    pub last_phase: Tick,
    pub strength: Points,
    /// The cars and flyers that it has shaken in this turn.
    pub shaken: Vec<Body>,
}

impl Tornado {
    pub(crate) fn footprint(&self) -> Footprint {
        Footprint::upright(self.at, Vec2::splat(RADIUS))
    }

    /// That of its last move.
    pub(crate) fn speed(&self) -> Speed {
        Speed::from_steps((self.from.distance(self.at) * (4 * PHASES) as f32) as i32)
    }

    pub(crate) fn fits(&self, setup: &Setup) -> bool {
        setup.has_player(self.id.owner) && self.goal.is_none_or(|goal| setup.has(goal))
    }

    fn has_crossed(&self, thing: Footprint) -> bool {
        let widened = Footprint { half: thing.half + RADIUS, ..thing };
        widened.nearest_point(self.at).distance(self.at) < 0.001
            || widened.crossed_by(self.from, self.at).is_some()
    }
}

impl Solids<'_, '_> {
    pub(crate) fn tornado(&self, id: TornadoId) -> Option<&Tornado> {
        self.tornadoes.iter().find(|tornado| tornado.id == id)
    }
}

impl Damage<'_, '_> {
    pub(crate) fn raise_tornado(&mut self, owner: PlayerId, target: Option<Target>) {
        let target = target.map(|it| self.in_person(it.body).into());
        let (raised, at) = (self.now(), self.spot_toward(owner, target, RISES_AT).at);
        let seconds = self.dice.total(2, Purpose::Amount) + self.power_modifier(owner, Ability::Tornado);
        let last_phase = raised.later(seconds.max(1) as u32 * PHASES);
        let (id, goal) =
            (TornadoId { owner, raised }, target.map(|target| target.body).filter(|&it| self.is_there(it)));
        self.tornadoes.spawn(Tornado {
            id,
            from: at,
            at,
            goal,
            last_phase,
            strength: STRENGTH,
            shaken: Vec::new(),
        });
    }

    pub(crate) fn damage_tornado(&mut self, id: TornadoId, damage: Points) {
        let Some(index) = self.tornadoes.iter().position(|it| it.id == id && it.strength.any()) else {
            return;
        };
        self.tornadoes[index].strength.absorb(damage);
        if !self.tornadoes[index].strength.any() {
            self.log.befall(id.owner, Trouble::LostTornado);
        }
    }
}

pub(crate) fn die_down(mut tornadoes: InPlay<Tornado>, clock: Res<Clock>) {
    tornadoes.retain(|tornado| tornado.strength.any() && clock.0.tick <= tornado.last_phase);
}

/// A mutant sends all of their tornadoes after one thing.
pub(crate) fn take_orders(mut solids: Solids, orders: Res<Orders>) {
    for order in &orders.all {
        let Command::Herd(goal) = order.command else { continue };
        let goal = Some(solids.in_person(goal)).filter(|&goal| solids.is_there(goal));
        solids
            .tornadoes
            .change_each(|it| it.goal = if it.id.owner == order.player() { goal } else { it.goal });
    }
}

/// After all cars have moved. One is done with before the next moves, since it can carry off the next one's mutant.
pub(crate) fn blow(mut damage: Damage) {
    for index in 0..damage.tornadoes.len() {
        let mut tornado = damage.tornadoes[index].clone();
        (tornado.from, tornado.at) = (tornado.at, next_place(&damage, &tornado));
        if damage.now().starts_turn() {
            tornado.shaken.clear();
        }
        damage.counters.retain(|counter| !tornado.has_crossed(counter.footprint()));
        shake_cars(&mut damage, &mut tornado);
        catch_people(&mut damage, &mut tornado);
        damage.tornadoes[index] = tornado;
    }
}

/// It goes over walls, but stays in the arena, and stands still while its mutant is out cold or desolid.
fn next_place(solids: &Solids, tornado: &Tornado) -> Vec2 {
    let (from, mutant) = (tornado.at, solids.crews.state(tornado.id.owner.driver()));
    let is_steered = mutant.is_conscious() && !mutant.is_desolid();
    let goal = tornado.goal.filter(|&goal| is_steered && solids.is_there(goal));
    let step = goal.map_or(Vec2::ZERO, |goal| solids.footprint(goal).pose.at - from);
    let ends = DETOURS.map(|turn| {
        let end = from + Degrees(turn).direction().rotate(step.clamp_length_max(INCHES_A_PHASE));
        end.clamp(Vec2::ZERO, solids.stage.arena.size())
    });
    let spares_its_mutant = |&at: &Vec2| {
        mutant.on_foot().is_none_or(|it| !Tornado { from, at, ..tornado.clone() }.has_crossed(it.footprint()))
    };
    ends.into_iter().find(spares_its_mutant).unwrap_or(from)
}

fn shake_cars(damage: &mut Damage, tornado: &mut Tornado) {
    for id in damage.car_ids() {
        let place = damage.places[id];
        let is_crossed = place.height() <= TORNADO_TOP
            && !place.is_away()
            && place.footprints().any(|it| tornado.has_crossed(it));
        if is_crossed && !tornado.shaken.contains(&Body::Car(id)) {
            let difficulty =
                if damage.is_in_flight(id) { FLYER_HAZARD } else { hazard_to(damage.design(id)) };
            tornado.shaken.push(Body::Car(id));
            damage.log.befall(id, Trouble::InTornado);
            damage.under_fire(id, |damage| damage.hazard(id, Cause::Tornado, difficulty));
        }
    }
}

fn catch_people(damage: &mut Damage, tornado: &mut Tornado) {
    let crossed: Vec<_> =
        damage.exposed_people().filter(|(_, it)| tornado.has_crossed(it.footprint())).collect();
    for (id, walker) in crossed {
        if !walker.is_aloft() {
            damage.carry_off(id, tornado.id.owner);
        } else if !tornado.shaken.contains(&Body::Person(id)) {
            tornado.shaken.push(Body::Person(id));
            damage.log.befall(id, Trouble::InTornado);
            damage.buffet(id, Cause::Tornado, FLYER_HAZARD);
        }
    }
}

/// POW-29, AIR-20. The small cars are the compact and the subcompact.
fn hazard_to(vehicle: &Vehicle) -> Difficulty {
    Difficulty(match vehicle.build.class {
        Class::Cycle => 3,
        Class::Hovercraft => 2,
        Class::Car if vehicle.size < 0 => 2,
        _ => 1,
    })
}
