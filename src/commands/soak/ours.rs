//! One seed of our own game.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use botscope_diagnose::{Diagnoser, Run, SettingsFile};
use botscope_sim::Match;
use botscope_store::{NewRecording, settings};
use botscope_trace::{Assembler, Draft, Header, Pace, Recorder};

use super::{Args, Outcome};
use crate::{levels::Rotation, match_options};

/// Diagnoses a match as it plays. Most matches are healthy, so it is
/// cheaper to play the others again to record them than to record all.
pub fn play(args: &Args, rotation: &Rotation, seed: u64, given: Option<&SettingsFile>) -> Result<Outcome> {
    let (level, baked) = rotation.level_for(seed);
    let start = || Match::new(baked.clone(), args.options.setup(seed));
    let (mut game, mut draft) = (start()?, Draft::new());
    let header = Arc::new(match_options::header(&game, level, &args.options.setup(seed), &args.labels));
    let settings = given.map(SettingsFile::settings).cloned().unwrap_or_default();
    let mut assembler = Assembler::new(header.clone());
    let mut diagnoser = Diagnoser::new(header.clone(), settings);
    while game.outcome().is_none() {
        game.step(&mut draft);
        diagnoser.push(&*assembler.apply(draft.to_update())?);
    }
    let (report, folder) = (diagnoser.finish(), args.out.join(format!("seed-{seed}")));
    if !report.incidents.is_empty() {
        keep(start()?, &header, given, &folder)?;
    }
    let runs = vec![Run::new(folder.display().to_string(), &header, &report)];
    Ok(Outcome { runs, captures: game.tally().captures, failure: None })
}

fn keep(mut game: Match, header: &Header, given: Option<&SettingsFile>, folder: &Path) -> Result<()> {
    let (staged, mut draft) = (NewRecording::create(folder)?, Draft::new());
    let mut recorder = Recorder::create_paced(staged.path(), header.clone(), Pace::Headless)?;
    while game.outcome().is_none() {
        game.step(&mut draft);
        recorder.record(&draft)?;
    }
    recorder.finish()?;
    settings::keep_in(staged.path(), given)?;
    Ok(staged.finish()?)
}
