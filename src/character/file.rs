//! Characters in files: on their own, or inside a scenario.

use serde::Deserialize;
use toml::Spanned;
use toml_edit::{Array, InlineTable, Value};

use super::{Ability, Character, MOST_GEAR, Mutant, POINTS_A_LEVEL, Skills};
use crate::files::{FileError, Name, Source, Whole, rewrite};
use crate::garage::Gear;
use crate::rules::Points;

const HIGHEST_SKILL: u16 = 9;
const MOST_PICKS: u16 = 20;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CharacterFile {
    #[serde(rename = "format")]
    _format: Whole,
    name: Option<Name>,
    about: Option<Name>,
    skills: SkillsFile,
    untrained: Vec<Name>,
    powers: Vec<Name>,
    extra_endurance: Option<Spanned<Whole>>,
    aim: Vec<Name>,
    armor: Option<Spanned<Whole>>,
    gear: Vec<Name>,
}

/// A level, with any spare points toward the next as tenths.
type Level = Option<Spanned<f32>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SkillsFile {
    driver: Level,
    gunner: Level,
    handgunner: Level,
    running: Level,
    body_building: Level,
    explosives: Level,
    mutant: Level,
    area_knowledge: Level,
    climbing: Level,
    computer_tech: Level,
    cyclist: Level,
    mechanic: Level,
    paramedic: Level,
}

fn read_level(source: &Source, level: &Level) -> Result<Option<f32>, FileError> {
    match level {
        Some(level) if !(0.0..f32::from(HIGHEST_SKILL + 1)).contains(level.get_ref()) => {
            Err(source.error(level, format!("this should be from 0 to {HIGHEST_SKILL}, such as 1 or 1.5")))
        }
        level => Ok(level.as_ref().map(|level| *level.get_ref())),
    }
}

impl CharacterFile {
    pub(crate) fn read(&self, source: &Source) -> Result<Character, FileError> {
        if let Some(extra) = self.gear.get(MOST_GEAR) {
            return Err(source.error(extra, format!("a character has at most {MOST_GEAR} pieces of gear")));
        }
        let piece = |name| source.choose("gear", name, Gear::all().map(|gear| (gear.name(), gear))).cloned();
        Ok(Character {
            name: source.line_of_text(self.name.as_ref())?.unwrap_or_default(),
            about: source.line_of_text(self.about.as_ref())?.unwrap_or_default(),
            skills: self.skills(source)?,
            mutant: self.mutant(source)?,
            gear: self.gear.iter().map(piece).collect::<Result<_, _>>()?,
            lore: self.lore(source)?,
        })
    }

    fn skills(&self, source: &Source) -> Result<Skills, FileError> {
        let SkillsFile { driver, gunner, handgunner, running, body_building, explosives, cyclist, .. } =
            &self.skills;
        let mut skills = Skills::default();
        let given = [driver, gunner, handgunner, running, body_building, explosives, cyclist];
        for ((_, level), given) in skills.keyed().into_iter().zip(given) {
            *level = read_level(source, given)?.map(|level| level as i32).or(*level);
        }
        for name in &self.untrained {
            *source.choose("skill", name, skills.keyed())? = None;
        }
        Ok(skills)
    }

    fn lore(&self, source: &Source) -> Result<Vec<(String, f32)>, FileError> {
        let all = [
            ("area_knowledge", &self.skills.area_knowledge),
            ("climbing", &self.skills.climbing),
            ("computer_tech", &self.skills.computer_tech),
            ("mechanic", &self.skills.mechanic),
            ("paramedic", &self.skills.paramedic),
        ];
        let known =
            |(key, level): (&str, _)| Ok(read_level(source, level)?.map(|level| (key.to_owned(), level)));
        all.into_iter().map(known).filter_map(Result::transpose).collect()
    }

