mod local;
mod table;
mod when;

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use botscope_api::{Client, Paging, Scope, SessionFilter, SessionState};
use jiff::Timestamp;
use serde::Serialize;

/// List and filter the recordings on this machine, or a server's sessions, newest first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope sessions --since yesterday
  botscope sessions nightly --cause jam
  botscope sessions --server http://127.0.0.1:7878 --level harbour --since '3 days' --json")]
pub struct Args {
    /// Where to look for recordings [default: here, and in Botscope's data folder]
    #[arg(value_name = "DIR", conflicts_with = "server")]
    folders: Vec<PathBuf>,
    /// List this server's sessions
    #[arg(long, value_name = "URL", value_parser = Client::new)]
    server: Option<Client>,
    /// today, yesterday, a weekday, a time ago (2h, '3 days'), or a local date and time (2026-03-14T09:30)
    #[arg(long, value_name = "WHEN", value_parser = when::parse)]
    since: Option<Timestamp>,
    /// Only those that began before this
    #[arg(long, value_name = "WHEN", value_parser = when::parse)]
    until: Option<Timestamp>,
    /// Only those of this game
    #[arg(long)]
    game: Option<String>,
    /// Only those on this level
    #[arg(long)]
    level: Option<String>,
    /// Only those of this build
    #[arg(long)]
    build: Option<String>,
    /// Only those with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Only those with this tag
    #[arg(long)]
    tag: Option<String>,
    /// The winning team, or draw
    #[arg(long)]
    result: Option<String>,
    /// Only those with an incident of this cause. Recordings are diagnosed to find out
    #[arg(long, value_parser = clap::builder::PossibleValuesParser::new(botscope_diagnose::CAUSES.map(|it| it.0)))]
    cause: Option<String>,
    /// The most to list
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// A recording or a session.
#[derive(Serialize)]
struct Row {
    /// Its folder or URL, which other commands take as `REC`.
    recording: String,
    id: String,
    title: Option<String>,
    date: Option<Timestamp>,
    game: Option<String>,
    level: Option<String>,
    build: Option<String>,
    seed: Option<u64>,
    tags: Vec<String>,
    seconds: f64,
    result: Option<String>,
    state: SessionState,
    /// Its incidents by cause, if it has been diagnosed.
    causes: Option<BTreeMap<String, u32>>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut rows = match &args.server {
        Some(client) => on_server(client, &args)?,
        None => local::rows(&args)?,
    };
    let has_more = rows.len() > args.limit as usize;
    rows.truncate(args.limit as usize);
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{:#}", serde_json::json!({ "items": rows }))?;
    } else if rows.is_empty() && args.server.is_some() {
        eprintln!("No session matches");
    } else if rows.is_empty() {
        eprintln!("No recording matches. Name a folder to look in, or a --server");
    } else {
        table::write(&mut out, &rows)?;
    }
    if has_more {
        eprintln!("These are the newest {}; --limit lists more", args.limit);
    }
    Ok(ExitCode::SUCCESS)
}

/// One more than the limit, if there are that many.
fn on_server(client: &Client, args: &Args) -> Result<Vec<Row>> {
    let scope = Scope {
        game: args.game.clone(),
        level: args.level.clone(),
        build: args.build.clone(),
        tag: args.tag.clone(),
        since: args.since.map(|time| time.to_string()),
        until: args.until.map(|time| time.to_string()),
    };
    let filter = SessionFilter {
        seed: args.seed,
        result: args.result.clone(),
        cause: args.cause.clone(),
        ..Default::default()
    };
    let (mut rows, mut paging) = (Vec::new(), Paging::first(args.limit.saturating_add(1).min(Paging::MOST)));
    loop {
        let page = client.sessions(&scope, &filter, &paging)?;
        for session in page.items {
            let summary = session.summary;
            rows.push(Row {
                recording: client.session(&summary.id)?.url(),
                id: summary.id.to_string(),
                title: session.title,
                date: summary.date.and_then(|date| date.parse().ok()),
                game: owned(&summary.game),
                level: owned(&summary.level),
                build: owned(&summary.build),
                seed: summary.seed,
                tags: summary.tags.iter().map(|tag| tag.to_string()).collect(),
                seconds: summary.seconds,
                result: owned(&summary.result),
                state: session.state,
                causes: Some(session.causes),
            });
        }
        paging.cursor = page.next;
        if paging.cursor.is_none() || rows.len() > args.limit as usize {
            return Ok(rows);
        }
    }
}

fn owned(text: &Option<botscope_trace::Text>) -> Option<String> {
    text.as_deref().map(str::to_owned)
}
