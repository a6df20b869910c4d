//! The parts of a header that stand for more than they say: walls, a tile grid and a picture's file.

use std::{
    collections::HashSet,
    path::{Component, Path},
};

use botscope_trace::{Coordinates, Header, Vec3};
use serde_json::{Value, json};

use super::flat::points;
use crate::{
    Options,
    world::{Picture, Plan},
};

#[derive(Default)]
pub(super) struct Level {
    walls: Value,
    tiles: Value,
    picture_file: Value,
}

impl Level {
    /// Takes these fields out of a header, whose other fields the model reads.
    pub fn take_from(header: &mut Value) -> Self {
        let has_data = header["floor_picture"].get("data").is_some();
        let mut take = |field| header.as_object_mut().and_then(|it| it.remove(field)).unwrap_or_default();
        let picture_file = if has_data { Value::Null } else { take("floor_picture") };
        Self { walls: take("walls"), tiles: take("tiles"), picture_file }
    }

    /// Adds them to a header that is in our coordinates.
    pub fn add_to(self, header: &mut Header, game: &Coordinates, options: &Options) -> Result<(), String> {
        let grid = (!self.tiles.is_null()).then(|| Grid::read(&self.tiles)).transpose()?;
        if let Some(picture) = self.load_picture(options)? {
            let corners = self.picture_corners(game)?.or(grid.as_ref().map(|grid| grid.corners(game)));
            header.floor_picture = Some(picture.lay(corners, game));
        } else if let Some(picture) = &header.floor_picture {
            Picture::measure(&picture.data)?;
        }
        if self.walls.is_null() && grid.is_none() {
            return Ok(());
        }
        let mut plan = Plan::over(header.geometry.take());
        if !self.walls.is_null() {
            let walls = self.walls.as_array().ok_or("\"walls\" must be a list")?;
            for (index, wall) in walls.iter().enumerate() {
                add_wall(wall, game, &mut plan).map_err(|cause| format!("wall {index} {cause}"))?;
            }
        }
        grid.iter().try_for_each(|grid| grid.add_walls(game, &mut plan))?;
        header.geometry = Some(plan.finish(header)).filter(|geometry| !geometry.triangles.is_empty());
        Ok(())
    }

    /// A trace may come from anyone, so it can name no file outside its own folder.
    fn load_picture(&self, options: &Options) -> Result<Option<Picture>, String> {
        if let Some(path) = &options.floor_picture {
            return Picture::load(path).map(Some);
        }
        if self.picture_file.is_null() {
            return Ok(None);
        }
        let name = self.picture_file.get("file").unwrap_or(&self.picture_file).as_str();
        let name = Path::new(name.ok_or("\"floor_picture\" needs a \"file\", or its \"data\" in base64")?);
        let is_inside =
            name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        match &options.folder {
            Some(folder) if is_inside => Picture::load(&folder.join(name)).map(Some),
            _ => Err(format!(
                "the floor picture {} is not in the folder of a trace file; \
                 name it with --floor-picture, or give its \"data\" in base64",
                name.display()
            )),
        }
    }

    fn picture_corners(&self, game: &Coordinates) -> Result<Option<[Vec3; 2]>, String> {
        let (min, max) = (self.picture_file.get("min"), self.picture_file.get("max"));
        if min.is_none() && max.is_none() {
            return Ok(None);
        }
        let corners = points(&json!([min.unwrap_or(&json!([0, 0])), max]), game);
        let corners = corners.map_err(|_| "\"min\" and \"max\" of \"floor_picture\" must each be [x, y]")?;
        Ok(corners.try_into().ok())
    }
}

fn add_wall(wall: &Value, game: &Coordinates, plan: &mut Plan) -> Result<(), String> {
    let points = points(wall.get("points").unwrap_or(wall), game)?;
    if points.len() < 2 {
        return Err("needs two points or more".into());
    }
    plan.add_wall(wall["name"].as_str(), &points, points.len() > 2 && wall["solid"] != false)
}

