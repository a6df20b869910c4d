use std::{io::Write, sync::Arc};

use botscope_trace::{Bot, Frame};
use parquet::{
    basic::Compression,
    data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, FloatType, Int64Type},
    errors::Result,
    file::{
        properties::WriterProperties,
        writer::{SerializedColumnWriter, SerializedFileWriter},
    },
    schema::parser::parse_message_type,
};

use super::table::{Cell, Column, Frames};
use crate::Error;

/// The cells of a row group are held in memory, and it ends at either of these.
const GROUP_ROWS: usize = 1 << 17;
const GROUP_TEXT_BYTES: usize = 64 << 20;

pub(super) fn write(columns: &[Column], frames: Frames, out: impl Write + Send) -> Result<(), Error> {
    let fields = columns.iter().map(|(name, cell)| match cell {
        Cell::Whole(_) => format!("optional int64 {name};"),
        Cell::Seconds(_) => format!("optional double {name};"),
        Cell::Number(_) => format!("optional float {name};"),
        Cell::Flag(_) => format!("optional boolean {name};"),
        Cell::Text(_) | Cell::Constant(_) => format!("optional binary {name} (STRING);"),
    });
    let schema = parse_message_type(&format!("message samples {{ {} }}", String::from_iter(fields)))?;
    let properties =
        WriterProperties::builder().set_compression(Compression::ZSTD(Default::default())).build();
    let mut writer = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties))?;

    let mut group = Group::new(columns);
    for frame in frames {
        let frame = frame?;
        for bot in frame.bots.iter().filter(|bot| bot.sampled) {
            group.add(&frame, bot);
            if group.rows >= GROUP_ROWS || group.text_bytes >= GROUP_TEXT_BYTES {
                std::mem::replace(&mut group, Group::new(columns)).write(&mut writer)?;
            }
        }
    }
    if group.rows > 0 {
        group.write(&mut writer)?;
    }
    writer.close()?;
    Ok(())
}

struct Group<'a> {
    columns: Vec<(&'a Cell, Values)>,
    rows: usize,
    text_bytes: usize,
}

/// The cells of one column. Only the list of its type is used.
#[derive(Default)]
struct Values {
    wholes: Vec<Option<i64>>,
    seconds: Vec<Option<f64>>,
    numbers: Vec<Option<f32>>,
    flags: Vec<Option<bool>>,
    texts: Vec<Option<ByteArray>>,
}

impl<'a> Group<'a> {
    fn new(columns: &'a [Column]) -> Self {
        Self {
            columns: columns.iter().map(|(_, cell)| (cell, Values::default())).collect(),
            rows: 0,
            text_bytes: 0,
        }
    }

    fn add(&mut self, frame: &Frame, bot: &Bot) {
        self.rows += 1;
        for (cell, values) in &mut self.columns {
            match cell {
                Cell::Whole(get) => values.wholes.push(get(frame, bot)),
                Cell::Seconds(get) => values.seconds.push(Some(get(frame))),
                Cell::Number(get) => values.numbers.push(get(bot)),
                Cell::Flag(get) => values.flags.push(get(bot)),
                Cell::Text(get) => {
                    let text = get(frame, bot).inspect(|text| self.text_bytes += text.len());
                    values.texts.push(text.map(|text| text.into_bytes().into()));
                }
                Cell::Constant(text) => values.texts.push(Some(text.as_str().into())),
            }
        }
    }

    fn write(self, writer: &mut SerializedFileWriter<impl Write + Send>) -> Result<()> {
        let mut group = writer.next_row_group()?;
        for (cell, values) in self.columns {
            let mut column = group.next_column()?.expect("the schema has each column");
            match cell {
                Cell::Whole(_) => fill::<Int64Type>(&mut column, values.wholes),
                Cell::Seconds(_) => fill::<DoubleType>(&mut column, values.seconds),
                Cell::Number(_) => fill::<FloatType>(&mut column, values.numbers),
                Cell::Flag(_) => fill::<BoolType>(&mut column, values.flags),
                Cell::Text(_) | Cell::Constant(_) => fill::<ByteArrayType>(&mut column, values.texts),
            }?;
            column.close()?;
        }
        group.close().map(drop)
    }
}

fn fill<T: DataType>(column: &mut SerializedColumnWriter, cells: Vec<Option<T::T>>) -> Result<()> {
    let is_present = Vec::from_iter(cells.iter().map(|cell| i16::from(cell.is_some())));
    let values = Vec::from_iter(cells.into_iter().flatten());
    column.typed::<T>().write_batch(&values, Some(&is_present), None).map(drop)
}
