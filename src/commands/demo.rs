use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result};
use botscope_api::{Client, Remote};
use botscope_clip::{Anywhere, Clip};
use botscope_edit::EditList;
use botscope_service::{Config, Server};
use botscope_sim::Fault;
use botscope_store::Location;
use botscope_viewer::Launch;

use super::{clip, record};
use crate::{data_folder, match_options::MatchOptions, open, print, uploading, words};

/// Do the whole job once: record a stuck bot, store it, explain it, cut the clip and view it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  botscope demo --out first-try")]
pub struct Args {
    /// The folder for the recording, the server's data and the clip [default: a new one in Botscope's data folder]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Do not open the viewer at the end
    #[arg(long)]
    no_window: bool,
}

/// On this level and seed the planted fault is a lowered doorway, which a bot meets early on.
const LEVEL: &str = "quarry";
const SEED: u64 = 1;
const SECONDS: f64 = 18.0;
/// Small enough for two cores and no GPU to draw within a minute.
const SIZE: &str = "960x540";

pub fn run(args: Args) -> Result<ExitCode> {
    let folder = args.out.map_or_else(|| data_folder::dated("demo"), Ok)?;
    let (recording, mut out) = (folder.join("match"), io::stdout());

    say!("[1/5] Playing {SECONDS} s on the {LEVEL}, where a doorway was lowered after the navmesh was baked");
    play(&recording)?;

    say!("[2/5] Storing it on a replay server");
    let server = Server::start(Config::new(folder.join("server")))?;
    let session = Remote::at(&uploading::send(&Client::new(&server.url())?, &recording)?)?;

    say!("[3/5] Asking why: GET {}/incidents", session.url());
    let incidents = session.incidents()?;
    let (incident, number) =
        incidents.iter().zip(1..).find(|(it, _)| it.root.is_none()).context("no bot got stuck")?;
    print::incident(&mut out, print::Numbered { number, incident }, &recording.display().to_string())?;

    say!("\n[4/5] Cutting the bug report");
    let edits = EditList::of_incident(recording.to_string_lossy(), &incident.id);
    let files = clip::export(
        &mut Clip::plan(&edits, &Anywhere(botscope_store::offline))?,
        &folder.join("bug-report"),
        false,
    )?;
    files.iter().try_for_each(|file| writeln!(out, "{}", file.display()))?;

    let [recording, data] =
        [recording, folder.join("server")].map(|path| words::quoted(&path.to_string_lossy()));
    let again = format!("botscope view {recording} --incident {number}\n  botscope serve --data {data}");
    if args.no_window || !botscope_platform::has_display() {
        say!("[5/5] Leaving the viewer closed{}", if args.no_window { "" } else { ": there is no display" });
    } else {
        say!(
            "[5/5] Opening the viewer on that moment. Until it closes, a browser can show {}",
            session.url()
        );
        let launch =
            Launch { incident: Some(incident.id.clone()), ..Launch::at(Location::Url(session.url())) };
        // A display that refuses a window has not spoilt the rest.
        botscope_viewer::run(launch).unwrap_or_else(|error| open::warn(format!("{error:#}")));
    }
    writeln!(out, "\nTo look again:\n  {again}")?;
    Ok(ExitCode::SUCCESS)
}

fn play(out: &Path) -> Result<()> {
    let options = MatchOptions {
        seconds: Some(SECONDS),
        fault: Some(Fault::NavmeshMismatch),
        ..MatchOptions::default()
    };
    let (out, level, size) = (out.into(), LEVEL.into(), Some(SIZE.parse()?));
    let (_, outcome, _) =
        record::record(&record::Args { out, level, seed: SEED, options, size, ..Default::default() })?;
    outcome.map(drop).context("interrupted")
}
