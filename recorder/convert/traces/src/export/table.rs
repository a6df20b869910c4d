//! The columns of CSV and Parquet.

use std::sync::Arc;

use botscope_trace::{Bot, Contact, Coordinates, Field, Frame, Text};

use crate::sheet::declared;

/// What is exported.
pub(super) type Frames<'a> = &'a mut dyn Iterator<Item = Result<Arc<Frame>, botscope_trace::Error>>;

/// How to get a column's value, by its type.
pub(super) enum Cell {
    Whole(fn(&Frame, &Bot) -> Option<i64>),
    Seconds(fn(&Frame) -> f64),
    Number(fn(&Bot) -> Option<f32>),
    Flag(fn(&Bot) -> Option<bool>),
    Text(fn(&Frame, &Bot) -> Option<String>),
    /// Text that every row has.
    Constant(String),
}

pub(super) type Column = (&'static str, Cell);

/// A table in a game's coordinates also has what it takes to read them, and in a flat world no heights.
pub(super) fn columns(game: Option<Coordinates>) -> Vec<Column> {
    let Some(game) = game.filter(|game| *game != Coordinates::default()) else { return COLUMNS.into() };
    let is_height = |name: &str| name == "z" || name.ends_with("_z");
    let mut columns = Vec::from(COLUMNS);
    columns.retain(|(name, _)| !(game.is_flat() && is_height(name)));
    if game.centred {
        columns.push(("bot_height", Cell::Number(|bot| bot.info.height)));
    }
    columns.push(("botscope_coordinates", Cell::Constant(declared::write(&game))));
    columns
}

const COLUMNS: [Column; 34] = [
    ("frame", Cell::Whole(|frame, _| Some(frame.number.0 as i64))),
    ("time", Cell::Seconds(|frame| frame.time)),
    ("bot_id", Cell::Whole(|_, bot| Some(bot.id.0))),
    ("bot", Cell::Text(|_, bot| Some(bot.info.name.to_string()))),
    ("team", Cell::Text(|_, bot| bot.info.team.as_deref().map(str::to_owned))),
    ("x", Cell::Number(|bot| Some(bot.pos[0]))),
    ("y", Cell::Number(|bot| Some(bot.pos[1]))),
    ("z", Cell::Number(|bot| Some(bot.pos[2]))),
    ("vel_x", Cell::Number(|bot| Some(bot.vel.get()?[0]))),
    ("vel_y", Cell::Number(|bot| Some(bot.vel.get()?[1]))),
    ("vel_z", Cell::Number(|bot| Some(bot.vel.get()?[2]))),
    ("want_x", Cell::Number(|bot| Some(bot.want.get()?[0]))),
    ("want_y", Cell::Number(|bot| Some(bot.want.get()?[1]))),
    ("want_z", Cell::Number(|bot| Some(bot.want.get()?[2]))),
    ("goal_x", Cell::Number(|bot| Some(bot.state.goal.get()?[0]))),
    ("goal_y", Cell::Number(|bot| Some(bot.state.goal.get()?[1]))),
    ("goal_z", Cell::Number(|bot| Some(bot.state.goal.get()?[2]))),
    ("yaw", Cell::Number(|bot| bot.yaw.value())),
    ("pitch", Cell::Number(|bot| bot.pitch.value())),
    ("alive", Cell::Flag(|bot| bot.state.alive.value())),
    ("health", Cell::Number(|bot| bot.state.health.value())),
    ("on_navmesh", Cell::Flag(|bot| bot.state.on_navmesh.value())),
    ("behaviour", Cell::Text(|_, bot| Some(bot.state.behaviour.get()?.join("|")))),
    ("hold", Cell::Text(|_, bot| text(&bot.state.hold))),
    ("link", Cell::Text(|_, bot| text(&bot.state.link))),
    ("target", Cell::Whole(|_, bot| Some(bot.state.target.get()?.0))),
    ("contact", Cell::Text(|_, bot| Some(contacts(bot)?.map(|it| &*it.kind).collect::<Vec<_>>().join("|")))),
    ("contact_bot", Cell::Whole(|_, bot| Some(contacts(bot)?.find_map(|it| it.bot)?.0))),
    ("path_status", Cell::Text(|_, bot| Some(bot.state.path.get()?.status.to_string()))),
    ("waypoint", Cell::Whole(|_, bot| bot.state.waypoint.value().map(i64::from))),
    ("phase", Cell::Text(|frame, _| text(&frame.state.phase))),
    ("goal_radius", Cell::Number(|bot| bot.state.goal_radius.value())),
    ("contact_object", Cell::Text(|_, bot| objects(bot))),
    ("left", Cell::Flag(|bot| Some(bot.left))),
];

fn text(field: &Field<Text>) -> Option<String> {
    field.get().map(ToString::to_string)
}

fn contacts(bot: &Bot) -> Option<impl Iterator<Item = &Contact>> {
    bot.contacts.get().filter(|contacts| !contacts.is_empty()).map(|contacts| contacts.iter())
}

/// An item for each contact, so that this column lines up with `contact`.
fn objects(bot: &Bot) -> Option<String> {
    let names: Vec<&str> = contacts(bot)?.map(|it| it.object.as_deref().unwrap_or_default()).collect();
    names.iter().any(|name| !name.is_empty()).then(|| names.join("|"))
}
