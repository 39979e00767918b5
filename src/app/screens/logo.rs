//! The game's name, over the skid that it is named for.

use bevy::math::ops;
use bevy_egui::egui::{Align2, Color32, Context, LayerId, Mesh, Pos2, Sense, Ui, lerp, pos2, vec2};

use crate::app::theme::{self, Fade};
use crate::app::view::Lens;
use crate::app::view::picture::{Layer, Model, Stamp};
use crate::garage::Scheme;
use crate::rules::{Degrees, Pose};

const FLAME: Color32 = Color32::from_rgb(255, 140, 60);
const SKID_LENGTH: f32 = 420.0;

pub(super) fn show(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(340.0, 204.0), Sense::hover());
    let painter = ui.painter().with_clip_rect(ui.ctx().viewport_rect());
    let along = |part: f32| {
        rect.left_top()
            + vec2(SKID_LENGTH * part - 4.0, 130.0 + ops::sin(part * 9.5 + 0.6) * (3.0 + 13.0 * part))
    };
    for (wheel, step) in
        [-9.0, 9.0].into_iter().flat_map(|wheel| (0..60u8).map(move |step| (wheel, f32::from(step))))
    {
        let (ends, part) = ([step, step + 1.1].map(|it| along(it / 60.0) + vec2(0.0, wheel)), step / 60.0);
        let color = FLAME.lerp_to_gamma(theme::caution(), part).faded(2.0 * part);
        painter.line_segment(ends, (1.6 + 4.8 * part, color));
    }
    let lens = Lens::around(&painter, along(1.0) + vec2(24.0, -6.0), 74.0);
    lens.portrait(bevy::math::Vec2::splat(0.75), |picture| {
        let stamp =
            Stamp::new(Layer::Vehicles, Pose::new(Default::default(), Degrees(16.0)), theme::ACCENT.into());
        for wheel in [(0.3, 0.22), (0.3, -0.22), (-0.3, 0.22), (-0.3, -0.22)] {
            picture.stamp(
                Model::named("wheel"),
                stamp.at(wheel.into(), Degrees(if wheel.0 > 0.0 { -30.0 } else { 0.0 })),
            );
        }
        picture.stamp(Model::named("mid-size"), Stamp { scheme: Scheme::Stripes, ..stamp });
        picture.stamp(Model::named("spoiler"), stamp);
    });
    for (offset, color) in
        [(vec2(5.0, 5.0), Color32::BLACK), (vec2(3.0, 3.0), FLAME), (vec2(0.0, 0.0), theme::TEXT)]
    {
        painter.text(
            rect.left_top() + offset - vec2(4.0, 6.0),
            Align2::LEFT_TOP,
            "FISHTAIL",
            theme::loud(98.0),
            color,
        );
    }
    let motto = "Armed cars, exact odds, and a pause key.";
    painter.text(
        rect.left_bottom() - vec2(0.0, 16.0),
        Align2::LEFT_BOTTOM,
        motto,
        theme::bold(16.0),
        theme::TEXT,
    );
}

/// Darkens the fight behind the menu.
pub(super) fn shade_the_left(ctx: &Context) {
    const STEPS: u8 = 12;
    let (whole, mut mesh) = (ctx.viewport_rect(), Mesh::default());
    for step in 0..=STEPS {
        let part = f32::from(step) / f32::from(STEPS);
        let ends: [Pos2; 2] = [whole.top(), whole.bottom()].map(|y| pos2(lerp(0.0..=720.0, part), y));
        ends.into_iter().for_each(|end| {
            mesh.colored_vertex(end, theme::shadow(0.8 * (1.0 - part * part * (3.0 - 2.0 * part))))
        });
        if step > 0 {
            let last = 2 * u32::from(step) + 1;
            mesh.indices.extend([0, 1, 2, 1, 2, 3].map(|back| last - back));
        }
    }
    ctx.layer_painter(LayerId::background()).add(mesh);
}
