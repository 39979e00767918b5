//! In the gates event: which gate to make for, or whether to hunt instead, and what each inch toward it is worth.

use bevy::math::Vec2;

use super::damage_estimates::{SketchedCar, is_locked};
use super::personality::Personality;
use super::weights::Weight;
use crate::arena::{Arena, GateSite};
use crate::rules::chart;
use crate::rules::{Degrees, GatePoints, Pose, Seconds, Speed, gates};
use crate::sim::{CarState, PlayerId, Snapshot, Task, VehicleId};

/// A rival that is no farther round than this is worth leaving a lost gate for.
const HUNTING_ARC: Degrees = Degrees(120.0);
/// A car that points this near to another is taken to be after it, and not after a gate.
const CHARGING_ARC: Degrees = Degrees(45.0);
/// One that points this near, and this much nearer than to the gate, leaves no doubt.
const AIMING_ARC: Degrees = Degrees(25.0);
const PLAINLY: Degrees = Degrees(10.0);
/// In inches.
const LONGEST_DETOUR: f32 = 25.0;
/// So many times a rival's points.
const CLEAR_LEAD: i32 = 6;
/// A car that makes for the gates scores more often than this.
const SLOWEST_POINT: Seconds = Seconds(7.0);
/// So far behind, only a knockout is likely to win.
const HOPELESS_LEAD: GatePoints = GatePoints(12);

/// The gates that a car means to go through, in order.
#[derive(Clone, Copy)]
pub(super) struct GateRun<'a> {
    arena: &'a Arena,
    gates: [usize; 2],
    has_hit_bonus: bool,
}

impl<'a> GateRun<'a> {
    /// `None` outside the event, and for a car that has more to gain by going after its `target`.
    pub(super) fn of(
        seen: &'a Snapshot,
        car: VehicleId,
        target: Option<PlayerId>,
        personality: &Personality,
    ) -> Option<Self> {
        let (lit, player, arena) = (seen.gates()?, seen.player_of(car)?, &seen.setup.arena);
        if seen.task(player).is_some_and(|it| !matches!(it, Task::Score(_)))
            || seen.controls(car).top_speed < gates::LEAST_SPEED
        {
            return None;
        }
        let seconds = |car: &CarState, gate: usize| {
            let (controls, short) = (seen.controls(car.id), (gates::LEAST_SPEED - car.motion.speed).as_mph());
            let winding_up =
                if short > 0.0 { short / controls.acceleration().as_mph().max(0.1) } else { 0.0 };
            let pace = car.motion.speed.max(gates::LEAST_SPEED).inches_a_second().midpoint(5.0);
            (arena.approach(gate).inches(car.place.pose) / pace).max(winding_up)
        };
        let others = seen
            .state()
            .cars
            .iter()
            .filter(|it| it.id != car && !seen.is_a_wreck(it.id) && it.motion.speed >= Speed::mph(20));
        let gone_in = others
            .map(|it| seconds(it, lit.lit))
            .fold((lit.goes_dark_at().end() - seen.tick().end()).0, f32::min);
        let own = seen.car(car);
        let has_hit_bonus = seen.state().records[player.index()].has_hit_bonus;
        let run = |gates| Some(Self { arena, gates, has_hit_bonus });
        let prey = target.and_then(|it| seen.car_of(it)).filter(|_| {
            personality.fights && own.arsenal.usable(seen.setup.vehicle(car), &own.hull).next().is_some()
        });
        if is_locked(seen, car) {
            return run([lit.lit, lit.next]);
        }
        let prey = prey.filter(|_| !seen.faces_a_shutout(player));
        if personality.fights
            && target.is_some()
            && (seen.needs_a_hit(player) || seen.is_a_hit_from_a_shutout(player))
        {
            return None;
        }
        let is_in_reach = |it: &CarState| {
            it.place.pose.at.distance(own.place.pose.at) < personality[Weight::HuntingRange]
                && own.place.pose.bearing(it.place.pose.at).abs() < HUNTING_ARC
                && it.motion.speed >= Speed::mph(20)
        };
        let is_losing = target.is_some_and(|it| seen.points_of(it) - seen.points_of(player) >= HOPELESS_LEAD);
        // A rookie would lose its lead chasing someone who only drives in circles.
        let is_keen =
            personality.is_seasoned || target.is_some_and(|it| seen.points_of(it) >= seen.points_of(player));
        let hope = personality[Weight::Hope] * if has_hit_bonus || prey.is_none() { 2.0 } else { 1.0 };
        match seconds(own, lit.lit) {
            mine if mine <= gone_in + hope => run([lit.lit, lit.next]),
            _ if !has_hit_bonus && prey.is_some_and(|it| is_losing || (is_in_reach(it) && is_keen)) => None,
            _ if seconds(own, lit.next) + 0.5 >= gone_in => run([lit.next, lit.lit]),
            _ if prey.is_some() && own.motion.speed >= Speed::mph(35) => None,
            _ => run([lit.lit, lit.next]),
        }
    }

    /// Straight for the lit gate, whatever its rivals do. `None` for a car that can gain nothing by it.
    pub(super) fn alone(seen: &'a Snapshot, car: VehicleId) -> Option<Self> {
        let (lit, player) = (seen.gates()?, seen.player_of(car)?);
        let has_hit_bonus = seen.state().records[player.index()].has_hit_bonus;
        let can_score = seen.task(player).is_none()
            && !seen.needs_a_hit(player)
            && seen.controls(car).top_speed >= gates::LEAST_SPEED;
        can_score.then_some(Self { arena: &seen.setup.arena, gates: [lit.lit, lit.next], has_hit_bonus })
    }

