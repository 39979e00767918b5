//! What sets one AI driver apart from another: what it values, and how well it judges.

use std::ops::Index;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::weights::{Tuning, Weight, Weights};
use crate::garage::Vehicle;
use crate::rules::aircraft::HOVERS_UP_TO;
use crate::rules::{Class, Speed};
use crate::sim::{DriverKind, Entry, PlayerId, Snapshot, Temperament};

/// In points of damage.
const USUAL_VOLLEY: f32 = 7.0;
/// The fastest that it will go in a fight.
pub(super) const FULL_PACE: Speed = Speed::mph(60);

#[derive(Clone, Copy)]
pub(super) struct Personality {
    driver: DriverKind,
    weights: Weights,
    /// Those that it changes to while only a knockout can beat it.
    guard: Weights,
    /// The nearest and the farthest that it likes its target, in inches.
    pub range: [f32; 2],
    /// Anything slower feels like dawdling.
    pub cruise: Speed,
    /// The fastest that it will go.
    pub pace: Speed,
    /// In a race, the most that it asks of a corner, as a share of its safe speed.
    pub daring: f32,
    /// What it counts a trap as, in points of damage.
    pub trap: f32,
    /// How far out its scores may be, in points.
    blur: f32,
    /// How many changes to its best idea it tries in each phase.
    pub effort: usize,
    /// Whether it expects rivals to steer for it, waits for a good shot, and aims at tires.
    pub is_seasoned: bool,
    pub fights: bool,
}

impl Index<Weight> for Personality {
    type Output = f32;

    fn index(&self, weight: Weight) -> &f32 {
        &self.weights[weight]
    }
}

impl Personality {
    pub(super) fn of(entry: &Entry, has_gates: bool, tuning: &Tuning) -> Self {
        let own = Self::veteran(&entry.vehicle, has_gates, tuning).with_skill(entry.driver);
        entry.temperament.map_or(own, |it| own.with_temperament(it))
    }

    pub(super) fn veteran(vehicle: &Vehicle, has_gates: bool, tuning: &Tuning) -> Self {
        let [weights, guard] = if has_gates { [tuning.gates, tuning.guard] } else { [tuning.knockout; 2] };
        let own = Self {
            driver: DriverKind::Veteran,
            weights,
            guard,
            range: [0.0, 3.0],
            cruise: Speed::mph(if has_gates { 45 } else { 30 }),
            pace: FULL_PACE,
            daring: 1.12,
            trap: 7.0,
            blur: 0.0,
            effort: 40,
            is_seasoned: true,
            fights: true,
        };
        let own = if vehicle.build.class.is_an_aircraft() { own.in_the_air(vehicle) } else { own };
        // Scores are in points of damage, so beside heavy guns a gate would count for nothing.
        let guns = if has_gates { (USUAL_VOLLEY / heaviest_volley(vehicle)).min(1.0) } else { 1.0 };
        // A skid that a car shrugs off can kill a rider.
        let skids = if vehicle.build.class.is_ridden() { 3.0 } else { 1.0 };
        own.scaled([(Weight::Bloodlust, guns), (Weight::SelfRegard, guns), (Weight::Prudence, skids)])
    }

    /// Nothing is in its way, and from too near a shot is too steep.
    fn in_the_air(self, vehicle: &Vehicle) -> Self {
        let above_a_stall = |mph| vehicle.drive.stall.map(|it| it + Speed::mph(mph));
        // A helicopter that fears a ram only runs, and is shot in the back.
        let fear = if vehicle.build.class == Class::Helicopter { 0.0 } else { 1.0 };
        Self {
            range: [2.5, 4.5],
            cruise: above_a_stall(20).unwrap_or(HOVERS_UP_TO),
            pace: above_a_stall(50).unwrap_or(self.pace),
            ..self.ramming_times(0.0).scaled([
                (Weight::Tangle, 4.0),
                (Weight::Prudence, 2.0),
                (Weight::FearOfRams, fear),
            ])
        }
    }

    fn with_skill(self, driver: DriverKind) -> Self {
        match driver {
            DriverKind::Rookie => Self {
                driver,
                daring: 0.84,
                blur: 4.0,
                effort: 0,
                is_seasoned: false,
                pace: Speed::mph(50),
                ..self.ramming_times(0.25).scaled([
                    (Weight::SelfRegard, 0.3),
                    (Weight::Tangle, 3.0),
                    (Weight::Prudence, 0.4),
                ])
            },
            DriverKind::Ace => Self { driver, daring: 1.25, effort: 4 * self.effort, ..self },
            _ => self,
        }
    }

