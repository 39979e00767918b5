//! The ghost path: where the car will go, what it risks on the way, and what its guns will cover.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Color32, Pos2, Shape, Stroke, vec2};

use super::cockpit::Cockpit;
use super::labels::Labels;
use super::planning::GRAB;
use crate::app::theme::{self, Fade};
use crate::app::view::vehicles::GHOST;
use crate::app::view::{Lens, Moment};
use crate::arena::Footprint;
use crate::files::sentence;
use crate::replay::narration::body_name;
use crate::rules::aircraft::ABOVE_WALLS;
use crate::rules::crash::Mishap;
use crate::rules::{CAR_HALF, Chance, Check, Degrees, Lift, Mount, Pose, control};
use crate::rules::{Points, Seconds};
use crate::sim::Cause;
use crate::sim::Item;
use crate::sim::{Body, Event, Frame, Placement, PlayerId, Task, VehicleId, Who};

const EVEN_ODDS: Chance = Chance(0.5);
/// How far the arcs of fire are shaded, in inches.
const ARC_REACH: f32 = 7.0;
/// With a rival this near, the camera stays close, and an arrow shows the way to the gate.
const CLOSE_FIGHTING: f32 = 9.0;
/// It then keeps only so many inches of the path in view before the rival.
const PATH_IN_A_CLOSE_FIGHT: f32 = 5.0;
/// Within so many inches it also keeps tornadoes in view, and anyone who is in the fight or was just now.
const COMPANY: f32 = 6.0;
const JUST_NOW: Seconds = Seconds(1.5);
/// A rival's arcs are shaded when it is this near.
const RIVAL_ARCS_WITHIN: f32 = 20.0;
const ARC_RAYS: u32 = 64;
/// More labels than this would hide the path.
const MOST_COLLISIONS: usize = 2;
/// With less grip than this to spare, the path turns yellow.
const COMFORTABLE: i32 = 3;

impl Cockpit {
    pub(super) fn drawn_frames(&self) -> &[Frame] {
        &self.preview.forecast.frames[..self.preview.length]
    }

    fn ghost_frame(&self) -> Option<&Frame> {
        self.drawn_frames().iter().take(self.preview.ghost).next_back()
    }

    pub(super) fn ghost_pose(&self) -> Pose {
        let own = self.pilot.person();
        self.ghost_frame().map_or(self.seen.pose_of(own), |frame| frame.pose(own))
    }

    fn ghost_place(&self, car: VehicleId) -> Placement {
        let now = self.seen.car(car).place;
        self.ghost_frame().map_or(now, |frame| frame.car(car).place(now.build))
    }

    /// The points that the camera should keep in view, the car itself first.
    pub(super) fn points_of_interest(&self, moment: Moment) -> Vec<Vec2> {
        let target = self
            .pilot
            .guns
            .target
            .map(|target| moment.place_of(target.body))
            .filter(|_| moment.setup.laps.is_none());
        let is_close_fighting = target.is_some() && self.close_rival(moment).is_some();
        let gate = self
            .seen
            .gates()
            .filter(|_| !is_close_fighting)
            .map(|it| moment.setup.arena.gates()[it.lit].at());
        let branches = self.preview.fan.iter().flat_map(|(_, branches)| branches);
        let fan = branches.filter_map(|branch| Some(branch.frames.last()?.car(self.car()?).pose.at));
        let own = moment.spot_of(self.pilot.person());
        let reach = if is_close_fighting { PATH_IN_A_CLOSE_FIGHT } else { f32::INFINITY };
        let was_fighting = |&id: &PlayerId| moment.recent(JUST_NOW).any(|frame| !frame.is_out(id));
        let fighters = moment.setup.player_ids().filter(was_fighting).map(|it| moment.fighter(it));
        let company = fighters.chain(self.seen.tornadoes().iter().map(|it| it.at + Vec2::Y));
        let company = company.filter(|it| moment.setup.laps.is_none() && it.distance(own) < COMPANY);
        [own, own.move_towards(self.ghost_pose().at, reach)]
            .into_iter()
            .chain(fan)
            .chain(target)
            .chain(company)
            .chain(gate)
            .chain(self.seen.task_on_show(self.player()).and_then(Task::zone).map(|zone| zone.at))
            .chain(moment.road_ahead(self.player()))
            .collect()
    }

