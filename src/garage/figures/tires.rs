//! One tire with all its options (BAS-93, CMP-49, COR-51, COR-54 to COR-56).

use crate::garage::catalog::Catalog;
use crate::garage::design::{Design, Tires};
use crate::garage::equipment::Axle;
use crate::rules::{Class, Corner, Face, Points, RuleSet, Section, Speed};

const PLAIN_RATING: Speed = Speed::mph(100);

pub(super) struct Tire {
    pub dollars: f64,
    pub pounds: f64,
    pub strength: Points,
    pub axle: Axle,
}

impl Tire {
    pub(super) fn at(design: &Design, section: Section, corner: Corner) -> Self {
        let is_at_the_back = section.is_attached() || corner.faces()[0] == Face::Back;
        Self::of(&design.tires[usize::from(is_at_the_back)], design.rules, design.class())
    }

    pub(super) fn of(tires: &Tires, rules: RuleSet, class: Class) -> Self {
        let (kind, rated) =
            (tires.kind, (rules == RuleSet::Cornell && class.has_wheels()).then_some(PLAIN_RATING));
        let truck = kind.spec.truck.filter(|_| class.is_oversized());
        let (cost, weight, strength) = truck.unwrap_or((kind.cost, kind.weight, kind.spec.strength));
        // A cycle's tire weighs half, but under `cornell` its options weigh as on a car, and a truck's twice that.
        let share = if class.is_light() { 0.5 } else { 1.0 };
        let option_share = match rules {
            RuleSet::Classic => share,
            RuleSet::Cornell => {
                if class.is_oversized() {
                    2.0
                } else {
                    1.0
                }
            }
        };
        let mut tire = Self {
            dollars: cost.0.into(),
            pounds: f64::from(weight.0) * share,
            strength,
            axle: Axle { rated, solid: kind.spec.solid, ..Axle::default() },
        };
        let in_order = Catalog::of(rules).tire_options.iter();
        for option in in_order.filter(|option| tires.options.iter().any(|chosen| chosen.name == option.name))
        {
            let spec = &option.spec;
            let (times, over) = spec.strength_times.unwrap_or((1, 1));
            let strength = Points(tire.strength.0 * times / over + spec.strength_plus);
            tire.dollars *= spec.cost_times;
            tire.pounds = (tire.pounds + f64::from(option.weight.0) * option_share) * spec.weight_times;
            tire.strength = strength.min(spec.strength_at_most.unwrap_or(strength));
            tire.axle.fireproof |= spec.fireproof;
            if let Some(tread) = spec.tread {
                (tire.axle.tread, tire.axle.rated) = (tread, spec.rated);
            }
        }
        tire
    }
}
