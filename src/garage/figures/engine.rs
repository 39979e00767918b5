//! A plant or engine with all its options (BAS-90, COR-44 to COR-49).

use crate::garage::design::Design;
use crate::garage::specs::Stage;
use crate::rules::{Power, RuleSet, Speed, speed};

/// Far past any engine that a body can carry, and small enough for the sums that follow.
const MOST_POWER: i64 = 10_000_000;

pub(super) struct Engine {
    pub dollars: f64,
    pub pounds: f64,
    pub spaces: u32,
    pub power: Power,
    pub mpg: i32,
    /// The power before each turbo, in order.
    pub unspooled: Vec<Power>,
    /// What its options add, and how much of that is missing under 40 mph.
    pub acceleration: Speed,
    pub lag: Speed,
}

impl Engine {
    pub(super) fn of(design: &Design) -> Self {
        let (plant, cornell) = (design.plant, design.rules == RuleSet::Cornell);
        let mut options = design.gas.as_ref().map(|gas| gas.options.clone()).unwrap_or_default();
        options.sort_by_key(|option| option.spec.stage);
        let (tuning, blowers) =
            options.split_at(options.partition_point(|it| it.spec.stage == Stage::Tuning));
        let share = |power: Power, percent: i32| {
            Power((i64::from(power.0) * i64::from(percent) / 100).clamp(0, MOST_POWER) as i32)
        };
        let power = plant.spec.pulls.map_or(plant.spec.power, |pulls| Power(pulls.0 / speed::HAULS_A_POWER));
        let tuned = share(power, 100 + tuning.iter().map(|it| it.spec.power_percent).sum::<i32>());
        let dearer: i32 = tuning.iter().map(|it| it.spec.cost_percent).sum();
        let mut engine = Self {
            dollars: f64::from(plant.cost.0) * f64::from(100 + dearer) / 100.0,
            pounds: plant.weight.0.into(),
            spaces: plant.spaces,
            power: tuned,
            mpg: plant.spec.mpg + tuning.iter().map(|it| it.spec.mpg).sum::<i32>(),
            unspooled: Vec::new(),
            acceleration: Speed::ZERO,
            lag: Speed::ZERO,
        };
        for blower in blowers {
            let spec = &blower.spec;
            let gain = share(if cornell { engine.power } else { tuned }, spec.power_percent);
            let doubling = engine.unspooled.iter().fold(1.0, |price, _| 2.0 * price);
            if cornell && spec.stage == Stage::Turbo {
                engine.unspooled.push(engine.power);
            }
            engine.dollars += f64::from(blower.cost.0) + f64::from(spec.cost_a_power * gain.0) * doubling;
            engine.pounds = engine.pounds * (100.0 + spec.weight_percent) / 100.0;
            engine.spaces += blower.spaces;
            engine.power = share(engine.power + gain, 100);
            engine.acceleration += spec.acceleration;
            engine.lag += if spec.lags { spec.acceleration } else { Speed::ZERO };
        }
        if cornell {
            engine.pounds = engine.pounds.ceil();
        }
        engine
    }
}
