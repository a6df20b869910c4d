use std::process::ExitCode;

use anyhow::ensure;
use botscope_store::Location;
use botscope_viewer::Launch;

/// Open the viewer: scrub a recording, see why a bot got stuck, and cut clips
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope view match-1 --incident 2
  botscope view http://127.0.0.1:7878
  botscope view obs.mkv")]
pub struct Args {
    /// A recording's folder, trace lines or CSV, a session's URL, a video, or a server or folder to choose from
    #[arg(value_name = "REC", default_value = ".")]
    location: Location,
    /// Start on this incident: its number or id from `botscope why`
    #[arg(long, value_name = "N-or-ID", allow_hyphen_values = true)]
    incident: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(path) = args.location.path() {
        ensure!(path.exists(), "{} does not exist", path.display());
    }
    botscope_viewer::run(Launch { location: args.location, incident: args.incident })?;
    Ok(ExitCode::SUCCESS)
}
