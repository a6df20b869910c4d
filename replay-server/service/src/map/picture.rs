//! A game's own picture of its floor.

use botscope_trace::FloorPicture;
use glam::{Vec2, Vec3, Vec3Swizzles};
use image::{DynamicImage, GenericImageView};

/// Marks and heat must stand out from it.
const BRIGHTNESS: f32 = 0.75;

pub struct Picture {
    /// As they were decoded, which the library limits. Making them RGBA could take four times as much.
    pixels: DynamicImage,
    /// Its top left and bottom right corners.
    pub corners: [Vec3; 2],
}

impl Picture {
    /// `None` if it cannot be decoded. The rest of the map is still of use.
    pub fn of(floor: &FloorPicture) -> Option<Self> {
        let pixels = image::load_from_memory(&floor.data).ok()?;
        Some(Self { pixels, corners: [floor.min, floor.max].map(Vec3::from) })
    }

    /// Its colour at a place, laid over `under`.
    pub fn over(&self, under: Vec3, place: Vec2) -> Vec3 {
        let [least, most] = self.corners.map(|corner| corner.xz());
        let share = (place - least) / (most - least);
        if !share.to_array().iter().all(|share| (0.0..1.0).contains(share)) {
            return under;
        }
        let [x, y] = [share.x * self.pixels.width() as f32, share.y * self.pixels.height() as f32];
        if !self.pixels.in_bounds(x as u32, y as u32) {
            return under;
        }
        let [red, green, blue, alpha] = self.pixels.get_pixel(x as u32, y as u32).0.map(f32::from);
        under.lerp(Vec3::new(red, green, blue) * BRIGHTNESS, alpha / 255.0)
    }
}
