//! Finding the row that names the columns, under any title.

use super::{columns::Columns, split::Splitter};
use crate::{Error, limits, text::Text};

/// A title and notes may take this many lines above the header.
const TITLE_LINES: usize = 50;

/// Reads on from `line` to that row, trying each usual delimiter.
pub(super) fn find(text: &mut Text, mut line: String) -> Result<(Columns, Splitter), Error> {
    let mut nearest: Option<(u64, Columns)> = None;
    // A heading may be wrapped inside its quotes, and a title may have a stray one, so both are tried.
    let mut unclosed: Option<String> = None;
    for _ in 0..TITLE_LINES {
        let joined = unclosed.map(|start| start + "\n" + &line);
        for (row, delimiter) in joined.iter().chain([&line]).flat_map(|row| b",;\t|".map(|it| (row, it))) {
            let mut splitter = Splitter::new(delimiter);
            let columns = Columns::of(splitter.split(row).unwrap_or_default());
            if columns.lacking().is_empty() {
                return Ok((columns, splitter));
            }
            if columns.known() > nearest.as_ref().map_or(1, |(_, nearest)| nearest.known()) {
                nearest = Some((text.number, columns));
            }
        }
        unclosed = joined
            .or(Some(line))
            .filter(|row| row.matches('"').count() % 2 == 1 && row.len() < limits::LINE_BYTES);
        let Some(next) = text.next_filled(limits::LINE_BYTES)? else { break };
        line = next;
    }
    Err(match nearest {
        Some((line, columns)) => text
            .error_at(line, format!("the header has no column for {}", columns.lacking().join(", or for "))),
        None => text
            .file_error("it is neither trace lines nor CSV with the columns frame or time, bot, x, y and z"),
    })
}
