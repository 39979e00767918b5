//! Lays a picture out as entities, and prints one: draws it once, into an image.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::camera::{CameraOutputMode, Hdr, RenderTarget, ScalingMode, Viewport};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, PipelineDescriptor, TextureFormat};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::sprite_render::MeshMaterial2d;
use bevy::window::RequestRedraw;

use super::Developing;
use super::bloom::bloom;
use super::material::{self, Materials, PictureMaterial};
use crate::app::view::picture::{CORNERS, Layer, Picture, Program, Triangles, Vertex};

/// Frames in a row with every pipeline ready, after which prints can be trusted.
const READY_AFTER: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    let readiness = Readiness::default();
    app.insert_resource(readiness.clone())
        .init_resource::<PrintsBegun>()
        .add_systems(First, clear_away)
        .add_systems(PostUpdate, warm_up.in_set(Developing).run_if(|it: Res<Readiness>| !it.is_ready()));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .insert_resource(readiness)
            .add_systems(Render, watch_pipelines.in_set(RenderSystems::Cleanup));
    }
}

/// A mesh and what it is drawn with.
pub(crate) type Pass = (Handle<Mesh>, Handle<PictureMaterial>);

/// It is despawned at the start of the next frame.
#[derive(Component)]
struct Fleeting;

/// How many prints this frame has begun. Each has a render layer of its own.
#[derive(Resource, Default)]
struct PrintsBegun(usize);

/// Bevy loads its own shaders in the background, and until it has, whatever needs them is left out.
#[derive(Resource, Clone, Default)]
pub(crate) struct Readiness(Arc<AtomicU32>);

impl Readiness {
    pub(crate) fn is_ready(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= READY_AFTER
    }
}

#[derive(SystemParam)]
pub(crate) struct Darkroom<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub readiness: Res<'w, Readiness>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<PictureMaterial>>,
    by_program: Res<'w, Materials>,
    begun: ResMut<'w, PrintsBegun>,
}

impl Darkroom<'_, '_> {
    /// For this frame only, over the prints that go `under` it.
    pub(super) fn lay_out(&mut self, mut under: Vec<Pass>, picture: &Picture, seen_by: RenderLayers) {
        under.extend(
            picture
                .batches()
                .map(|(program, it)| (self.meshes.add(material::mesh(it)), self.by_program.of(program))),
        );
        for (height, (mesh, material)) in (0u16..).zip(under) {
            // The height only sorts them.
            let place = Transform::from_xyz(0.0, 0.0, f32::from(height) / 8.0);
            self.commands.spawn((
                Mesh2d(mesh),
                MeshMaterial2d(material),
                place,
                NoFrustumCulling,
                seen_by.clone(),
                Fleeting,
            ));
        }
    }

    /// The image is ready for whatever is drawn later in this same frame.
    pub(crate) fn print(&mut self, under: Vec<Pass>, picture: &Picture, blooms: bool) -> Handle<Image> {
        self.print_as(TextureFormat::Rgba8UnormSrgb, under, picture, blooms)
    }

    /// Prints a picture in the form that is quickest to draw again. Returns a quad that shows `part` of it over `area`.
    pub(super) fn print_ground(&mut self, picture: &Picture, part: Rect, area: Rect) -> Pass {
        let (plain, whole) = (self.print(Vec::new(), picture, false), Rect::new(0.0, 0.0, 1.0, 1.0));
        let under = vec![self.quad_showing(Program::Develop, plain, whole, picture.area)];
        let nothing_more = Picture::new(picture.area, picture.pixels);
        let developed = self.print_as(TextureFormat::Rgba8Unorm, under, &nothing_more, false);
        self.quad_showing(Program::Print, developed, part, area)
    }

