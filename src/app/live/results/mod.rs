//! The result screen, for a fight, a race or a season.

mod rivalry;
mod season;
mod tables;
#[cfg(test)]
mod tests;

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Color32, Context, RichText, Ui, vec2};

use crate::app::flourish::{confetti, cup};
use crate::app::keys::spell;
use crate::app::mission_order::mission_after;
use crate::app::route::Route;
use crate::app::state::{Origin, Screen};
use crate::app::theme::{self, bold};
use crate::app::view::Lens;
use crate::app::view::vehicles::{Looks, shrinkage};
use crate::app::widgets::{button, main_button};
use crate::replay::Replay;
use crate::replay::narration::{deciding_moment, name, ordinal, season_score, side_name, what_led_to_it};
use crate::rules::Degrees;
use crate::runner::{Recipe, read_scenario};
use crate::sim::PlayerId;
use crate::store::{Parcel, Rivals};

const WIDTH: f32 = 520.0;
const INSET: f32 = 20.0;
/// How far from the left of the screen its panel reaches.
pub(crate) const REACH: f32 = WIDTH + 3.0 * INSET;
/// With more cars, there is no room for awards or a podium.
const SMALL_FIELD: usize = 6;

pub(crate) struct Outcome<'a> {
    pub replay: &'a Replay,
    pub recipe: &'a Option<Recipe>,
    pub was_handed_over: bool,
    /// Whether the others are yet to be sent the ending.
    pub is_by_file: bool,
    pub rivals: &'a Rivals,
    pub origin: Origin,
}

