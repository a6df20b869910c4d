//! A state machine: its states in a ring, with the way into the current one and the ways out.

use std::f32::consts::TAU;

use botscope_trace::{Bot, Graph};
use egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use crate::look::theme::{FAINT, LINE, RAISED, SMALL, STRONG, TEXT};
use crate::look::widgets::as_label;
use crate::state::recording::{RECALL_SECONDS, RecordingState};

const PADDING: Vec2 = vec2(6.0, 3.0);

pub fn show(ui: &mut Ui, graph: &Graph, bot: &Bot, recording: &RecordingState) {
    let height = (graph.nodes.len() as f32 * 20.0).clamp(90.0, 320.0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let painter = ui.painter_at(rect);
    let state_in =
        |branch: &str| graph.nodes.iter().position(|state| branch.split('/').any(|name| *name == **state));
    let current = bot.state.branches().first().and_then(|branch| state_in(branch));
    let now = recording.at_cursor.seconds;
    let lately = (now - RECALL_SECONDS).max(0.0)..now;
    // A state that lasts less than a frame is in the decisions alone.
    let decided =
        recording.scanned.decisions_in(bot.id, lately.clone()).filter_map(|entry| entry.node.as_deref());
    let run = recording.scanned.runs_in(bot.id, 0, &lately).iter();
    let other_state = |name: &str| state_in(name).filter(|state| Some(*state) != current);
    let previous =
        decided.rev().find_map(other_state).or_else(|| run.rev().find_map(|run| other_state(&run.name)));

    let labels = Vec::from_iter(
        graph.nodes.iter().map(|name| painter.layout_no_wrap(name.to_string(), SMALL, Color32::PLACEHOLDER)),
    );
    let widest = labels.iter().map(|label| label.size().x).fold(0.0, f32::max);
    let radius = (rect.size() - vec2(widest, 14.0)) / 2.0 - PADDING;
    let boxes = Vec::from_iter(labels.iter().enumerate().map(|(index, label)| {
        let (sine, cosine) = (index as f32 / labels.len() as f32 * TAU).sin_cos();
        // Wider than a circle near the top and the bottom, where neighbours stand side by side.
        let across = sine.signum() * sine.abs().powf(0.7);
        Rect::from_center_size(rect.center() + vec2(across, -cosine) * radius, label.size() + PADDING * 2.0)
    }));
    let index_of = |name| graph.nodes.iter().position(|state| state == name);
    let edges = Vec::from_iter(graph.edges.iter().filter_map(|[from, to]| index_of(from).zip(index_of(to))));
    for &(from, to) in &edges {
        painter.line_segment([boxes[from].center(), boxes[to].center()], Stroke::new(1.0, LINE));
    }
    for &(from, to) in edges.iter().filter(|(from, to)| Some(*from) == current && from != to) {
        arrow(&painter, boxes[from], boxes[to], Stroke::new(1.0, FAINT));
    }
    if let Some((from, to)) = previous.zip(current) {
        arrow(&painter, boxes[from], boxes[to], Stroke::new(2.0, STRONG));
    }
    for (index, (label, place)) in labels.into_iter().zip(boxes).enumerate() {
        let (fill, ink) = match Some(index) {
            state if state == current => {
                (recording.scanned.activities.colour_of(&bot.state.branches()[0]), STRONG)
            }
            state if state == previous => (LINE, TEXT),
            _ => (RAISED, FAINT),
        };
        painter.rect_filled(place, 4.0, fill);
        painter.galley(Align2::CENTER_CENTER.anchor_size(place.center(), label.size()).min, label, ink);
    }
    let name = current.map_or("No state", |index| &graph.nodes[index]);
    as_label(&response, || format!("{name} is running"));
}

/// Ends at the edge of `to`.
fn arrow(painter: &Painter, from: Rect, to: Rect, stroke: Stroke) {
    let way = (to.center() - from.center()).normalized();
    let tip: Pos2 = to.center() - way * (to.size() / 2.0 / way.abs()).min_elem();
    let base = tip - way * 7.0;
    painter.line_segment([from.center(), base], stroke);
    painter.add(Shape::convex_polygon(
        vec![tip, base - way.rot90() * 3.5, base + way.rot90() * 3.5],
        stroke.color,
        Stroke::NONE,
    ));
}
