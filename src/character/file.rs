//! Characters in files: on their own, or inside a scenario.

use serde::Deserialize;
use toml::Spanned;
use toml_edit::{Array, InlineTable, Value};

use super::{Ability, Character, Mutant, POINTS_A_LEVEL, Skills};
use crate::files::{FileError, Name, Source, Whole, rewrite};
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
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SkillsFile {
    driver: Option<Spanned<Whole>>,
    gunner: Option<Spanned<Whole>>,
    cyclist: Option<Spanned<Whole>>,
    handgunner: Option<Spanned<Whole>>,
    mutant: Option<Spanned<f32>>,
}

impl CharacterFile {
    pub(crate) fn read(&self, source: &Source) -> Result<Character, FileError> {
        let level = |level: &Option<Spanned<Whole>>| {
            Ok::<_, FileError>(Some(
                source.whole_within(level.as_ref(), 0..=HIGHEST_SKILL)?.map_or(0, i32::from),
            ))
        };
        let SkillsFile { driver, gunner, cyclist, handgunner, .. } = &self.skills;
        let mut skills =
            Skills { driver: level(driver)?, gunner: level(gunner)?, handgunner: level(handgunner)? };
        // Any character may have it, though nothing in a car calls on it.
        level(cyclist)?;
        for name in &self.untrained {
            let all = [
                ("driver", &mut skills.driver),
                ("gunner", &mut skills.gunner),
                ("handgunner", &mut skills.handgunner),
            ];
            *source.choose("skill", name, all)? = None;
        }
        Ok(Character {
            name: source.line_of_text(self.name.as_ref())?.unwrap_or_default(),
            about: source.line_of_text(self.about.as_ref())?.unwrap_or_default(),
            skills,
            mutant: self.mutant(source)?,
        })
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
        let level = match &self.skills.mutant {
            Some(level) if !(0.0..f32::from(HIGHEST_SKILL + 1)).contains(level.get_ref()) => {
                return Err(source
                    .error(level, format!("this should be from 0 to {HIGHEST_SKILL}, such as 1 or 1.5")));
            }
            level => level.as_ref().map_or(0.0, |level| *level.get_ref()),
        };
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
        let levels = [
            ("driver", self.skills.driver),
            ("gunner", self.skills.gunner),
            ("handgunner", self.skills.handgunner),
        ];
        let mut skills: InlineTable =
            levels.iter().filter_map(|&(name, level)| Some((name, i64::from(level?)))).collect();
        let untrained: Array =
            levels.iter().filter(|(_, level)| level.is_none()).map(|&(name, _)| name).collect();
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
        let keys: [(&str, Value, bool); 9] = [
            ("format", 1.into(), true),
            ("name", self.name.trim().into(), true),
            ("about", self.about.trim().into(), !self.about.trim().is_empty()),
            ("skills", skills.into(), true),
            ("untrained", untrained.clone().into(), !untrained.is_empty()),
            ("powers", names(&mutant.powers).into(), !mutant.powers.is_empty()),
            ("extra_endurance", i64::from(mutant.endurance_picks).into(), mutant.endurance_picks > 0),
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
