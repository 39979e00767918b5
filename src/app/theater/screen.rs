//! Lays out the theater.

use bevy::prelude::{Commands, Res, ResMut, Result, Time};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, PointerButton, Rect, Sense, Ui, pos2, vec2};

use super::Theater;
use super::export::Export;
use super::film::Film;
use crate::app::hud::{self, Banner, ClockClick, Gauges};
use crate::app::keys::{Legend, spell};
use crate::app::player::Player;
use crate::app::route::Route;
use crate::app::theme;
use crate::app::view::{Pending, draw_courses, draw_plans};
use crate::app::widgets::{self, chip};
use crate::replay::narration::{deciding_moment, name};
use crate::rules::on_foot::FLYER_HANDLING;
use crate::sim::Whereabouts;

pub(crate) fn draw(
    mut contexts: EguiContexts,
    mut theater: ResMut<Theater>,
    mut player: ResMut<Player>,
    film: Option<ResMut<Film>>,
    time: Res<Time>,
    mut commands: Commands,
) -> Result {
    let ui = widgets::backdrop(contexts.ctx_mut()?);
    let arena = ui.interact(ui.max_rect(), ui.id().with("arena"), Sense::CLICK | Sense::DRAG);
    if !theater.is_exporting() {
        theater.camera.obey_mouse(&arena, PointerButton::Primary);
    }
    // While a film's start is being chosen, the camera is already there.
    let camera_seconds = if theater.is_exporting() { 10.0 } else { time.delta_secs() };
    match (&theater.export, &theater.screening) {
        // The film gets all the drawing time.
        (Some(export), _) if export.is_filming() => {}
        (_, Some(_)) => theater.draw_screening(&ui),
        _ => theater.draw_arena(&ui, camera_seconds),
    }
    if theater.is_exporting() {
        theater.show_export(&ui, &mut player, film, &mut commands);
        return Ok(());
    } else if theater.screening.is_some() {
        theater.show_screening_buttons(&ui, &mut commands);
        return Ok(());
    }
    let row = theater.draw_hud(&ui, &mut commands);
    if theater.show_deck(&ui, row, &mut commands) {
        let phase = theater.playhead.index(&theater.replay.frames);
        commands.queue(Route::TakeOver {
            replay: Box::new(theater.replay.clone()),
            frame: phase,
            player: theater.followed,
        });
    }
    theater.show_win_bar(&ui, row.left_top() - vec2(0.0, 6.0));
    theater.show_thoughts(ui.ctx(), row.right_top() - vec2(0.0, 8.0));
    theater.show_inspected(ui.ctx(), row.right_top() - vec2(0.0, 8.0));
    Ok(())
}

impl Theater {
    pub(in crate::app) fn draw_arena(&mut self, ui: &Ui, real_seconds: f32) {
        let window = hud::arena_window(ui.max_rect(), &self.replay.setup);
        self.aim_camera(window, real_seconds);
        let moment = self.scene.at(&self.replay, &self.playhead);
        let lens = self.camera.lens(ui.painter(), window).shaken(moment);
        if let Some(reasoning) = self.reasoning() {
            draw_courses(&lens, &reasoning.courses);
        }
        if self.shows_plans {
            draw_plans(&lens, moment, self.replay.plans_at(self.playhead.index(&self.replay.frames)), 1.0);
        }
        self.scene.show(&lens, moment, &Pending::default());
    }

    /// Returns the room that is left along the bottom.
    fn draw_hud(&mut self, ui: &Ui, commands: &mut Commands) -> Rect {
        let moment = self.scene.at(&self.replay, &self.playhead);
        let (lead, (place, row)) = (moment.shown().lead(self.followed), Gauges::place(ui));
        match lead.whereabouts {
            Whereabouts::Afoot(walker) => drop(
                Gauges::plain(
                    walker.speed,
                    walker.wings().map_or(FLYER_HANDLING, |wings| wings.status),
                    FLYER_HANDLING,
                )
                .show(ui),
            ),
            Whereabouts::Aboard { car: id, .. } => {
                let car = moment.shown().car(id);
                match &moment.setup.vehicle(id).dice {
                    Some(pool) => hud::dice::show_hand(
                        ui,
                        place,
                        moment.frame().car(id).dice_car(),
                        pool.top_speed(&car.parts),
                        0,
                    ),
                    None => {
                        let troubles = if self.sealed.is_some() {
                            hud::ailments(car)
                        } else {
                            hud::troubles(moment, id)
                        };
                        Gauges { troubles, ..Gauges::plain(car.speed, car.handling, car.best_handling) }
                            .show(ui);
                    }
                }
            }
        }
        if lead.whereabouts.car().is_none_or(|id| moment.setup.vehicle(id).dice.is_none()) {
            let (whose, color) = (name(moment.setup, self.followed), moment.color(self.followed));
            widgets::fitted(
                ui.painter(),
                place.left_bottom() + vec2(126.0, -19.0),
                Align2::LEFT_CENTER,
                &whose,
                theme::bold(13.0),
                color,
                200.0,
            );
        }
        hud::race_panel(ui, moment, Some(self.followed));
        hud::gates_panel(ui, moment);
        hud::damage_diagram(
            ui,
            moment,
            lead.id,
            self.sealed.is_some(),
            Legend::of(ui.ctx()).is_gamepad && self.playhead.paused,
        );
        hud::log(ui, moment, self.log_open);
        let (picked, clicked) = (hud::roster(ui, moment, None), hud::clock(ui, moment));
        let banner_clicked = self.banner().is_some_and(|banner| banner.show(ui));
        match clicked.or(banner_clicked.then_some(ClockClick::Pause)) {
            Some(ClockClick::Pause) => self.toggle_pause(),
            Some(ClockClick::Rate) => self.playhead.cycle_rate(),
            Some(ClockClick::Log) => self.log_open = !self.log_open,
            Some(ClockClick::Menu) => self.leave(commands),
            None => {}
        }
        if let Some(car) = picked {
            self.follow(car);
        }
        if self.playhead.time >= self.replay.last().end() && self.inspected.is_none() {
            let story = deciding_moment(&self.replay.setup, &self.replay.frames);
            let size = widgets::pill_size(ui.painter(), &story);
            widgets::notice(ui, row.right_top() - vec2(size.x / 2.0, 18.0), &story, theme::TEXT);
        }
        row
    }

