//! What each kind of armor does to a hit or a collision (BAS-46, BAS-57, COR-27 to COR-32).

use serde::{Deserialize, Serialize};

use super::attack::{Attack, Beam, EffectClass};
use super::{Dice, Points, Purpose, RuleSet, div_up};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Substance {
    /// Loses a point for each that it stops.
    #[default]
    #[display("plastic")]
    Plastic,
    /// Stops its thickness. A high die wears it.
    #[display("metal")]
    Metal,
    /// Stops its thickness. Only a low die spares it.
    #[display("concrete")]
    Concrete,
}

/// The default is plain plastic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Material {
    pub substance: Substance,
    pub fireproof: bool,
    pub reflective: bool,
    /// It takes 1 less for each die.
    pub reinforced: bool,
    /// Against explosive, burst, area and point attacks.
    pub wear: [Wear; 4],
    /// The collision damage that one point of hard armor absorbs.
    pub ram: f32,
}

/// The face that a damage die has to reach, and that a second die then has to, if any. For metal that is
/// at least the number, to wear it; for concrete at most the number, to spare it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wear(u8, #[serde(default)] Option<u8>);

impl Material {
    pub(crate) fn is_hard(self) -> bool {
        self.substance != Substance::Plastic
    }

    /// Takes what this armor stops out of the attack, and returns the points that it loses.
    pub(crate) fn resist(self, thickness: Points, attack: &mut Attack, dice: &mut Dice) -> Points {
        if self.reflective && attack.warhead.beam.take_if(|beam| *beam != Beam::XRay).is_some() {
            attack.halve();
            attack.warhead.heat = None;
        }
        if self.reinforced {
            attack.add_a_die(-1);
        }
        let stopped = attack.damage.absorb(thickness);
        if !self.is_hard() {
            return stopped;
        }
        let effect = attack.warhead.effect;
        let shielded = if self.substance == Substance::Concrete { attack.shielded } else { 0 };
        let worn =
            attack.faces.iter().skip(shielded).filter(|&&face| self.is_worn_by(face, effect, dice)).count();
        if self.substance == Substance::Metal {
            attack.shielded = thickness.0 as usize;
        }
        Points(worn as i32).min(thickness)
    }

    /// The collision damage that this armor stops, and the points that it loses.
    pub(crate) fn cushion(self, rules: RuleSet, thickness: Points, damage: Points) -> (Points, Points) {
        let rating = if self.is_hard() { self.ram } else { 1.0 };
        let stopped = damage.min(Points((thickness.0 as f32 * rating) as i32));
        let lost = match rules {
            RuleSet::Classic if self.is_hard() => {
                div_up(stopped.0, rating as i32).min(div_up(thickness.0, 2))
            }
            _ => (stopped.0 as f32 / rating) as i32,
        };
        (stopped, Points(lost))
    }

    fn is_worn_by(self, face: u8, effect: EffectClass, dice: &mut Dice) -> bool {
        let Wear(first, second) = self.wear[effect as usize];
        let mut again = || dice.roll(1, Purpose::Amount)[0];
        match self.substance {
            Substance::Metal => face >= first && second.is_none_or(|least| again() >= least),
            _ => !(face <= first && second.is_none_or(|most| again() <= most)),
        }
    }
}
