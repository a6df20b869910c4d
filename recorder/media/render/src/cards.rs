//! Title cards, captions and banners. Their text is drawn as it is: nothing in it is markup.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontId, Galley, Painter, Rect, Vec2, pos2, vec2};

use crate::keep_places_whole;
use crate::palette::{NEUTRAL, ORANGE, PLATE, TEXT, YELLOW};

const CARD: Color32 = Color32::from_rgb(17, 20, 28);
const MARGIN: f32 = 22.0;
const PADDING: Vec2 = vec2(16.0, 9.0);

/// Fills `rect` with a card. The first line is the title, and any others go under it, smaller.
pub fn paint_title(painter: &Painter, rect: Rect, text: &str) {
    const RULE_GAP: f32 = 20.0;
    let (title, rest) = text.split_once('\n').unwrap_or((text, ""));
    let room = rect.size() * vec2(0.84, 0.4);
    let title = fitted(painter, title, 58.0, TEXT, room, Align::Center);
    let rest = fitted(painter, rest, 28.0, NEUTRAL, room, Align::Center);
    let below = if rest.is_empty() { 0.0 } else { RULE_GAP + rest.size().y };
    let top = rect.center().y - (title.size().y + RULE_GAP + below) / 2.0;
    let rule = pos2(rect.center().x, top + title.size().y + RULE_GAP);
    painter.rect_filled(rect, 0.0, CARD);
    painter.galley(pos2(rule.x, top), title, TEXT);
    painter.rect_filled(Rect::from_center_size(rule, vec2(84.0, 4.0)), 2.0, ORANGE);
    painter.galley(rule + vec2(0.0, RULE_GAP), rest, TEXT);
}

/// At the foot of `rect`. Returns the part of `rect` above it.
pub fn paint_caption(painter: &Painter, rect: Rect, text: &str) -> Rect {
    let text = fitted(painter, text, 27.0, TEXT, rect.size() * vec2(0.85, 0.3), Align::Center);
    let plate = Align2::CENTER_BOTTOM
        .anchor_size(rect.center_bottom() - vec2(0.0, MARGIN), text.size() + PADDING * 2.0);
    painter.rect_filled(plate, 6.0, PLATE);
    painter.galley(plate.center_top() + vec2(0.0, PADDING.y), text, TEXT);
    rect.with_max_y(plate.top() + MARGIN / 2.0)
}

/// A heading and a sentence in the bottom left corner of `rect`, as for an incident's cause.
pub fn paint_banner(painter: &Painter, rect: Rect, heading: &str, text: &str) {
    let room = vec2((rect.width() - 2.0 * (MARGIN + PADDING.x)).min(900.0), rect.height() * 0.16);
    let heading = fitted(painter, heading, 25.0, YELLOW, room, Align::Min);
    let text = fitted(painter, text, 20.0, TEXT, room, Align::Min);
    let size = vec2(heading.size().x.max(text.size().x), heading.size().y + 3.0 + text.size().y);
    let plate =
        Align2::LEFT_BOTTOM.anchor_size(rect.left_bottom() + vec2(MARGIN, -MARGIN), size + PADDING * 2.0);
    painter.rect_filled(plate, 6.0, PLATE);
    painter.rect_filled(plate.with_max_x(plate.left() + 5.0), 2.0, YELLOW);
    painter.galley(plate.min + PADDING + vec2(0.0, heading.size().y + 3.0), text, TEXT);
    painter.galley(plate.min + PADDING, heading, TEXT);
}

/// Wrapped, and made smaller until all of it fits in `room`.
fn fitted(
    painter: &Painter,
    text: &str,
    mut size: f32,
    colour: Color32,
    room: Vec2,
    halign: Align,
) -> Arc<Galley> {
    let text = keep_places_whole(&text.replace('\r', ""));
    loop {
        let job = LayoutJob::simple(text.clone(), FontId::proportional(size), colour, room.x);
        let galley = painter.layout_job(LayoutJob { halign, ..job });
        if galley.size().y <= room.y || size < 8.0 {
            return galley;
        }
        size = (size * 0.85).floor();
    }
}
