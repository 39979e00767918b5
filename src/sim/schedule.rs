//! The order of play (BAS-05).
//!
//! A phase is cut in two at the point where the match waits for orders, so that drivers see exactly the
//! state that their orders will meet. Most systems run only `when` there is work for them, and some are left out of
//! a match that can never need them.

use bevy::ecs::prelude::*;

use super::damage::{burning, debris, engines, tires};
use super::driving::{gait, grip, hovercraft, movement, speed, spins, terrain, towing};
use super::flying::{altitude, ejection, hovering, limits, plunging};
use super::in_order::{InOrder, Systems, strict};
use super::modes::{gates, mission, pits, race, winning};
use super::mutations::{toll, triggered};
use super::people::{crew, doors, flight, gear, walking};
use super::powers::{casting, lasting_powers, tornado};
use super::state::in_play::any_in_play;
use super::state::orders::ordered;
use super::state::stage::Clock;
use super::weapons::{bombs, counters, devices, driving_over_counters, missiles, shots, triggers};
use super::{Bomb, Command, Missile, Prompt, Setup, Tornado, burning_rubber, upkeep};
use crate::arena::Tile;
use crate::garage::Weapon;
use crate::garage::{Perk, Vehicle};
use crate::rules::Class;
use crate::sim::driving::placement::LooseTrailer;

/// A rule set: the schedules that it plugs into a match.
pub(super) struct RuleBook {
    /// Before the first frame.
    pub line_up: Schedule,
    pub upkeep: Schedule,
    pub phase: Schedule,
    /// The choice that the phase is waiting for.
    pub prompt: fn(&mut World) -> Option<Prompt>,
}

impl RuleBook {
    pub(super) fn of(setup: &Setup) -> Self {
        if setup.rubber.is_some() {
            return burning_rubber::rule_book(setup);
        }
        let has = Features::of(setup);
        let mut phase = InOrder::default();
        phase
            .then_if(setup.target.is_some(), gates::note_starts)
            .when(ordered(|it| it == Command::Concede), winning::accept_concessions);
        for step in [speed_step, movement_step, powers_step, fire_step, turn_end, aftermath] {
            step(&mut phase, &has);
        }
        phase
            .then_if(has.mutants, lasting_powers::lapse_with_the_mutant)
            .when(winning::anyone_is_in_trouble, winning::knock_out)
            .then_if(setup.laps.is_some(), race::count_laps)
            .then_if(setup.target.is_some(), (gates::score_hits, gates::score_gates).chain())
            .then(verdict(setup))
            .then_if(setup.target.is_some() && setup.mission.is_none(), gates::decide);
        Self {
            line_up: strict((grip::roll_reflexes, race::line_up).chain()),
            upkeep: strict(upkeep(&has)),
            phase: strict(phase.end()),
            prompt: |_| None,
        }
    }
}

/// Before orders: the clock moves on, and a new turn brings its forced slowing.
fn upkeep(has: &Features) -> Systems {
    let people = (walking::finish_rising, flight::steady_flyers, doors::finish_boarding);
    let new_turn = InOrder::default()
        .then_if(has.mutants, lasting_powers::pay_upkeep)
        .then((crew::begin_turn, speed::slow_by_force).chain())
        .when(gait::any_has_to_settle, gait::come_to_rest)
        .then(upkeep::begin_turn)
        .then_if(has.aircraft, plunging::try_to_recover)
        .end();
    InOrder::default()
        .then(upkeep::begin_phase)
        .then_if(has.shells, doors::close_shells.run_if(tick_starts))
        .then_if(has.aircraft, ejection::land_parachutes.run_if(crew::anyone_is_afoot))
        .when(crew::anyone_is_afoot.and_then(tick_starts), people.chain())
        .when(turn_starts, new_turn)
        .end()
}

/// Spins end, devices are worked and speeds change, and may cost control before anything moves. Then people bail out.
fn speed_step(phase: &mut InOrder, has: &Features) {
    phase
        .when(spins::any_to_end, spins::try_to_end_spins)
        .when(ordered(|it| matches!(it, Command::Use(_))), devices::use_devices)
        .then_if(has.devices, devices::keep_working.run_if(devices::any_is_on))
        .when(ordered(|it| matches!(it, Command::Speed(_))), speed::change_speeds)
        .then_if(has.aircraft, (hovering::set_courses, altitude::take_orders).chain())
        .then_if(has.shells, doors::lower_shells)
        .when(ordered(|it| matches!(it, Command::Foot(_))), (doors::bail_out, doors::hit_the_ground).chain());
}

/// Cars move one at a time, fastest first, and then people. Only here does anyone travel.
fn movement_step(phase: &mut InOrder, has: &Features) {
    phase
        .then(movement::move_cars)
        .then_if(
            has.hovercraft || has.aircraft,
            (hovercraft::swing_courses, hovercraft::yaw.run_if(ordered(hovercraft::is_a_yaw))).chain(),
        )
        .then_if(has.aircraft, (plunging::whirl, limits::turn_planes_back.run_if(tick_ends)).chain())
        .then_if(has.hovercraft && has.water, hovercraft::sink.run_if(gait::any_stands_still))
        .then_if(has.trailers, towing::run_on.run_if(any_in_play::<LooseTrailer>))
        .then_if(has.water, terrain::flood_engines)
        .when(driving_over_counters::any_paint_or_flames, driving_over_counters::linger)
        .then_if(
            has.droppers,
            InOrder::default().when(triggers::any_on_automatic, triggers::drop_automatically).end(),
        )
        .when(crew::anyone_is_afoot, (walking::take_orders, walking::move_people.run_if(tick_ends)).chain());
}