    fn banner(&self) -> Option<Banner> {
        let (text, hint) = match self.playhead.paused {
            _ if self.playhead.has_run_out(&self.replay.frames) => {
                ("The end", "[Space] watch again · [Esc] back")
            }
            _ if self.sealed.is_some() => {
                ("Secret plans", "Until the match ends, this is only what every player has seen")
            }
            true => ("Replay", "[Space] go · [A] [D] skip · [N] next event · [Tab] next car"),
            false => return None,
        };
        Some(Banner {
            paused: self.playhead.paused,
            color: theme::QUIET,
            text: text.to_owned(),
            hint: hint.to_owned(),
        })
    }

    /// The timeline and the buttons under it. Says whether to take over.
    fn show_deck(&mut self, ui: &Ui, deck: Rect, commands: &mut Commands) -> bool {
        widgets::plate(ui, deck, theme::EDGE);
        let inner = deck.shrink2(vec2(16.0, 10.0));
        self.show_timeline(ui, Rect::from_min_size(inner.min + vec2(0.0, 22.0), vec2(inner.width(), 7.0)));
        ui.painter().text(
            inner.right_bottom() - vec2(0.0, 12.0),
            Align2::RIGHT_CENTER,
            self.replay.last().end(),
            theme::plain(12.0),
            theme::QUIET,
        );

        let mut x = inner.left();
        let mut button = |label: &str, width: f32, lit: bool, about: &str| {
            let rect = Rect::from_min_size(pos2(x, inner.bottom() - 24.0), vec2(width, 24.0));
            x += width + 4.0;
            chip(ui, rect, label, lit).on_hover_text(spell(ui.ctx(), about)).clicked()
        };
        if button(if self.playhead.paused { "Play" } else { "Pause" }, 52.0, self.playhead.paused, "[Space]")
        {
            self.toggle_pause();
        }
        if button("«", 26.0, false, "The hit, ram, crash or knockout before this: [Shift] + [N]") {
            self.jump(false);
        }
        if button("‹", 26.0, false, "One phase back: [Comma]") {
            self.step(-1);
        }
        if button("›", 26.0, false, "One phase on: [Period]") {
            self.step(1);
        }
        if button("»", 26.0, false, "The next hit, ram, crash or knockout: [N]") {
            self.jump(true);
        }
        if button(
            "Director",
            68.0,
            self.directed,
            "Let the camera go where the action is: [V]. Drag the arena to roam.",
        ) {
            self.toggle_director();
        }
        if self.can_read_its_mind()
            && button("AI's plans", 72.0, self.thoughts.is_some(), "What this AI driver weighed: [H]")
        {
            self.toggle_thoughts();
        }
        if self.sealed.is_none() && button("Coach", 54.0, false, "Where the match was won and lost") {
            commands.queue(Route::Review(Box::new(self.replay.clone())));
        }
        if self.replay.proofs.iter().any(|it| !it.plans.is_empty())
            && button("Plans", 48.0, self.shows_plans, "Where each player meant to go")
        {
            self.shows_plans ^= true;
        }
        if button("Highlights", 76.0, false, "The best of it in twenty seconds, to save and send") {
            self.show_highlights(false);
        }
        if button("Clip", 38.0, false, "Save a stretch of this replay as a GIF or an MP4") {
            self.export = Some(Export::around(self.playhead.time, self.replay.last().end()));
        }
        let whole = self.sealed.as_ref().unwrap_or(&self.replay);
        if whole.bookmark.is_some()
            && button("Resume", 62.0, false, "Play on from the end, with everyone in their own car")
        {
            commands.queue(Route::Resume(Box::new(whole.clone()), None));
        }
        let frame = &self.replay.frames[self.playhead.index(&self.replay.frames)];
        let about = format!(
            "Drive {} from here, as a new match. Click another car in the roster to take that one.",
            name(&self.replay.setup, self.followed)
        );
        self.sealed.is_none()
            && frame.verdict.is_none()
            && !frame.is_out(self.followed)
            && frame.finish_time(&self.replay.setup, self.followed).is_none()
            && button(&format!("Take over car {}", self.followed), 112.0, false, &about)
    }
}
