//! Mutant powers at the wheel.

use bevy::math::Vec2;

use crate::character::Ability::{self, *};
use crate::garage::PartId;
use crate::rules::{Difficulty, Points, Tick};
use crate::sim::testing::rig::{Played, TestCar, classic, plain_car};
use crate::sim::{
    Body, Casting, Cause, Command, CounterKind, Event, PlayerId, Refusal, Square, Target, TornadoId, Trouble,
    VehicleId,
};

fn mutant(powers: &str) -> TestCar {
    plain_car().character(&format!("powers = [{powers}]"))
}

/// 3" ahead of the first car, side on.
fn rival() -> TestCar {
    plain_car().at(23.25, 40.0).heading(90.0)
}

fn cast(power: Ability, strength: u8) -> Command {
    Command::Cast { casting: Casting { power, target: Some(VehicleId(2).into()), strength }, least: None }
}

fn endurance(end: &Played) -> i32 {
    end.driver(1).aura.unwrap().endurance.0
}

fn hazards(end: &Played, wanted: Cause) -> Vec<(u32, Difficulty)> {
    let events =
        end.frames.iter().flat_map(|frame| frame.events.iter().map(move |event| (frame.phase.0, event)));
    let hazard = |(phase, event): (u32, &Event)| match *event {
        Event::Strained { cause, difficulty, .. } if cause == wanted => Some((phase, difficulty)),
        _ => None,
    };
    events.filter_map(hazard).collect()
}

/// POW-01, POW-07, POW-12
#[test]
fn only_a_mutant_who_owns_a_power_and_can_pay_for_it_may_try() {
    let refusals =
        |car: TestCar| classic().car(car.order(1, cast(Lightning, 1))).car(rival()).run_phases(1).refusals();
    assert_eq!(refusals(plain_car()), [Refusal::NoSuchPower]);
    assert_eq!(refusals(mutant("'fireball'")), [Refusal::NoSuchPower]);
    assert_eq!(
        refusals(plain_car().character("powers = ['lightning', 'armor']\narmor = 3")),
        [Refusal::TooTired]
    );
    assert_eq!(refusals(mutant("'lightning'")), []);
}

/// POW-12, POW-13, POW-17: a tornado leaves 8 endurance, and then Lightning works on 7 and fails on 9.
#[test]
fn success_spends_the_cost_and_failure_nothing() {
    let after = |[first, second]: [u8; 2]| {
        let car = mutant("'tornado', 'lightning'").order(
            1,
            Command::Cast { casting: Casting { power: Tornado, target: None, strength: 1 }, least: None },
        );
        let dice = [3, 3, 3, 3, 3, 3, first, second, 1, 1];
        endurance(&classic().dice(dice).car(car.order(6, cast(Lightning, 1))).car(rival()).run_phases(6))
    };
    assert_eq!([after([3, 4]), after([4, 5])], [3, 8]);
}

/// POW-09, POW-10
#[test]
fn an_attempt_comes_in_any_phase_and_is_the_action_of_the_turn() {
    let car = mutant("'smoke-cloud'")
        .order(3, cast(SmokeCloud, 1))
        .fire(3, 1, VehicleId(2))
        .order(4, cast(SmokeCloud, 1));
    let end = classic().car(car.order(6, cast(SmokeCloud, 1))).car(rival()).run_phases(6);
    assert_eq!((end.refusals(), endurance(&end)), (vec![Refusal::NoAction; 2], 10));
}

/// POW-14, POW-15, POW-23: a field of 3, kept for four more turns, is 10 in all.
#[test]
fn upkeep_falls_due_each_turn_until_it_is_dropped_or_cannot_be_paid() {
    let run = |car: TestCar, seconds| {
        classic().car(car.order(2, cast(ForceField, 3))).car(rival()).run_seconds(seconds)
    };
    let state = |end: Played| (endurance(&end), end.driver(1).aura.unwrap().force_field.0);
    assert_eq!(state(run(mutant("'force-field'"), 5)), (2, 3));
    assert_eq!(state(run(mutant("'force-field'"), 8)), (0, 0));
    assert_eq!(state(run(mutant("'force-field'").order(7, Command::Lapse(ForceField)), 5)), (5, 0));
}