    /// Where the target is, if it is near enough to be fought.
    pub(super) fn close_rival(&self, moment: Moment) -> Option<Vec2> {
        let at = moment.place_of(self.pilot.guns.target?.body);
        let near = if moment.has_planes() { 2.0 * CLOSE_FIGHTING } else { CLOSE_FIGHTING };
        (at.distance(moment.spot_of(self.pilot.person())) < near).then_some(at)
    }

    /// Drawn under the cars. While the game runs, the arcs are those of the car itself.
    pub(super) fn draw_path(&self, lens: &Lens, moment: Moment, pointer: Option<Pos2>) {
        self.draw_racing_line(lens);
        self.draw_power_marks(lens, moment.playhead.paused);
        self.draw_rivals_ahead(lens, moment);
        self.draw_footpaths(lens, moment);
        let is_near = |car: VehicleId| {
            moment.pose(car).at.distance(moment.spot_of(self.pilot.person())) < RIVAL_ARCS_WITHIN
        };
        for rival in self
            .seen
            .rival_cars(self.player())
            .filter(|it| is_near(it.id) && !self.shares_the_view() && self.seen.is_manned(it.id))
        {
            self.draw_arcs(lens, rival.id, moment.place(rival.id), theme::danger().faded(0.24));
        }
        let (Some(own), color) = (self.car(), self.color()) else { return };
        self.draw_arcs(lens, own, moment.place(own), color.faded(0.2));
        if moment.playhead.paused {
            self.draw_arcs(lens, own, self.ghost_place(own), color.faded(0.11));
        }

        let (mut from, mut under_the_car) =
            (moment.pose(own).at, self.seen.setup.vehicle(own).build.half().x + 0.1);
        let mut extend = |points: &mut dyn Iterator<Item = Vec2>, color: Color32| {
            for to in points {
                // It begins at the bumper, and leaves the car itself in plain sight.
                let start = from.move_towards(to, under_the_car);
                under_the_car = (under_the_car - from.distance(to)).max(0.0);
                if start != to {
                    lens.painter.line_segment([lens.screen(start), lens.screen(to)], Stroke::new(4.5, color));
                }
                from = to;
            }
        };
        extend(
            &mut moment.path_to_come(own),
            if self.shares_the_screen() { color } else { theme::good() }.faded(0.6),
        );
        for (index, frame) in self.drawn_frames().iter().enumerate() {
            extend(
                &mut frame.car(own).path.iter().map(|stride| stride.pose.at),
                self.path_color(own, index, frame),
            );
        }

        if let Some((risk, branches)) = &self.preview.fan {
            let fork = lens.screen(self.preview.forecast.frames[risk.frame].car(own).pose.at);
            for (branch, end) in branches.iter().filter_map(|branch| {
                Some((branch, branch.frames.last()?.car(own).place(self.seen.setup.vehicle(own).build)))
            }) {
                let color = mishap_color(branch.mishap);
                let trail = branch.frames[1..].iter().map(|frame| lens.screen(frame.car(own).pose.at));
                let trail: Vec<Pos2> = [fork].into_iter().chain(trail).collect();
                lens.painter.extend(Shape::dashed_line(&trail, Stroke::new(1.0, color.faded(0.7)), 3.0, 4.0));
                draw_ghost(lens, end, color, true);
            }
        }
        if self.ghost_pose().at.distance(moment.pose(own).at) > 0.2 {
            draw_ghost(
                lens,
                self.ghost_place(own),
                if self.preview.crash.is_some_and(|crash| crash < self.preview.ghost) {
                    theme::danger()
                } else {
                    color
                },
                false,
            );
        }
        self.draw_slip(lens, own);
        self.draw_bombsight(lens, moment);
        for dot in self.dots().into_iter().map(|dot| lens.screen(dot)) {
            let radius = if pointer.is_some_and(|pointer| pointer.distance(dot) <= GRAB) { 6.5 } else { 4.0 };
            lens.painter.circle(dot, radius, theme::NIGHT, Stroke::new(1.5, theme::TEXT));
        }
    }

