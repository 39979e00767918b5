//! A weapon as it is mounted and loaded.

use serde::{Deserialize, Serialize};

use crate::files::in_words;
use crate::rules::attack::Warhead;
use crate::rules::{DamageDice, Face, Mount, Section};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Weapon {
    pub name: String,
    pub family: Family,
    /// The arc that it covers.
    pub mount: Mount,
    pub to_hit: i32,
    pub damage: DamageDice,
    /// `None` for a laser, which draws power instead.
    pub shots: Option<u32>,
    pub draw: u32,
    /// A near miss still does half damage (COR-64).
    pub proximity: bool,
    #[serde(default)]
    pub traits: Traits,
}

/// What sets a weapon apart from a plain gun behind the armor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Traits {
    pub munition: Option<String>,
    pub warhead: Warhead,
    pub delivery: Delivery,
    pub payload: Option<Payload>,
    /// In inches.
    pub reach: Option<f32>,
    /// How many rockets one action fires, where that is several.
    pub salvo: Option<u32>,
    /// Its whole salvo is one shot, and one attack.
    pub single_shot: bool,
    pub volatile: bool,
    /// The side or top on which its pod or platform hangs.
    pub pod: Option<Face>,
    /// The bonus of a computer of its own.
    pub computer: i32,
    /// With this, no shot is too steep or too high for it (AIR-16, AIR-35).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_hit_aloft: Option<i32>,
    /// The side of the wing that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wing: Option<Face>,
    /// A bomb, or a weapon in a turret on the underbody.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_underslung: bool,
    #[serde(skip_serializing_if = "Section::is_main")]
    pub section: Section,
}

/// How a weapon looks and sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Family {
    Gun,
    Cannon,
    Rocket,
    Laser,
    Flamethrower,
    Launcher,
    Dropper,
    Bomb,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Delivery {
    #[default]
    Direct,
    /// Laid beside the car, with no roll.
    Dropped,
    /// Shot at the ground, or straight at a tire.
    Sprayed,
    /// A grenade, which lands a second later.
    Lobbed,
    WireGuided,
    RadarGuided,
    /// A bomb, which falls from an aircraft.
    Released,
}

/// What a weapon leaves on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Payload {
    pub kind: CounterKind,
    /// Length and width in inches, where they are not those of its kind.
    #[serde(default)]
    pub size: Option<[f32; 2]>,
    #[serde(default)]
    pub mine: Option<Mine>,
    /// What spikes do to each tire, where that is not the usual die.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puncture: Option<DamageDice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum CounterKind {
    #[display("debris")]
    Debris,
    #[display("an obstacle")]
    Obstacle,
    #[display("smoke")]
    Smoke,
    #[display("hot smoke")]
    HotSmoke,
    #[display("paint")]
    Paint,
    #[display("tear gas")]
    TearGas,
    #[display("oil")]
    Oil,
    #[display("flaming oil")]
    FlamingOil,
    #[display("ice")]
    Ice,
    #[display("spikes")]
    Spikes,
    #[display("mines")]
    Mines,
}

/// BAS-78, BAS-81.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Mine {
    pub under: DamageDice,
    pub tires: DamageDice,
    pub napalm: bool,
    /// Its blast reaches the tires of any car within 1½".
    pub sideways: bool,
    /// It has a wide border, and leaps under the car.
    pub leaps: bool,
}

impl CounterKind {
    pub(crate) fn is_a_trap(self) -> bool {
        matches!(self, Self::Mines | Self::Spikes)
    }
}

impl Payload {
    pub(crate) const fn of(kind: CounterKind) -> Self {
        Self { kind, size: None, mine: None, puncture: None }
    }
}

impl Weapon {
    /// One that a person carries or conjures, which covers every direction (BAS-50).
    pub(crate) fn in_hand(
        name: String,
        family: Family,
        to_hit: i32,
        damage: DamageDice,
        traits: Traits,
    ) -> Self {
        Self {
            name,
            family,
            mount: Mount::Turret,
            to_hit,
            damage,
            shots: None,
            draw: 0,
            proximity: false,
            traits,
        }
    }

    pub(crate) fn burst_radius(&self) -> Option<f32> {
        self.traits.warhead.burst_radius(self.damage)
    }

