//! The screens between plans, and the panel with the recap and the planner's standing orders.

use bevy_egui::egui::{self, Align2, RichText, Ui, vec2};

use super::{SecretPlans, Stage};
use crate::app::hud::{self, Banner};
use crate::app::keys::spell;
use crate::app::live::cockpit::Cockpit;
use crate::app::live::{Live, Overlay, Seating};
use crate::app::route::Route;
use crate::app::theme::{self, MARGIN, bold};
use crate::app::widgets::{button, main_button};
use crate::replay::narration::{self, Headline, Weight, name, series_score};

const PANEL_WIDTH: f32 = 270.0;
const RECAP_LINES: usize = 5;

enum Click {
    Done,
    Recap,
}

impl Live {
    /// Says whether there is a handover, which covers the whole window.
    pub(in crate::app::live) fn draw_handover(&mut self, ui: &Ui) -> bool {
        if matches!(&self.seating, Seating::Secret(it) if it.stage == Stage::Gathering) {
            self.draw_gathering(ui);
            return true;
        }
        let Seating::Secret(SecretPlans { round, stage: Stage::Handover, seconds, .. }) = &self.seating
        else {
            return false;
        };
        let (setup, Some(planner)) = (&self.session.replay().setup, round.planner()) else { return false };
        let (player, color) = (name(setup, planner), theme::player_color(setup, planner));
        let now = self.session.replay().last().end();
        let (is_alone, is_elsewhere) = (round.holders.len() == 1, round.addressee().is_some());
        let (lead, advice, label) = match round.is_first_to_plan() && now.0 > 0.0 {
            _ if is_elsewhere => {
                ("Send the match to", "Then open the file that comes back.", "Save the file ([Space])")
            }
            _ if is_alone => {
                ("It is the turn of", "If you are someone else, send the file on.", "Show my car ([Space])")
            }
            true => ("Next to plan", "Everyone else, look away.", "Show my car ([Space])"),
            false => ("Pass the controls to", "Everyone else, look away.", "Show my car ([Space])"),
        };
        let aside = match is_elsewhere {
            true => Some("Open their file".to_owned()),
            false => (!self.others_here().is_empty()).then(|| format!("{player} is not here: play by file")),
        };
        let order: Vec<String> = round.order.iter().map(|&car| name(setup, car)).collect();
        let about = format!("Planning {seconds} s from {now}. Order: {}.", order.join(", "));
        ui.painter().rect_filled(ui.max_rect(), 0, theme::NIGHT);
        ui.painter().rect_filled(ui.max_rect().with_max_y(10.0), 0, color);
        let area = egui::Area::new("handover".into()).anchor(Align2::CENTER_CENTER, [0.0, -20.0]);
        let contents = |ui: &mut Ui| {
            ui.set_width(900.0);
            ui.vertical_centered(|ui| {
                ui.label(RichText::new(lead).size(22.0).weak());
                ui.label(RichText::new(&player).font(bold(64.0)).color(color));
                ui.label(RichText::new(advice).size(18.0));
                ui.add_space(24.0);
                let clicked = main_button(ui, label, vec2(280.0, 50.0)).clicked();
                let is_aside = aside.is_some_and(|it| button(ui, &it, vec2(280.0, 34.0)).clicked());
                ui.add_space(16.0);
                ui.weak(about);
                ui.weak(series_score(setup, None).unwrap_or_default());
                (clicked, is_aside)
            })
        };
        match area.show(ui.ctx(), contents).inner.inner {
            (true, _) => self.move_the_round_on(),
            (_, true) if is_elsewhere => self.errand = Some(Route::BringFiles),
            (_, true) => self.open(Overlay::ByFile),
            _ => {}
        }
        true
    }

    fn draw_gathering(&mut self, ui: &Ui) {
        let setup = &self.visible.replay.setup;
        let (screen, people) = (ui.max_rect(), setup.humans().count() as f32);
        ui.painter().rect_filled(screen, 0, theme::NIGHT);
        for (slot, player) in setup.humans().enumerate() {
            let size = vec2(screen.width() / people, 10.0);
            let stripe = egui::Rect::from_min_size(screen.min + vec2(size.x * slot as f32, 0.0), size);
            ui.painter().rect_filled(stripe, 0, theme::player_color(setup, player));
        }
        let area = egui::Area::new("gathering".into()).anchor(Align2::CENTER_CENTER, [0.0, -20.0]);
        let contents = |ui: &mut Ui| {
            ui.set_width(900.0);
            ui.vertical_centered(|ui| {
                ui.label(RichText::new("The plans are in").size(22.0).weak());
                ui.label(RichText::new("Everyone, look!").font(theme::loud(68.0)));
                ui.add_space(24.0);
                main_button(ui, "Show the plans ([Space])", vec2(320.0, 50.0)).clicked()
            })
        };
        if area.show(ui.ctx(), contents).inner.inner {
            self.move_the_round_on();
        }
    }

