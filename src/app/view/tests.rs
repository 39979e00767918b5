//! Cars glide and never lurch, and the picture shows what the frames say.

use std::collections::BTreeMap;

use bevy::math::{Rect, UVec2, Vec2, Vec4};
use bevy_egui::egui;

use super::glide::Track;
use super::picture::{Picture, Program};
use super::{Camera, Pending, Playhead, Scene};
use crate::garage::Catalog;
use crate::replay::Replay;
use crate::rules::{Class, Pose, RuleSet, Seconds, Weather};
use crate::sim::testing::rig::{Played, Rig, classic, plain_car};
use crate::sim::{Event, VehicleId};

fn track(played: &Played) -> Track {
    let mut track = Track::new(VehicleId(1));
    track.catch_up(&played.frames);
    track
}

fn drawn(played: &Played, seconds: f32) -> Pose {
    track(played).pose(&played.frames, &Playhead::at(Seconds(seconds)))
}

#[test]
fn drawn_speed_is_even_at_every_steady_speed_from_20_to_45() {
    for mph in (8..=18).map(|steps| steps as f32 * 2.5) {
        let played = classic().car(plain_car().speed(mph)).run_seconds(3);
        for sample in 0..60 {
            let time = sample as f32 * 0.05;
            let inches_a_second = drawn(&played, time + 0.05).at.distance(drawn(&played, time).at) / 0.05;
            assert!(
                (inches_a_second * 10.0 - mph).abs() < 0.1,
                "{mph} mph is drawn at {inches_a_second}\"/s at {time} s"
            );
        }
    }
}

#[test]
fn the_drawing_is_never_ahead_and_at_most_an_inch_behind() {
    let car = plain_car()
        .speed(10)
        .change_speed(3, 20)
        .change_speed(9, 30)
        .change_speed(12, 40)
        .change_speed(17, 25);
    let played = classic().car(car.change_speed(21, 5).change_speed(28, 0)).run_seconds(7);
    let mut before = f32::MIN;
    for frame in &played.frames {
        let x = drawn(&played, frame.end().0).at.x;
        assert!(
            (-0.001..=1.001).contains(&(frame.car(VehicleId(1)).pose.at.x - x)),
            "at phase {}",
            frame.phase
        );
        assert!(x >= before);
        before = x;
    }
    assert_eq!(drawn(&played, 7.0), played.car(1).pose);
}

#[test]
fn the_drawing_arrives_in_time_for_a_contact() {
    let played = classic().car(plain_car().at(77.5, 40.0).speed(20)).run_seconds(2);
    let crash = played
        .frames
        .iter()
        .find(|frame| frame.events.iter().any(|event| matches!(event, Event::Collided { .. })));
    let crash = crash.expect("the car reaches the wall");
    assert!(drawn(&played, crash.end().0).at.distance(crash.car(VehicleId(1)).pose.at) < 0.001);
}

#[test]
fn a_pause_eases_to_the_true_position_and_resuming_never_goes_backward() {
    let played = classic().car(plain_car().speed(10)).run_seconds(3);
    let (track, mut playhead) = (track(&played), Playhead::at(Seconds(0.1)));
    let mut before = f32::MIN;
    for (paused, frames) in [(true, 60), (false, 200)] {
        playhead.paused = paused;
        for _ in 0..frames {
            playhead.run(1.0 / 60.0, &played.frames);
            let x = track.pose(&played.frames, &playhead).at.x;
            assert!(x >= before - 1e-4);
            before = x;
        }
        if paused {
            assert_eq!(before, played.car_after(1, 1).pose.at.x);
        }
    }
}

fn still(played: &Played, seconds: f32, area: Rect) -> Picture {
    let replay = Replay { frames: played.frames.clone(), ..Replay::new(played.setup.clone()) };
    let (scene, playhead) = (Scene::new(&replay), Playhead::at(Seconds(seconds)));
    scene
        .still(scene.at(&replay, &playhead), &Pending::default(), Picture::new(area, UVec2::splat(800)))
        .picture
}

