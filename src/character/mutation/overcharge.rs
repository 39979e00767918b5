//! What overcharging gains and costs (MUT-31 to MUT-33).

use serde::{Deserialize, Serialize};

use crate::rules::Chance;
use crate::rules::throw::{Throw, d};

/// A lower score rises only to this.
const THRESHOLD: i32 = 13;

/// The size of a boost to a score that is past the threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Boost {
    Slight,
    Firm,
    Hard,
    Reckless,
}

pub(crate) struct Terms {
    /// The score that it ends at.
    pub score: Throw,
    pub hit_points: Throw,
    pub attribute: Throw,
}

impl Boost {
    pub(crate) fn choices(score: i32) -> &'static [Self] {
        if score < THRESHOLD {
            &[Self::Slight]
        } else {
            &[Self::Slight, Self::Firm, Self::Hard, Self::Reckless]
        }
    }

    pub(crate) fn terms(self, score: i32) -> Terms {
        let (score, hit_points, attribute) = match self {
            _ if score < THRESHOLD => (d(THRESHOLD, 1), d(1, 6), d(1, 1)),
            Self::Slight => (d(1, 3).plus(score), d(2, 4), d(1, 2)),
            Self::Firm => (d(2, 3).plus(score), d(2, 6), d(1, 3)),
            Self::Hard => (d(3, 3).plus(score), d(2, 8), d(1, 4).plus(1)),
            Self::Reckless => (d(3, 4).plus(score), d(3, 6), d(2, 4)),
        };
        Terms { score, hit_points, attribute }
    }
}

/// A d20 has to show less than the attribute.
pub(crate) fn chance(attribute: i32) -> Chance {
    d(1, 20).chance_over(attribute - 1).otherwise()
}

pub(crate) fn minutes(boosted_score: i32) -> u32 {
    (30 - boosted_score).max(1) as u32
}
