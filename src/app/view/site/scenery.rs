//! What stands about and cannot be broken: ramps, curbs and saplings inside the walls, and the theme's things beyond.

use bevy::math::{IVec2, Vec2};
use bevy_egui::egui::Rgba;
use rand::RngExt;
use rand::rngs::SmallRng;

use super::markings::NAME_WIDTH;
use super::theme::{Order, Scatter};
use super::{Site, cells_between, seeded_cells, walls};
use crate::app::view::picture::{Layer, Model, Picture, Stamp, Wisp, light};
use crate::arena::{Grid, TILE, Tile};
use crate::rules::{Degrees, Pose};

/// The steps of the stands, as `terrain.wgsl` draws them: the middle of the first, and their width.
const FIRST_ROW: f32 = 0.92;
const ROW: f32 = 0.52;
const SAPLING: Rgba = Rgba::from_rgb(0.12, 0.27, 0.06);

impl Site {
    pub(super) fn draw_scenery(&self, picture: &mut Picture) {
        let [low, high] = [picture.area.min - 1.0, picture.area.max + 1.0].map(Grid::cell);
        for cell in cells_between(low.max(IVec2::ZERO), high.min(self.arena.tiles.size())) {
            self.draw_tile(picture, cell);
        }
        for (salt, scatter) in (2..).zip(&self.theme.scatter) {
            // What is smaller than a pixel is not worth its triangles.
            let across = if scatter.order == Order::Seated { ROW } else { scatter.every.max_element() };
            if across < 4.0 * picture.pixel() {
                continue;
            }
            let area = picture.area.inflate(scatter.every.max_element() + scatter.height * 0.4 + 1.0);
            let places = seeded_cells(area, scatter.every, salt);
            let stamps: Vec<(&Model, Stamp)> =
                places.filter_map(|(middle, dice)| self.place(scatter, middle, dice)).collect();
            stamps
                .iter()
                .filter(|_| scatter.height > 0.0)
                .for_each(|&(model, it)| picture.stand(model, it, scatter.height));
            for (model, stamp) in stamps {
                picture.stamp(model, stamp);
                if let Some(glow) = scatter.glow {
                    let radius = stamp.point(Vec2::X).distance(stamp.point(Vec2::ZERO));
                    picture.glow(Layer::Low, stamp.point(Vec2::ZERO), radius, light(glow.x, glow.y, glow.z));
                }
            }
        }
    }

    fn place(&self, scatter: &Scatter, middle: Vec2, mut dice: SmallRng) -> Option<(&'static Model, Stamp)> {
        let (jitter, turn) = (Vec2::new(dice.random(), dice.random()) - 0.5, dice.random::<f32>());
        let pose = match scatter.order {
            _ if dice.random::<f32>() >= scatter.share => return None,
            Order::Wild => Pose::new(middle + jitter * scatter.every * 0.7, Degrees(360.0 * turn)),
            Order::Rows => Pose::new(middle, Degrees(180.0 * turn.round())),
            Order::Seated => {
                let (up, depth) =
                    (self.depth.inward(Grid::cell(middle)).try_normalize()?, self.depth.at(middle));
                let row = FIRST_ROW + ((depth - FIRST_ROW) / ROW).round() * ROW;
                Pose::new(
                    middle + up * (row - depth) + up.perp() * jitter.x * 0.12,
                    Degrees::of(-up) + Degrees(50.0 * jitter.y),
                )
            }
        };
        let [least, most] = scatter.depth;
        let has_ground = if most < 0.0 {
            let is_in_line = scatter.order != Order::Wild
                || (pose.at.x - self.arena.size().x / 2.0).abs() < NAME_WIDTH * 0.6;
            let spoils_a_mural =
                scatter.order != Order::Wild && self.is_near_a_mural(pose.at, Vec2::splat(0.5));
            self.is_paved(pose.at) && !spoils_a_mural && !(is_in_line && self.is_by_the_name(pose.at))
        } else {
            !walls::is_a_block(&self.arena.tiles, Grid::cell(pose.at))
        };
        if !(least..most).contains(&self.depth.at(pose.at)) || !has_ground {
            return None;
        }
        let color = scatter.colors[dice.random_range(0..scatter.colors.len())].0
            * Rgba::from_gray(dice.random_range(0.7..1.15));
        let stamp =
            Stamp::new(Layer::Props, pose, color).sized(dice.random_range(scatter.size[0]..=scatter.size[1]));
        Some((Model::named(&scatter.models[dice.random_range(0..scatter.models.len())]), stamp))
    }

