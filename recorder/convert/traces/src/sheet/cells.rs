//! Values as spreadsheets and people write them.

use jiff::{Timestamp, civil, tz::Offset};

/// A spreadsheet runs a cell that starts with one of these as a formula, unless `'` comes first.
pub(crate) const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// `commas_separate` says that the file's cells are split by commas, so that `"1,234"` may be a thousand.
pub(super) fn number(cell: &str, commas_separate: bool) -> Result<f64, String> {
    if let Some(plain) = cell.parse().ok().filter(|plain: &f64| plain.is_finite()) {
        return Ok(plain);
    }
    let is_grouping = |c: char| c.is_whitespace() || matches!(c, '\'' | '’');
    let text = cell.replace('−', "-").replace(is_grouping, "");
    let text = match (text.rfind(','), text.rfind('.')) {
        (Some(comma), Some(point)) if point > comma => text.replace(',', ""),
        (Some(_), Some(_)) => text.replace('.', "").replace(',', "."),
        (Some(comma), None)
            if commas_separate
                && text.len() - comma == 4
                && !text.trim_start_matches('-').starts_with('0') =>
        {
            return Err(format!(
                "{cell:?} could be a decimal or thousands; save numbers with a decimal point and no grouping"
            ));
        }
        _ => text.replace(',', "."),
    };
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| format!("{cell:?} is not a number"))
}

/// A time in seconds. `factor` is the seconds in the column's unit, if it names one.
pub(super) fn time(cell: &str, factor: Option<f64>, commas_separate: bool) -> Result<f64, String> {
    let cell = cell.trim_start_matches('[').trim_end_matches(']');
    let wrong =
        || format!("{cell:?} is not seconds, H:MM:SS, or an ISO 8601 time such as 2025-03-14T09:27:00Z");
    let is_date = match cell.as_bytes() {
        [_, _, _, _, b'-' | b'/', ..] => !cell.contains(['e', 'E']),
        [_, _, _, _, b'.', _, _, b'.', ..] => true,
        _ => false,
    };
    if is_date {
        return date(cell).or_else(|| unreal_date(cell)).ok_or_else(wrong);
    }
    if let Some(seconds) = windows_ticks(cell).filter(|_| factor.is_none()) {
        return Ok(seconds);
    }
    let is_numeric = || cell.chars().all(|c| c.is_ascii_digit() || matches!(c, ',' | '-'));
    let number =
        seconds(cell, commas_separate).map_err(|cause| if is_numeric() { cause } else { wrong() })?;
    // By its size, a count since 1970 is of nanoseconds, microseconds, milliseconds or else seconds.
    let since_1970 = || [1e9, 1e6, 1e3].into_iter().find(|per_second| number >= per_second * 1e8);
    Ok(match factor {
        _ if cell.contains(':') => number,
        Some(factor) if factor < 1.0 => number / factor.recip().round(),
        Some(factor) => number * factor,
        None => number / since_1970().unwrap_or(1.0),
    })
}

/// ISO 8601 as seconds since 1970. With no offset it is taken as UTC, since only differences count.
fn date(cell: &str) -> Option<f64> {
    let cell = cell.replace('/', "-").replace(" UTC", "Z").replace(" +", "+").replace(" -", "-");
    let in_utc = || cell.parse::<civil::DateTime>().and_then(|it| Offset::UTC.to_timestamp(it));
    Some(cell.parse::<Timestamp>().or_else(|_| in_utc()).ok()?.as_duration().as_secs_f64())
}

/// As Unreal's log and `FDateTime` print it: `2025.03.14-09.26.59:000`.
fn unreal_date(cell: &str) -> Option<f64> {
    let time = civil::DateTime::strptime("%Y.%m.%d-%H.%M.%S%.f", cell.replace(':', ".")).ok()?;
    Some(Offset::UTC.to_timestamp(time).ok()?.as_duration().as_secs_f64())
}

/// A count of 100 ns, as seconds since 1970. .NET and Unreal count from the year 1, and a `FILETIME` from
/// 1601. As nanoseconds since 1970, either would be before 2002.
fn windows_ticks(cell: &str) -> Option<f64> {
    const PER_SECOND: i64 = 10_000_000;
    let ticks = cell.parse::<i64>().ok().or_else(|| Some(cell.parse::<f64>().ok()? as i64))?;
    let seconds_to_1970 = match ticks / PER_SECOND {
        10_000_000_000..20_000_000_000 => 11_644_473_600,
        60_000_000_000..70_000_000_000 => 62_135_596_800,
        _ => return None,
    };
    Some((ticks - seconds_to_1970 * PER_SECOND) as f64 / PER_SECOND as f64)
}

/// Seconds, or `1:23.4`.
fn seconds(cell: &str, commas_separate: bool) -> Result<f64, String> {
    cell.split(':').try_fold(0.0, |sum, part| Ok(sum * 60.0 + number(part, commas_separate)?))
}

pub(super) fn flag(cell: &str) -> Result<bool, String> {
    match cell.to_lowercase().as_str() {
        "true" | "1" | "1.0" | "yes" | "y" | "t" => Ok(true),
        "false" | "0" | "0.0" | "no" | "n" | "f" => Ok(false),
        _ => Err(format!("{cell:?} is not true or false")),
    }
}

/// Whether a cell is only the start of a number, a time or a flag, as a crash leaves a file's last.
pub(super) fn is_cut_short(cell: &str) -> bool {
    let cell = cell.trim().to_lowercase();
    let starts_flag = ["true", "false"].iter().any(|word| word.starts_with(&cell)) && flag(&cell).is_err();
    let unsigned = cell.trim_start_matches('-');
    let starts_non_finite = ["nan", "null", "infinity"].iter().any(|word| word.starts_with(unsigned));
    starts_flag
        || starts_non_finite
        || (seconds(&cell, false).is_err() && seconds(&(cell + "0"), false).is_ok())
}

/// Without the mark that keeps it from being a formula.
pub(super) fn text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(cell)
}

/// How data tools write a missing number.
pub(super) fn is_missing(cell: &str) -> bool {
    ["", "null", "nan", "na", "n/a", "#n/a", "none"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}
