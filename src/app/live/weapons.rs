//! The cards of a car's batteries, and of the gear in the chosen person's hands.

use super::cards::{Card, Setting};
use super::cockpit::{AT_WILL_ODDS, Cockpit};
use crate::app::theme;
use crate::app::view::Emblem;
use crate::files::{sentence, title};
use crate::garage::{Gear, GearKind};
use crate::rules::Chance;
use crate::sim::{Gun, Refusal, VehicleId, Whereabouts};

fn at_will(least: Option<Chance>) -> Setting {
    let label = least.map_or("hold fire".to_owned(), |least| format!("at will {least}+"));
    Setting::new(label, "Fires by itself at these odds or better")
}

/// From long odds to short, and then off.
fn next_odds(least: Option<Chance>) -> Option<Chance> {
    AT_WILL_ODDS.into_iter().find(|&odds| Some(odds) > least)
}

fn shots(count: u32) -> String {
    format!("{count} shot{}", if count == 1 { "" } else { "s" })
}

pub(super) fn no_chance(reason: Refusal) -> String {
    if reason == Refusal::NoSuchTarget { "no target".to_owned() } else { reason.to_string() }
}

impl Cockpit {
    pub(super) fn battery_card(&self, own: VehicleId, battery: usize) -> Card {
        let sighting = &self.preview.shots[battery];
        let (trigger, vehicle) = (&self.pilot.guns.triggers[battery], self.seen.setup.vehicle(own));
        let (spec, works) = (trigger.battery.lead(vehicle), trigger.lead(&self.seen, own).is_some());
        let is_automatic = self.gun(battery).is_some_and(|gun| gun.automatic);
        let will_be_automatic = trigger.switching.unwrap_or(is_automatic);
        let (outlook, color) = match &sighting.shot {
            _ if works && is_automatic => ("automatic".to_owned(), Some(theme::caution())),
            Ok(shot) => (shot.odds.chance().to_string(), Some(self.color())),
            Err(Refusal::NeedsNoAim) => ("loaded".to_owned(), Some(self.color())),
            Err(Refusal::WeaponDestroyed) if works => ("at risk ahead".to_owned(), Some(theme::caution())),
            Err(reason) => (no_chance(*reason), (!works).then_some(theme::danger())),
        };
        let shot = sighting.shot.clone().ok();
        let is_held =
            shot.as_ref().is_some_and(|it| trigger.at_will.is_none_or(|least| it.odds.chance() < least));
        let trail =
            Setting::new("lay a trail", "Automatic: drops one with every move. Switching takes an action");
        Card {
            title: trigger.battery.label(vehicle),
            emblem: Some(Emblem::Weapon(spec.family)),
            outlook,
            color,
            load: self.load(own, battery),
            delay: match sighting.waits {
                _ if !works => "",
                Some(Refusal::AlreadyFired | Refusal::NoAction) => "next second",
                _ if trigger.pressed => "waiting",
                None if is_held => "holding fire",
                _ => "",
            },
            is_pressed: trigger.pressed,
            setting: Some(if spec.is_dropper() {
                Setting { is_lit: will_be_automatic, ..trail }
            } else {
                at_will(trigger.at_will)
            }),
            is_unaimed: (spec.can_fire_blind() && !spec.is_dropper()).then_some(will_be_automatic),
            about: format!(
                "{}: {}. Click to fire as soon as it can.",
                sentence(spec.place()),
                spec.figures()
            ),
            shot,
            ..Card::default()
        }
    }

    /// The state of the battery's leading weapon.
    fn gun(&self, battery: usize) -> Option<Gun> {
        let (own, trigger) = (self.pilot.car()?, self.pilot.guns.triggers.get(battery)?);
        let lead = trigger.lead(&self.seen, own).unwrap_or(trigger.battery.weapons[0]);
        Some(self.seen.car(own).arsenal.guns[lead.0])
    }

