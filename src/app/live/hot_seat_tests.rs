//! Both hot-seat styles, without a window.

use bevy::input::ButtonState;
use bevy::input::gamepad::{GamepadAxisChangedEvent, GamepadButtonChangedEvent, GamepadEvent};
use bevy::prelude::{Entity, GamepadAxis, GamepadButton, KeyCode};
use bevy_egui::egui::{self, Rect, Shape};

use super::secret_plans::Stage;
use super::{Live, Seating};
use crate::app::keys::{Action, Devices, Layout, Legend, Press, SHARED_GUIDE};
use crate::app::route::Route;
use crate::app::view::Easel;
use crate::app::view::picture::Picture;
use crate::app::{theme, widgets};
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Points, Speed, Way};
use crate::runner::{People, Session};
use crate::sim::testing::rig::{Rig, cornell, person, plain_car};
use crate::sim::{DriverKind, Event, Item, PlayerId, Style, VehicleId, Who};
use crate::store::{Arrival, Home, Incoming, Pauses, Recorder};

fn seated(rig: Rig, style: Style) -> Live {
    let rig = rig.adjusted(move |setup| {
        setup.style = style;
        setup.entries.iter_mut().for_each(|entry| entry.driver = DriverKind::Human);
    });
    Live::new(Session::new(rig.setup()), People::default(), None)
}

fn cruising(people: u8) -> Rig {
    (0..people)
        .fold(cornell(), |rig, lane| rig.car(plain_car().at(5.0, 10.0 + 20.0 * f32::from(lane)).speed(20)))
}

/// Two cars with thin noses, which soon shoot into each other.
fn shoot_out(seed: u64) -> Rig {
    let car = || plain_car().with("armor = { front = 2 }").speed(10);
    cornell().seed(seed).car(car()).car(car().at(28.0, 40.0).heading(180.0))
}

impl Live {
    fn stage(&self) -> Stage {
        let Seating::Secret(seating) = &self.seating else { panic!("these are not secret plans") };
        seating.stage
    }

    /// Lets the plans play out and the next player sit down. `None` if the match ends first.
    fn next_planner(&mut self) -> Option<VehicleId> {
        while self.stage() != Stage::Planning && !self.is_over() {
            self.run_clock(0.1, Pauses::default());
            if !matches!(self.stage(), Stage::Playing | Stage::Unfolding) {
                self.press(Action::Pause);
            }
        }
        self.run_clock(1.0, Pauses::default());
        self.seated().map(VehicleId::from_index)
    }

    /// The interface, the world behind it, and the portraits that it has asked for.
    fn picture(&mut self) -> (Vec<Shape>, Option<Picture>, Vec<u64>) {
        let ctx = egui::Context::default();
        theme::install(&ctx);
        let input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(egui::Pos2::ZERO, theme::SCREEN)),
            ..Default::default()
        };
        // Panels are measured in one pass, and drawn in the next.
        let mut pass = || ctx.run_ui(input.clone(), |ui| self.draw_match(&widgets::backdrop(ui.ctx()), 0.0));
        pass().textures_delta.clear();
        let mut output = pass();
        output.textures_delta.clear();
        let shapes = output.shapes.into_iter().map(|clipped| clipped.shape).collect();
        Easel::with(&ctx, |easel| {
            (shapes, easel.still.take().map(|it| it.picture), easel.orders.keys().copied().collect())
        })
    }

    fn frame_with(&mut self, devices: &mut Devices, keys: &[KeyCode]) {
        for &key in keys {
            devices.take_key(key, true);
            devices.take_key(key, false);
        }
        self.obey_devices(devices, 0.1);
        self.run_clock(0.1, Pauses::default());
        devices.begin_frame(0.1);
    }

    fn phases_played(&self) -> u32 {
        self.session.replay().last().phase.0
    }
}

#[test]
fn the_last_to_plan_goes_first_so_a_usual_duel_takes_few_handovers() {
    let planners = |people, turns| {
        let mut live = seated(cruising(people), Style::default());
        let plan = |_| live.next_planner().inspect(|_| live.press(Action::Pause)).unwrap().0;
        ((0..turns).map(plan).collect::<Vec<u8>>(), live.phases_played())
    };
    assert_eq!(planners(3, 7), (vec![1, 2, 3, 3, 1, 2, 2], 30));
    let (mut seats, phases) = planners(2, 17);
    seats.dedup();
    assert_eq!((phases, seats.len()), (24 * 5, 9));
}

