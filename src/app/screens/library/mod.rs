//! The library of recorded and saved matches.

mod rows;
mod shelf;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_file_dialog::{DialogState, FileDialog};
use rayon::prelude::*;

use crate::app::keys::{Action, Keys};
use crate::app::player::Player;
use crate::app::route::Route;
use crate::app::state::{Behind, Drawing, Origin, Screen};
use crate::app::widgets::{ask, button, dialog, file_chooser};
use crate::files::{FileError, write_atomically};
use crate::replay::Replay;
use crate::store::{Home, MOST_AUTOMATIC, Recording};
use shelf::{Filter, Row, Summary, date};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Screen::Library),
        |player: Res<Player>, before: Option<ResMut<Library>>, mut commands: Commands| {
            let filter = before.map(|mut it| std::mem::take(&mut it.filter)).unwrap_or_default();
            commands.insert_resource(Library { filter, ..Library::read(player.home.as_ref()) });
        },
    )
    .add_systems(Update, open_dropped_file.run_if(not(in_state(Screen::Garage))))
    .add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Drawing).after(Behind).run_if(in_state(Screen::Library)),
    );
}

#[derive(Resource)]
struct Library {
    rows: Vec<Row>,
    filter: Filter,
    errand: Option<Errand>,
}

/// Something that is waiting for an answer.
enum Errand {
    Renaming(Recording, String),
    Deleting(Recording),
    /// With a file, to save a copy of it; without, to open one.
    Choosing(Box<FileDialog>, Option<PathBuf>),
}

enum Click {
    Watch,
    Highlights,
    Resume,
    Keep,
    Rename,
    Copy,
    Delete,
}

impl Library {
    fn read(home: Option<&Home>) -> Self {
        let recordings = home.map(Home::recordings).unwrap_or_default().into_par_iter();
        let rows = recordings
            .map(|recording| Row { summary: Replay::read(&recording.path).map(Summary::of), recording });
        let mut rows: Vec<Row> = rows.collect();
        Row::close_those_that_were_followed(&mut rows);
        Self { rows, filter: Filter::default(), errand: None }
    }

    fn obey(&mut self, click: Click, recording: Recording, player: &mut Player, commands: &mut Commands) {
        match click {
            Click::Watch => open(&recording.path, player, commands),
            Click::Highlights => {
                if let Some(replay) = player.report(Replay::read(&recording.path)) {
                    commands.queue(Route::Highlights(Box::new(replay)));
                }
            }
            Click::Resume => {
                if let Some(replay) = player.report(Replay::read(&recording.path)) {
                    commands.queue(Route::Resume(Box::new(replay), Some(recording)));
                }
            }
            Click::Keep => self.change(player, |home| home.keep(&recording)),
            Click::Rename => {
                self.errand = Some(Errand::Renaming(recording.clone(), recording.title().unwrap_or_default()))
            }
            Click::Delete => self.errand = Some(Errand::Deleting(recording)),
            Click::Copy => {
                let mut chooser =
                    file_chooser(&recording.path.file_name().unwrap_or_default().to_string_lossy());
                chooser.save_file();
                self.errand = Some(Errand::Choosing(Box::new(chooser), Some(recording.path)));
            }
        }
    }

    fn change(&mut self, player: &mut Player, change: impl FnOnce(&Home) -> Result<(), FileError>) {
        player.report(player.home.as_ref().map_or(Ok(()), change));
        *self = Self { filter: std::mem::take(&mut self.filter), ..Self::read(player.home.as_ref()) };
    }

    /// Shows the errand. It is over once it has been taken out of the library.
    fn pursue(
        &mut self,
        mut errand: Errand,
        ctx: &egui::Context,
        player: &mut Player,
        commands: &mut Commands,
    ) {
        let answer = match &mut errand {
            Errand::Renaming(_, title) => ask(ctx, "Name this match", "Rename", |ui| {
                ui.add(
                    egui::TextEdit::singleline(title).char_limit(60).margin(8).desired_width(f32::INFINITY),
                )
                .request_focus();
            }),
            Errand::Deleting(recording) => ask(ctx, "Delete this match?", "Delete", |ui| {
                ui.label(format!(
                    "{} will be gone for good.",
                    recording.title().unwrap_or_else(|| date(recording))
                ));
            }),
            Errand::Choosing(chooser, _) => match chooser.update(ctx).state() {
                DialogState::Open => None,
                state => Some(matches!(state, DialogState::Picked(_))),
            },
        };
        match (answer, errand) {
            (None, errand) => self.errand = Some(errand),
            (Some(false), _) => {}
            (_, Errand::Renaming(recording, title)) => {
                self.change(player, |home| home.rename(&recording, &title))
            }
            (_, Errand::Deleting(recording)) => self.change(player, |_| recording.delete()),
            (_, Errand::Choosing(mut chooser, original)) => match (chooser.take_picked(), original) {
                (Some(copy), Some(original)) => self.change(player, |_| {
                    let bytes = std::fs::read(&original)
                        .map_err(|cause| FileError::new(original.display(), cause))?;
                    Replay::check_room_at(&copy)?;
                    write_atomically(&copy, &bytes)
                }),
                (Some(file), None) => open(&file, player, commands),
                (None, _) => {}
            },
        }
    }
}

fn draw(
    mut contexts: EguiContexts,
    mut library: ResMut<Library>,
    mut player: ResMut<Player>,
    keys: Res<Keys>,
    mut commands: Commands,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    if let Some(errand) = library.errand.take() {
        if !keys.pressed(Action::Back) {
            library.pursue(errand, ctx, &mut player, &mut commands);
        }
        return Ok(());
    }
    let mut clicked = None;
    dialog(ctx, "library", 1000.0, |ui| {
        ui.heading("Replays and saves");
        ui.weak(format!(
            "Every match is recorded. The latest {MOST_AUTOMATIC} stay, and so does any that is unfinished, \
             kept, named or saved."
        ));
        let Library { rows, filter, .. } = &mut *library;
        rows::show_filter(ui, filter, rows);
        let shown: Vec<&Row> = rows.iter().filter(|it| filter.shows(it)).collect();
        let list =
            egui::ScrollArea::vertical().max_height(450.0).min_scrolled_height(450.0).auto_shrink(false);
        list.show_rows(ui, rows::HEIGHT, shown.len().max(1), |ui, range| {
            if shown.is_empty() {
                ui.label(if rows.is_empty() { "No matches yet." } else { "No match is like that." });
            }
            for row in shown.get(range).unwrap_or_default() {
                clicked =
                    rows::show_row(ui, row).map(|click| (click, row.recording.clone())).or(clicked.take());
            }
        });
        ui.horizontal(|ui| {
            if button(ui, "Back", vec2(120.0, 36.0)).clicked() || keys.leave_the_screen() {
                commands.set_state(Screen::Menu);
            }
            if button(ui, "Open a file", vec2(140.0, 36.0)).clicked() {
                let mut chooser = file_chooser("");
                chooser.pick_file();
                library.errand = Some(Errand::Choosing(Box::new(chooser), None));
            }
            ui.weak("or drop one on the window");
        });
    });
    if let Some((click, recording)) = clicked {
        library.obey(click, recording, &mut player, &mut commands);
    }
    Ok(())
}

fn open(file: &Path, player: &mut Player, commands: &mut Commands) {
    if let Some(replay) = player.report(Replay::read(file)) {
        commands.insert_resource(Origin(Screen::Library));
        commands.queue(Route::watch(replay, None, None));
    }
}

fn open_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    mut player: ResMut<Player>,
    mut commands: Commands,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            open(path_buf, &mut player, &mut commands);
        }
    }
}
