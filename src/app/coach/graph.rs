//! The review's graph: how each side stood, marked with what happened and with the mistakes.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::app::theme::{self, Fade};
use crate::replay::Replay;
use crate::replay::narration::{side_name, tell};
use crate::rules::{Chance, Points, Seconds};
use crate::runner::coach::{Mistake, Standings};
use crate::sim::{Event, Frame, PlayerId};

/// Damage of less in one phase gets no mark.
const WORTH_A_MARK: Points = Points(5);
/// In points: the room for the labels at the left and below, and how near the pointer catches a mark.
const GUTTERS: [f32; 2] = [40.0, 18.0];
const GRAB: f32 = 8.0;

pub(super) struct Graph<'a> {
    pub replay: &'a Replay,
    pub standings: &'a Standings,
    /// The player whose line stands out, and their mistakes.
    pub player: PlayerId,
    pub mistakes: &'a [&'a Mistake],
    pub chosen: usize,
}

/// Something that happened to a side, on its line.
struct Mark<'a> {
    frame: usize,
    side: usize,
    event: &'a Event,
}

impl Graph<'_> {
    /// Returns the mistake that was clicked.
    pub(super) fn show(&self, ui: &mut Ui, height: f32) -> Option<usize> {
        let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        let plot = Rect::from_min_max(whole.min + vec2(GUTTERS[0], 12.0), whole.max - vec2(10.0, GUTTERS[1]));
        let (painter, setup, frames) = (ui.painter(), &self.replay.setup, &self.replay.frames);
        let (own, end) = (self.standings.side_of(setup, self.player), self.replay.last().end().0.max(0.2));
        let x_of = |frame: usize| plot.left() + plot.width() * frames[frame].end().0 / end;
        let at = |frame: usize, side: usize| {
            pos2(x_of(frame), plot.bottom() - plot.height() * self.standings.shares[frame][side].0)
        };
        let color = |side: usize| theme::player_color(setup, self.standings.sides[side]);
        draw_axes(ui, plot, Seconds(end));
        if let Some(chosen) = self.mistakes.get(self.chosen) {
            let across = x_of(*chosen.frames.start())..=x_of(*chosen.frames.end());
            painter.rect_filled(Rect::from_x_y_ranges(across, plot.y_range()), 0, theme::COACH.faded(0.18));
        }
        let every = frames.len().div_ceil(plot.width() as usize).max(1);
        for side in (0..self.standings.sides.len()).filter(|&it| it != own).chain([own]) {
            let points = (0..frames.len()).step_by(every).chain([frames.len() - 1]).map(|it| at(it, side));
            let stroke = if side == own {
                Stroke::new(2.5, color(side))
            } else {
                Stroke::new(1.2, color(side).faded(0.6))
            };
            painter.add(Shape::line(points.collect(), stroke));
        }
        let marks = self.marks();
        marks.iter().for_each(|it| draw_mark(ui, at(it.frame, it.side), it.event, color(it.side)));
        let badges: Vec<Pos2> = self.mistakes.iter().map(|it| pos2(x_of(it.moment), plot.top())).collect();
        for (index, (&badge, mistake)) in badges.iter().zip(self.mistakes).enumerate() {
            painter.line_segment([badge, at(mistake.moment, own)], (1.0, theme::COACH.faded(0.6)));
            super::badge(painter, badge, index, index == self.chosen);
        }

        let pointer = response.hover_pos().filter(|it| plot.x_range().contains(it.x))?;
        let frame = frames
            .partition_point(|it| it.end().0 < end * (pointer.x - plot.left()) / plot.width())
            .min(frames.len() - 1);
        painter.vline(x_of(frame), plot.y_range(), (1.0, theme::QUIET));
        let shares = self.standings.sides.iter().zip(&self.standings.shares[frame]);
        let mut lines: Vec<String> =
            shares.map(|(&side, share)| format!("{} {share}", side_name(setup, side))).collect();
        lines.insert(0, frames[frame].end().to_string());
        let near = marks.iter().filter(|it| (x_of(it.frame) - pointer.x).abs() <= GRAB / 2.0).take(3);
        lines.extend(near.map(|it| tell(&frames[it.frame].cast(setup), it.event).words));
        let is_clicked = response.on_hover_text_at_pointer(lines.join("\n")).clicked();
        badges.iter().position(|it| is_clicked && (it.x - pointer.x).abs() <= 2.0 * GRAB)
    }

    fn marks(&self) -> Vec<Mark<'_>> {
        let (setup, mut all) = (&self.replay.setup, Vec::new());
        for (index, frame) in self.replay.frames.iter().enumerate() {
            all.extend(setup.player_ids().filter_map(|player| {
                Some(Mark {
                    frame: index,
                    side: self.standings.side_of(setup, player),
                    event: biggest(frame, player)?,
                })
            }));
        }
        all
    }
}

fn biggest(frame: &Frame, player: PlayerId) -> Option<&Event> {
    let own = || frame.events_of(player);
    let is_hurt = own().map(Event::lost).sum::<Points>() >= WORTH_A_MARK;
    own()
        .find(|it| matches!(it, Event::KnockedOut { .. }))
        .or_else(|| own().find(|it| matches!(it, Event::TookGate { .. } | Event::Lapped { .. })))
        .or_else(|| own().filter(|_| is_hurt).max_by_key(|it| it.lost()))
}

/// A cross for a knockout, a ring for a gate or a lap, and a dot for damage.
fn draw_mark(ui: &Ui, at: Pos2, event: &Event, color: Color32) {
    let painter = ui.painter();
    match event {
        Event::KnockedOut { .. } => {
            painter.extend(
                [vec2(5.0, 5.0), vec2(5.0, -5.0)]
                    .map(|arm| Shape::line_segment([at - arm, at + arm], (2.5, theme::TEXT))),
            );
        }
        Event::Damaged { .. } => drop(painter.circle(at, 3.0, theme::danger(), (1.0, theme::NIGHT))),
        _ => drop(painter.circle(at, 4.0, theme::NIGHT, (1.8, color))),
    }
}

fn draw_axes(ui: &Ui, plot: Rect, end: Seconds) {
    let (painter, font) = (ui.painter(), theme::plain(11.5));
    painter.rect_filled(plot, 0, theme::WELL);
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let y = plot.bottom() - plot.height() * share;
        painter.hline(plot.x_range(), y, (1.0, theme::QUIET.faded(if share == 0.5 { 0.5 } else { 0.15 })));
        painter.text(
            pos2(plot.left() - 6.0, y),
            Align2::RIGHT_CENTER,
            Chance(share),
            font.clone(),
            theme::QUIET,
        );
    }
    let step = [1.0, 2.0, 5.0, 10.0, 30.0, 60.0].into_iter().find(|it| end.0 / it <= 14.0).unwrap_or(300.0);
    for time in (0..).map(|it| it as f32 * step).take_while(|&it| it <= end.0) {
        let at = pos2(plot.left() + plot.width() * time / end.0, plot.bottom() + 3.0);
        painter.text(at, Align2::CENTER_TOP, Seconds(time), font.clone(), theme::QUIET);
    }
}
