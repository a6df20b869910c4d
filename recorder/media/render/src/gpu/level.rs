//! What the GPU keeps of a level: its surfaces, the shadows that they cast, and its layers.

use std::ops::Range;
use std::sync::OnceLock;

use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Vec3, Vec4};
use wgpu::BufferUsages;

use super::floor_picture::GpuFloorPicture;
use super::pipelines::{Pipelines, Uniforms, bind, buffer};
use super::target::{DEPTH_FORMAT, begin_pass, texture};
use crate::Projector;
use crate::level::Level;
use crate::model::level::LevelMesh;
use crate::model::{Mesh, Vertex};
use crate::rays::Bounds;

const TOWARDS_SUN: Vec3 = Vec3::new(0.48, 0.8, 0.36);
const SHADOW_MAP_SIDE: u32 = 2048;

/// Vertices that are drawn in order. wgpu has no empty buffers.
#[derive(Clone)]
pub(super) struct Batch(Option<(wgpu::Buffer, u32)>);

impl Batch {
    fn new(device: &wgpu::Device, vertices: &[Vertex]) -> Self {
        Self(
            (!vertices.is_empty())
                .then(|| (buffer(device, vertices, BufferUsages::VERTEX), vertices.len() as u32)),
        )
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        if let Some((buffer, count)) = &self.0 {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..*count, 0..1);
        }
    }
}

#[derive(Clone)]
pub(super) struct GpuMesh {
    pub solid: Batch,
    pub glass: Batch,
    pub lines: Batch,
}

impl GpuMesh {
    pub fn new(device: &wgpu::Device, mesh: &Mesh) -> Self {
        let [solid, glass, lines] =
            [&mesh.solid, &mesh.glass, &mesh.lines].map(|part| Batch::new(device, part));
        Self { solid, glass, lines }
    }
}

pub(super) struct GpuLevel {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    chunks: Vec<(Bounds, Range<u32>)>,
    /// The level never moves, so this is drawn once.
    pub shadow_map: wgpu::TextureView,
    pub to_sun: Mat4,
    pub sun: Vec4,
    pub floor_picture: Option<GpuFloorPicture>,
    /// Made when first shown, as are `layers`.
    pub navmesh: OnceLock<GpuMesh>,
    pub layers: Vec<OnceLock<GpuMesh>>,
}

impl GpuLevel {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        pipelines: &Pipelines,
        level: &Level,
    ) -> Self {
        let mesh = LevelMesh::of(&level.tree);
        let reach = level.bounds.size().length() / 2.0 + 2.0;
        let looking = view::look_to_mat4(level.bounds.centre(), -TOWARDS_SUN, Vec3::Y);
        let shadow_texel = 2.0 * reach / SHADOW_MAP_SIDE as f32;
        let floor_picture = match (&level.header.floor_picture, &level.floor_picture) {
            (Some(place), Some(Ok(image))) => {
                Some(GpuFloorPicture::new(device, queue, pipelines, place, image))
            }
            _ => None,
        };
        let made = Self {
            vertices: buffer(device, &mesh.vertices, BufferUsages::VERTEX),
            indices: buffer(device, &mesh.indices, BufferUsages::INDEX),
            chunks: mesh.chunks,
            shadow_map: texture(
                device,
                [SHADOW_MAP_SIDE; 2],
                DEPTH_FORMAT,
                1,
                wgpu::TextureUsages::TEXTURE_BINDING,
            ),
            to_sun: directx::orthographic(-reach, reach, -reach, reach, -reach, reach) * looking,
            sun: TOWARDS_SUN.extend(shadow_texel * 1.8),
            floor_picture,
            navmesh: OnceLock::new(),
            layers: level.header.layers.iter().map(|_| OnceLock::new()).collect(),
        };

        let uniforms =
            buffer(device, &[Uniforms { to_sun: made.to_sun, ..Default::default() }], BufferUsages::UNIFORM);
        let group =
            bind(device, &pipelines.shadow.get_bind_group_layout(0), [(0, uniforms.as_entire_binding())]);
        let mut pass = begin_pass(encoder, &[], &made.shadow_map);
        pass.set_bind_group(0, &group, &[]);
        if level.casts_shadows {
            made.draw_chunks(&mut pass, &pipelines.shadow, made.chunks.iter());
        }
        made
    }

    /// Draws what is in view, nearest first, so that what it hides is never shaded.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline, projector: &Projector) {
        let mut seen = Vec::from_iter(
            self.chunks.iter().filter(|(bounds, _)| projector.may_see(bounds.min, bounds.max)),
        );
        let distance = |bounds: &Bounds| bounds.centre().distance_squared(projector.camera.eye);
        seen.sort_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0)));
        self.draw_chunks(pass, pipeline, seen.into_iter());
    }

    fn draw_chunks<'a>(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        chunks: impl Iterator<Item = &'a (Bounds, Range<u32>)>,
    ) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        for (_, indices) in chunks {
            pass.draw_indexed(indices.clone(), 0, 0..1);
        }
    }
}
