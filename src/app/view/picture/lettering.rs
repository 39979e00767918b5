//! The letters that are painted on floors, signs and roofs.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, VariableFont, point};
use bevy::math::{Rect, UVec2, Vec2};

use super::{CORNERS, Picture};
use crate::rules::Pose;

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 -'&.!";
/// In pixels. Small letters have their own, since large ones break up when they are shrunk.
const SIZES: [u32; 2] = [24, 96];
const COLUMNS: u32 = 7;
/// Capitals are this share of the font's height.
const CAPITAL: f32 = 0.6;

/// A sheet of every letter in each size.
pub(crate) struct Lettering {
    pub size: UVec2,
    /// One byte a pixel.
    pub ink: Vec<u8>,
    /// By size and letter: its square of the sheet, and how far it moves the pen as a share of that square.
    letters: BTreeMap<(u32, char), (Rect, f32)>,
}

impl Lettering {
    pub(crate) fn get() -> &'static Self {
        static SHEET: LazyLock<Lettering> = LazyLock::new(Lettering::rasterize);
        &SHEET
    }

    pub(crate) fn can_write(text: &str) -> bool {
        text.chars().all(|letter| ALPHABET.contains(letter.to_ascii_uppercase()))
    }

    fn rasterize() -> Self {
        let mut font = FontRef::try_from_slice(damascene_fonts_inter::INTER_VARIABLE_ITALIC)
            .expect("the built-in font is valid");
        font.set_variation(b"wght", 900.0);
        let rows = (ALPHABET.len() as u32).div_ceil(COLUMNS);
        let size = UVec2::new(COLUMNS * SIZES[1], rows * SIZES.iter().sum::<u32>());
        let mut sheet =
            Self { size, ink: vec![0; size.element_product() as usize], letters: BTreeMap::new() };
        for (side, top) in SIZES.into_iter().zip([0, rows * SIZES[0]]) {
            for (place, letter) in (0..).zip(ALPHABET.chars()) {
                let corner = UVec2::new(place % COLUMNS * side, top + place / COLUMNS * side).as_vec2();
                let (side_f, id) = (side as f32, font.glyph_id(letter));
                let advance = font.as_scaled(side_f).h_advance(id);
                let pen = corner + Vec2::new(side_f - advance, side_f * (1.0 + CAPITAL)) / 2.0;
                if let Some(glyph) =
                    font.outline_glyph(id.with_scale_and_position(side_f, point(pen.x, pen.y)))
                {
                    let low = UVec2::new(glyph.px_bounds().min.x as u32, glyph.px_bounds().min.y as u32);
                    glyph.draw(|x, y, cover| {
                        sheet.ink[((low.y + y) * size.x + low.x + x) as usize] = (cover * 255.0) as u8;
                    });
                }
                let square = Rect::from_corners(corner / size.as_vec2(), (corner + side_f) / size.as_vec2());
                sheet.letters.insert((side, letter), (square, advance / side_f));
            }
        }
        sheet
    }

    /// In inches, for capitals that are `height` tall.
    pub(crate) fn width(text: &str, height: f32) -> f32 {
        Self::get().look_up(text, SIZES[0]).map(|(_, advance)| advance * height / CAPITAL).sum()
    }

    fn look_up(&self, text: &str, size: u32) -> impl Iterator<Item = (Rect, f32)> {
        text.chars().filter_map(move |letter| self.letters.get(&(size, letter.to_ascii_uppercase())).copied())
    }
}

impl Picture {
    /// The corners of each letter of a line that is centered on `pose`: on the map, and on the sheet.
    pub(super) fn set_type(&self, text: &str, pose: Pose, height: f32) -> Vec<[(Vec2, Vec2); 4]> {
        let side = height / CAPITAL;
        let size = SIZES[usize::from(side / self.pixel() > 1.6 * SIZES[0] as f32)];
        let mut pen = -Lettering::width(text, height) / 2.0;
        let place = |(square, advance): (Rect, f32)| {
            pen += advance * side;
            let middle = Vec2::X * (pen - advance * side / 2.0);
            let on_sheet =
                |corner: Vec2| square.center() + corner * Vec2::new(1.0, -1.0) * square.half_size();
            CORNERS.map(|corner| (pose.point(middle + corner * side / 2.0), on_sheet(corner)))
        };
        Lettering::get().look_up(text, size).map(place).collect()
    }
}
