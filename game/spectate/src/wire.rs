//! The bytes on the socket.
//!
//! Each side starts with a greeting, the spectator first. From then on only the host speaks: each
//! [`Message`] is its length, as four bytes with the lowest first, and then MessagePack.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use botscope_trace::{Header, Update, limits};
use serde::{Deserialize, Serialize};

pub(crate) const VERSION: u32 = 1;
const MAGIC: &[u8; 8] = b"BOTSCOPE";

/// The host says something at least this often…
pub(crate) const HEARTBEAT: Duration = Duration::from_secs(1);
/// …and either side gives up on the other after this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

/// The same in every version, so that any two can tell that they differ.
pub(crate) type Greeting = [u8; 12];

pub(crate) fn greeting() -> Greeting {
    let mut greeting = Greeting::default();
    let (magic, version) = greeting.split_at_mut(MAGIC.len());
    magic.copy_from_slice(MAGIC);
    version.copy_from_slice(&VERSION.to_le_bytes());
    greeting
}

/// `None` if these bytes are no greeting.
pub(crate) fn version_in(greeting: &Greeting) -> Option<u32> {
    Some(u32::from_le_bytes(greeting.strip_prefix(MAGIC)?.try_into().ok()?))
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Message {
    Welcome,
    Full {
        seats: usize,
    },
    Match(Arc<Header>),
    /// What changed since the frame that this spectator was last sent. The first states everything.
    Frame(Box<Update>),
    Heartbeat,
    Closed,
}

impl Message {
    pub fn encode(&self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; 4];
        rmp_serde::encode::write_named(&mut bytes, self).map_err(io::Error::other)?;
        let length = u32::try_from(bytes.len() - 4).map_err(io::Error::other)?;
        bytes[..4].copy_from_slice(&length.to_le_bytes());
        Ok(bytes)
    }

    pub fn read(from: &mut impl Read) -> io::Result<Self> {
        let mut length = [0; 4];
        from.read_exact(&mut length)?;
        let length = u32::from_le_bytes(length) as usize;
        if length > limits::HEADER_BYTES {
            return Err(io::Error::other(format!("it announced a message of {length} bytes")));
        }
        let mut bytes = Vec::new();
        if from.take(length as u64).read_to_end(&mut bytes)? < length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        rmp_serde::from_slice(&bytes).map_err(io::Error::other)
    }
}
