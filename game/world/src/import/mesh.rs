//! OBJ and glTF meshes, in metres with y up.

use std::path::Path;

use botscope_mesh::Mesh;
use glam::{Vec3, Vec3Swizzles};

use super::{MOST_CELLS, name_of};
use crate::coord::Coord;
use crate::grid::FINE;
use crate::scene::Scene;
use crate::{LevelError, Material, Triangle};

/// Half a designed level's cell: a mesh's walls and stairs were not drawn to fit any grid.
const CELL: f32 = 0.5;
/// A level longer than this, in metres, gets cells twice the size to bound the memory it needs.
const LARGE: f32 = 400.0;
/// Beyond this many metres from the origin, `f32` is too coarse to walk on.
const FARTHEST: f32 = 8192.0;

pub(crate) fn load(path: &Path) -> Result<Scene, LevelError> {
    let mesh: Vec<_> = Mesh::load(path)?.corners().map(|corners| painted(corners.map(Vec3::from))).collect();
    let (min, max) = mesh
        .iter()
        .map(Triangle::bounds)
        .fold((Vec3::MAX, Vec3::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)));
    let size = (max - min).xz();
    let cell = if size.max_element() > LARGE { 2.0 * CELL } else { CELL };
    let longest = (MOST_CELLS / FINE) as f32 * cell;
    if size.max_element() > longest {
        let cause = format!(
            "it is {:.0} m by {:.0} m, and the limit is {longest} m; export it in metres",
            size.x, size.y
        );
        return Err(LevelError::file(path, cause));
    }
    if min.abs().max(max.abs()).max_element() > FARTHEST {
        return Err(LevelError::file(
            path,
            format!("it reaches more than {FARTHEST} m from the origin; move it nearer"),
        ));
    }
    let origin = (min.xz() / cell).floor() * cell;
    let cells = Coord::floor((max.xz() - origin) / cell) + 1;
    Ok(Scene { name: name_of(path), origin, cell, cells, mesh, ..Scene::default() })
}

/// Floors and walls get different colours, which is enough to read a level's shape.
fn painted(corners: [Vec3; 3]) -> Triangle {
    let mut triangle = Triangle::new(corners, Material::Plaster);
    if triangle.area_normal().normalize_or_zero().y > 0.7 {
        triangle.material = Material::Paving;
    }
    triangle
}
