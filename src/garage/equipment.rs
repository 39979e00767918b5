//! What a finished vehicle carries besides its weapons.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::rules::armor::Material;
use crate::rules::tread::Tread;
use crate::rules::{Face, Faces, Points, Pounds, Power, Speed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    #[display("driver")]
    Driver,
    #[display("gunner")]
    Gunner,
    #[display("passenger")]
    Passenger,
}

/// A crew position and what comes with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub role: Role,
    pub computer: i32,
    pub safety_seat: bool,
    pub worn: Worn,
    #[serde(default)]
    pub fireproof_suit: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ejects: bool,
}

impl Seat {
    pub(super) fn bare(role: Role) -> Self {
        Self {
            role,
            computer: 0,
            safety_seat: false,
            worn: Worn::default(),
            fireproof_suit: false,
            ejects: false,
        }
    }
}

/// Body armor (BAS-62).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Worn {
    pub strength: Points,
    pub reflexes: i32,
    /// Whether it also helps in collisions.
    pub cushions: bool,
    /// What it takes off the pace on foot.
    pub burden: Speed,
}

/// An accessory that works by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Perk {
    Sloped,
    Streamlined,
    ActiveSuspension,
    OffRoadSuspension,
    AntilockBrakes,
    NoPaintWindshield,
    SurgeProtector,
    HdTransmission,
    /// The highest die that puts out a fire in an electric car.
    Extinguisher(i32),
    BumperSpikes(Face),
    Spoiler,
    RearWing,
    Airdam,
    FrontWing,
    Skirts,
    Tunnels,
    /// Its turret can fire straight up (BAS-94).
    UniversalMount,
    /// It has no doors (CMP-54).
    Shell,
    /// BAS-101.
    Windshell,
    /// AIR-15.
    Stabilizer,
    ImprovedStabilizer,
    /// One pair of them.
    Foils,
    /// Its turret hangs from the underbody (AIR-12).
    BellyTurret,
}

/// A layer of armor over the innermost one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plating {
    pub material: Material,
    pub points: Faces<Points>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Axle {
    pub tread: Tread,
    /// `None` where there is no limit.
    pub rated: Option<Speed>,
    pub fireproof: bool,
    pub solid: bool,
}

/// A pod or platform, outside the armor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pod {
    pub face: Face,
    pub holds: u32,
    /// What it does to top speed.
    pub shape_percent: f32,
}

/// What it takes to work out performance again, as it changes in a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Drive {
    /// The power in each second of acceleration before every turbo is up (COR-49).
    pub unspooled: Vec<Power>,
    /// The acceleration that is missing under 40 mph, or for a truck under 25 (BAS-90, BAS-108).
    pub lag: Speed,
    pub most_acceleration: Speed,
    /// Spaces, and the summed adjustment to top speed (COR-02, COR-03).
    pub capacity: u32,
    pub shape_percent: f32,
    /// How many inches its fuel lasts.
    pub range: Option<u32>,
    /// Only for a truck plant (BAS-106).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pulls: Option<Pounds>,
    /// Only for a plane (AIR-25).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stall: Option<Speed>,
}

impl Drive {
    pub(crate) fn lag_at(&self, speed: Speed) -> Speed {
        // Only a truck's gears lag by so little.
        if speed.abs() < Speed::mph(if self.lag == Speed::STEP { 25 } else { 40 }) {
            self.lag
        } else {
            Speed::ZERO
        }
    }
}

/// An index into a vehicle's devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DeviceId(pub usize);

/// Something other than a weapon that the crew works.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Device {
    pub name: String,
    pub kind: DeviceKind,
    /// The part that it is lost with.
    pub part: Option<PartId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum DeviceKind {
    Nitrous,
    Capacitor {
        turns: u32,
        top_speed_percent: i32,
    },
    /// Triggers every capacitor at once.
    AllCapacitors,
    /// `gain` is that of each turn.
    Booster {
        gain: Speed,
        turns: u32,
    },
    Chute {
        fireproof: bool,
    },
    Overdrive,
    PopUpTurret,
    Ejector(Face),
    /// While it is on, a variable-fire pod fires this many rockets instead of its most (COR-61).
    Salvo(u32),
}

impl DeviceKind {
    /// Whether using it is a change of speed of its own (CMP-10).
    pub(crate) fn shoves(self) -> bool {
        matches!(self, Self::Nitrous | Self::Booster { .. } | Self::Chute { .. })
    }

    pub(crate) fn takes_an_action(self) -> bool {
        !matches!(self, Self::Overdrive | Self::Salvo(_))
    }

    /// For how many turns it works, unless it is switched.
    pub(crate) fn turns(self) -> Option<u32> {
        match self {
            Self::Nitrous => Some(3),
            Self::Capacitor { turns, .. } | Self::Booster { turns, .. } => Some(turns),
            _ => None,
        }
    }

    pub(crate) fn about(self) -> String {
        match self {
            Self::Nitrous => "+10 mph at once, and better acceleration for two more seconds".to_owned(),
            Self::Capacitor { turns, .. } => {
                format!("Half as much power again for {turns} s; does 2 to the plant")
            }
            Self::AllCapacitors => "Triggers every capacitor with one action".to_owned(),
            Self::Booster { gain, turns } => format!("+{gain} a second for {turns} s; it cannot be shut off"),
            Self::Chute { .. } => {
                "Sheds 30 mph a second, down to 20; use it again to cut it loose".to_owned()
            }
            Self::Overdrive => "While on: top speed +20 mph, acceleration −5".to_owned(),
            Self::PopUpTurret => {
                "Takes a second to raise or lower; it fires and can be shot only while up".to_owned()
            }
            Self::Ejector(_) => "Drops the pod, weapons and all, as an obstacle".to_owned(),
            Self::Salvo(rockets) => format!("While on, variable-fire pods fire only {rockets} at a time"),
        }
    }
}

/// An index into a vehicle's parts; for a weapon, also into its weapons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PartId(pub usize);
