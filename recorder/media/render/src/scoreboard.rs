//! The state of the match, in a strip at the top of the picture.

use botscope_trace::{Frame, Header};
use egui::{Color32, FontId, Painter, Pos2, Rect, Shape, pos2, vec2};

use crate::model::objective;
use crate::palette::{self, PLATE, TEXT};

const GAP: f32 = 3.0;

/// Text, its colour, and the colour behind it.
type Tile = (String, Color32, Color32);

pub(crate) fn of(painter: &Painter, rect: Rect, header: &Header, frame: &Frame, scale: f32) -> Shape {
    let score = |(team, score): (&botscope_trace::Text, &f32)| {
        (
            format!("{team}  {score:.0}"),
            TEXT,
            palette::team(header, Some(team)).lerp_to_gamma(Color32::BLACK, 0.25),
        )
    };
    let mut scores: Vec<Tile> = frame.state.score.iter().rev().map(score).collect();
    if let Some(clock) = frame.clock.value() {
        let seconds = clock.max(0.0) as u32;
        scores.insert(scores.len() / 2, (format!("{}:{:02}", seconds / 60, seconds % 60), TEXT, PLATE));
    }
    let flags = header.objectives.iter().filter(|each| frame.state.objectives.contains_key(&each.name));
    let flags = flags.map(|flag| {
        (
            flag.name.to_string(),
            Color32::BLACK,
            palette::lighter(objective::colour(flag, header, Some(frame))),
        )
    });
    let notice = match frame.state.result.get() {
        Some(result) if &**result == "draw" => Some("Draw".to_owned()),
        Some(winner) => Some(format!("{winner} wins")),
        None => frame.state.phase.get().filter(|_| !frame.is_play()).map(|phase| phase.to_string()),
    };

    let (mut shapes, mut top) = (Vec::new(), rect.center_top() + vec2(0.0, 10.0 * scale));
    for (tiles, size) in [
        (scores, 19.0),
        (flags.collect(), 13.0),
        (Vec::from_iter(notice.map(|text| (text, TEXT, PLATE))), 26.0),
    ] {
        top.y = add_row(&mut shapes, painter, top, tiles, (size * scale).round().max(1.0));
    }
    Shape::Vec(shapes)
}

/// Returns where the next row goes.
fn add_row(shapes: &mut Vec<Shape>, painter: &Painter, top: Pos2, tiles: Vec<Tile>, size: f32) -> f32 {
    let padding = vec2(size * 0.6, size * 0.18);
    let laid_out = |(text, ink, fill)| (painter.layout_no_wrap(text, FontId::proportional(size), ink), fill);
    let tiles: Vec<_> = tiles.into_iter().map(laid_out).collect();
    let width: f32 = tiles.iter().map(|(text, _)| text.size().x + padding.x * 2.0 + GAP).sum();
    let (mut left, mut bottom) = (top.x - width / 2.0, top.y);
    for (text, fill) in tiles {
        let tile = Rect::from_min_size(pos2(left, top.y), text.size() + padding * 2.0);
        shapes.extend([Shape::rect_filled(tile, 4.0, fill), Shape::galley(tile.min + padding, text, TEXT)]);
        (left, bottom) = (tile.right() + GAP, tile.bottom() + GAP);
    }
    bottom
}
