use std::path::PathBuf;

use crate::Axes;

/// What the user says of a trace that the trace itself may not.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub tick_hz: Option<f64>,
    pub axes: Axes,
    /// An OBJ file in the trace's own axes and units, or glTF in glTF's, unless the engine exports otherwise.
    pub geometry: Option<PathBuf>,
    pub navmesh: Option<PathBuf>,
    pub floor_picture: Option<PathBuf>,
    /// Where the files that a header names are. With none, it can name none.
    pub folder: Option<PathBuf>,
    /// The input is still being written, so CSV rows are taken as they come and not sorted first.
    pub is_followed: bool,
}
