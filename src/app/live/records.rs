//! What a match between people leaves in their records: its result, and the controls that each of them took.

use super::{Live, Seating};
use crate::app::keys::{Device, Devices};
use crate::app::player::Player;
use crate::store::{Grip, Rivals};

const SECONDS_AN_HOUR: i64 = 3600;

impl Live {
    /// Once a frame, and before the recording is written: a crash between the two then loses neither.
    pub(super) fn keep_the_records(&mut self, player: &mut Player, devices: &Devices) {
        let (setup, last) = (&self.session.replay().setup, self.session.replay().last());
        if setup.hot_seat().is_some()
            && last.verdict.is_some()
            && !std::mem::replace(&mut self.is_counted, true)
            && !self.was_handed_over
        {
            let hour = jiff::Timestamp::now().as_second() / SECONDS_AN_HOUR;
            player.count_result(setup.clone(), last.clone(), hour);
        } else if last.phase.0 == 0 && last.verdict.is_none() && player.rivals.has_counted(setup) {
            player.change_rivals(|rivals| rivals.begin(setup));
        }
        let Seating::Shared(seating) = &mut self.seating else { return };
        let names = || setup.humans().map(|it| setup.name(it));
        if !std::mem::replace(&mut seating.has_recalled, true) {
            for (seat, name) in names().enumerate() {
                let usual = usual_device(&player.rivals, name, devices, &seating.devices);
                seating.devices[seat] = seating.devices[seat].or(usual);
            }
        }
        let grips = names().zip(seating.devices.iter().map(|it| it.map(grip)));
        let is_new = |(name, grip): &(&str, Option<Grip>)| {
            player.rivals.get(name).is_some_and(|it| it.controls != *grip)
        };
        let changed: Vec<_> = grips.filter(|it| !seating.joining && it.1.is_some() && is_new(it)).collect();
        for (name, grip) in changed {
            player.change_rivals(|rivals| rivals.regular(name).into_iter().for_each(|it| it.controls = grip));
        }
    }
}

fn grip(device: Device) -> Grip {
    match device {
        Device::LeftKeys => Grip::LeftKeys,
        Device::RightKeys => Grip::RightKeys,
        Device::Gamepad(_) => Grip::Gamepad,
    }
}

/// The first of the kind that they used last, unless another player has it.
fn usual_device(rivals: &Rivals, name: &str, devices: &Devices, taken: &[Option<Device>]) -> Option<Device> {
    let wanted = rivals.get(name)?.controls?;
    devices.all.iter().map(|it| it.0).find(|&it| grip(it) == wanted && !taken.contains(&Some(it)))
}
