//! What the network is told: all that a seat can see, from the car's own point of view, in numbers of about -1 to 1.
//!
//! The scene is mirrored whenever the target is on the right, which halves what there is to learn. Any change here
//! needs the network to be trained again.

use bevy::math::Vec2;

use super::super::damage_estimates::{Duelist, SketchedCar};
use super::super::hazards::Hazard;
use super::super::map::Map;
use super::network::{Fleet, SENSES, SIGNAL_ONE};
use super::rewards::opening;
use crate::character::Ability;
use crate::garage::PartKind;
use crate::rules::to_hit::keep_moving;
use crate::rules::{Degrees, Difficulty, Face, Lift, Pose, RuleSet, Speed, Way, chart, control};
use crate::sim::{CarState, Controls, PlayerId, Snapshot, Stance, Temperament, VehicleId};

/// The turns whose results it is shown, and the other ways in which it looks for walls.
const TURNS: [f32; 7] = [0.0, 15.0, -15.0, 30.0, -30.0, 45.0, -45.0];
const GLANCES: [f32; 7] = [7.0, -7.0, 70.0, -70.0, 110.0, -110.0, 180.0];
/// In inches.
const FARTHEST_LOOK: f32 = 12.0;
const HAZARD_LOOK: f32 = 6.0;
/// How many senses each part has that a match may be without.
const OF_GATES: usize = 29;
const OF_A_THIRD_CAR: usize = 9;

#[derive(Clone)]
pub(crate) struct Senses {
    pub values: [i16; SENSES],
    /// The side that the target is on.
    pub toward: Way,
    written: usize,
}

/// A car and its target.
struct Scene<'a> {
    seen: &'a Snapshot,
    map: &'a Map,
    controls: Controls,
    players: [PlayerId; 2],
    cars: [&'a CarState; 2],
    duelists: [Duelist; 2],
}

impl Senses {
    /// The player and the target both have cars.
    pub(super) fn of(seen: &Snapshot, map: &Map, players: [PlayerId; 2], cars: [&CarState; 2]) -> Self {
        let duelists = cars.map(|it| Duelist::of(seen, it.id, cars[0].id).judged_plainly());
        let toward = Way::of(duelists[0].start.local(duelists[1].start.at).y);
        let scene = Scene { seen, map, controls: seen.controls(cars[0].id), players, cars, duelists };
        let mut senses = Self { values: [0; SENSES], toward, written: 0 };
        senses.the_match(&scene);
        senses.the_controls(&scene);
        senses.the_insides(&scene);
        (0..2).for_each(|side| senses.a_car(&scene, side));
        senses.the_pass(&scene);
        senses.the_gates(&scene);
        senses.a_third_car(&scene);
        senses.the_road(&scene);
        senses.numbers([opening(seen)]);
        match Fleet::in_match(&seen.setup, scene.controls.build.class) {
            Fleet::Cars => {}
            Fleet::Trucks => senses.the_bulk(&scene),
            Fleet::Craft => senses.the_air(&scene),
            Fleet::Knockout => senses.the_long_fight(&scene),
        }
        senses
    }

    fn the_match(&mut self, Scene { seen, map, players, .. }: &Scene) {
        let (setup, tick) = (&seen.setup, seen.tick());
        let dealt = players.map(|it| seen.state().records[it.index()].dealt);
        let allies = setup.player_ids().filter(|&it| setup.are_allies(it, players[0]) && !seen.is_out(it));
        self.numbers([
            1.0,
            nearness(setup.last_phase.0.saturating_sub(tick.0) as f32, 50.0),
            ((dealt[0] - dealt[1]).0 as f32 / 20.0).clamp(-1.5, 1.5),
            map.visibility() as f32 / 3.0,
            1.0 - 1.0 / seen.rivals(players[0]).count() as f32,
            1.0 - 1.0 / allies.count().max(1) as f32,
        ]);
        self.flags([setup.rules == RuleSet::Classic, dealt[0].any(), dealt[1].any()]);
        self.flags([1, 2, 3, 4, 5].map(|phase| tick.phase() == phase));
        self.flags(Temperament::ALL.map(|it| setup.entry(players[0]).temperament == Some(it)));
    }

