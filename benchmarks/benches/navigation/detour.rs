//! Builds and runs the peer. It is compiled here so that nothing else needs Recast installed.

use std::{
    fs::{self, File},
    path::Path,
    process::Command,
    time::Duration,
};

use botscope_world::Level;
use glam::Vec3;
use tempfile::TempDir;

use crate::{Answer, Map, Outcome, ROUNDS};

pub struct Detour(TempDir);

impl Detour {
    pub fn compile() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/navigation/detour.cpp");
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
    /// Recast is given the body and the cell size that `level` was baked with.
    pub fn run(&self, map: &Map, level: &Level) -> Outcome {
        let corners = if map.is_grid() {
            floor_of(&fs::read_to_string(&map.file).unwrap())
        } else {
            level.triangles().iter().flat_map(|triangle| triangle.corners).collect()
        };
        let (flat, cell, body) = (u8::from(map.is_grid()), level.grid().cell_size(), level.body());
        let settings = format!("{ROUNDS} {flat} {cell} {} {} {}\n", body.radius, body.height, body.max_step);
        let job = self.0.path().join("job");
        fs::write(&job, settings + &list(&corners) + &list(map.pairs.as_flattened())).unwrap();

        let output =
            Command::new(self.0.path().join("detour")).stdin(File::open(job).unwrap()).output().unwrap();
        assert!(output.status.success(), "Recast: {}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8(output.stdout).unwrap();
        let numbers: Vec<f64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let nanos = |number: f64| Duration::from_nanos(number as u64);
        let answer =
            |line: &[f64]| Answer { time: nanos(line[0]), length: line[1] as f32, complete: line[2] == 1.0 };
        Outcome {
            bake: nanos(numbers[0]),
            pieces: numbers[1] as usize,
            answers: numbers[2..].chunks(3).map(answer).collect(),
        }
    }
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
