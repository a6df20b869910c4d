//! Finding a device, and readying egui's renderer on it for scenes.

use super::draw::Resources;
use super::pipelines::Pipelines;
use super::target::Window;
use crate::Error;

/// Lets [`Scene::paint`](crate::Scene::paint) work in an eframe app. Call it once, at the start.
pub fn install(state: &egui_wgpu::RenderState, window: Window) {
    install_in(&mut state.renderer.write(), &state.device, state.target_format, window);
}

/// What a window should set as eframe's `multisampling` and `wgpu_options` on this machine.
pub fn window_options() -> (u32, egui_wgpu::WgpuConfiguration) {
    let (adapter, mut options) = (adapter().ok(), egui_wgpu::WgpuConfiguration::default());
    // Direct3D is only for a machine with no Vulkan. Wine's cannot draw, and claims to be the faster.
    if adapter.as_ref().is_some_and(|adapter| adapter.get_info().backend == wgpu::Backend::Vulkan)
        && let egui_wgpu::WgpuSetup::CreateNew(setup) = &mut options.wgpu_setup
    {
        setup.instance_descriptor.backends.remove(wgpu::Backends::DX12);
    }
    (adapter.as_ref().map_or(1, samples_on), options)
}

/// Smooth edges are free on a GPU, and triple the cost without one.
pub(super) fn samples_on(adapter: &wgpu::Adapter) -> u32 {
    if adapter.get_info().device_type == wgpu::DeviceType::Cpu { 1 } else { 4 }
}

/// A backend is started only where there is none better. That takes time, and under Wine, starting Direct3D beside a
/// window that is drawing can hang them both.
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
    among(wgpu::Backends::VULKAN)
        .or_else(|_| among(wgpu::Backends::PRIMARY))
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
