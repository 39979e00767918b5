//! The screen that reviews a match.

use bevy::prelude::{Commands, CommandsStatesExt, Res, ResMut, Resource, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Rect, RichText, Sense, Ui, vec2};

use super::close_up;
use super::graph::Graph;
use crate::app::keys::{Action, Keys};
use crate::app::minimap::Map;
use crate::app::route::Route;
use crate::app::state::Screen;
use crate::app::theme::{self, bold};
use crate::app::widgets::{button, dialog, main_button, tile};
use crate::replay::Replay;
use crate::replay::narration::name;
use crate::runner::Job;
use crate::runner::coach::{Measure, Mistake, Review};
use crate::sim::PlayerId;

const WIDTH: f32 = 1040.0;
const CARD: [f32; 2] = [520.0, 94.0];
/// A side that began with under this part of an even chance is told so, since not all of a loss is its driving.
const OUTMATCHED: f32 = 0.7;
const CLOSE_UP: [f32; 2] = [510.0, 294.0];

#[derive(Resource)]
pub(in crate::app) struct Study {
    replay: Replay,
    map: Map,
    job: Job<Review>,
    /// The one whose mistakes are shown, and which of those.
    player: PlayerId,
    chosen: usize,
    came_from: Screen,
    /// Where a replay that is opened from here leads back to.
    behind: Option<Screen>,
}

pub(super) fn close(mut commands: Commands) {
    commands.remove_resource::<Study>();
}

pub(super) fn draw(
    mut contexts: EguiContexts,
    mut study: ResMut<Study>,
    keys: Res<Keys>,
    mut commands: Commands,
) -> Result {
    let is_running = study.job.is_running();
    let review = study.job.results().clone();
    let player = study.player;
    let mistakes: Vec<&Mistake> = review.mistakes.iter().filter(|it| it.player == player).collect();
    dialog(contexts.ctx_mut()?, "coach", WIDTH, |ui| {
        if is_running {
            ui.ctx().request_repaint();
        }
        ui.spacing_mut().item_spacing.y = 6.0;
        study.show_heading(ui, &review);
        ui.allocate_ui(vec2(WIDTH, 520.0), |ui| {
            ui.set_min_height(520.0);
            match &review.trouble {
                Some(trouble) => drop(ui.colored_label(theme::danger(), trouble)),
                None if review.standings.shares.is_empty() => drop(ui.spinner()),
                None => study.show_findings(ui, &review, &mistakes),
            }
        });
        ui.horizontal(|ui| {
            let size = vec2(210.0, 38.0);
            if let Some(mistake) = mistakes.get(study.chosen) {
                let frame = *mistake.frames.start();
                if mistake.better.is_some() && main_button(ui, "Take over from before it", size).clicked() {
                    commands.queue(Route::TakeOver { replay: Box::new(study.replay.clone()), frame, player });
                }
                if button(ui, "Watch it", size).clicked() {
                    commands.queue(Route::watch(
                        study.replay.clone(),
                        Some(study.replay.frames[frame].end()),
                        study.behind,
                    ));
                }
            }
            if button(ui, "Back", vec2(120.0, 38.0)).clicked() || keys.pressed(Action::Back) {
                commands.set_state(study.came_from);
            }
        });
    });
    Ok(())
}

impl Study {
    /// It opens on the first person, or else on a loser.
    pub(in crate::app) fn new(replay: Replay, came_from: Screen, behind: Option<Screen>) -> Self {
        let (setup, winner) = (&replay.setup, replay.last().verdict.and_then(|it| it.winner));
        let losers = setup.player_ids().filter(|&it| Some(it) != winner);
        let player = setup.humans().chain(losers).next().unwrap_or(PlayerId(1));
        let (job, map) = (Review::start(replay.clone()), Map::new(setup.arena.clone()));
        Self { job, map, player, chosen: 0, replay, came_from, behind }
    }

