//! How each kind of match is won.

pub(super) mod gates;
pub(super) mod mission;
pub(super) mod pits;
pub(super) mod race;
pub(super) mod season;
#[cfg(test)]
mod tests;
pub(super) mod winning;
