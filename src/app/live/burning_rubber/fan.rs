//! A turn on the track: the fan of places that the car can reach, its plot, and where its rivals now are.

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, PointerButton, Rect, Response, Shape, Stroke, StrokeKind, vec2};

use crate::app::live::Live;
use crate::app::live::ghost_path::draw_ghost;
use crate::app::live::labels::Labels;
use crate::app::theme::{self, Fade};
use crate::app::view::{Lens, brackets};
use crate::replay::narration::{body_name, name};
use crate::rules::rubber::{self, Course, Grade, Mode, Plot};
use crate::rules::{Build, Pose, Way};
use crate::sim::{Body, Choice, Counter, CounterKind, Placement, Prompt, Snapshot};

/// How far from its path, in inches, a click still lays mines.
const WITHIN_REACH: f32 = 2.0;

/// A plot, where its dot is, and what would come of it.
struct Reach {
    plot: Plot,
    at: Vec2,
    course: Course,
    obstacle: Option<(Body, f32)>,
    /// The worst that it drives over.
    hazard: Option<CounterKind>,
}

impl Reach {
    fn new(now: &Snapshot, prompt: &Prompt, plot: Plot) -> Option<Self> {
        let (course, from) = (prompt.wheel.course(plot)?, now.car(prompt.car).place.pose.at);
        // A turn on the spot goes nowhere, so its dot only points the way.
        let is_on_the_spot = plot.clicks != 0 && prompt.wheel.intended(plot) == Vec2::ZERO;
        let at = from
            + if is_on_the_spot { course.heading.direction() * 0.65 } else { prompt.wheel.intended(plot) };
        let hazard = now
            .driven_over(prompt.car, course)
            .max_by_key(|&kind| (kind.is_a_trap(), kind == CounterKind::Oil));
        let grade =
            course.grade.max(if hazard == Some(CounterKind::Oil) { Grade::Skid } else { Grade::Safe });
        Some(Self {
            plot,
            at,
            course: Course { grade, ..course },
            obstacle: now.obstacle(prompt.car, course),
            hazard,
        })
    }

    /// Turns that fail are shown for two clicks past the last that holds.
    fn all(now: &Snapshot, prompt: &Prompt) -> Vec<Self> {
        let wheel = prompt.wheel;
        let is_shown = |plot: &Plot| match wheel.mode {
            Mode::Driving if plot.units == 0 => plot.clicks == 0 || wheel.speed() == 0,
            Mode::Driving if wheel.speed() == 0 => plot.clicks.abs() < wheel.yellow.max(1),
            Mode::Driving | Mode::Skidding => {
                plot.clicks.abs() <= wheel.yellow + 1 && (plot.units > 0 || plot.clicks == 0)
            }
            _ => true,
        };
        wheel
            .options()
            .map(|it| it.0)
            .filter(is_shown)
            .filter_map(|plot| Self::new(now, prompt, plot))
            .collect()
    }

    fn is_clear(&self) -> bool {
        self.obstacle.is_none() && !self.hazard.is_some_and(CounterKind::is_a_trap)
    }

    fn color(&self) -> Color32 {
        match self.course.grade {
            Grade::Safe if self.is_clear() => theme::good(),
            Grade::Skid if self.is_clear() => theme::caution(),
            _ => theme::danger(),
        }
    }

    /// A full dot is safe, a ring skids, and a cross is a crash, a trap or a wipe-out.
    fn draw(&self, lens: &Lens) {
        let (at, color) = (lens.screen(self.at), self.color().faded(0.85));
        lens.painter.extend(match self.course.grade {
            Grade::Safe if self.is_clear() => vec![Shape::circle_filled(at, 3.2, color)],
            Grade::Skid if self.is_clear() => {
                vec![Shape::circle_stroke(at, 3.0, Stroke::new(1.3, color))]
            }
            _ => [vec2(3.0, 3.0), vec2(3.0, -3.0)]
                .map(|arm| Shape::line_segment([at - arm, at + arm], (1.5, color)))
                .to_vec(),
        });
    }
}

