//! The timeline: a bar to scrub, marked with what is worth seeing, and the dice behind each mark.

use std::cmp::Reverse;

use bevy_egui::egui::{
    self, Align2, Color32, Painter, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2,
};

use super::Theater;
use crate::app::{hud, theme, widgets};
use crate::replay::narration::tell;
use crate::rules::Seconds;
use crate::rules::rubber::Grade;
use crate::sim::{Event, Frame, Play, PlayerId, Trouble};

/// How near, in points, the pointer has to be to catch a mark.
const GRAB: f32 = 6.0;
/// The room that a mark keeps to itself.
const MARK_WIDTH: f32 = 10.0;

/// From least to most worth seeing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Hit,
    Crash,
    Ram,
    Knockout,
}

/// The biggest thing that happened in one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Highlight {
    pub frame: usize,
    /// An index into the frame's events.
    event: usize,
    pub kind: Kind,
    pub player: Option<PlayerId>,
    pub other: Option<PlayerId>,
}

impl Highlight {
    pub(super) fn all_in(frames: &[Frame]) -> Vec<Self> {
        let in_frame = |(frame, all): (usize, &Frame)| {
            let highlights = all.events.iter().enumerate().filter_map(|(event, what)| {
                let (kind, other) = match *what {
                    _ if let Some((target, Some(_))) = what.shot()
                        && let Some(other) = target.who() =>
                    {
                        (Kind::Hit, Some(other))
                    }
                    Event::Befell { trouble: Trouble::Engulfed, .. } => (Kind::Hit, None),
                    Event::Collided { with, .. } if let Some(other) = with.who() => (Kind::Ram, Some(other)),
                    Event::Collided { .. } | Event::Crashed { .. } | Event::Fishtailed { .. } => {
                        (Kind::Crash, None)
                    }
                    Event::Played { play: Play::Graded { grade: Grade::WipeOut }, .. } => (Kind::Crash, None),
                    Event::KnockedOut { .. } => (Kind::Knockout, None),
                    _ => return None,
                };
                Some(Self {
                    frame,
                    event,
                    kind,
                    player: all.player_of(what.who()),
                    other: other.and_then(|it| all.player_of(it)),
                })
            });
            highlights.rev().max_by_key(|highlight| highlight.kind)
        };
        frames.iter().enumerate().filter_map(in_frame).collect()
    }
}

/// Which marks to draw, given their kinds and places: every knockout, and others where no greater or earlier one is.
fn uncrowded(marks: Vec<(Kind, f32)>) -> Vec<usize> {
    let (mut order, mut shown) = (Vec::from_iter(0..marks.len()), Vec::<usize>::new());
    order.sort_by_key(|&index| Reverse(marks[index].0));
    for index in order {
        let (kind, x) = marks[index];
        if kind == Kind::Knockout || shown.iter().all(|&it| (marks[it].1 - x).abs() >= MARK_WIDTH) {
            shown.push(index);
        }
    }
    shown
}

