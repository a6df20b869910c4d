//! Reading trace lines.
//!
//! A line in a usual form goes straight into an `Update` (`quick`). Only one that does not is taken
//! apart, to be mended (`mend`) or to have its fault named (`blame`).

mod blame;
mod flat;
mod foretaste;
mod header;
mod level;
mod mend;
mod props;
mod quick;
mod syntax;
mod vectors;

use botscope_trace::{BotUpdate, Coordinates, Header, Update};
pub(crate) use flat::narrow;
pub(crate) use header::{
    Declared, LINES_VERSION, NO_HEADER, axes as declared_axes, faults as declared_faults,
};
use level::Level;
use props::Props;
use serde_json::Value;

use crate::{Axes, Error, Options, ids::Ids, limits, text::Text};

/// Misspelt fields are looked for in this many frames, which hold every field that a game writes often.
const INSPECTED_FRAMES: u32 = 32;

pub(crate) struct Lines {
    game: Coordinates,
    level: Level,
    ids: Ids,
    props: Props,
    frames: u32,
    unknown_fields: Vec<String>,
}

impl Lines {
    /// The header is in the game's coordinates, and lacks what [`add_level`](Self::add_level) adds.
    pub fn open(text: &mut Text, first_line: &str, options: &Options) -> Result<(Self, Header, Axes), Error> {
        let mut json =
            parse_header(first_line).and_then(header::accept).map_err(|cause| text.error(cause))?;
        vectors::make_lists(&mut json);
        let declared = header::axes(&json).map_err(|cause| text.error(cause))?;
        header::faults(&json).for_each(|cause| text.warn(format!("{cause}, and is left out")));
        let mut axes = options.axes.with_preset().or(declared.with_preset());
        foretaste::settle(&mut axes, &json, text, options.is_followed)?;

        let mut lines = Self {
            game: axes.coordinates(),
            level: Level::take_from(&mut json),
            ids: Ids::default(),
            props: Props::default(),
            frames: 0,
            unknown_fields: Vec::new(),
        };
        let header = lines.read_header(json).map_err(|cause| text.error(cause))?;
        Ok((lines, header, axes))
    }

    fn read_header(&mut self, mut json: Value) -> Result<Header, String> {
        if self.game.is_flat() {
            flat::widen(&mut json, &self.game);
        }
        mend::header(&mut json, &mut self.ids)?;
        self.props.mend_header(&mut json, &self.game)?;
        let mut header: Header = blame::object(&json, "the header")?;
        self.ids.introduce(&mut header.bots);
        Ok(header)
    }

    /// Adds the walls, tiles and picture to the header, once that is in our coordinates.
    pub fn add_level(&mut self, header: &mut Header, options: &Options) -> Result<(), String> {
        std::mem::take(&mut self.level).add_to(header, &self.game, options)
    }

    fn read_frame(&mut self, json: &mut Value) -> Result<Update, String> {
        vectors::make_lists(json);
        if self.game.is_flat() {
            flat::widen(json, &self.game);
        }
        mend::frame(json, &mut self.ids)?;
        self.props.mend_frame(json, &self.game)?;
        let mut update =
            blame::frame(json).map_err(|cause| match cause.ends_with("list of 2, expected [x, y, z]") {
                true => cause + "; a flat world's header says \"flat\": true",
                false => cause,
            })?;
        self.ids.introduce(&mut update.joined);
        update.props.splice(..0, self.props.placed.drain(..));
        Ok(update)
    }

    pub fn next(&mut self, text: &mut Text) -> Result<Option<Update>, Error> {
        let Some(line) = text.next_filled(limits::LINE_BYTES)? else { return Ok(None) };
        self.frames = self.frames.saturating_add(1);
        let is_inspected = self.frames <= INSPECTED_FRAMES;
        if !syntax::is_surely_within(&line, limits::LINE_MEMORY) {
            syntax::check_size(&line, limits::LINE_MEMORY).map_err(|cause| text.error(cause))?;
        }
        if !is_inspected && let Some(update) = quick::frame(&line, &self.game, &self.ids, &self.props.ids) {
            self.ids.reserve_all(update.bots.iter().map(|bot| bot.id));
            self.props.ids.reserve_all(update.props.iter().map(|prop| prop.id.0.into()));
            return Ok(Some(update));
        }
        syntax::check_size(&line, limits::LINE_MEMORY).map_err(|cause| text.error(cause))?;
        let line = syntax::quote_non_finite(&line);
        let mut json = match serde_json::from_str::<Value>(&line) {
            Err(_) if syntax::is_cut_short(&line) && (text.is_unended || is_last(text)?) => {
                text.warn_torn();
                return Ok(None);
            }
            parsed => parsed.map_err(|fault| text.error(blame::syntax(&line, &fault)))?,
        };
        let update = self.read_frame(&mut json).map_err(|cause| text.error(cause))?;
        if is_inspected {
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
    syntax::check_size(line, limits::HEADER_LINE_MEMORY)?;
    if syntax::quote_non_finite(line) != line {
        return Err("the header has a number that is NaN or infinite".into());
    }
    serde_json::from_str(line).map_err(|fault| blame::syntax(line, &fault))
}
