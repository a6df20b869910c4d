//! The editor, driven as a user drives it: by labels, clicks and keys.

mod baking;
mod building;
mod files;
mod incidents;
mod shaping;
mod window;
