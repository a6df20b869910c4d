//! What to show of a frame.

use std::collections::BTreeSet;

use botscope_trace::{BotId, PropId, Text};
use glam::Vec3;

use crate::{Camera, Overlay};

#[derive(Clone, Debug)]
pub struct View {
    pub camera: Camera,
    pub overlays: Overlays,
    /// The bot that matters. It gets a ring and every detail, and the others' overlays step back.
    pub focus: Option<BotId>,
    /// Draws only the overlays, over a picture that `camera` took and that is already painted.
    pub over_video: bool,
    /// Without them the overlays are lines and shapes alone, which leaves a small picture visible.
    pub labels: bool,
    /// Score, clock and objectives at the top, where the game records them.
    pub scoreboard: bool,
    /// The incidents under way, for [`Overlay::Incident`].
    pub marks: Vec<Mark>,
    /// What holds the focus, for [`Overlay::Contacts`], where its contacts do not show that.
    pub culprit: Option<Culprit>,
    /// Another run's bots.
    pub ghosts: Vec<Ghost>,
    /// For [`Overlay::Hotspots`].
    pub hotspots: Vec<Hotspot>,
    /// The names of debug layers to leave out.
    pub hidden_layers: BTreeSet<Text>,
}

impl View {
    /// The scene alone.
    pub fn new(camera: Camera) -> Self {
        Self {
            camera,
            overlays: Overlays::default(),
            focus: None,
            over_video: false,
            labels: true,
            scoreboard: false,
            marks: Vec::new(),
            culprit: None,
            ghosts: Vec::new(),
            hotspots: Vec::new(),
            hidden_layers: BTreeSet::new(),
        }
    }
}

/// Points out a bot, or a place if the bot is not there.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub bot: Option<BotId>,
    pub position: Vec3,
    /// A word or two, such as the cause.
    pub label: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Culprit {
    Prop(PropId),
    Link(Link),
}

/// A door, a lift or another link for which the recording has no prop.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub kind: Text,
    pub shape: LinkShape,
    /// The feet of a bot that takes it up.
    pub start: Vec3,
    /// The level direction of the way on.
    pub ahead: Vec3,
    pub end: Option<Vec3>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkShape {
    /// Upright, across the way on.
    Door,
    /// Underfoot.
    Platform,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hotspot {
    pub position: Vec3,
    pub incidents: u32,
}

/// The overlays that are switched on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays(u32);

impl Overlays {
    pub fn has(self, overlay: Overlay) -> bool {
        self.0 & 1 << overlay as u32 != 0
    }

    pub fn set(&mut self, overlay: Overlay, on: bool) {
        self.0 = self.0 & !(1 << overlay as u32) | u32::from(on) << overlay as u32;
    }

    pub fn iter(self) -> impl Iterator<Item = Overlay> {
        Overlay::all().filter(move |overlay| self.has(*overlay))
    }

    /// Those that show why a bot was stuck for this cause.
    pub fn explaining(cause: &str) -> Self {
        use Overlay::{Behaviour, Contacts, Forces, Incident, Navmesh, Path, Trail, Velocity, Vision};
        let evidence: &[Overlay] = match cause {
            "snagged" | "jam" | "blocked-by-object" | "move-not-applied" | "creeping" => {
                &[Contacts, Velocity]
            }
            "navmesh-mismatch" | "stuck-on-link" => &[Contacts, Velocity, Navmesh],
            "forces-cancel" => &[Forces],
            "replanning" | "unreachable" | "off-navmesh" | "fell-out-of-world" | "death-loop" => &[Navmesh],
            "overshoot" | "invalid-position" => &[Velocity, Forces],
            "futile-fight" => &[Vision],
            "flip-flop" | "no-intent" | "waiting-for-path" | "endless-hold" => &[],
            _ => &[Velocity],
        };
        [Incident, Behaviour, Path, Trail].iter().chain(evidence).copied().collect()
    }
}

impl FromIterator<Overlay> for Overlays {
    fn from_iter<I: IntoIterator<Item = Overlay>>(overlays: I) -> Self {
        Self(overlays.into_iter().fold(0, |bits, overlay| bits | 1 << overlay as u32))
    }
}

/// Where a bot is in another run.
#[derive(Clone, Debug, PartialEq)]
pub struct Ghost {
    pub feet: Vec3,
    pub radius: f32,
    pub height: f32,
    pub is_stuck: bool,
    pub label: Option<String>,
    /// The feet of its twin in the run that is drawn, to join it to.
    pub tied_to: Option<Vec3>,
}
