//! What each side could do to the other, at each phase of a forecast. The odds are the match's own.

use crate::character::Ability;
use crate::rules::maneuver::BEND_STEP;
use crate::rules::{Chance, Degrees, Face, Points, Pose};
use crate::sim::people::crew::Action;
use crate::sim::powers::weapon_powers::as_weapon;
use crate::sim::weapons::Gunnery;
use crate::sim::{Body, Casting, PlayerId, Shot, Spot, Target};

/// A rival is taken to bring its guns round by a gentle bend a phase, up to this.
const MOST_TURNING: Degrees = Degrees(75.0);
/// A shot that would get through the armor matters so many times as much.
const GETTING_THROUGH: f32 = 4.0;

/// Someone's best shot.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prospect {
    pub by: PlayerId,
    pub weapon: String,
    pub chance: Chance,
    /// On average, if all of it hits.
    pub damage: Points,
    pub spot: Spot,
    /// Whether that would open the side that it hits, or go inside.
    pub gets_through: bool,
    /// Whether it burns the tires as well, each for as much (POW-21).
    pub engulfs: bool,
    /// Whether they have to steer for it.
    pub if_they_turn: bool,
}

/// One phase's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exchange {
    pub mine: Option<Prospect>,
    pub theirs: Option<Prospect>,
}

/// A rival's powers are taken to work, since what they have left to spend is secret.
#[derive(Clone, Copy)]
enum Stamina {
    Known,
    Secret,
}

impl Prospect {
    pub(crate) fn worth(&self) -> f32 {
        self.chance.0 * self.damage.0 as f32 * if self.gets_through { GETTING_THROUGH } else { 1.0 }
    }

    /// The first of equals.
    pub(crate) fn best(all: impl IntoIterator<Item = Self>) -> Option<Self> {
        all.into_iter()
            .filter(|it| it.worth() > 0.0)
            .reduce(|best, it| if it.worth() > best.worth() { it } else { best })
    }
}

impl Gunnery<'_, '_> {
    /// After the movement of a forecast's phase, counted from 1.
    pub(super) fn exchange(&mut self, own: PlayerId, target: Option<Target>, phase: usize) -> Exchange {
        let (setup, me) = (self.setup(), self.fighter(own));
        let turning = BEND_STEP.times(phase as f32).min(MOST_TURNING);
        let rivals = setup.player_ids().filter(|&it| !setup.are_allies(it, own));
        let theirs = Prospect::best(
            rivals
                .flat_map(|rival| {
                    [
                        self.best_shot(rival, me.into(), Stamina::Secret),
                        self.best_shot_after_turning(rival, me, turning),
                    ]
                })
                .flatten(),
        );
        Exchange { mine: target.and_then(|it| self.best_shot(own, it, Stamina::Known)), theirs }
    }

    fn best_shot_after_turning(&mut self, by: PlayerId, at: Body, most: Degrees) -> Option<Prospect> {
        let car = self.crews.car_of(by).filter(|&car| {
            !self.motions[car].speed.is_zero() && self.controls_to_check(car).dead.is_none()
        })?;
        let (pose, there) = (self.places[car].pose, self.footprint(at).pose.at);
        let errors = self
            .design(car)
            .weapons
            .iter()
            .filter(|it| !it.is_dropper())
            .map(|it| Degrees::of(it.mount.face().normal()).to(pose.bearing(there)));
        let turn = errors.min_by(|a, b| a.abs().0.total_cmp(&b.abs().0))?.within(most);
        self.places[car].pose = Pose::new(pose.at, pose.heading + turn);
        let shot = self.best_shot(by, at.into(), Stamina::Secret);
        self.places[car].pose = pose;
        shot.map(|it| Prospect { if_they_turn: true, ..it })
    }

    /// Of their car's guns and their driver's powers.
    fn best_shot(&self, by: PlayerId, target: Target, stamina: Stamina) -> Option<Prospect> {
        if self.records[by].out.is_some() {
            return None;
        }
        let armor = |spot| match (spot, target.body) {
            (Spot::Face(face), Body::Car(car)) => Some(self.hulls[car].armor[face]),
            _ => None,
        };
        let prospect = |weapon: String, shot: Shot, damage: f32| Prospect {
            by,
            weapon,
            chance: shot.odds.chance(),
            damage: Points(damage.round() as i32),
            spot: shot.spot,
            gets_through: armor(shot.spot).is_some_and(|it| damage.round() >= it.0 as f32),
            engulfs: false,
            if_they_turn: false,
        };
        let guns = self.crews.car_of(by).into_iter().flat_map(|car| {
            let design = self.design(car);
            design.batteries().into_iter().filter_map(move |battery| {
                let ready =
                    || battery.weapons.iter().filter_map(|&it| Some((it, self.ready_to_aim(car, it).ok()?)));
                let ((lead, gunner), count) = (ready().next()?, ready().count().min(battery.volley(design)));
                let shot = self.aim(&gunner, lead, target).ok().filter(|it| it.target == target.body)?;
                Some(prospect(
                    battery.label(design),
                    shot,
                    battery.lead(design).typical_damage() * count as f32,
                ))
            })
        });
        let driver = self.crews.state(by.driver());
        let powers = self
            .stage
            .character(by)
            .powers()
            .filter(|_| driver.is_able(self.now()) && driver.action == Action::Ready)
            .filter_map(|power| {
                let weapon = as_weapon(power, self.power_modifier(by, power))?;
                let mut shot = self.aim_power(&driver, power, &weapon, Some(target)).ok()?;
                let engulfs = power == Ability::Fireball && target.body.car().is_some();
                if power == Ability::Fireball {
                    shot.spot = Spot::Face(Face::Under);
                }
                let activates = match stamina {
                    Stamina::Secret => Chance::SURE,
                    Stamina::Known => {
                        self.attempt(by, Casting { power, target: Some(target), strength: 1 }).ok()?.activates
                    }
                };
                let hit = prospect(power.to_string(), shot, weapon.typical_damage());
                Some(Prospect { chance: activates.and(hit.chance), engulfs, ..hit })
            });
        Prospect::best(guns.chain(powers))
    }
}
