//! The coarse height map.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::coord::{Coord, cells_in};
use crate::source::Ground;
use crate::surface::{Material, Triangle};

/// Heights at the corners of square cells. Each cell is two flat triangles.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Terrain {
    origin: Vec2,
    /// The side of a cell, in metres.
    cell: f32,
    cells: Coord,
    heights: Vec<f32>,
}

/// Designed ground is flat over triangles this many cells wide, so that few are needed to draw it
/// and what is drawn is exactly what is walked on.
const FACET: i32 = 4;
/// Ground steeper than this, as rise over run, is drawn as bare rock.
const BARE_GRADIENT: f32 = 0.6;

impl Terrain {
    pub fn flat(origin: Vec2, cell: f32, cells: Coord) -> Self {
        Self { origin, cell, cells, heights: vec![0.0; (cells + 1).area()] }
    }

    /// One-metre cells centred on the origin, and the triangles that draw them.
    pub fn shaped(ground: &Ground) -> (Self, Vec<Triangle>) {
        let facets = Coord::floor((ground.size / FACET as f32).ceil());
        let cells = facets * FACET;
        let mut coarse = Self::flat(cells.as_vec2() / -2.0, FACET as f32, facets);
        coarse.heights = coarse.corners().map(|at| ground.height_at(at)).collect();
        let mut terrain = Self::flat(coarse.origin, 1.0, cells);
        terrain.heights = terrain.corners().map(|at| coarse.sample(at).0).collect();

        let mut triangles = Vec::new();
        for cell in cells_in(Coord::ZERO, facets - 1) {
            let corner = |offset| coarse.corner(cell + offset);
            for offsets in
                [[Coord::ZERO, Coord::Z, Coord::new(1, 1)], [Coord::ZERO, Coord::new(1, 1), Coord::X]]
            {
                let corners = offsets.map(corner);
                let centre = corners.iter().sum::<Vec3>().xz() / 3.0;
                let bare = coarse.sample(centre).1.length() > BARE_GRADIENT;
                let material = if bare { Material::Rock } else { ground.material_at(centre) };
                triangles.push(Triangle::new(corners, material));
            }
        }
        (terrain, triangles)
    }

    pub fn origin(&self) -> Vec2 {
        self.origin
    }

    pub fn cells(&self) -> Coord {
        self.cells
    }

    pub fn is_whole(&self) -> bool {
        self.cells.area() > 0 && self.heights.len() == (self.cells + 1).area()
    }

    fn corners(&self) -> impl Iterator<Item = Vec2> + '_ {
        cells_in(Coord::ZERO, self.cells).map(|corner| self.corner(corner).xz())
    }

    fn corner(&self, corner: Coord) -> Vec3 {
        let at = self.origin + corner.as_vec2() * self.cell;
        Vec3::new(at.x, self.heights[(self.cells + 1).index_of(corner)], at.y)
    }

    /// The height at a point, and the rise per metre along x and z.
    #[inline]
    pub fn sample(&self, at: Vec2) -> (f32, Vec2) {
        let local = (at - self.origin) / self.cell;
        let (x, z) =
            ((local.x as i32).clamp(0, self.cells.x - 1), (local.y as i32).clamp(0, self.cells.z - 1));
        let (u, v) = (local.x - x as f32, local.y - z as f32);
        let stride = self.cells.x as usize + 1;
        let first = z as usize * stride + x as usize;
        let [near, east, south, far] = [0, 1, stride, stride + 1].map(|offset| self.heights[first + offset]);
        let (along_x, along_z) = if u >= v { (east - near, far - east) } else { (far - south, south - near) };
        (near + along_x * u + along_z * v, Vec2::new(along_x, along_z) / self.cell)
    }
}
