//! Lossless coding of columns of `f32`.
//!
//! Each number is stored as its distance from a guess, counted in representable floats. That
//! distance's width in bits goes to one stream, which compresses well, and the bits below its
//! leading one go to another, which is noise.

use super::predict::{Predictor, Related};

/// Maps floats to integers in the same order, so that near floats have near integers.
fn rank(value: f32) -> i32 {
    flip_negative(value.to_bits() as i32)
}

fn flip_negative(bits: i32) -> i32 {
    bits ^ ((bits >> 31) & i32::MAX)
}

/// Stands for a value of exactly zero, which is far from every guess but the commonest by far.
const ZERO: u8 = 33;

/// The width and the zigzagged miss of each value's guess.
fn misses<'a>(
    predictor: Predictor,
    values: &'a [f32],
    related: Option<Related<'a>>,
) -> impl Iterator<Item = (u8, u32)> + 'a {
    values.iter().enumerate().map(move |(row, &value)| {
        let miss = rank(value).wrapping_sub(rank(predictor.guess(&values[..row], related)));
        let miss = ((miss << 1) ^ (miss >> 31)) as u32;
        if miss != 0 && value.to_bits() == 0 { (ZERO, 0) } else { ((32 - miss.leading_zeros()) as u8, miss) }
    })
}

/// The predictor that codes a column in the fewest bits, and about how many.
pub(super) fn best_predictor(values: &[f32], related: Option<Related<'_>>) -> (Predictor, u32) {
    let mut best = (Predictor::Constant, u32::MAX);
    for predictor in Predictor::ALL.into_iter().filter(|p| related.is_some() || !p.needs_related()) {
        let cost = |(width, _)| match width {
            0 => 0,
            ZERO => 4,
            width => u32::from(width) + 2,
        };
        let bits = misses(predictor, values, related).map(cost).sum();
        if bits < best.1 {
            best = (predictor, bits);
        }
        if bits <= 34 {
            break;
        }
    }
    best
}

#[derive(Default)]
pub(super) struct ColumnWriter {
    widths: Vec<u8>,
    bits: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl ColumnWriter {
    /// Stores a small number among the widths.
    pub fn choice(&mut self, choice: u8) {
        self.widths.push(choice);
    }

    pub fn column(&mut self, values: &[f32], related: Option<Related<'_>>, predictor: Predictor) {
        self.choice(predictor as u8);
        for (width, miss) in misses(predictor, values, related) {
            self.widths.push(width);
            if (2..ZERO).contains(&width) {
                let below = u32::from(width) - 1;
                self.pending |= u64::from(miss ^ (1 << below)) << self.pending_bits;
                self.pending_bits += below;
                while self.pending_bits >= 8 {
                    self.bits.push(self.pending as u8);
                    self.pending >>= 8;
                    self.pending_bits -= 8;
                }
            }
        }
    }

    /// The widths and the bits.
    pub fn finish(mut self) -> [Vec<u8>; 2] {
        if self.pending_bits > 0 {
            self.bits.push(self.pending as u8);
        }
        [self.widths, self.bits]
    }
}

pub(super) struct ColumnReader<'a> {
    widths: &'a [u8],
    bits: &'a [u8],
    pending: u64,
    pending_bits: u32,
}

impl<'a> ColumnReader<'a> {
    pub fn new(widths: &'a [u8], bits: &'a [u8]) -> Self {
        Self { widths, bits, pending: 0, pending_bits: 0 }
    }

    pub fn choice(&mut self) -> Option<u8> {
        self.widths.split_off_first().copied()
    }

    /// The next column, or `None` if the streams do not hold one of this length.
    pub fn column(&mut self, rows: usize, related: Option<Related<'_>>) -> Option<Vec<f32>> {
        let predictor = *Predictor::ALL.get(usize::from(self.choice()?))?;
        let widths = self.widths.split_off(..rows)?;
        let mut values = Vec::with_capacity(rows);
        for &width in widths {
            let miss = match width {
                0 | 1 => u32::from(width),
                2..ZERO => self.take_bits(u32::from(width) - 1)? | 1 << (width - 1),
                ZERO => {
                    values.push(0.0);
                    continue;
                }
                _ => return None,
            };
            let miss = (miss >> 1) as i32 ^ -((miss & 1) as i32);
            let rank = rank(predictor.guess(&values, related)).wrapping_add(miss);
            values.push(f32::from_bits(flip_negative(rank) as u32));
        }
        Some(values)
    }

    fn take_bits(&mut self, count: u32) -> Option<u32> {
        while self.pending_bits < count {
            self.pending |= u64::from(*self.bits.split_off_first()?) << self.pending_bits;
            self.pending_bits += 8;
        }
        let taken = self.pending & ((1 << count) - 1);
        self.pending >>= count;
        self.pending_bits -= count;
        Some(taken as u32)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn every_predictor_keeps_every_bit(rows in prop::collection::vec((any::<u32>(), any::<u32>(), 0..4), 0..40)) {
            let value = |&(bits, _, kind): &(u32, u32, i32)| [0.0, -0.0, 1.5, f32::from_bits(bits)][kind as usize];
            let values: Vec<f32> = rows.iter().map(value).collect();
            let other: Vec<f32> = rows.iter().map(|row| f32::from_bits(row.1)).collect();
            let related = Some(Related { values: &other, step: 1.0 / 60.0 });
            for predictor in Predictor::ALL {
                let mut writer = ColumnWriter::default();
                writer.column(&values, related, predictor);
                let [widths, bits] = writer.finish();
                let read = ColumnReader::new(&widths, &bits).column(values.len(), related).unwrap();
                let bits_of = |values: &[f32]| values.iter().map(|value| value.to_bits()).collect::<Vec<_>>();
                prop_assert_eq!(bits_of(&read), bits_of(&values));
            }
        }
    }
}
