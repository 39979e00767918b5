//! The preview tells the truth.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::math::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Drive, OWN};
use crate::ai::{Hold, route};
use crate::rules::crash::Mishap;
use crate::rules::{Chance, Degrees, Endurance, Height, Speed, Way};
use crate::sim::testing::rig::{Rig, classic, cornell, helicopter, plain_car, plane};
use crate::sim::{Event, Frame, Setup, Trouble, VehicleId};

const TRIALS: u64 = 1500;

/// Within four standard errors.
fn assert_rate(what: impl std::fmt::Display, count: usize, shown: Chance) {
    let (rate, error) = (count as f32 / TRIALS as f32, (shown.0 * (1.0 - shown.0) / TRIALS as f32).sqrt());
    assert!((rate - shown.0).abs() <= 4.0 * error + 0.001, "{what}: shown {shown}, rolled {rate}");
}

/// The same match under many seeds. Reflexes are rolled with the seed, so only seeds that give no bonus count.
fn trials(rig: Rig) -> impl Iterator<Item = Drive> {
    let setup = rig.seed(0).setup();
    let drives = (0..).map(move |seed| Drive::new(Arc::new(Setup { seed, ..Setup::clone(&setup) })));
    drives.filter(|drive| drive.car().handling.0 == 3).take(TRIALS as usize)
}

#[test]
fn a_preview_with_no_dice_and_no_rival_in_its_way_is_exactly_the_move_made() {
    let mut compared = 0;
    for seed in 0..168 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let rig = [classic, cornell][seed as usize % 2]().patch(':', (42.0, 30.0), (46.0, 50.0)).seed(seed);
        let flies = seed >= 120;
        let (rig, car) = if flies {
            (rig.open(), [helicopter, plane][seed as usize / 8 % 2]())
        } else {
            (rig, plain_car())
        };
        let car = car
            .at(40.0, 40.0)
            .heading(random.random_range(0.0..360.0))
            .speed(random.random_range(0..32) as f32 * 2.5);
        let mut drive = Drive::new(rig.car(car).car(plain_car().at(5.0, 5.0).speed(20)).setup());
        drive.run(random.random_range(0..5));
        drive.pilot.wanted_speed = Speed::mph(random.random_range(-2..14) * 5);
        drive.pilot.air.height = flies.then(|| Height(random.random_range(0..8)));
        let (way, seen) = (Way::BOTH[random.random_range(0..2)], drive.seen());
        match seed / 2 % 4 {
            0 => (0..random.random_range(1..6)).for_each(|_| drive.pilot.tap(way.turn(Degrees(15.0)))),
            1 => drive.pilot.hold = Some(Hold { way, hard: false }),
            2 => drive.pilot.drift(way),
            _ => route::plan_toward(
                &mut drive.forecaster,
                &seen,
                &mut drive.pilot,
                0,
                Vec2::new(random.random_range(30.0..50.0), 46.0),
            ),
        }
        let forecast = drive.forecaster.forecast(&seen, &mut drive.pilot.clone(), 15);
        let certain = forecast.risks.first().map_or(forecast.frames.len(), |risk| risk.frame);
        let crashes = |it: &Frame| {
            it.events.iter().any(|it| matches!(it, Event::Befell { trouble: Trouble::Crashed, .. }))
        };
        let certain = forecast.frames[..certain].iter().position(crashes).unwrap_or(certain);
        drive.run(certain);
        assert_eq!(drive.frames[drive.frames.len() - certain..], forecast.frames[..certain], "seed {seed}");
        compared += certain;
    }
    assert!(compared > 1200);
}

#[test]
fn the_fan_of_a_risky_step_matches_the_rates_rolled() {
    let sharp_bend = || classic().car(plain_car().speed(80));
    let obstacles = || classic().tile('x', 21.2, 40.0).tile('x', 21.7, 40.0).car(plain_car().speed(80));
    let in_the_air = || classic().car(helicopter().speed(80));
    for (rig, taps) in [(sharp_bend(), 6), (obstacles(), 0), (in_the_air(), 6)] {
        let (mut shown, mut rolled, mut is_in_flight) = (BTreeMap::new(), BTreeMap::new(), false);
        for mut drive in trials(rig) {
            is_in_flight = !drive.car().height.is_zero();
            (0..taps).for_each(|_| drive.pilot.tap(Degrees(15.0)));
            if shown.is_empty() {
                let seen = drive.seen();
                let risks = drive.forecaster.forecast(&seen, &mut drive.pilot.clone(), 1).risks;
                assert_eq!(risks.len(), 1);
                shown.insert(None, risks[0].holds);
                shown.extend(
                    drive
                        .forecaster
                        .fan(&seen, &drive.pilot, risks[0])
                        .iter()
                        .map(|branch| (Some(branch.mishap), branch.chance)),
                );
            }
            drive.run(1);
            let mishap = drive.frames[1].events.iter().rev().find_map(|event| match event {
                Event::Crashed { result, .. } => Some(Mishap::from(*result)),
                Event::Fishtailed { .. } => Some(Mishap::Fishtails),
                Event::Veered { .. } => Some(Mishap::Veers),
                _ => None,
            });
            *rolled.entry(mishap).or_insert(0) += 1;
        }
        assert!(
            shown.len() >= if is_in_flight { 2 } else { 4 }
                && (shown.values().map(|chance| chance.0).sum::<f32>() - 1.0).abs() < 1e-4
        );
        for (mishap, chance) in shown {
            assert_rate(format!("{mishap:?}"), rolled.get(&mishap).copied().unwrap_or(0), chance);
        }
    }
}

