//! When the tactician leaves its car, and where it goes on foot.

use bevy::math::Vec2;

use super::{PATIENCE_PHASES, Tactician};
use crate::garage::{Gear, GearKind, Perk};
use crate::rules::{Degrees, Face, Mount, Speed};
use crate::sim::{
    Body, CarState, CounterKind, PersonId, PlayerId, Posture, Snapshot, Stance, Steering, VehicleId,
    Whereabouts,
};

/// From here a jump does no harm (BAS-48).
const JUMPING_SPEED: Speed = Speed::mph(10);
/// In inches: how far ahead each way is judged, and the range that it likes to shoot from.
const STRIDE: f32 = 0.75;
const GOOD_RANGE: f32 = 3.5;
const POINT_BLANK: f32 = 0.8;
/// Far enough out that a tornado is a peril two phases before it arrives.
const STORM_REACH: f32 = 11.0;
/// A danger above this is about to strike.
pub(super) const PERIL: f32 = 5.0;
/// A flyer comes down with this much endurance left, so as not to fall.
const LAST_OF_THE_ENDURANCE: i32 = 2;

/// How likely someone at this spot is to be run over or blown up in the next second.
pub(super) fn danger(seen: &Snapshot, own: PlayerId, at: Vec2) -> f32 {
    let cars = seen.state().cars.iter().filter(|car| !car.motion.speed.is_zero()).map(|car| {
        let local = car.place.pose.traveling(car.motion.speed.is_reverse()).local(at);
        let off_its_way =
            local.distance(Vec2::X * local.x.clamp(0.0, car.motion.speed.inches_a_second() + 0.5));
        12.0 * (1.0 - off_its_way).max(0.0)
    });
    let wrecks = seen
        .state()
        .cars
        .iter()
        .filter(|car| car.fire.burning && !car.fire.kindling.has_exploded)
        .map(|car| car.place.pose.at);
    let bombs = seen.bombs().iter().filter(|bomb| bomb.damage.dice > 0).map(|bomb| bomb.at);
    let blasts = bombs.chain(wrecks).map(|blast| 3.0 * (2.6 - blast.distance(at)).max(0.0));
    let fires = seen.counters().iter().filter(|it| it.kind == CounterKind::FlamingOil);
    let storms = seen
        .tornadoes()
        .iter()
        .filter(|storm| storm.id.owner != own)
        .map(|storm| 2.0 * (STORM_REACH - storm.at.distance(at)).max(0.0));
    cars.chain(blasts)
        .chain(storms)
        .chain(fires.map(|fire| 8.0 * (0.9 - fire.pose.at.distance(at)).max(0.0)))
        .sum()
}

/// Whether its gear or its powers can still hurt a rival from a distance.
fn is_armed(seen: &Snapshot, id: PersonId, against_a_car: bool) -> bool {
    let (pack, person) = (seen.setup.pack(id), seen.person(id));
    let has_spare = pack.0.iter().any(|it| it.kind == GearKind::SpareLoad && person.kit.left(pack, it) > 0);
    let bites = |gear: &Gear| {
        let has_shots = person.kit.left(pack, gear) > 0 || (has_spare && gear.kind == GearKind::Gun);
        has_shots
            && gear.weapon.to_hit > 0
            && gear.weapon.damage.typical() > 0.0
            && !(against_a_car && gear.weapon.traits.warhead.anti_personnel)
    };
    let can_pay = |cost| person.aura.is_some_and(|aura| aura.endurance >= cost);
    pack.0.iter().any(bites)
        || seen.setup.character(id.player).powers().any(|it| it.to_hit().is_some() && can_pay(it.cost(1)))
}

impl Tactician {
    /// The whole crew gets out of a car that cannot fight on, and of one that burns with nothing to put it out.
    pub(super) fn consider_bailing_out(&mut self, seen: &Snapshot, id: VehicleId) {
        let (car, design) = (seen.car(id), seen.setup.vehicle(id));
        let has_guns = car.arsenal.usable(design, &car.hull).any(|it| !design.weapons[it.0].is_dropper());
        let is_idle = !has_guns || seen.tick() > self.memory.last_shot.later(PATIENCE_PHASES);
        let is_doomed =
            car.fire.burning && !design.perks.iter().any(|it| matches!(it, Perk::Extinguisher(_)));
        let leaves =
            seen.setup.on_foot && (is_doomed || (is_idle && !car.hull.can_drive(design, &car.arsenal)));
        if leaves && car.place.height().is_zero() {
            self.pilot.wanted_speed = Speed::ZERO;
        }
        let is_in_flight = !car.place.height().is_zero();
        let safe_speed = if is_doomed { JUMPING_SPEED + JUMPING_SPEED } else { JUMPING_SPEED };
        for (person, wishes) in seen.crew(self.pilot.player()).zip(&mut self.pilot.crew) {
            let can_eject = matches!(person.whereabouts, Whereabouts::Aboard { seat, .. } if design.crew.get(seat).is_some_and(|it| it.ejects));
            wishes.on_foot.bails_out = person.body() == Body::Car(id)
                && match is_in_flight {
                    true => can_eject && car.gait.stance() == Stance::Falling && person.can_act(seen.tick()),
                    false => leaves && car.motion.speed.abs() <= safe_speed,
                };
        }
    }

