//! The light that never moves: the theme's own, floodlights, lamp posts and fallout.

use bevy::math::{IVec2, Rect, Vec2, Vec3};
use bevy_egui::egui::Rgba;

use super::spotlights::{Spotlight, THROW};
use super::theme::Pattern;
use super::{Lattice, Site, Theme, cells_between};
use crate::app::view::picture::{Layer, Picture, Program, Vertex};
use crate::arena::{Arena, FixtureKind, Grid, Tile};
use crate::rules::{Surface, Weather};

const LAMPLIGHT: Vec3 = Vec3::new(1.5, 1.08, 0.58);
const MOONLIGHT: Vec3 = Vec3::new(0.12, 0.18, 0.42);
const FALLOUT: Vec3 = Vec3::new(0.25, 0.8, 0.12);

/// The cosine of half a spotlight's width.
const BEAM: f32 = 0.74;

pub(super) struct Lamp {
    at: Vec2,
    reach: f32,
    color: Vec3,
    /// For a lamp post, which can be broken.
    fixture: Option<usize>,
    /// The way that a spotlight shines.
    aim: Option<Vec2>,
}

pub(super) fn lamps(arena: &Arena, theme: &Theme, spotlights: &[Spotlight]) -> Vec<Lamp> {
    let is_night = arena.weather == Weather::Night;
    let posts =
        arena.fixtures.iter().enumerate().filter(|(_, fixture)| fixture.kind == FixtureKind::LampPost);
    let mut lamps: Vec<Lamp> = posts
        .map(|(index, fixture)| Lamp {
            at: fixture.footprint.pose.at,
            reach: if is_night { 6.0 } else { 5.5 },
            color: LAMPLIGHT * if is_night { 1.5 } else { (1.35 - theme.ambient.y).clamp(0.0, 1.0) },
            fixture: Some(index),
            aim: None,
        })
        .collect();
    if let Some(floods) = &theme.floodlights {
        // An odd number each way puts one pool in the middle.
        let count = (arena.size() / floods.every / 2.0).as_ivec2();
        let pools = cells_between(-count, count).map(|place| Lamp {
            at: arena.size() / 2.0 + place.as_vec2() * floods.every,
            reach: floods.every * 0.7,
            color: floods.colors[(place.x + 2 * place.y).unsigned_abs() as usize % floods.colors.len()]
                * if is_night { 0.16 } else { 0.85 },
            fixture: None,
            aim: None,
        });
        lamps.extend(pools);
    }
    lamps.extend(spotlights.iter().map(|it| Lamp {
        at: it.pose.at,
        reach: THROW,
        color: it.color * if is_night { 0.9 } else { 2.1 },
        fixture: None,
        aim: Some(it.pose.heading.direction()),
    }));
    lamps
}

impl Site {
    pub(super) fn draw_lighting(&self, picture: &mut Picture, broken: &[usize]) {
        let (lattice, lamps): (_, Vec<&Lamp>) =
            (Lattice::over(picture), self.lamps_over(picture.area).filter(|it| it.is_on(broken)).collect());
        // Where there are floodlights, the walls have some too.
        let rim_light = self.theme.floodlights.as_ref().map_or(Vec3::ZERO, |it| it.colors[0] * 0.16);
        let quieter = if self.theme.beyond.pattern == Pattern::Stands { 0.3 } else { 0.1 };
        let (width, triangles) = (lattice.count.x as u32 + 1, picture.on(Layer::Lights, Program::Shade));
        for corner in cells_between(IVec2::ZERO, lattice.count) {
            let cell = lattice.low + corner * lattice.stride;
            let at = Grid::center(cell);
            let shaded =
                |lamp: &&Lamp| lamp.light_at(at) * if lamp.is_low() { self.unshaded(at, lamp) } else { 1.0 };
            let hot =
                self.patches.iter().filter(|it| matches!(it.tile, Tile::Hot(_))).map(|it| it.inside.of(cell));
            let glow = FALLOUT * (hot.fold(-1.5, f32::max) / 1.5 + 1.0).min(1.0);
            // What lies beyond the walls is kept quieter than the fight.
            let dimmed = 1.0 - quieter * ((self.depth.of(cell) - 0.45) / 0.6).clamp(0.0, 1.0);
            let by_the_wall = (1.0
                - (self.depth.of(cell) - 1.0).abs() / if self.depth.of(cell) > 1.0 { 9.0 } else { 2.0 })
            .max(0.0);
            let light =
                (self.ambient() + glow + rim_light * by_the_wall + lamps.iter().map(shaded).sum::<Vec3>())
                    * dimmed;
            let index = triangles.vertices.len() as u32;
            triangles.vertices.push(Vertex {
                at,
                color: Rgba::from_rgb(light.x, light.y, light.z),
                ..Vertex::default()
            });
            if corner.min_element() > 0 {
                triangles.indices.extend([0, 1, width + 1, 0, width + 1, width].map(|back| index - back));
            }
        }
    }

