//! The garage's draft and its lists, without a window.

use super::bare_car;
use super::draft::Draft;
use super::part_picker::PartPicker;
use crate::files::{Shelf, Source};
use crate::garage::design::Place;
use crate::garage::{Design, Slot, legal_vehicle};
use crate::rules::{Points, RuleSet, Section};
use crate::runner::{Session, Trial, trial};
use crate::sim::VehicleId;
use crate::store::{Home, KeptDraft};

fn fit(draft: &mut Draft, slot: Slot, name: &str) {
    draft.design = draft.design.offers(slot).into_iter().find(|offer| offer.name == name).unwrap().design;
    draft.settle(false);
}

#[test]
fn every_archetype_is_legal_in_both_rule_sets_and_can_be_driven() {
    for ((name, source), (_, rules)) in
        Shelf::Archetypes.all().iter().flat_map(|it| RuleSet::NAMED.map(|rules| (it, rules)))
    {
        let vehicle = legal_vehicle(source, rules).unwrap();
        let mut session = Session::new(trial(&vehicle, rules, Trial::Target, 0).unwrap().into());
        let frame = session.step(Vec::new());
        assert!(
            !frame.cars[VehicleId(1)].path.is_empty() && frame.cars[VehicleId(2)].path.is_empty(),
            "{name}"
        );
    }
}

#[test]
fn a_drag_is_one_step_of_undo_and_a_new_edit_ends_redo() {
    let mut draft = Draft::new(bare_car(), None);
    for points in 1..=20 {
        draft.design.armor[0].points.front = Points(points);
        draft.settle(true);
    }
    draft.settle(false);
    fit(&mut draft, Slot::Weapon(Section::Main, Place::Front), "Vulcan");
    let state =
        |draft: &Draft| (draft.design.armor[0].points.front.0, draft.design.weapons.len(), draft.history());
    draft.step(true);
    assert_eq!(state(&draft), (20, 0, [true, true]));
    draft.step(true);
    assert_eq!((state(&draft), draft.has_changes()), ((0, 0, [false, true]), false));
    draft.step(false);
    fit(&mut draft, Slot::Body, "Sedan");
    assert_eq!(state(&draft), (20, 0, [true, false]));
}

#[test]
fn parts_are_sorted_into_the_usual_the_exotic_and_those_that_do_not_fit() {
    let groups = PartPicker::new(Slot::Weapon(Section::Main, Place::Left), String::new()).sort(&bare_car());
    let group_of =
        |name: &str| groups.iter().position(|group| group.iter().any(|(offer, _)| offer.name == name));
    // A laser needs a battery on a gas car, and no anti-tank gun goes on a side.
    assert_eq!(["Vulcan", "Ice dropper", "Laser", "Anti-tank gun"].map(group_of), [0, 1, 2, 2].map(Some));
}

#[test]
fn other_rules_are_refused_while_they_lack_a_part() {
    let mut draft = Draft::new(bare_car(), None);
    fit(&mut draft, Slot::Weapon(Section::Main, Place::Front), "Chain gun");
    assert!(draft.change_rules(RuleSet::Classic).unwrap_err().contains("no chain gun."));
    draft.step(true);
    draft.change_rules(RuleSet::Classic).unwrap();
    assert_eq!(draft.design.rules, RuleSet::Classic);
}

#[test]
fn an_illegal_draft_saves_and_a_hand_edited_file_keeps_its_comments() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let mut draft = Draft::new(bare_car(), None);
    draft.design.name = "../Tank: \"Ünbreakable\"".to_owned();
    draft.design.armor[0].points.front = Points(900);
    draft.settle(false);
    draft.save(&home).unwrap();
    let file = home.designs().remove(0);
    assert!(!draft.problems().is_empty() && !draft.has_changes());

    std::fs::write(&file, format!("# Too heavy.\n{}", draft.design.to_text())).unwrap();
    fit(&mut draft, Slot::Body, "Van");
    draft.save(&home).unwrap();
    let source = Source::read(&file).unwrap();
    assert!(source.text().starts_with("# Too heavy."));
    assert_eq!(Design::read_as_meant(&source).unwrap().work_out(), draft.sheet.vehicle);

    std::fs::write(&file, "body = ").unwrap();
    draft.save(&home).unwrap();
    assert_eq!((home.designs().len(), std::fs::read_to_string(&file).unwrap().as_str()), (2, "body = "));
}

#[test]
fn saving_takes_in_what_was_changed_by_hand_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let (home, mut draft) = (Home::at(folder.path()), Draft::new(bare_car(), None));
    draft.save(&home).unwrap();
    let mut by_hand = draft.design.clone();
    by_hand.armor[0].points.back = Points(9);
    std::fs::write(draft.file.as_ref().unwrap(), by_hand.to_text()).unwrap();
    draft.design.armor[0].points.front = Points(7);
    draft.save(&home).unwrap();
    let saved = Design::read_as_meant(&Source::read(&home.designs()[0]).unwrap()).unwrap().armor[0].points;
    assert_eq!((saved.front, saved.back), (Points(7), Points(9)));
}

#[test]
fn a_draft_comes_back_with_its_file_and_an_unreadable_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (home, mut draft) = (Home::at(folder.path()), Draft::new(bare_car(), None));
    draft.save(&home).unwrap();
    let mut own = KeptDraft::default();
    own.keep(&home, Some(&draft.design), draft.file.as_ref()).unwrap();
    assert_eq!(KeptDraft::default().recover(&home).unwrap().unwrap().1, draft.file);

    let kept = folder.path().join("drafts").join(draft.file.unwrap().file_name().unwrap());
    std::fs::write(&kept, "format = 1\nbody = 'vann'").unwrap();
    own.keep(&home, None, None).unwrap();
    assert!(own.recover(&home).is_err() && kept.exists());
}

#[test]
fn two_windows_each_keep_their_own_draft() {
    let folder = tempfile::tempdir().unwrap();
    let (home, mut windows) = (Home::at(folder.path()), [KeptDraft::default(), KeptDraft::default()]);
    for (window, name) in [(0, "First"), (1, "Second"), (0, "First again")] {
        windows[window].keep(&home, Some(&Design { name: name.to_owned(), ..bare_car() }), None).unwrap();
    }
    assert_eq!(std::fs::read_dir(folder.path().join("drafts")).unwrap().count(), 2);
    windows[0].keep(&home, None, None).unwrap();
    assert_eq!(KeptDraft::default().recover(&home).unwrap().unwrap().0.name, "Second");
}

#[test]
fn going_back_closes_a_comparison_before_it_leaves() {
    let mut garage =
        super::Garage { rival: Some(bare_car()), ..super::Garage::new(Draft::new(bare_car(), None), None) };
    assert_eq!([garage.close_a_panel(), garage.close_a_panel()], [true, false]);
}