    /// Anything that bursts can be shot at the ground, to catch people in the open (CMP-30).
    pub(crate) fn can_aim_at_the_ground(&self) -> bool {
        self.aims_at_the_ground()
            || (self.traits.delivery == Delivery::Direct && self.burst_radius().is_some())
    }

    /// Whether it is let go, and takes no target.
    pub(crate) fn is_dropper(&self) -> bool {
        matches!(self.traits.delivery, Delivery::Dropped | Delivery::Released)
    }

    pub(crate) fn is_a_bomb(&self) -> bool {
        self.traits.delivery == Delivery::Released
    }

    /// The armor that it sits behind, unless it is in a pod or a wing.
    pub(crate) fn behind(&self) -> Option<Face> {
        let face = if self.traits.is_underslung { Face::Under } else { self.mount.face() };
        self.traits.pod.or(self.traits.wing).is_none().then_some(face)
    }

    pub(crate) fn is_guided(&self) -> bool {
        matches!(self.traits.delivery, Delivery::WireGuided | Delivery::RadarGuided)
    }

    pub(crate) fn aims_at_the_ground(&self) -> bool {
        matches!(self.traits.delivery, Delivery::Sprayed | Delivery::Lobbed)
    }

    /// Whether it can fire unaimed, straight out from its face (BAS-53).
    pub(crate) fn can_fire_blind(&self) -> bool {
        self.mount != Mount::Turret && matches!(self.traits.delivery, Delivery::Direct | Delivery::Dropped)
    }

    /// The damage of one action if everything hits.
    pub(crate) fn typical_damage(&self) -> f32 {
        let share = if self.traits.warhead.halved { 0.5 } else { 1.0 };
        self.damage.typical() * share * self.traits.salvo.unwrap_or(1) as f32
    }

    /// Such as "hits on 6, 2d damage, 20 shots".
    pub(crate) fn figures(&self) -> String {
        let half = if self.traits.warhead.halved { "half of " } else { "" };
        let salvo = self.traits.salvo.map(|count| format!("{count} × ")).unwrap_or_default();
        let figures = [
            self.traits.munition.as_deref().map(in_words),
            (!self.is_dropper()).then(|| format!("hits on {}", self.to_hit)),
            (self.damage.dice > 0).then(|| format!("{salvo}{half}{} damage", self.damage)),
            self.traits
                .payload
                .and_then(|it| it.mine)
                .map(|it| format!("{} under and {} to tires", it.under, it.tires)),
            self.traits.reach.map(|inches| format!("reaches {inches}\"")),
            Some(match self.shots {
                None => format!("{} power a shot", self.draw),
                Some(1) => "1 shot".to_owned(),
                Some(shots) => format!("{shots} shots"),
            }),
        ];
        figures.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn place(&self) -> String {
        match self.traits.pod {
            _ if let Some(side) = self.traits.wing => format!("{side} wing"),
            _ if self.is_a_bomb() => "underbody".to_owned(),
            _ if self.traits.is_underslung => "belly turret".to_owned(),
            Some(_) if self.mount == Mount::Turret => "platform".to_owned(),
            Some(side) => format!("{side} pod"),
            None if self.traits.section.is_main() => self.mount.to_string(),
            None if self.mount == Mount::Turret => {
                format!("{} turret", in_words(&self.traits.section.to_string()).replace(" front", ""))
            }
            None => self.traits.section.face_name(self.mount.face()),
        }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        (&self.name, &self.traits.munition) == (&other.name, &other.traits.munition)
    }

    /// A pair of pods counts as one face, and so do the wings (BAS-95, AIR-12).
    pub(crate) fn is_beside(&self, other: &Self) -> bool {
        let housing = |it: &Self| (it.traits.pod.map(|face| face == Face::Top), it.traits.wing.is_some());
        (self.mount, self.traits.section) == (other.mount, other.traits.section)
            && housing(self) == housing(other)
    }
}

impl CounterKind {
    /// AIR-29.
    pub(crate) fn passes_under_a_cushion(self) -> bool {
        matches!(self, Self::Debris | Self::Spikes | Self::Mines | Self::Oil | Self::Ice)
    }
}
