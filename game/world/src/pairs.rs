//! Starts and goals in a CSV file, as a script or a spreadsheet saved it.

use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};
use glam::Vec3;

use crate::{LevelError, disk};

const COLUMNS: [&str; 6] = ["sx", "sy", "sz", "gx", "gy", "gz"];
/// A remark added as the last line. A quote that is never closed swallows it, with the rows before it.
const END: &str = "#";

/// The start and goal in each row. Other columns, empty rows and lines above the header are ignored.
pub fn read_pairs(path: &Path) -> Result<Vec<[Vec3; 2]>, LevelError> {
    let text = format!("{}\n{END}", disk::read_text(path)?);
    let refuse = |row: &StringRecord, cause: String| {
        // A row's position is that of the blank lines before it.
        let start = row.position().map_or(0, |position| position.byte() as usize);
        let blank = text.bytes().skip(start).take_while(|&byte| byte == b'\n').count();
        LevelError::line(path, disk::line_at(text.as_bytes(), start + blank), cause)
    };
    for delimiter in *b",;\t|" {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
        // Valid text in rows of any length gives the reader nothing to refuse.
        let all = Vec::from_iter(builder.from_reader(text.as_bytes()).into_records().flatten());
        let mut rows = all.iter();
        let Some((places, width)) = rows.find_map(|row| Some((find_columns(row)?, row.len()))) else {
            continue;
        };
        if let Some(last) = all.last().filter(|last| last.iter().ne([END])) {
            return Err(refuse(last, "a quote opens here and is never closed".into()));
        }
        let read = |row| read_row(row, places, width, delimiter).map_err(|cause| refuse(row, cause));
        return rows.filter(|row| !is_remark(row)).map(read).collect();
    }
    Err(LevelError::file(path, format!("it needs a header row with the columns {}", COLUMNS.join(","))))
}

fn find_columns(row: &StringRecord) -> Option<[usize; 6]> {
    let place = |name: &&str| row.iter().position(|field| field.eq_ignore_ascii_case(name));
    COLUMNS.iter().map(place).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn is_remark(row: &StringRecord) -> bool {
    row.iter().all(str::is_empty) || (row.len() == 1 && row[0].starts_with('#'))
}

fn read_row(
    row: &StringRecord,
    places: [usize; 6],
    width: usize,
    delimiter: u8,
) -> Result<[Vec3; 2], String> {
    // Decimal commas in a file of commas would otherwise shift every number silently.
    if row.iter().skip(width).any(|field| !field.is_empty()) {
        return Err(format!("the row has {} values, but the header has {width} columns", row.len()));
    }
    let mut numbers = [0.0; 6];
    for ((number, place), name) in numbers.iter_mut().zip(places).zip(COLUMNS) {
        let field = row.get(place).filter(|field| !field.is_empty()).ok_or(format!("{name} is missing"))?;
        let spelling = if delimiter == b',' { field.to_owned() } else { field.replace(',', ".") };
        let value = spelling.replace('\u{2212}', "-").parse().ok().filter(|value: &f32| value.is_finite());
        *number = value.ok_or_else(|| format!("{name} is {field:?}, which is not a number"))?;
    }
    Ok([Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..])])
}