    /// Whoever rides with a teammate gets out once that car is left, wrecked or on fire, and slow enough.
    pub(super) fn end_any_lift(&mut self, seen: &Snapshot) {
        for person in seen.crew(self.pilot.player()) {
            if let Some(car) =
                person.whereabouts.car().filter(|&car| Some(car) != self.pilot.car()).map(|car| seen.car(car))
            {
                let is_over = !seen.is_manned(car.id) || car.fire.burning;
                self.pilot.crew[person.id.index()].on_foot.bails_out =
                    is_over && car.motion.speed.abs() <= Speed::mph(10);
            }
        }
    }

    pub(super) fn go_on_foot(&mut self, seen: &Snapshot, id: PersonId, target: Option<PlayerId>) {
        let Some((rival, walker)) = target.zip(seen.walker(id)) else { return };
        let (at, their_car) = (walker.pose.at, seen.fighter(rival).car());
        self.map.keep_up_with(seen);
        let (is_armed, is_in_peril) =
            (is_armed(seen, id, their_car.is_some()), danger(seen, id.player, at) > PERIL);
        let distance = |car: &VehicleId| seen.car(*car).place.pose.at.distance(at);
        let cars = seen.boardable(id).filter(|&car| {
            !seen.car(car).fire.burning
                && (!is_armed || !seen.is_manned(car) || seen.player_of(car) == Some(id.player))
        });
        let car = cars.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let is_spent = seen.person(id).aura.is_some_and(|aura| aura.endurance.0 <= LAST_OF_THE_ENDURANCE);
        let goal = match walker.wings() {
            // Straight overhead, where a car's guns cannot point.
            Some(_) if !is_spent => Some(
                seen.pose(rival)
                    .point(Vec2::X * their_car.map_or(0.0, |car| seen.car(car).motion.speed.as_mph() / 40.0)),
            ),
            _ => self.best_step(seen, at, rival, is_armed),
        };
        let wishes = &mut self.pilot.crew[id.index()].on_foot;
        wishes.boards = car.filter(|car| {
            !is_in_peril && (!is_armed || distance(car) < 2.0 * GOOD_RANGE) && !walker.is_aloft()
        });
        wishes.goal = goal.filter(|_| wishes.boards.is_none());
        wishes.hurries = walker.wings().is_none() && (is_in_peril || !is_armed);
        wishes.changes_level = walker.posture == Posture::Prone || (is_spent && walker.is_aloft());
    }

    /// The best of a dozen ways to run; `None` if it is better to stand.
    fn best_step(&self, seen: &Snapshot, from: Vec2, rival: PlayerId, is_armed: bool) -> Option<Vec2> {
        let (there, is_driving) = (seen.pose(rival).at, seen.fighter(rival).car().is_some());
        let (goal, range) = match self.map.way_around(from, there) {
            _ if !is_armed && is_driving => (there, 4.0 * GOOD_RANGE),
            Some(corner) => (corner, 0.0),
            None if !is_armed => (there, 0.3),
            // People are small targets.
            None => (there, if is_driving { GOOD_RANGE } else { POINT_BLANK }),
        };
        let exposure = |at: Vec2| {
            let is_covering = |car: &&CarState| {
                let (design, side) = (seen.setup.vehicle(car.id), Face::arc_of(car.place.pose.local(at)));
                let mut mounts = design.weapons.iter().filter(|it| !it.is_dropper()).map(|it| it.mount);
                seen.is_manned(car.id)
                    && mounts.any(|it| it == Mount::Turret || it.face() == side)
                    && self.map.in_sight(car.place.pose.at, at)
            };
            seen.rival_cars(self.pilot.player()).filter(is_covering).count() as f32
        };
        // Drivers keep away from walls.
        let shelter = |at: Vec2| if self.map.clearance(at) < 0.6 && is_driving { 0.3 } else { 0.0 };
        let worth = |at: Vec2| {
            shelter(at)
                - danger(seen, self.pilot.player(), at)
                - exposure(at)
                - 0.5 * (at.distance(goal) - range).abs()
        };
        let ways = (0..12).map(|spoke| Degrees(30.0 * spoke as f32).direction());
        let open =
            ways.filter(|&way| self.map.run(from, way, STRIDE) >= STRIDE).map(|way| from + way * STRIDE);
        open.max_by(|a, b| worth(*a).total_cmp(&worth(*b))).filter(|&best| worth(best) > worth(from) + 0.1)
    }
}
