//! The settings, over any screen.

mod controls;

use bevy::prelude::*;
use bevy::window::{Monitor, MonitorSelection, WindowMode};
use bevy_egui::egui::{self, RichText, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::forms::{heading, note, row};
use super::keys::{Action, Devices, Keys, Pointer};
use super::player::Player;
use super::state::{Drawing, Step};
use super::theme;
use super::widgets::{dialog, main_button};
use crate::store::{Display, Palette, Percent, Quality, Settings};
use controls::Rebinding;

const SIZE: egui::Vec2 = vec2(860.0, 540.0);

pub(super) fn plugin(app: &mut App) {
    let is_open = resource_exists::<Sheet>;
    app.add_systems(Update, (take_keys.run_if(is_open), apply).after(Step::Keys).before(Step::Play))
        .add_systems(EguiPrimaryContextPass, draw.after(Drawing).run_if(is_open));
}

/// Inserting it opens the settings.
#[derive(Resource, Default)]
pub(super) struct Sheet {
    shows_controls: bool,
    rebinding: Rebinding,
}

/// The screen behind hears no keys.
fn take_keys(
    mut sheet: ResMut<Sheet>,
    mut keys: ResMut<Keys>,
    mut devices: ResMut<Devices>,
    mut pointer: ResMut<Pointer>,
    mut commands: Commands,
) {
    pointer.is_deaf = sheet.rebinding.listen(&mut devices);
    if keys.pressed(Action::Back) && !pointer.is_deaf {
        commands.remove_resource::<Sheet>();
    }
    keys.presses.clear();
}

fn apply(
    player: Res<Player>,
    mut window: Single<&mut Window>,
    monitors: Query<&Monitor>,
    mut applied: Local<Option<Display>>,
) {
    let display = player.settings.display;
    let before = applied.replace(display).unwrap_or_default();
    if display == before {
        return;
    }
    theme::set_display(display);
    window.mode = if display.fullscreen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    let can_grow = !display.fullscreen && !super::IN_A_BROWSER;
    if let Some(scale) = display.scale.filter(|_| display.scale != before.scale && can_grow) {
        let rooms = monitors
            .iter()
            .map(|it| vec2(it.physical_width as f32, it.physical_height as f32) / it.scale_factor as f32);
        let size = rooms
            .fold(theme::SCREEN * scale.share(), egui::Vec2::min)
            .max(vec2(window.width(), window.height()));
        window.resolution.set(size.x, size.y);
    }
}

fn draw(
    mut contexts: EguiContexts,
    mut sheet: ResMut<Sheet>,
    mut player: ResMut<Player>,
    mut devices: ResMut<Devices>,
    mut pointer: ResMut<Pointer>,
    mut commands: Commands,
) -> Result {
    let mut settings = player.settings.clone();
    dialog(contexts.ctx_mut()?, "settings", SIZE.x, |ui| {
        ui.horizontal(|ui| {
            for (shows_controls, label) in [(false, "Settings"), (true, "Keys and buttons")] {
                ui.selectable_value(
                    &mut sheet.shows_controls,
                    shows_controls,
                    RichText::new(label).font(theme::bold(20.0)),
                );
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if main_button(ui, "Close", vec2(120.0, 34.0)).clicked() {
                    pointer.is_deaf = false;
                    commands.remove_resource::<Sheet>();
                }
            });
        });
        ui.allocate_ui(SIZE, |ui| {
            ui.set_min_size(SIZE);
            if sheet.shows_controls {
                sheet.rebinding.show(ui, &mut devices.bindings)
            } else {
                sheet.rebinding = Rebinding::default();
                show_general(ui, &mut settings)
            }
        });
    });
    settings.keys = devices.bindings.changes();
    player.change_settings(settings);
    Ok(())
}

fn show_general(ui: &mut Ui, Settings { sound, volume, display, pause, .. }: &mut Settings) {
    heading(ui, "Display");
    row(ui, "Interface scale", |ui| {
        ui.selectable_value(&mut display.scale, None, "Fit the window");
        for percent in [75, 100, 125, 150, 200, 300] {
            ui.selectable_value(&mut display.scale, Some(Percent(percent)), format!("{percent}%"));
        }
        note(ui, "It never outgrows the window.");
    });
    row(ui, "Colors", |ui| {
        for palette in [Palette::Standard, Palette::RedGreen, Palette::BlueYellow] {
            ui.selectable_value(&mut display.palette, palette, palette.to_string())
                .on_hover_text("Choose the colors that you tend to confuse");
        }
        for (word, color) in
            [(" safe", theme::good()), ("risky", theme::caution()), ("danger ", theme::danger())]
        {
            ui.colored_label(color, word);
        }
        for (number, paint) in (1..).zip(theme::paints()) {
            ui.label(
                RichText::new(format!(" {number} "))
                    .font(theme::bold(14.0))
                    .color(theme::NIGHT)
                    .background_color(theme::paint(paint)),
            );
        }
    });
    row(ui, "Quality", |ui| {
        for (quality, label) in
            [(None, "Automatic"), (Some(Quality::Low), "Low"), (Some(Quality::High), "High")]
        {
            ui.selectable_value(&mut display.quality, quality, label);
        }
        note(ui, "High adds bloom, lights and thicker smoke. Automatic takes it with a graphics card.");
    });
    ui.horizontal(|ui| {
        ui.checkbox(&mut display.fullscreen, "Fullscreen");
        ui.checkbox(&mut display.shake, "Shake on hits");
        ui.checkbox(&mut display.flashes, "Flashes");
    });
    heading(ui, "Sound");
    ui.checkbox(sound, "On");
    ui.spacing_mut().slider_width = 220.0;
    for pair in [
        [("Engines", &mut volume.engines), ("Music", &mut volume.music)],
        [("Tires", &mut volume.tires), ("Crowd", &mut volume.crowd)],
        [("Guns, crashes", &mut volume.effects), ("Interface", &mut volume.interface)],
    ] {
        ui.columns(2, |columns| {
            for (ui, (label, percent)) in columns.iter_mut().zip(pair) {
                let slider =
                    egui::Slider::new(&mut percent.0, 0..=100).step_by(5.0).suffix("%").trailing_fill(true);
                row(ui, label, |ui| ui.add_enabled(*sound, slider));
            }
        });
    }
    heading(ui, "Pause by itself, in solo play");
    ui.checkbox(&mut pause.wall, "before a wall, or being run over");
    ui.checkbox(&mut pause.control_roll, "before a risk of skidding");
    ui.checkbox(&mut pause.danger, "for a hard ram, a side about to open, fire, or flight running out");
    ui.checkbox(&mut pause.good_shot, "at a good shot that your guns will not take by themselves");
}
