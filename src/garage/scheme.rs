//! How a vehicle is painted. It is free, and changes nothing in a match.

use derive_more::Display;
use serde::{Deserialize, Serialize};

/// Markings over the seat's color. Numbered as in `solid.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "kebab-case")]
pub(crate) enum Scheme {
    #[default]
    Plain,
    Stripes,
    Flames,
    Checkers,
    Chevrons,
    Sash,
    Tiger,
}

impl Scheme {
    pub(crate) const ALL: [Self; 7] =
        [Self::Plain, Self::Stripes, Self::Flames, Self::Checkers, Self::Chevrons, Self::Sash, Self::Tiger];

    pub(crate) fn is_plain(&self) -> bool {
        *self == Self::Plain
    }
}
