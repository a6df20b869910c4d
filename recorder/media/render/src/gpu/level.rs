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

/// Vertices that are drawn in order, from as many buffers as the device needs for them.
#[derive(Clone)]
pub(super) struct Batch(Vec<(wgpu::Buffer, u32)>);

impl Batch {
    fn new(device: &wgpu::Device, vertices: &[Vertex]) -> Self {
        // Six vertices are whole triangles or whole lines.
        let most = largest_buffer(device) as usize / size_of::<[Vertex; 6]>() * 6;
        let upload = |part: &[Vertex]| (buffer(device, part, BufferUsages::VERTEX), part.len() as u32);
        Self(vertices.chunks(most).map(upload).collect())
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        for (buffer, count) in &self.0 {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..*count, 0..1);
        }
    }
}

/// In bytes. Every device gets the same, so a level that draws on one draws on all.
fn largest_buffer(device: &wgpu::Device) -> u64 {
    device.limits().max_buffer_size.min(wgpu::Limits::downlevel_webgl2_defaults().max_buffer_size)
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

/// As much of the level as fits in one buffer.
struct Section {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

/// Triangles that lie close together.
struct Chunk {
    bounds: Bounds,
    section: usize,
    indices: Range<u32>,
}

pub(super) struct GpuLevel {
    sections: Vec<Section>,
    chunks: Vec<Chunk>,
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
        let (mut sections, mut chunks) = (Vec::new(), Vec::new());
        for (section, mut mesh) in LevelMesh::sections(&level.tree, largest_buffer(device)).enumerate() {
            if device.adapter_info().backend == wgpu::Backend::Gl {
                mesh.put_own_vertices_last();
            }
            sections.push(Section {
                vertices: buffer(device, &mesh.vertices, BufferUsages::VERTEX),
                indices: buffer(device, &mesh.indices, BufferUsages::INDEX),
            });
            chunks.extend(mesh.chunks.into_iter().map(|(bounds, indices)| Chunk {
                bounds,
                section,
                indices,
            }));
        }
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
            sections,
            chunks,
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
            self.chunks.iter().filter(|Chunk { bounds, .. }| projector.may_see(bounds.min, bounds.max)),
        );
        let distance = |bounds: &Bounds| bounds.centre().distance_squared(projector.camera.eye);
        seen.sort_by(|a, b| distance(&a.bounds).total_cmp(&distance(&b.bounds)));
        self.draw_chunks(pass, pipeline, seen.into_iter());
    }

    fn draw_chunks<'a>(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        chunks: impl Iterator<Item = &'a Chunk>,
    ) {
        pass.set_pipeline(pipeline);
        let mut bound = None;
        for chunk in chunks {
            if bound.replace(chunk.section) != Some(chunk.section) {
                let Section { vertices, indices } = &self.sections[chunk.section];
                pass.set_vertex_buffer(0, vertices.slice(..));
                pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            }
            pass.draw_indexed(chunk.indices.clone(), 0, 0..1);
        }
    }
}
