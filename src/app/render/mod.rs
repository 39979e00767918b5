//! Has Bevy draw pictures: the match in the window, the ground under it, portraits for the menus, and films.
//!
//! Nothing lasts from frame to frame but prints. Each batch of a picture becomes a `Mesh2d` with a [`PictureMaterial`]
//! material, which is spawned for one frame.

mod bloom;
mod darkroom;
mod ground_prints;
mod material;
mod noise;
mod portraits;

pub(crate) use darkroom::Darkroom;
pub(crate) use ground_prints::GroundPrints;
pub(crate) use material::mesh;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::{RenderLayers, VisibilitySystems};
use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::window::RequestRedraw;
use bevy_egui::{EguiContexts, EguiGlobalSettings, EguiPostUpdateSet, PrimaryEguiContext};

use super::theme;
use super::view::Easel;
use crate::store::Quality;

/// The systems that turn pictures into entities, after egui has asked for them and before Bevy looks.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Developing;

/// A print is drawn once, so it cannot wait for a pipeline that is being compiled in the background.
pub(super) fn render_plugin() -> RenderPlugin {
    RenderPlugin { synchronous_pipeline_compilation: true, ..default() }
}

/// All that is needed to draw without a window.
pub(super) fn plugin(app: &mut App) {
    let in_time = Developing
        .after(EguiPostUpdateSet::EndPass)
        .before(AssetEventSystems)
        .before(CameraUpdateSystems)
        .before(TransformSystems::Propagate)
        .before(VisibilitySystems::VisibilityPropagate);
    app.configure_sets(PostUpdate, in_time).init_resource::<GroundPrints>().add_plugins((
        material::plugin,
        bloom::plugin,
        darkroom::plugin,
    ));
}

pub(super) fn window_plugin(app: &mut App) {
    app.add_plugins(plugin)
        .init_resource::<portraits::Portraits>()
        .add_systems(Startup, spawn_camera)
        .add_systems(PostUpdate, (show_the_match, portraits::develop).in_set(Developing));
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.configure_sets(Core2d, Core2dSystems::PostProcess.before(bevy_egui::render::egui_pass));
    }
}

/// The player's choice, or else what suits the graphics adapter.
fn quality(adapter: &RenderAdapterInfo) -> Quality {
    let is_software = adapter.device_type == wgpu_types::DeviceType::Cpu;
    theme::display().quality.unwrap_or(if is_software { Quality::Low } else { Quality::High })
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((darkroom::camera(), PrimaryEguiContext));
}

fn show_the_match(
    mut contexts: EguiContexts,
    camera: Single<(Entity, &mut Camera, Has<Bloom>), With<PrimaryEguiContext>>,
    (mut darkroom, mut ground): (Darkroom, ResMut<GroundPrints>),
    adapter: Res<RenderAdapterInfo>,
    mut redraw: MessageWriter<RequestRedraw>,
) -> Result {
    let (still, panes) = Easel::with(contexts.ctx_mut()?, |easel| {
        easel.quality = quality(&adapter);
        (easel.still.take(), std::mem::take(&mut easel.panes))
    });
    let (camera, mut settings, has_bloom) = camera.into_inner();
    let blooms = still.is_some() && quality(&adapter) == Quality::High;
    // The ground covers every pixel.
    let is_covered = (still.is_some() || !panes.is_empty()) && darkroom.readiness.is_ready();
    settings.clear_color = if is_covered { ClearColorConfig::None } else { ClearColorConfig::Default };
    match (has_bloom, blooms) {
        (false, true) => drop(darkroom.commands.entity(camera).insert(bloom::bloom())),
        (true, false) => drop(darkroom.commands.entity(camera).remove::<Bloom>()),
        _ => {}
    }
    for (corner, pane) in panes {
        let (prints, _) = ground.under(&pane, &mut darkroom);
        darkroom.project(prints, &pane.picture, corner, quality(&adapter) == Quality::High);
    }
    let Some(still) = still else { return Ok(()) };
    let (prints, is_sharp) = ground.under(&still, &mut darkroom);
    darkroom.commands.entity(camera).insert(darkroom::framing(still.picture.area));
    darkroom.lay_out(prints, &still.picture, RenderLayers::default());
    if !is_sharp {
        redraw.write(RequestRedraw);
    }
    Ok(())
}
