//! What shots and rams are worth between two cars, estimated from the rules' own tables.

use bevy::math::Vec2;

use super::map::Map;
use super::personality::Personality;
use super::pursuit::{Intent, Pursuer};
use super::volleys::{USUAL_TRAP, Volley};
use super::weights::Weight;
use crate::garage::Perk;
use crate::rules::arcs::as_for_a_car;
use crate::rules::collision::{self, DamageModifier, Party};
use crate::rules::elevation::Elevation;
use crate::rules::to_hit::{self, Passing, keep_moving};
use crate::rules::{
    Build, CAR_HALF, Class, Degrees, Face, Faces, Height, Mount, Points, Pounds, Section, Speed, aircraft,
    chart,
};
use crate::sim::{Body, CarState, PersonId, PlayerId, Snapshot, VehicleId};

/// As a multiple of a weapon's usual damage.
const HIGH_ROLL: f32 = 1.6;
/// So many points past the armor are likely to end the fight.
const FATAL_POINTS: f32 = 6.0;

/// A shot that is worth no more is left out.
const NEGLIGIBLE: f32 = 0.3;

/// What a collision costs an aircraft, which may lose a rotor or a wing.
const MID_AIR: f32 = 60.0;

const CAR_GIRTH: f32 = 0.62;
const PERSON_GIRTH: f32 = 0.4;
/// What the network is shown shots by: see the weights of these names.
const PLAIN_FOCUS: f32 = 20.0;
const PLAIN_INNER_POINT: f32 = 3.0;

/// A car at one moment of a sketch. `facing` is the heading as a unit vector.
#[derive(Clone, Copy)]
pub(crate) struct SketchedCar {
    pub at: Vec2,
    pub facing: Vec2,
    pub speed: Speed,
}

impl SketchedCar {
    /// A map position as (ahead, to the left).
    pub(crate) fn local(self, point: Vec2) -> Vec2 {
        let offset = point - self.at;
        Vec2::new(self.facing.dot(offset), self.facing.perp_dot(offset))
    }
}

pub(crate) struct Duelist {
    pub id: Body,
    /// A wreck or a teammate: only something in the way.
    pub is_bystander: bool,
    pub start: SketchedCar,
    /// Where it is known to be going, phase by phase. After that it pursues.
    pub track: Vec<SketchedCar>,
    /// How near a car's [spine](Self::spine) has to come to its own to have met it, in inches.
    pub girth: f32,
    /// Whether it can still fire in this turn, and for how many turns running it has.
    pub has_action: bool,
    pub streak: i32,
    /// An aircraft's.
    pub height: Height,
    is_on_foot: bool,
    build: Build,
    pub(super) pursuer: Pursuer,
    volleys: Vec<Volley>,
    armor: Faces<Points>,
    size: i32,
    pub ramplate: bool,
    /// What a driver makes of hitting it: see the weights of these names.
    focus: f32,
    inner_point: f32,
    bounty: f32,
    modifier: DamageModifier,
}

impl Duelist {
    /// `hunted` is the car that it is expected to steer for, if that car is the nearest to it.
    pub(crate) fn of(seen: &Snapshot, id: VehicleId, hunted: VehicleId) -> Self {
        let (car, design) = (seen.car(id), seen.setup.vehicle(id));
        let is_bystander = !seen.is_manned(id)
            || (id != hunted && !is_a_rival(seen, car.controller, hunted))
            || seen.is_a_wreck(id);
        let computer = design.crew.iter().map(|seat| seat.computer).max().unwrap_or(0);
        let volleys = design.batteries().into_iter().filter_map(|battery| {
            let working = battery
                .weapons
                .iter()
                .filter(|&&weapon| car.arsenal.in_order(design, &car.hull, weapon).is_ok());
            let volley = Volley::of(
                battery.lead(design),
                working.count().min(battery.volley(design)),
                computer,
                design.has(Perk::UniversalMount),
            );
            (volley.damage > 0.0 && !is_bystander).then_some(volley)
        });

        let powers = car
            .controller
            .filter(|_| !is_bystander && id != hunted)
            .into_iter()
            .flat_map(|it| seen.setup.character(it).powers())
            .filter_map(Volley::of_power);
        let (pose, speed) = (car.place.pose, car.motion.speed);
        // Too slow to unlock its guns within a sketch.
        let is_locked = id != hunted
            && is_locked(seen, id)
            && speed + seen.controls(id).acceleration() < keep_moving::PACE;
        let distance = |other: &&CarState| other.place.pose.at.distance(pose.at);
        let nearest = car
            .controller
            .into_iter()
            .flat_map(|player| seen.rival_cars(player))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let hunts = nearest.is_some_and(|nearest| nearest.id == hunted) && seen.controls(id).dead.is_none();
        let pursuer = Pursuer::aiming(&seen.controls(id)).sliding(car.gait);
        Self {
            id: Body::Car(id),
            is_bystander,
            track: Vec::new(),
            girth: CAR_GIRTH,
            has_action: seen.has_action(id),
            streak: car
                .arsenal
                .guns
                .iter()
                .filter_map(|gun| Some(gun.streak_at(gun.streak?.0, seen.tick().turn())))
                .max()
                .unwrap_or(0),
            height: car.place.height(),
            is_on_foot: false,
            build: design.build,
            start: SketchedCar { at: pose.at, facing: pose.heading.direction(), speed },
            pursuer: if hunts && !is_locked { pursuer } else { pursuer.meaning_to(Intent::HoldCourse) },
            volleys: volleys.chain(powers).filter(|it| it.is_a_trap || !is_locked).collect(),
            armor: {
                let mut armor = car.hull.armor;
                let tail =
                    car.place.sections().last().filter(|&it| it != Section::Sidecar).unwrap_or_default();
                armor.back = design.armor_left(tail, Face::Back, armor, &car.hull.parts);
                armor
            },
            size: design.size,
            focus: 0.0,
            inner_point: 0.0,
            bounty: 0.0,
            ramplate: design.ramplate && car.hull.armor.front.any(),
            modifier: DamageModifier::of_vehicle(design.weight),
        }
    }

