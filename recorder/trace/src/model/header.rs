use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{
    BotId, BotInfo, Coordinates, Cover, FloorPicture, FrameNumber, Geometry, Graph, Layer, Navmesh,
    Objective, PropId, PropInfo, Region, Text, Vec3, is_default,
};
use crate::{Error, limits};

/// What a recording says of itself, so that nothing that reads it needs to know the game.
///
/// ```
/// use botscope_trace::{BotInfo, Header, Region};
///
/// let mut header = Header::new(60.0).with_game("my-game").with_level("docks");
/// header.bots.push(BotInfo::new(1, "red-1").with_team("red").with_size(0.4, 1.8));
/// header.regions.push(Region::new("north stairs", [0.0, 0.0, 0.0], [4.0, 3.0, 4.0]));
/// assert_eq!(&*header.region_at([1.0, 0.0, 2.0]).unwrap().name, "north stairs");
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    /// Random, and given anew to every recording that is created.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Text,
    /// The game's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub game: Option<Text>,
    /// The level's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<Text>,
    /// The game's version or commit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub build: Option<Text>,
    /// The seed that plays this match again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: Option<u64>,
    /// The command that plays this match again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: Option<Text>,
    /// The same as data, for a tool that starts the game itself: the game's own options, by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replay_options: BTreeMap<Text, Text>,
    /// What to try for a cause, in the engine's own words, by the cause's name. Reports put it before
    /// theirs. Advice for one form of a cause, such as `unreachable/no-path`, replaces theirs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub advice: BTreeMap<Text, Text>,
    /// When the match began, in RFC 3339. The time of recording unless given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub date: Option<Text>,
    /// Words to find the recording by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<Text>,
    /// Frames in a second.
    pub tick_hz: f64,
    /// The axes and units that the game has, when they are not Botscope's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub coordinates: Option<Coordinates>,
    /// The bots known at the start. Others may join.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bots: Vec<BotInfo>,
    /// The props known at the start. Others may join. Each is there from the frame that places it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub props: Vec<PropInfo>,
    /// What bodies collide with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub geometry: Option<Geometry>,
    /// A picture of the floor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor_picture: Option<FloorPicture>,
    /// Where bots plan to walk.
    #[serde(default, skip_serializing_if = "is_default")]
    pub navmesh: Option<Navmesh>,
    /// Places to hide; decisions refer to them by index.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cover: Vec<Cover>,
    /// Places that the rules care about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub objectives: Vec<Objective>,
    /// Named parts of the level, which reports use to say where.
    #[serde(default, skip_serializing_if = "is_default")]
    pub regions: Vec<Region>,
    /// The behaviour trees and state machines.
    #[serde(default, skip_serializing_if = "is_default")]
    pub graphs: Vec<Graph>,
    /// Debug drawings that never change, such as a height grid.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layers: Vec<Layer>,
}

impl Header {
    /// The least that a recording needs: how many frames make a second.
    pub fn new(tick_hz: f64) -> Self {
        Self {
            id: Text::default(),
            game: None,
            level: None,
            build: None,
            seed: None,
            command: None,
            replay_options: BTreeMap::new(),
            advice: BTreeMap::new(),
            date: None,
            tags: Vec::new(),
            tick_hz,
            coordinates: None,
            bots: Vec::new(),
            props: Vec::new(),
            geometry: None,
            floor_picture: None,
            navmesh: None,
            cover: Vec::new(),
            objectives: Vec::new(),
            regions: Vec::new(),
            graphs: Vec::new(),
            layers: Vec::new(),
        }
    }

    /// Sets the game's name.
    pub fn with_game(mut self, game: &str) -> Self {
        self.game = Some(game.into());
        self
    }

    /// Sets the level's name.
    pub fn with_level(mut self, level: &str) -> Self {
        self.level = Some(level.into());
        self
    }

    /// Adds a bot to the roster.
    pub fn with_bot(mut self, bot: BotInfo) -> Self {
        self.bots.push(bot);
        self
    }

    /// The axes and units in which to show this recording to people.
    pub fn coordinates(&self) -> Coordinates {
        self.coordinates.unwrap_or_default()
    }

    /// The name of a bot on the roster, or `bot-7` for another.
    pub fn name_of(&self, id: BotId) -> Text {
        self.introduce(id).name
    }

    /// The smallest named region that holds a point.
    pub fn region_at(&self, point: Vec3) -> Option<&Region> {
        let holding = self.regions.iter().filter(|region| region.contains(point));
        holding.min_by(|a, b| a.footprint().total_cmp(&b.footprint()))
    }

    /// The time of a frame that carries none of its own.
    pub(crate) fn time_of(&self, frame: FrameNumber) -> f64 {
        frame.0 as f64 / self.tick_hz
    }

    /// Who a bot is, unless a frame says otherwise.
    pub(crate) fn introduce(&self, id: BotId) -> BotInfo {
        // Most rosters are in order of id.
        let in_order = self.bots.binary_search_by_key(&id, |bot| bot.id).ok().map(|at| &self.bots[at]);
        let listed = in_order.or_else(|| self.bots.iter().find(|bot| bot.id == id));
        listed.cloned().unwrap_or_else(|| BotInfo::unlisted(id))
    }

    /// What a prop is, unless a frame says otherwise.
    pub(crate) fn introduce_prop(&self, id: PropId) -> PropInfo {
        self.props.iter().find(|prop| prop.id == id).cloned().unwrap_or_else(|| PropInfo::unlisted(id))
    }

    /// All that blocks need, without the bulk of the level.
    pub(crate) fn without_level(&self) -> Self {
        Self {
            geometry: None,
            floor_picture: None,
            navmesh: None,
            cover: Vec::new(),
            layers: Vec::new(),
            ..self.clone()
        }
    }

    /// Refuses a header that would mislead or break whatever reads it, as creating a recording does.
    pub fn check(&self) -> Result<(), Error> {
        let wrong = |what: String| Err(Error::BadHeader(what));
        if !(0.001..=100_000.0).contains(&self.tick_hz) {
            return wrong(format!("\"tick_hz\" is {}; it must be from 0.001 to 100000", self.tick_hz));
        }
        if self.bots.len() > limits::BOTS {
            return wrong(format!("it lists {} bots, and the limit is {}", self.bots.len(), limits::BOTS));
        }
        let mut ids = HashSet::new();
        for bot in &self.bots {
            if !ids.insert(bot.id) {
                return wrong(format!("bot {} is listed twice", bot.id));
            }
            let sizes =
                [("radius", bot.radius), ("height", bot.height), ("arrive_radius", bot.arrive_radius)];
            for (name, size) in sizes {
                if let Some(size) = size.filter(|size| !(size.is_finite() && *size >= 0.0)) {
                    return wrong(format!("bot {} has the \"{name}\" {size}; it must be 0 or more", bot.id));
                }
            }
        }
        self.check_world().map_err(Error::BadHeader)
    }

    fn check_world(&self) -> Result<(), String> {
        if self.props.len() > limits::PROPS {
            return Err(format!("it lists {} props, and the limit is {}", self.props.len(), limits::PROPS));
        }
        let mut ids = HashSet::new();
        for prop in &self.props {
            if !ids.insert(prop.id) {
                return Err(format!("prop {} is listed twice", prop.id));
            }
            prop.check()?;
        }
        self.coordinates().check()?;
        self.geometry.as_ref().map_or(Ok(()), Geometry::check)
    }
}
