//! Seeded duels, which show that fights are lively and that the veteran is worth beating.

use std::sync::Arc;

use rayon::prelude::*;

use crate::ai::{Driver, Mind, Pilot};
use crate::character::{Ability, Character};
use crate::files::Shelf;
use crate::garage::{Design, Vehicle, legal_vehicle};
use crate::rules::{Chance, Class, Degrees, Dollars, RuleSet, Speed};
use crate::runner::{Lineup, Seat, Session};
use crate::sim::{
    Body, DriverKind, Event, Frame, Order, Outcome, PlayerId, Snapshot, Steering, Trouble, VehicleId,
};

const ARENAS: [&str; 3] = ["bullring", "foundry", "cold-storage"];

/// Points its nose at the rival, fires at will, and backs out when it is stopped.
struct Plain {
    pilot: Pilot,
    speed: Speed,
    /// It looks at the game only every so many phases.
    attention: u32,
    sharpest: Degrees,
}

#[derive(Clone, Copy)]
enum Style {
    Veteran,
    Charge,
    Crawl,
    /// Slow to react and gentle on the keys.
    Newcomer,
}

impl Style {
    fn driver(self, now: &Snapshot, player: PlayerId) -> Option<Plain> {
        let (mph, attention, sharpest) = match self {
            Self::Veteran => return None,
            Self::Charge => (40, 1, 30.0),
            Self::Crawl => (5, 1, 90.0),
            Self::Newcomer => (30, 4, 45.0),
        };
        let mut pilot = Pilot::new(now, player);
        pilot.wanted_speed = Speed::mph(mph);
        pilot.guns.triggers.iter_mut().for_each(|trigger| trigger.at_will = Some(Chance(0.27)));
        Some(Plain { pilot, speed: Speed::mph(mph), attention, sharpest: Degrees(sharpest) })
    }
}

impl Driver for Plain {
    fn mind(&self) -> Mind {
        Mind::Human { pilot: self.pilot.clone() }
    }

    fn orders(&mut self, seen: &Snapshot) -> Vec<Order> {
        let car = self.pilot.player().first_car();
        let controls = seen.controls(car);
        self.pilot.guns.keep_a_target(seen, self.pilot.person());
        if self.pilot.wanted_speed.is_zero() && !self.pilot.is_backing_out() {
            self.pilot.back_out();
        } else if !self.pilot.is_backing_out() && seen.tick().0.is_multiple_of(self.attention) {
            self.pilot.wanted_speed = self.speed;
            let error = seen
                .rival_cars(self.pilot.player())
                .next()
                .map_or(Degrees::ZERO, |rival| controls.pose.bearing(rival.place.pose.at));
            let safe = Degrees(15.0 * controls.spare_grip().0.max(0) as f32);
            let turn = error.within(self.sharpest).within(if self.speed > Speed::mph(5) {
                safe
            } else {
                self.sharpest
            });
            self.pilot.follow([(turn.abs() > Degrees(7.0)).then(|| controls.turn_by(turn))].into());
        }
        self.pilot.orders(seen)
    }

    fn observe(&mut self, frame: &Frame) {
        self.pilot.observe(frame);
    }
}

struct Duel {
    cars: [String; 2],
    outcome: Outcome,
    winner: Option<PlayerId>,
    seconds: f32,
    first_shot: Option<f32>,
    skid_or_ram: bool,
    wall_hits: usize,
    /// Those that were thrown, and those that burned the rival.
    fireballs: [usize; 2],
}

fn duel(seed: u64, arena: &str, cars: [&str; 2], styles: [Style; 2]) -> Duel {
    duel_of(seed, arena, cars, styles, [None; 2])
}

fn duel_of(
    seed: u64,
    arena: &str,
    cars: [&str; 2],
    styles: [Style; 2],
    characters: [Option<&str>; 2],
) -> Duel {
    let seat = |index: usize| Seat {
        car: cars[index].to_owned(),
        character: characters[index].map(str::to_owned),
        ..Seat::stock(0)
    };
    let seats = vec![seat(0), seat(1)];
    let lineup = Lineup { arena: Some(arena.to_owned()), seats, ..Lineup::mutant_duel(DriverKind::Veteran) };
    let setup = Arc::new(lineup.setup(seed).unwrap());
    let mut session = Session::new(setup.clone());
    for (player, style) in setup.player_ids().zip(styles) {
        if let Some(driver) = style.driver(session.now(), player) {
            session.seat(player, Box::new(driver));
        }
    }
    let verdict = session.finish();
    let frames = &session.replay().frames;
    let events = || frames.iter().flat_map(|frame| &frame.events);
    let fired = |frame: &&Frame| frame.events.iter().any(|event| matches!(event, Event::Fired { .. }));
    Duel {
        cars: cars.map(str::to_owned),
        outcome: verdict.outcome,
        winner: verdict.winner,
        seconds: session.replay().last().end().0,
        first_shot: frames.iter().find(fired).map(|frame| frame.end().0),
        skid_or_ram: events()
            .any(|event| matches!(event, Event::Crashed { .. } | Event::Collided { with: Body::Car(_), .. })),
        fireballs: [
            events().filter(|event| matches!(event, Event::Hurled { power: Ability::Fireball, .. })).count(),
            frames.iter().map(|frame| fireballs_that_burn(&frame.events)).sum(),
        ],
        wall_hits: events()
            .filter(|event| matches!(event, Event::Collided { with: Body::Wall(_), .. }))
            .count(),
    }
}

