//! What can be drawn over a scene or a video.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    Path,
    Trail,
    Behaviour,
    Incident,
    Velocity,
    Forces,
    Contacts,
    Vision,
    Cover,
    Navmesh,
    Layers,
    Shapes,
    Hotspots,
}

/// Each overlay in the order of its declaration, with its name, its label and what it shows.
const TABLE: [(Overlay, &str, &str, &str); 13] = [
    (Overlay::Path, "path", "Planned path", "The planned path, the rooms it crosses and its goal"),
    (Overlay::Trail, "trail", "Trail", "Where the bot really walked in the last few seconds"),
    (Overlay::Behaviour, "behaviour", "Thoughts", "Each bot's name and running behaviour"),
    (Overlay::Incident, "incident", "Incidents", "Which bot is stuck, and why"),
    (Overlay::Velocity, "velocity", "Velocity", "Wanted velocity against achieved"),
    (Overlay::Forces, "forces", "Steering forces", "Each steering term, by name"),
    (Overlay::Contacts, "contacts", "Contacts", "What blocked the move"),
    (Overlay::Vision, "vision", "Vision", "Field of view and target"),
    (Overlay::Cover, "cover", "Cover", "Cover that was taken or rejected"),
    (Overlay::Navmesh, "navmesh", "Navmesh", "Where bots believe that they can walk"),
    (Overlay::Layers, "layers", "Height grid", "The level's debug layers, such as its height grid"),
    (Overlay::Shapes, "shapes", "Debug shapes", "The game's own debug shapes"),
    (Overlay::Hotspots, "hotspots", "Hotspots", "Where incidents gather"),
];

impl Overlay {
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.0)
    }

    /// As it is typed.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// For a switch in a window.
    pub fn label(self) -> &'static str {
        TABLE[self as usize].2
    }

    pub fn description(self) -> &'static str {
        TABLE[self as usize].3
    }
}

impl FromStr for Overlay {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let typed = text.trim().to_lowercase().replace("behavior", "behaviour");
        let is_typed = |overlay: &Self| overlay.name().trim_end_matches('s') == typed.trim_end_matches('s');
        Self::all().find(is_typed).ok_or_else(|| {
            let names = Vec::from_iter(Self::all().map(Self::name)).join(", ");
            Error::Invalid(format!("{text:?} is not an overlay: use {names}"))
        })
    }
}

impl fmt::Display for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
