//! The AI behind the rookie, the veteran and the ace: each phase it searches for the best way to drive the next seconds, and begins it.

mod burning_rubber;
mod damage_estimates;
mod devices;
mod fight_ideas;
mod flying;
mod gates;
mod getting_free;
mod hazards;
mod ideas;
mod last_resorts;
pub(crate) mod learned;
mod map;
mod on_foot;
mod personality;
mod pits;
mod plan;
mod position;
mod powers;
mod pursuit;
mod racing;
mod reasoning;
mod search;
mod shooting;
mod situation;
mod sketch;
mod skid_costs;
mod steering;
mod targets;
mod traffic;
mod volleys;
mod waypoints;
mod weights;

pub(crate) use ideas::Idea;
pub(crate) use map::Map;
pub(crate) use reasoning::{Course, Reasoning};
pub(crate) use weights::Tuning;

use std::sync::Arc;

use super::{Driver, Memory, Mind, Pilot, racing_line, stuck};
use crate::rules::{Class, Dice, Seconds, Speed, Tick};
use crate::sim::{
    Body, Command, DriverKind, Event, Frame, Match, Order, PlayerId, Setup, Snapshot, Steering, Task,
    VehicleId,
};
use gates::GateRun;
use learned::{Judgment, Move, Rehearsals};
use personality::Personality;
use plan::Plan;
use reasoning::{Goal, Motive};
use search::Search;
use situation::Situation;

/// Circling without a shot for this long, it breaks away for a fresh run.
const PATIENCE_PHASES: u32 = 30;
const BREAK_AWAY_PHASES: u32 = 10;
/// Among gates, so long with no shot, ram or gate is a standoff.
const STANDOFF_PHASES: u32 = 45;
/// From then on, a knockout makes it bolder.
const DRAGS_ON_AFTER: Seconds = Seconds(30.0);
const EACH_POINT_OF_NERVE: Seconds = Seconds(20.0);
const MOST_NERVE: f32 = 4.0;
/// Until then, it is eager for the first shot of a knockout.
const OPENING: Tick = Tick(25);
/// In inches.
const ROOM_TO_TURN: f32 = 3.0;
/// Enough to break a brick wall with most cars.
const BREACHING_SPEED: Speed = Speed::mph(60);
/// Of those that it tried, it keeps so many to show.
const MOST_PLANS: usize = 10;

pub(crate) struct Tactician {
    pilot: Pilot,
    personality: Personality,
    /// Only an ace has it.
    rehearsals: Option<Rehearsals>,
    map: Map,
    memory: Memory,
}

/// What came of looking at the road.
enum Decision {
    /// The best first.
    Plans(Vec<Plan>),
    GettingFree(Plan),
    /// It is boxed in, and the search has found no way out yet.
    BackingOut,
    InThePits,
    /// The controls do not answer in this phase.
    NoChoice,
}

impl Tactician {
    /// Plays for someone from where things stand `now`.
    pub(crate) fn new(now: &Snapshot, player: PlayerId) -> Self {
        Self::recalled(
            &now.setup,
            Pilot::new(now, player),
            Memory { last_shot: now.tick(), last_action: now.tick(), ..Memory::default() },
        )
    }

    pub(crate) fn recalled(setup: &Arc<Setup>, pilot: Pilot, memory: Memory) -> Self {
        let entry = setup.entry(pilot.player());
        let personality = Personality::of(entry, setup.target.is_some(), Tuning::built_in());
        let rehearsals =
            (entry.driver == DriverKind::Ace).then(|| Rehearsals::new(Match::start(setup.clone()).0));
        let map = Map::for_class(&setup.arena, entry.vehicle.build.class);
        Self { personality, rehearsals, pilot, map, memory }
    }

    /// An ace in a seat that is somebody else's.
    pub(crate) fn advising(seen: &Snapshot, player: PlayerId) -> Self {
        let mut setup = Setup::clone(&seen.setup);
        (setup.entries[player.index()].driver, setup.entries[player.index()].temperament) =
            (DriverKind::Ace, None);
        let Self { pilot, memory, .. } = Self::new(seen, player);
        Self::recalled(&Arc::new(setup), pilot, memory)
    }

