//! Drives an idea a few seconds ahead, by the car's real controls on a coarse map, and scores it in points of damage.

use bevy::math::Vec2;

use super::damage_estimates::SketchedCar;
use super::ideas::{Idea, SLOWEST};
use super::plan::{Plan, Step};
use super::reasoning::{Motive, Score};
use super::situation::Situation;
use super::traffic::Traffic;
use super::waypoints::NEAR_ENOUGH;
use crate::ai::speed::change_toward;
use crate::rules::build::TRAILER_HALF;
use crate::rules::chart::PHASES;
use crate::rules::crash::Table;
use crate::rules::maneuver::{BEND_STEP, Maneuver};
use crate::rules::{Degrees, Difficulty, Handling, Pose, Speed, Surface, Tick, collision, control};
use crate::sim::Controls;

/// In phases.
pub(super) const HORIZON: usize = 12;
pub(super) const WALL_COST: f32 = 40.0;
const SCRAPE_COST: f32 = 8.0;
const PLUNGE_COST: f32 = 15.0;
/// Short of a jackknife, with room for a fishtail.
const WIDEST_HITCH: Degrees = Degrees(72.0);
/// The jolt of a usual hit, and how many more hits it counts as for each point that it is likely to cost.
const HIT: Difficulty = Difficulty(2);
const SHAKEN_LOOSE: f32 = 0.5;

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
    pub moves: u32,
    /// How many of the waypoints or gates it has passed.
    pub leg: usize,
    pub traffic: Traffic,
    pub score: Score,
    /// The difficulty met in this phase, which spoils aim.
    jolts: i32,
    /// Each side gets one shot a turn: the best that the turn offers.
    best_shot: f32,
    worst_threat: f32,
}

