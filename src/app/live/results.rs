//! The result screen, with its table for a fight, a race or a season.

use std::cmp::Reverse;

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Context, RichText, Ui, vec2};

use crate::app::keys::spell;
use crate::app::mission_order::mission_after;
use crate::app::route::Route;
use crate::app::state::{Origin, Screen};
use crate::app::theme::{self, bold};
use crate::app::view::Lens;
use crate::app::view::vehicles::{Looks, shrinkage};
use crate::app::widgets::{button, main_button};
use crate::replay::Replay;
use crate::replay::narration::what_led_to_it;
use crate::replay::narration::{
    deciding_moment, lap_time, name, ordinal, season_score, series_score, side_name,
};
use crate::rules::Degrees;
use crate::rules::{Points, Tick};
use crate::runner::{Recipe, read_scenario};
use crate::sim::{Body, Event, PlayerId, Setup};

pub(crate) const WIDTH: f32 = 520.0;

/// `goes_on` and `goes_back` say whether a key for the first or the last button was pressed.
pub(crate) fn show(
    ctx: &Context,
    (replay, recipe, was_handed_over): (&Replay, &Option<Recipe>, bool),
    origin: Origin,
    goes_on: bool,
    goes_back: bool,
    commands: &mut Commands,
) {
    let (setup, winner) = (&replay.setup, replay.last().verdict.and_then(|verdict| verdict.winner));
    let has_next = replay.can_go_on();
    let prize = if setup.series.is_some() && !has_next { " the series" } else { "" };
    let champion =
        setup.season_after(replay.last()).filter(|_| !has_next).map(|season| season.standings(setup)[0]);
    let (prize, place) = (
        champion.map_or(prize, |_| " the season"),
        replay.last().finishers(setup).iter().position(|&car| Some(car) == setup.lone_human()),
    );
    let is_won = replay.last().standing.failure.is_none();
    let (headline, color) = match champion.or(winner) {
        _ if let Some(mission) = &setup.mission => match (is_won, mission.is_lesson) {
            (true, true) => ("Lesson learned".to_owned(), theme::good()),
            (true, false) => ("Mission done".to_owned(), theme::good()),
            (false, _) => ("Mission failed".to_owned(), theme::danger()),
        },
        Some(car) if !was_handed_over && setup.lone_human().is_some_and(|you| setup.are_allies(you, car)) => {
            (format!("You win{prize}"), theme::good())
        }
        Some(_) if let Some(place) = place.filter(|_| champion.is_none()) => {
            (format!("You finish {}", ordinal(place)), theme::TEXT)
        }
        Some(car) => (format!("{} wins{prize}", side_name(setup, car)), theme::player_color(setup, car)),
        None if setup.laps.is_some() => ("Nobody finishes".to_owned(), theme::TEXT),
        None if setup.entries.len() == 1 => ("Time".to_owned(), theme::TEXT),
        None => ("A draw".to_owned(), theme::TEXT),
    };
    let area = egui::Area::new("result".into()).anchor(egui::Align2::LEFT_CENTER, [40.0, 0.0]);
    let contents = |ui: &mut Ui| {
        ui.set_width(WIDTH);
        ui.horizontal(|ui| {
            if let Some((player, car)) =
                champion.or(winner).and_then(|it| Some((it, replay.last().car_of(it)?)))
            {
                let (vehicle, (rect, _)) =
                    (setup.vehicle(car), ui.allocate_exact_size(vec2(116.0, 62.0), egui::Sense::hover()));
                let lens = Lens::around(ui.painter(), rect.center(), 96.0 * shrinkage(vehicle.build));
                Looks::new(vehicle, car, theme::player_color(setup, player)).show(
                    &lens,
                    Degrees(8.0),
                    Some(replay.last().car(car)),
                );
            }
            ui.add(egui::Label::new(RichText::new(headline).font(theme::loud(38.0)).color(color)).wrap());
        });
        ui.label(RichText::new(deciding_moment(setup, &replay.frames)).size(16.0));
        if let Some(moral) = what_led_to_it(setup, &replay.frames).filter(|_| !was_handed_over) {
            ui.label(RichText::new(moral).font(bold(16.0)).color(theme::COACH));
        }
        let practice = if setup.is_practice {
            ". Practice, taken over from a replay: it counts for nothing."
        } else if was_handed_over {
            ". A veteran finished it for you."
        } else {
            ""
        };
        ui.weak(format!("{} in {}{practice}", replay.last().end(), setup.arena.name));
        if let Some(score) = series_score(setup, winner).or(season_score(setup, replay.last())) {
            ui.label(RichText::new(score).font(bold(18.0)));
        }
        ui.add_space(6.0);
        for (index, goal) in setup.mission.iter().flat_map(|mission| &mission.goals).enumerate().take(6) {
            let is_met = index < replay.last().standing.met;
            ui.colored_label(
                if is_met { theme::good() } else { theme::QUIET },
                format!("{}  {}", if is_met { "✓" } else { "•" }, spell(ctx, &goal.text)),
            );
        }
        if setup.laps.is_some() {
            race_table(ui, replay)
        } else {
            scores(ui, replay)
        }
        for player in setup.player_ids().filter(|_| origin.0 != Screen::Career && !setup.is_practice) {
            if let Some(points @ 1..) = replay.mutant_points(player) {
                let text = format!(
                    "{} earns +{points} toward the next level of the Mutant skill.",
                    name(setup, player)
                );
                ui.colored_label(theme::POWER, text).on_hover_text(
                    "1 for using a power, 1 for each kill with one, and 1 for running out of endurance",
                );
            }
        }
        ui.add_space(12.0);
        ui.horizontal(|ui| {
            let (size, is_in_a_career) = (vec2(124.0, 40.0), origin.0 == Screen::Career);
            let sequel =
                setup.mission.as_ref().filter(|_| is_won).and_then(|mission| mission_after(&mission.name));
            let onward = match (has_next, setup.laps) {
                _ if is_in_a_career => "Continue",
                _ if sequel.is_some() => "Next",
                _ if setup.mission.is_some() => "Try again",
                _ if matches!(recipe, Some(Recipe::QuickDuel(_))) => "Next duel",
                (true, Some(_)) => "Next race",
                (true, None) => "Next match",
                (false, Some(_)) => "Race again",
                (false, None) => "Rematch",
            };
            let goes_on = main_button(ui, onward, size).clicked() || goes_on;
            if goes_on && is_in_a_career {
                commands.queue(Route::Leave);
            } else if goes_on {
                let seed = rand::random();
                match (
                    sequel.and_then(|source| read_scenario(&source, seed).ok()),
                    replay.next_in_series(seed),
                ) {
                    (Some(sequel), _) => commands.queue(Route::play(sequel, None)),
                    (_, Some(next)) => commands.queue(Route::PlayNext(Box::new(next), recipe.clone())),
                    _ => commands.queue(Route::PlayAgain),
                }
            }
            if button(ui, "Watch replay", size).clicked() {
                commands.queue(Route::watch(replay.clone(), None, Some(Screen::Match)));
            }
            if button(ui, "Coach", size).on_hover_text("Where the match was won and lost").clicked() {
                commands.queue(Route::Review(Box::new(replay.clone())));
            }
            let way_out = match origin.0 {
                Screen::Garage => "Garage",
                Screen::Missions => "The list",
                _ => "Main menu",
            };
            if (!is_in_a_career && button(ui, way_out, size).clicked()) || goes_back {
                commands.queue(Route::Leave);
            }
        });
    };
    area.show(ctx, |ui| theme::panel().inner_margin(24).show(ui, contents));
}

