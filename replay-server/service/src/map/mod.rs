//! A level from above, drawn without a graphics device, and the heat of incidents or events over it.

mod grid;
mod picture;

use std::sync::Arc;

use axum::{
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
};
use botscope_api::{Scope, SessionFilter};
use botscope_trace::{Header, block};
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use grid::Grid;
use picture::Picture;

use crate::{
    app::App,
    error::{HttpError, Result, http_error, require},
    store::{Stored, Window},
    threads::blocking,
};

const BACKGROUND: Vec3 = vec3(17.0, 20.0, 25.0);
/// The colours of the lowest and the highest places.
const SOLID: [Vec3; 2] = [vec3(34.0, 39.0, 48.0), vec3(54.0, 60.0, 72.0)];
const WALKABLE: [Vec3; 2] = [vec3(66.0, 78.0, 94.0), vec3(122.0, 137.0, 155.0)];
/// Of a flat world.
const WALL: Vec3 = vec3(158.0, 168.0, 184.0);
/// From the least time lost to the most.
const HEAT: [Vec3; 3] = [vec3(200.0, 40.0, 70.0), vec3(255.0, 140.0, 30.0), vec3(255.0, 250.0, 190.0)];

/// A rise of this many metres between two cells, beyond what a slope explains, is drawn as an edge.
const EDGE: f32 = 0.4;
/// How much of a bridge or a roof shows over the floor beneath it.
const UPSTAIRS: f32 = 0.4;
/// Whatever is this many metres above the highest bot is a roof or the sky.
const HEADROOM: f32 = 2.0;
const HEAT_RADIUS: f32 = 3.0;
const TRODDEN_RADIUS: f32 = 0.5;
/// How many blocks are looked at to see where bots go, in a trace that has no navmesh.
const SAMPLED_BLOCKS: u64 = 100;

pub struct Map {
    pub png: Vec<u8>,
    /// The least x and z, then the width and the height, in metres.
    pub bounds: [f32; 4],
}

impl IntoResponse for Map {
    fn into_response(self) -> Response {
        let bounds = self.bounds.map(|metres| metres.to_string()).join(" ");
        ([(CONTENT_TYPE, "image/png")], [("map-bounds", bounds)], self.png).into_response()
    }
}

/// The session whose level stands for those of all the sessions in scope.
pub async fn newest_on_level(app: &App, scope: &Scope) -> Result<Stored> {
    require!(scope.level.is_some(), BAD_REQUEST, "level: name the level to draw");
    let newest =
        app.store.sessions(scope, &SessionFilter::default(), Window { limit: 1, after: None }).await?;
    let none = || http_error!(NOT_FOUND, "level: none of these sessions is on that level");
    app.store.get(&newest.items.first().ok_or_else(none)?.summary.id).await
}

/// `heat` is places, each with the seconds that were lost there or its number of events.
pub async fn draw(app: &App, stored: &Stored, heat: Vec<([f32; 3], f32)>) -> Result<Map> {
    let header = Arc::new(app.store.header(stored.key, true).await?);
    let trodden = if header.navmesh.is_some() { Vec::new() } else { trodden(app, stored, &header).await? };
    let heat = Vec::from_iter(heat.into_iter().map(|(place, seconds)| (Vec3::from(place), seconds)));
    blocking(move || paint(&header, &trodden, &heat).map_err(HttpError::internal)).await
}

async fn trodden(app: &App, stored: &Stored, header: &Arc<Header>) -> Result<Vec<Vec3>> {
    let summary = &stored.session.summary;
    let [mut frame, last] = [summary.first_frame, summary.last_frame].map(|it| it.unwrap_or_default().0);
    let (stride, mut places) = ((last - frame) / SAMPLED_BLOCKS, Vec::new());
    while let Some((info, data)) = app.store.block_from(stored.key, frame).await?.filter(|_| frame <= last) {
        let header = header.clone();
        let frames =
            blocking(move || block::decode_frames(&header, &info, &data).map_err(HttpError::unusable))
                .await?;
        let sampled = frames.iter().step_by(frames.len().div_ceil(10).max(1));
        places.extend(
            sampled.flat_map(|frame| &frame.bots).map(|bot| Vec3::from(bot.pos)).filter(|it| it.is_finite()),
        );
        let Some(next) = info.last_frame.0.max(frame.saturating_add(stride)).checked_add(1) else { break };
        frame = next;
    }
    Ok(places)
}