/// POW-18, POW-19, POW-23: a hit of 5, on a car whose crew is the first thing behind its nose.
#[test]
fn armor_and_a_force_field_add_up_and_a_desolid_driver_is_not_there() {
    let health = |keys: &str, order: Option<Command>| {
        let car =
            plain_car().character(keys).with("armor = {}\nweapons = []\nlayout = ['crew', 'plant', 'cargo']");
        let car = order.into_iter().fold(car, |car, order| car.order(1, order));
        let gunman = plain_car().at(23.0, 40.0).heading(180.0).fire(2, 1, VehicleId(1));
        classic().dice([5]).car(car).car(gunman).run_phases(2).driver(1).health.0
    };
    assert_eq!(health("powers = ['armor']\narmor = 3", None), 1);
    assert_eq!(
        health(
            "skills = { mutant = 1 }\npowers = ['armor', 'force-field']\narmor = 2",
            Some(cast(ForceField, 2))
        ),
        2
    );
    assert_eq!(health("powers = ['desolidification']", Some(cast(Desolidification, 1))), 3);
}

/// POW-19
#[test]
fn a_desolid_driver_cannot_work_the_controls_or_harm_anything() {
    let car = mutant("'desolidification', 'energy-blast'")
        .order(1, cast(Desolidification, 1))
        .change_speed(2, 5)
        .order(6, cast(EnergyBlast, 1));
    assert_eq!(classic().car(car).car(rival()).run_phases(6).refusals(), [Refusal::Desolid; 2]);
}

/// POW-16, POW-20: 7 to hit, +1 for a standing target, +2 skill, +1 for a pick, −3 for driving; and backward.
#[test]
fn a_weapon_power_is_a_hand_weapon_that_covers_every_direction_and_costs_even_on_a_miss() {
    let run = |die: u8| {
        let car = plain_car().character(
            "skills = { handgunner = 2, gunner = 3 }\npowers = ['energy-blast']\naim = ['energy-blast']",
        );
        classic()
            .dice([die])
            .car(car.heading(180.0).at(21.0, 40.0).speed(10).order(1, cast(EnergyBlast, 1)))
            .car(rival())
            .run_phases(1)
    };
    let needs = run(3)
        .events()
        .find_map(|event| if let Event::Hurled { roll, .. } = event { Some(roll.check.needs) } else { None });
    assert_eq!((needs, run(3).car(2).armor.left), (Some(6), Points(14)));
    assert_eq!((endurance(&run(2)), run(2).car(2).armor.left), (9, Points(20)));
}

/// POW-21
#[test]
fn a_fireball_burns_the_tires_and_underbody_of_what_stands_in_it_or_scatters() {
    let run = |dice: &[u8]| {
        classic()
            .dice(dice.to_vec())
            .car(mutant("'fireball'").order(1, cast(Fireball, 1)))
            .car(rival())
            .run_phases(1)
    };
    let hit = run(&[4]);
    assert_eq!(
        (hit.car(2).armor.under, &hit.car(2).parts[2..], hit.car(2).condition.heat),
        (Points(7), &[Points(9); 4][..], 3)
    );
    assert_eq!(hazards(&hit, Cause::Flames), [(1, Difficulty(2))]);
    // A natural 2 misses by 1, and goes five squares long.
    let miss = run(&[3, 3, 3, 3, 1, 1, 4, 6]);
    assert!(
        miss.events().any(
            |event| matches!(event, Event::Hurled { at, .. } if at.distance(Vec2::new(24.5, 40.0)) < 0.01)
        )
    );
    assert_eq!(miss.car(2).armor.under, Points(10));
}

/// POW-24
#[test]
fn lightning_does_three_dice_with_heat_and_shorts_a_plant_on_a_six() {
    let run = |die: u8| {
        classic()
            .dice([die])
            .car(mutant("'lightning'").order(1, cast(Lightning, 1)))
            .car(rival())
            .run_phases(1)
    };
    let state = |end: Played| {
        (end.car(2).armor.left.0, end.car(2).condition.heat, end.car(2).condition.engine_is_dead)
    };
    assert_eq!([state(run(5)), state(run(6))], [(5, 5, false), (2, 5, true)]);
}

