//! Times along the top, from hours down to single frames.

use botscope_edit::format_time;
use egui::{Align2, Painter, Rect, Stroke, pos2};

use super::axis::Axis;
use crate::look::theme::{FAINT, LINE, RAISED, SMALL};
use crate::state::document::Document;

const STEPS: [f64; 14] = [0.01, 0.05, 0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0];
/// Labels stand at least this many points apart, and the marks of frames this many.
const LABEL_ROOM: f64 = 70.0;
const FRAME_ROOM: f64 = 6.0;

pub fn paint(painter: &Painter, axis: &Axis, rect: Rect, document: &Document) {
    let least = LABEL_ROOM * axis.seconds_a_point();
    let step = STEPS.into_iter().find(|step| *step >= least).unwrap_or((least / 3600.0).ceil() * 3600.0);
    let multiples = |step: f64| {
        let counts = (axis.seconds.start / step) as u64..=(axis.seconds.end / step) as u64;
        counts.map(move |count| count as f64 * step)
    };
    painter.rect_filled(rect, 4.0, RAISED);
    for seconds in multiples(step) {
        let x = axis.x_of(seconds);
        painter.vline(x, rect.top() + 4.0..=painter.clip_rect().bottom(), Stroke::new(1.0, LINE));
        let time = painter.layout_no_wrap(format_time(seconds), SMALL, FAINT);
        let place = Align2::LEFT_CENTER.anchor_size(pos2(x + 4.0, rect.center().y - 1.0), time.size());
        if rect.contains_rect(place) {
            painter.galley(place.min, time, FAINT);
        }
    }
    if 1.0 / document.rate >= FRAME_ROOM * axis.seconds_a_point() {
        for seconds in multiples(1.0 / document.rate) {
            painter.vline(axis.x_of(seconds), rect.bottom() - 4.0..=rect.bottom(), Stroke::new(1.0, FAINT));
        }
    }
    // Where the view lies in the whole recording.
    let whole = Axis { x: axis.x, seconds: 0.0..document.length() };
    if let Some(thumb) = whole.rect(&axis.seconds, rect.with_min_y(rect.bottom() - 2.0))
        && thumb.width() < rect.width() - 1.0
    {
        painter.rect_filled(thumb, 1.0, FAINT);
    }
}
