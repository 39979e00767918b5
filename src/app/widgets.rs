//! The few shapes that every screen is built from.

use bevy_egui::egui::{
    self, Align2, Color32, Context, FontId, LayerId, Painter, Pos2, Rect, Response, RichText, Sense, Stroke,
    StrokeKind, Ui, UiBuilder, Vec2, vec2,
};
use egui_plot::{GridInput, GridMark, Plot};

use super::keys::{Legend, spell};
use super::overlap;
use super::theme::{self, Fade, bold};

/// The whole window, behind any dialog.
pub(crate) fn backdrop(ctx: &Context) -> Ui {
    Ui::new(
        ctx.clone(),
        "backdrop".into(),
        UiBuilder::new().layer_id(LayerId::background()).max_rect(ctx.viewport_rect()),
    )
}

/// A panel in the middle of the screen, over a shade that takes the clicks meant for anything behind it.
pub(super) fn dialog<R>(ctx: &Context, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let modal = egui::Modal::new(name.to_owned().into()).frame(theme::panel().inner_margin(24));
    let shown = modal.backdrop_color(theme::shadow(0.43)).show(ctx, |ui| {
        ui.set_width(width);
        contents(ui)
    });
    shown.inner
}

/// A question with a yes and a Cancel. `None` until it is answered.
pub(crate) fn ask(ctx: &Context, heading: &str, yes: &str, contents: impl FnOnce(&mut Ui)) -> Option<bool> {
    dialog(ctx, yes, 420.0, |ui| {
        ui.heading(heading);
        contents(ui);
        let answers = ui
            .horizontal(|ui| [yes, "Cancel"].map(|label| button(ui, label, vec2(120.0, 36.0)).clicked()))
            .inner;
        let agreed = answers[0] || (!answers[1] && ui.input(|input| input.key_pressed(egui::Key::Enter)));
        (agreed || answers[1]).then_some(agreed)
    })
}

/// A panel in the bottom left corner, which leaves the arena in view.
pub(super) fn corner_dialog(ctx: &Context, name: &str, width: f32, contents: impl FnOnce(&mut Ui)) {
    egui::Area::new(name.to_owned().into())
        .anchor(Align2::LEFT_BOTTOM, [theme::MARGIN, -theme::MARGIN])
        .show(ctx, |ui| {
            theme::panel().show(ui, |ui| {
                ui.set_width(width);
                contents(ui);
            });
        });
}

/// A plot that the mouse cannot move.
pub(super) fn still_plot<'a>(name: &str) -> Plot<'a> {
    let plot =
        Plot::new(name).allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    plot.allow_axis_zoom_drag(false).grid_color(theme::QUIET.faded(0.5))
}

/// A plot labels only marks that claim to be far apart, so these do.
pub(crate) fn every(step: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |input| {
        let marks = (input.bounds.0 / step).ceil() as i32..=(input.bounds.1 / step).floor() as i32;
        marks.map(|mark| GridMark { value: f64::from(mark) * step, step_size: 10.0 * step }).collect()
    }
}

/// A bar for work in the background, with a button that stops it. Says whether that was clicked.
pub(crate) fn progress(ui: &mut Ui, fraction: f32, width: f32) -> bool {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 10.0), Sense::hover());
    bar(ui.painter(), rect, fraction, theme::ACCENT);
    ui.button("Stop").clicked()
}

/// The button that a screen most wants pressed.
pub(super) fn main_button(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    let text = RichText::new(spell(ui.ctx(), label))
        .font(theme::loud((size.y * 0.42).max(15.0)))
        .color(theme::NIGHT);
    let response = ui.add_sized(size, egui::Button::new(text).fill(theme::ACCENT));
    // A gamepad starts here.
    if Legend::of(ui.ctx()).is_gamepad && ui.is_enabled() && ui.memory(|it| it.focused().is_none()) {
        response.request_focus();
    }
    response
}

pub(crate) fn button(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    ui.add_sized(size, egui::Button::new(RichText::new(label).size(15.0)))
}

/// Senses the mouse but never takes keyboard focus, which would turn Space and Tab into clicks.
pub(super) fn hotspot(ui: &Ui, rect: Rect, id: impl egui::AsIdSalt) -> Response {
    ui.interact(rect, ui.id().with(id), Sense::CLICK)
}

/// A rectangle that leans forward, as all of the HUD does.
pub(super) fn slanted(rect: Rect, fill: Color32, stroke: Stroke) -> egui::Shape {
    let lean = vec2((rect.height() * 0.09).clamp(1.2, 5.0), 0.0);
    let corners = [
        rect.left_top() + lean,
        rect.right_top() + lean,
        rect.right_bottom() - lean,
        rect.left_bottom() - lean,
    ];
    egui::Shape::convex_polygon(corners.into(), fill, stroke)
}

/// Dark, with a stripe of color down its left unless that is the plain `EDGE`.
pub(super) fn backing(painter: &Painter, rect: Rect, stripe: Color32) {
    painter.add(slanted(rect, theme::SMOKED, Stroke::NONE));
    if stripe != theme::EDGE {
        painter.add(slanted(rect.with_max_x(rect.left() + 3.0), stripe, Stroke::NONE));
    }
}