    fn load(&self, car: VehicleId, battery: usize) -> String {
        let (own, battery) = (self.seen.car(car), &self.pilot.guns.triggers[battery].battery);
        let working = battery.weapons.iter().map(|it| {
            own.arsenal.guns[it.0].shots.map(|shots| if own.hull.parts[it.0].any() { shots } else { 0 })
        });
        let left: Option<u32> = if battery.volley(self.seen.setup.vehicle(car)) == 1 {
            working.sum()
        } else {
            working.max().flatten()
        };
        left.map_or(format!("{} power", own.arsenal.charge), shots)
    }

    /// A dropper has no odds, and goes on automatic instead.
    pub(super) fn cycle_at_will(&mut self, battery: usize) {
        let trigger = &self.pilot.guns.triggers[battery];
        match self
            .pilot
            .car()
            .is_some_and(|car| trigger.battery.lead(self.seen.setup.vehicle(car)).is_dropper())
        {
            true => self.toggle_automatic(battery),
            false => self.pilot.guns.triggers[battery].at_will = next_odds(trigger.at_will),
        }
    }

    /// A second press takes the switch back.
    pub(super) fn toggle_automatic(&mut self, battery: usize) {
        let is_on = self.gun(battery).is_some_and(|gun| gun.automatic);
        let Some(vehicle) = self.pilot.car().map(|car| self.seen.setup.vehicle(car)) else { return };
        let trigger = self.pilot.guns.triggers.get_mut(battery);
        if let Some(trigger) = trigger.filter(|trigger| trigger.battery.lead(vehicle).can_fire_blind()) {
            trigger.switching = trigger.switching.is_none().then_some(!is_on);
        }
    }

    /// One of the preview's tools, with its place in the person's gear.
    pub(super) fn tool(&self, index: usize) -> (usize, &Gear) {
        let tool = self.preview.tools[index].0;
        (tool, self.seen.setup.pack(self.pilot.person()).tool(tool).unwrap_or(Gear::fists()))
    }

    pub(super) fn tool_card(&self, index: usize) -> Card {
        let ((tool, gear), attempt, wishes) =
            (self.tool(index), &self.preview.tools[index].1, &self.pilot.wishes().gear);
        let left = self.person().kit.left(self.seen.setup.pack(self.pilot.person()), gear);
        let is_pressed = wishes.pressed == Some(tool);
        let fuse = Setting::new(
            format!("fuse {} s", wishes.wielding(tool, gear, None).fuse),
            "Seconds until it goes off",
        );
        Card {
            title: title(gear.name()),
            outlook: match attempt {
                Ok(attempt) if gear.kind.is_gun() && attempt.shot.is_none() => "reload".to_owned(),
                Ok(attempt) => attempt.chance().to_string(),
                Err(reason) => no_chance(*reason),
            },
            color: attempt.is_ok().then(|| self.color()),
            load: match gear.kind {
                GearKind::Fists | GearKind::Extinguisher => String::new(),
                kind if kind.is_gun() => shots(left),
                _ => format!("{left} left"),
            },
            delay: if is_pressed { "waiting" } else { "" },
            is_pressed,
            setting: match gear.kind {
                kind if kind.has_a_fuse() => Some(fuse),
                _ => (self.person().has_free_hands(&self.seen.setup) && gear.weapon.to_hit > 0)
                    .then(|| at_will(wishes.at_will(tool))),
            },
            hint: match self.person().whereabouts {
                Whereabouts::Aboard { seat, .. } if gear.kind.is_gun() => {
                    format!("out of the {} window", ["left", "right"][seat % 2])
                }
                _ => String::new(),
            },
            about: gear.about.clone(),
            shot: attempt.as_ref().ok().and_then(|attempt| attempt.shot.clone()),
            ..Card::default()
        }
    }

    pub(super) fn adjust_tool(&mut self, index: usize) {
        let (tool, gear) = self.tool(index);
        let (gear, wishes) = (gear.clone(), &mut self.pilot.wishes_mut().gear);
        match gear.kind.has_a_fuse() {
            true => wishes.cycle_fuse(tool, &gear),
            false => wishes.set_at_will(tool, next_odds(wishes.at_will(tool))),
        }
    }
}
