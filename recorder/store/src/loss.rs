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

    /// Why nothing can be said of the whole run, if that is so. A few dropped frames hide no incident.
    pub fn flaw_of(reader: &Reader) -> Option<String> {
        Self::all_of(reader).into_iter().find_map(|loss| match loss {
            Self::End(Some(last)) => Some(format!("it was cut short at frame {last}")),
            Self::End(None) => Some("it was cut short before its first frame".into()),
            Self::Frames(gap) if &*gap.reason == "damaged" => {
                Some(format!("frames {} to {} are damaged", gap.from, gap.to))
            }
            Self::Frames(_) | Self::Level => None,
        })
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
