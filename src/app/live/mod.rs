//! A match being played in the window.

mod autopause;
mod cockpit;
mod driving;
mod ghost;
mod menus;
mod planning;
mod preview;
mod screen;
mod status;
mod tags;
#[cfg(test)]
#[path = "../../../tests/unit/app/live.rs"]
mod tests;
mod weapons;

use bevy::prelude::*;
use bevy::window::ExitSystems;
use bevy_egui::EguiPrimaryContextPass;

use super::keys::{Action, Keys, Press};
use super::view::{Camera, Playhead, Scene};
use super::{Drawing, Player, Screen, Step};
use crate::ai::Pilot;
use crate::files::FileError;
use crate::replay::{Bookmark, Replay};
use crate::rules::{Seconds, Tick};
use crate::runner::Session;
use crate::sim::{Command, Order, Steering};
use crate::store::{Home, Pauses, Recorder};
use autopause::Reason;
use cockpit::Cockpit;

/// How many phases each frame plays while skipping to the result.
const SKIPPED_PHASES: usize = 10;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, play.in_set(Step::Play).run_if(in_state(Screen::Match)))
        .add_systems(
            Last,
            finish_recording
                .after(ExitSystems)
                .run_if(on_message::<AppExit>.and_then(in_state(Screen::Match))),
        )
        .add_systems(OnExit(Screen::Match), finish_recording)
        .add_systems(EguiPrimaryContextPass, screen::draw.in_set(Drawing).run_if(in_state(Screen::Match)));
}

/// What lies over the match, and stops it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Overlay {
    Menu,
    Controls,
}

#[derive(Resource)]
pub(crate) struct Live {
    pub session: Session,
    pub playhead: Playhead,
    /// `None` when nobody is driving, and the match is only watched.
    cockpit: Option<Cockpit>,
    scene: Scene,
    camera: Camera,
    recorder: Option<Recorder>,
    /// Why the game paused itself, while that pause lasts.
    reason: Option<Reason>,
    /// The last phase of the match when the player last saved it.
    saved_at: Option<Tick>,
    overlay: Option<Overlay>,
    log_open: bool,
    /// Whether a veteran is playing the rest of the match, as fast as it can.
    skipping: bool,
}

impl Live {
    /// A match that is already under way opens paused, so that the player can get their bearings.
    pub(crate) fn new(session: Session, pilot: Option<Pilot>, recorder: Option<Recorder>) -> Self {
        let (now, last) = (session.now(), session.replay().last());
        let mut playhead = Playhead::at(last.end());
        playhead.paused = last.phase >= Tick::FIRST;
        Self {
            cockpit: now.setup.human().map(|car| Cockpit::new(now, car, pilot)),
            scene: Scene::new(session.replay()),
            session,
            playhead,
            camera: Camera::default(),
            recorder,
            saved_at: None,
            reason: None,
            overlay: None,
            log_open: false,
            skipping: false,
        }
    }

    fn bookmark(&self) -> Option<Bookmark> {
        self.session.bookmark(self.cockpit.as_ref().map(|cockpit| &cockpit.pilot))
    }

    fn record(&mut self) -> Result<(), FileError> {
        let bookmark = self.bookmark();
        self.recorder
            .as_mut()
            .map_or(Ok(()), |recorder| recorder.write(self.session.replay(), bookmark.as_ref()))
    }

    fn save(&mut self, home: &Home) -> Result<(), FileError> {
        home.save(&Replay { bookmark: self.bookmark(), ..self.session.replay().clone() })?;
        self.saved_at = Some(self.session.replay().last().phase);
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.session.verdict().is_some()
    }

    fn shows_result(&self) -> bool {
        self.is_over() && self.playhead.has_run_out(&self.session.replay().frames)
    }

    /// The cockpit, for as long as its car is in the fight.
    fn driver(&self) -> Option<&Cockpit> {
        let now = self.session.now();
        self.cockpit.as_ref().filter(|cockpit| {
            !self.is_over() && !self.skipping && now.car(cockpit.pilot.car()).record.out.is_none()
        })
    }

    fn set_paused(&mut self, paused: bool) {
        self.playhead.paused = paused && !self.is_over();
        if !paused {
            self.reason = None;
            self.camera.stop_roaming();
            if let Some(cockpit) = &mut self.cockpit {
                cockpit.close_menus();
                cockpit.accept_what_is_shown();
            }
        }
    }

