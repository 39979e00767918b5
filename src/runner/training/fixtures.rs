//! The matches that it trains in: generated arenas, and stock cars and random legal designs.

use std::sync::Arc;

use rayon::prelude::*;

use crate::ai::Map;
use crate::ai::learned::Fleet;
use crate::arena::{Arena, MapKind, generate};
use crate::character::Character;
use crate::files::Shelf;
use crate::garage::{Design, Sheet, Vehicle, legal_vehicle};
use crate::rules::{Class, Dice, Points, RuleSet, gates};
use crate::runner::Lineup;
use crate::runner::balance::random_vehicles;
use crate::runner::starts::STARTING_SPEED;
use crate::runner::starts::make_room;
use crate::sim::{DriverKind, Entry, Livery, Setup, Team, Temperament};

/// Maps and designs are drawn from seeds this high, which leaves the low ones unseen.
const FIRST_SEED: u64 = 1 << 40;
const ARENAS: u64 = 160;
/// Of each division.
const DESIGNS: usize = 24;
const DESIGNS_FOR_KNOCKOUTS: usize = 60;
/// Tries at other guns and armor for each stock truck or craft.
const REFITS: usize = 60;
const CARS_NEAR_IN_PRICE: usize = 6;
/// How many cars a match has.
const FIELDS: [usize; 12] = [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 4];
/// The garages.
const RANDOM: usize = 0;
const STOCK: usize = 1;
const CLASSIC: usize = 2;

pub(super) struct Fixtures {
    pub fleet: Fleet,
    first_seed: u64,
    plain: Setup,
    arenas: Vec<(Arena, Map)>,
    /// The cheapest first: random designs under `cornell`, stock cars under it, and stock cars under `classic`. Or trucks or craft likewise.
    garages: [Vec<Arc<Vehicle>>; 3],
    /// What craft also meet.
    stock_cars: Vec<Arc<Vehicle>>,
    mutants: Vec<Character>,
}

impl Fixtures {
    pub(super) fn new(seed: u64, fleet: Fleet) -> Self {
        let first_seed = FIRST_SEED.wrapping_mul(seed + 1);
        let arena = |number: u64| {
            let mut arena =
                Arena::read(&generate(MapKind::Arena, first_seed + number)).expect("it has been checked");
            arena.place_gates(arena.starts[0].at).expect("so have its gates");
            let map = Map::new(&arena);
            (arena, map)
        };
        let stock = |rules| {
            let all = Shelf::Cars.all().into_iter().filter_map(|it| legal_vehicle(&it.1, rules).ok());
            all.filter(|it| !it.weapons.is_empty() && Fleet::of(it.build.class) == Fleet::Cars)
                .map(Arc::new)
                .collect()
        };
        let mut garages: [Vec<Arc<Vehicle>>; 3] = match fleet {
            Fleet::Cars | Fleet::Knockout => {
                let designs = if fleet == Fleet::Cars { DESIGNS } else { DESIGNS_FOR_KNOCKOUTS };
                [random_vehicles(first_seed, designs), stock(RuleSet::Cornell), stock(RuleSet::Classic)]
            }
            _ => [(RuleSet::Cornell, REFITS), (RuleSet::Cornell, 0), (RuleSet::Classic, REFITS)]
                .map(|(rules, refits)| refitted_stock(fleet, first_seed, rules, refits)),
        };
        garages.iter_mut().for_each(|cars| cars.sort_by_key(|it| it.cost));
        Self {
            fleet,
            first_seed,
            stock_cars: stock(RuleSet::Cornell),
            plain: Lineup::plain_duel(DriverKind::Veteran).setup(0).expect("it is built in"),
            arenas: (0..ARENAS).into_par_iter().map(arena).collect(),
            garages,
            mutants: Shelf::Characters
                .all()
                .iter()
                .filter_map(|it| Character::read_legal(&it.1).ok())
                .collect(),
        }
    }

    /// Whether the network drives that class.
    pub(super) fn is_learning(&self, class: Class) -> bool {
        Fleet::of(class) == if self.fleet == Fleet::Knockout { Fleet::Cars } else { self.fleet }
    }

