//! A match being played in the window.

mod advice;
mod armor_ring;
mod autopause;
mod banner;
mod burning_rubber;
mod cards;
mod clock;
mod cockpit;
mod countdown;
mod crew;
mod danger;
mod devices;
mod driving;
mod encore;
mod flying;
mod gates;
mod ghost_path;
mod hints;
#[cfg(test)]
mod hot_seat_tests;
#[cfg(test)]
mod label_tests;
mod labels;
mod menus;
mod mission;
mod mutations;
mod on_foot;
mod planning;
mod powers;
mod preview;
mod racing;
mod racing_line;
mod records;
mod results;
mod screen;
mod secret_plans;
mod side_by_side;
mod slots;
#[cfg(test)]
mod tests;
mod visible_frames;
mod weapons;

use bevy::prelude::*;
use bevy::window::{ExitSystems, WindowOccluded};
use bevy_egui::EguiPrimaryContextPass;

use super::keys::{Action, Devices, Keys, Press};
use super::player::Player;
use super::route::Route;
use super::state::{Drawing, Screen, Step};
use super::view::{Camera, Playhead};
use crate::files::FileError;
use crate::replay::{Bookmark, Replay};
use crate::rules::Tick;
use crate::runner::{People, Recipe, Session};
use crate::sim::{Steering, Style};
use crate::store::{Home, Recorder};
use autopause::Reason;
use burning_rubber::Turns;
use cockpit::Cockpit;
use secret_plans::{SecretPlans, Stage};
use side_by_side::SideBySide;
use visible_frames::{Audience, VisibleFrames};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (stop_when_hidden, play, secret_plans::move_pointer_away)
            .chain()
            .in_set(Step::Play)
            .run_if(in_state(Screen::Match)),
    )
    .add_systems(OnExit(Screen::Match), secret_plans::show_pointer)
    .add_systems(
        Last,
        finish_recording.after(ExitSystems).run_if(on_message::<AppExit>.and_then(in_state(Screen::Match))),
    )
    .add_systems(OnExit(Screen::Match), finish_recording)
    .add_systems(EguiPrimaryContextPass, screen::draw.in_set(Drawing).run_if(in_state(Screen::Match)));
}

/// What lies over the match, and stops it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Overlay {
    Menu,
    Controls,
    Briefing,
    /// Asks whether to play secret plans by file from here on.
    ByFile,
}

/// How the people share the machine.
enum Seating {
    /// One person, or nobody.
    Solo,
    Secret(SecretPlans),
    Shared(SideBySide),
    /// The rules ask one person at a time, in the open.
    Turns(Turns),
}

#[derive(Resource)]
pub(crate) struct Live {
    pub playhead: Playhead,
    /// All that is drawn or heard comes from here or from a cockpit, never from the session.
    pub visible: VisibleFrames,
    pub(super) session: Session,
    /// What a rematch is made from, where that is known.
    pub(super) recipe: Option<Recipe>,
    /// In a career, whose goal is on show.
    pub(super) sponsor: Option<&'static crate::career::Sponsor>,
    /// One for each person.
    cockpits: Vec<Cockpit>,
    seating: Seating,
    camera: Camera,
    recorder: Option<Recorder>,
    has_unrecorded_plan: bool,
    /// Why the game paused itself, while that pause lasts.
    reason: Option<Reason>,
    /// Real seconds since it did.
    paused_for: f32,
    /// Whether it has been saved since the menu was opened.
    is_saved: bool,
    /// The menu's button that has been clicked once, and has to be again.
    confirming: Option<String>,
    overlay: Option<Overlay>,
    /// The menu, while something that it opened lies over it.
    beneath: Option<Overlay>,
    toast: Option<hints::Toast>,
    log_open: bool,
    advice: Option<advice::Advice>,
    /// Whether veterans are playing the rest of the match, as fast as they can.
    skipping: bool,
    /// Whether the players gave up their seats while they were still in the match.
    was_handed_over: bool,
    countdown: countdown::Countdown,
    encore: Option<encore::Encore>,
    /// Whether its result has gone on the Quick duel's ladder, or into the players' records.
    is_counted: bool,
    is_by_file: bool,
    /// What one of its panels has asked for.
    errand: Option<Route>,
}

