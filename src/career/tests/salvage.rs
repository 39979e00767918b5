//! Winning parts, and fitting them.

use super::{custom, professional, stock, with_a_hit};
use crate::career::{
    Career, FindState, Kind, OnShow, Origin, Piece, Referee, Refusal, Ride, Spare, Step, Wreck,
};
use crate::garage::PartKind;
use crate::rules::{Dollars, Points};

fn piece(key: &str) -> Piece {
    Piece::try_from(key.to_owned()).unwrap()
}

#[test]
fn whoever_comes_through_the_first_event_owns_a_car_and_can_bolt_something_onto_it() {
    for origin in Origin::all() {
        let mut career = Career::new(Referee::LEAGUE, 1);
        [Step::Become(origin), Step::Debut].into_iter().for_each(|step| career.take(step).unwrap());
        let replay = career.play(Kind::Melee, Ride::Lent, &[1]);
        career.settle(&replay);
        while !matches!(career.on_show(), Some(OnShow::Salvage(_))) {
            career.take(Step::MoveOn).unwrap();
        }
        for find in 0..3 {
            let mut career = career.clone();
            let spare = &career.salvage.as_ref().unwrap().wrecks[0].finds[find].spare;
            assert_eq!(career.could_bolt_on(spare, 0), Ok(()));
            career.take(Step::Pull(0, find)).unwrap();
            career.take(career.bolting_on(career.spares[0].piece, 0).unwrap()).unwrap();
            assert_eq!(career.stable[0].trophies.len(), 1);
            assert!(career.stable[0].rating() <= career.budget_for_a_car());
        }
    }
}

#[test]
fn a_part_is_as_the_fight_left_it() {
    let mut car = custom(
        "body = 'sedan'
        plant = 'large'
        weapons = [{ kind = 'laser', side = 'front' }, { kind = 'vulcan', side = 'back' }]",
    );
    let plant = car.vehicle().part(PartKind::Plant).unwrap();
    car.wear.parts[0] = Points::ZERO;
    car.wear.parts[plant.0] -= Points(2);
    let state = |is_burning, key| {
        let finds = Wreck::of("Anvil", car.clone(), is_burning, false).finds;
        finds
            .into_iter()
            .find(|it| it.spare.piece == piece(key))
            .map(|it| (it.state, it.spare.lost.0))
            .unwrap()
    };
    assert_eq!(state(false, "laser").0, FindState::Destroyed);
    assert_eq!(
        [state(false, "vulcan"), state(false, "large-plant")],
        [(FindState::There, 0), (FindState::There, 2)]
    );
    assert_eq!(
        [state(true, "vulcan").0, state(true, "large-plant").0],
        [FindState::There, FindState::Burned]
    );
}

#[test]
fn a_wreck_gives_one_part_or_two_to_a_scrounger_and_a_walkover_leaves_no_wreck() {
    let mut career = professional();
    let replay = career.walkover();
    let mut untouched = career.clone();
    untouched.settle(&replay);
    assert!(untouched.salvage.is_none());

    let (mut plain, replay) = (career.clone(), with_a_hit(replay));
    plain.settle(&replay);
    assert_eq!(plain.salvage.unwrap().picks, 1);
    career.hero.knack = Some(crate::career::Knack::Scrounger);
    career.settle(&replay);
    let pulls = [0, 0, 1, 2].map(|find| career.take(Step::Pull(0, find)).err());
    assert_eq!(pulls, [None, Some(Refusal::Gone), None, Some(Refusal::NoTime)]);
    assert_eq!(career.quote(&Step::Tow(0)), Err(Refusal::Gone));
}

/// BAS-68: a light laser is $2,500, and fitting it a tenth of that.
#[test]
fn a_rare_part_cannot_be_bought_and_one_that_was_won_costs_its_fitting_and_counts_half() {
    let car = |weapons: &str| custom(&format!("body = 'sedan'\nplant = 'large'\nweapons = [{weapons}]"));
    let mut career = Career { stable: vec![car("")], ..professional() };
    let refit = Step::Build(car("{ kind = 'light-laser', side = 'front' }"), Some(0));
    assert_eq!(career.quote(&refit), Err(Refusal::NotSold(piece("light-laser"))));
    career.shelve(Spare::won(piece("light-laser"), "Anvil"));
    assert_eq!(career.quote(&refit), Ok(Dollars(250)));
    career.take(refit).unwrap();
    assert_eq!(
        (career.stable[0].vehicle().cost - career.stable[0].rating(), career.spares.len()),
        (Dollars(1250), 0)
    );

    career.take(Step::Build(car(""), Some(0))).unwrap();
    assert_eq!(career.spares, [Spare::won(piece("light-laser"), "Anvil")]);
}

#[test]
fn a_shop_s_part_is_sold_only_in_its_towns() {
    let can_buy = |town: &str, key| Career { town: town.to_owned(), ..professional() }.can_buy(piece(key));
    assert_eq!([can_buy("Fort Mercy", "vulcan"), can_buy("Saltlick", "vulcan")], [true, false]);
    assert!(can_buy("Saltlick", "machine-gun"));
}

#[test]
fn a_car_that_has_lost_its_engine_misses_a_week_unless_it_is_hurried() {
    let mut career = Career { stable: vec![stock("brickbat")], ..professional() };
    let mut replay = career.walkover();
    let plant = career.stable[0].vehicle().part(PartKind::Plant).unwrap();
    replay.frames.last_mut().unwrap().cars[crate::sim::VehicleId(1)].parts[plant.0] = Points::ZERO;
    career.settle(&replay);
    career.take(Step::Repair(0, None)).unwrap();
    let onward = Step::Travel(career.ways_on()[0]);
    career.rolling(&[6]).take(onward).unwrap();
    career.offers = vec![career.event(Kind::Duel)];
    assert_eq!(career.quote(&Step::Enter(0, Ride::Own(0))), Err(Refusal::InTheShop(3)));
    career.take(Step::Hurry(0)).unwrap();
    assert!(career.quote(&Step::Enter(0, Ride::Own(0))).is_ok());
}

#[test]
fn bolting_on_never_leaves_a_car_without_its_forward_gun_and_says_why_it_cannot_be_done() {
    let career = Career { stable: vec![stock("loaner")], ..professional() };
    let Ok(Step::Build(armed, _)) = career.bolting_on(piece("mini-cannon"), 0) else {
        panic!("it fits in place of the gun")
    };
    assert!(armed.design().weapons.iter().any(|it| it.place == crate::garage::design::Place::Front));
    assert!(matches!(career.bolting_on(piece("minedropper"), 0), Err(Refusal::Misfit(_))));
    assert_eq!(career.bolting_on(piece("medium-plant"), 0).err(), Some(Refusal::Already));
}

#[test]
fn a_dealer_s_car_comes_with_its_own_parts() {
    let mut career = professional();
    let car = career.cars_for_sale()[0].clone();
    career.shelve(Spare::won(car.pieces()[0].piece, "Anvil"));
    career.take(Step::Build(car.clone(), None)).unwrap();
    assert_eq!((career.cash, career.spares.len()), (Dollars(50_000) - car.vehicle().cost, 1));
}
