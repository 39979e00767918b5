//! Puts egui's words and panels on a film's pictures, which are drawn without a window for egui to paint in.

use bevy_egui::egui::epaint::{Primitive, Vertex};
use bevy_egui::egui::{self, Color32, ColorImage, Painter, Pos2, Rect, Rgba, ViewportId, pos2};
use image::RgbImage;

use crate::app::{theme, widgets};

pub(super) struct Titles(egui::Context);

impl Titles {
    pub(super) fn new() -> Self {
        let ctx = egui::Context::default();
        theme::install(&ctx);
        Self(ctx)
    }

    /// The `picture` shows a `screen` of so many points.
    pub(super) fn put_on(&self, picture: &mut RgbImage, screen: Rect, draw: impl FnOnce(&Painter)) {
        let scale = picture.width() as f32 / screen.width();
        let mut input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        self.0.begin_pass(input);
        draw(widgets::backdrop(&self.0).painter());
        let mut output = self.0.end_pass();
        output.textures_delta.clear();
        let (shapes, letters) = (self.0.tessellate(output.shapes, scale), self.0.fonts(|it| it.image()));
        for shape in shapes {
            let Primitive::Mesh(mesh) = shape.primitive else { continue };
            for corners in mesh.indices.as_chunks::<3>().0 {
                let corners = corners.map(|it| mesh.vertices[it as usize]);
                fill(picture, corners.map(|it| Vertex { pos: it.pos * scale, ..it }), &letters);
            }
        }
    }
}

/// Blends in linear light, as the window does.
fn fill(picture: &mut RgbImage, corners: [Vertex; 3], letters: &ColorImage) {
    let [a, b, c] = corners.map(|it| it.pos);
    let twice_area = |from: Pos2, to: Pos2, at: Pos2| (to - from).rot90().dot(at - from);
    let (bounds, whole) = (Rect::from_points(&[a, b, c]), twice_area(a, b, c));
    let columns = bounds.left() as u32..(bounds.right().ceil() as u32).min(picture.width());
    let rows = bounds.top() as u32..(bounds.bottom().ceil() as u32).min(picture.height());
    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        // Off the middle by a hair, so that no pixel lies on the edge between two triangles.
        let at = pos2(x as f32 + 0.501, y as f32 + 0.503);
        let shares = [twice_area(b, c, at), twice_area(c, a, at), twice_area(a, b, at)].map(|it| it / whole);
        if !shares.iter().all(|share| (0.0..=1.0).contains(share)) {
            continue;
        }
        let (uv, tint) =
            corners.iter().zip(shares).fold((Pos2::ZERO, Rgba::TRANSPARENT), |sum, (it, share)| {
                (sum.0 + it.uv.to_vec2() * share, sum.1 + Rgba::from(it.color) * share)
            });
        let [column, row] = [(uv.x, letters.width()), (uv.y, letters.height())]
            .map(|(share, side)| ((share * side as f32) as usize).min(side - 1));
        let ink = tint * (f32::from(letters[(column, row)].a()) / 255.0);
        let [red, green, blue] = picture.get_pixel(x, y).0;
        let mixed = Color32::from(ink + Rgba::from(Color32::from_rgb(red, green, blue)) * (1.0 - ink.a()));
        picture.put_pixel(x, y, [mixed.r(), mixed.g(), mixed.b()].into());
    }
}

#[cfg(test)]
mod tests {
    use egui::{Align2, vec2};

    use super::*;

    #[test]
    fn a_panel_and_a_name_in_any_script_land_where_they_are_drawn() {
        let (mut picture, screen) =
            (RgbImage::new(200, 100), Rect::from_min_size(Pos2::ZERO, vec2(400.0, 200.0)));
        Titles::new().put_on(&mut picture, screen, |painter| {
            painter.rect_filled(screen.with_max_x(100.0), 0, Color32::RED);
            painter.text(pos2(220.0, 100.0), Align2::LEFT_CENTER, "Зоя", theme::bold(60.0), Color32::WHITE);
        });
        assert_eq!([25, 75].map(|x| picture.get_pixel(x, 50).0), [[255, 0, 0], [0; 3]]);
        let white: Vec<u32> =
            picture.enumerate_pixels().filter(|it| it.2.0[1] > 200).map(|it| it.0).collect();
        assert!(white.len() > 100 && white.iter().all(|&x| x >= 110));
    }
}
