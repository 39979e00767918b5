//! Every lesson can be completed, and every mission both won and lost.

use std::sync::Arc;

use rayon::prelude::*;

use super::YOU;
use super::{Drive, OWN};
use crate::ai::Driver;
use crate::ai::Tactician;
use crate::ai::{Hold, Pilot};
use crate::files::{FileError, Shelf, Source};
use crate::rules::{Chance, Class, Mount, Speed, Way};
use crate::runner::{Session, read_scenario};
use crate::sim::Steering;
use crate::sim::{Casting, Choice, Command, Failure, Frame, Order, PlayerId, Setup, Target, Task};

fn setup(name: &str, seed: u64) -> Arc<Setup> {
    Arc::new(read_scenario(&Shelf::Scenarios.named(name).unwrap(), seed).unwrap())
}

fn is_won(last: &Frame) -> bool {
    last.verdict.is_some_and(|verdict| verdict.winner == Some(YOU)) && last.standing.failure.is_none()
}

/// Does what each goal of a lesson says, and leaves plain driving and shooting to a veteran.
fn take(lesson: &str, seed: u64) -> Frame {
    let mut session = Session::new(setup(lesson, seed));
    let mut veteran = Tactician::new(session.now(), YOU);
    while session.verdict().is_none() {
        let seen = session.now().seen_by(YOU);
        let mut pilot = Pilot::new(&seen, YOU);
        let target = seen.rivals(YOU).next();
        let mut orders = match seen.task(YOU) {
            Some(Task::LoseControl) => {
                pilot.hold = Some(Hold { way: Way::Left, hard: true });
                pilot.orders(&seen)
            }
            Some(Task::Ram(_)) if seen.car(OWN).motion.speed > Speed::ZERO => {
                pilot.wanted_speed = Speed::mph(50);
                pilot.standing.chase = target;
                pilot.orders(&seen)
            }
            Some(Task::Hit { with: Some(Mount::Front), .. }) => {
                pilot.standing.chase = target;
                pilot.guns.keep_a_target(&seen, YOU.driver());
                pilot.guns.triggers[0].at_will = Some(Chance(0.4));
                pilot.orders(&seen)
            }
            _ => veteran.orders(&seen),
        };
        if let Some(&Task::Use(power)) = seen.task(YOU) {
            let casting =
                Casting { power, target: target.map(|it| Target::from(seen.fighter(it))), strength: 1 };
            orders.insert(
                0,
                Order {
                    by: PlayerId(1).driver(),
                    command: Command::Cast { casting, least: Some(Chance(0.01)) },
                },
            );
        }
        veteran.observe(session.step(orders));
    }
    session.replay().last().clone()
}

#[test]
fn each_of_the_lessons_can_be_completed_and_is_failed_by_doing_nothing() {
    let lessons = Shelf::Lessons.all();
    assert_eq!(lessons.len(), 11);
    lessons.par_iter().for_each(|(name, _)| {
        let ends: Vec<Frame> = (0..3).map(|seed| take(name, seed)).collect();
        assert!(
            ends.iter().any(is_won),
            "{name}: {:?}",
            ends.iter().map(|end| end.standing).collect::<Vec<_>>()
        );
        let mut idle = Session::new(setup(name, 0));
        while idle.verdict().is_none() {
            idle.step(Vec::from_iter(idle.awaited().map(|it| Order::new(it, Command::Choose(Choice::End)))));
        }
        assert!(!is_won(idle.replay().last()), "{name}");
    });
}

#[test]
fn every_mission_can_be_both_won_and_lost() {
    let missions = Shelf::Missions.all();
    assert!(missions.len() >= 8);
    missions.par_iter().for_each(|(name, _)| {
        let mut results = (0..24).map(|seed| {
            let mut session = Session::new(setup(name, seed));
            session.finish();
            is_won(session.replay().last())
        });
        let first = results.next();
        assert!(results.any(|result| Some(result) != first), "{name} is always {first:?}");
    });
}