/// POW-25
#[test]
fn a_smoke_cloud_lies_next_to_the_car_toward_its_target() {
    for (strength, kind) in [(1, CounterKind::Smoke), (2, CounterKind::HotSmoke)] {
        let end = classic()
            .car(mutant("'smoke-cloud'").order(1, cast(SmokeCloud, strength)))
            .car(rival())
            .run_phases(1);
        let cloud = &end.last().counters.to_vec()[0];
        assert!(cloud.kind == kind && (20.5..21.0).contains(&cloud.pose.at.x));
        assert_eq!(endurance(&end), 12 - i32::from(strength));
    }
}

/// POW-28, POW-29: with every die a 1, it lasts two seconds.
#[test]
fn a_tornado_chases_at_four_inches_a_phase_shakes_a_car_once_a_turn_and_runs_out() {
    for (body, hazard) in [("luxury", 1), ("compact", 2)] {
        let quarry = plain_car().with(&format!("body = '{body}'")).at(32.0, 40.0);
        let end = classic()
            .dice([1])
            .car(mutant("'tornado'").order(1, cast(Tornado, 1)))
            .car(quarry)
            .run_seconds(3);
        assert!((end.frames[3].tornadoes[0].at.x - end.frames[2].tornadoes[0].at.x - 4.0).abs() < 0.001);
        assert_eq!(hazards(&end, Cause::Tornado), [4, 6, 11].map(|phase| (phase, Difficulty(hazard))));
        assert_eq!([11, 12].map(|phase| end.frames[phase].tornadoes.len()), [1, 0]);
    }
}

/// POW-28, POW-29
#[test]
fn a_tornado_is_steered_without_an_action_and_lifts_what_it_crosses() {
    let car = mutant("'tornado'")
        .order(1, cast(Tornado, 1))
        .order(2, Command::Herd(Body::Ground(Square::holding(Vec2::new(21.0, 50.0)))));
    let layer =
        plain_car().with("weapons = [{ kind = 'minedropper', side = 'left' }]").at(20.5, 46.0).heading(270.0);
    let end = classic().car(car).car(rival()).car(layer.order(1, Command::Drop(PartId(0)))).run_phases(5);
    assert_eq!([1, 5].map(|phase| end.frames[phase].counters.iter().count()), [1, 0]);
    assert_eq!((end.last().tornadoes[0].at, end.refusals()), (Vec2::new(21.0, 50.0), vec![]));
}

/// POW-28: two hits of 12.
#[test]
fn twenty_damage_breaks_a_tornado_up() {
    let idle = Command::Cast { casting: Casting { power: Tornado, target: None, strength: 1 }, least: None };
    let storm = Target { body: Body::Tornado(TornadoId { owner: PlayerId(1), raised: Tick(1) }), spot: None };
    let gunman = plain_car()
        .with("weapons = [{ kind = 'vulcan', side = 'front' }]")
        .at(15.0, 40.0)
        .fire(2, 1, storm)
        .fire(6, 1, storm);
    let end = classic().dice([6]).car(mutant("'tornado'").order(1, idle)).car(gunman).run_phases(7);
    assert_eq!((end.frames[5].tornadoes[0].strength, end.last().tornadoes.len()), (Points(8), 0));
    assert!(end.events().any(|event| matches!(event, Event::Befell { trouble: Trouble::LostTornado, .. })));
}

#[test]
fn a_rival_sees_a_power_but_not_the_endurance_behind_it_or_where_a_tornado_is_sent() {
    let end = classic().car(mutant("'tornado'").order(1, cast(Tornado, 1))).car(rival()).run_phases(1);
    let seen = end.last().seen_by(&end.setup, Some(PlayerId(2)));
    assert_eq!((seen.people[0].aura.unwrap().endurance.0, seen.tornadoes[0].goal), (0, None));
    assert!(seen.events.contains(&Event::Attempted {
        player: PlayerId(1),
        power: Tornado,
        total: 0,
        highest: 0
    }));
    assert_eq!(&end.last().seen_by(&end.setup, Some(PlayerId(1))).tornadoes, &end.last().tornadoes);
}

/// BAS-118
#[test]
fn a_mutant_who_stays_parked_can_raise_a_force_field_but_no_tornado() {
    let refusals = |power| {
        let own = mutant("'tornado', 'force-field'").order(16, cast(power, 1));
        classic().adjusted(|it| it.keep_moving = true).car(own).car(rival()).run_phases(16).refusals()
    };
    assert_eq!([Tornado, ForceField].map(refusals), [vec![Refusal::Crawling], vec![]]);
}
