//! The files that grow.

use std::{fmt::Write, fs, path::Path};

use botscope_benchmarks::lines::{self, TICK_HZ, point, set_out};
use serde_json::{Value, json};

/// Each bot stands at a wall of its own, on a floor that brings the level to 750 triangles a bot.
pub fn at_walls(file: &Path, bots: usize) {
    const SIDE: usize = 22;
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    let corner = |id: usize| ((id % 20) as f64 * 24.0, (id / 20) as f64 * 24.0);
    for (x, z) in (0..bots).map(corner) {
        let tile = |index: usize| {
            let (x, z) = (x + (index % SIDE) as f64, z + (index / SIDE) as f64);
            [[x, 0.0, z], [x, 0.0, z + 1.0], [x + 1.0, 0.0, z + 1.0], [x + 1.0, 0.0, z]]
        };
        let wall = [
            [x + 10.0, 0.0, z + 4.0],
            [x + 10.0, 0.0, z + 12.0],
            [x + 10.0, 3.0, z + 12.0],
            [x + 10.0, 3.0, z + 4.0],
        ];
        for quad in (0..374).map(tile).chain([wall]) {
            let first = vertices.len();
            triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
            vertices.extend(quad);
        }
    }
    let bot = |id: usize, tick: usize| {
        let (x, z) = corner(id);
        let mut bot = json!({"id": id, "pos": point(x + 9.6, z + 8.0), "want": point(3.0, 0.0)});
        if tick == 0 {
            set_out(&mut bot, point(x + 20.0, z + 8.0));
        }
        bot
    };
    let frame = |tick| json!({"bots": Vec::from_iter((0..bots).map(|id| bot(id, tick)))});
    let header = json!({"geometry": {"vertices": vertices, "triangles": triangles}});
    lines::write(file, header, (0..10 * TICK_HZ).map(frame));
}

/// A table in which a bot appears in each frame, and lasts for a second.
pub fn short_lived(file: &Path, bots: usize) {
    let mut table = "time,bot,x,y,z\n".to_owned();
    for tick in 0..bots {
        for id in tick.saturating_sub(TICK_HZ - 1)..=tick {
            let (time, x) = (tick as f64 / TICK_HZ as f64, (tick - id) as f64 * 0.15);
            writeln!(table, "{time},BP_Unit_C_{id},{x:.2},0,{}", id % 50).unwrap();
        }
    }
    fs::write(file, table).unwrap();
}

/// Each frame names a new objective.
pub fn objectives(file: &Path, names: usize) {
    let frame = |tick: usize| -> Value {
        let bot = json!({"id": 1, "pos": point(tick as f64 * 0.15, 0.0)});
        json!({"bots": [bot], "objectives": {format!("chest-{tick}"): {"owner": "red"}}})
    };
    lines::write(file, json!({}), (0..names).map(frame));
}
