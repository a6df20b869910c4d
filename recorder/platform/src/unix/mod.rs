//! Linux, macOS and their like.

mod console;
mod files;
mod memory;
mod process;

pub use console::*;
pub use files::*;
pub use memory::*;
pub use process::*;
