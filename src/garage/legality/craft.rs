//! What a hovercraft may be built with, and what nothing else may (AIR-05, AIR-09, AIR-13, AIR-14).

use super::{Inspection, THICKEST_COVER};
use crate::files::in_words;
use crate::garage::design::{Covered, Design};
use crate::garage::specs::{Accessory, Breakable, Effect, TireOption};
use crate::garage::{Bought, Perk};

impl Inspection<'_> {
    pub(super) fn craft(&mut self) {
        let (design, fan) = (self.design, self.design.cover(Covered::Fan));
        if design.class().has_wheels() {
            forbid!(self, design.plant.spec.for_craft, "That plant is only for a hovercraft.");
            forbid!(self, fan.points.any(), "It has armor for a fan, but no fan.");
            return;
        }
        let is_upgraded = design.chassis.spec.load_percent != 0 || design.suspension.spec.cost_percent > 0;
        forbid!(self, is_upgraded, "A hovercraft has no choice of chassis or suspension.");
        let skirts = &design.tires[0];
        forbid!(
            self,
            !design.can_ride_on(skirts.kind),
            "No {} skirts are made.",
            in_words(&skirts.kind.name)
        );
        forbid!(
            self,
            !skirts.options.iter().all(|it| design.takes_option(it)),
            "Skirts can only be fireproofed."
        );
        forbid!(self, !design.has_like_axles(), "All four skirts have to be alike.");
        let is_guarded = Covered::ON_WHEELS.into_iter().any(|it| design.cover(it).points.any());
        forbid!(self, is_guarded, "A hovercraft takes no wheelguards or hubs.");
        let is_plain = fan.stock.kind.name == design.catalog().plastic().name && !fan.stock.reflective;
        forbid!(
            self,
            fan.points.any() && !is_plain,
            "A fan takes at most {THICKEST_COVER} points of plain plastic."
        );
        for accessory in design.accessories.iter().filter(|it| it.spec.needs_wheels()) {
            self.note(format!("The {} cannot go on a hovercraft.", in_words(&accessory.name)));
        }
    }
}

impl Design {
    pub(in crate::garage) fn can_ride_on(&self, kind: Bought<Breakable>) -> bool {
        self.class().has_wheels() || !kind.spec.never_a_skirt
    }

    pub(in crate::garage) fn takes_option(&self, option: Bought<TireOption>) -> bool {
        self.class().has_wheels() || option.spec.fireproof
    }
}

impl Accessory {
    pub(in crate::garage) fn needs_wheels(&self) -> bool {
        use Perk::*;
        matches!(
            self.effect,
            Effect::HdBrakes
                | Effect::Overdrive
                | Effect::Perk(Spoiler | RearWing | Airdam | FrontWing | Skirts | Tunnels | Streamlined)
                | Effect::Perk(ActiveSuspension | AntilockBrakes | HdTransmission)
        )
    }
}
