use std::process::ExitCode;

use botscope_game::Watch;
use botscope_spectate::USUAL_ADDRESS;

/// Spectate a game that `play --host` or `record --host` is running
#[derive(clap::Args)]
#[command(after_help = "Example:\n  botscope watch build-box:7879")]
pub struct Args {
    /// The host's address. A name alone means port 7879, and a port alone this machine
    #[arg(value_name = "ADDR", default_value = USUAL_ADDRESS)]
    address: String,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    super::play::spectate(Watch::join(&args.address)?)?;
    Ok(ExitCode::SUCCESS)
}
