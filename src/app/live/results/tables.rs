//! The result's table, for a fight or a race.

use std::cmp::Reverse;

use bevy_egui::egui::{self, RichText, Ui};

use crate::app::theme::{self, bold};
use crate::replay::Replay;
use crate::replay::narration::{lap_time, ordinal};
use crate::rules::{Points, Tick};
use crate::sim::{Body, Event, PlayerId, Setup};

pub(super) fn scores(ui: &mut Ui, replay: &Replay) {
    egui::Grid::new("scores").spacing([16.0, 3.0]).min_col_width(28.0).min_row_height(18.0).show(ui, |ui| {
        for heading in
            [""].into_iter().chain(replay.setup.target.map(|_| "Points")).chain(["Hits", "Rams", "Skids"])
        {
            ui.weak(heading);
        }
        ui.weak("Dealt").on_hover_text("Damage done to rivals");
        ui.weak("Taken").on_hover_text("All damage: from rivals, and from walls, skids and your own doing");
        ui.weak("Out at");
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
pub(super) fn race_table(ui: &mut Ui, replay: &Replay) {
    let (setup, last) = (&replay.setup, replay.last());
    let (order, season) = (last.running_order(setup), setup.season_after(last));
    egui::Grid::new("race").spacing([16.0, 3.0]).min_col_width(12.0).min_row_height(18.0).show(ui, |ui| {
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
}
