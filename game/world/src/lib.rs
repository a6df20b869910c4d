//! The game's world: levels, movement, sight, the navmesh, cover and paths.
//!
//! This crate is internal to Botscope and makes no promise of a stable API.
//!
//! Lengths are metres, y is up, and a `Vec2` holds x and z. Every result is the same on every machine.
//!
//! ```
//! use botscope_world::{Level, Method, Path, Search, Status};
//!
//! let level = Level::open("quarry")?;
//! let (spawn, point) = (level.locations().spawns[0], level.locations().points[1].at);
//!
//! let mut path = Path::default();
//! Search::default().find(level.navmesh(), Method::Rooms, spawn, point, &mut path);
//! assert_eq!(path.status, Status::Complete);
//! assert!(level.walk(&path).arrived);
//! # Ok::<(), botscope_world::LevelError>(())
//! ```

mod alteration;
mod body;
mod coord;
mod cover;
mod cover_query;
mod disk;
mod error;
mod file;
mod fixtures;
mod grid;
mod groups;
mod import;
mod level;
mod locations;
mod movement;
mod nav;
mod navmesh;
mod pairs;
mod path;
mod placement;
mod probe;
mod rays;
mod scene;
mod side;
mod solid;
pub mod source;
mod surface;
mod terrain;

pub use alteration::{Alteration, Site};
pub use body::Body;
pub use cover::{Cover, CoverKind};
pub use cover_query::CoverFlaw;
pub use error::LevelError;
pub use fixtures::{Door, Lift, Stop};
pub use grid::{GridFloor, HeightGrid};
pub use level::Level;
pub use locations::{Location, LocationId, Locations, Region, Route};
pub use movement::{Obstacle, Refusal, Stance, Step};
pub use nav::{Doorway, Room, RoomGraph, RoomId, Spot};
pub use navmesh::Navmesh;
pub use pairs::read_pairs;
pub use path::{Method, Path, Search, Status, Walk};
pub use rays::Hit;
pub use surface::{Material, Triangle};
