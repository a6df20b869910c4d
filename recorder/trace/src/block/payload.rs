//! Compressing a block's MessagePack and putting a head on it, and the reverse.

use std::{
    cell::Cell,
    io::{self, Write},
};

use rmp_serde::decode::ReadRefReader;
use serde::{Deserialize, Serialize};

use super::{BlockInfo, BlockKind, HEAD_BYTES, head::Head, meter::Metered};
use crate::{Error, limits};

const CODEC_ZSTD: u8 = 1;
const ZSTD_LEVEL: i32 = 6;

/// How deep MessagePack may nest: above anything that import lets in, and far below the stack's end.
const MAX_DEPTH: usize = 128;

pub(super) const INTO_MEMORY: &str = "writing into memory cannot fail";

/// Makes blocks, reusing one compressor.
pub(super) struct Packer {
    context: zstd::zstd_safe::CCtx<'static>,
}

impl Packer {
    pub fn new() -> Self {
        let mut context = zstd::zstd_safe::CCtx::create();
        let level = zstd::zstd_safe::CParameter::CompressionLevel(ZSTD_LEVEL);
        context.set_parameter(level).expect("the level is one that zstd has");
        Self { context }
    }

    /// A block that holds one value.
    pub fn pack_value(&mut self, info: BlockInfo, value: &impl Serialize) -> Result<Vec<u8>, Error> {
        self.pack(info, &[to_bytes(value)])
    }

    /// A block of these sections, joined. Each gets entropy tables of its own.
    pub fn pack(&mut self, info: BlockInfo, sections: &[Vec<u8>]) -> Result<Vec<u8>, Error> {
        let (raw_bytes, limit) = (sections.iter().map(Vec::len).sum(), info.kind.raw_limit());
        if raw_bytes > limit {
            let what = match info.kind {
                BlockKind::Frames => format!("frame {}", info.last_frame),
                _ => "the header".to_owned(),
            };
            return Err(Error::TooLarge { what, bytes: raw_bytes, limit });
        }
        let payload = self.compress(sections, raw_bytes).expect(INTO_MEMORY);
        let head = Head {
            info: BlockInfo { bytes: (HEAD_BYTES + payload.len()) as u32, ..info },
            codec: CODEC_ZSTD,
            raw_bytes: raw_bytes as u32,
            payload_crc: crc32fast::hash(&payload),
        };
        Ok([head.to_bytes(), payload].concat())
    }

    fn compress(&mut self, sections: &[Vec<u8>], raw_bytes: usize) -> io::Result<Vec<u8>> {
        let mut encoder = zstd::Encoder::with_context(Vec::new(), &mut self.context);
        encoder.set_pledged_src_size(Some(raw_bytes as u64))?;
        for (index, section) in sections.iter().enumerate() {
            if index > 0 {
                encoder.flush()?;
            }
            encoder.write_all(section)?;
        }
        encoder.finish()
    }
}

pub(super) fn append(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    rmp_serde::encode::write_named(out, value)
        .expect("every type of the model can be written as MessagePack");
}

pub(super) fn to_bytes(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    let mut bytes = Vec::new();
    append(&mut bytes, value);
    bytes
}

/// Checks a whole block and gives its decompressed payload.
pub(super) fn unpack(block: &[u8]) -> Result<Vec<u8>, String> {
    let (head, _) = Head::parse(block).ok_or("its head is damaged")?;
    let payload = block.get(HEAD_BYTES..head.info.bytes as usize).ok_or("it is cut short")?;
    let (stated, found) = (head.payload_crc, crc32fast::hash(payload));
    if stated != found {
        return Err(format!("its checksum is {found:08x}, and its head says {stated:08x}"));
    }
    if head.codec != CODEC_ZSTD {
        return Err(format!(
            "it uses codec {}, which this Botscope does not know; update Botscope",
            head.codec
        ));
    }
    let (raw_bytes, limit) = (head.raw_bytes as usize, head.info.kind.raw_limit());
    if raw_bytes > limit {
        return Err(format!("it unpacks to {raw_bytes} bytes, and the limit is {limit}"));
    }
    zstd::bulk::decompress(payload, raw_bytes).map_err(|error| format!("zstd: {error}"))
}

/// The MessagePack values of a payload, one after another.
pub(super) struct Values<'a> {
    input: rmp_serde::Deserializer<ReadRefReader<'a, [u8]>>,
    memory_left: Cell<usize>,
}

pub(super) fn from_bytes(raw: &[u8]) -> Values<'_> {
    let mut input = rmp_serde::Deserializer::from_read_ref(raw);
    input.set_max_depth(MAX_DEPTH);
    Values { input, memory_left: Cell::new(limits::DECODED_BYTES) }
}

impl<'a> Values<'a> {
    pub fn memory_taken(&self) -> usize {
        limits::DECODED_BYTES - self.memory_left.get()
    }

    pub fn next<T: Deserialize<'a>>(&mut self) -> Result<T, String> {
        T::deserialize(Metered(&mut self.input, &self.memory_left))
            .map_err(|error| format!("MessagePack: {error}"))
    }
}