fn scores(ui: &mut Ui, replay: &Replay) {
    egui::Grid::new("scores").spacing([16.0, 6.0]).min_col_width(28.0).min_row_height(18.0).show(ui, |ui| {
        for heading in [""]
            .into_iter()
            .chain(replay.setup.target.map(|_| "Points"))
            .chain(["Hits", "Rams", "Skids", "Dealt", "Taken", "Out at"])
        {
            ui.weak(heading);
        }
        ui.end_row();
        let out_at =
            |id: PlayerId| replay.frames.iter().find(|frame| frame.is_out(id)).map(|frame| frame.phase);
        let dealt = |id: PlayerId| replay.last().record(id).dealt;
        let mut standings: Vec<PlayerId> = replay.setup.player_ids().collect();
        // A mission ranks nobody, and lists its cast in order.
        if replay.setup.mission.is_none() {
            standings.sort_by_key(|&id| {
                Reverse((out_at(id).unwrap_or(Tick(u32::MAX)), replay.last().record(id).points, dealt(id)))
            });
        }
        for id in standings {
            let own = || replay.frames.iter().flat_map(|frame| frame.events_of(id));
            let count = |counts: fn(&Event) -> bool| own().filter(|event| counts(event)).count();
            let taken: Points = own().map(Event::lost).sum();
            entrant(ui, &replay.setup, id);
            if replay.setup.target.is_some() {
                ui.label(RichText::new(replay.last().record(id).points.to_string()).font(bold(14.0)));
            }
            let hits = count(|event| matches!(event.shot(), Some((_, Some(_)))));
            ui.label(format!(
                "{hits} of {}",
                count(|event| event.shot().is_some_and(|it| !matches!(it.0, Body::Ground(_))))
            ));
            ui.label(
                count(|event| matches!(event, Event::Collided { with: Body::Car(_) | Body::Person(_), .. }))
                    .to_string(),
            );
            ui.label(
                count(|event| matches!(event, Event::Strained { roll: Some(roll), .. } if !roll.passed()))
                    .to_string(),
            );
            ui.label(dealt(id).to_string());
            ui.label(taken.to_string());
            ui.label(out_at(id).map(|phase| phase.end().to_string()).unwrap_or_default());
            ui.end_row();
        }
    });
}

