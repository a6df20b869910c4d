//! The ways of drawing that `scene.wgsl` offers.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};
use wgpu::util::DeviceExt;
use wgpu::{
    BindingResource, BindingType, CompareFunction, PrimitiveTopology, RenderPipeline, SamplerBindingType,
    TextureSampleType,
};

use super::target::{DEPTH_FORMAT, Window};
use crate::model::Vertex;

/// The shader's `View`, where each field is described.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Uniforms {
    pub to_screen: Mat4,
    pub to_sun: Mat4,
    pub eye: Vec4,
    pub sun: Vec4,
    pub cut: Vec4,
    pub ahead: Vec4,
    pub right: Vec4,
    pub up: Vec4,
}

pub(super) struct Pipelines {
    pub format: wgpu::TextureFormat,
    pub solid: RenderPipeline,
    pub cut: RenderPipeline,
    /// Hides what lies behind the level, and leaves a video's picture as it is.
    pub depth_only: RenderPipeline,
    pub sky: RenderPipeline,
    pub glass: RenderPipeline,
    pub lines: RenderPipeline,
    pub shadow: RenderPipeline,
    pub floor_picture: RenderPipeline,
    pub picture_layout: wgpu::BindGroupLayout,
    /// From a texture to a window that has no depth buffer.
    pub copy: Option<RenderPipeline>,
    layout: wgpu::BindGroupLayout,
    shadow_sampler: wgpu::Sampler,
}

#[derive(Clone, Copy)]
struct Recipe<'a> {
    vertex: &'a str,
    fragment: Option<&'a str>,
    topology: PrimitiveTopology,
    /// Whether it blends and leaves depth alone.
    translucent: bool,
    writes: wgpu::ColorWrites,
    tests_depth: bool,
    samples: u32,
    /// Taken from the shader if absent.
    layout: Option<&'a wgpu::PipelineLayout>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat, window: Window) -> Self {
        let module = device.create_shader_module(wgpu::include_wgsl!("scene.wgsl"));
        let layout = group_layout(device, TextureSampleType::Depth, SamplerBindingType::Comparison);
        let picture_layout = group_layout(
            device,
            TextureSampleType::Float { filterable: true },
            SamplerBindingType::Filtering,
        );
        let with_picture = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout), Some(&picture_layout)],
            ..Default::default()
        });
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let solid = Recipe {
            vertex: "solid_vertex",
            fragment: Some("solid_fragment"),
            topology: PrimitiveTopology::TriangleList,
            translucent: false,
            writes: wgpu::ColorWrites::ALL,
            tests_depth: true,
            samples: if let Window::WithDepth { samples } = window { samples.max(1) } else { 1 },
            layout: Some(&pipeline_layout),
        };
        let glass =
            Recipe { vertex: "glass_vertex", fragment: Some("glass_fragment"), translucent: true, ..solid };
        let sky = Recipe { vertex: "screen_vertex", fragment: Some("sky_fragment"), ..solid };
        let copy = Recipe {
            fragment: Some("copy_fragment"),
            translucent: true,
            tests_depth: false,
            layout: None,
            ..sky
        };
        let build = |recipe: Recipe| recipe.build(device, &module, format);
        Self {
            format,
            solid: build(solid),
            cut: build(Recipe { fragment: Some("cut_fragment"), ..solid }),
            depth_only: build(Recipe {
                fragment: Some("depth_fragment"),
                writes: wgpu::ColorWrites::empty(),
                ..solid
            }),
            sky: build(sky),
            glass: build(glass),
            lines: build(Recipe { topology: PrimitiveTopology::LineList, ..glass }),
            shadow: build(Recipe {
                vertex: "shadow_vertex",
                fragment: None,
                samples: 1,
                layout: None,
                ..solid
            }),
            floor_picture: build(Recipe {
                vertex: "picture_vertex",
                fragment: Some("picture_fragment"),
                topology: PrimitiveTopology::TriangleStrip,
                layout: Some(&with_picture),
                ..glass
            }),
            picture_layout,
            copy: (window == Window::WithoutDepth).then(|| build(copy)),
            shadow_sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(CompareFunction::LessEqual),
                ..Default::default()
            }),
            layout,
        }
    }

    pub fn bind_view(
        &self,
        device: &wgpu::Device,
        uniforms: &Uniforms,
        shadow_map: &wgpu::TextureView,
    ) -> wgpu::BindGroup {
        let uniforms = buffer(device, &[*uniforms], wgpu::BufferUsages::UNIFORM);
        let resources = [
            uniforms.as_entire_binding(),
            BindingResource::TextureView(shadow_map),
            BindingResource::Sampler(&self.shadow_sampler),
        ];
        bind(device, &self.layout, (0..).zip(resources))
    }
}

impl Recipe<'_> {
    fn build(
        self,
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        format: wgpu::TextureFormat,
    ) -> RenderPipeline {
        let buffers = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4],
        })];
        let blend = self.translucent.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = [Some(wgpu::ColorTargetState { format, blend, write_mask: self.writes })];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: self.fragment,
            layout: self.layout,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                buffers: if matches!(self.vertex, "screen_vertex" | "picture_vertex") {
                    &[]
                } else {
                    &buffers
                },
                compilation_options: Default::default(),
            },
            fragment: self.fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                targets: &targets,
                compilation_options: Default::default(),
            }),
            primitive: wgpu::PrimitiveState { topology: self.topology, ..Default::default() },
            depth_stencil: self.tests_depth.then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!self.translucent),
                depth_compare: Some(CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Uniforms, a texture and its sampler.
fn group_layout(
    device: &wgpu::Device,
    sample_type: TextureSampleType,
    sampler: SamplerBindingType,
) -> wgpu::BindGroupLayout {
    let types = [
        BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        },
        BindingType::Sampler(sampler),
    ];
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries = (0..).zip(types).map(|(binding, ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &Vec::from_iter(entries),
    })
}

pub(super) fn bind<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
) -> wgpu::BindGroup {
    let entries = resources.into_iter().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &Vec::from_iter(entries),
    })
}

pub(super) fn buffer<T: Pod>(device: &wgpu::Device, items: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(items),
        usage,
    })
}
