//! Checks that a map, from a file of either kind, makes an arena that can be played.

use bevy::math::{IVec2, Vec2};

use super::GateSite;
use super::line::MOST_STATIONS;
use super::{Arena, Circuit, Footprint, Grid, Plan, Tile};
use crate::rules::{Degrees, Pose, Weather};

/// Walls and fixtures together; every move is tested against each.
const MOST_COLLIDERS: usize = 4000;
pub(super) const MOST_STARTS: usize = 8;

/// A map as its file gives it.
pub(super) struct Survey {
    pub name: String,
    pub about: String,
    pub weather: Weather,
    pub theme: Option<String>,
    pub tiles: Grid,
    /// Without a heading, a start faces the middle, or on a circuit the way of the race.
    pub starts: Vec<(IVec2, Option<Degrees>)>,
    /// Only for a circuit.
    pub checkpoints: Option<Vec<Vec2>>,
    /// `None` leaves them to be found from the tiles.
    pub gates: Option<Vec<Vec2>>,
}

/// What a problem is with, for the file's reader to point at.
pub(super) enum Culprit {
    Map,
    Cell(IVec2),
    Checkpoints,
    Checkpoint(usize),
    Gates,
    Gate(usize),
}

type Checked<T = ()> = Result<T, (Culprit, String)>;

fn refuse<T>(culprit: Culprit, cause: impl ToString) -> Checked<T> {
    Err((culprit, cause.to_string()))
}

impl Survey {
    pub(super) fn into_arena(self) -> Checked<Arena> {
        self.check_reach()?;
        let gates = self.marked_gates()?;
        let Self { name, about, weather, theme, tiles, starts, checkpoints, .. } = self;
        let mut arena = Arena::from(Plan {
            name,
            about,
            weather,
            theme,
            tiles,
            starts: Vec::new(),
            checkpoints: checkpoints.unwrap_or_default(),
            gates,
        });
        check_tiles(&arena)?;
        let line =
            arena.circuit().map(|circuit| check_gates(circuit).map(|()| circuit.gates[0])).transpose()?;
        for (cell, heading) in starts {
            let at = Grid::center(cell);
            let usual = Degrees::of(line.map_or(arena.size() / 2.0 - at, |line| line.forward));
            let car = Footprint::car(Pose::new(at, heading.unwrap_or(usual)));
            if line.is_some_and(|line| line.ahead(at) >= 0.0) {
                return refuse(
                    Culprit::Cell(cell),
                    "this start is past the first checkpoint, which is the starting line",
                );
            } else if !arena.has_room_for(car)
                || arena.starts.iter().any(|&other| car.overlaps(Footprint::car(other)))
            {
                return refuse(
                    Culprit::Cell(cell),
                    "a car on this start would overlap a wall, an object or another car",
                );
            }
            arena.starts.push(car.pose);
        }
        Ok(arena)
    }

    fn marked_gates(&self) -> Checked<Vec<GateSite>> {
        let Some(marks) = &self.gates else { return Ok(Vec::new()) };
        if !GateSite::COUNT.contains(&marks.len()) {
            let (least, most) = GateSite::COUNT.into_inner();
            return refuse(Culprit::Gates, format!("an arena marks from {least} to {most} gates, or none"));
        }
        let steps = self.tiles.steps_from(
            self.starts.first().map_or(marks.first().copied().map(Grid::cell), |it| Some(it.0)),
            |cell| !self.tiles.get(cell).is_wall(),
        );
        let site = |(index, &at): (usize, &Vec2)| match GateSite::best_at(&self.tiles, at) {
            _ if self.tiles.at(at).is_wall()
                || self.tiles.index(Grid::cell(at)).and_then(|it| steps[it]).is_none() =>
            {
                refuse(Culprit::Gate(index), "this gate is in a wall, or cannot be reached from start 1")
            }
            (_, 0.0) => refuse(
                Culprit::Gate(index),
                format!("this gate needs {}\" of open ground from post to post", 2.0 * GateSite::HALF_WIDTH),
            ),
            _ if marks[..index].iter().any(|it| it.distance(at) < 2.0 * GateSite::HALF_WIDTH) => {
                refuse(Culprit::Gate(index), "this gate overlaps an earlier one")
            }
            (site, _) => Ok(site),
        };
        marks.iter().enumerate().map(site).collect()
    }