/// Tornadoes move, and powers are used and resolved.
fn powers_step(phase: &mut InOrder, has: &Features) {
    let tornadoes = (tornado::die_down, tornado::take_orders, tornado::blow.run_if(tick_ends));
    let uses = InOrder::default()
        .when(ordered(|it| matches!(it, Command::Overcharge { .. })), toll::overcharge)
        .then(casting::use_powers)
        .end();
    phase
        .then_if(has.mutants, InOrder::default().when(any_in_play::<Tornado>, tornadoes.chain()).end())
        .when(ordered(|it| matches!(it, Command::Overcharge { .. }) || casting::is_for_a_power(it)), uses);
}

/// Missiles fly and fuses burn. Every shot is rolled, and only then do the hits land, with their hazards.
fn fire_step(phase: &mut InOrder, has: &Features) {
    phase
        .then_if(has.missiles, missiles::fly.run_if(any_in_play::<Missile>.and_then(tick_ends)))
        .when(any_in_play::<Bomb>, (bombs::ride_along, bombs::burn_fuses).chain().run_if(tick_ends))
        .when(ordered(|it| matches!(it, Command::Wield { .. })), gear::wield_gear)
        .then(triggers::carry_out_orders.run_if(ordered(triggers::is_for_a_weapon)))
        .when(shots::any_hits, shots::land_hits);
}

/// After the turn's last phase only: altitudes, automatic fire, engines, tires, pits and fires, and then grip comes back.
fn turn_end(phase: &mut InOrder, has: &Features) {
    let systems = InOrder::default()
        .then_if(has.aircraft, (altitude::change_altitudes, limits::accept_surrenders).chain())
        .when(triggers::any_on_automatic, (triggers::fire_automatics, shots::land_hits).chain())
        .then(engines::run_engines)
        .when(engines::any_may_fail, engines::wear_engines)
        .then(tires::cool_down)
        .when(tires::any_is_overspeed, tires::overheat)
        .then_if(has.off_road, terrain::wear_off_road)
        .then_if(has.pits, pits::work)
        .when(burning::any_is_hot, burning::burn_cars)
        .then_if(has.mutants || has.mutations || has.radiation, toll::take_the_toll)
        .then(grip::recover)
        .end();
    phase.when(turn_ends, systems);
}

/// Mutations act, wreckage falls, clouds lift, devices run down, and cars that have stopped stop crashing.
fn aftermath(phase: &mut InOrder, has: &Features) {
    phase
        .then_if(has.mutations, triggered::act_on_cue)
        .when(debris::any_is_battered, debris::drop_wreckage)
        .when(counters::any_can_change, counters::age_counters)
        .then_if(has.devices, devices::run_down_devices.run_if(devices::any_is_on.and_then(tick_ends)))
        .when(gait::any_has_to_settle, gait::come_to_rest);
}

/// Whether the match is over, under any rule set.
pub(super) fn verdict(setup: &Setup) -> Systems {
    match setup {
        Setup { mission: Some(_), .. } => mission::decide.into_configs(),
        Setup { laps: Some(_), .. } => race::decide.into_configs(),
        Setup { stalemate: true, on_foot: false, .. } => InOrder::default()
            .then(winning::decide)
            .when(winning::all_stand_still, winning::call_stalemate)
            .end(),
        _ => winning::decide.into_configs(),
    }
}

/// What is in a match that some systems exist for.
struct Features {
    mutants: bool,
    mutations: bool,
    missiles: bool,
    droppers: bool,
    devices: bool,
    shells: bool,
    trailers: bool,
    hovercraft: bool,
    aircraft: bool,
    water: bool,
    off_road: bool,
    pits: bool,
    radiation: bool,
}

impl Features {
    fn of(setup: &Setup) -> Self {
        let any_vehicle = |has: fn(&Vehicle) -> bool| setup.entries.iter().any(|it| has(&it.vehicle));
        let any_tile = |is_it: fn(Tile) -> bool| setup.arena.tiles.has(is_it);
        Self {
            mutants: setup.entries.iter().any(|it| it.character.mutant.is_some()),
            mutations: setup.entries.iter().any(|it| !it.character.mutations.is_empty()),
            missiles: any_vehicle(|it| it.weapons.iter().any(Weapon::is_guided)),
            droppers: any_vehicle(|it| it.weapons.iter().any(Weapon::is_dropper)),
            devices: any_vehicle(|it| !it.devices.is_empty()),
            shells: any_vehicle(|it| it.has(Perk::Shell)),
            trailers: any_vehicle(|it| it.build.has_trailer()),
            hovercraft: any_vehicle(|it| it.build.class == Class::Hovercraft),
            aircraft: any_vehicle(|it| it.build.class.is_an_aircraft()),
            water: any_tile(|it| it.depth().is_some()),
            off_road: any_tile(Tile::is_off_road),
            pits: any_tile(|it| it == Tile::Pit),
            radiation: any_tile(|it| matches!(it, Tile::Hot(_))),
        }
    }
}

/// Only cars move in both halves of a split tick.
fn tick_starts(clock: Res<Clock>) -> bool {
    clock.0.starts_tick()
}

fn tick_ends(clock: Res<Clock>) -> bool {
    clock.0.ends_tick()
}

fn turn_starts(clock: Res<Clock>) -> bool {
    clock.0.starts_turn()
}

fn turn_ends(clock: Res<Clock>) -> bool {
    clock.0.ends_turn()
}