    /// The same driver, who never fights.
    pub(crate) fn pacifist(self) -> Self {
        Self { personality: self.personality.pacifist(), ..self }
    }

    /// The same driver, with other weights than the built-in ones.
    pub(crate) fn tuned(self, setup: &Setup, tuning: &Tuning) -> Self {
        let entry = setup.entry(self.pilot.player());
        Self { personality: Personality::of(entry, setup.target.is_some(), tuning), ..self }
    }

    fn choose_target(&self, seen: &Snapshot) -> Option<PlayerId> {
        targets::handiest(
            seen,
            self.pilot.player(),
            self.pilot.guns.target.and_then(|it| seen.side_of(it.body)),
        )
    }

    /// Returns the move that it makes, if that comes of what it has learned.
    fn drive(&mut self, seen: &Snapshot, car: VehicleId, target: Option<PlayerId>) -> Option<Move> {
        let controls = seen.controls(car);
        self.memory.note_the_spot(&controls);
        if let Some((instinct, plans)) = self.rehearse(seen, target) {
            self.begin(&plans[0], seen);
            return Some(instinct);
        } else if let Some(instinct) = target.and_then(|it| self.reflex(seen, it)) {
            let (speed, maneuver) = instinct.driving(&controls);
            self.pilot.follow([maneuver].into());
            (self.pilot.wanted_speed, self.memory.idea) = (speed, None);
            return Some(instinct);
        }
        let has_nothing_to_decide = controls.speed_changed && !controls.is_steering_move();
        if has_nothing_to_decide && !is_boxed_in(seen, car) {
            return None;
        }
        match self.think(seen, car, target) {
            Decision::Plans(plans) => self.begin(&plans[0], seen),
            Decision::GettingFree(plan) => self.begin(&plan, seen),
            Decision::BackingOut if !self.pilot.is_backing_out() => self.pilot.back_out(),
            Decision::InThePits => {
                self.pilot.wanted_speed = Speed::ZERO;
                self.pilot.follow([].into());
            }
            Decision::BackingOut | Decision::NoChoice => {}
        }
        None
    }

    fn begin(&mut self, plan: &Plan, seen: &Snapshot) {
        plan.steer(&mut self.pilot);
        self.memory.idea = Some((seen.tick(), plan.what_is_left()));
    }

    /// One that goes on from its last plan.
    fn search(&self, seen: &Snapshot, changes: usize) -> Search {
        let since = |then: Tick| seen.tick().0.saturating_sub(then.0) as usize;
        // They follow from the clock, so a resumed match plays on the same.
        let dice = Dice::seeded(u64::from(seen.tick().0) << 8 | self.pilot.player().index() as u64);
        Search { kept: self.memory.idea.map(|(then, idea)| idea.after(since(then), 0)), changes, dice }
    }

    /// Only an ace does. The best plan comes first.
    fn rehearse(&mut self, seen: &Snapshot, target: Option<PlayerId>) -> Option<(Move, Vec<Plan>)> {
        let is_at_home = self.rehearsals.is_some() && self.is_the_network_at_home(seen, target?)?;
        // With empty guns, the network can circle the arena until time runs out.
        let is_at_home = is_at_home && !gates::is_idling(seen, self.pilot.player());
        // Twelve rehearsals leave no room for changes or a kept idea, with which it loses more.
        let search = is_at_home.then(|| Search { kept: None, ..self.search(seen, 0) })?;
        let (instinct, plans) =
            self.rehearsals.as_mut()?.plans(seen, &self.map, self.pilot.player(), search)?;
        Some((instinct, Plan::ranked(plans, MOST_PLANS)))
    }

    /// A veteran's answer to a rival who has left the gates to chase it: the network's first choice, unrehearsed.
    fn reflex(&mut self, seen: &Snapshot, target: PlayerId) -> Option<Move> {
        let player = self.pilot.player();
        self.memory.is_chased = gates::is_chased(self.memory.is_chased, seen, player, target);
        (self.memory.is_chased
            && self.personality.is_seasoned
            && self.is_the_network_at_home(seen, target)?)
        .then(|| Judgment::of(seen, &self.map, player))?
        .map(|it| it.instinct())
    }