    pub(super) fn valuing_traps_at(mut self, points: f32) -> Self {
        self.volleys.iter_mut().filter(|it| it.is_a_trap).for_each(|it| it.damage += points - USUAL_TRAP);
        self
    }

    /// `has_a_bounty` if a hit on it would triple a gate.
    pub(super) fn judged_by(self, personality: &Personality, has_a_bounty: bool) -> Self {
        let bounty = if has_a_bounty { personality[Weight::Bounty] } else { 0.0 };
        Self {
            focus: personality[Weight::Focus],
            inner_point: personality[Weight::InnerPoint],
            bounty,
            ..self
        }
    }

    pub(super) fn judged_plainly(self) -> Self {
        Self { focus: PLAIN_FOCUS, inner_point: PLAIN_INNER_POINT, ..self }
    }

    pub(super) fn holding_its_course(self) -> Self {
        Self { pursuer: self.pursuer.meaning_to(Intent::HoldCourse), ..self }
    }

    /// The rest of a long vehicle, and a trailer that is adrift, as things in the way that keep their course.
    pub(super) fn bulk(seen: &Snapshot, id: VehicleId, hunted: VehicleId) -> Vec<Self> {
        let (place, speed) = (seen.car(id).place, seen.car(id).motion.speed);
        let pieces = place
            .footprints()
            .filter(|_| id != hunted)
            .map(|it| (it, speed))
            .chain(place.adrift().map(|it| (it.footprint(), Speed::ZERO)));
        let marks = pieces.filter(|(piece, _)| piece.half.x > CAR_HALF.x).flat_map(|(piece, speed)| {
            let reach = piece.half.x - CAR_HALF.x;
            [-reach, 0.0, reach].map(|along| SketchedCar {
                at: piece.pose.point(Vec2::X * along),
                facing: piece.pose.heading.direction(),
                speed,
            })
        });
        marks
            .map(|start| Self {
                start,
                is_bystander: true,
                volleys: Vec::new(),
                pursuer: Pursuer::adrift(start),
                ..Self::of(seen, id, hunted)
            })
            .collect()
    }

    /// The line down its middle, from its tail at one mark to its nose at a later one, less the roundness of the ends.
    pub(super) fn spine(&self, from: SketchedCar, to: SketchedCar) -> [Vec2; 2] {
        let half = if self.is_on_foot { 0.0 } else { CAR_HALF.x - CAR_HALF.y };
        let half = if to.speed.is_reverse() { -half } else { half };
        [from.at - from.facing * half, to.at + to.facing * half]
    }

    /// How much sooner than a car's its nose meets things, in inches.
    pub(super) fn reach_beyond_a_car(&self) -> f32 {
        (self.build.half().x - CAR_HALF.x).max(0.0) / 2.0
    }

