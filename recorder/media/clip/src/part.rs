//! A part of an edit list, once its source is open and its pictures are chosen.

use std::ops::Range;

use botscope_edit::{Part, Span};

use crate::beside::Beside;
use crate::look::Look;

pub(crate) struct PlannedPart {
    pub part: Part,
    /// An index into the painter's sources.
    pub source: usize,
    /// On the source's clock, before cuts.
    pub range: Range<f64>,
    /// What the cuts leave of it, in seconds from the source's first frame.
    pub kept: Vec<Span>,
    pub look: Look,
    pub beside: Option<Beside>,
    /// Never empty.
    pub stretches: Vec<Stretch>,
}

impl PlannedPart {
    /// How long it plays for.
    pub fn seconds(&self) -> f64 {
        let kept: f64 = self.stretches.iter().map(|stretch| stretch.range.end - stretch.range.start).sum();
        kept / self.part.speed.unwrap_or(1.0)
    }
}

/// An unbroken run of one source, on that source's clock.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub range: Range<f64>,
    /// When each picture of the video starts. `None` if the stretch is drawn from the trace.
    pub pictures: Option<Vec<f64>>,
    /// It carries straight on from the stretch before, so no transition goes between them.
    pub continues: bool,
}
