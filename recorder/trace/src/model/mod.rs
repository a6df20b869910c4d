//! What a trace holds, as plain data.
//!
//! Kinds, statuses and results are open strings, so that a game can use words of its own and an
//! older reader still opens a newer trace. Serde names are those of trace lines.

mod bot;
mod coordinates;
mod decision;
mod event;
mod field;
mod floor_picture;
mod frame;
mod header;
mod ids;
mod level;
mod match_state;
mod one_or_many;
mod phrase;
mod prop;
mod prop_shape;
mod roster;
mod shape;
mod update;
mod value;

pub use bot::{Bot, BotState, Contact, Path, Percept};
pub use coordinates::{Coordinates, GamePoint, Unit};
pub use decision::{Decision, Graph, Rejected};
pub use event::Event;
pub use field::Field;
pub use floor_picture::FloorPicture;
pub use frame::{Camera, Frame, Gap};
pub use header::Header;
pub use ids::{BotId, FrameNumber, PropId};
pub use level::{Cover, Geometry, Navmesh, Objective, Part, Region};
pub(crate) use match_state::Step;
pub use match_state::{MatchState, ObjectiveState};
pub use phrase::Phrase;
#[doc(hidden)]
pub use prop::PropUpdate;
pub use prop::{Prop, PropInfo};
pub use prop_shape::PropShape;
pub use roster::BotInfo;
pub use shape::{Layer, Shape};
#[doc(hidden)]
pub use update::{BotUpdate, Update};
pub use value::Value;

/// A position or direction: x, y (up) and z, in metres.
pub type Vec3 = [f32; 3];

/// A rotation as a quaternion: x, y, z and w.
pub type Quat = [f32; 4];

/// Red, green and blue in sRGB.
pub type Rgb = [u8; 3];

/// Text that is cheap to share between frames.
pub type Text = std::sync::Arc<str>;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
