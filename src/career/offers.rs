//! The events that a week offers.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::league::Rival;
use super::{Career, Division, League, OwnedCar, Piece};
use crate::character::{Character, Skill};
use crate::rules::Dollars;
use crate::sim::Contest;
use crate::sim::{DriverKind, Temperament};

/// In percent of what the entries cost (BAS-68): the least, and what each grade of talent and a hot zone add.
const LEAST_PURSE: i32 = 50;
const FOR_TALENT: i32 = 10;
const FOR_RADIATION: i32 = 30;
const FINAL_PURSE: i32 = 110;
/// Amateur Night is for the wrecks, and this much besides.
const AMATEUR_PURSE: i32 = 10;
/// In percent of the division's budget.
const MISSION_PAY: i32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Duel,
    #[display("Free-for-all")]
    Melee,
    #[display("Team fight")]
    Teams,
    #[display("Hot zone")]
    HotZone,
    Race,
    Mission,
    /// On the same night as another event, and for each other's cars.
    #[display("Grudge match")]
    Grudge,
    /// Against a division's champion.
    #[display("Title match")]
    Final,
    /// On the way to an event, with no referee.
    #[display("Road fight")]
    RoadFight,
}

impl Kind {
    /// How many take part, besides the player.
    pub(super) fn rivals(self) -> usize {
        match self {
            Self::Mission => 0,
            Self::Duel | Self::Grudge | Self::Final | Self::RoadFight => 1,
            Self::HotZone => 2,
            Self::Melee | Self::Teams | Self::Race => 3,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Offer {
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "Contest::is_knockout")]
    pub event: Contest,
    pub(super) division: usize,
    /// The name of an arena, or of a mission.
    pub venue: String,
    /// The player's teammate first, in a team fight.
    pub entrants: Vec<Entrant>,
    pub purse: Dollars,
    /// For the winner.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prize: Option<Piece>,
    pub(super) seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entrant {
    pub character: Character,
    /// Its name among the league's cars.
    pub car: String,
    pub ai: DriverKind,
    pub temperament: Option<Temperament>,
    pub(super) talent: usize,
}

impl Entrant {
    /// As new. A rival's has their own name and paint, unless the league has lent it.
    pub(crate) fn owned_car(&self) -> OwnedCar {
        let car = League::car(&self.car);
        let Some(rival) =
            League::rival(&self.character.name).filter(|_| self.car != League::get().divisions[0].car)
        else {
            return car.clone();
        };
        rival.driving(&self.car)
    }
}

impl Offer {
    pub(crate) fn division(&self) -> &'static Division {
        &League::get().divisions[self.division]
    }

    pub(crate) fn is_amateur_night(&self) -> bool {
        self.division == 0 && self.kind == Kind::Melee
    }

    /// Whether everyone drives what they are given.
    pub(crate) fn has_its_own_cars(&self) -> bool {
        self.is_amateur_night() || self.kind == Kind::Mission
    }

    /// The class at the middle of a hot zone.
    pub(crate) fn radiation(&self) -> Option<u8> {
        (self.kind == Kind::HotZone).then_some(self.division().radiation)
    }

    pub(crate) fn title(&self) -> String {
        match self.kind {
            _ if self.is_amateur_night() => "Amateur Night".to_owned(),
            kind => kind.to_string(),
        }
    }

    pub(crate) fn opponents(&self) -> &[Entrant] {
        self.entrants.get(usize::from(self.kind == Kind::Teams)..).unwrap_or_default()
    }

    /// From 1 to 5: the best opponent, the number of them, and the fallout.
    pub(crate) fn risk(&self) -> usize {
        let best = self.opponents().iter().map(|it| it.talent).max().unwrap_or(1);
        let more = matches!(self.kind, Kind::Melee | Kind::HotZone | Kind::Grudge);
        (1 + best + usize::from(more) + usize::from(self.kind == Kind::HotZone)).min(5)
    }
}

impl Career {
    /// Whether winning it is a step toward the champion.
    pub(crate) fn counts(&self, offer: &Offer) -> bool {
        offer.division == self.division
            && !matches!(offer.kind, Kind::Mission | Kind::RoadFight | Kind::Final)
    }

    /// What a place in it is worth to the player, counted from 0.
    pub(crate) fn points_for(&self, offer: &Offer, place: usize) -> u32 {
        let has_the_nemesis = offer.opponents().iter().any(|it| self.is_the_nemesis(&it.character.name));
        self.points_for_anyone(offer, place) + u32::from(has_the_nemesis && place == 0 && self.counts(offer))
    }

    /// Its risk to the winner, and half to the second of several.
    pub(super) fn points_for_anyone(&self, offer: &Offer, place: usize) -> u32 {
        match place {
            _ if !self.counts(offer) => 0,
            0 => offer.risk() as u32,
            1 if offer.kind != Kind::Teams && offer.entrants.len() > 1 => offer.risk() as u32 / 2,
            _ => 0,
        }
    }

    pub(super) fn offer(&self, kind: Kind, venue: &str, rivals: &[&'static Rival], seed: u64) -> Offer {
        let has_gates = matches!(kind, Kind::Duel | Kind::Melee | Kind::Teams | Kind::Final);
        let mut offer = Offer {
            kind,
            event: if has_gates { Contest::Gates } else { Contest::Knockout },
            division: self.division,
            venue: venue.to_owned(),
            entrants: rivals.iter().map(|rival| self.entrant(rival)).collect(),
            purse: Dollars::ZERO,
            prize: None,
            seed,
        };
        if offer.is_amateur_night() {
            offer.entrants.iter_mut().for_each(|it| it.car.clone_from(&self.division().car));
        }
        let talent = offer.opponents().iter().map(|it| it.talent as i32).max().unwrap_or(0);
        let percent = match kind {
            Kind::Mission => MISSION_PAY,
            Kind::RoadFight => 0,
            Kind::Final => FINAL_PURSE,
            _ if offer.is_amateur_night() => AMATEUR_PURSE,
            Kind::HotZone => LEAST_PURSE + FOR_TALENT * talent + FOR_RADIATION,
            _ => LEAST_PURSE + FOR_TALENT * talent,
        };
        let others: Dollars = offer.entrants.iter().map(|it| League::car(&it.car).vehicle().cost).sum();
        offer.purse = (self.division().budget + others).percent(percent);
        offer
    }

    fn entrant(&self, rival: &'static Rival) -> Entrant {
        let (grades, talent) = (&League::get().grades, self.talent(rival));
        let grade = &grades[(self.division().grade + talent).min(grades.len() - 1)];
        let mut character = rival.character(grade);
        if self.standing(&rival.name).is_some_and(|it| it.has_grudge) || self.is_the_nemesis(&rival.name) {
            character.set_level(Skill::Gunner, Some(character.ranks(Skill::Gunner)));
        }
        let car = rival.car(self.division()).clone();
        Entrant { character, car, ai: grade.ai, temperament: rival.temperament, talent }
    }
}
