//! Side by side: everyone drives at once, each on their own keys or gamepad.

mod dash;
mod join;
mod split;

pub(crate) use dash::DASH_HEIGHT;
pub(crate) use join::show_layouts;

use super::countdown::Countdown;
use super::{Live, Seating};
use crate::app::keys::{Action, Device, Devices};
use crate::app::view::Camera;

pub(crate) struct SideBySide {
    /// One for each cockpit.
    pub devices: Vec<Option<Device>>,
    /// Whether the press-to-join screen is up.
    pub joining: bool,
    pub(super) countdown: Countdown,
    /// Whether the players have been offered the devices that they had last time.
    pub(super) has_recalled: bool,
    /// One for each cockpit while the screen is split.
    cameras: Vec<Camera>,
}

impl SideBySide {
    pub(crate) fn new(people: usize) -> Self {
        Self {
            devices: vec![None; people],
            joining: true,
            countdown: Countdown::default(),
            has_recalled: false,
            cameras: Vec::new(),
        }
    }

    /// Nothing starts until everyone has joined.
    pub(crate) fn toggle_countdown(&mut self) {
        if self.devices.iter().all(Option::is_some) {
            self.joining = false;
            self.countdown.toggle();
        }
    }

    /// A new device takes the first free car, and its key for getting clear gives the car back.
    fn take_joins(&mut self, devices: &Devices) {
        for (device, keys) in devices.all.iter().filter(|(_, keys)| !keys.presses.is_empty()) {
            match self.devices.iter().position(|taken| *taken == Some(*device)) {
                Some(_) if keys.pressed(Action::Pause) => self.toggle_countdown(),
                Some(seat) if keys.pressed(Action::BackOut) => self.devices[seat] = None,
                Some(_) => {}
                None => {
                    if let Some(free) = self.devices.iter_mut().find(|taken| taken.is_none()) {
                        *free = Some(*device);
                    }
                }
            }
        }
    }
}

impl Live {
    pub(super) fn obey_devices(&mut self, devices: &Devices, real_seconds: f32) {
        let (is_over, Seating::Shared(seating)) = (self.is_over(), &mut self.seating) else { return };
        for taken in &mut seating.devices {
            if taken.take_if(|device| devices.keys(*device).is_none()).is_some() && !is_over {
                (seating.joining, seating.countdown, self.playhead.paused) =
                    (true, Countdown::default(), true);
            }
        }
        if seating.joining {
            return seating.take_joins(devices);
        }
        let (mut wants_pause, mut asks_the_ace) = (false, None);
        // While a panel is open, the buttons are for that.
        let has_a_panel = self.cockpits.iter().any(|it| it.shows_mutations);
        for (seat, (cockpit, device)) in self.cockpits.iter_mut().zip(&seating.devices).enumerate() {
            let Some(keys) = device.and_then(|it| devices.keys(it)).filter(|_| !has_a_panel) else {
                continue;
            };
            wants_pause |= keys.pressed(Action::Pause);
            if cockpit.is_fighting() {
                for &press in &keys.presses {
                    match (press.action, press.shift) {
                        (Action::Chase, true) => asks_the_ace = Some(seat),
                        _ => cockpit.press(press),
                    }
                }
                cockpit.hold_keys(keys, real_seconds);
                cockpit.keep_preview_fresh();
            }
        }
        if self.cockpits.iter().any(|it| it.shows_mutations) {
            seating.countdown.cancel();
            self.set_paused(true);
        } else if let Some(seat) = asks_the_ace {
            self.toggle_advice(seat);
        } else if wants_pause {
            self.stop_or_go();
        }
    }

    /// Players keep their devices from one match to the next.
    pub(in crate::app) fn keep_devices_of(&mut self, earlier: &Self) {
        let names = |live: &Self| {
            let setup = &live.visible.replay.setup;
            setup.humans().map(|it| setup.name(it).to_owned()).collect::<Vec<_>>()
        };
        if let (true, Seating::Shared(seating), Seating::Shared(before)) =
            (names(self) == names(earlier), &mut self.seating, &earlier.seating)
        {
            seating.devices.iter_mut().zip(&before.devices).for_each(|(now, then)| *now = *then);
        }
    }
}
