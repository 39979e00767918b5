//! Draws a car from its design: its body's shape, its guns, and its damage side by side.

use bevy::math::Vec2;
use bevy_egui::egui::epaint::TextShape;
use bevy_egui::egui::{Align2, Color32};

use super::floor::SHADOW;
use super::{Figure, Lens, shade};
use crate::app::theme;
use crate::garage::{PartKind, Vehicle};
use crate::rules::{CAR_HALF, Corner, Degrees, Face, Pose};
use crate::sim::{CarFrame, CarId};

const RUBBER: Color32 = Color32::from_rgb(12, 13, 16);
const GLASS: Color32 = Color32::from_rgb(17, 25, 38);
pub(super) const GUNMETAL: Color32 = Color32::from_rgb(36, 39, 47);
pub(super) const STEEL: Color32 = Color32::from_rgb(196, 203, 214);

const CYCLE_WAIST: f32 = 0.5;

/// The outline that ghosts are drawn with.
pub(crate) const GHOST: [Vec2; 6] = [
    Vec2::new(0.5, 0.1),
    Vec2::new(0.28, 0.25),
    Vec2::new(-0.5, 0.25),
    Vec2::new(-0.5, -0.25),
    Vec2::new(0.28, -0.25),
    Vec2::new(0.5, -0.1),
];

/// A body's proportions, in inches from its center.
struct Build {
    nose_width: f32,
    /// Where the windshield begins, the roof begins, the roof ends, and the rear window ends.
    cabin: [f32; 4],
    has_bed: bool,
    /// How wide the shell is between the wheels, as a share of the usual.
    waist: f32,
}

impl Build {
    fn of(body: &str) -> Self {
        let (nose_width, cabin) = match body {
            "subcompact" | "compact" => (0.10, [0.22, 0.08, -0.24, -0.38]),
            "luxury" => (0.19, [0.14, 0.04, -0.24, -0.32]),
            "sedan" => (0.17, [0.19, 0.08, -0.20, -0.30]),
            "station-wagon" => (0.17, [0.20, 0.09, -0.41, -0.46]),
            "pickup" => (0.20, [0.26, 0.16, -0.08, -0.12]),
            "van" | "camper" => (0.20, [0.38, 0.28, -0.46, -0.47]),
            "indy" | "sprint" | "dragster" => (0.05, [0.08, -0.02, -0.2, -0.26]),
            "motorcycle" => (0.03, [0.2, 0.1, -0.18, -0.22]),
            "can-am" | "funny-car" => (0.2, [0.1, -0.04, -0.22, -0.4]),
            _ => (0.13, [0.17, 0.04, -0.22, -0.34]),
        };
        Self {
            nose_width,
            cabin,
            has_bed: body == "pickup",
            waist: match nose_width {
                ..0.04 => CYCLE_WAIST,
                ..0.06 => 0.72,
                _ => 1.0,
            },
        }
    }

    fn shell(&self) -> [(f32, f32); 6] {
        [
            (0.49, self.nose_width * 0.6),
            (0.46, self.nose_width),
            (0.3, 0.222 * self.waist * self.waist),
            (-0.3, 0.228 * self.waist),
            (-0.47, 0.21 * self.waist),
            (-0.5, 0.16 * self.waist),
        ]
    }
}

pub(crate) struct Looks<'a> {
    pub vehicle: &'a Vehicle,
    pub id: CarId,
    pub color: Color32,
    pub steering: Degrees,
    pub turret: Degrees,
}

/// Draws in a car's own frame, as (ahead, to the left).
pub(super) struct Brush<'a> {
    lens: &'a Lens,
    pose: Pose,
    stretch: Vec2,
}

impl Brush<'_> {
    pub(super) fn shape(&self, points: impl IntoIterator<Item = Vec2>, color: Color32) {
        self.lens.polygon(
            self.lens.outline(self.pose, points.into_iter().map(|point| point * self.stretch)),
            color,
        );
    }

    /// A shape that is the same on both sides, from its left half, front to back.
    pub(super) fn mirrored(&self, half: &[(f32, f32)], color: Color32) {
        let right = half.iter().rev().map(|&(x, y)| Vec2::new(x, -y));
        self.shape(half.iter().map(|&point| Vec2::from(point)).chain(right), color);
    }

    pub(super) fn block(&self, center: Vec2, half: Vec2, turned: Degrees, color: Color32) {
        self.shape(Pose::new(center, turned).corners(half), color);
    }

    pub(super) fn glow(&self, center: Vec2, radius: f32, color: Color32) {
        self.lens.glow(self.pose.point(center), radius, color);
    }

    pub(super) fn disc(&self, center: Vec2, radius: f32, color: Color32) {
        self.lens.disc(self.pose.point(center * self.stretch), radius * self.stretch.x, color);
    }
}

impl<'a> Looks<'a> {
    pub(crate) fn new(vehicle: &'a Vehicle, id: CarId, color: Color32) -> Self {
        Self { vehicle, id, color, steering: Degrees::ZERO, turret: Degrees::ZERO }
    }

