//! What sets one AI driver apart from another: what it values, and how well it judges.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::garage::Vehicle;
use crate::rules::Speed;
use crate::sim::{DriverKind, Entry, PlayerId, Snapshot, Temperament};

/// In points of damage.
const USUAL_VOLLEY: f32 = 7.0;

#[derive(Clone, Copy)]
pub(super) struct Personality {
    /// How much damage taken weighs against damage dealt.
    pub self_regard: f32,
    /// What a point dealt by ramming is worth.
    pub ramming: f32,
    /// How much more than usual it expects a rival to try a ram.
    pub fear_of_rams: f32,
    /// How much a chance of losing control puts it off.
    pub prudence: f32,
    /// The nearest and the farthest that it likes its target, in inches.
    pub range: [f32; 2],
    /// Anything slower feels like dawdling.
    pub cruise: Speed,
    /// What it counts a trap as, in points of damage.
    pub trap: f32,
    /// How far out its scores may be, in points.
    pub blur: f32,
    /// Whether it expects rivals to steer for it, waits for a good shot, and aims at tires.
    pub is_seasoned: bool,
    /// What a collision costs besides its damage, in time spent getting free.
    pub tangle: f32,
    /// What a second costs for each mph short of its cruising speed, each degree off target, and each inch too far.
    pub briskness: f32,
    pub aim: f32,
    pub closing: f32,
    /// How much more damage counts on thin armor than on thick.
    pub focus: f32,
    /// What a phase later is worth, since rivals will not really hold their course.
    pub discount: f32,
    /// What a point of damage dealt by a shot is worth.
    pub bloodlust: f32,
    /// The fastest that it will go.
    pub pace: Speed,
    pub fights: bool,
}

impl Personality {
    pub(super) const SOUND: Self = Self {
        self_regard: 0.7,
        ramming: 0.7,
        fear_of_rams: 1.0,
        prudence: 1.0,
        range: [0.0, 3.0],
        cruise: Speed::mph(20),
        trap: 7.0,
        blur: 0.0,
        is_seasoned: true,
        tangle: 3.0,
        briskness: 0.3,
        aim: 0.025,
        closing: 0.35,
        focus: 20.0,
        discount: 0.93,
        bloodlust: 1.0,
        pace: Speed::mph(60),
        fights: true,
    };

    pub(super) fn of(entry: &Entry) -> Self {
        let own = match entry.temperament {
            None => Self::SOUND,
            Some(Temperament::Rammer) => Self {
                ramming: 2.0,
                tangle: 0.0,
                self_regard: 0.4,
                range: [0.0, 1.0],
                cruise: Speed::mph(30),
                ..Self::SOUND
            },
            Some(Temperament::Sniper) => {
                Self { ramming: 0.0, tangle: 30.0, self_regard: 1.0, range: [5.0, 8.0], ..Self::SOUND }
            }
            Some(Temperament::Trapper) => Self { trap: 24.0, ramming: 0.4, ..Self::SOUND },
            Some(Temperament::Showboat) => Self { prudence: 0.5, cruise: Speed::mph(45), ..Self::SOUND },
        };
        // A skid that a car shrugs off can kill a rider.
        let own = Self {
            prudence: own.prudence * if entry.vehicle.build.class.is_ridden() { 3.0 } else { 1.0 },
            ..own
        };
        match entry.driver {
            DriverKind::Rookie => Self {
                self_regard: own.self_regard * 0.3,
                prudence: own.prudence * 0.5,
                blur: 4.0,
                is_seasoned: false,
                ..own
            },
            DriverKind::Ace => Self {
                self_regard: own.self_regard * 3.3,
                prudence: own.prudence * 1.35,
                range: [own.range[0], own.range[1] * 1.5],
                cruise: own.cruise + Speed::STEP,
                briskness: own.briskness * 0.55,
                discount: 0.905,
                ..own
            },
            _ => own,
        }
    }

    /// In a knockout, whoever parks has the steadier guns: it pays to keep moving, and to stay out of a shoving match.
    pub(super) fn wary_of_parked_guns(self) -> Self {
        Self { self_regard: 1.2, ramming: 0.4, tangle: 8.0, cruise: Speed::mph(30), ..self }
    }

    /// Where speed scores, it keeps its speed up even when it hunts. At that speed a skid or a ram can end the fight.
    pub(super) fn among_gates(self, vehicle: &Vehicle) -> Self {
        let volleys = vehicle
            .batteries()
            .into_iter()
            .map(|it| it.lead(vehicle).typical_damage() * it.volley(vehicle) as f32);
        // Scores are in points of damage, so beside heavy guns a gate would count for nothing.
        let scale = (USUAL_VOLLEY / volleys.fold(0.1, f32::max)).min(1.0);
        Self {
            cruise: self.cruise.max(Speed::mph(45)),
            pace: Speed::mph(if self.is_seasoned { 60 } else { 50 }),
            fear_of_rams: 0.6,
            prudence: self.prudence * 1.2,
            bloodlust: 4.5 * scale,
            self_regard: (self.self_regard * 1.6).min(1.28) * scale,
            briskness: Self::SOUND.briskness,

            ramming: self.ramming * if vehicle.ramplate { 0.8 } else { 0.3 },
            tangle: self.tangle + 10.0,

            ..self
        }
    }

    pub(super) fn eager(self) -> Self {
        Self { closing: self.closing * 2.0, aim: self.aim * 2.0, ..self }
    }

    /// While only a knockout can beat it.
    pub(super) fn on_guard(self) -> Self {
        Self {
            self_regard: self.self_regard * 3.5,
            prudence: self.prudence * 1.6,
            ramming: 0.0,
            fear_of_rams: 2.5,
            ..self
        }
    }

    /// A rookie is too busy driving to shoot in one second out of four.
    pub(super) fn is_flustered(self, seen: &Snapshot, player: PlayerId) -> bool {
        self.misjudgments(seen, player)() > self.blur / 2.0
    }

    /// The errors in this second's scores. They follow from the clock, so a resumed match plays on the same,
    /// and last the second, so that a mistake is carried through.
    pub(super) fn misjudgments(self, seen: &Snapshot, player: PlayerId) -> impl FnMut() -> f32 + use<> {
        let mut whim =
            Xoshiro256PlusPlus::seed_from_u64(u64::from(seen.tick().turn()) << 8 | player.index() as u64);
        move || self.blur * (whim.random::<f32>() * 2.0 - 1.0)
    }
}
