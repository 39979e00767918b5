//! The garage: parts on the left, the car in the middle, and its figures on the right.

mod armor;
mod car_picker;
mod car_view;
mod career_build;
mod draft;
mod editor;
mod figures;
mod part_picker;
mod parts;
mod sharing;
mod sparring;
#[cfg(test)]
mod tests;
mod toolbar;
mod weapons;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::keys::{Action, Keys};
use super::player::Player;
use super::state::{Drawing, Screen};
use super::theme::MARGIN;
use super::widgets;
use super::widgets::panel;
use crate::files::{Shelf, title};
use crate::garage::{Design, Sheet};
use crate::rules::{Class, RuleSet, Section};
use crate::store::KeptDraft;
use car_picker::{CarPicker, Purpose};
use career_build::CareerBuild;
pub(super) use career_build::{may_be_left, open_for_career};
use draft::Draft;
use editor::Editor;
use part_picker::PartPicker;

const BAR_HEIGHT: f32 = 48.0;
const PARTS_WIDTH: f32 = 412.0;
const FIGURES_WIDTH: f32 = 330.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Delivery>()
        .add_systems(OnEnter(Screen::Garage), open.run_if(not(resource_exists::<Garage>)))
        .add_systems(OnEnter(Screen::Career), career_build::close)
        .add_systems(OnExit(Screen::Garage), |mut garage: ResMut<Garage>| garage.bout = None)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Drawing).run_if(in_state(Screen::Garage)));
}

/// A design from a link, which the garage opens when it is next on show.
#[derive(Resource, Default)]
pub(super) struct Delivery(pub Option<Design>);

#[derive(Clone, Copy, PartialEq, Eq, derive_more::Display)]
enum Tab {
    Body,
    Power,
    Tires,
    Weapons,
    Armor,
    Gear,
}

/// It lasts from one visit to the next, so that a test drive comes back to the draft.
#[derive(Resource)]
struct Garage {
    draft: Draft,
    tab: Tab,
    /// The one whose weapons and armor are on show.
    section: Section,
    part_picker: Option<PartPicker>,
    /// The car that the draft is being compared with.
    rival: Option<Design>,
    car_picker: Option<CarPicker>,
    /// The text of the unsaved draft that is on disk.
    kept: Option<String>,
    kept_in: KeptDraft,
    bout: Option<sparring::Bout>,
    sharing: Option<sharing::Sharing>,
    /// Only while it works for a career.
    career_build: Option<CareerBuild>,
}

fn open(mut player: ResMut<Player>, mut commands: Commands) {
    let mut kept_in = KeptDraft::default();
    let recovered = player.home.clone().and_then(|home| player.report(kept_in.recover(&home))?);
    let car_picker =
        recovered.is_none().then(|| CarPicker::new(Purpose::Open, player.home.as_ref(), RuleSet::default()));
    let draft = recovered.map_or_else(|| Draft::new(bare_car(), None), Draft::recovered);
    commands.insert_resource(Garage { kept_in, ..Garage::new(draft, car_picker) });
}

fn bare_car() -> Design {
    let source = Shelf::Archetypes.named("bare").expect("the bare car is built in");
    Design::read_as_meant(&source).expect("the archetypes are valid")
}

fn draw(
    mut contexts: EguiContexts,
    mut garage: ResMut<Garage>,
    mut player: ResMut<Player>,
    (keys, mut delivery): (Res<Keys>, ResMut<Delivery>),
    mut commands: Commands,
) -> Result {
    let mut ui = widgets::backdrop(contexts.ctx_mut()?);
    let (top, rest) = ui.max_rect().shrink(MARGIN).split_top_bottom_at_y(MARGIN + BAR_HEIGHT);
    let (parts, rest) = rest.with_min_y(rest.top() + 8.0).split_left_right_at_x(MARGIN + PARTS_WIDTH);
    let (car_view, figures) = rest.split_left_right_at_x(rest.right() - FIGURES_WIDTH);
    garage.draft.budget = garage.fixed_budget().or(garage.draft.budget);
    garage.show_car_view(&mut ui, car_view.shrink2(egui::vec2(8.0, 0.0)));
    garage.show_sparring(&ui, car_view.right_top() - egui::vec2(8.0, 0.0));
    let offered = panel(&mut ui, parts, |ui| garage.show_parts(ui));
    panel(&mut ui, figures, |ui| garage.show_figures(ui, offered.as_ref()));
    panel(&mut ui, top, |ui| garage.show_toolbar(ui, &mut player, &mut commands));
    if let Some(design) = delivery.0.take() {
        garage.receive(design, player.home.as_ref());
    }
    garage.show_car_picker(ui.ctx(), &mut player, &mut commands);
    garage.show_sharing(ui.ctx(), &mut commands);
    garage.ask_before_leaving(ui.ctx(), &mut commands);
    if keys.pressed(Action::Back) && !garage.close_a_panel() && keys.leave_the_screen() {
        garage.leave(&mut commands);
    }
    garage.draft.settle(ui.ctx().egui_is_using_pointer() || ui.ctx().egui_wants_keyboard_input());
    if !ui.ctx().egui_is_using_pointer() && garage.career_build.is_none() {
        garage.keep_draft(&mut player);
    }
    Ok(())
}

