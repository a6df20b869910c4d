use botscope_sim::{Ai, Fault, Match, Setup};
use botscope_trace::Header;

use crate::{labels::Labels, words::quoted};

/// Who plays a match, and for how long.
#[derive(Clone, clap::Args)]
pub struct MatchOptions {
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

impl Default for MatchOptions {
    fn default() -> Self {
        let Setup { red, blue, team_size, seconds, fault, .. } = Setup::default();
        Self { red, blue, team_size, seconds, fault }
    }
}

impl MatchOptions {
    pub fn setup(&self, seed: u64) -> Setup {
        let Self { red, blue, team_size, seconds, fault } = *self;
        Setup { seed, red, blue, team_size, seconds, fault, ..Setup::default() }
    }
}

/// The game's header, with the build and, unless a person played, what plays the match again.
pub fn header(game: &Match, level: &str, setup: &Setup, labels: &Labels) -> Header {
    let mut header = game.header();
    if !setup.human {
        let mut command = "botscope record".to_owned();
        for (name, value) in flags(level, setup) {
            command += &format!(" --{name} {}", quoted(&value));
            header.replay_options.insert(name.into(), value.into());
        }
        header.command = Some(format!("{command} --out again").into());
    }
    header.build = Some(env!("CARGO_PKG_VERSION").into());
    labels.apply(&mut header);
    header
}

/// Those of `record` that play this match, each with its value.
fn flags(level: &str, setup: &Setup) -> Vec<(&'static str, String)> {
    let mut flags = vec![
        ("level", level.to_owned()),
        ("seed", setup.seed.to_string()),
        ("red", setup.red.to_string()),
        ("blue", setup.blue.to_string()),
    ];
    if setup.team_size != Setup::default().team_size {
        flags.push(("team-size", setup.team_size.to_string()));
    }
    flags.extend(setup.seconds.map(|seconds| ("seconds", seconds.to_string())));
    flags.extend(setup.fault.map(|fault| ("fault", fault.to_string())));
    flags
}
