//! The numbers of one bot, or of the camera and clock, across the frames of a block.

use serde::{Deserialize, Serialize};

use super::{
    columns::{ColumnReader, ColumnWriter, best_predictor},
    predict::Related,
};
use crate::Text;

/// The values of one field, in the rows of the block that have it.
pub(super) struct Channel {
    pub name: Text,
    /// Rising indices into the block's frames.
    pub rows: Vec<u32>,
    /// One column for each component, as long as `rows`.
    pub columns: Vec<Vec<f32>>,
}

/// What MessagePack holds of a channel: its name, its number of columns, and the lengths of the
/// alternating runs of rows without and with it.
#[derive(Serialize, Deserialize)]
pub(super) struct Layout(Text, u8, Vec<u32>);

#[derive(Default)]
pub(super) struct Track {
    pub channels: Vec<Channel>,
}

impl Track {
    pub fn push(&mut self, name: &str, row: u32, values: &[f32]) {
        let found = self.channels.iter().position(|channel| &*channel.name == name);
        let index = found.unwrap_or_else(|| {
            let columns = vec![Vec::new(); values.len()];
            self.channels.push(Channel { name: name.into(), rows: Vec::new(), columns });
            self.channels.len() - 1
        });
        let channel = &mut self.channels[index];
        channel.rows.push(row);
        channel.columns.iter_mut().zip(values).for_each(|(column, &value)| column.push(value));
    }

    /// Writes the columns, each predicted from the one that suits it best among those before it.
    pub fn write(mut self, out: &mut ColumnWriter, step: f32) -> Vec<Layout> {
        self.put_in_cheapest_order(step);
        for (index, channel) in self.channels.iter().enumerate() {
            for (axis, values) in channel.columns.iter().enumerate() {
                let mut best = (0, None, best_predictor(values, None));
                for back in 1..=index.min(MAX_BACK) {
                    let related = related(&self.channels[index - back], &channel.rows, axis, step);
                    if related.is_some() && best.2.1 > CHEAP_BITS {
                        let plan = best_predictor(values, related);
                        if plan.1 < best.2.1 {
                            best = (back, related, plan);
                        }
                    }
                }
                let (back, related, (predictor, _)) = best;
                out.choice(back as u8);
                out.column(values, related, predictor);
            }
        }
        self.channels.into_iter().map(Channel::into_layout).collect()
    }

    /// Games either integrate velocity into position or derive it from position. Whichever is the
    /// source goes first, and the other then costs almost nothing.
    fn put_in_cheapest_order(&mut self, step: f32) {
        let find = |name: &str| self.channels.iter().position(|channel| &*channel.name == name);
        let (Some(pos), Some(vel)) = (find("pos"), find("vel")) else { return };
        let bits = |first: &Channel, second: &Channel| -> u32 {
            let axis = |axis: usize| {
                let related = related(first, &second.rows, axis, step);
                best_predictor(&first.columns[axis], None).1
                    + best_predictor(&second.columns[axis], related).1
            };
            (0..3).map(axis).sum()
        };
        let (a, b) = (pos.min(vel), pos.max(vel));
        if bits(&self.channels[b], &self.channels[a]) < bits(&self.channels[a], &self.channels[b]) {
            self.channels.swap(a, b);
        }
    }

    /// Reads a track of a block of `frames` rows, or `None` if the block does not hold one.
    pub fn read(
        layouts: Vec<Layout>,
        columns: &mut ColumnReader<'_>,
        frames: u32,
        step: f32,
    ) -> Option<Self> {
        let mut channels: Vec<Channel> = Vec::with_capacity(layouts.len());
        for Layout(name, width, runs) in layouts {
            let (mut rows, mut row) = (Vec::new(), 0u32);
            for (index, &run) in runs.iter().enumerate() {
                let end = row.checked_add(run).filter(|&end| end <= frames)?;
                if index % 2 == 1 {
                    rows.extend(row..end);
                }
                row = end;
            }
            let read_column = |axis| {
                let related = match usize::from(columns.choice()?) {
                    0 => None,
                    back => Some(related(&channels[channels.len().checked_sub(back)?], &rows, axis, step)?),
                };
                columns.column(rows.len(), related)
            };
            let columns = (0..usize::from(width.max(1))).map(read_column).collect::<Option<_>>()?;
            channels.push(Channel { name, rows, columns });
        }
        Some(Self { channels })
    }
}

/// How many channels back the writer looks for a related column.
const MAX_BACK: usize = 4;

/// A column that costs no more than this is not worth a search.
const CHEAP_BITS: u32 = 64;

fn related<'a>(other: &'a Channel, rows: &[u32], axis: usize, step: f32) -> Option<Related<'a>> {
    other.columns.get(axis).filter(|_| other.rows == rows).map(|values| Related { values, step })
}

impl Channel {
    /// Each row with its values, if the channel has `N` columns.
    pub fn values<const N: usize>(&self) -> impl Iterator<Item = (usize, [f32; N])> {
        let rows = if self.columns.len() == N { &self.rows[..] } else { &[] };
        rows.iter()
            .enumerate()
            .map(|(at, &row)| (row as usize, std::array::from_fn(|axis| self.columns[axis][at])))
    }

    fn into_layout(self) -> Layout {
        let (mut runs, mut next) = (Vec::new(), 0);
        for run in self.rows.chunk_by(|a, b| a + 1 == *b) {
            runs.extend([run[0] - next, run.len() as u32]);
            next = run[0] + run.len() as u32;
        }
        Layout(self.name, self.columns.len() as u8, runs)
    }
}
