//! Drawing only as often as there is something new to see.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::WindowEvent;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::egui::{Event, Modifiers};
use bevy_egui::{EguiInput, EguiPreUpdateSet};

use super::keys::{Devices, Keys};
use super::live::Live;
use super::state::Screen;
use super::theater::Theater;

/// In real seconds after the last input: for the camera and the tooltips to settle, and for the title screen's fight.
const SETTLING: f32 = 1.5;
const EXHIBITION: f32 = 30.0;
/// Between frames: while settling; at rest, for work in the background; and for a gamepad, which does not wake the window.
const GENTLE: Duration = Duration::from_millis(33);
const RESTING: Duration = Duration::from_secs(1);
const POLLING: Duration = Duration::from_millis(120);
const LONGEST_FRAME: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Attention>()
        .add_systems(First, read_the_clock.before(TimeSystems))
        .add_systems(
            PreUpdate,
            drop_stale_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Last, set_the_pace);
}

/// Real seconds since anything was touched or moved.
#[derive(Resource, Default)]
pub(super) struct Attention(f32);

impl Attention {
    pub(super) fn wake(&mut self) {
        self.0 = 0.0;
    }

    pub(super) fn is_watching_the_title(&self) -> bool {
        self.0 < EXHIBITION
    }
}

/// What is on show.
#[derive(SystemParam)]
pub(super) struct OnShow<'w> {
    pub screen: Res<'w, State<Screen>>,
    pub live: Option<Res<'w, Live>>,
    pub theater: Option<Res<'w, Theater>>,
}

impl OnShow<'_> {
    /// Whether it is a match or a replay whose clock runs.
    pub(super) fn is_playing(&self) -> bool {
        match self.screen.get() {
            Screen::Match => self.live.as_ref().is_some_and(|live| !live.is_still()),
            Screen::Watch => self.theater.as_ref().is_some_and(|theater| !theater.is_still()),
            _ => false,
        }
    }
}

/// Bevy would take the time from the renderer, which reports a rest a frame or two after it has ended.
fn read_the_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

/// bevy_egui reports the modifier keys in every frame, and egui answers any event by calling for another frame.
fn drop_stale_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<Modifiers>) {
    input.events.retain(|event| match *event {
        Event::ModifiersChanged(now) => std::mem::replace(&mut *known, now) != now,
        _ => true,
    });
}

fn set_the_pace(
    mut attention: ResMut<Attention>,
    on_show: OnShow,
    (keys, devices, mut events): (Res<Keys>, Res<Devices>, MessageReader<WindowEvent>),
    (real, mut time): (Res<Time<Real>>, ResMut<Time<Virtual>>),
    mut winit: ResMut<WinitSettings>,
) {
    let (is_playing, screen) = (on_show.is_playing(), &on_show.screen);
    let is_touched = events.read().filter(|it| !matches!(it, WindowEvent::RequestRedraw(_))).count() > 0
        || keys.is_any_held()
        || !devices.changes.is_empty();
    attention.0 =
        if is_playing || is_touched || screen.is_changed() { 0.0 } else { attention.0 + real.delta_secs() };
    let is_resting =
        attention.0 > SETTLING && !(*screen.get() == Screen::Menu && attention.is_watching_the_title());
    let mode = match (is_resting, devices.has_a_gamepad()) {
        _ if is_playing => UpdateMode::Continuous,
        (false, _) => UpdateMode::reactive_low_power(GENTLE),
        (true, true) => UpdateMode::reactive_low_power(POLLING),
        (true, false) => UpdateMode::reactive_low_power(RESTING),
    };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
    // The wait before the frame that ends a rest is not time that has been played.
    time.set_max_delta(if is_resting { GENTLE } else { LONGEST_FRAME });
}