#[test]
fn a_double_press_does_not_open_the_next_seat() {
    let mut live = seated(cruising(2), Style::default());
    live.next_planner();
    live.press(Action::Pause);
    live.run_clock(0.1, Pauses::default());
    live.press(Action::Pause);
    assert_eq!(live.seated(), None);
}

#[test]
fn nothing_of_one_plan_reaches_the_next_screen() {
    let screens = |actions: &[Action]| {
        let mut live = seated(shoot_out(1), Style::default());
        live.next_planner();
        actions.iter().for_each(|&action| live.press(action));
        let own = live.picture();
        live.press(Action::Pause);
        let handover = live.picture();
        live.next_planner();
        [own, handover, live.picture()]
    };
    let busy = [Action::Steer(Way::Left), Action::Faster, Action::Weapon(0), Action::Chase, Action::Log];
    let alike: Vec<bool> =
        screens(&[]).iter().zip(&screens(&busy)).map(|(one, other)| one == other).collect();
    assert_eq!(alike, [false, true, true]);
}

impl Live {
    /// Presses on through the round until it comes to a stage.
    fn go_on_to(&mut self, stage: Stage) {
        while self.stage() != stage {
            self.run_clock(0.1, Pauses::default());
            if ![stage, Stage::Playing, Stage::Unfolding].contains(&self.stage()) {
                self.press(Action::Pause);
            }
        }
    }
}

#[test]
fn no_plan_shows_and_nothing_plays_until_everyone_has_been_called_back() {
    let screens = |actions: &[Action]| {
        let mut live = seated(cruising(2), Style::default());
        for _ in 0..2 {
            live.next_planner();
            actions.iter().for_each(|&action| live.press(action));
            live.press(Action::Pause);
        }
        (0..50).for_each(|_| live.run_clock(0.1, Pauses::default()));
        assert_eq!((live.stage(), live.phases_played()), (Stage::Gathering, 0));
        let gathering = live.picture();
        live.press(Action::Pause);
        (0..15).for_each(|_| live.run_clock(0.1, Pauses::default()));
        assert_eq!((live.stage(), live.phases_played()), (Stage::Unfolding, 0));
        [gathering, live.picture()]
    };
    let (straight, turning) = (screens(&[]), screens(&[Action::Steer(Way::Left)]));
    assert!(straight[0] == turning[0] && straight[1] != turning[1]);
}

#[test]
fn what_a_plan_holds_for_the_next_round_is_not_revealed_with_this_one() {
    let screens = |later: Option<Maneuver>| {
        let mut live = seated(cruising(2), Style::SecretPlans { seconds: 1 });
        live.next_planner();
        // At 20 mph there are two moves in a second.
        live.driver_mut().unwrap().pilot.follow([None, None, None, later].into());
        [Stage::Unfolding, Stage::Playing, Stage::Held].map(|stage| {
            live.go_on_to(stage);
            live.picture()
        })
    };
    assert!(screens(None) == screens(Some(Maneuver::bend(Degrees(30.0)))));
}

#[test]
fn the_round_is_held_with_only_what_everyone_may_see_and_can_be_watched_again() {
    let mut live = seated(shoot_out(1), Style::default());
    live.go_on_to(Stage::Held);
    let (real, played) = (live.session.replay().clone(), live.phases_played());
    let public: Vec<_> = real.frames.iter().map(|it| it.seen_by(&real.setup, None)).collect();
    assert!(live.visible.replay.frames == public && real.frames != public && live.driver().is_none());
    live.press(Action::Recap);
    assert_eq!((live.stage(), live.playhead.time.0), (Stage::Rerun, 0.0));
    (0..90).for_each(|_| live.run_clock(0.1, Pauses::default()));
    assert_eq!((live.stage(), live.phases_played()), (Stage::Held, played));
    assert_eq!([0, 1, 15].map(|frame| real.plans_at(frame).len()), [0, 2, 2]);
    let onlookers = real.for_onlookers();
    assert!(onlookers.plans_at(1).is_empty() && onlookers.frames == public);
    assert!(Session::take_over(&onlookers, 1, PlayerId(1)).is_err());
}

#[test]
fn side_by_side_the_screen_is_split_only_while_the_cars_are_far_apart() {
    let is_split = |apart: f32| {
        let rig = cornell().car(plain_car().at(10.0, 40.0)).car(plain_car().at(10.0 + apart, 40.0));
        let mut live = seated(rig, Style::SideBySide);
        let world = live.picture().1;
        assert_eq!(world.is_none(), live.cockpits.iter().all(|it| it.has_a_pane));
        world.is_none()
    };
    assert_eq!([8.0, 60.0].map(is_split), [false, true]);
}

