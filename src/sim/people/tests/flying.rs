//! Flight.

use super::*;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Face};
use crate::sim::testing::rig::mph;
use crate::sim::{Cause, Spot, Trouble};

/// Aloft from phase 6, at Mutant +3.
fn flyer(gear: &str) -> TestCar {
    person(&format!("skills = {{ mutant = 3 }}\npowers = ['flight']\ngear = [{gear}]")).casts(
        1,
        Ability::Flight,
        1,
        None,
    )
}

fn at_speed(speed: f64) -> TestCar {
    flyer("").does(6, Footwork::Airspeed(mph(speed)))
}

fn strains(end: &Played) -> Vec<(Cause, i32)> {
    end.events()
        .filter_map(|it| {
            if let Event::Strained { cause, difficulty, .. } = it {
                Some((*cause, difficulty.0))
            } else {
                None
            }
        })
        .collect()
}

/// POW-22
#[test]
fn top_speed_is_twenty_five_a_level_with_one_change_of_any_size_a_turn() {
    let refusals = |it: TestCar| classic().car(it).run_phases(7).refusals();
    let novice = |speed| {
        person("powers = ['flight']")
            .casts(1, Ability::Flight, 1, None)
            .does(6, Footwork::Airspeed(mph(speed)))
    };
    assert_eq!(
        [refusals(novice(25.0)), refusals(novice(27.5))],
        [vec![], vec![Refusal::AboveTopSpeed(mph(25.0))]]
    );
    assert_eq!(
        refusals(at_speed(100.0).does(7, Footwork::Airspeed(mph(0.0)))),
        [Refusal::SpeedAlreadyChanged]
    );
    let end = classic().car(at_speed(100.0)).run_phases(10);
    assert_eq!((end.gone(), end.endurance()), (1000, 48 - 5 - 1));
}

/// BAS-112
#[test]
fn changing_band_is_a_d1_that_takes_a_turn_and_landing_needs_twenty_or_less() {
    let end = classic().car(flyer("").does(7, Footwork::Land)).run_phases(12);
    assert_eq!(
        [5, 6, 11, 12].map(|phase| end.driver_after(phase, 1).walker().unwrap().is_aloft()),
        [false, true, true, false]
    );
    assert_eq!((strains(&end), end.health(1)), (vec![(Cause::Maneuver, 1); 2], 3));
    assert_eq!(
        classic().car(at_speed(25.0).does(7, Footwork::Land)).run_phases(7).refusals(),
        [Refusal::TooFast]
    );
}

/// BAS-112
#[test]
fn a_flyer_passes_over_cars_and_barrels_but_not_walls() {
    let rig = classic().tile('B', 24.0, 40.0).patch('#', (28.0, 38.0), (28.0, 42.0));
    let end = rig.car(at_speed(50.0)).car(plain_car().at(22.0, 40.0)).run_phases(15);
    assert!((786..=788).contains(&end.gone()), "{}", end.gone());
    assert_eq!(end.health(1), 0, "five dice of 3, by a fifth");
}

/// BAS-113
#[test]
fn a_flyer_bends_as_a_car_drifts_more_easily_and_hovers_any_way_for_nothing() {
    let banks =
        [Maneuver::bend(Degrees(45.0)), Maneuver::Drift { inches: 0.25 }, Maneuver::Drift { inches: 0.5 }];
    let cost =
        |bank| strains(&classic().car(at_speed(50.0).does(6, Footwork::Bank(bank))).run_phases(6))[1].1;
    assert_eq!(banks.map(cost), [3, 1, 2]);
    let end = classic().car(at_speed(20.0).moves(6..=10, (0.0, 40.0), false)).run_phases(15);
    assert_eq!((end.gone(), strains(&end).len()), (-200, 1));
}

