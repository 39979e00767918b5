//! Sketches a way of driving a few seconds ahead, and scores it in points of damage.

use bevy::math::Vec2;

use super::damage_estimates::SketchedCar;
use super::plan::{Plan, Step};
use super::reasoning::{Motive, Score};
use super::situation::Situation;
use super::waypoints::NEAR_ENOUGH;
use crate::rules::build::TRAILER_HALF;
use crate::rules::chart::{self, PHASES};
use crate::rules::maneuver::{self, BEND_STEP, Maneuver};
use crate::rules::speed::{Footing, change_cost};
use crate::rules::{
    Degrees, Difficulty, Handling, Leg, Pose, Quarters, Speed, Tick, collision, control, gates,
};
use crate::sim::Controls;

/// In phases.
pub(super) const HORIZON: usize = 12;
const SLOWEST: Speed = Speed::mph(20);
/// What a second is worth for each inch gained on an errand.
const PROGRESS: f32 = 2.5;
const WALL_COST: f32 = 40.0;
const SCRAPE_COST: f32 = 8.0;
/// Water drags a slow car to a halt. These are for going in, and for each second in it.
const PLUNGE_COST: f32 = 15.0;
const WADING_COST: f32 = 20.0;
/// Short of a jackknife, with room for a fishtail.
const WIDEST_HITCH: Degrees = Degrees(72.0);
const LOST_CONTROL_COST: f32 = 14.0;
/// A hit that is sure to throw the car out of control counts as so many more hits.
const SHAKEN_LOOSE: f32 = 6.0;
/// A rival may swerve, so passing within so many inches of it costs up to this share of the collision. The berth
/// grows by a share of itself for each phase ahead.
const BERTH: f32 = 0.7;
const BERTH_GROWTH: f32 = 0.15;
const NEAR_MISS: f32 = 0.1;

/// Reach a speed, bend by `turn` for so many moves, and `then` go on.
#[derive(Clone, Copy)]
struct Idea {
    speed: Speed,
    turn: Degrees,
    moves: u32,
    then: Onward,
}

#[derive(Clone, Copy, PartialEq)]
enum Onward {
    Straight,
    AfterTheGoal,
    ThroughTheGates,
}

/// The car as a sketch goes along.
struct Sketch {
    pose: Pose,
    trailer: Option<Pose>,
    speed: Speed,
    status: Handling,
    steered: Degrees,
    speed_changed: bool,
    moves: u32,
    /// How many of the waypoints it has passed.
    leg: usize,
    /// Where the other cars are by now.
    others: Vec<SketchedCar>,
    /// The difficulty met in this phase, which spoils aim.
    jolts: i32,
    prudence: f32,
    first_turn: Option<Degrees>,
    score: Score,
}

