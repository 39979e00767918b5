//! The gates event: which gate is lit, and what gates and knockouts score (GATE-01 to GATE-09).

use std::ops::RangeInclusive;

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::winning::Decision;
use crate::arena::GateSite;
use crate::garage::Vehicle;
use crate::rules::{Dice, GatePoints, Points, Pose, Tick, gates};
use crate::sim::damage::hull::{Arsenal, Hull};
use crate::sim::driving::Driving;
use crate::sim::state::events::Log;
use crate::sim::state::roster::{PerCar, Records};
use crate::sim::state::stage::Stage;
use crate::sim::{
    ByCar, CarState, Event, Frame, Outcome, Placement, PlayerId, Record, Setup, Snapshot, VehicleId, Verdict,
};

/// How far the next gate is from the lit one, in inches, where the arena has such a site.
const LEG: RangeInclusive<f32> = 14.0..=32.0;
/// The best drive to the first gate, in inches, and what turning to face it adds.
const FIRST_LEG: f32 = 22.0;
const INCHES_A_DEGREE: f32 = 0.08;
/// A knockout goes to the last rival who did damage, no more than so many turns before (BAS-65).
const TURNS_OF_CREDIT: u32 = 10;

/// How a duel is won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "kebab-case")]
pub(crate) enum Contest {
    #[default]
    Knockout,
    Gates,
}

/// Which of the arena's gates is lit, and which will be.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LitGates {
    pub lit: usize,
    pub next: usize,
    pub since: Tick,
}

/// Where each car was as the phase began.
#[derive(Resource)]
pub(crate) struct PhaseStarts(ByCar<Vec2>);

impl Contest {
    pub(crate) fn named() -> [(String, Self); 2] {
        [Self::Knockout, Self::Gates].map(|it| (it.to_string(), it))
    }

    pub(crate) fn is_knockout(&self) -> bool {
        *self == Self::Knockout
    }
}

impl LitGates {
    /// The first is the one that is about as much of a drive for every car, counting the turn to face it.
    pub(crate) fn first(setup: &Setup) -> Option<Self> {
        let unfairness = |site: &GateSite| {
            let turn = |start: Pose| start.bearing(site.at()).abs().0 * INCHES_A_DEGREE;
            let drives = || setup.entries.iter().map(|it| it.start.at.distance(site.at()) + turn(it.start));
            let (nearest, farthest) = (drives().fold(f32::MAX, f32::min), drives().fold(0.0, f32::max));
            let sharpest = setup.entries.iter().map(|it| turn(it.start)).fold(0.0, f32::max);
            farthest - nearest + (nearest - FIRST_LEG).abs() / 20.0 + sharpest / 2.0
        };
        setup.target?;
        let lit = Self::draw(setup, Tick(0), |_, site| unfairness(&site), 0.0);
        Some(Self { lit, next: Self::after(setup, [lit; 2], Tick(1)), since: Tick(0) })
    }

    /// Until it is taken or goes dark, nobody can aim from a car (GATE-07).
    pub(crate) fn is_the_first(self) -> bool {
        self.since == Tick(0)
    }

    pub(crate) fn goes_dark_at(self) -> Tick {
        self.since.later(gates::LIT_PHASES)
    }

    pub(crate) fn fits(gates: Option<Self>, setup: &Setup) -> bool {
        gates.is_some() == setup.target.is_some()
            && gates.is_none_or(|it| it.lit.max(it.next) < setup.arena.gates().len())
    }

    fn move_on(&mut self, setup: &Setup, now: Tick) {
        *self = Self { lit: self.next, next: Self::after(setup, [self.lit, self.next], now), since: now };
    }

    /// One that is neither of the `last` two, and a fair drive from the later.
    fn after(setup: &Setup, last: [usize; 2], now: Tick) -> usize {
        let from = setup.arena.gates()[last[1]].at();
        let misfit = |index, site: GateSite| {
            let inches = site.at().distance(from);
            if last.contains(&index) {
                f32::MAX
            } else {
                (inches - inches.clamp(*LEG.start(), *LEG.end())).abs()
            }
        };
        Self::draw(setup, now, misfit, 2.0)
    }

