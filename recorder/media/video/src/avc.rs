//! The framing of H.264: its units, and the parameter sets that its pictures refer to.

use crate::{Error, Result};

const SLICE: u8 = 1;
/// Of an IDR picture: nothing after it refers to anything before it.
const FRESH_SLICE: u8 = 5;
const SEQUENCE_SET: u8 = 7;
const PICTURE_SET: u8 = 8;
/// Baseline, Main and High, all of which a player of our High profile can decode.
const PLAIN_PROFILES: [u8; 3] = [66, 77, 100];
const LAST_ID: u32 = 31;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ParameterSets {
    sequences: Vec<Vec<u8>>,
    pictures: Vec<Vec<u8>>,
}

impl ParameterSets {
    /// From an encoder's byte stream.
    pub fn of_headers(headers: &[u8]) -> Result<Self> {
        let units = stream_units(headers);
        let first = |wanted| units.iter().find(|unit| kind(unit) == wanted && unit.len() > 3);
        match (first(SEQUENCE_SET), first(PICTURE_SET)) {
            (Some(sequence), Some(picture)) => {
                Ok(Self { sequences: vec![sequence.to_vec()], pictures: vec![picture.to_vec()] })
            }
            _ => Err(Error::Missing("H.264 encoder that gives its parameter sets")),
        }
    }

    /// From a file's `avcC` record. `None` unless its pictures could go into our files as they are.
    pub fn of_record(record: &[u8]) -> Option<Self> {
        let [1, _, _, _, length_size, rest @ ..] = record else { return None };
        let mut rest = rest;
        let sets = Self { sequences: take_sets(&mut rest)?, pictures: take_sets(&mut rest)? };
        let is_plain = |set: &Vec<u8>| set.len() > 4 && PLAIN_PROFILES.contains(&set[1]);
        (length_size & 3 == 3 && sets.sequences.iter().all(is_plain)).then_some(sets)
    }

    /// The `avcC` record of ISO 14496-15.
    pub fn record(&self) -> Vec<u8> {
        let level = self.sequences.iter().map(|set| set[3]).max().unwrap_or_default();
        let mut record = vec![1, self.sequences[0][1], self.sequences[0][2], level, 0xff];
        for (reserved, sets) in [(0xe0, &self.sequences), (0, &self.pictures)] {
            record.push(reserved | sets.len() as u8);
            for set in sets {
                record.extend_from_slice(&(set.len() as u16).to_be_bytes());
                record.extend_from_slice(set);
            }
        }
        // High profile adds: 4:2:0, eight bits of luma, eight of chroma, and no extensions.
        record.extend_from_slice(&[0xfd, 0xf8, 0xf8, 0]);
        record
    }

    /// As units of a packet.
    pub fn stored(&self) -> Vec<u8> {
        length_prefixed(self.sequences.iter().chain(&self.pictures).map(Vec::as_slice))
    }

    /// An id that none of these has, so that another encoder's sets can lie beside them.
    pub fn free_id(&self) -> Option<u32> {
        let sequences = self.sequences.iter().map(|set| leading_number(&set[4..]));
        let pictures = self.pictures.iter().map(|set| leading_number(set.get(1..)?));
        let taken: Vec<u32> = sequences.chain(pictures).collect::<Option<_>>()?;
        (0..=LAST_ID).find(|id| !taken.contains(id)).filter(|_| taken.len() < LAST_ID as usize)
    }

    pub fn joined(&self, other: &Self) -> Self {
        Self {
            sequences: [&self.sequences[..], &other.sequences].concat(),
            pictures: [&self.pictures[..], &other.pictures].concat(),
        }
    }

    /// The slices of a stored picture. `None` if it is torn, brings other sets than these, or is to start
    /// a run and depends on earlier pictures.
    pub fn slices_of(&self, stored: &[u8], starts_a_run: bool) -> Option<Vec<u8>> {
        let units = stored_units(stored)?;
        let is_sound = |unit: &&[u8]| match kind(unit) {
            SEQUENCE_SET => self.sequences.iter().any(|set| set == unit),
            PICTURE_SET => self.pictures.iter().any(|set| set == unit),
            SLICE => !starts_a_run,
            _ => true,
        };
        let is_copyable = units.iter().all(is_sound) && units.iter().any(|unit| is_slice(unit));
        is_copyable.then(|| length_prefixed(units.into_iter().filter(|unit| is_slice(unit))))
    }
}

/// The slices of a picture in an encoder's byte stream, as an MP4 stores them.
pub(crate) fn slices_of_stream(stream: &[u8]) -> Vec<u8> {
    length_prefixed(stream_units(stream).into_iter().filter(|unit| is_slice(unit)))
}

fn kind(unit: &[u8]) -> u8 {
    unit.first().map_or(0, |header| header & 31)
}

fn is_slice(unit: &[u8]) -> bool {
    matches!(kind(unit), SLICE | FRESH_SLICE)
}

/// Each follows the start code `00 00 01`.
fn stream_units(stream: &[u8]) -> Vec<&[u8]> {
    let starts: Vec<_> = memchr::memmem::find_iter(stream, &[0, 0, 1]).collect();
    let ends = starts.iter().copied().skip(1).chain([stream.len()]);
    let padded = starts.iter().zip(ends).map(|(start, end)| &stream[start + 3..end]);
    // A longer start code leaves a zero at the end of the unit before.
    padded.filter_map(|unit| Some(&unit[..=unit.iter().rposition(|&byte| byte != 0)?])).collect()
}

/// Each follows its length in four bytes.
fn stored_units(mut stored: &[u8]) -> Option<Vec<&[u8]>> {
    let mut units = Vec::new();
    while !stored.is_empty() {
        let (length, rest) = stored.split_first_chunk()?;
        let (unit, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        units.push(unit);
        stored = rest;
    }
    Some(units)
}

fn length_prefixed<'a>(units: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut stored = Vec::new();
    for unit in units {
        stored.extend_from_slice(&(unit.len() as u32).to_be_bytes());
        stored.extend_from_slice(unit);
    }
    stored
}

/// A count, and then each set after its length in two bytes. There is at least one.
fn take_sets(record: &mut &[u8]) -> Option<Vec<Vec<u8>>> {
    let count = record.split_off_first()? & 31;
    let mut sets = Vec::new();
    for _ in 0..count {
        let (length, rest) = record.split_first_chunk()?;
        let (set, rest) = rest.split_at_checked(u16::from_be_bytes(*length).into())?;
        sets.push(set.to_vec());
        *record = rest;
    }
    (count > 0).then_some(sets)
}

/// The Exp-Golomb number that `bytes` start with.
fn leading_number(bytes: &[u8]) -> Option<u32> {
    let bits = u32::from_be_bytes(std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0)));
    let length = 2 * bits.leading_zeros() + 1;
    Some((bits >> u32::BITS.checked_sub(length)?) - 1)
}
