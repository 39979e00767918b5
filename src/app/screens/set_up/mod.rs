//! Match set-up: the arena, the cars and their drivers, and the rules.

mod arenas;
mod pickers;
mod regulars;
mod rules;
mod seats;
mod showcase;

use bevy::prelude::{App, Commands, IntoScheduleConfigs, OnEnter, Res, ResMut, Resource, Result, in_state};
use bevy_egui::egui::vec2;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::keys::{Action, Keys};
use crate::app::player::Player;
use crate::app::route::Route;
use crate::app::state::{Behind, Drawing, Screen};
use crate::app::widgets::{button, dialog, main_button};
use crate::character::Character;
use crate::files::{Shelf, Source};
use crate::garage::{DiceCar, ON_FOOT, Vehicle, legal_vehicle};
use crate::rules::Rules;
use crate::runner::Lineup;
use crate::sim::Contest;
use crate::sim::DriverKind;
use crate::store::Home;

/// In letters, for a player.
pub(super) const LONGEST_NAME: usize = 16;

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

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Duel,
    Race,
    Season,
}

/// The match being set up, which is kept from one visit to the next, and what it is chosen from.
#[derive(Resource)]
pub(crate) struct Draft {
    equal_cars: bool,
    kind: Kind,
    lineup: Lineup,
    /// The race while a duel is being set up, and the other way round.
    set_aside: Lineup,
    set_aside_is_equal: bool,
    /// Whether the duel is the hot-seat one, and the other of the two with its `equal_cars`.
    is_hot_seat: bool,
    other_duel: (Lineup, bool),
    /// Whether the hot-seat duel has been set as it was last played.
    has_recalled: bool,
    gallery: arenas::Gallery,
    cars: Vec<(String, Vehicle)>,
    characters: Vec<(String, Character)>,
}

impl Default for Draft {
    fn default() -> Self {
        let lineup = Lineup { event: Contest::Gates, ..Lineup::mutant_duel(DriverKind::Human) };
        let mut hot_seat = lineup.clone();
        hot_seat.seats[1].driver = DriverKind::Human;
        // A newcomer has a chance against these.
        let mut race = Lineup::race(Rules::default(), Lineup::USUAL_LAPS, DriverKind::Human);
        race.seats[1..].iter_mut().for_each(|it| it.driver = DriverKind::Rookie);
        Self {
            has_recalled: false,
            is_hot_seat: false,
            other_duel: (hot_seat, true),
            kind: Kind::Duel,
            set_aside: race,
            equal_cars: false,
            set_aside_is_equal: false,
            gallery: arenas::Gallery::default(),
            cars: Vec::new(),
            characters: Vec::new(),
            lineup,
        }
    }
}

fn draw(
    mut contexts: EguiContexts,
    mut draft: ResMut<Draft>,
    mut player: ResMut<Player>,
    keys: Res<Keys>,
    mut commands: Commands,
) -> Result {
    draft.gallery.keep_fresh(player.home.as_ref());
    draft.fill_the_calendar();
    if draft.gallery.is_open {
        draft.show_gallery(contexts.ctx_mut()?, &mut player, &mut commands);
        draft.gallery.is_open &= !keys.pressed(Action::Back);
        return Ok(());
    }
    dialog(contexts.ctx_mut()?, "set-up", 1160.0, |ui| {
        ui.horizontal(|ui| {
            ui.heading("Set up a");
            for (kind, label) in [(Kind::Duel, "Duel"), (Kind::Race, "Race"), (Kind::Season, "Season")] {
                if ui.selectable_label(draft.kind == kind, label).clicked() {
                    draft.set_kind(kind);
                    draft.find_cars(&player);
                }
            }
        });
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(340.0);
                ui.set_min_height(500.0);
                draft.choose_arena(ui, &mut player);
                ui.add_space(6.0);
                draft.choose_rules(ui, &player);
            });
            ui.add_space(16.0);
            ui.vertical(|ui| {
                draft.choose_cars(ui, &player.rivals);
                draft.show_off_cars(ui);
            });
        });
        ui.horizontal(|ui| {
            let team = draft.lineup.seats[0].livery.team;
            let has_sides = team.is_none()
                || draft.kind != Kind::Duel
                || draft.lineup.seats.iter().any(|seat| seat.livery.team != team);
            let trouble = draft.shared_name().map(|it| format!("Two players are called {it}"));
            let trouble =
                trouble.or((!has_sides).then(|| "Everyone is on one team, with nobody to fight".to_owned()));
            let start =
                ui.add_enabled_ui(trouble.is_none(), |ui| main_button(ui, "Start", vec2(200.0, 42.0))).inner;
            if start.on_disabled_hover_text(trouble.unwrap_or_default()).clicked() {
                draft.remember(&mut player);
                draft.gallery.surprise = None;
                commands.queue(Route::PlayFromFiles(draft.lineup.clone().into()));
            }
            if button(ui, "Back", vec2(132.0, 42.0)).clicked() || keys.leave_the_screen() {
                commands.queue(Route::Leave);
            }
            ui.add_space(24.0);
            draft.choose_style(ui);
        });
    });
    Ok(())
}

