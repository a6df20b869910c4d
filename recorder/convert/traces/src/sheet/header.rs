//! Finding the row that names the columns, under any title, and the row of units under that.

use csv::StringRecord;

use super::{columns::Columns, split::Splitter};
use crate::{Error, limits, text::Text};

const DELIMITERS: [u8; 5] = *b",;\t| ";

/// A title and notes may take this many lines above the header.
const TITLE_LINES: usize = 50;

pub(super) const COMMENT_MARKS: [char; 2] = ['#', '%'];

/// Reads on from `line` to the first row of values.
pub(super) fn find(text: &mut Text, line: String) -> Result<(Columns, Splitter), Error> {
    let (mut columns, mut splitter) = find_names(text, line)?;
    let mut has_units = false;
    text.look_ahead(limits::LINE_BYTES, |line| {
        let row = splitter.split(line.trim_start_matches(COMMENT_MARKS));
        has_units = row.is_some_and(|row| columns.take_units(&row));
        false
    })?;
    if has_units {
        text.next_filled(limits::LINE_BYTES)?;
    }
    Ok((columns, splitter))
}

/// The first row of values, which is still to be read.
pub(super) fn first_row(text: &mut Text, splitter: &mut Splitter) -> Result<StringRecord, Error> {
    let (mut whole, mut row, mut lines) = (String::new(), None, 0);
    text.look_ahead(limits::LINE_BYTES, |line| {
        let is_blank = !line.contains(char::is_alphanumeric);
        if !whole.is_empty() || !(is_blank || line.starts_with(COMMENT_MARKS)) {
            whole += line;
            row = splitter.split(&whole);
        }
        lines += 1;
        row.is_none() && lines < TITLE_LINES
    })?;
    Ok(row.unwrap_or_default())
}

/// Tries each usual delimiter.
fn find_names(text: &mut Text, mut line: String) -> Result<(Columns, Splitter), Error> {
    let mut nearest: Option<(u64, Columns)> = None;
    // A heading may be wrapped inside its quotes, and a title may have a stray one, so both are tried.
    let mut unclosed: Option<String> = None;
    let mut splitters = DELIMITERS.map(Splitter::new);
    for _ in 0..TITLE_LINES {
        let joined = unclosed.map(|start| start + "\n" + &line);
        for (row, index) in
            joined.iter().chain([&line]).flat_map(|row| (0..DELIMITERS.len()).map(move |it| (row, it)))
        {
            let splitter = &mut splitters[index];
            let columns = Columns::of(splitter.split(without_label(row)).unwrap_or_default());
            let may_be_prose = splitter.delimiter == b' ' || row.starts_with(COMMENT_MARKS);
            if columns.lacking().is_empty() {
                if !may_be_prose || heads_the_rows(text, &columns, splitter)? {
                    return Ok((columns, Splitter::new(splitter.delimiter)));
                }
            } else if columns.known() > nearest.as_ref().map_or(1, |(_, nearest)| nearest.known()) {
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

/// A header that is a comment, such as `# columns: id frame x y`, without its start.
fn without_label(row: &str) -> &str {
    let Some(comment) = row.strip_prefix(COMMENT_MARKS).filter(|it| !it.starts_with([',', ';', '|'])) else {
        return row;
    };
    let is_label = |(label, _): &(&str, &str)| label.chars().all(|c| c.is_alphabetic() || c == ' ');
    comment.split_once(':').filter(is_label).map_or(comment, |(_, names)| names)
}

/// Whether the next row that is no comment has a cell for each column, and no better header comes first.
fn heads_the_rows(text: &mut Text, columns: &Columns, splitter: &mut Splitter) -> Result<bool, Error> {
    let mut fits = false;
    text.look_ahead(limits::LINE_BYTES, |line| {
        let row = splitter.split(without_label(line)).unwrap_or_default();
        let (cells, is_comment) = (row.len(), line.starts_with(COMMENT_MARKS));
        let is_header = Columns::of(row).lacking().is_empty();
        fits = !is_comment && !is_header && cells == columns.record.len();
        is_comment && !is_header
    })?;
    Ok(fits)
}
