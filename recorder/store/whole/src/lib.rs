//! Files and folders that get their names only once they are whole. Internal to Botscope.
//!
//! Each is written under a hidden name on the same disk, and then renamed. So a crash, a full disk or an
//! early return leaves what was there before. This part of the store is a crate of its own because the
//! crates that the store is built on write files too.

mod file;
mod folder;

pub use file::{NewFile, write};
pub use folder::NewFolder;

/// What the name of unfinished output starts with.
const HIDDEN_PREFIX: &str = ".botscope-";