    /// It knows fights between vehicles that can find each other.
    fn is_the_network_at_home(&mut self, seen: &Snapshot, target: PlayerId) -> Option<bool> {
        let player = self.pilot.player();
        let (own, theirs) = (seen.controls(seen.car_of(player)?.id), seen.car_of(target));
        self.map.rise_to(own.height);
        self.map.keep_up_with(seen);
        let is_a_known_pairing = match own.build.class {
            Class::Plane => false,
            Class::Helicopter => {
                own.lift().is_in_flight()
                    && own.can_climb
                    && theirs.is_none_or(|it| it.place.build.class != Class::Plane)
            }
            _ => theirs.is_none_or(|it| it.place.height().is_zero()),
        };
        let (errand, [here, there]) =
            (&seen.setup.entry(player).errand, [player, target].map(|it| seen.pose(it).at));
        let is_a_plain_fight = self.personality.fights
            && is_a_known_pairing
            && seen.setup.laps.is_none()
            && errand.route.is_empty()
            && errand.pace.is_none()
            && seen.task(player).is_none();
        let is_quiet = self.memory.last_shot.later(PATIENCE_PHASES) < seen.tick();
        let is_lost = self.map.is_walled_off()
            || (seen.gates().is_none() && is_quiet && !self.map.is_open(here, there));
        let to_spare = getting_free::phases_to_spare(&own);
        let is_stuck = self.pilot.is_backing_out()
            || (own.height.is_zero() && self.memory.stuck_at(seen.tick(), to_spare).is_some());
        Some(is_a_plain_fight && !is_lost && !is_stuck && !self.is_in_a_standoff(seen))
    }

    /// Two cars that each wait for the other's mistake would circle past the gates until time ran out.
    fn is_in_a_standoff(&self, seen: &Snapshot) -> bool {
        seen.gates().is_some() && self.memory.last_action.later(STANDOFF_PHASES) < seen.tick()
    }

    fn think(&mut self, seen: &Snapshot, car: VehicleId, target: Option<PlayerId>) -> Decision {
        if seen.controls(car).dead.is_some() {
            return Decision::NoChoice;
        }
        self.map.rise_to(seen.controls(car).height);
        self.map.keep_up_with(seen);
        let is_boxed_in = self.pilot.is_backing_out() || is_boxed_in(seen, car);
        if let Some(plan) = self.way_out(seen, car, is_boxed_in) {
            return Decision::GettingFree(plan);
        } else if is_boxed_in {
            return Decision::BackingOut;
        }
        let plans = match racing_line::whereabouts(seen, car) {
            Some((circuit, here)) => self.race(seen, car, circuit, here),
            None => Some(self.fight(seen, car, target)),
        };
        let mut misjudgment = self.personality.misjudgments(seen, self.pilot.player());
        let misjudged = |mut plan: Plan| {
            plan.score[Motive::Position] += misjudgment();
            plan
        };
        plans.map_or(Decision::InThePits, |all| {
            Decision::Plans(Plan::ranked(all.into_iter().map(misjudged), MOST_PLANS))
        })
    }

    /// For a car that is boxed in, or has been on one spot too long. A racer, or a car with a set pace, has reasons to stay.
    fn way_out(&self, seen: &Snapshot, car: VehicleId, is_boxed_in: bool) -> Option<Plan> {
        let (player, controls) = (self.pilot.player(), seen.controls(car));
        let may_stay = seen.setup.entry(player).errand.pace.is_some() || seen.setup.laps.is_some();
        let can_drive_off = !controls.build.class.is_an_aircraft() && !controls.acceleration().is_zero();
        let patience = if is_boxed_in { 0 } else { getting_free::phases_to_spare(&controls) };
        let stay = self.memory.stuck_at(seen.tick(), patience);
        let stay = stay.filter(|_| can_drive_off && (is_boxed_in || !may_stay))?;
        getting_free::way_out(seen, (player, car), stay, self.search(seen, getting_free::CHANGES))
    }