impl Live {
    /// A drag or a click plots, and a click on the plot makes the move. After the move, a click lays mines.
    pub(in crate::app::live) fn plot_with_mouse(&mut self, arena: &Response, lens: &Lens) {
        let is_dragging = arena.dragged_by(PointerButton::Primary);
        self.change_turns(|turns| turns.is_dragging = is_dragging);
        let pointer = arena.interact_pointer_pos().filter(|_| is_dragging || arena.clicked());
        let (Some(prompt), Some(plot), Some(at)) =
            (self.prompt(), self.plot(), pointer.map(|it| lens.map(it)))
        else {
            return;
        };
        let now = self.session.now();
        if let Some(from) = prompt.moved_from {
            let weapons = &now.setup.vehicle(prompt.car).weapons;
            let mines = prompt
                .droppers
                .iter()
                .find(|it| weapons[it.0].traits.payload.is_some_and(|payload| payload.kind.is_a_trap()));
            let to = now.car(prompt.car).place.pose.at;
            if let Some(&weapon) = mines.filter(|_| {
                arena.clicked() && at.distance(from) + at.distance(to) < from.distance(to) + WITHIN_REACH
            }) {
                self.choose(Choice::Lay { weapon, at: Some(at) });
            }
            return;
        }
        let nearest = Reach::all(now, prompt)
            .into_iter()
            .min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)));
        match nearest.map(|it| (Plot { end_over_end: plot.end_over_end, ..it.plot }, it.at.distance(at))) {
            Some((chosen, ..0.8)) if chosen == plot && arena.clicked() => self.go(),
            Some((chosen, _)) => self.set_plot(Some(chosen)),
            None => {}
        }
    }

    /// Those that have been laid in this round, which no frame has yet.
    pub(in crate::app::live) fn counters_of_the_turn(&self) -> Vec<Counter> {
        let now = self.prompt().map(|_| self.session.now());
        now.iter().flat_map(|now| now.counters().iter().filter(|it| it.laid == now.tick())).cloned().collect()
    }

    /// Drawn over the walls, and beside the cars, which stand where the round began.
    pub(in crate::app::live) fn draw_turn(&self, lens: &Lens) {
        let Some((prompt, plot)) = self.prompt().zip(self.plot()) else { return };
        let (now, moment) = (self.session.now(), self.visible.at(&self.playhead));
        let own = now.car(prompt.car);
        if let Some(course) = prompt.wheel.course(plot).filter(|_| prompt.moved_from.is_none()) {
            let start = Pose::new(own.place.pose.at, course.heading);
            for fall in own.dice_car.falls() {
                let piece =
                    Rect::from_center_size(lens.screen(fall.point(start, course.vector)), vec2(8.0, 8.0));
                lens.painter.rect_stroke(piece, 1, (1.5, theme::TEXT), StrokeKind::Middle);
            }
        }
        let dashes = |from: Vec2, to: Vec2, color: Color32| {
            lens.painter.extend(Shape::dashed_line(
                &[lens.screen(from), lens.screen(to)],
                Stroke::new(1.2, color),
                4.0,
                5.0,
            ));
        };
        for car in now.state().cars.iter() {
            let (began, pose, color) = (moment.pose(car.id), car.place.pose, moment.color(car.id));
            if began.at.distance(pose.at) > 0.3 {
                lens.line(began.at, pose.at, 0.05, color.faded(0.35));
                draw_ghost(lens, Placement::new(Build::default(), pose), color, false);
            } else if car.id != prompt.car {
                dashes(pose.at, pose.at + car.dice_car.vector, color.faded(0.35));
            }
        }
        let (from, color) = (now.car(prompt.car).place.pose.at, moment.color(prompt.car));
        let Some(reach) = Reach::new(now, prompt, plot).filter(|_| prompt.moved_from.is_none()) else {
            return;
        };
        let is_on_the_map =
            |it: &&Reach| it.at.cmpgt(Vec2::ZERO).all() && it.at.cmplt(now.setup.arena.size()).all();
        Reach::all(now, prompt).iter().filter(is_on_the_map).for_each(|it| it.draw(lens));
        let marker = lens.screen(from + prompt.wheel.vector);
        let diamond =
            [vec2(0.0, -8.0), vec2(8.0, 0.0), vec2(0.0, 8.0), vec2(-8.0, 0.0)].map(|corner| marker + corner);
        lens.painter.add(Shape::closed_line(diamond.to_vec(), Stroke::new(1.5, color)));
        let end = from + reach.course.vector * reach.obstacle.map_or(1.0, |it| it.1);
        lens.painter.line_segment([lens.screen(from), lens.screen(end)], Stroke::new(3.0, reach.color()));
        lens.painter.circle_stroke(lens.screen(reach.at), 6.5, Stroke::new(2.0, theme::TEXT));
        draw_ghost(
            lens,
            Placement::new(Build::default(), Pose::new(end, reach.course.heading)),
            reach.color(),
            false,
        );
        if reach.obstacle.is_none() {
            dashes(end, end + reach.course.vector, theme::TEXT.faded(0.6));
        }
    }

    /// Drawn over the cars.
    pub(in crate::app::live) fn label_turn(&self, lens: &Lens, labels: &mut Labels) {
        let Some((prompt, plot)) = self.prompt().zip(self.plot()) else { return };
        let now = self.session.now();
        if let Some(reach) = Reach::new(now, prompt, plot).filter(|_| prompt.moved_from.is_none()) {
            let is_steered = plot.clicks != 0 && matches!(prompt.wheel.mode, Mode::Driving | Mode::Skidding);
            let words = [
                Some(format!("{} mph", 10 * rubber::units(reach.course.vector))),
                is_steered
                    .then(|| format!("turn {}° {}", 15 * plot.clicks.abs(), Way::of(plot.clicks as f32))),
                Some(reach.obstacle.map_or(reach.course.grade.to_string(), |it| {
                    format!("hits {}", body_name(&now.cast(), it.0))
                })),
                reach.hazard.map(|kind| match kind {
                    CounterKind::Debris | CounterKind::Obstacle => format!("{kind} will turn it a click"),
                    _ => format!("over {kind}"),
                }),
            ];
            Reach::all(now, prompt).iter().for_each(|it| labels.keep_clear(lens.screen(it.at)));
            labels.put(
                lens,
                lens.screen(reach.at),
                &words.into_iter().flatten().collect::<Vec<_>>().join(" · "),
                reach.color(),
            );
        }
        for aim in self.aims(prompt).iter().filter(|aim| aim.hit_dice > 0) {
            let (at, color) = (
                lens.screen(now.car(aim.target).place.pose.at),
                theme::player_color(&now.setup, aim.target.first_player()),
            );
            brackets(&lens.painter, at, (lens.scale * 0.68).max(12.0), color);
            labels.put(
                lens,
                at,
                &format!("{} · in your sights", name(&now.setup, aim.target.first_player())),
                color,
            );
        }
    }
}
