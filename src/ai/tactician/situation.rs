//! All that a driver weighs in one phase.

use bevy::math::Vec2;

use super::damage_estimates::{Duelist, is_locked};
use super::gates::{GateRun, is_no_race, likely_track};
use super::hazards::Hazard;
use super::ideas::HORIZON;
use super::map::Map;
use super::personality::Personality;
use super::skid_costs::SkidCosts;
use crate::arena::Arena;
use crate::rules::Speed;
use crate::sim::{Body, Controls, Snapshot, VehicleId};

/// No sketch of a duel goes farther, in inches.
const SKETCH_REACH: f32 = 16.0;
/// A car that is this far off is left out of the sketches, unless it is the target.
const OUT_OF_MIND: f32 = 28.0;

pub(super) struct Situation<'a> {
    pub controls: Controls,
    pub personality: Personality,
    pub me: Duelist,
    pub others: Vec<Duelist>,
    pub target: Option<Body>,
    /// Where to head for while a wall hides the target.
    pub waypoint: Option<Vec2>,
    /// Points that it has to drive through, whatever its rivals do.
    pub waypoints: Vec<Vec2>,
    /// The fastest that it will go.
    pub pace: Speed,
    /// The gates that it is making for, unless it is hunting.
    pub gates: Option<GateRun<'a>>,
    pub has_gates: bool,
    pub breaking_away: bool,
    /// It has no shot until it is back up to speed.
    pub is_locked: bool,
    /// It has been on one spot, or slow, for too long to crawl.
    pub is_restless: bool,
    /// From 1 down, as a fight without shots drags on.
    pub caution: f32,
    pub hazards: Vec<Hazard>,
    pub skid_costs: SkidCosts,
    pub map: &'a Map,
    pub arena: &'a Arena,
}

impl<'a> Situation<'a> {
    /// Of a car with no errand, a clear way to its target, and all its patience.
    pub(super) fn of(
        seen: &'a Snapshot,
        car: VehicleId,
        target: Option<Body>,
        map: &'a Map,
        personality: Personality,
    ) -> Self {
        let (controls, all) = (seen.controls(car), || seen.setup.car_ids());
        let sides = seen.player_of(car).zip(target.and_then(|it| seen.side_of(it)));
        let is_on_guard =
            personality.is_seasoned && sides.is_some_and(|(own, rival)| is_no_race(seen, own, rival));
        let personality = if is_on_guard { personality.on_guard() } else { personality };
        let is_hunted = is_on_guard && seen.gates().is_some_and(|it| !it.is_the_first());
        let matters = |id: VehicleId| {
            Some(Body::Car(id)) == target
                || seen.car(id).place.pose.at.distance(controls.pose.at) < OUT_OF_MIND
        };
        let wants_a_hit = |car| {
            let player = seen.player_of(car).filter(|_| seen.gates().is_some());
            player.is_some_and(|it| !seen.state().records[it.index()].has_hit_bonus)
        };
        let cars = all().filter(|&id| id != car && matters(id)).map(|id| {
            let mut other = Duelist::of(seen, id, car).judged_by(&personality, wants_a_hit(car));
            if personality.is_seasoned && !is_hunted {
                other.track = likely_track(seen, id, controls.pose.at, HORIZON as u32);
            }
            other
        });
        let hazards = Hazard::counters_for(seen, car);
        Self {
            controls,
            personality,
            me: Duelist::of(seen, car, car).judged_by(&personality, false).valuing_traps_at(personality.trap),
            others: all()
                .flat_map(|id| Duelist::bulk(seen, id, car))
                .chain(cars.map(|it| if personality.is_seasoned { it } else { it.holding_its_course() }))
                .chain(
                    seen.setup.people().filter_map(|id| {
                        Some(Duelist::on_foot(seen, id, car)?.judged_by(&personality, false))
                    }),
                )
                .collect(),
            target,
            waypoint: None,
            waypoints: Vec::new(),
            pace: personality.pace,
            gates: GateRun::of(seen, car, target.and_then(|it| seen.side_of(it)), &personality),
            has_gates: seen.gates().is_some(),
            breaking_away: false,
            is_locked: is_locked(seen, car),
            is_restless: false,
            caution: 1.0,
            hazards: hazards
                .filter(|hazard| hazard.at.distance(controls.pose.at) < SKETCH_REACH)
                .chain(seen.tornadoes().iter().map(Hazard::of_tornado))
                .collect(),
            skid_costs: SkidCosts::of(seen, car),
            map,
            arena: &seen.setup.arena,
        }
    }
}
