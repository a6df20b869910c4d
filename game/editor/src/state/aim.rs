//! What the pointer points at.

use botscope_render::{Cutaway, Projector, Scene};
use botscope_world::source::LevelSource;
use egui::Pos2;
use glam::Vec3;

use super::item::{Item, Selection};

/// Further than any level reaches, in metres.
const FAR: f32 = 4096.0;

/// The ray under the pointer, and where it meets the level.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    origin: Vec3,
    /// A unit vector.
    along: Vec3,
    cutaway: Option<Cutaway>,
    pub surface: Option<Vec3>,
    /// The same, or the floor below it when it is on a wall.
    pub floor: Option<Vec3>,
}

impl Aim {
    pub fn new(scene: &Scene, projector: &Projector, cutaway: Option<Cutaway>, pointer: Pos2) -> Self {
        let ((origin, along), surface) = (projector.ray(pointer), scene.pick_point(projector, pointer));
        let floor = surface.map(|surface| {
            let in_the_open = surface - along * 0.02;
            scene.cast(in_the_open, in_the_open - Vec3::Y * FAR, None).unwrap_or(surface)
        });
        Self { origin, along, cutaway, surface, floor }
    }

    /// Where it crosses a level plane.
    pub fn at_height(&self, height: f32) -> Option<Vec3> {
        let distance = (height - self.origin.y) / self.along.y;
        (0.0..FAR).contains(&distance).then(|| self.origin + self.along * distance)
    }

    /// How far along a line it passes nearest. `None` when it looks straight down the line.
    pub fn along_line(&self, through: Vec3, way: Vec3) -> Option<f32> {
        let across = way.reject_from_normalized(self.along);
        (across.length() > 0.1).then(|| (self.origin - through).dot(across) / across.length_squared())
    }

    /// The nearest opening or marker that is in the open, or else the structure that is hit.
    pub fn pick(&self, source: &LevelSource) -> Option<Selection> {
        let reach = self.surface.map_or(FAR, |surface| surface.distance(self.origin) + 0.01);
        let hollow =
            Item::all(source).filter(|it| it.is_place() || matches!(it, Item::Opening(..) | Item::Floor(_)));
        let hits = hollow.flat_map(|item| item.copies(source)).filter_map(|copy| {
            let block = copy.block(source);
            let is_shown = self.cutaway.is_none_or(|cutaway| block.at.y < cutaway.above.y);
            Some((copy, block.hit(self.origin, self.along).filter(|&metres| is_shown && metres < reach)?))
        });
        let nearest = hits.min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map(|(copy, _)| copy).or_else(|| self.structure(source))
    }

    /// The smallest that holds the surface, so that a crate in a house is not taken for the house.
    pub fn structure(&self, source: &LevelSource) -> Option<Selection> {
        let copies = (0..source.structures.len()).flat_map(|index| Item::Structure(index).copies(source));
        let holding = copies.filter(|copy| self.surface.is_some_and(|at| copy.block(source).contains(at)));
        let volume = |copy: &Selection| copy.block(source).size.element_product();
        holding.min_by(|a, b| volume(a).total_cmp(&volume(b)))
    }

    /// Whether it points into the box of something, seen or not.
    pub fn touches(&self, selection: Selection, source: &LevelSource) -> bool {
        selection.block(source).hit(self.origin, self.along).is_some()
    }
}
