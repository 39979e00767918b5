//! The pictures and lines that several of the career's pages share.

use bevy_egui::egui::{self, Color32, Painter, Rect, RichText, Sense, Ui, UiBuilder, Vec2, vec2};

use super::CareerUi;
use crate::app::theme::{self, bold};
use crate::app::view::vehicles::{Looks, shrinkage};
use crate::app::view::{Lens, Mood, Portrait};
use crate::app::widgets::main_button;
use crate::career::{Hero, Offer, Step, Tone};
use crate::files::title;
use crate::garage::{Design, Vehicle};
use crate::rules::Degrees;

/// A place for widgets that does not move what is around it.
pub(super) fn within(ui: &mut Ui, rect: Rect) -> Ui {
    let salt = (rect.left() as i32, rect.top() as i32);
    ui.new_child(
        UiBuilder::new().id_salt(salt).max_rect(rect).layout(egui::Layout::top_down(egui::Align::Min)),
    )
}

/// The same on a backing.
pub(super) fn card(ui: &mut Ui, rect: Rect) -> Ui {
    ui.painter().rect_filled(rect, theme::ROUNDING, theme::shade(theme::WELL, 0.4));
    within(ui, rect.shrink(10.0))
}

/// Side by side, in the middle, and no wider than `widest`.
pub(super) fn columns(rect: Rect, count: usize, widest: f32) -> impl Iterator<Item = Rect> {
    const GAP: f32 = 10.0;
    let pitch = ((rect.width() + GAP) / count as f32).min(widest + GAP);
    let left = rect.center().x - (pitch * count as f32 - GAP) / 2.0;
    (0..count).map(move |it| {
        Rect::from_min_size(
            egui::pos2(left + pitch * it as f32, rect.top()),
            vec2(pitch - GAP, rect.height()),
        )
    })
}

pub(super) fn shout(ui: &mut Ui, text: &str, size: f32, color: Color32) {
    ui.label(RichText::new(text).font(theme::loud(size)).color(color));
}

pub(super) fn name_line(ui: &mut Ui, text: &str, color: Color32) -> egui::Response {
    ui.add(egui::Label::new(RichText::new(text).font(bold(15.0)).color(color)).truncate())
}

pub(super) fn draw_car(painter: &Painter, rect: Rect, vehicle: &Vehicle, color: Color32) {
    let scale = (rect.width() / 1.3).min(rect.height() / 0.7) * shrinkage(vehicle.build);
    Looks::new(vehicle, None, color).show(&Lens::around(painter, rect.center(), scale), Degrees::ZERO, None);
}

pub(super) fn add_car(ui: &mut Ui, size: Vec2, vehicle: &Vehicle, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    draw_car(ui.painter(), rect, vehicle, color);
}

pub(super) fn guns(design: &Design) -> String {
    let weapons = design.weapons.iter().map(|it| format!("{} ({})", title(&it.kind.name), it.place));
    weapons.collect::<Vec<_>>().join(", ")
}

pub(super) fn risk(offer: &Offer) -> (&'static str, Color32) {
    match offer.risk() {
        1 => ("Low risk", theme::good()),
        2 => ("Fair risk", theme::TEXT),
        3 => ("High risk", theme::caution()),
        _ => ("Grave risk", theme::danger()),
    }
}

pub(super) fn face_of(hero: &Hero) -> Portrait {
    let mood = match hero.fate {
        Some(_) => Mood::Dead,
        None if hero.ailing.wounds.any() => Mood::Hurt,
        None => Mood::Calm,
    };
    Portrait::of_character(hero.likeness(), &hero.character).feeling(mood)
}

pub(super) fn color_of(tone: Tone) -> Color32 {
    match tone {
        Tone::Plain => theme::TEXT,
        Tone::Good => theme::good(),
        Tone::Bad => theme::danger().lerp_to_gamma(theme::TEXT, 0.35),
        Tone::Strange => theme::POWER,
    }
}

impl CareerUi<'_, '_, '_> {
    /// As they feel about the player.
    pub(super) fn rival_s_face(&self, name: &str) -> Portrait {
        let mood = match self.career.standing(name) {
            Some(it) if it.has_grudge || self.career.is_the_nemesis(name) => Mood::Angry,
            Some(it) if it.against_you[0] > it.against_you[1] => Mood::Smug,
            _ => Mood::Calm,
        };
        Portrait::of_name(name).feeling(mood)
    }

    pub(super) fn show_news(&self, ui: &mut Ui, size: f32) {
        for news in &self.career.news {
            ui.label(RichText::new(&news.text).size(size).color(color_of(news.tone)));
        }
    }

    /// The button that Enter presses too. Says whether it was.
    pub(super) fn is_confirmed(&self, ui: &mut Ui, label: &str) -> bool {
        main_button(ui, label, vec2(230.0, 42.0)).clicked() || (self.confirms && ui.is_enabled())
    }

    pub(super) fn onward(&mut self, ui: &mut Ui, label: &str, step: Step) {
        if self.is_confirmed(ui, label) {
            self.commands.queue(super::take(step));
        }
    }
}
