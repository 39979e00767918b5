//! What the keys do to the pilot.

use std::collections::VecDeque;

use super::cockpit::Cockpit;
use super::slots::Slot;
use crate::ai::Hold;
use crate::app::keys::{Action, Keys, Press};
use crate::rules::aircraft::HOVERS_UP_TO;
use crate::rules::chart::PHASES;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Height, Lift, Speed, Way};
use crate::sim::{Body, Controls, Refusal, Target};

/// Real seconds after which a press is a hold, and between the notches of a held speed key.
pub(super) const HOLD_AFTER: f32 = 0.28;
const SPEED_REPEAT: f32 = 0.16;

impl Cockpit {
    pub(crate) fn press(&mut self, Press { action, shift }: Press) {
        let (controls, slots) = (self.controls(), self.slots());
        self.selected %= slots.len().max(1);
        match action {
            _ if self.press_on_foot(Press { action, shift }) => {}
            _ if self.press_in_a_race(action) => {}
            Action::Door => self.use_the_door(shift),
            Action::NextPerson if let Some(next) = self.next_person() => self.choose(next),
            Action::Mutations if self.is_mutated() => self.work(Slot::Mutations),
            _ if controls.is_some_and(|it| self.press_at_the_wheel(Press { action, shift }, &it)) => {}
            Action::Undo => self.undo_step(),
            Action::NextTarget if shift => self.aim_at_next_place(),
            Action::NextTarget => self.target_next(),
            Action::Fire if let Some(&(number, _)) = slots.get(self.selected) => {
                self.press(Press { action: Action::Weapon(number), shift })
            }
            Action::NextWeapon if shift => {
                if let Some(&(_, Slot::Battery(battery))) = slots.get(self.selected) {
                    self.toggle_automatic(battery);
                }
            }
            Action::NextWeapon => self.selected = (self.selected + 1) % slots.len().max(1),
            Action::Chase if self.has_standing_orders() => self.toggle_chase(),
            Action::MindWalls if self.has_standing_orders() => self.pilot.standing.mind_walls ^= true,
            Action::Weapon(number) if let Some(&(_, slot)) = slots.iter().find(|it| it.0 == number) => {
                if shift {
                    self.adjust(slot)
                } else {
                    self.work(slot)
                }
            }
            _ => {}
        }
    }

    /// Says whether the key was one for driving.
    fn press_at_the_wheel(&mut self, Press { action, shift }: Press, controls: &Controls) -> bool {
        match action {
            Action::Faster | Action::Slower if shift && controls.build.class.is_an_aircraft() => {
                self.pilot.air.nudge(Height(if action == Action::Faster { 1 } else { -1 }), controls)
            }
            Action::Faster => {
                self.pilot.air.slip =
                    if self.pilot.wanted_speed < HOVERS_UP_TO { self.pilot.air.slip } else { Degrees::ZERO };
                self.pilot.faster(controls)
            }
            Action::Slower => self.pilot.slower(controls, true),
            Action::Steer(way) if shift => {
                self.pilot.yank(self.as_traveled(way), controls);
                self.accept_risks();
            }
            Action::Steer(way) => self.pilot.tap(self.as_traveled(way).turn(controls.lift().turn_step())),
            Action::Drift(way) if controls.lift() == Lift::Hover => {
                self.pilot.air.strafe(way);
                self.pilot.wanted_speed = HOVERS_UP_TO;
            }
            Action::Drift(_) if controls.lift() == Lift::Cushion => {
                self.refused = Some((Refusal::NotThisVehicle, self.seen.tick().later(PHASES)))
            }
            Action::Drift(way) => self.pilot.drift(self.as_traveled(way)),
            Action::BackOut if self.car().is_some_and(|car| self.seen.car(car).gait.is_spinning()) => {
                self.pilot.catches_spin ^= true
            }
            Action::BackOut if shift => self.pilot.follow(VecDeque::new()),
            Action::BackOut => self.get_clear(),
            Action::Stunt => self.try_stunt(shift, controls),
            _ => return false,
        }
        true
    }

