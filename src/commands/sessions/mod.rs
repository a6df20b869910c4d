mod args;
mod local;
mod row;
mod table;
mod when;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Result;
pub use args::Args;
use botscope_api::{Client, Paging, Scope, SessionFilter};
pub use local::row;
use row::{Row, owned};

pub fn run(args: Args) -> Result<ExitCode> {
    let mut rows = rows(&args)?;
    let has_more = rows.len() > args.limit as usize;
    rows.truncate(args.limit as usize);
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{:#}", serde_json::json!({ "items": rows }))?;
    } else if rows.is_empty() && args.server.is_some() {
        say!("No session matches");
    } else if rows.is_empty() {
        say!("No recording matches. Name a folder to look in, or a --server");
    } else {
        table::write(&mut out, &rows)?;
    }
    if has_more {
        say!("These are the newest {}; --limit lists more", args.limit);
    }
    Ok(ExitCode::SUCCESS)
}

/// Newest first, and more than the limit if there are more.
pub fn rows(args: &Args) -> Result<Vec<Row>> {
    match &args.server {
        Some(client) => on_server(client, args),
        None => local::rows(args),
    }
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
        geometry: None,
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
