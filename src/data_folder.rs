//! Where things go when the user names no folder.

use std::path::PathBuf;

use anyhow::{Context, Result};

/// On Windows it is the local one, since recordings are too large to roam with a profile.
pub fn root() -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "botscope");
    Ok(folders.context("this user has no home folder, so name a folder to use")?.data_local_dir().to_owned())
}

pub fn recordings() -> Result<PathBuf> {
    Ok(root()?.join("recordings"))
}

/// A place in the data folder for something new, such as `quarry-2026-03-01-142205`.
pub fn dated(name: &str) -> Result<PathBuf> {
    let now = jiff::ZonedDateTime::now();
    Ok(recordings()?.join(format!("{name}-{}", now.strftime("%Y-%m-%d-%H%M%S"))))
}
