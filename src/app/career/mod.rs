//! The career's screens. They only ever ask for a [`Step`], and the career is saved after each.

mod cards;
mod cars;
mod driver;
mod encounter;
mod event;
mod front_page;
mod league;
mod memo;
mod mutations;
mod options;
mod origins;
mod salvage;
mod scenes;
mod screen;
mod season_map;
mod shelf;
mod side;
mod slots;
mod sponsors;
mod story;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Response, Ui};

use super::forms::priced;
use super::player::Player;
use super::route::Route;
use super::state::{Behind, Drawing, Origin, Screen};
use crate::career::{Career, Step};
use crate::files::FileError;
use crate::replay::Replay;
use crate::runner::Job;
use crate::store::Slot;
use memo::{Choices, Memo};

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
    Map,
    Garage,
    Skills,
    Mutations,
    League,
    Story,
}

impl Tab {
    /// The one that matters most comes first.
    fn all_for(career: &Career) -> Vec<Self> {
        let has_business = career.hero.fate.is_some()
            || career.booking.is_some()
            || career.encounter().is_some()
            || is_courted(career)
            || (!career.offers.is_empty() && career.hero.fitness().is_ok());
        let rest = [Self::Map, Self::Garage, Self::Skills, Self::Mutations, Self::League, Self::Story];
        match career.hero.novice {
            _ if career.is_over() => vec![Self::Story, Self::League],
            Some(_) => vec![Self::Skills, Self::Mutations],
            None => has_business.then_some(Self::Week).into_iter().chain(rest).collect(),
        }
    }
}

/// Whether a sponsor is to be chosen. The first event comes before that.
fn is_courted(career: &Career) -> bool {
    !career.suitors.is_empty() && !career.awaits_a_car
}

/// The career that is being played, and the state of its screen.
#[derive(Resource)]
struct OpenCareer {
    slot: Slot,
    career: Career,
    tab: Tab,
    /// The AI, playing the booked match.
    stand_in: Option<Job<Option<Replay>>>,
    memo: Memo,
    /// A step that waits for a yes, with what to ask.
    question: Option<(Step, String)>,
}

impl OpenCareer {
    fn new(slot: Slot, career: Career) -> Self {
        Self {
            slot,
            tab: Tab::all_for(&career)[0],
            career,
            stand_in: None,
            memo: Memo::default(),
            question: None,
        }
    }

    /// Takes in whatever another window has done with the career. Says whether that ended the event under way.
    fn catch_up(&mut self) -> bool {
        let Some(theirs) = self.slot.changed_elsewhere() else { return false };
        let has_ended = self.career.booking.is_some() && theirs.booking.is_none();
        self.change(|career, _| *career = theirs);
        self.question = None;
        has_ended
    }

    /// Makes a change, and forgets what the screen knew of anything that it replaced.
    fn change<R>(&mut self, change: impl FnOnce(&mut Career, &mut Slot) -> R) -> R {
        let outline = |it: &Career| (it.offers.clone(), it.now.week(), Tab::all_for(it)[0]);
        let (before, cars) = (outline(&self.career), self.career.stable.len());
        let outcome = change(&mut self.career, &mut self.slot);
        self.memo.forget_the_fittings();
        if before != outline(&self.career) {
            (self.tab, self.memo.choices) = (Tab::all_for(&self.career)[0], Choices::default());
        } else if cars != self.career.stable.len() {
            self.memo.choices = Choices::default();
        }
        outcome
    }

    fn settle(&mut self, replay: Replay) -> Result<(), FileError> {
        let saved = self.change(|career, slot| slot.settle(career, &replay));
        self.memo.last_match = Some(replay);
        saved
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
        let sponsor = career.sponsor_for(&booking.offer);
        let Some((session, people)) = world.resource_mut::<Player>().report(begun) else {
            return world.resource_mut::<OpenCareer>().career.withdraw();
        };
        if by_hand {
            Route::PlayBooked { session: Box::new(session), people, recording, sponsor }.apply(world);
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
    if let Some(replay) = open.slot.match_so_far().ok().flatten() {
        player.report(open.settle(replay));
    }
}

fn keep_up_with_the_file(mut open: ResMut<OpenCareer>) {
    open.catch_up();
}

fn collect_result(mut open: ResMut<OpenCareer>, mut player: ResMut<Player>) {
    if let Some(replay) = open.stand_in.take_if(|job| !job.is_running()).and_then(|job| job.results().take())
    {
        player.report(open.settle(replay));
    }
}

/// What every tab draws with: the career, and the way to ask for a step.
struct CareerUi<'a, 'w, 's> {
    career: &'a Career,
    commands: &'a mut Commands<'w, 's>,
    question: &'a mut Option<(Step, String)>,
    memo: &'a mut Memo,
    tab: &'a mut Tab,
    /// Whether Enter has been pressed, for the page's main button.
    confirms: bool,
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
