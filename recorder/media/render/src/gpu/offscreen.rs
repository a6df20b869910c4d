//! Painting into memory, with no display and if need be no GPU.

use std::mem;

use egui::{LayerId, Painter, Pos2, RawInput, Rect, vec2};
use egui_wgpu::{RendererOptions, ScreenDescriptor};
use wgpu::TextureUsages;

use super::device::{adapter, install_in, samples_on};
use super::target::{DEPTH_FORMAT, Window, begin_pass, cleared, texture};
use crate::Error;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Offscreen {
    device: wgpu::Device,
    queue: wgpu::Queue,
    context: egui::Context,
    renderer: egui_wgpu::Renderer,
    samples: u32,
    target: Option<Target>,
}

struct Target {
    size: [u32; 2],
    colour: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
    readback: wgpu::Buffer,
    /// In `readback`, padded as wgpu requires.
    row_bytes: u32,
}

impl Offscreen {
    pub fn new() -> Result<Self, Error> {
        let adapter = adapter()?;
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|error| Error::NoDevice(error.to_string()))?;
        let samples = samples_on(&adapter);
        let options = RendererOptions {
            msaa_samples: samples,
            depth_stencil_format: Some(DEPTH_FORMAT),
            dithering: false,
            predictable_texture_filtering: false,
        };
        let mut renderer = egui_wgpu::Renderer::new(&device, FORMAT, options);
        install_in(&mut renderer, &device, FORMAT, Window::WithDepth { samples });
        let context = egui::Context::default();
        context.set_fonts(crate::fonts());
        Ok(Self { device, queue, context, renderer, samples, target: None })
    }

    /// Returns the RGBA pixels of what `paint` draws, over those of `backdrop` or else black.
    ///
    /// The painter's clip rectangle is the picture. It measures about 720 points from top to
    /// bottom at any size, so text takes the same share of a large picture as of a small one.
    pub fn draw(
        &mut self,
        size: [u32; 2],
        backdrop: Option<&[u8]>,
        mut paint: impl FnMut(&Painter),
    ) -> Result<Vec<u8>, Error> {
        let [width, height] = size;
        let sides = 1..=self.device.limits().max_texture_dimension_2d;
        let bytes = width as usize * height as usize * 4;
        if !size.iter().all(|side| sides.contains(side)) || backdrop.is_some_and(|rgba| rgba.len() != bytes) {
            return Err(Error::Size(width, height));
        }
        let shorter = width.min(height) as f32;
        let screen = ScreenDescriptor {
            size_in_pixels: size,
            pixels_per_point: (shorter / 720.0).max((shorter / 480.0).min(1.0)),
        };
        let primitives = self.run_egui(&screen, &mut paint);
        let target =
            self.target.take().filter(|target| target.size == size).unwrap_or_else(|| self.new_target(size));

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let uploads =
            self.renderer.update_buffers(&self.device, &self.queue, &mut encoder, &primitives, &screen);
        let colour = match &target.multisampled {
            Some(view) => {
                wgpu::RenderPassColorAttachment { resolve_target: Some(&target.colour), ..cleared(view) }
            }
            None => cleared(&target.colour),
        };
        self.renderer.render(
            &mut begin_pass(&mut encoder, &[Some(colour)], &target.depth),
            &primitives,
            &screen,
        );
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(target.row_bytes), ..Default::default() };
        let picture = target.colour.texture();
        let destination = wgpu::TexelCopyBufferInfo { buffer: &target.readback, layout };
        encoder.copy_texture_to_buffer(picture.as_image_copy(), destination, picture.size());
        self.queue.submit(uploads.into_iter().chain([encoder.finish()]));

        let mut rgba = self.read(&target)?;
        self.target = Some(target);
        flatten(&mut rgba, backdrop);
        Ok(rgba)
    }

    /// The characters of `text` that the built-in fonts lack, and that would come out as boxes.
    pub fn missing_glyphs(&mut self, text: &str) -> String {
        let mut missing = String::new();
        let screen = ScreenDescriptor { size_in_pixels: [16, 16], pixels_per_point: 1.0 };
        self.run_egui(&screen, &mut |painter| {
            let font = egui::FontId::proportional(16.0);
            let lacks =
                |c: &char| !c.is_whitespace() && !painter.fonts_mut(|fonts| fonts.has_glyph(&font, *c));
            missing = text.chars().filter(lacks).collect();
        });
        missing
    }

    fn run_egui(
        &mut self,
        screen: &ScreenDescriptor,
        paint: &mut dyn FnMut(&Painter),
    ) -> Vec<egui::ClippedPrimitive> {
        let [width, height] = screen.size_in_pixels;
        let rect =
            Rect::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32) / screen.pixels_per_point);
        let mut input = RawInput { screen_rect: Some(rect), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(screen.pixels_per_point);
        let mut output = self.context.run_pass(input, |context| {
            paint(&Painter::new(context.clone(), LayerId::background(), rect));
        });
        for (id, changes) in mem::take(&mut output.textures_delta.set) {
            for change in changes {
                self.renderer.update_texture(&self.device, &self.queue, id, &change);
            }
        }
        for id in mem::take(&mut output.textures_delta.free) {
            self.renderer.free_texture(&id);
        }
        self.context.tessellate(mem::take(&mut output.shapes), screen.pixels_per_point)
    }

    fn new_target(&self, size: [u32; 2]) -> Target {
        let attachment = |format| texture(&self.device, size, format, self.samples, TextureUsages::empty());
        let row_bytes = (size[0] * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let readback = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row_bytes) * u64::from(size[1]),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Target {
            size,
            colour: texture(&self.device, size, FORMAT, 1, TextureUsages::COPY_SRC),
            multisampled: (self.samples > 1).then(|| attachment(FORMAT)),
            depth: attachment(DEPTH_FORMAT),
            readback,
            row_bytes,
        }
    }

    fn read(&self, target: &Target) -> Result<Vec<u8>, Error> {
        let slice = target.readback.slice(..);
        // If mapping fails, so does taking the range below.
        slice.map_async(wgpu::MapMode::Read, drop);
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|error| Error::Lost(error.to_string()))?;
        let mapped = slice.get_mapped_range().map_err(|error| Error::Lost(error.to_string()))?;
        let rows = mapped.chunks(target.row_bytes as usize).map(|row| &row[..target.size[0] as usize * 4]);
        let rgba = Vec::from_iter(rows).concat();
        drop(mapped);
        target.readback.unmap();
        Ok(rgba)
    }
}

/// Lays premultiplied pixels over an opaque backdrop. Doing it here spares uploading the backdrop,
/// and leaves the pixels that nothing covers exactly as they were.
fn flatten(rgba: &mut [u8], backdrop: Option<&[u8]>) {
    let (pixels, _) = rgba.as_chunks_mut::<4>();
    let Some(backdrop) = backdrop else {
        return pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
    };
    for (pixel, under) in pixels.iter_mut().zip(backdrop.as_chunks::<4>().0) {
        if *pixel == [0; 4] {
            *pixel = *under;
        } else {
            let showing = u16::from(255 - pixel[3]);
            *pixel = std::array::from_fn(|c| {
                pixel[c].saturating_add(((u16::from(under[c]) * showing + 127) / 255) as u8)
            });
        }
    }
}