    fn show_heading(&mut self, ui: &mut Ui, review: &Review) {
        let setup = &self.replay.setup;
        ui.horizontal(|ui| {
            ui.heading("The coach");
            ui.add_space(12.0);
            ui.spacing_mut().button_padding = vec2(8.0, 4.0);
            for player in setup.player_ids().filter(|_| !review.standings.shares.is_empty()) {
                let label: String = name(setup, player).chars().take(12).collect();
                if ui
                    .selectable_value(
                        &mut self.player,
                        player,
                        RichText::new(label).color(theme::player_color(setup, player)),
                    )
                    .clicked()
                {
                    self.chosen = 0;
                }
            }
        });
    }

    fn show_findings(&mut self, ui: &mut Ui, review: &Review, mistakes: &[&Mistake]) {
        let (title, measure) = match review.standings.measure {
            Measure::ChanceOfWinning => ("Chance of winning", "Chance"),
            Measure::Health => ("Health", "Health"),
        };
        ui.horizontal(|ui| {
            ui.label(RichText::new(title).font(bold(15.0)));
            let (setup, standings) = (&self.replay.setup, &review.standings);
            let first = standings.shares[0][standings.side_of(setup, self.player)];
            if matches!(standings.measure, Measure::ChanceOfWinning)
                && first.0 * (standings.sides.len() as f32) < OUTMATCHED
            {
                ui.colored_label(theme::COACH, format!("Outmatched from the start, at {first}."));
            }
            ui.weak("A ring is a gate or a lap, a red dot is damage, a number is a mistake. Point for more.");
        });
        let graph = Graph {
            replay: &self.replay,
            standings: &review.standings,
            player: self.player,
            mistakes,
            chosen: self.chosen,
        };
        self.chosen = graph.show(ui, 184.0).unwrap_or(self.chosen);
        let (room, _) = ui.allocate_exact_size(vec2(WIDTH, CLOSE_UP[1]), Sense::hover());
        for (index, mistake) in mistakes.iter().enumerate() {
            let rect = Rect::from_min_size(room.min + vec2(0.0, index as f32 * (CARD[1] + 6.0)), CARD.into());
            if self.card(ui, rect, index, mistake, measure) {
                self.chosen = index;
            }
        }
        match mistakes.get(self.chosen) {
            Some(mistake) if review.is_done => {
                close_up::show(
                    ui,
                    Rect::from_min_max(room.max - vec2(CLOSE_UP[0], CLOSE_UP[1]), room.max),
                    &self.map,
                    &self.replay,
                    mistake,
                );
            }
            Some(_) => {}
            None => drop(ui.put(
                room,
                bevy_egui::egui::Label::new(
                    RichText::new("The coach saw no mistake to name.").size(16.0).color(theme::COACH),
                ),
            )),
        }
    }

    /// Says whether it was clicked.
    fn card(&self, ui: &Ui, rect: Rect, index: usize, mistake: &Mistake, measure: &str) -> bool {
        let (response, painter) =
            (ui.interact(rect, ui.id().with(index), Sense::click()), ui.painter_at(rect));
        tile(&painter, rect, index == self.chosen, response.hovered());
        super::badge(&painter, rect.left_top() + vec2(20.0, 20.0), index, index == self.chosen);
        let [before, after] = mistake.shares;
        let [from, to] =
            [mistake.frames.start(), mistake.frames.end()].map(|&it| self.replay.frames[it].end());
        let change = if after.0 < before.0 - 0.01 {
            format!("{measure} fell from {before} to {after}")
        } else {
            "It cost little this time".to_owned()
        };
        let lines = [
            (mistake.sentence.clone(), bold(14.5), theme::TEXT),
            (format!("{from} to {to} · {change}"), theme::plain(12.5), theme::QUIET),
            (
                mistake.better.as_ref().map(|it| it.sentence.clone()).unwrap_or_default(),
                theme::plain(13.0),
                theme::COACH,
            ),
        ];
        let mut corner = rect.left_top() + vec2(40.0, 10.0);
        for (words, font, color) in lines {
            let galley = painter.layout(words, font, color, CARD[0] - 52.0);
            painter.galley(corner, galley.clone(), color);
            corner.y += galley.size().y + 3.0;
        }
        response.clicked()
    }
}
