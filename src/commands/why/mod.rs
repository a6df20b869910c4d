mod answer;
mod args;

use std::{io, process::ExitCode};

use answer::{Answer, Listed};
use anyhow::{Context, Result, bail, ensure};
pub use args::Args;
use botscope_diagnose::{Moment, Place, Run, Search, Settings, Survey, clock, diagnose, explain};
use botscope_trace::{Reader, Summary};

use crate::diagnosed::{self, Diagnosed};

/// How many near misses are listed when nothing matches.
const NEAREST: usize = 3;

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(args.from.zip(args.to).is_none_or(|(from, to)| from <= to), "--from is later than --to");
    let mut gate = args.gate.load()?;
    for earlier in &mut gate.baseline {
        let search = args.search(earlier)?;
        earlier.run.incidents.retain(|incident| search.miss(incident).is_none());
    }
    let subjects = diagnosed::load(&args.recordings, gate.settings())?;
    if let Some(given) = &gate.given {
        diagnosed::keep_settings(&subjects, given);
    }
    gate.warn_if_unlike(&Vec::from_iter(subjects.iter().filter_map(|subject| subject.settings.as_ref())));
    let single = subjects.first().and_then(|subject| subject.reader.as_ref()).filter(|_| subjects.len() == 1);
    if let Some((reader, bot)) = single.zip(args.bot.as_deref()) {
        check_bot(reader, bot)?;
    }

    let (mut incidents, mut misses, mut runs) = (Vec::new(), Vec::new(), Vec::new());
    for subject @ Diagnosed { run, settings, .. } in &subjects {
        let search = args.search(subject)?;
        let (matching, others) =
            Listed::all(run, &search).partition::<Vec<_>, _>(|listed| listed.miss.is_none());
        runs.push(Run {
            incidents: matching.iter().map(|listed| listed.incident.clone()).collect(),
            ..run.clone()
        });
        incidents.extend(matching);
        misses.extend(others);
        if let Some(reader) = single.filter(|_| incidents.is_empty() && args.is_search()) {
            misses.extend(short_stalls(reader, run, &search, &settings.clone().unwrap_or_default())?);
        }
    }
    misses.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    misses.truncate(if incidents.is_empty() && args.at.is_none() { NEAREST } else { 0 });

    let moments = match args.at {
        Some(at) => {
            moments(single.context("--at explains one recording at a time")?, at, args.bot.as_deref())?
        }
        None => Vec::new(),
    };
    let coverage = single.and_then(|_| subjects[0].coverage.clone());
    let logic = botscope_diagnose::Logic::merged(subjects.iter().flat_map(|subject| &subject.logic));
    let answer = Answer {
        incidents,
        misses,
        moments,
        logic,
        coverage,
        against: gate.compare(&runs),
        survey: Survey::new(runs),
    };
    let mut out = io::stdout().lock();
    let printed = if args.json { answer.write_json(&mut out) } else { answer.write_text(&mut out, &args) };
    gate.verdict(&answer.survey.runs, printed)
}

impl Args {
    /// One for each subject, since a place's name or numbers mean something else in each game.
    fn search(&self, subject: &Diagnosed) -> Result<Search> {
        let coordinates = subject.run.coordinates.unwrap_or_default();
        let near = match (&self.near, &self.around, &subject.reader) {
            (Some(text), _, Some(reader)) => Some(Place::find(text, reader.header())),
            (Some(text), _, None) => Some(Ok(Place::named(text))),
            (None, around, _) => around.as_deref().map(|text| Place::around(text, coordinates)),
        };
        Ok(Search {
            bot: self.bot.clone(),
            cause: self.cause.clone(),
            from: self.from.or(self.at),
            to: self.to.or(self.at),
            near: near.transpose().map_err(anyhow::Error::msg)?,
            coordinates,
        })
    }
}

fn is_called(bot: &botscope_trace::BotInfo, name: &str) -> bool {
    bot.name.eq_ignore_ascii_case(name) || bot.id.to_string() == name
}

pub fn check_bot(reader: &Reader, name: &str) -> Result<()> {
    if reader.header().bots.iter().any(|bot| is_called(bot, name)) {
        return Ok(());
    }
    let bots = Summary::of(reader)?.bots;
    let names: Vec<_> = bots.iter().take(32).map(|bot| &*bot.name).collect();
    ensure!(
        bots.iter().any(|bot| is_called(bot, name)),
        "no bot is called {name:?}; there are {}",
        names.join(", ")
    );
    Ok(())
}

/// What the user remembers may have been too brief to be an incident.
fn short_stalls(reader: &Reader, run: &Run, search: &Search, settings: &Settings) -> Result<Vec<Listed>> {
    let mut stalls = diagnose(reader, &settings.impatient())?.incidents;
    stalls.retain(|stall| {
        let mut theirs = run.incidents.iter().filter(|incident| incident.bot_id == stall.bot_id);
        !theirs.any(|incident| {
            incident.start_frame <= stall.end_frame && stall.start_frame <= incident.end_frame
        })
    });
    Ok(Listed::all(&Run { incidents: stalls, ..run.clone() }, search).map(Listed::too_short).collect())
}

pub fn moments(reader: &Reader, at: f64, name: Option<&str>) -> Result<Vec<Moment>> {
    let length = reader.extent().map_or(0.0, |extent| extent.last_time - extent.first_time);
    let Some(frame) = reader.frame_at(at)?.filter(|_| at <= length + 1.0) else {
        bail!("{} is past the end of the recording, at {}", clock(at), clock(length));
    };
    let chosen = frame.bots.iter().filter(|bot| name.is_none_or(|name| is_called(&bot.info, name)));
    let moments = chosen
        .filter_map(|bot| explain(reader, &frame, bot.id).transpose())
        .collect::<Result<Vec<_>, _>>()?;
    match name {
        _ if !moments.is_empty() => Ok(moments),
        Some(name) => bail!("{name} is not in the game at {}", clock(at)),
        None => bail!("no bot is in the game at {}", clock(at)),
    }
}
