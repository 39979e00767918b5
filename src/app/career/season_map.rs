//! The season's map, and the stop that is chosen on it.

use bevy_egui::egui::{Align, Align2, Layout, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::cards::{card, face_of, name_line, risk, shout, within};
use super::{CareerUi, take};
use crate::app::flourish::GOLD;
use crate::app::forms::note;
use crate::app::theme::{self, bold, plain};
use crate::app::widgets::{backing, fitted};
use crate::career::{Atlas, Kind, Spot, Step, Stop};

const CARD_HEIGHT: f32 = 196.0;
/// Of the words under a stop's picture, and of the week's number over all of them.
const CAPTION: f32 = 32.0;
const WEEK_LINE: f32 = 22.0;
/// The gap between two weeks.
const ROAD: f32 = 36.0;

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_map(&mut self, ui: &mut Ui) {
        let (career, season) = (self.career, &self.career.season);
        let (area, below) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - CARD_HEIGHT);
        let pitch =
            vec2((area.width() + ROAD) / season.weeks.len() as f32, (area.height() - WEEK_LINE) / 3.0);
        let place = |spot: Spot| {
            let lane = spot.lane as f32 + (3 - season.weeks[spot.week].len()) as f32 / 2.0;
            let corner = area.min + vec2(pitch.x * spot.week as f32, WEEK_LINE + pitch.y * lane);
            Rect::from_min_size(corner, pitch - vec2(ROAD, 12.0))
        };
        let ways = career.ways_on();
        let chosen = self.memo.choices.spot.or(ways.last().copied().filter(|&it| it == season.title_spot()));
        let chosen = chosen
            .or(ways.iter().copied().min_by_key(|&it| season.stop(it).map(|it| career.offer_at(it).risk())));
        for (week, stops) in season.weeks.iter().enumerate() {
            let is_last = week + 1 == season.weeks.len();
            let label =
                format!("{} {}", if is_last { "By week" } else { "Week" }, season.opens + week as u32);
            let color = if week == career.coming_week() { theme::ACCENT } else { theme::QUIET };
            let top = pos2(place(Spot { week, lane: 0 }).center().x, area.top());
            ui.painter().text(top, Align2::CENTER_TOP, label, bold(12.5), color);
            for (lane, stop) in stops.iter().enumerate() {
                let from = Spot { week, lane };
                for to in stop
                    .roads
                    .iter()
                    .map(|&lane| Spot { week: week + 1, lane })
                    .filter(|&it| season.stop(it).is_some())
                {
                    let color = match season.path.contains(&from) {
                        true if season.path.contains(&to) => GOLD,
                        true if ways.contains(&to) => theme::ACCENT,
                        _ if chosen == Some(from) => theme::TEXT,
                        _ => theme::shade(theme::QUIET, 0.35),
                    };
                    let bend = vec2(0.0, 22.0 * (place(to).top() - place(from).top()) / pitch.y);
                    ui.painter().line_segment(
                        [place(from).right_center() + bend, place(to).left_center() - bend],
                        Stroke::new(3.0, color),
                    );
                }
                self.show_stop(ui, place(from), (from, stop), ways.contains(&from), chosen == Some(from));
            }
        }
        let (about, way_on) = below.split_left_right_at_x(below.right() - 260.0);
        let stop = chosen.and_then(|it| season.stop(it));
        stop.into_iter().for_each(|it| self.describe_stop(ui, about.with_max_x(about.right() - 10.0), it));
        card(ui, way_on)
            .with_layout(Layout::top_down(Align::Center), |ui| self.show_way_on(ui, chosen.zip(stop)));
    }

    fn show_stop(
        &mut self,
        ui: &Ui,
        rect: Rect,
        (spot, stop): (Spot, &Stop),
        is_open: bool,
        is_chosen: bool,
    ) {
        let (career, painter, offer) = (self.career, ui.painter(), self.career.offer_at(stop));
        let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION);
        painter.rect_filled(rect, 0, theme::WELL);
        self.memo.map(career, &offer).map(|map| map.draw_whole(ui, picture));
        let face = Rect::from_min_size(picture.right_bottom() - vec2(44.0, 44.0), vec2(44.0, 44.0));
        stop.rivals.last().into_iter().for_each(|name| self.rival_s_face(name).show(painter, face));
        if stop.rivals.iter().any(|it| career.is_the_nemesis(it)) {
            painter.rect_stroke(face, 0, (2.5, theme::danger()), StrokeKind::Inside);
        }
        let (gain, color) = match career.points_for(&offer, 0) {
            _ if career.season.path.contains(&spot) && stop.kind != Kind::Final => ("✓".to_owned(), GOLD),
            _ if stop.kind == Kind::Final => ("Title".to_owned(), GOLD),
            0 => ("Job".to_owned(), theme::TEXT),
            points => (format!("+{points}"), risk(&offer).1),
        };
        let badge = Rect::from_min_size(
            picture.min + vec2(3.0, 3.0),
            vec2(18.0 + 6.0 * gain.chars().count() as f32, 22.0),
        );
        backing(painter, badge, color);
        painter.text(badge.center(), Align2::CENTER_CENTER, gain, theme::loud(15.0), color);
        let kind = format!(
            "{}{}",
            offer.title(),
            if offer.prize.is_some() && stop.kind != Kind::Final { " + part" } else { "" }
        );
        let hue = if stop.kind == Kind::HotZone { theme::FALLOUT } else { theme::QUIET };
        for (down, text, font, ink) in
            [(2.0, &stop.town, bold(12.0), theme::TEXT), (16.0, &kind, plain(11.5), hue)]
        {
            fitted(
                painter,
                caption.min + vec2(5.0, down),
                Align2::LEFT_TOP,
                text,
                font,
                ink,
                rect.width() - 8.0,
            );
        }
        let response = ui.interact(rect, ui.id().with((spot.week, spot.lane)), Sense::click());
        let is_visited = career.season.path.contains(&spot);
        if !is_open && !is_chosen && !response.hovered() {
            let is_lost =
                spot.week <= career.coming_week() && !is_visited && spot != career.season.title_spot();
            painter.rect_filled(rect, 0, theme::shadow(if is_lost { 0.7 } else { 0.3 }));
        }
        let edge = match () {
            () if is_chosen || response.has_focus() => (3.0, theme::TEXT),
            () if is_open => (2.0, theme::ACCENT),
            () if is_visited => (2.0, GOLD),
            () => (1.0, theme::EDGE),
        };
        painter.rect_stroke(rect, 0, edge, StrokeKind::Outside);
        if career.season.path.last() == Some(&spot) {
            face_of(&career.hero).show(painter, face.translate(vec2(face.width() - picture.width(), 0.0)));
        }
        if response.clicked() {
            self.memo.choices.spot = Some(spot);
        }
    }

    fn describe_stop(&self, ui: &mut Ui, rect: Rect, stop: &Stop) {
        let (offer, town, inner) =
            (self.career.offer_at(stop), Atlas::town(&stop.town), card(ui, rect).max_rect());
        let (left, right) = inner.split_left_right_at_fraction(0.56);
        let mut words = within(ui, left.with_max_x(left.right() - 10.0));
        words.spacing_mut().item_spacing.y = 3.0;
        shout(&mut words, &town.name, 22.0, theme::TEXT);
        self.show_stakes(&mut words, &offer, self.career.best_ride(&offer));

        let mut ui = within(ui, right);
        ui.spacing_mut().item_spacing.y = 3.0;
        for (seat, entrant) in offer.entrants.iter().enumerate() {
            let name = &entrant.character.name;
            ui.horizontal(|ui| {
                self.rival_s_face(name).add_to(ui, if offer.entrants.len() > 1 { 34.0 } else { 92.0 });
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    let is_the_nemesis = self.career.is_the_nemesis(name);
                    name_line(ui, name, if is_the_nemesis { theme::danger() } else { theme::TEXT });
                    let side = if offer.kind == Kind::Teams && seat == 0 { ", with you" } else { "" };
                    note(
                        ui,
                        &format!("{}{side}", crate::files::sentence(entrant.ai.with(entrant.temperament))),
                    );
                    if offer.entrants.len() == 1 {
                        note(ui, &super::cards::guns(entrant.owned_car().design()));
                    }
                });
            });
        }
        super::event::mission_of(&offer).map(|it| ui.label(it.1));
        let shop: Vec<String> = town.shop.iter().map(|it| it.in_words()).collect();
        note(&mut ui, &format!("Its shop: {}", shop.join(", ")));
    }

    fn show_way_on(&mut self, ui: &mut Ui, chosen: Option<(Spot, &Stop)>) {
        let (career, hero) = (self.career, &self.career.hero);
        let is_laid_up = career.quote(&Step::RestUntilFit).is_ok();
        let warning = match () {
            () if hero.has_cancer => Some("A week of untreated cancer is very likely to kill you."),
            () if career.offers.iter().any(|it| it.kind != Kind::Grudge) && hero.fitness().is_ok() => {
                Some("This week's event will be held without you.")
            }
            () => None,
        };
        ui.spacing_mut().item_spacing.y = 6.0;
        let (label, step) = match chosen {
            _ if is_laid_up => ("Rest until fit".to_owned(), Step::RestUntilFit),
            Some((spot, stop)) => (format!("On to {}", stop.town), Step::Travel(spot)),
            None => ("See the season out".to_owned(), Step::NextWeek),
        };
        let refusal = career.quote(&step).err();
        if ui.add_enabled_ui(refusal.is_none(), |ui| self.is_confirmed(ui, &label)).inner {
            match warning {
                Some(warning) => *self.question = Some((step, warning.to_owned())),
                None => self.commands.queue(take(step)),
            }
        }
        let weeks = career.season.deadline().saturating_sub(career.now.week() + 1);
        let lacking = career.division().points.saturating_sub(career.season.points);
        match refusal {
            Some(refusal) => ui.colored_label(theme::caution(), refusal.to_string()),
            None if is_laid_up => ui.colored_label(theme::danger(), "You cannot drive next week."),
            None if career.is_a_finalist() => {
                ui.colored_label(GOLD, "The champion will meet you, in any week up to the last.")
            }
            None => ui.label(format!(
                "It takes {} more to meet the champion, and you have {} left.",
                crate::garage::wording::counted(lacking, "point"),
                crate::garage::wording::counted(weeks, "event")
            )),
        };
        ui.with_layout(Layout::bottom_up(Align::Center), |ui| {
            let question = warning.unwrap_or("The week's events will be held without you.");
            self.asking(ui, "Sit a week out", Step::NextWeek, Some(question.to_owned()));
        });
    }
}