    /// Two careful drivers can circle each other until time runs out, so one grows bolder as a knockout drags on.
    fn nerve(&self, seen: &Snapshot) -> f32 {
        if !personality::is_a_knockout(seen) {
            return 0.0;
        }
        let quiet = seen.tick().0.saturating_sub(self.memory.last_shot.0) as f32 / PATIENCE_PHASES as f32;
        let late = (seen.tick().start() - DRAGS_ON_AFTER).0 / EACH_POINT_OF_NERVE.0;
        (quiet - 1.0).max(late).clamp(0.0, MOST_NERVE)
    }

    /// Every plan that the search sketched.
    fn fight(&mut self, seen: &Snapshot, car: VehicleId, target: Option<PlayerId>) -> Vec<Plan> {
        let player = self.pilot.player();
        let (waypoints, errand) = (self.waypoints(seen, target), &seen.setup.entry(player).errand);
        let [least, most] = match seen.task(player) {
            Some(Task::Reach { speeds, .. }) => *speeds,
            _ => [Speed::ZERO, Speed::FASTEST],
        };
        let least = if self.map.is_walled_off() { BREACHING_SPEED } else { least + Speed::mph(10) };
        let personality = self.personality.cruising_at_least(least).emboldened(self.nerve(seen));
        let mut plain = Situation::of(seen, car, target.map(|it| seen.fighter(it)), &self.map, personality);
        if self.is_in_a_standoff(seen) {
            plain.gates = GateRun::alone(seen, car).or(plain.gates);
        }
        if plain.has_gates && plain.gates.is_none() {
            let theirs = target.and_then(|it| seen.car_of(it)).map_or(Speed::ZERO, |it| it.motion.speed);
            plain.personality = plain.personality.cruising_at_least(theirs);
        }
        if !plain.me.is_armed() && !plain.has_gates {
            plain.personality = plain.personality.without_guns();
        }
        if self.memory.last_shot <= Tick::FIRST && seen.tick() <= OPENING && !plain.has_gates {
            plain.personality = plain.personality.eager();
        }
        let quiet = seen.tick().0.saturating_sub(self.memory.last_shot.0);
        // Without guns, the break comes right after each ram, as a run-up for the next.
        let break_begins = if plain.me.is_armed() { PATIENCE_PHASES } else { 0 };
        let is_on_a_run = plain.has_gates && (plain.gates.is_some() || !self.is_in_a_standoff(seen));
        let cycle = quiet % (PATIENCE_PHASES + BREAK_AWAY_PHASES);
        let situation = Situation {
            pace: errand.pace.unwrap_or(plain.pace).min(most.max(Speed::mph(5))),
            waypoint: target
                .filter(|_| waypoints.is_empty() && plain.gates.is_none())
                .and_then(|id| self.map.way_around(plain.controls.pose.at, seen.pose(id).at)),
            gates: plain.gates.filter(|_| waypoints.is_empty()),
            breaking_away: errand.route.is_empty()
                && !is_on_a_run
                && (break_begins..break_begins + BREAK_AWAY_PHASES).contains(&cycle),
            caution: if is_on_a_run { 1.0 } else { 1.0 / (1.0 + quiet as f32 / PATIENCE_PHASES as f32) },
            waypoints,
            is_restless: plain.is_locked
                && stuck::room_ahead(seen, car) >= ROOM_TO_TURN
                && errand.pace.is_none(),
            ..plain
        };
        situation.plans(self.search(seen, personality.effort))
    }
}

impl Driver for Tactician {
    fn reasoning(&mut self, seen: &Snapshot) -> Option<Reasoning> {
        self.pilot.keep_up(seen);
        let car = self.pilot.car().filter(|&car| seen.prompt.is_none() && seen.is_manned(car))?;
        let (before, controls) = ((self.pilot.clone(), self.memory), seen.controls(car));
        self.memory.note_the_spot(&controls);
        let (player, target) = (self.pilot.player(), self.choose_target(seen));
        let rehearsed = self.rehearse(seen, target).filter(|_| controls.dead.is_none());
        let decision = match (rehearsed, &mut self.rehearsals) {
            (Some((instinct, plans)), Some(rehearsals)) => Decision::Plans(
                plans
                    .iter()
                    .filter_map(|it| rehearsals.in_full(seen, &self.map, (player, instinct), it))
                    .collect(),
            ),
            _ => self.think(seen, car, target),
        };
        (self.pilot, self.memory) = before;
        let goals = Goal::all(seen, target);
        Some(match decision {
            Decision::Plans(plans) => {
                Reasoning::of(plans.iter().map(Plan::course).collect(), &controls, &goals)
            }
            Decision::InThePits => Reasoning::without_a_choice("Stop for the pit crew."),
            Decision::GettingFree(_) | Decision::BackingOut => {
                Reasoning::without_a_choice("Work the car free, since there is no room to drive on.")
            }
            Decision::NoChoice => {
                Reasoning::without_a_choice("Nothing can be done until the controls answer again.")
            }
        })
    }