/// The six gas cars, which the duels are tuned on.
fn stock() -> Vec<String> {
    ["brickbat", "doorknocker", "gadfly", "sunspot", "switchback", "weathervane"].map(str::to_owned).to_vec()
}

fn percent<T>(all: &[T], counts: impl Fn(&T) -> bool) -> usize {
    100 * all.iter().filter(|one| counts(one)).count() / all.len()
}

/// How often the veteran beats `style` in equal cars, over every stock car, arena and seat.
fn veteran_wins_against(style: Style) -> usize {
    let cars = stock();
    let play = |seed: usize| {
        let (car, seat) = (&cars[seed % 6], seed / 18 % 2);
        let mut styles = [style; 2];
        styles[seat] = Style::Veteran;
        duel(seed as u64, ARENAS[seed / 6 % 3], [car, car], styles).winner == Some(PlayerId::from_index(seat))
    };
    percent(&(0..144).into_par_iter().map(play).collect::<Vec<_>>(), |&won| won)
}

#[test]
fn veteran_duels_are_lively_and_end() {
    let cars = stock();
    let play = |seed: usize| {
        duel(seed as u64, ARENAS[seed / 36 % 3], [&cars[seed % 6], &cars[seed / 6 % 6]], [Style::Veteran; 2])
    };
    let mut duels: Vec<Duel> = (0..216).into_par_iter().map(play).collect();
    duels.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));

    let knockouts = percent(&duels, |duel| duel.outcome == Outcome::Knockout);
    let median = duels[duels.len() / 2].seconds;
    let early_shots = percent(&duels, |duel| duel.first_shot.is_some_and(|seconds| seconds <= 5.0));
    let skids_or_rams = percent(&duels, |duel| duel.skid_or_ram);
    let minutes = duels.iter().map(|duel| duel.seconds).sum::<f32>() / 60.0;
    let wall_hits = duels.iter().map(|duel| duel.wall_hits).sum::<usize>() as f32 / minutes;
    println!(
        "knockouts {knockouts}%, median {median:.1} s, first shot in 5 s {early_shots}%, skid or ram \
         {skids_or_rams}%, {wall_hits:.1} wall hits a minute"
    );
    println!("draws {}%", percent(&duels, |duel| duel.outcome == Outcome::Draw));
    for car in &cars {
        let own: Vec<_> =
            duels.iter().filter(|duel| duel.cars[0] != duel.cars[1] && duel.cars.contains(car)).collect();
        println!(
            "{car} wins {}%",
            percent(&own, |duel| duel.winner.is_some_and(|winner| duel.cars[winner.index()] == *car))
        );
    }
    assert!(knockouts >= 85);
    assert!((15.0..=60.0).contains(&median));
    assert!(early_shots >= 75);
    assert!(skids_or_rams >= 50);
    assert!(wall_hits <= 2.0);
}

#[test]
fn veteran_beats_charge_and_fire() {
    let wins = veteran_wins_against(Style::Charge);
    println!("the veteran beats charge and fire in {wins}%");
    assert!(wins >= 65);
}

#[test]
fn crawl_pivot_and_fire_does_not_beat_the_veteran() {
    let wins = veteran_wins_against(Style::Crawl);
    println!("the veteran beats crawl, pivot and fire in {wins}%");
    assert!(wins > 50);
}

#[test]
fn a_clumsy_driver_can_win_the_quick_duel() {
    let quick = Lineup::mutant_duel(DriverKind::Human);
    let cars = [quick.seats[0].car.as_str(), quick.seats[1].car.as_str()];
    let characters = [0, 1].map(|seat| quick.seats[seat].character.as_deref());
    let play = |seed| duel_of(seed, quick.arena_name(), cars, [Style::Newcomer, Style::Veteran], characters);
    let wins = percent(&(0..60).into_par_iter().map(play).collect::<Vec<_>>(), |duel| {
        duel.winner == Some(PlayerId(1))
    });
    println!("a clumsy driver wins {wins}% of Quick duels");
    assert!(wins >= 40);
}

/// Each stock car's wins and duels against the rest of its division, over both seats and every arena.
fn division_results(seeds: std::ops::Range<u64>) -> Vec<(Dollars, String, usize, usize)> {
    let cars = stock_by_division();
    let pairs = cars.iter().flat_map(|one| {
        cars.iter()
            .filter(move |other| other.0 == one.0 && other.1 != one.1)
            .map(move |other| [&*one.1, &*other.1])
    });
    let fixtures: Vec<_> = pairs.flat_map(|pair| seeds.clone().map(move |seed| (seed, pair))).collect();
    let play = |(seed, pair): (u64, _)| duel(seed, ARENAS[seed as usize % 3], pair, [Style::Veteran; 2]);
    let duels: Vec<Duel> = fixtures.into_par_iter().map(play).collect();
    let result = |(division, car): &(Dollars, String)| {
        let own: Vec<&Duel> = duels.iter().filter(|duel| duel.cars.contains(car)).collect();
        let wins =
            own.iter().filter(|duel| duel.winner.is_some_and(|winner| duel.cars[winner.index()] == *car));
        (*division, car.clone(), wins.count(), own.len())
    };
    cars.iter().map(result).collect()
}

