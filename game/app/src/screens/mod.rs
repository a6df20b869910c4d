//! One file for each thing that the window can show.

pub mod menu;
pub mod play;
pub mod result;
pub mod watch;

use std::path::PathBuf;

use crate::live::Live;
use watch::Watch;

/// Where a screen sends the user.
pub enum Next {
    /// With what went wrong, if anything did.
    Menu(Option<String>),
    /// The match that the menu has set up.
    Match,
    Watch(Box<Watch>),
    Result(Live, PathBuf),
}
