//! The AI behind the rookie, the veteran and the ace: each phase it sketches a few dozen ways to drive the next seconds, and follows the best.

mod dice;
mod duel;
mod errand;
mod footwork;
mod foresight;
mod manner;
mod map;
mod offers;
mod plan;
mod racing;
mod sketch;
mod sorcery;
mod tricks;

use super::{Driver, Mind, Pilot, back_out, line};
use crate::rules::{Speed, Tick};
use crate::sim::{Body, CarId, Command, Event, Frame, Order, Setup, Snapshot, Steering, Task};
use crate::sim::{DriverKind, Match};
use duel::Duelist;
use foresight::Foresight;
use manner::Manner;
use map::Map;
use plan::Plan;
use sketch::{Situation, Snag};
use std::sync::Arc;

/// Circling without a shot for this long, it breaks away for a fresh run.
const PATIENCE_PHASES: u32 = 30;
const USUAL_PACE: Speed = Speed::mph(60);
const BREAK_AWAY_PHASES: u32 = 10;
/// No sketch of a duel goes farther, in inches.
const SKETCH_REACH: f32 = 16.0;

pub(crate) struct Tactician {
    pilot: Pilot,
    manner: Manner,
    /// Only an ace has it.
    foresight: Option<Foresight>,
    map: Map,
    last_shot: Tick,
    /// How many points of its route it has passed.
    leg: usize,
}

impl Tactician {
    /// Takes the wheel of a car as it stands `now`.
    pub(crate) fn new(now: &Snapshot, car: CarId) -> Self {
        Self::recalled(
            &now.setup,
            Pilot::new(car, now.setup.vehicle(car), now.car(car).motion.speed),
            now.tick(),
            0,
        )
    }

