//! Reading trace lines.
//!
//! A line as `export` writes it goes straight into an `Update`. Only one that does not is taken
//! apart, to be mended (`mend`) or to have its fault named (`blame`).

mod blame;
mod header;
mod mend;
mod syntax;

use botscope_trace::{BotUpdate, Header, Update};
pub(crate) use header::{LINES_VERSION, NO_HEADER};
use serde_json::Value;

use crate::{Axes, Error, ids::Ids, limits, text::Text};

/// Misspelt fields are looked for in this many frames, which hold every field that a game writes often.
const INSPECTED_FRAMES: u32 = 32;

#[derive(Default)]
pub(crate) struct Lines {
    ids: Ids,
    frames: u32,
    unknown_fields: Vec<String>,
}

impl Lines {
    pub fn open(text: &mut Text, first_line: &str) -> Result<(Self, Header, Axes), Error> {
        let mut lines = Self::default();
        let read = parse_header(first_line).and_then(|json| header::read(json, &mut lines.ids));
        let (header, axes) = read.map_err(|cause| text.error(cause))?;
        Ok((lines, header, axes))
    }

    pub fn next(&mut self, text: &mut Text) -> Result<Option<Update>, Error> {
        let Some(line) = text.next_filled(limits::LINE_BYTES)? else { return Ok(None) };
        syntax::check_nesting(&line).map_err(|cause| text.error(cause))?;
        self.frames = self.frames.saturating_add(1);
        let is_plain =
            self.frames > INSPECTED_FRAMES && !self.ids.has_invented() && !line.contains("\"behavior\"");
        if let Some(update) = is_plain.then(|| serde_json::from_str::<Update>(&line).ok()).flatten()
            && update.bots.iter().all(|bot| bot.pos.is_some() || bot.stale || bot.left)
        {
            update.bots.iter().for_each(|bot| self.ids.reserve(bot.id));
            return Ok(Some(update));
        }
        let line = syntax::quote_non_finite(&line);
        let mut json = match serde_json::from_str::<Value>(&line) {
            Err(_) if syntax::is_cut_short(&line) && (text.is_unended || is_last(text)?) => {
                text.warn_torn();
                return Ok(None);
            }
            parsed => parsed.map_err(|fault| text.error(blame::syntax(&line, &fault)))?,
        };
        let mut update = mend::frame(&mut json, &mut self.ids)
            .and_then(|()| blame::frame(&json))
            .map_err(|it| text.error(it))?;
        self.ids.introduce(&mut update.joined);
        if self.frames <= INSPECTED_FRAMES {
            self.warn_of_unknown_fields(&json, text);
        }
        Ok(Some(update))
    }

    fn warn_of_unknown_fields(&mut self, json: &Value, text: &mut Text) {
        let bots = json["bots"].as_array().into_iter().flatten();
        for field in
            blame::unknown_fields::<Update>(json).chain(bots.flat_map(blame::unknown_fields::<BotUpdate>))
        {
            if self.unknown_fields.len() < 16 && !self.unknown_fields.contains(field) {
                text.warn(format!("line {} has the unknown field {field:?}, which is left out", text.number));
                self.unknown_fields.push(field.clone());
            }
        }
    }
}

/// Whether only blank lines follow. It reads on, so the caller must stop either way.
fn is_last(text: &mut Text) -> Result<bool, Error> {
    let number = text.number;
    let is_last = text.next_filled(limits::LINE_BYTES)?.is_none();
    text.number = number;
    Ok(is_last)
}

fn parse_header(line: &str) -> Result<Value, String> {
    syntax::check_nesting(line)?;
    if syntax::quote_non_finite(line) != line {
        return Err("the header has a number that is NaN or infinite".into());
    }
    serde_json::from_str(line).map_err(|fault| blame::syntax(line, &fault))
}
