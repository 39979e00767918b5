//! Between the world and its stored forms: gathers a [`State`] or a [`Frame`], and restores a state in place.

use bevy::ecs::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use smallvec::SmallVec;

use crate::rules::Dice;
use crate::sim::LitGates;
use crate::sim::collisions::sweeps::{Fixtures, Touching};
use crate::sim::damage::burning::{Burning, Fire, Kindling};
use crate::sim::damage::hull::{Arsenal, Hull};
use crate::sim::driving::gait::Gait;
use crate::sim::driving::grip::downforce;
use crate::sim::driving::placement::LooseTrailer;
use crate::sim::driving::placement::{Altitude, Placement};
use crate::sim::modes::winning::Decision;
use crate::sim::mutations::toll::Tolls;
use crate::sim::people::crew::Action;
use crate::sim::people::seating::Crews;
use crate::sim::state::events::Log;
use crate::sim::state::frame::{Condition, GunFrame};
use crate::sim::state::in_play::InPlay;
use crate::sim::state::roster::{PerCar, Records};
use crate::sim::state::snapshot::Scenery;
use crate::sim::state::sparse::Sparse;
use crate::sim::state::stage::{Clock, Stage};
use crate::sim::state::vehicle::{Battering, Grip, Motion, Steadiness, Trail};
use crate::sim::weapons::devices::Switches;
use crate::sim::{
    Bomb, ByCar, CarFrame, CarState, Counter, DiceCarState, Floor, Frame, Missile, PersonFrame, PersonId,
    PersonState, Progress, Record, Shell, Standing, State, Tornado, VehicleId,
};
use crate::sim::{Stride, Trailer};

/// What every car has.
#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Car {
    place: &'static mut Placement,
    motion: &'static mut Motion,
    grip: &'static mut Grip,
    hull: &'static mut Hull,
    arsenal: &'static mut Arsenal,
    aim: &'static mut Steadiness,
    battering: &'static mut Battering,

    trail: &'static mut Trail,
    kindling: &'static mut Kindling,
    switches: &'static mut Switches,
    progress: &'static mut Progress,
    dice_car: Option<&'static mut DiceCarState>,
}

/// Gives an entity the components of a car that is in none of the sparse states.
pub(crate) fn furnish_car(mut entity: EntityWorldMut, car: CarState) {
    let driving = (car.place, car.motion, car.grip, car.trail, car.progress);
    let fighting = (car.hull, car.arsenal, car.aim, car.battering, car.fire.kindling, car.switches);
    entity.insert((car.id, driving, fighting));
}

/// No system takes this: it is for the match itself, between phases.
#[derive(SystemParam)]
pub(crate) struct Storage<'w, 's> {
    commands: Commands<'w, 's>,
    stage: Res<'w, Stage>,
    records: Records<'w, 's>,
    clock: ResMut<'w, Clock>,
    cars: PerCar<'w, 's, Car>,
    gaits: Sparse<'w, 's, Gait>,
    burning: Sparse<'w, 's, Option<Burning>>,
    crews: Crews<'w, 's>,
    counters: InPlay<'w, 's, Counter>,
    missiles: InPlay<'w, 's, Missile>,
    tornadoes: InPlay<'w, 's, Tornado>,
    bombs: InPlay<'w, 's, Bomb>,
    loose_trailers: InPlay<'w, 's, LooseTrailer>,
    fixtures: ResMut<'w, Fixtures>,
    touching: ResMut<'w, Touching>,
    standing: ResMut<'w, Standing>,
    gates: Option<ResMut<'w, LitGates>>,
    tolls: ResMut<'w, Tolls>,
    dice: ResMut<'w, Dice>,
    log: ResMut<'w, Log>,
    decision: ResMut<'w, Decision>,
    /// As the last frame showed it.
    floor: ResMut<'w, Floor>,
}

