use std::{process::ExitCode, thread, time::Duration};

use anyhow::{Result, bail};
use botscope_api::{Client, Upload};
use botscope_store::{Location, is_recording, wait_for_file};
use botscope_trace::TRACE_FILE;

use crate::{open, print, progress, uploading};

/// Send recordings to a replay server, and print each session's URL
///
/// Only what the server lacks is sent, so an upload can be repeated and resumed. If the server needs a token,
/// put it in BOTSCOPE_TOKEN.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope upload match-1 --server http://127.0.0.1:7878
  botscope upload nightly/*/ --server http://replays:7878 --wait 10m")]
pub struct Args {
    /// A recording's folder
    #[arg(value_name = "REC", required = true)]
    recordings: Vec<Location>,
    /// The server
    #[arg(long, value_name = "URL", value_parser = Client::new)]
    server: Client,
    /// Keep up with a recording that a game is writing or has yet to begin, until it ends or Ctrl-C
    #[arg(long)]
    follow: bool,
    /// How long to wait for a server that is down [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    wait: Option<Duration>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    for location in &args.recordings {
        let Location::Path(folder) = location else {
            bail!(
                "{location} is on a server already; `curl {location}/recording | tar x` fetches its folder"
            );
        };
        if folder.is_file() && !folder.ends_with(TRACE_FILE) {
            bail!(
                "{location} is not a recording's folder; `botscope import FILE --upload URL` sends a trace"
            );
        }
        if args.follow && !folder.is_file() && !is_recording(folder) {
            say!("Waiting for {location}");
            wait_for_file(&folder.join(TRACE_FILE), None, progress::interrupted)?;
        }
        let mut upload = Upload::new(&args.server, folder)?;
        if args.follow {
            say!("Uploading to {}", upload.session().url());
            let follower = uploading::follow(upload);
            while !follower.is_done() && !progress::interrupted() {
                thread::sleep(Duration::from_millis(50));
            }
            upload = follower.stop();
        }
        // What the recording has lost, the session will lack too.
        open::recording(location)?;
        print::line(uploading::finish(upload, folder, args.wait.unwrap_or(uploading::PATIENCE))?)?;
    }
    Ok(ExitCode::SUCCESS)
}
