//! Where a part is seen from.

use std::fmt;
use std::str::FromStr;

use crate::spelled::spelled;
use crate::{Error, GamePlace, Result};

/// Every camera but [`Recorded`](Self::Recorded) draws the scene again from the trace. A bot is
/// given by its name or its id.
#[derive(Clone, Debug, PartialEq)]
pub enum Camera {
    /// `recorded`: the video, or the game's own camera where there is none.
    Recorded,
    /// `follow:BOT`: from behind and above, with a clear view of it.
    Follow(String),
    /// `eyes:BOT`
    Eyes(String),
    /// `top` for the whole level, or `top:BOT` to stay above a bot.
    Top(Option<String>),
    /// `around:X,Y,Z`: above a place in the game's own coordinates.
    Around(GamePlace),
    /// `fixed:X,Y,Z:X,Y,Z`: standing at the first point and looking at the second, in metres with y up.
    Fixed { eye: [f32; 3], target: [f32; 3] },
}

spelled!(
    Camera,
    "`recorded`, `follow:BOT`, `eyes:BOT`, `top`, `top:BOT`, `around:X,Y,Z` (in the game's coordinates) or \
     `fixed:X,Y,Z:X,Y,Z` (eye and target, in metres with y up)",
    "follow:red-1"
);

impl Camera {
    pub fn bot(&self) -> Option<&str> {
        match self {
            Self::Follow(bot) | Self::Eyes(bot) | Self::Top(Some(bot)) => Some(bot),
            _ => None,
        }
    }
}

impl FromStr for Camera {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (kind, rest) = text.split_once(':').unwrap_or((text, ""));
        let bot = Some(rest.trim().to_owned()).filter(|bot| !bot.is_empty());
        let camera = match (kind.trim().to_lowercase().as_str(), bot) {
            ("recorded", None) => Some(Self::Recorded),
            ("follow", Some(bot)) => Some(Self::Follow(bot)),
            ("eyes", Some(bot)) => Some(Self::Eyes(bot)),
            ("top" | "top-down", bot) => Some(Self::Top(bot)),
            ("around", _) => Some(Self::Around(rest.parse()?)),
            ("fixed", _) => rest.split_once(':').and_then(|(eye, target)| {
                let (eye, target) = (point(eye)?, point(target)?);
                (eye != target).then_some(Self::Fixed { eye, target })
            }),
            _ => None,
        };
        camera.ok_or_else(|| {
            Error::Invalid(format!(
                "{text:?} is not a camera: use recorded, follow:BOT, eyes:BOT, top, top:BOT, \
                 around:X,Y,Z or fixed:X,Y,Z:X,Y,Z"
            ))
        })
    }
}

fn point(text: &str) -> Option<[f32; 3]> {
    let number = |text: &str| text.trim().parse().ok().filter(|n: &f32| n.is_finite());
    let numbers: Option<Vec<_>> = text.split(',').map(number).collect();
    numbers?.try_into().ok()
}

impl fmt::Display for Camera {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Recorded => write!(f, "recorded"),
            Self::Follow(bot) => write!(f, "follow:{bot}"),
            Self::Eyes(bot) => write!(f, "eyes:{bot}"),
            Self::Top(None) => write!(f, "top"),
            Self::Top(Some(bot)) => write!(f, "top:{bot}"),
            Self::Around(place) => write!(f, "around:{place}"),
            Self::Fixed { eye: [x, y, z], target: [u, v, w] } => {
                write!(f, "fixed:{x},{y},{z}:{u},{v},{w}")
            }
        }
    }
}