impl Storage<'_, '_> {
    pub(crate) fn state(&self) -> State {
        State {
            tick: self.clock.0.tick,
            span: self.clock.0.span,
            cars: ByCar::new(self.cars.ids(), |id| self.car_state(id)),
            people: self.stage.people().map(|id| self.crews.state(id)).collect(),
            records: self.records(),
            scenery: Scenery {
                counters: self.counters.to_vec(),
                fixtures: self.fixtures.0.clone(),
                touching: self.touching.0.clone(),
                missiles: self.missiles.to_vec(),
                tornadoes: self.tornadoes.to_vec(),
                bombs: self.bombs.to_vec(),
                standing: *self.standing,
                gates: self.gates.as_deref().copied(),
                tolls: self.tolls.0.clone(),
            },
            dice: self.dice.clone(),
            log: self.log.clone(),
            decision: *self.decision,
        }
    }

    /// The state is that of a match with the same setup.
    pub(crate) fn restore(&mut self, state: &State) {
        let State { tick: _, span: _, cars, people, records, scenery, dice, log, decision } = state;
        let Scenery { counters, fixtures, touching, missiles, tornadoes, bombs, standing, gates, tolls } =
            scenery;
        if let Some((own, stored)) = self.gates.as_deref_mut().zip(*gates) {
            *own = stored;
        }
        cars.iter().for_each(|car| self.restore_car(car));
        for &PersonState { person, whereabouts } in people {
            *self.crews.get_mut(person.id) = person;
            self.crews.send(&mut self.commands, person.id, whereabouts);
        }
        self.stage.player_ids().zip(records).for_each(|(id, record)| self.records[id] = *record);
        self.counters.restore(counters);
        self.missiles.restore(missiles);
        self.tornadoes.restore(tornadoes);
        self.bombs.restore(bombs);
        let loose = |car: &CarState| {
            let Trailer { pose, adrift } = car.place.trailer?;
            Some(LooseTrailer { tractor: car.id, pose, adrift: adrift? })
        };
        self.loose_trailers.restore(&cars.iter().filter_map(loose).collect::<Vec<_>>());
        self.fixtures.0.clone_from(fixtures);
        self.touching.0.clone_from(touching);
        self.tolls.0.clone_from(tolls);
        (self.clock.0, *self.standing, *self.decision) = (state.beat(), *standing, *decision);
        *self.dice = dice.clone();
        self.log.0.clone_from(&log.0);
    }

    /// Takes the trails and the log, leaving them empty for the next phase.
    pub(crate) fn take_frame(&mut self) -> Frame {
        let beat = self.clock.0;
        if self.counters.take_news() {
            *self.floor = self.floor.with(self.counters.iter());
        }
        let cars = ByCar::new(self.cars.ids(), |id| self.take_car_frame(id));
        let mut people = Vec::with_capacity(self.stage.entries.iter().map(|it| it.vehicle.crew.len()).sum());
        self.stage.people().for_each(|id| people.push(self.person_frame(id)));
        let broken = self.fixtures.0.iter().enumerate().filter(|(_, left)| !left.any());
        Frame {
            phase: beat.tick,
            span: beat.span,
            start: beat.start(),
            duration: beat.duration(),
            broken: broken.map(|(index, _)| index).collect(),
            counters: self.floor.clone(),
            cars,
            people,
            records: self.records(),
            // The log keeps its room, and the frame takes none to spare.
            events: self.log.0.drain(..).collect(),
            verdict: self.decision.0,
            missiles: self.missiles.to_vec(),
            tornadoes: self.tornadoes.to_vec(),
            bombs: self.bombs.to_vec(),
            standing: *self.standing,
            gates: self.gates.as_deref().copied(),
            tolls: self.tolls.0.clone(),
        }
    }

    fn car_state(&self, id: VehicleId) -> CarState {
        let car = self.cars.get(id);
        CarState {
            id,
            place: Placement { trailer: car.place.trailer.or(self.lost_trailer(id)), ..*car.place },
            motion: *car.motion,
            gait: self.gaits.of(id),
            grip: *car.grip,
            hull: car.hull.clone(),
            arsenal: car.arsenal.clone(),
            aim: *car.aim,
            battering: *car.battering,
            controller: self.crews.controller(id),
            trail: car.trail.clone(),
            fire: Fire { burning: self.burning.of(id).is_some(), kindling: car.kindling.clone() },
            switches: car.switches.clone(),
            progress: car.progress.clone(),
            dice_car: car.dice_car.cloned().unwrap_or_default(),
        }
    }

