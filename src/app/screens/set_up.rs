//! Match set-up: the arena, the cars and their drivers, and the rules.

use bevy::math::Vec2;
use bevy::prelude::{
    App, Commands, CommandsStatesExt, IntoScheduleConfigs, Res, ResMut, Resource, Result, in_state,
};
use bevy_egui::egui::{self, Color32, Mesh, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::backdrop::Behind;
use crate::app::keys::{Action, Keys};
use crate::app::view::Lens;
use crate::app::view::car::Looks;
use crate::app::widgets::{button, dialog, main_button};
use crate::app::{Drawing, Player, Screen, start_match, theme};
use crate::arena::{Arena, Grid, TILE, Tile};
use crate::files::Shelf;
use crate::garage::{Vehicle, legal_vehicle};
use crate::rules::{Pose, RuleSet, Surface};
use crate::runner::{Lineup, Seat};
use crate::sim::{CarId, DriverKind, Setup};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Draft>().add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Drawing).after(Behind).run_if(in_state(Screen::SetUp)),
    );
}

/// The match being set up, which is kept from one visit to the next, and what it is chosen from.
#[derive(Resource)]
struct Draft {
    lineup: Lineup,
    arenas: Vec<(String, Arena)>,
    cars: Vec<(String, Vehicle)>,
}

impl Default for Draft {
    fn default() -> Self {
        let lineup = Lineup::quick_duel(DriverKind::Human);
        let arenas = Shelf::Arenas
            .all()
            .into_iter()
            .filter_map(|(name, source)| Some((name, Arena::read(&source).ok()?)));
        Self { arenas: arenas.collect(), cars: stock_cars(lineup.rules), lineup }
    }
}

fn stock_cars(rules: RuleSet) -> Vec<(String, Vehicle)> {
    Shelf::Cars
        .all()
        .into_iter()
        .filter_map(|(name, source)| Some((name, legal_vehicle(&source, rules).ok()?)))
        .collect()
}

fn draw(
    mut contexts: EguiContexts,
    mut draft: ResMut<Draft>,
    mut player: ResMut<Player>,
    keys: Res<Keys>,
    mut commands: Commands,
) -> Result {
    dialog(contexts.ctx_mut()?, "set-up", 1160.0, |ui| {
        ui.heading("Set up a match");
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(340.0);
                ui.set_min_height(500.0);
                draft.choose_arena(ui);
                ui.add_space(6.0);
                draft.choose_rules(ui);
            });
            ui.add_space(16.0);
            ui.vertical(|ui| draft.choose_cars(ui));
        });
        ui.horizontal(|ui| {
            if main_button(ui, "Start", vec2(200.0, 42.0)).clicked()
                && let Some(setup) = player.report(draft.lineup.setup(rand::random()))
            {
                commands.queue(start_match(setup));
            }
            if button(ui, "Back", vec2(132.0, 42.0)).clicked() || keys.pressed(Action::Back) {
                commands.set_state(Screen::Menu);
            }
        });
    });
    Ok(())
}

