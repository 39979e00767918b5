//! The log: the latest news in plain words, or, opened, every event with its dice.

use bevy_egui::egui::{self, Align2, Rect, RichText, Ui, pos2, vec2};

use super::dice::draw_pips;
use crate::app::overlap;
use crate::app::theme::{self, MARGIN, plain};
use crate::app::view::Moment;
use crate::app::widgets::{fitted, panel_painter, slanted};
use crate::replay::narration;
use crate::replay::narration::{Telling, Weight, tell};
use crate::rules::Seconds;
use crate::sim::{Cast, Event};
use std::cmp::Reverse;

const NEWS_LASTS: Seconds = Seconds(3.0);
/// How far back the open log goes; `fishtail log` prints it all.
const LOG_REACHES: Seconds = Seconds(30.0);
const WIDTH: f32 = 400.0;
const NEWS_WIDTH: f32 = 560.0;

pub(crate) fn log(ui: &Ui, moment: Moment, open: bool) {
    if open { full_log(ui, moment) } else { news(ui, moment) }
}

fn news(ui: &Ui, moment: Moment) {
    let frames = moment.recent(NEWS_LASTS).filter(|frame| frame.beat() <= moment.shown().beat());
    let lines = frames
        .rev()
        .flat_map(|frame| narration::news(moment.setup, frame).into_iter().map(move |it| (frame, it)));
    // The latest of the biggest. A small hit is told well enough by the figure beside its car.
    if let Some((frame, line)) =
        lines.filter(|it| it.1.weight > Weight::Small).min_by_key(|it| Reverse(it.1.weight))
    {
        let mut painter = ui.painter().clone();
        painter.set_opacity((frame.end() + NEWS_LASTS - moment.playhead.time).0.clamp(0.0, 1.0));
        let (at, backing) = (pos2(MARGIN + 12.0, 68.0), painter.add(egui::Shape::Noop));
        let text = fitted(
            &painter,
            at,
            Align2::LEFT_CENTER,
            &line.words,
            if line.weight >= Weight::Big { theme::bold(12.5) } else { plain(12.0) },
            theme::TEXT,
            NEWS_WIDTH,
        );
        let strip = Rect::from_min_max(pos2(MARGIN, at.y - 10.0), pos2(text.right() + 8.0, at.y + 10.0));
        let thinning = panel_painter(ui, strip).opacity();
        painter.set(backing, slanted(strip, theme::SMOKED.gamma_multiply(thinning), egui::Stroke::NONE));
        let color = theme::color_of(&frame.cast(moment.setup), line.who);
        painter.add(slanted(strip.with_max_x(strip.left() + 3.0), color, egui::Stroke::NONE));
    }
}

fn full_log(ui: &Ui, moment: Moment) {
    let played = &moment.frames[..=moment.index_of(moment.shown())];
    let frames = played[played.partition_point(|frame| frame.end() + LOG_REACHES < moment.shown().end())..]
        .iter()
        .filter(|frame| !frame.events.is_empty());
    let log = egui::Area::new("log".into()).fixed_pos(pos2(MARGIN, 60.0)).show(ui.ctx(), |area| {
        theme::panel().inner_margin(10).show(area, |area| {
            let height = ui.max_rect().height() - 330.0;
            area.set_min_size(vec2(WIDTH, height));
            area.set_max_width(WIDTH);
            area.spacing_mut().item_spacing.y = 2.0;
            egui::ScrollArea::vertical().max_height(height).auto_shrink(false).stick_to_bottom(true).show(
                area,
                |list| {
                    for frame in frames {
                        list.add_space(4.0);
                        list.label(
                            RichText::new(format!("{:.1} s", frame.start.0))
                                .font(theme::bold(11.0))
                                .color(theme::QUIET),
                        );
                        for event in &frame.events {
                            log_entry(list, &frame.cast(moment.setup), event);
                        }
                    }
                },
            );
        });
    });
    overlap::add_panel(ui.ctx(), log.response.rect);
}

/// An event in its car's color, over its dice.
pub(crate) fn log_entry(ui: &mut Ui, cast: &Cast, event: &Event) {
    let Telling { words, dice } = tell(cast, event);
    ui.label(RichText::new(words).size(12.5).color(theme::color_of(cast, event.who())));
    if let Some(dice) = dice {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().interact_size.y = 0.0;
            for (roll, &face) in
                event.roll().into_iter().flat_map(|roll| roll.faces.iter().map(move |it| (roll, it)))
            {
                let (rect, _) = ui.allocate_exact_size(vec2(18.0, 18.0), egui::Sense::hover());
                draw_pips(
                    ui.painter(),
                    rect,
                    face,
                    if roll.passed() { theme::TEXT } else { theme::danger() },
                );
            }
            ui.label(RichText::new(dice).size(11.0).weak());
        });
    }
}
