//! The shapes that stand for things on the timeline.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use crate::look::theme::{DEEP, INCIDENT, SMALL, STRONG};
use crate::look::widgets::elided;

/// Shorter than this, in points, no word fits.
pub const SHORTEST_LABEL: f32 = 36.0;
/// Any usual word fits in this many.
const AMPLE_LABEL: f32 = 160.0;
const FOUND: Color32 = Color32::from_rgb(110, 240, 255);
const TRIANGLE_HALF_WIDTH: f32 = 5.5;

/// The part of `rect` for its label, between the incidents' triangles, which stand at these x in
/// rising order: the first that is ample, or else the widest.
pub fn clear_of(rect: Rect, triangles: &[f32]) -> Rect {
    let inside = triangles.iter().filter(|x| rect.x_range().contains(**x));
    let starts = [rect.left()].into_iter().chain(inside.clone().map(|x| x + TRIANGLE_HALF_WIDTH));
    let ends = inside.map(|x| x - TRIANGLE_HALF_WIDTH).chain([rect.right()]);
    let parts = starts.zip(ends).map(|(start, end)| rect.with_min_x(start).with_max_x(end));
    let is_better = |part: Rect, best: Rect| best.width() < part.width().min(AMPLE_LABEL);
    parts.reduce(|best, part| if is_better(part, best) { part } else { best }).unwrap_or(rect)
}

pub fn label(painter: &Painter, rect: Rect, text: &str, colour: Color32) {
    if rect.width() >= SHORTEST_LABEL {
        elided(painter, rect.shrink2(vec2(4.0, 0.0)), text, SMALL, colour);
    }
}

pub fn hatch(painter: &Painter, rect: Rect, colour: Color32) {
    let painter = painter.with_clip_rect(rect);
    painter.rect_filled(rect, 0.0, colour.gamma_multiply(0.2));
    for step in 0..((rect.width() + rect.height()) / 8.0) as u32 {
        let top = rect.left_top() + vec2(step as f32 * 8.0, 0.0);
        painter.line_segment([top, top + vec2(-rect.height(), rect.height())], Stroke::new(1.0, colour));
    }
}

pub fn incident(painter: &Painter, rect: Rect, is_open: bool) {
    painter.rect_stroke(
        rect,
        2.0,
        Stroke::new(if is_open { 2.5 } else { 1.5 }, INCIDENT),
        egui::StrokeKind::Inside,
    );
    let corners = [(0.0, -5.5), (TRIANGLE_HALF_WIDTH, 4.5), (-TRIANGLE_HALF_WIDTH, 4.5)]
        .map(|(x, y)| rect.left_center() + vec2(x, y));
    painter.add(Shape::convex_polygon(corners.to_vec(), INCIDENT, Stroke::new(1.0, DEEP)));
}

pub fn found(painter: &Painter, rect: Rect) {
    painter.rect(rect, 1.0, FOUND.gamma_multiply(0.25), Stroke::new(1.5, FOUND), egui::StrokeKind::Inside);
}

pub fn death(painter: &Painter, at: Pos2) {
    for y in [3.0, -3.0] {
        painter.line_segment([at + vec2(-3.0, y), at + vec2(3.0, -y)], Stroke::new(1.4, STRONG));
    }
}

pub fn diamond(painter: &Painter, at: Pos2, colour: Color32) {
    let corners = [(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)].map(|(x, y)| at + vec2(x, y));
    painter.add(Shape::convex_polygon(corners.to_vec(), colour, Stroke::new(1.0, DEEP)));
}

pub fn flag(painter: &Painter, at: Pos2, colour: Color32) {
    painter.vline(at.x, at.y - 6.0..=at.y + 6.0, Stroke::new(1.2, colour));
    let corners = [(0.0, -6.0), (8.0, -2.5), (0.0, 1.0)].map(|(x, y)| at + vec2(x, y));
    painter.add(Shape::convex_polygon(corners.to_vec(), colour, Stroke::NONE));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_keeps_clear_of_triangles() {
        let lane = Rect::from_x_y_ranges(0.0..=600.0, 0.0..=12.0);
        let room = |triangles: &[f32]| clear_of(lane, triangles).x_range();
        assert_eq!(room(&[700.0]), 0.0..=600.0);
        assert_eq!(room(&[200.0]), 0.0..=194.5);
        assert_eq!(room(&[40.0, 80.0]), 85.5..=600.0);
    }
}
