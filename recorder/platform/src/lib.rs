//! What differs between operating systems. Internal to Botscope.
//!
//! `unix` and `windows` each have the same four files, which offer the same names: `console` for the
//! program's own start and end, `files`, `memory`, and `process` for a game that it runs.
//! Their comments are in `unix`.

mod shell;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

pub use dunce::canonicalize as real_path;
pub use shell::{Shell, quoted};
pub use system::*;
