//! The pilot, the forecast that it steers, and the veteran.

mod aircraft;
mod duels;
mod getting_out;
mod hovercraft;
mod ladder;
mod missions;
mod model;
mod on_foot;
mod pilot;
mod places;
mod preview;
mod races;
mod standing;

use std::sync::Arc;

use crate::ai::Pilot;
use crate::files::Source;
use crate::runner::{Session, read_scenario};
use crate::sim::{CarFrame, Event, Forecaster, Frame, Match, PlayerId, Setup, Snapshot, Steering, VehicleId};

const YOU: PlayerId = PlayerId(1);
const OWN: VehicleId = VehicleId(1);

/// A match in which car 1 is driven through a pilot, and any others follow their scripts.
struct Drive {
    game: Match,
    pilot: Pilot,
    forecaster: Forecaster,
    frames: Vec<Frame>,
}

impl Drive {
    fn new(setup: Arc<Setup>) -> Self {
        let (mut game, line_up) = Match::start(setup.clone());
        let pilot = Pilot::new(&game.snapshot(), YOU);
        Self { game, pilot, forecaster: Forecaster::new(setup), frames: vec![line_up] }
    }

    fn seen(&mut self) -> Snapshot {
        self.game.snapshot().seen_by(YOU)
    }

    fn run(&mut self, phases: usize) {
        for _ in 0..phases {
            let seen = self.seen();
            let frame = self.game.step(&self.pilot.orders(&seen)).unwrap();
            self.pilot.observe(&frame);
            self.frames.push(frame);
        }
    }

    fn car(&self) -> &CarFrame {
        self.frames.last().unwrap().car(OWN)
    }

    fn count(&self, counts: impl Fn(&Event) -> bool) -> usize {
        self.frames.iter().flat_map(|frame| &frame.events).filter(|event| counts(event)).count()
    }

    fn collisions(&self) -> usize {
        self.count(|event| matches!(event, Event::Collided { .. }))
    }

    fn control_rolls(&self) -> usize {
        self.count(|event| matches!(event, Event::Strained { roll: Some(_), .. }))
    }
}

/// A scenario with these keys, and cars given by design and driver, played to its end.
fn played(keys: &str, cars: &[(&str, &str)], seed: u64) -> crate::replay::Replay {
    let cars =
        cars.iter().map(|(design, driver)| format!("[[cars]]\ndesign = '{design}'\ndriver = '{driver}'\n"));
    let source = Source::new("test", &format!("format = 1\n{keys}\n{}", cars.collect::<String>()));
    let mut session = Session::new(Arc::new(read_scenario(&source, seed).unwrap()));
    session.finish();
    session.replay().clone()
}
