//! The career's screens. They only ever ask for a [`Step`], and the career is saved after each.

mod cars;
mod driver;
mod league;
mod mutations;
mod options;
mod screen;
mod slots;
mod week;

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Response, Ui};

use super::forms::priced;
use super::minimap::Map;
use super::player::Player;
use super::route::Route;
use super::state::{Behind, Drawing, Origin, Screen};
use crate::career::{Career, Ride, Step};
use crate::replay::Replay;
use crate::runner::Job;
use crate::store::Slot;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Careers), slots::read)
        .add_systems(OnEnter(Screen::Career), come_back)
        .add_systems(Update, (keep_up_with_the_file, collect_result).chain().run_if(in_state(Screen::Career)))
        .add_systems(
            EguiPrimaryContextPass,
            (slots::draw.run_if(in_state(Screen::Careers)), screen::draw.run_if(in_state(Screen::Career)))
                .in_set(Drawing)
                .after(Behind),
        );
}

#[derive(Clone, Copy, PartialEq, Eq, derive_more::Display)]
enum Tab {
    #[display("This week")]
    Week,
    Stable,
    Skills,
    Mutations,
    League,
}

/// The career that is being played, and the state of its screen.
#[derive(Resource)]
struct OpenCareer {
    slot: Slot,
    career: Career,
    tab: Tab,
    /// The AI, playing the booked match.
    stand_in: Option<Job<Option<Replay>>>,
    /// By the offer's place: its arena, and the car that has been chosen for it.
    maps: HashMap<usize, Option<Map>>,
    rides: HashMap<usize, Ride>,
    /// A step that waits for a yes, with what to ask.
    question: Option<(Step, String)>,
}

impl OpenCareer {
    fn new(slot: Slot, career: Career) -> Self {
        let tab = if career.hero.novice.is_some() { Tab::Skills } else { Tab::Week };
        Self {
            slot,
            career,
            tab,
            stand_in: None,
            maps: HashMap::new(),
            rides: HashMap::new(),
            question: None,
        }
    }

    /// Takes in whatever another window has done with the career. Says whether that ended the event under way.
    fn catch_up(&mut self) -> bool {
        let Some(theirs) = self.slot.changed_elsewhere() else { return false };
        let has_ended = self.career.booking.is_some() && theirs.booking.is_none();
        self.change(|career, _| *career = theirs);
        self.question = None;
        self.rides.clear();
        has_ended
    }

    /// Makes a change, and forgets what the screen knew of anything that it replaced.
    fn change<R>(&mut self, change: impl FnOnce(&mut Career, &mut Slot) -> R) -> R {
        let (offers, cars, was_a_novice) =
            (self.career.offers.clone(), self.career.stable.len(), self.career.hero.novice.is_some());
        let outcome = change(&mut self.career, &mut self.slot);
        if offers != self.career.offers {
            self.maps.clear();
        }
        if offers != self.career.offers || cars != self.career.stable.len() {
            self.rides.clear();
        }
        if was_a_novice != self.career.hero.novice.is_some() {
            self.tab = if was_a_novice { Tab::Week } else { Tab::Skills };
        }
        outcome
    }
}

pub(super) fn take(step: Step) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let saved = world
            .resource_mut::<OpenCareer>()
            .change(|career, slot| career.take(step).map_or(Ok(()), |()| slot.save(career)));
        world.resource_mut::<Player>().report(saved);
    }
}

/// Starts or resumes the booked match, with the player at the wheel or for an instant result.
fn play(by_hand: bool) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let OpenCareer { slot, career, .. } = world.resource::<OpenCareer>();
        let Some(booking) = &career.booking else { return };
        let so_far = match slot.match_so_far() {
            Ok(so_far) => so_far,
            Err(error) => {
                let moved = slot.set_match_aside().map_or(
                    "",
                    |()| "\n\nIt is now under Replays and saves, and the event can be begun again.",
                );
                world.resource_mut::<Player>().trouble = Some(format!("{error}{moved}"));
                return;
            }
        };
        let (recording, begun) = (slot.recording(), career.session(booking, so_far));
        let Some((session, people)) = world.resource_mut::<Player>().report(begun) else {
            return world.resource_mut::<OpenCareer>().career.withdraw();
        };
        if by_hand {
            Route::PlayBooked { session: Box::new(session), people, recording }.apply(world);
        } else {
            let job = Job::start(None, async move |desk| {
                let mut session = session;
                session.finish_in_the_background().await;
                *desk.results() = Some(session.played_out());
            });
            world.resource_mut::<OpenCareer>().stand_in = Some(job);
        }
    }
}

/// A match that has ended is settled from its recording, however the game was left.
fn come_back(mut open: ResMut<OpenCareer>, mut player: ResMut<Player>, mut origin: ResMut<Origin>) {
    *origin = Origin(Screen::Career);
    if open.catch_up() {
        player.trouble = Some(
            "Another window finished this event first, and its result is the one that counts.".to_owned(),
        );
    }
    if let Some(replay) = open.career.booking.as_ref().and_then(|_| open.slot.match_so_far().ok()?) {
        player.report(open.change(|career, slot| slot.settle(career, &replay)));
    }
}

fn keep_up_with_the_file(mut open: ResMut<OpenCareer>) {
    open.catch_up();
}

fn collect_result(mut open: ResMut<OpenCareer>, mut player: ResMut<Player>) {
    if let Some(replay) = open.stand_in.take_if(|job| !job.is_running()).and_then(|job| job.results().take())
    {
        player.report(open.change(|career, slot| slot.settle(career, &replay)));
    }
}

/// What every tab draws with: the career, and the way to ask for a step.
struct CareerUi<'a, 'w, 's> {
    career: &'a Career,
    commands: &'a mut Commands<'w, 's>,
    question: &'a mut Option<(Step, String)>,
}

impl CareerUi<'_, '_, '_> {
    /// A button that shows a step's price, and why it is refused if it is.
    fn offer(&self, ui: &mut Ui, label: &str, step: &Step) -> Response {
        let quote = self.career.quote(step);
        let response = ui.add_enabled(quote.is_ok(), egui::Button::new(priced(self.career, label, step)));
        response.on_disabled_hover_text(quote.err().map(|refusal| refusal.to_string()).unwrap_or_default())
    }

    fn button(&mut self, ui: &mut Ui, label: &str, step: Step) {
        self.asking(ui, label, step, None);
    }

    /// With a `question`, it waits for a yes.
    fn asking(&mut self, ui: &mut Ui, label: &str, step: Step, question: Option<String>) {
        match (self.offer(ui, label, &step).clicked(), question) {
            (true, Some(question)) => *self.question = Some((step, question)),
            (true, None) => self.commands.queue(take(step)),
            (false, _) => {}
        }
    }
}
