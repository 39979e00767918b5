//! What the kind of tire does to handling and on bad surfaces (CMP-46, CMP-47, COR-09, COR-12, COR-57).

use serde::{Deserialize, Serialize};

use super::{Difficulty, Handling, RuleSet, Speed, Surface};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tread {
    #[default]
    Plain,
    Radial,
    Slick,
    DragSlick,
    OffRoad,
    Snow,
    Studded,
}

/// The front tires and the back ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Treads(pub [Tread; 2]);

impl Tread {
    pub(crate) fn is_slick(self) -> bool {
        matches!(self, Self::Slick | Self::DragSlick)
    }

    fn is_radial_or_better(self) -> bool {
        self == Self::Radial || self.is_slick()
    }

    fn on_ice(self) -> i32 {
        match self {
            Self::Studded => -2,
            Self::Snow | Self::OffRoad => -1,
            _ => 0,
        }
    }
}

impl Treads {
    pub(crate) fn has_slicks(self) -> bool {
        self.count(Tread::is_slick) > 0
    }

    pub(crate) fn handling(self, rules: RuleSet, paved: bool) -> Handling {
        let (slicks, gripping) = (self.count(Tread::is_slick), self.count(Tread::is_radial_or_better));
        Handling(match (rules, slicks, gripping) {
            (_, 2, _) => 2,
            (RuleSet::Classic, 1, _) => 1,
            (RuleSet::Cornell, _, 1) => -1,
            (_, _, 2) => paved.into(),
            _ => (!paved && self.0 == [Tread::OffRoad; 2]).into(),
        })
    }

    /// The most acceleration that they can put down under `cornell` (COR-04).
    pub(crate) fn most_acceleration(self, dragster: bool) -> Speed {
        Speed::mph(match (self.count(Tread::is_slick), self.count(Tread::is_radial_or_better)) {
            _ if dragster && self.0[1] == Tread::DragSlick => 35,
            (2, _) => 25,
            (_, 2) => 20,
            _ => 15,
        })
    }

    /// A maneuver or hazard, made harder by the surface under these tires.
    pub(crate) fn raise(self, rules: RuleSet, surface: Surface, difficulty: Difficulty) -> Difficulty {
        match rules {
            _ if difficulty.0 <= 0 => difficulty,
            RuleSet::Classic if self.has_slicks() && surface.is_bad_for_slicks() => {
                difficulty + Difficulty(4)
            }
            RuleSet::Classic => surface.raise(difficulty),
            RuleSet::Cornell => {
                let adjustment = match surface {
                    _ if self.has_slicks() => self.adjustment(surface),
                    Surface::Sand | Surface::Dirt | Surface::Gravel => Difficulty(-self.studs()),
                    _ if surface.is_snow() => self.adjustment(Surface::Ice),
                    _ => self.adjustment(surface),
                };
                surface.raise(difficulty) + adjustment
            }
        }
    }

    /// COR-09. The worse axle counts.
    pub(super) fn adjustment(self, surface: Surface) -> Difficulty {
        Difficulty(match surface {
            Surface::Asphalt => 0,
            _ if self.has_slicks() => 1 + i32::from(surface.is_slippery()),
            Surface::Slush | Surface::Ice => self.0[0].on_ice().max(self.0[1].on_ice()),
            _ if surface.is_snow() => -self.studs(),
            _ => 0,
        })
    }

    /// How many of the rows of COR-07 are open to them on a surface.
    pub(super) fn rows(self, surface: Surface) -> usize {
        match surface {
            Surface::Asphalt => 7,
            _ if !surface.is_slippery() => {
                if self.has_slicks() {
                    5
                } else {
                    7
                }
            }
            _ if self.has_slicks() => 4,
            _ if self.0 == [Tread::Studded; 2] => 7,
            _ if self.count(|tread| matches!(tread, Tread::Snow | Tread::Studded)) == 2 => 6,
            _ => 5,
        }
    }

    fn studs(self) -> i32 {
        (self.0 == [Tread::Studded; 2]).into()
    }

    fn count(self, is: impl Fn(Tread) -> bool) -> usize {
        self.0.into_iter().filter(|&tread| is(tread)).count()
    }
}
