//! A Moving AI map, with plain geometry that judges paths without the navmesh's help.

use botscope_world::{Level, Path};
use glam::Vec3;

use crate::worlds::{body, open_as};

/// x and z, precise enough to tell touching a corner from cutting it.
type Point = [f64; 2];

fn flat(at: Vec3) -> Point {
    [at.x.into(), at.z.into()]
}

pub struct Plan(Vec<String>);

impl Plan {
    /// Rows of `.` and `@`, with any white space between them.
    pub fn drawn(rows: &str) -> Self {
        Self(rows.split_whitespace().map(str::to_owned).collect())
    }

    pub fn file(&self) -> String {
        format!(
            "type octile\nheight {}\nwidth {}\nmap\n{}\n",
            self.0.len(),
            self.0[0].len(),
            self.0.join("\n")
        )
    }

    pub fn bake(&self, radius: f32) -> Level {
        open_as("plan.map", self.file(), &body(radius)).unwrap()
    }

    pub fn is_open(&self, x: i32, z: i32) -> bool {
        let symbol = self.0.get(z as usize).and_then(|row| row.as_bytes().get(x as usize));
        symbol.is_some_and(|symbol| b".GS".contains(symbol))
    }

    /// Whether a line stays out of every wall cell. It may touch one.
    fn is_clear(&self, from: Point, to: Point) -> bool {
        let mut cuts = vec![0.0, 1.0];
        for axis in 0..2 {
            let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
            let lines = low.floor() as i32 + 1..high.ceil() as i32;
            cuts.extend(lines.map(|line| (f64::from(line) - from[axis]) / (to[axis] - from[axis])));
        }
        cuts.sort_by(f64::total_cmp);
        cuts.windows(2).filter(|cut| cut[1] - cut[0] > 1e-12).all(|cut| {
            let cell =
                |axis: usize| (from[axis] + (to[axis] - from[axis]) * cut[0].midpoint(cut[1])).floor() as i32;
            self.is_open(cell(0), cell(1))
        })
    }

    pub fn allows(&self, path: &Path) -> bool {
        path.points.windows(2).all(|leg| self.is_clear(flat(leg[0]), flat(leg[1])))
    }

    /// The walls' outer corners, each moved a hair into the open.
    fn corners(&self) -> Vec<Point> {
        let mut corners = Vec::new();
        for (x, z) in (1..self.0.len() as i32).flat_map(|z| (1..self.0[0].len() as i32).map(move |x| (x, z)))
        {
            let mut around = vec![(-1, -1), (0, -1), (-1, 0), (0, 0)];
            around.retain(|(dx, dz)| !self.is_open(x + dx, z + dz));
            if let [(dx, dz)] = around[..] {
                corners.push(
                    [(x, dx), (z, dz)].map(|(at, wall)| f64::from(at) - (f64::from(wall) + 0.5) * 1e-6),
                );
            }
        }
        corners
    }

    /// The any-angle optimum, by Dijkstra's method over lines of sight. It would squeeze between
    /// walls that touch only at a corner, so it is for plans that have none.
    pub fn shortest(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let goal = flat(to);
        let mut open: Vec<_> =
            self.corners().into_iter().chain([goal]).map(|at| (at, f64::INFINITY)).collect();
        let (mut here, mut walked) = (flat(from), 0.0);
        while here != goal {
            for (at, best) in &mut open {
                let by_here = walked + (at[0] - here[0]).hypot(at[1] - here[1]);
                if by_here < *best && self.is_clear(here, *at) {
                    *best = by_here;
                }
            }
            open.sort_by(|a, b| b.1.total_cmp(&a.1));
            (here, walked) = open.pop().filter(|(_, best)| best.is_finite())?;
        }
        Some(walked as f32)
    }
}