impl Outcome<'_> {
    /// `goes_on` and `goes_back` say whether a key for the first or the last button was pressed.
    pub(crate) fn show(&self, ctx: &Context, [goes_on, goes_back]: [bool; 2], commands: &mut Commands) {
        let area = egui::Area::new("result".into()).anchor(egui::Align2::LEFT_CENTER, [INSET, 0.0]);
        let contents = |ui: &mut Ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 6.0;
            self.show_headline(ui);
            self.show_story(ui);
            self.show_figures(ui);
            ui.add_space(4.0);
            if let Some(route) = self.show_buttons(ui, goes_on).or(goes_back.then_some(Route::Leave)) {
                commands.queue(route);
            }
        };
        area.show(ctx, |ui| theme::panel().inner_margin(INSET).show(ui, contents));
        if let Some((champion, _)) = self.champion() {
            confetti(ctx, self.replay.setup.seed, theme::player_color(&self.replay.setup, champion));
        }
    }

    fn winner(&self) -> Option<PlayerId> {
        self.replay.last().verdict?.winner
    }

    /// Who has just won something longer than a match, and what.
    fn champion(&self) -> Option<(PlayerId, &'static str)> {
        let setup = &self.replay.setup;
        let season = setup.season_after(self.replay.last()).map(|it| (it.standings(setup)[0], " the season"));
        let series = self.winner().filter(|_| setup.series.is_some()).map(|it| (it, " the series"));
        season.or(series).filter(|_| !self.replay.can_go_on())
    }

    fn is_won(&self) -> bool {
        self.replay.last().standing.failure.is_none()
    }

    fn headline(&self) -> (String, Color32) {
        let (setup, champion) = (&self.replay.setup, self.champion());
        let place =
            self.replay.last().finishers(setup).iter().position(|&car| Some(car) == setup.lone_human());
        let (prize, you) =
            (champion.map_or("", |it| it.1), setup.lone_human().filter(|_| !self.was_handed_over));
        match champion.map(|it| it.0).or(self.winner()) {
            _ if let Some(mission) = &setup.mission => match (self.is_won(), mission.is_lesson) {
                (true, true) => ("Lesson learned".to_owned(), theme::good()),
                (true, false) => ("Mission done".to_owned(), theme::good()),
                (false, _) => ("Mission failed".to_owned(), theme::danger()),
            },
            Some(car) if you.is_some_and(|you| setup.are_allies(you, car)) => {
                (format!("You win{prize}"), theme::good())
            }
            Some(_) if let Some(place) = place.filter(|_| champion.is_none()) => {
                (format!("You finish {}", ordinal(place)), theme::TEXT)
            }
            Some(car) => (format!("{} wins{prize}", side_name(setup, car)), theme::player_color(setup, car)),
            None if setup.laps.is_some() => ("Nobody finishes".to_owned(), theme::TEXT),
            None if setup.entries.len() == 1 => ("Time".to_owned(), theme::TEXT),
            None => ("A draw".to_owned(), theme::TEXT),
        }
    }

    fn show_headline(&self, ui: &mut Ui) {
        let (setup, last, (headline, color)) = (&self.replay.setup, self.replay.last(), self.headline());
        let finisher = setup.lone_human().filter(|it| last.finishers(setup).contains(it));
        ui.horizontal(|ui| {
            if self.champion().is_some() {
                let (rect, _) = ui.allocate_exact_size(vec2(62.0, 62.0), egui::Sense::hover());
                cup(ui.painter(), rect.center(), 58.0);
            } else if let Some((player, car)) =
                finisher.or(self.winner()).and_then(|it| Some((it, last.car_of(it)?)))
            {
                let (rect, _) = ui.allocate_exact_size(vec2(116.0, 62.0), egui::Sense::hover());
                let lens =
                    Lens::around(ui.painter(), rect.center(), 96.0 * shrinkage(setup.vehicle(car).build));
                let looks = Looks::new(
                    setup.vehicle(car),
                    setup.laps.is_none().then_some(car),
                    theme::player_color(setup, player),
                );
                looks.show(&lens, Degrees(8.0), Some(last.car(car)));
            }
            ui.add(egui::Label::new(RichText::new(headline).font(theme::loud(36.0)).color(color)).wrap());
        });
    }

    fn show_story(&self, ui: &mut Ui) {
        let Replay { setup, frames, .. } = self.replay;
        ui.label(RichText::new(deciding_moment(setup, frames)).size(15.5));
        if let Some(moral) = what_led_to_it(setup, frames).filter(|_| !self.was_handed_over) {
            ui.label(RichText::new(moral).font(bold(15.5)).color(theme::COACH));
        }
        let practice = match (setup.is_practice, self.was_handed_over) {
            (true, _) => ". Practice, taken over from a replay: it counts for nothing.",
            (_, true) if setup.hot_seat().is_some() => {
                ". Veterans finished it, so it is left out of your records."
            }
            (_, true) => ". A veteran finished it for you.",
            _ => "",
        };
        let stage = season_score(setup, self.replay.last()).map(|it| format!(". {it}")).unwrap_or_default();
        ui.weak(format!("{} in {}{stage}{practice}", self.replay.last().end(), setup.arena.name));
        for (index, goal) in setup.mission.iter().flat_map(|mission| &mission.goals).enumerate().take(6) {
            let is_met = index < self.replay.last().standing.met;
            ui.colored_label(
                if is_met { theme::good() } else { theme::QUIET },
                format!("{}  {}", if is_met { "✓" } else { "•" }, spell(ui.ctx(), &goal.text)),
            );
        }
    }

    fn show_figures(&self, ui: &mut Ui) {
        let (replay, setup) = (self.replay, &self.replay.setup);
        let has_room = setup.entries.len() <= SMALL_FIELD && setup.mission.is_none();
        rivalry::score(ui, replay, self.rivals);
        if setup.laps.is_some() {
            let season = setup.season_after(replay.last());
            let standings =
                season.as_ref().filter(|_| self.champion().is_some()).map(|it| it.standings(setup));
            let order = standings.unwrap_or(replay.last().finishers(setup));
            if !order.is_empty() && (has_room || self.champion().is_some()) {
                season::podium(ui, setup, &order);
            }
            tables::race_table(ui, replay);
            season.inspect(|it| season::calendar(ui, setup, it));
        } else {
            tables::scores(ui, replay);
            if has_room {
                rivalry::awards(ui, replay);
            }
        }
        let earns = self.origin.0 != Screen::Career && !setup.is_practice && setup.hot_seat().is_none();
        for player in setup.player_ids().filter(|_| earns) {
            if let Some(points @ 1..) = replay.mutant_points(player) {
                let text = format!(
                    "{} earns +{points} toward the next level of the Mutant skill.",
                    name(setup, player)
                );
                ui.colored_label(theme::POWER, text).on_hover_text(
                    "1 for using a power, 1 for each kill with one, and 1 for running out of endurance",
                );
            }
        }
    }

    /// What the first button says, and where it leads.
    fn onward(&self) -> (&'static str, Box<dyn FnOnce() -> Route + '_>) {
        let (setup, has_next) = (&self.replay.setup, self.replay.can_go_on());
        let sequel = setup.mission.as_ref().filter(|_| self.is_won()).and_then(|it| mission_after(&it.name));
        let label = match (has_next, setup.laps, self.origin.0) {
            (.., Screen::Career) => return ("Continue", Box::new(|| Route::Leave)),
            (false, _, Screen::GameNight) => return ("The bracket", Box::new(|| Route::Leave)),
            _ if self.is_by_file => {
                return ("Send the end", Box::new(|| Route::SendFile(Parcel::turn(self.replay, None))));
            }
            _ if sequel.is_some() => "Next",
            _ if setup.mission.is_some() => "Try again",
            _ if matches!(self.recipe, Some(Recipe::QuickDuel { .. })) => "Next duel",
            (true, Some(_), _) => "Next race",
            (true, None, _) => "Next match",
            (false, Some(_), _) => "Race again",
            (false, None, _) => "Rematch",
        };
        let route = move || {
            let seed = rand::random();
            match (sequel.and_then(|it| read_scenario(&it, seed).ok()), self.replay.next_in_series(seed)) {
                (Some(sequel), _) => Route::play(sequel, None),
                (_, Some(next)) => Route::PlayNext(Box::new(next), self.recipe.clone()),
                _ => Route::PlayAgain,
            }
        };
        (label, Box::new(route))
    }

    fn show_buttons(&self, ui: &mut Ui, goes_on: bool) -> Option<Route> {
        let (size, setup, (label, onward)) = (vec2(124.0, 38.0), &self.replay.setup, self.onward());
        let winner = self.replay.last().verdict.and_then(|it| it.winner);
        let has_won = setup.humans().any(|it| Some(it) == winner);
        let mut chosen = None;
        let mut offer = |ui: &mut Ui, label, about, route: &dyn Fn() -> Route| {
            if button(ui, label, size).on_hover_text(about).clicked() {
                chosen = Some(route());
            }
        };
        let replay = || Box::new(self.replay.clone());
        let first_row = ui.horizontal(|ui| {
            // The key belongs to a button that has the focus.
            let goes_on = goes_on && ui.memory(|it| it.focused().is_none());
            let is_chosen = main_button(ui, label, size).clicked() || goes_on;
            if let (Some(Recipe::Lineup(lineup)), "Rematch", Screen::Menu) =
                (self.recipe, label, self.origin.0)
            {
                let elsewhere = || Route::PlayFromFiles(lineup.elsewhere(rand::random()).into());
                offer(ui, "New arena", "A rematch somewhere else", &elsewhere);
            }
            if let Some(Recipe::Lineup(lineup)) =
                self.recipe.as_ref().filter(|_| label == "Race again" && has_won)
                && let Some(tougher) = lineup.with_tougher_rivals()
            {
                let again = || Route::PlayFromFiles(tougher.clone().into());
                offer(ui, "Faster rivals", "Race again, against the next class of driver", &again);
            }
            if label == "Rematch"
                && self.origin.0 == Screen::Menu
                && (setup.hot_seat().is_some() || self.recipe.is_some())
            {
                let set_up = || Route::SetUpDuel { is_hot_seat: setup.hot_seat().is_some() };
                offer(ui, "Change cars", "Or the arena, the rules or the handicap", &set_up);
            }
            offer(ui, "Highlights", "The best of it in twenty seconds, to save and send", &|| {
                Route::Highlights(replay())
            });
            is_chosen
        });
        ui.horizontal(|ui| {
            offer(ui, "Watch replay", "All of it", &|| {
                Route::watch(self.replay.clone(), None, Some(Screen::Match))
            });
            offer(ui, "Coach", "Where the match was won and lost", &|| Route::Review(replay()));
            match self.origin.0 {
                Screen::Career => {}
                Screen::Garage => offer(ui, "Garage", "Back to the design", &|| Route::Leave),
                Screen::Missions => offer(ui, "The list", "Choose another", &|| Route::Leave),
                Screen::GameNight if !self.replay.can_go_on() => {}
                _ => offer(ui, "Leave", "A series or a season can be continued from the main menu", &|| {
                    Route::Leave
                }),
            }
        });
        first_row.inner.then(onward).or(chosen)
    }
}