#[test]
fn a_seat_is_shown_its_own_inner_damage_and_ammunition_and_nobody_elses() {
    let mut secrets = 0;
    for seed in 0..6 {
        let mut live = seated(shoot_out(seed), Style::SecretPlans { seconds: 1 });
        while let Some(seat) = live.next_planner().filter(|_| live.phases_played() < 30) {
            let (truth, shown) = (live.session.replay(), &live.visible.replay);
            let other = VehicleId(3 - seat.0);
            let fresh = truth.frames[0].car(other).clone();
            for (real, seen) in truth.frames.iter().zip(&shown.frames) {
                assert_eq!(seen.car(seat), real.car(seat));
                let theirs = seen.car(other);
                assert_eq!((&theirs.guns, theirs.armor), (&fresh.guns, real.car(other).armor));
                assert!(
                    theirs.parts.iter().zip(&fresh.parts).all(|(left, full)| left == full || !left.any())
                );
                assert_ne!(seen.person(other.first_player().driver()).health, Points(2));
                assert!(!seen.events.iter().any(|event| matches!(event,
                    Event::Damaged { who: Who::Car(car), item: Item::Part(_), lost, .. } if *car == other && lost.any())));
                secrets += usize::from(theirs.parts != real.car(other).parts);
            }
            live.press(Action::Pause);
            let mut public = live.visible.replay.last().cars.iter();
            assert!(public.all(|car| car.guns == fresh.guns), "the seat's own secrets leave with it");
        }
    }
    assert!(secrets > 0, "these fights have inner damage to hide");
}

#[test]
fn a_save_between_two_plans_keeps_the_first_and_resumes_at_the_handover() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let mut played = seated(shoot_out(3), Style::default());
    played.next_planner();
    [Action::Steer(Way::Left), Action::Faster, Action::Chase, Action::Pause]
        .into_iter()
        .for_each(|action| played.press(action));
    played.save(&home).unwrap();
    let (session, people) = Session::resume(home.recordings()[0].read().unwrap()).unwrap();
    let mut resumed = Live::new(session, people, None);
    assert!(matches!(resumed.stage(), Stage::Handover));
    for live in [&mut played, &mut resumed] {
        assert_eq!(live.next_planner(), Some(VehicleId(2)));
        while live.next_planner().is_some() && live.phases_played() < 45 {
            live.press(Action::Pause);
        }
    }
    assert!(played.has_seen(|event| matches!(event, Event::Maneuvered { .. })));
    assert_eq!(resumed.session.replay().frames, played.session.replay().frames);
}

#[test]
fn watching_the_recap_plays_nothing_new() {
    let mut live = seated(cruising(2), Style::default());
    for _ in 0..2 {
        live.next_planner();
        live.press(Action::Pause);
    }
    live.next_planner();
    live.press(Action::Recap);
    assert_eq!((live.stage(), live.playhead.time.0), (Stage::Recap, 0.0));
    (0..80).for_each(|_| live.run_clock(0.1, Pauses::default()));
    assert_eq!((live.stage(), live.phases_played()), (Stage::Planning, 15));
}

#[test]
fn side_by_side_each_half_of_the_keyboard_drives_its_own_car_after_a_countdown() {
    let (mut live, mut devices) = (seated(cruising(2), Style::SideBySide), Devices::default());
    live.frame_with(&mut devices, &[KeyCode::ArrowUp]);
    live.frame_with(&mut devices, &[KeyCode::Enter]);
    (0..40).for_each(|_| live.frame_with(&mut devices, &[]));
    assert_eq!(live.phases_played(), 0, "it waits for the second player");
    live.frame_with(&mut devices, &[KeyCode::KeyW]);
    live.frame_with(&mut devices, &[KeyCode::Space]);
    live.frame_with(&mut devices, &[KeyCode::ArrowLeft, KeyCode::KeyS]);
    (0..15).for_each(|_| live.frame_with(&mut devices, &[]));
    assert_eq!(live.phases_played(), 0, "it is still counting down");
    (0..30).for_each(|_| live.frame_with(&mut devices, &[]));
    let cars = &live.session.replay().last().cars;
    assert_eq!((cars[VehicleId(1)].pose.heading, cars[VehicleId(1)].speed), (Degrees(15.0), Speed::mph(20)));
    assert_eq!((cars[VehicleId(2)].pose.heading, cars[VehicleId(2)].speed), (Degrees::ZERO, Speed::mph(15)));
    live.frame_with(&mut devices, &[KeyCode::Enter]);
    assert!(live.playhead.paused);
}