#[test]
fn headlights_stop_at_a_wall() {
    let farthest_lit = |rig: Rig| {
        let played = rig
            .adjusted(|it| it.arena.weather = Weather::Night)
            .car(plain_car().at(20.0, 40.0))
            .run_phases(1);
        let picture = still(&played, 0.0, Rect::new(15.0, 32.0, 31.0, 48.0));
        let lights = picture.batches().filter(|it| matches!(it.0, Program::Light | Program::RakingLight));
        lights.flat_map(|it| &it.1.vertices).map(|it| it.at.x).fold(0.0, f32::max)
    };
    assert!(farthest_lit(classic()) > 25.0);
    for wall in ['#', '='] {
        let lit = farthest_lit(classic().patch(wall, (23.1, 35.0), (23.4, 45.0)));
        assert!((23.0..23.1).contains(&lit), "{wall} {lit}");
    }
}

#[test]
fn every_body_in_the_catalogs_is_drawn_and_no_two_cars_alike() {
    let mut cars = BTreeMap::new();
    for body in [RuleSet::Classic, RuleSet::Cornell].into_iter().flat_map(|rules| &Catalog::of(rules).bodies)
    {
        let played = classic()
            .car(plain_car().at(20.0, 40.0).adjusted(move |it| it.body.clone_from(&body.name)))
            .run_phases(1);
        let look = still(&played, 0.0, Rect::new(19.0, 39.0, 21.0, 41.0)).fingerprint();
        if body.spec.class == Class::Car {
            assert_eq!(*cars.entry(look).or_insert(&body.name), &body.name);
        }
    }
    assert_eq!(cars.len(), 14);
}

#[test]
fn damage_is_drawn_on_the_side_that_took_it() {
    let shooter = plain_car().at(20.0, 42.0).heading(270.0).fire(1, 1, VehicleId(1));
    let played = classic().car(plain_car().at(20.0, 40.0)).car(shooter).dice([6]).run_seconds(3);
    let lost = 1.0 - played.car(1).armor.left.0 as f32 / 20.0;
    let picture = still(&played, 3.0, Rect::new(19.0, 39.0, 21.0, 41.0));
    let worst =
        picture.batches().flat_map(|it| &it.1.vertices).fold(Vec4::ZERO, |worst, it| worst.max(it.wear));
    assert!(lost > 0.0 && worst == Vec4::new(0.0, 0.0, lost, 0.0), "{lost} {worst}");
}

#[test]
fn the_camera_shows_a_wall_that_is_near_and_keeps_the_car_toward_the_middle() {
    let screen = Vec2::new(1200.0, 600.0);
    let shown = |car: Vec2| {
        let mut camera = Camera::default();
        camera.arena = Some(Vec2::new(60.0, 30.0));
        camera.follow(car, [], egui::Rect::from_min_size(egui::Pos2::ZERO, screen.to_array().into()), 0.0);
        Rect::from_center_size(camera.view().0, screen / camera.view().1)
    };
    let mut before = shown(Vec2::new(1.0, 15.0));
    for car in (10..300).map(|tenths| Vec2::new(tenths as f32 / 10.0, 15.0)) {
        let view = shown(car);
        assert!((car.x - view.center().x).abs() < view.width() / 6.0, "at {car}");
        assert!(view.center().distance(before.center()) < 0.5, "it jumps at {car}");
        assert!(view.min.x < 0.0 || car.x > 8.3, "the wall is out of view at {car}");
        before = view;
    }
    assert_eq!(shown(Vec2::new(20.0, 15.0)).center().x, 20.0);
}

