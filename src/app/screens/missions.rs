//! The driving school, and the missions with the player's own scenarios.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Sense, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::keys::spell;
use crate::app::keys::{Action, Keys};
use crate::app::minimap::{Map, mark};
use crate::app::mission_order::in_order;
use crate::app::player::Player;
use crate::app::route::Route;
use crate::app::state::{Behind, Drawing, Origin, Screen};
use crate::app::theme::{self, bold};
use crate::app::widgets::{button, dialog, main_button};
use crate::files::{FileError, FileKind, Shelf, Source};
use crate::runner::{Billing, Recipe, billing, read_scenario};
use crate::sim::Setup;
use crate::store::{Home, Progress, Watch};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Drawing).after(Behind).run_if(in_state(Screen::Missions)),
    );
}

#[derive(Resource)]
pub(crate) struct MissionList {
    is_school: bool,
    items: Vec<(Billing, Source)>,
    unreadable: Vec<FileError>,
    watch: Watch,
    /// `None` follows the first that has not been won.
    chosen: Option<usize>,
    /// Of the item with this index.
    preview: Option<(usize, Preview)>,
}

type Preview = Result<(Setup, Map), FileError>;

impl MissionList {
    pub(crate) fn of(shelf: Shelf) -> Self {
        let is_school = matches!(shelf, Shelf::Lessons);
        Self {
            is_school,
            items: Vec::new(),
            unreadable: Vec::new(),
            watch: Watch::default(),
            chosen: None,
            preview: None,
        }
    }

    fn keep_fresh(&mut self, home: Option<&Home>) {
        if !self.watch.has_changed(home) {
            return;
        }
        (self.items, self.unreadable, self.preview) =
            (in_order(if self.is_school { Shelf::Lessons } else { Shelf::Missions }), Vec::new(), None);
        let built_in = self.items.len();
        for file in home.filter(|_| !self.is_school).map(Home::scenarios).unwrap_or_default() {
            match file.read_as(FileKind::Scenario).and_then(|source| Ok((billing(&source)?, source))) {
                Ok(item) => self.items.push(item),
                Err(error) => self.unreadable.push(error),
            }
        }
        self.items[built_in..].sort_by_key(|it| it.0.order);
    }

    /// Returns the index of the one on show.
    fn show_list(&mut self, ui: &mut Ui, progress: &Progress) -> usize {
        let to_do = self.items.iter().position(|it| !progress.won.contains(&it.0.name));
        let shown = self.chosen.filter(|&it| it < self.items.len()).or(to_do).unwrap_or(0);
        egui::ScrollArea::vertical().min_scrolled_height(470.0).max_height(470.0).show(ui, |ui| {
            ui.vertical(|ui| {
                ui.set_width(300.0);
                ui.spacing_mut().item_spacing.y = 4.0;
                for (index, (Billing { name, .. }, _)) in self.items.iter().enumerate() {
                    let state = RichText::new(if progress.won.contains(name) { "✓ done" } else { "" })
                        .color(theme::good());
                    let line = egui::Button::selectable(
                        index == shown,
                        RichText::new(format!("{}  {name}", index + 1)).size(15.0),
                    );
                    if ui.add(line.right_text(state).truncate().min_size(vec2(300.0, 36.0))).clicked() {
                        self.chosen = Some(index);
                    }
                }
                self.unreadable
                    .iter()
                    .for_each(|error| drop(ui.colored_label(theme::danger(), error.to_string())));
            });
        });
        shown
    }

    fn preview(&mut self, index: usize) -> &Preview {
        self.preview.take_if(|it| it.0 != index);
        let read =
            || read_scenario(&self.items[index].1, 0).map(|setup| (setup.clone(), Map::new(setup.arena)));
        &self.preview.get_or_insert_with(|| (index, read())).1
    }
}

fn show_preview(ui: &mut Ui, setup: &Setup, map: &Map) {
    let (rect, _) = ui.allocate_exact_size(vec2(560.0, 270.0), Sense::hover());
    let (lens, goals) = (map.draw(ui, rect), || setup.mission.iter().flat_map(|mission| &mission.goals));
    for zone in goals().filter_map(|goal| goal.task.zone()) {
        lens.painter.circle_stroke(
            lens.screen(zone.at),
            (zone.radius * lens.scale).max(5.0),
            (2.0, theme::good()),
        );
    }
    for (id, entry) in setup.player_ids().zip(&setup.entries).collect::<Vec<_>>().into_iter().rev() {
        mark(&lens, entry.start.at, id, theme::player_color(setup, id));
    }
    ui.weak(format!(
        "{} · {} · {} at most",
        setup.arena.name,
        setup.entries[0].vehicle.name,
        setup.last_phase.end()
    ));
    ui.spacing_mut().item_spacing.y = 3.0;
    goals().take(5).for_each(|goal| {
        drop(ui.add(egui::Label::new(format!("•  {}", spell(ui.ctx(), &goal.text))).truncate()))
    });
}

fn draw(
    mut contexts: EguiContexts,
    mut list: ResMut<MissionList>,
    mut player: ResMut<Player>,
    keys: Res<Keys>,
    mut commands: Commands,
) -> Result {
    list.keep_fresh(player.home.as_ref());
    dialog(contexts.ctx_mut()?, "missions", 900.0, |ui| {
        ui.heading(if list.is_school { "Driving school" } else { "Missions" });
        let shown = ui.horizontal_top(|ui| {
            ui.set_min_height(480.0);
            let shown = list.show_list(ui, &player.progress);
            ui.add_space(16.0);
            ui.vertical(|ui| {
                ui.label(RichText::new(&list.items[shown].0.name).font(bold(20.0)));
                ui.label(&list.items[shown].0.about);
                match list.preview(shown) {
                    Ok((setup, map)) => show_preview(ui, setup, map),
                    Err(error) => drop(ui.colored_label(theme::danger(), error.to_string())),
                }
            });
            shown
        });
        ui.horizontal(|ui| {
            if (main_button(ui, "Start", vec2(200.0, 42.0)).clicked() || keys.pressed(Action::Confirm))
                && let Some(setup) = player.report(read_scenario(&list.items[shown.inner].1, rand::random()))
            {
                list.chosen = None;
                commands.insert_resource(Origin(Screen::Missions));
                let Source { label, .. } = &list.items[shown.inner].1;
                let is_a_file = player
                    .home
                    .as_ref()
                    .is_some_and(|it| it.scenarios().iter().any(|it| it.reference() == *label));
                commands.queue(Route::play(setup, is_a_file.then(|| Recipe::Scenario(label.clone()))));
            }
            if button(ui, "Back", vec2(132.0, 42.0)).clicked() || keys.pressed(Action::Back) {
                commands.set_state(Screen::Menu);
            }
        });
    });
    Ok(())
}
