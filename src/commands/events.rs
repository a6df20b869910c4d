use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use botscope_diagnose::{EventHotspot, EventTally, Example, Locator, clock, count};
use botscope_store::Location;
use botscope_trace::{Reader, Text, memory::short_name};

use crate::{open, print::plain, progress};

const MOST_ROWS: usize = 20;

/// How many other kinds are kept to name.
const MOST_KINDS: usize = 200;

/// Each place keeps this much of one event's text, as a server does.
const TEXT_CHARACTERS: usize = 1000;

/// List the places where bots die most, or where any other event happens
#[derive(clap::Args)]
#[command(after_help = "A death in a fall counts where the bot last had footing.

Examples:
  botscope events nightly
  botscope events match-1 match-2 --kind pickup --json")]
pub struct Args {
    /// Recordings, files of trace lines or CSV, sessions' URLs, or folders of recordings
    #[arg(value_name = "REC", required = true)]
    recordings: Vec<Location>,
    /// The kind of event
    #[arg(long, default_value = "death")]
    kind: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Counted {
    tally: EventTally,
    /// Every kind that has come up with a place.
    kinds: BTreeSet<Text>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let locations = open::each_in(&args.recordings);
    let (mut counted, mut headers) = (Counted::default(), BTreeMap::new());
    for location in progress::bar(locations.len() as u64, "reading").wrap_iter(locations.iter()) {
        let recording = open::recording(location)?;
        counted.add(recording.name(), recording.reader(), &args.kind)?;
        headers.insert(recording.name().to_owned(), recording.reader().header().clone());
    }
    let kinds = plain(&Vec::from_iter(counted.kinds).join(", "));
    let hotspots = Vec::from_iter(counted.tally.gatherings().into_iter().map(|gathering| {
        let header = &headers[gathering.recording()];
        gathering.describe(&args.kind, header)
    }));
    if hotspots.is_empty() {
        ensure!(!kinds.is_empty(), "no event has a place: each needs a \"bot\" or a \"pos\"");
        open::warn(format!("no {:?} has a place; the kinds that do are {kinds}", args.kind));
    }
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&BTreeMap::from([("hotspots", &hotspots)]))?)?;
    } else if !hotspots.is_empty() {
        write_table(&mut out, &hotspots)?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Counted {
    fn add(&mut self, name: &str, reader: &Reader, kind: &str) -> Result<()> {
        let (header, mut locator) = (reader.header(), Locator::default());
        let first_time = reader.extent().map_or(0.0, |extent| extent.first_time);
        for frame in reader.frames(..) {
            let frame = frame?;
            for (event, located) in frame.events.iter().zip(locator.push(&frame)) {
                let Some(located) = located else { continue };
                if self.kinds.len() < MOST_KINDS && !self.kinds.contains(&event.kind) {
                    self.kinds.insert(short_name(&event.kind).into());
                }
                if *event.kind == *kind {
                    self.tally.add(header.level.as_deref(), located, || Example {
                        recording: name.to_owned(),
                        frame: frame.number,
                        seconds: frame.time - first_time,
                        bot_id: event.bot,
                        text: event
                            .text
                            .as_ref()
                            .map(|text| text.format_at_most(TEXT_CHARACTERS, |id| frame.name_of(id, header))),
                    });
                }
            }
        }
        Ok(())
    }
}

fn write_table(out: &mut impl Write, hotspots: &[EventHotspot]) -> io::Result<()> {
    let events = count(hotspots.iter().map(|hotspot| hotspot.events as usize).sum(), "event");
    let falls: u32 = hotspots.iter().map(|hotspot| hotspot.falls).sum();
    let falls = if falls > 0 { format!(", {falls} of them in falls,") } else { String::new() };
    writeln!(out, "{events}{falls} at {}\n\nevents  share  falls  place", count(hotspots.len(), "place"))?;
    for EventHotspot { level, spot, events, falls, share, example, .. } in hotspots.iter().take(MOST_ROWS) {
        let level = level.as_ref().map(|level| format!(" on {level}")).unwrap_or_default();
        let text = example.text.as_ref().map(|text| format!(": {text}")).unwrap_or_default();
        let line =
            format!("{}{level}, as at {} of {}{text}", spot.place, clock(example.seconds), example.recording);
        writeln!(out, "{events:>6} {:>5.0}% {falls:>6}  {}", share * 100.0, plain(&line))?;
    }
    if hotspots.len() > MOST_ROWS {
        writeln!(out, "and {} more, which the JSON lists", hotspots.len() - MOST_ROWS)?;
    }
    Ok(())
}
