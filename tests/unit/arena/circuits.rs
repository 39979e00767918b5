use bevy::math::Vec2;

use super::{file, read};
use crate::arena::{Arena, Footprint, Tile};
use crate::files::Shelf;
use crate::rules::{Degrees, Pose};

const CORNERS: &str = "checkpoints = [[8, 2.5], [13.5, 8], [8, 13.5], [2.5, 8]]";

/// 16" each way, with a road 4" wide around a block. The start is in the south-west corner.
fn ring(keys: &str) -> String {
    let tile = |x: usize, y: usize| match (x, y) {
        (0 | 31, _) | (_, 0 | 31) | (9..=22, 9..=22) => '#',
        (8, 26) => '1',
        _ => '.',
    };
    let rows: Vec<String> = (0..32).map(|y| (0..32).map(|x| tile(x, y)).collect()).collect();
    file(&rows.iter().map(String::as_str).collect::<Vec<_>>(), keys)
}

#[test]
fn a_gate_reaches_from_wall_to_wall_and_the_checkpoints_order_gives_the_direction() {
    let arena = read(&ring(CORNERS)).unwrap();
    let gates = &arena.circuit().unwrap().gates;
    assert_eq!(
        gates.iter().map(|gate| gate.forward).collect::<Vec<_>>(),
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
    );
    assert_eq!(arena.starts[0].heading, Degrees::ZERO);
    let crossing = |y: f32| gates[0].crossing(Vec2::new(7.0, y), Vec2::new(9.0, y));
    assert_eq!([0.6, 4.4, 13.0].map(crossing), [Some(0.5), Some(0.5), None]);
}

#[test]
fn a_bad_checkpoint_is_named_by_line_and_column() {
    for (list, place, words) in [
        ("[[8, 2.5], [13.5, 8]]", "line 36, column 15", "from 3 to 40 checkpoints"),
        ("[[8, 2.5], [8, 8], [8, 13.5]]", "line 36, column 26", "in a wall"),
        ("[[8, 2.5], [99, 8], [8, 13.5]]", "line 36, column 26", "in a wall"),
        ("[[8, 2.5], [13.5], [8, 13.5]]", "line 36, column 26", "two numbers"),
        ("[[8, 2.5], [nan, 1], [8, 13.5]]", "line 36, column 26", "two numbers"),
        ("[[8, 2.5], [9, 2.5], [8, 13.5]]", "line 36, column 26", "within 2\" of an earlier one"),
        ("[[8, 1], [8, 4], [8, 13.5]]", "line 36, column 24", "meets that of an earlier one"),
        ("[[8, 2.5], [2.5, 8], [8, 13.5], [13.5, 8]]", "line 29, column 9", "past the first checkpoint"),
    ] {
        let error = read(&ring(&format!("checkpoints = {list}"))).unwrap_err().to_string();
        assert!(error.contains(place) && error.contains(words), "{list}: {error}");
    }
}

#[test]
fn every_built_in_circuit_has_a_full_grid_pits_and_a_racing_line_that_a_car_fits_along() {
    let circuits: Vec<Arena> =
        Shelf::Arenas.all().iter().map(|it| Arena::read(&it.1).unwrap()).filter(Arena::is_circuit).collect();
    assert!(circuits.len() >= 4);
    for arena in circuits {
        let circuit = arena.circuit().unwrap();
        assert!(arena.starts.len() == 8 && circuit.bays.len() >= 3, "{}", arena.name);
        for station in &circuit.stations {
            let car = Footprint::car(Pose::new(station.at, Degrees::of(station.forward)));
            assert!(
                arena.has_room_for(car) && arena.tiles.at(station.at) != Tile::Pit,
                "{} at {}",
                arena.name,
                station.at
            );
        }
    }
}
