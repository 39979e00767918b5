//! What each player earned a word for, win or lose.

use crate::rules::{Points, Speed};
use crate::sim::{Body, Event, Frame, PlayerId, Setup};

const MOST: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Award {
    pub player: PlayerId,
    pub title: &'static str,
    /// The figure that earned it.
    pub deed: String,
}

/// Each goes to the one who did best, if that was well enough and no tie. Nobody has a second while another who earned one has none, and nobody has all.
pub(crate) fn awards(setup: &Setup, frames: &[Frame]) -> Vec<Award> {
    let events = |player| frames.iter().flat_map(move |frame| frame.events_of(player));
    let most =
        |player, figure: &dyn Fn(&Event) -> Option<i32>| events(player).filter_map(figure).max().unwrap_or(0);
    let count =
        |player, counts: &dyn Fn(&Event) -> bool| events(player).filter(|it| counts(it)).count() as i32;
    let mph = |speed: Speed| speed.as_mph() as i32;
    let winner = frames.last().and_then(|it| it.verdict?.winner);
    let deficit = |player: PlayerId| {
        let behind = |frame: &Frame| {
            let best = setup.player_ids().map(|it| frame.points_of(setup, it).0).max().unwrap_or(0);
            best - frame.points_of(setup, player).0
        };
        frames.iter().map(behind).max().filter(|_| winner == Some(player)).unwrap_or(0)
    };
    let long_odds = |event: &Event| match event {
        Event::Fired { odds, damage: Some(_), .. } => Some(100 - (100.0 * odds.chance().0).round() as i32),
        _ => None,
    };
    let ram = |event: &Event| match *event {
        Event::Collided { with: Body::Car(_), speed, .. } => Some(mph(speed)),
        _ => None,
    };
    let rolled = |event: &Event, passed: bool| matches!(event, Event::Strained { roll: Some(roll), .. } if roll.passed() == passed);
    let top_speed = |player| {
        frames.iter().filter_map(|it| Some(mph(it.car(it.car_of(player)?).speed))).max().unwrap_or(0)
    };
    let standing = |player| frames.last().is_some_and(|it| !it.is_out(player));
    let held = |player| count(player, &|it| rolled(it, true)) * i32::from(standing(player));
    let taken = |player| events(player).map(Event::lost).sum::<Points>().0 * i32::from(standing(player));
    // The rarest first, each with the least that earns it.
    type Measure<'a> = (&'static str, i32, &'a dyn Fn(PlayerId) -> i32, fn(i32) -> String);
    let measures: [Measure; 8] = [
        ("Comeback", 6, &deficit, |it| format!("won from {it} points down")),
        ("Battering ram", 40, &|it| most(it, &ram), |it| format!("a ram at {it} mph")),
        ("Long shot", 80, &|it| most(it, &long_odds), |it| format!("hit at odds of {}%", 100 - it)),
        ("Haymaker", 14, &|it| most(it, &|it| Some(it.shot()?.1?.0)), |it| format!("{it} damage in one hit")),
        ("Nerves of steel", 3, &held, |it| format!("held {it} skids")),
        ("Still standing", 45, &taken, |it| format!("took {it} damage")),
        ("Lead foot", 65, &top_speed, |it| format!("reached {it} mph")),
        ("Sideways", 3, &|it| count(it, &|it| rolled(it, false)), |it| format!("lost control {it} times")),
    ];
    let mut earned: Vec<Award> = Vec::new();
    for (title, least, measure, words) in measures {
        let mut figures: Vec<(i32, PlayerId)> = setup.player_ids().map(|it| (measure(it), it)).collect();
        figures.sort();
        let best = figures.pop().filter(|best| best.0 >= least && figures.iter().all(|it| it.0 < best.0));
        earned.extend(best.map(|(figure, player)| Award { player, title, deed: words(figure) }));
    }
    let mut ranked: Vec<_> = (0..earned.len())
        .map(|index| (earned[..index].iter().filter(|it| it.player == earned[index].player).count(), index))
        .collect();
    ranked.retain(|it| it.0 < MOST - 1);
    ranked.sort();
    ranked.into_iter().take(MOST).map(|(_, index)| earned[index].clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::testing::rig::{cornell, plain_car};

    #[test]
    fn an_award_goes_to_whoever_earned_it_and_a_quiet_match_has_none() {
        let earned = |mph| {
            let rig = cornell().car(plain_car().at(15.0, 40.0).speed(mph)).car(plain_car().at(20.0, 40.0));
            let end = rig.run_seconds(1);
            awards(&end.setup, &end.frames)
        };
        let ram = Award { player: PlayerId(1), title: "Battering ram", deed: "a ram at 50 mph".to_owned() };
        assert_eq!(earned(50)[0], ram);
        assert_eq!(earned(10), []);
    }
}
