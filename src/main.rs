//! The `botscope` binary: it reads the command line and wires the crates together.

// `println!` panics when the disk is full or the reader has gone, where `print::line` gives an error.
#![deny(clippy::print_stdout)]

mod capturing;
mod commands;
mod data_folder;
mod diagnosed;
mod game;
mod gate;
mod hosting;
mod labels;
mod levels;
mod match_options;
mod match_recorder;
mod open;
mod played_matches;
mod print;
mod progress;
mod settings;
mod uploading;
mod words;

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
    hush_mesa();
    match Cli::parse().command.run() {
        Ok(code) => code,
        Err(error) if reader_went_away(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", print::plain_lines(&format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

/// Outside a desktop session, Mesa's choice of GPU looks for Wayland and prints an "error" each time.
#[allow(unsafe_code)]
fn hush_mesa() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: this runs first in `main`, so no other thread can be reading the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// Output piped into `head` is cut short on purpose.
fn reader_went_away(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
