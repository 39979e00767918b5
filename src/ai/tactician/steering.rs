//! The maneuver that an idea comes to in one move.

use super::ideas::Wheel;
use super::situation::Situation;
use super::sketch::Sketch;
use crate::rules::maneuver::{BEND_STEP, Maneuver};
use crate::rules::{Degrees, Difficulty, Lift, chart};
use crate::sim::Controls;

/// Every bend costs grip, however slight.
const SLIGHTEST_BEND: Degrees = Degrees(10.0);
/// In inches.
const DRIFT_STEP: f32 = 0.25;

impl Wheel {
    /// For a wish that needs no goal to steer for, in steps of 15°.
    pub(super) fn plain_maneuver(self, controls: &Controls) -> Option<Maneuver> {
        let turn = if let Self::Turn(steps) = self { BEND_STEP.times(steps.into()) } else { Degrees::ZERO };
        let legal = controls
            .is_steering_move()
            .then(|| self.nearest_legal(turn.within(Degrees::RIGHT_ANGLE), controls));
        Some(legal??.0)
    }

    /// Its drift, or else as much of the `turn` as is legal. With its difficulty.
    fn nearest_legal(self, turn: Degrees, controls: &Controls) -> Option<(Maneuver, Difficulty)> {
        let if_legal = |maneuver| Some((maneuver, controls.maneuver(maneuver, 0).ok()?));
        if let Self::Drift(steps) = self {
            return if_legal(Maneuver::Drift { inches: DRIFT_STEP * f32::from(steps) });
        }
        let most = (turn.abs().0 / BEND_STEP.0).ceil() as i32;
        (1..=most).rev().find_map(|it| if_legal(controls.turn_by(turn.within(BEND_STEP.times(it as f32)))))
    }
}

impl Situation<'_> {
    /// As much of what is wished as is legal, and its difficulty.
    pub(super) fn maneuver(&self, wish: Wheel, car: &mut Sketch) -> Option<(Maneuver, Difficulty)> {
        let wanted = self.turn_of(wish, car);
        if wanted == Degrees::ZERO && !matches!(wish, Wheel::Drift(_)) {
            return None;
        }
        car.controls.lean = self.arena.lean(car.controls.pose);
        wish.nearest_legal(wanted, &car.controls)
    }

    fn turn_of(&self, wish: Wheel, car: &Sketch) -> Degrees {
        let controls = &car.controls;
        let spare = || {
            let reserve = controls.footing.surface.raise(Difficulty(1 + i32::from(controls.is_off_road)));
            // A plane's slightest bend is free.
            (controls.spare_grip() - reserve).0.max(0) + i32::from(controls.lift() == Lift::Wings)
        };
        let step = controls.lift().turn_step();
        match (wish, self.gates) {
            (Wheel::Straight | Wheel::Drift(_), _) => Degrees::ZERO,
            (Wheel::Turn(steps), _) => step.times(steps.into()).within(Degrees::RIGHT_ANGLE),
            (Wheel::ThroughTheGates, Some(run)) => {
                let most = step.times(spare().clamp(0, 2) as f32);
                let turns = [0.0, 1.0, -1.0, 2.0, -2.0]
                    .map(|it| step.times(it))
                    .into_iter()
                    .filter(|it| it.abs() <= most);
                let inches = chart::distance(controls.speed, controls.beat).inches();
                run.best_turn(car.leg, controls.pose, inches.max(1.5), turns)
            }
            (Wheel::AfterTheGoal | Wheel::ThroughTheGates | Wheel::Lane(_) | Wheel::Instinct, _) => {
                let turn = self.aiming_error(car).unwrap_or_default();
                let steps = if controls.lift() == Lift::Hover { 3 } else { spare().clamp(0, 3) };
                let turn = turn.within(step.times(steps as f32));
                if turn.abs() < SLIGHTEST_BEND { Degrees::ZERO } else { Degrees(turn.0.trunc()) }
            }
        }
    }
}
