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

/// How to code a column.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    predictor: Predictor,
    /// About how many it takes.
    pub bits: u32,
}

/// The first value's bits. A column that costs no more is not worth a search.
const CHEAP_BITS: u32 = 34;

#[derive(Default)]
pub(super) struct ColumnWriter {
    widths: Vec<u8>,
    bits: Vec<u8>,
    pending: u64,
    pending_bits: u32,
    /// Of the predictor that was tried last.
    guesses: Vec<f32>,
}

impl ColumnWriter {
    /// The best plan that needs no other column.
    pub fn plan_alone(&mut self, values: &[f32]) -> Plan {
        if is_steady(values) {
            return Plan { predictor: Predictor::Constant, bits: CHEAP_BITS };
        }
        let worst = Plan { predictor: Predictor::Constant, bits: u32::MAX };
        self.better_plan(worst, &Predictor::ALONE, values, None).unwrap_or(worst)
    }

    /// The best of these predictors, if it beats the plan so far.
    pub fn better_plan(
        &mut self,
        so_far: Plan,
        predictors: &[Predictor],
        values: &[f32],
        related: Option<Related<'_>>,
    ) -> Option<Plan> {
        let mut best = so_far;
        for &predictor in predictors {
            if best.bits <= CHEAP_BITS {
                break;
            }
            predictor.guess_all(values, related, &mut self.guesses);
            let bits = values.iter().zip(&self.guesses).map(|(&value, &guess)| cost(value, guess)).sum();
            if bits < best.bits {
                best = Plan { predictor, bits };
            }
        }
        (best.bits < so_far.bits).then_some(best)
    }

    /// Stores a small number among the widths.
    pub fn choice(&mut self, choice: u8) {
        self.widths.push(choice);
    }

    pub fn column(&mut self, values: &[f32], related: Option<Related<'_>>, Plan { predictor, .. }: Plan) {
        self.choice(predictor as u8);
        let start = self.widths.len();
        self.widths.resize(start + values.len(), 0);
        let is_steady = predictor == Predictor::Constant && is_steady(values);
        let values = if is_steady { &values[..values.len().min(1)] } else { values };
        predictor.guess_all(values, related, &mut self.guesses);

        let (mut pending, mut pending_bits) = (self.pending, self.pending_bits);
        for ((&value, &guess), width) in values.iter().zip(&self.guesses).zip(&mut self.widths[start..]) {
            let miss = rank(value).wrapping_sub(rank(guess));
            if miss != 0 && value.to_bits() == 0 {
                *width = ZERO;
                continue;
            }
            let zigzag = ((miss << 1) ^ (miss >> 31)) as u32;
            let below = (zigzag | 1).ilog2();
            *width = below as u8 + u8::from(zigzag != 0);
            pending |= u64::from(zigzag & !(1 << below)) << pending_bits;
            pending_bits += below;
            if pending_bits >= 32 {
                self.bits.extend_from_slice(&(pending as u32).to_le_bytes());
                (pending, pending_bits) = (pending >> 32, pending_bits - 32);
            }
        }
        (self.pending, self.pending_bits) = (pending, pending_bits);
    }

    /// The widths and the bits.
    pub fn finish(mut self) -> [Vec<u8>; 2] {
        self.bits.extend_from_slice(&self.pending.to_le_bytes()[..self.pending_bits.div_ceil(8) as usize]);
        [self.widths, self.bits]
    }
}

fn is_steady(values: &[f32]) -> bool {
    values.windows(2).fold(0, |differing, pair| differing | (pair[0].to_bits() ^ pair[1].to_bits())) == 0
}

/// About how many bits a value takes, with its width. A float's exponent gives that width, and unlike
/// counting zeros, converting to a float is done several at a time on every processor.
#[inline]
fn cost(value: f32, guess: f32) -> u32 {
    let miss = rank(value).wrapping_sub(rank(guess));
    let exponent = ((miss as f32).to_bits() >> 23) & 0xff;
    match (miss, value.to_bits()) {
        (0, _) => 0,
        (_, 0) => 4,
        _ => exponent - 123,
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

    /// Fills in the next column, or gives `None` if the streams do not hold one of this length.
    pub fn column(&mut self, values: &mut [f32], related: Option<Related<'_>>) -> Option<()> {
        let predictor = *Predictor::ALL.get(usize::from(self.choice()?))?;
        let widths = self.widths.split_off(..values.len())?;
        let is_steady = predictor == Predictor::Constant && widths.iter().skip(1).all(|&width| width == 0);
        let coded = if is_steady { &widths[..widths.len().min(1)] } else { widths };
        for (row, &width) in coded.iter().enumerate() {
            let miss = match width {
                0 | 1 => u32::from(width),
                2..ZERO => self.take_bits(u32::from(width) - 1)? | 1 << (width - 1),
                ZERO => {
                    values[row] = 0.0;
                    continue;
                }
                _ => return None,
            };
            let miss = (miss >> 1) as i32 ^ -((miss & 1) as i32);
            let rank = rank(predictor.guess(&values[..row], related)).wrapping_add(miss);
            values[row] = f32::from_bits(flip_negative(rank) as u32);
        }
        if is_steady && let [first, rest @ ..] = values {
            rest.fill(*first);
        }
        Some(())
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
                writer.column(&values, related, Plan { predictor, bits: 0 });
                let [widths, bits] = writer.finish();
                let mut read = vec![1.0; values.len()];
                ColumnReader::new(&widths, &bits).column(&mut read, related).unwrap();
                let bits_of = |values: &[f32]| values.iter().map(|value| value.to_bits()).collect::<Vec<_>>();
                prop_assert_eq!(bits_of(&read), bits_of(&values));
            }
        }
    }
}
