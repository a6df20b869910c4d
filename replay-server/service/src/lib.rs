//! The replay server. Internal to Botscope.
//!
//! ```no_run
//! # use botscope_service::{Config, Error, Server};
//! let server = Server::start(Config::new("data"))?;
//! println!("{}", server.url());
//! # Ok::<(), Error>(())
//! ```
//!
//! A request passes the checks in `http` and reaches a handler in `routes`. Uploads go through
//! `ingest`, which indexes blocks as they come, and all SQL is in `store`. `clips`, `remux` and
//! `housekeeping` work in the background. The pages in `web` are static, and use the same API as
//! any other client.

mod app;
mod clips;
mod config;
mod error;
mod housekeeping;
mod http;
mod ingest;
mod limits;
mod map;
mod remux;
mod routes;
mod server;
mod slots;
mod store;
mod threads;

pub use config::{Config, Error};
pub use server::Server;
pub use store::back_up;
