//! Sets up small matches, so that a test can read as a sentence about the game.

use std::sync::Arc;

use bevy::math::{IVec2, Vec2};

use crate::arena::{Arena, Grid};
use crate::character::{Character, Skills};
use crate::files::Source;
use crate::garage::{PartId, Sheet, Vehicle};
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Height, Pose, RuleSet, Speed, Tick};
use crate::sim::{
    CarFrame, Command, DriverKind, Entry, Event, Frame, Match, Order, PersonFrame, PlayerId, Record, Refusal,
    Scripted, Setup, Style, Target, VehicleId,
};

/// Handling class 3 and damage modifier 1, with power to spare and tires that outlast most tests.
const PLAIN_CAR: &str = r#"
    format = 1
    body = "luxury"
    chassis = "extra-heavy"
    suspension = "heavy"
    plant = "thundercat"
    tires = "solid"
    armor = { front = 30, right = 20, left = 20, back = 20, top = 10, under = 10 }
    weapons = [{ kind = "machine-gun", side = "front" }]
"#;
/// The same floor as `skidpad`: 80" each way, inside walls.
const SIDE: i32 = 162;

type Change<T> = Box<dyn Fn(&mut T)>;

pub(crate) fn mph(mph: f64) -> Speed {
    Speed::try_from(mph).unwrap()
}

pub(crate) struct TestCar {
    design: toml::Table,
    adjust: Vec<Change<Vehicle>>,
    start: Pose,
    speed: Speed,
    altitude: Option<Height>,
    character: Character,
    script: Vec<Scripted>,
}

/// Standing at (20, 40), facing east. Its design is not checked for legality.
pub(crate) fn plain_car() -> TestCar {
    TestCar {
        design: PLAIN_CAR.parse().unwrap(),
        adjust: Vec::new(),
        start: Pose::new(Vec2::new(20.0, 40.0), Degrees::ZERO),
        speed: Speed::ZERO,
        altitude: None,
        character: Character::default(),
        script: Vec::new(),
    }
}

/// In the same place: handling class 3, an acceleration of 10 mph, and skirts of 12 points.
pub(crate) fn hovercraft() -> TestCar {
    craft("body = 'small-hovercraft'\nplant = 'super'\nskirts = 'solid'")
}

/// At an altitude of 2": handling class 3, an acceleration of 5 mph, and rotors of 3 points.
pub(crate) fn helicopter() -> TestCar {
    craft("body = 'one-man-helicopter'\nplant = 'mini-aero'").altitude(2)
}

/// At 4" and 50 mph: handling class 4, a stall speed of 30 mph, and wings of 6 points.
pub(crate) fn plane() -> TestCar {
    craft("body = 'small-microplane'\nplant = 'super'").speed(50)
}

fn craft(keys: &str) -> TestCar {
    let mut craft = plain_car().with(keys);
    craft.design.retain(|key, _| !["tires", "chassis", "suspension"].contains(&key));
    craft
}

/// Someone without a car, in the same place.
pub(crate) fn person(keys: &str) -> TestCar {
    plain_car().character(keys).adjusted(|vehicle| *vehicle = Vehicle::none())
}

impl TestCar {
    /// Replaces keys of the design, given as TOML.
    pub(crate) fn with(mut self, keys: &str) -> Self {
        self.design.extend(keys.parse::<toml::Table>().unwrap());
        if self.design.contains_key("engine") {
            self.design.remove("plant");
        }
        self
    }

    /// Overrides derived figures, such as the weight that a worked example names.
    pub(crate) fn adjusted(mut self, change: impl Fn(&mut Vehicle) + 'static) -> Self {
        self.adjust.push(Box::new(change));
        self
    }

    pub(crate) fn at(mut self, x: f32, y: f32) -> Self {
        self.start.at = Vec2::new(x, y);
        self
    }

    pub(crate) fn heading(mut self, degrees: f32) -> Self {
        self.start = Pose::new(self.start.at, Degrees(degrees));
        self
    }

    pub(crate) fn speed(self, speed: impl Into<f64>) -> Self {
        Self { speed: mph(speed.into()), ..self }
    }

    pub(crate) fn altitude(self, inches: i32) -> Self {
        Self { altitude: Some(Height(inches)), ..self }
    }

    pub(crate) fn skills(self, skills: Skills) -> Self {
        Self { character: Character { skills, ..self.character }, ..self }
    }

