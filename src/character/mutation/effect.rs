//! What a mutation does in a match, and the same in words.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::{Mutation, score};
use crate::character::Ability;
use crate::rules::throw::{Throw, d};

/// For each point of power score.
const FEET_OF_REACH: i32 = 6;
/// A modifier grows by 1 for each so many of the score's modifier: on two dice, every point counts.
const SLOW_GROWTH: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Effect {
    Power(Ability),
    Modifier { to: Faculty, by: i32, when: Option<Occasion> },
    Reflex(Reflex),
    SecondAction,
    SeesThroughWeather,
    SeesThroughClouds,
}

/// More is always better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Faculty {
    #[display("to your own shots")]
    Aim,
    #[display("to the roll that rivals need to hit you")]
    Evasion,
    #[display("damage from each of your car's guns")]
    Damage,
    #[display("to the grip that comes back each second")]
    Recovery,
    #[display("to your reflex roll")]
    Reflexes,
    #[display("grip spared at each hit or bump")]
    Composure,
    #[display("in your favor on the Crash Tables")]
    Crashes,
    #[display("armor on your own body, against every hit")]
    Ward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Occasion {
    #[display("at 30 mph or more")]
    Fast,
    #[display("once a side has lost half its armor")]
    Battered,
    #[display("with a rival within 4\"")]
    Close,
    #[display("with no rival within 6\"")]
    Far,
    #[display("in the first 10 seconds")]
    Opening,
    #[display("on radioactive ground")]
    Glowing,
}

