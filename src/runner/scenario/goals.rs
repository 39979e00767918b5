//! The goals of a scenario.

use serde::Deserialize;
use toml::Spanned;

use super::checks::{open_point, read_altitude};
use crate::character::Ability;
use crate::files::{FileError, Name, Source, Whole};
use crate::rules::GatePoints;
use crate::rules::{Mount, Seconds, Speed};
use crate::sim::{Goal, Mission, PlayerId, Setup, Task, Zone};

const USUAL_RADIUS: f32 = 2.0;

type Point = Spanned<Vec<f32>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { kind = \"survive\", seconds = 30 }")]
pub(super) struct GoalFile {
    kind: Name,
    text: Option<Name>,
    #[serde(default)]
    cleanly: bool,
    seconds: Option<Spanned<f32>>,
    inches: Option<Spanned<f32>>,
    car: Option<Spanned<Whole>>,
    cars: Option<Vec<Spanned<Whole>>>,
    at: Option<Point>,
    before: Option<Point>,
    radius: Option<Spanned<f32>>,
    least_speed: Option<Speed>,
    most_speed: Option<Speed>,
    altitude: Option<Spanned<Whole>>,
    times: Option<Spanned<Whole>>,
    side: Option<Name>,
    power: Option<Name>,
    place: Option<Spanned<Whole>>,
    points: Option<Spanned<Whole>>,
}

/// Each kind with the keys that it takes.
const KINDS: [(&str, &[&str]); 14] = [
    ("survive", &["seconds"]),
    ("escape", &["inches"]),
    ("escort", &["car", "at", "radius"]),
    ("destroy", &["cars", "before", "radius"]),
    ("stop", &["cars", "before", "radius"]),
    ("reach", &["at", "radius", "least_speed", "most_speed", "altitude"]),
    ("pause", &[]),
    ("skid", &[]),
    ("hit", &["times", "side"]),
    ("ram", &["least_speed"]),
    ("use", &["power"]),
    ("score", &["points"]),
    ("lap", &[]),
    ("finish", &["place"]),
];

impl GoalFile {
    pub(super) fn read(&self, source: &Source, setup: &Setup) -> Result<Goal, FileError> {
        let (kind, keys) = source.choose("kind of goal", &self.kind, KINDS.map(|it| (it.0, it)))?;
        if let Some(stray) = self.keys().find(|key| !keys.contains(key)) {
            return Err(source.error(&self.kind, format!("a `{kind}` goal has no `{stray}`")));
        }
        let (task, usual_text) = self.task(kind, source, setup)?;
        if let Some(cause) = self.why_hopeless(&task, setup) {
            return Err(source.error(&self.kind, cause));
        }
        Ok(Goal {
            text: source.line_of_text(self.text.as_ref())?.unwrap_or(usual_text),
            task,
            cleanly: self.cleanly,
        })
    }

    fn why_hopeless(&self, task: &Task, setup: &Setup) -> Option<String> {
        let hero = &setup.entries[Mission::HERO.index()];
        Some(match *task {
            Task::Survive(seconds) if seconds.0 > setup.last_phase.end().0 + 0.01 => {
                "this is longer than the scenario's `seconds`".to_owned()
            }
            Task::Reach { altitude: Some(_), .. }
                if !setup.entry(Mission::HERO).vehicle.build.class.is_an_aircraft() =>
            {
                "only an aircraft has an `altitude`, and the first car is none".to_owned()
            }
            Task::Reach { speeds: [least, most], .. } if most < least.max(Speed::ZERO) => {
                "`most_speed` has to be at least `least_speed`, and at least 0".to_owned()
            }
            Task::Escort { car, .. } if !setup.are_allies(car, Mission::HERO) => {
                format!("car {car} needs the same `team` as the first car, or it will fight it")
            }
            Task::Destroy { before: None, .. } if self.radius.is_some() => {
                "`radius` goes with `before`".to_owned()
            }
            Task::Use(power) if hero.character.powers().all(|it| it != power) => {
                format!("the first car's character does not have {power}")
            }
            Task::Hit { with: Some(mount), .. }
                if hero.vehicle.weapons.iter().all(|it| it.mount != mount) =>
            {
                format!("the first car has no {mount} weapon")
            }
            _ => return None,
        })
    }

