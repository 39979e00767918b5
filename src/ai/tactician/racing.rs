//! The tactician in a race: the search starts from each lane at several paces, and its ideas are scored in inches.

use bevy::math::Vec2;

use super::Tactician;
use super::hazards::Hazard;
use super::ideas::{Choices, Idea, Pedals, Wheel};
use super::map::Map;
use super::pits::{bay_ahead, has_a_worn_tire, needs_the_pits};
use super::plan::{Plan, Step};
use super::reasoning::{Motive, Score};
use super::search::Search;
use super::targets::ON_ITS_TAIL;
use crate::ai::racing_line::{self, Pace};
use crate::ai::speed::change_toward;
use crate::arena::{Arena, Circuit, Tile};
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Handling, Seconds, Speed, control, rough};
use crate::sim::{CarState, Controls, Snapshot, Stance, Steering, VehicleId};

const HORIZON: Seconds = Seconds(3.2);
/// Tenths of an inch to the left of the racing line, and hundredths of the pace.
const LANES: [i8; 7] = [0, 10, -10, 22, -22, 36, -36];
const SHARES: [u8; 5] = [60, 84, 100, 112, 125];
const SHARE_FOR_THE_PITS: u8 = 84;
/// That the search tries of its own accord, in steps of 15°.
const SHARPEST_TURN: i8 = 2;
/// A sketch of a race costs so many of a fight.
const EFFORT_A_CHANGE: usize = 4;
/// Between the middles of two cars, in inches.
const TOUCHING: f32 = 0.65;
/// To one that may lie across the road.
const TOUCHING_BROADSIDE: f32 = 1.0;
const ELBOW_ROOM: f32 = 1.3;
/// The room that it likes from a wall, in inches, and what each inch less costs for each mph.
const WALL_BERTH: f32 = 0.8;
const SHAVE: f32 = 0.1;
/// Stations before a bay at which it leaves the line.
const PIT_ENTRY: i32 = 22;
/// And from which it stops trying to beat its pace.
const BRAKING_FOR_THE_PITS: i32 = 120;

/// Another car, which is expected to keep its speed and its lane.
struct Traffic {
    /// Where it will be every tenth of a second.
    path: Vec<Vec2>,
    velocity: Vec2,
    touching: f32,
}

struct Race<'a> {
    arena: &'a Arena,
    circuit: &'a Circuit,
    map: &'a Map,
    controls: Controls,
    here: i32,
    pace: Pace,
    daring: f32,
    traffic: Vec<Traffic>,
    hazards: Vec<Hazard>,
    /// What an inch of grass costs, and a point of damage: more on worn tires.
    care: f32,
    /// The lane that it is in, and that of a rival on its tail.
    lane: f32,
    pursuer: Option<f32>,
    /// The station and the lane of the bay that it is making for.
    bay: Option<(i32, f32)>,
}

