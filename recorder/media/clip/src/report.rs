//! The bug report that goes beside an incident's clip: Markdown for a ticket, a picture and a slice of trace.

use std::fs;
use std::ops::Range;
use std::path::Path;

use botscope_diagnose::{Incident, clock};
use botscope_trace::Header;
use botscope_video::Size;

use crate::encode::save_png;
use crate::{Clip, Error, Result};

const USUAL_NAME: &str = "report.md";

pub(crate) struct BugReport {
    pub name: String,
    /// One for each part that has an incident.
    pub sections: Vec<Section>,
}

pub(crate) struct Section {
    part: usize,
    /// The name of the folder for its trace.
    pub slice: String,
    /// The name of its picture. It has none of its own if the clip is that picture.
    pub picture: Option<String>,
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
        let first_part = parts.start;
        let parts = Vec::from_iter(parts.filter(|&index| clip.parts[index].look.subject.is_some()));
        let section = |(number, &part): (usize, &usize)| {
            let stem = if number == 0 { stem.to_owned() } else { format!("{stem}.{}", number + 1) };
            let is_the_clip = part == first_part && extension.eq_ignore_ascii_case("png");
            Section {
                part,
                slice: format!("{stem}.trace"),
                picture: (!is_the_clip).then(|| format!("{stem}.moment.png")),
            }
        };
        let usual = folder.join(USUAL_NAME);
        let is_ours = |text: String| text.contains(&clip_row(&format!("{stem}.{extension}")));
        let is_free =
            is_alone && (usual.symlink_metadata().is_err() || fs::read_to_string(usual).is_ok_and(is_ours));
        let name = if is_free { USUAL_NAME.to_owned() } else { format!("{stem}.{USUAL_NAME}") };
        (!parts.is_empty()).then(|| Self { name, sections: parts.iter().enumerate().map(section).collect() })
    }

    pub fn text(&self, clip: &Clip, clip_name: &str) -> String {
        let sections = self.sections.iter().filter_map(|files| {
            let part = &clip.parts[files.part];
            let source = &clip.painter.sources[part.source];
            let header = source.reader()?.header();
            Some(section(part.look.subject.as_ref()?, header, &source.name, clip_name, files))
        });
        Vec::from_iter(sections).join("\n")
    }
}

impl Section {
    /// Writes its slice and its picture into `folder`.
    pub fn save(&self, clip: &mut Clip, folder: &Path, size: Size) -> Result<()> {
        save_slice(clip, self.part, &folder.join(&self.slice))?;
        let part = &clip.parts[self.part];
        if let Some((name, shot)) = self.picture.as_ref().zip(part.look.shot.as_ref()) {
            let path = folder.join(name);
            save_png(&clip.painter.moment(part, shot, size)?, &path).map_err(Error::file(&path))?;
        }
        Ok(())
    }
}

/// Saves the frames of a part as a recording of their own.
fn save_slice(clip: &Clip, part: usize, folder: &Path) -> Result<()> {
    let part = &clip.parts[part];
    let recording = clip.painter.sources[part.source].recording_for("a bug report")?;
    let reader = recording.reader();
    let Some(extent) = reader.extent() else { return Ok(()) };
    let number = |time: f64| -> Result<_> {
        Ok(reader.frame_at(time - extent.first_time)?.map_or(extent.first_frame, |frame| frame.number))
    };
    Ok(recording.save_range(number(part.range.start)?..=number(part.range.end)?, folder)?)
}

