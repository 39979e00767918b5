//! What someone looks like. The portraits are put together from the models of these names.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::rules::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Likeness {
    pub jaw: Jaw,
    pub hair: Hair,
    pub wears: Option<Extra>,
    /// Places in the portraits' lists of colors, which wrap round.
    pub skin: u8,
    pub dye: u8,
    pub coat: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "kebab-case")]
pub(crate) enum Jaw {
    Round,
    Square,
    Sharp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "kebab-case")]
pub(crate) enum Hair {
    Bald,
    Crop,
    Quiff,
    Mohawk,
    Bob,
    Bun,
    Mane,
    Cap,
    TopHat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "kebab-case")]
pub(crate) enum Extra {
    Goggles,
    Shades,
    Glasses,
    Patch,
    Beard,
    Mustache,
    Scar,
    Earrings,
}

impl Jaw {
    pub(crate) const ALL: [Self; 3] = [Self::Round, Self::Square, Self::Sharp];
}

impl Hair {
    pub(crate) const ALL: [Self; 9] = [
        Self::Bald,
        Self::Crop,
        Self::Quiff,
        Self::Mohawk,
        Self::Bob,
        Self::Bun,
        Self::Mane,
        Self::Cap,
        Self::TopHat,
    ];
}

impl Extra {
    pub(crate) const ALL: [Self; 8] = [
        Self::Goggles,
        Self::Shades,
        Self::Glasses,
        Self::Patch,
        Self::Beard,
        Self::Mustache,
        Self::Scar,
        Self::Earrings,
    ];
}

impl Likeness {
    /// The same name always has the same face.
    pub(crate) fn of_name(name: &str) -> Self {
        let mut dice = Dice::seeded(twox_hash::XxHash64::oneshot(0, name.as_bytes()));
        Self {
            jaw: Jaw::ALL[dice.pick(Jaw::ALL.len())],
            // The hat is the champion's.
            hair: Hair::ALL[dice.pick(Hair::ALL.len() - 1)],
            wears: dice.draw(Extra::ALL),
            skin: dice.face(60) as u8,
            dye: dice.face(60) as u8,
            coat: dice.face(60) as u8,
        }
    }

    /// With the family's jaw, skin and hair color, and the old coat.
    pub(super) fn handed_down(self, dice: &mut Dice) -> Self {
        Self { hair: Hair::ALL[dice.pick(Hair::ALL.len() - 1)], wears: dice.draw(Extra::ALL), ..self }
    }
}
