//! What `assets/career` holds.

use super::amateur;
use crate::career::road::Comes;
use crate::career::{Atlas, Career, Encounter, League, Origin, Piece, Referee, Sponsor, Step};
use crate::character::Mutation;
use crate::files::Shelf;
use crate::garage::{Design, Sheet};

#[test]
fn every_car_of_the_career_is_legal_and_fit_for_the_amateurs() {
    let faults = Shelf::CareerCars.all().into_iter().filter_map(|(name, source)| {
        let Sheet { vehicle, problems } = Sheet::of(&Design::read(&source, super::RULES).unwrap());
        (!problems.is_empty() || vehicle.cost > League::get().divisions[0].budget).then_some((
            name,
            vehicle.cost,
            problems,
        ))
    });
    assert_eq!(faults.collect::<Vec<_>>(), []);
}

#[test]
fn every_champion_s_car_fits_the_division() {
    for (index, division) in League::get().divisions.iter().enumerate() {
        let car = League::car(League::get().champion(index).car(division));
        assert!(car.vehicle().cost <= division.budget, "{}", division.name);
    }
}

#[test]
fn every_ready_made_driver_has_the_skill_the_mutations_and_the_rival_that_are_promised() {
    for origin in Origin::all() {
        let mut career = Career::new(Referee::LEAGUE, 3);
        [Step::Become(origin), Step::Debut].into_iter().for_each(|step| career.take(step).unwrap());
        let mutations: Vec<&String> = career.hero.character.mutations.iter().map(|it| &it.name).collect();
        assert_eq!(mutations, origin.mutations.iter().collect::<Vec<_>>());
        assert!(career.hero.character.level(origin.skill).is_some());
        assert!(career.offers[0].entrants.iter().any(|it| it.character.name == origin.rival));
    }
}

#[test]
fn every_name_in_the_data_stands_for_something() {
    for encounter in Encounter::all() {
        let upshots = || {
            Encounter::all()
                .iter()
                .flat_map(|it| &it.choices)
                .flat_map(|it| [Some(&it.good), it.bad.as_ref()])
        };
        let is_led_to = upshots().flatten().any(|it| it.later.as_ref() == Some(&encounter.name));
        assert_eq!(is_led_to, encounter.comes == Comes::Later, "{}", encounter.name);
    }
    let sequels =
        Encounter::all().iter().flat_map(|it| &it.choices).flat_map(|it| [Some(&it.good), it.bad.as_ref()]);
    for name in sequels.flatten().filter_map(|it| it.later.as_ref()) {
        assert!(Encounter::all().iter().any(|it| it.name == *name), "{name}");
    }
    for arena in Atlas::get().towns.iter().map(|it| &it.arena).chain(&Atlas::get().roads) {
        let career = amateur();
        let offer = career.offer(super::Kind::Duel, arena, &[&League::get().rivals[0]], 1);
        assert!(career.setup(&crate::career::Booking { offer, ride: super::Ride::Lent }).is_ok(), "{arena}");
    }
    assert!(Origin::all().iter().flat_map(|it| &it.mutations).all(|it| Mutation::named(it).is_some()));
    assert!(Sponsor::all().len() > 3);
}

#[test]
fn nothing_rare_is_sold_and_each_division_has_rare_parts_to_win() {
    assert!(!Atlas::get().towns.iter().flat_map(|it| &it.shop).any(|it| it.is_rare()));
    for division in 0..League::get().divisions.len() {
        assert!(Career { division, ..amateur() }.draw_prize(true).is_some_and(Piece::is_rare));
    }
}

#[test]
fn someone_with_nothing_can_answer_every_encounter_but_cannot_pay_a_debt() {
    let mut unpaid = 0;
    for encounter in Encounter::all() {
        let career = Career {
            encounter: Some(encounter.name.clone()),
            cash: crate::rules::Dollars::ZERO,
            ..amateur()
        };
        let refused =
            (0..encounter.choices.len()).filter(|&it| career.quote(&Step::Answer(it)).is_err()).count();
        assert!(refused < encounter.choices.len(), "{}", encounter.name);
        unpaid += refused * usize::from(encounter.comes == Comes::Later);
    }
    assert!(unpaid > 0);
}
