//! Which part of the arena is on screen.

use bevy::math::{FloatExt, Rect as Area, Vec2, ops};
use bevy_egui::egui::{Painter, PointerButton, Rect, Response};

use super::{Lens, Moment};
use crate::rules::Seconds;
use crate::sim::PlayerId;

/// Points to an inch.
const CLOSEST: f32 = 80.0;
const FARTHEST: f32 = 58.0;
const FARTHEST_AMONG_GATES: f32 = 55.0;
/// It goes so far for something that it can then show whole, and the second for a rival at close quarters.
const FARTHEST_TO_SHOW_ALL: f32 = 50.0;
const FARTHEST_TO_SHOW_A_SHOT: f32 = 44.0;
const FARTHEST_IN_A_STRIP: f32 = 32.0;
const FARTHEST_FOR_A_DIRECTOR: f32 = 66.0;
const CLOSEST_AMONG_PLANES: f32 = 36.0;
const FARTHEST_AMONG_PLANES: f32 = 27.0;
const FARTHEST_IN_A_RACE: f32 = 28.0;
/// The points that are kept between a racer and the edge of the view, however far ahead it looks.
const RACING_MARGIN: f32 = 90.0;
/// In a race, cars within this many inches of the one that is followed are kept in view with it.
const COMPANY: f32 = 9.0;
/// How far past the edge of the map the view likes to go, in inches.
const BEYOND_THE_WALLS: f32 = 1.2;
/// For the sake of the walls, a fight is at most this share of the way from the middle of the view to its edge.
const OFF_CENTER: f32 = 0.28;
/// In real seconds at rest.
const SETTLES_IN: f32 = 0.3;
/// Inches kept clear around whatever is being followed.
const ELBOW_ROOM: f32 = 1.5;
/// The same where it has had to back off.
const TIGHT_ROOM: f32 = 1.0;
/// And around the subject while the view is catching up.
const LEAST_ROOM: f32 = 0.5;
/// Inches toward something that is too far off to show.
const LEAN: f32 = 3.0;
/// It cuts to a subject that is so many inches out of view, since a pan would show empty ground as things happen.
const CUT_BEYOND: f32 = 1.0;

#[derive(Clone)]
pub(crate) struct Camera {
    /// The center and scale on show; `None` until the first framing.
    view: Option<(Vec2, f32)>,
    /// The player's own zoom, on top of the automatic one.
    pub zoom: f32,
    /// Whether it has yet to get where it was last sent, so that the window must not rest.
    is_moving: bool,
    /// For how many real seconds it has been where it was sent.
    rested: f32,
    /// Whether the player has panned away, so that it follows nothing.
    roaming: bool,
    /// Whether it backs off as far as it takes to show all that it follows.
    pub frames_everyone: bool,
    /// Whether it backs off farther and keeps up faster, as racing speeds need.
    pub is_racing: bool,
    /// Whether it backs off to show a plane's turns.
    pub has_planes: bool,
    /// Where the subject is going, which is kept in view before any of the others.
    pub ahead: Option<Vec2>,
    /// A rival at close quarters, who is kept in view next after that.
    pub rival: Option<Vec2>,
    /// Whether it backs off a little farther and keeps up, for a fight at speed.
    pub has_gates: bool,
    /// The map's size.
    pub arena: Option<Vec2>,
    /// Whether it backs off farther still, for a driver who has paused to think.
    pub is_surveying: bool,
    /// Whether it may always back off farther, since it has only a part of the screen.
    pub is_in_a_strip: bool,
    /// Whether it stays close, since nobody is driving by it.
    pub is_directed: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            view: None,
            zoom: 1.0,
            roaming: false,
            is_moving: false,
            rested: 0.0,
            frames_everyone: false,
            is_racing: false,
            has_planes: false,
            has_gates: false,
            is_surveying: false,
            is_in_a_strip: false,
            is_directed: false,
            arena: None,
            ahead: None,
            rival: None,
        }
    }
}

impl Camera {
    pub(crate) fn recenter(&mut self) {
        (self.zoom, self.roaming) = (1.0, false);
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.view.is_some()
    }

    pub(crate) fn stop_roaming(&mut self) {
        self.roaming = false;
    }

