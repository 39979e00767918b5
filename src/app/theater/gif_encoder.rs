//! An animated GIF, built up picture by picture, within a size. Each picture holds only what has changed.

use std::collections::BTreeMap;
use std::iter::repeat_n;
use std::ops::RangeInclusive;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::RgbImage;

pub(super) const HUNDREDTHS: u16 = 7;
/// How far a color may be from the truth. It grows while the file is ahead of its share, since the floor's grain
/// would otherwise be most of it.
const TOLERANCE: RangeInclusive<u8> = 4..=28;
const UNCHANGED: u8 = u8::MAX;
/// In bytes: a picture in which nothing changes.
const HELD_PICTURE: usize = 64;

type Color = [u8; 3];

pub(super) struct GifEncoder {
    /// Begun by the first picture, whose size they all have.
    reel: Option<Encoder<Vec<u8>>>,
    /// What a viewer has on screen.
    shown: Vec<Color>,
    tolerance: u8,
    most_bytes: usize,
    pictures: usize,
    taken: usize,
}

impl GifEncoder {
    /// If it has to, it holds a picture on screen rather than go over `most_bytes`. The first is always whole.
    pub(super) fn new(pictures: usize, most_bytes: usize) -> Self {
        Self { reel: None, shown: Vec::new(), tolerance: *TOLERANCE.start(), most_bytes, pictures, taken: 0 }
    }

    pub(super) fn add(&mut self, picture: &RgbImage) {
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let changes = self.changes(picture);
        let (palette, indices) = quantize(&changes);
        let mut frame = Frame::from_palette_pixels(width, height, indices, palette, Some(UNCHANGED));
        frame.make_lzw_pre_encoded();
        let encoder = self.reel.get_or_insert_with(|| {
            let mut encoder = Encoder::new(Vec::new(), width, height, &[]).expect("a GIF fits in memory");
            encoder.set_repeat(Repeat::Infinite).expect("a GIF fits in memory");
            encoder
        });
        self.taken += 1;
        // A palette, the headers, and a byte for each block.
        let size = encoder.get_ref().len() + frame.buffer.len() + frame.buffer.len() / 255 + 1024;
        if self.taken > 1 && size + HELD_PICTURE * self.pictures.saturating_sub(self.taken) > self.most_bytes
        {
            frame = Frame::from_palette_pixels(1, 1, [0], [0; 3], Some(0));
            frame.make_lzw_pre_encoded();
        } else {
            self.shown.resize(changes.len(), [0; 3]);
            self.shown.iter_mut().zip(changes).for_each(|(shown, new)| *shown = new.unwrap_or(*shown));
        }
        (frame.delay, frame.dispose) = (HUNDREDTHS, DisposalMethod::Keep);
        encoder.write_lzw_pre_encoded_frame(&frame).expect("a GIF fits in memory");
        // Some is kept back for the end, and the first picture needs a start.
        let share = self.most_bytes / 20 + self.most_bytes * 17 / 20 * self.taken / self.pictures.max(1);
        let change = if encoder.get_ref().len() > share { 2 } else { -1 };
        self.tolerance =
            self.tolerance.saturating_add_signed(change).clamp(*TOLERANCE.start(), *TOLERANCE.end());
    }

    pub(super) fn finish(&mut self) -> Vec<u8> {
        self.reel.take().map_or(Vec::new(), |encoder| encoder.into_inner().expect("a GIF fits in memory"))
    }

    /// `None` for a pixel that can stay. A run goes on for as long as it is near enough, since runs pack well.
    fn changes(&self, picture: &RgbImage) -> Vec<Option<Color>> {
        let is_near = |one: Color, other: Color| {
            one.into_iter().zip(other).all(|(a, b)| a.abs_diff(b) <= self.tolerance)
        };
        let mut run: Option<Color> = None;
        let change = |(index, pixel): (usize, &image::Rgb<u8>)| {
            run = match run {
                _ if self.shown.get(index).is_some_and(|&it| is_near(it, pixel.0)) => None,
                Some(color) if is_near(color, pixel.0) => run,
                _ => Some(pixel.0.map(|level| level.saturating_add(2) / 4 * 4)),
            };
            run
        };
        picture.pixels().enumerate().map(change).collect()
    }
}

/// A palette, and each pixel's place in it. A color counts by the square root of its area, or the floor
/// would take the whole palette and leave the cars gray.
fn quantize(pixels: &[Option<Color>]) -> (Vec<u8>, Vec<u8>) {
    /// The quantizer learns poorly from fewer samples.
    const SAMPLES: usize = 20_000;
    let (runs, opaque) =
        (|| pixels.chunk_by(|a, b| a == b), |[red, green, blue]: Color| [red, green, blue, u8::MAX]);
    let mut areas = BTreeMap::from([([0; 3], 1)]);
    for (color, length) in runs().filter_map(|run| Some((run[0]?, run.len()))) {
        *areas.entry(color).or_insert(0) += length;
    }
    let weighted: Vec<[u8; 4]> = areas
        .into_iter()
        .flat_map(|(color, area): (_, usize)| repeat_n(opaque(color), area.isqrt()))
        .collect();
    let samples = weighted.repeat(SAMPLES.div_ceil(weighted.len()));
    let quantizer = NeuQuant::new(1, UNCHANGED.into(), samples.as_flattened());
    let index = |color: Option<Color>| color.map_or(UNCHANGED, |it| quantizer.index_of(&opaque(it)) as u8);
    (
        [quantizer.color_map_rgb(), vec![0; 3]].concat(),
        runs().flat_map(|run| repeat_n(index(run[0]), run.len())).collect(),
    )
}

#[cfg(test)]
mod tests {
    use image::Rgb;
    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// What a viewer sees after each picture.
    fn played(bytes: &[u8]) -> Vec<Vec<[u8; 4]>> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut screen = Vec::new();
        let show = |frame: Result<gif::Frame, _>| {
            let frame = frame.unwrap();
            let pixels: &[[u8; 4]] = frame.buffer.as_chunks().0;
            screen.resize(screen.len().max(pixels.len()), [0; 4]);
            screen.iter_mut().zip(pixels).filter(|it| it.1[3] > 0).for_each(|(shown, new)| *shown = *new);
            screen.clone()
        };
        options.read_info(bytes).unwrap().into_iter().map(show).collect()
    }

    #[test]
    fn what_changes_is_drawn_and_the_rest_stays() {
        let mut film = GifEncoder::new(3, 1 << 20);
        for red in [0, 120, 240] {
            film.add(&RgbImage::from_fn(64, 32, |x, _| Rgb([if x < 8 { red } else { 30 }, 60, 90])));
        }
        let reds: Vec<_> = played(&film.finish()).iter().map(|it| [it[0][0], it[40][0]]).collect();
        assert_eq!(reds.len(), 3);
        assert!(
            reds.iter()
                .zip([0, 120, 240])
                .all(|(it, red)| it[0].abs_diff(red) <= 4 && it[1].abs_diff(30) <= 4)
        );
    }

    #[test]
    fn even_noise_stays_within_its_size_and_keeps_its_length() {
        let (mut film, mut dice) = (GifEncoder::new(20, 30_000), SmallRng::seed_from_u64(1));
        (0..20).for_each(|_| film.add(&RgbImage::from_fn(64, 64, |_, _| Rgb(dice.random()))));
        let bytes = film.finish();
        assert!(bytes.len() <= 30_000 && played(&bytes).len() == 20, "{}", bytes.len());
    }
}
