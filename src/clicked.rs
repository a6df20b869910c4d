//! A double click on the program, or a file dropped on it, opens the viewer.

use std::{ffi::OsString, fs, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};
use botscope_store::Location;
use botscope_viewer::Launch;

use crate::data_folder;

pub struct Clicked {
    dropped: Option<PathBuf>,
}

impl Clicked {
    /// `None` for a command, as a shortcut or a scheduled task may give.
    pub fn of(arguments: &[OsString]) -> Option<Self> {
        let dropped = arguments.get(1).map(PathBuf::from);
        let is_command = dropped.as_ref().is_some_and(|path| !path.is_absolute());
        (!is_command && botscope_platform::has_console_to_itself()).then_some(Self { dropped })
    }

    pub fn view(self) -> ExitCode {
        botscope_platform::leave_console();
        let path = self.dropped.map_or_else(own_recordings, Ok);
        let Err(error) = path.and_then(|path| botscope_viewer::run(Launch::at(Location::Path(path)))) else {
            return ExitCode::SUCCESS;
        };
        botscope_platform::alert(&format!("{error:#}"));
        ExitCode::from(2)
    }
}

fn own_recordings() -> Result<PathBuf> {
    let folder = data_folder::recordings()?;
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}
