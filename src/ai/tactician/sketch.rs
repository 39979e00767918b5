//! Drives an idea a few seconds ahead, by the car's real controls on a coarse map, and scores it in points of damage.

use bevy::math::Vec2;

use super::damage_estimates::SketchedCar;
use super::fight_ideas::SLOWEST;
use super::ideas::{HORIZON, Idea};
use super::plan::{Plan, Step};
use super::reasoning::{Motive, Score};
use super::situation::Situation;
use super::traffic::Traffic;
use super::waypoints::NEAR_ENOUGH;
use super::weights::Weight;
use crate::ai::speed::change_toward;
use crate::rules::build::TRAILER_HALF;
use crate::rules::chart::PHASES;
use crate::rules::crash::Table;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Difficulty, Handling, Lift, Pose, Speed, Surface, Tick, collision, control};
use crate::sim::Controls;

/// Of a quarter turn in a hover, which the rules make free, so that it has to be for something.
const PIROUETTE_COST: f32 = 0.8;
pub(super) const WALL_COST: f32 = 40.0;
const SCRAPE_COST: f32 = 8.0;
/// The map is too coarse to trust with a wall that is this many inches off.
const CLOSE_SHAVE: f32 = 0.15;
const SHAVE_COST: f32 = 2.0;
const PLUNGE_COST: f32 = 15.0;
/// Short of a jackknife, with room for a fishtail.
const WIDEST_HITCH: Degrees = Degrees(72.0);
/// The most that sustained fire adds to a shot.
const MOST_SUSTAINED: i32 = 2;
/// The jolt of a usual hit.
const HIT: Difficulty = Difficulty(2);

/// The car as a sketch goes along.
pub(super) struct Sketch {
    pub controls: Controls,
    /// Where the last move left it.
    pub mark: SketchedCar,
    /// The phase that is being sketched, how far ahead that is, and what it counts for.
    pub tick: Tick,
    pub ahead: usize,
    pub weight: f32,
    /// How many moves it could have steered in.
    moves: usize,
    /// How many of the waypoints or gates it has passed.
    pub leg: usize,
    /// To the gate of that leg, once that is worked out.
    inches_left: Option<f32>,
    pub traffic: Traffic,
    pub score: Score,
    /// The difficulty met in this phase, which spoils aim.
    jolts: i32,
    /// Each side gets one shot a turn: the best that the turn offers.
    best_shot: f32,
    worst_threat: f32,
    /// For how many turns running the car has had a shot, and has been under fire.
    streaks: [i32; 2],
}

