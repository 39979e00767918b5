//! Characters, their picks, and their files.

use super::{Character, fizzle};
use crate::files::{Shelf, Source};
use crate::rules::{Dollars, Endurance};

fn character(keys: &str) -> Character {
    Character::read(&Source::new("test", &format!("format = 1\n{keys}"))).unwrap()
}

/// POW-02, POW-03, POW-06, POW-30
#[test]
fn skill_points_give_the_level_the_picks_the_endurance_and_the_budget_cut() {
    for (keys, level, picks, endurance, cut) in [
        ("powers = ['fireball']", 0, (1, 2), 12, 5000),
        (
            "skills = { mutant = 1.2 }\npowers = ['force-field', 'Lightning']\nextra_endurance = 2",
            1,
            (4, 4),
            36,
            10_000,
        ),
        (
            "skills = { mutant = 1 }\npowers = ['energy blast']\naim = ['energy-blast', 'energy-blast']",
            1,
            (3, 4),
            24,
            10_000,
        ),
        ("powers = ['armor']\narmor = 2", 0, (1, 2), 6, 5000),
    ] {
        let (character, expected) = (character(keys), (level, picks, Endurance(endurance), Dollars(cut)));
        let mutant = character.mutant.as_ref().unwrap();
        assert_eq!(
            (mutant.level(), mutant.picks(), mutant.most_endurance(), character.budget_cut()),
            expected
        );
        assert_eq!(character.problems(), [""; 0]);
    }
}

/// POW-06
#[test]
fn too_many_picks_and_aim_without_the_power_are_named() {
    for (keys, words) in [
        ("powers = ['fireball', 'tornado']\nextra_endurance = 1", "3 picks"),
        ("powers = ['tornado']\naim = ['tornado']", "not a weapon power"),
        ("powers = ['armor']\narmor = 5", "more endurance"),
    ] {
        assert!(matches!(&character(keys).problems()[..], [only] if only.contains(words)), "{keys}");
    }
}

/// POW-12
#[test]
fn the_chance_to_activate_follows_the_endurance_that_is_left() {
    let ways = |left| (fizzle(Endurance(left)).chance().otherwise().0 * 36.0).round();
    assert_eq!([3, 8, 12].map(ways), [10.0, 26.0, 36.0]);
}

#[test]
fn stock_characters_are_legal_and_a_changed_one_keeps_its_comments() {
    for (name, source) in Shelf::Characters.all() {
        let mut character = Character::read_legal(&source).unwrap();
        assert_eq!(Character::read(&Source::new(&name, &character.to_text(None))).unwrap(), character);
        character.skills.gunner = None;
        let text = character.to_text(Some(&Source::new(&name, &format!("# Mine.\n{}", source.text()))));
        assert!(text.starts_with("# Mine."));
        assert_eq!(Character::read(&Source::new(&name, &text)).unwrap(), character);
    }
}