    fn draw_tile(&self, picture: &mut Picture, cell: IVec2) {
        let (tiles, at) = (&self.arena.tiles, Grid::center(cell));
        let facing = |way: IVec2, color: Rgba| {
            Stamp::new(Layer::Props, Pose::new(at, Degrees::of(way.as_vec2())), color)
        };
        match tiles.get(cell) {
            Tile::SmallTree => {
                let stamp = facing(IVec2::X, SAPLING).sized(0.6);
                picture.cast_shadow(Model::named("tree"), stamp, 0.8);
                picture.stamp(Model::named("tree"), stamp);
            }
            tile @ Tile::Ramp { up, is_low } => {
                let is_the_lip = tiles.get(cell + up) != tile;
                let stamp = facing(up, Rgba::from_gray(if is_the_lip { 0.3 } else { 0.16 }));
                let model = Model::named(if is_low { "low-ramp" } else { "ramp" });
                picture.stamp(model, stamp);
                if is_the_lip {
                    let beyond = [0.25, if is_low { 0.5 } else { 0.8 }].map(|far| at + up.as_vec2() * far);
                    picture.line(
                        Layer::Marks,
                        Wisp::Paint { worn: 0.0 },
                        beyond,
                        0.52,
                        Rgba::from_black_alpha(0.65),
                    );
                }
            }
            Tile::Curb => self.draw_curb(picture, cell),
            Tile::Hot(class) if cell.x % 8 == 0 && (cell.y + cell.x / 2) % 8 == 0 => {
                let ink = Rgba::from_rgb(0.55, 0.9, 0.06);
                picture.stamp(Model::named("trefoil"), facing(IVec2::Y, ink).lit(Rgba::WHITE * 0.55));
                picture.write(Layer::Marks, &class.to_string(), Pose::new(at, Degrees::ZERO), 0.26, ink, 0.0);
            }
            _ => {}
        }
    }

    /// Halfway to each curb that it joins.
    fn draw_curb(&self, picture: &mut Picture, cell: IVec2) {
        let color =
            if (cell.x + cell.y) % 2 == 0 { Rgba::from_gray(0.55) } else { Rgba::from_rgb(0.5, 0.04, 0.03) };
        // Each is drawn toward its neighbors, which makes a staircase of them straight.
        let place = |cell: IVec2| match self.curbs_beside(cell)[..] {
            [one, other] => Grid::center(cell).midpoint(Grid::center(one).midpoint(Grid::center(other))),
            _ => Grid::center(cell),
        };
        let mut ways: Vec<Vec2> =
            self.curbs_beside(cell).into_iter().map(|other| (place(other) - place(cell)) / TILE).collect();
        if ways.is_empty() {
            ways = vec![Vec2::X * 0.6, Vec2::NEG_X * 0.6];
        }
        for way in ways {
            let stamp = Stamp::new(Layer::Props, Pose::new(place(cell), Degrees::of(way)), color);
            picture.stamp(Model::named("curb"), stamp.scaled(Vec2::new(way.length(), 1.0)));
        }
    }

    /// One across a corner counts only if no other leads round to it.
    fn curbs_beside(&self, cell: IVec2) -> Vec<IVec2> {
        let is_a_curb = |way: IVec2| way != IVec2::ZERO && self.arena.tiles.get(cell + way) == Tile::Curb;
        let is_a_short_cut =
            |way: IVec2| way.element_product() != 0 && (is_a_curb(way.with_x(0)) || is_a_curb(way.with_y(0)));
        let ways =
            cells_between(IVec2::NEG_ONE, IVec2::ONE).filter(|&way| is_a_curb(way) && !is_a_short_cut(way));
        ways.map(|way| cell + way).collect()
    }
}
