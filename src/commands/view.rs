use std::process::ExitCode;

use anyhow::ensure;
use botscope_store::Location;
use botscope_viewer::{Launch, Other};

/// Open the viewer: scrub a recording, see why a bot got stuck, and cut clips
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope view match-1 --incident 2
  botscope view before after
  botscope view http://127.0.0.1:7878
  botscope view obs.mkv")]
pub struct Args {
    /// A recording's folder, trace lines or CSV, a session's URL, a video, or a server or folder to choose from
    #[arg(value_name = "REC", default_value = ".")]
    location: Location,
    /// A later run of the same level and seed. It is opened, with the bots of REC as ghosts
    #[arg(value_name = "AFTER")]
    after: Option<Location>,
    /// Start on this incident: its number or id from `botscope why`
    #[arg(long, value_name = "N-or-ID", allow_hyphen_values = true)]
    incident: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    for path in [&args.location].into_iter().chain(&args.after).filter_map(Location::path) {
        ensure!(path.exists(), "{} does not exist", path.display());
    }
    let (location, other) = match args.after {
        Some(after) => (after, Some(Other { location: args.location, is_earlier: true })),
        None => (args.location, None),
    };
    botscope_viewer::run(Launch { location, incident: args.incident, other })?;
    Ok(ExitCode::SUCCESS)
}