    /// For a planner, or for everyone once a round has played.
    pub(in crate::app::live) fn draw_plan_panel(&mut self, ui: &Ui) {
        let Seating::Secret(seating @ SecretPlans { stage: Stage::Planning | Stage::Held, .. }) =
            &self.seating
        else {
            return;
        };
        if self.log_open || self.is_over() {
            return;
        }
        let shown = &self.visible.replay;
        let last_round =
            &shown.frames[shown.frames.partition_point(|it| it.end().0 < seating.recap_from().0 + 0.01)..];
        let cast = shown.last().cast(&shown.setup);
        let line = |it: Headline| {
            let font = if it.weight >= Weight::Huge { bold(14.0) } else { theme::plain(12.5) };
            RichText::new(it.words).font(font).color(theme::color_of(&cast, it.who))
        };
        let news: Vec<RichText> =
            narration::recap(&shown.setup, last_round, seating.seated()).into_iter().map(line).collect();
        let (has_past, done) = (
            shown.frames.len() > 1,
            if seating.stage == Stage::Held { "Plan the next ([Space])" } else { "Done ([Space])" },
        );
        let cockpit = self.driver_mut();

        let mut clicked = None;
        egui::Area::new("plan".into()).fixed_pos([MARGIN, 60.0]).show(ui.ctx(), |ui| {
            theme::panel().inner_margin(12).show(ui, |ui| {
                ui.set_width(PANEL_WIDTH - 24.0);
                ui.spacing_mut().item_spacing.y = 5.0;
                ui.spacing_mut().interact_size.y = 22.0;
                if has_past && recap(ui, &news) {
                    clicked = Some(Click::Recap);
                }
                cockpit.into_iter().for_each(|it| it.show_standing_orders(ui));
                if main_button(ui, done, vec2(ui.available_width(), 36.0)).clicked() {
                    clicked = Some(Click::Done);
                }
            });
        });
        match clicked {
            Some(Click::Done) => self.move_the_round_on(),
            Some(Click::Recap) => self.watch_recap(),
            None => {}
        }
    }

    pub(in crate::app::live) fn round_banner(&self, seating: &SecretPlans) -> Banner {
        let (paused, setup) = (self.playhead.paused, &self.visible.replay.setup);
        let (color, text, hint) = match self.driver().filter(|_| seating.stage == Stage::Planning) {
            Some(cockpit) if cockpit.preview.crash.is_some_and(|crash| crash < cockpit.preview.length) => (
                theme::danger(),
                "This plan hits a wall".to_owned(),
                "Steer, brake, or [G] to brake before walls",
            ),
            Some(cockpit) if cockpit.is_stalled() => {
                (theme::caution(), "Stopped".to_owned(), "[B] back out and go · [W] forward · [S] reverse")
            }
            Some(cockpit) => (
                cockpit.color(),
                format!("{}: plan {} s", name(setup, cockpit.player()), seating.seconds),
                if cockpit.walker().is_some() {
                    "Click where to run"
                } else {
                    "Drag a path · [W] [S] speed"
                },
            ),
            None if seating.stage == Stage::Held => {
                (theme::TEXT, "That was the round".to_owned(), "[R] watch it again · [Space] plan the next")
            }
            None if matches!(seating.stage, Stage::Recap | Stage::Rerun) => {
                (theme::QUIET, "The last round again".to_owned(), "[Space] skip")
            }
            None if paused => (theme::QUIET, "Paused".to_owned(), "[Space] go"),
            None if seating.round.order.is_empty() => {
                (theme::danger(), "Every player is done".to_owned(), "[Esc] to skip to the result")
            }
            None => (theme::TEXT, "The plans play out".to_owned(), ""),
        };
        Banner { paused, color, text, hint: hint.to_owned() }
    }

    /// The room that the planner's panel takes from the left of the arena.
    pub(in crate::app::live) fn plan_panel_width(&self) -> f32 {
        let is_planning = matches!(&self.seating, Seating::Secret(seating) if seating.seated().is_some() || seating.stage == Stage::Held);
        if is_planning { PANEL_WIDTH - hud::SIDE_MARGIN + 2.0 * MARGIN } else { 0.0 }
    }
}

/// Says whether the player asked to watch it.
fn recap(ui: &mut Ui, news: &[RichText]) -> bool {
    ui.label(RichText::new("The last round").font(bold(13.0)));
    for line in news.iter().take(RECAP_LINES) {
        ui.label(line.clone());
    }
    match news.len().saturating_sub(RECAP_LINES) {
        _ if news.is_empty() => drop(ui.label(RichText::new("Nobody was hurt.").size(12.0).weak())),
        0 => {}
        more => drop(ui.label(
            RichText::new(format!("{more} more in the log ({})", spell(ui.ctx(), "[L]"))).size(12.0).weak(),
        )),
    }
    let clicked = ui.small_button(spell(ui.ctx(), "Watch it again ([R])")).clicked();
    ui.separator();
    clicked
}

impl Cockpit {
    fn show_standing_orders(&mut self, ui: &mut Ui) {
        if self.seen.setup.laps.is_some() {
            return;
        }
        ui.label(RichText::new("Standing orders").font(bold(13.0)));
        let target = self.pilot.guns.target.and_then(|it| self.seen.side_of(it.body));
        if let Some(quarry) = self.pilot.standing.chase.or(target) {
            let mut chasing = self.pilot.standing.chase.is_some();
            let label = format!("Chase {} ({})", name(&self.seen.setup, quarry), spell(ui.ctx(), "[F]"));
            let about = "After the path that you draw, steer for this car with every bend that needs no roll";
            if ui.checkbox(&mut chasing, label).on_hover_text(about).changed() {
                self.toggle_chase();
            }
        }
        ui.checkbox(&mut self.pilot.standing.mind_walls, spell(ui.ctx(), "Brake before walls ([G])"));
    }
}
