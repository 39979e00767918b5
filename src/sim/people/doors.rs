//! Getting out of a car and into one (BAS-48, BAS-69, CMP-54).

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Deed, Footwork, Posture, Walker};
use crate::character::Ability;
use crate::garage::{Perk, Role};
use crate::rules::chart::PHASES;
use crate::rules::on_foot::PERSON_HALF;
use crate::rules::{Pose, Speed, Tick};
use crate::sim::PlayerId;
use crate::sim::damage::Damage;
use crate::sim::damage::hull::Hull;
use crate::sim::driving::Driving;
use crate::sim::people::seating::Crews;
use crate::sim::state::orders::Orders;
use crate::sim::state::stage::Clock;
use crate::sim::{Body, PersonId, Refusal, VehicleId, Whereabouts};

/// In phases.
const BOARDING: u32 = 3 * PHASES;
const STARTING: u32 = 3 * PHASES;
const SHELL_SWINGS: u32 = 5 * PHASES;
/// Where someone who gets out can stand, as (ahead, to the left): beside the car, or if there is no room, at an end.
const DOORS: [Vec2; 4] =
    [Vec2::new(0.0, 0.45), Vec2::new(0.0, -0.45), Vec2::new(-0.3, 0.45), Vec2::new(-0.3, -0.45)];
const ENDS: [Vec2; 2] = [Vec2::new(-0.7, 0.0), Vec2::new(0.7, 0.0)];

/// The body of a car without doors. Unless it is down, the front and sides have no armor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shell {
    #[default]
    Down,
    UpFrom(Tick),
    DownFrom(Tick),
}

/// A shell that is fully up, over a driver who has thought better of it, comes down again.
pub(crate) fn lower_shells(
    mut cars: Query<(&VehicleId, &mut Hull)>,
    crews: Crews,
    orders: Res<Orders>,
    clock: Res<Clock>,
) {
    let now = clock.0.tick;
    for (&id, mut hull) in &mut cars {
        let is_staying = || {
            crews.aboard(id).any(|it| it.1.is_conscious())
                && crews.aboard(id).all(|it| orders.footwork(it.1.id).next().is_none())
        };
        if matches!(hull.shell, Shell::UpFrom(due) if now > due) && is_staying() {
            hull.shell = Shell::DownFrom(now.later(SHELL_SWINGS));
        }
    }
}

pub(crate) fn close_shells(mut hulls: Query<&mut Hull>, clock: Res<Clock>) {
    for mut hull in &mut hulls {
        if matches!(hull.shell, Shell::DownFrom(due) if clock.0.tick >= due) {
            hull.shell = Shell::Down;
        }
    }
}

/// On someone who has just jumped from a car at this speed.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(crate) struct Jumped(Speed);

/// Before the car moves.
pub(crate) fn bail_out(mut damage: Damage, orders: Res<Orders>, mut commands: Commands) {
    let mut taken: Vec<Vec2> = damage.people_on_foot().map(|it| it.1.pose.at).collect();
    for id in damage.setup().people() {
        let Some((car, seat)) = damage.crews.seat_of(id) else {
            continue;
        };
        for work in orders.footwork(id) {
            let exit = match work {
                Footwork::BailOut if damage.is_in_flight(car) => damage.eject(id, car, seat).map(Some),
                Footwork::BailOut => {
                    damage.open_the_door(id, car, seat, &taken).map(|it| it.map(Walker::new))
                }
                _ => Err(Refusal::NotOnFoot),
            };
            match exit {
                Err(reason) => damage.log.refuse(id, reason),
                Ok(None) => {}
                Ok(Some(walker)) => {
                    taken.push(walker.pose.at);
                    damage.crews.get_mut(id).standing_in = false;
                    damage.crews.send(&mut commands, id, Whereabouts::Afoot(walker));
                    if walker.is_in_play() {
                        commands.entity(damage.crews.entity(id)).insert(Jumped(damage.motions[car].speed));
                    }
                    damage.log.did(id, if walker.is_in_play() { Deed::BailsOut } else { Deed::Ejects });
                    break;
                }
            }
        }
    }
}

pub(crate) fn hit_the_ground(jumps: Query<&Jumped>, mut damage: Damage, mut commands: Commands) {
    for id in damage.setup().people() {
        if let Ok(&Jumped(speed)) = jumps.get(damage.crews.entity(id)) {
            commands.entity(damage.crews.entity(id)).remove::<Jumped>();
            damage.tumble(id, speed);
        }
    }
}

/// As a phase begins, so that its orders go to the car that each player has by then. One person gets in a phase for each
/// car and player, so that the next finds that seat taken.
pub(crate) fn finish_boarding(mut damage: Damage, mut commands: Commands) {
    let mut changing: Vec<(PlayerId, Option<VehicleId>, VehicleId)> = Vec::new();
    for id in damage.all_walkers() {
        let Some(Posture::Boarding { car, until }) = damage.walker(id).map(|it| it.posture) else { continue };
        if changing.iter().any(|&(player, old, new)| player == id.player || old == Some(car) || new == car) {
            continue;
        }
        match damage.may_board(id, car) {
            Err(reason) => {
                damage.change_walker(id, |walker| walker.posture = Posture::Upright);
                damage.log.refuse(id, reason);
            }
            Ok(seat) if damage.now() >= until => {
                changing.push((id.player, damage.crews.car_of(id.player), car));
                damage.sit_down(&mut commands, id, car, seat);
            }
            Ok(_) => {}
        }
    }
}

