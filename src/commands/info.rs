use std::{
    io::{self, Write},
    process::ExitCode,
};

use botscope_trace::Summary;

use crate::source::Source;

/// Say what a recording holds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  botscope info match-1 --json")]
pub struct Args {
    /// A recording's folder or a session's URL
    #[arg(value_name = "REC")]
    recording: Source,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let summary = Summary::of(&args.recording.reader()?)?;
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&summary)?)?;
    } else {
        for (label, value) in rows(&summary).into_iter().filter(|(_, value)| !value.is_empty()) {
            writeln!(out, "{label:<8}{}", value.replace(char::is_control, " "))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn rows(summary: &Summary) -> Vec<(&'static str, String)> {
    fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
        items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
    }
    let frames = match summary.first_frame.zip(summary.last_frame) {
        Some((first, last)) => {
            format!("{} at {} Hz, from {first} to {last}", summary.frames, summary.tick_hz)
        }
        None => "none".to_owned(),
    };
    let state = if summary.complete { "complete" } else { "incomplete: still growing, or cut short" };
    let gaps = summary.gaps.iter().map(|gap| format!("{} to {} ({})", gap.from, gap.to, gap.reason));
    vec![
        ("id", summary.id.to_string()),
        ("game", list(&summary.game)),
        ("level", list(&summary.level)),
        ("build", list(&summary.build)),
        ("seed", list(summary.seed)),
        ("date", list(&summary.date)),
        ("tags", list(&summary.tags)),
        ("length", format!("{:.1} s", summary.seconds)),
        ("frames", frames),
        ("bots", list(summary.bots.iter().map(|bot| &bot.name))),
        ("score", list(summary.score.iter().map(|(team, score)| format!("{team} {score}")))),
        ("result", list(&summary.result)),
        ("state", state.to_owned()),
        ("gaps", list(gaps)),
    ]
}