    /// Plays one phase, with whatever the pilot wants and any `extra` command.
    fn step(&mut self, extra: Option<Command>) {
        if self.is_over() {
            return;
        }
        let mut orders = Vec::new();
        if let Some(Cockpit { pilot, .. }) = &mut self.cockpit {
            orders = pilot.orders(&self.session.now().seen_by(pilot.car()));
            orders.extend(extra.map(|command| Order { car: pilot.car(), command }));
        }
        let frame = self.session.step(orders);
        if let Some(cockpit) = &mut self.cockpit {
            cockpit.pilot.observe(frame);
            cockpit.look_ahead(self.session.now());
        }
        self.scene.catch_up(&self.session.replay().frames);
        self.playhead.paused &= !self.is_over();
    }

    /// Shows the next phase, and stays paused.
    fn play_one_phase(&mut self) {
        self.set_paused(false);
        self.set_paused(true);
        self.playhead.time = self.session.replay().last().end() + Seconds(0.001);
        self.step(None);
    }

    fn concede(&mut self) {
        self.step(Some(Command::Concede));
        self.overlay = None;
        self.set_paused(false);
    }

    fn skip_to_result(&mut self) {
        if let Some(cockpit) = self.cockpit.as_ref().filter(|_| !self.skipping) {
            self.session.hand_to_veteran(cockpit.pilot.car());
        }
        (self.skipping, self.overlay) = (true, None);
        self.set_paused(false);
    }

    /// Plays a stretch at a time, so that the window stays alive through a long match.
    fn skip_ahead(&mut self) {
        for _ in 0..SKIPPED_PHASES {
            if !self.is_over() {
                self.session.step(Vec::new());
            }
        }
        let frames = &self.session.replay().frames;
        self.scene.catch_up(frames);
        self.playhead.seek_end(frames);
    }

    /// Moves the clock on, playing each phase as its time comes unless there is a reason to pause first.
    fn run_clock(&mut self, real_seconds: f32, pauses: Pauses) {
        if self.skipping {
            return self.skip_ahead();
        }
        self.playhead.run(real_seconds, &self.session.replay().frames);
        while !self.is_over()
            && !self.playhead.paused
            && self.playhead.time > self.session.replay().last().end()
        {
            let is_driving = self.driver().is_some();
            self.reason = self
                .cockpit
                .as_mut()
                .filter(|_| is_driving)
                .and_then(|cockpit| cockpit.reason_to_pause(pauses));
            if self.reason.is_some() {
                (self.playhead.time, self.playhead.paused) = (self.session.replay().last().end(), true);
            } else {
                self.step(None);
            }
        }
    }

    fn take_press(&mut self, press: Press) {
        let is_driving = self.overlay.is_none() && self.driver().is_some();
        if let Some(cockpit) = self.cockpit.as_mut().filter(|_| is_driving) {
            cockpit.press(press);
            cockpit.keep_preview_fresh();
        }
        match (press.action, self.overlay) {
            // The one key that escapes a wall also ends the pause that warned of it.
            (Action::BackOut, None) if self.reason == Some(Reason::Wall) => self.set_paused(false),
            (Action::Back | Action::Pause | Action::Help, Some(_)) => self.overlay = None,
            (_, Some(_)) => {}
            (Action::Back, None) => {
                let closed_one = self.cockpit.as_mut().is_some_and(Cockpit::close_menus);
                self.overlay = (!closed_one).then_some(Overlay::Menu);
            }
            (Action::Help, None) => self.overlay = Some(Overlay::Controls),
            (Action::Pause, None) => self.set_paused(!self.playhead.paused),
            (Action::OnePhase, None) if !self.skipping => self.play_one_phase(),
            (Action::SlowerClock, None) => self.playhead.change_rate(-1),
            (Action::FasterClock, None) => self.playhead.change_rate(1),
            (Action::Recenter, None) => self.camera.recenter(),
            (Action::Log, None) => self.log_open = !self.log_open,
            _ => {}
        }
    }
}

fn play(mut live: ResMut<Live>, mut player: ResMut<Player>, keys: Res<Keys>, time: Res<Time>) {
    let live = &mut *live;
    if !live.shows_result() {
        keys.presses.iter().for_each(|&press| live.take_press(press));
    }
    if let Some(cockpit) = live.cockpit.as_mut().filter(|_| live.overlay.is_none()) {
        cockpit.hold_keys(&keys, time.delta_secs());
        cockpit.keep_preview_fresh();
    }
    if live.overlay.is_none() {
        live.run_clock(time.delta_secs(), player.settings.pause);
    }
    if live.recorder.as_ref().is_some_and(|recorder| recorder.is_due(live.session.replay())) {
        player.report(live.record());
    }
}

/// Leaving or quitting saves by itself.
fn finish_recording(mut live: ResMut<Live>, mut player: ResMut<Player>) {
    player.report(live.record());
}
