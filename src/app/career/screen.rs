//! Lays out the career's screen: the driver's standing on top, a tab on the left, and the news on the right.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};

use super::{CareerUi, OpenCareer, Tab, take};
use crate::app::forms::{heading, note};
use crate::app::keys::Keys;
use crate::app::state::Screen;
use crate::app::theme::{self, MARGIN, bold};
use crate::app::view::Bust;
use crate::app::widgets::{ask, backdrop, main_button, panel};
use crate::career::{Career, DOSES_TO_MUTATE, Pick, Step, Tone};
use crate::character::{Attribute, Skill};
use crate::files::sentence;
use crate::rules::Points;

const BAR_HEIGHT: f32 = 52.0;
const NEWS_WIDTH: f32 = 330.0;

pub(super) fn draw(
    mut contexts: EguiContexts,
    mut open: ResMut<OpenCareer>,
    keys: Res<Keys>,
    mut commands: Commands,
) -> Result {
    let mut ui = backdrop(contexts.ctx_mut()?);
    let (top, rest) = ui.max_rect().shrink(MARGIN).split_top_bottom_at_y(MARGIN + BAR_HEIGHT);
    let (main, side) = rest.with_min_y(rest.top() + 8.0).split_left_right_at_x(rest.right() - NEWS_WIDTH);
    let OpenCareer { career, tab, stand_in, maps, rides, question, .. } = &mut *open;
    let mut career_ui = CareerUi { career, commands: &mut commands, question };
    let leaves = panel(&mut ui, top, |ui| career_ui.show_bar(ui, tab));
    panel(&mut ui, main.with_max_x(main.right() - 8.0), |ui| {
        egui::ScrollArea::vertical().id_salt(tab.to_string()).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            ui.spacing_mut().button_padding = vec2(9.0, 4.0);
            ui.spacing_mut().interact_size.y = 24.0;
            match tab {
                Tab::Week => career_ui.show_week(ui, maps, rides, stand_in.is_some()),
                Tab::Stable => career_ui.show_stable(ui),
                Tab::Skills => career_ui.show_driver(ui),
                Tab::Mutations => career_ui.show_mutations(ui),
                Tab::League => career_ui.show_league(ui),
            }
        });
    });
    panel(&mut ui, side, |ui| career_ui.show_side(ui, tab));
    let answer = question
        .as_ref()
        .and_then(|(_, words)| ask(ui.ctx(), "Are you sure?", "Yes", |ui| drop(ui.label(words))));
    if let Some((step, _)) = question.take_if(|_| answer.is_some()).filter(|_| answer == Some(true)) {
        commands.queue(take(step));
    }
    if leaves || (keys.leave_the_screen() && question.take().is_none()) {
        commands.set_state(Screen::Menu);
    }
    Ok(())
}