#[test]
fn a_gamepad_joins_steers_and_stops_the_match_when_it_is_unplugged() {
    let (mut live, mut devices) = (seated(cruising(2), Style::SideBySide), Devices::default());
    let pad = Entity::from_raw_u32(7).unwrap();

    let stick = |x| GamepadEvent::Axis(GamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickX, x));
    let button = GamepadButtonChangedEvent::new(pad, GamepadButton::South, ButtonState::Pressed, 1.0);
    devices.follow_gamepads(&[pad]);
    devices.take_gamepad_event(&GamepadEvent::Button(button));
    live.frame_with(&mut devices, &[]);
    live.frame_with(&mut devices, &[KeyCode::KeyW]);
    live.frame_with(&mut devices, &[KeyCode::Space]);
    // One push to the right, with a wobble around the threshold.
    [0.6, 0.45, 0.55, 0.0].into_iter().for_each(|x| devices.take_gamepad_event(&stick(x)));
    (0..45).for_each(|_| live.frame_with(&mut devices, &[]));
    assert_eq!(live.session.replay().last().cars[VehicleId(1)].pose.heading, Degrees(345.0));

    devices.follow_gamepads(&[]);
    live.frame_with(&mut devices, &[]);
    assert!(live.playhead.paused && matches!(&live.seating, Seating::Shared(seating) if seating.joining));
}

#[test]
fn every_layout_has_every_control() {
    for (layout, (actions, ..)) in Layout::ALL[1..].iter().flat_map(|&it| SHARED_GUIDE.map(|row| (it, row))) {
        assert_ne!(Legend::default().label(layout, actions[0]), "", "{layout} lacks {actions:?}");
    }
}

#[test]
fn a_double_press_does_not_hand_in_a_plan() {
    let mut live = seated(cruising(2), Style::default());
    live.run_clock(1.0, Pauses::default());
    live.press(Action::Pause);
    live.run_clock(0.3, Pauses::default());
    live.press(Action::Pause);
    assert_eq!(live.stage(), Stage::Planning);
}

/// The second player is told to get out and walk off, and the first to take their car.
fn theft(style: Style) -> Live {
    let mut live = seated(
        cornell().car(person("").at(20.0, 38.5)).car(plain_car().character("gear = ['rifle']")),
        style,
    );
    live.cockpits[1].press(Press { action: Action::Door, shift: false });
    live.cockpits[1].pilot.wishes_mut().gear.set_at_will(0, None);
    live
}

#[test]
fn with_secret_plans_a_player_who_takes_a_car_keeps_their_seat_and_their_secrets() {
    let mut live = theft(Style::default());
    let mut seats = Vec::new();
    while let Some(seat) = live.next_planner().filter(|_| live.phases_played() < 45) {
        if seat == VehicleId(1) && live.phases_played() == 15 {
            live.press(Action::Door);
        }
        live.picture();
        seats.push((seat.0, live.driver().unwrap().player().0));
        live.press(Action::Pause);
    }
    assert_eq!(seats[..4], [(1, 1), (2, 2), (2, 2), (1, 1)]);
    assert_eq!(
        live.cockpits
            .iter()
            .map(|it| (it.pilot.car().map(|car| car.0), it.walker().is_some()))
            .collect::<Vec<_>>(),
        [(Some(2), false), (None, true)]
    );
    assert_eq!(
        (live.driver().unwrap().player(), live.driver().unwrap().character().gear.len()),
        (PlayerId(2), 1)
    );
}

#[test]
fn side_by_side_the_driving_keys_are_directions_on_foot() {
    let (mut live, mut devices) = (theft(Style::SideBySide), Devices::default());
    for keys in [&[KeyCode::KeyW][..], &[KeyCode::ArrowUp], &[KeyCode::Space]] {
        live.frame_with(&mut devices, keys);
    }
    while live.phases_played() < 2 {
        live.frame_with(&mut devices, &[]);
    }
    live.frame_with(&mut devices, &[KeyCode::KeyA, KeyCode::ArrowUp, KeyCode::ArrowUp]);
    while live.phases_played() < 10 {
        live.frame_with(&mut devices, &[]);
    }
    live.picture();
    let places: Vec<_> =
        live.cockpits.iter().map(|it| (it.walker().unwrap().pose.at * 100.0).round().to_array()).collect();
    assert_eq!(places, [[1950.0, 3850.0], [2000.0, 4145.0]]);
}

