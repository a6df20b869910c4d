//! The `botscope` binary: it reads the command line and wires the crates together.

mod commands;
mod gate;
mod labels;
mod lineup;
mod print;
mod progress;
mod recording;
mod source;
mod staging;
mod subjects;

use std::{io, process::ExitCode};

use clap::Parser;

/// Record game bots, learn why one got stuck, and cut the clip.
#[derive(Parser)]
#[command(name = "botscope", version, after_help = "Start with: botscope demo")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(code) => code,
        Err(error) if reader_went_away(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// Output piped into `head` is cut short on purpose.
fn reader_went_away(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
