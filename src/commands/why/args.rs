use botscope_diagnose::CAUSES;
use botscope_edit::parse_time;
use botscope_store::Location;
use clap::builder::PossibleValuesParser;

use crate::gate::GateArgs;

/// Find stuck bots and name the cause, or explain any moment
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope why match-1
  botscope why trace.jsonl.gz --settings patient.toml
  botscope why match-1 --near stairs --from 3:30 --to 4:30
  botscope why unreal-match --around 1250,-300,90
  botscope why match-1 --bot red-3 --at 1:23
  botscope why soak-new --against soak-main --fail-on worse")]
pub struct Args {
    /// Recordings, files of trace lines or CSV, sessions' URLs, folders of recordings, or a soak's folder
    #[arg(value_name = "REC", required = true)]
    pub recordings: Vec<Location>,
    /// Only this bot, by name or id
    #[arg(long)]
    pub bot: Option<String>,
    /// Only this cause
    #[arg(long, value_parser = PossibleValuesParser::new(CAUSES.map(|(cause, _)| cause)))]
    pub cause: Option<String>,
    /// Explain this moment: what was running, why, and what lost
    #[arg(long, value_name = "TIME", value_parser = parse_time, conflicts_with_all = ["from", "to"])]
    pub at: Option<f64>,
    /// Only incidents that last past this time, such as 210 or 3:30
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub from: Option<f64>,
    /// Only incidents that start before this time
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub to: Option<f64>,
    /// Only incidents near x,y,z in metres with y up, or near a region or objective with these words in its name
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    pub near: Option<String>,
    /// Only incidents near this point in the game's own coordinates, as its editor shows them
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true, conflicts_with = "near")]
    pub around: Option<String>,
    /// Tell every incident, and not each problem once
    #[arg(long)]
    pub all: bool,
    /// List every behaviour's use, and every change of behaviour
    #[arg(long)]
    pub behaviours: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub gate: GateArgs,
}

impl Args {
    /// Whether the user is after a particular incident.
    pub fn is_search(&self) -> bool {
        self.bot.is_some()
            || self.cause.is_some()
            || self.from.is_some()
            || self.to.is_some()
            || self.near.is_some()
            || self.around.is_some()
    }
}
