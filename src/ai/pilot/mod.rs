//! Wishes into orders. The rules ration a driver, so each wish waits here for its first legal moment.

mod altitude;
mod gear;
mod gunnery;
mod on_foot;
mod pedals;
mod powers;
mod standing_orders;
mod wheel;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::stuck::{self, WayOut};
use crate::garage::Vehicle;
use crate::rules::maneuver::{self, BEND_STEP, Maneuver};
use crate::rules::{Beat, Degrees, Height, Speed, Tick, Way};
use crate::sim::{
    Command, Controls, Deed, Event, Footwork, Frame, Order, PersonId, PlayerId, Setup, Snapshot, Steering,
    VehicleId,
};
use altitude::AirWishes;
use gear::GearWishes;
use gunnery::Gunnery;
use on_foot::FootWishes;
use powers::PowerWishes;
use standing_orders::StandingOrders;

/// The speed to set off at after backing out, unless a higher one was wanted.
const SETTING_OFF: Speed = Speed::mph(30);
const DRIFT: f32 = 0.25;

/// A steering key that is being held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hold {
    pub way: Way,
    /// The hardest legal bend, risk and all.
    pub hard: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pilot {
    player: PlayerId,
    /// The car that the wishes for the wheel and the guns are about.
    #[serde(default)]
    car: Option<VehicleId>,
    pub wanted_speed: Speed,
    /// One step for each move that can be steered; `None` goes straight.
    pub plan: VecDeque<Option<Maneuver>>,
    /// For moves of several inches: how many come before the maneuver, by phase (CMP-07).
    #[serde(default)]
    pub inches_first: Vec<(Tick, u8)>,
    /// The same for the second halves of split ticks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    inches_first_late: Vec<(Tick, u8)>,
    pub hold: Option<Hold>,
    #[serde(default)]
    pub air: AirWishes,
    pub guns: Gunnery,
    #[serde(default, rename = "will")]
    pub powers: PowerWishes,
    /// For each of the player's people.
    pub crew: Vec<PersonWishes>,
    /// The one of them that a person's keys are for.
    pub chosen: usize,
    #[serde(default)]
    pub standing: StandingOrders,
    #[serde(default)]
    pub concedes: bool,
    /// For the lesson that asks for a pause.
    #[serde(default)]
    pub has_paused: bool,
    /// To try to end a spin at once, whichever way the car faces.
    #[serde(default)]
    pub catches_spin: bool,
    /// Turning that has been asked for and not yet made.
    owed: Degrees,
    /// Drifts that have been asked for, positive to the left.
    drifts: i32,
    /// Grip that a held turn has saved up for its next bend.
    allowance: f32,
    /// While backing out, the speed to go on at afterwards.
    backing_out: Option<Speed>,
    /// The speed that the last orders should have left the car at.
    expected_speed: Speed,
    /// What the last orders' maneuver was for.
    #[serde(skip)]
    serving: Option<Wish>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PersonWishes {
    pub on_foot: FootWishes,
    pub gear: GearWishes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Wish {
    Turn,
    Drift,
    Step,
}

impl Pilot {
    pub(crate) fn new(now: &Snapshot, player: PlayerId) -> Self {
        let car = now.car_of(player);
        let speed = car.map_or(Speed::ZERO, |car| car.motion.speed);
        Self {
            player,
            car: car.map(|car| car.id),
            wanted_speed: speed,
            plan: VecDeque::new(),
            inches_first: Vec::new(),
            inches_first_late: Vec::new(),
            hold: None,
            air: AirWishes::default(),
            guns: Gunnery::new(car.map(|car| now.setup.vehicle(car.id))),
            powers: PowerWishes::default(),
            crew: now.setup.crew(player).map(|_| PersonWishes::default()).collect(),
            chosen: 0,
            standing: StandingOrders::default(),
            concedes: false,
            has_paused: false,
            catches_spin: false,
            owed: Degrees::ZERO,
            drifts: 0,
            allowance: 0.0,
            backing_out: None,
            expected_speed: speed,
            serving: None,
        }
    }

    pub(crate) fn car(&self) -> Option<VehicleId> {
        self.car
    }

    pub(crate) fn person(&self) -> PersonId {
        self.player.person(self.chosen)
    }

    /// The player's car, while the chosen person is in it.
    pub(crate) fn car_in_hand(&self, now: &Snapshot) -> Option<VehicleId> {
        self.car.filter(|&car| now.person(self.person()).whereabouts.car() == Some(car))
    }

    /// Those of the chosen person.
    pub(crate) fn wishes(&self) -> &PersonWishes {
        &self.crew[self.chosen]
    }

    pub(crate) fn wishes_mut(&mut self) -> &mut PersonWishes {
        &mut self.crew[self.chosen]
    }

    /// Starts afresh at the wheel and the guns if the player has another car now, or none. Says whether it did.
    pub(crate) fn keep_up(&mut self, now: &Snapshot) -> bool {
        let has_changed = now.car_of(self.player).map(|car| car.id) != self.car;
        if has_changed {
            let old = std::mem::replace(self, Self::new(now, self.player));
            (self.crew, self.chosen, self.powers, self.concedes) =
                (old.crew, old.chosen, old.powers, old.concedes);
            (self.guns.target, self.standing.mind_walls) = (old.guns.target, old.standing.mind_walls);
        }
        has_changed
    }

    /// Whether all that it refers to is in the match.
    pub(crate) fn fits(&self, setup: &Setup) -> bool {
        let design = self.car.filter(|&car| setup.has_car(car)).map(|car| setup.vehicle(car));
        let batteries = self.guns.triggers.iter().map(|trigger| trigger.battery.clone());
        design.is_some() == self.car.is_some()
            && batteries.eq(design.into_iter().flat_map(Vehicle::batteries))
            && self.guns.using.iter().all(|device| design.is_some_and(|it| device.0 < it.devices.len()))
            && self.guns.target.is_none_or(|target| setup.has(target.body))
            && self.standing.chase.is_none_or(|quarry| setup.has_player(quarry))
            && self.crew.len() == setup.crew(self.player).count()
            && self.chosen < self.crew.len()
            && self.crew.iter().filter_map(|it| it.on_foot.boards).all(|car| setup.has_car(car))
    }

    /// Taps add up, and opposite ones cancel. Steering by hand replaces a plan.
    pub(crate) fn tap(&mut self, turn: Degrees) {
        self.take_over();
        self.owed = (self.owed + turn).within(Degrees::HALF_TURN);
    }

    /// One bend, as hard as this speed allows.
    pub(crate) fn yank(&mut self, way: Way, controls: &Controls) {
        self.take_over();
        let hardest =
            maneuver::hardest_allowed(controls.rules, controls.speed).map_or(6, |hardest| hardest.0);
        self.owed = way.turn(BEND_STEP.times(hardest as f32));
    }

    pub(crate) fn drift(&mut self, way: Way) {
        self.take_over();
        self.drifts += way.sign() as i32;
    }

    /// Reverses and turns until the way ahead is clear, then drives on.
    pub(crate) fn back_out(&mut self) {
        self.follow(VecDeque::new());
        self.backing_out = Some(self.wanted_speed.max(SETTING_OFF));
    }

    pub(crate) fn is_backing_out(&self) -> bool {
        self.backing_out.is_some()
    }

    /// Replaces all steering wishes with a plan.
    pub(crate) fn follow(&mut self, plan: VecDeque<Option<Maneuver>>) {
        self.take_over();
        (self.owed, self.drifts, self.plan) = (Degrees::ZERO, 0, plan);
    }

    /// The turn that is still to be made, from taps or from a planned step that proved too sharp.
    pub(crate) fn owed(&self) -> Degrees {
        self.owed
    }

    pub(crate) fn inches_before(&self, beat: Beat) -> u8 {
        let choices = if beat.starts_tick() { &self.inches_first } else { &self.inches_first_late };
        choices.iter().rfind(|choice| choice.0 == beat.tick).map_or(0, |choice| choice.1)
    }

    pub(crate) fn steer_after(&mut self, inches: u8, beat: Beat) {
        if beat.starts_tick() { &mut self.inches_first } else { &mut self.inches_first_late }
            .push((beat.tick, inches));
    }

    pub(crate) fn wants_to_steer(&self) -> bool {
        self.owed != Degrees::ZERO
            || self.drifts != 0
            || self.hold.is_some()
            || self.plan.iter().any(Option::is_some)
    }

    /// The change of speed and the maneuver, and in the air the climb and the strafe.
    fn drive(&mut self, now: &Snapshot, car: VehicleId) -> [Option<Command>; 4] {
        self.serving = None;
        self.keep_up_the_chase(now, car);
        let working_free = self.backing_out.and_then(|onward| self.work_free(now, car, onward));
        let speed = self.speed_order(now, car).ok().flatten();
        let controls = self.controls_for_steering(now, car);
        let is_free = !self.is_backing_out() && self.plan.is_empty() && controls.is_steering_move();
        let maneuver = working_free.or_else(|| self.maneuver(&controls)).or_else(|| {
            self.serving = None;
            self.standing.turn(now, car, &controls).filter(|_| is_free)
        });
        self.expected_speed = controls.speed;
        let [climb, strafe] =
            if controls.build.class.is_an_aircraft() { self.air.commands(&controls) } else { [None; 2] };
        [
            speed.map(Command::Speed),
            maneuver.map(|maneuver| {
                let after = Some(self.inches_before(controls.beat))
                    .filter(|&after| controls.maneuver(maneuver, after).is_ok());
                Command::Maneuver { maneuver, after: after.unwrap_or(0) }
            }),
            climb,
            strafe,
        ]
    }

    /// With the driver gone, the wheel's wishes lapse.
    fn let_go_of_the_wheel(&mut self) {
        self.follow(VecDeque::new());
        (self.wanted_speed, self.expected_speed, self.hold) = (Speed::ZERO, Speed::ZERO, None);
        self.standing.aim_for(None);
    }

    /// One person's footwork. Whoever is chosen runs after a quarry.
    fn footwork(&mut self, now: &Snapshot, id: PersonId) -> Vec<Footwork> {
        let wishes = &mut self.crew[id.index()].on_foot;
        if let Some(quarry) =
            self.standing.chase.filter(|_| id.index() == self.chosen && now.walker(id).is_some())
        {
            wishes.go_to(now.pose(quarry).at);
        }
        wishes.footwork(now, id)
    }

    fn take_over(&mut self) {
        self.plan.clear();
        if let Some(speed) = self.backing_out.take() {
            self.wanted_speed = speed;
        }
    }

    /// A car that has been stopped on its way to a goal works itself free.
    fn keep_up_the_chase(&mut self, now: &Snapshot, car: VehicleId) {
        let is_stuck = now.controls(car).speed.is_zero() && !self.is_backing_out();
        if is_stuck && self.standing.goal(now).is_some() && self.speed_order(now, car) == Ok(None) {
            self.back_out();
        }
    }

    /// Sets the speed for the next step of backing out, and returns its maneuver.
    fn work_free(&mut self, now: &Snapshot, car: VehicleId, onward: Speed) -> Option<Maneuver> {
        let WayOut::Move { speed, maneuver } = stuck::next_move(now, car) else {
            (self.wanted_speed, self.backing_out) = (onward, None);
            return None;
        };
        self.wanted_speed = speed;
        let controls = self.controls_for_steering(now, car);
        maneuver.filter(|&maneuver| {
            controls.speed.is_reverse() == speed.is_reverse() && controls.maneuver(maneuver, 0).is_ok()
        })
    }

    fn observe_the_car(&mut self, frame: &Frame, own: VehicleId) {
        let mut slid_to_a_stop = false;
        for event in &frame.events {
            match (event, self.serving) {
                (Event::Maneuvered { car, maneuver }, Some(wish)) if *car == own => match (wish, *maneuver) {
                    (Wish::Step, _) => drop(self.plan.pop_front()),
                    (Wish::Drift, Maneuver::Drift { inches }) => self.drifts -= (inches / DRIFT) as i32,
                    _ if maneuver.turn().abs() >= self.owed.abs() => self.owed = Degrees::ZERO,
                    _ => self.owed -= maneuver.turn(),
                },
                // Whoever sets off a boost or a chute wants its speed.
                (Event::Shoved { car, to }, _) if *car == own => {
                    (self.wanted_speed, slid_to_a_stop) = (*to, to.is_zero());
                }
                // Whoever has landed a plane wants it to stop.
                (Event::Climbed { car, to: Height::ZERO, .. }, _) if *car == own => {
                    (self.wanted_speed, self.air) = (Speed::ZERO, AirWishes::default())
                }
                (Event::Slowed { car, to }, _) if *car == own => slid_to_a_stop |= to.is_zero(),
                _ => {}
            }
        }
        if self.standing.observe(frame, own) && !self.is_backing_out() {
            self.follow(VecDeque::new());
        }
        // Something stopped the car dead: driving on would only grind into it.
        if frame.car(own).speed.is_zero()
            && !self.expected_speed.is_zero()
            && !slid_to_a_stop
            && !self.is_backing_out()
        {
            self.follow(VecDeque::new());
            self.wanted_speed = Speed::ZERO;
        }
    }
}

impl Steering for Pilot {
    fn player(&self) -> PlayerId {
        self.player
    }

    fn orders(&mut self, now: &Snapshot) -> Vec<Order> {
        self.keep_up(now);
        let (player, mut orders) = (self.player, Vec::new());
        let (own, by) = (|command| Order::new(player, command), |by| move |command| Order { by, command });
        match self.car.filter(|&car| now.is_manned(car)) {
            Some(car) => orders.extend(self.drive(now, car).into_iter().flatten().map(own)),
            None => self.let_go_of_the_wheel(),
        }
        for id in now.setup.crew(player) {
            orders.extend(self.footwork(now, id).into_iter().map(Command::Foot).map(by(id)));
        }
        orders.extend(self.concedes.then_some(own(Command::Concede)));
        orders.extend(self.has_paused.then_some(own(Command::Pause)));
        let spinning = self.car.map(|car| now.car(car)).filter(|car| car.gait.is_spinning());
        self.catches_spin &= spinning.is_some();
        orders.extend(
            spinning
                .filter(|car| self.catches_spin && !car.motion.tried_to_recover)
                .map(|_| own(Command::Recover(true))),
        );
        orders.extend(self.power_commands(now).map(own));
        for (id, wishes) in now.setup.crew(player).zip(&self.crew) {
            let commands = wishes.gear.commands(now, id, self.guns.target, wishes.on_foot.wants_to_move());
            orders.extend(commands.into_iter().map(by(id)));
        }
        orders.extend(self.car.into_iter().flat_map(|car| self.guns.commands(now, car)).map(own));
        orders
    }

    fn observe(&mut self, frame: &Frame) {
        if let Some(car) = self.car {
            self.observe_the_car(frame, car);
        }
        let has_left = |event: &Event| matches!(event, Event::Did { person, deed: Deed::BailsOut | Deed::Ejects, .. } if *person == self.player.driver());
        if frame.events.iter().any(has_left) {
            self.let_go_of_the_wheel();
        }
        self.standing.chase.take_if(|&mut quarry| frame.is_out(quarry));
        self.inches_first.retain(|choice| choice.0 > frame.phase);
        self.inches_first_late.retain(|choice| choice.0 >= frame.phase);
        self.has_paused = false;
        self.guns.observe(frame, self.player);
        self.powers.observe(frame, self.player);
        for (number, wishes) in self.crew.iter_mut().enumerate() {
            wishes.on_foot.observe(frame, self.player.person(number));
            wishes.gear.observe(frame, self.player.person(number));
        }
    }
}
