//! Writing a recording's frames in formats that other tools read.

mod game;
mod parquet;
mod table;

use std::{
    io::{self, BufWriter, Write},
    sync::Arc,
};

use botscope_trace::{Coordinates, Frame, Header, Text, Update};
use serde::Serialize;
use table::{Cell, Column, Frames};

use crate::{
    Error,
    lines::{Declared, LINES_VERSION, narrow},
    sheet::cells::FORMULA_STARTS,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Trace lines, which hold everything.
    Lines,
    /// A row for each bot in each frame.
    Csv,
    /// The same rows, typed and compressed.
    Parquet,
}

/// Writes right-handed metres with y up, and radians.
pub fn export(header: &Header, frames: Frames, format: Format, out: impl Write + Send) -> Result<(), Error> {
    write(header, frames, None, format, out)
}

/// Writes the axes and units that the recording came in.
pub fn export_in_game_coordinates(
    header: &Header,
    frames: Frames,
    format: Format,
    out: impl Write + Send,
) -> Result<(), Error> {
    let (theirs, mut frames) = game::in_game_coordinates(header, frames);
    write(&theirs, &mut frames, header.coordinates, format, out)
}

/// `game` is what the header and frames are in, unless that is our coordinates.
fn write(
    header: &Header,
    frames: Frames,
    game: Option<Coordinates>,
    format: Format,
    out: impl Write + Send,
) -> Result<(), Error> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let columns = table::columns(game);
    match format {
        Format::Lines => write_lines(header, frames, game, &mut out)?,
        Format::Csv => write_csv(&columns, frames, &mut out)?,
        Format::Parquet => parquet::write(&columns, frames, &mut out)?,
    }
    Ok(out.flush()?)
}

fn write_lines(
    header: &Header,
    frames: Frames,
    game: Option<Coordinates>,
    out: &mut impl Write,
) -> Result<(), Error> {
    #[derive(Serialize)]
    struct FirstLine {
        botscope: u32,
        #[serde(flatten)]
        declared: Option<Declared>,
        #[serde(flatten)]
        header: Header,
    }
    let is_flat = game.is_some_and(|game| game.is_flat());

    // An import is a new recording, with an id of its own.
    let mut first = FirstLine {
        botscope: LINES_VERSION,
        declared: game.as_ref().map(Declared::of),
        header: header.clone(),
    };
    first.header.id = Text::default();
    write_line(&first, is_flat, out)?;
    let mut before: Option<Arc<Frame>> = None;
    for frame in frames {
        let frame = frame?;
        write_line(&Update::between(before.as_deref(), &frame, header), is_flat, out)?;
        before = Some(frame);
    }
    Ok(())
}

fn write_line(line: &impl Serialize, is_flat: bool, out: &mut impl Write) -> io::Result<()> {
    if is_flat {
        // By way of text, since a `Value` would give each `f32` the digits of an `f64`.
        let mut json = serde_json::from_slice(&serde_json::to_vec(line)?)?;
        narrow(&mut json);
        serde_json::to_writer(&mut *out, &json)?;
    } else {
        serde_json::to_writer(&mut *out, line)?;
    }
    out.write_all(b"\n")
}

fn write_csv(columns: &[Column], frames: Frames, out: &mut impl Write) -> Result<(), Error> {
    let unwrap_io = |fault: csv::Error| match fault.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    };
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(columns.iter().map(|column| column.0)).map_err(unwrap_io)?;
    for frame in frames {
        let frame = frame?;
        for bot in frame.bots.iter().filter(|bot| bot.sampled) {
            let cells = columns.iter().map(|(_, cell)| match cell {
                Cell::Whole(get) => get(&frame, bot).map(|it| it.to_string()),
                Cell::Seconds(get) => Some(get(&frame).to_string()),
                // Without its sign, NaN would be read as a sample that was not taken.
                Cell::Number(get) => {
                    get(bot).map(|it| if it.is_nan() { "-NaN".into() } else { it.to_string() })
                }
                Cell::Constant(text) => Some(text.clone()),
                Cell::Flag(get) => get(bot).map(|it| it.to_string()),
                Cell::Text(get) => get(&frame, bot)
                    .map(|it| if it.starts_with(FORMULA_STARTS) { format!("'{it}") } else { it }),
            });
            writer.write_record(cells.map(Option::unwrap_or_default)).map_err(unwrap_io)?;
        }
    }
    Ok(writer.flush()?)
}
