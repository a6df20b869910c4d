mod answer;

use std::{io, process::ExitCode};

use answer::{Answer, Listed};
use anyhow::{Context, Result, bail, ensure};
use botscope_diagnose::{CAUSES, Moment, Place, Run, Search, Settings, Survey, clock, diagnose, explain};
use botscope_edit::parse_time;
use botscope_store::Location;
use botscope_trace::{Reader, Summary};
use clap::builder::PossibleValuesParser;

use crate::{
    diagnosed::{self, Diagnosed},
    gate::GateArgs,
};

/// Find stuck bots and name the cause, or explain any moment
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope why match-1
  botscope why trace.jsonl.gz --settings patient.toml
  botscope why match-1 --near stairs --from 3:30 --to 4:30
  botscope why match-1 --bot red-3 --at 1:23
  botscope why soak-new --against soak-main --fail-on worse")]
pub struct Args {
    /// Recordings, files of trace lines or CSV, sessions' URLs, folders of recordings, or a soak's folder
    #[arg(value_name = "REC", required = true)]
    recordings: Vec<Location>,
    /// Only this bot, by name or id
    #[arg(long)]
    bot: Option<String>,
    /// Only this cause
    #[arg(long, value_parser = PossibleValuesParser::new(CAUSES.map(|(cause, _)| cause)))]
    cause: Option<String>,
    /// Explain this moment: what was running, why, and what lost
    #[arg(long, value_name = "TIME", value_parser = parse_time, conflicts_with_all = ["from", "to"])]
    at: Option<f64>,
    /// Only incidents that last past this time, such as 210 or 3:30
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    from: Option<f64>,
    /// Only incidents that start before this time
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    to: Option<f64>,
    /// Only incidents near x,y,z, or near a region or objective with these words in its name
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    near: Option<String>,
    /// List every behaviour's use, and every change of behaviour
    #[arg(long)]
    behaviours: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    gate: GateArgs,
}

/// How many near misses are listed when nothing matches.
const NEAREST: usize = 3;

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(args.from.zip(args.to).is_none_or(|(from, to)| from <= to), "--from is later than --to");
    let gate = args.gate.load()?;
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
    for (Diagnosed { run, settings, .. }, search) in subjects.iter().zip(args.searches(&subjects)?) {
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
    let is_survey = single.is_none();
    let logic = botscope_diagnose::Logic::merged(subjects.iter().flat_map(|subject| &subject.logic));
    let answer =
        Answer { incidents, misses, moments, logic, against: gate.compare(&runs), survey: Survey::new(runs) };
    let mut out = io::stdout().lock();
    let printed =
        if args.json { answer.write_json(&mut out) } else { answer.write_text(&mut out, &args, is_survey) };
    gate.verdict(&answer.survey.runs, printed)
}

impl Args {
    /// Whether the user is after a particular incident.
    fn is_search(&self) -> bool {
        self.bot.is_some()
            || self.cause.is_some()
            || self.from.is_some()
            || self.to.is_some()
            || self.near.is_some()
    }

    /// One for each subject, since a place's name means something else on each level.
    fn searches(&self, subjects: &[Diagnosed]) -> Result<Vec<Search>> {
        let find = |subject: &Diagnosed, text| match &subject.reader {
            Some(reader) => Place::find(text, reader.header()),
            None => Ok(Place::named(text)),
        };
        let search = |subject| {
            let near = self
                .near
                .as_deref()
                .map(|text| find(subject, text))
                .transpose()
                .map_err(anyhow::Error::msg)?;
            let (from, to) = (self.from.or(self.at), self.to.or(self.at));
            Ok(Search { bot: self.bot.clone(), cause: self.cause.clone(), from, to, near })
        };
        subjects.iter().map(search).collect()
    }
}

fn is_called(bot: &botscope_trace::BotInfo, name: &str) -> bool {
    bot.name.eq_ignore_ascii_case(name) || bot.id.to_string() == name
}

fn check_bot(reader: &Reader, name: &str) -> Result<()> {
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

fn moments(reader: &Reader, at: f64, name: Option<&str>) -> Result<Vec<Moment>> {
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