    /// Powers imply Mutant +0.
    fn mutant(&self, source: &Source) -> Result<Option<Mutant>, FileError> {
        let named = |names: &[Name]| match names.get(usize::from(MOST_PICKS)) {
            Some(extra) => {
                Err(source.error(extra, format!("this list can have at most {MOST_PICKS} entries")))
            }
            None => names
                .iter()
                .map(|name| source.choose("power", name, Ability::named()))
                .collect::<Result<Vec<_>, _>>(),
        };
        let powers = named(&self.powers)?;
        if let Some(index) = (0..powers.len()).find(|&index| powers[..index].contains(&powers[index])) {
            return Err(source.error(&self.powers[index], "this power is listed twice"));
        }
        let level = read_level(source, &self.skills.mutant)?.unwrap_or(0.0);
        let count = |count: &Option<Spanned<Whole>>| source.whole_within(count.as_ref(), 0..=MOST_PICKS);
        let mutant = Mutant {
            points: ((level + 1.0) * POINTS_A_LEVEL as f32).round() as u32,
            endurance_picks: count(&self.extra_endurance)?.unwrap_or(0).into(),
            aim: named(&self.aim)?,
            armor: Points(count(&self.armor)?.map_or(powers.contains(&Ability::Armor).into(), i32::from)),
            powers,
        };
        Ok((self.skills.mutant.is_some() || mutant != Mutant::default()).then_some(mutant))
    }
}

impl Character {
    /// Reads a character file, legal or not.
    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        let character = source.parse::<CharacterFile>()?.read(source)?;
        Ok(Self { name: if character.name.is_empty() { source.stem() } else { character.name }, ..character })
    }

    pub(crate) fn read_legal(source: &Source) -> Result<Self, FileError> {
        let character = Self::read(source)?;
        match character.problems().join(" ") {
            problems if problems.is_empty() => Ok(character),
            problems => Err(FileError::new(&source.label, format!("is an illegal character. {problems}"))),
        }
    }

    /// Its file: `original` with the changes in it, comments and all, or else a new one.
    pub(crate) fn to_text(&self, original: Option<&Source>) -> String {
        let before =
            original.and_then(|source| Self::read(source).ok()).map(|it| it.keys()).unwrap_or_default();
        rewrite(original.map_or("", Source::text), &before, &self.keys())
    }

    fn keys(&self) -> InlineTable {
        let (mut own, mut usual) = (self.skills, Skills::default());
        let (mut skills, mut untrained) = (InlineTable::new(), Array::new());
        for ((key, level), (_, usual)) in own.keyed().into_iter().zip(usual.keyed()) {
            match *level {
                Some(level) => drop(skills.insert(key, i64::from(level).into())),
                None => untrained.extend(usual.map(|_| key)),
            }
        }
        skills.extend(self.lore.iter().map(|(key, level)| (key, (f64::from(*level) * 10.0).round() / 10.0)));
        let mutant = self.mutant.clone().unwrap_or_default();
        if self.mutant.is_some() {
            skills.insert(
                "mutant",
                (f64::from(mutant.points - POINTS_A_LEVEL) / f64::from(POINTS_A_LEVEL)).into(),
            );
        }
        let names = |powers: &[Ability]| {
            Array::from_iter(powers.iter().map(|it| heck::AsKebabCase(it.to_string()).to_string()))
        };
        let keys: [(&str, Value, bool); 10] = [
            ("format", 1.into(), true),
            ("name", self.name.trim().into(), true),
            ("about", self.about.trim().into(), !self.about.trim().is_empty()),
            ("skills", skills.into(), true),
            ("untrained", untrained.clone().into(), !untrained.is_empty()),
            ("powers", names(&mutant.powers).into(), !mutant.powers.is_empty()),
            ("extra_endurance", i64::from(mutant.endurance_picks).into(), mutant.endurance_picks > 0),
            ("gear", Array::from_iter(self.gear.iter().map(Gear::name)).into(), !self.gear.is_empty()),
            ("aim", names(&mutant.aim).into(), !mutant.aim.is_empty()),
            (
                "armor",
                i64::from(mutant.armor.0).into(),
                mutant.armor.any() || mutant.powers.contains(&Ability::Armor),
            ),
        ];
        keys.into_iter().filter(|(.., is_needed)| *is_needed).map(|(key, value, _)| (key, value)).collect()
    }
}
