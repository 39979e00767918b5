//! Dropping a bomb from an aircraft, and its blast (AIR-42, AIR-43).

use bevy::math::Vec2;

use crate::garage::PartId;
use crate::rules::attack::Attack;
use crate::rules::elevation::Elevation;
use crate::rules::to_hit::{Factor, Odds};
use crate::rules::{DamageDice, Face, Height, Pose, Purpose, aircraft, scatter};
use crate::sim::weapons::Gunnery;
use crate::sim::weapons::triggers::Gunner;
use crate::sim::{Body, Bomb, Event, Spot, Square};

impl Gunnery<'_, '_> {
    pub(crate) fn drop_bomb(&mut self, gunner: &Gunner, weapon: PartId) {
        let (id, now) = (gunner.car, self.now());
        let (spec, place) = (&self.design(id).weapons[weapon.0], self.places[id]);
        let (line, height) = (Pose::new(place.pose.at, self.course(id)), place.height());
        let ahead = Vec2::X * aircraft::bomb_throw(height, self.motions[id].speed);
        let aim = line.point(ahead);
        let mut odds = Odds::new(spec.to_hit);
        odds.add(Factor::Ground, 4);
        odds.add(Factor::Altitude, -height.0 / 2);
        let haze = self.haze_between(Body::Car(id), line.at, Body::Ground(Square::holding(aim)), aim);
        self.add_the_gunner(Body::Car(id), gunner, haze.depth, &mut odds);
        odds.add(Factor::Computer, self.computer(gunner, spec));
        odds.add(Factor::Maneuvering, -self.steadiness[id].jolts.0);
        self.discharge(id, weapon, None);
        let roll = odds.check().roll(&mut self.dice, Purpose::ToHit);
        let at = if roll.passed() {
            aim
        } else {
            line.point(ahead + scatter::offset(roll.shortfall(), &mut self.dice))
        };
        let bomb = Bomb {
            from: line.at,
            goes_off: now.later(aircraft::bomb_fall(height)),
            dropped_from: Some(height),
            ..Bomb::new(gunner.id.player, spec, at, now, 0)
        };
        self.plant(bomb, None);
        self.log.push(Event::Scattered { car: id, weapon, odds, roll, aim, at });
    }

    /// One roll serves for everything in the blast, its own aircraft included.
    pub(crate) fn burst_on_the_ground(&mut self, &Bomb { owner, at, damage, warhead, .. }: &Bomb) {
        let radius = warhead.burst_radius(damage).unwrap_or_default();
        self.log.push(Event::Burst { who: owner.into(), at, inches: radius });
        let full = Attack::roll(damage, warhead, &mut self.dice);
        let mut half = full.clone();
        half.halve();
        for id in self.car_ids() {
            let (place, body) = (self.places[id], Body::Car(id));
            let section = place.sections_from(at)[0];
            let (spot, attack) = match place.height() {
                _ if place.is_away() || self.range_from_a_blast(at, body) > radius / 2.0 => continue,
                Height::ZERO if place.footprints().any(|it| it.holds(at)) => {
                    (Spot::face_of(section, self.hulls[id].resting_on.opposite()), &full)
                }
                Height::ZERO => (self.face_toward(id, at), &half),
                _ => (Spot::Face(Face::Under), &half),
            };
            self.hits.add_at(owner.into(), body, spot, attack.clone());
        }
        let fixtures = (0..self.fixtures.len()).map(Body::Fixture);
        let struck: Vec<Body> =
            fixtures.filter(|&it| self.is_there(it) && self.footprint(it).holds(at)).collect();
        struck.into_iter().for_each(|it| self.hits.add(owner.into(), it, full.clone()));
        for body in self.people_where(|_| true).into_iter().map(Body::Person) {
            let attack = match self.range_from_a_blast(at, body) {
                range if range <= radius / 2.0 => half.clone(),
                range if range <= radius => Attack::roll(DamageDice::ONE, warhead, &mut self.dice),
                _ => continue,
            };
            self.hits.add(owner.into(), body, attack);
        }
    }

    /// It is endless behind a wall.
    fn range_from_a_blast(&self, at: Vec2, body: Body) -> f32 {
        let elevation = Elevation { from: Height::ZERO, to: self.height_of(body) };
        let ranges = self.footprints(body).map(|it| it.nearest_point(at));
        let seen = ranges.filter(|&there| !self.is_walled_off(elevation, at, there));
        seen.map(|there| elevation.range(there.distance(at))).fold(f32::INFINITY, f32::min)
    }
}