    /// Someone on foot, who is expected to stand still. Their shots are not worth steering for.
    pub(crate) fn on_foot(seen: &Snapshot, id: PersonId, hunted: VehicleId) -> Option<Self> {
        let walker = seen.walker(id)?;
        let start =
            SketchedCar { at: walker.pose.at, facing: walker.pose.heading.direction(), speed: Speed::ZERO };
        Some(Self {
            id: Body::Person(id),
            is_bystander: !is_a_rival(seen, Some(id.player), hunted),
            start,
            track: Vec::new(),
            girth: if walker.is_aloft() { 0.0 } else { PERSON_GIRTH },
            has_action: false,
            streak: 0,
            height: Height::ZERO,
            is_on_foot: true,
            build: Build::default(),
            pursuer: Pursuer::adrift(start),
            volleys: Vec::new(),
            armor: Faces::default(),
            size: -3,
            ramplate: false,
            focus: 0.0,
            inner_point: 0.0,
            bounty: 0.0,
            modifier: DamageModifier::of_vehicle(Pounds::default()),
        })
    }

    pub(crate) fn is_armed(&self) -> bool {
        !self.volleys.is_empty()
    }

    pub(super) fn has_a_trap(&self) -> bool {
        self.volleys.iter().any(|it| it.is_a_trap)
    }

    /// The usual damage of the heaviest volley that it can fire to a `side`.
    pub(super) fn firepower(&self, side: Face) -> f32 {
        let bears = |it: &&Volley| {
            it.mount == Mount::Turret || it.mount.covers(self.build.class).any(|it| it == side)
        };
        self.volleys.iter().filter(|it| !it.is_a_trap).filter(bears).map(|it| it.damage).fold(0.0, f32::max)
    }

    /// The to-hit number and the reach of its heaviest volley.
    pub(super) fn best_gun(&self) -> (i32, f32) {
        let guns = self.volleys.iter().filter(|it| !it.is_a_trap);
        guns.max_by(|a, b| a.damage.total_cmp(&b.damage)).map_or((7, 0.0), |it| (it.to_hit, it.reach))
    }

    /// The direction from its nose in which its heaviest guns point; `None` for a turret.
    pub(super) fn business_end(&self) -> Option<Degrees> {
        match self
            .volleys
            .iter()
            .filter(|it| it.blast.is_none())
            .max_by(|a, b| a.damage.total_cmp(&b.damage))
            .map(|volley| volley.mount)
        {
            Some(Mount::Turret) => None,
            Some(Mount::Left | Mount::Right) if self.build.class.is_trike() => Some(Degrees::ZERO),
            Some(mount) => Some(Degrees::of(mount.face().normal())),
            None => Some(Degrees::ZERO),
        }
    }

    /// The worth of its best shot at `other`. `slack` widens its arcs by so many inches, for aim still to be taken.
    pub(crate) fn shot(
        &self,
        from: SketchedCar,
        other: &Self,
        at: SketchedCar,
        penalty: i32,
        slack: f32,
        map: &Map,
    ) -> f32 {
        let (seen_at, seen_from) = (from.local(at.at), at.local(from.at));
        let (elevation, on_the_map) =
            (Elevation { from: self.height, to: other.height }, seen_at.length() - 0.85);
        let (is_level, bombing) = (elevation.rise().is_zero(), self.bombing(from, other, at));
        let is_steep = !is_level && elevation.is_steep(on_the_map);
        let bears = |volley: &&Volley| {
            let mut sides = volley.mount.covers(self.build.class);
            volley.mount == Mount::Turret
                || sides.any(|side| {
                    side.arc_holds(as_for_a_car(seen_at, self.build.half()) + side.normal() * slack)
                })
        };
        let mut volleys = self
            .volleys
            .iter()
            .filter(|volley| {
                on_the_map <= volley.reach && volley.blast.is_none() && (volley.swivels || !is_steep)
            })
            .filter(bears)
            .peekable();
        if volleys.peek().is_none() {
            return bombing;
        }
        let face = Face::arc_of(seen_from);
        let passing =
            Passing { firer: from.speed, target: at.speed, same_way: from.facing.dot(at.facing) >= 0.0 };
        let modifiers =
            to_hit::range(if is_level { on_the_map } else { elevation.range(on_the_map) }).1.min(2)
                + passing.modifier(face, Face::arc_of(seen_at)).max(if other.build.class == Class::Plane {
                    -3
                } else {
                    -6
                })
                + elevation.modifier()
                + elevation.strafing_modifier(from.speed)
                + i32::from(at.speed.is_zero())
                + map.visibility()
                + other.size
                - i32::from(face.is_end())
                - penalty;
        let worth = volleys.map(|volley| {
            let needs = if other.height.is_zero() { volley.to_hit } else { volley.to_hit_aloft };
            to_hit::check(needs, if volley.is_guided { other.size } else { modifiers }).chance().0
                * other.harm_of(volley.damage, elevation.open_face(on_the_map).unwrap_or(face))
        });
        // The line of sight costs the most to work out.
        let best = worth.fold(0.0, f32::max);
        let is_in_sight = || match is_level && self.height.is_zero() {
            true => map.in_sight(from.at, at.at),
            false => elevation.below_walls(from.at, at.at).is_none_or(|[low, high]| map.in_sight(low, high)),
        };
        if best > NEGLIGIBLE && is_in_sight() { best.max(bombing) } else { bombing }
    }

