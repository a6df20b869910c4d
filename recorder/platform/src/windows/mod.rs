//! Windows 10 and later.

#![allow(unsafe_code)]

mod console;
mod files;
mod memory;
mod process;
mod processes;
mod window;

pub use console::*;
pub use files::*;
pub use memory::*;
pub use process::*;
pub use processes::Processes;
pub use window::{Rectangle, Window};
