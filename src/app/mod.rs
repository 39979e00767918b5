//! The window. Each frame, `Update` reads keys and moves the clock; then egui draws, and reads the mouse.

mod bench;
mod coach;
mod film;
mod forms;
mod garage;
mod help;
mod hud;
mod keys;
mod live;
mod screens;
mod sound;
mod theater;
mod theme;
mod view;
mod widgets;

pub(crate) use bench::{frame_times, slowest_seek};

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use bevy::app::PluginGroupBuilder;
use bevy::asset::AssetEventSystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{WindowResizeConstraints, WindowResolution};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, egui};

use crate::replay::Replay;
use crate::rules::Seconds;
use crate::runner::{People, Session};
use crate::sim::{CarId, Setup};
use crate::store::{Home, Progress, Recorder, Recording, Settings};

/// What the window opens on.
pub(crate) enum Opening {
    Menu,
    Match(Setup),
    Replay(Replay, Option<Seconds>),
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Menu,
    SetUp,
    Missions,
    Garage,
    DiceGarage,
    Characters,
    Library,
    Match,
    Watch,
    Review,
}

/// Where leaving a match or a replay leads.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
struct Origin(Screen);

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// Key presses become actions.
    Keys,
    /// Actions are carried out and the clock moves. Only here does a match step.
    Play,
    /// What the clock has passed is heard.
    Sound,
}

/// The player's folder and settings, and anything that went wrong with them.
#[derive(Resource)]
struct Player {
    home: Option<Home>,
    settings: Settings,
    progress: Progress,
    /// Shown on every screen until it is clicked away.
    trouble: Option<String>,
}

impl Player {
    fn find() -> Self {
        let Some(home) = Home::find() else {
            let trouble = "There is no home folder, so nothing is recorded. Set FISHTAIL_HOME to choose one.";
            return Self {
                home: None,
                settings: Settings::default(),
                progress: Progress::default(),
                trouble: Some(trouble.to_owned()),
            };
        };
        let (settings, progress) = (Settings::load(&home), Progress::load(&home));
        let trouble = settings.as_ref().err().or(progress.as_ref().err()).map(ToString::to_string);
        Self {
            home: Some(home),
            settings: settings.unwrap_or_default(),
            progress: progress.unwrap_or_default(),
            trouble,
        }
    }

    fn report<T>(&mut self, outcome: Result<T, impl ToString>) -> Option<T> {
        outcome.map_err(|error| self.trouble = Some(error.to_string())).ok()
    }

    /// `add` says whether it added anything, and so does this.
    fn advance(&mut self, add: impl FnOnce(&mut Progress) -> bool) -> bool {
        let is_new = add(&mut self.progress);
        let saved = self.home.as_ref().filter(|_| is_new).map_or(Ok(()), |home| self.progress.save(home));
        self.report(saved);
        is_new
    }

    fn change_settings(&mut self, settings: Settings) {
        if settings != self.settings {
            self.settings = settings;
            let saved = self.home.as_ref().map_or(Ok(()), |home| settings.save(home));
            self.report(saved);
        }
    }
}

pub(crate) fn run(opening: Opening) -> Result<(), String> {
    let window = Window {
        title: "Fishtail".to_owned(),
        resolution: WindowResolution::new(theme::SCREEN.x as u32, theme::SCREEN.y as u32),
        resize_constraints: WindowResizeConstraints { min_width: 640.0, min_height: 360.0, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::WARN, ..default() });
    let mut app = open(plugins)?;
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
            keys::plugin,
            help::plugin,
            coach::plugin,
            garage::plugin,
            live::plugin,
            theater::plugin,
            screens::plugin,
            sound::plugin,
        ))
        .add_systems(Startup, spawn_camera)
        .add_systems(EguiPrimaryContextPass, (show_trouble.in_set(Drawing), theme::keep_up.after(Drawing)));
    match opening {
        Opening::Menu => {}
        Opening::Match(setup) => start_match(setup).apply(app.world_mut()),
        Opening::Replay(replay, at) => watch_replay(replay, at).apply(app.world_mut()),
    }
    if app.run().is_success() { Ok(()) } else { Err("the window closed on an error".to_owned()) }
}