#[test]
fn the_shown_hit_chance_matches_the_rate_rolled() {
    for rival in
        [plain_car().at(23.0, 40.0).heading(90.0), plain_car().at(30.0, 42.0).heading(160.0).speed(60)]
    {
        let (mut shown, mut hits) = (None, 0);
        for mut drive in trials(cornell().car(plain_car().speed(30)).car(rival)) {
            drive.pilot.tap(Degrees(15.0));
            drive.pilot.guns.target = Some(VehicleId(2).into());
            drive.pilot.guns.triggers[0].pressed = true;
            let seen = drive.seen();
            shown.get_or_insert_with(|| {
                drive.forecaster.shots(&seen, &drive.pilot, drive.pilot.guns.target)[0]
                    .shot
                    .clone()
                    .unwrap()
                    .odds
                    .chance()
            });
            drive.run(1);
            hits += drive.count(|event| matches!(event, Event::Fired { damage: Some(_), .. }));
        }
        assert_rate("hits", hits, shown.unwrap());
    }
}

#[test]
fn a_planned_path_leads_to_its_point() {
    for (mph, goal) in [(20, (24.0, 42.0)), (30, (26.0, 36.0)), (30, (21.0, 45.0)), (50, (30.0, 44.0))] {
        let mut drive = Drive::new(cornell().dice([4, 6, 6, 6]).car(plain_car().speed(mph)).setup());
        let seen = drive.seen();
        route::plan_toward(&mut drive.forecaster, &seen, &mut drive.pilot, 0, goal.into());
        drive.run(15);
        let nearest = drive
            .frames
            .iter()
            .map(|frame| frame.car(OWN).pose.at.distance(goal.into()))
            .fold(f32::MAX, f32::min);
        assert!(nearest < 0.8, "at {mph} mph the path passes {nearest}\" from {goal:?}");
    }
}

#[test]
fn a_dragged_path_goes_wide_or_brakes_rather_than_risk_a_skid() {
    // Whether it rolled for control, and whether it braked.
    let drive = |is_safe: bool, goal: (f32, f32)| {
        let car = plain_car().speed(60).adjusted(|it| it.handling_class.0 = 2);
        let mut drive = Drive::new(cornell().dice([1, 6, 6, 6, 6, 6, 6, 6, 6]).car(car).setup());
        let (seen, plan) =
            (drive.seen(), if is_safe { route::plan_safely_toward } else { route::plan_toward });
        plan(&mut drive.forecaster, &seen, &mut drive.pilot, 0, goal.into());
        drive.run(15);
        (drive.control_rolls() > 0, drive.car().speed.as_mph() < 60.0)
    };
    assert_eq!([false, true].map(|is_safe| drive(is_safe, (26.0, 47.0))), [(true, false), (false, false)]);
    let tighter = [(25.0, 45.0), (24.0, 46.0), (23.0, 46.0), (22.0, 46.0), (20.0, 47.0), (17.0, 47.0)];
    assert!(
        tighter
            .into_iter()
            .any(|goal| drive(false, goal) == (true, false) && drive(true, goal) == (false, true))
    );
}

/// The rival takes its shot in the third phase, with the odds that were shown for that phase.
#[test]
fn the_danger_shown_on_the_path_is_the_shot_that_the_rival_then_has() {
    let rival = plain_car().at(32.0, 40.5).heading(180.0).speed(30).fire(3, 1, OWN);
    let end = cornell().car(plain_car().speed(50)).car(rival).run_phases(3);
    let fired = end.events().find_map(|it| {
        if let Event::Fired { odds, spot, .. } = it { Some((odds.chance(), *spot)) } else { None }
    });
    let mut drive = Drive::new(end.setup.clone());
    let seen = drive.seen();
    let shown = drive.forecaster.exchanges(&seen, &drive.pilot, None, 3).remove(2).theirs;
    assert_eq!(shown.map(|it| (it.chance, it.spot)), Some(fired.unwrap()));
}

/// POW-12: a fireball costs 3, and 8 endurance calls it up 26 times in 36.
#[test]
fn the_players_own_fireball_is_shown_only_as_likely_as_their_endurance_makes_it() {
    let shown = |endurance| {
        let own = plain_car().character("powers = ['fireball']");
        let mut drive = Drive::new(cornell().car(own).car(plain_car().at(17.0, 40.0)).setup());
        drive
            .game
            .edit(|state| state.people[0].aura.iter_mut().for_each(|it| it.endurance = Endurance(endurance)));
        let (seen, target) = (drive.seen(), Some(VehicleId(2).into()));
        drive.forecaster.exchanges(&seen, &drive.pilot, target, 1).remove(0).mine.map(|it| it.chance.0)
    };
    assert!((shown(8).unwrap() / shown(12).unwrap() - 26.0 / 36.0).abs() < 0.001);
    assert_eq!(shown(2), None);
}
