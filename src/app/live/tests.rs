//! The clock and its pauses, without a window.

use std::sync::Arc;

use super::Live;
use super::autopause::Reason;
use super::screen::about_low_grip;
use crate::app::keys::{Action, Press};
use crate::app::player::Player;
use crate::files::Shelf;
use crate::rules::{GatePoints, Handling, Rules, Way};
use crate::runner::{Lineup, People, Session, read_scenario, verify};
use crate::sim::testing::rig::{Rig, cornell, plain_car};
use crate::sim::{DriverKind, Event, Knockout, PlayerId, VehicleId};
use crate::store::Settings;
use crate::store::{Home, Pauses, Progress, Recorder};

const NO_PAUSES: Pauses = Pauses { wall: false, control_roll: false, danger: false, good_shot: false };

fn live(rig: Rig) -> Live {
    Live::new(
        Session::new(rig.adjusted(|setup| setup.entries[0].driver = DriverKind::Human).setup()),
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
fn a_good_shot_pauses_only_if_the_guns_will_not_take_it_and_each_pause_can_be_turned_off() {
    let duel = |at_will| {
        let mut live =
            live(cornell().car(plain_car().at(62.0, 40.0).speed(30)).car(plain_car().at(74.0, 41.0)));
        live.cockpits[0].pilot.guns.triggers[0].at_will = at_will;
        live
    };
    assert_eq!(duel(None).run_to(40, 0.05, Pauses::default()), Some(Reason::GoodShot));
    assert_eq!(duel(Some(crate::rules::Chance(0.4))).run_to(40, 0.05, Pauses::default()), Some(Reason::Wall));
    assert_eq!(
        duel(None).run_to(40, 0.05, Pauses { good_shot: false, ..Pauses::default() }),
        Some(Reason::Wall)
    );
    assert_eq!(duel(None).run_to(40, 0.05, NO_PAUSES), None);
}

#[test]
fn a_side_that_the_next_hit_would_open_pauses_once() {
    let thin = plain_car().speed(10).with("armor = { front = 2, back = 20 }");
    let mut live = live(cornell().car(thin).car(plain_car().at(34.0, 40.0).heading(180.0)));
    let peril = super::danger::Peril::Side(crate::rules::Face::Front);
    assert_eq!(
        [(); 2].map(|()| live.run_to(30, 0.05, Pauses::default())),
        [Some(Reason::Danger(peril)), None]
    );
}

#[test]
fn a_match_waits_for_its_player_and_then_counts_down() {
    let mut live = live(cornell().car(plain_car().speed(30)));
    let run = |live: &mut Live, frames| {
        (0..frames).for_each(|_| live.run_clock(0.1, NO_PAUSES));
        live.session.replay().frames.len() > 1
    };
    assert!(!run(&mut live, 50));
    live.press(Action::Pause);
    assert_eq!([run(&mut live, 15), run(&mut live, 15)], [false, true]);
}

#[test]
fn frame_rate_clock_speed_and_pauses_do_not_change_the_result() {
    let hash = |frame_seconds, rate, pauses| {
        let rig = cornell()
            .seed(5)
            .car(plain_car().speed(30))
            .car(plain_car().at(34.0, 42.0).heading(180.0).speed(30));
        let mut live = live(
            rig.adjusted(|setup| (setup.entries[1].driver, setup.last_phase.0) = (DriverKind::Veteran, 50)),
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
    conceded.concede(PlayerId(1));
    assert_eq!(conceded.session.verdict().unwrap().winner, Some(PlayerId(2)));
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
            setup.entries[1..].iter_mut().for_each(|entry| entry.driver = DriverKind::Veteran);
            setup.last_phase.0 = 120;
        }));
        played.run_to(phase, 0.1, NO_PAUSES);
        [Action::Steer(Way::Left); 7]
            .into_iter()
            .chain([Action::Faster, Action::Weapon(0)])
            .for_each(|action| played.press(action));
        played.save(&home).unwrap();

        let save = home.recordings().remove(0);
        let (session, people) = Session::resume(save.read().unwrap()).unwrap();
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
    assert_eq!(home.games_to_continue().remove(0).1.frames, live.session.replay().frames);
    live.concede(PlayerId(1));
    live.record().unwrap();
    assert!(home.games_to_continue().is_empty());
    assert_eq!(home.recordings().len(), 1);
}

fn dice_race(people: usize, recorder: Option<Recorder>) -> Live {
    let mut lineup = Lineup::race(Rules::BurningRubber, 1, DriverKind::Veteran);
    lineup.seats.iter_mut().skip(2).take(people).for_each(|seat| seat.driver = DriverKind::Human);
    Live::new(Session::new(Arc::new(lineup.setup(0).unwrap())), People::default(), recorder)
}

impl Live {
    /// Lets real time pass, and says who is then being asked.
    fn wait(&mut self) -> Option<VehicleId> {
        (0..60).for_each(|_| self.run_clock(0.05, NO_PAUSES));
        self.prompt().map(|prompt| prompt.car)
    }
}

#[test]
fn burning_rubber_waits_for_each_persons_plot_and_then_plays_the_round() {
    let mut live = dice_race(2, None);
    assert_eq!(
        (live.wait(), live.wait(), live.session.replay().frames.len()),
        (Some(VehicleId(3)), Some(VehicleId(3)), 1)
    );
    [Action::Faster, Action::Steer(Way::Left), Action::Pause]
        .into_iter()
        .for_each(|action| live.press(action));
    assert_eq!((live.wait(), live.session.replay().frames.len()), (Some(VehicleId(4)), 1));
    live.press(Action::Pause);
    assert!(live.wait().is_some());
    let (grid, first) = (&live.session.replay().frames[0], live.session.replay().last());
    let moved = |car| grid.car(car).pose.at.distance(first.car(car).pose.at).round();
    assert_eq!(
        (
            moved(VehicleId(3)),
            first.car(VehicleId(3)).pose.heading.0.round(),
            moved(VehicleId(4)),
            live.playhead.time
        ),
        (1.0, 15.0, 0.0, first.end())
    );
}

#[test]
fn a_turn_that_is_saved_halfway_resumes_with_the_same_dice_and_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let mut live = dice_race(2, Some(Recorder::new(home.clone(), None)));
    for _ in 0..3 {
        live.wait();
        live.press(Action::Faster);
        live.press(Action::Pause);
    }
    live.record().unwrap();
    let (mut resumed, _) = Session::resume(home.games_to_continue().remove(0).1).unwrap();
    assert_eq!(
        (resumed.now().hash(), resumed.awaited().map(PlayerId::first_car)),
        (live.session.now().hash(), live.wait())
    );
    resumed.finish();
    assert_eq!(verify(resumed.replay()), Ok(()));
}

