//! One picture in memory.

use std::fmt;

use crate::{Error, Result};

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// Rounded up to what H.264 with 4:2:0 colour can hold.
    pub fn even(self) -> Self {
        Self::new(self.width.next_multiple_of(2), self.height.next_multiple_of(2))
    }

    /// The largest size of this shape inside `frame`. A picture that only lacks the pixel that
    /// makes it even keeps its size, because padding is sharper than scaling.
    pub fn fitted_in(self, frame: Self) -> Self {
        if self.even() == frame {
            return self;
        }
        let scale = (f64::from(frame.width) / f64::from(self.width))
            .min(f64::from(frame.height) / f64::from(self.height));
        let scaled = |side: u32| ((f64::from(side) * scale).round() as u32).max(1);
        Self::new(scaled(self.width), scaled(self.height))
    }

    pub(crate) fn pixels(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub(crate) fn turned(self, quarter_turns: u8) -> Self {
        match quarter_turns % 2 {
            0 => self,
            _ => Self::new(self.height, self.width),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// What stands a stored picture upright: first a mirror that swaps left and right, then turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Orientation {
    pub is_mirrored: bool,
    pub quarter_turns: u8,
}

/// Opaque sRGB pixels of four bytes (red, green, blue, 255), in rows from the top with no padding.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: Size,
    rgba: Vec<u8>,
}

impl Picture {
    pub fn new(size: Size, rgba: Vec<u8>) -> Result<Self> {
        if size.pixels() == 0 || rgba.len() != size.pixels() * 4 {
            let bytes = rgba.len();
            return Err(Error::Invalid(format!("{bytes} bytes are not a {size} RGBA picture")));
        }
        Ok(Self { size, rgba })
    }

    pub fn filled(size: Size, [r, g, b]: [u8; 3]) -> Self {
        let rgba = [r, g, b, 255].repeat(size.pixels());
        Self { size, rgba }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// Moves towards `other`, a picture of the same size: 0 changes nothing and 1 replaces it all.
    pub fn blend(&mut self, other: &Self, amount: f64) {
        let weight = (amount.clamp(0.0, 1.0) * 256.0).round() as u16;
        for (ours, &theirs) in self.rgba.iter_mut().zip(&other.rgba) {
            let sum = u16::from(*ours) * (256 - weight) + u16::from(theirs) * weight;
            *ours = ((sum + 128) >> 8) as u8;
        }
    }

    pub(crate) fn upright(mut self, Orientation { is_mirrored, quarter_turns }: Orientation) -> Self {
        if is_mirrored {
            let (pixels, _) = self.rgba.as_chunks_mut::<4>();
            pixels.chunks_exact_mut(self.size.width as usize).for_each(<[_]>::reverse);
        }
        if quarter_turns == 0 {
            return self;
        }
        let size = self.size.turned(quarter_turns);
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let (pixels, _) = self.rgba.as_chunks::<4>();
        let mut rgba = Vec::with_capacity(self.rgba.len());
        for y in 0..size.height as usize {
            for x in 0..size.width as usize {
                let (column, row) = match quarter_turns {
                    1 => (y, height - 1 - x),
                    2 => (width - 1 - x, height - 1 - y),
                    _ => (width - 1 - y, x),
                };
                rgba.extend_from_slice(&pixels[row * width + column]);
            }
        }
        Self { size, rgba }
    }

    /// Centred on black in a frame that is at least as large.
    pub(crate) fn framed(self, frame: Size) -> Self {
        if self.size == frame {
            return self;
        }
        let mut framed = Self::filled(frame, [0; 3]);
        let left = (frame.width - self.size.width) as usize / 2 * 4;
        let top = (frame.height - self.size.height) as usize / 2;
        let rows = framed.rgba.chunks_exact_mut(frame.width as usize * 4);
        let ours = self.rgba.chunks_exact(self.size.width as usize * 4);
        for (row, ours) in rows.skip(top).zip(ours) {
            row[left..left + ours.len()].copy_from_slice(ours);
        }
        framed
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({})", self.size)
    }
}
