//! Where a screen leaves pictures for `render` to draw, and finds the prints of them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::math::{UVec2, Vec2};
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{Color32, Context, Id, Rect, TextureId, pos2, vec2};

use super::picture::Picture;
use super::{Lens, Still};
use crate::store::Quality;

/// It is kept in egui's memory, which all drawing code can reach.
#[derive(Default)]
pub(crate) struct Easel {
    pub quality: Quality,
    /// What goes behind the interface in this frame.
    pub still: Option<Still>,
    /// Or else several, side by side, each with the pixel of its top left corner.
    pub panes: Vec<(UVec2, Still)>,
    /// By a key that is the same for two that look the same: those to print, and those printed.
    pub orders: BTreeMap<u64, Picture>,
    pub prints: BTreeMap<u64, TextureId>,
    /// What each place on the screen shows in this frame, and in the last, which stands in while a new print is made.
    shown: BTreeMap<[i32; 2], (u64, Rect)>,
    last_shown: BTreeMap<[i32; 2], (u64, Rect)>,
}

/// Large ones take a while each, and a gallery should not hold up a frame.
const ORDERS_A_FRAME: usize = 6;

impl Easel {
    /// Returns the keys of the prints that were on show.
    pub(crate) fn end_frame(&mut self) -> BTreeSet<u64> {
        self.last_shown = std::mem::take(&mut self.shown);
        self.last_shown.values().map(|it| it.0).collect()
    }

    pub(crate) fn with<R>(ctx: &Context, work: impl FnOnce(&mut Self) -> R) -> R {
        let easel = ctx.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<Self>>>(Id::NULL).clone());
        work(&mut easel.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Lens {
    /// Whatever `draw` puts within `half` inches of the middle.
    pub(crate) fn portrait(&self, half: Vec2, draw: impl FnOnce(&mut Picture)) {
        let rect = self.frame(half);
        if self.painter.clip_rect().intersects(rect) {
            let mut picture = self.centered_blank(rect);
            draw(&mut picture);
            self.show_print(rect, picture.fingerprint(), || picture);
        }
    }

    /// The same for a picture that is slow to make, and has a `name` that no other has.
    pub(crate) fn named_portrait(&self, half: Vec2, name: u64, draw: impl FnOnce(Picture) -> Picture) {
        let rect = self.frame(half);
        if self.painter.clip_rect().intersects(rect) {
            let blank = self.centered_blank(rect);
            self.show_print(rect, name ^ blank.fingerprint(), || draw(blank));
        }
    }

    /// On whole pixels, which keeps a print sharp.
    fn frame(&self, half: Vec2) -> Rect {
        let (size, pixels) = (vec2(half.x, half.y) * 2.0 * self.scale, self.painter.pixels_per_point());
        Rect::from_min_size((self.origin - size / 2.0).round_to_pixels(pixels), size.round_to_pixels(pixels))
    }

    /// The same wherever on the screen it is.
    fn centered_blank(&self, rect: Rect) -> Picture {
        let size = (rect.size() * self.painter.pixels_per_point()).round() / self.painter.pixels_per_point();
        Self { origin: pos2(0.0, 0.0), ..self.clone() }.blank(Rect::from_center_size(pos2(0.0, 0.0), size))
    }

    fn show_print(&self, rect: Rect, key: u64, make: impl FnOnce() -> Picture) {
        let place = [self.origin.x as i32, self.origin.y as i32];
        let print = Easel::with(self.painter.ctx(), |easel| {
            let is_printed = easel.prints.contains_key(&key);
            if !is_printed && easel.orders.len() < ORDERS_A_FRAME {
                easel.orders.entry(key).or_insert_with(make);
            }
            let (key, rect) = if is_printed { (key, rect) } else { *easel.last_shown.get(&place)? };
            easel.shown.insert(place, (key, rect));
            Some((*easel.prints.get(&key)?, rect))
        });
        if let Some((print, rect)) = print {
            self.painter.image(
                print,
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
    }
}