impl Situation<'_> {
    pub(super) fn plans(&self) -> impl Iterator<Item = Plan> {
        let traffic = self.traffic();
        self.ideas().into_iter().map(move |idea| self.sketch(idea, traffic.clone()))
    }

    fn sketch(&self, idea: Idea, traffic: Traffic) -> Plan {
        let mut car = Sketch::new(self.controls, self.me.start, traffic);
        let (mut steps, mut first_turn, mut has_action) =
            (Vec::with_capacity(HORIZON), None, self.has_action);
        let is_whole = loop {
            car.jolts = 0;
            self.change_speed(&mut car, idea.speed);
            let maneuver = self.steer(&mut car, idea);
            let (speed, turn) = (car.controls.speed, maneuver.map_or(Degrees::ZERO, |it| it.0.turn()));
            first_turn = first_turn.or((car.moves > 0).then_some(turn));
            if !self.advance(&mut car, maneuver) {
                steps.push(Step { speed, turn, mark: None, shot: 0.0 });
                break false;
            }
            let shot = self.trade_fire(&mut car, has_action);
            steps.push(Step { speed, turn, mark: Some(car.mark), shot });
            let motive = if self.waypoints.is_empty() { Motive::Position } else { Motive::Progress };
            let position = self.position(&car);
            car.score[motive] += car.weight * position / PHASES as f32;
            if steps.len() == HORIZON {
                break true;
            } else if car.tick.ends_turn() {
                self.end_turn(&mut car);
                has_action = true;
            }
            (car.tick, car.ahead) = (car.tick.later(1), car.ahead + 1);
            car.controls.beat = car.tick.into();
            car.weight *= self.personality.discount;
        };
        car.count_shots();
        if is_whole {
            let cornered = self.cornered(&car);
            car.score[Motive::Clearance] -= cornered;
            car.score[Motive::Position] -=
                self.winding_up(car.controls.speed) - self.winding_up(self.controls.speed);
        } else {
            // Or a slow car would crash to be spared the cost of its slowness.
            let left: f32 = (0..HORIZON - car.ahead)
                .scan(car.weight, |weight, _| {
                    Some(std::mem::replace(weight, *weight * self.personality.discount))
                })
                .sum();
            car.score[Motive::Position] -= left * self.dawdling(car.controls.speed) / PHASES as f32;
        }
        Plan { score: car.score, speed: idea.speed, first_turn: first_turn.unwrap_or_default(), steps }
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

    /// As much of the idea's bend as is legal, and its difficulty.
    fn steer(&self, car: &mut Sketch, idea: Idea) -> Option<(Maneuver, Difficulty)> {
        if !car.controls.is_steering_move() {
            return None;
        }
        car.moves += 1;
        let wanted = self.turn_of(idea, car);
        if wanted == Degrees::ZERO {
            return None;
        }
        car.controls.lean = self.arena.lean(car.controls.pose);
        let most = (wanted.abs().0 / BEND_STEP.0).ceil() as i32;
        (1..=most).rev().find_map(|steps| {
            let maneuver = car.controls.turn_by(wanted.within(BEND_STEP.times(steps as f32)));
            Some((maneuver, car.controls.maneuver(maneuver, 0).ok()?))
        })
    }

    /// Moves the car through a phase. Says whether it got through, and did not run into something.
    fn advance(&self, car: &mut Sketch, maneuver: Option<(Maneuver, Difficulty)>) -> bool {
        let (from, before) = (car.mark, car.controls.pose);
        if let Some((_, difficulty)) = maneuver {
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
            if self.hits_a_wall(car, from.at, maneuver.is_some()) {
                let blow = 2.0 * collision::ram_dice(car.mark.speed).typical();
                car.score[Motive::Clearance] -= (0.5 + car.weight) * (WALL_COST + blow);
                return false;
            }
            self.cross_the_ground(car, from.at);
        }
        !self.meets_traffic(car, from)
    }

    /// A trailer that only scrapes is charged for here, and the car goes on.
    fn hits_a_wall(&self, car: &mut Sketch, from: Vec2, is_turning: bool) -> bool {
        let (SketchedCar { at, facing, .. }, Controls { pose, trailer, build, .. }) =
            (car.mark, car.controls);
        if trailer.is_some_and(|it| self.map.is_hit(it.at, it.heading.direction(), TRAILER_HALF)) {
            car.score[Motive::Clearance] -= car.weight * SCRAPE_COST;
        }
        let folds = is_turning && trailer.is_some_and(|it| it.heading.to(pose.heading).abs() > WIDEST_HITCH);
        let is_near = self.map.clearance(at) < 1.5 + build.half().x;
        folds
            || (is_near
                && [at, from.midpoint(at)].iter().any(|&it| self.map.is_hit(it, facing, build.half())))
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
        car.score[Motive::Gate] += match run.worth_of_taking(before, pose, speed).filter(|_| car.leg == 0) {
            Some(worth) => {
                car.leg = 1;
                car.weight * worth
            }
            None => run.worth_of_progress(car.leg, before, pose),
        };
    }

    /// Notes the shots that each side has from here, and returns what the car's own is worth.
    fn trade_fire(&self, car: &mut Sketch, has_action: bool) -> f32 {
        let is_slow = car.mark.speed < SLOWEST;
        let can_shoot = has_action && self.personality.fights && !(self.is_locked && is_slow);
        let (mut shot, mut threat) = (0.0f32, 0.0);
        for (other, theirs) in self.others.iter().zip(&car.traffic.expected).filter(|it| !it.0.is_bystander) {
            if can_shoot {
                let penalty = car.jolts + if is_slow { 2 } else { 0 };
                shot = shot.max(self.me.shot(car.mark, other, theirs.car, penalty, 0.5, self.map));
            }
            threat += other.shot(theirs.car, &self.me, car.mark, 0, 1.0, self.map);
        }
        shot *= car.weight * self.personality.bloodlust;
        if threat > 0.0 {
            threat *= 1.0 + SHAKEN_LOOSE * self.skid_costs.expected(&car.controls, HIT, Table::Fishtail);
        }
        car.best_shot = car.best_shot.max(shot);
        car.worst_threat =
            car.worst_threat.max(car.weight * threat * self.personality.self_regard * self.caution);
        shot
    }

    /// Less grip comes back off the road.
    fn end_turn(&self, car: &mut Sketch) {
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
            let risk = self.personality.prudence * self.skid_costs.expected(&car.controls, difficulty, table);
            car.score[Motive::Control] -= car.weight * (0.05 * difficulty.0 as f32 + risk);
            car.controls.status = control::drained(car.controls.status, difficulty);
            car.jolts += difficulty.0;
        }
    }
}

impl Sketch {
    /// A sketch goes by whole phases, even where the match splits them.
    fn new(mut controls: Controls, mark: SketchedCar, traffic: Traffic) -> Self {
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
            traffic,
            score: Score::default(),
            jolts: 0,
            best_shot: 0.0,
            worst_threat: 0.0,
        }
    }

    fn count_shots(&mut self) {
        self.score[Motive::Shot] += std::mem::take(&mut self.best_shot);
        self.score[Motive::Cover] -= std::mem::take(&mut self.worst_threat);
    }
}
