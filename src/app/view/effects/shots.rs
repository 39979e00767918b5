//! Each weapon family's shot, from its muzzle to where it lands.

use bevy::math::Vec2;
use bevy_egui::egui::Rgba;
use rand::RngExt;

use super::blasts::{FIRELIGHT, SPARK};
use super::{Effect, flash};
use crate::app::view::picture::{Layer, Model, Stamp, Wisp, light};
use crate::arena::Footprint;
use crate::garage::{Delivery, Family, PartId};
use crate::rules::{Degrees, Points, Pose, Seconds};
use crate::sim::{Body, Event, Play, Spot, VehicleId};

/// How long a shot is in the air, in game seconds.
const FLIGHT: f32 = 0.15;
const TRACER: Rgba = light(3.4, 2.1, 0.6);
const LASER: Rgba = light(0.2, 2.6, 0.7);
const TRAIL: Rgba = Rgba::from_rgb(0.5, 0.5, 0.52);

impl Effect<'_, '_> {
    pub(super) fn shot(&mut self, event: &Event) {
        let moment = self.canvas.moment;
        let spec = |car: VehicleId, weapon: PartId| &moment.setup.vehicle(car).weapons[weapon.0];
        let muzzle = |car, weapon| moment.place(car).muzzle(spec(car, weapon));
        match *event {
            Event::Fired { car, weapon, target, spot, damage, .. } => {
                // A missile has been seen on its way.
                let is_seen = !spec(car, weapon).is_guided();
                self.aimed(muzzle(car, weapon), (spec(car, weapon).family, is_seen), (target, spot), damage);
            }
            Event::Wielded { person, family: Some(family), target: Body::Ground(_), at, .. } => {
                self.fly(family, moment.spot_of(person), at)
            }
            Event::Wielded { person, family, target, spot, damage, .. } => self.aimed(
                moment.spot_of(person),
                (family.unwrap_or(Family::Gun), family.is_some()),
                (target, spot),
                damage,
            ),
            Event::Played { car, play: Play::Shot { weapon, target, face, hit_dice, .. } } => {
                let damage = (hit_dice > 0).then_some(Points(hit_dice));
                self.aimed(
                    muzzle(car, weapon),
                    (Family::Gun, true),
                    (Body::Car(target), Spot::Face(face)),
                    damage,
                );
            }
            Event::FiredWide { car, weapon, at } => {
                self.fly(spec(car, weapon).family, muzzle(car, weapon), at)
            }
            Event::Scattered { car, weapon, at, .. }
                if spec(car, weapon).traits.delivery != Delivery::Lobbed =>
            {
                self.fly(spec(car, weapon).family, muzzle(car, weapon), at)
            }
            _ => {}
        }
    }

    fn aimed(
        &mut self,
        from: Vec2,
        (family, is_seen): (Family, bool),
        (target, spot): (Body, Spot),
        damage: Option<Points>,
    ) {
        let to = self.point_struck(target, spot) + self.scatter(0.1);
        let way = (to - from).normalize_or_zero();
        let wide = to + way.perp() * if self.dice.random() { 0.65 } else { -0.65 } + way * 1.2;
        // What it leaves behind stays where it landed, and does not follow the target.
        let left_behind = match target {
            Body::Car(car) => {
                let moment = self.canvas.moment;
                moment.pose_at(car, Seconds(moment.playhead.time.0 - self.age.max(0.0))).at
                    - moment.pose(car).at
            }
            _ => Vec2::ZERO,
        };
        if is_seen {
            self.fly(family, from, if damage.is_some() { to } else { wide });
        }
        let size = damage.map(|damage| (0.42 + damage.0 as f32 * 0.045).min(1.2));
        match (family, size) {
            (Family::Rocket | Family::Launcher | Family::Cannon, Some(size)) => {
                // It stands off from the car, which would hide it.
                self.explosion(to - way * 0.45 * size + left_behind * 0.5, size)
            }
            (Family::Laser, Some(size)) => self.sparks(to + left_behind, size, LASER + SPARK * 0.3),
            (Family::Flamethrower, _) => {}
            (_, Some(size)) => {
                self.impact(to + left_behind, size);
                self.lick_of_fire(to - way * 0.25 * size + left_behind * 0.5, size);
            }
            (_, None) => self.dust(wide + left_behind, 0.3, super::DUST * 0.7),
        }
    }

