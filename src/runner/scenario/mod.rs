//! Reads a scenario: a match set up in full.

mod cars;
mod checks;
mod goals;
mod orders;

use serde::Deserialize;
use toml::Spanned;

use super::Lineup;
use super::lineup::{NO_RACING_ON_FOOT, NOT_A_CIRCUIT};
use crate::arena::Arena;
use crate::files::{FileError, Name, Shelf, Source, Whole, title};
use crate::rules::chart::PHASES;
use crate::rules::{Rules, Tick, Weather, rubber};
use crate::runner::starts::why_barred;
use crate::sim::Contest;
use crate::sim::{Goal, Mission, Setup, Style, Task};
use cars::{CarFile, read_car};
use checks::{LONGEST_LIST, given, refuse};
use goals::GoalFile;

/// In characters.
const LONGEST_BRIEFING: usize = 1200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioFile {
    #[serde(rename = "format")]
    _format: Whole,
    name: Option<Name>,
    about: Option<Name>,
    rules: Option<Name>,
    arena: Name,
    event: Option<Name>,
    seconds: Option<Spanned<f32>>,
    laps: Option<Spanned<Whole>>,
    dice: Option<Spanned<Vec<Spanned<Whole>>>>,
    league: Option<Spanned<bool>>,
    concussion: Option<Spanned<bool>>,
    on_foot: Option<Spanned<bool>>,
    gated_powers: Option<Spanned<bool>>,
    build_dice: Option<Spanned<Whole>>,
    rockets: Option<Spanned<Whole>>,
    hit_cap: Option<Spanned<toml::Value>>,
    weather: Option<Name>,
    cars: Spanned<Vec<CarFile>>,
    briefing: Option<Name>,
    goals: Option<Spanned<Vec<GoalFile>>>,
    lesson: Option<Spanned<bool>>,
    order: Option<Whole>,
}

/// What a list says of a scenario.
#[derive(Clone)]
pub(crate) struct Billing {
    pub name: String,
    pub about: String,
    /// Its place among the others.
    pub order: u16,
}

pub(crate) fn billing(source: &Source) -> Result<Billing, FileError> {
    let file: ScenarioFile = source.parse()?;
    Ok(Billing {
        name: source.line_of_text(file.name.as_ref())?.unwrap_or_else(|| title(&source.stem())),
        about: source.line_of_text(file.about.as_ref().or(file.name.as_ref()))?.unwrap_or_default(),
        order: file.order.map_or(u16::MAX, |order| order.0),
    })
}

pub(crate) fn read_scenario(source: &Source, seed: u64) -> Result<Setup, FileError> {
    let file: ScenarioFile = source.parse()?;
    let rules = file
        .rules
        .as_ref()
        .map_or(Ok(Rules::default()), |name| source.choose("rule set", name, Rules::named()))?;
    let rubber = (rules == Rules::BurningRubber).then(|| read_rubber(source, &file)).transpose()?;
    billing(source)?;
    refuse_idle_keys(source, &file, rubber.is_some())?;
    let mut arena = Arena::read(
        &Shelf::Arenas
            .open(file.arena.get_ref(), &source.folder, |cause| source.error(&file.arena, cause))?,
    )?;
    if let Some(name) = &file.weather {
        arena.weather = source.choose("weather", name, Weather::named())?;
    }
    if !(1..=Setup::MOST_CARS).contains(&file.cars.get_ref().len()) {
        return Err(source.error(&file.cars, format!("a scenario has from 1 to {} cars", Setup::MOST_CARS)));
    }
    let laps = source.whole_within(file.laps.as_ref(), 1..=Setup::MOST_LAPS as u16)?.map(u32::from);
    if laps.is_some() && !arena.is_circuit() {
        return Err(source.error(&file.arena, NOT_A_CIRCUIT));
    }
    let mut setup = Setup {
        rules: rules.phased(),
        rubber,
        target: None,
        laps,
        season: None,
        arena,
        entries: Vec::new(),
        seed,
        dice: file
            .dice
            .as_ref()
            .map_or(Ok(Vec::new()), |dice| read_dice(source, dice, if rubber.is_some() { 8 } else { 6 }))?,
        last_phase: read_limit(source, file.seconds.as_ref(), laps)?,
        keep_moving: set_to(true, &file.league).is_some(),
        concussion: set_to(false, &file.concussion).is_none(),
        stalemate: false,
        style: Style::default(),
        series: None,
        on_foot: set_to(true, &file.on_foot).is_some(),
        gated_powers: set_to(true, &file.gated_powers).is_some(),
        mission: None,
        is_practice: false,
    };
    for car in file.cars.get_ref() {
        let entry = read_car(source, car, &setup)?;
        setup.on_foot |= entry.vehicle.is_none();
        setup.entries.push(entry);
    }
    refuse(
        source,
        [(
            set_to(false, &file.on_foot),
            setup.on_foot,
            "someone starts on foot, so `on_foot` cannot be false",
        )],
    )?;
    if let Some(name) = &file.event {
        let event = source.choose("event", name, Contest::named())?;
        refuse(
            source,
            [(
                given(&file.event),
                laps.is_some() || rubber.is_some(),
                "`event` is for duels under cornell or classic",
            )],
        )?;
        if event == Contest::Gates {
            let barred = setup.entries.iter().find_map(|it| why_barred(&it.vehicle, &setup.arena, false));
            barred.map_or(Ok(()), |cause| Err(source.error(name, cause)))?;
            setup.add_gates().map_err(|cause| source.error(name, cause))?;
        }
    }
    setup.mission = read_mission(source, &file, &setup)?;
    Ok(setup)
}

