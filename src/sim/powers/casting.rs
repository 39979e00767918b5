//! Activating a mutant power: who may, the roll and the cost (POW-08 to POW-13), and a smoke cloud (POW-25).

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::fireball::{self, Fireball, Thrown};
use super::weapon_powers::as_weapon;
use crate::character::{Ability, Mutant, fizzle};
use crate::garage::Payload;
use crate::rules::{Chance, Degrees, Endurance, Pose, Purpose};
use crate::sim::collisions::sweeps::Solids;
use crate::sim::in_order::strict;
use crate::sim::people::crew::Action;
use crate::sim::people::gear::Means;
use crate::sim::state::orders::Orders;
use crate::sim::weapons::Gunnery;
use crate::sim::{Command, CounterKind, Event, Footwork, Order, PlayerId, Refusal, Shot, Target};

/// From the car's center, in inches.
const SMOKE_DISTANCE: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Casting {
    pub power: Ability,
    /// What a weapon power is aimed at, a tornado chases, smoke is put toward, or a teleport goes to.
    pub target: Option<Target>,
    pub strength: u8,
}

/// An attempt that could be made, with a power or a piece of gear.
#[derive(Clone, Debug, Default)]
pub(crate) struct Attempt {
    pub activates: Chance,
    pub cost: Endurance,
    /// Only for a weapon.
    pub shot: Option<Shot>,
}

impl Attempt {
    pub(crate) fn chance(&self) -> Chance {
        self.activates.and(self.shot.as_ref().map_or(Chance::SURE, |shot| shot.odds.chance()))
    }
}

impl Solids<'_, '_> {
    /// So many inches from the mutant toward a target, or else behind it, and facing that way.
    pub(crate) fn spot_toward(&self, id: PlayerId, target: Option<Target>, inches: f32) -> Pose {
        let pose = self.pose_of(id.driver());
        let goal = target.filter(|it| self.is_there(it.body)).map(|it| self.footprint(it.body).pose.at);
        let way = goal.map_or(pose.heading + Degrees::HALF_TURN, |goal| Degrees::of(goal - pose.at));
        Pose::new(pose.at + way.direction() * inches, way)
    }
}

impl Gunnery<'_, '_> {
    /// The attempt that a player's driver could make, given their action.
    pub(crate) fn attempt(
        &self,
        id: PlayerId,
        Casting { power, target, strength }: Casting,
    ) -> Result<Attempt, Refusal> {
        let (driver, character) = (&self.crews.state(id.driver()), self.stage.character(id));
        let aura =
            driver.aura.filter(|_| character.powers().any(|own| own == power)).ok_or(Refusal::NoSuchPower)?;
        let level = character.mutant.as_ref().map_or(0, Mutant::level);
        let is_harmful = power.to_hit().is_some() || power == Ability::Tornado;
        let refusal = match power {
            _ if !(1..=power.strongest()).contains(&strength) => Refusal::NoSuchPower,
            _ if self.stage.gated_powers && level < power.gate() => Refusal::Gated,
            _ if self.records[id].out.is_some() => Refusal::KnockedOut,
            _ if !driver.is_conscious() || driver.is_stunned(self.now()) => Refusal::NoDriver,
            _ if aura.keeps_up(power) => Refusal::AtWork,
            _ if is_harmful && let Err(reason) = self.laps.may_open_fire(id) => reason,
            _ if is_harmful
                && let Some(Err(reason)) = driver.whereabouts.car().map(|car| self.unlocked(car)) =>
            {
                reason
            }
            _ if aura.is_desolid && is_harmful => Refusal::Desolid,
            _ if power.is_for_legs() && !self.stage.on_foot => Refusal::CarsOnly,
            Ability::Flight | Ability::SuperRunning if driver.on_foot().is_none() => Refusal::NotOnFoot,
            _ => {
                let strength =
                    if power == Ability::Teleport { self.teleport_end(driver, target)?.1 } else { strength };
                let cost = power.cost_with(strength, self.power_modifier(id, power));
                if cost > aura.endurance {
                    return Err(Refusal::TooTired);
                }
                let shot = as_weapon(power, 0)
                    .map(|weapon| self.aim_power(driver, power, &weapon, target))
                    .transpose()?;
                return Ok(Attempt { activates: fizzle(aura.endurance).chance().otherwise(), cost, shot });
            }
        };
        Err(refusal)
    }

