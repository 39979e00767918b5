//! The theater's dialog for making an animated GIF of a stretch of the replay.

use std::path::PathBuf;

use bevy::math::UVec2;
use bevy::prelude::{Commands, ResMut};
use bevy_egui::egui::{self, Ui, vec2};
use egui_file_dialog::{DialogState, FileDialog};

use super::Theater;
use super::film::{Film, Reel};
use crate::app::player::Player;
use crate::app::widgets::{self, button, dialog, main_button};
use crate::files::write_atomically;
use crate::rules::Seconds;

const USUAL: Seconds = Seconds(10.0);
const LONGEST: Seconds = Seconds(30.0);
const PIXELS: UVec2 = UVec2::new(640, 360);

pub(crate) struct Export {
    from: Seconds,
    length: Seconds,
    stage: Stage,
}

enum Stage {
    Choosing,
    Naming(Box<FileDialog>),
    Filming(PathBuf),
    Done(String),
}

impl Export {
    pub(super) fn is_filming(&self) -> bool {
        matches!(self.stage, Stage::Filming(_))
    }

    /// Begins at `now`, or earlier if the replay would end too soon.
    pub(crate) fn around(now: Seconds, end: Seconds) -> Self {
        let from = Seconds(now.0.min(end.0 + 1.0 - USUAL.0).max(0.0).floor());
        Self { from, length: USUAL, stage: Stage::Choosing }
    }
}

impl Theater {
    pub(super) fn show_export(
        &mut self,
        ui: &Ui,
        player: &mut Player,
        film: Option<ResMut<Film>>,
        commands: &mut Commands,
    ) {
        let (Some(export), end) = (&mut self.export, self.replay.last().end()) else { return };
        let reel = Reel { from: export.from, to: Some(export.from + export.length), pixels: PIXELS };
        let mut closed = false;
        match &mut export.stage {
            Stage::Choosing => widgets::corner_dialog(ui.ctx(), "export", 420.0, |ui| {
                ui.heading("Export a GIF");
                ui.weak("It plays at full speed, through the camera as it is set now.");
                ui.spacing_mut().slider_width = 250.0;
                ui.add(
                    egui::Slider::new(&mut export.from.0, 0.0..=end.0)
                        .step_by(0.2)
                        .fixed_decimals(1)
                        .suffix(" s")
                        .text("Start"),
                );
                let most = (end.0 + 1.0 - export.from.0).min(LONGEST.0);
                ui.add(
                    egui::Slider::new(&mut export.length.0, 1.0..=most)
                        .step_by(0.2)
                        .fixed_decimals(1)
                        .suffix(" s")
                        .text("Length"),
                );
                self.playhead.seek(export.from);
                ui.horizontal(|ui| {
                    if main_button(ui, "Export", vec2(140.0, 36.0)).clicked() {
                        let mut chooser = widgets::file_chooser("fishtail.gif").title("Save the GIF");
                        chooser.save_file();
                        export.stage = Stage::Naming(Box::new(chooser));
                    }
                    closed = button(ui, "Cancel", vec2(110.0, 36.0)).clicked();
                });
            }),
            Stage::Naming(chooser) => {
                closed = *chooser.update(ui.ctx()).state() == DialogState::Cancelled;
                let picked = chooser.take_picked();
                closed |=
                    picked.as_ref().is_some_and(|path| player.report(reel.check_room_at(path)).is_none());
                if let Some(path) = picked.filter(|_| !closed) {
                    let (camera, followed, directed) = (self.camera.clone(), self.followed, self.directed);
                    let twin = Self { camera, followed, directed, ..Self::new(self.replay.clone(), None) };
                    commands.insert_resource(Film::in_theater(twin, reel));
                    export.stage = Stage::Filming(path);
                }
            }
            Stage::Filming(path) => {
                let Some(mut film) = film else { return };
                let done = film.pictures_taken() as f32 / reel.pictures() as f32;
                widgets::corner_dialog(ui.ctx(), "exporting", 420.0, |ui| {
                    ui.heading("Exporting");
                    closed = ui.horizontal(|ui| widgets::progress(ui, done, 340.0)).inner;
                });
                if let Some(bytes) = film.finish() {
                    commands.remove_resource::<Film>();
                    closed = player.report(write_atomically(path, &bytes)).is_none();
                    export.stage =
                        Stage::Done(format!("{} ({:.1} MB)", path.display(), bytes.len() as f32 / 1e6));
                }
            }
            Stage::Done(file) => dialog(ui.ctx(), "exported", 420.0, |ui| {
                ui.heading("Exported");
                ui.label(file.as_str());
                closed = main_button(ui, "Close", vec2(140.0, 36.0)).clicked();
            }),
        }
        if closed {
            self.export = None;
            commands.remove_resource::<Film>();
        }
    }
}