    /// The worth of a bomb that is dropped now, on a rival who holds its course.
    fn bombing(&self, from: SketchedCar, other: &Self, at: SketchedCar) -> f32 {
        if self.height.is_zero() || !other.height.is_zero() {
            return 0.0;
        }
        let seconds = aircraft::bomb_fall(self.height) as f32 / chart::PHASES as f32;
        let later = |car: SketchedCar| car.at + car.facing * car.speed.as_mph() / 10.0 * seconds;
        let miss = later(from).distance(later(at));
        let worth = |volley: &Volley| {
            let nearness = (1.0 - miss / (2.0 * volley.blast?)).max(0.0);
            Some(
                nearness * other.harm_of(volley.damage, Face::Top)
                    / (1.0 + at.speed.inches_a_second() * seconds),
            )
        };
        self.volleys.iter().filter_map(worth).fold(0.0, f32::max)
    }

    /// What running into `other` would do to it and to this car, each weighed by how much it would hurt.
    pub(crate) fn ram(&self, from: SketchedCar, other: &Self, at: SketchedCar) -> (f32, f32) {
        if other.is_on_foot {
            return (
                collision::ram_dice(from.speed.abs()).typical().min(9.0) * other.tenderness(Face::Front),
                1.0,
            );
        }
        if !self.height.is_zero() {
            return (0.0, MID_AIR);
        }
        let party = |mark: SketchedCar, duelist: &Self| {
            let heading = Degrees::of(mark.facing);
            let course = if mark.speed.is_reverse() { heading + Degrees::HALF_TURN } else { heading };
            Party { heading, course, speed: mark.speed.abs(), modifier: duelist.modifier }
        };
        let normal = -at.facing.rotate(Face::arc_of(at.local(from.at - from.facing * 0.5)).normal());
        let Some(impact) = collision::impact([party(from, self), party(at, other)], normal) else {
            return (0.0, 0.0);
        };
        let roll = Points(collision::ram_dice(impact.speed).typical() as i32);
        let plated = [
            self.ramplate && impact.faces[0] == Face::Front,
            other.ramplate && impact.faces[1] == Face::Front,
        ];
        let hurt = |victim: &Self, by: &Self, side: usize| {
            let damage = collision::with_ramplates(by.modifier.times(roll), plated[side], plated[1 - side]);
            let through = (damage - victim.armor[impact.faces[side]]).0.clamp(0, 20);
            damage.0 as f32 * victim.tenderness(impact.faces[side]) + 3.0 * through as f32
        };
        (hurt(other, self, 1), hurt(self, other, 0))
    }

    /// What a hit that usually does so much `damage` is worth, with what a high roll would put through the armor.
    fn harm_of(&self, damage: f32, face: Face) -> f32 {
        let through = (HIGH_ROLL * damage - self.armor[face].0 as f32).clamp(0.0, FATAL_POINTS);
        damage * self.tenderness(face) + self.inner_point * through + self.bounty
    }

    /// How much a point of damage on a face matters: more, the thinner its armor.
    pub(super) fn tenderness(&self, face: Face) -> f32 {
        1.2 + self.focus * (1.0 / (self.armor[face].0 as f32 + 8.0) - 0.03)
    }
}

/// Whether the keep-moving rule has locked a car's guns, or will within two seconds.
pub(super) fn is_locked(seen: &Snapshot, car: VehicleId) -> bool {
    let motion = &seen.car(car).motion;
    seen.setup.keep_moving
        && motion.speed.abs() < keep_moving::PACE
        && motion.phases_crawling + 2 * chart::PHASES >= keep_moving::GRACE_PHASES
}

/// Whether a player is still in the fight against whoever has a car.
fn is_a_rival(seen: &Snapshot, player: Option<PlayerId>, car: VehicleId) -> bool {
    player
        .zip(seen.player_of(car))
        .is_some_and(|(player, own)| !seen.is_out(player) && !seen.setup.are_allies(player, own))
}
