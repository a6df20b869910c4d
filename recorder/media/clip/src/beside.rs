//! A second run of the same scenario, shown in the right half of a part's pictures.

use std::ops::Range;

use botscope_diagnose::{lag, twin};
use botscope_edit::Overlay;
use botscope_video::{Picture, Size};

use crate::look::Look;
use crate::{Result, Source};

/// In pixels.
const DIVIDER: u32 = 4;

pub(crate) struct Beside {
    /// An index into the painter's sources.
    pub source: usize,
    /// From a time on the part's own clock to the same moment of play on this one's.
    pub shift: f64,
    /// How many seconds later play begins in it.
    pub lag: f64,
    /// It takes its shot from the part.
    pub look: Look,
}

impl Beside {
    /// `range` is the part's, on its own clock. Each half's caption comes to name its run.
    pub fn new(
        sources: &mut [Source],
        [own, other]: [usize; 2],
        look: &mut Look,
        range: &Range<f64>,
    ) -> Result<Self> {
        let need = "a picture of two runs";
        let (first, second) = (sources[own].trace(need)?.clone(), sources[other].trace(need)?.clone());
        let [own_start, other_start] =
            [own, other].map(|it| sources[it].span().map_or(0.0, |span| span.start));
        let lag = lag(&first, &second)?;

        let middle = f64::midpoint(range.start, range.end) - own_start;
        let frames = first.frame_at(middle)?.zip(second.frame_at(middle + lag)?);
        let focus =
            look.focus.zip(frames).and_then(|(id, (own, other))| Some(twin(&own.bot(id)?.info, &other)?.id));
        let marks_incidents = look.overlays.has(Overlay::Incident);
        let beside = Look {
            focus: focus.or(look.focus),
            caption: Some(sources[other].short_name()),
            subject: None,
            shot: None,
            incidents: if marks_incidents { sources[other].incidents()?.to_vec() } else { Vec::new() },
            hotspots: Vec::new(),
            ..look.clone()
        };
        let name = sources[own].short_name();
        look.caption = Some(look.caption.take().map_or(name.clone(), |caption| format!("{name}: {caption}")));
        Ok(Self { source: other, shift: other_start + lag - own_start, lag, look: beside })
    }

    /// The size of each half.
    pub fn half_of(size: Size) -> Size {
        Size::new((size.width.saturating_sub(DIVIDER) / 2).max(1), size.height)
    }

    pub fn join(left: &Picture, right: &Picture, size: Size) -> Result<Picture> {
        let mut rgba = Picture::filled(size, [0; 3]).rgba().to_vec();
        let (whole, half) = (size.width as usize * 4, left.size().width as usize * 4);
        let halves = left.rgba().chunks_exact(half).zip(right.rgba().chunks_exact(half));
        for (row, (left, right)) in rgba.chunks_exact_mut(whole).zip(halves) {
            row[..half].copy_from_slice(left);
            row[whole - half..].copy_from_slice(right);
        }
        Ok(Picture::new(size, rgba)?)
    }
}
