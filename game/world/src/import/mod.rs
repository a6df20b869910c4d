//! Levels made in other tools.

pub(crate) mod map;
pub(crate) mod mesh;

use std::path::Path;

/// The most fine cells along one side of an imported level.
const MOST_CELLS: i32 = 8192;

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