impl Situation<'_> {
    pub(super) fn sketch(&self, idea: Idea, traffic: Traffic) -> Plan {
        let mut car = Sketch::new(self, traffic);
        let mut plan = Plan { steps: Vec::with_capacity(HORIZON), ..Plan::untried(idea) };
        let is_whole = loop {
            car.jolts = 0;
            let wanted = idea.speeds[car.ahead].or(car.controls.speed);
            self.change_speed(&mut car, wanted);
            let steers = car.controls.is_steering_move();
            let maneuver = steers.then(|| self.maneuver(idea.wheel[car.moves], &mut car)).flatten();
            car.moves += usize::from(steers);
            let step = Step { steers, maneuver: maneuver.map(|it| it.0), at: None };
            if !self.advance(&mut car, maneuver) {
                plan.go_on(wanted, step);
                break false;
            }
            self.trade_fire(&mut car);
            plan.go_on(wanted, Step { at: Some(car.mark.at), ..step });
            let motive = if self.waypoints.is_empty() { Motive::Position } else { Motive::Progress };
            let position = self.position(&car);
            car.score[motive] += car.weight * position / PHASES as f32;
            if plan.steps.len() == HORIZON {
                break true;
            } else if car.tick.ends_turn() {
                self.end_turn(&mut car);
            }
            (car.tick, car.ahead) = (car.tick.later(1), car.ahead + 1);
            car.controls.beat = car.tick.into();
            car.weight *= self.personality.discount();
        };
        car.count_shots();
        car.score[Motive::Clearance] *= self.personality[Weight::Wariness];
        car.score[Motive::Position] -=
            self.winding_up(car.controls.speed) - self.winding_up(self.controls.speed);
        if is_whole {
            let cornered = self.cornered(&car);
            car.score[Motive::Clearance] -= cornered;
        } else {
            // Or a slow car would crash to be spared the cost of its slowness.
            let left: f32 = (0..HORIZON - car.ahead)
                .scan(car.weight, |weight, _| {
                    Some(std::mem::replace(weight, *weight * self.personality.discount()))
                })
                .sum();
            car.score[Motive::Position] -= left * self.dawdling(car.controls.speed) / PHASES as f32;
        }
        Plan { score: car.score, ..plan }
    }

    /// As the pilot would.
    fn change_speed(&self, car: &mut Sketch, wanted: Speed) {
        if !car.controls.speed_changed
            && let Ok(Some(to)) = change_toward(&car.controls, wanted)
            && let Ok(cost) = car.controls.speed_change(to)
        {
            let table = if to < car.controls.speed { Table::Crash } else { Table::Fishtail };
            self.strain(car, cost.difficulty, table);
            (car.controls.speed, car.controls.speed_changed) = (to, true);
        }
    }

    /// Moves the car through a phase. Says whether it got through, and did not run into something.
    fn advance(&self, car: &mut Sketch, maneuver: Option<(Maneuver, Difficulty)>) -> bool {
        let (from, before) = (car.mark, car.controls.pose);
        if let Some((maneuver, difficulty)) = maneuver {
            if car.controls.lift() == Lift::Hover {
                car.score[Motive::Control] -= car.weight * PIROUETTE_COST * maneuver.turn().abs().0 / 90.0;
            }
            self.strain(car, difficulty, Table::Crash);
        }
        let facing = car.controls.make_move(maneuver.map(|it| it.0), from.facing);
        car.mark = SketchedCar { at: car.controls.pose.at, facing, speed: car.controls.speed };
        car.leg += usize::from(
            self.waypoints.get(car.leg + 1).is_some()
                && self.waypoints[car.leg].distance(car.mark.at) < NEAR_ENOUGH,
        );
        if car.mark.at != from.at {
            self.gain_ground(car, before);
            if self.hits_a_wall(car, from, maneuver.is_some() && !car.controls.lift().yaws()) {
                let blow = 2.0 * collision::ram_dice(car.mark.speed).typical();
                car.score[Motive::Clearance] -=
                    (0.5 + car.weight) * (WALL_COST + blow) + self.winding_up(Speed::ZERO);
                return false;
            }
            self.cross_the_ground(car, from.at);
        }
        !self.meets_traffic(car, from)
    }

    /// A trailer that only scrapes is charged for here, and the car goes on.
    fn hits_a_wall(&self, car: &mut Sketch, from: SketchedCar, is_turning: bool) -> bool {
        let (SketchedCar { at, facing, speed }, Controls { pose, trailer, build, .. }) =
            (car.mark, car.controls);
        if trailer.is_some_and(|it| self.map.is_hit(it.at, it.heading.direction(), TRAILER_HALF)) {
            car.score[Motive::Clearance] -= car.weight * SCRAPE_COST;
        }
        let folds = is_turning && trailer.is_some_and(|it| it.heading.to(pose.heading).abs() > WIDEST_HITCH);
        let is_near = self.map.clearance(at) < 1.5 + build.half().x;
        if folds || !is_near {
            return folds;
        }
        if speed > SLOWEST && self.map.is_hit(at, facing, build.half() + CLOSE_SHAVE) {
            car.score[Motive::Clearance] -= car.weight * SHAVE_COST;
        }
        // A bend goes its first inch before it turns.
        let midway = match is_turning && speed > Speed::mph(5) {
            true => (from.at + from.facing * from.at.distance(at).min(1.0), from.facing),
            false => (from.at.midpoint(at), facing),
        };
        [(at, facing), midway].into_iter().any(|(at, facing)| self.map.is_hit(at, facing, build.half()))
    }

    fn cross_the_ground(&self, car: &mut Sketch, from: Vec2) {
        let SketchedCar { at, facing, .. } = car.mark;
        let surfaces = [facing * 0.4, facing * -0.4].map(|end| self.map.traction(at + end));
        car.controls.footing.surface = surfaces[0].max(surfaces[1]);
        car.controls.is_off_road = surfaces.contains(&Surface::Grass);
        let [was_wading, is_wading] = [from, at].map(|it| self.map.is_water(it + facing * 0.5));
        car.controls.is_wading = is_wading;
        if is_wading && !was_wading && self.waypoints.is_empty() {
            car.score[Motive::Clearance] -= car.weight * self.caution * PLUNGE_COST;
        }
        let bump = |car: &mut Sketch, difficulty| {
            self.strain(car, car.controls.footing.surface.raise(difficulty), Table::Fishtail);
        };
        bump(car, self.map.bump(from + facing * 0.5, at + facing * 0.5));
        for hazard in &self.hazards {
            let is_on = |at: Vec2| hazard.at.distance_squared(at) < hazard.reach * hazard.reach;
            if is_on(at + facing * 0.1) && !is_on(from) {
                bump(car, hazard.difficulty);
                car.score[Motive::Clearance] -= car.weight * hazard.cost;
            }
        }
    }

    /// Scores a move from `before` by the gate that it takes, or else by how much nearer it brings one.
    fn gain_ground(&self, car: &mut Sketch, before: Pose) {
        let (Some(run), Controls { pose, speed, .. }) = (self.gates, car.controls) else { return };
        let taken =
            (car.leg == 0).then(|| run.worth_of_taking(before, pose, speed, &self.personality)).flatten();
        car.leg += usize::from(taken.is_some());
        let left = run.inches(car.leg, pose);
        let gained = car.inches_left.replace(left).unwrap_or_else(|| run.inches(0, before)) - left;
        car.score[Motive::Gate] +=
            taken.map_or(self.personality[Weight::GateInch] * gained, |it| car.weight * it);
    }

    /// Notes the shots that each side has from here.
    fn trade_fire(&self, car: &mut Sketch) {
        let is_a_later_turn = car.tick.turn() > self.controls.beat.tick.turn();
        let is_slow = car.mark.speed < SLOWEST && car.controls.lift() != Lift::Hover;
        let can_shoot = (self.me.has_action || is_a_later_turn)
            && self.personality.fights
            && !(self.is_locked && is_slow);
        let (mut shot, mut threat) = (0.0f32, 0.0);
        for (other, theirs) in self.others.iter().zip(&car.traffic.expected).filter(|it| !it.0.is_bystander) {
            if can_shoot {
                let penalty = car.jolts + if is_slow { 2 } else { 0 } - car.streaks[0].min(MOST_SUSTAINED);
                shot = shot.max(self.me.shot(car.mark, other, theirs.car, penalty, 0.5, self.map));
            }
            if other.has_action || is_a_later_turn {
                threat += other.shot(
                    theirs.car,
                    &self.me,
                    car.mark,
                    -car.streaks[1].min(MOST_SUSTAINED),
                    1.0,
                    self.map,
                );
            }
        }
        shot *= car.weight * self.personality[Weight::Bloodlust];
        if threat > 0.0 {
            threat *= 1.0
                + self.personality[Weight::ShakenLoose]
                    * self.skid_costs.expected(&car.controls, HIT, Table::Fishtail);
        }
        car.best_shot = car.best_shot.max(shot);
        car.worst_threat =
            car.worst_threat.max(car.weight * threat * self.personality[Weight::SelfRegard] * self.caution);
    }

    /// Less grip comes back off the road.
    fn end_turn(&self, car: &mut Sketch) {
        let is_the_first = car.tick.turn() == self.controls.beat.tick.turn();
        for (streak, worth) in car.streaks.iter_mut().zip([car.best_shot, car.worst_threat]) {
            // In the first turn, the shot may have been fired already.
            *streak = if worth > 0.0 { *streak + 1 } else { *streak * i32::from(is_the_first) };
        }
        car.count_shots();
        let Controls { recovery, ceiling, build, is_off_road, .. } = self.controls;
        car.controls.recovery = match (is_off_road, car.controls.is_off_road) {
            (false, true) => (recovery - build.class.off_road_penalty()).max(Handling(1)),
            (true, false) => recovery.max(ceiling),
            _ => recovery,
        };
        car.controls.end_turn();
    }

    fn strain(&self, car: &mut Sketch, difficulty: Difficulty, table: Table) {
        if difficulty.0 > 0 {
            let risk = self.personality[Weight::Prudence]
                * self.skid_costs.expected(&car.controls, difficulty, table);
            car.score[Motive::Control] -=
                car.weight * (self.personality[Weight::Thrift] * difficulty.0 as f32 + risk);
            car.controls.status = control::drained(car.controls.status, difficulty);
            car.jolts += difficulty.0;
        }
    }
}

impl Sketch {
    /// A sketch goes by whole phases, even where the match splits them.
    fn new(situation: &Situation, traffic: Traffic) -> Self {
        let (mut controls, mark) = (situation.controls, situation.me.start);
        let tick = controls.beat.tick;
        controls.beat = tick.into();
        Self {
            controls,
            mark,
            tick,
            ahead: 0,
            weight: 1.0,
            moves: 0,
            leg: 0,
            inches_left: None,
            traffic,
            score: Score::default(),
            jolts: 0,
            best_shot: 0.0,
            worst_threat: 0.0,
            streaks: [situation.me.streak, situation.others.iter().map(|it| it.streak).max().unwrap_or(0)],
        }
    }

    fn count_shots(&mut self) {
        self.score[Motive::Shot] += std::mem::take(&mut self.best_shot);
        self.score[Motive::Cover] -= std::mem::take(&mut self.worst_threat);
    }
}
