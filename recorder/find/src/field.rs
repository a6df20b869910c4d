//! What a condition can ask of a bot. Places, lengths, speeds and angles are in the game's own terms.

use std::fmt;

use botscope_diagnose::{distance_to_go, regions_at};
use botscope_trace::{Bot, Coordinates, Field as Recorded, Frame, Header, Text, Value as Entry};
use glam::Vec3;

use crate::value::Value;

/// One bot in one frame.
pub struct Sample<'a> {
    pub header: &'a Header,
    pub frame: &'a Frame,
    pub bot: &'a Bot,
    /// Since the first frame.
    pub seconds: f64,
    /// As recorded, or else from its last two positions.
    pub velocity: Option<Vec3>,
}

pub struct Field {
    /// The first is the one to show.
    pub names: &'static [&'static str],
    /// A value of its kind.
    pub example: Value<'static>,
    /// What it is for a bot that has not recorded it yet.
    pub at_first: Value<'static>,
    pub read: Read,
}

type Read = for<'a> fn(&Sample<'a>) -> Value<'a>;

const NUMBER: Value = Value::Number(1.0);
const FLAG: Value = Value::Flag(true);
const TEXT: Value = Value::Text("");

const fn field(names: &'static [&'static str], example: Value<'static>, read: Read) -> Field {
    Field { names, example, at_first: Value::Unknown, read }
}

/// Games write these only once there is one.
const fn optional(names: &'static [&'static str], example: Value<'static>, read: Read) -> Field {
    Field { names, example, at_first: Value::None, read }
}

pub static FIELDS: [Field; 33] = [
    field(&["bot", "name"], TEXT, |it| Value::Text(&it.bot.info.name)),
    field(&["id", "bot_id"], NUMBER, |it| Value::integer(it.bot.id.0.into())),
    optional(&["team"], TEXT, |it| it.bot.info.team.as_deref().map_or(Value::Unknown, Value::Text)),
    field(&["human"], FLAG, |it| Value::Flag(it.bot.info.human)),
    field(&["seconds", "time"], NUMBER, |it| Value::Number((it.seconds * 1e6).round() / 1e6)),
    field(&["frame"], NUMBER, |it| Value::integer(it.frame.number.0.into())),
    field(&["x", "pos.x", "pos[0]", "position.x"], NUMBER, |it| it.axis(it.bot.pos, 0)),
    field(&["y", "pos.y", "pos[1]", "position.y"], NUMBER, |it| it.axis(it.bot.pos, 1)),
    field(&["z", "pos.z", "pos[2]", "position.z"], NUMBER, |it| it.axis(it.bot.pos, 2)),
    field(&["region"], TEXT, |it| match it.header.regions.is_empty() {
        true => Value::Unknown,
        false => Value::names(regions_at(it.header, it.bot.pos).map(|region| &*region.name)),
    }),
    optional(&["speed"], NUMBER, |it| it.velocity.map_or(Value::Unknown, |vel| it.level_length(vel))),
    optional(&["vertical_speed"], NUMBER, |it| it.velocity.map_or(Value::Unknown, |vel| it.length(vel.y))),
    optional(&["wanted_speed"], NUMBER, |it| known(&it.bot.want, |&want| it.level_length(want.into()))),
    field(&["yaw"], NUMBER, |it| known(&it.bot.yaw, |&yaw| Value::measured(it.game().yaw_to_game(yaw)))),
    field(&["pitch"], NUMBER, |it| known(&it.bot.pitch, |&up| Value::measured(it.game().pitch_to_game(up)))),
    Field {
        names: &["alive"],
        example: FLAG,
        at_first: Value::Flag(true),
        read: |it| known(&it.bot.state.alive, flag),
    },
    field(&["health"], NUMBER, |it| known(&it.bot.state.health, |&health| Value::written(health))),
    field(&["crouching"], FLAG, |it| known(&it.bot.state.crouching, flag)),
    field(&["on_navmesh"], FLAG, |it| known(&it.bot.state.on_navmesh, flag)),
    field(&["behaviour", "behavior"], TEXT, |it| {
        known(&it.bot.state.behaviour, |branches| Value::names(branches.iter().map(|branch| &**branch)))
    }),
    optional(&["hold"], TEXT, |it| known(&it.bot.state.hold, text)),
    optional(&["link"], TEXT, |it| known(&it.bot.state.link, text)),
    optional(&["goal"], Value::Whole("a point"), |it| known(&it.bot.state.goal, |_| Value::Whole("a point"))),
    optional(&["distance_to_go"], NUMBER, |it| match distance_to_go(it.bot) {
        Some(metres) => it.length(metres),
        None => known(&it.bot.state.goal, |_| Value::None),
    }),
    optional(&["path", "path.status"], TEXT, |it| known(&it.bot.state.path, |path| text(&path.status))),
    optional(&["waypoint"], NUMBER, |it| known(&it.bot.state.waypoint, |&index| Value::Number(index.into()))),
    optional(&["contact", "contact.kind"], TEXT, |it| {
        known(&it.bot.contacts, |contacts| Value::names(contacts.iter().map(|contact| &*contact.kind)))
    }),
    optional(&["contact.object"], TEXT, |it| {
        known(&it.bot.contacts, |all| {
            Value::names(all.iter().filter_map(|contact| contact.object.as_deref()))
        })
    }),
    optional(&["target"], TEXT, |it| known(&it.bot.state.target, |&id| Value::Text(it.name_of(id)))),
    optional(&["target.id"], NUMBER, |it| known(&it.bot.state.target, |id| Value::integer(id.0.into()))),
    optional(&["target.distance"], NUMBER, |it| {
        let distance = |target: &Bot| it.length(Vec3::from(target.pos).distance(it.bot.pos.into()));
        known(&it.bot.state.target, |&id| it.frame.bot(id).map_or(Value::None, distance))
    }),
    optional(&["perceived"], TEXT, |it| {
        known(&it.bot.state.perceived, |all| Value::names(all.iter().map(|percept| it.name_of(percept.bot))))
    }),
    field(&["clock"], NUMBER, |it| known(&it.frame.clock, |&clock| Value::written(clock))),
];