    /// One of those within `slack` of the best. It uses none of the match's dice, so that a forecast leaves them alone.
    fn draw(setup: &Setup, now: Tick, misfit: impl Fn(usize, GateSite) -> f32, slack: f32) -> usize {
        let misfits: Vec<f32> =
            setup.arena.gates().iter().enumerate().map(|(index, &site)| misfit(index, site)).collect();
        let best = misfits.iter().copied().fold(f32::MAX, f32::min);
        let mut dice = Dice::seeded(setup.seed.rotate_left(24) ^ u64::from(now.0 + 1));
        dice.draw((0..misfits.len()).filter(|&index| misfits[index] <= best + slack)).unwrap_or(0)
    }
}

impl Setup {
    /// Makes it a gates event. The error is the cause.
    pub(crate) fn add_gates(&mut self) -> Result<(), String> {
        self.target = Some(gates::TARGET);
        self.arena.place_gates(self.entries[0].start.at)
    }

    /// Whether a car that cannot drive is soon out (GATE-08).
    pub(crate) fn counts_out(&self) -> bool {
        self.target.is_some() && !self.on_foot
    }

    /// Of a player's whole side.
    pub(crate) fn points_of(&self, player: PlayerId, record: impl Fn(PlayerId) -> Record) -> GatePoints {
        self.player_ids().filter(|&it| self.are_allies(it, player)).map(|it| record(it).points).sum()
    }

    /// Whether a player's side has won by a shutout (GATE-09).
    fn shuts_out(&self, player: PlayerId, record: impl Fn(PlayerId) -> Record) -> bool {
        let sides =
            |own: bool| self.player_ids().filter(move |&it| self.are_allies(it, player) == own).map(&record);
        self.points_of(player, &record) >= gates::SHUTOUT
            && sides(true).any(|it| it.dealt.any())
            && sides(false).map(|it| it.points).max() == Some(GatePoints(0))
    }

    /// The most that a player's next gate can score. `None` once they have landed a hit.
    fn room_for_points(&self, player: PlayerId, record: impl Fn(PlayerId) -> Record) -> Option<GatePoints> {
        let most = gates::match_point(self.target.filter(|_| !record(player).has_hit_bonus)?);
        Some((most - self.points_of(player, record)).max(GatePoints(0)))
    }
}

impl Frame {
    pub(crate) fn points_of(&self, setup: &Setup, player: PlayerId) -> GatePoints {
        setup.points_of(player, |it| self.record(it))
    }
}

impl Snapshot {
    pub(crate) fn gates(&self) -> Option<LitGates> {
        self.state.scenery.gates
    }

    pub(crate) fn points_of(&self, player: PlayerId) -> GatePoints {
        self.setup.points_of(player, |it| self.state.records[it.index()])
    }

    /// Whether a player has no points, while a rival is halfway to a shutout.
    pub(crate) fn faces_a_shutout(&self, player: PlayerId) -> bool {
        let best = self.rivals(player).map(|it| self.points_of(it)).max().unwrap_or_default();
        self.setup.mission.is_none() && self.points_of(player).0 == 0 && 2 * best.0 >= gates::SHUTOUT.0
    }

    /// Whether any damage would win a player a shutout.
    pub(crate) fn is_a_hit_from_a_shutout(&self, player: PlayerId) -> bool {
        let with_a_hit = |it: PlayerId| Record { dealt: Points(1), ..self.state.records[it.index()] };
        self.setup.mission.is_none() && self.setup.shuts_out(player, with_a_hit)
    }

    /// Whether a player is at match point, and has to land a hit before a gate can score.
    pub(crate) fn needs_a_hit(&self, player: PlayerId) -> bool {
        self.room_without_a_hit(player) == Some(GatePoints(0))
    }

    /// The points that a player can still score before they need a hit. `None` if they need none (GATE-05).
    pub(crate) fn room_without_a_hit(&self, player: PlayerId) -> Option<GatePoints> {
        let record = |it: PlayerId| self.state.records[it.index()];
        let is_spent =
            |it: &CarState| is_spent(record(player), self.setup.vehicle(it.id), &it.hull, &it.arsenal);
        self.setup.room_for_points(player, record).filter(|_| !self.car_of(player).is_some_and(is_spent))
    }
}

/// Whether a player has fought, and has no gun left to fight for the last point with (GATE-05).
fn is_spent(record: Record, design: &Vehicle, hull: &Hull, arsenal: &Arsenal) -> bool {
    record.dealt.any() && arsenal.usable(design, hull).all(|it| design.weapons[it.0].is_dropper())
}

