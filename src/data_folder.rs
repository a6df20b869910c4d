//! Where things go when the user names no folder.

use std::path::PathBuf;

use anyhow::{Context, Result};

pub fn root() -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "botscope");
    Ok(folders.context("this user has no home folder, so name a folder to use")?.data_dir().to_owned())
}

/// A place in the data folder for something new, such as `quarry-2026-03-01-142205`.
pub fn dated(name: &str) -> Result<PathBuf> {
    let now = jiff::ZonedDateTime::now();
    Ok(root()?.join("recordings").join(format!("{name}-{}", now.strftime("%Y-%m-%d-%H%M%S"))))
}