#[test]
fn a_person_who_takes_the_flag_is_shown_the_result_without_waiting_for_the_rest() {
    let mut lineup = Lineup::race(Rules::default(), 1, DriverKind::Human);
    lineup.seats.truncate(2);
    let mut setup = lineup.setup(0).unwrap();
    setup.entries[1].driver = DriverKind::Script;
    setup.entries[1].start.at.y -= 2.0;
    let mut live = Live::new(Session::new(Arc::new(setup)), People::default(), None);
    [Action::Chase, Action::MindWalls].into_iter().for_each(|action| live.press(action));
    live.set_paused(false);
    let real_seconds =
        (0..4000).take_while(|_| (live.run_clock(0.05, NO_PAUSES), !live.shows_result()).1).count() as f32
            * 0.05;
    let flag = live.session.replay().last().car(VehicleId(1)).progress.laps[0];
    assert!(real_seconds < 2.0 * (flag.0 + 4.0), "{real_seconds} s at half speed, for a race of {flag}");
}

#[test]
fn a_hint_is_given_at_the_first_mistake_and_never_again() {
    let folder = tempfile::tempdir().unwrap();
    let hints_given = || {
        let home = Home::at(folder.path());
        let mut player = Player {
            news: None,
            progress: Progress::load(&home).unwrap(),
            home: Some(home),
            rivals: Default::default(),
            unstored: Vec::new(),
            settings: Settings::default(),
            trouble: None,
        };
        let mut crashing = live(cornell().car(plain_car().at(77.0, 40.0).speed(20)));
        crashing.set_paused(false);
        let is_hinted = |_: &u32| {
            crashing.run_clock(0.05, NO_PAUSES);
            crashing.give_hints(&mut player, 0.05);
            crashing.toast.is_some()
        };
        ((0..100).find(is_hinted).is_some(), crashing.has_crashed())
    };
    assert_eq!([hints_given(), hints_given()], [(true, true), (false, true)]);
}

