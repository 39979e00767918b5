//! The one look: colors, type and panels.

#[cfg(test)]
mod tests;

use std::sync::{Arc, PoisonError, RwLock};

use bevy::math::ops;
use bevy::prelude::{Commands, Res, Resource, Result, Single, Window};
use bevy_egui::EguiContexts;
use bevy_egui::egui::epaint::text::VariationCoords;
use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Stroke, TextStyle,
    Vec2, vec2,
};
use damascene_fonts_inter::{INTER_VARIABLE, INTER_VARIABLE_ITALIC};
use epaint_default_fonts::NOTO_EMOJI_REGULAR;

use crate::rules::Points;
use crate::sim::{Cast, Paint, PlayerId, Setup, Who};
use crate::store::{Display, Palette};

/// The size that everything is laid out for; larger windows scale it up.
pub(crate) const SCREEN: Vec2 = vec2(1280.0, 720.0);
pub(crate) const MARGIN: f32 = 12.0;
pub(crate) const ROUNDING: u8 = 4;

const GAMMA: f32 = 2.2;

pub(crate) const NIGHT: Color32 = Color32::from_rgb(14, 16, 22);
pub(crate) const PANEL: Color32 = Color32::from_rgba_premultiplied(18, 21, 29, 253);
/// The HUD's, through which a little of the arena shows.
pub(crate) const SMOKED: Color32 = Color32::from_rgba_premultiplied(13, 15, 22, 253);
pub(crate) const WELL: Color32 = Color32::from_rgb(38, 44, 58);
pub(crate) const EDGE: Color32 = Color32::from_rgb(52, 59, 76);
pub(crate) const TEXT: Color32 = Color32::from_rgb(238, 241, 247);
pub(crate) const QUIET: Color32 = Color32::from_rgb(152, 161, 180);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(76, 210, 235);
pub(crate) const POWER: Color32 = Color32::from_rgb(214, 150, 255);
pub(crate) const COACH: Color32 = Color32::from_rgb(255, 236, 190);
pub(crate) const FALLOUT: Color32 = Color32::from_rgb(190, 255, 60);

/// The colors that carry meaning: safe, risky and dangerous, and one for each car.
pub(super) struct Inks {
    pub signals: [[u8; 3]; 3],
    pub cars: [[u8; 3]; 8],
}

pub(super) const fn inks(palette: Palette) -> Inks {
    match palette {
        Palette::Standard => Inks {
            signals: [[112, 226, 160], [255, 210, 72], [255, 92, 92]],
            cars: [
                [76, 210, 235],
                [255, 140, 60],
                [192, 152, 255],
                [168, 226, 70],
                [255, 120, 190],
                [245, 228, 140],
                [104, 148, 255],
                [226, 230, 236],
            ],
        },
        Palette::RedGreen => Inks {
            signals: [[90, 180, 255], [255, 240, 110], [245, 95, 30]],
            cars: [
                [90, 200, 255],
                [255, 156, 16],
                [90, 110, 255],
                [250, 245, 90],
                [176, 123, 177],
                [41, 197, 150],
                [205, 110, 50],
                [245, 245, 245],
            ],
        },
        Palette::BlueYellow => Inks {
            signals: [[34, 204, 209], [255, 235, 215], [242, 58, 76]],
            cars: [
                [61, 203, 235],
                [251, 64, 47],
                [182, 100, 216],
                [76, 181, 98],
                [252, 156, 196],
                [254, 225, 124],
                [49, 114, 232],
                [224, 255, 255],
            ],
        },
    }
}

/// It is the same for the whole process, and read by drawing that has no other state.
static DISPLAY: RwLock<Display> = RwLock::new(Display::USUAL);

