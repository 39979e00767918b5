//! What a shot needs, and why (BAS-49, CMP-32 to CMP-35, COR-20).

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::tread::Tread;
use super::{Chance, Check, Face, RuleSet, Speed};

/// A reason for a to-hit modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Factor {
    #[display("point blank")]
    PointBlank,
    #[display("range")]
    Range,
    #[display("target standing still")]
    TargetStationary,
    #[display("firing from a standstill")]
    FirerStationary,
    #[display("target's speed")]
    TargetSpeed,
    #[display("target's size")]
    Size,
    #[display("target seen end-on")]
    EndOn,
    #[display("aiming at a tire")]
    Tire,
    #[display("skirt")]
    Skirt,
    #[display("fan")]
    Fan,
    #[display("aiming at a rotor, a wing or the propeller")]
    Airframe,
    #[display("firing down at speed")]
    Strafing,
    #[display("altitude")]
    Altitude,
    #[display("aiming at the turret")]
    Turret,
    #[display("side seen at a slant")]
    OutOfArc,
    #[display("targeting computer")]
    Computer,
    #[display("skill")]
    Skill,
    #[display("wounded")]
    Wounded,
    #[display("sustained fire")]
    Sustained,
    #[display("slippery ground")]
    BadRoad,
    #[display("steering and bumps")]
    Maneuvering,
    #[display("skidding")]
    Shaken,
    /// Only in replays of format 1.
    #[display("too slow: keep moving")]
    Crawling,
    #[display("sloped armor")]
    Sloped,
    #[display("aiming at a pod")]
    Pod,
    #[display("aiming at the ground")]
    Ground,
    #[display("spikes shot straight")]
    DirectSpikes,
    #[display("smoke or paint in the way")]
    Clouds,
    #[display("painted windows")]
    Painted,
    #[display("by hand from a moving car")]
    Driving,
    #[display("practice with this power")]
    Practice,
    #[display("target on foot")]
    Pedestrian,
    #[display("target lying down")]
    Prone,
    #[display("target behind cover")]
    Cover,
    #[display("target overhead")]
    Height,
    #[display("braced")]
    Braced,
    #[display("tear gas")]
    TearGas,
    #[display("flying")]
    Flying,
    #[display("at a superhuman run")]
    Running,
    #[display("laser scope")]
    Scope,
    #[display("in mid-jump")]
    Jumping,
    #[display("poor visibility")]
    Weather,
    #[display("aiming at the rider")]
    Rider,
    #[display("aiming at the fifth wheel")]
    FifthWheel,
    #[display("aiming at a trike's top")]
    TrikeTop,
    #[display("mutation")]
    Mutation,
    #[display("target's mutation")]
    TargetMutation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Modifier {
    pub factor: Factor,
    pub amount: i32,
}

/// A weapon's to-hit number and everything that bears on one shot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Odds {
    pub to_hit: i32,
    pub modifiers: Vec<Modifier>,
}

impl Odds {
    pub(crate) fn new(to_hit: i32) -> Self {
        Self { to_hit, modifiers: Vec::with_capacity(8) }
    }

    pub(crate) fn add(&mut self, factor: Factor, amount: i32) {
        if amount != 0 {
            self.modifiers.push(Modifier { factor, amount });
        }
    }

    pub(crate) fn check(&self) -> Check {
        check(self.to_hit, self.modifiers.iter().map(|modifier| modifier.amount).sum())
    }

    pub(crate) fn chance(&self) -> Chance {
        self.check().chance()
    }
}

/// A natural 2 always misses, so no shot needs less than 3.
pub(crate) fn check(to_hit: i32, modifiers: i32) -> Check {
    Check::two_dice((to_hit - modifiers).max(3))
}

pub(crate) fn range(inches: f32) -> (Factor, i32) {
    // Rounded, so that a range of exactly 4" is never read as 3.9999".
    match (inches * 1000.0).round() as i32 {
        ..1000 => (Factor::PointBlank, 4),
        thousandths => (Factor::Range, -(thousandths / 4000)),
    }
}

/// CMP-35, COR-20, COR-56.
pub(crate) fn tire(rules: RuleSet, tread: Tread) -> i32 {
    if rules == RuleSet::Cornell && tread != Tread::DragSlick { -5 } else { -3 }
}

/// How two vehicles are moving, as the effective-speed table asks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passing {
    pub firer: Speed,
    pub target: Speed,
    /// Headings at most 90° apart.
    pub same_way: bool,
}

impl Passing {
    /// The modifier when the firer is in the target's arc `firer_in`, and the target in the firer's `target_in`.
    pub(crate) fn modifier(self, firer_in: Face, target_in: Face) -> i32 {
        -((self.effective_mph(firer_in, target_in) / 10.0).floor() as i32 - 2).clamp(0, 6)
    }

    /// The same for an aircraft that flies high, under `cornell` (COR-26).
    pub(crate) fn modifier_on_high(self, firer_in: Face, target_in: Face) -> i32 {
        -((self.effective_mph(firer_in, target_in) / 100.0).floor() as i32 - 1).clamp(0, 6)
    }

    fn effective_mph(self, firer_in: Face, target_in: Face) -> f32 {
        let (target, firer) = (self.target.abs().as_mph(), self.firer.abs().as_mph());
        match (firer_in, target_in) {
            (Face::Front, Face::Back) | (Face::Back, Face::Front) => (target - firer) / 2.0,
            (Face::Front | Face::Back, _) => target / 2.0,
            (_, Face::Left | Face::Right) if self.same_way => target - firer,
            _ => target,
        }
    }
}

/// The league's keep-moving rule (BAS-118).
pub(crate) mod keep_moving {
    use super::Speed;

    pub(crate) const PACE: Speed = Speed::mph(20);
    pub(crate) const GRACE_PHASES: u32 = 15;
}
