//! A look at the first frames, for what a header leaves unsaid: whether the world is flat, and its scale.

use std::collections::HashMap;

use serde_json::Value;

use super::{level, syntax, vectors};
use crate::{
    Axes, Error, limits,
    text::Text,
    world::{Step, guess_scale},
};

/// The most lines that are looked at: of a file, and of a game that is being waited for.
const FILE_LINES: usize = 2000;
const FOLLOWED_LINES: usize = 120;

/// This many moves show a usual speed.
const ENOUGH_STEPS: usize = 60;

#[derive(Default)]
struct Foretaste {
    is_flat: Option<bool>,
    /// By the bot's id: when and where it was last seen.
    latest: HashMap<String, (f64, [f64; 2])>,
    steps: Vec<Step>,
}

/// Fills in `axes`, and leaves `text` where it was.
pub(super) fn settle(
    axes: &mut Axes,
    header: &Value,
    text: &mut Text,
    is_followed: bool,
) -> Result<(), Error> {
    let radius = header["bots"].as_array().into_iter().flatten().find_map(|bot| bot["radius"].as_f64());
    let radius = radius.filter(|radius| *radius > 0.0);
    let tile = level::tile_size(&header["tiles"]).map(|size| f64::from(size[0]));
    let tick_hz = header["tick_hz"].as_f64().unwrap_or(60.0);

    let mut seen = Foretaste { is_flat: axes.flat, ..Foretaste::default() };
    let needs_more = |seen: &Foretaste| {
        let lacks_scale = Axes { flat: seen.is_flat, ..*axes }.lacks_scale() && radius.or(tile).is_none();
        seen.is_flat.is_none() || (lacks_scale && seen.steps.len() < ENOUGH_STEPS)
    };
    if needs_more(&seen) {
        let mut lines_left = if is_followed { FOLLOWED_LINES } else { FILE_LINES };
        text.look_ahead(limits::LINE_BYTES, |line| {
            lines_left -= 1;
            let Some(frame) = seen.add(line, tick_hz) else { return false };
            // A game that is waited for is not held up for bots of which there is no sign.
            let has_sign =
                [header.get("bots"), frame.get("bots"), frame.get("phase")].iter().any(Option::is_some);
            lines_left > 0 && needs_more(&seen) && (has_sign || !is_followed || seen.is_flat.is_some())
        })?;
    }
    let has_flat_level = header.get("walls").or(header.get("tiles")).is_some();
    axes.flat = seen.is_flat.or(Some(has_flat_level));
    if axes.lacks_scale() {
        guess_scale(axes, radius, tile, &seen.steps, text);
    }
    Ok(())
}

impl Foretaste {
    /// `None` for a line that is at fault, which is told when it is read.
    fn add(&mut self, line: &str, tick_hz: f64) -> Option<Value> {
        syntax::check_size(line, limits::LINE_MEMORY).ok()?;
        let mut frame: Value = serde_json::from_str(&syntax::quote_non_finite(line)).ok()?;
        vectors::make_lists(&mut frame);
        let time = frame["time"].as_f64().or(frame["frame"].as_f64().map(|number| number / tick_hz));
        let list = |field: &str| frame[field].as_array().into_iter().flatten();
        if let Some(pos) = list("bots").chain(list("props")).find_map(|thing| thing["pos"].as_array()) {
            self.is_flat.get_or_insert(pos.len() == 2);
        }
        for bot in list("bots") {
            let place = bot["pos"][0].as_f64().zip(bot["pos"][1].as_f64());
            let Some((time, (x, y))) = time.zip(place) else { continue };
            if let Some((then, from)) = self.latest.insert(bot["id"].to_string(), (time, [x, y]))
                && from != [x, y]
            {
                self.steps.push(Step { length: (x - from[0]).hypot(y - from[1]), seconds: time - then });
            }
        }
        Some(frame)
    }
}
