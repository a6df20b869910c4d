use std::{process::ExitCode, thread, time::Duration};

use anyhow::{Result, bail};
use botscope_api::{Client, Upload};

use crate::{progress, source::Source, uploading};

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
    recordings: Vec<Source>,
    /// The server
    #[arg(long, value_name = "URL", value_parser = Client::new)]
    server: Client,
    /// Keep up with a recording that a game is still writing, until it ends or Ctrl-C
    #[arg(long)]
    follow: bool,
    /// How long to wait for a server that is down [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    wait: Option<Duration>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    for source in &args.recordings {
        let Source::Folder(folder) = source else {
            bail!("{source} is on a server already; `curl {source}/recording | tar x` fetches its folder");
        };
        let mut upload = Upload::new(&args.server, folder)?;
        if args.follow {
            eprintln!("Uploading to {}", upload.session().url());
            let follower = uploading::follow(upload);
            while !follower.is_done() && !progress::interrupted() {
                thread::sleep(Duration::from_millis(50));
            }
            upload = follower.stop();
        }
        println!("{}", uploading::finish(upload, folder, args.wait.unwrap_or(uploading::PATIENCE))?);
    }
    Ok(ExitCode::SUCCESS)
}
