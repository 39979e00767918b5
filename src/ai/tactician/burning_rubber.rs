//! The tactician in Burning Rubber: it scores every plot, in units, by what three more turns of likely dice make of it.

use bevy::math::Vec2;

use super::map::Map;
use super::personality::Personality;
use super::pits::bay_ahead;
use super::targets::worth_shooting;
use crate::ai::racing_line;
use crate::arena::{Circuit, Tile};
use crate::rules::rubber::{self, CLICK, Color, Course, Grade, Mode, Plot, Wheel};
use crate::rules::{Degrees, Pose, Surface};
use crate::sim::{Body, CarState, Choice, CounterKind, PlayerId, Prompt, Snapshot, VehicleId};

const TURNS_AHEAD: u32 = 3;
/// What a later turn is worth, since the dice will not be the expected ones.
const DISCOUNT: f32 = 0.85;
const CRASH: f32 = 45.0;

struct Track<'a> {
    seen: &'a Snapshot,
    car: VehicleId,
    circuit: &'a Circuit,
    here: i32,
    map: &'a Map,
    turns_ahead: u32,
    /// What it can count on in later turns.
    green: i32,
    clicks: i32,
    top_speed: i32,
    /// Whether the racing line itself goes over oil or ice just ahead, so that there is no better way.
    must_cross_oil: bool,
    /// Where it means to stop.
    bay: Option<Vec2>,
}

/// The next choices of its turn. It is asked again whenever it has dice to see.
pub(super) fn choose(seen: &Snapshot, prompt: &Prompt, map: &Map, personality: Personality) -> Vec<Choice> {
    let attack = shot(seen, prompt).or_else(|| trap(seen, prompt).map(|it| vec![it]));
    match (attack, racing_line::whereabouts(seen, prompt.car)) {
        (Some(attack), _) => attack,
        (None, Some((circuit, here))) if prompt.moved_from.is_none() => {
            let turns_ahead = TURNS_AHEAD - u32::from(!personality.is_seasoned);
            Track { turns_ahead, ..Track::new(seen, prompt, circuit, here, map) }.plot(prompt)
        }
        (None, _) => vec![Choice::End],
    }
}

/// Whites and rockets are kept for the move until it has been made.
fn shot(seen: &Snapshot, prompt: &Prompt) -> Option<Vec<Choice>> {
    let (dice_car, has_moved) = (&seen.car(prompt.car).dice_car, prompt.moved_from.is_some());
    let aims = prompt
        .aims
        .iter()
        .filter(|aim| worth_shooting(seen, prompt.car.first_player()).any(|it| it.first_car() == aim.target));
    let aim = aims.min_by_key(|aim| (aim.target_number - aim.red, aim.is_covered))?;
    let shoot = Choice::Shoot { weapon: aim.weapon, target: aim.target };
    match dice_car.hand.white_of_at_least(aim.target_number + 1) {
        _ if aim.hit_dice > 0 => Some(vec![shoot]),
        Some(face) if has_moved => Some(vec![Choice::Spend { face, color: Color::Red }, shoot]),
        _ => (has_moved && aim.target_number <= 4 && dice_car.rockets.contains(&Color::Red))
            .then(|| vec![Choice::Rocket(Color::Red)]),
    }
}

/// After its move, in the way of a rival that is close behind.
fn trap(seen: &Snapshot, prompt: &Prompt) -> Option<Choice> {
    let (own, from) = (seen.car(prompt.car), prompt.moved_from?);
    let is_behind = |it: &&CarState| {
        (0.0..2.0 * it.dice_car.vector.length()).contains(&(own.progress.inches - it.progress.inches))
    };
    let rival = seen
        .rival_cars(prompt.car.first_player())
        .filter(is_behind)
        .max_by(|a, b| a.progress.inches.total_cmp(&b.progress.inches))?;
    let is_own = |from: Option<PlayerId>, at: Vec2| {
        from == Some(prompt.car.first_player()) && at.distance(own.place.pose.at) < 40.0
    };
    let has_just_laid =
        seen.counters().iter().any(|it| it.kind != CounterKind::Debris && is_own(it.from, it.pose.at));
    let at =
        rival.place.pose.at + rival.dice_car.vector.normalize_or_zero() * rival.place.pose.at.distance(from);
    prompt.droppers.first().filter(|_| !has_just_laid).map(|&weapon| Choice::Lay { weapon, at: Some(at) })
}

