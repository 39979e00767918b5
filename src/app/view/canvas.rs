//! A picture of one moment while it is being drawn. Each file beside this one adds its part.

use bevy::math::{IVec2, Vec2};
use bevy_egui::egui::Rgba;

use super::picture::Picture;
use super::{Moment, Site};
use crate::arena::Grid;

/// In inches from top to bottom.
const CLOSE_VIEW: f32 = 13.0;

pub(super) struct Canvas<'a> {
    pub picture: Picture,
    pub moment: Moment<'a>,
    pub site: &'a Site,
    /// The tiles of the walls that have been broken.
    pub breaches: Vec<IVec2>,
    /// Where each is, its reach and its color.
    pub lights: Vec<(Vec2, f32, Rgba)>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(picture: Picture, moment: Moment<'a>, site: &'a Site) -> Self {
        let fixtures = moment.shown().broken.iter().filter_map(|&index| site.arena.fixtures.get(index));
        Self {
            picture,
            moment,
            site,
            breaches: fixtures.map(|it| Grid::cell(it.footprint.pose.at)).collect(),
            lights: Vec::new(),
        }
    }

    /// How much larger than life small things are drawn, so that they are never specks from far off.
    pub(super) fn magnification(&self) -> f32 {
        (self.picture.area.height() / CLOSE_VIEW).clamp(1.0, 1.6)
    }

    /// In game seconds.
    pub(super) fn time(&self) -> f32 {
        self.moment.playhead.time.0
    }
}
