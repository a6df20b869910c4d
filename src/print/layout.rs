//! The pieces that every report is laid out with.

use std::{
    fmt::Display,
    io::{Result, Write, stdout},
};

use botscope_diagnose::clock;

const WIDTH: usize = 110;

/// Rows of a long table that are shown before the rest are only counted.
pub const MOST_ROWS: usize = 20;

/// A label and its text, wrapped to hang under itself. A trace's text cannot steer the terminal.
pub fn field(out: &mut impl Write, label: &str, text: &str) -> Result<()> {
    let mut line = format!("  {label:<9}");
    let indent = line.chars().count();
    for word in text.split(|c: char| c == ' ' || c.is_control()) {
        if line.chars().count() > indent && line.chars().count() + 1 + word.chars().count() > WIDTH {
            writeln!(out, "{line}")?;
            line = " ".repeat(indent);
        }
        line = line + " " + word;
    }
    writeln!(out, "{line}")
}

pub fn match_clock(seconds: Option<f32>) -> String {
    seconds.map(|seconds| format!(", match clock {}", clock(seconds.into()))).unwrap_or_default()
}

/// The fields of one label, which is written once.
pub fn fields(out: &mut impl Write, label: &str, texts: impl IntoIterator<Item = String>) -> Result<()> {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels.zip(texts).try_for_each(|(label, text)| field(out, label, &text))
}

/// A trace's text on one line, with nothing that could steer the terminal.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The same for a message that may have several lines.
pub fn plain_lines(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

/// Prints a line of results.
pub fn line(text: impl Display) -> Result<()> {
    writeln!(stdout(), "{text}")
}

pub fn more(out: &mut impl Write, rows: usize) -> Result<()> {
    if rows > MOST_ROWS {
        writeln!(out, "and {} more, which the JSON lists", rows - MOST_ROWS)
    } else {
        Ok(())
    }
}
