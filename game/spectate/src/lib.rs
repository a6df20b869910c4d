//! Streams a match to spectators over TCP. Internal to Botscope.
//!
//! A [`Host`] only ever puts a frame in a short queue, from which a thread for each [`Spectator`]
//! takes it. Nothing that a spectator does can therefore hold up the match, or another spectator.
//!
//! ```
//! # use botscope_spectate::{Host, News, Spectator};
//! # use botscope_trace::Header;
//! let host = Host::listen("127.0.0.1:0")?;
//! host.begin(Header::new(60.0).with_level("docks").into());
//!
//! let (tell, news) = std::sync::mpsc::channel();
//! let _spectator = Spectator::join(&host.address().to_string(), move |news| drop(tell.send(news)))?;
//! assert!(matches!(news.recv()?, News::Match(header) if header.level.as_deref() == Some("docks")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod error;
mod host;
mod spectator;
mod wire;

pub use address::USUAL_ADDRESS;
pub use error::Error;
pub use host::{Host, SEATS};
pub use spectator::{News, Spectator};