    fn the_controls(&mut self, Scene { controls, .. }: &Scene) {
        let rough = Difficulty(controls.is_off_road.into());
        self.numbers([1, 2, 3, 4].map(|steps| {
            let difficulty = controls.footing.surface.raise(Difficulty(steps) + rough);
            let check = control::check(controls.speed, control::drained(controls.status, difficulty));
            check.map_or(0.0, |it| 1.5 * it.chance().otherwise().0)
        }));
        self.numbers([
            controls.acceleration().as_mph() / 10.0 - 1.0,
            (controls.top_speed.as_mph() / 50.0 - 1.5).min(0.5),
            controls.steered.0 / 90.0,
            controls.lean as f32 * self.toward.sign() / 2.0,
            chart::distance(controls.speed, controls.beat).inches() - 1.0,
        ]);
        self.flags([
            controls.speed_changed,
            controls.is_steering_move(),
            controls.is_wading,
            controls.speed.is_zero(),
        ]);
        self.flags([10, 50, 60].map(|mph| controls.speed >= Speed::mph(mph)));
    }

    /// Only its own driver knows these.
    fn the_insides(&mut self, Scene { seen, cars: [car, _], players, .. }: &Scene) {
        let design = seen.setup.vehicle(car.id);
        let plant = design.parts_where(|it| matches!(it, PartKind::Plant | PartKind::Tank));
        let shots =
            car.arsenal.usable(design, &car.hull).map(|it| car.arsenal.guns[it.0].shots.unwrap_or(50));
        self.numbers([
            plant
                .map(|it| design.parts[it.0].strength - car.hull.parts[it.0])
                .max()
                .map_or(0.0, |it| it.0 as f32 / 6.0),
            nearness(shots.max().unwrap_or(0) as f32, 4.0),
            car.fire.kindling.heat.iter().map(|it| it.0).sum::<i32>() as f32 / 8.0,
            seen.lead(players[0]).is_wounded().into(),
        ]);
    }

    /// Its own for `side` 0, and the target's for 1.
    fn a_car(&mut self, Scene { seen, cars, duelists, players, .. }: &Scene, side: usize) {
        let (car, duelist) = (cars[side], &duelists[side]);
        let (design, controls, speed) = (seen.setup.vehicle(car.id), seen.controls(car.id), car.motion.speed);
        let flanks =
            if self.toward == Way::Left { [Face::Left, Face::Right] } else { [Face::Right, Face::Left] };
        for face in [Face::Front, Face::Back, flanks[0], flanks[1]] {
            let armor = car.hull.armor[face].0 as f32;
            self.numbers([armor / 30.0 - 0.7, 1.5 * nearness(armor, 5.0), duelist.firepower(face) / 10.0]);
        }
        let tires =
            || design.parts_where(|it| matches!(it, PartKind::Tire(_))).map(|it| car.hull.parts[it.0]);
        let slide = car.gait.slide.course().or(car.gait.looming.map(|it| it.course));
        let (to_hit, reach) = duelist.best_gun();
        self.numbers([
            speed.as_mph() / 25.0 - 1.6,
            controls.spare_grip().0 as f32 / 4.0 - 0.7,
            controls.recovery.0 as f32 / 2.0 - 1.5,
            controls.footing.surface.extra().0 as f32 / 2.0,
            slide.map_or(0.0, |it| car.place.pose.heading.to(it).0 * self.toward.sign() / 90.0),
            2.0 * nearness(tires().filter(|it| it.any()).min().unwrap_or_default().0 as f32, 4.0) - 0.5,
            nearness(car.hull.armor.under.0 as f32, 5.0),
            (design.weight.0 as f32 / 2500.0 - 1.8).min(1.5),
            (7 - to_hit) as f32 / 2.0,
            2.0 * nearness(reach, 10.0),
            duelist.streak.min(2) as f32 / 2.0,
            (car.motion.phases_crawling as f32 / keep_moving::GRACE_PHASES as f32).min(1.0),
        ]);
        let powers = || seen.setup.character(players[side]).powers();
        let has_heat = design.weapons.iter().any(|it| it.traits.warhead.heat.is_some());
        self.flags([
            speed >= keep_moving::PACE,
            speed >= Speed::mph(40),
            car.gait.stance() == Stance::Skidding,
            controls.dead.is_some(),
            controls.is_off_road,
            tires().any(|it| !it.any()),
            car.fire.burning,
            has_heat,
            design.material.fireproof,
            design.material.is_hard(),
            design.build.class.is_light(),
            duelist.ramplate,
            duelist.has_action,
            duelist.has_a_trap(),
            powers().any(|it| matches!(it, Ability::Fireball | Ability::Lightning | Ability::EnergyBlast)),
        ]);
    }

