//! The window's colours, icons and small widgets.

pub mod icons;
pub mod theme;
pub mod widgets;
