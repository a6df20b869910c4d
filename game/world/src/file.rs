//! Opening a level of any kind, and the baked file.
//!
//! A baked file is the magic bytes, the version as four little-endian bytes, then one checksummed
//! zstd frame of MessagePack. Version 2 adds doors, lifts and the names of structures.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use crate::source::LevelSource;
use crate::{Body, Level, LevelError, disk, import};

const MAGIC: &[u8] = b"BOTSCOPE-LEVEL\r\n";
const VERSION: u32 = 2;
const COMPRESSION_LEVEL: i32 = 6;

impl Level {
    /// A built-in level by name, or any level file by path, for the game's own body.
    pub fn open(name: impl AsRef<Path>) -> Result<Self, LevelError> {
        Self::open_for(name, &Body::default())
    }

    /// Like [`Self::open`], baking for another body. A baked file keeps the body that it has.
    pub fn open_for(name: impl AsRef<Path>, body: &Body) -> Result<Self, LevelError> {
        let path = name.as_ref();
        let is_bare_name = path.extension().is_none() && path.components().count() == 1;
        if is_bare_name && !path.is_file() {
            return Self::bake(&LevelSource::designed(&path.to_string_lossy())?, body);
        }
        if Self::is_baked(path) {
            return Self::decode(path, &disk::read(path)?);
        }
        match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
            "toml" => Self::bake(&LevelSource::load(path)?, body),
            "map" => Self::from_scene(&import::map::load(path, &disk::read_text(path)?, body)?, body),
            "obj" | "gltf" | "glb" => Self::from_scene(&import::mesh::load(path)?, body),
            _ => Self::decode(path, &disk::read(path)?),
        }
    }

    /// A baked level is known by its contents, whatever it was named.
    pub fn is_baked(path: &Path) -> bool {
        let mut start = [0; MAGIC.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == MAGIC
    }

    /// Writes the baked file in one step, and returns its size in bytes.
    pub fn save(&self, path: &Path) -> Result<usize, LevelError> {
        let encode = || {
            let mut encoder =
                zstd::Encoder::new([MAGIC, &VERSION.to_le_bytes()].concat(), COMPRESSION_LEVEL)?;
            encoder.include_checksum(true)?;
            encoder.write_all(&rmp_serde::to_vec(self).map_err(std::io::Error::other)?)?;
            encoder.finish()
        };
        let bytes = encode().map_err(|source| LevelError::Write { path: path.into(), source })?;
        disk::write_atomically(path, &bytes)?;
        Ok(bytes.len())
    }

    fn decode(path: &Path, bytes: &[u8]) -> Result<Self, LevelError> {
        let Some((version, packed)) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk) else {
            return Err(LevelError::file(
                path,
                "it is not a baked level, nor named .toml, .obj, .gltf, .glb or .map",
            ));
        };
        let found = u32::from_le_bytes(*version);
        if found > VERSION {
            return Err(LevelError::Newer { path: path.into(), found, newest: VERSION });
        }
        let damaged = |cause: &dyn std::fmt::Display| {
            LevelError::file(path, format!("it is damaged ({cause}); bake it again"))
        };
        let unpacked = zstd::decode_all(packed).map_err(|error| damaged(&error))?;
        let level: Self = rmp_serde::from_slice(&unpacked).map_err(|error| damaged(&error))?;
        if level.grid().is_whole() { Ok(level) } else { Err(damaged(&"its height grid is inconsistent")) }
    }
}
