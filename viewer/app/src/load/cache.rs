//! What reading all of a recording has found, kept in its `cache` folder so that it opens at once next time.
//!
//! Nothing here is the user's. A file that is missing, damaged or out of date is made again, and one that
//! cannot be written is done without.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use botscope_store::{Recording, whole};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Of the files' layout, and of the types in them.
const VERSION: u32 = 1;

/// A recording with fewer frames than this is read in no time.
const LEAST_FRAMES: u64 = 1500;

/// A list of values on disk.
pub struct Cache {
    file: PathBuf,
    /// All that the values follow from. The file starts with it.
    key: Vec<u8>,
    /// The values of a file that is yet to be saved.
    added: Vec<u8>,
}

impl Cache {
    /// `None` unless the recording is finished and has a folder. `given` is whatever else the values depend on.
    pub fn of(recording: &Recording, name: &str, given: &impl Serialize) -> Option<Self> {
        let reader = recording.reader();
        let extent =
            reader.extent().filter(|extent| reader.is_complete() && extent.frames >= LEAST_FRAMES)?;
        let trace =
            (&reader.header().id, extent.frames, extent.last_frame, reader.gaps(), reader.level_lost());
        let key = rmp_serde::to_vec(&(VERSION, env!("CARGO_PKG_VERSION"), trace, given)).ok()?;
        Some(Self { file: recording.folder()?.join("cache").join(name), key, added: Vec::new() })
    }

    pub fn load<T: DeserializeOwned>(&self) -> Option<Vec<T>> {
        let file = fs::read(&self.file).ok()?;
        let bytes = zstd::decode_all(file.strip_prefix(&self.key[..])?).ok()?;
        let mut values = rmp_serde::Deserializer::from_read_ref(&bytes);
        std::iter::from_fn(|| Option::deserialize(&mut values).transpose()).collect::<Result<_, _>>().ok()
    }

    pub fn add(&mut self, value: &impl Serialize) {
        self.added.extend(compress(&Some(value)));
    }

    pub fn save(self) {
        let bytes = [self.key, self.added, compress(&None::<()>)].concat();
        let _ = self.file.parent().map(fs::create_dir);
        let _ = whole::write(&self.file, bytes);
    }
}

/// With a checksum, so that damage is not taken for a finding.
fn compress(value: &impl Serialize) -> Vec<u8> {
    let compressed = || -> anyhow::Result<_> {
        let mut encoder = zstd::Encoder::new(Vec::new(), 1)?;
        encoder.include_checksum(true)?;
        encoder.write_all(&rmp_serde::to_vec_named(value)?)?;
        Ok(encoder.finish()?)
    };
    compressed().expect("plain data can be written into memory")
}