    /// An arrow at each dot where a craft will not be pointing the way that it goes.
    fn draw_slip(&self, lens: &Lens, own: VehicleId) {
        let (frames, steps) = (self.drawn_frames(), &self.preview.steps);
        for (frame, next) in frames.iter().zip(steps.iter().skip(1)) {
            let (pose, slip) = (frame.car(own).pose, next.controls.slip);
            if slip.rounded() != Degrees::ZERO {
                let color = if next.controls.is_broadside() { theme::caution() } else { self.color() };
                let barbs = [Vec2::new(0.3, 0.1), Vec2::new(0.46, 0.0), Vec2::new(0.3, -0.1)];
                lens.painter.add(Shape::line(lens.outline(pose, barbs), Stroke::new(2.0, color)));
                lens.painter
                    .add(Shape::line(lens.outline(pose, [Vec2::ZERO, barbs[1]]), Stroke::new(2.0, color)));
            }
        }
    }

    fn draw_rivals_ahead(&self, lens: &Lens, moment: Moment) {
        if let (Some(frame), true) = (self.ghost_frame(), moment.playhead.paused && !self.shares_the_view()) {
            for rival in self.seen.rival_cars(self.player()).filter(|rival| !rival.motion.speed.is_zero()) {
                let (color, end) =
                    (moment.color(rival.id).faded(0.4), frame.car(rival.id).place(rival.place.build));
                let ahead =
                    self.drawn_frames().iter().take(self.preview.ghost).map(|it| it.car(rival.id).pose.at);
                let trail: Vec<Pos2> =
                    [rival.place.pose.at].into_iter().chain(ahead).map(|at| lens.screen(at)).collect();
                lens.painter.extend(Shape::dashed_line(&trail, Stroke::new(1.0, color), 3.0, 5.0));
                draw_ghost(lens, end, color, true);
            }
        }
    }

    /// Points all along the path, and around its ghost.
    pub(super) fn points_to_keep_clear(&self, moment: Moment) -> Vec<Vec2> {
        let (ghost, start) = (self.ghost_pose(), moment.spot_of(self.pilot.person()));
        let dots: Vec<Vec2> = [start].into_iter().chain(self.dots()).collect();
        let along = dots.windows(2).flat_map(|it| [0.25, 0.5, 0.75, 1.0].map(|part| it[0].lerp(it[1], part)));
        along.chain(GHOST.map(|it| ghost.point(it))).chain([ghost.at]).collect()
    }

