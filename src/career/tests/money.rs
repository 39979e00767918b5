//! Repairs, refits, salvage and purses.

use super::{amateur, custom, professional, stock};
use crate::career::repairs::price_of_mending;
use crate::career::{Atlas, Career, Kind, League, OwnedCar, Refusal, Repair, Ride, Step};
use crate::character::Skill;
use crate::garage::{PartKind, PartPrice};
use crate::rules::{Dollars, Face, Points};

/// With 9 points gone from the front of its plastic armor.
fn dented() -> Career {
    let mut career = Career { stable: vec![stock("molehill")], ..professional() };
    career.stable[0].wear.armor[Face::Front] -= Points(9);
    career
}

/// BAS-68
#[test]
fn a_part_costs_a_tenth_for_its_first_point_and_a_fifth_for_each_other() {
    let mending =
        [1, 2, 3, 9].map(|lost| price_of_mending(PartPrice::Component(Dollars(1000)), Points(lost)).0);
    assert_eq!(mending, [100, 300, 500, 1100]);
    assert_eq!(price_of_mending(PartPrice::Armor { times: 2.5 }, Points(4)), Dollars(500));
}

/// BAS-66, BAS-68
#[test]
fn armor_is_fifty_dollars_a_point_and_less_for_the_famous() {
    let mut career = dented();
    let bills = [14, 15, 24, 25].map(|prestige| {
        career.hero.prestige = prestige;
        career.quote(&Step::Repair(0, None)).unwrap().0
    });
    assert_eq!(bills, [450, 338, 338, 225]);
    career.take(Step::Repair(0, None)).unwrap();
    assert_eq!((career.cash, career.quote(&Step::Repair(0, None))), (Dollars(49_775), Err(Refusal::Gone)));
}

/// BAS-68
#[test]
fn a_mechanic_takes_a_third_off_one_job_but_not_a_hard_one_on_a_middling_roll() {
    let mut career = dented();
    let plant = career.stable[0].vehicle().part(PartKind::Plant).unwrap();
    career.stable[0].wear.parts[plant.0] = Points::ZERO;
    career.stable[0].wear.armor[Face::Back] -= Points(3);
    career.hero.character.set_level(Skill::Mechanic, Some(0));
    career.rolling(&[5]).take(Step::NextWeek).unwrap();
    let cut = |career: &Career| {
        career
            .repair_bill(&career.stable[0])
            .into_iter()
            .find(|it| it.is_tinkered)
            .map(|it| (it.repair, it.price))
    };
    assert_eq!(cut(&career), Some((Repair::Armor(Face::Front), Dollars(300))));
    career.take(Step::Repair(0, Some(Repair::Armor(Face::Front)))).unwrap();
    assert_eq!(cut(&career), None);
}

/// BAS-68
#[test]
fn salvage_fetches_half_of_its_price_less_repairs_and_more_with_streetwise() {
    let mut career = dented();
    let half = f64::from(career.stable[0].vehicle().cost.0 - 450) / 2.0;
    assert_eq!(career.quote(&Step::Sell(0)), Ok(Dollars(-half.round() as i32)));
    career.stable[0].is_salvage = true;
    career.hero.character.set_level(Skill::Streetwise, Some(1));
    assert_eq!(career.quote(&Step::Sell(0)), Ok(Dollars(-(half.round() * 1.2).round() as i32)));
}

/// BAS-68
#[test]
fn a_part_added_later_costs_a_tenth_more_except_to_an_engineer() {
    let (whole, mut career) = (stock("brickbat"), professional());
    let mut design = whole.design().clone();
    design.remove_weapon(0);
    career.stable[0] = OwnedCar::new(design);
    career.town = Atlas::get()
        .towns
        .iter()
        .find(|it| it.shop.contains(&whole.pieces()[0].piece))
        .map_or(career.town.clone(), |it| it.name.clone());
    let (added, refit) =
        (whole.vehicle().cost - career.stable[0].vehicle().cost, Step::Build(whole, Some(0)));
    assert_eq!(career.quote(&refit), Ok(added.times(1.1)));
    career.hero.character.set_level(Skill::Engineering, Some(0));
    assert_eq!(career.quote(&refit), Ok(added));
}

