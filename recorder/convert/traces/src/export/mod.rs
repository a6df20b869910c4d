//! Writing a recording's frames in formats that other tools read.

mod parquet;
mod table;

use std::{
    io::{self, BufWriter, Write},
    sync::Arc,
};

use botscope_trace::{Frame, Header, Text, Update};
use serde::Serialize;
use table::{COLUMNS, Cell, Frames};

use crate::{Error, lines::LINES_VERSION, sheet::cells::FORMULA_STARTS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Trace lines, which hold everything.
    Lines,
    /// A row for each bot in each frame.
    Csv,
    /// The same rows, typed and compressed.
    Parquet,
}

pub fn export(header: &Header, frames: Frames, format: Format, out: impl Write + Send) -> Result<(), Error> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    match format {
        Format::Lines => write_lines(header, frames, &mut out)?,
        Format::Csv => write_csv(frames, &mut out)?,
        Format::Parquet => parquet::write(frames, &mut out)?,
    }
    Ok(out.flush()?)
}

fn write_lines(header: &Header, frames: Frames, out: &mut impl Write) -> Result<(), Error> {
    #[derive(Serialize)]
    struct FirstLine {
        botscope: u32,
        #[serde(flatten)]
        header: Header,
    }
    fn line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *out, value)?;
        out.write_all(b"\n")
    }

    // An import is a new recording, with an id of its own.
    let mut first = FirstLine { botscope: LINES_VERSION, header: header.clone() };
    first.header.id = Text::default();
    line(out, &first)?;
    let mut before: Option<Arc<Frame>> = None;
    for frame in frames {
        let frame = frame?;
        line(out, &Update::between(before.as_deref(), &frame, header))?;
        before = Some(frame);
    }
    Ok(())
}

fn write_csv(frames: Frames, out: &mut impl Write) -> Result<(), Error> {
    let unwrap_io = |fault: csv::Error| match fault.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    };
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(COLUMNS.map(|column| column.0)).map_err(unwrap_io)?;
    for frame in frames {
        let frame = frame?;
        for bot in frame.bots.iter().filter(|bot| bot.sampled) {
            let cells = COLUMNS.iter().map(|(_, cell)| match cell {
                Cell::Whole(get) => get(&frame, bot).map(|it| it.to_string()),
                Cell::Seconds(get) => Some(get(&frame).to_string()),
                Cell::Number(get) => get(bot).map(|it| it.to_string()),
                Cell::Flag(get) => get(bot).map(|it| it.to_string()),
                Cell::Text(get) => get(&frame, bot)
                    .map(|it| if it.starts_with(FORMULA_STARTS) { format!("'{it}") } else { it }),
            });
            writer.write_record(cells.map(Option::unwrap_or_default)).map_err(unwrap_io)?;
        }
    }
    Ok(writer.flush()?)
}
