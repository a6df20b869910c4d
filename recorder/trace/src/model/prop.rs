use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Field, PropId, PropShape, Quat, Rgb, Text, Vec3, is_default};
use crate::solid;

/// What stays true of a thing that is neither level nor bot: a door, a lift, a crate, a vehicle.
///
/// ```
/// use botscope_trace::{Draft, Header, PropInfo, PropShape};
///
/// let mut header = Header::new(60.0);
/// header.props.push(PropInfo::new(1, "Door_North", "door", PropShape::Box([2.0, 3.0, 0.2])));
///
/// let mut draft = Draft::new();
/// draft.begin(0).prop(1, [4.0, 1.5, 0.0]).yaw(0.0).state(Some("shut"));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PropInfo {
    /// The number that frames know it by. Props and bots are numbered apart.
    pub id: PropId,
    /// What reports and a contact's `object` call it: `prop-7` unless given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Text,
    /// Such as `door`, `lift`, `crate` or `vehicle`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Text,
    /// Its body, before it is turned and placed.
    pub shape: PropShape,
    /// From its position to the middle of its shape, such as from a door's hinge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: Vec3,
    /// Its colour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub color: Option<Rgb>,
}

impl PropInfo {
    /// A prop whose position is the middle of its shape.
    pub fn new(id: impl Into<PropId>, name: &str, kind: &str, shape: PropShape) -> Self {
        Self { id: id.into(), name: name.into(), kind: kind.into(), shape, offset: [0.0; 3], color: None }
    }

    /// A prop that appears in frames without an introduction.
    pub(crate) fn unlisted(id: PropId) -> Self {
        Self::new(id, &format!("prop-{id}"), "", PropShape::Box([1.0; 3]))
    }

    pub(crate) fn name_if_unnamed(&mut self) {
        if self.name.is_empty() {
            self.name = Self::unlisted(self.id).name;
        }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let are_sizes = |sizes: &[f32]| {
            let are_sound = sizes.iter().all(|size| size.is_finite() && *size >= 0.0);
            if are_sound { Ok(()) } else { Err("its size must be 0 or more".to_owned()) }
        };
        let checked = match &self.shape {
            _ if !self.offset.iter().all(|axis| axis.is_finite()) => Err("its offset is not finite".into()),
            PropShape::Box(size) => are_sizes(size),
            PropShape::Cylinder { radius, height } => are_sizes(&[*radius, *height]),
            PropShape::Mesh(mesh) => mesh.check(),
        };
        checked.map_err(|cause| format!("prop {}: {cause}", self.id))
    }
}

/// One prop in one frame. All of it holds until a frame changes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// The same as `info.id`.
    pub id: PropId,
    /// Its name and shape.
    pub info: Arc<PropInfo>,
    /// Where it is.
    pub pos: Vec3,
    /// How it is turned about `pos`.
    pub rotation: Quat,
    /// Such as `open`, `shut`, `locked` or `moving`.
    pub state: Field<Text>,
}

impl Prop {
    /// At the origin, and not turned.
    pub(crate) fn new(info: Arc<PropInfo>) -> Self {
        Self { id: info.id, info, pos: [0.0; 3], rotation: solid::UNTURNED, state: Field::Unknown }
    }

    /// Where a point of its shape is in the world.
    pub fn to_world(&self, point: Vec3) -> Vec3 {
        solid::add(self.pos, solid::rotate(self.rotation, solid::add(point, self.info.offset)))
    }

    /// The reverse of [`to_world`](Self::to_world). It stays the same for whatever the prop carries.
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        let [x, y, z, w] = self.rotation;
        solid::sub(solid::rotate([-x, -y, -z, w], solid::sub(point, self.pos)), self.info.offset)
    }

    /// Its surface in the world, anticlockwise when seen from outside.
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let mut triangles = solid::triangles(&self.info.shape);
        for corner in triangles.as_flattened_mut() {
            *corner = self.to_world(*corner);
        }
        triangles
    }

    /// How far a point is from it: 0 inside a box or a cylinder, and for a mesh the distance to its
    /// nearest triangle.
    pub fn distance(&self, point: Vec3) -> f32 {
        solid::distance(&self.info.shape, self.to_local(point))
    }
}

/// One prop's part of an [`Update`](super::Update): what changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PropUpdate {
    /// As [`Prop::id`].
    pub id: PropId,
    /// As [`Prop::pos`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub pos: Option<Vec3>,
    /// As [`Prop::rotation`], of any length.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotation: Option<Quat>,
    /// A turn about y, from +x towards -z, for want of a `rotation`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: Option<f32>,
    /// As [`Prop::state`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: Field<Text>,
    /// It is gone from this frame on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left: bool,
}

impl PropUpdate {
    /// An update that changes nothing, except that the prop is there.
    pub fn new(id: PropId) -> Self {
        Self { id, ..Self::default() }
    }

    /// `None` if nothing changed.
    pub(crate) fn between(before: Option<&Prop>, prop: &Prop) -> Option<Self> {
        let rotation_before = before.map_or(solid::UNTURNED, |before| before.rotation);
        let update = Self {
            pos: before.is_none_or(|before| before.pos != prop.pos).then_some(prop.pos),
            rotation: (rotation_before != prop.rotation).then_some(prop.rotation),
            state: prop.state.since(before.map_or(&Field::Unknown, |before| &before.state)),
            ..Self::new(prop.id)
        };
        (update != Self::new(prop.id)).then_some(update)
    }

    pub(crate) fn apply_to(self, prop: &mut Prop) {
        let rotation = self.rotation.map(solid::normalised).or(self.yaw.map(solid::turn_about_y));
        prop.pos = self.pos.unwrap_or(prop.pos);
        prop.rotation = rotation.unwrap_or(prop.rotation);
        prop.state.hold(self.state);
    }
}
