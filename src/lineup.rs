use botscope_sim::{Ai, Fault, Match, Setup};
use botscope_trace::Header;

use crate::{labels::Labels, words::quoted};

/// Who plays a match, and for how long.
#[derive(Clone, clap::Args)]
pub struct Lineup {
    /// The red team's AI: tree, fsm or baseline
    #[arg(long, value_name = "AI", default_value_t = Setup::default().red)]
    pub red: Ai,
    /// The blue team's AI
    #[arg(long, value_name = "AI", default_value_t = Setup::default().blue)]
    pub blue: Ai,
    /// Bots on each side
    #[arg(long, value_name = "N", default_value_t = Setup::default().team_size)]
    pub team_size: usize,
    /// Play for exactly this long [default: to the score or time limit]
    #[arg(long, value_name = "S", value_parser = botscope_edit::parse_time)]
    pub seconds: Option<f64>,
    /// Plant a real defect that gives this cause, such as jam or orbit
    #[arg(long, value_name = "CAUSE")]
    pub fault: Option<Fault>,
}

impl Default for Lineup {
    fn default() -> Self {
        let Setup { red, blue, team_size, seconds, fault, .. } = Setup::default();
        Self { red, blue, team_size, seconds, fault }
    }
}

impl Lineup {
    pub fn setup(&self, seed: u64) -> Setup {
        let Self { red, blue, team_size, seconds, fault } = *self;
        Setup { seed, red, blue, team_size, seconds, fault, ..Setup::default() }
    }
}

/// The game's header, with the build and, unless a person played, the command that plays the match again.
pub fn header(game: &Match, level: &str, setup: &Setup, labels: &Labels) -> Header {
    let Setup { seed, red, blue, team_size, seconds, fault, .. } = setup;
    let mut command =
        format!("botscope record --level {} --seed {seed} --red {red} --blue {blue}", quoted(level));
    command.extend((*team_size != Setup::default().team_size).then(|| format!(" --team-size {team_size}")));
    command.extend(seconds.map(|seconds| format!(" --seconds {seconds}")));
    command.extend(fault.map(|fault| format!(" --fault {fault}")));

    let mut header = game.header();
    header.command = (!setup.human).then(|| format!("{command} --out again").into());
    header.build = Some(env!("CARGO_PKG_VERSION").into());
    labels.apply(&mut header);
    header
}