    fn restore_car(&mut self, stored: &CarState) {
        let mut car = self.cars.get_mut(stored.id);
        *car.place = Placement { trailer: stored.place.hitched(), ..stored.place };
        (*car.motion, *car.grip, *car.aim, *car.battering) =
            (stored.motion, stored.grip, stored.aim, stored.battering);
        // These keep the room that they have.
        car.trail.0.clone_from(&stored.trail.0);
        car.switches.0.clone_from(&stored.switches.0);
        (*car.hull, *car.arsenal) = (stored.hull.clone(), stored.arsenal.clone());
        (*car.kindling, *car.progress) = (stored.fire.kindling.clone(), stored.progress.clone());
        if let Some(mut dice_car) = car.dice_car {
            *dice_car = stored.dice_car.clone();
        }
        self.crews.hand_over(&mut self.commands, stored.id, stored.controller);
        *self.gaits.of_mut(stored.id) = stored.gait;
        *self.burning.of_mut(stored.id) = stored.fire.burning.then_some(Burning);
    }

    fn records(&self) -> Vec<Record> {
        self.stage.player_ids().map(|id| self.records[id]).collect()
    }

    fn lost_trailer(&self, id: VehicleId) -> Option<Trailer> {
        self.loose_trailers.iter().find(|it| it.tractor == id).map(|it| it.stored())
    }

    fn person_frame(&self, id: PersonId) -> PersonFrame {
        let (person, coming) = (self.crews.get(id), self.clock.0.next(false));
        PersonFrame {
            id,
            whereabouts: self.crews.whereabouts(id),
            health: person.health,
            body_armor: person.body_armor,
            aura: person.aura,
            is_carried_off: person.is_carried_off,
            stunned: person.is_stunned(coming.tick),
            ready: person.is_able(coming.tick) && (person.action == Action::Ready || coming.starts_turn()),
        }
    }

    #[inline]
    fn take_car_frame(&mut self, id: VehicleId) -> CarFrame {
        let lost_trailer = self.lost_trailer(id);
        let (mut car, coming) = (self.cars.get_mut(id), self.clock.0.next(false));
        let (next, dice_car) =
            (coming.tick, car.dice_car.as_deref().filter(|it| !it.is_none()).cloned().map(Box::new));
        CarFrame {
            pose: car.place.pose,
            path: Stride::for_a_frame(car.trail.0.drain(..)),
            speed: car.motion.speed,
            handling: car.grip.status,
            best_handling: car.grip.ceiling + downforce(&self.stage, id, &car.hull, car.motion.speed),
            stance: self
                .gaits
                .of(id)
                .stance()
                .max(dice_car.as_ref().map_or_else(Default::default, |it| it.stance)),
            airborne: car.place.altitude == Altitude::Airborne,
            height: car.place.height(),
            is_away: car.place.is_away(),
            resting_on: car.hull.resting_on,
            armor: car.hull.armor,
            parts: SmallVec::from_slice(&car.hull.parts),
            guns: car.arsenal.guns.iter().map(GunFrame::of).collect(),
            charge: car.arsenal.charge,
            controller: self.crews.controller(id),
            condition: Condition {
                burning: self.burning.of(id).is_some(),
                heat: car.kindling.total_heat(),
                painted: car.aim.is_painted(next),
                engine_is_dead: car.hull.engine.is_dead,
                criticals: car.hull.engine.ailments(next.turn()).collect(),
                lost_pods: car.hull.lost_pods.clone(),
                shell_is_up: car.hull.shell != Shell::Down,
            },
            switches: car.switches.0.clone(),

            progress: car.progress.for_a_frame(),
            dice_car,
            trailer: car.place.trailer.or(lost_trailer),
        }
    }
}