/// One of two friends, each with a machine of their own.
struct Correspondent(tempfile::TempDir);

impl Correspondent {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn home(&self) -> Home {
        Home::at(&self.0.path().join("home"))
    }

    fn take_in(&self, bytes: &[u8]) -> Arrival {
        let file = self.0.path().join("turn.fishtail");
        std::fs::write(&file, bytes).unwrap();
        Incoming::in_order([file])[0].take_in(Some(&self.home())).unwrap()
    }

    fn open(&self, bytes: &[u8]) -> Live {
        let Arrival::Turn(saved, from) = self.take_in(bytes) else { panic!("it is a new turn") };
        let (session, people) = Session::resume(*saved).unwrap();
        Live::new(session, people, Some(Recorder::new(self.home(), from.as_ref())))
    }
}

impl Live {
    /// Presses the one key until there is a file to send. Returns it, with whose seats were opened on the way.
    fn play_until_sent(&mut self) -> (Vec<u8>, Vec<usize>) {
        let mut seats = Vec::new();
        loop {
            seats.extend(self.seated().filter(|it| !seats.contains(it)));
            if let Some(Route::SendFile(parcel)) = self.errand.take() {
                self.record().unwrap();
                return (parcel.bytes, seats);
            }
            self.run_clock(0.7, Pauses::default());
            if !matches!(self.stage(), Stage::Playing | Stage::Unfolding) {
                self.press(Action::Pause);
            }
        }
    }
}

fn first_turn_by_file(plan: &[Action]) -> Vec<u8> {
    let mut live = seated(cruising(2), Style::default());
    live.next_planner();
    plan.iter().for_each(|&action| live.press(action));
    live.press(Action::Pause);
    live.begin_playing_by_file();
    live.play_until_sent().0
}

#[test]
fn by_file_each_friend_opens_only_their_own_seat_and_keeps_one_recording() {
    let (friends, mut file) = ([Correspondent::new(), Correspondent::new()], first_turn_by_file(&[]));
    for (turn, seat) in [1, 0, 1, 0].into_iter().enumerate() {
        let mut live = friends[seat].open(&file);
        let (reply, seats) = live.play_until_sent();
        assert_eq!((seats, live.phases_played()), (vec![seat], 15 * (turn as u32 + 1)));
        // Neither the turn that was played nor the one that was sent opens a seat here again.
        for stale in [&file, &reply] {
            assert!(matches!(friends[seat].take_in(stale), Arrival::PlayedTurn(..)));
        }
        file = reply;
    }
    assert_eq!(friends.map(|it| it.home().recordings().len()), [1, 1]);
}

#[test]
fn by_file_the_recipient_sees_the_same_whatever_the_sender_planned_until_both_plans_are_in() {
    let [mut straight, mut turning] =
        [&[][..], &[Action::Steer(Way::Left), Action::Steer(Way::Left), Action::Faster]].map(|plan| {
            let file = first_turn_by_file(plan);
            let friend = Correspondent::new();
            (friend.open(&file), friend)
        });
    for live in [&mut straight.0, &mut turning.0] {
        assert_eq!(live.next_planner(), Some(VehicleId(2)));
    }
    assert!(straight.0.picture() == turning.0.picture());
    let [straight, turning] = [straight, turning].map(|(mut live, _friend)| {
        live.play_until_sent();
        live.session.now().pose(PlayerId(1))
    });
    assert_ne!(straight, turning);
}

#[test]
fn by_file_two_can_share_a_machine_and_a_turn_for_someone_else_is_refused() {
    let (pair, third) = (Correspondent::new(), Correspondent::new());
    let mut live = seated(cruising(3), Style::default());
    live.recorder = Some(Recorder::new(pair.home(), None));
    for _ in 0..2 {
        live.next_planner();
        live.press(Action::Pause);
    }
    live.begin_playing_by_file();
    let (reply, seats) = third.open(&live.play_until_sent().0).play_until_sent();
    assert_eq!(seats, [2]);
    let (next, seats) = pair.open(&reply).play_until_sent();
    assert_eq!(seats, [0, 1]);
    let file = pair.0.path().join("not ours.fishtail");
    // One of the pair plays on elsewhere, and sends the other's turn to the third player.
    let (reply, _) = third.open(&next).play_until_sent();
    std::fs::write(&file, Correspondent::new().open(&reply).play_until_sent().0).unwrap();
    let error = Incoming::in_order([file])[0].take_in(Some(&third.home())).err().unwrap();
    assert!(error.cause.contains("turn, and you play this match as"), "{error}");
}
