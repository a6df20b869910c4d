//! What the tools do, by the functions that the commands call.

use anyhow::{Result, ensure};
use botscope_clip::{Anywhere, Clip};
use botscope_diagnose::{CAUSES, Search};
use botscope_edit::{EditList, Format, Overlay, Part, Span};
use botscope_store::Location;
use serde::Serialize;
use serde_json::{Value, json};

use super::{questions, reach::Reach};
use crate::commands::{sessions, why};

/// An assistant pays for all that it reads.
const USUAL_LIMIT: u32 = 20;
const PICTURE_SIZE: &str = "960x540";

/// Keeps the first of a list, and returns how many there were.
fn shorten<T>(list: &mut Vec<T>, limit: Option<u32>) -> usize {
    let total = list.len();
    list.truncate(limit.unwrap_or(USUAL_LIMIT) as usize);
    total
}

/// With its numbers as the commands print them. `json!` would widen an `f32` of 17.1 to 17.100000381469727.
fn as_printed(value: &impl Serialize) -> Result<Value> {
    Ok(serde_json::from_str(&serde_json::to_string(value)?)?)
}

/// A misspelt cause would match nothing, which reads as good news.
fn checked(cause: Option<String>) -> Result<Option<String>> {
    let causes = CAUSES.map(|(name, _)| name);
    ensure!(
        cause.as_deref().is_none_or(|it| causes.contains(&it)),
        "cause: it is one of {}",
        causes.join(", ")
    );
    Ok(cause)
}

pub fn sessions(reach: &Reach, question: questions::Sessions) -> Result<Value> {
    let questions::Sessions { level, build, tag, cause, limit } = question;
    let path = reach.location.as_ref().and_then(Location::path);
    let args = sessions::Args {
        folders: path.into_iter().map(Into::into).collect(),
        server: reach.server.clone(),
        level,
        build,
        tag,
        cause: checked(cause)?,
        limit: limit.unwrap_or(USUAL_LIMIT),
        ..Default::default()
    };
    let mut rows = match path.filter(|path| path.is_file()) {
        Some(file) => Vec::from_iter(sessions::row(file, &args)?),
        None => sessions::rows(&args)?,
    };
    let found = shorten(&mut rows, limit);
    Ok(json!({ "has_more": found > rows.len(), "sessions": as_printed(&rows)? }))
}

pub fn incidents(reach: &Reach, question: questions::Incidents) -> Result<Value> {
    let recording = reach.open(question.recording.as_deref())?;
    if let Some(bot) = &question.bot {
        why::check_bot(recording.reader(), bot)?;
    }
    let search = Search { bot: question.bot, cause: checked(question.cause)?, ..Search::default() };
    let mut incidents = recording.incidents()?;
    // That there are none means little without what was checked.
    let overview = incidents.is_empty().then(|| recording.overview()).transpose()?;
    incidents.retain(|incident| search.miss(incident).is_none());
    incidents.sort_by(|a, b| b.seconds_lost.total_cmp(&a.seconds_lost));
    let total = shorten(&mut incidents, question.limit);
    let (incidents, overview) = (as_printed(&incidents)?, as_printed(&overview)?);
    Ok(
        json!({ "total": total, "incidents": incidents, "overview": overview, "warnings": recording.warnings() }),
    )
}

pub fn explain(reach: &Reach, question: questions::Explain) -> Result<Value> {
    let recording = reach.open(question.recording.as_deref())?;
    ensure!(question.seconds >= 0.0, "seconds: it must be 0 or more");
    if let Some(bot) = &question.bot {
        why::check_bot(recording.reader(), bot)?;
    }
    let moments = why::moments(recording.reader(), question.seconds, question.bot.as_deref())?;
    Ok(json!({ "moments": as_printed(&moments)?, "warnings": recording.warnings() }))
}

pub fn find(reach: &Reach, question: questions::Find) -> Result<Value> {
    let (condition, least_seconds) = (question.condition.parse()?, question.least_seconds.unwrap_or(0.0));
    let recording = reach.open(question.recording.as_deref())?;
    let mut found = botscope_find::find(recording.reader(), &condition, least_seconds, &mut |_| true)?;
    let total = shorten(&mut found.spans, question.limit);
    let warnings = [recording.warnings(), found.warnings].concat();
    Ok(json!({ "total": total, "spans": as_printed(&found.spans)?, "warnings": warnings }))
}

pub fn diff(reach: &Reach, question: questions::Diff) -> Result<Value> {
    let (before, after) = (reach.open(question.before.as_deref())?, reach.open(Some(&question.after))?);
    let mut diff = botscope_store::diff(&before, &after)?;
    diff.warnings.extend([before.warnings(), after.warnings()].concat());
    let totals = json!({
        "fixed": shorten(&mut diff.fixed, question.limit),
        "new": shorten(&mut diff.new, question.limit),
        "remain": shorten(&mut diff.remain, question.limit),
        "unreached": shorten(&mut diff.unreached, question.limit),
    });
    let mut answer = as_printed(&diff)?;
    answer["totals"] = totals;
    Ok(answer)
}

/// A PNG, and any warnings.
pub fn picture(reach: &Reach, question: questions::Picture) -> Result<(Vec<u8>, Vec<String>)> {
    let recording = reach.open(question.recording.as_deref())?;
    let overlays = match question.overlays {
        Some(names) => names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?,
        None => vec![Overlay::Path, Overlay::Behaviour],
    };
    let part = Part {
        incident: question.incident,
        camera: question.bot.map(|bot| format!("follow:{bot}").parse()).transpose()?,
        overlays,
        ..Part::keeping(Span { from: question.seconds, to: None })
    };
    let mut list =
        EditList { source: Some(recording.name().to_owned()), parts: vec![part], ..Default::default() };
    (list.output.format, list.output.size) = (Some(Format::Png), Some(PICTURE_SIZE.parse()?));

    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("moment.png");
    let exported =
        Clip::plan(&list, &Anywhere(botscope_api::connect))?.export(&file, false, &mut |_| true)?;
    Ok((std::fs::read(file)?, exported.warnings))
}
