//! The clock and its pauses, without a window.

use super::Live;
use super::autopause::Reason;
use crate::app::keys::{Action, Press};
use crate::replay::Replay;
use crate::rules::Way;
use crate::runner::{People, Session};
use crate::sim::tests::rig::{Rig, cornell, plain_car};
use crate::sim::{CarId, DriverKind, Event, Knockout};
use crate::store::{Home, Pauses, Recorder};

const NO_PAUSES: Pauses = Pauses { wall: false, control_roll: false, good_shot: false };

fn live(rig: Rig) -> Live {
    Live::new(
        Session::new(rig.adjusted(|setup| setup.cars[0].driver = DriverKind::Human).setup()),
        People::default(),
        None,
    )
}

impl Live {
    /// Runs until the game pauses itself, ends, or reaches `phase`.
    fn run_to(&mut self, phase: u32, frame_seconds: f32, pauses: Pauses) -> Option<Reason> {
        self.set_paused(false);
        while !self.playhead.paused && !self.is_over() && self.session.replay().last().phase.0 < phase {
            self.run_clock(frame_seconds, pauses);
        }
        self.reason
    }

    pub(super) fn press(&mut self, action: Action) {
        self.take_press(Press { action, shift: false });
    }

    pub(super) fn has_seen(&self, wanted: impl Fn(&Event) -> bool) -> bool {
        self.session.replay().frames.iter().flat_map(|frame| &frame.events).any(wanted)
    }

    pub(super) fn has_crashed(&self) -> bool {
        self.has_seen(|event| matches!(event, Event::Collided { .. }))
    }
}

#[test]
fn a_wall_pauses_once_and_one_key_escapes_it() {
    let toward_wall = || live(cornell().car(plain_car().at(65.0, 40.0).speed(40)));
    let mut heedless = toward_wall();
    assert_eq!(heedless.run_to(30, 0.05, Pauses::default()), Some(Reason::Wall));
    assert_eq!(heedless.run_to(30, 0.05, Pauses::default()), None);
    assert!(heedless.has_crashed());

    let mut heedful = toward_wall();
    heedful.run_to(30, 0.05, Pauses::default());
    heedful.press(Action::BackOut);
    assert!(!heedful.playhead.paused);
    heedful.run_to(30, 0.05, Pauses::default());
    assert!(!heedful.has_crashed());
}

#[test]
fn a_control_roll_pauses_before_it_is_made_and_again_once_it_has_cleared() {
    let mut live = live(cornell().dice([4, 6, 6, 6, 6, 6]).car(plain_car().at(40.0, 20.0).speed(50)));
    for phase in [20, 40] {
        let rolls = |live: &Live| {
            live.session
                .replay()
                .frames
                .iter()
                .flat_map(|frame| &frame.events)
                .filter(|event| matches!(event, Event::Strained { roll: Some(_), .. }))
                .count()
        };
        let before = rolls(&live);
        (0..6).for_each(|_| live.press(Action::Steer(Way::Left)));
        live.playhead.paused = false;
        while !live.playhead.paused {
            live.run_clock(0.05, Pauses::default());
        }
        assert_eq!((live.reason, rolls(&live)), (Some(Reason::ControlRoll), before));
        assert_eq!(live.run_to(phase, 0.05, Pauses::default()), None);
        assert!(rolls(&live) > before);
    }
}

#[test]
fn the_first_good_shot_pauses_and_each_pause_can_be_turned_off() {
    let duel = || live(cornell().car(plain_car().at(62.0, 40.0).speed(30)).car(plain_car().at(74.0, 41.0)));
    assert_eq!(duel().run_to(40, 0.05, Pauses::default()), Some(Reason::GoodShot));
    assert_eq!(duel().run_to(40, 0.05, Pauses { good_shot: false, ..Pauses::default() }), Some(Reason::Wall));
    assert_eq!(duel().run_to(40, 0.05, NO_PAUSES), None);
}

#[test]
fn frame_rate_clock_speed_and_pauses_do_not_change_the_result() {
    let hash = |frame_seconds, rate, pauses| {
        let rig = cornell()
            .seed(5)
            .car(plain_car().speed(30))
            .car(plain_car().at(34.0, 42.0).heading(180.0).speed(30));
        let mut live = live(
            rig.adjusted(|setup| (setup.cars[1].driver, setup.last_phase.0) = (DriverKind::Veteran, 50)),
        );
        live.playhead.change_rate(rate);
        while !live.is_over() {
            live.run_to(u32::MAX, frame_seconds, pauses);
        }
        live.session.now().hash()
    };
    assert_eq!(hash(0.007, -1, Pauses::default()), hash(0.15, 2, NO_PAUSES));
}

#[test]
fn conceding_and_skipping_both_reach_the_result() {
    let duel = || live(cornell().car(plain_car().speed(30)).car(plain_car().at(40.0, 60.0)));
    let mut conceded = duel();
    conceded.concede(CarId(1));
    assert_eq!(conceded.session.verdict().unwrap().winner, Some(CarId(2)));
    assert!(conceded.has_seen(|event| matches!(event, Event::KnockedOut { cause: Knockout::Conceded, .. })));

    let mut skipped = duel();
    skipped.skip_to_result();
    skipped.run_to(u32::MAX, 0.05, Pauses::default());
    assert!(skipped.shows_result());
}

#[test]
fn a_save_resumes_into_exactly_the_future_that_playing_on_gives() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    for (seed, phase) in [(1, 3), (2, 12), (3, 29), (4, 41)] {
        let rivals = [
            plain_car().at(34.0, 42.0).heading(180.0).speed(30),
            plain_car().at(28.0, 30.0).heading(90.0).speed(30),
        ];
        let rig = rivals.into_iter().fold(cornell().seed(seed).car(plain_car().speed(30)), Rig::car);
        let mut played = live(rig.adjusted(|setup| {
            setup.cars[1..].iter_mut().for_each(|entry| entry.driver = DriverKind::Veteran);
            setup.last_phase.0 = 120;
        }));
        played.run_to(phase, 0.1, NO_PAUSES);
        [Action::Steer(Way::Left); 7]
            .into_iter()
            .chain([Action::Faster, Action::Weapon(0)])
            .for_each(|action| played.press(action));
        played.save(&home).unwrap();

        let save = home.recordings().remove(0);
        let (session, people) = Session::resume(Replay::read(&save.path).unwrap()).unwrap();
        let mut resumed = Live::new(session, people, None);
        for live in [&mut played, &mut resumed] {
            live.run_to(u32::MAX, 0.1, NO_PAUSES);
        }
        assert_eq!(resumed.session.replay().frames, played.session.replay().frames, "seed {seed}");
        assert_eq!(resumed.session.now().hash(), played.session.now().hash());
        save.delete().unwrap();
    }
}

#[test]
fn an_unfinished_match_is_offered_to_continue_and_a_finished_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let mut live = live(cornell().car(plain_car().speed(20)).car(plain_car().at(40.0, 60.0)));
    live.recorder = Some(Recorder::new(home.clone(), None));
    live.run_to(12, 0.1, NO_PAUSES);
    live.record().unwrap();
    assert_eq!(home.match_to_continue().unwrap().1.frames, live.session.replay().frames);
    live.concede(CarId(1));
    live.record().unwrap();
    assert!(home.match_to_continue().is_none());
    assert_eq!(home.recordings().len(), 1);
}
