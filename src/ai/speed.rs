//! The change of speed that leads toward a wanted one.

use crate::rules::hovercraft::DRAGGING;
use crate::rules::{Difficulty, Lift, Speed, control};
use crate::sim::{Controls, Refusal};

/// The most grip that the pilot spends unasked on braking, and on speeding up.
const FIRM_BRAKING: Difficulty = Difficulty(2);
const BRISK_ACCELERATION: Difficulty = Difficulty(1);
/// A hovercraft drags its skirts only when it is asked to shed this much.
const WORTH_THE_SKIRTS: Speed = Speed::mph(25);

/// The largest change toward `wanted` that costs little grip, or else the smallest that is legal.
pub(super) fn change_toward(controls: &Controls, wanted: Speed) -> Result<Option<Speed>, Refusal> {
    let speed = controls.speed;
    let goal = if wanted.steps() * speed.steps() < 0 { Speed::ZERO } else { wanted };
    let notch = if goal > speed { 1 } else { -1 };
    let mut gentlest = Ok(None);
    for steps in (1..=(goal - speed).abs().steps()).rev() {
        let to = speed + Speed::from_steps(steps * notch);
        let comfort = match to.abs() < speed.abs() {
            true if controls.lift() == Lift::Cushion && speed - goal >= WORTH_THE_SKIRTS => DRAGGING,
            true => FIRM_BRAKING,
            false => BRISK_ACCELERATION,
        };
        let spare = Difficulty((controls.status - control::lowest_safe(to.abs().max(speed.abs()))).0.max(0));
        gentlest =
            controls.speed_change(to).map(|cost| (cost.difficulty <= comfort.min(spare)).then_some(to));
        match gentlest {
            Ok(Some(_)) => break,
            Ok(None) => gentlest = Ok(Some(to)),
            Err(_) => {}
        }
    }
    gentlest
}
