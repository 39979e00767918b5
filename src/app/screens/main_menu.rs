//! The main menu.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::logo;
use crate::app::keys::{Action, Keys};
use crate::app::player::Player;
use crate::app::route::Route;
use crate::app::state::{Behind, Drawing, Screen};
use crate::app::widgets::slanted;
use crate::app::{IN_A_BROWSER, theme};
use crate::files::Shelf;
use crate::replay::Replay;
use crate::runner::{Recipe, Rung};
use crate::store::{Home, Recording};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Unfinished>().add_systems(OnEnter(Screen::Menu), find_unfinished).add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Drawing).after(Behind).run_if(in_state(Screen::Menu)),
    );
}

/// The last match, series and season, if they were left or cut off before their ends.
#[derive(Resource, Default)]
struct Unfinished(Vec<(Recording, Replay)>);

fn find_unfinished(player: Res<Player>, mut unfinished: ResMut<Unfinished>) {
    unfinished.0 = player.home.as_ref().map(Home::games_to_continue).unwrap_or_default();
}

fn continue_label(saved: &Replay) -> String {
    match (&saved.setup.season, &saved.setup.series) {
        _ if saved.is_by_file() => "Continue your match by file".to_owned(),
        _ if let Some(mission) = &saved.setup.mission => format!("Continue {}", mission.name),
        (Some(_), _) => "Continue your season".to_owned(),
        (_, Some(_)) => "Continue your series".to_owned(),
        _ => format!("Continue your match at {}", saved.last().end()),
    }
}

/// A choice that opens a short list beside the menu.
#[derive(Clone, Copy, PartialEq)]
enum Drawer {
    Play,
    Workshop,
}

/// What a line of the menu does.
enum Choice {
    Go(Route),
    Show(Screen),
    Open(Drawer),
}

impl Drawer {
    /// Each with a few words about it.
    fn choices(self) -> Vec<(&'static str, &'static str, Choice)> {
        match self {
            Self::Play => vec![
                (
                    "Duel",
                    "In cars, cycles, trucks or aircraft",
                    Choice::Go(Route::SetUpDuel { is_hot_seat: false }),
                ),
                (
                    "Hot-seat",
                    "At one computer, or by file",
                    Choice::Go(Route::SetUpDuel { is_hot_seat: true }),
                ),
                ("Game night", "A bracket, and your records", Choice::Show(Screen::GameNight)),
                ("Missions", "Convoys, ambushes and dogfights", Choice::Go(Route::Missions(Shelf::Missions))),
                ("Race", "Laps, with guns", Choice::Go(Route::SetUpRace)),
                ("Season", "Every circuit, for points", Choice::Go(Route::SetUpSeason)),
            ],
            Self::Workshop => vec![
                ("Garage", "Build, arm and paint a car", Choice::Show(Screen::Garage)),
                ("Characters", "Make a driver, or a mutant", Choice::Show(Screen::Characters)),
                ("Dice garage", "Cars for Burning Rubber", Choice::Show(Screen::DiceGarage)),
            ],
        }
    }
}

