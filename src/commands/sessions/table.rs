//! The list as a terminal shows it.

use std::io::{self, Write};

use botscope_api::SessionState;
use jiff::tz::TimeZone;

use super::row::Row;

/// A longer cell pushes the rest of its row along, and not of every row.
const WIDEST: usize = 60;

/// Leaves out the columns that no row fills.
pub(super) fn write(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    type Cell = fn(&Row) -> Option<String>;
    const COLUMNS: [(&str, Cell); 11] = [
        ("date", |row| {
            Some(row.date?.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string())
        }),
        ("title", |row| row.title.clone()),
        ("level", |row| row.level.clone()),
        ("build", |row| row.build.clone()),
        ("seed", |row| Some(row.seed?.to_string())),
        ("length", |row| Some(botscope_edit::format_time(row.seconds.round()))),
        ("result", |row| row.result.clone()),
        ("state", |row| (row.state != SessionState::Complete).then(|| row.state.name().to_owned())),
        ("incidents", |row| {
            Some(
                Vec::from_iter(row.causes.as_ref()?.iter().map(|(cause, count)| format!("{count} {cause}")))
                    .join(", "),
            )
        }),
        ("tags", |row| Some(row.tags.join(", "))),
        ("recording", |row| Some(row.recording.clone())),
    ];
    let mut lines = vec![String::new(); rows.len() + 1];
    for (heading, cell) in COLUMNS {
        let cells = rows.iter().map(|row| cell(row).unwrap_or_default().replace(char::is_control, " "));
        let cells = Vec::from_iter([heading.to_owned()].into_iter().chain(cells));
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0).min(WIDEST);
        if cells[1..].iter().any(|cell| !cell.is_empty()) {
            lines.iter_mut().zip(cells).for_each(|(line, cell)| *line += &format!("{cell:width$}  "));
        }
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}