/// Something that happens by itself, and takes no action.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reflex {
    pub cue: Cue,
    pub act: Act,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cue {
    #[display("Every {_0} s")]
    Every(u32),
    #[display("When a rival damages you")]
    Hit,
    #[display("In a collision")]
    Collision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Act {
    Heal,
    Patch,
    Reload,
    Douse,
    Sweep,
    Smoke,
    Oil,
    Sear,
    Shake,
    Jam,
    Drag,
    Daze,
    Rust,
    Fracture,
    Kindle,
    Lurch,
    Spill,
    Faint,
}

impl Act {
    /// Whether it is done to the nearest rival within reach.
    pub(crate) fn is_hostile(self) -> bool {
        matches!(self, Self::Sear | Self::Shake | Self::Jam | Self::Drag | Self::Daze)
    }
}

/// A mutation at one power score.
impl Mutation {
    /// Its modifier to a faculty. At a very low score a drawback's can be outgrown, but a benefit is always worth 1.
    pub(crate) fn shift(&self, by: i32, score: Option<i32>) -> i32 {
        let size = by.saturating_abs().min(9) + score.map_or(0, |score| score::modifier(score) / SLOW_GROWTH);
        by.signum() * size.max((!self.drawback).into()) * self.multiple()
    }

    /// The points, shots or the like of its reflex.
    pub(crate) fn amount(&self, score: Option<i32>) -> i32 {
        score.map_or(1, score::one_plus_modifier) * self.multiple()
    }

    pub(crate) fn reach_in_feet(&self, score: Option<i32>) -> i32 {
        score::rounded_range(FEET_OF_REACH * score.unwrap_or(score::PLAIN).max(1)) * self.multiple()
    }

    /// The damage of a searing. `steps` move its die on the ladder.
    pub(crate) fn searing(score: Option<i32>, steps: isize) -> Throw {
        d(1, 6).stepped(steps).plus(score.map_or(0, score::modifier))
    }

    pub(crate) fn describe(&self, score: Option<i32>) -> String {
        match self.effect {
            Effect::Power(power) => power.about().to_owned() + &self.power_bonus(power, score),
            Effect::Modifier { to, by, when } => {
                format!(
                    "{:+} {to}{}.",
                    self.shift(by, score),
                    when.map_or(String::new(), |when| format!(", {when}"))
                )
            }
            Effect::Reflex(Reflex { cue, act }) => {
                let unless = if self.drawback { ", unless you make a save" } else { "" };
                format!("{cue}{unless}, {}.", self.describe_act(act, score))
            }
            Effect::SecondAction => {
                "A second action each second: another weapon, or a gun and a power.".to_owned()
            }
            Effect::SeesThroughWeather => "Night, fog and rain do not spoil your aim.".to_owned(),
            Effect::SeesThroughClouds => "Smoke and paint in the way do not spoil your aim.".to_owned(),
        }
    }

    /// An overcharge also adds 1 to a modifier, whose steps are too far apart for a boost to be sure of one.
    pub(crate) fn describe_overcharged(&self, score: i32) -> String {
        let effect = match self.effect {
            Effect::Modifier { to, by, when } => Effect::Modifier { to, by: by + 1, when },
            other => other,
        };
        Self { effect, ..self.clone() }.describe(Some(score))
    }

    /// Whether it does more once an overcharge has raised its score `from` one `to` another.
    pub(crate) fn gains_by_overcharging(&self, from: i32, to: i32) -> bool {
        let grows = |figure: fn(&Self, Option<i32>) -> i32| figure(self, Some(to)) > figure(self, Some(from));
        match self.effect {
            Effect::Modifier { .. } => true,
            Effect::Power(_) => grows(Self::power_modifier),
            Effect::Reflex(Reflex { act: Act::Patch | Act::Reload, .. }) => grows(Self::amount),
            Effect::Reflex(Reflex { act, .. }) => {
                (act.is_hostile() || act == Act::Sweep) && grows(Self::reach_in_feet)
            }
            Effect::SecondAction | Effect::SeesThroughWeather | Effect::SeesThroughClouds => false,
        }
    }

    fn power_bonus(&self, power: Ability, score: Option<i32>) -> String {
        match self.power_modifier(score) {
            0 => String::new(),
            bonus if power.to_hit().is_some() => format!(" {bonus:+} damage."),
            bonus if power == Ability::Tornado => format!(" Lasts {bonus:+} s."),
            bonus if power == Ability::Teleport => format!(" {bonus:+}\" for nothing."),
            bonus @ 2.. => format!(" It takes {} less endurance.", bonus / 2),
            _ => String::new(),
        }
    }

    /// What its score does for its power. A duplicate doubles only what helps (MUT-10, MUT-40).
    pub(crate) fn power_modifier(&self, score: Option<i32>) -> i32 {
        let modifier = score.map_or(0, score::modifier);
        modifier.max(modifier * self.multiple())
    }

    fn describe_act(&self, act: Act, score: Option<i32>) -> String {
        let (amount, inches) = (self.amount(score), self.reach_in_feet(score) as f32 / score::FEET_AN_INCH);
        let rival = format!("the nearest rival within {inches:.1}\"");
        match act {
            Act::Heal => "a wound of yours closes".to_owned(),
            Act::Patch => format!("your worst tire or side mends by {amount}"),
            Act::Reload => format!("your emptiest gun gains {amount} of its shots"),
            Act::Douse => "a fire in your car goes out".to_owned(),
            Act::Sweep => {
                format!("the mines, spikes, oil and debris within {:.1}\" are swept away", inches / 2.0)
            }
            Act::Smoke => "a cloud of smoke comes between you and your nearest rival".to_owned(),
            Act::Oil => "you leave oil behind you".to_owned(),
            Act::Sear => format!("{rival} takes {} damage", Self::searing(score, 0)),
            Act::Shake => format!("{rival} meets a hazard that costs 3 grip"),
            Act::Jam => format!("{rival} cannot fire for a second"),
            Act::Drag => format!("{rival} loses 10 mph"),
            Act::Daze => format!("the driver of {rival} is stunned for a second"),
            Act::Rust => "a gun or the plant of your car loses a point".to_owned(),
            Act::Fracture => "you are wounded".to_owned(),
            Act::Kindle => format!("your car heats up by {}, and may catch fire", amount + 2),
            Act::Lurch => "your car gains 10 mph".to_owned(),
            Act::Spill => format!("your fullest gun wastes {amount} of its shots"),
            Act::Faint => "you are stunned for a second".to_owned(),
        }
    }
}