    /// Only the network for trucks has learned these.
    fn the_bulk(&mut self, Scene { seen, cars, .. }: &Scene) {
        for car in cars {
            self.numbers([
                seen.setup.vehicle(car.id).weight.0 as f32 / 20_000.0 - 1.0,
                car.place.build.tail() / 2.0 - 0.5,
                car.place.hitch_angle().0 * self.toward.sign() / 45.0,
            ]);
        }
    }

    /// Only the network for craft has learned these.
    fn the_air(&mut self, Scene { seen, controls, cars, .. }: &Scene) {
        let theirs = seen.controls(cars[1].id);
        self.vector(controls.slip.direction() - Vec2::X);
        self.numbers([
            theirs.slip.0 * self.toward.sign() / 90.0,
            f32::from(controls.lift().is_in_flight()) + f32::from(controls.lift() == Lift::Hover),
            (controls.height - theirs.height).inches() / 2.0,
            theirs.lift().yaws().into(),
        ]);
    }

    /// Only the network for knockouts has learned these: who wins if time runs out, and what the guns can still do.
    fn the_long_fight(&mut self, Scene { seen, cars, players, duelists, .. }: &Scene) {
        let seconds = seen.setup.last_phase.0.saturating_sub(seen.tick().0) as f32 / chart::PHASES as f32;
        let [own, theirs] = players.map(|it| seen.state().records[it.index()].dealt);
        let lead = (own - theirs).0 as f32;
        let hard = |side: usize, face: Face| {
            let layers = cars[side].hull.layers(seen.setup.vehicle(cars[side].id), face);
            layers.filter(|it| it.material.is_hard()).map(|it| it.left.0).sum::<i32>() as f32
        };
        let hardest_hit = |side: usize| {
            let guns = seen.setup.vehicle(cars[side].id).weapons.iter().filter(|it| !it.is_dropper());
            guns.map(|it| it.damage.typical()).fold(1.0, f32::max)
        };
        let stopped = |target: usize, armor: f32| (armor / hardest_hit(1 - target)).min(2.0);
        let facing = |side: usize| Face::arc_of(duelists[side].start.local(duelists[1 - side].start.at));
        let (car, design) = (cars[0], seen.setup.vehicle(cars[0].id));
        let guns = car.arsenal.usable(design, &car.hull).filter(|it| !design.weapons[it.0].is_dropper());
        let shots = guns.map(|it| car.arsenal.guns[it.0].shots.unwrap_or(50)).max().unwrap_or(0) as f32;
        self.numbers([
            seconds.min(120.0) / 60.0 - 1.0,
            lead.clamp(-1.0, 1.0),
            lead.clamp(-1.0, 1.0) * nearness(seconds, 30.0),
            (lead / 80.0).clamp(-1.5, 1.5),
            shots.min(30.0) / 15.0 - 1.0,
            (shots == 0.0).into(),
            stopped(0, hard(0, facing(0))),
            stopped(1, hard(1, facing(1))),
            stopped(0, Face::SIDES.map(|it| hard(0, it)).into_iter().fold(f32::MAX, f32::min)),
            stopped(1, Face::SIDES.map(|it| hard(1, it)).into_iter().fold(f32::MAX, f32::min)),
        ]);
    }