#[test]
fn a_bend_leaves_one_unbroken_mark_that_fades_out_and_never_moves() {
    let played = classic().car(plain_car().at(20.0, 40.0).speed(50).bend(3, 30.0)).run_seconds(3);
    let marks = |frames: usize, seconds: f32| {
        let (frames, mut track) = (&played.frames[..frames], Track::new(VehicleId(1)));
        track.catch_up(frames);
        track
            .scuffs(frames, &Playhead::at(Seconds(seconds)), Rect::new(0.0, 0.0, 80.0, 80.0))
            .collect::<Vec<_>>()
    };
    let (early, late) = (marks(6, 1.0), marks(played.frames.len(), 3.0));
    assert!(marks(3, 0.4).is_empty());
    assert!(late.windows(2).all(|pair| pair[0][3].0.at.distance(pair[1][0].0.at) < 0.001));
    assert_eq!([late[0][0].1, late[late.len() - 1][3].1], [0.0; 2]);
    assert!(early.len() > 1 && late.len() > early.len());
    assert_eq!(early[..early.len() - 1], late[..early.len() - 1]);
}

#[test]
fn a_rival_at_close_quarters_is_kept_in_view_before_a_gate() {
    let window = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1200.0, 500.0));
    let (car, rival, gate) = (Vec2::ZERO, Vec2::Y * 6.0, Vec2::Y * -20.0);
    let mut camera = Camera::default();
    camera.rival = Some(rival);
    camera.follow(car, [rival, gate], window, 0.0);
    assert!(camera.shows(&[car, rival], window));
}

#[test]
fn the_camera_backs_off_to_show_a_close_rival_behind_and_the_end_of_the_path_whole() {
    let window = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1200.0, 500.0));
    for behind in [2.0, 3.0, 4.0, 5.0] {
        let points = [Vec2::ZERO, Vec2::Y * 4.0, Vec2::Y * -behind];
        let mut camera = Camera::default();
        (camera.ahead, camera.rival, camera.arena) =
            (Some(points[1]), Some(points[2]), Some(Vec2::splat(40.0)));
        camera.follow(points[0], points, window, 0.0);
        assert!(camera.shows(&points, window), "{behind} behind");
    }
}

#[test]
fn in_a_pause_the_camera_backs_off_only_for_what_it_can_show() {
    let window = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1200.0, 500.0));
    let scale = |is_surveying: bool, rival: Vec2| {
        let mut camera = Camera::default();
        camera.is_surveying = is_surveying;
        camera.follow(Vec2::ZERO, [rival], window, 0.0);
        camera.view().1
    };
    let (near, far) = (Vec2::Y * 6.5, Vec2::Y * 30.0);
    assert!(scale(true, near) < scale(false, near));
    assert_eq!(scale(true, far), scale(false, far));
}

#[test]
fn what_is_too_far_to_show_leaves_the_car_near_the_middle() {
    let window = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1200.0, 500.0));
    let mut camera = Camera::default();
    camera.follow(Vec2::ZERO, [Vec2::new(30.0, 30.0)], window, 0.0);
    let (center, scale) = camera.view();
    assert!(center.x > 0.0 && center.length() * scale < 150.0, "{center}");
}

#[test]
fn a_director_shows_the_shooter_as_well_as_the_victim() {
    let window = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1200.0, 500.0));
    let (mut camera, both) = (Camera::default(), [Vec2::ZERO, Vec2::Y * 8.0]);
    camera.is_directed = true;
    camera.follow(both[0], both, window, 0.0);
    assert!(camera.shows(&both, window));
}

#[test]
fn the_camera_never_trails_its_subject_out_of_view_and_cuts_to_a_far_one() {
    let window = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1200.0, 600.0));
    let mut camera = Camera::default();
    for step in 0..60 {
        let car = Vec2::new(10.0, 0.5 * step as f32);
        camera.follow(car, [], window, 1.0 / 60.0);
        let (center, scale) = camera.view();
        assert!((car.y - center.y) * scale < 300.0, "step {step}");
    }
    camera.follow(Vec2::new(60.0, 5.0), [], window, 1.0 / 60.0);
    assert_eq!(camera.view().0, Vec2::new(60.0, 5.0));
}
