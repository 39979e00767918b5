//! A screen for files that are edited on one sheet, such as characters: the player's own, and the stock ones.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::keys::Keys;
use crate::app::player::Player;
use crate::app::state::{Behind, Drawing, Screen};
use crate::app::widgets::{button, dialog, main_button};
use crate::files::{FileError, Shelf, Source, Stamp};
use crate::store::{Home, OwnFile};

pub(super) trait Sheet: Clone + Default + PartialEq + Send + Sync + 'static {
    const SCREEN: Screen;
    const STOCK: Shelf;
    const HEADING: &str;
    /// The button that makes a new one, and that one's name.
    const NEW: &str;
    /// What the sheet remembers from one frame to the next.
    type Tabs: Default + Send + Sync;

    fn read(source: &Source) -> Result<Self, FileError>;
    fn files(home: &Home) -> Vec<OwnFile>;
    fn save(&self, home: &Home, file: Option<&OwnFile>) -> Result<OwnFile, FileError>;
    fn name(&mut self) -> &mut String;
    fn show(&mut self, ui: &mut Ui, can_edit: bool, tabs: &mut Self::Tabs);
}

pub(super) fn plugin<T: Sheet>(app: &mut App) {
    app.add_systems(OnEnter(T::SCREEN), |mut player: ResMut<Player>, mut commands: Commands| {
        commands.insert_resource(Roster::<T>::read(&mut player));
    })
    .add_systems(EguiPrimaryContextPass, draw::<T>.in_set(Drawing).after(Behind).run_if(in_state(T::SCREEN)));
}

/// The player's own, and then the stock ones.
#[derive(Resource)]
struct Roster<T: Sheet> {
    sheets: Vec<(T, Option<OwnFile>)>,
    chosen: usize,
    /// Of the chosen one's file.
    seen: Stamp,
    is_deleting: bool,
    tabs: T::Tabs,
}

impl<T: Sheet> Roster<T> {
    fn read(player: &mut Player) -> Self {
        let files = player.home.as_ref().map(T::files).unwrap_or_default();
        let read =
            |file: OwnFile| Some((player.report(file.read().and_then(|it| T::read(&it)))?, Some(file)));
        let stock = T::STOCK.all().into_iter().filter_map(|(_, source)| Some((T::read(&source).ok()?, None)));
        Self {
            sheets: files.into_iter().filter_map(read).chain(stock).collect(),
            chosen: 0,
            seen: Stamp::default(),
            is_deleting: false,
            tabs: default(),
        }
    }

    fn adopt(&mut self, mut sheet: T, name: String, player: &mut Player) {
        *sheet.name() = name;
        if let Some(file) = player.home.clone().and_then(|home| player.report(sheet.save(&home, None))) {
            self.sheets.insert(0, (sheet, Some(file)));
            (self.chosen, self.is_deleting) = (0, false);
        }
    }

    /// The player's own save themselves with every change.
    fn show_chosen(&mut self, ui: &mut Ui, player: &mut Player) {
        let (sheet, file) = &mut self.sheets[self.chosen];
        let stamp = file.as_ref().map(OwnFile::stamp).unwrap_or_default();
        // Another window, or an editor, may have changed it.
        if std::mem::replace(&mut self.seen, stamp) != stamp
            && let Some(Ok(stored)) = file.as_ref().map(|file| T::read(&file.read()?))
        {
            *sheet = stored;
        }
        let before = sheet.clone();
        // A stock one cannot be changed, but is there to be read.
        ui.visuals_mut().disabled_alpha = 0.85;
        sheet.show(ui, file.is_some(), &mut self.tabs);
        if let (Some(home), Some(file), true) = (player.home.clone(), file, *sheet != before) {
            *file = player.report(sheet.save(&home, Some(file))).unwrap_or(file.clone());
            self.seen = file.stamp();
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui, player: &mut Player) {
        let ((mut sheet, file), size) = (self.sheets[self.chosen].clone(), vec2(150.0, 36.0));
        let is_stock = file.is_none();
        if main_button(ui, T::NEW, size).clicked() {
            self.adopt(T::default(), T::NEW.to_owned(), player);
        } else if button(ui, "Copy and edit", size).clicked() {
            let name = format!("My {}", sheet.name().trim_start_matches("My "));
            self.adopt(sheet, name, player);
        } else if let Some(file) = file
            && button(ui, if self.is_deleting { "Really delete?" } else { "Delete" }, size).clicked()
            && std::mem::replace(&mut self.is_deleting, true)
        {
            player.report(file.delete());
            *self = Self::read(player);
        } else if is_stock {
            ui.weak("A stock one cannot be changed, but a copy can.");
        }
    }
}

/// The fields that every sheet begins with.
pub(super) fn name_fields(ui: &mut Ui, name: &mut String, about: &mut String) {
    ui.add(egui::TextEdit::singleline(name).char_limit(24).margin(6).hint_text("Name"));
    let field = ui.add(egui::TextEdit::singleline(about).char_limit(120).margin(6).hint_text("Description"));
    // A file holds one line of each, and a paste can bring in tabs.
    [&mut *name, &mut *about].into_iter().for_each(|text| text.retain(|letter| !letter.is_control()));
    if !about.is_empty() {
        field.on_hover_text(&*about).on_disabled_hover_text(&*about);
    }
}

fn draw<T: Sheet>(
    mut contexts: EguiContexts,
    mut roster: ResMut<Roster<T>>,
    mut player: ResMut<Player>,
    keys: Res<Keys>,
    mut commands: Commands,
) -> Result {
    dialog(contexts.ctx_mut()?, T::HEADING, 1100.0, |ui| {
        ui.heading(T::HEADING);
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.spacing_mut().interact_size.y = 26.0;
        ui.spacing_mut().button_padding.y = 4.0;
        ui.horizontal_top(|ui| {
            let list = egui::ScrollArea::vertical()
                .max_height(510.0)
                .min_scrolled_height(510.0)
                .auto_shrink([true, false]);
            list.show(ui, |ui| {
                ui.vertical(|ui| {
                    ui.set_width(170.0);
                    for index in 0..roster.sheets.len() {
                        let is_chosen = roster.chosen == index;
                        let (sheet, file) = &mut roster.sheets[index];
                        let entry = egui::Button::selectable(is_chosen, sheet.name().clone()).truncate();
                        let entry =
                            entry.right_text(RichText::new(if file.is_some() { "" } else { "stock" }).weak());
                        if ui.add(entry.min_size(vec2(164.0, 0.0))).clicked() {
                            (roster.chosen, roster.is_deleting) = (index, false);
                        }
                    }
                });
            });
            ui.vertical(|ui| roster.show_chosen(ui, &mut player));
        });
        ui.horizontal(|ui| {
            if button(ui, "Back", vec2(120.0, 36.0)).clicked() || keys.leave_the_screen() {
                commands.set_state(Screen::Menu);
            }
            roster.show_buttons(ui, &mut player);
        });
    });
    Ok(())
}
