//! Builds and runs the peer. It is compiled here so that nothing else needs Recast installed.

use std::{
    fs::{self, File},
    path::Path as FilePath,
    process::Command,
    time::Duration,
};

use botscope_world::{Level, Path, Status};
use glam::Vec3;
use tempfile::TempDir;

use crate::outcome::{Answer, Outcome};
use crate::{Map, ROUNDS};

/// A contour error, in cells, at which Recast's outlines follow the walls as Botscope's do.
pub const FINE_ERROR: f32 = 0.1;
/// RecastDemo's.
pub const DEFAULT_ERROR: f32 = 1.3;

pub struct Detour(TempDir);

impl Detour {
    pub fn compile() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let source = FilePath::new(env!("CARGO_MANIFEST_DIR")).join("benches/navigation/detour.cpp");
        let mut compiler = Command::new("c++");
        compiler
            .args(["-O2", "-I/usr/include/recastnavigation"])
            .arg(source)
            .args(["-lRecast", "-lDetour", "-o"]);
        let status = compiler.arg(folder.path().join("detour")).status();
        assert!(
            status.is_ok_and(|status| status.success()),
            "the peer needs a C++ compiler and librecast-dev"
        );
        Self(folder)
    }

    /// Sends the settings, triangles and pairs as numbers, and gets a line for the bake and for each pair.
    /// Recast is given the body and the cell size that `level` was baked with. The error says why Recast
    /// could not bake the map.
    pub fn run(&self, map: &Map, level: &Level, contour_error: f32) -> Result<Outcome, String> {
        let corners = if map.is_grid() {
            floor_of(&fs::read_to_string(&map.file).unwrap())
        } else {
            level.triangles().iter().flat_map(|triangle| triangle.corners).collect()
        };
        let (flat, cell, body) = (u8::from(map.is_grid()), level.grid().cell_size(), level.body());
        let settings = format!(
            "{ROUNDS} {flat} {contour_error} {cell} {} {} {}\n",
            body.radius, body.height, body.max_step
        );
        let job = self.0.path().join("job");
        fs::write(&job, settings + &list(&corners) + &list(map.pairs.as_flattened())).unwrap();

        let output =
            Command::new(self.0.path().join("detour")).stdin(File::open(job).unwrap()).output().unwrap();
        if !output.status.success() {
            return Err(format!("{} ({})", String::from_utf8_lossy(&output.stderr).trim(), output.status));
        }
        let text = String::from_utf8(output.stdout).unwrap();
        let mut lines = text.lines().map(numbers_in);
        let bake = lines.next().unwrap();
        Ok(Outcome {
            bake: Duration::from_nanos(bake[0] as u64),
            pieces: bake[1] as usize,
            answers: lines.map(|line| answer_from(&line)).collect(),
        })
    }
}

fn numbers_in(line: &str) -> Vec<f64> {
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// The nanoseconds, whether the goal was reached, and then the points.
fn answer_from(line: &[f64]) -> Answer {
    let status = if line[1] == 1.0 { Status::Complete } else { Status::Partial };
    let points = line[2..].chunks(3).map(|at| Vec3::new(at[0] as f32, at[1] as f32, at[2] as f32)).collect();
    Answer { time: Duration::from_nanos(line[0] as u64), path: Path { status, points, rooms: Vec::new() } }
}

fn list(points: &[Vec3]) -> String {
    let lines: String = points.iter().map(|at| format!("{} {} {}\n", at.x, at.y, at.z)).collect();
    format!("{}\n{lines}", 3 * points.len())
}

/// Two triangles for each run of open cells, drawn in a little so that they touch no other cell.
fn floor_of(map: &str) -> Vec<Vec3> {
    const INSET: f32 = 0.05;
    let is_open = |symbol: &u8| b".GS".contains(symbol);
    let mut corners = Vec::new();
    for (z, row) in map.lines().skip_while(|line| line.trim() != "map").skip(1).enumerate() {
        let mut x = 0;
        for run in row.as_bytes().chunk_by(|a, b| is_open(a) == is_open(b)) {
            let min = Vec3::new(x as f32 + INSET, 0.0, z as f32 + INSET);
            x += run.len();
            let max = Vec3::new(x as f32 - INSET, 0.0, (z + 1) as f32 - INSET);
            if is_open(&run[0]) {
                corners.extend([min, min.with_z(max.z), max, min, max, max.with_z(min.z)]);
            }
        }
    }
    corners
}
