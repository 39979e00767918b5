//! What the keys do to the pilot.

use std::collections::VecDeque;

use super::cockpit::{AT_WILL_ODDS, Cockpit};
use crate::ai::Hold;
use crate::app::keys::{Action, Keys, Press};
use crate::rules::chart::PHASES;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Speed, Way};
use crate::sim::{Body, CarId, Steering, Target};

/// Real seconds after which a press is a hold, and between the notches of a held speed key.
const HOLD_AFTER: f32 = 0.28;
const SPEED_REPEAT: f32 = 0.16;

impl Cockpit {
    pub(crate) fn press(&mut self, Press { action, shift }: Press) {
        let controls = self.controls();
        match action {
            Action::Faster => self.pilot.faster(&controls),
            Action::Slower => self.pilot.slower(&controls, true),
            Action::Steer(way) if shift => {
                self.pilot.yank(self.as_traveled(way), &controls);
                self.accept_risks();
            }
            Action::Steer(way) => self.pilot.tap(self.as_traveled(way)),
            Action::Drift(way) => self.pilot.drift(self.as_traveled(way)),
            Action::BackOut if shift => self.pilot.follow(VecDeque::new()),
            Action::BackOut => self.get_clear(),
            Action::Stunt => self.try_stunt(shift),
            Action::Undo => self.undo_step(),
            Action::NextTarget if shift => self.aim_at_next_place(),
            Action::NextTarget => self.target_next(),
            Action::Fire => self.press(Press { action: Action::Weapon(self.selected), shift }),
            Action::NextWeapon if shift => self.toggle_automatic(self.selected),
            Action::NextWeapon => self.selected = (self.selected + 1) % self.triggers().max(1),
            Action::Chase if self.planning_through.is_some() => self.toggle_chase(),
            Action::MindWalls if self.planning_through.is_some() => self.pilot.standing.mind_walls ^= true,
            Action::Weapon(battery) if shift => self.cycle_at_will(battery),
            Action::Weapon(battery) => self.pull_trigger(battery),
            _ => {}
        }
    }

    pub(crate) fn hold_keys(&mut self, keys: &Keys, real_seconds: f32) {
        let is_held = |action| keys.held_for(action).is_some_and(|seconds| seconds > HOLD_AFTER);
        let held_ways: Vec<Way> = Way::BOTH.into_iter().filter(|&way| is_held(Action::Steer(way))).collect();
        // Nobody will be holding a key while a secret plan plays out, so there a hold is many taps.
        let taps = self.planning_through.is_some();
        self.pilot.hold = match held_ways[..] {
            [way] if !taps && self.pilot.plan.is_empty() && !self.pilot.is_backing_out() => {
                Some(Hold { way: self.as_traveled(way), hard: keys.shift() })
            }
            _ => None,
        };

        self.speed_repeat -= real_seconds;
        if self.speed_repeat <= 0.0 {
            self.speed_repeat = SPEED_REPEAT;
            for &way in held_ways.iter().filter(|_| taps) {
                self.pilot.tap(self.as_traveled(way));
            }
            // A held key runs only a little ahead of the car, or a second's press would ask for top speed.
            let (controls, lead) = (self.controls(), Speed::mph(20));
            if is_held(Action::Slower) {
                self.pilot.slower(&controls, false);
            } else if is_held(Action::Faster) && self.pilot.wanted_speed < controls.speed + lead {
                self.pilot.faster(&controls);
            }
        }
    }

    /// Takes the escape that a wall warning offers, brakes if there is none, and otherwise backs out.
    pub(crate) fn get_clear(&mut self) {
        match self.preview.warning.as_ref().map(|warning| warning.escape.as_ref()) {
            Some(Some(escape)) => escape.apply(&mut self.pilot),
            Some(None) if !self.controls().speed.is_zero() => self.pilot.wanted_speed = Speed::ZERO,
            _ => self.pilot.back_out(),
        }
    }

    /// A second press takes the shot back.
    pub(crate) fn pull_trigger(&mut self, battery: usize) {
        let power = self.power_at(battery).map(|(power, _)| *power);
        match (self.pilot.guns.triggers.get_mut(battery), power) {
            (Some(trigger), _) => trigger.pressed = !trigger.pressed,
            (_, Some(power)) => self.pilot.will.press(power),
            _ => self.work_device(battery),
        }
    }

    /// From long odds to short, and then off. A dropper has no odds, and goes on automatic instead.
    pub(crate) fn cycle_at_will(&mut self, battery: usize) {
        if self
            .pilot
            .guns
            .triggers
            .get(battery)
            .is_some_and(|it| it.battery.lead(self.vehicle()).is_dropper())
        {
            self.toggle_automatic(battery);
        } else if let Some(&(power, _)) = self.power_at(battery) {
            self.cycle_strength(power);
        } else if let Some(trigger) = self.pilot.guns.triggers.get_mut(battery) {
            trigger.at_will = AT_WILL_ODDS.into_iter().find(|&odds| Some(odds) > trigger.at_will);
        }
    }

    /// A second press takes the switch back.
    pub(crate) fn toggle_automatic(&mut self, battery: usize) {
        let is_on = self.gun(battery).is_some_and(|gun| gun.automatic);
        let vehicle = self.seen.setup.vehicle(self.pilot.car());
        let trigger = self.pilot.guns.triggers.get_mut(battery);
        if let Some(trigger) = trigger.filter(|trigger| trigger.battery.lead(vehicle).can_fire_blind()) {
            trigger.switching = trigger.switching.is_none().then_some(!is_on);
        }
    }

    pub(crate) fn toggle_chase(&mut self) {
        self.pilot.standing.chase = match self.pilot.guns.target.map(|target| target.body) {
            Some(Body::Car(quarry)) if self.pilot.standing.chase.is_none() => Some(quarry),
            _ => None,
        };
    }

    /// It goes the way that the car is being steered, or else to the left.
    fn try_stunt(&mut self, t_stop: bool) {
        let way = self.pilot.hold.map_or(Way::Left, |hold| hold.way);
        let stunt = if t_stop { Maneuver::TStop { way } } else { Maneuver::Bootlegger { way } };
        let next_move = self.preview.steps.first().map_or(self.controls(), |step| step.controls);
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
        let current = self.pilot.guns.target.map(|target| target.body);
        let rivals: Vec<CarId> = self.seen.rivals(self.pilot.car()).map(|rival| rival.id).collect();
        let next = rivals.iter().find(|&&id| Some(Body::Car(id)) > current).or(rivals.first());
        self.pilot.guns.target = next.map(|&id| id.into());
        self.pilot.will.herding = next.map(|&id| Body::Car(id));
    }

    /// Orders count left and right along the direction of travel; keys count them as a steering wheel does.
    fn as_traveled(&self, way: Way) -> Way {
        let speed = self.controls().speed;
        let reversing = speed.is_reverse() || (speed.is_zero() && self.pilot.wanted_speed.is_reverse());
        if reversing { way.opposite() } else { way }
    }
}