/// The name of each field, for a list of them.
pub fn fields() -> impl Iterator<Item = &'static str> {
    FIELDS.iter().map(|field| field.names[0]).chain(["blackboard.KEY"])
}

fn known<'a, T>(recorded: &'a Recorded<T>, value: impl FnOnce(&'a T) -> Value<'a>) -> Value<'a> {
    match recorded {
        Recorded::Unknown => Value::Unknown,
        Recorded::Empty => Value::None,
        Recorded::Set(set) => value(set),
    }
}

fn flag(flag: &bool) -> Value<'_> {
    Value::Flag(*flag)
}

fn text(text: &Text) -> Value<'_> {
    Value::Text(text)
}

impl<'a> Sample<'a> {
    fn game(&self) -> Coordinates {
        self.header.coordinates().for_bot(&self.bot.info)
    }

    fn axis(&self, point: [f32; 3], axis: usize) -> Value<'a> {
        self.game().to_game(point).as_slice().get(axis).map_or(Value::Unknown, |&at| Value::measured(at))
    }

    fn length(&self, metres: f32) -> Value<'a> {
        Value::measured(metres * self.game().units_per_metre)
    }

    /// A step up is one frame of great speed, so height is left out, as in the viewer's plots.
    fn level_length(&self, vector: Vec3) -> Value<'a> {
        self.length(vector.with_y(0.0).length())
    }

    fn name_of(&self, id: botscope_trace::BotId) -> &'a str {
        let listed = || self.header.bots.iter().find(|info| info.id == id);
        self.frame.bot(id).map(|bot| &*bot.info).or_else(listed).map_or("", |info| &info.name)
    }
}

/// Something that a condition reads from each sample.
pub enum Input {
    Field(&'static Field),
    /// There is at least one step.
    Blackboard(Vec<Step>),
}

/// Into a map or a list.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Key(String),
    Index(usize),
}

impl Input {
    pub fn read<'a>(&self, sample: &Sample<'a>) -> Value<'a> {
        match self {
            Self::Field(field) => (field.read)(sample),
            Self::Blackboard(steps) => entry(sample.bot, steps).map_or(Value::Unknown, Value::of),
        }
    }
}

pub fn entry<'a>(bot: &'a Bot, steps: &[Step]) -> Option<&'a Entry> {
    let (Step::Key(first), deeper) = steps.split_first()? else { return None };
    deeper.iter().try_fold(bot.state.blackboard.get()?.get(&**first)?, |entry, step| match (entry, step) {
        (Entry::Map(entries), Step::Key(key)) => entries.get(&**key),
        (Entry::List(items), Step::Index(index)) => items.get(*index),
        _ => None,
    })
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(field) => f.write_str(field.names[0]),
            Self::Blackboard(steps) => f.write_str(&spelled("blackboard", steps)),
        }
    }
}

/// As it would be typed: `blackboard.squad["max size"][0]`.
pub fn spelled(root: &str, steps: &[Step]) -> String {
    let is_plain = |key: &str| {
        key.starts_with(|first: char| !first.is_ascii_digit())
            && key.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    steps.iter().fold(root.to_owned(), |so_far, step| match step {
        Step::Key(key) if is_plain(key) => format!("{so_far}.{key}"),
        Step::Key(key) => format!("{so_far}[{key:?}]"),
        Step::Index(index) => format!("{so_far}[{index}]"),
    })
}
