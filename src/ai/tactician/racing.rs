//! The tactician in a race: it tries each lane at several paces a few seconds ahead, and scores them in inches.

use bevy::math::Vec2;

use super::Tactician;
use super::hazards::Hazard;
use super::map::Map;
use super::pits::{bay_ahead, has_a_worn_tire, needs_the_pits};
use super::reasoning::{Course, Motive, Score};
use super::targets::ON_ITS_TAIL;
use crate::ai::racing_line::{self, Pace};
use crate::ai::speed::change_toward;
use crate::arena::{Arena, Circuit, Tile};
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Handling, Seconds, Speed, control, rough};
use crate::sim::{CarState, Controls, Snapshot, Stance, Steering, VehicleId};

const HORIZON: Seconds = Seconds(3.2);
/// Inches to the left of the racing line, and shares of the pace.
const LANES: [f32; 7] = [0.0, 1.0, -1.0, 2.2, -2.2, 3.6, -3.6];
const SHARES: [f32; 5] = [0.6, 0.84, 1.0, 1.12, 1.25];
const SHARE_FOR_THE_PITS: f32 = 0.84;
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

#[derive(Clone, Copy)]
struct Idea {
    lane: f32,
    share: f32,
}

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
    /// The station and the lane of the bay that it is making for.
    bay: Option<(i32, f32)>,
}

impl Tactician {
    /// Returns the courses that it weighed, the best first: none while it stands in the pits.
    pub(super) fn race(
        &mut self,
        seen: &Snapshot,
        car: VehicleId,
        circuit: &Circuit,
        here: i32,
    ) -> Vec<Course> {
        let player = self.pilot.player();
        let (own, controls) = (seen.car(car), seen.controls(car));
        let is_in_the_pits = seen.setup.arena.tiles.at(controls.pose.at) == Tile::Pit;
        let bay = needs_the_pits(seen, own).then(|| bay_ahead(seen, car, circuit, here)).flatten();
        if is_in_the_pits
            && needs_the_pits(seen, own)
            && bay.is_none_or(|bay| !(here + 4..here + PIT_ENTRY).contains(&bay.0))
            || is_in_the_pits && controls.speed.is_zero() && has_a_worn_tire(seen, own, 2)
        {
            self.pilot.wanted_speed = Speed::ZERO;
            self.pilot.follow([].into());
            return Vec::new();
        }
        let is_near =
            |at: Vec2| at.distance(controls.pose.at) < 6.0 + controls.speed.inches_a_second() * HORIZON.0;
        let others = seen.state().cars.iter().filter(|it| it.id != car && is_near(it.place.pose.at));
        let hazards = Hazard::counters_for(seen, car).chain(seen.tornadoes().iter().map(Hazard::of_tornado));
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
            bay,
        };
        let lane_of = |car: &CarState| {
            circuit.station(circuit.locate(car.progress.passed, car.place.pose.at)).local(car.place.pose.at).y
        };
        let pursuer = seen
            .rival_cars(player)
            .find(|it| (1.5..ON_ITS_TAIL).contains(&(own.progress.inches - it.progress.inches)))
            .map(lane_of);
        let most = if bay.is_some_and(|bay| bay.0 - here < BRAKING_FOR_THE_PITS) {
            SHARE_FOR_THE_PITS
        } else {
            race.daring
        };
        let shares = || SHARES.into_iter().filter(move |&it| it < most).chain([most]);
        let ideas = LANES
            .into_iter()
            .chain([lane_of(own)])
            .flat_map(|lane| shares().map(move |share| Idea { lane, share }));
        let mut misjudgment = self.personality.misjudgments(seen, player);
        let tried = ideas.map(|idea| {
            let (mut course, bend) = race.sketch(idea);
            let blocks =
                pursuer.is_some_and(|theirs| (theirs - idea.lane).abs() < 0.6) && !seen.has_finished(player);
            course.score[Motive::Progress] += misjudgment() + f32::from(blocks) * 0.6
                - 0.1 * idea.lane.abs()
                - 0.15 * (idea.lane - lane_of(own)).abs();
            (course, bend)
        });
        let mut tried: Vec<_> = tried.collect();
        tried.sort_by(|a, b| a.0.score.total().total_cmp(&b.0.score.total()));
        if let Some((best, bend)) = tried.last() {
            self.pilot.wanted_speed = best.speed;
            self.pilot.follow([*bend].into());
        }
        tried.into_iter().rev().map(|(course, _)| course).collect()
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

    /// Where the idea leads, and the bend that it opens with.
    fn sketch(&self, idea: Idea) -> (Course, Option<Maneuver>) {
        let (mut path, mut first_turn) = (Vec::new(), None);
        let (mut car, mut here, mut time, mut score, mut opening) =
            (self.controls, self.here, Seconds(0.0), Score::default(), None);
        let (mut traffic, mut flight): (Vec<&Traffic>, f32) = (self.traffic.iter().collect(), 0.0);
        while time < HORIZON {
            let (weight, later) = (1.0 - 0.22 * time.0, time + car.beat.duration());
            let error = car.pose.heading.to(Degrees::of(self.circuit.station(here).forward)).abs();
            let wanted = self.pace.wanted(here, car.speed, idea.share).min(if error > Degrees(70.0) {
                Speed::mph(15)
            } else {
                car.top_speed
            });
            let wanted = wanted.clamp(car.speed - Speed::mph(25), car.speed + Speed::mph(25));
            if let Ok(Some(to)) = change_toward(&car, wanted) {
                let status = car.after_speed_change(to).status;
                score[Motive::Control] -= weight * risk(&car, status);
                car = car.at_speed(to);
                (car.status, car.speed_changed) = (status, true);
            }
            let bend = match self.bay.filter(|bay| bay.0 - here < PIT_ENTRY) {
                _ if flight > 0.0 => None,
                Some((bay, lane)) if self.is_open(car.pose.at, self.circuit.station(bay - 2).point(lane)) => {
                    racing_line::bend(self.circuit, here, lane, &car)
                }
                _ => racing_line::bend(
                    self.circuit,
                    here,
                    self.circuit.station(here + 2).lane(idea.lane),
                    &car,
                ),
            };
            opening.get_or_insert((wanted, bend));
            first_turn =
                first_turn.or(car.is_steering_move().then(|| bend.map_or(Degrees::ZERO, Maneuver::turn)));
            let spent = bend
                .and_then(|it| car.maneuver(it, 0).ok())
                .map_or(car.status, |it| control::drained(car.status, it));
            score[Motive::Control] -= weight * risk(&car, spent);
            let (from, facing, next) = (car.pose.at, car.pose.heading.direction(), car.after_move(bend));
            car = next;
            path.push(car.pose.at);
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
        score[Motive::Progress] += made + 0.5 * onward;
        let (speed, bend) = opening.unwrap_or((car.speed, None));
        (Course { speed, turn: first_turn.unwrap_or_default(), path, score }, bend)
    }
}

/// What the control roll is worth that going down to `status` would bring.
fn risk(car: &Controls, status: Handling) -> f32 {
    let check = control::check(car.speed, status).filter(|_| status < car.status);
    check.map_or(0.0, |check| check.chance().otherwise().0 * (25.0 + 1.5 * car.speed.as_mph()))
}
