//! What a target's size, speed and cover do to a shot, and where it is struck (BAS-49, BAS-115, CMP-30 to CMP-35).

use bevy::math::Vec2;
use smallvec::SmallVec;

use crate::arena::Footprint;
use crate::garage::{Delivery, Perk, Weapon};
use crate::rules::to_hit::{self, Factor, Odds, Passing};
use crate::rules::tread::Tread;
use crate::rules::{CAR_HALF, Class, Corner, Degrees, Face, Leg, Pose, Section, chart};
use crate::sim::driving::Driving;

use crate::sim::{Body, Refusal, Shot, Spot, Square, Target, VehicleId};

/// A car this near the aim point of a shot at the ground is in its burst.
const BURST_INCHES: f32 = 2.0;
/// From this near, a flyer can shoot down at a car's top.
const OVERHEAD_INCHES: f32 = 2.0;

impl Driving<'_, '_> {
    /// That of the spot that is aimed at, or else the nearest in the weapon's arc.
    pub(crate) fn section_struck(
        &self,
        firer: Body,
        weapon: &Weapon,
        target: Target,
    ) -> Result<Section, Refusal> {
        let Body::Car(other) = target.body else { return Ok(Section::Main) };
        let place = self.places[other];
        let sections = place.sections_from(self.muzzle(firer, weapon));
        let is_in_arc = |&section: &Section| {
            sections.len() == 1 || !self.in_arc(firer, weapon, place.section(section)).is_empty()
        };
        match target.spot.map(|spot| spot.section(place.build)) {
            None => Ok(sections.iter().copied().find(is_in_arc).unwrap_or(sections[0])),
            Some(wanted) if !sections.contains(&wanted) => Err(Refusal::SpotHidden),
            Some(wanted) => Some(wanted).filter(is_in_arc).ok_or(Refusal::OutOfArc),
        }
    }

    /// Adds the target's share of the odds. `wanted` is the spot that was aimed at.
    pub(crate) fn add_the_target(
        &self,
        firer: Body,
        weapon: &Weapon,
        (section, wanted): (Section, Option<Spot>),
        shot: &mut Shot,
    ) -> Result<(), Refusal> {
        let (muzzle, odds) = (self.muzzle(firer, weapon), &mut shot.odds);
        let is_sprayed =
            weapon.traits.delivery == Delivery::Sprayed && !matches!(shot.target, Body::Ground(_));
        match shot.target {
            Body::Car(other) => {
                self.add_its_motion(firer, shot.target, odds);
                let wanted = wanted.or_else(|| {
                    weapon.traits.warhead.anti_personnel.then(|| self.nearest_tire(other, muzzle))?
                });
                let (roof, armor) = (self.hulls[other].resting_on.opposite(), self.hulls[other].armor);
                let is_thinner = armor[roof]
                    <= armor[self.hulls[other].exposed(Face::arc_of(self.places[other].pose.local(muzzle)))];
                let is_overhead = self.is_aloft(firer) && shot.at.distance(muzzle) <= OVERHEAD_INCHES;
                let flat = match self.elevation(firer, shot.target) {
                    Some(elevation) => self.face_from_another_level((elevation, muzzle), other, wanted)?,
                    None => (is_overhead && wanted.map_or(is_thinner, |it| it == Spot::Face(roof)))
                        .then_some(roof),
                };
                if let Some(face) = flat {
                    odds.add(Factor::Size, self.design(other).size);
                    shot.spot = Spot::face_of(section, face);
                } else {
                    shot.spot = self.size_up(other, muzzle, (section, wanted), odds)?;
                }
            }
            Body::Person(other) => {
                self.add_its_motion(firer, shot.target, odds);
                let mut cover =
                    self.cover(shot.target).filter(|&(body, _)| body != firer && !self.is_aloft(firer));
                let there = self.footprint(shot.target).pose.at;
                match self.walker(other) {
                    Some(walker) if walker.is_down() => odds.add(Factor::Prone, -4),
                    _ if cover.any(|(_, it)| it.crossed_by(muzzle, there).is_some()) => {
                        odds.add(Factor::Cover, -6)
                    }
                    _ => odds.add(Factor::Pedestrian, -3),
                }
                let is_higher = self.is_aloft(shot.target) && !self.is_aloft(firer);
                odds.add(Factor::Height, -i32::from(is_higher && weapon.traits.to_hit_aloft.is_none()));
            }
            Body::Fixture(index) => {
                odds.add(Factor::TargetStationary, 1);
                odds.add(Factor::Size, self.stage.arena.fixtures[index].kind.size());
            }
            Body::Ground(square) => {
                odds.add(Factor::Ground, 4);
                if let Some(other) = self.car_caught_at(firer, square) {
                    self.add_its_motion(firer, Body::Car(other), odds);
                }
            }
            // As a cycle from the side (POW-28).
            Body::Tornado(_) => {
                let passing = Passing {
                    firer: self.speed_of(firer),
                    target: self.speed_of(shot.target),
                    same_way: false,
                };
                odds.add(Factor::Size, -2);
                odds.add(Factor::TargetStationary, passing.target.is_zero().into());
                odds.add(Factor::TargetSpeed, passing.modifier(Face::Left, Face::Front));
            }
            Body::Wall(_) | Body::Trailer(_) => return Err(Refusal::NoSuchTarget),
        }
        odds.add(Factor::DirectSpikes, if is_sprayed { -4 } else { 0 });
        Ok(())
    }