    fn keys(&self) -> impl Iterator<Item = &'static str> {
        let all = [
            ("seconds", self.seconds.is_some()),
            ("inches", self.inches.is_some()),
            ("car", self.car.is_some()),
            ("cars", self.cars.is_some()),
            ("at", self.at.is_some()),
            ("before", self.before.is_some()),
            ("radius", self.radius.is_some()),
            ("least_speed", self.least_speed.is_some()),
            ("most_speed", self.most_speed.is_some()),
            ("altitude", self.altitude.is_some()),
            ("times", self.times.is_some()),
            ("side", self.side.is_some()),
            ("power", self.power.is_some()),
            ("place", self.place.is_some()),
            ("points", self.points.is_some()),
        ];
        all.into_iter().filter(|key| key.1).map(|key| key.0)
    }

    /// With what to call it if the file does not say.
    fn task(&self, kind: &str, source: &Source, setup: &Setup) -> Result<(Task, String), FileError> {
        let lacks = |key: &str| source.error(&self.kind, format!("a `{kind}` goal needs `{key}`"));
        let amount = |number: &Spanned<f32>| match *number.get_ref() {
            amount @ 0.1..=10_000.0 => Ok(amount),
            _ => Err(source.error(number, "this should be from 0.1 to 10000")),
        };
        let zone = |point: &Point| {
            let at = open_point(source, point, &setup.arena)?;
            Ok::<_, FileError>(Zone { at, radius: self.radius.as_ref().map_or(Ok(USUAL_RADIUS), amount)? })
        };
        let other_car = |number: &Spanned<Whole>| match u8::try_from(number.get_ref().0).map(PlayerId) {
            Ok(car) if car != Mission::HERO && setup.player_ids().any(|it| it == car) => Ok(car),
            _ => Err(source.error(number, "this should be the number of a car other than the first")),
        };
        let speeds = [self.least_speed.unwrap_or(Speed::ZERO), self.most_speed.unwrap_or(Speed::FASTEST)];
        Ok(match kind {
            "survive" => {
                let seconds = amount(self.seconds.as_ref().ok_or_else(|| lacks("seconds"))?)?;
                (Task::Survive(Seconds(seconds)), format!("Survive for {seconds} seconds"))
            }
            "escape" => {
                let inches = amount(self.inches.as_ref().ok_or_else(|| lacks("inches"))?)?;
                (Task::Escape(inches), format!("Get {inches}\" clear of every rival"))
            }
            "escort" => {
                let car = other_car(self.car.as_ref().ok_or_else(|| lacks("car"))?)?;
                let to = zone(self.at.as_ref().ok_or_else(|| lacks("at"))?)?;
                (Task::Escort { car, to }, format!("See {} to the ring", setup.name(car)))
            }
            "destroy" | "stop" => {
                let rivals =
                    || Ok(setup.player_ids().filter(|&car| !setup.are_allies(car, Mission::HERO)).collect());
                let cars: Vec<PlayerId> =
                    self.cars.as_ref().map_or_else(rivals, |cars| cars.iter().map(other_car).collect())?;
                let names = cars.iter().map(|&car| setup.name(car)).collect::<Vec<_>>().join(", ");
                if cars.is_empty() {
                    return Err(lacks("cars"));
                }
                let (or_stop, before) = (kind == "stop", self.before.as_ref().map(zone).transpose()?);
                (
                    Task::Destroy { cars, or_stop, before },
                    format!("{} {names}", if or_stop { "Stop" } else { "Knock out" }),
                )
            }
            "reach" => {
                let zone = zone(self.at.as_ref().ok_or_else(|| lacks("at"))?)?;
                let altitude = read_altitude(source, self.altitude.as_ref(), setup)?;
                (Task::Reach { zone, speeds, altitude }, "Reach the ring".to_owned())
            }
            "pause" => (Task::Pause, "Pause the game".to_owned()),
            "skid" => (Task::LoseControl, "Lose control".to_owned()),
            "hit" => {
                let times = source.whole_within(self.times.as_ref(), 1..=u16::MAX)?.unwrap_or(1).into();
                let with = self
                    .side
                    .as_ref()
                    .map(|side| source.choose("side", side, Mount::ALL.map(|it| (it.to_string(), it))));
                (Task::Hit { times, with: with.transpose()? }, "Hit a rival".to_owned())
            }
            "ram" => (Task::Ram(speeds[0]), "Ram a car".to_owned()),
            "use" => {
                let power = source.choose(
                    "power",
                    self.power.as_ref().ok_or_else(|| lacks("power"))?,
                    Ability::named(),
                )?;
                (Task::Use(power), format!("Use {power}"))
            }
            "score" if setup.target.is_none() => {
                return Err(source.error(&self.kind, "a `score` goal needs `event = \"gates\"`"));
            }
            "score" => {
                let points =
                    source.whole_within(self.points.as_ref(), 1..=999)?.ok_or_else(|| lacks("points"))?;
                (Task::Score(GatePoints(points.into())), format!("Score {points} points"))
            }
            _ if setup.laps.is_none() => {
                return Err(source
                    .error(&self.kind, format!("a `{kind}` goal needs a race: give the scenario `laps`")));
            }
            "lap" => (Task::Lap, "Drive a lap".to_owned()),
            _ => {
                let place = source.whole_within(self.place.as_ref(), 1..=Setup::MOST_CARS as u16)?;
                (Task::Finish(place.map_or(Setup::MOST_CARS, usize::from)), "Finish the race".to_owned())
            }
        })
    }
}
