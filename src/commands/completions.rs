use std::{io::Write, process::ExitCode};

use clap::CommandFactory;

/// Print a shell's completions for botscope
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  botscope completions bash > ~/.local/share/bash-completion/completions/botscope"
)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "botscope", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