/// BAS-117
#[test]
fn the_standard_events_are_set_up_by_the_book() {
    let speeds = |setup: &Setup| setup.entries.iter().map(|entry| entry.speed.as_mph()).collect::<Vec<_>>();
    let lead = |setup: &Setup| {
        setup.entries[1..]
            .iter()
            .map(|entry| entry.start.at.distance(setup.entries[0].start.at))
            .fold(f32::MAX, f32::min)
    };
    let (amateurs, duel, pack) = (setup("amateur-night", 0), setup("road-duel", 0), setup("pack-attack", 0));
    assert!(
        amateurs.entries.iter().all(|entry| (entry.vehicle.cost.0, entry.vehicle.weight.0) == (3848, 2300)
            && entry.speed <= Speed::mph(20))
    );
    assert!(speeds(&duel) == [60.0; 2] && (2.0..=12.0).contains(&lead(&duel)));
    let cycles = &pack.entries[1..];
    assert!(cycles.len() >= 5 && cycles.iter().all(|entry| entry.vehicle.build.class == Class::Cycle));
    assert!(
        pack.entries[0].vehicle.cost.0 <= 17_000
            && cycles.iter().map(|entry| entry.vehicle.cost.0).sum::<i32>() <= 25_000
    );
    assert!(speeds(&pack).iter().all(|&speed| speed == 80.0) && (lead(&pack) - 12.0).abs() < 0.1);
    assert_eq!(pack.mission.as_ref().unwrap().goals[0].task, Task::Escape(30.0));
}

/// Car 1 goes east from (20, 40) at 50 mph, and car 2 north from (20, 50) at 20.
fn outcome(goals: &str) -> Result<(u32, usize, Option<Failure>), FileError> {
    let car = |y, heading, speed| {
        format!(
            "{{ design = 'switchback', at = [20, {y}], heading = {heading}, speed = {speed}, driver = \
             'script', team = '{}' }}",
            if y == 50 && !goals.contains("'escort'") { "B" } else { "A" }
        )
    };
    outcome_with(&format!("{}, {}", car(40, 0, 50), car(50, 90, 20)), goals)
}

fn outcome_with(cars: &str, goals: &str) -> Result<(u32, usize, Option<Failure>), FileError> {
    let text = format!("format = 1\narena = 'skidpad'\nseconds = 8\ncars = [{cars}]\ngoals = [{goals}]");
    let mut drive = Drive::new(Arc::new(read_scenario(&Source::new("errand.toml", &text), 0)?));
    while drive.game.verdict().is_none() {
        drive.run(1);
    }
    let last = &drive.frames[drive.frames.len() - 1];
    Ok((last.phase.0, last.standing.met, last.standing.failure))
}

#[test]
fn goals_are_met_in_order_and_each_can_be_failed() {
    for (goals, expected) in [
        ("{ kind = 'reach', at = [30, 40], radius = 1 }, { kind = 'survive', seconds = 2 }", (19, 2, None)),
        (
            "{ kind = 'survive', seconds = 3 }, { kind = 'reach', at = [30, 40] }",
            (40, 1, Some(Failure::OutOfTime)),
        ),
        ("{ kind = 'reach', at = [30, 40], most_speed = 45 }", (40, 0, Some(Failure::OutOfTime))),
        ("{ kind = 'escape', inches = 25 }", (18, 1, None)),
        ("{ kind = 'escort', car = 2, at = [20, 55], radius = 1 }", (8, 1, None)),
        (
            "{ kind = 'survive', seconds = 7 }, { kind = 'stop', before = [20, 55], radius = 1 }",
            (8, 0, Some(Failure::GotAway(PlayerId(2)))),
        ),
    ] {
        assert_eq!(outcome(goals).unwrap(), expected, "{goals}");
    }
}

#[test]
fn a_goal_that_makes_no_sense_is_refused_where_it_stands() {
    for (goals, words) in [
        ("{ kind = 'surviv' }", "did you mean `survive`"),
        ("{ kind = 'survive' }", "needs `seconds`"),
        ("{ kind = 'survive', seconds = 1, car = 2 }", "has no `car`"),
        ("{ kind = 'destroy', cars = [3] }", "the number of a car"),
        ("{ kind = 'reach', at = [500, 1] }", "outside the arena"),
        ("{ kind = 'finish' }", "needs a race"),
        ("{ kind = 'survive', seconds = 9 }", "longer than"),
        ("{ kind = 'reach', at = [30, 40], least_speed = 30, most_speed = 10 }", "at least `least_speed`"),
        ("{ kind = 'use', power = 'fireball' }", "does not have"),
        ("{ kind = 'hit', side = 'turret' }", "no turret weapon"),
        ("{ kind = \"escort\", car = 2, at = [20, 55] }", "the same `team`"),
    ] {
        let error = outcome(goals).unwrap_err().to_string();
        assert!(error.starts_with("errand.toml: line 5, ") && error.contains(words), "{error}");
    }
}

#[test]
fn someone_on_foot_is_not_a_stopped_car() {
    let cars = "{ design = 'switchback', at = [10, 10], driver = 'script' }, { design = 'on-foot', at = \
                [60, 60], driver = 'script' }";
    assert_eq!(outcome_with(cars, "{ kind = 'stop' }").unwrap(), (40, 0, Some(Failure::OutOfTime)));
}
