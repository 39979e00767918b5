//! One tire with all its options (BAS-93, CMP-49, COR-51, COR-54 to COR-56).

use crate::garage::catalog::Catalog;
use crate::garage::design::Tires;
use crate::garage::equipment::Axle;
use crate::rules::{Points, RuleSet, Speed};

const PLAIN_RATING: Speed = Speed::mph(100);

pub(super) struct Tire {
    pub dollars: f64,
    pub pounds: f64,
    pub strength: Points,
    pub axle: Axle,
}

impl Tire {
    pub(super) fn of(tires: &Tires, rules: RuleSet) -> Self {
        let (kind, rated) = (tires.kind, (rules == RuleSet::Cornell).then_some(PLAIN_RATING));
        let mut tire = Self {
            dollars: kind.cost.0.into(),
            pounds: kind.weight.0.into(),
            strength: kind.spec.strength,
            axle: Axle { rated, solid: kind.spec.solid, ..Axle::default() },
        };
        let in_order = Catalog::of(rules).tire_options.iter();
        for option in in_order.filter(|option| tires.options.iter().any(|chosen| chosen.name == option.name))
        {
            let spec = &option.spec;
            let (times, over) = spec.strength_times.unwrap_or((1, 1));
            let strength = Points(tire.strength.0 * times / over + spec.strength_plus);
            tire.dollars *= spec.cost_times;
            tire.pounds = (tire.pounds + f64::from(option.weight.0)) * spec.weight_times;
            tire.strength = strength.min(spec.strength_at_most.unwrap_or(strength));
            tire.axle.fireproof |= spec.fireproof;
            if let Some(tread) = spec.tread {
                (tire.axle.tread, tire.axle.rated) = (tread, spec.rated);
            }
        }
        tire
    }
}
