//! Who fires what: actions, links and automatic fire (BAS-52, BAS-53).

use bevy::ecs::prelude::*;

use crate::garage::{PartId, Role};
use crate::rules::{Chance, Mount, Quarters, chart};
use crate::sim::damage::hull::Arsenal;
use crate::sim::people::crew::{Action, Person};
use crate::sim::state::orders::Orders;
use crate::sim::weapons::Gunnery;
use crate::sim::{Command, Event, PersonId, Refusal, Target, VehicleId, Whereabouts};
use bevy::prelude::Deref;

pub(crate) fn is_for_a_weapon(command: Command) -> bool {
    matches!(command, Command::Fire { .. } | Command::Drop(_) | Command::Automatic { .. })
}

pub(crate) fn carry_out_orders(mut gunnery: Gunnery, orders: Res<Orders>) {
    for &(car, command) in &orders.for_cars {
        let outcome = match command {
            // The AI makes an offer for each weapon in each phase, and most point the wrong way.
            Command::Fire { weapon, target, least: Some(_) }
                if gunnery.points_away(car, weapon, target.body) =>
            {
                Ok(())
            }
            Command::Fire { weapon, target, least } => {
                let fired = gunnery.fire(car, weapon, Some(target), least.unwrap_or(Chance::NONE));
                // An offer that finds no shot is no mistake.
                if least.is_some() { Ok(()) } else { fired }
            }
            Command::Drop(weapon) => gunnery.fire(car, weapon, None, Chance::NONE),
            Command::Automatic { weapon, on } => gunnery.switch_automatic(car, weapon, on),
            _ => Ok(()),
        };
        gunnery.log.note_refusal(car, outcome);
    }
}

pub(crate) fn any_on_automatic(arsenals: Query<&Arsenal>) -> bool {
    arsenals.iter().any(|arsenal| arsenal.guns.iter().any(|gun| gun.automatic))
}

/// A dropper lays one counter for each move, or one a turn from a standstill.
pub(crate) fn drop_automatically(mut gunnery: Gunnery) {
    for id in gunnery.car_ids() {
        let now = gunnery.beat();
        let speed = gunnery.motions[id].speed;
        let is_due =
            if speed.is_zero() { now.ends_turn() } else { chart::distance(speed, now) > Quarters::ZERO };
        for weapon in gunnery.on_automatic(id).into_iter().filter(|_| is_due) {
            if gunnery.design(id).weapons[weapon.0].is_dropper() {
                gunnery.drop_counter(id, weapon);
            }
        }
    }
}

pub(crate) fn fire_automatics(mut gunnery: Gunnery) {
    for id in gunnery.car_ids() {
        let Some(player) = gunnery.crews.controller(id) else { continue };
        // With nobody at the guns, they go by the skill of the driver who set them.
        let driver = Gunner { car: id, seat: 0, person: *gunnery.crews.get(player.driver()) };
        let gunner = gunnery.gunners(id).next().unwrap_or(driver);
        for weapon in gunnery.on_automatic(id) {
            if !gunnery.design(id).weapons[weapon.0].is_dropper() && gunnery.loaded(id, weapon).is_ok() {
                gunnery.fire_unaimed(&gunner, weapon);
            }
        }
    }
}

/// Someone at a car's guns.
#[derive(Clone, Copy, Deref)]
pub(crate) struct Gunner {
    pub car: VehicleId,
    pub seat: usize,
    #[deref]
    pub person: Person,
}

impl Gunnery<'_, '_> {
    /// All in the car but its passengers, the driver last.
    pub(crate) fn at_guns(&self, car: VehicleId) -> impl Iterator<Item = Gunner> {
        let crew = self
            .crews
            .aboard(car)
            .rev()
            .filter(move |&(seat, _)| self.design(car).crew[seat].role != Role::Passenger);
        crew.map(move |(seat, &person)| Gunner { car, seat, person })
    }

    /// Those of them who are fit to fire.
    pub(crate) fn gunners(&self, car: VehicleId) -> impl Iterator<Item = Gunner> {
        self.at_guns(car).filter(|it| it.is_able(self.now()))
    }

    /// On foot, acting ends movement for the turn, but for a flyer or a runner in full stride (BAS-69, POW-11).
    pub(crate) fn spend_action(&mut self, id: PersonId) {
        let has_another = id.is_driver() && self.take_second_action(id.player);
        let (turn, keeps_going) = (self.now().turn(), self.crews.state(id).is_in_full_stride());
        self.crews.get_mut(id).action = if has_another { Action::Ready } else { Action::Spent };
        match self.crews.whereabouts(id) {
            Whereabouts::Aboard { car, seat } => self.let_go_of_wires(car, seat),
            Whereabouts::Afoot(walker) if keeps_going || walker.wings().is_some() => {}
            Whereabouts::Afoot(_) => self.change_walker(id, |walker| walker.halted_in = Some(turn)),
        }
    }

