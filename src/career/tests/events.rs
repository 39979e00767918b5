//! Entering events, what comes of them, and the road between them.

use super::{amateur, mutation, professional, stock, with_a_hit};
use crate::career::fame::Deeds;
use crate::career::{Booking, Career, Encounter, Kind, League, Nerve, Referee, Refusal, Ride, Step};
use crate::character::Skill;
use crate::rules::{Chance, Dollars, Points, Speed, Tick};
use crate::sim::{PlayerId, VehicleId};

/// BAS-65
#[test]
fn a_kill_goes_to_the_last_enemy_who_did_damage_within_ten_turns() {
    let mut replay = professional().walkover();
    assert_eq!(replay.kills()[0].by, None);
    replay = with_a_hit(replay);
    let credited = [11, 12].map(|turn| {
        replay.frames[2].phase = Tick(5 * turn);
        replay.kills()[0].by
    });
    assert_eq!(credited, [Some(PlayerId(1)), None]);
}

/// BAS-65
#[test]
fn skill_points_come_for_driving_shooting_killing_and_winning() {
    let fight = Deeds { drove: true, shot: true, kills: 3, kills_on_foot: 1, ..Deeds::default() };
    assert_eq!(
        fight.earmarked_points(Skill::Driver),
        [(Skill::Driver, 3), (Skill::Gunner, 3), (Skill::Handgunner, 5)]
    );
    let general = [(false, false), (false, true), (true, true)]
        .map(|(is_mission, won)| Deeds { is_mission, won, ..fight }.general_points());
    assert_eq!(general, [1, 3, 5]);
}

/// BAS-66
#[test]
fn prestige_follows_its_table() {
    let (win, loss) =
        (Deeds { won: true, kills: 1, ..Deeds::default() }, Deeds { was_killed: true, ..Deeds::default() });
    assert_eq!([0, 4, 5, 9].map(|earlier| win.prestige(earlier)), [5, 10, 5, 15]);
    assert_eq!(
        [loss, Deeds { was_hurt: true, ..loss }, Deeds { quit: true, ..loss }].map(|it| it.prestige(0)),
        [0, -1, -1]
    );
}

/// BAS-65, BAS-66
#[test]
fn a_win_pays_and_makes_an_enemy_and_is_settled_only_once() {
    let mut career = professional();
    let replay = with_a_hit(career.walkover());
    let (purse, before) = (career.offers[0].purse, career.cash);
    assert_eq!([career.rolling(&[6]).settle(&replay), career.settle(&replay)], [true, false]);
    assert_eq!(
        (career.cash - before, career.wins, career.hero.prestige),
        (purse.percent(85).percent(career.division().share), 1, 5)
    );
    assert_eq!((career.hero.points, career.hero.earmarked[&Skill::Driver]), (13, 2));
    assert_eq!((career.rivals[0].against_you, career.rivals[0].has_grudge), ([0, 1], true));
}

#[test]
fn a_journalist_makes_more_of_a_win() {
    let mut career = professional();
    career.hero.character.set_level(Skill::Journalism, Some(0));
    let replay = career.walkover();
    career.rolling(&[4]).settle(&replay);
    assert_eq!(career.hero.prestige, 1 + 2 + 1);
}

/// POW-04
#[test]
fn a_grudge_match_comes_three_hours_later_and_is_for_the_car() {
    let mut career = Career { division: 4, ..professional() };
    career.hero.character.awaken(mutation("fireball"));
    let mut replay = with_a_hit(career.walkover());
    let last = replay.frames.last_mut().unwrap();
    (last.people[0].aura.as_mut().unwrap().endurance.0, last.cars[VehicleId(1)].armor.front) = (2, Points(1));
    career.rolling(&[1]).settle(&replay);
    assert_eq!(
        (career.offers[0].kind, career.quote(&Step::Enter(0, Ride::Lent))),
        (Kind::Grudge, Err(Refusal::NothingAtStake))
    );

    let encore = career.play(Kind::Grudge, Ride::Own(0), &[1]);
    let start = encore.frames[0].car(VehicleId(1));
    assert_eq!((encore.frames[0].people[0].aura.unwrap().endurance.0, start.armor.front), (5, Points(1)));
    career.settle(&encore);
    assert!(career.stable.is_empty());
}

#[test]
fn giving_up_forfeits_second_prize() {
    let mut career = professional();
    let (replay, before) = (career.play(Kind::Duel, Ride::Own(0), &[1]), career.cash);
    career.settle(&replay);
    assert_eq!((career.cash, career.wins, career.hero.record), (before, 0, [0, 1]));
}

