//! A source after baking: the scene that shows it, and what is wrong with it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use botscope_render::{History, Scene, palette};
use botscope_trace::Shape;
use botscope_world::{Body, Level, LevelError, LocationId, Room, Status, source::LevelSource};
use egui::Color32;
use glam::{Vec2, Vec3};

use super::blockage::{Blockage, Scouts};
use super::item::{Item, Selection};

/// The length of the mark that shows which way cover faces, in metres.
const COVER_MARK: f32 = 0.5;
/// Metres along x between the lines that shade an unreachable floor.
const HATCH: f32 = 1.5;
/// A bot that is stopped within this many metres of an opening is stopped by it.
const DOORSTEP: f32 = 1.0;

/// Something that baking found, drawn over the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Rooms,
    Doorways,
    Cover,
    Unreachable,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Rooms, Self::Doorways, Self::Cover, Self::Unreachable];

    pub fn name(self) -> &'static str {
        ["Rooms", "Doorways", "Cover", "Unreachable"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Rooms => "Rectangles in which the middle of a bot may be",
            Self::Doorways => "Where a bot can pass from one room to the next",
            Self::Cover => "Locations to hide, each pointing at what it hides behind",
            Self::Unreachable => "Floors that a bot could stand on, but cannot walk to from a spawn",
        }
    }

    pub fn colour(self) -> Color32 {
        [palette::SKY, palette::TEXT, palette::ORANGE, palette::PINK][self as usize]
    }
}

pub struct Problem {
    pub text: String,
    /// What to change: the opening that is in the way, or else the place, which baking may have chosen.
    pub culprit: Selection,
    pub at: Vec3,
    pub blockage: Option<Blockage>,
}

pub struct Baked {
    pub source: LevelSource,
    pub level: Level,
    pub scouts: Scouts,
    pub scene: Scene,
    /// Its doors and lifts, as a match finds them.
    pub at_rest: History,
    pub problems: Vec<Problem>,
    /// Square metres of floor that can be walked to from a spawn.
    pub reachable_area: f32,
    pub unreachable_area: f32,
    pub took: Duration,
}

impl Baked {
    pub fn new(source: &LevelSource, body: &Body) -> Result<Self, LevelError> {
        let started = Instant::now();
        let level = Level::bake(source, body)?;
        let (took, navmesh) = (started.elapsed(), level.navmesh());
        let homes =
            Vec::from_iter(level.locations().spawns.iter().filter_map(|&spawn| navmesh.locate(spawn)));
        let (reachable, unreachable): (Vec<_>, Vec<_>) =
            navmesh.room_ids().partition(|&room| homes.iter().any(|home| navmesh.connects(home.room, room)));
        let [reachable, unreachable] =
            [reachable, unreachable].map(|ids| Vec::from_iter(ids.into_iter().map(|id| navmesh.room(id))));

        let mut header = botscope_sim::describe_level(&level);
        header.layers = layers(&level, &reachable, &unreachable);
        let header = Arc::new(header);
        let mut at_rest = History::default();
        if let Some(frame) = botscope_sim::at_rest(&level, &header) {
            at_rest.push(frame);
        }
        let area = |rooms: &[&Room]| rooms.iter().fold(0.0, |area, room| area + room.area());
        let scouts = Scouts::default();
        Ok(Self {
            source: source.clone(),
            scene: Scene::new(header, None),
            at_rest,
            problems: problems(source, &level, &scouts),
            scouts,
            reachable_area: area(&reachable),
            unreachable_area: area(&unreachable),
            took,
            level,
        })
    }
}

fn layers(level: &Level, reachable: &[&Room], unreachable: &[&Room]) -> Vec<botscope_trace::Layer> {
    let shape = |kind, points: &[Vec3]| Shape::new(kind, points.iter().map(Vec3::to_array).collect());
    let floors = |rooms: &[&Room]| Vec::from_iter(rooms.iter().map(|room| shape("polygon", &room.corners())));
    // Clear of the rooms' own outlines.
    let lift = Vec3::Y * 0.03;
    let layer = |layer: Layer| {
        let mut shapes = match layer {
            Layer::Rooms => floors(reachable),
            Layer::Unreachable => {
                let hatching = Vec::from_iter(unreachable.iter().flat_map(|room| hatching(room)).flatten());
                [floors(unreachable), vec![shape("lines", &hatching)]].concat()
            }
            Layer::Doorways => {
                let doorways = level.navmesh().doorways().iter();
                doorways.map(|doorway| shape("line", &doorway.ends.map(|end| end + lift))).collect()
            }
            Layer::Cover => Vec::from_iter(level.cover().iter().map(|spot| {
                let (at, ahead) = (spot.position + lift, spot.facing * COVER_MARK);
                let aside = ahead.cross(Vec3::Y) / 2.0;
                shape("polygon", &[at + ahead / 2.0, at - ahead / 2.0 - aside, at - ahead / 2.0 + aside])
            })),
        };
        let [colour @ .., _] = layer.colour().to_array();
        shapes.iter_mut().for_each(|shape| shape.color = Some(colour));
        botscope_trace::Layer::new(layer.name(), shapes)
    };
    Layer::ALL.map(layer).into()
}

/// Diagonal lines, which join up from room to room. A tint alone is lost on some materials.
fn hatching(room: &Room) -> impl Iterator<Item = [Vec3; 2]> {
    let [first, last] = [room.min, room.max].map(|corner| (corner.element_sum() / HATCH).floor() as i32);
    (first + 1..=last).map(|line| {
        let sum = line as f32 * HATCH;
        let ends = [room.min.x.max(sum - room.max.y), room.max.x.min(sum - room.min.y)];
        ends.map(|x| room.floor_at(Vec2::new(x, sum - x)))
    })
}

fn problems(source: &LevelSource, level: &Level, scouts: &Scouts) -> Vec<Problem> {
    let places = level.locations();
    let problem = |(place, at): (LocationId, Vec3)| {
        let item = match place {
            LocationId::Spawn(team) => Item::Spawn(team),
            LocationId::Point(index) => Item::Point(index),
            LocationId::Resupply(index) => Item::Resupply(index),
        };
        let text = level.problem_with(place, at)?;
        let cut_off = [0, 1].into_iter().find(|&team| {
            level.route(LocationId::Spawn(team), place).is_some_and(|path| path.status == Status::Partial)
        });
        let blockage = cut_off.and_then(|team| scouts.blockage(source, level, places.spawns[team], at));
        let culprit = blockage.and_then(|blockage| opening_at(source, blockage.at)).unwrap_or(item.into());
        Some(Problem { text, culprit, at, blockage })
    };
    places.all().filter_map(problem).collect()
}

/// The nearest opening that a bot which stops here could be standing at.
fn opening_at(source: &LevelSource, at: Vec3) -> Option<Selection> {
    let openings = Item::all(source).filter(|item| matches!(item, Item::Opening(..)));
    let distances =
        openings.flat_map(|item| item.copies(source)).map(|it| (it, it.block(source).distance(at)));
    distances.filter(|(_, metres)| *metres < DOORSTEP).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(it, _)| it)
}