    /// Whoever would use the car's next action.
    pub(crate) fn ready_gunner(&self, id: VehicleId) -> Result<Gunner, Refusal> {
        if self.records.is_out(id) {
            return Err(Refusal::KnockedOut);
        }
        let mut gunners = self.gunners(id).peekable();
        gunners.peek().ok_or(Refusal::NoGunner)?;
        gunners.find(|it| it.action == Action::Ready).ok_or(Refusal::NoAction)
    }

    /// Whether a weapon can be aimed and fired now, and by whom.
    pub(crate) fn ready_to_aim(&self, id: VehicleId, weapon: PartId) -> Result<Gunner, Refusal> {
        self.loaded(id, weapon)?;
        if self.arsenals[id].guns[weapon.0].automatic {
            Err(Refusal::OnAutomatic)
        } else {
            self.ready_gunner(id)
        }
    }

    /// Whether a weapon is in order and has yet to fire this turn.
    fn loaded(&self, id: VehicleId, weapon: PartId) -> Result<(), Refusal> {
        let (design, arsenal) = (self.design(id), &self.arsenals[id]);
        arsenal.in_order(design, &self.hulls[id], weapon)?;
        self.laps.may_open_fire(id.first_player())?;
        if design.weapons[weapon.0].mount == Mount::Turret && !self.turret_can_fire(id, self.now()) {
            return Err(Refusal::TurretDown);
        }
        if self.places[id].is_away() {
            return Err(Refusal::OutOfPlay);
        } else if design.weapons[weapon.0].is_a_bomb() {
            self.is_in_flight(id).then_some(()).ok_or(Refusal::NotFlying)?;
            (!self.gaits.of(id).is_upset()).then_some(()).ok_or(Refusal::AimBarred)?;
        }
        let fired = arsenal.guns[weapon.0].last_fired_turn == Some(self.now().turn());
        if fired { Err(Refusal::AlreadyFired) } else { Ok(()) }
    }

    fn on_automatic(&self, id: VehicleId) -> Vec<PartId> {
        let is_on = |weapon: &PartId| {
            !self.records.is_out(id)
                && self.laps.may_open_fire(id.first_player()).is_ok()
                && self.arsenals[id].guns[weapon.0].automatic
        };
        self.arsenals[id].usable(self.design(id), &self.hulls[id]).filter(is_on).collect()
    }

    /// A dropper needs no target, and ignores one.
    fn fire(
        &mut self,
        id: VehicleId,
        lead: PartId,
        target: Option<Target>,
        least: Chance,
    ) -> Result<(), Refusal> {
        let (gunner, design) = (self.ready_to_aim(id, lead)?, self.design(id));
        let shot = match design.weapons[lead.0].is_dropper() {
            true => None,
            false => Some(self.aim_for(least, &gunner, lead, target.ok_or(Refusal::NoSuchTarget)?)?),
        };
        if shot.as_ref().is_some_and(|shot| shot.odds.chance() < least) {
            return Ok(());
        }
        self.spend_action(gunner.id);
        for weapon in design.fired_with(lead) {
            if self.loaded(id, weapon).is_err() || self.arsenals[id].guns[weapon.0].automatic {
                continue;
            }
            // Under a smart link, a weapon that is somewhere else has its own line of fire.
            let is_aimed = design.aim_together(lead, weapon);
            let own = match design.weapons[weapon.0].is_beside(&design.weapons[lead.0]) {
                true => shot.clone(),
                false => target.and_then(|target| self.aim(&gunner, weapon, target).ok()),
            };
            match own.filter(|_| is_aimed) {
                Some(shot) => self.fire_aimed(&gunner, weapon, shot),
                None if design.weapons[weapon.0].is_a_bomb() => self.drop_bomb(&gunner, weapon),
                None if design.weapons[weapon.0].is_dropper() => self.drop_counter(id, weapon),
                None if !is_aimed && design.weapons[weapon.0].can_fire_blind() => {
                    self.fire_unaimed(&gunner, weapon)
                }
                None => {}
            }
        }
        Ok(())
    }

    /// One action switches a weapon and all that are linked to it.
    fn switch_automatic(&mut self, id: VehicleId, lead: PartId, on: bool) -> Result<(), Refusal> {
        let design = self.design(id);
        match design.weapons.get(lead.0).ok_or(Refusal::NoSuchWeapon)? {
            weapon if weapon.mount == Mount::Turret => return Err(Refusal::TurretAutomatic),
            weapon if !weapon.can_fire_blind() => return Err(Refusal::MustBeAimed),
            _ => {}
        }
        let gunner = self.ready_gunner(id)?;
        self.spend_action(gunner.id);
        for weapon in
            design.fired_with(lead).into_iter().filter(|weapon| design.weapons[weapon.0].can_fire_blind())
        {
            self.arsenals[id].guns[weapon.0].automatic = on;
            self.log.push(Event::Automatic { car: id, weapon, on });
        }
        Ok(())
    }
}
