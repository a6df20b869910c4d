//! One scene inside egui's render pass.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use egui::{PaintCallbackInfo, Painter};
use egui_wgpu::{CallbackResources, CallbackTrait, ScreenDescriptor};
use glam::Vec4;
use wgpu::{BindingResource, TextureUsages};

use super::level::{GpuLevel, GpuMesh};
use super::pipelines::{Pipelines, Uniforms, bind};
use super::target::{DEPTH_FORMAT, begin_pass, cleared, texture};
use crate::level::Level;
use crate::model::{Mesh, layers, moving};
use crate::{History, Lens, Overlay, Projector, View};

pub(crate) fn paint(
    painter: &Painter,
    level: &Arc<Level>,
    history: &History,
    view: &View,
    projector: &Projector,
) {
    let header = &level.header;
    let is_shown = |index: &usize| {
        view.overlays.has(Overlay::Layers) && !view.hidden_layers.contains(&header.layers[*index].name)
    };
    let layers: Vec<_> = (0..header.layers.len()).filter(is_shown).collect();
    let navmesh = view.overlays.has(Overlay::Navmesh);
    if view.over_video && !navmesh && layers.is_empty() {
        return;
    }
    let drawing = Drawing {
        level: level.clone(),
        projector: *projector,
        moving: moving::mesh(level, history, projector, view.focus),
        over_video: view.over_video,
        navmesh,
        layers,
        prepared: Mutex::default(),
    };
    painter.add(egui_wgpu::Callback::new_paint_callback(projector.rect, drawing));
}

/// What outlives a picture.
pub(super) struct Resources {
    pipelines: Pipelines,
    levels: Vec<(Weak<Level>, Arc<GpuLevel>)>,
}

impl Resources {
    pub fn new(pipelines: Pipelines) -> Self {
        Self { pipelines, levels: Vec::new() }
    }

    fn level(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        level: &Arc<Level>,
    ) -> Arc<GpuLevel> {
        self.levels.retain(|(kept, _)| kept.strong_count() > 0);
        let wanted = Arc::downgrade(level);
        if let Some((_, known)) = self.levels.iter().find(|(kept, _)| kept.ptr_eq(&wanted)) {
            return known.clone();
        }
        let made = Arc::new(GpuLevel::new(device, queue, encoder, &self.pipelines, level));
        self.levels.push((wanted, made.clone()));
        made
    }
}

struct Drawing {
    level: Arc<Level>,
    projector: Projector,
    moving: Mesh,
    over_video: bool,
    navmesh: bool,
    layers: Vec<usize>,
    prepared: Mutex<Option<Prepared>>,
}

enum Prepared {
    Parts(Box<Parts>),
    /// Already drawn, for a window with no depth buffer.
    Texture(wgpu::BindGroup),
}

struct Parts {
    view: wgpu::BindGroup,
    level: Arc<GpuLevel>,
    moving: GpuMesh,
    layers: Vec<GpuMesh>,
}

impl Drawing {
    fn uniforms(&self, level: &GpuLevel) -> Uniforms {
        let Projector { camera, rect, matrix } = self.projector;
        let size = self.level.bounds.size().length();
        let (spread, haze_distance) = match camera.lens {
            Lens::Perspective { fov } => {
                ((fov / 2.0).tan(), 220.0 + size + camera.eye.distance(camera.target) * 2.0)
            }
            Lens::TopDown { .. } => (0.0, 1e4),
        };
        Uniforms {
            to_screen: matrix,
            to_sun: level.to_sun,
            eye: camera.eye.extend(haze_distance),
            sun: level.sun,
            cut: camera.cutaway.map_or(Vec4::ZERO, |cut| cut.above.extend(cut.radius.min(1e9).powi(2))),
            ahead: camera.forward().extend(0.0),
            right: (camera.right() * spread * rect.aspect_ratio()).extend(0.0),
            up: (camera.up() * spread).extend(0.0),
        }
    }

