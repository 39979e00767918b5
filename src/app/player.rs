//! What the window knows of whoever is playing, and telling them what went wrong.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::keys::Bindings;
use super::theme;
use crate::sim::{Frame, Setup};
use crate::store::{Home, KeyChanges, Progress, Rivals, Settings};

/// The player's folder and settings, and anything that went wrong with them.
#[derive(Resource)]
pub(super) struct Player {
    pub home: Option<Home>,
    pub settings: Settings,
    pub progress: Progress,
    pub rivals: Rivals,
    /// Results that could not be stored yet, each with its last frame and its hour.
    pub unstored: Vec<(Arc<Setup>, Frame, i64)>,
    /// Shown on every screen until it is clicked away.
    pub trouble: Option<String>,
    /// Shown until the next click or key.
    pub news: Option<String>,
}

impl Player {
    pub(super) fn find() -> Self {
        let Some(home) = Home::find() else {
            let trouble = "There is no home folder, so nothing is recorded. Set FISHTAIL_HOME to choose one.";
            return Self {
                home: None,
                settings: Settings::default(),
                progress: Progress::default(),
                rivals: Rivals::default(),
                unstored: Vec::new(),
                trouble: Some(trouble.to_owned()),
                news: None,
            };
        };
        let (settings, progress) =
            (Settings::load(&home, |keys| Bindings::with(keys).map(drop)), Progress::load(&home));
        let trouble = settings.as_ref().err().cloned().or(progress.as_ref().err().map(ToString::to_string));
        let rivals = Rivals::load(&home);
        let trouble = trouble.or(rivals.as_ref().err().map(ToString::to_string));
        // A key that cannot work is no reason to set the other settings aside.
        let idle_key = settings.as_ref().ok().and_then(|it| check_keys(&it.keys).err());
        let trouble = trouble.or(idle_key.map(|cause| format!("In settings.toml, under `keys`: {cause}.")));
        Self {
            home: Some(home),
            settings: settings.unwrap_or_default(),
            progress: progress.unwrap_or_default(),
            rivals: rivals.unwrap_or_default(),
            unstored: Vec::new(),
            trouble,
            news: None,
        }
    }

    pub(super) fn report<T>(&mut self, outcome: Result<T, impl ToString>) -> Option<T> {
        outcome.map_err(|error| self.trouble = Some(error.to_string())).ok()
    }

    /// `add` says whether it added anything, and so does this.
    pub(super) fn advance(&mut self, add: impl FnOnce(&mut Progress) -> bool) -> bool {
        let is_new = add(&mut self.progress);
        let saved = self.home.as_ref().filter(|_| is_new).map_or(Ok(()), |home| self.progress.save(home));
        self.report(saved);
        is_new
    }

    pub(super) fn count_result(&mut self, setup: Arc<Setup>, last: Frame, hour: i64) {
        self.unstored.push((setup, last, hour));
        self.change_rivals(|_| ());
    }

    /// If it cannot be stored, it holds until a later change can be. Results are then stored with that one.
    pub(super) fn change_rivals(&mut self, change: impl Fn(&mut Rivals)) {
        let results = std::mem::take(&mut self.unstored);
        let change = |rivals: &mut Rivals| {
            results.iter().for_each(|(setup, last, hour)| rivals.count(setup, last, *hour));
            change(rivals);
        };
        let stored = self.home.as_ref().map(|home| Rivals::change(home, change));
        match stored.and_then(|it| self.report(it)) {
            Some(rivals) => self.rivals = rivals,
            None => {
                change(&mut self.rivals);
                self.unstored = results;
            }
        }
    }

    pub(super) fn change_settings(&mut self, settings: Settings) {
        if settings != self.settings {
            let before = std::mem::replace(&mut self.settings, settings);
            let saved = self.home.as_ref().map_or(Ok(()), |home| self.settings.save(&before, home));
            self.report(saved);
        }
    }
}

pub(crate) fn check_keys(changes: &KeyChanges) -> Result<(), String> {
    Bindings::check_all_work(changes)
}

pub(super) fn show_messages(mut contexts: EguiContexts, mut player: ResMut<Player>) -> Result {
    let ctx = contexts.ctx_mut()?;
    let is_a_press = |it: &egui::Event| {
        matches!(
            it,
            egui::Event::Key { pressed: true, .. } | egui::Event::PointerButton { pressed: true, .. }
        )
    };
    if player.news.is_some() && ctx.input(|input| input.events.iter().any(is_a_press)) {
        player.news = None;
    }
    if player.trouble.is_none() && player.news.is_none() {
        return Ok(());
    }
    let area = egui::Area::new("messages".into())
        // Above any dialog.
        .order(egui::Order::Tooltip)
        .interactable(player.trouble.is_some())
        .anchor(egui::Align2::CENTER_TOP, [0.0, 64.0]);
    area.show(ctx, |ui| {
        ui.set_max_width(620.0);
        if let Some(news) = &player.news {
            theme::panel().stroke(egui::Stroke::new(1.0, theme::good())).show(ui, |ui| ui.label(news));
        }
        if let Some(trouble) = player.trouble.clone() {
            theme::panel().stroke(egui::Stroke::new(1.0, theme::danger())).show(ui, |ui| {
                ui.label(trouble);
                if ui.button("Dismiss").clicked() {
                    player.trouble = None;
                }
            });
        }
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::{Lineup, Session};
    use crate::sim::{Command, DriverKind, Order, PlayerId};

    #[test]
    fn a_result_that_could_not_be_stored_is_stored_with_the_next_change() {
        let folder = tempfile::tempdir().unwrap();
        let (home, file) = (Home::at(folder.path()), folder.path().join("players.toml"));
        let (settings, progress, rivals, unstored, trouble, news) = Default::default();
        let mut player =
            Player { home: Some(home.clone()), settings, progress, rivals, unstored, trouble, news };
        let mut lineup = Lineup::plain_duel(DriverKind::Human);
        for (seat, name) in lineup.seats.iter_mut().zip(["Ann", "Bo"]) {
            (seat.driver, seat.livery.name) = (DriverKind::Human, Some(name.to_owned()));
        }
        let mut session = Session::new(Arc::new(lineup.setup(0).unwrap()));
        session.step(vec![Order::new(PlayerId(2), Command::Concede)]);
        std::fs::write(&file, "format = 1\nmistyped").unwrap();
        player.count_result(session.replay().setup.clone(), session.replay().last().clone(), 0);
        assert!(player.trouble.is_some());
        std::fs::write(&file, "format = 1\n").unwrap();
        player.change_rivals(|_| ());
        assert_eq!(Rivals::load(&home).unwrap().head_to_head(["Ann", "Bo"]), [1, 0]);
    }
}
