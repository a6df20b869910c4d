//! How a part is shown: its camera, overlays and words, with every name looked up.

use std::ops::Range;

use botscope_diagnose::Incident;
use botscope_edit::{Camera, Overlay, Part};
use botscope_render::{Hotspot, Overlays};
use botscope_trace::BotId;

use crate::{Result, Shot, Source, incidents};

/// A bot that is not on the roster is looked for in this many frames of its part.
const BOT_SEARCHES: u32 = 64;

#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub camera: Camera,
    /// The camera's bot, or else the incident's.
    pub focus: Option<BotId>,
    pub overlays: Overlays,
    pub caption: Option<String>,
    /// The one that the part is about, which is on screen throughout.
    pub subject: Option<Incident>,
    /// Of the subject. It has no camera if the user chose one.
    pub shot: Option<Shot>,
    /// Those to mark while they last.
    pub incidents: Vec<Incident>,
    pub hotspots: Vec<Hotspot>,
}

impl Look {
    /// `seconds` is the part's range, counted from the source's first frame.
    pub fn of(
        part: &Part,
        subject: Option<Incident>,
        source: &mut Source,
        seconds: Range<f64>,
    ) -> Result<Self> {
        let shows_attached_video = match &subject {
            Some(incident) if part.camera.is_none() => {
                source.has_attached_video_at(incident.start_seconds)?
            }
            _ => false,
        };
        let overlays = match &subject {
            // Without the game's camera nothing lines up with its video, which is worth more than overlays.
            Some(_)
                if part.overlays.is_empty()
                    && shows_attached_video
                    && !source.has_camera_at(seconds.start)? =>
            {
                Overlays::default()
            }
            Some(incident) if part.overlays.is_empty() => explaining(incident),
            _ => part.overlays.iter().copied().collect(),
        };
        if let Some(overlay) = overlays.iter().next() {
            source.trace(&format!("the {overlay} overlay"))?;
        }
        let mut focus = subject.as_ref().map(|incident| incident.bot_id);
        let camera = match (&part.camera, &subject) {
            (Some(camera), _) => {
                if *camera != Camera::Recorded {
                    source.trace(&format!("the camera {camera}"))?;
                }
                if let Camera::Around(place) = camera {
                    place.locate(&source.trace("a camera")?.header().coordinates())?;
                }
                if let Some(bot) = camera.bot() {
                    let step = (seconds.end - seconds.start) / f64::from(BOT_SEARCHES);
                    let times = (0..=BOT_SEARCHES).map(|index| seconds.start + step * f64::from(index));
                    focus = Some(source.bot(bot, times)?);
                }
                camera.clone()
            }
            (None, Some(_)) if shows_attached_video => Camera::Recorded,
            (None, Some(incident)) => Camera::Follow(incident.bot.to_string()),
            (None, None) => Camera::Recorded,
        };
        let mut shot = None;
        if let Some(incident) = &subject {
            let found = Shot::of(incident, &source.scene()?, source.trace("an incident")?, seconds.clone())?;
            shot.insert(found).camera.take_if(|_| part.camera.is_some());
        }
        let mut look = Self {
            shot,
            camera,
            focus,
            overlays,
            caption: part.caption.clone().filter(|caption| !caption.trim().is_empty()),
            subject,
            incidents: Vec::new(),
            hotspots: Vec::new(),
        };
        if overlays.has(Overlay::Incident) {
            let overlaps = |incident: &&Incident| {
                incident.start_seconds < seconds.end && seconds.start <= incident.end_seconds
            };
            look.incidents = source.incidents()?.iter().filter(overlaps).cloned().collect();
        }
        if overlays.has(Overlay::Hotspots) {
            look.hotspots = incidents::hotspots(source.incidents()?);
        }
        Ok(look)
    }

    /// For the picture in a bug report, which must show the bot even if the video does not.
    pub fn drawn(&self) -> Self {
        let Some(incident) = self.subject.as_ref().filter(|_| self.camera == Camera::Recorded) else {
            return self.clone();
        };
        let (camera, incidents) = (Camera::Follow(incident.bot.to_string()), vec![incident.clone()]);
        Self {
            camera,
            focus: Some(incident.bot_id),
            overlays: explaining(incident),
            incidents,
            ..self.clone()
        }
    }

    pub fn has_overlays(&self) -> bool {
        self.overlays != Overlays::default()
    }

    /// Whether a video's pictures would pass through unchanged.
    pub fn adds_nothing(&self) -> bool {
        !self.has_overlays() && self.caption.is_none() && self.subject.is_none()
    }
}

/// Those for its cause, and whatever the game itself draws about the bot.
fn explaining(incident: &Incident) -> Overlays {
    Overlays::explaining(&incident.cause).iter().chain([Overlay::Shapes]).collect()
}
