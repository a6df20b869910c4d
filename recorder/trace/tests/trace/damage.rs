//! Torn, corrupt and foreign files.

use std::sync::Arc;

use botscope_trace::{block::BlockKind, *};
use proptest::prelude::*;
use tempfile::TempDir;

use crate::sample;

#[test]
fn a_trace_cut_at_any_byte_keeps_every_whole_block() {
    let (folder, bytes, expected) = (TempDir::new().unwrap(), sample::trace_bytes(60), sample::expected(60));
    let blocks = sample::blocks(&bytes);
    for length in 0..=bytes.len() {
        let opened = sample::open_bytes(&folder, &bytes[..length]);
        if length < blocks[0].bytes as usize {
            assert!(matches!(opened, Err(Error::NoHeader(_))));
            continue;
        }
        let whole =
            blocks.iter().filter(|info| info.kind == BlockKind::Frames && info.end() <= length as u64);
        let reader = opened.unwrap();
        assert_eq!(sample::read_all(&reader), expected[..whole.count() * 20]);
        assert_eq!((reader.is_complete(), reader.gaps()), (length == bytes.len(), vec![]));
    }
}

#[derive(Clone, Debug)]
enum Harm {
    Flip(u8),
    Zero(usize),
    Remove(usize),
}

fn harm() -> impl Strategy<Value = Harm> {
    prop_oneof![
        (1..=255u8).prop_map(Harm::Flip),
        (16..400usize).prop_map(Harm::Zero),
        (1..50usize).prop_map(Harm::Remove)
    ]
}

proptest! {
    #![proptest_config(sample::seeded(400))]

    #[test]
    fn damage_costs_its_own_block_and_is_reported(which in 0..8usize, at: prop::sample::Index, harm in harm()) {
        let (folder, mut bytes) = (TempDir::new().unwrap(), sample::trace_bytes(100));
        let (sound, block) = (bytes.clone(), sample::blocks(&bytes)[which]);
        let (at, end) = (block.offset as usize + at.index(block.bytes as usize - 50), block.end() as usize);
        match harm {
            Harm::Flip(bits) => bytes[at] ^= bits,
            Harm::Zero(count) => bytes[at..end.min(at + count)].fill(0),
            Harm::Remove(count) => drop(bytes.drain(at..at + count)),
        }
        prop_assume!(bytes != sound);

        let reader = sample::open_bytes(&folder, &bytes).unwrap();
        let lost = (block.kind == BlockKind::Frames).then_some(block.first_frame.0..block.last_frame.0 + 1);
        let gaps: Vec<_> = reader.gaps().iter().map(|gap| gap.from.0..gap.to.0).collect();
        prop_assert_eq!(gaps, Vec::from_iter(lost.clone()));
        prop_assert_eq!(reader.level_lost(), block.kind == BlockKind::Header);
        prop_assert_eq!(reader.is_complete(), block.kind != BlockKind::End);

        let (mut expected, mut read) = (sample::expected(100), sample::read_all(&reader));
        expected.retain(|frame| lost.as_ref().is_none_or(|lost| !lost.contains(&frame.number.0)));
        for frame in &mut read {
            let follows_loss = lost.as_ref().is_some_and(|lost| lost.end == frame.number.0);
            prop_assert_eq!(Arc::make_mut(frame).gap.take().is_some(), follows_loss);
        }
        prop_assert_eq!(read, expected);
    }

    /// Checksums stop accidents; this is what a faulty writer could leave behind them.
    #[test]
    fn a_wrong_payload_with_right_checksums_never_panics(at: prop::sample::Index, byte: u8) {
        let bytes = sample::trace_bytes(20);
        let info = sample::blocks(&bytes)[2];
        let block = &bytes[info.offset as usize..info.end() as usize];
        let mut raw = zstd::decode_all(&block[60..]).unwrap();
        *at.get_mut(&mut raw) = byte;
        let block = reseal(&block[..60], &zstd::bulk::compress(&raw, 1).unwrap());
        match block::decode_frames(&Arc::new(sample::header()), &info, &block) {
            Ok(frames) => prop_assert_eq!(frames.len(), 20),
            Err(error) => prop_assert!(matches!(error, Error::BadBlock { .. }), "{}", error),
        }
    }
}

/// A block with this head and payload, and its length and checksums put right.
fn reseal(head: &[u8], payload: &[u8]) -> Vec<u8> {
    let mut block = [head, payload].concat();
    block[8..12].copy_from_slice(&(60 + payload.len() as u32).to_le_bytes());
    block[52..56].copy_from_slice(&crc32fast::hash(payload).to_le_bytes());
    let head_crc = crc32fast::hash(&block[..56]);
    block[56..60].copy_from_slice(&head_crc.to_le_bytes());
    block
}

fn open_with_changed_head(change: impl Fn(&mut [u8])) -> Error {
    let mut bytes = sample::trace_bytes(1);
    let end = sample::blocks(&bytes)[0].end() as usize;
    change(&mut bytes);
    sample::open_bytes(&TempDir::new().unwrap(), &reseal(&bytes[..60], &bytes[60..end])).unwrap_err()
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let refusal = open_with_changed_head(|head| head[4] = 2).to_string();
    assert_eq!(
        refusal,
        "this trace has format version 2, and this Botscope reads up to version 1; update Botscope"
    );
}

#[test]
fn a_block_that_claims_to_be_huge_is_refused_unread() {
    let refusal = open_with_changed_head(|head| head[12..16].fill(0xff)).to_string();
    assert!(refusal.ends_with("it unpacks to 4294967295 bytes, and the limit is 268435456"), "{refusal}");
}

/// Four bytes of MessagePack stand for a map of hundreds.
#[test]
fn a_small_block_that_would_fill_the_memory_is_refused_with_the_limit() {
    let bytes = sample::trace_bytes(1);
    let info = sample::blocks(&bytes)[2];
    let mut raw = b"\x81\xa5notes\x91\x81\xa6events\x91\x81\xa5value\xdd\x00\x20\x00\x00".to_vec();
    raw.extend(b"\x81\xa1a\x00".repeat(1 << 21));
    let mut head = bytes[info.offset as usize..][..60].to_vec();
    head[12..16].copy_from_slice(&(raw.len() as u32).to_le_bytes());
    let block = reseal(&head, &zstd::bulk::compress(&raw, 1).unwrap());
    let refusal = block::decode_frames(&Arc::new(sample::header()), &info, &block).unwrap_err().to_string();
    assert!(refusal.ends_with("would take more memory than the limit of 1024 MiB"), "{refusal}");
}

#[test]
fn objectives_without_end_are_refused_with_the_limit() {
    let mut update = Update::new(0);
    update.objectives.extend((0..70_000).map(|name| (name.to_string().into(), ObjectiveState::default())));
    let refusal = Assembler::new(Arc::new(sample::header())).apply(update).unwrap_err().to_string();
    assert!(refusal.starts_with("more than 65536 scores and objectives"), "{refusal}");
}
