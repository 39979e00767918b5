//! The replay theater.

mod ai_reasoning;
mod broadcast;
mod director;
mod export;
pub(super) mod film;
mod gif_encoder;
mod mp4_encoder;
mod screen;
mod screening;
#[cfg(test)]
mod tests;
mod timeline;
mod titles;
mod win_bar;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::keys::{Action, Keys};
use super::route::Route;
use super::state::{Drawing, Screen, Step};
use super::view::{Camera, Playhead, Scene};
use crate::replay::Replay;
use crate::rules::{Seconds, Way};
use crate::runner::Job;
use crate::runner::coach::Standings;
use crate::sim::PlayerId;
use export::Export;
use timeline::Highlight;

/// How far the arrow keys skip.
const SKIP: Seconds = Seconds(2.0);

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(film::plugin)
        .add_systems(Update, play.in_set(Step::Play).run_if(in_state(Screen::Watch)))
        .add_systems(OnExit(Screen::Watch), |mut theater: ResMut<Theater>| theater.thoughts = None)
        .add_systems(EguiPrimaryContextPass, screen::draw.in_set(Drawing).run_if(in_state(Screen::Watch)));
}

#[derive(Resource)]
pub(crate) struct Theater {
    /// Only what anyone may be shown.
    pub replay: Replay,
    /// The whole of a match of secret plans that is yet to end, for resuming it and nothing else.
    sealed: Option<Replay>,
    back_to: Option<Screen>,
    pub playhead: Playhead,
    scene: Scene,
    camera: Camera,
    /// The player whose panels are shown, and whom the camera follows unless it is directed.
    followed: PlayerId,
    directed: bool,
    highlights: Vec<Highlight>,
    /// The highlight whose dice are on show.
    inspected: Option<usize>,
    log_open: bool,
    export: Option<Export>,
    screening: Option<screening::Screening>,
    /// Whether any secret plans are drawn.
    shows_plans: bool,
    thoughts: Option<ai_reasoning::Thoughts>,
    /// Worked out when the HUD is first shown.
    standings: Option<Job<Standings>>,
}

impl Theater {
    /// Given a time, it opens paused there.
    pub(crate) fn new(replay: Replay, at: Option<Seconds>) -> Self {
        let (sealed, replay) = (replay.keeps_secrets().then(|| replay.clone()), replay.for_onlookers());
        let followed = replay.setup.humans().next().unwrap_or(PlayerId(1));
        let mut theater = Self {
            playhead: Playhead::at(Seconds(0.0)).with_every_rate(),
            scene: Scene::new(&replay),
            camera: Camera::default(),
            followed,
            directed: replay.setup.lone_human().is_none(),
            highlights: Highlight::all_in(&replay.frames),
            inspected: None,
            log_open: false,
            export: None,
            screening: None,
            shows_plans: true,
            thoughts: None,
            standings: None,
            sealed,
            back_to: None,
            replay,
        };
        theater.playhead.change_rate(theater.replay.setup.rubber.is_some().into());
        theater.playhead.paused = at.is_some();
        theater.seek(at.unwrap_or_default());
        theater
    }

    pub(super) fn leading_back_to(self, back_to: Option<Screen>) -> Self {
        Self { back_to, ..self }
    }

    pub(super) fn way_back(&self) -> Option<Screen> {
        self.back_to
    }

    fn leave(&self, commands: &mut Commands) {
        match self.back_to {
            Some(screen) => commands.set_state(screen),
            None => commands.queue(Route::Leave),
        }
    }

    /// Whether buttons are all that there is to work.
    pub(crate) fn shows_a_menu(&self) -> bool {
        self.export.is_some() || self.screening.is_some()
    }

    pub(crate) fn is_exporting(&self) -> bool {
        self.export.is_some()
    }

    /// Whether nothing will change until somebody does something.
    pub(crate) fn is_still(&self) -> bool {
        let is_stopped = match &self.screening {
            Some(screening) => screening.is_over(),
            None => self.playhead.paused || self.playhead.has_run_out(&self.replay.frames),
        };
        self.export.as_ref().map_or(is_stopped, |export| !export.is_filming())
    }

    pub(crate) fn followed(&self) -> PlayerId {
        self.followed
    }

    fn seek(&mut self, time: Seconds) {
        self.playhead.seek(Seconds(time.0.clamp(0.0, self.replay.last().end().0)));
        self.inspected = None;
    }

    /// At the end, going on starts again.
    fn toggle_pause(&mut self) {
        let ran_out = self.playhead.has_run_out(&self.replay.frames);
        if ran_out {
            self.seek(Seconds(0.0));
        }
        self.playhead.paused = !ran_out && !self.playhead.paused;
        self.inspected = None;
    }

    fn step(&mut self, phases: isize) {
        let frames = &self.replay.frames;
        self.stop_at(self.playhead.index(frames).saturating_add_signed(phases).min(frames.len() - 1));
    }

    pub(super) fn stop_at(&mut self, frame: usize) {
        self.playhead.paused = true;
        self.seek(self.replay.frames[frame].end());
    }

    /// Stops at a highlight, and shows its dice.
    fn inspect(&mut self, highlight: usize) {
        self.stop_at(self.highlights[highlight].frame);
        self.inspected = Some(highlight);
    }

    fn jump(&mut self, forward: bool) {
        let now = self.playhead.index(&self.replay.frames);
        let mut highlights = self.highlights.iter();
        let found = if forward {
            highlights.position(|it| it.frame > now)
        } else {
            highlights.rposition(|it| it.frame < now)
        };
        if let Some(highlight) = found {
            self.inspect(highlight);
        }
    }

    fn follow(&mut self, player: PlayerId) {
        (self.followed, self.directed) = (player, false);
        self.camera.stop_roaming();
    }

    fn toggle_director(&mut self) {
        self.directed = !self.directed;
        self.camera.stop_roaming();
    }
}

fn play(mut theater: ResMut<Theater>, keys: Res<Keys>, time: Res<Time>, mut commands: Commands) {
    let theater = &mut *theater;
    if theater.is_exporting() {
        if keys.pressed(Action::Back) {
            theater.export = None;
            commands.remove_resource::<film::Film>();
        }
        return;
    } else if let Some(screening) = &mut theater.screening {
        if keys.pressed(Action::Pause) {
            screening.skip_or_repeat();
        } else if keys.pressed(Action::Back) {
            theater.end_the_screening(&mut commands);
        }
        return theater.run_the_screening(time.delta_secs());
    }
    for press in &keys.presses {
        match press.action {
            Action::Pause | Action::Confirm => theater.toggle_pause(),
            Action::OnePhase => theater.step(1),
            Action::BackOnePhase => theater.step(-1),
            Action::NextEvent => theater.jump(!press.shift),
            Action::SlowerClock => theater.playhead.change_rate(-1),
            Action::FasterClock => theater.playhead.change_rate(1),
            Action::Steer(Way::Left) => theater.seek(theater.playhead.time - SKIP),
            Action::Steer(Way::Right) => theater.seek(theater.playhead.time + SKIP),
            Action::NextTarget => theater.follow(PlayerId::from_index(
                (theater.followed.index() + 1) % theater.replay.setup.entries.len(),
            )),
            Action::Director => theater.toggle_director(),
            Action::Advice => theater.toggle_thoughts(),
            Action::Recenter => theater.camera.recenter(),
            Action::Log => theater.log_open = !theater.log_open,
            Action::Back if theater.inspected.is_some() => theater.inspected = None,
            Action::Back => theater.leave(&mut commands),
            _ => {}
        }
    }
    theater.playhead.run(time.delta_secs(), &theater.replay.frames);
}