    fn with_temperament(self, temperament: Temperament) -> Self {
        match temperament {
            Temperament::Rammer => Self {
                range: [0.0, 1.0],
                ..self.ramming_times(4.0).scaled([(Weight::Tangle, 0.0), (Weight::SelfRegard, 0.4)])
            },
            Temperament::Sniper => {
                Self { range: [5.0, 8.0], ..self.ramming_times(0.0).scaled([(Weight::Tangle, 4.0)]) }
            }
            Temperament::Trapper => Self { trap: 24.0, ..self.ramming_times(0.6) },
            Temperament::Showboat => {
                Self { cruise: Speed::mph(45), ..self.scaled([(Weight::Prudence, 0.5)]) }
            }
        }
    }

    pub(super) fn pacifist(self) -> Self {
        Self { fights: false, pace: FULL_PACE, ..self.ramming_times(0.0) }
    }

    pub(super) fn eager(self) -> Self {
        self.scaled([(Weight::Closing, 2.0), (Weight::Aim, 2.0)])
    }

    /// `nerve` is 0 for its usual self. With more, it minds a collision less, and wants its guns on the rival more.
    pub(super) fn emboldened(self, nerve: f32) -> Self {
        let fears = [Weight::FearOfRams, Weight::FearOfCrossing, Weight::NearMiss, Weight::Tangle];
        let zeal = 1.0 + nerve / 2.0;
        self.scaled(fears.map(|it| (it, 1.0 / (1.0 + nerve))))
            .scaled([(Weight::SelfRegard, 1.0 / zeal), (Weight::Aim, zeal), (Weight::Bloodlust, zeal)])
            .ramming_times(zeal)
    }

    /// A car that can only ram is out once it cannot move, so a skid that costs a tire costs the match.
    pub(super) fn without_guns(self) -> Self {
        self.scaled([(Weight::Prudence, if self.is_seasoned { 3.0 } else { 1.0 })])
    }

    pub(super) fn on_guard(self) -> Self {
        Self { weights: self.guard, ..self }
    }

    pub(super) fn cruising_at_least(self, speed: Speed) -> Self {
        Self { cruise: self.cruise.max(speed), ..self }
    }

    /// What a phase later is worth.
    pub(super) fn discount(&self) -> f32 {
        1.0 / (1.0 + self[Weight::Impatience])
    }

    /// Whether it is too busy driving to shoot in this second.
    pub(super) fn is_flustered(self, seen: &Snapshot, player: PlayerId) -> bool {
        let is_in_a_plane = seen.car_of(player).is_some_and(|it| it.place.build.class == Class::Plane);
        let share = match self.driver {
            // There a pass is rare and short.
            DriverKind::Rookie if seen.gates().is_some() || is_in_a_plane => 0.5,
            DriverKind::Rookie if is_a_knockout(seen) => 0.875,
            DriverKind::Rookie => 0.8,
            _ => 0.0,
        };
        whims(seen, player).random::<f32>() < share
    }

    /// The errors in this second's scores.
    pub(super) fn misjudgments(self, seen: &Snapshot, player: PlayerId) -> impl FnMut() -> f32 + use<> {
        let mut whims = whims(seen, player);
        move || self.blur * (whims.random::<f32>() * 2.0 - 1.0)
    }

    fn ramming_times(self, factor: f32) -> Self {
        self.scaled([(Weight::Ramming, factor), (Weight::PlatedRamming, factor)])
    }

    fn scaled(mut self, factors: impl IntoIterator<Item = (Weight, f32)>) -> Self {
        for (weight, factor) in factors {
            self.weights[weight] *= factor;
            self.guard[weight] *= factor;
        }
        self
    }
}

fn heaviest_volley(vehicle: &Vehicle) -> f32 {
    let batteries = vehicle.batteries().into_iter();
    batteries.map(|it| it.lead(vehicle).typical_damage() * it.volley(vehicle) as f32).fold(0.1, f32::max)
}

/// They follow from the seed and the clock, so a resumed match plays on the same, and last the second, so that a mistake is carried through.
fn whims(seen: &Snapshot, player: PlayerId) -> Xoshiro256PlusPlus {
    let moment = u64::from(seen.tick().turn()) << 8 | player.index() as u64;
    Xoshiro256PlusPlus::seed_from_u64(seen.setup.seed.rotate_left(32) ^ moment)
}

/// A plain fight, with no gates, laps or mission.
pub(super) fn is_a_knockout(seen: &Snapshot) -> bool {
    seen.gates().is_none() && seen.setup.mission.is_none() && seen.setup.laps.is_none()
}
