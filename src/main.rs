//! The `botscope` binary: it reads the command line and wires the crates together.

// `println!` and `eprintln!` panic when the disk is full or the reader has gone. `print::line` and `say!` do not.
#![deny(clippy::print_stdout, clippy::print_stderr)]

#[macro_use]
mod say;

mod capturing;
mod clicked;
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
use clicked::Clicked;

/// Record game bots, learn why one got stuck, and cut the clip.
#[derive(Parser)]
#[command(name = "botscope", version = env!("BOTSCOPE_VERSION"), after_help = "Start with: botscope demo")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

#[allow(unsafe_code)]
fn main() -> ExitCode {
    // SAFETY: no other thread has been started.
    unsafe { botscope_platform::prepare() };
    let arguments = botscope_platform::arguments();
    if let Some(clicked) = Clicked::of(&arguments) {
        return clicked.view();
    }
    match Cli::parse_from(arguments).command.run() {
        Ok(code) => code,
        Err(error) if reader_went_away(&error) => ExitCode::SUCCESS,
        Err(error) => {
            say!("error: {}", print::plain_lines(&format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

/// Output piped into `head` is cut short on purpose.
fn reader_went_away(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(botscope_platform::is_broken_pipe)
}
