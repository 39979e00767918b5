//! Everything that the forecast says about the player's present wishes.

use crate::ai::Pilot;
use crate::ai::route::{PLAN_PHASES, Scout, Step};
use crate::ai::wall_warning::{self, Warning};
use crate::character::Ability;
use crate::rules::{Chance, Tick};
use crate::sim::Exchange;
use crate::sim::{
    Attempt, Body, Branch, Event, Forecast, Forecaster, Refusal, Risk, Sighting, Snapshot, Steering,
};

/// How far the ghost path reaches when there is nothing to show beyond.
const USUAL_PHASES: u32 = 9;
/// In frames.
const PAST_A_PLAN: usize = 4;
/// Time enough to step aside from a car.
const WARNING_PHASES: usize = 4;

pub(crate) struct Preview {
    pub forecast: Forecast,
    /// How many of the forecast's frames are drawn.
    pub length: usize,
    /// How many of them come before the ghost: those of the plan, if there is one.
    pub ghost: usize,
    pub steps: Vec<Step>,
    /// The first control roll on the drawn path, and how it can go wrong.
    pub fan: Option<(Risk, Vec<Branch>)>,
    /// The frame in which the car hits a wall.
    pub crash: Option<usize>,
    pub warning: Option<Warning>,
    /// For each frame that is drawn.
    pub exchanges: Vec<Exchange>,
    /// For each battery, its shot at the target in the coming phase.
    pub shots: Vec<Sighting>,
    /// Likewise for each power.
    pub attempts: Vec<(Ability, Result<Attempt, Refusal>)>,
    /// And for each piece of gear that can be used, by its place in the chosen person's pack.
    pub tools: Vec<(usize, Result<Attempt, Refusal>)>,
    /// Whether a car is about to hit the player, who is on foot.
    pub is_run_down: bool,
}

impl Preview {
    /// For a secret plan, `through` is the last phase that it covers.
    pub(crate) fn new(
        forecaster: &mut Forecaster,
        seen: &Snapshot,
        pilot: &Pilot,
        through: Option<Tick>,
    ) -> Self {
        let start = Scout::letting_go(pilot, seen);
        let mut scout = start.clone();
        let forecast = forecaster.forecast(seen, &mut scout, PLAN_PHASES);
        let crash = pilot
            .car_in_hand(seen)
            .and_then(|car| wall_warning::wall_crash(&seen.setup, &forecast.frames, car));
        // A wall that the held key is steering clear of is no cause for alarm.
        let is_steering_clear = crash.is_some()
            && pilot.hold.is_some()
            && pilot.car().is_some_and(|car| {
                wall_warning::wall_crash(
                    &seen.setup,
                    &forecaster.forecast(seen, &mut pilot.clone(), PLAN_PHASES).frames,
                    car,
                )
                .is_none()
            });
        let warning =
            if is_steering_clear { None } else { wall_warning::warning(forecaster, seen, pilot, &forecast) };

        let frames_through =
            |step: &Step| forecast.frames.partition_point(|frame| frame.beat() <= step.controls.beat);
        let frames_in = |last: Tick| forecast.frames.partition_point(|frame| frame.phase <= last).max(1);
        let planned = scout.steps.iter().take(pilot.plan.len()).next_back().map(frames_through);
        let tapped = scout
            .steps
            .iter()
            .rfind(|step| pilot.hold.is_none() && step.maneuver.is_some())
            .map(frames_through);
        let covered = through.map(frames_in);
        let mut length = covered
            .unwrap_or(frames_in(seen.tick().later(USUAL_PHASES - 1)))
            .max(planned.max(tapped).unwrap_or(0));
        let mut ghost = covered.or(planned);
        let risk =
            forecast.risks.first().copied().filter(|risk| risk.frame < length && Some(risk.frame) != crash);
        let fan = risk.map(|risk| (risk, forecaster.fan(seen, &start, risk)));
        if let Some((risk, branches)) = &fan {
            let fan_end = risk.frame + branches.first().map_or(0, |branch| branch.frames.len());
            (length, ghost) = (length.max(fan_end), ghost.max(Some(fan_end)));
        }
        // A plan that leaves the car facing a wall is not as safe as its last dot looks.
        let in_view = length + if planned.is_some() { PAST_A_PLAN } else { 0 };
        if let Some(crash) = crash.filter(|&crash| crash < in_view || warning.is_some()) {
            length = crash + 1;
        }

        let exchanges = forecaster.exchanges(seen, &start, pilot.guns.target, length);
        let sightings = forecaster.shots(seen, pilot, pilot.guns.target);
        let shots = pilot.guns.triggers.iter().map(|trigger| {
            let weapon =
                pilot.car().and_then(|car| trigger.lead(seen, car)).unwrap_or(trigger.battery.weapons[0]);
            sightings.get(weapon.0).cloned().unwrap_or(Sighting { shot: Err(Refusal::NoCar), waits: None })
        });
        let (own, powers) = (pilot.person(), seen.setup.character(pilot.player()).powers());
        let attempts =
            powers.map(|it| (it, forecaster.attempt(own.player, pilot.casting(seen, it)))).collect();
        let try_out = |(tool, gear)| {
            (tool, forecaster.try_out(own, pilot.wishes().gear.wielding(tool, gear, pilot.guns.target)))
        };
        let tools = seen.setup.pack(own).tools().map(try_out).collect();
        let mut soon = forecast.frames.iter().take(WARNING_PHASES).flat_map(|frame| &frame.events);
        let is_run_down =
            soon.any(|event| matches!(event, Event::Collided { with, .. } if *with == Body::Person(own)));
        let length = length.min(forecast.frames.len());
        Self {
            forecast,
            length,
            ghost: ghost.unwrap_or(length).min(length),
            steps: scout.steps,
            fan,
            crash,
            warning,
            exchanges,
            shots: shots.collect(),
            attempts,
            tools,
            is_run_down,
        }
    }

    /// The control rolls on the drawn path.
    pub(crate) fn risks(&self) -> impl Iterator<Item = &Risk> {
        self.forecast.risks.iter().filter(|risk| risk.frame < self.length)
    }

    /// The battery with the best odds, and those odds.
    pub(crate) fn best_shot(&self) -> Option<(usize, Chance)> {
        let chances = self
            .shots
            .iter()
            .enumerate()
            .filter_map(|(index, it)| Some((index, it.shot.as_ref().ok()?.odds.chance())));
        chances.rev().max_by(|a, b| a.1.0.total_cmp(&b.1.0))
    }
}