impl CareerUi<'_, '_, '_> {
    /// Says whether the way out was clicked.
    fn show_bar(&self, ui: &mut Ui, tab: &mut Tab) -> bool {
        let (career, hero) = (self.career, &self.career.hero);
        let bar = ui.horizontal(|ui| {
            let leaves = ui.button("‹ Menu").on_hover_text("The career is saved").clicked();
            let tabs: &[Tab] = if hero.novice.is_some() { &[Tab::Skills, Tab::Mutations] } else { &[Tab::Week, Tab::Stable, Tab::Skills, Tab::Mutations, Tab::League] };
            for &it in tabs {
                let dot = if self.wants_attention(it) { " •" } else { "" };
                ui.selectable_value(tab, it, RichText::new(format!("{it}{dot}")).font(bold(15.0)));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 18.0;
                ui.label(RichText::new(career.cash.to_string()).font(bold(20.0)).color(theme::good()));
                let worth = format!("Prizes +{}%, cars and repairs −{}%. Prestige pays from 10, and cuts prices at 15 and 25.", career.prize_bonus(), career.discount());
                ui.label(format!("Prestige {}", hero.prestige)).on_hover_text(worth);
                ui.label(format!("Week {}", career.now.week()));
                ui.label(RichText::new(progress(career)).font(bold(14.0)).color(theme::ACCENT));
            });
            leaves
        });
        bar.inner
    }

    /// Whether there is something to be spent or mended there.
    fn wants_attention(&self, tab: Tab) -> bool {
        let (career, can) = (self.career, |step: Step| self.career.quote(&step).is_ok());
        match tab {
            Tab::Stable => career.stable.iter().any(|car| !career.repair_bill(car).is_empty()),
            Tab::Skills => Skill::all().any(|skill| can(Step::Train(Some(skill)))),
            Tab::Mutations => {
                career.hero.novice.as_ref().is_some_and(|it| it.points_left() > 0.0)
                    || (0..career.hero.character.mutations.len()).any(|index| can(Step::Grow(index)))
                    || can(Step::Pick(Pick::Endurance))
            }
            Tab::Week | Tab::League => false,
        }
    }

    fn show_side(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let hero = &self.career.hero;
        ui.spacing_mut().item_spacing.y = 5.0;
        Bust::of_character(Some(&hero.character)).add_to(ui, 84.0);
        if hero.novice.is_some() {
            return self.show_novice(ui, tab);
        }
        ui.add(egui::Label::new(RichText::new(&hero.character.name).font(theme::loud(22.0))).truncate());
        note(
            ui,
            &format!(
                "Level {} · won {}, lost {} · kills {}",
                hero.level(),
                hero.record[0],
                hero.record[1],
                hero.kills
            ),
        );
        self.show_health(ui);
        ui.separator();
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            ui.horizontal(|ui| self.show_calendar(ui));
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                if *tab != Tab::Week || !self.is_resting() {
                    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show_news(ui, 14.0));
                }
            });
        });
    }

    pub(super) fn show_news(&self, ui: &mut Ui, size: f32) {
        for news in &self.career.news {
            let color = match news.tone {
                Tone::Plain => theme::TEXT,
                Tone::Good => theme::good(),
                Tone::Bad => theme::danger().lerp_to_gamma(theme::TEXT, 0.35),
                Tone::Strange => theme::POWER,
            };
            ui.label(RichText::new(&news.text).size(size).color(color));
        }
    }

    fn show_novice(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let hero = &self.career.hero;
        heading(ui, if self.career.forebears.is_empty() { "Your driver" } else { "Your heir" });
        let mut name = hero.character.name.clone();
        if ui
            .add(
                egui::TextEdit::singleline(&mut name)
                    .char_limit(24)
                    .margin(8)
                    .hint_text("Name")
                    .font(bold(18.0)),
            )
            .changed()
        {
            name.retain(|letter| !letter.is_control());
            self.commands.queue(take(Step::Rename(name)));
        }
        for attribute in Attribute::ALL {
            ui.label(format!("{attribute} {}", hero.attributes()[attribute]))
                .on_hover_text(attribute.about());
        }
        ui.separator();
        ui.label(format!("Skill points to spend: {}", hero.points));
        let has_more = hero.novice.as_ref().is_some_and(|it| it.budget.is_some())
            || !hero.character.mutations.is_empty();
        let unspent = hero.novice.as_ref().filter(|it| it.budget.is_some()).map(|it| it.points_left());
        if let Some(points) = unspent {
            ui.label(format!("Mutation points to spend: {points}"));
        }
        let begin = if unspent > Some(0.0) { "Begin, and give up the rest" } else { "Begin" };
        note(ui, "Skill points keep. Mutation points are now or never.");
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            let size = vec2(ui.available_width(), 44.0);
            if *tab == Tab::Skills && has_more {
                *tab = if main_button(ui, "On to mutations", size).clicked() { Tab::Mutations } else { *tab };
            } else if ui
                .add_enabled_ui(self.career.quote(&Step::Debut).is_ok(), |ui| main_button(ui, begin, size))
                .inner
                .clicked()
            {
                self.commands.queue(take(Step::Debut));
            }
        });
    }

    fn show_health(&mut self, ui: &mut Ui) {
        let (career, hero) = (self.career, &self.career.hero);
        let whole = career.whole_again().week();
        let (state, color) = match hero.ailing.wounds {
            _ if hero.fate.is_some() => ("Dead".to_owned(), theme::danger()),
            Points(2..) => (format!("In hospital; whole in week {whole}"), theme::danger()),
            _ if hero.fitness().is_err() => ("Out cold from strain".to_owned(), theme::danger()),
            Points(1) => (format!("Wounded, at −2, until week {whole}"), theme::caution()),
            _ => ("Fit".to_owned(), theme::good()),
        };
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(color, state);
            ui.weak(format!("{} hit points", hero.hit_points()))
                .on_hover_text("Strain and sickness take them. One comes back each day.");
            if let Some((left, mutant)) = hero.endurance().zip(hero.character.mutant.as_ref()) {
                ui.weak(format!("endurance {left} of {}", mutant.most_endurance()))
                    .on_hover_text("One comes back each hour");
            }
            if !hero.doses.is_empty() {
                ui.colored_label(theme::FALLOUT, format!("doses {} of {DOSES_TO_MUTATE}", hero.doses.len()));
            }
        });
        if hero.has_cancer && hero.fate.is_none() {
            ui.horizontal(|ui| {
                ui.colored_label(theme::danger(), "Cancer");
                self.button(ui, "Have it cured", Step::Cure);
            });
        }
    }

    fn show_calendar(&mut self, ui: &mut Ui) {
        let (career, hero) = (self.career, &self.career.hero);
        if career.quote(&Step::NextWeek).is_err() {
            return;
        }
        let warning =
            hero.has_cancer.then(|| "A week of untreated cancer is very likely to kill you.".to_owned());
        let is_sitting_out = !career.offers.is_empty() && hero.fitness().is_ok();
        self.asking(
            ui,
            if is_sitting_out { "Sit this out" } else { "Next week" },
            Step::NextWeek,
            warning.clone(),
        );
        if hero.ailing.wounds.any() {
            self.asking(ui, "Rest until whole", Step::RestUntilWell, warning);
        }
    }
}

fn progress(career: &Career) -> String {
    let division = career.division();
    match (career.is_champion, career.is_a_finalist()) {
        (true, _) => "Champion".to_owned(),
        (_, true) => "In the final".to_owned(),
        _ => format!("{}: {} of {} wins", sentence(&division.name), career.wins, division.wins),
    }
}
