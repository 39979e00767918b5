//! Wounds, strain, cancer and death.

use super::{amateur, mutation, professional};
use crate::career::{Career, Hour, Medics, Refusal, Ride, Step};
use crate::character::{Attribute, Attributes, Skill};
use crate::rules::{Dollars, Points};
use crate::sim::{PlayerId, Toll};

fn after_days(career: &mut Career, days: u32) -> &Career {
    career.pass_time(career.now + Hour(24 * days));
    career
}

/// BAS-67, CMP-37
#[test]
fn a_medic_can_save_only_someone_at_exactly_nothing_and_luck_helps() {
    let lives = |is_past_saving, faces: [u8; 2], luck| {
        let mut career = amateur();
        career.referee.medics = Medics::ByTheBook;
        career.hero.character.set_level(Skill::Luck, luck);
        career.rolling(&faces).wound(Points(3), is_past_saving);
        career.hero.fate.is_none()
    };
    assert_eq!(
        [lives(false, [2, 3], None), lives(false, [2, 2], None), lives(true, [6, 6], None)],
        [true, false, false]
    );
    assert!(lives(false, [2, 2], Some(1)));
}

/// BAS-67
#[test]
fn a_wound_closes_every_two_weeks() {
    let mut career = amateur();
    career.wound(Points(2), false);
    assert_eq!(career.quote(&Step::Enter(0, Ride::Lent)), Err(Refusal::InHospital));
    assert_eq!([13, 1, 13, 1].map(|days| after_days(&mut career, days).hero.health().0), [1, 2, 2, 3]);
}

#[test]
fn a_paramedic_halves_the_hospital_bill_and_a_wound_goes_into_the_next_match() {
    let [mut plain, mut paramedic] = [professional(), professional()];
    paramedic.hero.character.set_level(Skill::Paramedic, Some(0));
    [&mut plain, &mut paramedic].into_iter().for_each(|it| it.rolling(&[4]).wound(Points(1), false));
    assert_eq!([plain.cash, paramedic.cash], [Dollars(49_400), Dollars(49_700)]);
    assert_eq!(plain.walkover().frames[0].people[0].health, Points(2));
}

/// MUT-36, MUT-38
#[test]
fn strain_and_drained_attributes_come_back_at_one_a_day() {
    let mut career = professional();
    let mut replay = career.walkover();
    let mut toll = Toll { strain: 4, ..Toll::among(&[], &replay.setup, PlayerId(1)) };
    toll.drained[Attribute::WillPower] = 2;
    replay.frames.last_mut().unwrap().tolls = vec![toll];
    career.settle(&replay);
    let states = [0, 1, 3].map(|days| {
        let hero = &after_days(&mut career, days).hero;
        (hero.hit_points(), hero.attributes()[Attribute::WillPower], hero.health().0)
    });
    assert_eq!(states, [(6, 8, 3), (7, 9, 3), (10, 10, 3)]);
}

/// MUT-19
#[test]
fn cancer_is_saved_against_at_minus_five_and_science_helps() {
    let sickens = |die, science| {
        let mut career = amateur();
        career.hero.character.set_level(Skill::Science, science);
        career.rolling(&[die]).risk_cancer();
        career.hero.has_cancer
    };
    assert_eq!([sickens(14, None), sickens(15, None), sickens(13, Some(0))], [true, false, false]);
}

/// MUT-19, MUT-20
#[test]
fn cancer_wears_the_body_down_until_it_kills_or_is_cured() {
    let mut career = amateur();
    career.hero.has_cancer = true;
    career.hero.character.attributes[Attribute::Constitution] = 12;
    let hero = &after_days(career.rolling(&[2]), 7).hero;
    // Seven days of 2, six nights of 1 back, and then 2 off three attributes.
    let mut expected = Attributes::default();
    (expected[Attribute::Strength], expected[Attribute::Dexterity]) = (8, 8);
    assert_eq!((hero.attributes(), hero.hit_points(), hero.has_cancer), (expected, 2, true));

    let mut cured = career.clone();
    cured.take(Step::Cure).unwrap();
    assert_eq!(after_days(&mut cured, 2).hero.fate, None);
    assert_eq!(after_days(&mut career, 2).hero.fate.as_deref(), Some("died of cancer"));
}

/// MUT-18
#[test]
fn an_heir_has_the_cars_the_lessons_and_any_dormant_mutation_awake() {
    let mut career = professional();
    career.hero.dormant.push(mutation("third-arm"));
    career.hero.character.set_level(Skill::Teaching, Some(1));
    career.hero.earned = 25;
    career.die("was killed");
    assert_eq!(career.quote(&Step::NextWeek), Err(Refusal::NotNow));
    career.take(Step::Succeed).unwrap();
    assert_eq!(career.hero.character.mutations, [mutation("third-arm")]);
    assert_eq!((career.stable.len(), career.division, career.hero.points), (1, 3, 10 + 20 + 60));
}

#[test]
fn an_amateur_is_pulled_out_alive_unless_the_medics_go_by_the_book() {
    let wounds = |mut career: Career, medics| {
        career.referee.medics = medics;
        let mut replay = career.play(super::Kind::Duel, Ride::Lent, &[1]);
        replay.frames.last_mut().unwrap().people[0].health = Points::ZERO;
        career.rolling(&[6]).settle(&replay);
        career.hero.ailing.wounds.0
    };
    let cases =
        [(amateur(), Medics::Surgeons), (amateur(), Medics::ByTheBook), (professional(), Medics::Surgeons)];
    assert_eq!(cases.map(|(career, medics)| wounds(career, medics)), [2, 3, 3]);
}
