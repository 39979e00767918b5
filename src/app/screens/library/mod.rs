//! The library of recorded and saved matches.

mod rows;
mod shelf;

use bevy::prelude::*;
use bevy_egui::egui::{self, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::keys::{Action, Keys};
use crate::app::player::Player;
use crate::app::route::Route;
use crate::app::state::{Behind, Drawing, Origin, Screen};
use crate::app::widgets::{ask, button, dialog};
use crate::files::FileError;
use crate::runner::{Job, breathe};
use crate::store::{Home, MOST_AUTOMATIC, Recording};
use shelf::{Filter, Row, Summary, date};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Screen::Library),
        |player: Res<Player>, before: Option<ResMut<Library>>, mut commands: Commands| {
            commands.insert_resource(Library::read(player.home.as_ref(), before.map(ResMut::into_inner)));
        },
    )
    .add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Drawing).after(Behind).run_if(in_state(Screen::Library)),
    );
}

#[derive(Resource)]
struct Library {
    /// They come in one by one, the newest first.
    rows: Job<Vec<Row>>,
    filter: Filter,
    errand: Option<Errand>,
}

/// Something that is waiting for an answer.
enum Errand {
    Renaming(Recording, String),
    Deleting(Recording),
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
    /// What was known `before` is not read again, and its filter stays.
    fn read(home: Option<&Home>, before: Option<&mut Self>) -> Self {
        let take = |it: &mut Self| (std::mem::take(&mut it.filter), std::mem::take(&mut *it.rows.results()));
        let ((filter, mut known), recordings) =
            (before.map(take).unwrap_or_default(), home.map(Home::recordings).unwrap_or_default());
        let rows = Job::start(Vec::new(), async move |desk| {
            for recording in recordings {
                let row = known.extract_if(.., |it| it.recording == recording).next();
                let row =
                    row.unwrap_or_else(|| Row { summary: recording.read().map(Summary::of), recording });
                desk.results().push(row);
                Row::close_those_that_were_followed(&mut desk.results());
                breathe().await;
            }
        });
        Self { rows, filter, errand: None }
    }

    fn obey(&mut self, click: Click, recording: Recording, player: &mut Player, commands: &mut Commands) {
        match click {
            Click::Watch => {
                if let Some(replay) = player.report(recording.read()) {
                    commands.insert_resource(Origin(Screen::Library));
                    commands.queue(Route::watch(replay, None, None));
                }
            }
            Click::Highlights => {
                if let Some(replay) = player.report(recording.read()) {
                    commands.queue(Route::Highlights(Box::new(replay)));
                }
            }
            Click::Resume => {
                if let Some(replay) = player.report(recording.read()) {
                    commands.queue(Route::Resume(Box::new(replay), Some(recording)));
                }
            }
            Click::Keep => self.change(player, |home| home.keep(&recording)),
            Click::Rename => {
                self.errand = Some(Errand::Renaming(recording.clone(), recording.title().unwrap_or_default()))
            }
            Click::Delete => self.errand = Some(Errand::Deleting(recording)),
            Click::Copy => {
                if let Some(copy) = player.report(recording.parcel()) {
                    commands.queue(Route::SendFile(copy));
                }
            }
        }
    }

    fn change(&mut self, player: &mut Player, change: impl FnOnce(&Home) -> Result<(), FileError>) {
        player.report(player.home.as_ref().map_or(Ok(()), change));
        *self = Self::read(player.home.as_ref(), Some(self));
    }

    /// Shows the errand. It is over once it has been taken out of the library.
    fn pursue(&mut self, mut errand: Errand, ctx: &egui::Context, player: &mut Player) {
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
        };
        match (answer, errand) {
            (None, errand) => self.errand = Some(errand),
            (Some(false), _) => {}
            (_, Errand::Renaming(recording, title)) => {
                self.change(player, |home| home.rename(&recording, &title))
            }
            (_, Errand::Deleting(recording)) => self.change(player, |_| recording.delete()),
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
            library.pursue(errand, ctx, &mut player);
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
        let (is_reading, rows) = (rows.is_running(), &*rows.results());
        if is_reading {
            ui.ctx().request_repaint();
        }
        rows::show_filter(ui, filter, rows);
        let shown: Vec<&Row> = rows.iter().filter(|it| filter.shows(it)).collect();
        let list =
            egui::ScrollArea::vertical().max_height(450.0).min_scrolled_height(450.0).auto_shrink(false);
        list.show_rows(ui, rows::HEIGHT, shown.len().max(1), |ui, range| {
            if shown.is_empty() && !is_reading {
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
                commands.queue(Route::BringFiles);
            }
            ui.weak("or drop it here: a replay, a turn, a car, a driver, a map or a backup");
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let about = "One file with all your cars, careers, replays and settings. Open it in any Fishtail to add them there.";
                let is_clicked = button(ui, "Back up everything", vec2(190.0, 36.0)).on_hover_text(about).clicked();
                let backup = player.home.as_ref().filter(|_| is_clicked).map(Home::backup);
                if let Some(backup) = backup.and_then(|it| player.report(it)) {
                    commands.queue(Route::SendFile(backup));
                }
            });
        });
    });
    if let Some((click, recording)) = clicked {
        library.obey(click, recording, &mut player, &mut commands);
    }
    Ok(())
}