    fn cast(
        &mut self,
        commands: &mut Commands,
        id: PlayerId,
        casting: Casting,
        least: Chance,
    ) -> Result<(), Refusal> {
        let (attempt, power, before) =
            (self.attempt(id, casting)?, casting.power, self.crews.state(id.driver()));
        let mut aura = before.aura.ok_or(Refusal::NoSuchPower)?;
        if before.action != Action::Ready {
            return Err(Refusal::NoAction);
        } else if attempt.chance() < least {
            return Ok(());
        }
        self.spend_action(before.id);
        let (highest, total) = (fizzle(aura.endurance).needs - 1, self.dice.total(2, Purpose::Wear));
        self.log.push(Event::Attempted { player: id, power, total, highest });
        if total > highest || power == Ability::SuperRunning {
            // Only a power that activates stops a pedestrian, and this one is for running (POW-11).
            self.change_walker(before.id, |walker| {
                walker.halted_in = before.on_foot().and_then(|it| it.halted_in)
            });
        }
        if total > highest {
            return Ok(());
        }
        aura.endurance -= attempt.cost;
        aura.set(power, casting.strength);
        self.crews.get_mut(before.id).aura = Some(aura);
        match (power, as_weapon(power, self.power_modifier(id, power)).zip(attempt.shot)) {
            (_, Some((weapon, shot))) => {
                let turn = self.now().turn();
                self.crews.get_mut(before.id).kit.note_shot(Means::Power(power), shot.target, turn);
                if power == Ability::Fireball {
                    commands.spawn((
                        Fireball { by: id, damage: weapon.damage, warhead: weapon.traits.warhead },
                        Thrown(shot),
                    ));
                    return Ok(());
                }
                for shot in
                    self.sweep(id, &weapon, shot, |it| self.aim_power(&before, power, &weapon, Some(it)))
                {
                    self.hurl(id, power, &weapon, shot);
                }
            }
            (Ability::Tornado, _) => self.raise_tornado(id, casting.target),
            (Ability::Flight, _) => self.work_wings(before.id, Footwork::TakeOff)?,
            (Ability::Teleport, _) => {
                let (to, _) = self.teleport_end(&before, casting.target)?;
                self.teleport(commands, before.id, to);
            }
            (Ability::SmokeCloud, _) => {
                let kind = if casting.strength > 1 { CounterKind::HotSmoke } else { CounterKind::Smoke };
                self.lay_smoke(id, kind, casting.target);
            }
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn lay_smoke(&mut self, id: PlayerId, kind: CounterKind, toward: Option<Target>) {
        let spot = self.spot_toward(id, toward, SMOKE_DISTANCE);
        self.lay(Some(id), Payload::of(kind), Pose::new(spot.at, spot.heading + Degrees::RIGHT_ANGLE));
    }
}

pub(crate) fn is_for_a_power(command: Command) -> bool {
    matches!(command, Command::Cast { .. } | Command::Lapse(_))
}

/// The order that is being resolved.
#[derive(Resource)]
struct Resolving(Order);

/// The systems that one power goes through.
pub(crate) struct Resolution(Schedule);

impl Default for Resolution {
    fn default() -> Self {
        Self(strict((activate, fireball::come_down, fireball::engulf).chain()))
    }
}

/// After movement and before any gun: everything else waits while a power resolves (POW-10).
pub(crate) fn use_powers(world: &mut World, mut resolution: Local<Resolution>) {
    for order in world.resource::<Orders>().all.clone().into_iter().filter(|it| is_for_a_power(it.command)) {
        world.insert_resource(Resolving(order));
        resolution.0.run(world);
    }
}

fn activate(mut gunnery: Gunnery, resolving: Res<Resolving>, mut commands: Commands) {
    let (player, command) = (resolving.0.player(), resolving.0.command);
    match command {
        Command::Lapse(power) => gunnery.let_lapse(player.driver(), power),
        // With `least` it is an offer, which is no mistake if it finds no shot.
        Command::Cast { casting, least } => {
            let outcome = gunnery.cast(&mut commands, player, casting, least.unwrap_or(Chance::NONE));
            if least.is_none() {
                gunnery.log.note_refusal(player, outcome);
            }
        }
        _ => {}
    }
}