    /// Eases toward a view of `subject` and, as far as they fit in `window`, of `others`.
    pub(crate) fn follow(
        &mut self,
        subject: Vec2,
        others: impl IntoIterator<Item = Vec2>,
        window: Rect,
        real_seconds: f32,
    ) {
        let window = Vec2::new(window.width(), window.height());
        let framed = self.worth_framing(subject, others, window);
        let area = framed.inflate(ELBOW_ROOM);
        let [fitting, tightly] =
            [area, framed.inflate(TIGHT_ROOM)].map(|it| (window / it.size()).min_element());
        let (farthest, pace) = if self.is_racing {
            (FARTHEST_IN_A_RACE, 5.0)
        } else if self.has_planes {
            (FARTHEST_AMONG_PLANES, 5.0)
        } else if self.is_directed {
            (if tightly >= self.widest() { self.widest() } else { FARTHEST_FOR_A_DIRECTOR }, 5.0)
        } else if self.is_in_a_strip {
            (FARTHEST_IN_A_STRIP, 3.5)
        } else if self.is_surveying && self.rival.is_none() && fitting >= FARTHEST_TO_SHOW_ALL {
            (FARTHEST_TO_SHOW_ALL, 3.5)
        } else if self.has_gates {
            (FARTHEST_AMONG_GATES, 3.5)
        } else {
            (FARTHEST, 2.5)
        };
        let can_show_it_all = tightly >= FARTHEST_TO_SHOW_A_SHOT && !self.is_racing;
        let farthest = if can_show_it_all { farthest.min(tightly) } else { farthest };
        let farthest = if self.frames_everyone { 1.0 } else { farthest };
        let scale =
            fitting.clamp(farthest, if self.has_planes { CLOSEST_AMONG_PLANES } else { CLOSEST }) * self.zoom;
        let reach = |scale: f32| window / scale / 2.0;
        let room = match self.is_racing || self.has_planes {
            true => Vec2::splat(ELBOW_ROOM.max(RACING_MARGIN / scale)),
            false => (reach(scale) - framed.half_size()).map(|it| it.clamp(TIGHT_ROOM, ELBOW_ROOM)),
        };
        let slack = (reach(scale) - room).max(Vec2::ZERO);
        let keep_in_view = |center: Vec2, point: Vec2| center.clamp(point - slack, point + slack);
        let inside = self.among_the_walls(area, reach(scale));
        let corners = [framed.min, framed.max].into_iter().filter(|_| can_show_it_all);
        let center = corners.chain(self.rival).chain(self.ahead).chain([subject]).fold(inside, keep_in_view);
        let ease = |rate: f32| 1.0 - ops::exp(-rate * real_seconds);
        self.view = Some(match self.view {
            Some(view) if self.roaming => view,
            Some((from, from_scale))
                if (subject - from).abs().cmple(reach(from_scale) + CUT_BEYOND).all() =>
            {
                let scale = from_scale.lerp(scale, ease(1.2));
                let lag = (reach(scale) - LEAST_ROOM).max(Vec2::ZERO);
                (from.lerp(center, ease(pace)).clamp(subject - lag, subject + lag), scale)
            }
            _ => (center, scale),
        });
        let (now, now_scale) = self.view();
        self.is_moving = !self.roaming && (now.distance(center) > 0.2 || (now_scale - scale).abs() > 1.0);
        self.rested = if self.is_moving || !self.is_surveying { 0.0 } else { self.rested + real_seconds };
        self.is_moving |= self.is_surveying && !self.has_settled();
    }

    /// The center for a view of `area` that shows the edge of the map if that is near.
    fn among_the_walls(&self, area: Area, reach: Vec2) -> Vec2 {
        let Some(middle) = self.arena.map(|size| size / 2.0) else { return area.center() };
        let (play, aside) = ((middle + BEYOND_THE_WALLS - reach).max(Vec2::ZERO), area.center() - middle);
        if self.is_racing {
            return middle + aside.clamp(-play, play);
        }
        let (most, short) = (reach * OFF_CENTER, (play - aside.abs()).max(Vec2::ZERO));
        let spare = (reach - area.half_size()).clamp(Vec2::ZERO, most);
        // The pull fades as the edge gets too far off to reach, so that the view never jumps.
        let detour = short.min((3.0 * spare - 2.0 * short).max(Vec2::ZERO)).min(aside.abs());
        middle + (aside + aside.signum() * detour).clamp(-play, play).clamp(aside - most, aside + most)
    }

    /// Whether it has come to rest since the driver paused.
    pub(crate) fn has_settled(&self) -> bool {
        self.rested >= SETTLES_IN
    }

    fn widest(&self) -> f32 {
        match self {
            Self { is_in_a_strip: true, .. } => FARTHEST_IN_A_STRIP,
            Self { has_planes: true, .. } => FARTHEST_AMONG_PLANES,
            Self { is_directed: true, .. } => FARTHEST_TO_SHOW_A_SHOT,
            _ => FARTHEST_TO_SHOW_ALL,
        }
    }