impl Situation<'_> {
    pub(super) fn plans(&self) -> impl Iterator<Item = Plan> {
        self.ideas().into_iter().map(|idea| self.sketch(idea))
    }

    fn ideas(&self) -> Vec<Idea> {
        let speed = self.controls.speed;
        let mut speeds = [speed + Speed::mph(20), speed, speed - Speed::mph(10), SLOWEST]
            .map(|wanted| wanted.max(SLOWEST).min(self.pace).min(self.controls.top_speed))
            .to_vec();
        speeds.extend((!self.is_restless && (!self.has_gates || speed <= SLOWEST)).then_some(Speed::mph(5)));
        speeds.sort();
        speeds.dedup();
        let mut steering = vec![(0.0, 0, true), (0.0, 2, true), (0.0, 0, false)];
        for sign in [1.0, -1.0] {
            let ways = [
                (15.0, 1, true),
                (15.0, 3, false),
                (15.0, 12, false),
                (30.0, 2, true),
                (30.0, 3, false),
                (30.0, 12, false),
                (45.0, 2, false),
                (45.0, 12, false),
            ];
            steering.extend(ways.map(|(turn, moves, chases)| (turn * sign, moves, chases)));
        }
        let mut steering: Vec<_> = steering
            .into_iter()
            .map(|(turn, moves, chases)| {
                (turn, moves, if chases { Onward::AfterTheGoal } else { Onward::Straight })
            })
            .collect();
        if self.gates.is_some() {
            let openings =
                [(0.0, 0), (0.0, 2), (15.0, 1), (-15.0, 1), (15.0, 3), (-15.0, 3), (30.0, 2), (-30.0, 2)];
            steering.retain(|&(_, moves, then)| then != Onward::Straight || moves != 3);
            steering.extend(openings.map(|(turn, moves)| (turn, moves, Onward::ThroughTheGates)));
        }
        let with = |speed| {
            steering.iter().map(move |&(turn, moves, then)| Idea { speed, turn: Degrees(turn), moves, then })
        };
        speeds.into_iter().flat_map(with).collect()
    }

    fn sketch(&self, idea: Idea) -> Plan {
        let Controls { pose, trailer, speed, status, steered, speed_changed, .. } = self.controls;
        let others = self.others.iter().map(|other| other.start).collect();
        let mut car = Sketch {
            pose,
            trailer,
            speed,
            status,
            steered,
            speed_changed,
            moves: 0,
            leg: 0,
            others,
            jolts: 0,
            prudence: self.personality.prudence,
            first_turn: None,
            score: Score::default(),
        };
        let (mut steps, mut weight) = (Vec::with_capacity(HORIZON), 1.0);
        // Each side gets one shot a turn: the best that the turn offers.
        let (mut best_shot, mut worst_threat, mut has_action) = (0.0f32, 0.0f32, self.has_action);
        for ahead in 0..HORIZON {
            let tick = self.controls.beat.tick.later(ahead as u32);
            car.jolts = 0;
            self.change_speed(&mut car, idea.speed, weight);
            let turn = self.choose_turn(&mut car, idea, tick, ahead);
            car.first_turn = car.first_turn.or((car.moves > 0).then_some(turn));
            let Some(mark) = self.advance(&mut car, turn, ahead, weight) else {
                steps.push(Step { speed: car.speed, turn, mark: None, shot: 0.0 });
                car.trade_fire(best_shot, worst_threat);
                return car.into_plan(idea, steps);
            };
            let (mut shot, mut threat) = (0.0f32, 0.0);
            for (other, &theirs) in
                self.others.iter().zip(&car.others).filter(|(other, _)| !other.is_bystander)
            {
                if has_action && !(self.is_locked && car.speed < SLOWEST) {
                    let penalty = car.jolts + if car.speed < SLOWEST { 2 } else { 0 };
                    shot = shot.max(
                        weight
                            * self.personality.bloodlust
                            * f32::from(self.personality.fights)
                            * self.me.shot(mark, other, theirs, penalty, 0.5, self.map),
                    );
                }
                threat += other.shot(theirs, &self.me, mark, 0, 1.0, self.map);
            }
            threat *= 1.0 + SHAKEN_LOOSE * car.risk_if_hit();
            steps.push(Step { speed: car.speed, turn, mark: Some(mark), shot });
            best_shot = best_shot.max(shot);
            worst_threat = worst_threat.max(weight * threat * self.personality.self_regard * self.caution);
            let motive = if self.waypoints.is_empty() { Motive::Position } else { Motive::Progress };
            car.score[motive] += weight * self.position(&car, mark) / PHASES as f32;
            if tick.ends_turn() || ahead + 1 == HORIZON {
                car.trade_fire(std::mem::take(&mut best_shot), std::mem::take(&mut worst_threat));
                car.status = (car.status + self.controls.recovery).min(self.controls.ceiling);
                (car.steered, car.speed_changed, has_action) = (Degrees::ZERO, false, true);
            }
            weight *= self.personality.discount;
        }
        car.score[Motive::Clearance] -= self.cornered(&car);
        car.score[Motive::Position] -= self.winding_up(car.speed) - self.winding_up(speed);
        car.into_plan(idea, steps)
    }

    fn change_speed(&self, car: &mut Sketch, wanted: Speed, weight: f32) {
        if car.speed_changed || wanted == car.speed {
            return;
        }
        let to = wanted
            .clamp(car.speed - Speed::mph(20), car.speed + self.controls.acceleration().min(Speed::mph(10)));
        let cost = change_cost(
            self.controls.rules,
            (to - car.speed).abs(),
            to < car.speed,
            Footing { surface: self.map.traction(car.pose.at), ..self.controls.footing },
        );
        if let Some(cost) = cost {
            car.strain(cost.difficulty, weight);
            (car.speed, car.speed_changed) = (to, true);
        }
    }

    fn choose_turn(&self, car: &mut Sketch, idea: Idea, tick: Tick, ahead: usize) -> Degrees {
        let upset = ahead == 0 && car.speed == self.controls.speed && !self.controls.is_steering_move();
        if upset || !chart::can_steer(car.speed, tick) {
            return Degrees::ZERO;
        }
        let rules = self.controls.rules;
        let hardest = maneuver::hardest_allowed(rules, car.speed).map_or(6, |hardest| hardest.0);
        let left = maneuver::steering_limit(rules).map_or(Degrees::RIGHT_ANGLE, |limit| limit - car.steered);
        let hardest = if self.controls.build.class.is_oversized() { hardest.min(3) } else { hardest };
        let sharpest = BEND_STEP.times(hardest as f32).min(left);
        car.moves += 1;
        if car.moves <= idea.moves {
            return idea.turn.times(if car.speed < SLOWEST { 2.0 } else { 1.0 }).within(sharpest);
        }

        let spare = (car.status - control::lowest_safe(car.speed)).0
            - self.map.traction(car.pose.at).raise(Difficulty(1)).0;
        if let Some(run) = self.gates.filter(|_| idea.then == Onward::ThroughTheGates) {
            let most = sharpest.min(BEND_STEP.times(spare.clamp(0, 2) as f32));
            let turns =
                [0.0, 15.0, -15.0, 30.0, -30.0].map(Degrees).into_iter().filter(|it| it.abs() <= most);
            return run.best_turn(
                car.leg,
                car.pose,
                chart::distance(car.speed, tick).inches().max(1.5),
                turns,
            );
        }
        let Some(error) = self.aiming_error(car).filter(|_| idea.then == Onward::AfterTheGoal) else {
            return Degrees::ZERO;
        };
        let turn = error.within(sharpest).within(BEND_STEP.times(spare.clamp(0, 3) as f32));
        if turn.abs() < Degrees(10.0) { Degrees::ZERO } else { Degrees(turn.0.trunc()) }
    }

    /// Moves the car through a phase. `None` when it has run into something, which ends the sketch.
    fn advance(&self, car: &mut Sketch, turn: Degrees, ahead: usize, weight: f32) -> Option<SketchedCar> {
        let tick = self.controls.beat.tick.later(ahead as u32);
        let (distance, before) = (chart::distance(car.speed, tick), car.pose);
        let (mut straight, build) = (distance, self.controls.build);
        if turn != Degrees::ZERO {
            let turning =
                if car.speed <= Speed::mph(5) { Maneuver::pivot(turn) } else { Maneuver::bend(turn) };
            straight -= distance.min(Quarters::INCH);
            car.pose = turning
                .legs(car.pose, build.half().x, distance - straight)
                .into_iter()
                .fold(car.pose, Pose::after);
            car.steered += turn.abs();
            car.strain(self.map.traction(before.at).raise(turning.difficulty(car.speed)), weight);
        }
        let facing = car.pose.heading.direction();
        car.pose = car.pose.after(Leg::Slide(facing * straight.inches()));
        let mark = SketchedCar { at: car.pose.at, facing, speed: car.speed };

        car.leg += usize::from(
            self.waypoints.get(car.leg + 1).is_some()
                && self.waypoints[car.leg].distance(mark.at) < NEAR_ENOUGH,
        );
        self.gain_ground(car, before, weight);
        let midway = before.at.midpoint(mark.at);
        let hits_wall = |at: Vec2| self.map.is_hit(at, facing, build.half());
        let is_near = self.map.clearance(mark.at) < 1.5 + build.half().x;
        car.trailer = car.trailer.map(|trailer| build.tow(trailer, car.pose));
        let is_fouled = car.trailer.is_some_and(|it| it.heading.to(car.pose.heading).abs() > WIDEST_HITCH);
        if car.trailer.is_some_and(|it| {
            distance > Quarters::ZERO && self.map.is_hit(it.at, it.heading.direction(), TRAILER_HALF)
        }) {
            car.score[Motive::Clearance] -= weight * SCRAPE_COST;
        }
        if distance > Quarters::ZERO
            && ((is_fouled && turn != Degrees::ZERO)
                || (is_near && (hits_wall(mark.at) || hits_wall(midway))))
        {
            car.score[Motive::Clearance] -=
                (0.5 + weight) * (WALL_COST + 2.0 * collision::ram_dice(car.speed).typical());
            return None;
        }
        let bump = self.map.bump(before.at + facing * 0.5, mark.at + facing * 0.5);
        car.strain(self.map.traction(mark.at).raise(bump), weight);
        let [was_wading, is_wading] = [before.at, mark.at].map(|at| self.map.is_water(at + facing * 0.5));
        if is_wading && !was_wading && self.waypoints.is_empty() {
            car.score[Motive::Clearance] -= weight * self.caution * PLUNGE_COST;
        }
        for hazard in &self.hazards {
            let is_on = |at: Vec2| hazard.at.distance_squared(at) < hazard.reach * hazard.reach;
            if is_on(mark.at + facing * 0.1) && !is_on(before.at) {
                car.strain(hazard.difficulty, weight);
                car.score[Motive::Clearance] -= weight * hazard.cost;
            }
        }
        for (other, theirs) in self.others.iter().zip(&mut car.others) {
            let foreseen = other.track.get(ahead).copied();
            let were = std::mem::replace(
                theirs,
                foreseen.unwrap_or_else(|| other.pursue(*theirs, mark.at, tick, self.map)),
            );
            let (apart, closing) = (were.at - before.at, (theirs.at - mark.at) - (were.at - before.at));
            let nearest =
                apart + closing * (-apart.dot(closing) / closing.length_squared().max(0.01)).clamp(0.0, 1.0);
            if nearest.length() < other.girth + self.me.reach_beyond_a_car() && apart.dot(closing) < 0.0 {
                let (dealt, taken) = self.me.ram(SketchedCar { at: before.at, ..mark }, other, were);
                let gain = if other.is_bystander || !self.waypoints.is_empty() {
                    -WALL_COST
                } else {
                    dealt * self.personality.ramming - self.personality.tangle
                };
                let worth = gain - taken * (0.4 + 0.6 * self.caution);
                car.score[if worth > 0.0 { Motive::Ram } else { Motive::Traffic }] += weight * worth;
                return None;
            }
            let margin = BERTH * (1.0 + ahead as f32 * BERTH_GROWTH) + other.girth - nearest.length();
            if margin > 0.0 && !other.is_bystander && apart.dot(closing) < 0.0 {
                let (_, taken) = self.me.ram(SketchedCar { at: before.at, ..mark }, other, were);
                car.score[Motive::Traffic] -=
                    weight * NEAR_MISS * taken * margin / (margin + nearest.length() - other.girth).max(0.1);
            }
        }
        Some(mark)
    }

    /// Scores a move from `before` by the gate that it takes, or else by how much nearer it brings one.
    fn gain_ground(&self, car: &mut Sketch, before: Pose, weight: f32) {
        let Some(run) = self.gates else { return };
        car.score[Motive::Gate] +=
            match run.worth_of_taking(before, car.pose, car.speed).filter(|_| car.leg == 0) {
                Some(worth) => {
                    car.leg = 1;
                    weight * worth
                }
                None => run.worth_of_progress(car.leg, before, car.pose),
            };
    }

    /// What a second spent like this is worth, apart from shots: guns coming to bear, room, grip and pace.
    fn position(&self, car: &Sketch, mark: SketchedCar) -> f32 {
        let crowding = (1.5 - self.map.clearance(mark.at + mark.facing * 0.5)).max(0.0);
        let short_of_grip = (control::lowest_safe(car.speed) + Handling(3) - car.status).0.max(0) as f32;
        let dawdling = (self.personality.cruise - car.speed).as_mph().max(0.0);
        let dawdling = dawdling * if self.is_locked { 5.0 } else { 1.0 };
        let wading = WADING_COST * f32::from(self.map.is_water(mark.at));
        let upkeep = wading + 3.0 * crowding + 0.8 * short_of_grip + self.personality.briskness * dawdling;
        let Some(goal) = self.goal(car) else { return -upkeep };
        let distance = goal.distance(mark.at);
        if self.gates.is_some() {
            return -upkeep;
        }
        if let Some(&first) = self.waypoints.first() {
            let passed: f32 = self.waypoints[..=car.leg].windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            return PROGRESS * (first.distance(self.controls.pose.at) + passed - distance)
                - car.pose.bearing(goal).abs().0 / 20.0
                - upkeep;
        } else if self.breaking_away || self.is_locked {
            return 0.6 * distance.min(10.0) - upkeep;
        }
        let error = self.aiming_error(car).map_or(0.0, |error| error.abs().0);
        let [nearest, farthest] = self.personality.range;
        -upkeep
            - error * self.personality.aim
            - self.personality.closing * (distance - farthest).max(0.0)
            - 2.0 * (nearest - distance).max(0.0)
    }

    /// The cost of the dawdling that is still to come on the way from `speed` to a gate's, which a weak engine makes long.
    fn winding_up(&self, speed: Speed) -> f32 {
        let short = (gates::LEAST_SPEED - speed).as_mph().max(0.0) * f32::from(self.has_gates);
        0.3 * self.personality.briskness * short * short / self.controls.acceleration().as_mph().max(2.5)
    }

    /// The cost of ending a sketch with too little room ahead to turn at this speed.
    fn cornered(&self, car: &Sketch) -> f32 {
        let needed = 1.5 + car.speed.inches_a_second() * 0.7;
        4.0 * (needed - self.map.run(car.pose.at, car.pose.heading.direction(), needed))
    }

    fn goal(&self, car: &Sketch) -> Option<Vec2> {
        if let Some(&point) = self.waypoints.get(car.leg) {
            return Some(point);
        }
        let target = self.others.iter().rposition(|other| Some(other.id) == self.target)?;
        Some(self.waypoint.unwrap_or(car.others[target].at))
    }

    /// The turn that would bring the guns to bear, or the nose while the target is far or hidden.
    fn aiming_error(&self, car: &Sketch) -> Option<Degrees> {
        let (goal, pose) = (self.goal(car)?, car.pose);
        let near = self.waypoint.is_none() && self.waypoints.is_empty() && goal.distance(pose.at) < 8.0;
        let guns = if near { self.me.business_end()? } else { Degrees::ZERO };
        Some(guns.to(pose.bearing(goal)))
    }
}

impl Sketch {
    fn trade_fire(&mut self, shot: f32, threat: f32) {
        self.score[Motive::Shot] += shot;
        self.score[Motive::Cover] -= threat;
    }

    /// The chance of losing control to the jolt of a hit.
    fn risk_if_hit(&self) -> f32 {
        control::check(self.speed, control::drained(self.status, Difficulty(2)))
            .map_or(0.0, |check| check.chance().otherwise().0)
    }

    fn into_plan(self, idea: Idea, steps: Vec<Step>) -> Plan {
        Plan { score: self.score, speed: idea.speed, first_turn: self.first_turn.unwrap_or_default(), steps }
    }

    fn strain(&mut self, difficulty: Difficulty, weight: f32) {
        if difficulty.0 == 0 {
            return;
        }
        self.status = control::drained(self.status, difficulty);
        self.jolts += difficulty.0;
        let risk = control::check(self.speed, self.status).map_or(0.0, |check| check.chance().otherwise().0);
        self.score[Motive::Control] -= weight
            * (0.05 * difficulty.0 as f32
                + self.prudence * risk * (LOST_CONTROL_COST + self.speed.as_mph() / 3.0));
    }
}
