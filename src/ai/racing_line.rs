//! Following a circuit's racing line: the bend that holds a lane, and the speed that each corner allows.

use bevy::math::Vec2;

use super::speed::change_toward;
use crate::arena::{Arena, Circuit, Tile};
use crate::rules::maneuver::{self, BEND_STEP, Maneuver};
use crate::rules::{Chance, Degrees, Difficulty, Speed, Surface, chart, control, hovercraft};
use crate::sim::{Command, Controls, Order, PlayerId, Snapshot, VehicleId};

/// Every bend costs grip, however slight, so a smaller error is let be.
const SLACK: Degrees = Degrees(5.0);
const FAIR_BET: Chance = Chance(0.3);
/// How many stations ahead a pace covers: enough to brake from any speed that a corner can be reached at.
const REACH: usize = 240;
/// The share of its grip that a car plans to use in a corner, on pavement and off it.
const COMMITMENT: f32 = 0.8;
const LOOSE_COMMITMENT: f32 = 0.62;
/// In inches a second, each second.
const BRAKING: f32 = 1.6;
const HOVERING_BRAKING: f32 = 0.9;
const SLIPPERY_BRAKING: f32 = 0.7;
/// In inches a second.
const SLOWEST: f32 = 2.0;
const OVER_A_RAMP: f32 = 6.0;
const THROUGH_A_WALL: f32 = 6.5;

/// The circuit, and the station that a car is at. One that has missed a gate drives on round to it.
pub(crate) fn whereabouts(now: &Snapshot, car: VehicleId) -> Option<(&Circuit, i32)> {
    let circuit = now.setup.circuit()?;
    let (passed, at) = (now.car(car).progress.passed, now.car(car).place.pose.at);
    Some((circuit, circuit.strayed_to(passed, at).unwrap_or_else(|| circuit.locate(passed, at))))
}

/// The bend that brings a car at station `here` to run `lane` inches left of the line. It risks a roll only
/// when the car is far off course, and never at long odds.
pub(crate) fn bend(circuit: &Circuit, here: i32, lane: f32, controls: &Controls) -> Option<Maneuver> {
    if !controls.is_steering_move() || controls.speed.is_reverse() {
        return None;
    }
    let stride = chart::distance(controls.speed, controls.beat).inches();
    // A hovercraft's course follows its heading a move late.
    let lead = if controls.build.class.has_wheels() { stride / 2.0 } else { 1.0 + 1.5 * stride };
    let (station, ahead) = (circuit.station(here), circuit.station(here + 1 + lead as i32));
    let astray = station.local(controls.pose.at).y - lane;
    let closing = Degrees::of(Vec2::new(2.0 + 0.4 * controls.speed.inches_a_second(), -astray));
    let closing = closing.within(Degrees(7.0 * astray.abs().max(2.0)));
    let error = controls.pose.heading.to(Degrees::of(ahead.forward) + closing);
    let wanted = (error + ahead.curve.times(2.0).within(SLACK)).within(controls.sharpest_turn());
    let most = (wanted.abs().0 / BEND_STEP.0).round().max(1.0) as u32;
    let turn = |steps: u32| controls.turn_by(Degrees(wanted.within(BEND_STEP.times(steps as f32)).0.trunc()));
    let is_safe = |turn: &Maneuver| {
        controls.maneuver(*turn, 0).is_ok_and(|cost| cost <= controls.spare_grip().max(Difficulty(0)))
    };
    let is_a_fair_bet = |turn: &Maneuver| {
        let status = controls.maneuver(*turn, 0).map(|cost| control::drained(controls.status, cost));
        let check = status.ok().and_then(|it| control::check(controls.speed, it));
        error.abs() > BEND_STEP && check.is_none_or(|it| it.chance() >= FAIR_BET)
    };
    let safest = (1..=most).rev().map(turn).find(is_safe).or(Some(turn(1)).filter(is_a_fair_bet));
    safest.filter(|it| error.abs() >= SLACK && it.turn().abs() >= Degrees(1.0))
}

/// What a racer is expected to do: keep its lane, and brake for corners. Nothing in a fight.
pub(crate) fn expected_orders(now: &Snapshot, player: PlayerId) -> Vec<Order> {
    let car = player.first_car();
    let Some((circuit, here)) = whereabouts(now, car) else { return Vec::new() };
    let controls = now.controls(car);
    let pace = (!controls.speed_changed).then(|| {
        Pace::new(&now.setup.arena, circuit, here, &controls, None).wanted(here, controls.speed, 1.0)
    });
    let speed = pace.and_then(|pace| change_toward(&controls, pace.min(controls.top_speed)).ok()?);
    let station = circuit.station(here);
    let lane = station.lane(station.local(controls.pose.at).y);
    let maneuver = bend(circuit, here, lane, &speed.map_or(controls, |to| controls.after_speed_change(to)));
    let commands =
        [speed.map(Command::Speed), maneuver.map(|maneuver| Command::Maneuver { maneuver, after: 0 })];
    commands.into_iter().flatten().map(|command| Order::new(player, command)).collect()
}

