//! The picture that lies on a level's floor.

use botscope_trace::FloorPicture;
use glam::Vec3;
use image::DynamicImage;
use wgpu::util::{DeviceExt, TextureDataOrder};
use wgpu::{BindingResource, BufferUsages, FilterMode};

use super::pipelines::{Pipelines, bind, buffer};

/// A larger picture is scaled down to this many pixels a side, or to what the GPU takes.
const LARGEST_SIDE: u32 = 4096;

pub(super) struct GpuFloorPicture(wgpu::BindGroup);

impl GpuFloorPicture {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        pipelines: &Pipelines,
        place: &FloorPicture,
        image: &DynamicImage,
    ) -> Self {
        let largest = LARGEST_SIDE.min(device.limits().max_texture_dimension_2d);
        let [width, height] = [image.width(), image.height()].map(|side| side.clamp(1, largest));
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let mip_level_count = size.max_mips(wgpu::TextureDimension::D2);
        let mut pixels = Vec::new();
        let mut smaller = None;
        for mip in 0..mip_level_count {
            let larger: &DynamicImage = smaller.as_ref().unwrap_or(image);
            let scaled = larger.thumbnail_exact((width >> mip).max(1), (height >> mip).max(1));
            pixels.extend_from_slice(scaled.to_rgba8().as_raw());
            smaller = Some(scaled);
        }
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let texture =
            device.create_texture_with_data(queue, &descriptor, TextureDataOrder::MipMajor, &pixels);
        let texture = texture.create_view(&Default::default());
        // Pixel art stays sharp from near, and does not shimmer from far.
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: FilterMode::Nearest,
            min_filter: FilterMode::Linear,
            ..Default::default()
        });
        let corners = [place.min, place.max].map(|corner| Vec3::from(corner).extend(0.0));
        let corners = buffer(device, &corners, BufferUsages::UNIFORM);
        let resources = [
            corners.as_entire_binding(),
            BindingResource::TextureView(&texture),
            BindingResource::Sampler(&sampler),
        ];
        Self(bind(device, &pipelines.picture_layout, (0..).zip(resources)))
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipelines: &Pipelines) {
        pass.set_pipeline(&pipelines.floor_picture);
        pass.set_bind_group(1, &self.0, &[]);
        pass.draw(0..4, 0..1);
    }
}
