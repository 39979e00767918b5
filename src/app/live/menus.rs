//! The pause menu and the result screen.

use std::cmp::Reverse;

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Context, RichText, Ui, vec2};

use super::{Live, Overlay};
use crate::app::theme::{self, bold};
use crate::app::widgets::{button, dialog, main_button};
use crate::app::{Origin, Player, Screen, leave, start_match, watch_replay};
use crate::replay::Replay;
use crate::replay::narration::{deciding_moment, name, series_score, side_name};
use crate::rules::{Points, Tick};
use crate::sim::{Body, CarId, Event, Steering};

pub(crate) const RESULT_WIDTH: f32 = 520.0;

pub(crate) fn pause(
    ctx: &Context,
    live: &mut Live,
    player: &mut Player,
    origin: Origin,
    commands: &mut Commands,
) {
    dialog(ctx, "pause", 300.0, |ui| {
        let size = vec2(300.0, 34.0);
        ui.heading("Paused");
        if main_button(ui, "Resume", size).clicked() {
            live.close_menu();
        }
        if let Some(home) = player.home.clone().filter(|_| !live.is_over()) {
            let saved = live.is_saved;
            if button(ui, if saved { "Saved under Replays and saves" } else { "Save" }, size).clicked()
                && !saved
            {
                player.report(live.save(&home));
            }
        }
        if button(ui, "Controls", size).clicked() {
            live.overlay = Some(Overlay::Controls);
        }
        if confirmed(ui, live, "Skip to result", "Let veterans finish it?") {
            live.skip_to_result();
        }
        let setup = live.session.now().setup.clone();
        let driven = (0..live.cockpits.len()).filter(|&seat| live.is_driven(seat));
        for car in driven.map(|seat| live.cockpits[seat].pilot.car()).collect::<Vec<_>>() {
            let label = setup
                .lone_human()
                .map_or(format!("{} concedes", name(&setup, car)), |_| "Concede".to_owned());
            if confirmed(ui, live, &label, "Really give up?") {
                live.concede(car);
            }
        }
        let way_out = match origin.0 {
            Screen::Garage => button(ui, "Back to the garage", size),
            _ => button(ui, "Leave for the main menu", size).on_hover_text("You can continue it from there"),
        };
        if way_out.clicked() {
            commands.queue(leave);
        }
        ui.add_space(6.0);
        let mut settings = player.settings;
        if setup.hot_seat().is_none() {
            ui.weak("Pause by itself");
            ui.checkbox(&mut settings.pause.wall, "before a wall, or being run over");
            ui.checkbox(&mut settings.pause.control_roll, "before a risk of skidding");
            ui.checkbox(&mut settings.pause.good_shot, "at the first good shot");
            ui.separator();
        }
        ui.checkbox(&mut settings.sound, "Sound");
        player.change_settings(settings);
    });
}

/// A button that ends the match asks its `question` first.
fn confirmed(ui: &mut Ui, live: &mut Live, label: &str, question: &str) -> bool {
    let was_asked = live.confirming.as_deref() == Some(label);
    let is_clicked = button(ui, if was_asked { question } else { label }, vec2(300.0, 34.0)).clicked();
    if is_clicked {
        live.confirming = Some(label.to_owned());
    }
    is_clicked && was_asked
}

/// `goes_on` and `goes_back` say whether a key for the first or the last button was pressed.
pub(crate) fn result(
    ctx: &Context,
    replay: &Replay,
    origin: Origin,
    goes_on: bool,
    goes_back: bool,
    commands: &mut Commands,
) {
    let (setup, winner) = (&replay.setup, replay.last().verdict.and_then(|verdict| verdict.winner));
    let has_next = replay.can_go_on();
    let prize = if setup.series.is_some() && !has_next { " the series" } else { "" };
    let (headline, color) = match winner {
        Some(car) if setup.lone_human().is_some_and(|you| setup.are_allies(you, car)) => {
            (format!("You win{prize}"), theme::GOOD)
        }
        Some(car) => (format!("{} wins{prize}", side_name(setup, car)), theme::car_color(setup, car)),
        None if setup.cars.len() == 1 => ("Time".to_owned(), theme::TEXT),
        None => ("A draw".to_owned(), theme::TEXT),
    };
    let area = egui::Area::new("result".into()).anchor(egui::Align2::LEFT_CENTER, [40.0, 0.0]);
    let contents = |ui: &mut Ui| {
        ui.set_width(RESULT_WIDTH);
        ui.label(RichText::new(headline).font(bold(38.0)).color(color));
        ui.label(RichText::new(deciding_moment(setup, &replay.frames)).size(16.0));
        ui.weak(format!("{} in {}", replay.last().end(), setup.arena.name));
        if let Some(score) = series_score(setup, winner) {
            ui.label(RichText::new(score).font(bold(18.0)));
        }
        ui.add_space(6.0);
        scores(ui, replay);
        for player in setup.car_ids() {
            if let Some(points @ 1..) = replay.mutant_points(player) {
                let text = format!("{} earns {points} toward the Mutant skill.", name(setup, player));
                ui.colored_label(theme::POWER, text).on_hover_text(
                    "1 for using a power, 1 for each kill with one, and 1 for running out of endurance",
                );
            }
        }
        ui.add_space(12.0);
        ui.horizontal(|ui| {
            let size = vec2(168.0, 40.0);
            if main_button(ui, if has_next { "Next match" } else { "Rematch" }, size).clicked() || goes_on {
                let seed = rand::random();
                commands
                    .queue(start_match(replay.next_in_series(seed).unwrap_or_else(|| setup.rematch(seed))));
            }
            if button(ui, "Watch replay", size).clicked() {
                commands.queue(watch_replay(replay.clone(), None));
            }
            if button(ui, if origin.0 == Screen::Garage { "Garage" } else { "Main menu" }, size).clicked()
                || goes_back
            {
                commands.queue(leave);
            }
        });
    };
    area.show(ctx, |ui| theme::panel().inner_margin(24).show(ui, contents));
}

fn scores(ui: &mut Ui, replay: &Replay) {
    egui::Grid::new("scores").spacing([20.0, 6.0]).min_row_height(18.0).show(ui, |ui| {
        for heading in ["", "Hits", "Rams", "Skids", "Dealt", "Taken", "Out at"] {
            ui.weak(heading);
        }
        ui.end_row();
        let out_at = |id: CarId| {
            replay
                .frames
                .iter()
                .find(|frame| frame.car(frame.car_of(id)).out.is_some())
                .map(|frame| frame.phase)
        };
        let dealt = |id: CarId| replay.last().car(replay.last().car_of(id)).dealt;
        let mut standings: Vec<CarId> = replay.setup.car_ids().collect();
        standings.sort_by_key(|&id| Reverse((out_at(id).unwrap_or(Tick(u32::MAX)), dealt(id))));
        for id in standings {
            let own = || {
                replay
                    .frames
                    .iter()
                    .flat_map(|frame| frame.events.iter().filter(|event| event.car() == frame.car_of(id)))
            };
            let count = |counts: fn(&Event) -> bool| own().filter(|event| counts(event)).count();
            let taken: Points = own()
                .map(|event| if let Event::Damaged { lost, .. } = event { *lost } else { Points::ZERO })
                .sum();
            let short_name: String = replay.setup.name(id).chars().take(16).collect();
            let label = format!(
                "{id} {short_name}{}",
                if replay.setup.lone_human() == Some(id) { " (you)" } else { "" }
            );
            ui.label(RichText::new(label).font(bold(14.0)).color(theme::car_color(&replay.setup, id)));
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
