//! What is done to a line's text before it is parsed as JSON.

use crate::{limits, non_finite};

/// Each byte that is not part of a string, after its offset.
fn outside_strings(line: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut in_string, mut is_escaped) = (false, false);
    line.bytes().enumerate().filter(move |&(_, byte)| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => in_string = !in_string,
            _ => return !in_string,
        }
        false
    })
}

/// About what parsing allocates for a value in a list that has grown, for a short list, and for a small object.
const VALUE_BYTES: usize = 48;
const LIST_BYTES: usize = 48;
const OBJECT_BYTES: usize = 640;

/// Whether a line is too short to take this many bytes of memory, whatever it holds.
pub(super) fn is_surely_within(line: &str, memory: usize) -> bool {
    line.len() <= memory / OBJECT_BYTES
}

/// Refuses a line that would overflow the stack, or take more than `memory` bytes, if it were parsed.
pub(super) fn check_size(line: &str, memory: usize) -> Result<(), String> {
    let (mut depth, mut bytes) = (0_usize, 0);
    for (_, byte) in outside_strings(line) {
        match byte {
            b'[' => (depth, bytes) = (depth + 1, bytes + LIST_BYTES),
            b'{' => (depth, bytes) = (depth + 1, bytes + OBJECT_BYTES),
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => bytes += VALUE_BYTES,
            _ => continue,
        }
        if depth > limits::NESTING {
            return Err(format!(
                "its lists and objects are nested deeper than the limit of {}",
                limits::NESTING
            ));
        }
        if bytes > memory {
            return Err(format!("its values would take more memory than the limit of {} MiB", memory >> 20));
        }
    }
    Ok(())
}

/// Makes JSON of a line with a bare `NaN` or `inf` in it, by putting those in quotes.
pub(super) fn quote_non_finite(line: &str) -> String {
    let mut quoted = String::with_capacity(line.len());
    let mut start = 0;
    for (end, mark) in outside_strings(line).filter(|&(_, byte)| is_punctuation(byte.into())) {
        let word = &line[start..end];
        match non_finite::parse(word.trim()) {
            Some(number) => quoted += &format!("\"{number}\""),
            None => quoted += word,
        }
        quoted.push(mark.into());
        start = end + 1;
    }
    quoted + &line[start..]
}

/// Whether a line is sound as far as it goes, and stops too soon: perhaps in the middle of `NaN`.
pub(super) fn is_cut_short(line: &str) -> bool {
    let ends_too_soon =
        |text: &str| serde_json::from_str::<serde_json::Value>(text).is_err_and(|it| it.is_eof());
    let whole_words = line.trim_end_matches(|c| !is_punctuation(c));
    ends_too_soon(line) || (!whole_words.is_empty() && ends_too_soon(whole_words))
}

fn is_punctuation(c: char) -> bool {
    matches!(c, '[' | ']' | '{' | '}' | ',' | ':')
}
