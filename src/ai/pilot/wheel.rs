//! Which of the pilot's steering wishes a move serves.

use super::{DRIFT, Hold, Pilot, Wish};
use crate::rules::Degrees;
use crate::rules::maneuver::{BEND_STEP, Maneuver};
use crate::sim::{Controls, Refusal};

/// The grip that a held turn leaves in hand for hits and bumps.
const RESERVE: i32 = 2;

impl Pilot {
    pub(super) fn maneuver(&mut self, controls: &Controls) -> Option<Maneuver> {
        if !controls.is_steering_move() {
            return None;
        }
        let is_legal = |maneuver: Maneuver| controls.maneuver(maneuver, 0).is_ok();
        if let Some(step) = self.plan.front().copied() {
            if let Some(maneuver) = step.filter(|&maneuver| is_legal(maneuver)) {
                self.serving = Some(Wish::Step);
                return Some(maneuver);
            }
            // A step that has become illegal is made up for as well as the rules allow.
            self.owed += step.map_or(Degrees::ZERO, Maneuver::turn);
            self.plan.pop_front();
        }
        let held = self.held_turn(controls);
        let turn =
            if held.abs() > self.owed.abs() { held } else { self.owed.within(controls.sharpest_turn()) };
        if turn.rounded() != Degrees::ZERO {
            self.serving = Some(Wish::Turn);
            // A slow rig turns as far as its hitch allows.
            let mut lesser =
                [1.0, 2.0 / 3.0, 1.0 / 3.0].into_iter().map(|share| controls.turn_by(turn.times(share)));
            return lesser.find(|&maneuver| controls.maneuver(maneuver, 0) != Err(Refusal::HitchAngle));
        }
        let drift = Maneuver::Drift { inches: DRIFT * self.drifts.clamp(-2, 2) as f32 };
        let gentle = Maneuver::Drift { inches: DRIFT * self.drifts.signum() as f32 };
        self.serving = Some(Wish::Drift);
        [drift, gentle].into_iter().find(|&drift| is_legal(drift))
    }

    /// An even turn: each move gets its share of the grip that comes back, and of half what can be spared.
    fn held_turn(&mut self, controls: &Controls) -> Degrees {
        let Some(Hold { way, hard }) = self.hold else {
            self.allowance = 0.0;
            return Degrees::ZERO;
        };
        let sharpest = controls.sharpest_turn();
        if hard {
            return way.turn(sharpest);
        }
        let (moves, spare) = (controls.steering_moves() as f32, controls.spare_grip().0);
        self.allowance += (controls.recovery.0 as f32 + (spare - RESERVE).max(0) as f32 / 2.0) / moves;
        let even_share = (Degrees::RIGHT_ANGLE.0 / moves / BEND_STEP.0).ceil() as i32;
        let affordable = (1..=even_share).rev().find_map(|steps| {
            let turn = way.turn(BEND_STEP.times(steps as f32).min(sharpest));
            let cost = controls.maneuver(controls.turn_by(turn), 0).ok()?.0;
            (cost as f32 <= self.allowance && cost <= spare.max(0)).then_some((turn, cost))
        });
        affordable.map_or(Degrees::ZERO, |(turn, cost)| {
            self.allowance = (self.allowance - cost as f32).min(1.0);
            turn
        })
    }
}