/// A bar of ten cells. The last that is lit may be lit in part.
pub(super) fn cells(painter: &Painter, rect: Rect, fraction: f32, color: Color32) {
    let pitch = (rect.width() + 2.0) / 10.0;
    for cell in (0u8..10).map(f32::from) {
        let place = Rect::from_min_size(rect.min + vec2(pitch * cell, 0.0), vec2(pitch - 2.0, rect.height()));
        painter.add(slanted(
            place,
            theme::EDGE.lerp_to_gamma(color, (fraction * 10.0 - cell).clamp(0.0, 1.0)),
            Stroke::NONE,
        ));
    }
}

/// For the backing of a part of the HUD. Labels keep clear of it, and it lets a car show through.
pub(super) fn panel_painter(ui: &Ui, rect: Rect) -> Painter {
    let mut painter = ui.painter().clone();
    if overlap::add_panel(ui.ctx(), rect) {
        painter.multiply_opacity(0.7);
    }
    painter
}

/// A HUD panel, which also keeps the mouse from the arena behind it.
pub(crate) fn plate(ui: &Ui, rect: Rect, edge: Color32) -> Response {
    backing(&panel_painter(ui, rect), rect, edge);
    ui.interact(rect, ui.id().with((rect.min.x as i32, rect.min.y as i32)), Sense::CLICK | Sense::DRAG)
}

/// The backing of a picture that can be chosen.
pub(super) fn tile(painter: &Painter, rect: Rect, is_chosen: bool, is_hovered: bool) {
    let fill = if is_hovered { theme::EDGE } else { theme::WELL };
    painter.rect(
        rect,
        theme::ROUNDING,
        fill,
        (2.0, if is_chosen { theme::ACCENT } else { fill }),
        StrokeKind::Inside,
    );
}

/// A small HUD button.
pub(super) fn chip(ui: &Ui, rect: Rect, label: &str, lit: bool) -> Response {
    let response = hotspot(ui, rect, (rect.min.x as i32, rect.min.y as i32, "chip"));
    let (fill, ink) = match (lit, response.hovered()) {
        (true, _) => (theme::ACCENT, theme::NIGHT),
        (false, true) => (theme::EDGE, theme::TEXT),
        (false, false) => (theme::WELL, theme::TEXT),
    };
    panel_painter(ui, rect).add(slanted(rect, fill, Stroke::NONE));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, spell(ui.ctx(), label), bold(11.5), ink);
    response
}

pub(super) fn pill_size(painter: &Painter, text: &str) -> Vec2 {
    painter.layout_no_wrap(text.to_owned(), bold(12.0), theme::TEXT).size() + vec2(20.0, 8.0)
}

/// A label that floats over the arena.
pub(super) fn pill(painter: &Painter, center: Pos2, text: &str, color: Color32) -> Rect {
    let rect = Rect::from_center_size(center, pill_size(painter, text));
    backing(painter, rect, color);
    painter.text(center, Align2::CENTER_CENTER, text, bold(12.0), color.lerp_to_gamma(theme::TEXT, 0.45));
    rect
}

/// A label with a fixed place in the HUD.
pub(super) fn notice(ui: &Ui, center: Pos2, text: &str, color: Color32) {
    let rect = Rect::from_center_size(center, pill_size(ui.painter(), text));
    pill(&panel_painter(ui, rect), center, text, color);
}

pub(crate) fn bar(painter: &Painter, rect: Rect, fraction: f32, color: Color32) {
    painter.rect_filled(rect, 4, theme::WELL);
    if fraction > 0.0 {
        painter.rect_filled(
            rect.with_max_x(rect.left() + (rect.width() * fraction.min(1.0)).max(4.0)),
            4,
            color,
        );
    }
}

/// One line of text, cut short with an ellipsis if it is wider than `width`.
pub(crate) fn fitted(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) -> Rect {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    let galley = painter.layout_job(job);
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, color);
    rect
}

/// Short lines from the top of a card down, each in its own font and color.
pub(super) fn card_lines(painter: &Painter, card: Rect, lines: [(String, FontId, Color32); 3]) {
    let pitch = (card.height() - 6.0) / 3.0;
    for (row, (words, font, ink)) in (0u8..).zip(lines) {
        let at = card.min + vec2(12.0, 4.0 + pitch * f32::from(row));
        fitted(painter, at, Align2::LEFT_TOP, &words, font, ink, card.width() - 16.0);
    }
}

/// A panel with a fixed place on the screen.
pub(super) fn panel<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.painter().rect(rect, theme::ROUNDING, theme::PANEL, (1.0, theme::EDGE), StrokeKind::Inside);
    contents(&mut ui.new_child(
        UiBuilder::new().id_salt((rect.left() as i32, rect.top() as i32)).max_rect(rect.shrink(10.0)),
    ))
}
