//! What the ground and the weather do, in plain words.

use crate::arena::{Arena, Tile};
use crate::files::title;
use crate::rules::rough::{self, Depth};
use crate::rules::{Class, Surface, Weather};

/// `None` for plain road and plain wall.
pub(crate) fn about_tile(tile: Tile) -> Option<String> {
    let effect = match tile {
        Tile::Floor(Surface::Asphalt) | Tile::Wall | Tile::Diagonal | Tile::Debris | Tile::Obstacle => {
            return None;
        }
        Tile::Floor(Surface::Grass) => {
            "off the road; grip comes back slowly, and each bend costs 1 more".to_owned()
        }
        Tile::Floor(surface) => format!("each bend or bump costs {} more grip", surface.extra().0),
        Tile::Water(Depth::DEEP) => "stalls the engine for good, without off-road suspension".to_owned(),
        Tile::Water(depth) => {
            format!("costs {} grip to enter, and {} a second", rough::ENTERING_WATER.0, depth.drag(false))
        }
        Tile::Bank(steepness) => {
            format!("a bend away from the wall costs {steepness} less grip, and toward it {steepness} more")
        }
        Tile::Curb => format!("costs {} grip to cross", rough::CURB.0),
        Tile::SmallTree => format!("costs {} grip to drive through", rough::SMALL_TREE.0),
        Tile::Fixture(kind) if kind.is_wall() => {
            format!("one hit of {} breaches it, or a ram of twice that", kind.strength())
        }
        Tile::Fixture(kind) => {
            format!("takes {} damage to break, and deals as much to a car", kind.strength())
        }
        Tile::Hot(class) => {
            format!("a d20 save each second, {}+ or {}+ in armor", 8 + class, 4 + class)
        }
        Tile::Pit => "mends a racer that stops in it".to_owned(),
        Tile::Ramp { is_low, .. } => {
            format!("throws a car {}\" for each 10 mph over 20", if is_low { "½" } else { "1" })
        }
    };
    let name = tile.class().split_inclusive("ramp").next().unwrap_or_default();
    Some(format!("{}: {effect}", title(name)))
}

pub(crate) fn about_weather(arena: &Arena, class: Class) -> Option<String> {
    let (weather, extra) = (arena.weather, Surface::Asphalt.under(arena.weather).extra().0);
    let grip = if extra > 0 && class.has_wheels() {
        format!(", and bends cost {extra} more grip")
    } else {
        String::new()
    };
    (weather != Weather::Clear)
        .then(|| format!("{}: −{} to hit{grip}", title(&weather.to_string()), -weather.to_hit()))
}
