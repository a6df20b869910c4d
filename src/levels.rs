use std::sync::Arc;

use anyhow::Result;
use botscope_world::{Level, source::LevelSource};

use crate::open;

pub const USUAL_LEVEL: &str = "quarry";

/// The levels that a run of many matches is played on.
#[derive(clap::Args)]
pub struct RotationArgs {
    /// A level to play; may be repeated, and the seeds take turns [default: all the built-in ones]
    #[arg(long = "level", value_name = "LEVEL")]
    levels: Vec<String>,
}

/// Each level with the name that the user gave it. There is at least one.
pub struct Rotation(Vec<(String, Arc<Level>)>);

impl RotationArgs {
    pub fn open(&self) -> Result<Rotation> {
        let mut names = self.levels.clone();
        if names.is_empty() {
            names.extend(LevelSource::designed_names().map(str::to_owned));
        }
        let levels = names.into_iter().map(|name| Ok((name.clone(), Arc::new(open_level(&name)?))));
        levels.collect::<Result<_>>().map(Rotation)
    }
}

impl Rotation {
    pub fn level_for(&self, seed: u64) -> (&str, &Arc<Level>) {
        let (name, level) = &self.0[(seed % self.0.len() as u64) as usize];
        (name, level)
    }
}

/// Opens a level to play on, and warns of each place that would spoil a match.
pub fn open_level(name: &str) -> Result<Level> {
    let level = Level::open(name)?;
    for problem in level.problems() {
        open::warn(format!("{name}: {problem}"));
    }
    Ok(level)
}