impl<'a> Track<'a> {
    fn new(seen: &'a Snapshot, prompt: &Prompt, circuit: &'a Circuit, here: i32, map: &'a Map) -> Self {
        let (car, own) = (prompt.car, seen.car(prompt.car));
        let count_on = |color| own.dice_car.hand.can_count_on(&[color, Color::White]);
        let is_in_the_pits = seen.setup.arena.tiles.at(own.place.pose.at) == Tile::Pit;
        let worn = prompt.yellow_lost - i32::from(map.surface(own.place.pose.at) == Surface::Grass);
        let slowed = seen.setup.vehicle(car).top_speed.tens() - prompt.wheel.top_speed;
        let needs_the_pits = own.fire.burning
            || worn + slowed > if is_in_the_pits && prompt.wheel.speed() == 0 { 1 } else { 2 };
        let bay = bay_ahead(seen, car, circuit, here - 8)
            .filter(|bay| bay.0 - here < 24)
            .map(|(number, lane)| circuit.station(number).point(lane));
        let (green, clicks) = match prompt.wheel.mode {
            Mode::Driverless => (1, 1),
            _ => (count_on(Color::Green).min(3), (count_on(Color::Yellow) - worn - 1).clamp(1, 3)),
        };
        let bay = if is_in_the_pits { Some(own.place.pose.at) } else { bay }.filter(|_| needs_the_pits);
        Self {
            seen,
            car,
            circuit,
            here,
            map,
            turns_ahead: TURNS_AHEAD,
            green,
            clicks,
            top_speed: prompt.wheel.top_speed,
            must_cross_oil: (here - 2..here + prompt.wheel.top_speed).any(|it| {
                let mut tiles =
                    seen.setup.arena.tiles.along(circuit.station(it).at, circuit.station(it + 1).at);
                tiles.any(|tile| tile.surface().is_slippery())
            }),
            bay,
        }
    }

    /// The best plot, after the whites that it needs, or first a rocket if that promises a better one.
    fn plot(&self, prompt: &Prompt) -> Vec<Choice> {
        let (dice_car, wheel) = (&self.seen.car(self.car).dice_car, prompt.wheel);
        let boosted = |green: i32, yellow: i32| Wheel {
            green: wheel.green.max(green),
            yellow: wheel.yellow.max(yellow - prompt.yellow_lost),
            ..wheel
        };
        let mut whites: Vec<u8> =
            dice_car.hand.of(Color::White).map(|die| die.face).chain([0; 2]).take(2).collect();
        whites.sort_unstable();
        let (low, high) = (whites[0], whites[1]);
        let mut scored: Vec<(Plot, Course, [u8; 2], f32)> = Vec::new();
        for spent @ [green, yellow] in
            [[0, 0], [low, 0], [0, low], [high, 0], [0, high], [low, high], [high, low]]
        {
            for (plot, course) in boosted(green.into(), yellow.into()).options() {
                let is_wild = course.test == Some(false) && wheel.speed() > 0 && wheel.mode != Mode::Airborne;
                if !is_wild && !scored.iter().any(|it| (it.0, it.1) == (plot, course)) {
                    scored.push((
                        plot,
                        course,
                        spent,
                        self.score(wheel, course) - 0.3 * f32::from(green.min(1) + yellow.min(1)),
                    ));
                }
            }
        }
        let Some(&(plot, _, spent, score)) = scored.iter().max_by(|a, b| a.3.total_cmp(&b.3)) else {
            return vec![Choice::End];
        };
        let with_a_rocket = || {
            boosted(5, 0)
                .options()
                .filter(|it| it.1.grade == Grade::Safe)
                .map(|it| self.score(wheel, it.1))
                .fold(f32::MIN, f32::max)
        };
        if dice_car.rockets.contains(&Color::Green)
            && wheel.green.max(high.into()) < 4
            && with_a_rocket() > score + 3.0
        {
            return vec![Choice::Rocket(Color::Green)];
        }
        let spend = spent.into_iter().zip([Color::Green, Color::Yellow]).filter(|it| it.0 > 0);
        spend.map(|(face, color)| Choice::Spend { face, color }).chain([Choice::Move(plot)]).collect()
    }

