//! The one material, which draws with any of the shaders in `assets/shaders`.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use bevy::asset::RenderAssetUsages;
use bevy::asset::uuid::Uuid;
use bevy::image::ImageSampler;
use bevy::mesh::{Indices, MeshVertexAttribute, MeshVertexBufferLayoutRef, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState, CompareFunction, Extent3d,
    RenderPipelineDescriptor, SpecializedMeshPipelineError, TextureDimension, TextureFormat, VertexFormat,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};
use twox_hash::XxHash64;

use super::noise;
use crate::app::view::picture::{Lettering, Program, Triangles, Vertex};
use crate::files::Shelf;

const SHAPE: MeshVertexAttribute = MeshVertexAttribute::new("shape", 7_301_001, VertexFormat::Float32x4);
const DETAIL: MeshVertexAttribute = MeshVertexAttribute::new("detail", 7_301_002, VertexFormat::Float32x4);
const WEAR: MeshVertexAttribute = MeshVertexAttribute::new("wear", 7_301_003, VertexFormat::Float32x4);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<PictureMaterial>::default()).init_resource::<Materials>();
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    for (name, source) in Shelf::Shaders.all() {
        let code = Shader::from_wgsl(source.text().to_owned(), source.label);
        shaders.insert(&shader(&name), code).expect("a handle by UUID is always valid");
    }
}

fn shader(name: &str) -> Handle<Shader> {
    Handle::Uuid(
        Uuid::from_u64_pair(u64::from_be_bytes(*b"fishtail"), XxHash64::oneshot(0, name.as_bytes())),
        PhantomData,
    )
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Program)]
pub(crate) struct PictureMaterial {
    program: Program,
    #[texture(0)]
    #[sampler(1)]
    noise: Handle<Image>,
    /// The lettering, or a print.
    #[texture(2)]
    #[sampler(3)]
    image: Handle<Image>,
}

impl From<&PictureMaterial> for Program {
    fn from(material: &PictureMaterial) -> Self {
        material.program
    }
}

impl Material2d for PictureMaterial {
    fn vertex_shader() -> ShaderRef {
        shader("vertex").into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let attributes = [Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_COLOR, SHAPE, DETAIL, WEAR];
        let located: Vec<_> = (0..).zip(attributes).map(|(place, it)| it.at_shader_location(place)).collect();
        descriptor.vertex.buffers = vec![layout.0.get_layout(&located)?];
        let times_what_is_under = |dst_factor| BlendState {
            color: BlendComponent {
                src_factor: BlendFactor::Dst,
                dst_factor,
                operation: BlendOperation::Add,
            },
            alpha: BlendComponent::OVER,
        };
        let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let (name, blend) = match key.bind_group_data {
            Program::Terrain => ("terrain", over),
            Program::Stain => ("stain", over),
            Program::Paint => ("paint", over),
            Program::Smoke => ("smoke", over),
            Program::Scorch => ("scorch", over),
            Program::Funnel => ("funnel", over),
            Program::Swirl => ("swirl", over),
            Program::Fire => ("fire", over),
            Program::Glow => ("glow", over),
            Program::Flat => ("flat", over),
            Program::Solid => ("solid", over),
            Program::Shade => ("shade", Some(times_what_is_under(BlendFactor::Zero))),
            Program::Light => ("light", Some(times_what_is_under(BlendFactor::One))),
            Program::RakingLight => ("raking-light", Some(times_what_is_under(BlendFactor::One))),
            Program::Develop => ("develop", None),
            Program::Print => ("print", None),
        };
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader = shader(name);
            fragment.targets.iter_mut().flatten().for_each(|target| target.blend = blend);
        }
        if let Some(depth) = &mut descriptor.depth_stencil {
            depth.depth_compare = Some(CompareFunction::Always);
        }
        Ok(())
    }
}

/// A material for each program.
#[derive(Resource)]
pub(super) struct Materials {
    noise: Handle<Image>,
    drawing: BTreeMap<Program, Handle<PictureMaterial>>,
}

impl Materials {
    pub(super) fn of(&self, program: Program) -> Handle<PictureMaterial> {
        self.drawing[&program].clone()
    }

    pub(super) fn showing(&self, program: Program, image: Handle<Image>) -> PictureMaterial {
        PictureMaterial { program, noise: self.noise.clone(), image }
    }
}

impl FromWorld for Materials {
    fn from_world(world: &mut World) -> Self {
        let Lettering { size, ink, .. } = Lettering::get();
        let mut lettering = Image::new(
            Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            TextureDimension::D2,
            ink.clone(),
            TextureFormat::R8Unorm,
            RenderAssetUsages::RENDER_WORLD,
        );
        lettering.sampler = ImageSampler::linear();
        let (noise, image) = (world.add_asset(noise::image()), world.add_asset(lettering));
        let material = |program| PictureMaterial { program, noise: noise.clone(), image: image.clone() };
        Self {
            drawing: Program::DRAWING.map(|program| (program, world.add_asset(material(program)))).into(),
            noise,
        }
    }
}

pub(crate) fn mesh(Triangles { vertices, indices }: &Triangles) -> Mesh {
    let column = |read: fn(&Vertex) -> [f32; 4]| vertices.iter().map(read).collect::<Vec<_>>();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            Vec::from_iter(vertices.iter().map(|it| [it.at.x, it.at.y, 0.0])),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, column(|it| it.color.to_array()))
        .with_inserted_attribute(SHAPE, column(|it| it.shape.into()))
        .with_inserted_attribute(DETAIL, column(|it| it.detail.into()))
        .with_inserted_attribute(WEAR, column(|it| it.wear.into()))
        .with_inserted_indices(Indices::U32(indices.clone()))
}