#[test]
#[ignore = "plays 2,760 duels, which takes minutes"]
fn within_a_division_no_stock_car_is_hopeless_or_unbeatable() {
    let results = division_results(9000..9030);
    for (division, car, wins, duels) in &results {
        println!("{division} {car} wins {}% of {duels}", 100 * wins / duels);
    }
    assert!(results.iter().all(|(.., wins, duels)| (*duels..=3 * duels).contains(&(4 * wins))));
}

#[test]
fn every_stock_car_is_legal_under_the_rules_that_it_lists_and_has_rivals_in_its_division() {
    let mut divisions = Vec::new();
    for (name, source) in Shelf::Cars.all() {
        let listed = Design::read_as_meant(&source).unwrap().meant_for;
        let vehicles: Vec<_> = listed.iter().map(|&rules| legal_vehicle(&source, rules).unwrap()).collect();
        // Racers cost more than any division allows.
        assert!(listed.contains(&RuleSet::Cornell) || vehicles[0].division().is_none(), "{name}");
        divisions.push(vehicles[0].division());
    }
    assert!(
        Dollars::DIVISIONS.iter().all(|&it| divisions.iter().filter(|&&own| own == Some(it)).count() >= 3)
    );
}

fn stock_by_division() -> Vec<(Dollars, String)> {
    // The school's cars and the loaner are not built to win.
    let is_a_duelist = |it: &Vehicle| {
        it.build.class == Class::Car && !["Trainer", "Jalopy", "Loaner"].contains(&it.name.as_str())
    };
    let division = |(name, source)| {
        Some((legal_vehicle(&source, RuleSet::Cornell).ok().filter(is_a_duelist)?.division()?, name))
    };
    let mut cars: Vec<(Dollars, String)> = Shelf::Cars.all().into_iter().filter_map(division).collect();
    cars.sort();
    cars
}

fn fireballs_that_burn(events: &[Event]) -> usize {
    let burns_a_rival = |thrower: PlayerId| {
        events.contains(&Event::Befell { who: VehicleId(3 - thrower.0).into(), trouble: Trouble::Engulfed })
    };
    events.iter().filter(|event| matches!(event, Event::Hurled { player, power: Ability::Fireball, .. } if burns_a_rival(*player))).count()
}

#[test]
fn the_fireballs_of_the_quick_duel_often_burn_the_rival() {
    let quick = Lineup::mutant_duel(DriverKind::Veteran);
    let (cars, characters) = (
        [0, 1].map(|it| quick.seats[it].car.as_str()),
        [0, 1].map(|it| quick.seats[it].character.as_deref()),
    );
    let play = |seed| duel_of(seed, quick.arena_name(), cars, [Style::Veteran; 2], characters).fireballs;
    let [thrown, burned] =
        (0..48).into_par_iter().map(play).reduce(|| [0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
    println!("{burned} of {thrown} fireballs burn the rival");
    assert!(thrown >= 30 && burned * 100 >= 40 * thrown);
}

#[test]
#[ignore = "plays 1,120 duels, which takes minutes"]
fn at_equal_budgets_stock_mutants_are_a_fair_match_for_plain_drivers() {
    let (cars, mut all) = (stock_by_division(), Vec::new());
    for (name, source) in Shelf::Characters.all() {
        let cut = Character::read_legal(&source)
            .map(|it| Dollars((it.budget_cut().0 + 4999) / 5000 * 5000 * i32::from(it.mutant.is_some())))
            .unwrap();
        let is_fair = |own: Dollars, theirs: Dollars| {
            cut.0 > 0 && own + cut == theirs && (cut.0 <= 5000 || theirs.0 >= 25_000)
        };
        let pairs = cars.iter().flat_map(|own| {
            cars.iter().filter(|other| is_fair(own.0, other.0)).map(|other| [&*own.1, &*other.1])
        });
        let fixtures: Vec<_> =
            pairs.flat_map(|pair| [(0, pair), (1, [pair[1], pair[0]])]).enumerate().collect();
        let play = |(seed, (seat, pair)): (usize, (usize, [&str; 2]))| {
            let characters = [0, 1].map(|it| (it == seat).then_some(&*name));
            duel_of(seed as u64, ARENAS[seed / 2 % 3], pair, [Style::Veteran; 2], characters).winner
                == Some(PlayerId::from_index(seat))
        };
        let wins: Vec<bool> = fixtures.into_par_iter().map(play).collect();
        if !wins.is_empty() {
            println!("{name} wins {}% of {}", percent(&wins, |&won| won), wins.len());
        }
        all.extend(wins);
    }
    println!("mutants win {}% of {}", percent(&all, |&won| won), all.len());
    assert!((30..=70).contains(&percent(&all, |&won| won)));
}