fn section(incident: &Incident, header: &Header, source: &str, clip_name: &str, files: &Section) -> String {
    let (slice, picture) = (&*files.slice, files.picture.as_deref().unwrap_or(clip_name));
    // An older server's incidents have only the position.
    let place = if incident.place.is_empty() {
        header.coordinates().place(incident.position)
    } else {
        incident.place.clone()
    };
    let (start, end) = (incident.start_seconds, incident.end_seconds);
    let (first, last) = (incident.start_frame, incident.end_frame);
    let facts = [
        ("Incident", Some(incident.id.to_string())),
        (
            "Follows from",
            incident.root.as_ref().map(|root| format!("incident {root}, which is the one to fix first")),
        ),
        ("When", Some(format!("{} to {} (frames {first} to {last})", clock(start), clock(end)))),
        ("Where", Some(place)),
        ("Trying", Some(incident.trying.clone())),
        ("Ending", Some(incident.ending.clone())),
        ("Game", header.game.as_deref().map(str::to_owned)),
        ("Level", header.level.as_deref().map(|level| without_folders(level).to_owned())),
        ("Build", Some(header.build.as_deref().unwrap_or("not recorded").to_owned())),
        ("Seed", Some(header.seed.map_or("not recorded".to_owned(), |seed| seed.to_string()))),
        ("Recorded", header.date.as_deref().map(str::to_owned)),
        ("Trace", Some(slice.to_owned())),
    ];
    let mut lines = vec![
        format!("# {} is stuck: {}\n", literal(&incident.bot), literal(&incident.cause)),
        format!("{}\n", literal(&incident.summary)),
        format!("![The moment]({})\n", link(picture)),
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
        lines.push(format!("Play the match again:\n\n    {}\n", command_without_folders(command)));
    }
    lines.push(format!("Look at the moment:\n\n    botscope view {}\n", shell_word(slice)));
    let id = shell_word(&incident.id);
    lines.push(format!(
        "Make this report again:\n\n    botscope clip {} --incident {id}\n",
        shell_word(without_folders(source))
    ));
    lines.join("\n")
}

fn clip_row(name: &str) -> String {
    format!("| Clip | {} |", literal(name))
}

/// An absolute path means nothing on a reader's machine, and tells of the writer's.
fn without_folders(name: &str) -> &str {
    let has_drive = name.get(1..).is_some_and(|rest| rest.starts_with(":\\") || rest.starts_with(":/"));
    if !(has_drive || name.starts_with(['/', '\\'])) {
        return name;
    }
    name.rsplit(['/', '\\']).find(|part| !matches!(*part, "" | ".")).unwrap_or(".")
}

/// The same for each word of a command, and each value after an `=`.
fn command_without_folders(command: &str) -> String {
    let command = one_line(command);
    // A shell would take Windows' separators for escapes.
    let posix = if command.contains(":\\") { command.replace('\\', "/") } else { command.clone() };
    let words = shlex::split(&posix).unwrap_or_else(|| posix.split_whitespace().map(str::to_owned).collect());
    let shorten = |word: &String| match word.split_once('=') {
        Some((name, value)) if without_folders(name) == name => format!("{name}={}", without_folders(value)),
        _ => without_folders(word).to_owned(),
    };
    let shortened = Vec::from_iter(words.iter().map(shorten));
    if shortened == words {
        command
    } else {
        Vec::from_iter(shortened.iter().map(|word| shell_word(word))).join(" ")
    }
}

/// A file's name as the target of a link.
fn link(name: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._".contains(&byte);
    name.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Names come from the game, and must not turn into links, tags or table cells.
pub fn literal(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>|&~".contains(c).then_some('\\').into_iter().chain([c]);
    one_line(text).chars().flat_map(escape).collect()
}

fn shell_word(text: &str) -> String {
    botscope_platform::quoted(&one_line(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_loses_the_folders_of_its_absolute_paths_and_nothing_else() {
        for (command, expected) in [
            (
                "game --level maps/a.toml > log && echo \"done\"",
                "game --level maps/a.toml > log && echo \"done\"",
            ),
            ("/opt/game/run --level '/home/jo/my maps/a b.toml'", "run --level 'a b.toml'"),
            ("game --map=/srv/maps/dock/ http://host/x", "game '--map=dock' http://host/x"),
            (r#""C:\Program Files\Game\game.exe" -map D:\maps\dock.bsp"#, "game.exe -map dock.bsp"),
        ] {
            assert_eq!(command_without_folders(command), expected);
        }
    }
}
