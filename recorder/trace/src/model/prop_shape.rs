use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Geometry, Vec3};

/// A prop's body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PropShape {
    /// Its whole size along x, y and z, around its middle.
    Box(Vec3),
    /// Upright, around its middle.
    Cylinder {
        /// Half its width.
        radius: f32,
        /// Its whole height.
        height: f32,
    },
    /// Any triangles.
    Mesh(Arc<Geometry>),
}