    /// How far it is to the gate of a `leg`, which is 0 or 1.
    pub(super) fn inches(&self, leg: usize, pose: Pose) -> f32 {
        self.arena.approach(self.gates[leg]).inches(pose)
    }

    /// What a move is worth that takes the first gate. `None` for one that does not.
    pub(super) fn worth_of_taking(
        &self,
        from: Pose,
        to: Pose,
        speed: Speed,
        personality: &Personality,
    ) -> Option<f32> {
        let points = gates::points(speed, self.has_hit_bonus).filter(|_| self.is_through(from.at, to.at))?;
        let gains = personality[Weight::GateTaken]
            + personality[Weight::GatePoint] * points.0 as f32
            + personality[Weight::GateInch] * from.at.distance(to.at);
        Some(gains - personality[Weight::Detour] * self.detour(to).min(LONGEST_DETOUR))
    }

    /// Whether a move goes through the first gate, with some room to spare.
    fn is_through(&self, from: Vec2, to: Vec2) -> bool {
        self.arena.gates()[self.gates[0]].crossing_within(GateSite::HALF_WIDTH - 0.2, from, to).is_some()
    }

    /// How much longer the way to the second gate is for a car that leaves the first like this, than it need be.
    fn detour(&self, pose: Pose) -> f32 {
        self.inches(1, pose) - pose.at.distance(self.arena.gates()[self.gates[1]].at())
    }

    /// Of some `turns`, the one that leaves the shortest way after a move of so many `inches`.
    pub(super) fn best_turn(
        &self,
        leg: usize,
        pose: Pose,
        inches: f32,
        turns: impl Iterator<Item = Degrees>,
    ) -> Degrees {
        let left = |turn: Degrees| {
            let turned = Pose::new(pose.point(Vec2::X * inches.min(0.5)), pose.heading + turn);
            let end = Pose { at: turned.point(Vec2::X * inches), ..turned };
            (
                turn,
                if leg == 0 && self.is_through(pose.at, end.at) { 0.0 } else { self.inches(leg, end) }
                    + turn.abs().0 * 0.01,
            )
        };
        turns.map(left).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Degrees::ZERO, |it| it.0)
    }
}

/// Whether a `rival` may well be out for a knockout alone: nobody has scored yet, or it has so few points that it
/// can hardly be driving for the gates.
pub(super) fn is_no_race(seen: &Snapshot, player: PlayerId, rival: PlayerId) -> bool {
    let has_left_the_gates = seen.points_of(rival).0 * CLEAR_LEAD < seen.points_of(player).0;
    seen.gates().is_some_and(|it| it.is_the_first() || has_left_the_gates)
}

/// Whether the player has no gun to fight with, and has taken so few gates that it cannot be trying for them.
pub(super) fn is_idling(seen: &Snapshot, player: PlayerId) -> bool {
    let is_unarmed = |car: &CarState| {
        let design = seen.setup.vehicle(car.id);
        car.arsenal.usable(design, &car.hull).all(|it| design.weapons[it.0].is_dropper())
    };
    let points_due = (seen.tick().start().0 / SLOWEST_POINT.0) as i32;
    seen.gates().is_some()
        && seen.points_of(player).0 < points_due
        && seen.car_of(player).is_some_and(is_unarmed)
}

/// Whether a `rival` is after the player, and not the gates. Once it `was`, it is taken to be until it is in the running on points.
pub(super) fn is_chased(was: bool, seen: &Snapshot, player: PlayerId, rival: PlayerId) -> bool {
    let [own, theirs] = [player, rival].map(|it| seen.points_of(it).0);
    let Some(gates) = seen.gates().filter(|_| theirs * CLEAR_LEAD <= own) else { return false };
    let [off_me, off_the_gate] = [seen.pose(player).at, seen.setup.arena.gates()[gates.lit].at()]
        .map(|it| seen.pose(rival).bearing(it).abs());
    was || (off_me < AIMING_ARC && off_me + PLAINLY < off_the_gate)
}

/// Where a car that is making for the gates will be in each of the next `phases`. Nothing for one that is slow, out of
/// control, or pointing at `me`.
pub(super) fn likely_track(seen: &Snapshot, car: VehicleId, me: Vec2, phases: u32) -> Vec<SketchedCar> {
    let controls = seen.controls(car);
    let is_running = controls.dead.is_none()
        && controls.speed >= Speed::mph(30)
        && controls.pose.bearing(me).abs() >= CHARGING_ARC;
    let Some(lit) = seen.gates().filter(|_| is_running) else { return Vec::new() };
    let run = GateRun { arena: &seen.setup.arena, gates: [lit.lit, lit.next], has_hit_bonus: false };
    let (mut pose, mut leg) = (controls.pose, 0);
    let step = |ahead| {
        let (inches, from) = (chart::distance(controls.speed, seen.tick().later(ahead)).inches(), pose.at);
        let turns =
            [0.0, 15.0, -15.0].map(Degrees).into_iter().filter(|it| inches >= 1.0 || *it == Degrees::ZERO);
        let turn = run.best_turn(leg, pose, inches.max(1.5), turns);
        pose = Pose::new(pose.point(Vec2::X * inches), pose.heading + turn);
        leg = leg.max(run.is_through(from, pose.at).into());
        SketchedCar { at: pose.at, facing: pose.heading.direction(), speed: controls.speed }
    };
    (0..phases).map(step).collect()
}
