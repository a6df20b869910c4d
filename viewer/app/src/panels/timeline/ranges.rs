//! The ranges to keep: drag in the open to make one, on one to move it, or on its edge.

use std::ops::Range;

use egui::{CursorIcon, Id, PointerButton, Rect, Response, Sense, StrokeKind, Ui, vec2};

use super::{axis::Axis, markers, scrub::scrub};
use crate::look::theme::{ACCENT, FAINT, LINE, STRONG};
use crate::look::widgets::as_button;
use crate::state::document::Document;
use crate::state::layout::{Layout, Tab};

const HANDLE_WIDTH: f32 = 8.0;

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Whole,
    Start,
    End,
}

pub fn show(ui: &mut Ui, axis: &Axis, row: Rect, document: &mut Document, layout: &mut Layout) {
    let open = as_button(ui.interact(row, Id::unique("clip lane"), Sense::click_and_drag()), "Clip lane");
    if let Some((from, to)) = dragged(&open, axis, document) {
        let range = from.min(to)..from.max(to);
        if open.drag_started() {
            document.edits.selected = None;
        }
        match document.edits.selected {
            Some(index) => document.edits.resize(index, range),
            None => document.edits.add_range(range),
        }
        layout.tab = Tab::Clips;
    }
    if open.clicked() {
        document.edits.selected = None;
    }
    scrub(&open, axis, document);

    let painter = ui.painter_at(row);
    if document.edits.now.list.parts.is_empty() {
        markers::label(
            &painter,
            row,
            "Drag here, or press I and O, to mark a range",
            FAINT.gamma_multiply(0.7),
        );
    }
    for index in 0..document.edits.now.list.parts.len() {
        let Some(range) = document.edits.range_of(index, document.length()) else { continue };
        let Some(rect) = axis.rect(&range, row.shrink2(vec2(0.0, 2.0))) else { continue };
        let is_selected = document.edits.selected == Some(index);
        let fill = if is_selected { ACCENT } else { ACCENT.lerp_to_gamma(LINE, 0.55) };
        painter.rect(rect, 3.0, fill, (1.0, if is_selected { STRONG } else { ACCENT }), StrokeKind::Inside);
        let name = document.edits.now.list.parts[index].name.as_deref().unwrap_or_default();
        markers::label(&painter, rect, &format!("{}  {name}", index + 1), STRONG);

        let edge = |seconds| {
            Rect::from_center_size(
                egui::pos2(axis.x_of(seconds), row.center().y),
                vec2(HANDLE_WIDTH, row.height()),
            )
        };
        for (grip, rect, name) in [
            (Grip::Whole, rect, "Range"),
            (Grip::Start, edge(range.start), "Start of range"),
            (Grip::End, edge(range.end), "End of range"),
        ] {
            if rect.intersects(row) {
                let response = ui.interact(rect, Id::unique((name, index)), Sense::click_and_drag());
                let response = as_button(response, &format!("{name} {} on the timeline", index + 1));
                if response.clicked() || response.drag_started_by(PointerButton::Primary) {
                    (document.edits.selected, layout.tab) = (Some(index), Tab::Clips);
                }
                drag(response, grip, index, &range, axis, document);
            }
        }
    }
}

fn drag(
    response: Response,
    grip: Grip,
    index: usize,
    range: &Range<f64>,
    axis: &Axis,
    document: &mut Document,
) {
    let response = response.on_hover_and_drag_cursor(match grip {
        Grip::Whole => CursorIcon::Grab,
        _ => CursorIcon::ResizeHorizontal,
    });
    if response.drag_started() {
        response.ctx.data_mut(|data| data.insert_temp(response.id, range.start));
    }
    let Some((from, to)) = dragged(&response, axis, document) else { return };
    let (moved, shown) = match grip {
        Grip::Start => (to..range.end, to),
        Grip::End => (range.start..to, to),
        Grip::Whole => {
            let began = response.ctx.data(|data| data.get_temp(response.id)).unwrap_or(range.start);
            let length = range.end - range.start;
            let start = document.snapped((began + to - from).min(document.length() - length));
            (start..document.snapped(start + length), start)
        }
    };
    document.edits.resize(index, moved);
    // The picture under the edge is what the user cuts by.
    document.playback.stop_at(shown);
}

/// The frames at which a drag began, and at which it is now.
fn dragged(response: &Response, axis: &Axis, document: &Document) -> Option<(f64, f64)> {
    let now = response.interact_pointer_pos().filter(|_| response.dragged_by(PointerButton::Primary))?;
    let began = response.ctx.input(|input| input.pointer.press_origin())?;
    let [from, to] = [began, now].map(|at| document.snapped(axis.seconds_at(axis.x.clamp(at.x))));
    Some((from, to))
}
