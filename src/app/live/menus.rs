//! The pause menu.

use bevy::prelude::Commands;
use bevy_egui::egui::{Context, Ui, vec2};

use super::{Live, Overlay};
use crate::app::player::Player;
use crate::app::route::Route;
use crate::app::state::{Origin, Screen};
use crate::app::widgets::{button, dialog, main_button};
use crate::replay::narration::name;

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
        if button(ui, "Controls and rulebook", size).clicked() {
            live.open(Overlay::Controls);
        }
        if button(ui, "Settings", size).clicked() {
            commands.queue(Route::Settings);
        }
        let is_a_mission = live.session.replay().setup.mission.is_some();
        if is_a_mission && button(ui, "Briefing", size).clicked() {
            live.open(Overlay::Briefing);
        }
        let is_everyone_out = !live.cockpits.is_empty() && !live.cockpits.iter().any(|it| it.is_fighting());
        if is_a_mission && origin.0 != Screen::Career {
            if confirmed(ui, live, "Start again", "Give up this try?") {
                commands.queue(Route::PlayAgain);
            }
        } else if is_everyone_out {
            if button(ui, "Skip to result", size).clicked() {
                live.skip_to_result();
            }
        } else if !live.is_by_file && confirmed(ui, live, "Skip to result", "Let veterans finish it?") {
            live.was_handed_over = true;
            live.skip_to_result();
        }
        let setup = live.session.now().setup.clone();
        for car in live.at_the_controls() {
            let label = setup
                .lone_human()
                .map_or(format!("{} concedes", name(&setup, car)), |_| "Concede".to_owned());
            if confirmed(ui, live, &label, "Really give up?") {
                live.concede(car);
            }
        }
        let way_out = match origin.0 {
            Screen::Missions => button(ui, "Back to the list", size),
            Screen::Career => {
                button(ui, "Back to the career", size).on_hover_text("The match waits for you there")
            }
            Screen::Garage => button(ui, "Back to the garage", size),
            _ => button(ui, "Leave for the main menu", size).on_hover_text("You can continue it from there"),
        };
        if way_out.clicked() {
            commands.queue(Route::Leave);
        }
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