    /// Where the two are to each other, now and if they go straight on.
    fn the_pass(&mut self, Scene { duelists: [me, them], map, .. }: &Scene) {
        let (mine, theirs) = (me.start, them.start);
        self.place(mine.local(theirs.at));
        self.place(theirs.local(mine.at));
        self.vector(mine.local(mine.at + theirs.facing));
        for seconds in [0.4, 1.0] {
            let (mine, theirs) = (ahead(mine, seconds), ahead(theirs, seconds));
            self.vector((mine.local(theirs.at) / 3.0).clamp_length_max(1.5));
        }
        let distance = mine.at.distance(theirs.at);
        let (dealt, taken) = if distance < 10.0 { me.ram(mine, them, theirs) } else { (0.0, 0.0) };
        let [my_face, their_face] =
            [(mine, theirs), (theirs, mine)].map(|(own, other)| Face::arc_of(own.local(other.at)));
        self.numbers([
            distance.min(40.0) / 12.0 - 1.0,
            (dealt / 60.0).min(2.0),
            (taken / 60.0).min(2.0),
            me.tenderness(my_face) - 1.5,
            them.tenderness(their_face) - 1.5,
            map.in_sight(mine.at, theirs.at).into(),
            2.0 * nearness(map.run(theirs.at, theirs.facing, FARTHEST_LOOK), 3.0) - 0.4,
        ]);
    }

    fn the_gates(&mut self, Scene { seen, cars, players, duelists, .. }: &Scene) {
        let end = self.written + OF_GATES;
        if let Some(lit) = seen.gates() {
            let (arena, mine) = (&seen.setup.arena, duelists[0].start);
            for gate in [lit.lit, lit.next] {
                let site = arena.gates()[gate];
                let [own, theirs] = cars.map(|it| arena.approach(gate).inches(it.place.pose).min(60.0));
                self.place(mine.local(site.at()));
                self.numbers([
                    own / 15.0 - 1.3,
                    theirs / 15.0 - 1.3,
                    ((theirs - own) / 5.0).clamp(-1.5, 1.5),
                ]);
            }
            let through = mine.local(mine.at + arena.gates()[lit.lit].0.heading.direction());
            self.vector(through.rotate(through));
            for &player in players {
                let points = seen.points_of(player).0;
                self.numbers([points as f32 / 15.0]);
                self.flags([seen.state().records[player.index()].has_hit_bonus, points == 0, points >= 24]);
            }
            self.numbers([nearness(lit.goes_dark_at().0.saturating_sub(seen.tick().0) as f32, 10.0)]);
            self.flags([
                true,
                lit.is_the_first(),
                seen.needs_a_hit(players[0]),
                seen.needs_a_hit(players[1]),
            ]);
        }
        self.skip_to(end);
    }