impl Draft {
    pub(crate) fn set_kind(&mut self, kind: Kind) {
        if (kind == Kind::Duel) != (self.kind == Kind::Duel) {
            std::mem::swap(&mut self.lineup, &mut self.set_aside);
            std::mem::swap(&mut self.equal_cars, &mut self.set_aside_is_equal);
        }
        if kind != Kind::Season {
            self.lineup.calendar.clear();
        }
        self.kind = kind;
    }

    /// A season starts out with every circuit on its calendar.
    fn fill_the_calendar(&mut self) {
        if self.kind == Kind::Season && self.lineup.calendar.is_empty() {
            let others = self
                .gallery
                .maps
                .iter()
                .filter(|(name, map)| map.arena.is_circuit() && name != self.lineup.arena_name());
            self.lineup.calendar = others.map(|it| it.0.clone()).collect();
        }
    }

    /// Each of the two duels is kept as it was left.
    pub(crate) fn set_duel(&mut self, is_hot_seat: bool) {
        self.set_kind(Kind::Duel);
        if std::mem::replace(&mut self.is_hot_seat, is_hot_seat) != is_hot_seat {
            std::mem::swap(&mut self.lineup, &mut self.other_duel.0);
            std::mem::swap(&mut self.equal_cars, &mut self.other_duel.1);
        }
    }

    /// In a duel no car, the player's own, and then the stock ones by price: all that are legal under the chosen rules.
    fn find_cars(&mut self, player: &Player) {
        let (rules, rubber) = (self.lineup.rules.phased(), self.lineup.rubber());
        let legal = |(name, source): (String, Source)| {
            Some((
                name,
                rubber
                    .map_or_else(|| legal_vehicle(&source, rules), |it| DiceCar::legal_vehicle(&source, it))
                    .ok()?,
            ))
        };
        let (shelf, folder): (_, fn(&Home) -> _) =
            if rubber.is_some() { (Shelf::DiceCars, Home::dice_cars) } else { (Shelf::Cars, Home::designs) };
        let files = player.home.as_ref().map(folder).unwrap_or_default();
        let own = files.iter().filter_map(|file| legal((file.reference(), file.read().ok()?)));
        let mut stock: Vec<_> = shelf.all().into_iter().filter_map(legal).collect();
        stock.sort_by_key(|(_, vehicle)| if self.kind == Kind::Duel { vehicle.cost } else { -vehicle.cost });
        self.cars = (self.kind == Kind::Duel)
            .then(|| (ON_FOOT.to_owned(), Vehicle::none()))
            .into_iter()
            .chain(own)
            .chain(stock)
            .filter(|(_, vehicle)| self.kind == Kind::Duel || !vehicle.build.class.is_an_aircraft())
            .collect();
        let files = player.home.as_ref().map(Home::characters).unwrap_or_default();
        let own = files.iter().filter_map(|file| Some((file.reference(), file.read().ok()?)));
        let all = own.chain(Shelf::Characters.all());
        self.characters =
            all.filter_map(|(name, source)| Some((name, Character::read_legal(&source).ok()?))).collect();
        self.lineup.budget.take_if(|budget| self.cars.iter().all(|(_, vehicle)| vehicle.cost > *budget));
    }
}