fn set_to(wanted: bool, switch: &Option<Spanned<bool>>) -> Option<usize> {
    given(switch).filter(|_| switch.as_ref().is_some_and(|it| *it.get_ref() == wanted))
}

fn refuse_idle_keys(source: &Source, file: &ScenarioFile, is_rubber: bool) -> Result<(), FileError> {
    let only_rubber = "this goes with `rules = \"burning-rubber\"`";
    refuse(
        source,
        [
            (given(&file.weather), is_rubber, "burning-rubber has no weather"),
            (set_to(true, &file.league), is_rubber, "burning-rubber has no league rules"),
            (set_to(true, &file.concussion), is_rubber, "burning-rubber has no concussion"),
            (set_to(true, &file.gated_powers), is_rubber, "burning-rubber has no powers"),
            (set_to(true, &file.on_foot), is_rubber, "burning-rubber has nobody on foot"),
            (set_to(true, &file.on_foot), file.laps.is_some(), NO_RACING_ON_FOOT),
            (set_to(true, &file.lesson), file.goals.is_none(), "`lesson` goes with `goals`"),
            (given(&file.build_dice), !is_rubber, only_rubber),
            (given(&file.rockets), !is_rubber, only_rubber),
            (given(&file.hit_cap), !is_rubber, only_rubber),
        ],
    )
}

fn read_rubber(source: &Source, file: &ScenarioFile) -> Result<rubber::Settings, FileError> {
    let usual = rubber::Settings::default();
    let count = |number: &Option<Spanned<Whole>>, least, most: u8| {
        source.whole_within(number.as_ref(), least..=most.into()).map(|it| it.map(|count| count as u8))
    };
    let hit_cap = file.hit_cap.as_ref().map(|cap| {
        let text = cap.get_ref().as_str().map_or_else(|| cap.get_ref().to_string(), str::to_owned);
        rubber::Settings::hit_cap(&text).map_err(|cause| source.error(cap, cause))
    });
    Ok(rubber::Settings {
        dice: count(&file.build_dice, 1, rubber::Settings::MOST_DICE)?.unwrap_or(usual.dice),
        rockets: count(&file.rockets, 0, rubber::Settings::MOST_ROCKETS)?.unwrap_or(usual.rockets),
        hit_cap: hit_cap.unwrap_or(Ok(usual.hit_cap))?,
    })
}

fn read_mission(source: &Source, file: &ScenarioFile, setup: &Setup) -> Result<Option<Mission>, FileError> {
    let Some(goals) = &file.goals else {
        return file
            .briefing
            .as_ref()
            .map_or(Ok(None), |text| Err(source.error(text, "a `briefing` goes with `goals`")));
    };
    let briefing = file.briefing.as_ref().map_or("", |text| text.get_ref().trim());
    if !(1..=LONGEST_LIST).contains(&goals.get_ref().len()) {
        return Err(source.error(goals, format!("a mission has from 1 to {LONGEST_LIST} goals")));
    } else if let Some(text) = file.briefing.as_ref().filter(|_| briefing.chars().count() > LONGEST_BRIEFING)
    {
        return Err(source.error(text, format!("a briefing has at most {LONGEST_BRIEFING} characters")));
    }
    // Lines are joined, and a blank one parts two paragraphs.
    let lines: Vec<&str> = briefing.lines().map(str::trim).collect();
    let paragraphs =
        lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()).map(|lines| lines.join(" "));
    let read: Vec<Goal> =
        goals.get_ref().iter().map(|goal| goal.read(source, setup)).collect::<Result<_, _>>()?;
    let suits_the_dice = |goal: &Goal| {
        !goal.cleanly
            && matches!(
                goal.task,
                Task::Reach { .. } | Task::Hit { with: None, .. } | Task::Lap | Task::Finish(_)
            )
    };
    if setup.rubber.is_some() && !read.iter().all(suits_the_dice) {
        return Err(
            source.error(goals, "under burning-rubber, a goal is a plain `reach`, `hit`, `lap` or `finish`")
        );
    }
    Ok(Some(Mission {
        name: billing(source)?.name,
        briefing: paragraphs.collect::<Vec<_>>().join("\n\n"),
        goals: read,
        is_lesson: set_to(true, &file.lesson).is_some(),
    }))
}

fn read_limit(source: &Source, seconds: Option<&Spanned<f32>>, laps: Option<u32>) -> Result<Tick, FileError> {
    let Some(seconds) = seconds else {
        return Ok(Tick(laps.map_or(Lineup::USUAL_SECONDS, Lineup::seconds_for) * PHASES));
    };
    let phases = (seconds.get_ref() * PHASES as f32).round();
    if !(1.0..=(Lineup::MOST_SECONDS * PHASES) as f32).contains(&phases) {
        return Err(
            source.error(seconds, format!("the time limit is from 0.2 to {} seconds", Lineup::MOST_SECONDS))
        );
    }
    Ok(Tick(phases as u32))
}

fn read_dice(source: &Source, dice: &Spanned<Vec<Spanned<Whole>>>, sides: u16) -> Result<Vec<u8>, FileError> {
    if dice.get_ref().is_empty() {
        return Err(source.error(dice, "list at least one die, or leave `dice` out"));
    }
    dice.get_ref()
        .iter()
        .map(|die| Ok(source.whole_within(Some(die), 1..=sides)?.unwrap_or(1) as u8))
        .collect()
}
