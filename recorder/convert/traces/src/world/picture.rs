//! A picture for the floor, from a file.

use std::{fs, io::Cursor, path::Path};

use botscope_trace::{Coordinates, FloorPicture, Vec3};
use image::ImageReader;

use crate::limits;

pub(crate) struct Picture {
    data: Vec<u8>,
    pixels: [f32; 2],
}

impl Picture {
    pub fn load(path: &Path) -> Result<Self, String> {
        let unreadable = |cause| format!("cannot read the floor picture {}: {cause}", path.display());
        if fs::metadata(path).map_err(unreadable)?.len() > limits::PICTURE_BYTES {
            return Err(format!(
                "{} is over the limit of {} MiB",
                path.display(),
                limits::PICTURE_BYTES >> 20
            ));
        }
        let data = fs::read(path).map_err(unreadable)?;
        let pixels = Self::measure(&data).map_err(|cause| format!("{}: {cause}", path.display()))?;
        Ok(Self { data, pixels })
    }

    /// The width and height of a picture that can be drawn.
    pub fn measure(data: &[u8]) -> Result<[f32; 2], &'static str> {
        let reader = ImageReader::new(Cursor::new(data)).with_guessed_format().ok();
        let size = reader.and_then(|reader| reader.into_dimensions().ok());
        let (width, height) = size.ok_or("a floor picture must be PNG or JPEG")?;
        Ok([width as f32, height as f32])
    }

    /// Stretches it between two of our corners. With none, it starts at the origin, and a pixel is
    /// one of the game's units.
    pub fn lay(self, corners: Option<[Vec3; 2]>, game: &Coordinates) -> FloorPicture {
        let [width, height] = self.pixels;
        let far = if game.z_up { [width, height, 0.0] } else { [width, 0.0, height] };
        let [a, b] = corners.unwrap_or([[0.0; 3], game.for_level().from_game(&far).unwrap_or_default()]);
        let (min, max) = ([0, 1, 2].map(|it| a[it].min(b[it])), [0, 1, 2].map(|it| a[it].max(b[it])));
        FloorPicture::new(self.data, min, max)
    }
}
