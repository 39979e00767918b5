//! Outlines follow the tiles without their steps, and every place has a look.

use bevy::math::{IVec2, Rect, UVec2, Vec2};

use super::{Site, Theme, cells_between, outline};
use crate::app::view::picture::{Lettering, Model};
use crate::arena::{Arena, Grid, TILE, Tile};
use crate::files::Shelf;

fn built_in() -> impl Iterator<Item = Arena> {
    Shelf::Arenas.all().into_iter().map(|(_, source)| Arena::read(&source).unwrap())
}

#[test]
fn a_staircase_of_tiles_becomes_a_straight_line_and_a_square_keeps_its_corners() {
    let trace = |high: IVec2, holds: fn(IVec2) -> bool| {
        let is_inside = move |cell: IVec2| cell == cell.clamp(IVec2::ZERO, high) && holds(cell);
        outline::trace(outline::rim_of(cells_between(IVec2::ZERO, high), is_inside)).remove(0)
    };
    let outline = trace(IVec2::new(29, 9), |cell| cell.y <= cell.x / 3);
    let slope: Vec<_> =
        outline.iter().filter(|point| point.x > 0.0 && point.x < 30.0 * TILE && point.y > 0.0).collect();
    assert!(slope.len() >= 8);
    assert!(slope.iter().all(|point| (point.y - point.x / 3.0 - TILE / 2.0).abs() < 1e-4), "{slope:?}");

    let square = trace(IVec2::ONE, |_| true);
    assert!(square.len() == 4 && square.contains(&Vec2::ZERO) && square.contains(&Vec2::ONE));
}

#[test]
fn walls_are_drawn_within_a_quarter_inch_of_where_they_stand() {
    for arena in built_in() {
        let site = Site::new(&arena);
        for (cell, tile) in arena.tiles.iter().filter(|it| it.1 != Tile::Diagonal) {
            // The middle of a tile is a quarter inch from its edge, so it has to be on the right side.
            let depth = site.depth.at(Grid::center(cell));
            assert!(
                if tile == Tile::Wall { depth > -0.02 } else { depth < 0.02 },
                "{} at {cell}: {depth}",
                arena.name
            );
        }
    }
}

#[test]
fn every_built_in_place_names_a_theme_and_every_theme_is_used_and_can_be_drawn() {
    let named: Vec<String> = built_in().map(|arena| arena.theme.unwrap()).collect();
    for (name, theme) in Theme::all() {
        assert!(named.contains(name), "{name}");
        assert!(
            theme.scatter.iter().all(|it| it.models.iter().all(|name| Model::find(name).is_some())
                && !it.models.is_empty()
                && !it.colors.is_empty()),
            "{name}"
        );
        assert!(theme.signs.iter().all(|sign| Lettering::can_write(sign)), "{name}");
    }
}

#[test]
fn a_map_without_a_theme_gets_one_that_suits_its_ground() {
    let suiting = |name| Theme::suiting(&Arena::read(&Shelf::Arenas.named(name).unwrap()).unwrap());
    assert_eq!(
        ["snowed-in", "sandpit", "misty-orchard", "bullring"].map(suiting),
        ["winter", "quarry", "farmland", "stadium"]
    );
}

#[test]
fn a_broken_lamp_post_darkens_only_the_ground_that_it_lit() {
    let arena = Arena::read(&Shelf::Arenas.named("market-square").unwrap()).unwrap();
    let lamp = arena.fixtures.iter().position(|it| it.kind == crate::arena::FixtureKind::LampPost).unwrap();
    let (site, at) = (Site::new(&arena), arena.fixtures[lamp].footprint.pose.at);
    for (middle, changes) in [(at, true), (at + 20.0, false)] {
        let area = Rect::from_center_size(middle, Vec2::splat(6.0));
        let [before, after] = [&[][..], &[lamp]].map(|broken| site.picture(area, UVec2::splat(288), broken));
        assert_eq!((before != after, !site.lamps_out(area, &[lamp]).is_empty()), (changes, changes));
    }
}

#[test]
fn every_theme_can_be_drawn_on_the_smallest_maps() {
    for (rows, theme) in ["###\n#.#\n###", ".", "W.\nsa"]
        .into_iter()
        .flat_map(|rows| Theme::all().keys().map(move |it| (rows, it)))
    {
        let plan = serde_json::json!({ "name": "", "about": "", "tiles": Vec::from_iter(rows.lines()), "starts": [], "theme": theme });
        let site = Site::new(&serde_json::from_value(plan).unwrap());
        let picture = site.picture(Rect::new(-3.0, -3.0, 3.0, 3.0), UVec2::splat(288), &[]);
        let vertices: Vec<_> = picture.batches().flat_map(|it| &it.1.vertices).collect();
        assert!(
            vertices.len() > 100 && vertices.iter().all(|it| it.at.is_finite() && it.shape.is_finite()),
            "{theme}"
        );
    }
}