impl Driving<'_, '_> {
    /// The seat that someone would get: in their own car, in one that they take, or as a teammate's passenger.
    pub(crate) fn seat_for(&self, id: PersonId, car: VehicleId) -> Result<usize, Refusal> {
        if !self.stage.has_car(car) {
            return Err(Refusal::NoSuchTarget);
        }
        let conscious =
            |car| self.crews.aboard(car).filter(|it| it.1.is_conscious()).map(|it| it.1.id.player);
        let (seats, own) = (&self.design(car).crew, self.crews.car_of(id.player));
        let is_free = |&seat: &usize| self.crews.in_seat(car, seat).is_none_or(|it| !it.is_conscious());
        let is_a_stranger = |player| !self.stage.are_allies(player, id.player);
        let has_a_place = car == id.player.first_car()
            && (seats[id.index()].role != Role::Passenger || conscious(car).next().is_some());
        let first = if has_a_place { id.index() } else { 0 };
        let seat = match own {
            _ if !self.can_drive(car)
                || self.is_in_flight(car)
                || !self.motions[car].speed.is_zero()
                || conscious(car).any(is_a_stranger) =>
            {
                return Err(Refusal::NotVacant);
            }
            Some(own) if own == car => (first..seats.len()).chain(0..first).find(is_free),
            _ if conscious(car).any(|it| Some(it) == self.crews.controller(car)) => {
                (0..seats.len()).filter(|&seat| seats[seat].role == Role::Passenger).find(is_free)
            }
            // A player has one car at a time.
            Some(own) if conscious(own).any(|it| it == id.player) => return Err(Refusal::CrewAboard),
            _ => Some(0),
        };
        seat.ok_or(Refusal::NoSeat)
    }

    pub(super) fn start_boarding(&self, id: PersonId, car: VehicleId) -> Result<Posture, Refusal> {
        self.may_board(id, car).map(|_| Posture::Boarding { car, until: self.now().later(BOARDING) })
    }

    fn may_board(&self, id: PersonId, car: VehicleId) -> Result<usize, Refusal> {
        let seat = self.seat_for(id, car)?;
        match self.walker(id) {
            _ if self.records[id.player].out.is_some() => Err(Refusal::KnockedOut),
            _ if !self.crews.get(id).is_able(self.now()) => Err(Refusal::NoDriver),
            Some(walker) if walker.is_next_to(self.footprint(Body::Car(car))) => Ok(seat),
            _ => Err(Refusal::OutOfRange),
        }
    }
}

impl Damage<'_, '_> {
    /// Where someone lands: by their own door if they can, and not on the spots that are `taken`. Under a shell
    /// there is no way out yet, and the first order lifts it.
    fn open_the_door(
        &mut self,
        id: PersonId,
        car: VehicleId,
        seat: usize,
        taken: &[Vec2],
    ) -> Result<Option<Pose>, Refusal> {
        let (now, person, pose) = (self.now(), self.crews.get(id), self.places[car].pose);
        if !person.is_conscious() || person.is_stunned(now) {
            return Err(Refusal::NoDriver);
        }
        match self.hulls[car].shell {
            _ if !self.design(car).has(Perk::Shell) || person.is_desolid() => {}
            Shell::UpFrom(due) if now >= due => {}
            Shell::UpFrom(_) => return Ok(None),
            Shell::Down | Shell::DownFrom(_) => {
                self.hulls[car].shell = Shell::UpFrom(now.later(SHELL_SWINGS));
                self.log.did(id, Deed::LiftsShell);
                return Ok(None);
            }
        }
        let side = if seat.is_multiple_of(2) { Vec2::ONE } else { Vec2::new(1.0, -1.0) };
        let open = |exit: &Vec2| Some(pose.point(exit * side)).filter(|&at| self.has_room_for_a_person(at));
        let crowd = |at: &Vec2| taken.iter().filter(|it| it.distance(*at) < PERSON_HALF.x).count();
        let at = DOORS.iter().filter_map(open).min_by_key(crowd).or_else(|| ENDS.iter().find_map(open));
        Ok(Some(Pose { at: at.ok_or(Refusal::NoRoom)?, ..pose }))
    }

    /// Anyone who is out cold in the seat is left where the newcomer stood.
    fn sit_down(&mut self, commands: &mut Commands, id: PersonId, car: VehicleId, seat: usize) {
        let (now, door) = (self.now(), self.footprint(Body::Person(id)).pose);
        [Ability::Flight, Ability::SuperRunning].into_iter().for_each(|power| self.let_lapse(id, power));
        if let Some(body) = self.crews.in_seat(car, seat).map(|it| it.id) {
            let lying = Walker { posture: Posture::Prone, ..Walker::new(door) };
            self.crews.send(commands, body, Whereabouts::Afoot(lying));
            self.log.did(body, Deed::PulledOut);
        }
        if self.crews.at_wheel(car, now).is_none() {
            self.motions[car].starts_at = now.later(STARTING);
        }
        if self.hulls[car].shell != Shell::Down {
            self.hulls[car].shell = Shell::DownFrom(now.later(SHELL_SWINGS));
        }
        self.crews.send(commands, id, Whereabouts::Aboard { car, seat });
        if seat == 0 {
            self.crews.hand_over(commands, car, Some(id.player));
        }
        self.log.did(id, if seat == 0 { Deed::Boards } else { Deed::TakesASeat });
    }
}
