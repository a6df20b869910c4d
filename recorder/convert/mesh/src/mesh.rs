use std::ops::Range;

/// Triangles in the file's own units and axes, with every node's transform applied.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Finite positions.
    pub vertices: Vec<[f32; 3]>,
    /// Indices into `vertices`, anticlockwise seen from the front.
    pub triangles: Vec<[u32; 3]>,
    /// The named objects, each a range of `triangles`, in order.
    pub parts: Vec<(String, Range<u32>)>,
}

impl Mesh {
    /// Gives a name to the triangles from `first` on.
    pub(crate) fn name_since(&mut self, first: usize, name: &str) {
        let triangles = first as u32..self.triangles.len() as u32;
        match self.parts.last_mut() {
            _ if triangles.is_empty() || name.is_empty() => {}
            Some((last, run)) if last == name && run.end == triangles.start => run.end = triangles.end,
            _ => self.parts.push((name.to_owned(), triangles)),
        }
    }

    /// The three corners of each triangle.
    pub fn corners(&self) -> impl Iterator<Item = [[f32; 3]; 3]> + '_ {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.vertices[index as usize]))
    }
}