    fn mind(&self) -> Mind {
        Mind::Tactician { pilot: self.pilot.clone(), memory: self.memory }
    }

    fn orders(&mut self, seen: &Snapshot) -> Vec<Order> {
        let player = self.pilot.player();
        let own = |command| Order::new(player, command);
        if let Some(prompt) = &seen.prompt {
            self.map.keep_up_with(seen);
            return burning_rubber::choose(seen, prompt, &self.map, self.personality)
                .into_iter()
                .map(Command::Choose)
                .map(own)
                .collect();
        }
        if self.pilot.keep_up(seen) {
            self.memory.last_shot = seen.tick();
        }
        let (target, car) = (self.choose_target(seen), self.pilot.car().filter(|&car| seen.is_manned(car)));
        self.pilot.guns.target = target.map(|id| seen.fighter(id).into());
        let learned = car.and_then(|car| self.drive(seen, car, target));
        if let Some(car) = car {
            if seen.setup.vehicle(car).build.class.is_an_aircraft() {
                self.choose_an_altitude(seen, car, target);
            }
            self.consider_bailing_out(seen, car);
        }
        self.end_any_lift(seen);
        seen.setup.crew(player).for_each(|id| self.go_on_foot(seen, id, target));
        self.pilot.guns.using = car.and_then(|car| devices::device(seen, car, target)).into_iter().collect();
        self.pilot.has_paused = seen.task(player) == Some(&Task::Pause);
        let mut orders = self.pilot.orders(seen);
        if !self.personality.fights {
            return orders;
        }
        if self.personality.is_seasoned {
            orders.extend(
                car.filter(|&car| last_resorts::concedes(seen, &self.map, player, car))
                    .map(|_| own(Command::Concede)),
            );
            orders.extend(last_resorts::overcharge(seen, player).map(own));
        }
        orders.extend(powers::commands(seen, player, target).into_iter().map(own));
        orders.extend(seen.setup.crew(player).flat_map(|id| self.gear_orders(seen, id, target)));
        if let Some(car) = car.filter(|&car| seen.has_action(car) && !seen.is_guiding(car)) {
            orders.extend(
                learned.map_or_else(
                    || self.fire_orders(seen, car, target),
                    |it| it.shots(seen, &self.pilot, car),
                ),
            );
            // Traps on the racing line would end a newcomer's first race.
            if self.personality.is_seasoned || seen.setup.laps.is_none() {
                orders.extend(devices::drops(seen, player, car).map(own));
            }
        }
        orders
    }

    fn observe(&mut self, frame: &Frame) {
        self.pilot.observe(frame);
        let struck = |event: &Event| {
            event.weapon().is_some()
                || matches!(event, Event::Collided { with: Body::Car(_) | Body::Person(_), .. })
        };
        if frame.events_of(self.pilot.player()).any(struck) {
            self.memory.last_shot = frame.phase;
        }
        if frame.events.iter().any(|it| struck(it) || matches!(it, Event::TookGate { .. })) {
            self.memory.last_action = frame.phase;
        }
    }
}

fn is_boxed_in(seen: &Snapshot, car: VehicleId) -> bool {
    let (speed, is_a_plane) = (seen.controls(car).speed, seen.controls(car).stall.is_some());
    speed.is_reverse()
        || (speed <= Speed::mph(10) && !is_a_plane && stuck::room_ahead(seen, car) < stuck::ROOM_TO_SET_OFF)
}