/// Bevy panics when the display or the graphics adapter cannot be had, and a player needs a remedy instead.
fn open(plugins: PluginGroupBuilder) -> Result<App, String> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let mut app = App::new();
    let opened = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(plugins);
    }));
    panic::set_hook(usual_hook);
    opened.map(|()| app).map_err(|_| {
        "cannot open a window: it needs a display and a graphics driver (on Debian, mesa-vulkan-drivers); \
         `fishtail sim` plays a match without one"
            .to_owned()
    })
}

/// The systems that draw; they wait for the theme's fonts.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Drawing;

fn start_match(setup: Setup) -> impl Command<Out = ()> {
    enter_match(Session::new(Arc::new(setup)), People::default(), None)
}

fn resume_match(saved: Replay, from: Option<Recording>) -> impl Command<Out = ()> {
    move |world: &mut World| {
        if let Some(next) = saved.next_in_series(rand::random()) {
            start_match(next).apply(world);
        } else if let Some((session, people)) = Session::resume(saved) {
            enter_match(session, people, from).apply(world);
        }
    }
}

/// `people` and `from` are those of a match that is being resumed.
fn enter_match(session: Session, people: People, from: Option<Recording>) -> impl Command<Out = ()> {
    move |world: &mut World| {
        if *world.resource::<Origin>() == Origin(Screen::Library) {
            world.insert_resource(Origin::default());
        }
        let is_a_trial = *world.resource::<Origin>() == Origin(Screen::Garage);
        let recorder = world
            .resource::<Player>()
            .home
            .clone()
            .filter(|_| !is_a_trial)
            .map(|home| Recorder::new(home, from.as_ref()));
        let mut live = live::Live::new(session, people, recorder);
        if let Some(earlier) = world.get_resource::<live::Live>() {
            live.keep_devices_of(earlier);
            live.skip_briefing_after(earlier);
        }
        world.insert_resource(live);
        world.resource_mut::<NextState<Screen>>().set(Screen::Match);
    }
}

/// A new match from a frame of a replay.
fn take_over(replay: Replay, frame: usize, car: CarId) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let taken = Session::take_over(&replay, frame, car).map_err(|why| format!("This replay {why}."));
        if let Some(session) = world.resource_mut::<Player>().report(taken) {
            enter_match(session, People::default(), None).apply(world);
        }
    }
}

fn watch_replay(replay: Replay, at: Option<Seconds>) -> impl Command<Out = ()> {
    move |world: &mut World| {
        world.insert_resource(theater::Theater::new(replay, at));
        world.resource_mut::<NextState<Screen>>().set(Screen::Watch);
    }
}

fn leave(world: &mut World) {
    let Origin(screen) = *world.resource::<Origin>();
    world.resource_mut::<NextState<Screen>>().set(screen);
}

/// egui smooths its own edges, and multisampling would halve the frame rate without a graphics card.
fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
}

fn show_trouble(mut contexts: EguiContexts, mut player: ResMut<Player>) -> Result {
    let Some(trouble) = player.trouble.clone() else { return Ok(()) };
    let area = egui::Area::new("trouble".into())
        // Above any dialog.
        .order(egui::Order::Tooltip)
        .anchor(egui::Align2::CENTER_TOP, [0.0, 64.0]);
    area.show(contexts.ctx_mut()?, |ui| {
        theme::panel().stroke(egui::Stroke::new(1.0, theme::DANGER)).show(ui, |ui| {
            ui.set_max_width(620.0);
            ui.label(trouble);
            if ui.button("Dismiss").clicked() {
                player.trouble = None;
            }
        });
    });
    Ok(())
}