pub(crate) fn display() -> Display {
    *DISPLAY.read().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn set_display(display: Display) {
    *DISPLAY.write().unwrap_or_else(PoisonError::into_inner) = display;
}

fn ink([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn good() -> Color32 {
    ink(inks(display().palette).signals[0])
}

pub(crate) fn caution() -> Color32 {
    ink(inks(display().palette).signals[1])
}

pub(crate) fn danger() -> Color32 {
    ink(inks(display().palette).signals[2])
}

pub(super) fn paints() -> impl Iterator<Item = Paint> {
    (0..Setup::MOST_CARS as u8).map(Paint)
}

pub(crate) fn paint(paint: Paint) -> Color32 {
    ink(inks(display().palette).cars[usize::from(paint.0) % Setup::MOST_CARS])
}

pub(crate) fn player_color(setup: &Setup, player: PlayerId) -> Color32 {
    paint(setup.paint(player))
}

/// A car that is nobody's is gray.
pub(crate) fn color_of(cast: &Cast, who: impl Into<Who>) -> Color32 {
    cast.player_of(who).map_or(QUIET, |player| player_color(cast, player))
}

/// Translucency that looks as asked. egui's own assumes blending in gamma space; Bevy blends in linear
/// light, where egui's faint colors all but vanish and its shadows come out too pale.
pub(crate) trait Fade {
    fn faded(self, opacity: f32) -> Self;
}

impl Fade for Color32 {
    fn faded(self, opacity: f32) -> Self {
        let linear = ops::powf(opacity.clamp(0.0, 1.0), 1.5);
        let [red, green, blue, _] = self.gamma_multiply(ops::powf(linear, 1.0 / GAMMA)).to_array();
        Self::from_rgba_premultiplied(red, green, blue, self.gamma_multiply(linear).a())
    }
}

/// Black that darkens what is under it by `amount`.
pub(super) fn shadow(amount: f32) -> Color32 {
    Color32::BLACK.gamma_multiply(1.0 - ops::powf(1.0 - amount.clamp(0.0, 1.0), GAMMA))
}

/// Green, yellow or red, by how much of something is left.
pub(crate) fn condition(left: Points, full: Points) -> Color32 {
    match left.0 * 100 / full.0.max(1) {
        60.. => good(),
        25.. => caution(),
        _ => danger(),
    }
}

pub(crate) fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

pub(super) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// For figures and titles.
pub(super) fn loud(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("loud".into()))
}

/// A color darkened toward the night.
pub(super) fn shade(color: Color32, amount: f32) -> Color32 {
    color.lerp_to_gamma(NIGHT, amount)
}

pub(super) fn panel() -> egui::Frame {
    egui::Frame::new().fill(PANEL).stroke(Stroke::new(1.0, EDGE)).corner_radius(ROUNDING).inner_margin(16)
}

/// Present once the fonts have been handed to egui.
#[derive(Resource)]
pub(crate) struct Installed;

/// Installs the theme, and keeps the interface scaled to the window.
pub(super) fn keep_up(
    mut contexts: EguiContexts,
    window: Single<&Window>,
    installed: Option<Res<Installed>>,
    mut commands: Commands,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    // In steps, since every new scale rasterizes the fonts again.
    let fit = (window.width() / SCREEN.x).min(window.height() / SCREEN.y);
    ctx.set_zoom_factor(
        ((fit * 20.0).floor() / 20.0).clamp(0.25, display().scale.map_or(f32::MAX, |scale| scale.share())),
    );
    if installed.is_none() {
        install(ctx);
        commands.insert_resource(Installed);
    }
    Ok(())
}

pub(crate) fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(style);
    // A second pass in one frame would draw before the fonts arrive, and repeat every key press.
    ctx.options_mut(|options| options.max_passes = std::num::NonZeroUsize::MIN);
    // On a slow machine, one frame can come between a press and its release that outlasts the usual limit.
    ctx.options_mut(|options| options.input_options.max_click_duration = 10.0);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    // A browser is spared egui's own fonts, but a name may have an emoji in it.
    let emoji =
        FontData::from_static(NOTO_EMOJI_REGULAR).tweak(FontTweak { scale: 0.81, ..FontTweak::default() });
    fonts.font_data.insert("emoji".to_owned(), Arc::new(emoji));
    fonts.families.entry(FontFamily::Monospace).or_default().push("inter".to_owned());
    let fallbacks = [&fonts.families[&FontFamily::Proportional][..], &["emoji".to_owned()]].concat();
    for (name, family, face, weight) in [
        ("inter", FontFamily::Proportional, INTER_VARIABLE, 440.0),
        ("inter-bold", bold(0.0).family, INTER_VARIABLE, 700.0),
        ("inter-loud", loud(0.0).family, INTER_VARIABLE_ITALIC, 850.0),
    ] {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        let data = FontData::from_static(face).tweak(tweak);
        fonts.font_data.insert(name.to_owned(), Arc::new(data));
        fonts.families.insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    }
    fonts
}

fn style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Heading, loud(27.0)),
        (TextStyle::Body, plain(14.0)),
        (TextStyle::Button, plain(14.0)),
        (TextStyle::Small, plain(12.0)),
    ]);
    style.spacing.item_spacing = vec2(8.0, 8.0);
    style.spacing.button_padding = vec2(12.0, 6.0);
    style.spacing.interact_size.y = 29.0;
    style.spacing.icon_width = 18.0;
    // Or a list that ends on a whole row would look complete.
    style.spacing.scroll.dormant_handle_opacity = 0.7;
    style.spacing.scroll.floating_width = 4.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.1;
    let visuals = &mut style.visuals;
    // Blinking would keep the window from resting.
    visuals.text_cursor.blink = false;
    (visuals.window_fill, visuals.window_stroke) = (PANEL, Stroke::new(1.0, EDGE));
    (visuals.panel_fill, visuals.extreme_bg_color) = (PANEL, NIGHT);
    visuals.menu_corner_radius = CornerRadius::same(ROUNDING);
    visuals.weak_text_color = Some(QUIET);
    visuals.selection.bg_fill = ACCENT.lerp_to_gamma(NIGHT, 0.6);
    visuals.selection.stroke = Stroke::new(1.0, TEXT);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = TEXT;
    widgets.noninteractive.bg_stroke.color = EDGE;
    for (state, fill, edge) in [
        (&mut widgets.inactive, WELL, WELL),
        (&mut widgets.hovered, EDGE, ACCENT),
        (&mut widgets.active, EDGE, TEXT),
        (&mut widgets.open, EDGE, EDGE),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::new(1.0, edge));
        (state.fg_stroke, state.corner_radius) = (Stroke::new(1.5, TEXT), CornerRadius::same(3));
    }
}
