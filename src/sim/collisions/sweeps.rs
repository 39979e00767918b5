//! What is solid, what a moving car meets first, and where there is room for it (BAS-35, BAS-40).

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::math::Vec2;
use bevy::prelude::{Deref, DerefMut};
use smallvec::SmallVec;

use crate::arena::{Contact, Footprint, TILE};
use crate::garage::Vehicle;
use crate::rules::aircraft::ABOVE_WALLS;
use crate::rules::{Beat, Class, Degrees, Leg, Points, Pose, Speed, Tick};
use crate::sim::driving::placement::LooseTrailer;
use crate::sim::driving::placement::{Altitude, Placement, Trailer};
use crate::sim::people::seating::Crews;
use crate::sim::state::in_play::InPlay;
use crate::sim::state::roster::PerCar;
use crate::sim::state::stage::{Clock, Stage};
use crate::sim::state::vehicle::{Motion, Trail};
use crate::sim::{Body, Setup, Stride, Tornado, VehicleId, VehicleIds, Whereabouts};

/// Two bodies stay in touch until they are this far apart (BAS-40).
const PARTED: f32 = 0.125;
/// The hair's breadth left between bodies that have been separated.
const CLEARANCE: f32 = 0.001;
/// Farther than this, separating a car would be a move of its own.
const LONGEST_NUDGE: f32 = 0.75;
/// A car this near the corner of a piece of wall is touching it.
const JOINT: f32 = 0.01;

/// No part of a vehicle or its trailer is farther than this from its center.
const LONGEST_RIG: f32 = 4.0;

/// The strength left in each of the arena's fixtures.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Fixtures(pub Vec<Points>);

/// Pairs that have collided and not yet parted (BAS-40), the lesser first.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Touching(pub Vec<(Body, Body)>);

/// Where every body is, and how fast it goes.
#[derive(SystemParam)]
pub(crate) struct Solids<'w, 's> {
    pub stage: Res<'w, Stage>,
    clock: Res<'w, Clock>,
    pub places: PerCar<'w, 's, &'static mut Placement>,
    pub motions: PerCar<'w, 's, &'static mut Motion>,
    pub trails: PerCar<'w, 's, &'static mut Trail>,
    pub crews: Crews<'w, 's>,
    pub tornadoes: InPlay<'w, 's, Tornado>,
    pub loose_trailers: InPlay<'w, 's, LooseTrailer>,
    pub fixtures: ResMut<'w, Fixtures>,
    touching: ResMut<'w, Touching>,
}

