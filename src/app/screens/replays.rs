//! The list of recorded matches.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::backdrop::Behind;
use crate::app::keys::{Action, Keys};
use crate::app::widgets::{button, dialog};
use crate::app::{Drawing, Player, Screen, watch_replay};
use crate::replay::Replay;
use crate::store::Home;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Replays), look_in_folder).add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Drawing).after(Behind).run_if(in_state(Screen::Replays)),
    );
}

#[derive(Resource)]
struct Recordings(Vec<PathBuf>);

fn look_in_folder(player: Res<Player>, mut commands: Commands) {
    commands.insert_resource(Recordings(player.home.as_ref().map(Home::replays).unwrap_or_default()));
}

fn draw(
    mut contexts: EguiContexts,
    recordings: Res<Recordings>,
    mut player: ResMut<Player>,
    keys: Res<Keys>,
    mut commands: Commands,
) -> Result {
    dialog(contexts.ctx_mut()?, "replays", 520.0, |ui| {
        ui.heading("Replays");
        match recordings.0.first().and_then(|file| file.parent()) {
            Some(folder) => ui.weak(format!("Every match is recorded in {}", folder.display())),
            None => ui.weak("Every match that you play is recorded, and will be listed here."),
        };
        egui::ScrollArea::vertical().max_height(420.0).show_rows(ui, 32.0, recordings.0.len(), |ui, rows| {
            for file in &recordings.0[rows] {
                let label = file.file_stem().unwrap_or_default().to_string_lossy().replace('_', "   ");
                if button(ui, &label, vec2(ui.available_width(), 32.0)).clicked()
                    && let Some(replay) = player.report(Replay::read(file))
                {
                    commands.queue(watch_replay(replay, None));
                }
            }
        });
        ui.add_space(8.0);
        if button(ui, "Back", vec2(120.0, 36.0)).clicked() || keys.pressed(Action::Back) {
            commands.set_state(Screen::Menu);
        }
    });
    Ok(())
}