    /// From the first start, every other and every checkpoint can be reached, and the edge of the map cannot.
    fn check_reach(&self) -> Checked {
        let (tiles, cells) = (&self.tiles, || self.starts.iter().map(|start| start.0));
        if self
            .checkpoints
            .as_ref()
            .is_some_and(|all| !Circuit::CHECKPOINTS.contains(&all.len()) || self.starts.is_empty())
        {
            let (least, most) = Circuit::CHECKPOINTS.into_inner();
            return refuse(
                Culprit::Checkpoints,
                format!("a circuit has from {least} to {most} checkpoints, and a start"),
            );
        } else if let Some(cell) = cells().find(|&cell| tiles.get(cell).is_wall()) {
            return refuse(Culprit::Cell(cell), "this start is inside a wall, or off the map");
        }
        let steps = tiles.steps_from(cells().take(1), |cell| !tiles.get(cell).is_wall());
        let steps_to = |cell| tiles.index(cell).and_then(|index| steps[index]);
        let on_edge = |cell: &IVec2| cell.min_element() == 0 || (tiles.size() - *cell).min_element() == 1;
        let holes =
            tiles.iter().map(|(cell, _)| cell).filter(on_edge).filter(|&cell| steps_to(cell).is_some());
        if let Some(hole) = holes.min_by_key(|&cell| steps_to(cell)) {
            return refuse(
                Culprit::Cell(gap_on_the_way(tiles, hole, steps_to)),
                "there is a hole in the outer wall here; only plain wall, with nothing over it, closes a map",
            );
        } else if let Some(cell) = cells().find(|&cell| steps_to(cell).is_none()) {
            return refuse(Culprit::Cell(cell), "this start is walled off from start 1");
        }
        let checkpoints = self.checkpoints.as_deref().unwrap_or_default();
        for (index, &at) in checkpoints.iter().enumerate() {
            if steps_to(Grid::cell(at)).is_none() {
                return refuse(
                    Culprit::Checkpoint(index),
                    "this checkpoint is in a wall, or cannot be reached from start 1",
                );
            } else if checkpoints[..index].iter().any(|other| other.distance(at) < Circuit::LEAST_APART) {
                return refuse(
                    Culprit::Checkpoint(index),
                    format!("this checkpoint is within {}\" of an earlier one", Circuit::LEAST_APART),
                );
            }
        }
        Ok(())
    }
}

/// Going in from the `edge` toward the first start, the first tile with wall on both sides of it.
fn gap_on_the_way(tiles: &Grid, edge: IVec2, steps_to: impl Fn(IVec2) -> Option<u32>) -> IVec2 {
    const WIDEST: i32 = 8;
    let inward = |&cell: &IVec2| {
        let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| cell + way);
        around.into_iter().find(|&next| steps_to(next).is_some_and(|steps| Some(steps) < steps_to(cell)))
    };
    let meets_a_wall = |cell: IVec2, way: IVec2| {
        (1..=WIDEST)
            .map(|step| cell + way * step)
            .any(|it| tiles.index(it).is_some() && tiles.get(it).is_wall())
    };
    let is_a_gap = |&cell: &IVec2| {
        [IVec2::X, IVec2::Y].into_iter().any(|way| meets_a_wall(cell, way) && meets_a_wall(cell, -way))
    };
    std::iter::successors(Some(edge), inward).find(is_a_gap).unwrap_or(edge)
}

fn check_tiles(arena: &Arena) -> Checked {
    if arena.walls.len() + arena.fixtures.len() > MOST_COLLIDERS {
        return refuse(
            Culprit::Map,
            format!("the map is over the limit of {MOST_COLLIDERS} separate walls and objects"),
        );
    }
    // A map with no start still serves a scenario that places its own cars, if there is anywhere to place them.
    if arena.tiles.iter().all(|(_, tile)| tile.is_wall()) {
        return refuse(Culprit::Map, "the map is all wall, with no floor");
    }
    arena.tiles.iter().try_for_each(|(cell, tile)| match tile {
        Tile::Diagonal if arena.tiles.solid_corner(cell).is_none() => refuse(
            Culprit::Cell(cell),
            "a diagonal wall fills a corner: it needs wall on two sides that meet, and on no other",
        ),
        Tile::Bank(_) if arena.steps_down(cell).is_none() => {
            refuse(Culprit::Cell(cell), "banking rises to a wall, and this stretch touches none")
        }
        _ => Ok(()),
    })
}

fn check_gates(circuit: &Circuit) -> Checked {
    if circuit.stations.len() > MOST_STATIONS {
        return refuse(
            Culprit::Checkpoints,
            format!("a lap is over the limit of {} tiles", 2 * MOST_STATIONS),
        );
    }
    let gates = &circuit.gates;
    match (1..gates.len()).find(|&later| gates[..later].iter().any(|gate| gate.meets(&gates[later]))) {
        Some(later) => refuse(
            Culprit::Checkpoint(later),
            "this checkpoint's gate, which lies across the road, meets that of an earlier one",
        ),
        None => Ok(()),
    }
}