fn draw(
    mut contexts: EguiContexts,
    (player, keys, unfinished): (Res<Player>, Res<Keys>, Res<Unfinished>),
    mut drawer: Local<Option<Drawer>>,
    mut commands: Commands,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    // Enter belongs to a button that has the focus.
    let confirmed = keys.pressed(Action::Confirm) && ctx.memory(|memory| memory.focused().is_none());
    let mut chosen = None;
    let area = egui::Area::new("main menu".into()).fade_in(false);
    area.anchor(Align2::LEFT_CENTER, [64.0, -6.0]).show(ctx, |ui| {
        logo::shade_the_left(ui.ctx());
        logo::show(ui);
        ui.spacing_mut().item_spacing.y = 6.0;
        if line(ui, "Quick duel", "", Weight::Main).clicked() || confirmed {
            chosen = Some(Choice::Go(Route::PlayFromFiles(Recipe::QuickDuel {
                rung: Rung(player.progress.quick_duel),
                last_seed: None,
            })));
        }
        for (recording, saved) in &unfinished.0 {
            if line(ui, &continue_label(saved), "", Weight::Small).clicked() {
                chosen = Some(Choice::Go(Route::Resume(Box::new(saved.clone()), Some(recording.clone()))));
            }
        }
        for (label, choice) in [
            ("Career", Choice::Show(Screen::Careers)),
            ("More ways to play", Choice::Open(Drawer::Play)),
            ("Driving school", Choice::Go(Route::Missions(Shelf::Lessons))),
            ("Workshop", Choice::Open(Drawer::Workshop)),
            ("Replays and saves", Choice::Show(Screen::Library)),
        ] {
            let opens = if let Choice::Open(own) = choice { Some(own) } else { None };
            let response = line(ui, label, if opens.is_some() { "›" } else { "" }, Weight::Usual);
            if let Some(open) = opens.filter(|_| opens == *drawer) {
                chosen = chosen.take().or(show_drawer(ui.ctx(), open, response.rect.right_center()));
            }
            chosen = chosen.take().or(response.clicked().then_some(choice));
        }
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            for (label, route) in [("Controls and rules", Route::Help), ("Settings", Route::Settings)] {
                chosen = chosen.take().or(ui.button(label).clicked().then_some(Choice::Go(route)));
            }
            if !IN_A_BROWSER && ui.button("Quit").clicked() {
                commands.write_message(AppExit::Success);
            }
        });
    });
    match chosen {
        Some(Choice::Open(own)) => *drawer = (*drawer != Some(own)).then_some(own),
        Some(Choice::Go(route)) => commands.queue(route),
        Some(Choice::Show(screen)) => commands.set_state(screen),
        None if keys.pressed(Action::Back) => *drawer = None,
        None => {}
    }
    Ok(())
}

fn show_drawer(ctx: &egui::Context, drawer: Drawer, beside: egui::Pos2) -> Option<Choice> {
    let area = egui::Area::new(egui::Id::new(("drawer", drawer as u8))).pivot(Align2::LEFT_CENTER);
    let shown = area.fixed_pos(beside + vec2(22.0, 0.0)).show(ctx, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        let lines = drawer.choices().into_iter();
        lines.fold(None, |chosen, (label, about, choice)| {
            line(ui, label, about, Weight::Wide).clicked().then_some(choice).or(chosen)
        })
    });
    shown.inner
}

#[derive(Clone, Copy, PartialEq)]
enum Weight {
    Main,
    Usual,
    Small,
    Wide,
}

/// `aside` goes at its right end.
fn line(ui: &mut egui::Ui, label: &str, aside: &str, weight: Weight) -> egui::Response {
    let (size, font) = match weight {
        Weight::Main => (vec2(340.0, 62.0), theme::loud(30.0)),
        Weight::Usual => (vec2(340.0, 44.0), theme::loud(20.0)),
        Weight::Small => (vec2(340.0, 32.0), theme::bold(14.0)),
        Weight::Wide => (vec2(400.0, 44.0), theme::loud(20.0)),
    };
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::click());
    let lit = ui.ctx().animate_bool_responsive(response.id, response.hovered() || response.has_focus());
    let (rect, painter) =
        (rect.translate(vec2(8.0 * lit, 0.0)), ui.painter().with_clip_rect(ui.ctx().viewport_rect()));
    let (fill, ink) = match weight {
        Weight::Main => (theme::ACCENT.lerp_to_gamma(theme::TEXT, 0.4 * lit), theme::NIGHT),
        _ => (theme::PANEL.lerp_to_gamma(theme::EDGE, lit), theme::TEXT),
    };
    painter.add(slanted(rect, fill, egui::Stroke::NONE));
    painter.add(slanted(
        rect.with_max_x(rect.left() + 4.0),
        theme::EDGE.lerp_to_gamma(theme::ACCENT, if weight == Weight::Main { 1.0 } else { lit }),
        egui::Stroke::NONE,
    ));
    painter.text(rect.left_center() + vec2(22.0, 0.0), Align2::LEFT_CENTER, label, font, ink);
    let font = if weight == Weight::Wide { theme::plain(13.0) } else { theme::bold(22.0) };
    painter.text(rect.right_center() - vec2(18.0, 0.0), Align2::RIGHT_CENTER, aside, font, theme::QUIET);
    response
}
