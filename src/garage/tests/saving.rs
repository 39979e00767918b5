//! Saving a design over a file that someone has edited by hand.

use super::random_cars::{Tinkerer, seeds};
use super::*;
use crate::garage::Scheme;
use crate::garage::design::Covered;
use crate::rules::Points;

const INLINE: &str = r#"# About the file.
format = 1.0
name = 'Mine'   # Beside the name.
body = "Luxury"
engine = { size = 300.0, options = ["Tubular Headers"] }
tires = "solid"
back_tires = "Solid" # The same, for now.
turret = { kind = "pod", size = 2, faces = "front" }
accessories = ["Roll Cage", "ramplate", "body armor"]
links = [[1, 1, 2]]

# Above the armor.
armor = { front = 50.0, back = 20 } # Beside the armor.
extra_armor = { "Front Guards" = 3, crew = { points = 2, kind = "Metal" } }
outer_armor = [
  {
    kind = "metal", # Inside a table.
    top = 1,
  },
]
weapons = [ # Beside the bracket.
  # Above the gun.
  { kind = "Machine Gun", side = "Front" }, # Beside the gun.
  { kind = "Vulcan", side = "front" }, # Beside the Vulcan.
  { kind = "Oil Jet", side = "back" } # Beside the oil.
  # Below the last.
]
# At the end."#;

const TABLES: &str = r#"# About the file.
format = 1
body = "Luxury"
armor.front = 50.0 # Beside a dotted key.
armor.back = 20
accessories = [
  "Roll Cage", # Beside the cage.
  "ramplate", "body armor",
]

# Above the gun.
[[weapons]] # Beside a header.
kind = "Machine Gun" # Beside the gun.
side = "Front"

[weapons.armor] # Beside its armor.
points = 2
kind = "metal"

# Above the engine.
[engine]
size = 300 # Beside the size.

# Above the Vulcan.
[[weapons]]
kind = "Vulcan"
side = "front"

[tires]
kind = "solid" # Beside the tires.

[extra_armor.crew]
points = 3 # Beside the crew.

[[weapons]]
kind = "Oil Jet"
side = "back"
"#;

fn files() -> [String; 4] {
    [INLINE.to_owned(), TABLES.to_owned(), INLINE.replace('\n', "\r\n"), TABLES.replace('\n', "\r\n")]
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<&str> = text.lines().filter_map(|line| Some(line.split_once("# ")?.1)).collect();
    comments.sort_unstable();
    comments
}

/// The file after the change. It has to mean the new design, and keep its comments and line endings.
#[track_caller]
fn saved(text: &str, change: impl FnOnce(&mut Design)) -> String {
    let source = Source::new("mine.toml", text);
    let mut car = Design::read(&source, Cornell).expect(text);
    change(&mut car);
    let saved = car.rewrite(&source);
    let read = Design::read(&Source::new("mine.toml", &saved), Cornell);
    let read = read.unwrap_or_else(|error| panic!("{error}\n{text}\nbecame\n{saved}"));
    assert_eq!(
        (read.to_text(), comments(&saved)),
        (car.to_text(), comments(text)),
        "{text}\nbecame\n{saved}"
    );
    let returns = if text.contains('\r') { saved.matches('\n').count() } else { 0 };
    assert_eq!(saved.matches('\r').count(), returns);
    saved
}

#[track_caller]
fn assert_has(text: &str, lines: &str) {
    assert!(text.contains(lines), "no {lines:?} in\n{text}");
}

#[test]
fn a_file_is_untouched_if_nothing_was_changed() {
    for text in files() {
        assert_eq!(saved(&text, |_| {}), text);
    }
}

