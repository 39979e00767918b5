//! Seeded matches of every mode, each played to its end, packed, read back and verified.

use std::sync::Arc;

use rayon::prelude::*;

use crate::character::mutation::Genetics;
use crate::character::mutation::score::Might;
use crate::files::{Shelf, Source};
use crate::garage::{ON_FOOT, legal_vehicle};
use crate::replay::Replay;
use crate::rules::{Dice, RuleSet, Rules, Weather};
use crate::runner::{Lineup, OPEN_ARENA, Seat, Session, read_scenario, verify};
use crate::sim::{DriverKind, Setup, Team, Temperament};

fn any_of(shelf: Shelf, dice: &mut Dice) -> String {
    dice.draw(shelf.all()).unwrap().0
}

fn fight(rules: RuleSet, cars: usize, dice: &mut Dice) -> Lineup {
    let (has_teams, on_foot) = (cars > 2 && dice.shows_up_to(3), dice.shows_up_to(1));
    let seat = |index: usize| {
        let names = std::iter::repeat_with(|| any_of(Shelf::Cars, dice));
        let car =
            { names }.find(|name| legal_vehicle(&Shelf::Cars.named(name).unwrap(), rules).is_ok()).unwrap();
        let mut seat = Seat {
            car: if on_foot && dice.shows_up_to(2) { ON_FOOT.to_owned() } else { car },
            ..Seat::stock(0)
        };
        (seat.driver, seat.temperament) =
            (DriverKind::AI[dice.pick(7) / 3], dice.draw(Temperament::named()).unwrap().1);
        seat.character = dice.shows_up_to(2).then(|| any_of(Shelf::Characters, dice));
        seat.livery.team = has_teams.then_some(Team::ALL[index % 2]);
        seat
    };
    let seats = (0..cars).map(seat).collect();
    let (arena, weather) = (
        Some(any_of(Shelf::Arenas, dice)),
        dice.draw(Weather::named()).map(|it| it.1).filter(|_| dice.shows_up_to(1)),
    );
    Lineup {
        rules: Rules::Phased(rules),
        seats,
        arena,
        weather,
        on_foot,
        seconds: 45,
        ..Lineup::plain_duel(DriverKind::Veteran)
    }
}

/// Craft, on an open map, against each other and whatever else was drawn.
fn air_battle(rules: RuleSet, dice: &mut Dice) -> Lineup {
    let mut lineup = Lineup { arena: Some(OPEN_ARENA.to_owned()), ..fight(rules, 2 + dice.pick(3), dice) };
    let is_a_craft =
        |it: &(_, Source)| legal_vehicle(&it.1, rules).is_ok_and(|it| !it.build.class.has_wheels());
    let craft: Vec<_> = Shelf::Cars.all().into_iter().filter(is_a_craft).map(|it| it.0).collect();
    lineup
        .seats
        .iter_mut()
        .take(1 + dice.pick(3))
        .for_each(|seat| seat.car = dice.draw(&craft).unwrap().clone());
    lineup
}

/// Of every twenty: a scenario, a race under each of the three rule sets, two air battles, and fights of 2 to 8,
/// some for gates and a third of them mutated.
pub(super) fn any_match(seed: u64) -> Setup {
    let dice = &mut Dice::seeded(seed);
    loop {
        let rules = RuleSet::NAMED[dice.pick(2)].1;
        let lineup = match seed % 20 {
            0 => return read_scenario(&dice.draw(Shelf::Scenarios.all()).unwrap().1, seed).unwrap(),
            mode @ 1..=3 => {
                let rules = Rules::named().nth(mode as usize - 1).unwrap().1;
                let arena = dice.draw(["old-town", "crossroads", "speedway", "dust-bowl"]).map(str::to_owned);
                Lineup { arena, ..Lineup::race(rules, 1, DriverKind::AI[dice.pick(3)]) }
            }
            4 => fight(rules, 5 + dice.pick(4), dice),
            5..=6 => fight(rules, 3 + dice.pick(2), dice),
            7..=10 => {
                Lineup { event: crate::sim::Contest::Gates, ..fight(rules, 2 + 3 * dice.pick(2), dice) }
            }
            11..=12 => air_battle(rules, dice),
            _ => fight(rules, 2, dice),
        };
        // An arena may have too few starts, or none with room for a truck.
        let Ok(mut setup) = lineup.setup(seed) else { continue };
        if seed.is_multiple_of(3) && setup.rubber.is_none() {
            setup.arena.contaminate(6);
            setup
                .entries
                .iter_mut()
                .for_each(|it| Genetics::default().mutate(&mut it.character, Might::Strong, dice));
        }
        return setup;
    }
}

fn soak(seeds: std::ops::Range<u64>) {
    let is_sound = |seed| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, Session::new(Arc::new(any_match(seed))).played_out().to_bytes()).unwrap();
        assert_eq!(verify(&Replay::read(file.path()).unwrap()), Ok(()));
    };
    let fails = |&seed: &u64| {
        std::panic::catch_unwind(|| is_sound(seed)).inspect_err(|_| println!("seed {seed} failed")).is_err()
    };
    assert_eq!(seeds.into_par_iter().filter(fails).collect::<Vec<_>>(), [0; 0]);
}

#[test]
fn twenty_matches_of_all_modes_end_and_verify() {
    soak(0..20);
}

#[test]
#[ignore = "takes ten minutes in a release build"]
fn two_thousand_matches_of_all_modes_end_and_verify() {
    soak(20..2_020);
}
