//! Checks that everything a replay refers to is in it, so that the view and the match can index freely.

use super::{Bookmark, Proof, Replay};
use crate::ai::Mind;
use crate::arena::GateSite;
use crate::arena::{Arena, Tile};
use crate::character::mutation::MOST_MUTATIONS;
use crate::garage::Design;
use crate::garage::{PartId, PartKind, Vehicle};
use crate::rules::Tick;
use crate::sim::LitGates;
use crate::sim::{Body, Event, Failure, Frame, Item, PlayerId, Setup, State, Steering, Style, Who};

/// A driver, with the most gunners and passengers that a design can have.
const MOST_CREW: usize = 1 + (Design::MOST_GUNNERS + Design::MOST_PASSENGERS) as usize;

pub(super) fn check_setup(setup: &Setup) -> Result<(), &'static str> {
    let is_whole = |vehicle: &Vehicle| {
        (1..=MOST_CREW).contains(&vehicle.crew.len())
            && (0.25..=4.0).contains(&vehicle.build.length)
            && vehicle.parts_where(|kind| matches!(kind, PartKind::Weapon(_))).eq(vehicle.weapon_ids())
            && vehicle
                .links
                .iter()
                .chain(&vehicle.smart_links)
                .flatten()
                .all(|weapon| weapon.0 < vehicle.weapons.len())
            && vehicle
                .devices
                .iter()
                .filter_map(|device| device.part)
                .all(|part| part.0 < vehicle.parts.len())
            && vehicle.pods.iter().map(|pod| u64::from(pod.holds)).sum::<u64>()
                <= vehicle.drive.capacity.into()
    };
    require((1..=Setup::MOST_CARS).contains(&setup.entries.len()), "it has no cars, or too many")?;
    let plan_fits = !matches!(setup.style, Style::SecretPlans { seconds } if !(1..=Style::LONGEST_PLAN).contains(&seconds));
    let mut past_winners = setup.series.iter().flat_map(|series| series.winners.iter().flatten());
    require(
        plan_fits
            && setup.humans().count() <= Setup::MOST_PEOPLE
            && past_winners.all(|&player| setup.has_player(player)),
        "its players do not add up",
    )?;
    check_race(setup)?;
    let is_inside =
        |site: &GateSite| !setup.arena.tiles.at(site.at()).is_wall() && site.0.heading.0.is_finite();
    require(
        setup.target.is_none()
            || (GateSite::COUNT.contains(&setup.arena.gates().len())
                && setup.arena.gates().iter().all(is_inside)
                && setup.laps.is_none()
                && setup.rubber.is_none()),
        "its gates do not add up",
    )?;
    require(setup.mission.as_ref().is_none_or(|mission| mission.fits(setup)), "its goals do not add up")?;
    require(
        setup.entries.iter().all(|entry| {
            is_whole(&entry.vehicle)
                && entry.wear.as_ref().is_none_or(|it| it.fits(&entry.vehicle))
                && entry.character.mutations.len() <= MOST_MUTATIONS
        }),
        "a car's parts do not add up",
    )
}

fn check_race(setup: &Setup) -> Result<(), &'static str> {
    let is_a_circuit = |arena: &Arena| {
        arena.is_circuit() && arena.checkpoints.iter().all(|&at| arena.tiles.at(at) != Tile::Wall)
    };
    let laps_fit =
        setup.laps.is_none_or(|laps| (1..=Setup::MOST_LAPS).contains(&laps) && is_a_circuit(&setup.arena));
    let season_fits = setup.season.as_ref().is_none_or(|season| {
        let mut cars = season.results.iter().flat_map(|it| it.finishers.iter().chain(&it.killed));
        setup.laps.is_some()
            && cars.all(|&player| setup.has_player(player))
            && season.to_come.iter().all(|it| is_a_circuit(it) && it.starts.len() >= setup.entries.len())
    });
    let has_its_dice = |vehicle: &Vehicle| match &vehicle.dice {
        None => setup.rubber.is_none(),
        Some(pool) => {
            let fired = pool.components.iter().map(|it| it.kind.is_fired());
            pool.components.len() <= vehicle.parts.len()
                && (0..=100).contains(&pool.spare_greens)
                && fired.enumerate().all(|(index, is_fired)| is_fired == (index < vehicle.weapons.len()))
        }
    };
    require(
        laps_fit && season_fits && setup.entries.iter().all(|entry| has_its_dice(&entry.vehicle)),
        "its race does not add up",
    )
}

