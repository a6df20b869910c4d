//! What the window remembers from one run to the next. egui keeps the panels' sizes itself.

use serde::{Deserialize, Serialize};

use crate::load::series::{DISTANCE, SPEED};

const RECENT_PLACES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Scene,
    Both,
    Video,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    Incidents,
    Find,
    Clips,
    Log,
    Notes,
    Diff,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub stage: Stage,
    pub tab: Tab,
    pub shows_sidebar: bool,
    pub shows_inspector: bool,
    pub is_muted: bool,
    /// The names of the numbers to plot.
    pub plots: Vec<String>,
    /// Newest first.
    pub recent: Vec<String>,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            stage: Stage::Both,
            tab: Tab::Incidents,
            shows_sidebar: true,
            shows_inspector: true,
            is_muted: false,
            plots: vec![SPEED.to_owned(), DISTANCE.to_owned()],
            recent: Vec::new(),
        }
    }
}

impl Layout {
    pub fn show_tab(&mut self, tab: Tab) {
        (self.tab, self.shows_sidebar) = (tab, true);
    }

    pub fn remember(&mut self, place: String) {
        self.recent.retain(|known| *known != place);
        self.recent.insert(0, place);
        self.recent.truncate(RECENT_PLACES);
    }
}
