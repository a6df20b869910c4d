//! The dots on the selection's faces, which size it.

use botscope_render::Projector;
use botscope_ui::theme::{ACCENT, STRONG};
use botscope_ui::widgets::as_button;
use egui::{CursorIcon, Id, PointerButton, Pos2, Rect, Sense, Ui, Vec2};
use glam::Vec3;

use crate::state::block::{Block, Face};
use crate::state::gesture::Gesture;
use crate::state::{State, tool::Tool};

/// In screen points, as is the room that a handle needs.
const RADIUS: f32 = 5.0;
const ROOM: f32 = 14.0;

pub fn show(ui: &Ui, scene: Rect, projector: &Projector, state: &mut State) {
    let Some(chosen) = state.document.selection().filter(|_| state.tool == Tool::Select) else { return };
    let block = chosen.block(state.document.source());
    let faces = Face::all().filter(|&face| chosen.item.stretches(state.document.source(), face));
    for (face, at) in places(block, faces, projector).into_iter().filter(|(_, at)| scene.contains(*at)) {
        let room = Rect::from_center_size(at, Vec2::splat(ROOM));
        let handle = ui.interact(room, Id::unique("handle").with(face), Sense::drag());
        let handle = as_button(handle, name(block.normal(face))).on_hover_cursor(CursorIcon::Grab);
        let (radius, fill) = if handle.hovered() || handle.dragged() { (1.3, STRONG) } else { (1.0, ACCENT) };
        ui.painter().with_clip_rect(scene).circle(at, RADIUS * radius, fill, (1.5, STRONG));
        if handle.drag_started_by(PointerButton::Primary) {
            let aim = ui.input(|input| input.pointer.press_origin()).and_then(|at| state.aim(at));
            state.gesture = aim.and_then(|aim| Gesture::stretch(block, face, &aim));
        }
    }
}

/// Leaves out a handle that would lie on an earlier one, or that would move straight at the eye.
fn places(block: Block, faces: impl Iterator<Item = Face>, projector: &Projector) -> Vec<(Face, Pos2)> {
    let mut places: Vec<(Face, Pos2)> = Vec::new();
    for face in faces {
        let at = projector.project(block.handle(face)).filter(|&at| {
            let is_end_on = projector.ray(at).1.dot(block.normal(face)).abs() > 0.97;
            !is_end_on && places.iter().all(|(_, other)| other.distance(at) > ROOM)
        });
        places.extend(at.map(|at| (face, at)));
    }
    places
}

fn name(normal: Vec3) -> &'static str {
    let axis = normal.abs().max_position();
    let names = [["West side", "East side"], ["Bottom side", "Top side"], ["North side", "South side"]];
    names[axis][usize::from(normal[axis] > 0.0)]
}
