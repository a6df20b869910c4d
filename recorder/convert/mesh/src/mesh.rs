/// Triangles in the file's own units and axes, with every node's transform applied.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Finite positions.
    pub vertices: Vec<[f32; 3]>,
    /// Indices into `vertices`, anticlockwise seen from the front.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// The three corners of each triangle.
    pub fn corners(&self) -> impl Iterator<Item = [[f32; 3]; 3]> + '_ {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.vertices[index as usize]))
    }
}
