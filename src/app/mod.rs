//! The window. Each frame, `Update` reads keys and moves the clock; then egui draws, and reads the mouse.
//!
//! No screen imports another. It queues a [`Route`], and `router.rs` opens the screen that this leads to.

#[cfg(not(target_family = "wasm"))]
mod bench;
mod career;
mod coach;
mod flourish;
mod forms;
mod garage;
mod help;
mod hud;
mod idle;
mod input;
mod keys;
mod live;
mod minimap;
mod mission_order;
mod overlap;
#[cfg(target_family = "wasm")]
mod page;
mod player;
mod render;
mod route;
mod router;
mod screens;
mod settings;
mod sound;
mod state;
mod theater;
mod theme;
mod transfer;
mod transition;
mod view;
mod widgets;

#[cfg(not(target_family = "wasm"))]
pub(crate) use bench::{frame_times, slowest_seek};
pub(crate) use player::check_keys;
pub(crate) use theater::film::{Film, Reel};

use std::panic::{self, AssertUnwindSafe};

use bevy::app::{PluginGroupBuilder, PluginsState};
use bevy::asset::AssetEventSystems;
use bevy::audio::AudioPlugin;
use bevy::gilrs::GilrsPlugin;
use bevy::log::{DEFAULT_FILTER, Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{ExitCondition, WindowCloseRequested, WindowResizeConstraints, WindowResolution};
use bevy::winit::WinitPlugin;
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};

use crate::replay::Replay;
use crate::rules::Seconds;
use crate::runner::Recipe;
use crate::sim::Setup;
use player::{Player, show_messages};
use route::Route;
use state::{Drawing, Origin, Screen, Step};

const IN_A_BROWSER: bool = cfg!(target_family = "wasm");

/// What the window opens on.
pub(crate) enum Opening {
    Menu,
    Match(Box<Setup>, Recipe),
    Replay(Box<Replay>, Option<Seconds>),
}

pub(crate) fn run(opening: Opening) -> Result<(), String> {
    let window = Window {
        title: "Fishtail".to_owned(),
        resolution: WindowResolution::new(theme::SCREEN.x as u32, theme::SCREEN.y as u32),
        resize_constraints: WindowResizeConstraints { min_width: 640.0, min_height: 360.0, ..default() },
        // These three are for a browser. The page keeps its own keys, and lets pasting through.
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(render::render_plugin())
        // The rulebook has no pictures, and egui_extras would warn in every frame that it can load none.
        .set(LogPlugin {
            level: Level::WARN,
            filter: format!("{DEFAULT_FILTER}egui_extras=error"),
            ..default()
        });
    let mut app = open(plugins).ok_or(
        "cannot open a window: it needs a display and a graphics driver (on Debian, mesa-vulkan-drivers); \
         `fishtail sim` plays a match without one",
    )?;
    app.add_plugins(EguiPlugin::default())
        // Otherwise a font texture that grows can reach the renderer a frame after the shapes that use it.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .insert_resource(Player::find())
        .insert_resource(ClearColor(Color::srgb_u8(theme::NIGHT.r(), theme::NIGHT.g(), theme::NIGHT.b())))
        .init_state::<Screen>()
        .init_resource::<Origin>()
        .add_systems(OnEnter(Screen::Menu), |mut origin: ResMut<Origin>| *origin = Origin::default())
        .configure_sets(Update, (Step::Keys, Step::Play, Step::Sound).chain())
        .configure_sets(EguiPrimaryContextPass, Drawing.run_if(resource_exists::<theme::Installed>))
        .add_plugins((
            render::window_plugin,
            transition::plugin,
            transfer::plugin,
            input::plugin,
            idle::plugin,
            settings::plugin,
            help::plugin,
            career::plugin,
            coach::plugin,
            garage::plugin,
            live::plugin,
            theater::plugin,
            screens::plugin,
            sound::plugin,
        ))
        .add_systems(Update, close_the_window.run_if(on_message::<WindowCloseRequested>))
        .add_systems(EguiPrimaryContextPass, (show_messages.in_set(Drawing), theme::keep_up.after(Drawing)));
    #[cfg(target_family = "wasm")]
    app.add_plugins(page::plugin);
    match opening {
        Opening::Menu => {}
        Opening::Match(setup, recipe) => Route::Play(setup, Some(recipe)).apply(app.world_mut()),
        Opening::Replay(replay, at) => Route::Watch { replay, at, back_to: None }.apply(app.world_mut()),
    }
    if app.run().is_success() { Ok(()) } else { Err("the window closed on an error".to_owned()) }
}

/// Draws a film without a display, and tells `on_picture` of each picture. Returns the bytes of its file.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn shoot(film: Film, mut on_picture: impl FnMut(usize)) -> Result<Vec<u8>, String> {
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(render::render_plugin())
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .disable::<WinitPlugin>()
        .disable::<AudioPlugin>()
        .disable::<GilrsPlugin>()
        .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>()
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    let mut app =
        open(plugins).ok_or("cannot draw: it needs a graphics driver (on Debian, mesa-vulkan-drivers)")?;
    app.add_plugins((render::plugin, theater::film::plugin)).insert_resource(film);
    while app.plugins_state() == PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();
    while app.should_exit().is_none() {
        app.update();
        let mut film = app.world_mut().resource_mut::<Film>();
        on_picture(film.progress()[0]);
        if let Some(bytes) = film.finish() {
            return bytes;
        }
    }
    Err("the graphics driver stopped on an error".to_owned())
}

/// Bevy panics when the display or the graphics adapter cannot be had, and a player needs a remedy instead.
fn open(plugins: PluginGroupBuilder) -> Option<App> {
    let mut app = App::new();
    if IN_A_BROWSER {
        // No panic can be caught there, and the page has looked for WebGL2.
        app.add_plugins(plugins);
        return Some(app);
    }
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(plugins);
    }));
    panic::set_hook(usual_hook);
    opened.ok().map(|()| app)
}

fn close_the_window(world: &mut World) {
    if garage::may_be_left(world) {
        world.write_message(AppExit::Success);
    }
}
