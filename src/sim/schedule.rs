//! The order of play (BAS-05).
//!
//! A phase is cut in two at the point where the match waits for orders, so that drivers see exactly the
//! state that their orders will meet.

use bevy::ecs::prelude::*;
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};

use super::field::Clock;
use super::people::{doors, flying, hands, walking};
use super::{
    aura, blaze, bombs, counters, debris, devices, engine, fire, flight, gait, grip, movement, powers,
    result, speed, tires, tornado, traps, triggers, upkeep,
};

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// Only concessions; the other orders are checked at the moment when they would take effect.
    Orders,
    /// Devices are worked and speeds change, and may cost control before anything moves. Then people bail out.
    Speed,
    /// Cars move one at a time, fastest first, and then people. Only here does anyone travel.
    Movement,
    /// Tornadoes move, and powers are used and resolved.
    Powers,
    /// Missiles fly and fuses burn. Every shot is rolled, and none has landed yet.
    Fire,
    /// The hits land, with their hazards.
    Damage,
    /// After phase 5 only: automatic fire, engines, tires and fires, and then grip comes back.
    TurnEnd,
    /// Wreckage falls, clouds lift, devices run down, and cars that have stopped stop crashing.
    Aftermath,
    /// Knockouts, and whether the match is over.
    Result,
}

/// Before orders: the clock moves on, and a new turn brings its forced slowing and spin recovery.
pub(crate) fn upkeep() -> Schedule {
    let mut schedule = strict();
    let new_turn = (
        aura::pay_upkeep,
        upkeep::refresh_crews,
        speed::slow_by_force,
        gait::try_to_end_spins,
        gait::come_to_rest,
        upkeep::begin_turn,
    );
    let people = (walking::finish_rising, flying::steady_flyers, doors::finish_boarding);
    schedule.add_systems((upkeep::begin_phase, people.chain(), new_turn.chain().run_if(turn_starts)).chain());
    schedule
}

/// From orders to result.
pub(crate) fn phase() -> Schedule {
    let mut schedule = strict();
    let steps = (
        Step::Orders,
        Step::Speed,
        Step::Movement,
        Step::Powers,
        Step::Fire,
        Step::Damage,
        Step::TurnEnd,
        Step::Aftermath,
        Step::Result,
    );
    schedule.configure_sets(steps.chain()).configure_sets(Step::TurnEnd.run_if(turn_ends)).add_systems((
        result::accept_concessions.in_set(Step::Orders),
        (devices::work_devices, speed::change_speeds, doors::bail_out).chain().in_set(Step::Speed),
        (movement::move_cars, traps::linger, triggers::drop_automatically, walking::move_people)
            .chain()
            .in_set(Step::Movement),
        (flight::fly, bombs::burn_fuses, hands::wield_gear, triggers::carry_out_orders)
            .chain()
            .in_set(Step::Fire),
        (tornado::move_tornadoes, powers::use_powers).chain().in_set(Step::Powers),
        fire::land_hits.in_set(Step::Damage),
        (
            triggers::fire_automatics,
            fire::land_hits,
            engine::run_engines,
            tires::overheat,
            blaze::burn_cars,
            grip::recover,
        )
            .chain()
            .in_set(Step::TurnEnd),
        (debris::drop_wreckage, counters::age_counters, devices::run_down_devices, gait::come_to_rest)
            .chain()
            .in_set(Step::Aftermath),
        (aura::lapse_with_the_mutant, result::knock_out, result::decide).chain().in_set(Step::Result),
    ));
    schedule
}

fn turn_starts(clock: Res<Clock>) -> bool {
    clock.0.starts_turn()
}

fn turn_ends(clock: Res<Clock>) -> bool {
    clock.0.ends_turn()
}

/// One thread, and no two systems whose order is left to chance.
fn strict() -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    schedule
}
