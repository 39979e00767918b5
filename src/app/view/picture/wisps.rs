//! Everything soft: glows, smoke, fire, sparks, stains and paint. Each is one quad, which a shader fills.

use bevy::math::{Vec2, Vec4};
use bevy_egui::egui::Rgba;

use super::{CORNERS, Layer, Picture, Program, Vertex};
use crate::rules::Pose;

/// A round wisp with a radius of more pixels than this has its empty corners cut off.
const LARGE: f32 = 16.0;
const OCTAGON: [Vec2; 8] = [
    Vec2::new(1.0, 0.42),
    Vec2::new(0.42, 1.0),
    Vec2::new(-0.42, 1.0),
    Vec2::new(-1.0, 0.42),
    Vec2::new(-1.0, -0.42),
    Vec2::new(-0.42, -1.0),
    Vec2::new(0.42, -1.0),
    Vec2::new(1.0, -0.42),
];

/// A color that adds light and covers nothing. Above 1, it blooms.
pub(crate) const fn light(red: f32, green: f32, blue: f32) -> Rgba {
    Rgba::from_rgba_premultiplied(red, green, blue, 0.0)
}

/// A `seed` picks one of many shapes, and changing it slowly makes that shape churn.
#[derive(Clone, Copy)]
pub(crate) enum Wisp {
    Glow,
    /// `thinned` runs from 0 to 1 as it breaks up.
    Smoke {
        seed: f32,
        thinned: f32,
    },
    /// It is white-hot at a `heat` of 1, and soot at 0.
    Fire {
        seed: f32,
        heat: f32,
    },
    /// `width` is a share of its radius.
    Ring {
        width: f32,
    },
    /// A line that fades toward its start by `tail`.
    Streak {
        tail: f32,
    },
    /// A ring of mist, `turned` by so many radians.
    Swirl {
        seed: f32,
        turned: f32,
    },
    /// A tornado from above, which leans toward the quad's upper edge.
    Funnel {
        seed: f32,
        time: f32,
    },
    /// The mark of a blast, whose embers glow while it has `heat`.
    Scorch {
        seed: f32,
        heat: f32,
    },
    /// A blot, with a hard edge and a shine when `wet` is 1.
    Stain {
        seed: f32,
        wet: f32,
    },
    /// A line of paint or rubber, `worn` from 0 to 1.
    Paint {
        worn: f32,
    },
}

impl Wisp {
    /// What draws it, and its `detail` there.
    fn recipe(self) -> (Program, Vec4) {
        let (program, figures) = match self {
            Self::Glow => (Program::Glow, (0.0, 0.0)),
            Self::Ring { width } => (Program::Glow, (1.0, width)),
            Self::Streak { tail } => (Program::Glow, (2.0, tail)),
            Self::Smoke { seed, thinned } => (Program::Smoke, (seed, thinned)),
            Self::Fire { seed, heat } => (Program::Fire, (seed, heat)),
            Self::Swirl { seed, turned } => (Program::Swirl, (seed, turned)),
            Self::Funnel { seed, time } => (Program::Funnel, (seed, time)),
            Self::Scorch { seed, heat } => (Program::Scorch, (seed, heat)),
            Self::Stain { seed, wet } => (Program::Stain, (seed, wet)),
            Self::Paint { worn } => (Program::Paint, (0.0, worn)),
        };
        (program, Vec4::new(figures.0, figures.1, 0.0, 0.0))
    }

    /// How far from its middle anything shows, if it is round.
    fn reach(self) -> Option<f32> {
        match self {
            Self::Streak { .. } | Self::Paint { .. } => None,
            Self::Smoke { thinned, .. } => Some(0.94 - 0.12 * thinned),
            Self::Glow | Self::Fire { .. } => Some(0.94),
            _ => Some(1.0),
        }
    }
}

impl Picture {
    pub(crate) fn puff(&mut self, layer: Layer, wisp: Wisp, at: Vec2, radius: f32, color: Rgba) {
        if radius > 0.0 && self.sees(at, radius) {
            self.stretched(layer, wisp, at, [Vec2::X * radius, Vec2::Y * radius], color);
        }
    }

    pub(crate) fn glow(&mut self, layer: Layer, at: Vec2, radius: f32, color: Rgba) {
        self.puff(layer, Wisp::Glow, at, radius, color);
    }

    /// One that is too thin to draw is drawn wider and fainter.
    pub(crate) fn line(&mut self, layer: Layer, wisp: Wisp, [from, to]: [Vec2; 2], width: f32, color: Rgba) {
        let (along, drawn) = ((to - from) / 2.0, width.max(2.0 * self.pixel()));
        if self.sees(from + along, along.abs().max_element() + width) {
            let across = along.perp().normalize_or_zero() * drawn / 2.0;
            self.stretched(layer, wisp, from + along, [along, across], color * (width / drawn));
        }
    }

    /// Worn paint along a line that bends. Each point comes with the way to its left edge, and its color.
    pub(crate) fn ribbon(&mut self, layer: Layer, worn: f32, points: &[(Vec2, Vec2, Rgba)]) {
        let (program, detail) = Wisp::Paint { worn }.recipe();
        let vertex = |(at, left, color): (Vec2, Vec2, Rgba), side: f32| Vertex {
            at: at + left * side,
            color,
            shape: Vec4::Y * side,
            detail,
            ..Vertex::default()
        };
        let triangles = self.on(layer, program);
        for pair in points.windows(2) {
            triangles
                .quad([(0, 1.0), (0, -1.0), (1, -1.0), (1, 1.0)].map(|(end, side)| vertex(pair[end], side)));
        }
    }

    /// Capitals that are `height` tall, centered on `pose`.
    pub(crate) fn write(
        &mut self,
        layer: Layer,
        text: &str,
        pose: Pose,
        height: f32,
        color: Rgba,
        worn: f32,
    ) {
        for letter in self.set_type(text, pose, height) {
            self.on(layer, Program::Paint).quad(letter.map(|(at, on_sheet)| Vertex {
                at,
                color,
                shape: on_sheet.extend(0.0).extend(0.0),
                detail: Vec4::new(1.0, worn, 0.0, 0.0),
                ..Vertex::default()
            }));
        }
    }

    /// `axes` go from its middle to its end, and to its side.
    pub(crate) fn stretched(&mut self, layer: Layer, wisp: Wisp, at: Vec2, axes: [Vec2; 2], color: Rgba) {
        let (program, detail) = wisp.recipe();
        let vertex = |local: Vec2| Vertex {
            at: at + axes[0] * local.x + axes[1] * local.y,
            color,
            shape: local.extend(0.0).extend(0.0),
            detail,
            ..Vertex::default()
        };
        match wisp.reach().filter(|_| axes[0].length() > LARGE * self.pixel()) {
            Some(reach) => self
                .on(layer, program)
                .fan(vertex(OCTAGON[0] * reach), OCTAGON[1..].iter().map(|&it| vertex(it * reach))),
            None => self.on(layer, program).quad(CORNERS.map(vertex)),
        }
    }
}