    /// Drawn over the cars.
    pub(super) fn label_path(&self, lens: &Lens, moment: Moment, labels: &mut Labels) {
        let own = self.car();

        let beside = |pose: Pose| lens.screen(pose.at);
        for (at, words) in self.collisions().take(MOST_COLLISIONS) {
            for slant in [vec2(7.0, 7.0), vec2(7.0, -7.0)] {
                lens.painter.line_segment(
                    [lens.screen(at) - slant, lens.screen(at) + slant],
                    Stroke::new(3.0, theme::danger()),
                );
            }
            labels.put(lens, lens.screen(at), &words, theme::danger());
        }
        let traps =
            self.drawn_frames().iter().flat_map(|frame| &frame.events).filter_map(|event| match *event {
                Event::Tripped { car, kind, at, highest, .. } if Some(car) == own => {
                    Some((kind, at, highest))
                }
                _ => None,
            });
        for (kind, at, highest) in traps.take(MOST_COLLISIONS) {
            let chance = Check::one_die(highest + 1).chance().otherwise();
            labels.put(lens, lens.screen(at), &format!("hits {kind} {chance}"), theme::danger());
        }
        let shown = self
            .preview
            .tools
            .iter()
            .filter(|it| moment.playhead.paused || self.pilot.wishes().gear.pressed == Some(it.0));
        let by_hand = shown.filter_map(|(_, attempt)| attempt.as_ref().ok()?.shot.as_ref());
        for shot in
            self.preview.shots.iter().filter_map(|sighting| sighting.shot.as_ref().ok()).chain(by_hand)
        {
            if let Body::Ground(square) = shot.target {
                lens.painter.circle_stroke(
                    lens.screen(square.center()),
                    lens.scale * 0.5,
                    Stroke::new(1.5, self.color()),
                );
                lens.painter.text(
                    lens.screen(square.center()),
                    Align2::CENTER_CENTER,
                    "aim",
                    theme::plain(11.0),
                    self.color(),
                );
            }
        }
        // After a crash, its own label says enough.
        let Some((_, branches)) = self.preview.fan.as_ref().filter(|it| it.0.cause != Cause::Collision)
        else {
            return;
        };
        let all_the_way = self.preview.risks().fold(Chance::SURE, |all, risk| all.and(risk.holds));
        let holds = match self.preview.risks().count() {
            rolls @ 2.. => format!("holds {all_the_way} through {rolls} rolls"),
            _ => format!("holds {all_the_way}"),
        };
        let ink = if all_the_way < EVEN_ODDS { theme::danger() } else { self.color() };
        labels.put(lens, beside(self.ghost_pose()), &holds, ink);
        let Some(own) = own else { return };
        let when = if self.preview.risks().count() > 1 { " at the first" } else { "" };
        let likeliest = branches.iter().map(|it| it.chance.0).fold(0.0, f32::max);
        // Beside a crash, they would bury its label.
        let (is_detailed, is_clear) = (labels.is_detailed, self.collisions().next().is_none());
        for branch in branches.iter().filter(|it| is_clear && (is_detailed || it.chance.0 == likeliest)) {
            let Some(end) = branch.frames.last().map(|it| it.car(own).pose) else { continue };
            labels.put(
                lens,
                beside(end),
                &format!("{} {}{when}", branch.mishap, branch.chance),
                mishap_color(branch.mishap),
            );
        }
    }

    /// The collisions on the drawn path that do any harm: where, and who gets hurt by how much on average.
    pub(super) fn collisions(&self) -> impl Iterator<Item = (Vec2, String)> {
        let own = self.person().body();
        self.drawn_frames().iter().filter_map(move |frame| {
            let (other, at, kind, speed) = frame.events.iter().find_map(|event| {
                let Event::Collided { who, with, kind, speed, at, .. } = *event else { return None };
                let other = if Some(who) == own.who() {
                    Some(with)
                } else {
                    event.car().map(Body::Car).filter(|_| with == own)
                };
                Some((other?, at, kind, speed)).filter(|_| !speed.is_zero())
            })?;
            let harm = |body: Body| {
                let events = || self.seen.side_of(body).into_iter().flat_map(|it| frame.events_of(it));
                let is_inside = |it: &Event| matches!(it, Event::Damaged { item: Item::Person(_), .. });
                format!(
                    "{}{}",
                    events().map(Event::lost).sum::<Points>(),
                    if events().any(is_inside) { ", crew hurt" } else { "" }
                )
            };
            if other.who().is_some() && !frame.events.iter().any(|it| it.lost().any()) {
                return None;
            }
            let (kind, name, mine) = (sentence(kind), body_name(&self.seen.cast(), other), harm(own));
            let words = match other.who() {
                Some(_) => format!("{kind}: you take {mine}; {name} {}", harm(other)),
                None => format!("{kind} with {name} at {speed}: you take {mine}"),
            };
            Some((at, words))
        })
    }

