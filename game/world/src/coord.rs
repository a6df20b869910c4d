//! Whole-number positions on a grid.

use std::ops::{Add, Div, Mul, Neg, Sub};

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// A cell of a grid, a number of cells each way, or a heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Coord {
    pub x: i32,
    pub z: i32,
}

impl Coord {
    pub const ZERO: Self = Self::new(0, 0);
    pub const X: Self = Self::new(1, 0);
    pub const Z: Self = Self::new(0, 1);
    /// The four ways along the grid.
    pub const HEADINGS: [Self; 4] = [Self::X, Self::Z, Self::new(-1, 0), Self::new(0, -1)];

    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }

    /// Rounds down without a call into the maths library, and far enough from overflow to add to.
    #[inline]
    pub fn floor(at: Vec2) -> Self {
        let floor = |value: f32| {
            let whole = value.clamp(-1e8, 1e8) as i32;
            whole - i32::from(value < whole as f32)
        };
        Self::new(floor(at.x), floor(at.y))
    }

    #[inline]
    pub fn as_vec2(self) -> Vec2 {
        Vec2::new(self.x as f32, self.z as f32)
    }

    pub fn as_vec3(self) -> Vec3 {
        Vec3::new(self.x as f32, 0.0, self.z as f32)
    }

    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.z.min(other.z))
    }

    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.z.max(other.z))
    }

    /// A quarter turn from +x towards +z.
    pub fn perp(self) -> Self {
        Self::new(-self.z, self.x)
    }

    /// The number of cells in a grid of this size.
    pub fn area(self) -> usize {
        self.x.max(0) as usize * self.z.max(0) as usize
    }

    /// Whether a grid of this size has a cell.
    #[inline]
    pub fn holds(self, cell: Self) -> bool {
        (cell.x as u32) < self.x as u32 && (cell.z as u32) < self.z as u32
    }

    /// A cell's place in the rows of a grid of this size.
    #[inline]
    pub fn index_of(self, cell: Self) -> usize {
        cell.z as usize * self.x as usize + cell.x as usize
    }
}

/// The cells from `min` to `max` inclusive, row by row.
pub(crate) fn cells_in(min: Coord, max: Coord) -> impl Iterator<Item = Coord> {
    (min.z..max.z + 1).flat_map(move |z| (min.x..max.x + 1).map(move |x| Coord::new(x, z)))
}

macro_rules! each_axis {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Coord {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self::new(self.x.$method(other.x), self.z.$method(other.z))
            }
        }

        impl $name<i32> for Coord {
            type Output = Self;

            #[inline]
            fn $method(self, other: i32) -> Self {
                self.$method(Self::new(other, other))
            }
        }
    )*};
}
each_axis!(Add add, Sub sub, Mul mul, Div div);

impl Neg for Coord {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}
