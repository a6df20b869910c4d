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
//! let (spawn, point) = (level.places().spawns[0], level.places().points[1].at);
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
mod disk;
mod error;
mod file;
mod grid;
mod groups;
mod import;
mod level;
mod movement;
mod nav;
mod pairs;
mod path;
mod placement;
mod places;
mod probe;
mod rays;
mod scene;
mod solid;
pub mod source;
mod surface;
mod terrain;

pub use alteration::{Alteration, Site};
pub use body::Body;
pub use cover::{Cover, CoverFlaw, CoverKind};
pub use error::LevelError;
pub use grid::{GridFloor, HeightGrid};
pub use level::Level;
pub use movement::{Obstacle, Refusal, Stance, Step};
pub use nav::{Doorway, Navmesh, Room, RoomId, Spot};
pub use pairs::read_pairs;
pub use path::{Method, Path, Search, Status, Walk};
pub use places::{Place, PlaceId, Places, Region, Route};
pub use rays::Hit;
pub use surface::{Material, Triangle};