#[test]
fn a_lesson_opens_on_its_briefing_and_a_failed_one_is_retried_without_it() {
    let lesson = || {
        let setup = read_scenario(&Shelf::Lessons.named("grip-and-skids").unwrap(), 0).unwrap();
        Live::new(Session::new(Arc::new(setup)), People::default(), None)
    };
    let (mut first, mut second) = (lesson(), lesson());
    assert!(first.overlay.is_some() && !first.retries());
    first.press(Action::Pause);
    first.run_to(400, 0.1, NO_PAUSES);
    second.skip_briefing_after(&first);
    assert!(first.retries() && second.overlay.is_none());
}

#[test]
fn a_pause_key_that_comes_just_after_the_game_paused_itself_leaves_it_paused() {
    let mut live = live(cornell().car(plain_car().at(65.0, 40.0).speed(40)));
    assert_eq!(live.run_to(30, 0.05, Pauses::default()), Some(Reason::Wall));
    for (waited, stays_paused) in [(0.2, true), (0.3, false)] {
        live.run_clock(waited, Pauses::default());
        live.press(Action::Pause);
        assert_eq!(live.playhead.paused, stays_paused, "after {waited} s more");
    }
}

#[test]
fn a_pause_names_its_reason_even_once_that_is_dealt_with() {
    let mut live = live(cornell().car(plain_car().at(65.0, 40.0).speed(40)));
    live.run_to(30, 0.05, Pauses::default());
    assert_eq!(live.banner().unwrap().text, "Wall ahead");
    let cockpit = live.driver_mut().unwrap();
    cockpit.get_clear();
    cockpit.keep_preview_fresh();
    assert!(live.banner().unwrap().text.to_lowercase().contains("wall"));
}

fn mission(name: &str) -> Live {
    let setup = read_scenario(&Shelf::Scenarios.named(name).unwrap(), 0).unwrap();
    Live::new(Session::new(Arc::new(setup)), People::default(), None)
}

#[test]
fn go_starts_a_mission_on_foot_and_its_banner_names_the_keys_of_the_cards() {
    let mut live = mission("apple-thieves");
    live.press(Action::Pause);
    assert!(live.overlay.is_none() && !live.playhead.paused);
    let (hint, cockpit) = (live.banner().unwrap().hint, live.driver().unwrap());
    for (card, deed) in [("flight", "fly"), ("rifle", "fire")] {
        let is_it = |it: &(usize, _)| cockpit.card(it.1).title.to_lowercase().contains(card);
        let key = cockpit.slots().into_iter().find(is_it).unwrap().0 + 1;
        assert!(hint.contains(&format!("[{key}] {deed}")), "{hint}");
    }
}

#[test]
fn a_lesson_that_asks_for_a_plan_shows_the_ring_to_plan_for() {
    let setup = mission("drive-and-pause").session.now().setup.clone();
    let standing = crate::sim::Standing { met: 2, ..Default::default() };
    assert_eq!(setup.goal(standing).unwrap().task, crate::sim::Task::Pause);
    assert_eq!(setup.task_on_show(standing).unwrap().zone().unwrap().at.to_array(), [26.0, 29.0]);
}

