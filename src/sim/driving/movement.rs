//! Whose move it is, and the steps that each inch of it is made of (BAS-05, CMP-05).

use std::cmp::Reverse;
use std::mem::{Discriminant, discriminant};

use bevy::ecs::prelude::*;
use bevy::platform::collections::HashMap;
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
    Slide(Gait),
}

/// A ram changes another car in the middle of the movement step, so these run for one car at a time.
pub(crate) struct Steps {
    drive: Schedule,
    begin_crash: Schedule,
    /// By whether the car is in a jump, and its kind of slide. Each is built when a car first needs it.
    slides: HashMap<(bool, Discriminant<Slide>), Schedule>,
}

impl Default for Steps {
    fn default() -> Self {
        Self { drive: strict(drive), begin_crash: strict(crashes::begin_crash), slides: HashMap::new() }
    }
}

impl Steps {
    /// The system that spends an inch for a car in this gait.
    fn slide(&mut self, Gait { slide, leap, .. }: Gait) -> &mut Schedule {
        self.slides.entry((leap.is_some(), discriminant(&slide))).or_insert_with(|| match (leap, slide) {
            (Some(_), _) | (_, Slide::None) => strict(jumps::leap),
            (_, Slide::Skid(_)) => strict(skids::skid),
            (_, Slide::Spin(_)) => strict(spins::spin),
            (_, Slide::Roll(_)) => strict(rolls_and_vaults::roll),
            (_, Slide::Vault(_)) => strict(rolls_and_vaults::vault),
            (_, Slide::TStop(_)) => strict(maneuvers::t_stop),
            (_, Slide::Bootlegger(_)) => strict(maneuvers::finish_bootlegger),
            (_, Slide::Jackknife(_)) => strict(towing::slide_folded),
            (_, Slide::Slip(_)) => strict(hovercraft::slip),
            (_, Slide::Plunge(_)) => strict(plunging::plunge),
        })
    }
}

/// Faster cars first, then the better reflexes, then the earlier start.
pub(crate) fn move_cars(
    world: &mut World,
    cars: &mut QueryState<(Entity, &VehicleId, &Motion, &Grip)>,
    mut steps: Local<Steps>,
) {
    let mut ranked = SmallVec::<[_; 8]>::new();
    cars.iter(world).for_each(|(car, &id, motion, grip)| {
        ranked.push((motion.speed.abs(), grip.reflex_total, Reverse(id), car))
    });
    ranked.sort_unstable();
    world.resource_mut::<Queue>().cars = ranked.into_iter().map(|(.., Reverse(id), car)| (id, car)).collect();
    loop {
        steps.drive.run(world);
        match world.resource::<Queue>().next {
            Step::Done => return,
            Step::BeginCrash => steps.begin_crash.run(world),
            Step::Slide(gait) => {
                let before = world.resource::<Move>().left();
                steps.slide(gait).run(world);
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
            break Step::Slide(mover.gaits.of(mover.id()));
        }
        let Some((id, car)) = queue.cars.pop() else { break Step::Done };
        let speed = if mover.is_away(id) { Speed::ZERO } else { mover.motions[id].speed };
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