impl Live {
    /// A match opens paused, so that the players can get their bearings.
    pub(crate) fn new(session: Session, people: People, recorder: Option<Recorder>) -> Self {
        let (now, last) = (session.now(), session.replay().last());
        let saved = |player| people.pilots.iter().find(|pilot| pilot.player() == player).cloned();
        let is_by_file = people.round.as_ref().is_some_and(|it| !it.holders.is_empty());
        let takes_turns = now.setup.rubber.is_some();
        let cockpits: Vec<Cockpit> =
            now.setup.humans().filter(|_| !takes_turns).map(|it| Cockpit::new(now, it, saved(it))).collect();
        let (seating, audience) = match now.setup.hot_seat() {
            _ if takes_turns => (Seating::Turns(Turns::default()), Audience::Open),
            None => (Seating::Solo, Audience::Open),
            Some(Style::SideBySide) => (Seating::Shared(SideBySide::new(cockpits.len())), Audience::Open),
            Some(Style::SecretPlans { seconds }) => {
                (Seating::Secret(SecretPlans::new(now, seconds, people.round)), Audience::Public)
            }
        };
        let mut playhead = Playhead::at(last.end());
        playhead.change_rate(takes_turns.into());
        playhead.paused = (last.phase >= Tick::FIRST && !takes_turns) || !cockpits.is_empty();
        let live = Self {
            toast: None,
            recipe: None,
            paused_for: 0.0,
            visible: VisibleFrames::new(session.replay(), audience),
            session,
            cockpits,
            seating,
            playhead,
            camera: Camera::default(),
            recorder,
            has_unrecorded_plan: false,
            is_saved: false,
            reason: None,
            confirming: None,
            overlay: None,
            beneath: None,
            log_open: false,
            advice: None,
            skipping: false,
            was_handed_over: false,
            countdown: countdown::Countdown::default(),
            encore: None,
            is_counted: false,
            is_by_file,
            errand: None,
            sponsor: None,
        };
        Self { overlay: live.opening_overlay(), ..live }
    }

    fn bookmark(&self) -> Option<Bookmark> {
        let pilots = self.cockpits.iter().map(|cockpit| cockpit.pilot.clone()).collect();
        let round =
            if let Seating::Secret(seating) = &self.seating { Some(seating.round.clone()) } else { None };
        self.session.bookmark(People { pilots, round })
    }

    fn record(&mut self) -> Result<(), FileError> {
        let bookmark = self.bookmark();
        self.has_unrecorded_plan = false;
        self.recorder
            .as_mut()
            .map_or(Ok(()), |recorder| recorder.write(self.session.replay(), bookmark.as_ref()))
    }

    fn saved(&self) -> Replay {
        Replay { bookmark: self.bookmark(), ..self.session.replay().clone() }
    }

    fn save(&mut self, home: &Home) -> Result<(), FileError> {
        home.save(&self.saved())?;
        self.is_saved = true;
        Ok(())
    }

    /// Whether buttons are all that there is to work.
    pub(super) fn shows_a_menu(&self) -> bool {
        self.overlay.is_some()
            || self.shows_result()
            || self.cockpits.iter().any(|it| it.shows_mutations || it.choosing_aim)
    }

    /// Whether a gamepad should point and choose rather than drive.
    pub(super) fn is_worked_by_pointing(&self) -> bool {
        self.shows_a_menu() || matches!(self.seating, Seating::Turns(_))
    }

    /// Whether nothing will change until somebody does something.
    pub(super) fn is_still(&self) -> bool {
        let is_counting = matches!(&self.seating, Seating::Shared(seating) if seating.countdown.is_running())
            || self.countdown.is_running();
        let awaits_a_choice =
            self.session.awaited().is_some() && self.playhead.time >= self.session.replay().last().end();
        (self.playhead.paused && !is_counting && !self.has_just_paused_itself())
            || self.overlay.is_some()
            || (self.shows_result() && self.encore.as_ref().is_some_and(|it| it.is_over()))
            || awaits_a_choice
    }

    fn is_over(&self) -> bool {
        self.session.verdict().is_some()
    }

    fn shows_result(&self) -> bool {
        self.is_over() && self.playhead.has_run_out(&self.session.replay().frames)
    }

    /// The index of the cockpit whose panels fill the screen.
    fn seated(&self) -> Option<usize> {
        match &self.seating {
            Seating::Solo => (self.cockpits.len() == 1).then_some(0),
            Seating::Secret(seating) => {
                self.cockpits.iter().position(|it| Some(it.player()) == seating.seated())
            }
            Seating::Shared(_) | Seating::Turns(_) => None,
        }
    }

    /// Whether that cockpit's controls answer and its path is on show.
    fn is_driven(&self, seat: usize) -> bool {
        let has_its_turn = match &self.seating {
            Seating::Shared(_) => true,
            Seating::Secret(seating) if seating.stage != Stage::Planning => false,
            _ => self.seated() == Some(seat),
        };
        has_its_turn && !self.is_over() && !self.skipping && self.cockpits[seat].is_fighting()
    }

    /// The cockpit that has the mouse and the whole keyboard.
    fn driver(&self) -> Option<&Cockpit> {
        self.seated().filter(|&seat| self.is_driven(seat)).map(|seat| &self.cockpits[seat])
    }

    fn driver_mut(&mut self) -> Option<&mut Cockpit> {
        self.seated().filter(|&seat| self.is_driven(seat)).map(|seat| &mut self.cockpits[seat])
    }

