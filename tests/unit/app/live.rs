//! The clock and its pauses, without a window.

use super::Live;
use super::autopause::Reason;
use crate::app::keys::{Action, Press};
use crate::rules::Way;
use crate::sim::tests::rig::{Rig, cornell, plain_car};
use crate::sim::{CarId, DriverKind, Event, Knockout};
use crate::store::Pauses;

const NO_PAUSES: Pauses = Pauses { wall: false, control_roll: false, good_shot: false };

fn live(rig: Rig) -> Live {
    Live::new(rig.adjusted(|setup| setup.cars[0].driver = DriverKind::Human).setup(), None)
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

    fn press(&mut self, action: Action) {
        self.take_press(Press { action, shift: false });
    }

    fn has_seen(&self, wanted: impl Fn(&Event) -> bool) -> bool {
        self.session.replay().frames.iter().flat_map(|frame| &frame.events).any(wanted)
    }

    fn has_crashed(&self) -> bool {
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
    conceded.concede();
    assert_eq!(conceded.session.verdict().unwrap().winner, Some(CarId(2)));
    assert!(conceded.has_seen(|event| matches!(event, Event::KnockedOut { cause: Knockout::Conceded, .. })));

    let mut skipped = duel();
    skipped.skip_to_result();
    assert!(skipped.shows_result());
}
