//! Transfers on the desktop: a file dialog, and files dropped on the window.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_file_dialog::{DialogState, FileDialog};

use crate::app::keys::{Action, Keys};
use crate::app::player::Player;
use crate::app::state::{Drawing, Step};
use crate::store::{Home, Incoming, Parcel};

pub(super) fn plugin(app: &mut App) {
    let is_open = resource_exists::<Chooser>;
    app.add_systems(Update, (take_drops, take_keys.run_if(is_open)).after(Step::Keys).before(Step::Play))
        // It would lie under the screens' own dialogs, so it takes their place.
        .configure_sets(EguiPrimaryContextPass, Drawing.run_if(not(is_open)))
        .add_systems(EguiPrimaryContextPass, draw.after(Drawing).run_if(is_open));
}

/// With a parcel, it asks where to save that.
#[derive(Resource)]
struct Chooser(FileDialog, Option<Parcel>);

fn dialog() -> FileDialog {
    let downloads = directories::UserDirs::new().and_then(|it| Some(it.download_dir()?.to_owned()));
    let dialog = downloads.into_iter().fold(FileDialog::new(), FileDialog::initial_directory);
    dialog.anchor(Align2::CENTER_CENTER, egui::Vec2::ZERO).default_size([860.0, 480.0]).show_devices(false)
}

pub(crate) fn ask_for_files(world: &mut World) {
    let mut dialog = dialog().title("Open a file");
    dialog.pick_multiple();
    world.insert_resource(Chooser(dialog, None));
}

pub(crate) fn send(world: &mut World, parcel: Parcel) {
    let mut dialog = dialog().default_file_name(&parcel.name);
    dialog.save_file();
    world.insert_resource(Chooser(dialog, Some(parcel)));
}

/// Returns its name, and where it is.
pub(crate) fn keep_film(film: &Parcel, home: Option<&Home>) -> Result<[String; 2], String> {
    let home = home.ok_or("There is no home folder to save it in. Set FISHTAIL_HOME to choose one.")?;
    home.keep_film(film).map_err(|error| error.to_string())
}

/// The desktop game knows of no site.
pub(crate) fn link_to_car(_code: &str) -> Option<String> {
    None
}

fn take_drops(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    let files = Incoming::in_order(drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    }));
    if !files.is_empty() {
        commands.queue(|world: &mut World| super::receive(world, files));
    }
}

/// The screen behind hears no keys.
fn take_keys(mut keys: ResMut<Keys>, mut commands: Commands) {
    if keys.pressed(Action::Back) {
        commands.remove_resource::<Chooser>();
    }
    keys.presses.clear();
}

fn draw(
    mut contexts: EguiContexts,
    mut chooser: ResMut<Chooser>,
    mut player: ResMut<Player>,
    mut commands: Commands,
) -> Result {
    let Chooser(dialog, parcel) = &mut *chooser;
    match (dialog.update(contexts.ctx_mut()?).state(), parcel) {
        (DialogState::Open, _) => return Ok(()),
        (DialogState::Picked(path), Some(parcel)) => {
            player.news =
                player.report(parcel.save_as(path)).map(|()| format!("Saved as {}", path.display()));
        }
        (DialogState::PickedMultiple(paths), _) => {
            let files = Incoming::in_order(paths);
            commands.queue(|world: &mut World| super::receive(world, files));
        }
        _ => {}
    }
    commands.remove_resource::<Chooser>();
    Ok(())
}
