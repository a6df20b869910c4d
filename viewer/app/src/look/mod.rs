//! The window's colours, icons and small widgets.

pub mod icons;
pub mod widgets;

pub use botscope_ui::theme;
