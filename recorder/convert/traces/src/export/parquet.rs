use std::{io::Write, sync::Arc};

use botscope_trace::Frame;
use parquet::{
    basic::Compression,
    data_type::{BoolType, ByteArrayType, DataType, DoubleType, FloatType, Int64Type},
    errors::Result,
    file::{
        properties::WriterProperties,
        writer::{SerializedColumnWriter, SerializedFileWriter},
    },
    schema::parser::parse_message_type,
};

use super::table::{Cell, Column, Frames};
use crate::Error;

/// The frames of a row group are held in memory.
const GROUP_ROWS: usize = 1 << 17;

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

    let (mut group, mut rows) = (Vec::new(), 0);
    for frame in frames {
        let frame = frame?;
        rows += frame.bots.len().max(1);
        group.push(frame);
        if rows >= GROUP_ROWS {
            write_group(&mut writer, columns, &std::mem::take(&mut group))?;
            rows = 0;
        }
    }
    if !group.is_empty() {
        write_group(&mut writer, columns, &group)?;
    }
    writer.close()?;
    Ok(())
}

fn write_group(
    writer: &mut SerializedFileWriter<impl Write + Send>,
    columns: &[Column],
    frames: &[Arc<Frame>],
) -> Result<()> {
    let mut group = writer.next_row_group()?;
    for (_, cell) in columns {
        let mut column = group.next_column()?.expect("the schema has each column");
        let rows = frames
            .iter()
            .flat_map(|frame| frame.bots.iter().filter(|bot| bot.sampled).map(move |bot| (&**frame, bot)));
        match cell {
            Cell::Whole(get) => fill::<Int64Type>(&mut column, rows.map(|(frame, bot)| get(frame, bot))),
            Cell::Seconds(get) => fill::<DoubleType>(&mut column, rows.map(|(frame, _)| Some(get(frame)))),
            Cell::Number(get) => fill::<FloatType>(&mut column, rows.map(|(_, bot)| get(bot))),
            Cell::Flag(get) => fill::<BoolType>(&mut column, rows.map(|(_, bot)| get(bot))),
            Cell::Text(get) => fill::<ByteArrayType>(
                &mut column,
                rows.map(|(frame, bot)| Some(get(frame, bot)?.into_bytes().into())),
            ),
            Cell::Constant(text) => {
                fill::<ByteArrayType>(&mut column, rows.map(|_| Some(text.as_str().into())))
            }
        }?;
        column.close()?;
    }
    group.close().map(drop)
}

fn fill<T: DataType>(
    column: &mut SerializedColumnWriter,
    cells: impl Iterator<Item = Option<T::T>>,
) -> Result<()> {
    let mut is_present = Vec::new();
    let values: Vec<_> = cells.inspect(|cell| is_present.push(i16::from(cell.is_some()))).flatten().collect();
    column.typed::<T>().write_batch(&values, Some(&is_present), None).map(drop)
}