fn entrant(ui: &mut Ui, setup: &Setup, id: PlayerId) {
    let short_name: String = setup.name(id).chars().take(16).collect();
    let label = format!("{short_name}{}", if setup.lone_human() == Some(id) { " (you)" } else { "" });
    ui.label(RichText::new(label).font(bold(14.0)).color(theme::player_color(setup, id)));
}

/// In running order; in a season, in the order of its standings, with each race's points.
fn race_table(ui: &mut Ui, replay: &Replay) {
    let (setup, last) = (&replay.setup, replay.last());
    let (order, season) = (last.running_order(setup), setup.season_after(last));
    egui::Grid::new("race").spacing([16.0, 6.0]).min_col_width(12.0).min_row_height(18.0).show(ui, |ui| {
        for heading in ["", "This race", "Best lap"] {
            ui.weak(heading);
        }
        if let Some(season) = &season {
            ui.weak("Points")
                .on_hover_text("10 for a win, 5 for second, 2 for third, and 1 for any other finish");
            ui.weak("By race").on_hover_text(
                season.results.iter().map(|it| it.circuit.as_str()).collect::<Vec<_>>().join(", "),
            );
        }
        ui.end_row();
        for id in season.as_ref().map_or(order.clone(), |season| season.standings(setup)) {
            let (car, place) =
                (last.car(id.first_car()), order.iter().take_while(|&&other| other != id).count());
            entrant(ui, setup, id);
            ui.label(match setup.finish_time(&car.progress) {
                Some(time) => format!("{}, {}", ordinal(place), lap_time(time)),
                None if !last.person(id.driver()).health.any() => "driver killed".to_owned(),
                None => format!(
                    "{} on lap {}",
                    if last.is_out(id) { "out" } else { "still" },
                    car.progress.laps.len() + 1
                ),
            });
            ui.label(
                car.progress.lap_times().min_by(|a, b| a.0.total_cmp(&b.0)).map(lap_time).unwrap_or_default(),
            );
            if let Some(season) = &season {
                ui.label(RichText::new(season.points(id).to_string()).font(bold(14.0)));
                ui.weak(
                    season.results.iter().map(|it| it.points(id).to_string()).collect::<Vec<_>>().join(" · "),
                );
            }
            ui.end_row();
        }
    });
    let Some((season, next)) = season.as_ref().and_then(|season| Some((season, season.to_come.first()?)))
    else {
        return;
    };
    let killed: Vec<String> =
        season.results.last().into_iter().flat_map(|it| &it.killed).map(|&car| name(setup, car)).collect();
    let stand_ins =
        if killed.is_empty() { String::new() } else { format!(" New drivers for {}.", killed.join(", ")) };
    ui.label(format!("Next: {}, with the grid in this order. The season is saved.{stand_ins}", next.name));
}
