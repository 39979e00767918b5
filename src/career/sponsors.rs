//! Sponsors, who pay for a fight that is driven their way.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::booking::HERO;
use super::{Career, Kind, Knack, Offer, Piece, Spare, Tone};
use crate::files::Shelf;
use crate::rules::Dollars;
use crate::sim::{Body, Contest, Event, Frame};

/// A goal that is met so often in one season earns the sponsor's rare part.
pub(crate) const TIMES_FOR_THE_PRIZE: u32 = 3;
const SUITORS: usize = 3;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sponsor {
    pub name: String,
    pub pitch: String,
    /// In words, and as it is measured.
    pub goal: String,
    feat: Feat,
    pub figure: i32,
    /// In percent of the division's budget.
    pays: i32,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Feat {
    /// These are in mph.
    Ram,
    TopSpeed,
    FastGate,
    /// These are counted.
    Hits,
    SkidsHeld,
    GatesBeforeFiring,
    /// The most damage in one hit.
    Blow,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Deal {
    name: String,
    pub prize: Option<Piece>,
    /// How often its goal has been met.
    pub met: u32,
}

impl Sponsor {
    pub(super) fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct File {
            sponsors: Vec<Sponsor>,
        }
        static ALL: LazyLock<Vec<Sponsor>> =
            LazyLock::new(|| Shelf::Career.parsed::<File>("sponsors").sponsors);
        &ALL
    }

    /// In the list, which gives it a color.
    pub(crate) fn place(&self) -> usize {
        Self::all().iter().position(|it| it.name == self.name).unwrap_or(0)
    }

    /// How near the player has come to its `figure`.
    pub(crate) fn progress(&self, frames: &[Frame]) -> i32 {
        let events = || frames.iter().flat_map(|frame| frame.events_of(HERO));
        let best = |figure: fn(&Event) -> Option<f32>| events().filter_map(figure).fold(0.0, f32::max) as i32;
        let count = |counts: fn(&Event) -> bool| events().filter(|it| counts(it)).count() as i32;
        match self.feat {
            Feat::Ram => best(|it| match it {
                Event::Collided { with: Body::Car(_), speed, .. } => Some(speed.as_mph()),
                _ => None,
            }),
            Feat::TopSpeed => {
                let speeds = frames.iter().filter_map(|it| Some(it.car(it.car_of(HERO)?).speed.as_mph()));
                speeds.fold(0.0, f32::max) as i32
            }
            Feat::FastGate => {
                best(|it| if let Event::TookGate { speed, .. } = it { Some(speed.as_mph()) } else { None })
            }
            Feat::Hits => count(|it| matches!(it.shot(), Some((Body::Car(_), Some(_))))),
            Feat::SkidsHeld => {
                count(|it| matches!(it, Event::Strained { roll: Some(roll), .. } if roll.passed()))
            }
            Feat::GatesBeforeFiring => {
                let quiet = events().take_while(|it| it.shot().is_none());
                quiet.filter(|it| matches!(it, Event::TookGate { .. })).count() as i32
            }
            Feat::Blow => best(|it| Some(it.shot()?.1?.0 as f32)),
        }
    }
}

impl Deal {
    pub(crate) fn sponsor(&self) -> &'static Sponsor {
        Sponsor::all().iter().find(|it| it.name == self.name).unwrap_or(&Sponsor::all()[0])
    }
}

impl Career {
    pub(crate) fn sponsor_s_pay(&self, sponsor: &Sponsor) -> Dollars {
        let charm = if self.hero.knack == Some(Knack::Showman) { 200 } else { 100 };
        self.division().budget.percent(sponsor.pays).percent(charm)
    }

    /// The one whose goal can be met in this event.
    pub(crate) fn sponsor_for(&self, offer: &Offer) -> Option<&'static Sponsor> {
        let sponsor = self.deal.as_ref()?.sponsor();
        let lacks_gates =
            matches!(sponsor.feat, Feat::FastGate | Feat::GatesBeforeFiring) && offer.event != Contest::Gates;
        (!lacks_gates && !matches!(offer.kind, Kind::Mission | Kind::RoadFight)).then_some(sponsor)
    }

    /// The last season's deal ends.
    pub(super) fn court_sponsors(&mut self) {
        let mut free: Vec<&Sponsor> = Sponsor::all().iter().collect();
        let mut draw = |_| {
            let name = free.remove(self.dice.pick(free.len())).name.clone();
            Deal { name, prize: self.draw_prize(true), met: 0 }
        };
        (self.suitors, self.deal) = ((0..SUITORS).map(&mut draw).collect(), None);
    }

    pub(super) fn sign(&mut self, suitor: usize) {
        let deal = std::mem::take(&mut self.suitors).swap_remove(suitor);
        self.chronicle(format!("{} signs with {}.", self.hero.character.name, deal.name));
        self.deal = Some(deal);
    }

    pub(super) fn face_the_sponsor(&mut self, offer: &Offer, frames: &[Frame]) {
        let Some(sponsor) = self.sponsor_for(offer) else { return };
        let (progress, pay) = (sponsor.progress(frames), self.sponsor_s_pay(sponsor));
        let Some(deal) = self.deal.as_mut().filter(|_| progress >= sponsor.figure) else {
            return self.tell(
                Tone::Plain,
                format!("{} pays nothing: {progress} of {}.", sponsor.name, sponsor.figure),
            );
        };
        deal.met += 1;
        let prize = deal.prize.filter(|_| deal.met == TIMES_FOR_THE_PRIZE);
        self.cash += pay;
        self.tell(Tone::Good, format!("{} is pleased, and pays {pay}.", sponsor.name));
        if let Some(piece) = prize {
            self.tell(Tone::Good, format!("They send a crate as well: {}.", piece.in_words()));
            self.shelve(Spare::won(piece, &sponsor.name));
        }
    }
}
