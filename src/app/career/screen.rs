//! Lays out the career's screen: the season's standing on top, a tab on the left, and the driver on the right.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align, Layout, Rect, RichText, Sense, Ui, vec2};

use super::cards::{shout, within};
use super::{CareerUi, OpenCareer, Tab, play, take};
use crate::app::flourish::GOLD;
use crate::app::keys::{Action, Keys};
use crate::app::state::Screen;
use crate::app::theme::{self, MARGIN, bold};
use crate::app::widgets::{ask, backdrop, bar, button, panel};
use crate::career::{AMATEUR_WINS, OnShow, Pick, Step};
use crate::character::Skill;
use crate::files::sentence;

const BAR_HEIGHT: f32 = 52.0;
pub(super) const SIDE_WIDTH: f32 = 300.0;

pub(super) fn draw(
    mut contexts: EguiContexts,
    mut open: ResMut<OpenCareer>,
    keys: Res<Keys>,
    mut commands: Commands,
) -> Result {
    let mut ui = backdrop(contexts.ctx_mut()?);
    let OpenCareer { career, tab, stand_in, memo, question, .. } = &mut *open;
    // With a widget in focus, the key is that widget's.
    let was_asking = question.is_some();
    let confirms = keys.pressed(Action::Confirm) && !was_asking && ui.memory(|it| it.focused().is_none());
    let is_choosing = career.quote(&Step::Become(&crate::career::Origin::all()[0])).is_ok()
        && career.hero.knack.is_none()
        && !memo.shows_the_sheet;
    let (rect, mut leaves) = (ui.max_rect().shrink(MARGIN), false);
    let mut page = CareerUi { career, commands: &mut commands, question, memo, tab, confirms };
    match career.on_show() {
        Some(OnShow::FrontPage(it)) => page.show_front_page(&mut ui, rect, it),
        Some(OnShow::Scene(it)) => page.show_scene(&mut ui, rect, it),
        Some(OnShow::Salvage(it)) => page.show_salvage(&mut ui, rect, it),
        None if is_choosing => page.show_origins(&mut ui, rect),
        None => leaves = page.show_tabs(&mut ui, rect, stand_in.is_some()),
    }
    let answer = question
        .as_ref()
        .filter(|_| was_asking)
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
    fn show_tabs(&mut self, ui: &mut Ui, rect: Rect, is_waiting: bool) -> bool {
        let (top, rest) = rect.split_top_bottom_at_y(rect.top() + BAR_HEIGHT);
        let (main, side) = rest.with_min_y(rest.top() + 8.0).split_left_right_at_x(rest.right() - SIDE_WIDTH);
        let leaves = panel(ui, top, |ui| self.show_bar(ui));
        panel(ui, main.with_max_x(main.right() - 8.0), |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            ui.spacing_mut().button_padding = vec2(9.0, 4.0);
            ui.spacing_mut().interact_size.y = 24.0;
            let list = egui::ScrollArea::vertical().id_salt(self.tab.to_string()).auto_shrink(false);
            match *self.tab {
                Tab::Week => self.show_week(ui, is_waiting),
                Tab::Map => self.show_map(ui),
                Tab::Garage => self.show_garage(ui),
                Tab::Skills => drop(list.show(ui, |ui| self.show_driver(ui))),
                Tab::Mutations => drop(list.show(ui, |ui| self.show_mutations(ui))),
                Tab::League => drop(list.show(ui, |ui| self.show_league(ui))),
                Tab::Story => drop(list.show(ui, |ui| self.show_story(ui))),
            }
        });
        panel(ui, side, |ui| self.show_side(ui));
        leaves
    }

    /// Whatever has to be seen to first.
    fn show_week(&mut self, ui: &mut Ui, is_waiting: bool) {
        let career = self.career;
        let notice = |ui: &mut Ui, heading: &str, text: &str| {
            let mut ui = within(ui, Rect::from_center_size(ui.max_rect().center(), vec2(560.0, 280.0)));
            shout(&mut ui, heading, 32.0, theme::TEXT);
            ui.label(RichText::new(text).size(16.0));
            ui.add_space(18.0);
            ui
        };
        if let Some(fate) = &career.hero.fate {
            let heading = format!("{} {fate}", career.hero.character.name);
            let mut ui =
                notice(ui, &heading, "An heir gets the money, the cars and the place in the division.");
            self.onward(&mut ui, "Meet the heir", Step::Succeed);
        } else if let Some(booking) = career.booking.as_ref().filter(|_| is_waiting) {
            notice(ui, &booking.offer.title(), "A veteran is driving for you.").spinner();
        } else if let Some(booking) = &career.booking {
            let mut ui = notice(ui, &booking.offer.title(), "The event is under way.");
            let drives = self.is_confirmed(&mut ui, "Back to the wheel");
            if button(&mut ui, "Let the AI finish it", vec2(230.0, 42.0)).clicked() || drives {
                self.commands.queue(play(drives));
            }
        } else if let Some(encounter) = career.encounter() {
            self.show_encounter(ui, encounter);
        } else if super::is_courted(career) {
            self.show_suitors(ui);
        } else {
            self.show_event(ui);
        }
    }

    fn show_bar(&mut self, ui: &mut Ui) -> bool {
        let (career, tabs) = (self.career, Tab::all_for(self.career));
        *self.tab = if tabs.contains(self.tab) { *self.tab } else { tabs[0] };
        let line = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let leaves = ui.button("‹ Menu").on_hover_text("The career is saved").clicked();
            for it in tabs {
                let dot = if self.wants_attention(it) { " •" } else { "" };
                ui.selectable_value(self.tab, it, RichText::new(format!("{it}{dot}")).font(bold(15.0)));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 12.0;
                ui.label(RichText::new(career.cash.to_string()).font(bold(20.0)).color(theme::good()));
                if career.hero.novice.is_none() && !career.is_over() {
                    self.show_progress(ui);
                }
            });
            leaves
        });
        line.inner
    }

    /// From the right.
    fn show_progress(&self, ui: &mut Ui) {
        let (career, division) = (self.career, self.career.division());
        let (points, color) =
            (career.season.points, if career.is_a_finalist() { GOLD } else { theme::ACCENT });
        ui.label(format!("Week {} of {}", career.now.week(), career.season.deadline()));
        let or_wins = if career.division == 0 { format!(", or {AMATEUR_WINS} wins,") } else { String::new() };
        let about = format!("It takes {} league points{or_wins} to meet the champion", division.points);
        ui.label(RichText::new(format!("{points} of {}", division.points)).font(bold(14.0)).color(color))
            .on_hover_text(&about);
        let (rect, response) = ui.allocate_exact_size(vec2(80.0, 10.0), Sense::hover());
        bar(ui.painter(), rect, points as f32 / division.points as f32, color);
        response.on_hover_text(about);
        ui.label(RichText::new(sentence(&division.name)).font(bold(14.0)).color(color));
    }

    /// Whether there is something to be spent or mended there.
    fn wants_attention(&self, tab: Tab) -> bool {
        let (career, can) = (self.career, |step: Step| self.career.quote(&step).is_ok());
        match tab {
            Tab::Garage => {
                career.spares.iter().any(|it| it.won_from.is_some())
                    || (0..career.stable.len()).any(|it| can(Step::Repair(it, None)))
            }
            Tab::Skills => Skill::all().any(|skill| can(Step::Train(Some(skill)))),
            Tab::Mutations => {
                career.hero.novice.as_ref().is_some_and(|it| it.points_left() > 0.0)
                    || (0..career.hero.character.mutations.len()).any(|index| can(Step::Grow(index)))
                    || can(Step::Pick(Pick::Endurance))
            }
            _ => false,
        }
    }
}