impl Draft {
    fn choose_arena(&mut self, ui: &mut Ui) {
        ui.weak("Arena");
        let chosen = self.lineup.arena_name().to_owned();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            for (name, arena) in &self.arenas {
                if ui.selectable_label(*name == chosen, &arena.name).clicked() {
                    self.lineup.arena = Some(name.clone());
                }
            }
        });
        if let Some((_, arena)) = self.arenas.iter().find(|(name, _)| *name == chosen) {
            draw_map(ui, arena, self.lineup.seats.len());
            ui.label(RichText::new(&arena.about).size(12.5).weak());
        }
    }

    fn choose_rules(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.weak("Rules");
            let sets = [
                (
                    RuleSet::Cornell,
                    "Cornell",
                    "Gentler acceleration, and limits on how hard a fast car can turn",
                ),
                (RuleSet::Classic, "Classic", "Any maneuver at any speed, bootleggers included, if you dare"),
            ];
            for (rules, label, about) in sets {
                if ui.selectable_value(&mut self.lineup.rules, rules, label).on_hover_text(about).changed() {
                    self.cars = stock_cars(rules);
                }
            }
        });
        ui.horizontal(|ui| {
            ui.weak("Time limit");
            for seconds in [30, 60, Lineup::USUAL_SECONDS] {
                ui.selectable_value(&mut self.lineup.seconds, seconds, format!("{seconds} s"));
            }
        });
        ui.checkbox(&mut self.lineup.keep_moving, "Crawling spoils aim")
            .on_hover_text("Three seconds under 20 mph costs −3 to hit");
        ui.checkbox(&mut self.lineup.concussion, "Collisions can stun");
    }

    fn choose_cars(&mut self, ui: &mut Ui) {
        ui.weak("Cars");
        let (mut removed, mut taken) = (None, None);
        let can_remove = self.lineup.seats.len() > 2;
        for (index, seat) in self.lineup.seats.iter_mut().enumerate() {
            let Some((_, vehicle)) = self.cars.iter().find(|(name, _)| *name == seat.car) else { continue };
            ui.horizontal(|ui| {
                let (picture, _) = ui.allocate_exact_size(vec2(76.0, 44.0), Sense::hover());
                let lens = Lens {
                    painter: ui.painter().clone(),
                    center: Vec2::ZERO,
                    origin: picture.center(),
                    scale: 62.0,
                };
                Looks::new(vehicle, CarId::from_index(index)).draw(&lens, Pose::default(), None);
                egui::ComboBox::new(("car", index), "")
                    .width(146.0)
                    .height(400.0)
                    .selected_text(&vehicle.name)
                    .show_ui(ui, |ui| {
                        for (name, option) in &self.cars {
                            ui.selectable_value(&mut seat.car, name.clone(), &option.name)
                                .on_hover_text(&option.about);
                        }
                    });
                if ui.selectable_value(&mut seat.driver, DriverKind::Human, "You").clicked() {
                    taken = Some(index);
                }
                ui.selectable_value(&mut seat.driver, DriverKind::Veteran, "Veteran");
                ui.vertical(|ui| {
                    ui.set_width(366.0);
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.add_space(6.0);
                    ui.add(egui::Label::new(RichText::new(&vehicle.about).size(12.0)).truncate());
                    let Vehicle { acceleration, top_speed, armor, .. } = vehicle;
                    ui.label(
                        RichText::new(format!(
                            "+{acceleration} a second, top {top_speed}, armor {} front, {} sides",
                            armor.front, armor.left
                        ))
                        .size(11.5)
                        .weak(),
                    );
                });
                if can_remove && ui.button("×").on_hover_text("Remove this car").clicked() {
                    removed = Some(index);
                }
            });
        }
        let seats = &mut self.lineup.seats;
        if let Some(taken) = taken {
            (0..seats.len())
                .filter(|&index| index != taken)
                .for_each(|index| seats[index].driver = DriverKind::Veteran);
        }
        if let Some(index) = removed {
            seats.remove(index);
        }
        if seats.len() < Setup::MOST_CARS && ui.button("+ Add a car").clicked() {
            seats.push(Seat::stock(seats.len()));
        }
    }
}

/// The arena in small, with the starts that will be used.
fn draw_map(ui: &mut Ui, arena: &Arena, cars: usize) {
    let (rect, _) = ui.allocate_exact_size(vec2(340.0, 232.0), Sense::hover());
    let scale = (Vec2::new(rect.width(), rect.height()) / arena.size()).min_element();
    let lens =
        Lens { painter: ui.painter().clone(), center: arena.size() / 2.0, origin: rect.center(), scale };
    let floor = lens.rect(lens.center, lens.center);
    ui.painter().rect(floor, 0, theme::WELL, Stroke::NONE, StrokeKind::Inside);
    let mut mesh = Mesh::default();
    for (cell, tile) in arena.tiles.iter() {
        let color = match tile {
            Tile::Wall => theme::QUIET,
            Tile::Fixture(_) => Color32::from_rgb(196, 104, 74),
            Tile::Floor(Surface::Gravel) => Color32::from_rgb(96, 82, 58),
            Tile::Floor(Surface::Oil) => Color32::BLACK,
            Tile::Floor(Surface::Ice) => Color32::from_rgb(98, 134, 160),
            _ => continue,
        };
        mesh.add_colored_rect(lens.rect(Grid::center(cell), Vec2::splat(TILE / 2.0)), color);
    }
    ui.painter().add(mesh);
    for (index, start) in arena.starts.iter().take(cars).enumerate() {
        let (id, at) = (CarId::from_index(index), lens.screen(start.at));
        ui.painter().circle_filled(at, 8.0, theme::car_color(id));
        ui.painter().text(at, egui::Align2::CENTER_CENTER, id, theme::bold(11.0), theme::NIGHT);
    }
}