impl<'w> Solids<'w, '_> {
    /// It can be held while the match is changed, as can a design.
    pub(crate) fn setup(&self) -> &'w Setup {
        Res::clone(&self.stage).into_inner()
    }

    pub(crate) fn design(&self, id: VehicleId) -> &'w Vehicle {
        self.setup().vehicle(id)
    }

    pub(crate) fn car_ids(&self) -> VehicleIds {
        self.places.ids()
    }

    pub(crate) fn now(&self) -> Tick {
        self.clock.0.tick
    }

    pub(crate) fn beat(&self) -> Beat {
        self.clock.0
    }

    /// Whether it can be aimed at.
    pub(crate) fn is_there(&self, body: Body) -> bool {
        match body {
            Body::Car(id) => self.stage.has_car(id) && !self.is_away(id),
            Body::Person(id) => self.stage.has(body) && self.crews.state(id).on_foot().is_some(),
            Body::Fixture(index) => self.fixtures.get(index).is_some_and(|left| left.any()),
            Body::Tornado(id) => self.tornado(id).is_some(),
            Body::Ground(_) => true,
            Body::Wall(_) | Body::Trailer(_) => false,
        }
    }

    pub(crate) fn footprint(&self, body: Body) -> Footprint {
        match body {
            Body::Car(id) => self.places[id].footprint(),
            Body::Person(id) => match self.crews.whereabouts(id) {
                Whereabouts::Aboard { car, .. } => self.places[car].footprint(),
                Whereabouts::Afoot(walker) => walker.footprint(),
            },
            Body::Fixture(index) => self.stage.arena.fixtures[index].footprint,
            Body::Wall(index) => self.stage.arena.wall(index),
            Body::Trailer(id) => {
                self.loose_trailer(id).map_or(self.places[id].footprint(), LooseTrailer::footprint)
            }
            Body::Tornado(id) => {
                self.tornado(id).map_or(Footprint::upright(Vec2::ZERO, Vec2::ONE), Tornado::footprint)
            }
            Body::Ground(square) => Footprint::upright(square.center(), Vec2::splat(CLEARANCE)),
        }
    }

    /// A body's footprint and that of any trailer that it pulls.
    pub(crate) fn footprints(&self, body: Body) -> impl Iterator<Item = Footprint> + Clone + use<> {
        let trailer = if let Body::Car(id) = body { self.places[id].hitched() } else { None };
        [self.footprint(body)].into_iter().chain(trailer.map(Trailer::footprint))
    }

    /// Whichever of those is nearest to `other`.
    pub(crate) fn footprint_facing(&self, body: Body, other: Footprint) -> Footprint {
        if let Body::Car(id) = body { self.places[id].nearest_to(other) } else { self.footprint(body) }
    }

    /// Everything solid within `margin` of `area`. Cars at another altitude pass each other by (BAS-35).
    pub(crate) fn solids_near(
        &self,
        area: Footprint,
        margin: f32,
        altitude: Altitude,
    ) -> impl Iterator<Item = (Body, Footprint)> + use<> {
        self.near(area, margin, altitude, None).into_iter()
    }

    /// The same, `except` one car and any trailer that it pulls.
    fn near(
        &self,
        area: Footprint,
        margin: f32,
        altitude: Altitude,
        except: Option<VehicleId>,
    ) -> SmallVec<[(Body, Footprint); 4]> {
        let (arena, is_near) = (&self.stage.arena, area.nearness(margin));
        let mut found = SmallVec::new();
        let mut consider = |body: Body, solid: Footprint| {
            if is_near(solid) {
                found.push((body, solid));
            }
        };
        // AIR-18.
        let height = altitude.height();
        if height < ABOVE_WALLS {
            arena.walls.iter().enumerate().for_each(|(index, &wall)| consider(Body::Wall(index), wall));
            for (index, (fixture, left)) in arena.fixtures.iter().zip(&self.fixtures.0).enumerate() {
                if left.any() && (height.is_zero() || fixture.kind.is_wall()) {
                    consider(Body::Fixture(index), fixture.footprint);
                }
            }
        } else if except.is_some_and(|id| self.places[id].build.class == Class::Helicopter) {
            arena.outer_wall().for_each(|index| consider(Body::Wall(index), arena.wall(index)));
        }
        let reach = area.half.element_sum() + margin + CLEARANCE;
        let may_be_near = |place: &Placement| {
            let apart = (place.pose.at - area.pose.at).abs().max_element();
            apart <= reach + LONGEST_RIG
                && (place.trailer.is_some() || apart <= reach + place.build.half().element_sum())
                && place.altitude == altitude
                && place.footprints().any(&is_near)
        };
        for id in self.places.ids_where(except, may_be_near) {
            self.places[id].footprints().for_each(|it| consider(Body::Car(id), it));
        }
        if altitude == Altitude::Ground && !self.loose_trailers.is_empty() {
            self.car_ids()
                .filter_map(|id| self.loose_trailer(id))
                .for_each(|it| consider(Body::Trailer(it.tractor), it.footprint()));
        }
        found
    }

    /// Whether a body stops a line of fire (BAS-51).
    pub(crate) fn blocks_fire(&self, body: Body) -> bool {
        match body {
            Body::Fixture(index) => self.stage.arena.fixtures[index].kind.is_wall(),
            Body::Car(_) | Body::Person(_) | Body::Wall(_) | Body::Trailer(_) => true,
            Body::Ground(_) | Body::Tornado(_) => false,
        }
    }

    pub(crate) fn is_wall(&self, body: Body) -> bool {
        matches!(body, Body::Wall(_) | Body::Fixture(_)) && self.blocks_fire(body)
    }

    /// Whether it is a flyer in the airborne band (BAS-112), or an aircraft in flight.
    pub(crate) fn is_aloft(&self, body: Body) -> bool {
        !self.height_of(body).is_zero()
    }

    pub(crate) fn speed_of(&self, body: Body) -> Speed {
        match body {
            Body::Car(id) => self.motions[id].speed,
            Body::Person(id) => self.walker(id).map_or(Speed::ZERO, |walker| walker.speed),
            Body::Tornado(id) => self.tornado(id).map_or(Speed::ZERO, Tornado::speed),
            _ => Speed::ZERO,
        }
    }

    /// The first thing that a car would meet along `leg`, other than `except`.
    pub(crate) fn first_contact(
        &self,
        id: VehicleId,
        leg: Leg,
        except: Option<VehicleId>,
    ) -> Option<(Body, Contact)> {
        self.first_contact_among(id, leg, |body| Some(body) != except.map(Body::Car))
    }

    /// Whether a car has nothing to meet along `leg`, and no trailer to mind.
    pub(crate) fn has_open_road(&self, id: VehicleId, leg: Leg) -> bool {
        self.places[id].trailer.is_none() && self.within_reach(id, leg).is_empty()
    }

    fn within_reach(&self, id: VehicleId, leg: Leg) -> SmallVec<[(Body, Footprint); 4]> {
        let place = &self.places[id];
        let car = place.footprint();
        let reach = match leg {
            Leg::Slide(by) => by.length(),
            Leg::Turn { .. } => 2.0 * car.half.length(),
        };
        self.near(car, reach + car.half.length(), place.altitude, Some(id))
    }

    pub(crate) fn first_contact_among(
        &self,
        id: VehicleId,
        leg: Leg,
        counts: impl Fn(Body) -> bool,
    ) -> Option<(Body, Contact)> {
        let car = self.places[id].footprint();
        self.within_reach(id, leg)
            .iter()
            .filter(|&&(body, _)| counts(body))
            .filter_map(|&(body, solid)| Some((body, car.sweep(leg, solid)?)))
            .min_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction))
            .map(|(body, contact)| {
                let there = Footprint { pose: car.pose.after(leg.part(contact.fraction)), ..car };
                let normal = self.normal_at_joint(there, body).unwrap_or(contact.normal);
                (body, Contact { normal, ..contact })
            })
    }

    /// Where two pieces of wall meet flush, their corners are not there to be struck. For a car that touches
    /// such a joint, this is the normal of the wall as a whole.
    fn normal_at_joint(&self, car: Footprint, body: Body) -> Option<Vec2> {
        let is_wall = |body| self.is_wall(body);
        let wall_at = |point| {
            let mut there = self.solids_near(Footprint::upright(point, Vec2::ZERO), 0.0, Altitude::Ground);
            there.any(|(next, _)| is_wall(next))
        };
        let piece = is_wall(body)
            .then(|| self.footprint(body))
            .filter(|piece| piece.pose.heading == Degrees::ZERO)?;
        let corner =
            piece.corners().into_iter().find(|&corner| car.nearest_point(corner).distance(corner) < JOINT)?;
        let inward = (piece.pose.at - corner).signum();
        let faces = [inward * Vec2::X, inward * Vec2::Y];
        match faces.map(|normal| wall_at(corner + inward * TILE / 2.0 - normal * TILE)) {
            [false, true] => Some(faces[0]),
            [true, false] => Some(faces[1]),
            _ => None,
        }
    }

    /// `wanted`, nudged out of whatever it overlaps; `None` if the car does not fit there.
    pub(crate) fn fit(&self, id: VehicleId, wanted: Pose, altitude: Altitude) -> Option<Placement> {
        let place = Placement { altitude, ..self.places[id] };
        let (from, mut car) = (place.pose.at, Footprint { pose: wanted, ..place.footprint() });
        let solids = self.near(car, LONGEST_NUDGE + from.distance(wanted.at) + 0.5, altitude, Some(id));
        for _ in 0..12 {
            let overlaps =
                solids.iter().filter(|(_, solid)| car.overlaps(*solid)).map(|(_, solid)| car.gap(*solid));
            let Some(deepest) = overlaps.min_by(|a, b| a.inches.total_cmp(&b.inches)) else {
                let mut fixed =
                    solids.iter().filter(|(body, _)| !matches!(body, Body::Car(_) | Body::Trailer(_)));
                let tunneled = fixed.any(|(_, solid)| solid.crossed_by(from, car.pose.at).is_some());
                let fits = !tunneled && car.pose.at.distance(wanted.at) <= LONGEST_NUDGE;
                return fits.then(|| self.fit_trailer(id, place.moved_to(car.pose)))?;
            };
            car.pose.at += deepest.normal * (deepest.inches - CLEARANCE);
        }
        None
    }

    /// Puts a car at `wanted`, or as near as it fits. Says whether it did.
    pub(crate) fn place(&mut self, id: VehicleId, wanted: Pose) -> bool {
        let fitted = self.fit(id, wanted, self.places[id].altitude);
        fitted.inspect(|&place| self.places[id] = place).is_some()
    }

    /// Like [`Self::place`], for a car that is moved outside its own move: the shift joins its trail.
    pub(crate) fn shift(&mut self, id: VehicleId, wanted: Pose) {
        let before = self.places[id].pose;
        if self.place(id, wanted) {
            let pose = self.places[id].pose;
            if pose != before {
                self.trails[id].0.push(Stride::to(&self.places[id], before.at.distance(pose.at), true));
            }
        }
    }

    /// Brings a flying car down on the nearest free spot. Says whether there was one.
    pub(crate) fn touch_down(&mut self, id: VehicleId) -> bool {
        self.make_room(id, Altitude::Ground)
    }

    /// Moves a car to the nearest free spot at an altitude. Says whether there was one.
    pub(crate) fn make_room(&mut self, id: VehicleId, altitude: Altitude) -> bool {
        let pose = self.places[id].pose;
        let rings = (0..6)
            .flat_map(|ring| (0..8).map(move |spoke| (ring as f32 / 2.0, Degrees(spoke as f32 * 45.0))));
        let mut spots = rings.map(|(inches, way)| pose.after(Leg::along(way, inches)));
        let Some(spot) = spots.find_map(|spot| self.fit(id, spot, altitude)) else { return false };
        self.places[id].altitude = altitude;
        self.shift(id, spot.pose);
        true
    }

    /// Notes that two bodies have met. Says whether that is a new collision.
    pub(crate) fn meet(&mut self, id: VehicleId, other: Body) -> bool {
        let pair = (Body::Car(id).min(other), Body::Car(id).max(other));
        let is_new = !self.touching.contains(&pair);
        if is_new {
            self.touching.push(pair);
        }
        is_new
    }

    pub(crate) fn forget_parted(&mut self) {
        if self.touching.is_empty() {
            return;
        }
        let mut touching = std::mem::take(&mut self.touching.0);
        touching.retain(|&(one, other)| {
            self.footprints(one).any(|one| self.footprints(other).any(|other| one.is_within(PARTED, other)))
        });
        self.touching.0 = touching;
    }
}

/// The direction along a surface that is nearest to `course`.
pub(crate) fn along_surface(normal: Vec2, course: Vec2) -> Vec2 {
    if normal.perp().dot(course) >= 0.0 { normal.perp() } else { -normal.perp() }
}
