use super::*;
use crate::arena::Grid;
use crate::rules::Degrees;

fn read(kind: MapKind, seed: u64) -> Arena {
    Arena::read(&generate(kind, seed)).unwrap()
}

#[test]
fn a_seed_always_gives_the_same_map_and_another_seed_another() {
    for kind in [MapKind::Arena, MapKind::Circuit] {
        assert_eq!(generate(kind, 3).text(), generate(kind, 3).text());
        assert_ne!(generate(kind, 3).text(), generate(kind, 4).text());
    }
}

#[test]
fn an_arena_is_the_same_from_both_of_the_first_starts_and_has_room_for_eight() {
    for arena in (0..20).map(|seed| read(MapKind::Arena, seed)) {
        let tiles = &arena.tiles;
        let is_solid = |cell| tiles.get(cell).is_wall();
        assert!(
            tiles.iter().all(|(cell, _)| is_solid(cell) == is_solid(tiles.size() - 1 - cell)),
            "{}",
            arena.name
        );
        let [first, second] = [0, 1].map(|it| arena.starts[it]);
        assert_eq!(Grid::cell(first.at), tiles.size() - 1 - Grid::cell(second.at));
        assert_eq!(first.heading.to(second.heading).abs(), Degrees::HALF_TURN);
        assert!(first.bearing(second.at).abs() > Degrees(20.0), "{} starts nose to nose", arena.name);
        assert!(arena.starts.len() == 8 && arena.theme.is_some() && !arena.is_circuit());
    }
}

#[test]
fn a_circuit_has_a_full_grid_and_pits_to_stop_in() {
    for arena in (0..6).map(|seed| read(MapKind::Circuit, seed)) {
        let circuit = arena.circuit().unwrap();
        assert!(arena.starts.len() == 8 && !circuit.bays.is_empty(), "{}", arena.name);
        assert!(circuit.length > 150.0, "{}", circuit.length);
    }
}

#[test]
fn every_style_is_of_a_theme_weather_and_tiles_that_exist() {
    let Styles { styles, .. } = files::map_styles().parse().unwrap();
    for style in styles {
        let symbols = format!(
            "{}{}{}{}{}{}",
            style.floor, style.verge, style.rims, style.patches, style.props, style.low_walls
        );
        assert!(symbols.chars().all(|it| crate::arena::Tile::from_symbol(it).is_some()), "{symbols}");
        assert!(crate::arena::themes().any(|it| it.0 == style.theme), "{}", style.theme);
        assert!(
            style.weather.iter().all(|name| crate::rules::Weather::named().iter().any(|it| it.0 == *name))
        );
    }
}
