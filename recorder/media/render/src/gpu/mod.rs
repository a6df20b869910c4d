//! Everything that touches wgpu.

mod draw;
mod level;
mod offscreen;
mod pipelines;

pub(crate) use draw::paint;
pub use offscreen::{Error, Offscreen};

/// What a window sets as `eframe::NativeOptions::depth_buffer`.
pub const DEPTH_BITS: u8 = 32;
const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// What the surface that egui paints on is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Window {
    /// It has a depth buffer of [`DEPTH_BITS`], and this many samples to a pixel (1 unless it is
    /// multisampled). Scenes are drawn straight onto it.
    WithDepth { samples: u32 },
    /// It has none, as in egui_kittest. Scenes go by way of a texture, at about half the speed.
    WithoutDepth,
}

/// Lets [`Scene::paint`](crate::Scene::paint) work in an eframe app. Call it once, at the start.
pub fn install(state: &egui_wgpu::RenderState, window: Window) {
    install_in(&mut state.renderer.write(), &state.device, state.target_format, window);
}

/// What a window should set as `eframe::NativeOptions::multisampling` on this machine.
pub fn best_samples() -> u32 {
    adapter().map_or(1, |adapter| samples_on(&adapter))
}

/// Smooth edges are free on a GPU, and triple the cost without one.
fn samples_on(adapter: &wgpu::Adapter) -> u32 {
    if adapter.get_info().device_type == wgpu::DeviceType::Cpu { 1 } else { 4 }
}

fn adapter() -> Result<wgpu::Adapter, Error> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        // Validation layers, where they are installed, would slow every picture of a debug build.
        flags: wgpu::InstanceFlags::empty().with_env(),
        backends: wgpu::Backends::PRIMARY.with_env(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    pollster::block_on(instance.request_adapter(&Default::default()))
        .map_err(|error| Error::NoDevice(error.to_string()))
}

fn install_in(
    renderer: &mut egui_wgpu::Renderer,
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    window: Window,
) {
    renderer
        .callback_resources
        .insert(draw::Resources::new(pipelines::Pipelines::new(device, format, window)));
}

fn texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    sample_count: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

/// Starts a pass that clears its depth.
fn begin_pass(
    encoder: &mut wgpu::CommandEncoder,
    colours: &[Option<wgpu::RenderPassColorAttachment>],
    depth: &wgpu::TextureView,
) -> wgpu::RenderPass<'static> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store });
    let descriptor = wgpu::RenderPassDescriptor {
        color_attachments: colours,
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}

fn cleared(view: &wgpu::TextureView) -> wgpu::RenderPassColorAttachment<'_> {
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() }
}
