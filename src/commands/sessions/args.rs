use std::path::PathBuf;

use botscope_api::Client;
use jiff::Timestamp;

use super::when;

/// List and filter the recordings on this machine, or a server's sessions, newest first
#[derive(Default, clap::Args)]
#[command(after_help = "Examples:
  botscope sessions --since yesterday
  botscope sessions nightly --cause jam
  botscope sessions --server http://127.0.0.1:7878 --level harbour --since 3days --json")]
pub struct Args {
    /// Where to look for recordings [default: here, and in Botscope's data folder]
    #[arg(value_name = "DIR", conflicts_with = "server")]
    pub folders: Vec<PathBuf>,
    /// List this server's sessions
    #[arg(long, value_name = "URL", value_parser = Client::new)]
    pub server: Option<Client>,
    /// today, yesterday, a weekday, a time ago (2h, '3 days'), or a local date and time (2026-03-14T09:30)
    #[arg(long, value_name = "WHEN", value_parser = when::parse)]
    pub since: Option<Timestamp>,
    /// Only those that began before this
    #[arg(long, value_name = "WHEN", value_parser = when::parse)]
    pub until: Option<Timestamp>,
    /// Only those of this game
    #[arg(long)]
    pub game: Option<String>,
    /// Only those on this level
    #[arg(long)]
    pub level: Option<String>,
    /// Only those of this build
    #[arg(long)]
    pub build: Option<String>,
    /// Only those with this seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Only those with this tag
    #[arg(long)]
    pub tag: Option<String>,
    /// The winning team, or draw
    #[arg(long)]
    pub result: Option<String>,
    /// Only those with an incident of this cause. Recordings are diagnosed to find out
    #[arg(long, value_parser = clap::builder::PossibleValuesParser::new(botscope_diagnose::CAUSES.map(|it| it.0)))]
    pub cause: Option<String>,
    /// The most to list
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    pub limit: u32,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}
