//! Which stretches of a source a part keeps. Times here are on the source's clock.

use std::ops::Range;

use botscope_edit::{Span, format_time};
use botscope_trace::Reader;

use crate::Result;
use crate::error::refuse;

/// An end this far past the source's is a rounded figure, and not a mistake.
const ROUNDING_SECONDS: f64 = 0.05;
/// Anything shorter is what arithmetic leaves between two ranges that meet.
const SLIVER_SECONDS: f64 = 1e-4;

/// Where a span that a user gave lies inside `whole`, the source called `name`.
pub(crate) fn locate(span: Span, whole: &Range<f64>, name: &str) -> Result<Range<f64>> {
    let length = whole.end - whole.start;
    let (from, to) = (span.from.unwrap_or(0.0), span.to.unwrap_or(length));
    if from >= length || to > length + ROUNDING_SECONDS {
        refuse!("{span} is out of range: {name} ends at {}", format_time(length));
    }
    if from >= to {
        refuse!("{span} is reversed: it ends before it starts");
    }
    Ok(whole.start + from..whole.start + to.min(length))
}

/// What is left of `kept` without `cuts`, which may overlap and come in any order.
pub(crate) fn without(kept: Range<f64>, mut cuts: Vec<Range<f64>>) -> Vec<Range<f64>> {
    cuts.sort_by(|a, b| a.start.total_cmp(&b.start));
    let (mut left, mut from) = (Vec::new(), kept.start);
    for cut in cuts {
        left.push(from..cut.start.min(kept.end));
        from = from.max(cut.end);
    }
    left.push(from..kept.end);
    left.retain(|stretch| stretch.end - stretch.start > SLIVER_SECONDS);
    left
}

/// The menus, loading and pauses that touch `range`.
pub(crate) fn out_of_play(reader: &Reader, range: &Range<f64>) -> Result<Vec<Range<f64>>> {
    let Some(extent) = reader.extent() else { return Ok(Vec::new()) };
    let first = reader.frame_at(range.start - extent.first_time)?;
    let (mut found, mut since) = (Vec::new(), None);
    for frame in reader.frames(first.map_or(extent.first_frame, |frame| frame.number)..) {
        let frame = frame?;
        if frame.time >= range.end {
            break;
        }
        if !frame.is_play() {
            since.get_or_insert(frame.time);
        } else if let Some(since) = since.take() {
            found.push(since..frame.time);
        }
    }
    found.extend(since.map(|since| since..range.end));
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_may_overlap_meet_and_reach_outside() {
        let cuts = vec![8.0..20.0, 3.0..5.0, 0.0..1.5, 4.0..4.5, 5.0..6.0, 30.0..40.0];
        assert_eq!(without(1.0..10.0, cuts), [1.5..3.0, 6.0..8.0]);
    }
}
