//! The veteran in every arena, and at the wheel of every kind of vehicle.

use std::sync::Arc;

use rayon::prelude::*;

use crate::arena::Arena;
use crate::files::{Shelf, Source};
use crate::garage::legal_vehicle;
use crate::replay::Replay;
use crate::rules::{Class, Points, RuleSet};
use crate::runner::{Lineup, Seat, Session, verify};
use crate::sim::DriverKind;

fn fight(arena: &str, cars: &[&str], seed: u64) -> Session {
    let seats = cars.iter().map(|car| Seat { car: (*car).to_owned(), ..Seat::stock(0) }).collect();
    let lineup = Lineup { arena: Some(arena.to_owned()), seats, ..Lineup::plain_duel(DriverKind::Veteran) };
    let mut session = Session::new(Arc::new(lineup.setup(seed).unwrap()));
    session.finish();
    session
}

fn assert_solid(replay: &Replay) {
    let setup = &replay.setup;
    for frame in &replay.frames {
        let grounded =
            setup.car_ids().filter(|&id| !frame.car(id).airborne && frame.car(id).height.is_zero());
        let pieces: Vec<_> = grounded
            .flat_map(|id| frame.car(id).place(setup.vehicle(id).build).footprints().map(move |it| (id, it)))
            .collect();
        for &(id, piece) in &pieces {
            let mut others =
                pieces.iter().filter(|it| it.0 != id).map(|it| it.1).chain(setup.arena.walls.iter().copied());
            assert!(
                others.all(|other| !piece.is_within(-0.01, other)),
                "{}: car {id} in phase {}",
                setup.arena.name,
                frame.phase.0
            );
        }
    }
}

#[test]
fn every_arena_holds_a_fight_of_eight_to_its_end() {
    let arenas: Vec<_> = Shelf::Arenas
        .all()
        .into_iter()
        .filter(|(_, source)| !Arena::read(source).unwrap().is_circuit())
        .collect();
    assert!(arenas.len() >= 10);
    arenas.par_iter().for_each(|(name, _)| {
        let cars: Vec<String> = (0..8).map(|index| Seat::stock(index).car).collect();
        let session = fight(name, &cars.iter().map(String::as_str).collect::<Vec<_>>(), 1);
        let out = session.replay().last().records.iter().filter(|it| it.out.is_some()).count();
        assert!(out >= 4, "{name}: only {out} knocked out");
        assert_solid(session.replay());
    });
}

#[test]
fn the_veteran_fights_in_every_class_of_vehicle_and_nothing_overlaps() {
    let read =
        |(name, source): (String, Source)| Some((name, legal_vehicle(&source, RuleSet::Cornell).ok()?.build));
    let stock: Vec<_> =
        Shelf::Cars.all().into_iter().filter_map(read).filter(|it| it.1.class != Class::Car).collect();
    for class in
        [Class::Cycle, Class::Trike, Class::ReversedTrike, Class::TenWheeler, Class::Bus, Class::Tractor]
    {
        assert!(stock.iter().any(|it| it.1.class == class), "{class}");
    }
    stock.par_iter().for_each(|(name, build)| {
        let arena = if build.class == Class::Plane { "big-sky" } else { "foundry" };
        let session = fight(arena, &[name, name, "switchback", name], 2);
        let dealt: Points =
            [0, 1, 3].map(|index| session.replay().last().records[index].dealt).into_iter().sum();
        assert!(dealt.any(), "{name}");
        assert_solid(session.replay());
        assert_eq!(verify(session.replay()), Ok(()));
    });
}
