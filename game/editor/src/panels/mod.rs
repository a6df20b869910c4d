//! Each part of the window.

pub mod bake;
mod contents;
mod fields;
pub mod help;
mod incidents;
pub mod inspector;
pub mod path_test;
pub mod question;
pub mod sidebar;
pub mod stage;
pub mod status;
pub mod top_bar;