    fn open(&mut self, overlay: Overlay) {
        (self.beneath, self.is_saved, self.confirming) = (self.overlay.replace(overlay), false, None);
        if let Seating::Shared(seating) = &mut self.seating {
            seating.countdown.cancel();
            self.set_paused(true);
        }
    }

    /// The Go of an opening briefing starts the clock, even for someone on foot.
    fn close_overlay(&mut self) {
        let closed = std::mem::replace(&mut self.overlay, self.beneath.take());
        if closed == Some(Overlay::Briefing)
            && self.overlay.is_none()
            && matches!(self.seating, Seating::Solo)
        {
            self.set_paused(false);
        }
    }

    /// Plays on, unless someone is still to plan or to join.
    fn close_menu(&mut self) {
        self.overlay = None;
        let is_waiting = match &self.seating {
            Seating::Secret(seating) => seating.stage != Stage::Playing,
            Seating::Shared(seating) => seating.joining,
            Seating::Solo | Seating::Turns(_) => false,
        };
        if self.playhead.paused && !is_waiting {
            self.stop_or_go();
        }
    }

    fn take_press(&mut self, press: Press) {
        if self.overlay.is_none()
            && let Some(cockpit) = self.driver_mut()
        {
            cockpit.press(press);
            cockpit.keep_preview_fresh();
        }
        let takes_a_turn = self.overlay.is_none() && self.press_in_turn(press.action);
        let closed_a_menu = press.action == Action::Back
            && self.overlay.is_none()
            && self.cockpits.iter_mut().any(Cockpit::close_menus);
        match (press.action, self.overlay, &self.seating) {
            // The one key that escapes a wall also ends the pause that warned of it.
            (Action::BackOut, None, _) if self.reason == Some(Reason::Wall) => self.set_paused(false),
            (Action::Back, Some(Overlay::Briefing), _) if self.beneath.is_none() => self.open(Overlay::Menu),
            (Action::Back | Action::Pause | Action::Help, Some(_), _)
            | (Action::Confirm, Some(Overlay::Briefing), _) => self.close_overlay(),
            (_, Some(_), _) => {}
            _ if closed_a_menu => {}
            (_, _, Seating::Turns(_)) if takes_a_turn => {}
            (Action::Back, ..) => self.open(Overlay::Menu),
            (Action::Help, ..) => self.open(Overlay::Controls),
            (Action::SlowerClock, ..) => self.playhead.change_rate(-1),
            (Action::FasterClock, ..) => self.playhead.change_rate(1),
            // The other keys are the players' own.
            (_, _, Seating::Shared(_)) => {}
            // The player meant to stop the clock, and the game was quicker.
            (Action::Pause, ..) if self.has_just_paused_itself() => {}
            (Action::Pause, ..) | (Action::Confirm, _, Seating::Secret(_)) => self.stop_or_go(),
            (Action::OnePhase, _, Seating::Solo) if !self.skipping => self.play_one_phase(),
            (Action::Advice, _, Seating::Solo) => self.toggle_advice(0),
            (Action::Recap, ..) => self.watch_recap(),
            (Action::Recenter, ..) => self.camera.recenter(),
            (Action::Log, ..) => self.log_open = !self.log_open,
            _ => {}
        }
    }
}

fn play(
    mut live: ResMut<Live>,
    mut player: ResMut<Player>,
    keys: Res<Keys>,
    devices: Res<Devices>,
    (time, real): (Res<Time>, Res<Time<Real>>),
    mut commands: Commands,
) {
    let live = &mut *live;
    // The press that closes a menu does not also drive.
    let was_covered = live.overlay.is_some();
    if !live.shows_result() {
        keys.presses.iter().for_each(|&press| live.take_press(press));
    }
    if live.overlay.is_none() && !was_covered {
        if let Some(cockpit) = live.driver_mut() {
            cockpit.hold_keys(&keys, time.delta_secs());
            cockpit.keep_preview_fresh();
        }
        live.obey_devices(&devices, time.delta_secs());
        live.run_clock(time.delta_secs(), player.settings.pause);
        live.give_hints(&mut player, real.delta_secs());
    }
    live.session.think_ahead();
    live.errand.take().into_iter().for_each(|route| commands.queue(route));
    live.mind_the_mission(&mut player, &mut commands);
    live.climb_the_ladder(&mut player);
    live.keep_the_records(&mut player, &devices);
    if live.has_unrecorded_plan || live.recorder.as_ref().is_some_and(|it| it.is_due(live.session.replay())) {
        player.report(live.record());
    }
}

/// A tab that is left, or a window that is put away.
fn stop_when_hidden(mut live: ResMut<Live>, mut changes: MessageReader<WindowOccluded>) {
    if changes.read().filter(|it| it.occluded).count() > 0 && !live.is_still() && !live.is_over() {
        live.open(Overlay::Menu);
        live.has_unrecorded_plan = true;
    }
}

/// Leaving or quitting saves by itself.
fn finish_recording(mut live: ResMut<Live>, mut player: ResMut<Player>) {
    player.report(live.record());
}
