//! Events that go on outside the cars.

use std::sync::Arc;

use super::{custom, mutation, professional};
use crate::career::booking::HERO;
use crate::career::{Booking, Career, Kind, Ride, Step};
use crate::character::Ability;
use crate::garage::{Gear, GearKind};
use crate::rules::Points;
use crate::runner::Session;
use crate::sim::{Body, Casting, Command, Footwork, Order, PlayerId, Setup, Square};

fn setup(career: &mut Career, kind: Kind) -> Setup {
    career.setup(&Booking { offer: career.event(kind), ride: Ride::Lent }).unwrap()
}

#[test]
fn whoever_has_something_for_the_legs_fights_on_foot_unless_they_choose_not_to() {
    assert!(!setup(&mut professional(), Kind::Duel).on_foot);
    let mut sapper = professional();
    sapper.take(Step::BuyGear(Gear::all().find(|it| it.kind == GearKind::Charge).unwrap())).unwrap();
    let mutants = ["teleport", "flight", "super-running"].map(|name| {
        let mut career = professional();
        career.hero.character.awaken(mutation(name));
        career
    });
    for mut career in mutants.into_iter().chain([sapper]) {
        assert_eq!(
            [Kind::Duel, Kind::HotZone, Kind::Race].map(|it| setup(&mut career, it).on_foot),
            [true, true, false]
        );
        career.take(Step::FightOnFoot(false)).unwrap();
        assert!(!setup(&mut career, Kind::Duel).on_foot);
    }
}

/// POW-27
#[test]
fn a_driver_teleports_out_of_the_car_and_goes_on_to_win() {
    let mut career = professional();
    career.hero.character.awaken(mutation("teleport"));
    career.offers = vec![career.event(Kind::Duel)];
    career.take(Step::Enter(0, Ride::Lent)).unwrap();
    let (mut session, _) = career.session(career.booking.as_ref().unwrap(), None).unwrap();
    let ahead = session.step(Vec::new()).car(HERO.first_car()).pose.point(bevy::math::Vec2::X * 3.0);
    let casting = Casting {
        power: Ability::Teleport,
        target: Some(Body::Ground(Square::holding(ahead)).into()),
        strength: 1,
    };
    let frame =
        session.step(vec![Order { by: HERO.driver(), command: Command::Cast { casting, least: None } }]);
    assert!(frame.person(HERO.driver()).walker().is_some(), "{:?}", frame.events);
    session.step(vec![Order { by: PlayerId(2).driver(), command: Command::Concede }]);
    assert!(career.settle(&session.played_out()) && career.wins == 1);
}

#[test]
fn a_gunner_who_climbs_out_is_not_taken_for_the_driver() {
    let mut career = professional();
    career.take(Step::FightOnFoot(true)).unwrap();
    let mut setup = setup(&mut career, Kind::Duel);
    let own = &mut setup.entries[HERO.index()];
    own.vehicle = Arc::new(custom("body = 'sedan'\nplant = 'large'\ngunners = 1").vehicle().clone());
    (own.ailing.wounds, own.speed) = (Points(2), Default::default());
    let mut session = Session::new(Arc::new(setup));
    let frame = session.step(vec![Order { by: HERO.person(1), command: Command::Foot(Footwork::BailOut) }]);
    let crew: Vec<_> = frame.crew(HERO).map(|it| (it.health, it.walker().is_some())).collect();
    assert_eq!(crew, [(Points(1), false), (Points(3), true)]);
}

#[test]
fn a_free_for_all_on_foot_is_fought_out_and_the_car_comes_home() {
    let mut career = professional();
    career.take(Step::FightOnFoot(true)).unwrap();
    let replay = career.play(Kind::Melee, Ride::Own(0), &[]);
    assert!(replay.setup.on_foot && career.settle(&replay));
    assert_eq!(career.stable.iter().map(|car| &*car.vehicle().name).collect::<Vec<_>>(), ["Brickbat"]);
}
