//! Making a recording of another game's trace. The formats themselves are `botscope_convert`'s.

mod attached_video;
mod follow;
mod importer;
mod input;

pub use attached_video::AttachedVideo;
pub use follow::Following;
pub use importer::{Imported, Importer};
pub use input::{Input, is_locked, wait_for_file};