impl Theater {
    /// `track` is the bar itself; the marks stand above it.
    pub(super) fn show_timeline(&mut self, ui: &Ui, track: Rect) {
        let (painter, end) = (ui.painter(), self.replay.last().end().0.max(0.01));
        let x_of = |time: Seconds| track.left() + track.width() * (time.0 / end).min(1.0);
        widgets::bar(painter, track, self.playhead.time.0 / end, theme::ACCENT);
        painter.circle_filled(pos2(x_of(self.playhead.time), track.center().y), 7.0, theme::TEXT);

        let row = Rect::from_x_y_ranges(track.x_range().expand(GRAB), track.top() - 24.0..=track.top() - 5.0);
        let marks: Vec<Pos2> = self
            .highlights
            .iter()
            .map(|it| pos2(x_of(self.replay.frames[it.frame].end()), row.center().y))
            .collect();
        let shown = uncrowded(self.highlights.iter().zip(&marks).map(|(it, at)| (it.kind, at.x)).collect());
        for (highlight, at) in shown.into_iter().map(|index| (&self.highlights[index], marks[index])) {
            draw_mark(
                painter,
                at,
                highlight.kind,
                highlight.player.map_or(theme::QUIET, |it| theme::player_color(&self.replay.setup, it)),
            );
        }

        let handle =
            ui.interact(track.expand2(vec2(10.0, 5.0)), ui.id().with("scrub"), Sense::CLICK | Sense::DRAG);
        if let Some(pointer) = handle.interact_pointer_pos() {
            self.seek(Seconds(end * (pointer.x - track.left()) / track.width()));
        }
        let response = widgets::hotspot(ui, row, "marks");
        let distance = |index: &usize| {
            response.hover_pos().map_or(f32::MAX, |pointer| (marks[*index].x - pointer.x).abs())
        };
        let pointed = (0..marks.len())
            .filter(|index| distance(index) <= GRAB)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(index) = pointed {
            let Highlight { frame, event, .. } = self.highlights[index];
            let words = tell(
                &self.replay.frames[frame].cast(&self.replay.setup),
                &self.replay.frames[frame].events[event],
            )
            .words;
            if response.on_hover_text_at_pointer(words).clicked() {
                self.inspect(index);
            }
        }
    }

    /// Everything that happened in the inspected highlight's phase, with its dice and modifiers.
    pub(super) fn show_inspected(&self, ctx: &egui::Context, corner: Pos2) {
        let Some(frame) = self.inspected.map(|index| &self.replay.frames[self.highlights[index].frame])
        else {
            return;
        };
        egui::Area::new(egui::Id::new(("inspected", frame.phase.0)))
            .pivot(Align2::RIGHT_BOTTOM)
            .fixed_pos(corner)
            .show(ctx, |ui| {
                theme::panel().inner_margin(12).show(ui, |ui| {
                    ui.set_width(330.0);
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.label(RichText::new(format!("At {:.1} s", frame.end().0)).font(theme::bold(13.0)));
                    egui::ScrollArea::vertical().max_height(330.0).min_scrolled_height(330.0).show(
                        ui,
                        |ui| {
                            for event in frame.events.iter().filter(|event| {
                                !matches!(event, Event::Maneuvered { .. } | Event::SpeedChanged { .. })
                            }) {
                                hud::log_entry(ui, &frame.cast(&self.replay.setup), event);
                            }
                        },
                    );
                });
            });
    }
}

/// Each kind has a shape of its own: a tick, a ring, a diamond and a cross.
fn draw_mark(painter: &Painter, at: Pos2, kind: Kind, color: Color32) {
    let stroke = Stroke::new(2.0, color);
    let shapes = match kind {
        Kind::Hit => vec![Shape::vline(at.x, at.y - 4.0..=at.y + 4.0, stroke)],
        Kind::Crash => vec![Shape::circle_stroke(at, 3.5, Stroke::new(1.5, color))],
        Kind::Ram => {
            let corners = [vec2(0.0, -7.0), vec2(5.0, 0.0), vec2(0.0, 7.0), vec2(-5.0, 0.0)];
            vec![Shape::convex_polygon(corners.map(|corner| at + corner).to_vec(), color, Stroke::NONE)]
        }
        Kind::Knockout => [vec2(6.0, 6.0), vec2(6.0, -6.0)]
            .map(|arm| Shape::line_segment([at - arm, at + arm], (3.0, color)))
            .to_vec(),
    };
    painter.extend(shapes);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowded_mark_gives_way_to_a_greater_one_but_a_knockout_never_does() {
        use Kind::{Hit, Knockout, Ram};
        let marks =
            vec![(Hit, 0.0), (Ram, 4.0), (Hit, 30.0), (Hit, 33.0), (Knockout, 60.0), (Knockout, 61.0)];
        assert_eq!(uncrowded(marks), [4, 5, 1, 2]);
    }
}