/// BAS-114: of two D6 bends at 100 mph, the first needs a 2 and the second is lost. The table is rolled at +6.
#[test]
fn a_flyer_who_loses_control_veers_or_falls() {
    let hard = Footwork::Bank(Maneuver::bend(Degrees(90.0)));
    let run = |die| classic().dice([die]).car(at_speed(100.0).does(6, hard).does(7, hard)).run_phases(7);
    let state =
        |end: Played| (end.walker(1).pose.heading.0.round(), end.walker(1).wings().unwrap().speed.as_mph());
    assert_eq!([state(run(1)), state(run(2))], [(240.0, 100.0), (120.0, 80.0)]);
    assert_eq!(
        (run(4).has_done(Deed::Falls), run(4).walker(1).posture, run(4).health(1)),
        (true, Posture::Prone, 0)
    );
}

/// POW-22, BAS-27
#[test]
fn a_flyer_whose_power_lapses_falls_for_a_die() {
    let end = classic().dice([2]).car(flyer("").order(7, Command::Lapse(Ability::Flight))).run_phases(7);
    assert_eq!((end.walker(1).posture, end.health(1)), (Posture::Prone, 1));
}

/// BAS-94, BAS-115: 7 to hit, +2 for standing, −3 for a person and −1 for height; point blank is +4.
#[test]
fn a_flyer_is_harder_to_hit_and_overhead_only_for_a_universal_mount() {
    let run = |x, keys: &str| {
        let car = plain_car()
            .with(&format!("turret = 1\nweapons = [{{ kind = 'machine-gun', side = 'turret' }}]\n{keys}"));
        classic().dice([1]).car(flyer("")).car(car.at(x, 40.0).fire(6, 1, FIRST)).run_phases(6)
    };
    assert_eq!((run(23.0, "").needed(), run(20.8, "").refusals()), (vec![9], vec![Refusal::Overhead]));
    assert_eq!(run(20.8, "accessories = ['universal-mount']").needed(), [5]);
}

/// AIR-16: 6 to hit in the air and 11 on the ground, +2 for standing, and −3 for a person; point blank is +4.
#[test]
fn a_surface_to_air_missile_is_for_what_flies_however_steep_the_shot() {
    let needs = |x, target: TestCar, body: crate::sim::Target| {
        let car = plain_car().with("turret = 1\nweapons = [{ kind = 'sam', side = 'turret' }]");
        classic().dice([1]).car(target).car(car.at(x, 40.0).fire(6, 1, body)).run_phases(6).needed()
    };
    assert_eq!([23.0, 20.8].map(|x| needs(x, flyer(""), FIRST)), [[7], [3]]);
    assert_eq!(needs(23.0, plain_car().heading(90.0), crate::sim::VehicleId(1).into()), [9]);
}

/// BAS-115, POW-22: 8 to hit, +2 for standing and −1 for flying.
#[test]
fn a_flyer_shoots_over_cars_and_from_two_inches_at_a_top() {
    let run = |x| {
        let rig = classic().dice([4]).car(flyer("'anti-vehicle-rifle'").wields(6, 0, VehicleId(2)));
        rig.car(plain_car().at(x, 40.0).heading(90.0))
            .car(plain_car().at(21.0, 40.0).heading(90.0))
            .run_phases(6)
    };
    let spot = |end: &Played| {
        end.events().find_map(|it| if let Event::Wielded { spot, .. } = it { Some(*spot) } else { None })
    };
    assert_eq!(
        [22.0, 22.5].map(|x| spot(&run(x))),
        [Face::Top, Face::Left].map(|face| Some(Spot::Face(face)))
    );
    assert_eq!((run(22.0).needed(), run(22.0).car(2).armor.top), (vec![7], Points(6)));
}

/// POW-29
#[test]
fn a_tornado_is_a_d5_hazard_to_a_flyer() {
    let rival = plain_car().character("powers = ['tornado']").at(24.0, 40.0).casts(
        6,
        Ability::Tornado,
        1,
        Some(FIRST),
    );
    let end = classic().car(flyer("")).car(rival).run_phases(10);
    assert_eq!(strains(&end)[1..], [(Cause::Tornado, 5)]);
    assert!(
        end.events()
            .any(|it| *it == Event::Befell { who: PlayerId(1).driver().into(), trouble: Trouble::InTornado })
    );
}
