//! Words that stay readable in a crowd.
//!
//! Labels are placed in order of rank. Each takes the nearest free spot and, if it had to move,
//! gets a line back to its place. One that finds no spot is left out rather than drawn over another.

use egui::text::LayoutJob;
use egui::{Color32, FontId, Painter, Pos2, Rect, Stroke, TextFormat, Vec2, vec2};

use crate::fonts::text_scale;
use crate::keep_places_whole;
use crate::palette::{PLATE, TEXT};

const PADDING: Vec2 = vec2(6.0, 3.0);
const WIDEST: f32 = 300.0;
/// Laying text out costs time, and no picture has room for more.
const MOST_LABELS: usize = 80;
/// Labels cover no more of a picture than this, or a small one would be all words.
const MOST_COVERED: f32 = 0.16;

/// Most important first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Focus,
    Alert,
    Note,
    Bot,
    Prop,
    Scenery,
}

pub(super) struct Label {
    rank: Rank,
    lines: Vec<(String, Color32)>,
}

impl Label {
    pub fn new(rank: Rank, text: String, colour: Color32) -> Self {
        Self { rank, lines: vec![(text, colour)] }
    }

    pub fn add_line(&mut self, text: String, colour: Color32) {
        self.lines.push((text, colour));
    }

    fn job(&self, scale: f32) -> LayoutJob {
        let size = (scale * if self.rank <= Rank::Alert { 16.0 } else { 13.5 }).round();
        let mut job = LayoutJob::default();
        job.wrap.max_width = WIDEST * scale;
        job.wrap.max_rows = 6;
        for (index, (text, colour)) in self.lines.iter().enumerate() {
            let text = keep_places_whole(text);
            let text = if index == 0 { text } else { format!("\n{text}") };
            job.append(&text, 0.0, TextFormat::simple(FontId::proportional(size), *colour));
        }
        job
    }
}

#[derive(Default)]
pub(super) struct Labels {
    waiting: Vec<(Pos2, Label)>,
    taken: Vec<Rect>,
}

impl Labels {
    pub fn add(&mut self, anchor: Pos2, label: Label) {
        self.waiting.push((anchor, label));
    }

    /// Keeps every label off this part of the screen.
    pub fn keep_clear(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    pub fn paint(mut self, painter: &Painter, screen: Rect) {
        self.waiting.retain(|(anchor, _)| screen.contains(*anchor));
        self.waiting.sort_by_key(|(_, label)| label.rank);
        let (mut placed, mut room) = (Vec::new(), screen.area() * MOST_COVERED);
        for (anchor, label) in self.waiting.into_iter().take(MOST_LABELS) {
            let galley = painter.layout_job(label.job(text_scale(painter, screen)));
            let size = galley.size() + PADDING * 2.0;
            if size.x * size.y > room && label.rank != Rank::Focus {
                continue;
            }
            let is_free = |spot: &Rect| {
                screen.contains_rect(*spot) && !self.taken.iter().any(|taken| taken.intersects(*spot))
            };
            let tries = if label.rank == Rank::Scenery { 1 } else { usize::MAX };
            if let Some(spot) = spots(anchor, size).take(tries).find(is_free) {
                self.taken.push(spot.expand(1.0));
                room -= spot.area();
                if spot.distance_to_pos(anchor) > 12.0 {
                    painter.line_segment([anchor, spot.clamp(anchor)], Stroke::new(1.0, label.lines[0].1));
                }
                placed.push((spot, galley));
            }
        }
        for (spot, galley) in placed {
            painter.rect_filled(spot, 4.0, PLATE);
            painter.galley(spot.min + PADDING, galley, TEXT);
        }
    }
}

/// Above the anchor first, then around it and further out.
fn spots(anchor: Pos2, size: Vec2) -> impl Iterator<Item = Rect> {
    const WAYS: [(f32, f32); 8] = [
        (0.0, -1.0),
        (1.0, -1.0),
        (-1.0, -1.0),
        (1.0, 0.0),
        (-1.0, 0.0),
        (1.0, 1.0),
        (-1.0, 1.0),
        (0.0, 1.0),
    ];
    [6.0, 26.0, 52.0, 84.0, 120.0].into_iter().flat_map(move |gap| {
        WAYS.map(|way| {
            Rect::from_center_size(anchor + Vec2::from(way) * (size / 2.0 + Vec2::splat(gap)), size)
        })
    })
}
