use std::{path::PathBuf, process::ExitCode, sync::Arc};

use anyhow::Result;
use botscope_game::{Choice, Launch, Watch};
use botscope_sim::{Match, Setup};

use crate::{
    hosting::Hosting, labels::Labels, levels, match_options::MatchOptions, played_matches::PlayedMatches,
    uploading::Uploading,
};

/// Play the game in a window, or observe its bots. Every match is recorded
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope play
  botscope play --level harbour --out friday --host 0.0.0.0")]
pub struct Args {
    /// The level that the menu offers first: quarry, harbour or citadel, or a level, OBJ, glTF or .map file
    #[arg(long, default_value = levels::USUAL_LEVEL)]
    level: String,
    /// The first recording's folder; later ones are DIR-2 and so on [default: in Botscope's data folder]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The first match's seed [default: from the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    options: MatchOptions,
    #[command(flatten)]
    hosting: Hosting,
    #[command(flatten)]
    labels: Labels,
    #[command(flatten)]
    uploading: Uploading,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let choice =
        Choice { level: args.level, setup: args.options.setup(args.seed.unwrap_or_else(seed_from_clock)) };
    // A mistake on the command line is told there, and not in the window. Placing a fault takes trial
    // openings, so that waits for the match.
    Match::new(levels::open_level(&choice.level)?, Setup { fault: None, ..choice.setup })?;
    let host = args.hosting.listen()?;
    let matches = Arc::new(PlayedMatches::new(args.out, args.labels, args.uploading));
    botscope_game::run(Launch { recordings: matches.clone(), choice, host, watch: None })?;
    matches.close()?;
    Ok(ExitCode::SUCCESS)
}

/// Opens the window on a hosted game. Leaving that leads to the menu.
pub fn spectate(watch: Watch) -> Result<()> {
    let choice =
        Choice { level: levels::USUAL_LEVEL.into(), setup: MatchOptions::default().setup(seed_from_clock()) };
    let matches = Arc::<PlayedMatches>::default();
    botscope_game::run(Launch { recordings: matches.clone(), choice, host: None, watch: Some(watch) })?;
    matches.close()
}

/// Short enough to read out.
fn seed_from_clock() -> u64 {
    jiff::Timestamp::now().as_millisecond().unsigned_abs() % 1_000_000
}
