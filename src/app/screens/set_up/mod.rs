//! Match set-up: the arena, the cars and their drivers, and the rules.

mod seats;

use bevy::math::Vec2;
use bevy::prelude::{
    App, Commands, CommandsStatesExt, IntoScheduleConfigs, OnEnter, Res, ResMut, Resource, Result, in_state,
};
use bevy_egui::egui::{self, Color32, Mesh, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::backdrop::Behind;
use crate::app::keys::{Action, Keys};
use crate::app::view::Lens;
use crate::app::widgets::{button, dialog, main_button};
use crate::app::{Drawing, Player, Screen, start_match, theme};
use crate::arena::{Arena, Grid, TILE, Tile};
use crate::character::Character;
use crate::files::{Shelf, Source};
use crate::garage::{ON_FOOT, Vehicle, legal_vehicle};
use crate::rules::{RuleSet, Surface};
use crate::runner::{Lineup, Seat};
use crate::sim::{CarId, DriverKind, Paint};
use crate::store::Home;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Draft>()
        .add_systems(OnEnter(Screen::SetUp), |mut draft: ResMut<Draft>, player: Res<Player>| {
            draft.find_cars(&player)
        })
        .add_systems(
            EguiPrimaryContextPass,
            draw.in_set(Drawing).after(Behind).run_if(in_state(Screen::SetUp)),
        );
}

/// The match being set up, which is kept from one visit to the next, and what it is chosen from.
#[derive(Resource)]
pub(super) struct Draft {
    equal_cars: bool,
    lineup: Lineup,
    arenas: Vec<(String, Arena)>,
    cars: Vec<(String, Vehicle)>,
    characters: Vec<(String, Character)>,
}

impl Default for Draft {
    fn default() -> Self {
        let lineup = Lineup::quick_duel(DriverKind::Human);
        let arenas = Shelf::Arenas
            .all()
            .into_iter()
            .filter_map(|(name, source)| Some((name, Arena::read(&source).ok()?)));
        Self { equal_cars: false, arenas: arenas.collect(), cars: Vec::new(), characters: Vec::new(), lineup }
    }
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
                draft.choose_rules(ui, &player);
            });
            ui.add_space(16.0);
            ui.vertical(|ui| draft.choose_cars(ui));
        });
        ui.horizontal(|ui| {
            let team = draft.lineup.seats[0].livery.team;
            let has_sides = team.is_none() || draft.lineup.seats.iter().any(|seat| seat.livery.team != team);
            let start = ui.add_enabled_ui(has_sides, |ui| main_button(ui, "Start", vec2(200.0, 42.0))).inner;
            if start.on_disabled_hover_text("Everyone is on one team, with nobody to fight").clicked()
                && let Some(setup) = player.report(draft.lineup.setup(rand::random()))
            {
                commands.queue(start_match(setup));
            }
            if button(ui, "Back", vec2(132.0, 42.0)).clicked() || keys.pressed(Action::Back) {
                commands.set_state(Screen::Menu);
            }
            ui.add_space(24.0);
            draft.choose_style(ui);
        });
    });
    Ok(())
}

impl Draft {
    /// A fair duel between two people, unless a hot-seat match is already set up.
    pub(super) fn seat_two_people(&mut self) {
        let seats = &mut self.lineup.seats;
        if seats.iter().filter(|seat| seat.driver == DriverKind::Human).count() < 2 {
            seats.iter_mut().take(2).for_each(|seat| seat.driver = DriverKind::Human);
            self.equal_cars = true;
        }
    }

    /// No car, the player's own, and then the stock ones by price: all that are legal under the chosen rules.
    fn find_cars(&mut self, player: &Player) {
        let legal =
            |(name, source): (String, Source)| Some((name, legal_vehicle(&source, self.lineup.rules).ok()?));
        let files = player.home.as_ref().map(Home::designs).unwrap_or_default();
        let own =
            files.iter().filter_map(|file| legal((file.to_str()?.to_owned(), Source::read(file).ok()?)));
        let mut stock: Vec<_> = Shelf::Cars.all().into_iter().filter_map(legal).collect();
        stock.sort_by_key(|(_, vehicle)| vehicle.cost);
        self.cars = [(ON_FOOT.to_owned(), Vehicle::none())].into_iter().chain(own).chain(stock).collect();
        let files = player.home.as_ref().map(Home::characters).unwrap_or_default();
        let own = files.iter().filter_map(|file| Some((file.to_str()?.to_owned(), Source::read(file).ok()?)));
        let all = own.chain(Shelf::Characters.all());
        self.characters =
            all.filter_map(|(name, source)| Some((name, Character::read_legal(&source).ok()?))).collect();
        self.lineup.budget.take_if(|budget| self.cars.iter().all(|(_, vehicle)| vehicle.cost > *budget));
    }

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
            draw_map(ui, arena, &self.lineup.seats);
            ui.label(RichText::new(&arena.about).size(12.5).weak());
        }
    }

    fn choose_rules(&mut self, ui: &mut Ui, player: &Player) {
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
                    self.find_cars(player);
                }
            }
        });
        ui.horizontal(|ui| {
            ui.weak("Time limit");
            for seconds in [30, 60, Lineup::USUAL_SECONDS] {
                ui.selectable_value(&mut self.lineup.seconds, seconds, format!("{seconds} s"));
            }
        });
        ui.horizontal(|ui| {
            ui.weak("Best of");
            for matches in [1, 3, 5, 7] {
                ui.selectable_value(&mut self.lineup.best_of, matches, matches.to_string());
            }
        });
        let has_no_car = self.lineup.seats.iter().any(|seat| seat.car == ON_FOOT);
        let lineup = &mut self.lineup;
        lineup.on_foot |= has_no_car;
        ui.add_enabled(!has_no_car, egui::Checkbox::new(&mut lineup.on_foot, "Duelists fight on foot"))
            .on_hover_text(
                "Losing the car is not the end: bail out, shoot back, and take any car that stands empty",
            );
        egui::Popup::menu(&ui.button("More rules"))
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| {
                for (is_on, label, about) in [
                    (
                        &mut lineup.keep_moving,
                        "Crawling spoils aim",
                        "Three seconds under 20 mph costs −3 to hit",
                    ),
                    (
                        &mut lineup.concussion,
                        "Collisions can stun",
                        "A sudden change of speed can knock the crew senseless",
                    ),
                    (&mut lineup.gated_powers, "Tornadoes need Mutant +2", "Lesser mutants cannot raise one"),
                    (
                        &mut lineup.tiring,
                        "Endurance carries over in a series",
                        "Matches are four hours apart, and a point comes back each hour",
                    ),
                ] {
                    ui.checkbox(is_on, label).on_hover_text(about);
                }
            });
    }
}

/// The arena in small, with the starts that will be used.
fn draw_map(ui: &mut Ui, arena: &Arena, seats: &[Seat]) {
    let (rect, _) = ui.allocate_exact_size(vec2(340.0, 200.0), Sense::hover());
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
    for (index, (start, seat)) in arena.starts.iter().zip(seats).enumerate() {
        let (id, at) = (CarId::from_index(index), lens.screen(start.at));
        ui.painter().circle_filled(at, 8.0, theme::paint(seat.livery.paint.unwrap_or(Paint(0))));
        ui.painter().text(at, egui::Align2::CENTER_CENTER, id, theme::bold(11.0), theme::NIGHT);
    }
}
