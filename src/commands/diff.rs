use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Result;
use botscope_store::Location;

use crate::{open, print};

/// Compare two runs of one scenario: where they part ways, and what is fixed or new
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope diff before after
  botscope diff soak-main/seed-7 trace.jsonl --json")]
pub struct Args {
    /// A recording, a file of trace lines or CSV, or a session's URL
    before: Location,
    /// The same level and seed, played after a change
    after: Location,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (before, after) = (open::recording(&args.before)?, open::recording(&args.after)?);
    let diff = botscope_store::diff(&before, &after)?;
    diff.warnings.iter().map(|warning| print::plain(warning)).for_each(open::warn);
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&diff)?)?;
    } else {
        print::diff(&mut out, &diff, before.name(), after.name())?;
    }
    Ok(ExitCode::SUCCESS)
}
