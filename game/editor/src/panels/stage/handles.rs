//! The dots on the selection's faces, which size it.

use botscope_render::Projector;
use botscope_window::theme::{ACCENT, STRONG};
use botscope_window::widgets::as_button;
use egui::{CursorIcon, Id, Rect, Sense, Ui, Vec2};
use glam::Vec3;

use crate::state::block::Face;
use crate::state::gesture::Gesture;
use crate::state::{State, tool::Tool};

/// In screen points.
const RADIUS: f32 = 5.0;
/// A handle nearer than this to the selection's middle, in screen points, would be in the way of moving it.
const CROWDED: f32 = 9.0;

pub fn show(ui: &Ui, scene: Rect, projector: &Projector, state: &mut State) -> Option<()> {
    let chosen = state.document.selection().filter(|_| state.tool == Tool::Select)?;
    let block = chosen.block(state.document.source());
    let middle = projector.project(block.centre());
    for face in Face::all().filter(|&face| chosen.item.stretches(state.document.source(), face)) {
        let is_clear =
            |at: &egui::Pos2| scene.contains(*at) && middle.is_none_or(|it| it.distance(*at) > CROWDED);
        let Some(at) = projector.project(block.middle_of(face)).filter(is_clear) else { continue };
        let room = Rect::from_center_size(at, Vec2::splat(3.0 * RADIUS));
        let handle = ui.interact(room, Id::unique("handle").with(face), Sense::drag());
        let handle = as_button(handle, name(block.normal(face))).on_hover_cursor(CursorIcon::Grab);
        let (radius, fill) = if handle.hovered() || handle.dragged() { (1.3, STRONG) } else { (1.0, ACCENT) };
        ui.painter().with_clip_rect(scene).circle(at, RADIUS * radius, fill, (1.5, STRONG));
        if handle.drag_started_by(egui::PointerButton::Primary) {
            let aim = ui.input(|input| input.pointer.press_origin()).and_then(|at| state.aim(at));
            state.gesture = aim.and_then(|aim| Gesture::stretch(block, face, &aim));
        }
    }
    Some(())
}

fn name(normal: Vec3) -> &'static str {
    let axis = normal.abs().max_position();
    let names = [["West side", "East side"], ["Bottom side", "Top side"], ["North side", "South side"]];
    names[axis][usize::from(normal[axis] > 0.0)]
}