/// BAS-117
#[test]
fn amateurs_win_the_wrecks_and_three_wins_bring_the_champion() {
    let mut career = amateur();
    for is_a_finalist in [false, false, true] {
        let replay = career.play(Kind::Melee, Ride::Lent, &[2, 3, 4]);
        assert!(
            replay.setup.entries.iter().all(|it| it.vehicle.name == "Loaner" && it.speed == Speed::mph(20))
        );
        career.settle(&replay);
        career.season.points = 0;
        let won = career.salvage.iter().flat_map(|it| &it.wrecks).filter(|it| it.is_won).count();
        assert_eq!((won, career.is_a_finalist()), (3, is_a_finalist));
    }
}

/// BAS-116, POW-30
#[test]
fn a_division_limits_the_car_and_a_mutant_has_less() {
    let mut career = professional();
    career.stable.push(stock("switchback"));
    let enter = |career: &Career, car| career.quote(&Step::Enter(0, Ride::Own(car))).err();
    assert_eq!([enter(&career, 0), enter(&career, 1)], [None, Some(Refusal::OverBudget(Dollars(20_000)))]);
    career.take(Step::Train(None)).unwrap();
    assert_eq!(enter(&career, 0), Some(Refusal::OverBudget(Dollars(15_000))));
}

#[test]
fn a_leader_s_teammate_shoots_better_and_the_others_do_not() {
    let gunners = |leadership| {
        let mut career = professional();
        career.hero.character.set_level(Skill::Leadership, leadership);
        let setup = career.play(Kind::Teams, Ride::Lent, &[3, 4]).setup;
        [1, 2].map(|car| setup.entries[car].character.ranks(Skill::Gunner))
    };
    let [mate, rival] = gunners(None);
    assert_eq!(gunners(Some(1)), [mate + 2, rival]);
}

#[test]
fn every_event_of_the_league_can_be_set_up_within_its_budget() {
    for division in 0..League::get().divisions.len() {
        let mut career = Career { division, ..amateur() };
        for _ in 0..3 {
            career.open_a_season(2, 0);
            for offer in &career.all_events() {
                let setup = career.setup(&Booking { offer: offer.clone(), ride: Ride::Lent }).unwrap();
                let is_within = setup
                    .entries
                    .iter()
                    .all(|it| it.vehicle.cost <= offer.division().allowance(&it.character));
                assert!(is_within || offer.has_its_own_cars() || offer.kind == Kind::Final, "{offer:?}");
            }
        }
    }
}

/// CMP-37
#[test]
fn every_skill_that_matches_do_not_use_is_rolled_on_the_road() {
    let rolled: Vec<Skill> =
        Encounter::all().iter().flat_map(|it| &it.choices).filter_map(|it| it.skill).collect();
    let unused: Vec<Skill> =
        Skill::all().filter(|skill| !skill.is_for_matches() && !rolled.contains(skill)).collect();
    assert!(
        Encounter::all().len() >= 20 && unused.is_empty() && rolled.contains(&Skill::Explosives),
        "{unused:?}"
    );
    assert!(
        Encounter::all().iter().flat_map(|it| &it.choices).all(|it| it.skill.is_some() == it.bad.is_some())
    );
}

/// BAS-64, CMP-37
#[test]
fn a_choice_shows_the_odds_of_two_dice_and_a_skill_making_seven() {
    let mut career = Career { encounter: Some("Numbers on the radio".to_owned()), ..amateur() };
    let lottery = &career.encounter().unwrap().choices[2];
    assert_eq!(career.check(lottery).unwrap().chance(), Chance(3.0 / 36.0));
    career.take(Step::Train(Some(Skill::Luck))).unwrap();
    assert_eq!(career.check(lottery).unwrap().chance(), Chance(21.0 / 36.0));
    assert_eq!(career.quote(&Step::NextWeek), Err(Refusal::NotNow));
    let cash = [[3, 4], [3, 3]].map(|faces| {
        let mut career = career.clone();
        career.rolling(&faces).take(Step::Answer(2)).unwrap();
        career.cash.0
    });
    assert_eq!(cash, [2000, 950]);
}

#[test]
fn the_ai_plays_a_career_from_the_start_to_the_title() {
    let mut career = Career::new(Referee::LEAGUE, 0);
    while !career.is_champion {
        career.play_on(Nerve::Shrewd).unwrap();
        assert!(career.now.week() < 400 && career.cash >= Dollars::ZERO);
    }
    assert_eq!(career.quote(&Step::NextWeek), Err(Refusal::NotNow));
}