    /// Without shadows.
    pub(crate) fn light_at(&self, at: Vec2, broken: &[usize]) -> Rgba {
        let lamps = self.lamps_over(Rect::from_corners(at, at)).filter(|lamp| lamp.is_on(broken));
        let light = self.ambient() + lamps.map(|lamp| lamp.light_at(at)).sum::<Vec3>();
        Rgba::from_rgb(light.x, light.y, light.z)
    }

    /// The share of a moving light that the ground can take before it burns out to white.
    pub(crate) fn glare_at(&self, at: Vec2) -> f32 {
        match self.arena.tiles.at(at) {
            Tile::Floor(Surface::Snow | Surface::DeepSnow | Surface::PackedSnow) => 0.25,
            _ => (0.15 / self.theme.floor.color.0.g()).min(1.0),
        }
    }

    /// Those of the `broken` fixtures whose light an area has lost.
    pub(crate) fn lamps_out(&self, area: Rect, broken: &[usize]) -> Vec<usize> {
        self.lamps_over(area).filter(|lamp| !lamp.is_on(broken)).filter_map(|lamp| lamp.fixture).collect()
    }

    pub(crate) fn ambient(&self) -> Vec3 {
        let own = self.theme.ambient;
        match self.arena.weather {
            Weather::Clear => own,
            Weather::Rain => own.lerp(Vec3::new(0.5, 0.6, 0.8), 0.6),
            Weather::HeavyRain => own.lerp(Vec3::new(0.34, 0.42, 0.6), 0.8),
            Weather::Fog => own.lerp(Vec3::new(0.62, 0.7, 0.76), 0.7),
            Weather::Night => MOONLIGHT,
        }
    }

    fn lamps_over(&self, area: Rect) -> impl Iterator<Item = &Lamp> {
        self.lamps.iter().filter(move |lamp| area.inflate(lamp.reach + 1.0).contains(lamp.at))
    }

    /// How much of a lamp gets past the walls. A ray that only grazes one is partly shaded.
    fn unshaded(&self, at: Vec2, lamp: &Lamp) -> f32 {
        let (way, far) = (lamp.at - at).normalize_and_length();
        let (mut gone, mut share) = (0.6, 1.0f32);
        while gone < far - if lamp.aim.is_some() { 2.0 } else { 0.5 } && far < lamp.reach && share > 0.0 {
            let clearance = -self.depth.at(at + way * gone);
            share = share.min(0.5 + 5.0 * clearance / gone);
            gone += clearance.max(0.25);
        }
        share.max(0.0)
    }
}

impl Lamp {
    /// Whether walls shade it.
    fn is_low(&self) -> bool {
        self.fixture.is_some() || self.aim.is_some()
    }

    fn is_on(&self, broken: &[usize]) -> bool {
        self.fixture.is_none_or(|index| !broken.contains(&index))
    }

    fn light_at(&self, at: Vec2) -> Vec3 {
        let left = (1.0 - at.distance(self.at) / self.reach).max(0.0);
        let beam = self.aim.map_or(1.0, |aim| {
            let within = ((aim.dot((at - self.at).normalize_or_zero()) - BEAM) / (1.0 - BEAM)).max(0.0);
            within * within * (3.0 - 2.0 * within)
        });
        self.color * left * left * if self.is_low() { beam } else { 3.0 - 2.0 * left }
    }
}