    /// The nth match, with dice for whatever else is to be drawn for it.
    pub(super) fn draw(&self, number: u64) -> (Setup, Map, Dice) {
        let seed = self.first_seed + number;
        let mut dice = Dice::seeded(!seed);
        let (arena, map) = self.arenas[dice.pick(self.arenas.len())].clone();
        let garage = match dice.pick(12) {
            0..6 => RANDOM,
            6..9 if self.fleet == Fleet::Knockout => RANDOM,
            6..11 => STOCK,
            _ => CLASSIC,
        };
        let (cars, count) = (&self.garages[garage], FIELDS[dice.pick(FIELDS.len())]);
        // Half the time the cars are equal, and otherwise near in price.
        let (middle, spread) = (dice.pick(cars.len()), dice.pick(2) * cars.len() / 8);
        let (has_mutants, has_teams) = (dice.pick(5) == 0, count == 4 && dice.pick(2) == 0);
        let first_start = if dice.pick(2) == 0 { 0 } else { 2 * dice.pick(3) };
        let entry = |place: usize| {
            let vehicle =
                cars[(middle + dice.pick(2 * spread + 1)).saturating_sub(spread).min(cars.len() - 1)].clone();
            Entry {
                speed: STARTING_SPEED.min(vehicle.top_speed),
                vehicle,
                start: arena.starts[first_start + place],
                temperament: Temperament::ALL.get(dice.pick(20)).copied(),
                character: if has_mutants {
                    self.mutants[dice.pick(self.mutants.len())].clone()
                } else {
                    Character::default()
                },
                livery: Livery { team: has_teams.then_some(Team::ALL[place % 2]), ..Livery::default() },
                ..self.plain.entries[0].clone()
            }
        };
        let mut entries: Vec<Entry> = (0..count).map(entry).collect();
        if self.fleet == Fleet::Craft {
            self.pair_off(&mut entries, garage, &mut dice);
        }
        let has_aircraft = entries.iter().any(|it| it.vehicle.build.class.is_an_aircraft());
        let mut setup = Setup {
            entries,
            rules: if garage == CLASSIC { RuleSet::Classic } else { RuleSet::Cornell },
            target: (dice.pick(5) < 3 && !has_aircraft && self.fleet != Fleet::Knockout)
                .then_some(gates::TARGET),
            arena,
            seed,
            ..self.plain.clone()
        };
        match make_room(&setup.arena, &mut setup.entries, false) {
            Ok(()) => (setup, map, dice),
            Err(_) => self.draw(number + FIRST_SEED / 2),
        }
    }

    /// A third of the time, a craft's rival is a car near its price. A hovercraft never has to meet a helicopter.
    fn pair_off(&self, entries: &mut [Entry], garage: usize, dice: &mut Dice) {
        let (first, meets_cars) = (entries[0].vehicle.clone(), garage != CLASSIC && dice.pick(3) == 0);
        let mut cars: Vec<_> = self.stock_cars.iter().collect();
        cars.sort_by_key(|it| (it.cost - first.cost).0.abs());
        for rival in &mut entries[1..] {
            if meets_cars {
                rival.vehicle = cars[dice.pick(CARS_NEAR_IN_PRICE)].clone();
            } else if rival.vehicle.build.class != first.build.class {
                rival.vehicle = first.clone();
            }
        }
    }
}

/// The stock ones, and those of so many `refits` of each that are legal.
fn refitted_stock(fleet: Fleet, seed: u64, rules: RuleSet, refits: usize) -> Vec<Arc<Vehicle>> {
    let (mut dice, mut designs) = (Dice::seeded(seed), Vec::new());
    let stock = Shelf::Cars.all().into_iter().filter_map(|it| Design::read(&it.1, rules).ok());
    for design in stock.filter(|it| Fleet::of(it.class()) == fleet && it.class() != Class::Plane) {
        designs.extend((0..refits).map(|_| refitted(design.clone(), &mut dice)));
        designs.push(design);
    }
    designs.iter().map(Sheet::of).filter(|it| it.problems.is_empty()).map(|it| Arc::new(it.vehicle)).collect()
}

/// With another gun in place of one of its kinds, and less armor.
fn refitted(mut design: Design, dice: &mut Dice) -> Design {
    let guns: Vec<_> =
        design.catalog().weapons.iter().filter(|it| !it.exotic && it.spec.payload.is_none()).collect();
    let (old, new) = (design.weapons[dice.pick(design.weapons.len())].kind, guns[dice.pick(guns.len())]);
    for weapon in design.weapons.iter_mut().filter(|it| it.kind.name == old.name) {
        (weapon.kind, weapon.munition) = (new, None);
    }
    let percent = 60 + dice.pick(41) as i32;
    for layer in design.armor.iter_mut().chain(&mut design.plates) {
        layer.points = layer.points.map(|it| Points(it.0 * percent / 100));
    }
    design
}
