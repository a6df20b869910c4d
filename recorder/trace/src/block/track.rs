//! Reading the numbers of one bot, or of the camera and clock, across the frames of a block.

use super::{columns::ColumnReader, predict::Related, rows::Layout};

/// The values of one field, in the rows of the block that have it.
pub(super) struct Channel<'a> {
    pub name: &'a str,
    /// Rising indices into the block's frames.
    rows: Vec<u32>,
    /// A column for each component, one after another, and each as long as `rows`.
    values: Vec<f32>,
}

pub(super) struct Track<'a> {
    pub channels: Vec<Channel<'a>>,
}

impl<'a> Track<'a> {
    /// Reads a track of a block of `frames` rows, or `None` if the block does not hold one.
    pub fn read(
        layouts: Vec<Layout<'a>>,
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
            let width = usize::from(width.max(1));
            let mut values = vec![0.0; width * rows.len()];
            for axis in 0..width {
                let related = match usize::from(columns.choice()?) {
                    0 => None,
                    back => {
                        let other = channels.iter().nth_back(back - 1).filter(|other| other.rows == rows)?;
                        Some(Related { values: other.column(axis)?, step })
                    }
                };
                columns.column(&mut values[axis * rows.len()..][..rows.len()], related)?;
            }
            channels.push(Channel { name, rows, values });
        }
        Some(Self { channels })
    }
}

impl Channel<'_> {
    /// Each row with its values, if the channel has `N` columns.
    pub fn values<const N: usize>(&self) -> impl Iterator<Item = (usize, [f32; N])> {
        let rows = if self.values.len() == N * self.rows.len() { &self.rows[..] } else { &[] };
        let row =
            move |(at, &row)| (row as usize, std::array::from_fn(|axis| self.values[axis * rows.len() + at]));
        rows.iter().enumerate().map(row)
    }

    fn column(&self, axis: usize) -> Option<&[f32]> {
        self.values.get(axis * self.rows.len()..(axis + 1) * self.rows.len())
    }
}