pub(super) fn check_frame(setup: &Setup, frame: &Frame, earlier: Option<&Frame>) -> Result<(), &'static str> {
    let beat = frame.beat();
    require(
        earlier.map_or(beat == Tick(0).into(), |earlier| beat.can_follow(earlier.beat()))
            && frame.start == beat.start()
            && (0.0..=1.0).contains(&frame.duration.0),
        "it is out of order",
    )?;
    require(frame.cars.ids().eq(setup.car_ids()), "it has the wrong number of cars")?;
    let cars_match = setup.car_ids().all(|id| {
        let (car, vehicle) = (frame.car(id), setup.vehicle(id));
        (car.parts.len(), car.guns.len(), car.switches.len())
            == (vehicle.parts.len(), vehicle.weapons.len(), vehicle.devices.len())
    });
    require(cars_match, "a car does not match its design")?;
    let people_match = frame.people.iter().map(|it| it.id).eq(setup.people())
        && frame.people.iter().all(|it| it.whereabouts.fits(setup));
    require(people_match && frame.records.len() == setup.entries.len(), "its people do not add up")?;
    let known = Known(setup);
    let owners = frame.counters.iter().filter_map(|counter| counter.from);
    let all_known = frame.events.iter().all(|event| known.event(event))
        && LitGates::fits(frame.gates, setup)
        && frame.tornadoes.iter().all(|tornado| tornado.fits(setup))
        && frame.bombs.iter().all(|bomb| bomb.fits(setup))
        && frame.cars.iter().filter_map(|car| car.controller).all(|player| setup.has_player(player))
        && frame.standing.failure.and_then(Failure::car).is_none_or(|player| setup.has_player(player))
        && frame.missiles.iter().all(|flight| flight.fits(setup))
        && frame.broken.iter().all(|&index| known.body(Body::Fixture(index)))
        && owners
            .chain(frame.verdict.and_then(|verdict| verdict.winner))
            .all(|player| setup.has_player(player));
    require(all_known, "it speaks of something that is not in the match")
}

pub(super) fn check_state(setup: &Setup, state: &State, frame: &Frame) -> Result<(), &'static str> {
    let fits = state.fits(setup)
        && (frame.verdict.is_some() || state.beat().can_follow(frame.beat()))
        && state.log.0.iter().all(|event| Known(setup).event(event));
    require(fits, "its state is not of this match")
}

pub(super) fn check_proof(setup: &Setup, proof: &Proof) -> Result<(), &'static str> {
    require(proof.plans.iter().all(|it| it.fits(setup)), "it has a plan that is not of this match")
}

pub(super) fn check_bookmark(replay: &Replay, bookmark: &Bookmark) -> Result<(), &'static str> {
    let (setup, state) = (&replay.setup, &bookmark.state);
    let known = Known(setup);
    let fits_player = |(mind, player): (&Option<Mind>, PlayerId)| {
        mind.as_ref().is_none_or(|it| it.pilot().player() == player && it.pilot().fits(setup))
    };
    let follows_on = replay
        .frames
        .last()
        .is_some_and(|last| last.verdict.is_none() && state.beat().can_follow(last.beat()));
    let minds_fit = bookmark.minds.len() == setup.entries.len()
        && bookmark.minds.iter().zip(setup.player_ids()).all(fits_player);
    let log_fits = state.log.0.iter().all(|event| known.event(event));
    let round_fits = bookmark.round.as_ref().is_none_or(|round| round.fits(setup));
    require(
        follows_on && state.fits(setup) && minds_fit && log_fits && round_fits,
        "its bookmark is not of this match",
    )
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

struct Known<'a>(&'a Setup);

impl Known<'_> {
    /// Walls are merged afresh from the tiles, so a later version may count them differently.
    fn body(&self, body: Body) -> bool {
        matches!(body, Body::Wall(_)) || self.0.has(body)
    }

    fn event(&self, event: &Event) -> bool {
        let vehicle = match event.who() {
            Who::Car(car) if self.0.has_car(car) => self.0.vehicle(car),
            Who::Person(id) if self.body(Body::Person(id)) => &Vehicle::none(),
            Who::Player(player) if self.0.has_player(player) => &Vehicle::none(),
            _ => return false,
        };
        let has_weapon = |weapon: PartId| weapon.0 < vehicle.weapons.len();
        let has_item = |item: Item| match item {
            Item::Armor(_) => true,
            Item::Part(part) => part.0 < vehicle.parts.len(),
            Item::BodyArmor(_) | Item::Person(_) => matches!(event.who(), Who::Person(_)),
        };
        match *event {
            Event::Collided { with, .. } => self.body(with),
            Event::Fired { weapon, target, .. } => has_weapon(weapon) && self.body(target),
            Event::Hurled { target, .. } | Event::Wielded { target, .. } => self.body(target),
            Event::Launched { weapon, target, .. } => has_weapon(weapon) && self.body(target),
            Event::Automatic { weapon, .. } => has_weapon(weapon),
            Event::Used { device, .. } => device.0 < vehicle.devices.len(),
            Event::Broke { fixture, .. } => self.body(Body::Fixture(fixture)),
            Event::Concussion { seat, .. } | Event::TookTheWheel { seat, .. } => seat < vehicle.crew.len(),
            Event::Damaged { item, by, .. } => by.is_none_or(|by| self.0.has_player(by)) && has_item(item),
            Event::Reacted { on, .. } | Event::ScoredKnockout { victim: on, .. } => self.0.has_player(on),
            Event::Repaired { item, .. } => has_item(item),
            _ => event.weapon().is_none_or(has_weapon) && event.shot().is_none_or(|it| self.body(it.0)),
        }
    }
}
