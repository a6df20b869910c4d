//! The replay server's requests and answers, a client, and the uploader. Internal to Botscope.
//!
//! ```no_run
//! # use std::time::Duration;
//! # use botscope_api::{Client, Remote, Upload};
//! # fn main() -> botscope_api::Result<()> {
//! let mut upload = Upload::new(&Client::new("http://127.0.0.1:7878")?, "match-1".as_ref())?;
//! upload.finish(Duration::from_secs(10), &mut |_step| {})?;
//!
//! let session = Remote::at(&upload.session().url())?;
//! let (incidents, frame) = (session.incidents()?, session.reader()?.frame(600)?);
//! # Ok(()) }
//! ```

mod client;
mod connect;
mod error;
mod notebook;
mod proxy;
mod remote;
mod types;
mod upload;
mod video;

pub use client::{Client, TOKEN_VARIABLE};
pub use connect::connect;
pub use error::{Error, Result};
pub use remote::Remote;
pub use types::*;
pub use upload::{Follower, Step, Upload};

/// What every route starts with.
pub const ROOT: &str = "/api/v1";

/// The one file of a recording that is replaced whole, and does not grow.
pub const ALIGNMENT_FILE: &str = "attached.json";

/// Whether a recording's id can name a session. One that can is safe in a URL and a header.
pub fn is_session_id(id: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
    (1..=64).contains(&id.len()) && id.bytes().all(is_plain) && id != "import"
}
