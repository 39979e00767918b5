//! The people in the cars, apart from any one match.

use serde::{Deserialize, Serialize};

/// Skill levels. `None` is untrained, which is worse than +0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Skills {
    pub driver: Option<i32>,
    pub gunner: Option<i32>,
}

impl Default for Skills {
    fn default() -> Self {
        Self { driver: Some(0), gunner: Some(0) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Character {
    pub skills: Skills,
}
