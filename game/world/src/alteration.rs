//! Changes to a level that its navmesh never hears of: the authoring mistakes that strand bots.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::coord::Coord;
use crate::probe::probe;
use crate::solid::Solid;
use crate::surface::{Polygon, fan, split};
use crate::{Level, Material, Path, Triangle};

/// How far to each side a passage is measured, in metres.
const HALF_WIDTH: f32 = 2.5;
/// The least distance between sites, and from a site to a spawn or objective, in metres.
const APART: f32 = 4.0;
/// A site is level for this many metres before and after, so that a step there is a step both ways.
const LEVEL_RUN: f32 = 1.0;

/// A passage that the level's routes go through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    /// The middle of the passage, on the floor.
    pub at: Vec3,
    /// The way through: the x or the z axis.
    pub through: Vec3,
    /// Metres from side to side; about 5 at most.
    pub width: f32,
    /// Whether walls or ledges bound it on both sides, so that there is no sliding round.
    pub enclosed: bool,
    /// How many baked routes cross it.
    pub traffic: usize,
}

/// A change across a site.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alteration {
    /// A lintel with this many metres beneath it.
    LowerLintel { clearance: f32 },
    /// A threshold this many metres high.
    RaiseStep { rise: f32 },
    /// A crate too high to climb.
    AddCrate,
    /// A hole with nothing below.
    CutHole,
}

impl Level {
    /// Where a change would get in the bots' way: enclosed passages first, then the busiest first.
    pub fn sites(&self) -> Vec<Site> {
        let mut by_square: BTreeMap<[i32; 3], Site> = BTreeMap::new();
        for route in self.routes() {
            let mut counted = Vec::new();
            for site in self.passages(&route.path) {
                let square = (site.at * Vec3::new(4.0, 1.0, 4.0)).round().to_array().map(|cell| cell as i32);
                if !counted.contains(&square) {
                    counted.push(square);
                    by_square.entry(square).or_insert(site).traffic += 1;
                }
            }
        }
        let mut candidates: Vec<_> = by_square.into_values().collect();
        candidates.sort_by(|a, b| a.width.total_cmp(&b.width).then(b.traffic.cmp(&a.traffic)));
        let mut sites: Vec<Site> = Vec::new();
        for site in candidates {
            let mut others =
                sites.iter().map(|other| other.at).chain(self.locations().all().map(|(_, at)| at));
            if others.all(|other| other.distance(site.at) >= APART) {
                sites.push(site);
            }
        }
        sites.sort_by_key(|site| (!site.enclosed, std::cmp::Reverse(site.traffic)));
        sites
    }

    /// The cross-section at each cell along a path, where the floor is level.
    fn passages(&self, path: &Path) -> Vec<Site> {
        let mut sites = Vec::new();
        for leg in path.points.windows(2) {
            let (mut at, ahead) = (leg[0], (leg[1] - leg[0]).with_y(0.0));
            let strides = (ahead.length() / self.grid().cell_size()).ceil();
            let crosses = |axis: &Coord| axis.as_vec3().dot(ahead).abs() >= 0.4 * ahead.length();
            for _ in 0..strides as u32 {
                at += ahead / strides;
                at.y = self.floor_near(at).unwrap_or(at.y);
                let sections = [Coord::X, Coord::Z]
                    .into_iter()
                    .filter(crosses)
                    .filter_map(|axis| self.section(at, axis));
                sites.extend(sections.min_by(|a, b| a.width.total_cmp(&b.width)));
            }
        }
        sites
    }

    fn floor_near(&self, at: Vec3) -> Option<f32> {
        self.grid().floor_below(at + Vec3::Y * self.body().max_step)
    }

    fn section(&self, at: Vec3, axis: Coord) -> Option<Site> {
        let centre = self.grid().centre(self.grid().cell_at(at.xz()));
        let (at, through, sideways) = (Vec3::new(centre.x, at.y, centre.y), axis.as_vec3(), axis.perp());
        let is_level = |offset: f32| {
            self.floor_near(at + through * offset).is_some_and(|floor| (floor - at.y).abs() < 0.1)
        };
        let stops = [sideways, -sideways].map(|side| {
            probe(self.grid(), self.body(), at, side, 2.0 * HALF_WIDTH).map(|stop| stop.distance)
        });
        let (enclosed, [left, right]) = match stops {
            [Some(left), Some(right)] if left + right <= 2.0 * HALF_WIDTH => (true, [left, right]),
            _ => (false, stops.map(|stop| stop.map_or(HALF_WIDTH, |distance| distance.min(HALF_WIDTH)))),
        };
        let at = at + sideways.as_vec3() * (left - right) / 2.0;
        // An open section is narrowest beside a wall's corner, which is where paths bunch.
        let width = left + right;
        (is_level(LEVEL_RUN) && is_level(-LEVEL_RUN)).then_some(Site {
            at,
            through,
            width,
            enclosed,
            traffic: 0,
        })
    }

    /// Changes what bodies, sight and shots meet at a site, and leaves the navmesh, routes and cover
    /// as they were. Returns the least and greatest corners of the change.
    pub fn alter(&mut self, site: &Site, alteration: Alteration) -> (Vec3, Vec3) {
        let tall = self.body().height + 0.8;
        let (depth, low, high, material) = match alteration {
            Alteration::LowerLintel { clearance } => {
                (0.75, clearance, tall.max(clearance + 0.3), Material::Hazard)
            }
            Alteration::RaiseStep { rise } => (0.75, -0.2, rise, Material::Hazard),
            Alteration::AddCrate => (1.25, -0.2, 1.5, Material::Wood),
            Alteration::CutHole => (2.25, -1000.0, 0.5, Material::default()),
        };
        let half = site.through * depth / 2.0 + site.through.zyx() * site.width / 2.0;
        let (min, max) = (site.at - half + Vec3::Y * low, site.at + half + Vec3::Y * high);
        let (grid, triangles) = self.geometry_mut();
        if alteration == Alteration::CutHole {
            grid.cut_hole(min, max);
            *triangles = triangles.iter().flat_map(|triangle| outside(triangle, min.xz(), max)).collect();
        } else {
            let solid = Solid::cuboid(min, max, material);
            grid.add_solid(&solid);
            solid.add_faces(true, triangles);
        }
        (min, max)
    }
}

/// What is left of a triangle around a shaft that is open at the bottom.
fn outside(triangle: &Triangle, min: Vec2, max: Vec3) -> Vec<Triangle> {
    let (low, high) = triangle.bounds();
    if low.cmpge(max).any() || high.xz().cmple(min).any() {
        return vec![*triangle];
    }
    let (mut inside, mut kept) = (Polygon::from_slice(&triangle.corners), Vec::new());
    for (axis, at, keep_below) in
        [(0, min.x, true), (0, max.x, false), (2, min.y, true), (2, max.z, false), (1, max.y, false)]
    {
        let (below, above) = split(&inside, axis, at);
        let keep;
        (keep, inside) = if keep_below { (below, above) } else { (above, below) };
        kept.extend(fan(&keep).map(|corners| Triangle { corners, ..*triangle }));
    }
    kept
}
