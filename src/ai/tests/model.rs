//! The cheap model that the search drives its ideas by, against the real match.

use crate::ai::speed::change_toward;
use crate::rules::maneuver::{BEND_STEP, Maneuver};
use crate::rules::{Dice, Speed};
use crate::sim::testing::rig::{TestCar, classic, cornell, helicopter, hovercraft, plain_car, plane};
use crate::sim::{Command, Controls, Match, Order};

use super::{OWN, YOU};

/// As long as an idea.
const PHASES: usize = 12;

/// Any that needs no control roll, since the model takes control as kept.
fn any_maneuver(controls: &Controls, dice: &mut Dice) -> Option<Maneuver> {
    let side = [1.0, -1.0][dice.pick(2)];
    let maneuver = match dice.pick(5) {
        0 => return None,
        1 => Maneuver::Drift { inches: 0.25 * side },
        steps => controls.turn_by(BEND_STEP.times(side * (steps - 1) as f32)),
    };
    let is_safe = controls.maneuver(maneuver, 0).is_ok_and(|cost| cost <= controls.spare_grip());
    (controls.is_steering_move() && is_safe).then_some(maneuver)
}

fn is_alike(model: &Controls, real: &Controls) -> bool {
    (model.speed, model.status) == (real.speed, real.status)
        && model.pose.at.distance(real.pose.at) < 0.01
        && model.pose.heading.to(real.pose.heading).abs().0 < 0.1
}

#[test]
fn over_a_whole_idea_the_model_keeps_to_the_real_match() {
    let kinds = [
        ("a car", plain_car as fn() -> TestCar, [10, 55]),
        ("a car in reverse", plain_car, [-15, -5]),
        ("a hovercraft", hovercraft, [25, 45]),
        ("a helicopter", helicopter, [30, 50]),
        ("a plane", plane, [45, 55]),
    ];
    let mut faults = Vec::new();
    for ((kind, vehicle, [least, most]), rig) in
        kinds.into_iter().flat_map(|it| [(it, classic()), (it, cornell())])
    {
        let setup = rig.car(vehicle().at(40.0, 40.0).speed(most)).setup();
        let (mut game, mut maneuvers) = (Match::start(setup).0, 0);
        let start = game.snapshot();
        for seed in 0..20 {
            game.restore(start.state());
            let (mut model, mut dice) = (start.controls(OWN), Dice::seeded(seed));
            for phase in 0..PHASES {
                let wanted = Speed::mph(least + 5 * dice.pick((most - least) as usize / 5 + 1) as i32);
                let change = change_toward(&model, wanted).ok().flatten();
                model = change.map_or(model, |to| model.after_speed_change(to));
                let maneuver = any_maneuver(&model, &mut dice);
                model = model.after_move(maneuver);
                maneuvers += usize::from(maneuver.is_some());

                let commands = [
                    change.map(Command::Speed),
                    maneuver.map(|maneuver| Command::Maneuver { maneuver, after: 0 }),
                ];
                game.step(&commands.into_iter().flatten().map(|it| Order::new(YOU, it)).collect::<Vec<_>>());
                let real = game.snapshot().controls(OWN);
                if !is_alike(&model, &real) {
                    let [model, real] = [model, real].map(|it| (it.pose, it.speed, it.status));
                    faults.push(format!("{kind}, seed {seed}, phase {phase}: {model:?} for {real:?}"));
                    break;
                }
            }
        }
        faults.extend((maneuvers < 10).then(|| format!("{kind} hardly steered")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
