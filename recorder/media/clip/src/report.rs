//! The bug report that goes beside an incident's clip: Markdown for a ticket, and a slice of trace.

use std::fs;
use std::ops::Range;
use std::path::Path;

use botscope_diagnose::{Incident, clock};
use botscope_trace::Header;

use crate::{Clip, Result};

const USUAL_NAME: &str = "report.md";

pub(crate) struct BugReport {
    pub name: String,
    /// The index of each part that has an incident, and the name of the folder for its trace.
    pub slices: Vec<(usize, String)>,
}

impl BugReport {
    /// For the clip `stem.extension` in `folder`; `None` if none of `parts` has an incident.
    /// It is `report.md`, unless that name is another clip's or the user's own.
    pub fn of(
        clip: &Clip,
        parts: Range<usize>,
        folder: &Path,
        stem: &str,
        extension: &str,
        is_alone: bool,
    ) -> Option<Self> {
        let parts = Vec::from_iter(parts.filter(|&index| clip.parts[index].look.subject.is_some()));
        let slice = |(number, &part): (usize, &usize)| match number {
            0 => (part, format!("{stem}.trace")),
            _ => (part, format!("{stem}.{}.trace", number + 1)),
        };
        let usual = folder.join(USUAL_NAME);
        let is_ours = |text: String| text.contains(&clip_row(&format!("{stem}.{extension}")));
        let is_free =
            is_alone && (usual.symlink_metadata().is_err() || fs::read_to_string(usual).is_ok_and(is_ours));
        let name = if is_free { USUAL_NAME.to_owned() } else { format!("{stem}.{USUAL_NAME}") };
        (!parts.is_empty()).then(|| Self { name, slices: parts.iter().enumerate().map(slice).collect() })
    }

    pub fn text(&self, clip: &Clip, clip_name: &str) -> String {
        let sections = self.slices.iter().filter_map(|(index, slice)| {
            let part = &clip.parts[*index];
            let source = &clip.painter.sources[part.source];
            let header = source.reader()?.header();
            Some(section(part.look.subject.as_ref()?, header, &source.name, clip_name, slice))
        });
        Vec::from_iter(sections).join("\n")
    }
}

/// Saves the frames of a part as a recording of their own.
pub(crate) fn save_slice(clip: &Clip, part: usize, folder: &Path) -> Result<()> {
    let part = &clip.parts[part];
    let recording = clip.painter.sources[part.source].recording_for("a bug report")?;
    let reader = recording.reader();
    let Some(extent) = reader.extent() else { return Ok(()) };
    let number = |time: f64| -> Result<_> {
        Ok(reader.frame_at(time - extent.first_time)?.map_or(extent.first_frame, |frame| frame.number))
    };
    Ok(recording.save_range(number(part.range.start)?..=number(part.range.end)?, folder)?)
}

fn section(incident: &Incident, header: &Header, source: &str, clip_name: &str, slice: &str) -> String {
    let [x, y, z] = incident.position;
    let region = incident.region.as_ref().map_or(String::new(), |region| format!("{region}, "));
    let (start, end) = (incident.start_seconds, incident.end_seconds);
    let (first, last) = (incident.start_frame, incident.end_frame);
    let facts = [
        ("Incident", Some(incident.id.to_string())),
        ("When", Some(format!("{} to {} (frames {first} to {last})", clock(start), clock(end)))),
        ("Where", Some(format!("{region}({x:.1}, {y:.1}, {z:.1})"))),
        ("Trying", Some(incident.trying.clone())),
        ("Ending", Some(incident.ending.clone())),
        ("Game", header.game.as_deref().map(str::to_owned)),
        ("Level", header.level.as_deref().map(str::to_owned)),
        ("Build", Some(header.build.as_deref().unwrap_or("not recorded").to_owned())),
        ("Seed", Some(header.seed.map_or("not recorded".to_owned(), |seed| seed.to_string()))),
        ("Recorded", header.date.as_deref().map(str::to_owned)),
        ("Trace", Some(slice.to_owned())),
    ];
    let mut lines = vec![
        format!("# {} is stuck: {}\n", literal(&incident.bot), literal(&incident.cause)),
        format!("{}\n", literal(&incident.summary)),
        "| | |\n|---|---|".to_owned(),
    ];
    lines.extend(
        facts.into_iter().filter_map(|(name, fact)| Some(format!("| {name} | {} |", literal(&fact?)))),
    );
    lines.extend([clip_row(clip_name), "\n## Evidence\n".to_owned()]);
    let evidence = incident.evidence.iter();
    lines
        .extend(evidence.map(|line| {
            format!("- {} (frame {}): {}", clock(line.seconds), line.frame, literal(&line.text))
        }));
    lines.push(format!("\n## Suggestion\n\n{}\n\n## To reproduce\n", literal(&incident.suggestion)));
    // Indented, because no text can close such a block as it could a fence.
    if let Some(command) = &header.command {
        lines.push(format!("Play the match again:\n\n    {}\n", one_line(command)));
    }
    lines.push(format!("Look at the moment:\n\n    botscope view {}\n", shell_word(slice)));
    let id = shell_word(&incident.id);
    lines.push(format!(
        "Make this report again:\n\n    botscope clip {} --incident {id}\n",
        shell_word(source)
    ));
    lines.join("\n")
}

fn clip_row(name: &str) -> String {
    format!("| Clip | {} |", literal(name))
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Names come from the game, and must not turn into links, tags or table cells.
fn literal(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>|&~".contains(c).then_some('\\').into_iter().chain([c]);
    one_line(text).chars().flat_map(escape).collect()
}

fn shell_word(text: &str) -> String {
    shlex::try_quote(&one_line(text)).expect("only NUL is refused, and a line has none").into_owned()
}
