//! The rules of the air.

mod altitude;
mod bombs;
mod losing_control;
mod shooting;
mod steering;

use crate::rules::Height;
use crate::sim::testing::arsenal::{alone, befell, controls_in, wear};
use crate::sim::testing::combat::{Fired, aimed_at, losses, shots};
use crate::sim::testing::driving::*;
use crate::sim::testing::rig::{helicopter, plane};
use crate::sim::{Command, Knockout, Spot, Trouble};

impl TestCar {
    fn climb(self, phase: u32, inches: i32) -> Self {
        self.order(phase, Command::Climb(Height(inches)))
    }
}

fn sky() -> Rig {
    classic().open()
}

/// Car 1's altitude after each of these phases.
fn heights<const N: usize>(end: &Played, phases: [usize; N]) -> [i32; N] {
    phases.map(|phase| end.car_after(phase, 1).height.0)
}

/// After one turn with an order to climb: its altitude and speed, or the refusal.
fn climbing(rig: Rig, craft: TestCar, inches: i32) -> Result<(i32, f32), Refusal> {
    let end = rig.car(craft.climb(1, inches)).run_phases(5);
    end.refusals().first().copied().map_or(Ok((heights(&end, [5])[0], speeds(&end, [5])[0])), Err)
}