    pub(super) fn hold_keys(&mut self, keys: &Keys, real_seconds: f32) {
        self.is_shifted = keys.shift();
        let repeats = self.speed_repeat <= real_seconds;
        self.speed_repeat = if repeats { SPEED_REPEAT } else { self.speed_repeat - real_seconds };
        let Some(controls) = self.controls() else { return self.hold_keys_on_foot(keys, repeats) };
        let is_held = |action| keys.held_for(action).is_some_and(|seconds| seconds > HOLD_AFTER);
        let held_ways: Vec<Way> = Way::BOTH.into_iter().filter(|&way| is_held(Action::Steer(way))).collect();
        // Nobody will be holding a key while a secret plan plays out, so there a hold is many taps.
        let taps = self.planning_through.is_some();
        self.pilot.hold = match held_ways[..] {
            [way]
                if !taps
                    && self.pilot.standing.lane.is_none()
                    && self.pilot.plan.is_empty()
                    && !self.pilot.is_backing_out() =>
            {
                Some(Hold { way: self.as_traveled(way), hard: keys.shift() })
            }
            _ => None,
        };

        if repeats {
            let steers_lanes = self.pilot.standing.lane.is_some();
            for &way in held_ways.iter().filter(|_| taps || steers_lanes) {
                self.press(Press { action: Action::Steer(way), shift: false });
            }
            // A held key runs only a little ahead of the car, or a second's press would ask for top speed.
            let lead = Speed::mph(20);
            // With Shift, an aircraft's speed keys climb and descend.
            let is_held =
                |action| is_held(action) && !(keys.shift() && controls.build.class.is_an_aircraft());
            if is_held(Action::Slower) {
                self.pilot.slower(&controls, false);
            } else if is_held(Action::Faster) && self.pilot.wanted_speed < controls.speed + lead {
                self.press(Press { action: Action::Faster, shift: false });
            }
        }
    }

    /// Takes the escape that a wall warning offers, brakes if there is none, and otherwise backs out.
    pub(super) fn get_clear(&mut self) {
        match self.preview.warning.as_ref().map(|warning| warning.escape.as_ref()) {
            Some(Some(escape)) => escape.apply(&mut self.pilot),
            _ if self.controls().is_some_and(|it| it.lift() == Lift::Wings) => {}
            Some(None) if self.controls().is_some_and(|it| !it.speed.is_zero()) => {
                self.pilot.wanted_speed = Speed::ZERO
            }
            _ => self.pilot.back_out(),
        }
    }

    /// Among people, since a plan needs them and a newcomer is glad of them.
    fn has_standing_orders(&self) -> bool {
        self.planning_through.is_some() || self.shares_the_screen()
    }

    pub(super) fn toggle_chase(&mut self) {
        self.pilot.standing.chase = self
            .pilot
            .guns
            .target
            .and_then(|it| self.seen.side_of(it.body))
            .filter(|_| self.pilot.standing.chase.is_none());
    }

    /// It goes the way that the car is being steered, or else to the left. What yaws turns to face backward.
    fn try_stunt(&mut self, t_stop: bool, controls: &Controls) {
        let way = self.pilot.hold.map_or(Way::Left, |hold| hold.way);
        if controls.lift().yaws() {
            let yaw = Some(Maneuver::Yaw { angle: way.turn(Degrees::RIGHT_ANGLE) });
            return self.pilot.follow([yaw, yaw].into());
        }
        let stunt = if t_stop { Maneuver::TStop { way } } else { Maneuver::Bootlegger { way } };
        let next_move = self.preview.steps.first().map_or(*controls, |step| step.controls);
        match next_move.maneuver(stunt, 0) {
            Ok(_) => self.pilot.follow([Some(stunt)].into()),
            Err(reason) => self.refused = Some((reason, self.seen.tick().later(PHASES))),
        }
    }

    fn aim_at_next_place(&mut self) {
        if let Some(Target { body, spot }) = self.pilot.guns.target {
            let next = self.places_to_aim_at(body).into_iter().skip_while(|&place| place != spot).nth(1);
            self.pilot.guns.target = Some(Target { body, spot: next.flatten() });
        }
    }

    fn target_next(&mut self) {
        let (own, current) = (self.player(), self.pilot.guns.target.map(|target| target.body));
        let storms = self.seen.tornadoes().iter().filter(|it| !self.seen.setup.are_allies(it.id.owner, own));
        let rivals = self.seen.rivals(own).flat_map(|rival| self.seen.fighters(rival));
        let all: Vec<Body> = rivals.chain(storms.map(|it| Body::Tornado(it.id))).collect();
        let next = all.iter().skip_while(|&&body| Some(body) != current).nth(1).or(all.first()).copied();
        self.pilot.guns.target = next.map(Target::from);
        self.pilot.powers.herding = next.filter(|body| body.who().is_some());
    }

    /// Orders count left and right along the direction of travel; keys count them as a steering wheel does.
    fn as_traveled(&self, way: Way) -> Way {
        let speed = self.controls().map_or(Speed::ZERO, |it| it.speed);
        let reversing = speed.is_reverse() || (speed.is_zero() && self.pilot.wanted_speed.is_reverse());
        if reversing { way.opposite() } else { way }
    }
}
