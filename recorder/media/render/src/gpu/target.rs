//! The surfaces that are drawn on, and starting a pass on one.

/// What a window sets as `eframe::NativeOptions::depth_buffer`.
pub const DEPTH_BITS: u8 = 32;
pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// What the surface that egui paints on is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Window {
    /// It has a depth buffer of [`DEPTH_BITS`], and this many samples to a pixel (1 unless it is
    /// multisampled). Scenes are drawn straight onto it.
    WithDepth { samples: u32 },
    /// It has none, as in egui_kittest. Scenes go by way of a texture, at about half the speed.
    WithoutDepth,
}

pub(super) fn texture(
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
pub(super) fn begin_pass(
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

pub(super) fn cleared(view: &wgpu::TextureView) -> wgpu::RenderPassColorAttachment<'_> {
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() }
}
