//! One seed of the user's game.

use std::{
    ffi::OsString,
    fs::{self, File},
};

use anyhow::{Context, Result};
use botscope_diagnose::SettingsFile;
use botscope_store::Location;

use super::{Args, Outcome};
use crate::{diagnosed, game::Game};

/// A healthy run leaves nothing behind. Any other leaves its recordings, and what the game printed.
pub fn play(args: &Args, seed: u64, given: Option<&SettingsFile>) -> Result<Outcome> {
    let with_seed = |word: &OsString| match word.to_str() {
        Some(text) => text.replace("{seed}", &seed.to_string()).into(),
        None => word.clone(),
    };
    let game = Game {
        command: args.game.iter().map(with_seed).collect(),
        timeout: args.timeout,
        seed: Some(seed),
        labels: args.labels.clone(),
        settings: given.cloned(),
        screen: None,
    };
    let log_file = args.out.join(format!("seed-{seed}.log"));
    let log = File::create(&log_file).with_context(|| format!("cannot write {}", log_file.display()))?;
    let out = args.out.join(format!("seed-{seed}"));
    let played = game.play(&out, Some(log), &mut |_| Ok(()))?;

    let locations = Vec::from_iter(played.recordings.iter().cloned().map(Location::Path));
    let mut runs = Vec::from_iter(diagnosed::load(&locations, None)?.into_iter().map(|it| it.run));
    played.mark(&mut runs, &out);
    if runs.iter().all(|run| run.incidents.is_empty() && run.flaw.is_none() && run.has_play()) {
        played.recordings.iter().try_for_each(fs::remove_dir_all)?;
        fs::remove_file(&log_file)?;
    }
    let failure = played.failure.map(|it| it.context(format!("seed {seed} (see {})", log_file.display())));
    Ok(Outcome { runs, failure, ..Outcome::default() })
}
