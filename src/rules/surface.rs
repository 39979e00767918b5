//! What is under the tires (BAS-20).

use serde::{Deserialize, Serialize};

use super::Difficulty;

/// Ordered from best to worst, since only the worst under a car counts.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, derive_more::Display,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Surface {
    #[default]
    #[display("asphalt")]
    Asphalt,
    /// A packed track, which drives as gravel does.
    #[display("dirt")]
    Dirt,
    #[display("gravel")]
    Gravel,
    /// Off the road altogether (BAS-23).
    #[display("grass")]
    Grass,
    #[display("oil")]
    Oil,
    #[display("ice")]
    Ice,
}

impl Surface {
    pub(crate) fn is_slippery(self) -> bool {
        self >= Self::Oil
    }

    pub(crate) fn is_loose(self) -> bool {
        matches!(self, Self::Dirt | Self::Gravel | Self::Grass)
    }

    /// A surface makes an event harder, and is no hazard by itself.
    pub(crate) fn raise(self, difficulty: Difficulty) -> Difficulty {
        let extra = match self {
            Self::Asphalt | Self::Grass => 0,
            Self::Dirt | Self::Gravel => 1,
            Self::Oil => 2,
            Self::Ice => 4,
        };
        if difficulty.0 > 0 { difficulty + Difficulty(extra) } else { difficulty }
    }
}