    fn print_as(
        &mut self,
        format: TextureFormat,
        under: Vec<Pass>,
        picture: &Picture,
        blooms: bool,
    ) -> Handle<Image> {
        let UVec2 { x, y } = picture.pixels;
        let mut blank = Image::new_target_texture(x, y, format, None);
        (blank.data, blank.copy_on_resize) = (None, false);
        let image = self.images.add(blank);
        self.begun.0 += 1;
        let (own_layer, order) = (RenderLayers::none().with(self.begun.0), self.begun.0 as isize - 10_000);
        let settings = Camera { order, clear_color: Color::NONE.into(), ..default() };
        let target = RenderTarget::from(image.clone());
        let mut camera = self.commands.spawn((
            camera(),
            settings,
            target,
            framing(picture.area),
            own_layer.clone(),
            Fleeting,
        ));
        camera.insert_if(bloom(), || blooms);
        self.lay_out(under, picture, own_layer);
        image
    }

    /// Draws a picture into a part of the window, before the interface. `corner` is the pixel of its top left.
    pub(super) fn project(&mut self, under: Vec<Pass>, picture: &Picture, corner: UVec2, blooms: bool) {
        self.begun.0 += 1;
        let own_layer = RenderLayers::none().with(self.begun.0);
        let settings = Camera {
            order: self.begun.0 as isize - 1_000,
            viewport: Some(Viewport {
                physical_position: corner,
                physical_size: picture.pixels,
                ..default()
            }),
            clear_color: ClearColorConfig::None,
            // The window's own camera shares its texture, and puts the whole on screen.
            output_mode: CameraOutputMode::Skip,
            ..default()
        };
        let mut camera =
            self.commands.spawn((camera(), settings, framing(picture.area), own_layer.clone(), Fleeting));
        camera.insert_if(bloom(), || blooms);
        self.lay_out(under, picture, own_layer);
    }

    /// Shows `part` of an image, as shares of it from its top left, over `area`.
    fn quad_showing(&mut self, program: Program, image: Handle<Image>, part: Rect, area: Rect) -> Pass {
        let mut quad = Triangles::default();
        quad.quad(CORNERS.map(|corner| Vertex {
            at: Vec2::select(corner.cmplt(Vec2::ZERO), area.min, area.max),
            shape: (part.center() + corner * Vec2::new(1.0, -1.0) * part.half_size()).extend(0.0).extend(0.0),
            ..default()
        }));
        (self.meshes.add(material::mesh(&quad)), self.materials.add(self.by_program.showing(program, image)))
    }
}

/// Light is added and multiplied beyond 1. Every shape smooths its own edges.
pub(super) fn camera() -> impl Bundle {
    (Camera2d, Hdr, Msaa::Off)
}

pub(super) fn framing(area: Rect) -> impl Bundle {
    let scaling_mode = ScalingMode::Fixed { width: area.width(), height: area.height() };
    let projection = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    (Projection::Orthographic(projection), Transform::from_translation(area.center().extend(0.0)))
}

fn clear_away(
    fleeting: Query<Entity, With<Fleeting>>,
    mut begun: ResMut<PrintsBegun>,
    mut commands: Commands,
) {
    fleeting.iter().for_each(|entity| commands.entity(entity).despawn());
    begun.0 = 0;
}

/// Asks for every pipeline, by printing a speck with each.
fn warm_up(mut darkroom: Darkroom, mut redraw: MessageWriter<RequestRedraw>) {
    let area = Rect::new(0.0, 0.0, 1.0, 1.0);
    let mut speck = Picture::new(area, UVec2::splat(8));
    Program::DRAWING.into_iter().for_each(|program| speck.on(Layer::Ground, program).quad(default()));
    let under = darkroom.print_ground(&speck, area, area);
    darkroom.print(vec![under], &speck, true);
    redraw.write(RequestRedraw);
}

fn watch_pipelines(pipelines: Res<PipelineCache>, readiness: Res<Readiness>) {
    // Under WebGL2, Bevy has a compute pipeline that waits forever.
    let draws = |&id: &usize| {
        pipelines
            .pipelines()
            .nth(id)
            .is_some_and(|it| matches!(it.descriptor, PipelineDescriptor::RenderPipelineDescriptor(_)))
    };
    match pipelines.waiting_pipelines().find(draws) {
        _ if readiness.is_ready() => {}
        Some(_) => readiness.0.store(0, Ordering::Relaxed),
        None => drop(readiness.0.fetch_add(1, Ordering::Relaxed)),
    }
}
