//! The fixed-size head of a block, and finding blocks among bytes that may be damaged.

use serde::{Deserialize, Serialize};

use crate::{FrameNumber, limits};

/// The version of the trace format that this crate writes, and the newest that it reads.
pub(crate) const VERSION: u8 = 1;

const SYNC: &[u8; 4] = b"\xB5BST";
pub(super) const HEAD_BYTES: usize = 60;

/// What a block holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BlockKind {
    /// The header, first in the file.
    Header,
    /// The header again without the level, so that damage to the first does not cost the recording.
    SpareHeader,
    /// About a second of frames.
    Frames,
    /// Marks frames that the recorder dropped.
    Gap,
    /// The recording was finished. Its range is that of the whole recording.
    End,
    /// A kind from a later release, which readers skip.
    #[serde(other)]
    Unknown,
}

impl BlockKind {
    const KNOWN: [Self; 5] = [Self::Header, Self::SpareHeader, Self::Frames, Self::Gap, Self::End];

    pub(super) fn raw_limit(self) -> usize {
        match self {
            Self::Header | Self::SpareHeader => limits::HEADER_BYTES,
            _ => limits::FRAME_BLOCK_BYTES,
        }
    }
}

/// Where a block lies and which frames it covers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BlockInfo {
    /// What it holds.
    pub kind: BlockKind,
    /// Of its first byte in the trace file.
    pub offset: u64,
    /// Its length with its head.
    pub bytes: u32,
    /// How many frames it holds. In the end block, 0 if the recording has none and else 1.
    pub frames: u32,
    /// The first of them.
    pub first_frame: FrameNumber,
    /// The last of them.
    pub last_frame: FrameNumber,
    /// The time of the first, in seconds.
    pub first_time: f64,
    /// The time of the last, in seconds.
    pub last_time: f64,
}

impl BlockInfo {
    /// A block of no frames and no length.
    pub(super) fn new(kind: BlockKind) -> Self {
        let none = FrameNumber(0);
        Self {
            kind,
            offset: 0,
            bytes: 0,
            frames: 0,
            first_frame: none,
            last_frame: none,
            first_time: 0.0,
            last_time: 0.0,
        }
    }

    /// The offset of the byte after it.
    pub fn end(&self) -> u64 {
        self.offset + u64::from(self.bytes)
    }
}

pub(super) struct Head {
    pub info: BlockInfo,
    pub codec: u8,
    /// The payload's length once decompressed.
    pub raw_bytes: u32,
    pub payload_crc: u32,
}

impl Head {
    pub fn to_bytes(&self) -> Vec<u8> {
        let info = &self.info;
        let kind = BlockKind::KNOWN.iter().position(|&kind| kind == info.kind).unwrap_or(255) as u8;
        let mut bytes = [
            &SYNC[..],
            &[VERSION, kind, self.codec, 0],
            &info.bytes.to_le_bytes(),
            &self.raw_bytes.to_le_bytes(),
            &info.frames.to_le_bytes(),
            &info.first_frame.0.to_le_bytes(),
            &info.last_frame.0.to_le_bytes(),
            &info.first_time.to_le_bytes(),
            &info.last_time.to_le_bytes(),
            &self.payload_crc.to_le_bytes(),
        ]
        .concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The head that `bytes` start with and its version, if its checksum and sizes are sound.
    pub fn parse(bytes: &[u8]) -> Option<(Self, u8)> {
        fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
            let (taken, rest) = bytes.split_first_chunk()?;
            *bytes = rest;
            Some(*taken)
        }
        let (mut fields, crc) = bytes.get(..HEAD_BYTES)?.split_last_chunk()?;
        if crc32fast::hash(fields) != u32::from_le_bytes(*crc) || take(&mut fields)? != *SYNC {
            return None;
        }
        let fields = &mut fields;
        let [version, kind, codec, _] = take(fields)?;
        let kind = BlockKind::KNOWN.get(usize::from(kind)).copied().unwrap_or(BlockKind::Unknown);
        let (length, raw_bytes) = (u32::from_le_bytes(take(fields)?), u32::from_le_bytes(take(fields)?));
        let info = BlockInfo {
            kind,
            offset: 0,
            bytes: length,
            frames: u32::from_le_bytes(take(fields)?),
            first_frame: u64::from_le_bytes(take(fields)?).into(),
            last_frame: u64::from_le_bytes(take(fields)?).into(),
            first_time: f64::from_le_bytes(take(fields)?),
            last_time: f64::from_le_bytes(take(fields)?),
        };
        let longest = HEAD_BYTES + zstd::zstd_safe::compress_bound(kind.raw_limit());
        let sound = (HEAD_BYTES..=longest).contains(&(length as usize))
            && info.first_frame <= info.last_frame
            && info.last_frame.0 <= limits::FRAME_NUMBER
            && (info.last_time - info.first_time).is_finite()
            && info.first_time <= info.last_time;
        let head = Self { info, codec, raw_bytes, payload_crc: u32::from_le_bytes(take(fields)?) };
        (sound || version > VERSION).then_some((head, version))
    }
}

/// What some bytes of a trace file start with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Scan {
    /// A whole block whose checksums hold.
    Block(BlockInfo),
    /// This many bytes that belong to no sound block.
    Damaged(usize),
    /// Too few bytes to tell; there must be this many in all.
    Needs(usize),
    /// A block of a format version that this crate cannot read.
    Newer(u8),
}

/// Looks at the start of `bytes`, which lie at `offset` in their file.
pub fn scan(bytes: &[u8], offset: u64) -> Scan {
    if bytes.len() < HEAD_BYTES {
        return Scan::Needs(HEAD_BYTES);
    }
    if let Some((head, version)) = Head::parse(bytes) {
        if version > VERSION {
            return Scan::Newer(version);
        }
        let Some(block) = bytes.get(..head.info.bytes as usize) else {
            return Scan::Needs(head.info.bytes as usize);
        };
        if crc32fast::hash(&block[HEAD_BYTES..]) == head.payload_crc {
            return Scan::Block(BlockInfo { offset, ..head.info });
        }
    }
    // Even a sound head's length is not trusted here: bytes may be missing from its payload.
    // The last few bytes are kept back, as they may be the start of a marker.
    Scan::Damaged(memchr::memmem::find(&bytes[1..], SYNC).map_or(bytes.len() + 1 - SYNC.len(), |at| at + 1))
}
