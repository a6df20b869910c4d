//! Moving AI `.map` grids. Cell (column, row) is the square metre from x = column, z = row.

use std::path::Path;

use glam::{Vec2, Vec3};

use super::{MOST_CELLS, name_of};
use crate::coord::{Coord, cells_in};
use crate::grid::FINE;
use crate::scene::Scene;
use crate::solid::Solid;
use crate::surface::fan;
use crate::terrain::Terrain;
use crate::{Body, LevelError, Material, Triangle};

/// Metres.
const WALL_HEIGHT: f32 = 3.0;
const LONGEST: i32 = MOST_CELLS / FINE;

struct Map {
    size: Coord,
    open: Vec<bool>,
}

pub(crate) fn load(path: &Path, text: &str, body: &Body) -> Result<Scene, LevelError> {
    let map = Map::parse(path, text)?;
    // A point needs nothing finer than the map's own cells; a body must be fitted into its gaps.
    let cell = if body.radius == 0.0 { FINE } else { 1 };
    let cells = (map.size + cell - 1) / cell;
    let is_buried =
        |block: &Coord| cells_in(*block * cell - 1, (*block + 1) * cell).all(|at| !map.is_open(at));
    let floor =
        Solid::cuboid(Vec3::ZERO, Vec3::new(map.size.x as f32, 0.0, map.size.z as f32), Material::Sand);
    Ok(Scene {
        name: name_of(path),
        cell: cell as f32,
        cells,
        terrain: Some(Terrain::flat(Vec2::ZERO, cell as f32, cells)),
        ground: fan(&floor.top).map(|corners| Triangle::new(corners, floor.material)).collect(),
        buried: cells_in(Coord::ZERO, cells - 1).filter(is_buried).collect(),
        solids: map.walls(cells * cell),
        ..Scene::default()
    })
}

impl Map {
    fn parse(path: &Path, text: &str) -> Result<Self, LevelError> {
        let mut lines = (1..).zip(text.lines().map(str::trim));
        let size = parse_header(path, &mut lines)?;
        let mut rows = lines.filter(|(_, row)| !row.is_empty());
        let mut open = Vec::new();
        for found in 0..size.z {
            let Some((line, row)) = rows.next() else {
                let cause = format!("the map ends after {found} rows, but its height is {}", size.z);
                return Err(LevelError::line(path, text.lines().count(), cause));
            };
            for (column, symbol) in (1..).zip(row.chars()) {
                open.push(match symbol {
                    '.' | 'G' | 'S' => true,
                    '@' | 'O' | 'T' | 'W' => false,
                    _ => {
                        let cause =
                            format!("column {column} holds {symbol:?}, which is none of . G S @ O T W");
                        return Err(LevelError::line(path, line, cause));
                    }
                });
            }
            if row.len() != size.x as usize {
                let cause = format!("the row has {} cells, but the width is {}", row.len(), size.x);
                return Err(LevelError::line(path, line, cause));
            }
        }
        match rows.next() {
            Some((line, _)) => {
                Err(LevelError::line(path, line, format!("there are more rows than the height, {}", size.z)))
            }
            None => Ok(Self { size, open }),
        }
    }

    fn is_open(&self, at: Coord) -> bool {
        self.size.holds(at) && self.open[self.size.index_of(at)]
    }

    /// One block for each run of wall cells, grown downwards while the next row has the same run.
    fn walls(&self, extent: Coord) -> Vec<Solid> {
        let is_wall = |x: i32, z: i32| extent.holds(Coord::new(x, z)) && !self.is_open(Coord::new(x, z));
        let has_run = |from: i32, to: i32, z: i32| {
            !is_wall(from - 1, z) && !is_wall(to, z) && (from..to).all(|x| is_wall(x, z))
        };
        let mut walls = Vec::new();
        for z in 0..extent.z {
            let mut from = 0;
            while from < extent.x {
                let to = (from..extent.x).find(|&x| !is_wall(x, z)).unwrap_or(extent.x);
                if to > from && !has_run(from, to, z - 1) {
                    let end = (z + 1..extent.z).find(|&z| !has_run(from, to, z)).unwrap_or(extent.z);
                    let (min, max) = (
                        Vec3::new(from as f32, 0.0, z as f32),
                        Vec3::new(to as f32, WALL_HEIGHT, end as f32),
                    );
                    walls.push(Solid { standable: false, ..Solid::cuboid(min, max, Material::Rock) });
                }
                from = to + 1;
            }
        }
        walls
    }
}

fn parse_header<'a>(
    path: &Path,
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<Coord, LevelError> {
    let mut size = Coord::ZERO;
    for (line, text) in lines {
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let length = || {
            let length = value.trim().parse().ok().filter(|length| (1..=LONGEST).contains(length));
            length.ok_or_else(|| {
                LevelError::line(path, line, format!("the {key} must be from 1 to {LONGEST}, not {value:?}"))
            })
        };
        match key {
            "" | "type" => {}
            "width" => size.x = length()?,
            "height" => size.z = length()?,
            "map" if size.area() > 0 => return Ok(size),
            "map" => return Err(LevelError::line(path, line, "`height` and `width` must come before `map`")),
            _ => {
                return Err(LevelError::line(
                    path,
                    line,
                    "expected `type`, `height`, `width` or `map`, as in a Moving AI map",
                ));
            }
        }
    }
    Err(LevelError::file(path, "it has no `map` line, as a Moving AI map has"))
}
