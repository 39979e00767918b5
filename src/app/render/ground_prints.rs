//! The ground, printed in squares as the camera comes near them, at a sharpness that suits its zoom.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::Darkroom;
use super::darkroom::Pass;
use crate::app::view::Still;

/// Of a square, which also has one more all round, so that no seam shows.
const PIXELS: u32 = 288;
/// The side of a square at level 0, in inches. Each level halves it.
const COARSEST: f32 = 48.0;
const FINEST_LEVEL: u8 = 5;
/// Inches beyond the view within which one is printed ahead of need.
const AHEAD: f32 = 1.5;
/// Beyond so many, those that are not near the view are forgotten, the oldest first.
const MOST_KEPT: usize = 240;

/// The coarser sort first, and so are drawn under the finer.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Square {
    site: u64,
    level: u8,
    place: [i32; 2],
    lamps_out: Vec<usize>,
}

#[derive(Resource, Default)]
pub(crate) struct GroundPrints {
    /// Each with when it was last wanted.
    kept: BTreeMap<Square, (Pass, u64)>,
    now: u64,
}

impl Square {
    /// The nearest to the middle come first.
    fn over(still: &Still, area: Rect, level: u8) -> Vec<Self> {
        let side = COARSEST / f32::from(1u8 << level);
        let [low, high] = [area.min, area.max].map(|corner| (corner / side).floor().as_ivec2());
        let square = |place| {
            let square = Self { site: still.site.id, level, place, lamps_out: Vec::new() };
            Self { lamps_out: still.site.lamps_out(square.area(), &still.broken), ..square }
        };
        let mut squares: Vec<Self> =
            (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| [x, y])).map(square).collect();
        squares.sort_by_key(|it| (it.area().center().distance(area.center()) * 10.0) as u32);
        squares
    }

    fn area(&self) -> Rect {
        let (side, place) = (COARSEST / f32::from(1u8 << self.level), IVec2::from(self.place).as_vec2());
        Rect::from_corners(place * side, (place + 1.0) * side)
    }
}

impl GroundPrints {
    /// The prints to lay under a still, and whether they are all as sharp as they should be.
    pub(crate) fn under(&mut self, still: &Still, darkroom: &mut Darkroom) -> (Vec<Pass>, bool) {
        if !darkroom.readiness.is_ready() {
            return (Vec::new(), false);
        }
        self.now += 1;
        let (view, pixel) = (still.picture.area, still.picture.pixel());
        // How far a print may be stretched before the next level is used.
        let stretch = still.picture.low_or_high(1.9, 1.15);
        let is_fine_enough =
            |level: &u8| COARSEST / f32::from(1u8 << level) / PIXELS as f32 <= pixel * stretch;
        let level = (0..FINEST_LEVEL).find(is_fine_enough).unwrap_or(FINEST_LEVEL);
        // How many are printed in a frame, while blurred ones stand in for the rest.
        let a_frame = still.picture.low_or_high(2, 8);
        let mut shown = Square::over(still, view, level);
        let missing = self.missing(&shown);
        let around = Square::over(still, view.inflate(AHEAD), level);
        let ahead = self.missing(&around);
        let due = if missing.is_empty() {
            &ahead[..ahead.len().min(1)]
        } else {
            &missing[..missing.len().min(a_frame)]
        };
        due.iter().for_each(|square| self.print(square, still, darkroom));

        let mut stand_ins = Vec::new();
        for gap in missing.iter().skip(a_frame) {
            let inside = gap.area().inflate(-0.01);
            let blurred = Square::over(still, inside, level.saturating_sub(2));
            self.missing(&blurred).iter().for_each(|square| self.print(square, still, darkroom));
            let is_over_the_gap =
                |it: &&Square| it.site == gap.site && !it.area().intersect(inside).is_empty();
            stand_ins.extend(self.kept.keys().filter(is_over_the_gap).cloned());
        }
        stand_ins.sort();
        stand_ins.dedup();
        stand_ins.append(&mut shown);
        let mut take = |square: &Square| {
            let (pass, wanted) = self.kept.get_mut(square)?;
            *wanted = self.now;
            Some(pass.clone())
        };
        let passes = stand_ins.iter().filter_map(&mut take).collect();
        around.iter().for_each(|square| drop(take(square)));
        self.forget_the_oldest();
        (passes, missing.len() <= a_frame)
    }

    fn missing(&self, squares: &[Square]) -> Vec<Square> {
        squares.iter().filter(|square| !self.kept.contains_key(square)).cloned().collect()
    }

    fn print(&mut self, square: &Square, still: &Still, darkroom: &mut Darkroom) {
        let (area, pixels) = (square.area(), PIXELS + 2);
        let with_border = area.inflate(area.width() / PIXELS as f32);
        let picture = still.site.picture(with_border, UVec2::splat(pixels), &square.lamps_out);
        let inside = Rect::new(0.0, 0.0, 1.0, 1.0).inflate(-1.0 / pixels as f32);
        self.kept.insert(square.clone(), (darkroom.print_ground(&picture, inside, area), self.now));
    }

    fn forget_the_oldest(&mut self) {
        if self.kept.len() > MOST_KEPT {
            let oldest = self.kept.values().map(|it| it.1).min().unwrap_or_default();
            self.kept.retain(|_, (_, wanted)| *wanted > oldest || *wanted == self.now);
        }
    }
}