    /// Where either lies in several arcs of the other, the defender gets the best cell (CMP-34).
    fn add_its_motion(&self, firer: Body, target: Body, odds: &mut Odds) {
        let [firer_box, target_box] = [firer, target].map(|body| self.footprint(body));
        let pose = |body: Body, footprint: Footprint| match body {
            Body::Person(id) if let Some(walker) = self.walker(id) => walker.pose,
            _ => footprint.pose,
        };
        let (mine, theirs) = (pose(firer, firer_box), pose(target, target_box));
        let arcs = |(of, footprint, pose): (Body, Footprint, Pose), holding: Body| {
            let other = self.footprint_facing(holding, footprint);
            let own =
                if let Body::Car(id) = of { self.places[id].nearest_to(other) } else { Footprint::car(pose) };
            let half = of.car().map_or(own.half, |id| self.places[id].build.arc_shape(own.half));
            Face::arcs_holding(own.pose, half, &other.corners())
        };
        let same_way = mine.heading.to(theirs.heading).abs().rounded() <= Degrees::RIGHT_ANGLE;
        let passing = Passing { firer: self.speed_of(firer), target: self.speed_of(target), same_way };
        let firer_is_in = arcs((target, target_box, theirs), firer);
        let target_is_in = arcs((firer, firer_box, mine), target);
        let cells = firer_is_in
            .iter()
            .flat_map(|&firer_in| target_is_in.iter().map(move |&target_in| (firer_in, target_in)));
        let worst = cells.map(|arcs| self.speed_modifier(target, passing, arcs)).min();
        odds.add(Factor::TargetStationary, passing.target.is_zero().into());
        odds.add(Factor::TargetSpeed, worst.unwrap_or(0));
    }

    /// The nearest other car that has the point within a burst of it, or on its path for the next phase.
    fn car_caught_at(&self, firer: Body, square: Square) -> Option<VehicleId> {
        let point = self.footprint(Body::Ground(square));
        let distance =
            |id: VehicleId| self.places[id].footprint().nearest_point(point.pose.at).distance(point.pose.at);
        let is_caught = |&id: &VehicleId| {
            let inches = chart::distance(self.motions[id].speed, self.beat().next(false)).inches();
            distance(id) <= BURST_INCHES
                || self.places[id].footprint().sweep(Leg::along(self.course(id), inches), point).is_some()
        };
        let others = self.car_ids().filter(|&id| Body::Car(id) != firer && !self.is_in_flight(id));
        others.filter(is_caught).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }

