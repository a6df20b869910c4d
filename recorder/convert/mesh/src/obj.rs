//! Wavefront OBJ: only `v`, `f`, `o` and `g` lines matter. Parsed here so that an error can name its line.

use std::io::Read;
use std::path::Path;

use earcut::{Earcut, utils3d::project3d_to_2d};

use crate::{Mesh, MeshError, invalid};

#[derive(Default)]
pub(crate) struct Obj {
    vertices: Vec<[f32; 3]>,
    faces: Vec<Vec<u32>>,
    /// Each name after the index of the first face that has it.
    names: Vec<(usize, String)>,
    /// Groups are names only in a file with no objects, since in others they are often materials.
    has_objects: bool,
}

pub(crate) fn parse(path: &Path, bytes: &[u8]) -> Result<Obj, MeshError> {
    // Windows tools write byte-order marks and UTF-16; names and comments may be in any encoding.
    let mut decoded = Vec::new();
    encoding_rs_io::DecodeReaderBytes::new(bytes)
        .read_to_end(&mut decoded)
        .map_err(|source| MeshError::Read { path: path.into(), source })?;
    let text = String::from_utf8_lossy(&decoded).replace("\r\n", "\n");

    let mut obj = Obj::default();
    let mut statement = String::new();
    for (index, line) in text.trim_start_matches('\u{feff}').split(['\n', '\r']).enumerate() {
        let line = without_comment(line).trim_end();
        if let Some(continued) = line.strip_suffix('\\') {
            statement.extend([continued, " "]);
            continue;
        }
        statement.push_str(line);
        obj.add(&statement).map_err(|cause| MeshError::Line { path: path.into(), line: index + 1, cause })?;
        statement.clear();
    }
    if obj.faces.is_empty() {
        return Err(invalid(path, "it has no faces (`f` lines)"));
    }
    Ok(obj)
}

/// A name may hold a `#`, as in `Crate#12`.
fn without_comment(line: &str) -> &str {
    let is_name = matches!(line.split_whitespace().next(), Some("o" | "g"));
    line.split(if is_name { " #" } else { "#" }).next().unwrap_or_default()
}

impl Obj {
    fn add(&mut self, statement: &str) -> Result<(), String> {
        let mut words = statement.split_whitespace();
        match words.next() {
            Some("v") => {
                let mut vertex = [0.0; 3];
                for coordinate in &mut vertex {
                    let word = words.next().ok_or("a vertex needs three numbers")?;
                    let number = word.parse::<f32>().ok().filter(|number| number.is_finite());
                    *coordinate = number.ok_or_else(|| format!("{word:?} is not a finite number"))?;
                }
                self.vertices.push(vertex);
            }
            Some("f") => {
                let face: Vec<u32> = words.map(|word| self.index(word)).collect::<Result<_, _>>()?;
                if face.len() < 3 {
                    return Err("a face needs at least three vertices".into());
                }
                self.faces.push(face);
            }
            Some(kind @ ("o" | "g")) if kind == "o" || !self.has_objects => {
                self.has_objects |= kind == "o";
                let name = words.collect::<Vec<_>>().join(" ");
                self.names.push((self.faces.len(), if name == "default" { String::new() } else { name }));
            }
            _ => {}
        }
        Ok(())
    }

    /// Indices count from 1, or back from the latest vertex when negative.
    fn index(&self, word: &str) -> Result<u32, String> {
        let number = word.split('/').next().unwrap_or_default();
        let number: i64 = number.parse().map_err(|_| format!("{word:?} is not a vertex number"))?;
        let count = self.vertices.len() as i64;
        let index = if number < 0 { count + number } else { number - 1 };
        if !(0..count).contains(&index) {
            return Err(format!("the face uses vertex {number}, but {count} are defined so far"));
        }
        Ok(index as u32)
    }

    pub(crate) fn polygons(&self) -> Vec<Vec<[f32; 3]>> {
        let corner = |&index: &u32| self.vertices[index as usize];
        self.faces.iter().map(|face| face.iter().map(corner).collect()).collect()
    }

    pub(crate) fn triangulate(self) -> Mesh {
        let mut mesh = Mesh { vertices: self.vertices, ..Mesh::default() };
        let mut earcut = Earcut::new();
        let (mut flat, mut cut) = (Vec::new(), Vec::<usize>::new());
        for (index, face) in self.faces.iter().enumerate() {
            let first = mesh.triangles.len();
            if let [a, b, c] = face[..] {
                mesh.triangles.push([a, b, c]);
            } else {
                // A plain fan would pave over the notch of an L-shaped floor.
                let corners =
                    Vec::from_iter(face.iter().map(|&index| mesh.vertices[index as usize].map(f64::from)));
                if project3d_to_2d(&corners, corners.len(), &mut flat) {
                    earcut.earcut_slice(&flat, &[], &mut cut);
                    mesh.triangles
                        .extend(cut.as_chunks().0.iter().map(|triangle| triangle.map(|corner| face[corner])));
                }
            }
            let named = &self.names[..self.names.partition_point(|(start, _)| *start <= index)];
            mesh.name_since(first, named.last().map_or("", |(_, name)| name));
        }
        mesh
    }
}