impl Tactician {
    /// Every plan that the search sketched. `None` while it stands in the pits.
    pub(super) fn race(
        &self,
        seen: &Snapshot,
        car: VehicleId,
        circuit: &Circuit,
        here: i32,
    ) -> Option<Vec<Plan>> {
        let player = self.pilot.player();
        let (own, controls) = (seen.car(car), seen.controls(car));
        let is_in_the_pits = seen.setup.arena.tiles.at(controls.pose.at) == Tile::Pit;
        let bay = needs_the_pits(seen, own).then(|| bay_ahead(seen, car, circuit, here)).flatten();
        if is_in_the_pits
            && needs_the_pits(seen, own)
            && bay.is_none_or(|bay| !(here + 4..here + PIT_ENTRY).contains(&bay.0))
            || is_in_the_pits && controls.speed.is_zero() && has_a_worn_tire(seen, own, 2)
        {
            return None;
        }
        let is_near =
            |at: Vec2| at.distance(controls.pose.at) < 6.0 + controls.speed.inches_a_second() * HORIZON.0;
        let others = seen.state().cars.iter().filter(|it| it.id != car && is_near(it.place.pose.at));
        let hazards = Hazard::counters_for(seen, car).chain(seen.tornadoes().iter().map(Hazard::of_tornado));
        let lane_of = |car: &CarState| {
            circuit.station(circuit.locate(car.progress.passed, car.place.pose.at)).local(car.place.pose.at).y
        };
        let pursuer = seen
            .rival_cars(player)
            .find(|it| (1.5..ON_ITS_TAIL).contains(&(own.progress.inches - it.progress.inches)));
        let race = Race {
            arena: &seen.setup.arena,
            daring: self.personality.daring,
            circuit,
            map: &self.map,
            controls,
            here,
            pace: Pace::new(&seen.setup.arena, circuit, here, &controls, bay.map(|bay| bay.0)),
            traffic: others.map(|other| Traffic::of(other, seen.is_a_wreck(other.id), circuit)).collect(),
            hazards: hazards.filter(|hazard| is_near(hazard.at)).collect(),
            care: if has_a_worn_tire(seen, own, 2) { 6.0 } else { 1.6 },
            lane: lane_of(own),
            pursuer: pursuer.map(lane_of).filter(|_| !seen.has_finished(player)),
            bay,
        };
        Some(race.plans(self.search(seen, self.personality.effort / EFFORT_A_CHANGE)))
    }
}

impl Traffic {
    fn of(car: &CarState, is_a_wreck: bool, circuit: &Circuit) -> Self {
        let (pose, pace) = (car.place.pose, car.motion.speed.inches_a_second());
        let course = car
            .gait
            .slide
            .course()
            .unwrap_or(pose.traveling(car.motion.speed.is_reverse()).heading)
            .direction();
        let mut here = circuit.locate(car.progress.passed, pose.at);
        let start = circuit.station(here).local(pose.at);
        let is_racing = car.gait.stance() <= Stance::Skidding
            && !is_a_wreck
            && course.dot(circuit.station(here).forward) > 0.8;
        let mut beyond = start.x;
        let mut path = vec![pose.at];
        for tenth in 1..=(HORIZON.0 * 10.0) as usize + 3 {
            beyond += pace / 10.0;
            while let gap =
                circuit.station(here).point(start.y).distance(circuit.station(here + 1).point(start.y))
                && beyond > gap
            {
                (here, beyond) = (here + 1, beyond - gap.max(0.1));
            }
            let station = circuit.station(here);
            path.push(if is_racing {
                station.point(start.y) + station.forward * beyond
            } else {
                pose.at + course * pace * tenth as f32 / 10.0
            });
        }
        Self {
            path,
            velocity: course * pace,
            touching: if is_racing { TOUCHING } else { TOUCHING_BROADSIDE },
        }
    }

    fn at(&self, time: Seconds) -> Vec2 {
        self.path[((time.0 * 10.0).round() as usize).min(self.path.len() - 1)]
    }
}