    fn score(&self, wheel: Wheel, course: Course) -> f32 {
        let (from, speed) = (self.seen.car(self.car).place.pose.at, rubber::units(course.vector));
        let obstacle = self.seen.obstacle(self.car, course);
        let at = from + course.vector * obstacle.map_or(1.0, |it| it.1);
        let crash = match obstacle {
            Some((Body::Car(other), _)) => {
                3.0 + 5.0 * course.vector.distance(self.seen.car(other).dice_car.vector)
            }
            Some(_) => CRASH + 6.0 * speed as f32,
            None => 0.0,
        };
        let hazards = self.seen.driven_over(self.car, course).map(|kind| match kind {
            CounterKind::Oil if self.must_cross_oil => 2.0,
            CounterKind::Oil => 18.0,
            CounterKind::Mines | CounterKind::Spikes => 22.0,
            _ => 3.0,
        });
        let travel = if speed > 0 { Degrees::of(course.vector) } else { course.heading };
        let grip = match course.grade {
            Grade::Safe => 0.0,
            Grade::Skid => 12.0 + course.heading.to(travel).abs().0 / 5.0,
            Grade::WipeOut if wheel.mode == Mode::Tumbling => 10.0 * course.vector.length(),
            Grade::WipeOut => 2.0 * CRASH,
        };
        let drafts = self.seen.rival_cars(self.car.first_player()).any(|it| {
            it.dice_car.queued.is_none() && it.place.pose.point(Vec2::new(-1.5, 0.0)).distance(at) < 0.5
        });
        let blocks = self.seen.rival_cars(self.car.first_player()).any(|it| {
            it.dice_car.queued.is_some() && (it.place.pose.at + it.dice_car.vector).distance(at) < 1.0
        });
        let onward = match self.bay {
            Some(bay) => {
                -2.0 * at.distance(bay)
                    - Pose::new(at, travel).bearing(bay).abs().0 / 15.0 * f32::from(at.distance(bay) > 0.5)
                    - 3.0 * (speed as f32 - (self.green as f32 * at.distance(bay)).sqrt()).max(0.0)
            }
            None => self.worth(self.here, from, Pose::new(at, travel), speed, self.turns_ahead),
        };
        onward + 0.8 * f32::from(drafts) + 0.3 * f32::from(blocks) - crash - grip - hazards.sum::<f32>()
    }

    /// Whether a move goes over oil or ice, with too little room for the two rounds of sliding that follow (BR-37).
    fn slides_into_a_wall(&self, from: Vec2, end: Pose, speed: i32) -> bool {
        let (tiles, slide) = (&self.seen.setup.arena.tiles, 3.0 * speed as f32);
        let is_slippery = |tile: Tile| tile.surface().is_slippery();
        tiles.has(is_slippery)
            && tiles.along(from, end.at).any(is_slippery)
            && self.map.run(end.at, end.heading.direction(), slide) < slide
    }

    /// The distance made by a move from station `here`, and by the best of so many turns after it.
    fn worth(&self, here: i32, from: Vec2, end: Pose, speed: i32, turns: u32) -> f32 {
        let there = self.circuit.nearest(here - speed - 1..=here + 2 * speed + 1, end.at);
        let (station, is_off_road) =
            (self.circuit.station(there), self.map.surface(end.at) == Surface::Grass);
        let astray = station.local(end.at).y - station.lane(station.local(end.at).y);
        let made = self.circuit.inches(there, end.at)
            - self.circuit.inches(here, from)
            - 0.6 * astray.abs()
            - 1.5 * f32::from(is_off_road);
        if self.slides_into_a_wall(from, end, speed) {
            return made - CRASH;
        } else if turns == 0 {
            return made + speed as f32 * station.forward.dot(end.heading.direction())
                - end.heading.to(Degrees::of(station.forward)).abs().0 / 60.0;
        }
        let is_thrown =
            speed >= rubber::LAUNCHING_SPEED && self.seen.setup.arena.ramp_taken(from, end.at).is_some();
        let (green, clicks) =
            if is_thrown { (0, 0.0) } else { (self.green, (self.clicks - i32::from(is_off_road)) as f32) };
        let next = |speed: i32| {
            let wanted = end.bearing(self.circuit.station(there + speed.max(3) + 1).at);
            let heading = end.heading + CLICK.times((wanted.0 / CLICK.0).round().clamp(-clicks, clicks));
            let (way, reach) = (heading.direction(), speed as f32 + 0.5);
            match [0.3, -0.3].iter().any(|&side| self.map.run(end.at + way.perp() * side, way, reach) < reach)
            {
                true if speed > 0 => -CRASH,
                _ => self.worth(
                    there,
                    end.at,
                    Pose::new(end.at + way * speed as f32, heading),
                    speed,
                    turns - 1,
                ),
            }
        };
        let mut speeds = [speed - green, speed, speed + green].map(|it| it.clamp(0, self.top_speed)).to_vec();
        speeds.dedup();
        let landing = if is_thrown && 2 * (self.clicks + 1) <= speed { 5.0 } else { 0.0 };
        made - landing + DISCOUNT * speeds.into_iter().map(next).fold(f32::MIN, f32::max)
    }
}
