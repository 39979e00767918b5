//! The map, the points and the deadline.

use super::{amateur, professional};
use crate::career::{Career, Kind, Knack, League, Occasion, Refusal, Ride, Spot, Step};
use crate::character::{Ability, Mutant};
use crate::rules::{Dollars, Points};

/// With no encounter on the way.
fn travel(career: &mut Career, week: usize, lane: usize) -> Result<(), Refusal> {
    career.rolling(&[6]).take(Step::Travel(Spot { week, lane }))
}

#[test]
fn a_road_has_to_lead_there_except_for_one_who_knows_the_back_roads() {
    let mut career = professional();
    assert_eq!(travel(&mut career, 1, 0), Err(Refusal::AnotherWeek));
    travel(&mut career, 0, 0).unwrap();
    assert_eq!((career.ways_on().len(), travel(&mut career, 1, 2)), (2, Err(Refusal::NoRoad)));
    career.hero.knack = Some(Knack::BackRoads);
    assert_eq!(travel(&mut career, 1, 2), Ok(()));
}

#[test]
fn the_mission_about_a_tornado_is_offered_only_to_a_driver_who_can_raise_one() {
    let is_ever_offered = |powers| {
        let mut career = Career { division: League::get().divisions.len() - 1, ..professional() };
        career.hero.character.mutant = Some(Mutant { powers, ..Mutant::default() });
        (0..40).any(|_| {
            career.open_a_season(2, 0);
            career.season.weeks.iter().flatten().any(|it| it.venue == "ill-wind")
        })
    };
    assert_eq!([vec![Ability::Tornado], vec![Ability::Fireball]].map(is_ever_offered), [true, false]);
}

#[test]
fn a_win_earns_its_risk_in_points_and_second_of_several_half() {
    let career = professional();
    let points = |kind| [0, 1, 2].map(|place| career.points_for(&career.event(kind), place));
    // The first rivals have no talent, so the risk is 1, with 1 more for a crowd and 1 for fallout.
    assert_eq!([Kind::Duel, Kind::Melee, Kind::HotZone].map(points), [[1, 0, 0], [2, 1, 0], [3, 1, 0]]);
    assert_eq!(points(Kind::RoadFight), [0; 3]);
}

#[test]
fn a_rival_who_is_second_of_several_earns_half_too() {
    let mut career = professional();
    let replay = career.play(Kind::Melee, Ride::Own(0), &[2, 3, 4]);
    let total = |career: &Career| career.rivals.iter().map(|it| it.points).sum::<u32>();
    let before = total(&career);
    assert!(career.settle(&replay));
    assert_eq!(total(&career) - before, 1);
}

#[test]
fn the_champion_is_met_only_with_the_points_and_beating_them_opens_the_next_division() {
    let mut career = professional();
    let (title, needed) = (Step::Travel(career.season.title_spot()), career.division().points);
    career.season.points = needed - 1;
    assert_eq!(career.quote(&title), Err(Refusal::Unqualified(1)));
    career.season.points = needed;
    career.take(title).unwrap();
    assert_eq!(career.offers[0].entrants[0].character.name, League::get().champion(3).name);

    let [mut winner, mut loser] = [career.clone(), career];
    for (career, quitter) in [(&mut winner, 2), (&mut loser, 1)] {
        let replay = career.play(Kind::Final, Ride::Own(0), &[quitter]);
        career.settle(&replay);
    }
    assert_eq!(
        (winner.division, winner.season.points, winner.scenes[0].occasion),
        (4, 0, Occasion::Promotion)
    );
    assert_eq!((loser.division, loser.season.points), (3, needed - 3));
}

#[test]
fn a_season_that_runs_out_begins_again_with_half_of_its_points() {
    let mut career = professional();
    let (number, deadline) = (career.season.number, career.season.deadline());
    career.season.points = 5;
    while career.season.number == number {
        career.take(Step::NextWeek).unwrap();
    }
    assert_eq!((career.now.week(), career.season.opens, career.season.points), (deadline, deadline + 1, 2));
    assert!(career.table()[0].record[0] > 0, "the rivals went on without the player");
}

/// BAS-67
#[test]
fn hospital_costs_weeks_of_the_season_unless_the_surgeon_is_paid() {
    let mut career = professional();
    career.wound(Points(2), false);
    let mut patched = career.clone();
    career.take(Step::RestUntilFit).unwrap();
    assert_eq!((career.coming_week(), career.ways_on().len()), (1, 3));

    assert_eq!(patched.quote(&Step::PatchUp), Ok(Dollars(2400)));
    patched.take(Step::PatchUp).unwrap();
    assert_eq!((patched.hero.fitness(), patched.hero.doses.len()), (Ok(()), 1));
    assert_eq!(patched.quote(&Step::PatchUp), Err(Refusal::OnceAWeek));
}

#[test]
fn a_choice_on_the_road_can_start_a_fight_that_has_to_be_fought_and_costs_half_of_the_money() {
    let mut career = professional();
    career.waylay("A stranger");
    assert_eq!(career.quote(&Step::NextWeek), Err(Refusal::NotNow));
    assert_eq!(career.quote(&Step::Enter(0, Ride::Lent)), Err(Refusal::OwnCarOnly));
    let replay = career.play(Kind::RoadFight, Ride::Own(0), &[1]);
    career.settle(&replay);
    assert_eq!(career.cash, Dollars(25_000));
}

#[test]
fn what_a_choice_has_set_in_motion_comes_back_when_it_is_due() {
    let mut career = Career { sequels: vec![(3, "Numbers on the radio".to_owned())], ..amateur() };
    travel(&mut career, 1, 1).unwrap();
    assert!(career.encounter().is_none());
    travel(&mut career, 2, 1).unwrap();
    assert_eq!(career.encounter().unwrap().name, "Numbers on the radio");
}