    pub(crate) fn recalled(setup: &Arc<Setup>, pilot: Pilot, last_shot: Tick, leg: usize) -> Self {
        let entry = &setup.cars[pilot.car().index()];
        let foresight =
            (entry.driver == DriverKind::Ace).then(|| Foresight::new(Match::start(setup.clone()).0));
        Self { manner: Manner::of(entry), foresight, pilot, map: Map::new(&setup.arena), last_shot, leg }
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

    /// Returns the plan that it is following, unless it is racing, backing out or out of control.
    fn drive(&mut self, seen: &Snapshot, target: Option<CarId>) -> Option<Plan> {
        let car = self.pilot.car();
        let controls = seen.controls(car);
        if self.pilot.is_backing_out() || controls.dead.is_some() {
            return None;
        }
        if controls.speed.is_reverse()
            || (controls.speed <= Speed::mph(10)
                && back_out::room_ahead(seen, car) < back_out::ROOM_TO_SET_OFF)
        {
            self.pilot.back_out();
            return None;
        }
        self.map.keep_up_with(seen);
        if let Some((circuit, here)) = line::whereabouts(seen, car) {
            self.race(seen, circuit, here);
            return None;
        }
        let plan = self.plan(seen, target);
        plan.steer(&mut self.pilot, seen, 0);
        Some(plan)
    }

    fn plan(&mut self, seen: &Snapshot, target: Option<CarId>) -> Plan {
        let car = self.pilot.car();
        let (itinerary, errand) = (self.itinerary(seen, target), &seen.setup.cars[car.index()].errand);
        let [least, most] = match seen.task(car) {
            Some(Task::Reach { speeds, .. }) => *speeds,
            _ => [Speed::ZERO, Speed::FASTEST],
        };
        let manner = Manner { cruise: self.manner.cruise.max(least + Speed::mph(10)), ..self.manner };
        let plain = Situation::of(seen, car, target, &self.map, manner);
        let quiet = seen.tick().0.saturating_sub(self.last_shot.0);
        // Without guns, the break comes right after each ram, as a run-up for the next.
        let break_begins = if plain.me.is_armed() { PATIENCE_PHASES } else { 0 };
        let cycle = quiet % (PATIENCE_PHASES + BREAK_AWAY_PHASES);
        let situation = Situation {
            pace: errand.pace.unwrap_or(plain.pace).min(most.max(Speed::mph(5))),
            waypoint: target
                .filter(|_| itinerary.is_empty())
                .and_then(|id| self.map.way_around(plain.controls.pose.at, seen.pose(id).at)),
            breaking_away: errand.route.is_empty()
                && (break_begins..break_begins + BREAK_AWAY_PHASES).contains(&cycle),
            caution: 1.0 / (1.0 + quiet as f32 / PATIENCE_PHASES as f32),
            itinerary,
            ..plain
        };
        let mut misjudgment = manner.misjudgments(seen, car);
        match &mut self.foresight {
            Some(foresight) => foresight.best_plan(seen, &self.pilot, situation),
            None => Plan::best_of(
                situation.plans().map(|plan| Plan { score: plan.score + misjudgment(), ..plan }),
            ),
        }
    }
}

impl<'a> Situation<'a> {
    /// Of a car with no errand, a clear way to its target, and all its patience.
    fn of(seen: &Snapshot, car: CarId, target: Option<CarId>, map: &'a Map, manner: Manner) -> Self {
        let (controls, all) = (seen.controls(car), || seen.setup.car_ids());
        let cars = all().filter(|&id| id != car).map(|id| Duelist::of(seen, id, car));
        let snags = seen.counters().iter().filter_map(Snag::of);
        Self {
            controls,
            manner,
            me: Duelist::of(seen, car, car).valuing_traps_at(manner.trap),
            others: all()
                .flat_map(|id| Duelist::bulk(seen, id, car))
                .chain(cars.map(|it| if manner.is_seasoned { it } else { it.holding_its_course() }))
                .chain(all().filter_map(|id| Duelist::on_foot(seen, id, car)))
                .collect(),
            target,
            waypoint: None,
            itinerary: Vec::new(),
            pace: USUAL_PACE,
            breaking_away: false,
            caution: 1.0,
            has_action: seen.has_action(car),
            snags: snags
                .filter(|snag| snag.at.distance(controls.pose.at) < SKETCH_REACH)
                .chain(seen.tornadoes().iter().map(Snag::of_tornado))
                .collect(),
            map,
        }
    }
}

impl Driver for Tactician {
    fn mind(&self) -> Mind {
        Mind::Tactician { pilot: self.pilot.clone(), last_shot: self.last_shot, leg: self.leg }
    }

    fn orders(&mut self, seen: &Snapshot) -> Vec<Order> {
        if let Some(prompt) = &seen.prompt {
            self.map.keep_up_with(seen);
            let choices = dice::choose(seen, prompt, &self.map, self.manner).into_iter();
            return choices
                .map(|choice| Order { car: prompt.car, command: Command::Choose(choice) })
                .collect();
        }
        let target = self.choose_target(seen);
        self.pilot.guns.target = target.map(|id| seen.fighter(id).into());
        let mut plan = None;
        match seen.walker(self.pilot.car()) {
            Some(walker) => self.go_on_foot(seen, walker, target),
            None => {
                plan = self.drive(seen, target);
                self.think_of_leaving(seen);
            }
        }
        self.pilot.guns.using = tricks::device(seen, self.pilot.car(), target).into_iter().collect();
        self.pilot.has_paused = seen.task(self.pilot.car()) == Some(&Task::Pause);
        let mut orders = self.pilot.orders(seen);
        let car = self.pilot.car();
        orders.extend(sorcery::offers(seen, car, target).into_iter().map(|command| Order { car, command }));
        orders.extend(self.gear_offers(seen, target));
        if seen.has_action(self.pilot.car()) && !seen.is_guiding(self.pilot.car()) {
            orders.extend(self.offers(seen, target, plan.as_ref()));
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
