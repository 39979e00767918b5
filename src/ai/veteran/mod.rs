//! The veteran: each phase it sketches a few dozen ways to drive the next seconds, and follows the best.

mod dice;
mod duel;
mod footwork;
mod map;
mod offers;
mod racing;
mod sketch;
mod sorcery;
mod tricks;

use super::{Driver, Mind, Pilot, back_out, line};
use crate::rules::{Degrees, Speed, Tick};
use crate::sim::{Body, CarId, Command, Event, Frame, Order, Setup, Snapshot, Steering};
use duel::Duelist;
use map::Map;
use sketch::{Situation, Snag};

/// Circling without a shot for this long, it breaks away for a fresh run.
const PATIENCE_PHASES: u32 = 30;
const BREAK_AWAY_PHASES: u32 = 10;
/// No sketch of a duel goes farther, in inches.
const SKETCH_REACH: f32 = 16.0;

pub(crate) struct Veteran {
    pilot: Pilot,
    map: Map,
    last_shot: Tick,
}

impl Veteran {
    /// Takes the wheel of a car as it stands `now`.
    pub(crate) fn new(now: &Snapshot, car: CarId) -> Self {
        Self::recalled(
            &now.setup,
            Pilot::new(car, now.setup.vehicle(car), now.car(car).motion.speed),
            now.tick(),
        )
    }

    pub(crate) fn recalled(setup: &Setup, pilot: Pilot, last_shot: Tick) -> Self {
        Self { pilot, map: Map::new(&setup.arena), last_shot }
    }

    /// The rival that is quickest to bring under the guns, with a leaning to the present one.
    fn choose_target(&self, seen: &Snapshot) -> Option<CarId> {
        let pose = seen.pose(self.pilot.car());
        let effort = |id: &CarId| {
            let at = seen.pose(*id).at;
            let loyalty = if self.pilot.guns.target.is_some_and(|target| target.body.entry() == Some(*id)) {
                4.0
            } else {
                0.0
            };
            pose.at.distance(at) + pose.bearing(at).abs().0 / 20.0 - loyalty
        };
        racing::worth_shooting(seen, self.pilot.car()).min_by(|a, b| effort(a).total_cmp(&effort(b)))
    }

    fn drive(&mut self, seen: &Snapshot, target: Option<CarId>) {
        let car = self.pilot.car();
        let controls = seen.controls(car);
        if self.pilot.is_backing_out() || controls.dead.is_some() {
            return;
        }
        if controls.speed.is_reverse()
            || (controls.speed <= Speed::mph(10)
                && back_out::room_ahead(seen, car) < back_out::ROOM_TO_SET_OFF)
        {
            return self.pilot.back_out();
        }
        self.map.keep_up_with(seen);
        if let Some((circuit, here)) = line::whereabouts(seen, car) {
            return self.race(seen, circuit, here);
        }
        let quiet = seen.tick().0.saturating_sub(self.last_shot.0);
        let me = Duelist::of(seen, car, car);
        // Without guns, the break comes right after each ram, as a run-up for the next.
        let break_begins = if me.is_armed() { PATIENCE_PHASES } else { 0 };
        let cycle = quiet % (PATIENCE_PHASES + BREAK_AWAY_PHASES);
        let situation = Situation {
            controls,
            me,
            others: seen
                .setup
                .car_ids()
                .filter(|&id| id != car)
                .map(|id| Duelist::of(seen, id, car))
                .chain(seen.setup.car_ids().filter_map(|id| Duelist::on_foot(seen, id, car)))
                .collect(),
            target,
            waypoint: target.and_then(|id| self.map.way_around(controls.pose.at, seen.pose(id).at)),
            breaking_away: (break_begins..break_begins + BREAK_AWAY_PHASES).contains(&cycle),
            caution: 1.0 / (1.0 + quiet as f32 / PATIENCE_PHASES as f32),
            has_action: seen.has_action(car),
            snags: seen
                .counters()
                .iter()
                .filter_map(Snag::of)
                .filter(|snag| snag.at.distance(controls.pose.at) < SKETCH_REACH)
                .chain(seen.tornadoes().iter().map(Snag::of_tornado))
                .collect(),
            map: &self.map,
        };
        let (speed, turn) = situation.best_opening();
        self.pilot.wanted_speed = speed;
        let steering = self.pilot.controls_for_steering(seen);
        self.pilot.follow([(turn != Degrees::ZERO).then(|| steering.turn_by(turn))].into());
    }
}

impl Driver for Veteran {
    fn mind(&self) -> Mind {
        Mind::Veteran { pilot: self.pilot.clone(), last_shot: self.last_shot }
    }

    fn orders(&mut self, seen: &Snapshot) -> Vec<Order> {
        if let Some(prompt) = &seen.prompt {
            self.map.keep_up_with(seen);
            let choices = dice::choose(seen, prompt, &self.map).into_iter();
            return choices
                .map(|choice| Order { car: prompt.car, command: Command::Choose(choice) })
                .collect();
        }
        let target = self.choose_target(seen);
        self.pilot.guns.target = target.map(|id| seen.fighter(id).into());
        match seen.walker(self.pilot.car()) {
            Some(walker) => self.go_on_foot(seen, walker, target),
            None => {
                self.drive(seen, target);
                self.think_of_leaving(seen);
            }
        }
        self.pilot.guns.using = tricks::device(seen, self.pilot.car(), target).into_iter().collect();
        let mut orders = self.pilot.orders(seen);
        let car = self.pilot.car();
        orders.extend(sorcery::offers(seen, car, target).into_iter().map(|command| Order { car, command }));
        orders.extend(self.gear_offers(seen, target));
        if seen.has_action(self.pilot.car()) && !seen.is_guiding(self.pilot.car()) {
            orders.extend(self.offers(seen, target));
            orders.extend(tricks::drops(seen, car).map(|command| Order { car, command }));
        }
        orders
    }

    fn observe(&mut self, frame: &Frame) {
        self.pilot.observe(frame);
        let own = self.pilot.car();
        let struck = |event: &Event| {
            (event.weapon().is_some()
                || matches!(event, Event::Collided { with: Body::Car(_) | Body::Person(_), .. }))
                && event.car() == own
        };
        if frame.events.iter().any(struck) {
            self.last_shot = frame.phase;
        }
    }
}