#[test]
fn a_change_leaves_the_spelling_of_everything_else() {
    let text = saved(INLINE, |car| {
        car.name = "Yours".to_owned();
        car.armor[1].points.back = Points(21);
        car.weapons[0].magazines = 1;
        car.accessories.remove(0);
    });
    assert_has(&text, "format = 1.0\nname = \"Yours\"   # Beside the name.\nbody = \"Luxury\"\n");
    assert_has(&text, "# Above the armor.\narmor = { front = 50.0, back = 21, right = 0,");
    assert_has(&text, "{ kind = \"Machine Gun\", side = \"Front\", magazines = 1 }, # Beside the gun.\n");
    assert_has(&text, "accessories = [\"ramplate\", \"body armor\"]\n");
}

#[test]
fn comments_move_with_their_entries() {
    let text = saved(INLINE, |car| car.weapons.reverse());
    let reversed = r#"weapons = [ # Beside the bracket.
  { kind = "Oil Jet", side = "back" }, # Beside the oil.
  { kind = "Vulcan", side = "front" }, # Beside the Vulcan.
  # Above the gun.
  { kind = "Machine Gun", side = "Front" } # Beside the gun.
  # Below the last.
]"#;
    assert_has(&text, reversed);
    let text = saved(TABLES, |car| car.weapons.rotate_left(1));
    assert_has(&text, "# Above the Vulcan.\n[[weapons]]\nkind = \"Vulcan\"");
    assert_has(&text, "side = \"Front\"\n\n[weapons.armor] # Beside its armor.");
}

#[test]
fn the_comment_of_a_removed_entry_goes_to_the_end_and_a_new_entry_gets_a_line() {
    let text = saved(INLINE, |car| car.remove_weapon(1));
    assert_has(&text, "side = \"Front\" }, # Beside the gun.\n");
    assert!(text.ends_with("# Beside the Vulcan.\n"), "{text}");
    let text = saved(INLINE, |car| car.weapons.push(car.weapons[1]));
    assert_has(&text, "}, # Beside the oil.\n  { kind = \"vulcan\", side = \"front\" }\n  # Below the last.");
}

#[test]
fn a_table_that_has_become_one_value_is_written_as_one() {
    let text = saved(TABLES, |car| car.covers[Covered::Crew as usize].points = Points(4));
    assert_has(&text, "\ncrew = 4\n");
}

#[test]
fn a_link_that_named_a_weapon_twice_is_written_afresh() {
    assert_has(&saved(INLINE, |car| car.links[0].weapons.push(2)), "links = [[1, 2, 3]]");
}

#[test]
fn a_file_that_is_no_design_is_replaced_but_for_its_comments() {
    for text in ["# Kept.\nbody = = 3", "# Kept.\nformat = 1\nbdoy = 'van'\n[engine]\nsize = 3"] {
        let saved = design(Classic, "").rewrite(&Source::new("mine.toml", text));
        assert_eq!(Sheet::read(&Source::new("mine.toml", &saved), Classic).unwrap().vehicle, built(""));
        assert_eq!(comments(&saved), ["Kept."]);
    }
}

#[test]
fn a_file_saved_again_and_again_after_random_changes_always_means_the_new_design() {
    for seed in seeds(0..40) {
        let (mut tinkerer, mut text) = (Tinkerer::new(seed), files()[seed as usize % 4].clone());
        for changes in [1, 3, 10, 30, 2] {
            text = saved(&text, |car| (0..changes).for_each(|_| tinkerer.change(car)));
        }
    }
}

#[test]
fn a_paint_scheme_is_saved_and_reaches_the_vehicle_and_changes_nothing_else() {
    let read = |text: &str| Design::read(&Source::new("mine.toml", text), RuleSet::Cornell);
    let plain = read(INLINE).unwrap();
    for paint in Scheme::ALL {
        let saved = read(&Design { paint, ..plain.clone() }.to_text()).unwrap();
        assert_eq!(saved.work_out(), Vehicle { paint, ..plain.work_out() });
    }
    let error = read(&INLINE.replace("body =", "paint = 'flams'\nbody =")).err().unwrap().to_string();
    assert!(error.contains("line 4") && error.contains("`flames`"), "{error}");
}
