//! Linux, macOS and their like.

mod console;
mod files;
mod process;

pub use console::*;
pub use files::*;
pub use process::*;
