//! What is earned in a match: kills (BAS-65), and a mutant's points (POW-05).

use super::Replay;
use crate::rules::Endurance;
use crate::sim::{Body, CarId, Deed, Event, Frame, Knockout};

/// A kill goes to whoever did damage no more than so many turns before.
const TURNS_OF_CREDIT: u32 = 10;

/// A player who was knocked out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kill {
    pub victim: CarId,
    pub cause: Knockout,
    pub by: Option<CarId>,
    /// Whether that one was on foot, and the victim in a vehicle.
    pub on_foot: bool,
}

impl Replay {
    /// In order.
    pub(crate) fn kills(&self) -> Vec<Kill> {
        let (mut kills, mut last_hurt) = (Vec::new(), vec![None; self.setup.cars.len()]);
        for frame in &self.frames {
            let (turn, player) = (frame.phase.turn(), |car| frame.car(car).player.unwrap_or(car));
            let is_afoot = |car| frame.car(car).walker().is_some();
            for event in &frame.events {
                match *event {
                    Event::Damaged { car, by: Some(by), .. }
                        if !self.setup.are_allies(player(car), player(by)) =>
                    {
                        last_hurt[car.index()] = Some((turn, player(by), is_afoot(by) && !is_afoot(car)));
                    }
                    Event::KnockedOut { car, cause } => {
                        let blow = last_hurt[car.index()].filter(|blow| turn - blow.0 <= TURNS_OF_CREDIT);
                        kills.push(Kill {
                            victim: player(car),
                            cause,
                            by: blow.map(|it| it.1),
                            on_foot: blow.is_some_and(|it| it.2),
                        });
                    }
                    _ => {}
                }
            }
        }
        kills
    }

    /// For using a power, for each kill with one, and for running out of endurance. `None` for a plain driver.
    pub(crate) fn mutant_points(&self, player: CarId) -> Option<u32> {
        self.setup.cars[player.index()].character.mutant.as_ref()?;
        let (mut has_used, mut was_spent, mut kills) = (false, false, 0);
        let mut last_hurt_by_a_power = vec![false; self.setup.cars.len()];
        for frame in &self.frames {
            let own = frame.car_of(player);
            was_spent |= frame.car(own).aura().is_some_and(|aura| aura.endurance == Endurance(0));
            let mut in_a_power = false;
            for event in &frame.events {
                in_a_power = starts_a_blow(frame, event, own).unwrap_or(in_a_power);
                match *event {
                    Event::Attempted { car, total, highest, .. } => {
                        has_used |= car == own && total <= highest
                    }
                    Event::Damaged { car, by: Some(by), .. }
                        if !frame.car(car).condition.burning || in_a_power =>
                    {
                        last_hurt_by_a_power[car.index()] = in_a_power && by == own;
                    }
                    Event::KnockedOut { car, .. } => {
                        kills += u32::from(car != own && last_hurt_by_a_power[car.index()])
                    }
                    _ => {}
                }
            }
        }
        let crew = &self.last().car(self.last().car_of(player)).crew;
        let survives = crew.iter().any(|person| person.aura.is_some() && person.health.any());
        Some(if survives { u32::from(has_used) + u32::from(was_spent) + kills } else { 0 })
    }
}

/// For an event that damage follows: whether that is the work of one of `own`'s powers.
fn starts_a_blow(frame: &Frame, event: &Event, own: CarId) -> Option<bool> {
    match *event {
        Event::Hurled { car, .. } => Some(car == own),
        Event::Did { deed: Deed::CarriedOff, .. } => {
            Some(frame.tornadoes.iter().any(|it| it.id.owner == own))
        }
        Event::Collided { with: Body::Car(_) | Body::Person(_), .. } | Event::Burst { .. } => Some(false),
        _ => event.shot().map(|_| false),
    }
}
