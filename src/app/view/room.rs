//! The room that is left on the screen for words, among the cars, blocks and tornadoes, the panels and the words already there.

use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};

use super::{Lens, Moment};
use crate::app::overlap;
use crate::rules::Seconds;
use crate::sim::Event;

/// Up first, then down and to the sides.
const WAYS: [Vec2; 8] = [
    vec2(0.0, -1.0),
    vec2(0.0, 1.0),
    vec2(1.0, 0.0),
    vec2(-1.0, 0.0),
    vec2(0.8, -1.0),
    vec2(-0.8, -1.0),
    vec2(0.8, 1.0),
    vec2(-0.8, 1.0),
];
const STEP: f32 = 15.0;
/// In inches. Words keep off a wall that is this short, which they could hide.
const BLOCK_HALF: f32 = 2.0;

pub(crate) struct Room {
    screen: Rect,
    taken: Vec<Rect>,
}

impl Room {
    pub(crate) fn new(lens: &Lens, moment: Moment) -> Self {
        let (ctx, mut taken) = (lens.painter.ctx(), bodies(lens, moment));
        let screen = lens.painter.clip_rect().intersect(ctx.viewport_rect());
        taken.retain(|it| it.intersects(screen));
        overlap::add_cars(ctx, &taken);
        taken.extend(overlap::panels(ctx));
        let blocks = moment.setup.arena.walls.iter().filter(|it| it.half.max_element() < BLOCK_HALF);
        let blocks = blocks.map(|it| Rect::from_points(&it.corners().map(|corner| lens.screen(corner))));
        let funnels =
            moment.frame().tornadoes.iter().map(|it| lens.rect(it.at, bevy::math::Vec2::splat(1.2)));
        taken.extend(blocks.chain(funnels).filter(|it| it.intersects(screen)));
        let mut room = Self { screen: screen.shrink(6.0), taken };
        // While the game runs, labels that dodged each shot would never keep still.
        if moment.playhead.paused {
            lines_of_fire(moment).for_each(|ends| room.keep_clear_between(ends.map(|it| lens.screen(it))));
        }
        room
    }

    fn keep_clear_between(&mut self, [from, to]: [Pos2; 2]) {
        let steps = (from.distance(to) / STEP).clamp(1.0, 40.0) as u8;
        (0..steps).for_each(|step| self.keep_clear(from.lerp(to, f32::from(step) / f32::from(steps))));
    }

    pub(crate) fn take(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    pub(crate) fn keep_clear(&mut self, point: Pos2) {
        self.take(Rect::from_center_size(point, Vec2::splat(10.0)));
    }

    pub(crate) fn is_free(&self, rect: Rect) -> bool {
        !self.taken.iter().any(|taken| taken.intersects(rect))
    }

    /// Takes the free place of that size that is nearest to `anchor`, with a gap from it of between `near` and `far`.
    pub(crate) fn take_beside(&mut self, anchor: Pos2, size: Vec2, [near, far]: [f32; 2]) -> Option<Rect> {
        let (inside, anchor) = (self.screen.shrink2(size / 2.0), self.screen.clamp(anchor));
        let gaps = (0u8..).map(|ring| near + STEP * f32::from(ring)).take_while(|&gap| gap <= far);
        let nudges = gaps.flat_map(|gap| WAYS.map(|way| (size / 2.0 + Vec2::splat(gap)) * way));
        let mut places = nudges.map(|it| Rect::from_center_size(inside.clamp(anchor + it), size));
        places.find(|&it| self.is_free(it)).inspect(|it| self.take(it.expand(1.0)))
    }
}

/// Those of the shots that are still on show.
fn lines_of_fire(moment: Moment) -> impl Iterator<Item = [bevy::math::Vec2; 2]> {
    let events = moment.recent(Seconds(0.3)).flat_map(|frame| &frame.events);
    events.filter_map(move |event| match *event {
        Event::Fired { car, target, .. } => Some([moment.pose(car).at, moment.place_of(target)]),
        Event::Hurled { player, at, .. } => Some([moment.spot_of(player), at]),
        _ => None,
    })
}

/// Every car, and everyone on foot.
pub(crate) fn bodies(lens: &Lens, moment: Moment) -> Vec<Rect> {
    let cars = moment.setup.car_ids().flat_map(|car| moment.place(car).footprints());
    let cars = cars.map(|it| Rect::from_points(&it.corners().map(|corner| lens.screen(corner))).expand(3.0));
    let afoot = moment.shown().people.iter().filter(|it| it.walker().is_some());
    let figure = Vec2::splat(lens.scale / 2.0);
    cars.chain(afoot.map(|it| Rect::from_center_size(lens.screen(moment.spot_of(it.id)), figure))).collect()
}
