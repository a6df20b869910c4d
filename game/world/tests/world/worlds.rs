//! Tiny worlds, and the things that tests do in them.

use std::{fs, path::Path as FilePath};

use botscope_world::{Body, Level, LevelError, Method, Obstacle, Path, Search, Stance, source::LevelSource};
use glam::{Vec2, Vec3};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

pub const TICK: f32 = 1.0 / 60.0;

/// A deck 3 m up that runs along x, with stairs at its west end and a road beneath it.
pub const BRIDGE: &str = r#"structure = [
    { shape = "stairs", at = [-7, 0, 0], size = [6, 3, 3] },
    { shape = "box", at = [2, 2.75, 0], size = [12, 0.25, 3] },
]"#;

pub fn body(radius: f32) -> Body {
    Body { radius, ..Body::default() }
}

/// Flat ground that reaches 12 m each way from the origin, with more source added.
pub fn yard_source(rest: &str) -> String {
    format!("version = 1\nname = \"yard\"\nterrain.size = [24, 24]\n{rest}\n")
}

pub fn yard_for(rest: &str, body: &Body) -> Level {
    Level::bake(&LevelSource::parse(&yard_source(rest), FilePath::new("yard.toml")).unwrap(), body).unwrap()
}

pub fn yard(rest: &str) -> Level {
    yard_for(rest, &Body::default())
}

/// The source of a wall along x that divides the yard, with openings in it.
pub fn wall_with(openings: &str) -> String {
    format!(
        r#"structure = [{{ shape = "box", at = [0, 0, 0], size = [24, 4, 0.5], openings = [{openings}] }}]"#
    )
}

pub fn open_as(name: &str, contents: impl AsRef<[u8]>, body: &Body) -> Result<Level, LevelError> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), contents).unwrap();
    Level::open_for(folder.path().join(name), body)
}

/// The message for a file that must be refused, from the file's name on.
pub fn refusal(name: &str, contents: impl AsRef<[u8]>) -> String {
    let message = open_as(name, contents, &Body::default()).map(drop).unwrap_err().to_string();
    message[message.find(name).unwrap_or(0)..].to_owned()
}

pub fn find_by(level: &Level, method: Method, from: Vec3, to: Vec3) -> Path {
    let mut path = Path::default();
    Search::default().find(level.navmesh(), method, from, to, &mut path);
    path
}

pub fn find(level: &Level, from: Vec3, to: Vec3) -> Path {
    find_by(level, Method::Rooms, from, to)
}

/// Holds a velocity for some seconds. Returns the last stance and the last obstacle met.
pub fn push(
    level: &Level,
    from: Vec3,
    velocity: Vec2,
    crouch: bool,
    seconds: f32,
) -> (Stance, Option<Obstacle>) {
    (0..(seconds / TICK).round() as u32).fold((Stance::standing_at(from), None), |(stance, met), _| {
        let step = level.step(level.body(), stance, velocity, crouch, TICK);
        (step.stance, step.refusals().next().map(|refusal| refusal.obstacle).or(met))
    })
}

/// A point that the red team can walk to. Every room is as likely, which favours the awkward ones.
pub fn anywhere(level: &Level, random: &mut ChaCha8Rng) -> Vec3 {
    let navmesh = level.navmesh();
    let home = navmesh.locate(level.locations().spawns[0]).unwrap().room;
    loop {
        let id = botscope_world::RoomId(random.random_range(0..navmesh.rooms().len() as u32));
        let (room, share) = (navmesh.room(id), Vec2::new(random.random(), random.random()));
        if navmesh.connects(home, id) {
            return room.floor_at(room.min + (room.max - room.min) * share);
        }
    }
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: Vec3, tolerance: f32) {
    assert!(found.distance(expected) <= tolerance, "{found} is not within {tolerance} m of {expected}");
}
