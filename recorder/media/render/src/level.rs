//! The surfaces of a recording's level.

use std::collections::BTreeMap;
use std::sync::Arc;

use botscope_trace::{Bot, Frame, Geometry, Header, Text};
use egui::Color32;
use glam::Vec3;
use image::{DynamicImage, ImageResult};

use crate::model::fan;
use crate::rays::{Bounds, Tree, Triangle};
use crate::{Cutaway, flat, palette};

/// How far a level with no geometry is taken to reach past its bots.
const OPEN_GROUND_MARGIN: f32 = 12.0;

pub(crate) struct Level {
    pub header: Arc<Header>,
    pub tree: Tree,
    pub bounds: Bounds,
    /// False where they would tell nothing: a flat world's walls have no true height, and a level whose
    /// bots all start under a roof would be all shade.
    pub casts_shadows: bool,
    /// The header's, decoded.
    pub floor_picture: Option<ImageResult<DynamicImage>>,
    /// Of the roster's teams, since working one out goes through the whole roster.
    team_colours: BTreeMap<Text, Color32>,
}

impl Level {
    pub fn new(header: Arc<Header>, any_frame: Option<&Frame>) -> Self {
        let mut triangles = surfaces(&header);
        let picture = header.floor_picture.as_ref();
        let picture_corners = picture.iter().flat_map(|picture| [picture.min, picture.max].map(Vec3::from));
        let corners = triangles.iter().flat_map(|triangle| triangle.corners).chain(picture_corners);
        let bounds = Bounds::around(corners).unwrap_or_else(|| around_bots(any_frame));
        if header.coordinates().is_flat() {
            triangles.extend(open_ground(bounds, bounds.min.y - flat::GROUND_DEPTH));
            flat::dress(&mut triangles, bounds);
        } else if triangles.is_empty() {
            triangles.extend(open_ground(bounds, bounds.min.y));
        }
        let floor_picture = picture.map(|picture| image::load_from_memory(&picture.data));
        let tree = Tree::new(triangles);
        let is_indoors = any_frame.is_some_and(|frame| is_all_indoors(frame, &tree, bounds));
        let casts_shadows = !is_indoors && !header.coordinates().is_flat();
        let mut team_colours = BTreeMap::new();
        for team in header.bots.iter().filter_map(|bot| bot.team.clone()) {
            team_colours.entry(team).or_insert_with_key(|team| palette::team(&header, Some(team)));
        }
        Self { header, tree, bounds, casts_shadows, floor_picture, team_colours }
    }

    pub fn colour_of(&self, bot: &Bot) -> Color32 {
        let team = bot.info.team.as_deref();
        team.and_then(|team| self.team_colours.get(team))
            .copied()
            .unwrap_or_else(|| palette::team(&self.header, team))
    }

    pub fn is_flat(&self) -> bool {
        self.header.coordinates().is_flat()
    }

    pub fn cast(&self, from: Vec3, to: Vec3, cutaway: Option<Cutaway>) -> Option<Vec3> {
        let is_left = |point| cutaway.is_none_or(|cutaway| !cutaway.removes(point));
        self.tree.cast(from, to, is_left).map(|(point, _)| point)
    }

    /// The name of the first thing between two points, if it has one.
    pub fn part_between(&self, from: Vec3, to: Vec3) -> Option<&Text> {
        let (_, triangle) = self.tree.cast(from, to, |_| true)?;
        self.header.geometry.as_ref()?.part_of(triangle.index? as usize)
    }

    /// The triangles of the part that has this name.
    pub fn part(&self, name: &str) -> Vec<Triangle> {
        let Some(geometry) = &self.header.geometry else { return Vec::new() };
        let runs = geometry.parts.iter().filter(|part| &*part.name == name);
        let indices = runs.flat_map(|part| part.first..part.first.saturating_add(part.count));
        indices.filter_map(|index| triangle_of(geometry, index)).collect()
    }
}

fn triangle_of(geometry: &Geometry, index: u32) -> Option<Triangle> {
    let corners = geometry.triangles.get(index as usize)?;
    let [a, b, c] = corners.map(|corner| geometry.vertices.get(corner as usize).copied().map(Vec3::from));
    let colour = geometry.colors.get(index as usize).copied();
    Some(Triangle { corners: [a?, b?, c?], colour, index: Some(index) })
}

fn surfaces(header: &Header) -> Vec<Triangle> {
    let mut triangles = Vec::new();
    if let Some(geometry) = &header.geometry {
        triangles
            .extend((0..geometry.triangles.len() as u32).filter_map(|index| triangle_of(geometry, index)));
    }
    if let Some(navmesh) = header.navmesh.as_ref().filter(|_| triangles.is_empty()) {
        triangles.extend(navmesh.polygons.iter().flat_map(|polygon| fan(polygon)).map(Triangle::plain));
    }
    triangles.retain(|triangle| triangle.corners.iter().all(|corner| corner.is_finite()));
    triangles
}

fn is_all_indoors(frame: &Frame, tree: &Tree, bounds: Bounds) -> bool {
    let has_roof = |bot: &Bot| {
        let chest = Vec3::from(bot.pos) + Vec3::Y * bot.info.height() / 2.0;
        tree.cast(chest, chest + Vec3::Y * bounds.size().y, |_| true).is_some()
    };
    !frame.bots.is_empty() && frame.bots.iter().all(has_roof)
}

fn around_bots(frame: Option<&Frame>) -> Bounds {
    let bots = frame.into_iter().flat_map(|frame| &frame.bots);
    let places = bots.flat_map(|bot| [Some(bot.pos), bot.state.goal.value()]).flatten().map(Vec3::from);
    let used = Bounds::around(places).unwrap_or(Bounds { min: Vec3::ZERO, max: Vec3::ZERO });
    let margin = Vec3::new(OPEN_GROUND_MARGIN, 0.0, OPEN_GROUND_MARGIN);
    Bounds { min: used.min - margin, max: used.max + margin }
}

/// Level ground that reaches far past `bounds`.
fn open_ground(bounds: Bounds, height: f32) -> Vec<Triangle> {
    let (centre, reach) = (bounds.centre().with_y(height), bounds.size().length() * 10.0);
    let corners = [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z].map(|way| (centre + way * reach).to_array());
    fan(&corners).map(Triangle::plain).collect()
}