fn paint(header: &Header, trodden: &[Vec3], heat: &[(Vec3, f32)]) -> Result<Map, png::EncodingError> {
    let mut solids = Vec::from_iter(header.geometry.iter().flat_map(|mesh| {
        mesh.triangles.iter().map(|corners| corners.map(|index| Vec3::from(mesh.vertices[index as usize])))
    }));
    let is_flat = header.coordinates().is_flat();
    if let Some(highest) = trodden.iter().map(|place| place.y).reduce(f32::max).filter(|_| !is_flat) {
        solids.retain(|corners| corners.iter().any(|corner| corner.y < highest + HEADROOM));
    }
    let picture = header.floor_picture.as_ref().and_then(Picture::of);
    let rooms = header.navmesh.iter().flat_map(|navmesh| &navmesh.polygons);
    let floors = Vec::from_iter(
        rooms.flat_map(|room| (2..room.len()).map(|at| [room[0], room[at - 1], room[at]].map(Vec3::from))),
    );
    // Scenery may reach far beyond where anyone can walk.
    let framed = if floors.is_empty() { &solids } else { &floors }.as_flattened();
    let framed = framed.iter().chain(picture.iter().flat_map(|picture| &picture.corners));
    let blank = Grid::around(framed.chain(trodden).chain(heat.iter().map(|it| &it.0)).map(|it| it.xz()));
    let walls = is_flat.then(|| walls(&solids, blank.clone()));

    let [mut solid, mut walkable, mut upstairs, mut lost] = std::array::from_fn(|_| blank.clone());
    solids.iter().for_each(|&triangle| solid.cover(triangle, f32::max));
    floors.iter().for_each(|&triangle| walkable.cover(triangle, f32::min));
    floors.iter().for_each(|&triangle| upstairs.cover(triangle, f32::max));
    for place in trodden.iter().filter(|_| solids.is_empty() && picture.is_none()) {
        walkable.in_disc(place.xz(), TRODDEN_RADIUS, |height, _| *height = height.max(place.y));
    }
    for (place, seconds) in heat {
        lost.in_disc(place.xz(), HEAT_RADIUS, |sum, out| {
            *sum = sum.max(0.0) + seconds * (1.0 - out * out).powi(2)
        });
    }

    let (solid_range, walkable_range, most_lost) = (solid.range(), walkable.range(), lost.range().y);
    let solid_colours = if floors.is_empty() { [SOLID[1], WALKABLE[1]] } else { SOLID };
    let colour = |cell: usize| {
        let ground = shade(&walkable, cell, walkable_range, WALKABLE);
        let ground = ground.or_else(|| shade(&solid, cell, solid_range, solid_colours)).unwrap_or(BACKGROUND);
        let ground =
            shade(&upstairs, cell, walkable_range, WALKABLE).map_or(ground, |it| ground.lerp(it, UPSTAIRS));
        let ground = picture.as_ref().map_or(ground, |picture| picture.over(ground, blank.place_of(cell)));
        let ground =
            if walls.as_ref().is_some_and(|walls| walls.cells[cell].is_finite()) { WALL } else { ground };
        let warmth = (lost.cells[cell].max(0.0) / most_lost.max(f32::EPSILON)).sqrt();
        let glow =
            HEAT[0].lerp(HEAT[1], (2.0 * warmth).min(1.0)).lerp(HEAT[2], (2.0 * warmth - 1.0).max(0.0));
        ground.lerp(glow, (4.0 * warmth).min(0.9)).to_array().map(|channel| channel as u8)
    };
    let pixels = Vec::from_iter((0..lost.cells.len()).flat_map(colour));

    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, lost.columns as u32, lost.rows as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(Map { png, bounds: lost.bounds() })
}

/// Marks what rises from a flat world's floor. A wall that is a mere line has no area, so edges count too.
fn walls(solids: &[[Vec3; 3]], mut grid: Grid) -> Grid {
    for corners in solids.iter().filter(|corners| corners.iter().any(|corner| corner.y > 0.0)) {
        grid.cover(*corners, f32::max);
        for [from, to] in [[0, 1], [1, 2], [2, 0]] {
            grid.draw_line(corners[from].xz(), corners[to].xz(), 0.0);
        }
    }
    grid
}

/// Lighter with height, and dark along a drop.
fn shade(heights: &Grid, cell: usize, range: Vec2, [low, high]: [Vec3; 2]) -> Option<Vec3> {
    let height = Some(heights.cells[cell]).filter(|height| height.is_finite())?;
    let neighbours = [1, heights.columns].into_iter().filter_map(|step| heights.cells.get(cell + step));
    let is_edge =
        neighbours.filter(|it| it.is_finite()).any(|it| (it - height).abs() > EDGE + 2.0 * heights.cell_size);
    let colour = low.lerp(high, (height - range.x) / (range.y - range.x).max(1.0));
    Some(if is_edge { colour.lerp(BACKGROUND, 0.7) } else { colour })
}