pub(crate) fn note_starts(places: PerCar<&Placement>, mut commands: Commands) {
    commands.insert_resource(PhaseStarts(ByCar::new(places.ids(), |id| places[id].pose.at)));
}

/// Of the cars that are fast enough, the one that crosses earliest in the phase takes it.
pub(crate) fn score_gates(
    mut driving: Driving,
    starts: Res<PhaseStarts>,
    mut lit: ResMut<LitGates>,
    mut log: ResMut<Log>,
) {
    let (setup, now) = (driving.setup(), driving.now());
    let crossing = |car: VehicleId| {
        let (mut from, mut covered, strides) = (starts.0[car], 0.0, &driving.trails[car].0);
        let whole = strides.iter().map(|it| it.inches).sum::<f32>().max(0.001);
        strides.iter().find_map(|stride| {
            let part = setup.arena.gates()[lit.lit]
                .crossing(from, stride.pose.at)
                .map(|part| (covered + part * stride.inches) / whole);
            (from, covered) = (stride.pose.at, covered + stride.inches);
            Some((car, part?))
        })
    };
    let mut through: Vec<_> =
        driving.car_ids().filter(|&car| !driving.records.is_out(car)).filter_map(crossing).collect();
    through.sort_by(|a, b| a.1.total_cmp(&b.1));
    for (car, _) in through {
        let (speed, player) = (driving.motions[car].speed, driving.crews.controller(car));
        let Some((player, points)) =
            player.and_then(|it| Some((it, gates::points(speed, driving.records[it].has_hit_bonus)?)))
        else {
            log.push(Event::TooSlowForGate { car, speed });
            continue;
        };
        let is_spent = is_spent(
            driving.records[player],
            driving.design(car),
            &driving.hulls[car],
            &driving.arsenals[car],
        );
        let room = setup.room_for_points(player, |it| driving.records[it]).filter(|_| !is_spent);
        let points = room.map_or(points, |room| points.min(room));
        driving.records[player].points += points;
        driving.records[player].has_hit_bonus = false;
        log.push(Event::TookGate { car, speed, points });
        return lit.move_on(setup, now);
    }
    if now >= lit.goes_dark_at() {
        lit.move_on(setup, now);
    }
}

/// Damage triples the next gate, and a knockout scores. Hurting a wreck does neither.
pub(crate) fn score_hits(mut driving: Driving, mut log: ResMut<Log>) {
    let (now, mut scored) = (driving.now(), Vec::new());
    let has_just_fallen =
        |id| log.0.iter().any(|it| matches!(*it, Event::KnockedOut { player, .. } if player == id));
    let is_in: Vec<bool> = driving
        .stage
        .player_ids()
        .map(|id| driving.records[id].out.is_none() || has_just_fallen(id))
        .collect();
    for event in &log.0 {
        match *event {
            Event::Damaged { who, by: Some(by), .. }
                if let Some(victim) = driving.crews.player_of(who)
                    && !driving.stage.are_allies(victim, by) =>
            {
                driving.records[victim].last_hurt = Some((by, now));
                driving.records[by].has_hit_bonus |= is_in[victim.index()];
            }
            Event::KnockedOut { player: victim, .. }
                if let Some((player, when)) = driving.records[victim].last_hurt
                    && now.turn() - when.turn() <= TURNS_OF_CREDIT =>
            {
                driving.records[player].points += gates::KNOCKOUT;
                scored.push(Event::ScoredKnockout { player, victim, points: gates::KNOCKOUT });
            }
            _ => {}
        }
    }
    log.0.extend(scored);
}

/// After any other verdict but a knockout: reaching the target or a shutout wins, for a side that is still in the fight.
pub(crate) fn decide(records: Records, stage: Res<Stage>, mut decision: ResMut<Decision>) {
    let points = |id: &PlayerId| stage.points_of(*id, |it| records[it]);
    let leader = stage.player_ids().rev().filter(|&id| records[id].out.is_none()).max_by_key(points);
    if decision.0.is_none_or(|it| it.outcome == Outcome::Time)
        && leader.is_some_and(|it| Some(points(&it)) >= stage.target || stage.shuts_out(it, |id| records[id]))
    {
        decision.0 = Some(Verdict { outcome: Outcome::Finish, winner: leader });
    }
}