    /// Adds what the target's size and attitude do to the odds, and finds the spot that is struck.
    pub(crate) fn size_up(
        &self,
        target: VehicleId,
        muzzle: Vec2,
        (section, wanted): (Section, Option<Spot>),
        odds: &mut Odds,
    ) -> Result<Spot, Refusal> {
        let (hull, design, from) =
            (&self.hulls[target], self.design(target), self.places[target].bearing(section, muzzle));
        let struck = |side: Face| (design.build.owner(section, side), hull.exposed(side));
        let armor = |&side: &Face| design.armor_left(struck(side).0, struck(side).1, hull.armor, &hull.parts);
        let arcs: SmallVec<[Face; 4]> = Face::SIDES.into_iter().filter(|side| side.arc_holds(from)).collect();
        let weakest = arcs.iter().copied().min_by_key(armor).unwrap_or(Face::Front);
        let flank = arcs.iter().copied().find(|side| !side.is_end());
        let is_trike_top =
            design.build.class.is_trike() && hull.is_upright() && wanted == Some(Spot::Face(Face::Top));
        let side = match wanted {
            None => Some(weakest),
            Some(_) if is_trike_top => arcs.iter().copied().find(|&side| side != Face::Back),
            Some(Spot::Face(face) | Spot::Plate(_, face)) => {
                let in_view = |side: Face| arcs.contains(&side) || (from / CAR_HALF).dot(side.normal()) > 1.0;
                Face::SIDES.into_iter().find(|&side| hull.exposed(side) == face && in_view(side))
            }
            Some(Spot::Turret) => {
                (self.turret_shows(target) && hull.resting_on != Face::Top).then_some(weakest)
            }
            Some(Spot::RearTurret) => {
                design.attachment.as_ref().is_some_and(|it| it.turret).then_some(weakest)
            }
            Some(Spot::Pod(face)) => {
                let is_there = hull.has_pod(design, face) && hull.resting_on != face;
                (is_there && arcs[..] != [face.opposite()]).then_some(weakest)
            }
            Some(Spot::FifthWheel) => flank.filter(|_| self.places[target].hitched().is_some()),
            Some(Spot::Rider) => flank.filter(|_| design.build.class == Class::Cycle),
            Some(spot) if let Some(part) = spot.exposed_part() => {
                let is_there = hull.working(design, |kind| kind == part).next().is_some();
                arcs.iter().copied().find(|&side| is_there && spot.shows_from(side))
            }
            Some(Spot::Skirt(side)) => {
                let is_there =
                    design.build.class == Class::Hovercraft && hull.has_tire(design, Corner::middle_of(side));
                (is_there && arcs.contains(&side)).then_some(side)
            }
            Some(_) if !design.build.class.has_wheels() => None,
            Some(tire) => {
                let (_, corner) = tire
                    .tire()
                    .filter(|&(on, corner)| hull.has_tire_on(design, on, corner))
                    .ok_or(Refusal::SpotHidden)?;
                arcs.iter().copied().filter(|&side| corner.borders(side)).min_by_key(|side| side.is_end())
            }
        };
        let side = side.ok_or(Refusal::SpotHidden)?;
        let size =
            design.attachment.as_ref().filter(|_| section.is_attached()).map_or(design.size, |it| it.size);
        odds.add(Factor::Size, size);
        odds.add(Factor::Sloped, -i32::from(design.has(Perk::Sloped)));
        odds.add(Factor::EndOn, if side.is_end() { design.end_size.map_or(-1, |end| end - size) } else { 0 });
        match wanted {
            Some(Spot::Skirt(_)) => odds.add(Factor::Skirt, to_hit::tire(self.stage.rules, Tread::default())),
            Some(Spot::Fan) => odds.add(Factor::Fan, -3),
            Some(Spot::Wing(_)) => odds.add(Factor::Airframe, -3),
            Some(Spot::MainRotor | Spot::TailRotor | Spot::Propeller) => odds.add(Factor::Airframe, -6),
            _ if let Some((_, corner)) = wanted.and_then(Spot::tire) => {
                odds.add(Factor::Tire, to_hit::tire(self.stage.rules, design.axle(corner).tread))
            }
            _ if is_trike_top => odds.add(Factor::TrikeTop, -2),
            Some(Spot::Turret | Spot::RearTurret) => odds.add(Factor::Turret, -2),
            Some(Spot::Pod(_)) => odds.add(Factor::Pod, -2),
            Some(Spot::Rider) => odds.add(Factor::Rider, -3),
            Some(Spot::FifthWheel) => odds.add(Factor::FifthWheel, -5),
            _ if !arcs.contains(&side) => odds.add(Factor::OutOfArc, -2),
            _ => {}
        }
        Ok(wanted.unwrap_or(Spot::face_of(struck(side).0, struck(side).1)))
    }
    fn nearest_tire(&self, id: VehicleId, from: Vec2) -> Option<Spot> {
        let distance = |corner: &Corner| self.places[id].wheel(Section::Main, *corner, 1.0).distance(from);
        let tires = Corner::WITH_CENTERS
            .into_iter()
            .filter(|&corner| self.hulls[id].has_tire(self.design(id), corner));
        tires
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|it| Spot::tire_of(self.places[id].build, Section::Main, it))
    }
}