    /// Given as the keys of a character file.
    pub(crate) fn character(self, keys: &str) -> Self {
        Self { character: Character::with(keys), ..self }
    }

    pub(crate) fn order(mut self, phase: u32, command: Command) -> Self {
        self.script.push(Scripted::once(Tick(phase), command));
        self
    }

    /// Gives the last order to another of the crew, counted from the driver's 0.
    pub(crate) fn by(mut self, seat: u8) -> Self {
        self.script.last_mut().unwrap().crew = Some(seat);
        self
    }

    pub(crate) fn maneuver(self, phase: u32, maneuver: Maneuver) -> Self {
        self.order(phase, Command::Maneuver { maneuver, after: 0 })
    }

    pub(crate) fn bend(self, phase: u32, degrees: f32) -> Self {
        self.maneuver(phase, Maneuver::bend(Degrees(degrees)))
    }

    pub(crate) fn change_speed(self, phase: u32, to: impl Into<f64>) -> Self {
        self.order(phase, Command::Speed(mph(to.into())))
    }

    /// Weapons are numbered from 1.
    pub(crate) fn fire(self, phase: u32, weapon: usize, target: impl Into<Target>) -> Self {
        self.order(phase, Command::Fire { weapon: PartId(weapon - 1), target: target.into(), least: None })
    }

    fn entry(self, rules: RuleSet) -> Entry {
        let mut vehicle =
            Sheet::read(&Source::new("test car", &self.design.to_string()), rules).unwrap().vehicle;
        self.adjust.iter().for_each(|change| change(&mut vehicle));
        let Self { start, speed, altitude, character, script, .. } = self;
        Entry { speed, altitude, driver: DriverKind::Script, character, script, ..Entry::new(vehicle, start) }
    }
}

pub(crate) struct Rig {
    rules: RuleSet,
    side: i32,
    tiles: Vec<(IVec2, char)>,
    cars: Vec<Entry>,
    dice: Vec<u8>,
    adjust: Vec<Change<Setup>>,
}

/// Bare asphalt under `classic`, where every die shows 3.
pub(crate) fn classic() -> Rig {
    Rig {
        rules: RuleSet::Classic,
        side: SIDE,
        tiles: Vec::new(),
        cars: Vec::new(),
        dice: vec![3],
        adjust: Vec::new(),
    }
}

pub(crate) fn cornell() -> Rig {
    Rig { rules: RuleSet::Cornell, ..classic() }
}

impl Rig {
    pub(crate) fn car(mut self, car: TestCar) -> Self {
        self.cars.push(car.entry(self.rules));
        self
    }

    /// A floor of 150" each way, with a ceiling of 12".
    pub(crate) fn open(self) -> Self {
        Self { side: 302, ..self }
    }

    /// Lays one tile, given by its symbol in arena files, on the half-inch square that holds the point.
    pub(crate) fn tile(self, symbol: char, x: f32, y: f32) -> Self {
        self.patch(symbol, (x, y), (x, y))
    }