struct Grid {
    origin: [f32; 2],
    size: [f32; 2],
    /// Which tiles are solid.
    rows: Vec<Vec<bool>>,
}

/// The width and height of a tile in a header's `tiles`.
pub(super) fn tile_size(tiles: &Value) -> Option<[f32; 2]> {
    let size = tiles.as_object()?.get("size").map_or(Some([1.0; 2]), pair)?;
    size.iter().all(|side| side.is_normal() && *side > 0.0).then_some(size)
}

/// Two numbers, or one that stands for both.
fn pair(value: &Value) -> Option<[f32; 2]> {
    let number = |index| Some(value.get(index).unwrap_or(value).as_f64()? as f32);
    Some([number(0)?, number(1)?])
}

impl Grid {
    fn read(tiles: &Value) -> Result<Self, String> {
        let wrong = |field: &str, right: &str| format!("\"{field}\" of \"tiles\" must be {right}");
        let wrong_rows = || wrong("rows", "a list of strings, or of lists of numbers");
        let solid = tiles
            .get("solid")
            .map(|it| cells(it, str::to_owned).ok_or_else(|| wrong("solid", "a string or a list")));
        let solid: Option<HashSet<String>> = solid.transpose()?;
        let is_solid = |cell: &str| match &solid {
            Some(solid) => solid.contains(cell),
            None => !matches!(cell, "." | " " | "0" | "-1" | "false" | "null"),
        };
        let read_row = |row| cells(row, is_solid);
        let rows = tiles["rows"].as_array().and_then(|rows| rows.iter().map(read_row).collect());
        Ok(Self {
            rows: rows.ok_or_else(wrong_rows)?,
            origin: tiles
                .get("origin")
                .map_or(Some([0.0; 2]), pair)
                .ok_or_else(|| wrong("origin", "[x, y]"))?,
            size: tile_size(tiles).ok_or_else(|| wrong("size", "above 0"))?,
        })
    }

    /// Where a corner of a tile is.
    fn point(&self, column: usize, row: usize, game: &Coordinates) -> Vec3 {
        let (x, y) =
            (self.origin[0] + column as f32 * self.size[0], self.origin[1] + row as f32 * self.size[1]);
        let point = if game.z_up { [x, y, 0.0] } else { [x, 0.0, y] };
        game.for_level().from_game(&point).unwrap_or_default()
    }

    fn corners(&self, game: &Coordinates) -> [Vec3; 2] {
        let columns = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        [self.point(0, 0, game), self.point(columns, self.rows.len(), game)]
    }

    /// A wall for each run of solid tiles in a row.
    fn add_walls(&self, game: &Coordinates, plan: &mut Plan) -> Result<(), String> {
        for (row, tiles) in self.rows.iter().enumerate() {
            let mut start = 0;
            for run in tiles.chunk_by(bool::eq) {
                let end = start + run.len();
                if run[0] {
                    let corners = [(start, row), (end, row), (end, row + 1), (start, row + 1)];
                    let corners = corners.map(|(column, row)| self.point(column, row, game));
                    plan.add_wall(None, &corners, true)
                        .map_err(|cause| format!("row {row} of \"tiles\" {cause}"))?;
                }
                start = end;
            }
        }
        Ok(())
    }
}

/// What `read` makes of the characters of a string, or of the items of a list, each as text.
fn cells<T, C: FromIterator<T>>(row: &Value, read: impl Fn(&str) -> T) -> Option<C> {
    let cell = |item: &Value| match item {
        Value::String(text) => read(text),
        other => read(&other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string())),
    };
    match row {
        Value::String(text) => {
            Some(text.chars().map(|letter| read(letter.encode_utf8(&mut [0; 4]))).collect())
        }
        Value::Array(items) => Some(items.iter().map(cell).collect()),
        _ => None,
    }
}
