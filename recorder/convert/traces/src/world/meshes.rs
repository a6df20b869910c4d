//! A level's meshes, from files in the axes of whatever exported them.

use std::{fs::File, io::Read, path::Path};

use botscope_mesh::Mesh;
use botscope_trace::{Coordinates, Geometry, Header, Navmesh, Part, Vec3};

use super::{Axes, Conversion, Engine};
use crate::{Error, Options};

/// How far into an OBJ file the comment that names its exporter is looked for.
const COMMENT_BYTES: u64 = 512;

pub(crate) fn add_meshes(header: &mut Header, options: &Options, axes: Axes) -> Result<(), Error> {
    if let Some(path) = &options.geometry {
        let Mesh { vertices, triangles, parts } = Mesh::load(path)?;
        let geometry = header.geometry.insert(Geometry::new(vertices, triangles));
        geometry.parts = parts.into_iter().map(|(name, triangles)| Part::new(&name, triangles)).collect();
        Conversion::from_game(coordinates_of(path, options, axes)).geometry(geometry);
        turn_if_from_unity(path, axes, &mut geometry.vertices);
    }
    if let Some(path) = &options.navmesh {
        let navmesh = header.navmesh.insert(Navmesh::new(botscope_mesh::load_polygons(path)?));
        Conversion::from_game(coordinates_of(path, options, axes)).navmesh(navmesh);
        turn_if_from_unity(path, axes, navmesh.polygons.iter_mut().flatten());
    }
    Ok(())
}

fn coordinates_of(path: &Path, options: &Options, axes: Axes) -> Coordinates {
    if !is_obj(path) {
        return Coordinates::default();
    }
    if axes.engine == Some(Engine::Unreal) && is_from_unreal(path) {
        // It writes X Z Y, which are Botscope's axes, in centimetres.
        let units_per_metre = options.axes.units_per_metre.or(Some(100.0));
        return Axes { units_per_metre, ..Axes::default() }.coordinates();
    }
    axes.coordinates()
}

/// Unity's glTF exporters mirror x, where positions have z mirrored: together, half a turn.
fn turn_if_from_unity<'a>(path: &Path, axes: Axes, points: impl IntoIterator<Item = &'a mut Vec3>) {
    if axes.engine == Some(Engine::Unity) && !is_obj(path) {
        points.into_iter().for_each(|point| *point = [0.0 - point[0], point[1], 0.0 - point[2]]);
    }
}

fn is_obj(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj"))
}

fn is_from_unreal(path: &Path) -> bool {
    let read_start = |file| {
        let mut start = Vec::new();
        encoding_rs_io::DecodeReaderBytes::new(file).take(COMMENT_BYTES).read_to_end(&mut start)?;
        Ok(String::from_utf8_lossy(&start).to_lowercase())
    };
    File::open(path).and_then(read_start).is_ok_and(|start| start.contains("unrealed"))
}