    fn path_color(&self, own: VehicleId, index: usize, frame: &Frame) -> Color32 {
        let car = frame.car(own);
        let lowest = frame.events.iter().filter_map(|event| match event {
            Event::Strained { who: Who::Car(car), status, .. } if *car == own => Some(*status),
            _ => None,
        });
        let lift = Lift::of(self.seen.setup.vehicle(own).build.class, car.height, car.speed);
        let spare =
            lowest.min().unwrap_or(car.handling) - control::lowest_safe(lift.control_speed(car.speed));
        match spare.0 {
            _ if self.preview.risks().any(|risk| risk.frame == index) => theme::danger(),
            ..COMFORTABLE => theme::caution(),
            _ if self.shares_the_screen() => self.color(),
            _ => theme::good(),
        }
    }

    fn draw_arcs(&self, lens: &Lens, car: VehicleId, place: Placement, color: Color32) {
        let (vehicle, state) = (self.seen.setup.vehicle(car), self.seen.car(car));
        let working = state.arsenal.usable(vehicle, &state.hull);
        let guns: Vec<_> =
            working.map(|id| &vehicle.weapons[id.0]).filter(|weapon| !weapon.is_dropper()).collect();
        let places = place.sections().flat_map(|section| Mount::ALL.map(|mount| (section, mount)));
        for (section, mount) in
            places.filter(|&it| guns.iter().any(|gun| (gun.traits.section, gun.mount) == it))
        {
            let ((first, width), pose) = (mount.arc(place.build), place.section(section).pose);
            let reach = ARC_REACH * if mount == Mount::Turret { 0.7 } else { 1.0 };
            let rim = (0..=ARC_RAYS).map(|step| {
                let end =
                    pose.point((first + width.times(step as f32 / ARC_RAYS as f32)).direction() * reach);
                let walls = self.seen.setup.arena.walls.iter().filter(|_| state.place.height() < ABOVE_WALLS);
                let walls = walls.filter_map(|wall| wall.crossed_by(pose.at, end));
                pose.at.lerp(end, walls.fold(1.0, f32::min))
            });
            let rim: Vec<Vec2> = rim.collect();
            // Crisp edges tell an arc from the light on the ground, so its fill can be faint.
            for edge in [rim[0], rim[rim.len() - 1]].into_iter().filter(|_| mount != Mount::Turret) {
                let end = pose.at.move_towards(edge, ARC_REACH / 2.0);
                let point = |piece: u8| lens.screen(pose.at.lerp(end, 0.2 + 0.1 * f32::from(piece)));
                for piece in 0..8 {
                    let ink = color.gamma_multiply(0.25 * f32::from(8 - piece));
                    lens.painter.line_segment([point(piece), point(piece + 1)], Stroke::new(1.5, ink));
                }
            }
            lens.fan(pose.at, rim, reach, color.faded(if mount == Mount::Turret { 0.35 } else { 0.6 }));
        }
    }
}

fn mishap_color(mishap: Mishap) -> Color32 {
    if mishap >= Mishap::Spins { theme::danger() } else { theme::caution() }
}

pub(super) fn draw_ghost(lens: &Lens, place: Placement, color: Color32, dashed: bool) {
    for Footprint { pose, half } in place.footprints() {
        // A car's nose, on any size.
        let stretched = GHOST.map(|point| point + point.signum() * (half - CAR_HALF));
        let (mut outline, stroke) = (lens.outline(pose, stretched), Stroke::new(1.5, color));
        lens.polygon(outline.clone(), color.faded(0.24));
        if dashed {
            outline.push(outline[0]);
            lens.painter.extend(Shape::dashed_line(&outline, Stroke::new(2.0, color), 7.0, 3.0));
        } else {
            lens.painter.add(Shape::closed_line(outline, stroke));
        }
    }
}