    /// The nearest besides the target, wreck or not.
    fn a_third_car(&mut self, scene @ Scene { seen, map, cars, duelists: [me, _], .. }: &Scene) {
        let (end, mine) = (self.written + OF_A_THIRD_CAR, me.start);
        let distance = |it: &&CarState| it.place.pose.at.distance(mine.at);
        let others = scene.others().filter(|it| it.id != cars[1].id && distance(it) < 2.0 * FARTHEST_LOOK);
        if let Some(other) = others.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            let other = Duelist::of(seen, other.id, cars[0].id).judged_plainly();
            self.place(mine.local(other.start.at));
            self.vector(mine.local(ahead(other.start, 0.2).at - other.start.at + mine.at));
            self.numbers([other.shot(other.start, me, mine, 0, 1.0, map) / 12.0]);
            self.numbers([me.shot(mine, &other, other.start, 0, 0.0, map) / 12.0]);
            self.flags([other.is_bystander]);
        }
        self.skip_to(end);
    }

    /// What each turn would lead to.
    fn the_road(&mut self, scene @ Scene { seen, map, controls, duelists: [me, them], .. }: &Scene) {
        let (now, arena) = (me.start, &seen.setup.arena);
        let inches = chart::distance(controls.speed, controls.beat).inches().max(0.5);
        let hazards = Hazard::counters_for(seen, scene.cars[0].id)
            .chain(seen.tornadoes().iter().map(Hazard::of_tornado));
        let hazards: Vec<Hazard> =
            hazards.filter(|it| it.at.distance(now.at) < HAZARD_LOOK + inches).collect();
        let gates = seen.gates().map(|it| {
            [it.lit, it.next].map(|it| (arena.approach(it), arena.approach(it).inches(controls.pose)))
        });
        let (traffic, theirs): (Vec<SketchedCar>, _) =
            (scene.others().map(moving).collect(), ahead(them.start, 0.2));
        for turn in TURNS.map(|it| self.toward.turn(Degrees(it))) {
            let facing = now.facing.rotate(turn.direction());
            let bend = now.at + now.facing * (inches.min(1.0) - 0.5).max(0.0);
            let mine = SketchedCar { at: bend + facing * (inches - 0.5).max(0.5), facing, ..now };
            let pose = Pose::new(mine.at, controls.pose.heading + turn);
            let gains = gates
                .map(|both| both.map(|(way, before)| ((before - way.inches(pose)) / 3.0).clamp(-1.5, 1.5)));
            let room = map.room(bend, facing, FARTHEST_LOOK);
            let in_the_lane = hazards.iter().filter(|it| {
                let at = SketchedCar { at: bend, ..mine }.local(it.at);
                at.x > 0.0 && at.y.abs() < it.reach
            });
            self.numbers(gains.unwrap_or_default());
            self.numbers([
                2.0 * nearness(room, 1.5) - 0.2,
                (1.0 - room / (1.0 + 1.5 * now.speed.inches_a_second())).max(0.0),
                [1.0, 2.5, 4.5].iter().map(|&it| map.roughness(bend + facing * it).0 as f32).sum::<f32>()
                    / 6.0,
                (in_the_lane.map(|it| it.cost * nearness(it.at.distance(bend), 3.0)).sum::<f32>() / 6.0)
                    .min(2.0),
                (me.shot(mine, them, theirs, 0, 0.0, map) / 12.0).min(3.0),
                (them.shot(theirs, me, mine, 0, 0.5, map) / 12.0).min(3.0),
                traffic.iter().map(|&it| closeness(SketchedCar { at: bend, ..mine }, it)).fold(0.0, f32::max),
            ]);
        }
        self.numbers(GLANCES.map(|it| {
            let way = now.facing.rotate(self.toward.turn(Degrees(it)).direction());
            2.0 * nearness(map.run(now.at, way, FARTHEST_LOOK), 2.0) - 0.3
        }));
    }

    /// A direction, and how near.
    fn place(&mut self, local: Vec2) {
        let (direction, inches) = local.normalize_and_length();
        self.vector(direction);
        self.vector(direction * 3.0 * nearness(inches, 2.0));
    }

    fn vector(&mut self, local: Vec2) {
        self.numbers([local.x, local.y * self.toward.sign()]);
    }

    fn flags<const COUNT: usize>(&mut self, flags: [bool; COUNT]) {
        self.numbers(flags.map(f32::from));
    }

    fn numbers<const COUNT: usize>(&mut self, numbers: [f32; COUNT]) {
        self.values[self.written..][..COUNT]
            .copy_from_slice(&numbers.map(|it| (it.clamp(-4.0, 4.0) * SIGNAL_ONE as f32) as i16));
        self.written += COUNT;
    }

    fn skip_to(&mut self, end: usize) {
        debug_assert!(self.written <= end);
        self.written = end;
    }
}

impl Scene<'_> {
    fn others(&self) -> impl Iterator<Item = &CarState> {
        let own: VehicleId = self.cars[0].id;
        self.seen.state().cars.iter().filter(move |it| it.id != own)
    }
}

/// From 1 for none, through a half at `half`, down toward 0.
fn nearness(amount: f32, half: f32) -> f32 {
    half / (half + amount.max(0.0))
}

/// Facing the way that it goes, even in a slide.
fn moving(car: &CarState) -> SketchedCar {
    let course =
        car.gait.slide.course().unwrap_or(car.place.pose.traveling(car.motion.speed.is_reverse()).heading);
    SketchedCar { at: car.place.pose.at, facing: course.direction(), speed: car.motion.speed.abs() }
}

fn ahead(car: SketchedCar, seconds: f32) -> SketchedCar {
    SketchedCar { at: car.at + velocity(car) * seconds, ..car }
}

fn velocity(car: SketchedCar) -> Vec2 {
    car.facing * car.speed.inches_a_second() * if car.speed.is_reverse() { -1.0 } else { 1.0 }
}

/// How near two cars will pass within a second if both go straight: 2 for a hit at once, and 0 for two inches or more.
fn closeness(one: SketchedCar, other: SketchedCar) -> f32 {
    let (apart, closing) = (other.at - one.at, velocity(other) - velocity(one));
    let seconds = (-apart.dot(closing) / closing.length_squared().max(0.01)).clamp(0.0, 1.0);
    (2.0 - (apart + closing * seconds).length()).max(0.0) * (1.0 - seconds / 2.0)
}