    fn shown_layers(&self, device: &wgpu::Device, level: &GpuLevel) -> Vec<GpuMesh> {
        let header = &self.level.header;
        let navmesh = header.navmesh.as_ref().filter(|_| self.navmesh);
        let navmesh = navmesh
            .map(|navmesh| level.navmesh.get_or_init(|| GpuMesh::new(device, &layers::of_navmesh(navmesh))));
        let layer = |&index: &usize| {
            level.layers[index].get_or_init(|| GpuMesh::new(device, &layers::of_layer(&header.layers[index])))
        };
        navmesh.into_iter().chain(self.layers.iter().map(layer)).cloned().collect()
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, pipelines: &Pipelines, parts: &Parts) {
        pass.set_bind_group(0, &parts.view, &[]);
        if self.over_video {
            parts.moving.solid.draw(pass, &pipelines.depth_only);
            parts.level.draw(pass, &pipelines.depth_only, &self.projector);
        } else {
            let is_cut = self.projector.camera.cutaway.is_some();
            parts.moving.solid.draw(pass, &pipelines.solid);
            parts.level.draw(pass, if is_cut { &pipelines.cut } else { &pipelines.solid }, &self.projector);
            pass.set_pipeline(&pipelines.sky);
            pass.draw(0..3, 0..1);
            if let Some(picture) = &parts.level.floor_picture {
                picture.draw(pass, pipelines);
            }
        }
        for mesh in parts.layers.iter().chain((!self.over_video).then_some(&parts.moving)) {
            mesh.glass.draw(pass, &pipelines.glass);
            mesh.lines.draw(pass, &pipelines.lines);
        }
    }
}

impl CallbackTrait for Drawing {
    fn prepare(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        screen: &ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let Some(resources) = resources.get_mut::<Resources>() else { return Vec::new() };
        let level = resources.level(device, queue, encoder, &self.level);
        let pipelines = &resources.pipelines;
        let parts = Parts {
            view: pipelines.bind_view(device, &self.uniforms(&level), &level.shadow_map),
            moving: GpuMesh::new(device, &self.moving),
            layers: self.shown_layers(device, &level),
            level,
        };
        let prepared = if let Some(copy) = &pipelines.copy {
            let size = self.projector.rect.size() * screen.pixels_per_point;
            let size = [size.x, size.y].map(|side| (side.round() as u32).clamp(1, 8192));
            let colour = texture(device, size, pipelines.format, 1, TextureUsages::TEXTURE_BINDING);
            let depth = texture(device, size, DEPTH_FORMAT, 1, TextureUsages::empty());
            self.draw(&mut begin_pass(encoder, &[Some(cleared(&colour))], &depth), pipelines, &parts);
            Prepared::Texture(bind(
                device,
                &copy.get_bind_group_layout(0),
                [(3, BindingResource::TextureView(&colour))],
            ))
        } else {
            Prepared::Parts(Box::new(parts))
        };
        *self.prepared.lock().unwrap_or_else(PoisonError::into_inner) = Some(prepared);
        Vec::new()
    }

    fn paint(
        &self,
        info: PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        let Some(Resources { pipelines, .. }) = resources.get() else { return };
        // egui trims the viewport to the window, which would squash a scene that is partly outside.
        let rect = info.viewport * info.pixels_per_point;
        pass.set_viewport(
            rect.left(),
            rect.top(),
            rect.width().min(8192.0),
            rect.height().min(8192.0),
            0.0,
            1.0,
        );
        match (&*self.prepared.lock().unwrap_or_else(PoisonError::into_inner), &pipelines.copy) {
            (Some(Prepared::Parts(parts)), _) => self.draw(pass, pipelines, parts),
            (Some(Prepared::Texture(finished)), Some(copy)) => {
                pass.set_pipeline(copy);
                pass.set_bind_group(0, finished, &[]);
                pass.draw(0..3, 0..1);
            }
            _ => {}
        }
    }
}
