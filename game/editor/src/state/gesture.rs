//! A drag in the scene that edits the level.

use botscope_render::Scene;
use glam::Vec3;

use super::aim::Aim;
use super::block::{Block, Face, SNAP, snapped};
use super::document::Document;
use super::tool::Tool;

#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    /// Moves the selection level with the point where it was gripped.
    Move {
        from: Block,
        grip: Vec3,
    },
    /// Moves a spawn or an objective over whatever floor is under the pointer.
    Carry,
    /// Moves an opening along its wall.
    Slide {
        from: Block,
        way: Vec3,
        grip: f32,
    },
    Stretch {
        from: Block,
        face: Face,
        grip: f32,
    },
    /// Marks out something new. It is added when the drag ends.
    Draw {
        start: Vec3,
        end: Vec3,
    },
}

impl Gesture {
    /// Takes hold of the selection, if that is what is aimed at.
    pub fn grab(document: &Document, aim: &Aim) -> Option<Self> {
        let (source, chosen) = (document.source(), document.selection()?);
        let from = chosen.block(source);
        if !aim.touches(chosen, source) {
            None
        } else if chosen.item.is_place() {
            Some(Self::Carry)
        } else if let Some(axis) = chosen.item.rail(source) {
            let way = from.normal(Face { axis, is_positive: true });
            Some(Self::Slide { from, way, grip: aim.along_line(from.centre(), way)? })
        } else {
            let on_it = aim.surface.filter(|&surface| from.contains(surface));
            Some(Self::Move { from, grip: on_it.or(aim.at_height(from.at.y))? })
        }
    }

    pub fn stretch(from: Block, face: Face, aim: &Aim) -> Option<Self> {
        Some(Self::Stretch { from, face, grip: aim.along_line(from.handle(face), from.normal(face))? })
    }

    pub fn draw(aim: &Aim) -> Option<Self> {
        aim.floor.map(snapped).map(|start| Self::Draw { start, end: start })
    }

    /// Distances are snapped, not positions, so what was on the grid stays on it.
    pub fn follow(&mut self, aim: &Aim, tool: Tool, scene: &Scene, document: &mut Document) -> Option<()> {
        let stepped = |metres: f32, axis: usize| (metres / SNAP[axis]).round() * SNAP[axis];
        let block = match *self {
            Self::Move { from, grip } => from.shifted(snapped(aim.at_height(grip.y)? - grip)),
            Self::Carry => Block { at: snapped(aim.floor?), ..document.selected_block()? },
            Self::Slide { from, way, grip } => {
                from.shifted(way * stepped(aim.along_line(from.centre(), way)? - grip, 0))
            }
            Self::Stretch { from, face, grip } => {
                let metres = aim.along_line(from.handle(face), from.normal(face))? - grip;
                from.stretched(face, stepped(metres, face.axis))
            }
            Self::Draw { start, ref mut end } => {
                let landing =
                    aim.surface.filter(|_| tool.climbs()).and_then(|top| edge_of(top, start, scene));
                *end = snapped(landing.or(aim.at_height(start.y))?);
                return Some(());
            }
        };
        document.reshape(|_| block);
        Some(())
    }
}

/// Where stairs from `start` would meet the higher floor that `top` is on: at its near edge.
fn edge_of(top: Vec3, start: Vec3, scene: &Scene) -> Option<Vec3> {
    const JUST_UNDER: f32 = 0.02;
    let is_higher = top.y - start.y > SNAP.x;
    let under = top - Vec3::Y * JUST_UNDER;
    is_higher.then(|| scene.cast(start.with_y(under.y), under, None).unwrap_or(top).with_y(top.y))
}