    fn fly(&mut self, family: Family, muzzle: Vec2, to: Vec2) {
        // From 0 at the muzzle to 1 as it lands.
        let part = self.age / FLIGHT + 1.0;
        if part < 0.0 {
            return;
        }
        self.reseed(5);
        match family {
            Family::Gun => self.burst_of_rounds(muzzle, to, part),
            Family::Cannon => self.shell(muzzle, to, part),
            Family::Rocket => self.rocket(muzzle, to, part),
            Family::Laser => self.beam(muzzle, to, part),
            Family::Flamethrower => self.jet_of_fire(muzzle, to, part),
            Family::Launcher => self.lob(muzzle, to, part),
            Family::Dropper | Family::Bomb => {}
        }
    }

    /// `left` runs from 1 down to 0.
    fn muzzle_flash(&mut self, at: Vec2, way: Vec2, size: f32, left: f32) {
        let bright = left.clamp(0.0, 1.0) * flash();
        for (turn, length) in [(0.0, 1.0), (50.0, 0.45), (-50.0, 0.45)].into_iter().filter(|_| bright > 0.0) {
            let tip = at + Degrees(turn).direction().rotate(way) * size * length;
            self.canvas.picture.line(
                Layer::High,
                Wisp::Streak { tail: 1.0 },
                [tip, at],
                0.26 * size,
                TRACER * bright,
            );
        }
        self.canvas.picture.glow(Layer::Low, at, 1.1 * size * bright, light(1.4, 0.6, 0.12));
        self.canvas.shine(at, 1.2 + 2.0 * size, light(2.0, 1.1, 0.3) * bright);
    }

    fn burst_of_rounds(&mut self, from: Vec2, to: Vec2, part: f32) {
        let (way, far) = (to - from).normalize_and_length();
        if part < 2.0 {
            self.muzzle_flash(from, way, 0.42, 1.0 - 0.6 * (part * 3.0).fract());
        }
        for round in 0..7 {
            let (flown, aim) = (part - 0.28 * round as f32, to + self.scatter(0.14));
            if (0.0..1.0).contains(&flown) {
                let ends = [(flown - 0.65 / far).max(0.0), flown].map(|it| from.lerp(aim, it));
                self.canvas.picture.line(Layer::High, Wisp::Streak { tail: 1.0 }, ends, 0.07, TRACER);
            }
        }
    }

    fn shell(&mut self, from: Vec2, to: Vec2, part: f32) {
        let way = (to - from).normalize_or_zero();
        self.muzzle_flash(from, way, 0.85, 1.2 - part);
        if part < 3.5 {
            let wake = light(0.3, 0.3, 0.32) * (1.0 - part / 3.5);
            self.canvas.picture.line(
                Layer::Low,
                Wisp::Streak { tail: 1.0 },
                [from, from.lerp(to, part.min(1.0))],
                0.06 + 0.05 * part,
                wake,
            );
            let smoke = Wisp::Smoke { seed: self.between(0.0, 40.0), thinned: part / 3.5 };
            self.canvas.picture.puff(
                Layer::Low,
                smoke,
                from + way * (0.3 + 0.15 * part),
                0.3 + 0.14 * part,
                TRAIL * (1.0 - part / 3.5),
            );
        }
        if part < 1.0 {
            let ends = [(part - 0.3).max(0.0), part].map(|it| from.lerp(to, it));
            self.canvas.picture.line(
                Layer::High,
                Wisp::Streak { tail: 1.0 },
                ends,
                0.14,
                light(3.0, 2.8, 2.4),
            );
        }
    }

