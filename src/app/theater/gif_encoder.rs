//! An animated GIF, built up picture by picture.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use color_quant::NeuQuant;
use gif::{Encoder, Frame, Repeat};
use image::{Pixel, RgbImage};

use crate::rules::Seconds;

const HUNDREDTHS: u16 = 7;
pub(crate) const FRAME: Seconds = Seconds(HUNDREDTHS as f32 / 100.0);
/// Colors are rounded to steps of this size, and a pixel within one step of the last is drawn as that one.
/// The floor's grain would otherwise be most of the file.
const COLOR_STEP: u8 = 4;

#[derive(Default)]
pub(crate) struct GifEncoder {
    /// Begun by the first picture, whose size they all have.
    reel: Option<Encoder<Vec<u8>>>,
}

impl GifEncoder {
    pub(crate) fn add(&mut self, picture: &RgbImage) {
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let encoder = self.reel.get_or_insert_with(|| {
            let mut encoder = Encoder::new(Vec::new(), width, height, &[]).expect("a GIF fits in memory");
            encoder.set_repeat(Repeat::Infinite).expect("a GIF fits in memory");
            encoder
        });
        let (palette, indices) = quantize(&flatten(picture));
        let frame =
            Frame { delay: HUNDREDTHS, ..Frame::from_palette_pixels(width, height, indices, palette, None) };
        encoder.write_frame(&frame).expect("a GIF fits in memory");
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.reel.map_or(Vec::new(), |encoder| encoder.into_inner().expect("a GIF fits in memory"))
    }
}

fn flatten(picture: &RgbImage) -> Vec<[u8; 4]> {
    let mut last = [0; 4];
    let pixels = picture.pixels().map(|pixel| {
        if pixel.0.iter().zip(last).any(|(level, before)| level.abs_diff(before) > COLOR_STEP) || last[3] == 0
        {
            last =
                pixel.to_rgba().0.map(|level| level.saturating_add(COLOR_STEP / 2) / COLOR_STEP * COLOR_STEP);
        }
        last
    });
    pixels.collect()
}

/// A palette, and each pixel's place in it. A color counts by the square root of its area, or the floor
/// would take the whole palette and leave the cars gray.
fn quantize(pixels: &[[u8; 4]]) -> (Vec<u8>, Vec<u8>) {
    /// The quantizer learns poorly from fewer samples.
    const SAMPLES: usize = 20_000;
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut areas = BTreeMap::new();
    runs().for_each(|run| *areas.entry(run[0]).or_insert(0) += run.len());
    let weighted: Vec<[u8; 4]> =
        areas.into_iter().flat_map(|(color, area): (_, usize)| repeat_n(color, area.isqrt())).collect();
    let quantizer = NeuQuant::new(1, 256, weighted.repeat(SAMPLES.div_ceil(weighted.len())).as_flattened());
    (
        quantizer.color_map_rgb(),
        runs().flat_map(|run| repeat_n(quantizer.index_of(&run[0]) as u8, run.len())).collect(),
    )
}
