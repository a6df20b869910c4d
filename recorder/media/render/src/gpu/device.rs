//! Finding a device, and readying egui's renderer on it for scenes.

use super::draw::Resources;
use super::pipelines::Pipelines;
use super::target::Window;
use crate::Error;

/// Lets [`Scene::paint`](crate::Scene::paint) work in an eframe app. Call it once, at the start.
pub fn install(state: &egui_wgpu::RenderState, window: Window) {
    install_in(&mut state.renderer.write(), &state.device, state.target_format, window);
}

/// What a window should set as `eframe::NativeOptions::multisampling` on this machine.
pub fn best_samples() -> u32 {
    adapter().map_or(1, |adapter| samples_on(&adapter))
}

/// Smooth edges are free on a GPU, and triple the cost without one.
pub(super) fn samples_on(adapter: &wgpu::Adapter) -> u32 {
    if adapter.get_info().device_type == wgpu::DeviceType::Cpu { 1 } else { 4 }
}

/// OpenGL is started only where there is nothing better, since that takes time.
pub(super) fn adapter() -> Result<wgpu::Adapter, Error> {
    let among = |backends: wgpu::Backends| {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            // Validation layers, where they are installed, would slow every picture of a debug build.
            flags: wgpu::InstanceFlags::empty().with_env(),
            backends: backends.with_env(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        pollster::block_on(instance.request_adapter(&Default::default()))
    };
    among(wgpu::Backends::PRIMARY)
        .or_else(|error| among(wgpu::Backends::GL).map_err(|_| Error::NoDevice(error.to_string())))
}

pub(super) fn install_in(
    renderer: &mut egui_wgpu::Renderer,
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    window: Window,
) {
    renderer.callback_resources.insert(Resources::new(Pipelines::new(device, format, window)));
}
