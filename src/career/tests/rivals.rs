//! Rivals, sponsors, and what is written about them.

use super::{professional, with_a_hit};
use crate::career::words::fill;
use crate::career::{Career, Kind, Occasion, Step, TIMES_FOR_THE_PRIZE};
use crate::rules::Speed;
use crate::sim::VehicleId;

fn wreck_hubcap(career: &mut Career) {
    let replay = with_a_hit(career.walkover());
    career.settle(&replay);
}

#[test]
fn a_rival_who_is_wrecked_and_robbed_remembers_it_and_becomes_the_nemesis() {
    let mut career = professional();
    wreck_hubcap(&mut career);
    career.take(Step::Pull(0, 0)).unwrap();
    assert!(career.greeting("Hubcap").unwrap().contains(&career.spares[0].piece.in_words()));
    assert_eq!(career.nemesis, None);

    wreck_hubcap(&mut career);
    assert!(
        career.is_the_nemesis("Hubcap") && career.scenes.iter().any(|it| it.occasion == Occasion::Nemesis)
    );
    assert_eq!(career.points_for(&career.event(Kind::Duel), 0), 2);
}

#[test]
fn the_front_page_tells_who_did_what_and_names_its_recording() {
    let mut career = professional();
    wreck_hubcap(&mut career);
    let (page, name) = (career.front_page.clone().unwrap(), &career.hero.character.name);
    assert!(page.headline.contains("Hubcap") && page.story.contains(&format!("{name} won")), "{page:?}");
    assert_eq!((page.seed, page.quote.unwrap().0.as_str()), (Some(7), "Hubcap"));
}

#[test]
fn a_sponsor_pays_only_for_its_goal_and_sends_its_part_the_third_time() {
    let mut career = professional();
    while career.suitors[0].sponsor().goal != "Reach 70 mph" {
        career.court_sponsors();
    }
    career.take(Step::Sign(0)).unwrap();
    let (mut replay, offer) = (career.walkover(), career.event(Kind::Duel));
    let deal = career.deal.clone().unwrap();
    let before = career.cash.0;
    let pay = career.sponsor_s_pay(deal.sponsor());
    for (mph, times) in [(65, 0), (70, 1), (70, 2), (75, 3), (70, 4)] {
        replay.frames[1].cars[VehicleId(1)].speed = Speed::mph(mph);
        career.face_the_sponsor(&offer, &replay.frames[..2]);
        assert_eq!(career.cash.0, before + pay.0 * times as i32);
        let parts: Vec<_> = career.spares.iter().map(|it| Some(it.piece)).collect();
        assert_eq!(parts, if times < TIMES_FOR_THE_PRIZE { vec![] } else { vec![deal.prize] });
    }
}

#[test]
fn braces_in_a_name_stay_as_they_are() {
    assert_eq!(fill("{name} at {town}", &[("name", "{town}"), ("town", "Sidings")]), "{town} at Sidings");
}
