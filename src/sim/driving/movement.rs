//! Whose move it is, and the steps that each inch of it is made of (BAS-05, CMP-05).

use std::cmp::Reverse;

use bevy::ecs::prelude::*;
use smallvec::SmallVec;

use super::gait::{Gait, Slide};
use super::mover::{Move, Mover};
use super::{crashes, hovercraft, jumps, maneuvers, rolls_and_vaults, skids, spins, towing};
use crate::rules::{Quarters, Speed, chart};
use crate::sim::Refusal;
use crate::sim::VehicleId;
use crate::sim::flying::plunging;
use crate::sim::in_order::strict;
use crate::sim::state::orders::Orders;
use crate::sim::state::vehicle::{Grip, Motion};

/// The cars that are yet to move, the last first, and what the one that is moving needs next.
#[derive(Resource, Default)]
pub(crate) struct Queue {
    cars: SmallVec<[(VehicleId, Entity); 8]>,
    next: Step,
}

#[derive(Clone, Copy, Default)]
enum Step {
    #[default]
    Done,
    BeginCrash,
    Slide,
}

/// A ram changes another car in the middle of the movement step, so these run for one car at a time.
pub(crate) struct Steps {
    drive: Schedule,
    begin_crash: Schedule,
    /// Only one of its systems has anything to do: the one for the state in which the inch finds the car.
    slide: Schedule,
}

impl Default for Steps {
    fn default() -> Self {
        let slides = (
            jumps::leap,
            skids::skid,
            spins::spin,
            rolls_and_vaults::roll,
            rolls_and_vaults::vault,
            maneuvers::t_stop,
            maneuvers::finish_bootlegger,
            towing::slide_folded,
            hovercraft::slip,
            plunging::plunge,
        );
        Self {
            drive: strict(drive),
            begin_crash: strict(crashes::begin_crash),
            // With a sync point between them, a car that one of them changes would have a second go in another.
            slide: strict(slides.chain_ignore_deferred()),
        }
    }
}

/// Faster cars first, then the better reflexes, then the earlier start.
pub(crate) fn move_cars(
    world: &mut World,
    cars: &mut QueryState<(Entity, &VehicleId, &Motion, &Grip)>,
    mut steps: Local<Steps>,
) {
    let mut ranked: SmallVec<[_; 8]> = cars
        .iter(world)
        .map(|(car, &id, motion, grip)| (motion.speed.abs(), grip.reflex_total, Reverse(id), car))
        .collect();
    ranked.sort_unstable();
    world.resource_mut::<Queue>().cars = ranked.into_iter().map(|(.., Reverse(id), car)| (id, car)).collect();
    loop {
        steps.drive.run(world);
        match world.resource::<Queue>().next {
            Step::Done => return,
            Step::BeginCrash => steps.begin_crash.run(world),
            Step::Slide => {
                let before = world.resource::<Move>().left();
                steps.slide.run(world);
                assert!(
                    world.resource::<Move>().left() < before,
                    "every gait has a system that spends the inch"
                );
            }
        }
    }
}

/// Drives one car after another, until one is out of its driver's hands. Its next run goes on from there.
fn drive(mut mover: Mover, mut queue: ResMut<Queue>, orders: Res<Orders>) {
    let mut is_moving = !matches!(queue.next, Step::Done);
    queue.next = loop {
        if is_moving && !mover.drive_on() {
            break Step::Slide;
        }
        let Some((id, car)) = queue.cars.pop() else { break Step::Done };
        let speed = if mover.places[id].is_away() { Speed::ZERO } else { mover.motions[id].speed };
        let distance = chart::distance(speed, mover.beat());
        *mover.current = Move::new(id, car, distance);
        mover.take_orders(&orders);
        is_moving = distance > Quarters::ZERO;
        if is_moving && matches!(mover.gaits.of(id), Gait { looming: Some(_), leap: None, .. }) {
            break Step::BeginCrash;
        }
    };
}

impl Mover<'_, '_> {
    /// Says whether it got to the end of the move.
    fn drive_on(&mut self) -> bool {
        let id = self.id();
        while self.current.left() > Quarters::ZERO && !self.speed().is_zero() {
            let Gait { slide: Slide::None, leap: None, .. } = self.gaits.of(id) else { return false };
            self.drive_an_inch();
        }
        // The move ended before the maneuver's inch came.
        if self.current.wish.is_some() {
            self.log.refuse(id, Refusal::NoMove);
        }
        self.leave_counters(id);
        true
    }
}
