//! One file or folder for each part of the window. Each draws the state and changes it.

pub mod browser;
mod changes;
pub mod clips;
mod find;
pub mod help;
pub mod incidents;
pub mod inspector;
mod legend;
pub mod log;
pub mod notes;
pub mod sidebar;
pub mod stage;
pub mod timeline;
pub mod toasts;
pub mod top_bar;
pub mod transport;
