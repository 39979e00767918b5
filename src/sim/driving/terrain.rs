//! What grass, water, curbs and small trees do to a car(BAS-19, BAS-23 to BAS-25, BAS-27, BAS-28).

use crate::arena::{Footprint, Tile};
use crate::garage::Perk;
use crate::rules::rough::{self, Depth};
use crate::rules::tread::Tread;
use crate::rules::{Difficulty, Face, Lift, Points, Pose, Purpose, Surface};

use crate::sim::damage::Damage;
use crate::sim::driving::Driving;
use crate::sim::driving::placement::{Altitude, Placement};
use crate::sim::{Cause, Trouble, VehicleId};

type Kind = fn(Tile) -> bool;

const HAZARDS: [(Cause, Difficulty, Kind); 3] = [
    (Cause::Curb, rough::CURB, |tile| tile == Tile::Curb),
    (Cause::SmallTree, rough::SMALL_TREE, |tile| tile == Tile::SmallTree),
    (Cause::Water, rough::ENTERING_WATER, |tile| tile.depth().is_some()),
];

impl Driving<'_, '_> {
    pub(crate) fn is_off_road(&self, id: VehicleId) -> bool {
        let arena = &self.stage.arena;
        arena.tiles.has(Tile::is_off_road)
            && self.lift(id) == Lift::Wheels
            && self.places[id].footprints().any(|it| arena.touches(it, Tile::is_off_road))
    }

    /// What the tires meet, rain included.
    pub(crate) fn traction(&self, id: VehicleId) -> Surface {
        match self.lift(id) == Lift::Wheels {
            true => self.surface_under(id).under(self.stage.arena.weather),
            false => Surface::Asphalt,
        }
    }

    pub(crate) fn depth_under(&self, id: VehicleId) -> Option<Depth> {
        let place = self.places[id];
        self.stage.arena.depth_under(place.footprint()).filter(|_| place.has_wheels_down())
    }
}

impl Damage<'_, '_> {
    /// The hazards of whatever the car has just driven into. A row of them counts once, until it is left behind.
    pub(crate) fn cross_the_ground(&mut self, id: VehicleId, before: Placement) {
        let now = self.places[id];
        if now.altitude != Altitude::Ground
            || !self.stage.arena.tiles.has(|tile| HAZARDS.iter().any(|hazard| hazard.2(tile)))
        {
            return;
        }
        let was_down = before.altitude == Altitude::Ground;
        // A cycle is shorter than an inch of its move.
        let midway = Footprint {
            pose: Pose { at: before.pose.at.midpoint(now.pose.at), ..now.pose },
            ..now.footprint()
        };
        for (cause, difficulty, is_it) in HAZARDS {
            let is_on = |footprint| self.stage.arena.touches(footprint, is_it);
            if (is_on(now.footprint()) || (was_down && is_on(midway)))
                && !(was_down && is_on(before.footprint()))
            {
                match cause {
                    _ if now.has_wheels_down() => {}
                    Cause::Curb => {
                        self.snag(id, cause);
                        continue;
                    }
                    Cause::Water => continue,
                    _ => {}
                }
                // The water is the hazard, and does not also make it worse.
                let difficulty =
                    if cause == Cause::Water { difficulty } else { self.on_this_surface(id, difficulty) };
                let strain = self.plain_strain(id, cause, difficulty);
                self.strain(id, strain);
            }
        }
    }

    fn jolt_once(&mut self, id: VehicleId) {
        let design = self.design(id);
        match self.dice.total(2, Purpose::Mischance) {
            ..=3 if !design.has(Perk::OffRoadSuspension) && !design.build.class.is_light() => {
                let layer = self.hulls[id].layers(design, Face::Under).next();
                layer.into_iter().for_each(|layer| self.strip(id, Face::Under, layer, Points(1), None));
            }
            4..=5 if let tires @ [_, ..] = &self.tires_where(id, |_| true)[..] => {
                let (corner, tire) = self.pick(tires);
                if !design.axle(corner).solid && design.axle(corner).tread != Tread::OffRoad {
                    self.damage_tire(id, corner, tire, Points(1), None, false);
                }
            }
            _ => {}
        }
    }
}

/// Deep water stalls the plant of a car whose middle is in it.
pub(crate) fn flood_engines(mut damage: Damage) {
    for id in damage.car_ids() {
        let depth = damage
            .stage
            .arena
            .tiles
            .at(damage.places[id].pose.at)
            .depth()
            .filter(|_| damage.places[id].has_wheels_down());
        if depth.is_some_and(|depth| depth.stalls(damage.design(id).has(Perk::OffRoadSuspension))) {
            damage.kill_engine(id, Trouble::Flooded);
        }
    }
}

/// Once a turn.
pub(crate) fn wear_off_road(mut damage: Damage) {
    for id in damage.car_ids() {
        if damage.places[id].altitude == Altitude::Ground
            && damage.hulls[id].is_upright()
            && damage.is_off_road(id)
        {
            (0..rough::wear_rolls(damage.motions[id].speed)).for_each(|_| damage.jolt_once(id));
        }
    }
}
