//! LosslessCut's segment CSV: `Start,End,Name`, with times in seconds or as `HH:MM:SS.mmm`.

use csv::{Position, ReaderBuilder, StringRecord, Trim, WriterBuilder};

use crate::error::require;
use crate::{EditList, Error, Part, Result, Span, parse_time};

/// A spreadsheet would run a name that starts with one of these, so it is written after a `'`.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

impl EditList {
    /// Each segment becomes a part. A marker, which has no end, keeps nothing and is skipped with a warning.
    pub fn from_lossless_cut(text: &str, warn: &mut dyn FnMut(String)) -> Result<Self> {
        // Spreadsheets save with semicolons or tabs where a comma is the decimal sign.
        let (hint, text) =
            match text.strip_prefix("sep=").and_then(|rest| rest.split_at_checked(rest.find('\n')?)) {
                Some((hint, rest)) => (hint, rest),
                None => (first_row(text), text),
            };
        let first = |signs: &[char]| hint.find(signs).map(|at| hint.as_bytes()[at]);
        let before_names = hint.split(['"']).next().unwrap_or("");
        let delimiter = match first(&[';', '\t']) {
            Some(sign) if hint.matches(char::from(sign)).count() >= 2 => sign,
            Some(sign) if before_names.matches(',').count() < 2 => sign,
            _ => b',',
        };
        let mut reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .trim(Trim::All)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());

        let mut list = Self::default();
        let mut columns = [Some(0), Some(1), Some(2)];
        let rows: Result<Vec<_>, _> = reader.records().collect();
        let rows = rows.map_err(|error| Error::Invalid(error.to_string()))?;
        let first_header = rows.iter().position(|row| header(row).is_some()).unwrap_or(0);
        for (index, row) in rows.iter().enumerate() {
            let is_title = index < first_header && row.iter().take(2).all(|cell| parse_time(cell).is_err());
            columns = header(row).unwrap_or(columns);
            if is_title || header(row).is_some() {
                continue;
            }
            let line = row.position().map_or(0, |position| line_at(text, position));
            let part = segment(row, columns, delimiter != b',')
                .map_err(|error| Error::Invalid(format!("line {line}: {error}")))?;
            match part {
                Some(part) => list.parts.push(part),
                None if row.iter().all(str::is_empty) => {}
                None => warn(format!("line {line} has no end, so it is a marker and keeps nothing")),
            }
        }
        require!(!list.parts.is_empty(), "it has no segment with a start and an end");
        Ok(list)
    }

    /// Only ranges and names survive. Every part needs its end, and all must share a source.
    pub fn to_lossless_cut(&self, delimiter: u8) -> Result<String> {
        let mut writer = WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        let unwritable = |error: csv::Error| Error::Invalid(error.to_string());
        writer.write_record(["Start", "End", "Name"]).map_err(unwritable)?;
        let source = |part: &Part| part.source.clone().or(self.source.clone());
        for part in &self.parts {
            require!(
                source(part) == source(&self.parts[0]),
                "LosslessCut's CSV is for one video, and these parts come from several"
            );
            let (Some(to), true) = (part.to, part.cut.is_empty()) else {
                return Err(Error::Invalid(
                    "LosslessCut's CSV needs each part to have an end and no cuts".to_owned(),
                ));
            };
            let (from, name) = (part.from.unwrap_or(0.0), part.name.as_deref().unwrap_or_default());
            let guard = if name.starts_with(FORMULA_STARTS) { "'" } else { "" };
            let row = [from.to_string(), to.to_string(), format!("{guard}{name}")];
            writer.write_record(row).map_err(unwritable)?;
        }
        Ok(String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned())
    }
}

/// The reader places a row before the blank lines that come ahead of it.
fn line_at(text: &str, position: &Position) -> u64 {
    let blank = text.bytes().skip(position.byte() as usize).take_while(|&byte| byte == b'\n');
    position.line() + blank.count() as u64
}

/// The header, under any title; or else the first line.
fn first_row(text: &str) -> &str {
    let is_header = |line: &&str| {
        let cells = line.split([',', ';', '\t']).map(|cell| cell.trim().trim_matches('"'));
        header(&cells.collect()).is_some()
    };
    text.lines().find(is_header).or_else(|| text.lines().find(|line| !line.trim().is_empty())).unwrap_or("")
}

/// The columns of the start, the end and the name, if `row` names them.
fn header(row: &StringRecord) -> Option<[Option<usize>; 3]> {
    let columns =
        ["start", "end", "name"].map(|name| row.iter().position(|cell| cell.eq_ignore_ascii_case(name)));
    columns[0].and(columns[1]).map(|_| columns)
}

fn segment(row: &StringRecord, columns: [Option<usize>; 3], decimal_commas: bool) -> Result<Option<Part>> {
    let cell = |column: Option<usize>| row.get(column?).filter(|cell| !cell.is_empty());
    let [from, to, name] = columns.map(cell);
    let time = |cell: &str| {
        let cell = if decimal_commas { cell.replace(',', ".") } else { cell.to_owned() };
        // Programs may write a number with an exponent.
        let seconds = cell.parse().ok().filter(|seconds| (0.0..f64::INFINITY).contains(seconds));
        seconds.map_or_else(|| parse_time(&cell), Ok)
    };
    let from = from.map(time).transpose()?;
    let Some(to) = to.map(time).transpose()? else {
        return Ok(None);
    };
    let span = Span::new(from.unwrap_or(0.0), to);
    span.check()?;
    let name = name.map(|it| it.strip_prefix('\'').filter(|it| it.starts_with(FORMULA_STARTS)).unwrap_or(it));
    Ok(Some(Part { name: name.map(str::to_owned), ..Part::keeping(span) }))
}