/// The speed, in inches a second, at which a car can pass each of the stations ahead and still make the rest.
pub(crate) struct Pace {
    first: i32,
    speeds: Vec<f32>,
}

impl Pace {
    /// With `stop_at`, it comes down to a crawl at that station.
    pub(crate) fn new(
        arena: &Arena,
        circuit: &Circuit,
        here: i32,
        controls: &Controls,
        stop_at: Option<i32>,
    ) -> Self {
        let speeds = (2..=controls.top_speed.tens() + 2).map(|tens| Speed::mph(10 * tens));
        let table = |surface: Surface| {
            let surface = surface.under(arena.weather);
            speeds
                .clone()
                .map(|speed| (speed.inches_a_second(), tightest(&controls.at_speed(speed), surface)))
                .collect::<Vec<_>>()
        };
        let (paved, loose) = (table(Surface::Asphalt), table(Surface::Gravel));
        let has_stunts = arena.tiles.has(|it| matches!(it, Tile::Ramp { .. } | Tile::Fixture(_)));
        let (mut speeds, mut next) = (vec![0.0; REACH], f32::MAX.sqrt() / 2.0);
        for (index, speed) in speeds.iter_mut().enumerate().rev() {
            let number = here + index as i32;
            let (station, after) = (circuit.station(number), circuit.station(number + 1));
            let tile = arena.tiles.at(station.at);
            let on_the_way =
                || has_stunts.then(|| arena.tiles.along(station.at, after.at)).into_iter().flatten();
            let table = if tile.surface() == Surface::Asphalt { &paved } else { &loose };
            let is_dry = tile.surface().under(arena.weather) == Surface::Asphalt;
            let braking = match is_dry {
                _ if !controls.build.class.has_wheels() => HOVERING_BRAKING,
                true => BRAKING,
                false => SLIPPERY_BRAKING,
            };
            let limit = match tile {
                _ if stop_at == Some(number) => 0.0,
                _ if on_the_way().any(|it| matches!(it, Tile::Ramp { .. })) => OVER_A_RAMP,
                _ if on_the_way().any(|it| matches!(it, Tile::Fixture(kind) if kind.is_wall())) => {
                    THROUGH_A_WALL
                }
                _ => table
                    .iter()
                    .take_while(|(_, tightest)| station.curve.abs() <= *tightest)
                    .last()
                    .map_or(SLOWEST, |it| it.0),
            };
            next = limit.min((next * next + 2.0 * braking * station.at.distance(after.at)).sqrt());
            *speed = next;
        }
        Self { first: here, speeds }
    }

    /// At one station, to 5 mph below.
    pub(crate) fn safe_at(&self, station: i32) -> Speed {
        let inches = self.speeds.get((station - self.first).max(0) as usize).copied().unwrap_or(SLOWEST);
        Speed::mph((inches.clamp(SLOWEST, 100.0) * 2.0) as i32 * 5)
    }

    /// Speed changes once a second, so this is the least over the next second of road.
    pub(crate) fn wanted(&self, here: i32, speed: Speed, share: f32) -> Speed {
        let ahead = self
            .speeds
            .iter()
            .skip((here - self.first).max(0) as usize)
            .take(1 + (0.7 * speed.inches_a_second()) as usize);
        Speed::from_steps(
            (ahead.copied().reduce(f32::min).unwrap_or(SLOWEST).max(SLOWEST / 2.0) * share * 4.0) as i32,
        )
    }
}

/// How far a car can keep turning for each inch that it goes, without a control roll.
fn tightest(controls: &Controls, surface: Surface) -> Degrees {
    let Controls { rules, speed, recovery, ceiling, footing, .. } = *controls;
    let grip = (recovery.min(ceiling - control::lowest_safe(speed)).0 as f32).max(0.1);
    if !controls.build.class.has_wheels() {
        let moves = speed.inches_a_second().ceil().min(chart::PHASES as f32);
        let swing = hovercraft::widest_swing(speed).times(moves).min(hovercraft::MOST_SWING_A_TURN);
        return swing.min(hovercraft::YAW_STEP.times(grip)).times(LOOSE_COMMITMENT / speed.inches_a_second());
    }
    let hardest = maneuver::hardest_allowed(rules, speed).map_or(3, |it| it.0.min(3));
    let step = BEND_STEP.times(hardest as f32);
    let bends = (grip / footing.treads.raise(rules, surface, Difficulty(hardest)).0 as f32)
        .min(chart::steering_moves(speed) as f32);
    let a_second =
        maneuver::steering_limit(rules).map_or(step.times(bends), |limit| step.times(bends).min(limit));
    a_second.times(if surface.is_loose() { LOOSE_COMMITMENT } else { COMMITMENT } / speed.inches_a_second())
}
