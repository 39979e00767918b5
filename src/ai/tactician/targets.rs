//! Which rivals the tactician shoots at.

use crate::sim::{PlayerId, Snapshot};

/// In race distance: a rival this near ahead is worth ammunition, and one this near behind is also worth blocking.
const IN_CONTENTION: f32 = 30.0;
pub(super) const ON_ITS_TAIL: f32 = 5.0;
/// In inches.
const LOYALTY: f32 = 4.0;

/// Every rival in a fight; in a race, those that it could take a place from or lose one to.
pub(super) fn worth_shooting(seen: &Snapshot, own: PlayerId) -> impl Iterator<Item = PlayerId> {
    let inches = |player| seen.car_of(player).map_or(0.0, |car| car.progress.inches);
    seen.rivals(own)
        .filter(move |&rival| (-ON_ITS_TAIL..IN_CONTENTION).contains(&(inches(rival) - inches(own))))
}

/// The rival that is quickest to bring under the guns, with a leaning to the `present` one.
pub(super) fn handiest(seen: &Snapshot, own: PlayerId, present: Option<PlayerId>) -> Option<PlayerId> {
    let pose = seen.pose(own);
    let effort = |id: &PlayerId| {
        let at = seen.pose(*id).at;
        pose.at.distance(at) + pose.bearing(at).abs().0 / 20.0
            - if present == Some(*id) { LOYALTY } else { 0.0 }
    };
    worth_shooting(seen, own).min_by(|a, b| effort(a).total_cmp(&effort(b)))
}