impl Race<'_> {
    fn plans(&self, mut search: Search) -> Vec<Plan> {
        let most = match self.bay {
            Some((bay, _)) if bay - self.here < BRAKING_FOR_THE_PITS => SHARE_FOR_THE_PITS,
            _ => (100.0 * self.daring).round() as u8,
        };
        let choices = Choices {
            speeds: SHARES.into_iter().filter(|&it| it < most).chain([most]).map(Pedals::Share).collect(),
            onward: LANES.into_iter().chain([(10.0 * self.lane).round() as i8]).map(Wheel::Lane).collect(),
            sharpest: SHARPEST_TURN,
        };
        // An idea for getting free, or a bolder one than is now allowed, is not carried on.
        search.kept = search.kept.filter(|idea| idea.speeds.iter().all(|it| choices.speeds.contains(it)));
        let stock = choices
            .onward
            .iter()
            .flat_map(|&lane| choices.speeds.iter().map(move |&it| Idea::opening(it, lane, 0, lane)));
        search.evolve(stock, &choices, |idea| Some(self.sketch(idea)))
    }

    /// It likes the racing line, the lane that it is in, and one that blocks a pursuer.
    fn worth_of_lanes(&self, idea: &Idea) -> f32 {
        let (mut worth, mut last) = (0.0, self.lane);
        for lane in idea.wheel.iter().filter_map(|it| it.lane()) {
            let blocks = self.pursuer.is_some_and(|theirs| (theirs - lane).abs() < 0.6);
            worth += (0.6 * f32::from(blocks) - 0.1 * lane.abs()) / idea.wheel.len() as f32
                - 0.15 * (lane - last).abs();
            last = lane;
        }
        worth
    }

    /// The maneuver of one move, by a car that is at station `here`.
    fn steer(&self, wheel: Wheel, here: i32, car: &Controls) -> Option<Maneuver> {
        let bay = self.bay.filter(|&(bay, lane)| {
            bay - here < PIT_ENTRY && self.is_open(car.pose.at, self.circuit.station(bay - 2).point(lane))
        });
        match bay.map(|it| it.1).or(wheel.lane().map(|it| self.circuit.station(here + 2).lane(it))) {
            Some(lane) => racing_line::bend(self.circuit, here, lane, car),
            None => wheel.plain_maneuver(car),
        }
    }

    /// Whether there is room to turn in toward a point, which takes a steeper way than the straight one.
    fn is_open(&self, from: Vec2, to: Vec2) -> bool {
        let forward = self.circuit.station(self.circuit.nearest(self.here..=self.here + 60, from)).forward;
        let (way, inches) = (to - from - forward * forward.dot(to - from) / 2.0).normalize_and_length();
        self.map.run(from - forward * 0.5, way, inches) >= inches
    }

    /// Whether a move `from` a point keeps the whole width of the car clear. A bend goes its first inch before it turns.
    fn fits(&self, from: Vec2, facing: Vec2, after: &Controls, bend: Option<Maneuver>) -> bool {
        let bend = bend.filter(|_| after.build.class.has_wheels());
        let corner = if bend.is_some() { from + facing * 0.5 } else { from };
        let (way, inches) = (after.pose.at - corner).normalize_and_length();
        (bend.is_none() || self.map.run(from, facing, 1.5) >= 1.5)
            && self.map.room(corner, way, inches + 0.75) >= inches + 0.1
    }

    fn sketch(&self, idea: Idea) -> Plan {
        let (mut plan, mut score, mut moves) = (Plan::untried(idea), Score::default(), 0);
        let (mut car, mut here, mut time) = (self.controls, self.here, Seconds(0.0));
        let (mut traffic, mut flight): (Vec<&Traffic>, f32) = (self.traffic.iter().collect(), 0.0);
        while time < HORIZON {
            let (weight, later) = (1.0 - 0.22 * time.0, time + car.beat.duration());
            let error = car.pose.heading.to(Degrees::of(self.circuit.station(here).forward)).abs();
            let wanted = match idea.pedals_in((car.beat.tick.0 - self.controls.beat.tick.0) as usize) {
                Pedals::Share(share) => self.pace.wanted(here, car.speed, f32::from(share) / 100.0),
                other => other.or(car.speed),
            };
            let wanted = wanted.min(if error > Degrees(70.0) { Speed::mph(15) } else { car.top_speed });
            let wanted = wanted.clamp(car.speed - Speed::mph(25), car.speed + Speed::mph(25));
            if let Ok(Some(to)) = change_toward(&car, wanted) {
                let status = car.after_speed_change(to).status;
                score[Motive::Control] -= weight * risk(&car, status);
                car = car.at_speed(to);
                (car.status, car.speed_changed) = (status, true);
            }
            let steers = car.is_steering_move();
            let bend = (flight <= 0.0).then(|| self.steer(idea.wheel_after(moves), here, &car)).flatten();
            moves += usize::from(steers);
            let spent = bend
                .and_then(|it| car.maneuver(it, 0).ok())
                .map_or(car.status, |it| control::drained(car.status, it));
            score[Motive::Control] -= weight * risk(&car, spent);
            let (from, facing, next) = (car.pose.at, car.pose.heading.direction(), car.after_move(bend));
            car = next;
            plan.go_on(wanted, Step { steers, maneuver: bend, at: Some(car.pose.at) });
            car.footing.surface = self.map.traction(car.pose.at);
            car.is_off_road = self.arena.tiles.at(car.pose.at).is_off_road();
            let (way, inches) = (car.pose.at - from).normalize_and_length();
            let ramp = self.arena.ramp_taken(from, car.pose.at + way * 1.5);
            flight = ramp.map_or(flight - inches, |is_low| rough::jump(car.speed, is_low).inches() - 1.0);
            let is_airborne = flight + if ramp.is_some() { 0.0 } else { inches } > 0.0;
            let is_clear = if is_airborne {
                self.map.in_sight(from, car.pose.at)
            } else {
                self.fits(from, facing, &car, bend)
            };
            if inches > 0.0 && !is_clear {
                score[Motive::Clearance] -= weight * (40.0 + 1.5 * car.speed.as_mph());
                break;
            }
            here = self.circuit.nearest(here - 2..=here + 2 + 2 * inches as i32, car.pose.at);
            let is_rough = [0.45, -0.45]
                .iter()
                .any(|&side| self.map.surface(car.pose.at + way.perp() * side).is_worth_avoiding());
            let on_the_way = (0..=(2.0 * inches) as u32)
                .map(|step| self.map.clearance(car.pose.at - way * step as f32 / 2.0));
            let shave = if is_airborne {
                0.0
            } else {
                (WALL_BERTH - on_the_way.fold(WALL_BERTH, f32::min)) * SHAVE * car.speed.as_mph()
            };
            score[Motive::Clearance] -= weight * (inches * self.care * f32::from(is_rough) + shave);
            let gap_to = |at: Vec2| (from + way * (at - from).dot(way).clamp(0.0, inches + 0.5)).distance(at);
            for hazard in self
                .hazards
                .iter()
                .filter(|hazard| gap_to(hazard.at) < hazard.reach && (hazard.at - from).dot(way) > 0.5)
            {
                let status = control::drained(car.status, hazard.difficulty);
                score[Motive::Clearance] -= weight * (self.care * hazard.cost + risk(&car, status));
                car.status = status;
            }
            // The faster car moves first, so the other may still be where the phase found it.
            let moment = |other: &Traffic| {
                if other.velocity.length() <= car.speed.inches_a_second() + 0.1 { time } else { later }
            };
            traffic.retain(|other| {
                let (there, theirs) =
                    (other.at(moment(other)), (other.at(later) - other.at(time)) / (later - time).0);
                let is_behind = (there - from).dot(way) < -1.0;
                let gap = if is_behind { f32::MAX } else { gap_to(there) };
                score[Motive::Traffic] -=
                    weight * weight * 14.0 * (later - time).0 * (ELBOW_ROOM - gap).max(0.0);
                if gap < other.touching {
                    score[Motive::Traffic] -=
                        weight * weight * (8.0 + 9.0 * (way * car.speed.inches_a_second() - theirs).length());
                }
                gap >= other.touching
            });
            time = later;
        }
        let (station, pace) = (self.circuit.station(here), car.speed.inches_a_second());
        let too_fast =
            (pace - self.pace.wanted(here, car.speed, self.daring + 0.03).inches_a_second()).max(0.0);
        let onward = pace * station.forward.dot(car.pose.heading.direction()) - 4.0 * too_fast;
        let made =
            self.circuit.inches(here, car.pose.at) - self.circuit.inches(self.here, self.controls.pose.at);
        score[Motive::Progress] += made + 0.5 * onward + self.worth_of_lanes(&idea);
        Plan { score, ..plan }
    }
}

/// What the control roll is worth that going down to `status` would bring.
fn risk(car: &Controls, status: Handling) -> f32 {
    let check = control::check(car.speed, status).filter(|_| status < car.status);
    check.map_or(0.0, |check| check.chance().otherwise().0 * (25.0 + 1.5 * car.speed.as_mph()))
}