/// BAS-68
#[test]
fn a_purse_is_from_half_to_one_and_a_half_times_what_the_entries_cost() {
    let mut career = professional();
    for _ in 0..8 {
        career.open_a_season(2, 0);
        for offer in career.all_events().iter().filter(|it| it.kind != Kind::Mission) {
            let entries = offer.division().budget
                + offer.entrants.iter().map(|it| League::car(&it.car).vehicle().cost).sum();
            assert!((entries.percent(50)..=entries.percent(150)).contains(&offer.purse));
        }
    }
}

/// BAS-66
#[test]
fn prizes_rise_by_prestige_from_ten_and_by_politics() {
    let mut career = professional();
    career.offers[0].purse = Dollars(10_000);
    let mut prize = |prestige, politics| {
        career.hero.prestige = prestige;
        career.hero.character.set_level(Skill::Politics, politics);
        career.prize(&career.offers[0], Ride::Own(0), 0).0
    };
    let left = |gross| Dollars(gross).percent(League::get().divisions[3].share).0;
    assert_eq!([prize(9, None), prize(10, None), prize(0, Some(1))], [8500, 9350, 9350].map(left));
}

#[test]
fn someone_with_nothing_can_enter_every_event_of_every_division() {
    for division in 0..League::get().divisions.len() {
        let mut career = Career { division, cash: Dollars::ZERO, ..amateur() };
        career.open_a_season(2, 0);
        career.offers = career.all_events();
        for (index, offer) in career.offers.iter().enumerate() {
            assert_eq!(career.quote(&Step::Enter(index, career.best_ride(offer))), Ok(Dollars::ZERO));
            assert!(career.prize(offer, Ride::Lent, 0) > Dollars::ZERO);
        }
    }
}

/// CMP-54: the roll needs 7, and 11 for the plant.
#[test]
fn a_funny_car_adds_one_to_the_mechanics_roll() {
    let is_cut = |body: &str, level, face, is_hard| {
        let mut career =
            Career { stable: vec![custom(&format!("body = '{body}'\nplant = 'super'"))], ..professional() };
        let part = career.stable[0]
            .vehicle()
            .parts_where(|kind| (kind == PartKind::Plant) == is_hard)
            .next()
            .unwrap();
        career.stable[0].wear.parts[part.0] -= Points(1);
        career.hero.character.set_level(Skill::Mechanic, level);
        career.rolling(&[face]).take(Step::NextWeek).unwrap();
        career.repair_bill(&career.stable[0])[0].is_tinkered
    };
    for (level, face, is_hard, cut) in [
        (Some(0), 3, false, [true, false]),
        (Some(1), 2, false, [false, false]),
        (Some(0), 5, true, [true, false]),
        (Some(1), 4, true, [false, false]),
    ] {
        assert_eq!(["funny-car", "can-am"].map(|body| is_cut(body, level, face, is_hard)), cut);
    }
}

/// COR-15
#[test]
fn tunnels_go_into_a_new_car_and_stay_through_a_refit_but_cannot_be_added() {
    let racer =
        |names: &[&str]| custom(&format!("body = 'can-am'\nplant = 'super'\naccessories = {names:?}"));
    let career = Career {
        stable: vec![racer(&[]), racer(&["underbody-tunnels"])],
        town: "Coldharbor".to_owned(),
        ..professional()
    };
    let refusal =
        |replaces| career.quote(&Step::Build(racer(&["underbody-tunnels", "airdam"]), replaces)).err();
    assert_eq!([None, Some(0), Some(1)].map(refusal), [None, Some(Refusal::NewCarsOnly), None]);
}

/// BAS-68: each mount is $1,000. What goes on costs 110%, and what comes off fetches half.
#[test]
fn swapping_a_part_for_another_of_its_price_is_not_free() {
    let [old, new] = ["turret = 1", "turret = { kind = 'pod', size = 2 }"]
        .map(|keys| custom(&format!("body = 'sedan'\nplant = 'large'\n{keys}")));
    let mut career = Career { stable: vec![old], town: "Pier Nine".to_owned(), ..professional() };
    career.take(Step::Build(new, Some(0))).unwrap();
    assert_eq!((career.cash, career.quote(&Step::SellSpare(0))), (Dollars(50_000 - 1100), Ok(Dollars(-500))));
}
