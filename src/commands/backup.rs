use std::{path::PathBuf, process::ExitCode};

use super::serve::Data;
use crate::{print, progress, words};

/// Copy a replay server's data, also while it runs
///
/// The copy is a data folder: to restore it, serve it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  botscope backup --data /srv/botscope --out /mnt/backups/monday")]
pub struct Args {
    #[command(flatten)]
    data: Data,
    /// A new folder for the copy
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let bar = progress::bar(1, "copying");
    bar.tick();
    let sessions = botscope_service::back_up(&args.data.folder()?, &args.out, &mut |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    })?;
    drop(bar);
    print::line(format!(
        "Copied {} into {}",
        words::count(sessions as usize, "session"),
        args.out.display()
    ))?;
    Ok(ExitCode::SUCCESS)
}
