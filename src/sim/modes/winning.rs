//! Knockouts, and how a match ends.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::{Chance, Points, gates};
use crate::sim::driving::Driving;
use crate::sim::people::crew::Person;
use crate::sim::state::events::Log;
use crate::sim::state::orders::Orders;
use crate::sim::state::roster::{Records, Roster};
use crate::sim::state::stage::{Clock, Stage};
use crate::sim::state::vehicle::Motion;
use crate::sim::weapons::Gunnery;
use crate::sim::{Command, Critical, Knockout, PlayerId, Record, Refusal, Setup, VehicleId, Walker};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    Knockout,
    /// Points and then damage dealt decided it, at the limit or in a stalemate; in a race, distance did.
    Time,
    /// Everyone is knocked out.
    Draw,
    /// A car has gone the distance of a race, a side has the points to win, or a goal has settled a mission.
    Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub outcome: Outcome,
    /// For a team, the first who is still in the fight.
    pub winner: Option<PlayerId>,
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Decision(pub Option<Verdict>);

pub(crate) fn accept_concessions(mut records: Records, orders: Res<Orders>, mut log: ResMut<Log>) {
    for order in orders.all.iter().filter(|order| order.command == Command::Concede) {
        log.0.extend(records[order.player()].knock_out(order.player(), Knockout::Conceded));
    }
}

/// Nobody is knocked out who is conscious in a moving car, or who is out already.
pub(crate) fn anyone_is_in_trouble(
    cars: Query<(&VehicleId, &Motion)>,
    people: Query<(&Person, Has<Walker>)>,
    (records, roster): (Query<&Record>, Local<Roster>),
) -> bool {
    let is_in = |id: PlayerId| records.get(roster.player(id)).is_ok_and(|it| it.out.is_none());
    cars.iter().any(|(id, motion)| motion.speed.is_zero() && is_in(id.first_player()))
        || people.iter().any(|(it, is_afoot)| (is_afoot || !it.is_conscious()) && is_in(it.id.player))
}

pub(crate) fn knock_out(mut driving: Driving, mut log: ResMut<Log>) {
    for id in driving.stage.player_ids() {
        // Where people fight on foot, whoever is conscious can fight on, with a car or without.
        let needs_a_car = !driving.stage.on_foot;
        // An aircraft is out only once it has come down.
        let cause = if driving.crews.car_of(id).is_some_and(|car| driving.is_in_flight(car)) {
            continue;
        } else if !driving.crews.of(id).any(|person| person.is_conscious()) {
            Knockout::CrewOut
        } else if needs_a_car && driving.stage.crew(id).any(|it| driving.walker(it).is_some()) {
            Knockout::Abandoned
        } else if needs_a_car && is_disabled(&driving, id.first_car()) {
            Knockout::Disabled
        } else {
            continue;
        };
        log.0.extend(driving.records[id].knock_out(id, cause));
    }
}

pub(crate) fn decide(records: Records, stage: Res<Stage>, clock: Res<Clock>, mut decision: ResMut<Decision>) {
    let running = || stage.player_ids().filter(|&id| records[id].out.is_none());
    let contested = stage.sides().nth(1).is_some();
    let (outcome, winner) = match running().next() {
        None if contested => (Outcome::Draw, None),
        Some(first) if contested && running().all(|id| stage.are_allies(first, id)) => {
            (Outcome::Knockout, Some(first))
        }
        _ if clock.0.tick >= stage.last_phase && clock.0.ends_tick() => {
            (Outcome::Time, top_scorer(&stage, |id| records[id]).filter(|_| contested))
        }
        _ => return,
    };
    decision.0 = Some(Verdict { outcome, winner });
}

pub(crate) fn all_stand_still(motions: Query<&Motion>) -> bool {
    motions.iter().all(|motion| motion.speed.is_zero())
}

/// A car that can move can always ram, so only stranded cars without a shot are harmless.
pub(crate) fn call_stalemate(gunnery: Gunnery, mut decision: ResMut<Decision>) {
    let (setup, running) = (gunnery.setup(), || gunnery.car_ids().filter(|&id| !gunnery.records.is_out(id)));
    let has_shot = |car: VehicleId, other: VehicleId| {
        let gunners = || gunnery.at_guns(car).filter(|gunner| gunner.is_conscious());
        gunnery.arsenals[car].usable(gunnery.design(car), &gunnery.hulls[car]).any(|weapon| {
            gunners().any(|gunner| match gunnery.aim(&gunner, weapon, other.into()) {
                Ok(shot) => shot.odds.chance() > Chance::NONE,
                Err(reason) => matches!(reason, Refusal::AimBarred | Refusal::BeforeFirstGate),
            })
        })
    };
    let is_harmless = |id: VehicleId| {
        !gunnery.is_burning(id)
            && !can_move(&gunnery, id)
            && running().all(|other| {
                setup.are_allies(id.first_player(), other.first_player()) || !has_shot(id, other)
            })
    };
    let is_open = decision.0.is_none() && setup.sides().nth(1).is_some();
    if is_open && gunnery.missiles.is_empty() && gunnery.bombs.is_empty() && running().all(is_harmless) {
        decision.0 =
            Some(Verdict { outcome: Outcome::Time, winner: top_scorer(setup, |id| gunnery.records[id]) });
    }
}

fn can_move(driving: &Driving, id: VehicleId) -> bool {
    let has_no_gears = || {
        driving.hulls[id].engine.since(Critical::Transmission).is_some()
            && driving.performance(id).acceleration.is_zero()
    };
    !driving.motions[id].speed.is_zero()
        || driving.is_in_flight(id)
        || (driving.can_drive(id) && !has_no_gears())
}

/// In a fight, a stranded car is still in it while it has a gun; among gates, until it is counted out (GATE-08).
fn is_disabled(driving: &Driving, id: VehicleId) -> bool {
    let design = driving.design(id);
    let is_counted_out =
        driving.stage.counts_out() && driving.motions[id].phases_at_rest >= gates::COUNT_PHASES;
    let guns = || driving.arsenals[id].usable(design, &driving.hulls[id]);
    !can_move(driving, id)
        && !driving.is_in_the_pits_for_tires(id)
        && (driving.stage.laps.is_some()
            || is_counted_out
            || guns().all(|it| design.weapons[it.0].is_dropper()))
}

/// Of the players still in the fight, the first on the one side with the most points, and then damage dealt; nobody, in a tie.
/// A side that has done no damage comes after any that has (GATE-06).
fn top_scorer(setup: &Setup, record: impl Fn(PlayerId) -> Record) -> Option<PlayerId> {
    let score = |id: PlayerId| {
        let side = setup.player_ids().filter(|&other| setup.are_allies(id, other));
        let dealt = side.map(|ally| record(ally).dealt).sum::<Points>();
        (dealt.any(), setup.points_of(id, &record), dealt)
    };
    let running: Vec<PlayerId> = setup.player_ids().filter(|&id| record(id).out.is_none()).collect();
    let best = running.iter().copied().rev().max_by_key(|&id| score(id))?;
    running.iter().all(|&id| setup.are_allies(id, best) || score(id) < score(best)).then_some(best)
}