    /// Without a `state`, the car is fresh from the garage.
    pub(crate) fn draw(&self, lens: &Lens, pose: Pose, state: Option<&CarFrame>) {
        if self.vehicle.is_none() {
            return Figure::standing(self.color).draw(lens);
        }
        let resting_on = state.map_or(Face::Under, |state| state.resting_on);
        let height = if state.is_some_and(|state| state.airborne) { 3.0 } else { 0.45 };
        let on_side = matches!(resting_on, Face::Left | Face::Right);
        let stretch = Vec2::new(1.0, if on_side { 0.62 } else { 1.0 }) * (0.96 + height * 0.09);
        let (build, brush) = (Build::of(&self.vehicle.body), Brush { lens, pose, stretch });
        let wrecked = state.is_some_and(|state| state.out.is_some());
        let color = shade(self.color, if wrecked { 0.6 } else { 0.0 });

        for spread in [1.0, 1.12, 1.24] {
            let shadow = Brush {
                lens,
                pose: Pose { at: pose.at + SHADOW * height, ..pose },
                stretch: stretch * Vec2::new(spread * 0.6 + 0.4, spread),
            };
            shadow.mirrored(&build.shell(), theme::shadow(0.19));
        }
        if resting_on == Face::Top {
            brush.mirrored(&build.shell(), shade(color, 0.35));
            brush.block(Vec2::ZERO, Vec2::new(0.43, 0.16), Degrees::ZERO, GUNMETAL);
            for (center, half) in
                [((0.3, 0.0), (0.02, 0.2)), ((-0.3, 0.0), (0.02, 0.2)), ((0.0, 0.0), (0.3, 0.02))]
            {
                brush.block(center.into(), half.into(), Degrees::ZERO, shade(STEEL, 0.45));
            }
            return self.draw_wheels(&brush, state);
        }
        self.draw_wheels(&brush, state);
        self.draw_body(&brush, &build, color);
        if let Some(state) = state {
            self.draw_damage(&brush, state);
        }
        self.draw_outfit(&brush, Vec2::X * f32::midpoint(build.cabin[1], build.cabin[2]), state);
        self.draw_number(&brush, &build);
    }

    fn draw_wheels(&self, brush: &Brush, state: Option<&CarFrame>) {
        let corners =
            Corner::ALL.into_iter().filter(|&corner| self.vehicle.part(PartKind::Tire(corner)).is_some());
        let stance = if corners.clone().count() == 2 { Vec2::X * 0.95 } else { Vec2::new(0.6, 0.88) };
        for corner in corners {
            let mut tires = self.vehicle.parts_where(|kind| kind == PartKind::Tire(corner));
            let center = corner.offset() * stance;
            if state.is_none_or(|state| tires.any(|tire| state.parts[tire.0].any())) {
                let turned = if center.x > 0.0 { self.steering.within(Degrees(32.0)) } else { Degrees::ZERO };
                brush.block(center, Vec2::new(0.105, 0.05), turned, RUBBER);
            } else {
                brush.block(center, Vec2::new(0.05, 0.03), Degrees::ZERO, STEEL);
            }
        }
    }

    fn draw_body(&self, brush: &Brush, build: &Build, color: Color32) {
        let [windshield, roof, roof_end, rear] = build.cabin;
        brush.mirrored(&build.shell(), shade(color, 0.35));
        brush.mirrored(&build.shell().map(|(x, y)| (x * 0.97, y * 0.86)), color);
        brush.mirrored(&[(0.47, 0.035), (-0.48, 0.035)], color.lerp_to_gamma(Color32::WHITE, 0.35));
        brush.mirrored(
            &[
                (windshield + 0.025, 0.08),
                (windshield, 0.17 * build.waist),
                (rear + 0.02, 0.17 * build.waist),
                (rear, 0.11),
            ],
            GLASS,
        );
        let roof_width = (build.waist / 0.72).min(1.0);
        brush.mirrored(
            &[(roof, 0.125 * roof_width), (roof_end, 0.135 * roof_width)],
            color.lerp_to_gamma(Color32::WHITE, 0.12),
        );
        if build.has_bed {
            brush.mirrored(&[(rear - 0.04, 0.165), (-0.45, 0.155)], shade(color, 0.62));
        }
        for side in [1.0, -1.0] {
            brush.block(
                Vec2::new(0.45, side * build.nose_width * 0.8),
                Vec2::new(0.018, 0.035),
                Degrees::ZERO,
                Color32::from_rgb(255, 246, 206),
            );
            brush.block(
                Vec2::new(-0.48, side * 0.14 * build.waist),
                Vec2::new(0.014, 0.04),
                Degrees::ZERO,
                Color32::from_rgb(226, 44, 52),
            );
        }
    }

    /// Each side scorches as its armor goes, and is torn open once it is gone.
    fn draw_damage(&self, brush: &Brush, state: &CarFrame) {
        for side in Face::SIDES.into_iter().filter(|&side| self.vehicle.armor[side].any()) {
            let lost = 1.0 - state.armor[side].0 as f32 / self.vehicle.armor[side].0 as f32;
            let (edge, along) =
                (side.normal() * (CAR_HALF - 0.085), side.normal().perp() * (CAR_HALF - 0.11));
            for (place, size) in [(0.1, 1.0), (-0.7, 0.8), (0.8, 0.7), (-0.3, 0.9), (0.45, 0.85)]
                .into_iter()
                .take((lost * 5.0).ceil() as usize)
            {
                brush.disc(edge + along * place, 0.062 * size, theme::shadow(0.4 + 0.45 * lost));
                if lost >= 1.0 {
                    brush.disc(edge + along * place, 0.02, Color32::from_rgb(255, 122, 40));
                }
            }
        }
    }

    /// Upright on screen, so that it reads whichever way the car points.
    fn draw_number(&self, brush: &Brush, build: &Build) {
        let center =
            brush.lens.screen(brush.pose.point(Vec2::X * f32::midpoint(build.cabin[1], build.cabin[2])));
        let size = (brush.lens.scale * 0.25).round().max(7.0);
        let galley = brush.lens.painter.layout_no_wrap(self.id.to_string(), theme::bold(size), theme::NIGHT);
        brush.lens.painter.add(TextShape::new(
            Align2::CENTER_CENTER.anchor_size(center, galley.size()).min,
            galley,
            theme::NIGHT,
        ));
    }
}
