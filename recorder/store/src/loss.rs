use botscope_trace::{FrameNumber, Gap, Reader};

/// Something that a recording should have, and lacks.
#[derive(Clone, Debug, PartialEq)]
pub enum Loss {
    /// Damage to the header has cost the geometry and the navmesh.
    Level,
    Frames(Gap),
    /// It was never finished. This is its last frame, if it has any.
    End(Option<FrameNumber>),
}

impl Loss {
    pub(crate) fn all_of(reader: &Reader) -> Vec<Self> {
        let mut losses = Vec::new();
        if reader.level_lost() {
            losses.push(Self::Level);
        }
        losses.extend(reader.gaps().into_iter().map(Self::Frames));
        if !reader.is_complete() {
            losses.push(Self::End(reader.extent().map(|extent| extent.last_frame)));
        }
        losses
    }

    /// As a warning about the recording called `name`.
    pub fn describe(&self, name: &str) -> String {
        const WHY: &str = "it was cut short, or is still being written";
        match self {
            Self::Level => format!("the header of {name} is damaged, so its geometry and navmesh are lost"),
            Self::Frames(gap) => format!("{name} lacks frames {} to {} ({})", gap.from, gap.to, gap.reason),
            Self::End(Some(last)) => format!("{name} is incomplete, and stops at frame {last}: {WHY}"),
            Self::End(None) => format!("{name} is incomplete, and has no frames: {WHY}"),
        }
    }
}