#[test]
fn only_a_car_that_is_off_the_screen_or_under_the_dashboard_gets_a_marker() {
    use bevy_egui::egui::{Rect, pos2};
    let screen = Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 720.0));
    let dash = 720.0 - crate::app::hud::DASH_HEIGHT;
    let panel = screen.with_min_y(dash);
    let places = [(600.0, dash - 5.0), (-4.0, 300.0), (-30.0, 300.0), (600.0, dash + 30.0)];
    assert_eq!(
        places.map(|(x, y)| super::labels::is_out_of_view(screen, &[panel], pos2(x, y), 40.0)),
        [false, false, true, true]
    );
}

/// CMP-21
#[test]
fn a_player_can_catch_a_spin_without_waiting_to_face_forward() {
    let tried_in = |presses: bool| {
        let car = plain_car()
            .speed(50)
            .adjusted(|car| car.handling_class = crate::rules::Handling(-4))
            .bend(1, 30.0);
        let mut live = live(crate::sim::testing::rig::classic().car(car).dice([3, 1, 4, 5, 1, 1, 1, 1, 1]));
        live.run_to(2, 0.05, NO_PAUSES);
        if presses {
            live.press(Action::BackOut);
        }
        live.run_to(5, 0.05, NO_PAUSES);
        let has_a_try =
            |it: &crate::sim::Frame| it.events.iter().any(|it| matches!(it, Event::SpinRecovery { .. }));
        live.session.replay().frames.iter().position(has_a_try)
    };
    assert_eq!([tried_in(true), tried_in(false)], [Some(3), Some(5)]);
}

#[test]
fn the_keys_send_out_one_of_the_crew_after_another_or_all_at_once() {
    let afoot = |presses: &[Press]| {
        let rig =
            cornell().car(plain_car().with("gunners = 1\npassengers = 1")).adjusted(|it| it.on_foot = true);
        let mut live = live(rig);
        presses.iter().for_each(|&press| live.take_press(press));
        live.run_to(2, 0.05, NO_PAUSES);
        live.session.replay().last().people.iter().map(|it| it.walker().is_some()).collect::<Vec<_>>()
    };
    let [next, door] = [Action::NextPerson, Action::Door].map(|action| Press { action, shift: false });
    assert_eq!(afoot(&[next, door, next, door]), [false, true, true]);
    assert_eq!(afoot(&[Press { shift: true, ..door }]), [true; 3]);
}

#[test]
fn a_car_with_no_grip_to_steer_is_told_the_speed_at_which_it_has() {
    let mut controls = live(cornell().car(plain_car().speed(60))).cockpits[0].controls().unwrap();
    let mut advice = |status| {
        controls.status = Handling(status);
        about_low_grip(&controls)
    };
    // On the Control Table, −1 is safe at 60 mph, −3 at 40, and −6 at no speed.
    assert_eq!(advice(0), None);
    assert!(advice(-2).unwrap().contains("slow to 40 mph"));
    assert!(advice(-5).unwrap().contains("until it is back"));
}

#[test]
fn the_threat_of_a_fireball_names_the_tires() {
    let mutant =
        plain_car().at(43.0, 40.0).character("powers = ['fireball']").adjusted(|it| it.weapons.clear());
    let live = live(cornell().car(plain_car().at(40.0, 40.0)).car(mutant));
    let threat = live.cockpits[0].threat_in_words().unwrap();
    assert!(threat.contains("tires and underbody") && threat.ends_with("each"), "{threat}");
}

#[test]
fn a_fireball_does_not_hide_the_gun_that_a_rival_can_bring_round() {
    let own = plain_car().at(43.0, 40.0).with("armor = { back = 2, under = 10 }");
    let mutant = plain_car().at(40.0, 42.0).heading(30.0).speed(10).character("powers = ['fireball']");
    let threat = live(cornell().car(own).car(mutant)).cockpits[0].threat_in_words().unwrap();
    assert!(threat.contains("your back") || threat.contains("your left"), "{threat}");
}

#[test]
fn the_way_to_win_is_told_only_when_one_gate_is_enough() {
    let advice = |room| super::gates::how_to_win(GatePoints(room));
    assert_eq!(advice(9), None);
    assert!(advice(8).unwrap().ends_with("60 mph") && advice(5).unwrap().ends_with("50 mph"));
}