fn main_section(class: Class) -> &'static str {
    match class {
        Class::Cycle => "Cycle",
        Class::Bus => "Front half",
        Class::Tractor => "Tractor",
        _ => "Cab",
    }
}

impl Garage {
    fn new(draft: Draft, car_picker: Option<CarPicker>) -> Self {
        Self {
            draft,
            tab: Tab::Body,
            section: Section::Main,
            part_picker: None,
            rival: None,
            car_picker,
            kept: None,
            kept_in: KeptDraft::default(),
            bout: None,
            sharing: None,
            career_build: None,
        }
    }

    /// The uppermost. Says whether one was open.
    fn close_a_panel(&mut self) -> bool {
        self.car_picker.take().is_some()
            || self.sharing.take().is_some()
            || self.part_picker.take().is_some()
            || self.bout.take().is_some()
            || self.rival.take().is_some()
    }

    /// Unsaved work is there again at the next launch, however this one ends.
    fn keep_draft(&mut self, player: &mut Player) {
        let unsaved = self.draft.has_changes().then_some(&self.draft.design);
        let text = unsaved.map(Design::to_text);
        if let Some(home) = player.home.clone().filter(|_| text != self.kept) {
            player.report(self.kept_in.keep(&home, unsaved, self.draft.file.as_ref()));
            self.kept = text;
        }
    }

    /// Returns the design with the part that the pointer is on, if it is on one.
    fn show_parts(&mut self, ui: &mut Ui) -> Option<Design> {
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.spacing_mut().interact_size.y = 26.0;
        ui.spacing_mut().button_padding = egui::vec2(9.0, 4.0);
        ui.horizontal(|ui| {
            for tab in [Tab::Body, Tab::Power, Tab::Tires, Tab::Weapons, Tab::Armor, Tab::Gear] {
                let label = if tab == Tab::Tires {
                    crate::files::sentence(self.draft.design.class().tires())
                } else {
                    tab.to_string()
                };
                if ui.selectable_value(&mut self.tab, tab, label).clicked() {
                    self.part_picker = None;
                }
            }
        });
        ui.separator();
        if self.part_picker.is_some() {
            return self.show_part_picker(ui);
        }
        let Sheet { vehicle, .. } = &self.draft.sheet;
        let sections: Vec<Section> = vehicle.build.sections().collect();
        if !sections.contains(&self.section) {
            self.section = Section::Main;
        }
        if sections.len() > 1 && matches!(self.tab, Tab::Weapons | Tab::Armor) {
            ui.horizontal(|ui| {
                for section in sections {
                    let name = if section.is_main() {
                        main_section(vehicle.build.class)
                    } else {
                        &title(&section.to_string())
                    };
                    ui.selectable_value(&mut self.section, section, name);
                }
            });
        }
        let mut editor = Editor {
            design: &mut self.draft.design,
            vehicle,
            budget: self.draft.budget,
            opened: None,
            section: self.section,
        };
        egui::ScrollArea::vertical().id_salt(self.tab.to_string()).auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - 10.0);
            match self.tab {
                Tab::Body => editor.body(ui),
                Tab::Power => editor.power(ui),
                Tab::Tires => editor.tires(ui),
                Tab::Weapons => editor.weapons(ui),
                Tab::Armor => editor.armor(ui),
                Tab::Gear => editor.gear(ui),
            }
        });
        self.part_picker = editor.opened.map(|(slot, title)| PartPicker::new(slot, title));
        None
    }
}