    /// In a fight, what cannot be shown only draws the view a little its way: it would push the subject into a corner.
    fn worth_framing(&self, subject: Vec2, others: impl IntoIterator<Item = Vec2>, window: Vec2) -> Area {
        let own = Area::from_corners(subject, self.ahead.unwrap_or(subject));
        let rival = self.rival.map(|it| (it, self.widest().min(FARTHEST_TO_SHOW_A_SHOT)));
        let points = rival.into_iter().chain(others.into_iter().map(|it| (it, self.widest())));
        points.fold(own, |area, (point, scale)| {
            let (with_it, most) =
                (area.union_point(point), (window / scale - 2.0 * TIGHT_ROOM).max(area.size()));
            match self.is_racing || self.frames_everyone || with_it.size().cmple(most).all() {
                true => with_it,
                false => area.union_point(subject.move_towards(point, LEAN)),
            }
        })
    }

    /// Whether all of `points` are on show in `window`.
    pub(crate) fn shows(&self, points: &[Vec2], window: Rect) -> bool {
        let half = Vec2::new(window.width(), window.height()) / 2.0;
        self.view.is_some_and(|(center, scale)| {
            points.iter().all(|&point| (((point - center).abs() + 0.6) * scale).cmple(half).all())
        })
    }

    /// Follows one car, or with none chosen the first that is still fighting, and the rest as they fit.
    pub(crate) fn follow_fight(
        &mut self,
        moment: Moment,
        chosen: Option<PlayerId>,
        window: Rect,
        real_seconds: f32,
    ) {
        self.arena = Some(moment.setup.arena.size());
        if moment.setup.laps.is_some() {
            let order = moment.shown().running_order(moment.setup);
            let racing = order.iter().find(|&&id| {
                !moment.shown().is_out(id) && moment.shown().finish_time(moment.setup, id).is_none()
            });
            // It stays a moment with a player who has just been put out.
            let was_just_lost = |&id: &PlayerId| {
                moment.shown().is_out(id) && moment.recent(Seconds(2.5)).any(|it| !it.is_out(id))
            };
            let chosen = chosen.or(moment.setup.humans().find(was_just_lost));
            let subject = chosen.or(racing.copied()).unwrap_or(order[0]);
            return self.follow(moment.fighter(subject), moment.road_ahead(subject), window, real_seconds);
        }
        (self.has_gates, self.has_planes) = (moment.setup.target.is_some(), moment.has_planes());
        let was_fighting = |id: PlayerId| moment.recent(Seconds(2.0)).any(|frame| !frame.is_out(id));
        let fighting: Vec<PlayerId> = moment.setup.player_ids().filter(|&id| was_fighting(id)).collect();
        let subject = chosen.or(fighting.first().copied()).unwrap_or(PlayerId(1));
        self.follow(
            moment.fighter(subject),
            fighting.into_iter().map(|id| moment.fighter(id)),
            window,
            real_seconds,
        );
    }

    /// The wheel zooms, and a drag with the middle button or with `also` pans.
    pub(crate) fn obey_mouse(&mut self, arena: &Response, also: PointerButton) {
        let Some((center, scale)) = &mut self.view else { return };
        if arena.hovered() {
            let turned = ops::exp(arena.ctx.input(|input| input.smooth_scroll_delta.y) / 400.0);
            let zoom = (self.zoom * turned).clamp(0.3, 3.0);
            *scale *= zoom / self.zoom;
            self.zoom = zoom;
        }
        if arena.dragged_by(PointerButton::Middle) || arena.dragged_by(also) {
            *center += Vec2::new(-arena.drag_delta().x, arena.drag_delta().y) / *scale;
            self.roaming = true;
        }
    }

    /// The middle of the view, and its points to an inch.
    pub(crate) fn view(&self) -> (Vec2, f32) {
        self.view.unwrap_or((Vec2::ZERO, CLOSEST))
    }

    pub(crate) fn lens(&mut self, painter: &Painter, window: Rect) -> Lens {
        if std::mem::take(&mut self.is_moving) {
            painter.ctx().request_repaint();
        }
        let (center, scale) = self.view();
        Lens { painter: painter.clone(), center, origin: window.center(), scale }
    }
}

impl Moment<'_> {
    /// What a racer has to see: the cars around it, and the next second and a half of road. Nothing in a fight.
    pub(crate) fn road_ahead(&self, id: PlayerId) -> Vec<Vec2> {
        let Some(circuit) = self.setup.circuit() else { return Vec::new() };
        let (at, car) = (self.fighter(id), self.shown().car(id.first_car()));
        let (here, reach) =
            (circuit.locate(car.progress.passed, at), (1.5 * car.speed.inches_a_second()).max(10.0) as i32);
        let company = self
            .setup
            .player_ids()
            .map(|other| self.fighter(other))
            .filter(|other| other.distance(at) < COMPANY);
        company.chain([reach / 2, reach].map(|ahead| circuit.station(here + ahead).at)).collect()
    }
}