    fn rocket(&mut self, from: Vec2, to: Vec2, part: f32) {
        const LINGERS: f32 = 4.0;
        let (way, far) = (to - from).normalize_and_length();
        let (puffs, weave) = ((far * 4.0).clamp(3.0, 40.0), self.between(-0.9, 0.9));
        let at = |along: f32| from.lerp(to, along) + way.perp() * weave * along * (1.0 - along);
        for along in (0..puffs as u32).map(|puff| puff as f32 / puffs) {
            let (old, seed) = ((part - along) / LINGERS, self.between(0.0, 40.0));
            if (0.0..1.0).contains(&old) {
                self.canvas.picture.puff(
                    Layer::Low,
                    Wisp::Smoke { seed, thinned: old },
                    at(along),
                    0.17 + 0.3 * old,
                    TRAIL * (0.8 - 0.8 * old),
                );
            }
        }
        if part < 1.0 {
            self.canvas.draw_rocket(Pose::new(at(part), Degrees::of(way)));
        }
    }

    fn beam(&mut self, from: Vec2, to: Vec2, part: f32) {
        let bright = (part * 3.0).min(2.6 - part).min(1.0);
        if bright > 0.0 {
            let picture = &mut self.canvas.picture;
            picture.line(Layer::Low, Wisp::Streak { tail: 0.0 }, [from, to], 0.42 * bright, LASER * 0.12);
            picture.line(
                Layer::High,
                Wisp::Streak { tail: 0.0 },
                [from, to],
                0.1 * bright,
                LASER + light(0.9, 0.4, 0.8),
            );
            [from, to]
                .into_iter()
                .for_each(|end| picture.glow(Layer::High, end, 0.32 * bright, LASER * flash()));
            [from, to].into_iter().for_each(|end| self.canvas.shine(end, 2.2, LASER * (1.6 * bright)));
        }
    }

    fn jet_of_fire(&mut self, from: Vec2, to: Vec2, part: f32) {
        const POURS: f32 = 2.4;
        let (way, far) = (to - from).normalize_and_length();
        let puffs = (far * 12.0).clamp(16.0, 64.0);
        for puff in 0..puffs as u32 {
            let (flown, stray, seed) =
                (part - POURS * puff as f32 / puffs, self.between(-1.0, 1.0), self.between(0.0, 40.0));
            if (0.0..2.2).contains(&flown) {
                let (along, spent) = (flown.min(0.92 + 0.08 * flown), (flown - 1.0).max(0.0) / 1.2);
                let at = from.lerp(to, along) + way.perp() * stray * (0.2 * along + 0.5 * spent);
                let wisp = Wisp::Fire { seed: seed + 0.2 * flown, heat: 1.15 - 0.42 * flown };
                let (radius, stretch) = (0.14 + 0.42 * along, 1.0 + 2.2 * (1.0 - along).max(0.0));
                self.canvas.picture.stretched(
                    Layer::Low,
                    wisp,
                    at,
                    [way * radius * stretch, way.perp() * radius],
                    Rgba::WHITE * (1.0 - spent),
                );
            }
        }
        self.canvas.shine(
            from.lerp(to, 0.7),
            2.0 + far / 2.0,
            FIRELIGHT * ((POURS + 1.5 - part).clamp(0.0, 1.0) * 0.7),
        );
    }

    fn lob(&mut self, from: Vec2, to: Vec2, part: f32) {
        self.muzzle_flash(from, (to - from).normalize_or_zero(), 0.3, 1.0 - 2.0 * part);
        if part < 1.0 {
            let (height, pose) =
                (4.0 * part * (1.0 - part), Pose::new(from.lerp(to, part), Degrees(500.0 * part)));
            let stamp = Stamp::new(Layer::Vehicles, pose, Rgba::from_rgb(0.3, 0.4, 0.1)).sized(1.0 + height);
            self.canvas.picture.cast_shadow(Model::named("grenade"), stamp, 4.0 * height);
            self.canvas.picture.stamp(Model::named("grenade"), stamp);
        }
    }

    fn point_struck(&self, target: Body, spot: Spot) -> Vec2 {
        let moment = self.canvas.moment;
        let Body::Car(car) = target else { return moment.place_of(target) };
        let place = moment.place(car);
        let Footprint { pose, half } = place.section(spot.section(place.build));
        match spot {
            _ if let Some((section, corner)) = spot.tire() => place.wheel(section, corner, 0.75),
            Spot::Face(face) | Spot::Plate(_, face) => pose.point(face.normal() * half),
            Spot::Pod(face) => pose.point(face.normal() * 0.32),
            Spot::FifthWheel => place.build.hitch(place.pose),
            _ => pose.at,
        }
    }
}
