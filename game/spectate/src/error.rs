use std::io;

use crate::wire::VERSION;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot host on {address}: {cause}")]
    Listen { address: String, cause: io::Error },
    #[error("cannot reach a game at {address}: {cause}")]
    Connect { address: String, cause: io::Error },
    #[error("what answers at {address} is not a hosted Botscope game")]
    NotAGame { address: String },
    #[error("the host speaks version {0} of the spectator protocol and this Botscope version {VERSION}")]
    Version(u32),
    #[error("the host is full: all {0} seats are taken")]
    Full(usize),
    #[error("the host has closed the game")]
    Closed,
    #[error("lost the host: {0}")]
    Lost(#[from] io::Error),
}