    /// Lays tiles on every square from the one that holds `from` to the one that holds `to`.
    pub(crate) fn patch(mut self, symbol: char, from: (f32, f32), to: (f32, f32)) -> Self {
        let (low, high) = (Grid::cell(from.into()), Grid::cell(to.into()));
        self.tiles
            .extend((low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| (IVec2::new(x, y), symbol))));
        self
    }

    /// Makes it a race, anticlockwise around a block from 30" to 50" each way. The starting line is at x = 40,
    /// south of the block, and the other gates are east, north and west of it.
    pub(crate) fn race(self, laps: u32) -> Self {
        self.patch('#', (30.0, 30.0), (50.0, 50.0)).adjusted(move |setup| {
            setup.laps = Some(laps);
            setup.arena.checkpoints =
                [(40.0, 15.0), (65.0, 40.0), (40.0, 65.0), (15.0, 40.0)].map(Vec2::from).to_vec();
        })
    }

    /// Every die comes from this list, repeated. Each car's reflexes take one first.
    pub(crate) fn dice(self, faces: impl IntoIterator<Item = u8>) -> Self {
        Self { dice: faces.into_iter().collect(), ..self }
    }

    pub(crate) fn seed(self, seed: u64) -> Self {
        self.dice([]).adjusted(move |setup| setup.seed = seed)
    }

    pub(crate) fn adjusted(mut self, change: impl Fn(&mut Setup) + 'static) -> Self {
        self.adjust.push(Box::new(change));
        self
    }

    pub(crate) fn setup(self) -> Arc<Setup> {
        let edge = |at: i32| at == 0 || at == self.side - 1;
        let row = |y| (0..self.side).map(|x| if edge(x) || edge(y) { '#' } else { '.' }).collect();
        let mut rows: Vec<Vec<char>> = (0..self.side).map(row).collect();
        for (cell, symbol) in self.tiles {
            rows[(self.side - 1 - cell.y) as usize][cell.x as usize] = symbol;
        }
        let map: Vec<String> = rows.into_iter().map(String::from_iter).collect();
        let text = format!("format = 1\ntiles = '''\n{}'''", map.join("\n"));
        let mut setup = Setup {
            rules: self.rules,
            arena: Arena::read(&Source::new("test arena", &text)).unwrap(),
            on_foot: self.cars.iter().any(|entry| entry.vehicle.is_none()),
            gated_powers: false,
            entries: self.cars,
            seed: 0,
            dice: self.dice,
            last_phase: Tick(600),
            keep_moving: false,
            concussion: true,
            stalemate: false,
            style: Style::default(),
            series: None,
            target: None,
            laps: None,
            season: None,
            rubber: None,
            mission: None,
            is_practice: false,
        };
        self.adjust.iter().for_each(|change| change(&mut setup));
        Arc::new(setup)
    }

    pub(crate) fn run_seconds(self, seconds: u32) -> Played {
        self.run_phases(seconds * 5)
    }

    /// Plays so many phases, or until the match is over.
    pub(crate) fn run_phases(self, phases: u32) -> Played {
        let setup = self.setup();
        let (mut game, line_up) = Match::start(setup.clone());
        let mut frames = vec![line_up];
        for phase in (1..=phases).map(Tick) {
            if game.verdict().is_none() {
                let now = game.snapshot();
                let orders: Vec<Order> =
                    setup.player_ids().flat_map(|player| now.scripted_orders(player, phase)).collect();
                frames.extend(game.step(&orders));
            }
        }
        Played { setup, frames }
    }
}

pub(crate) struct Played {
    pub setup: Arc<Setup>,
    /// Indexed by phase; 0 is the line-up.
    pub frames: Vec<Frame>,
}

impl Played {
    pub(crate) fn last(&self) -> &Frame {
        self.frames.last().unwrap()
    }

    /// A car, by its number, at the end.
    pub(crate) fn car(&self, number: u8) -> &CarFrame {
        self.last().car(VehicleId(number))
    }

    pub(crate) fn car_after(&self, phase: usize, number: u8) -> &CarFrame {
        self.frames[phase].car(VehicleId(number))
    }

    /// A player's driver at the end.
    pub(crate) fn driver(&self, number: u8) -> &PersonFrame {
        self.driver_after(self.frames.len() - 1, number)
    }

    pub(crate) fn driver_after(&self, phase: usize, number: u8) -> &PersonFrame {
        self.frames[phase].person(PlayerId(number).driver())
    }

    pub(crate) fn record(&self, number: u8) -> Record {
        self.last().record(PlayerId(number))
    }

    pub(crate) fn events(&self) -> impl Iterator<Item = &Event> {
        self.frames.iter().flat_map(|frame| &frame.events)
    }

    pub(crate) fn refusals(&self) -> Vec<Refusal> {
        self.events()
            .filter_map(|event| if let Event::Refused { reason, .. } = event { Some(*reason) } else { None })
            .collect()
    }
}

impl crate::sim::Match {
    /// Changes the match by hand.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut crate::sim::State)) {
        let mut state = self.snapshot().state().clone();
        change(&mut state);
        self.restore(&state);
    }

    pub(crate) fn edit_car(&mut self, id: VehicleId, change: impl FnOnce(&mut crate::sim::CarState)) {
        self.edit(|state| change(&mut state.cars[id]));
    }

    /// Runs one system, to reach a rule that no order leads to directly.
    pub(crate) fn run<Out: 'static, M>(
        &mut self,
        system: impl bevy::ecs::system::IntoSystem<(), Out, M>,
    ) -> Out {
        bevy::ecs::system::RunSystemOnce::run_system_once(&mut self.world, system).unwrap()
    }
}
