//! Explaining any moment of a bot, stuck or not.

use std::collections::BTreeMap;

use botscope_trace::{Bot, BotId, Error, Frame, FrameNumber, Header, Reader, Text, Value, Vec3};
use serde::Serialize;

use crate::{
    Reason,
    incident::When,
    reasons::{Reasons, is_running},
    route::{self, Route},
    spelling,
    terms::Terms,
};

/// What one bot was doing in one frame, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Moment {
    pub bot: Text,
    pub bot_id: BotId,
    pub frame: FrameNumber,
    pub seconds: f64,
    pub clock: Option<f32>,
    pub position: Vec3,
    /// The same place in the game's own axes and units.
    pub game_position: Vec<f32>,
    pub region: Option<String>,
    /// The region and `game_position`, for people.
    pub place: String,
    /// The running branches.
    pub running: Vec<Text>,
    /// The decisions behind them, oldest first.
    pub reasons: Vec<Reason>,
    /// Its goal, path, movement and senses, each as a label and a phrase.
    pub facts: Vec<(&'static str, String)>,
    pub blackboard: BTreeMap<Text, Value>,
}

/// Explains a bot in a frame of the recording, or gives `None` if the bot is not in that frame.
pub fn explain(reader: &Reader, frame: &Frame, id: BotId) -> Result<Option<Moment>, Error> {
    let (Some(bot), Some(extent)) = (frame.bot(id), reader.extent()) else { return Ok(None) };
    let (header, when) = (reader.header(), When::of(frame, extent.first_time));

    // Most behaviours began moments ago, so look back only as far as it takes.
    let mut look_back = 30.0;
    let reasons = loop {
        let from = reader.frame_at(when.seconds - look_back)?.map_or(extent.first_frame, |from| from.number);
        let (mut reasons, mut is_older) = (Reasons::default(), None);
        for earlier in reader.frames(from..=frame.number) {
            let earlier = earlier?;
            let Some(then) = earlier.bot(id) else { continue };
            reasons.note(then, When::of(&earlier, extent.first_time));
            let kept = |branch: &Text| is_running(then, branch.split('/').next().unwrap_or_default());
            is_older = Some(is_older.unwrap_or(true) && bot.state.branches().iter().any(kept));
        }
        if from <= extent.first_frame || is_older != Some(true) {
            break reasons;
        }
        look_back *= 8.0;
    };
    let terms = Terms::new(header, Some(&bot.info));
    Ok(Some(Moment {
        bot: bot.info.name.clone(),
        bot_id: id,
        frame: frame.number,
        seconds: when.seconds,
        clock: when.match_clock,
        position: bot.pos,
        game_position: terms.numbers(bot.pos.into()),
        region: terms.region(bot.pos.into()),
        place: terms.address(bot.pos.into()),
        running: bot.state.branches().to_vec(),
        reasons: reasons.all().iter().map(|noted| noted.reason_in(frame, header)).collect(),
        facts: facts(bot, frame, header),
        blackboard: bot.state.blackboard.get().map(|board| BTreeMap::clone(board)).unwrap_or_default(),
    }))
}

fn facts(bot: &Bot, frame: &Frame, header: &Header) -> Vec<(&'static str, String)> {
    let state = &bot.state;
    let terms = Terms::new(header, Some(&bot.info));
    let speed = |velocity: Vec3| terms.speed(glam::Vec3::from(velocity).length());
    let path = state.path.get().map(|path| match Route::of(bot) {
        Some(route) => format!("{}, {} to go", path.status, terms.length(route.remaining())),
        None => path.status.to_string(),
    });
    let waypoint = Route::of(bot).map(|route| {
        format!("{} of {}, at {}", route.next + 1, route.path.points.len(), terms.at(route.leg().to))
    });
    let moves = bot.vel.value().map(|vel| match bot.want.value() {
        Some(want) => format!("{}, and wants {}", speed(vel), speed(want)),
        None => speed(vel),
    });
    let contacts = bot.contacts.get().into_iter().flatten().map(|contact| match contact.bot {
        Some(other) => frame.name_of(other, header).to_string(),
        None => terms.obstacle(contact, contact.object.as_deref()),
    });
    let percepts = state.perceived.get().into_iter().flat_map(|percepts| percepts.iter());
    let known = percepts.map(|percept| format!("{} ({})", frame.name_of(percept.bot, header), percept.sense));
    let facts = [
        ("state", (!state.is_alive()).then(|| "dead".to_owned())),
        ("health", state.health.value().map(|health| format!("{health:.0}"))),
        ("goal", route::goal(bot).map(|goal| terms.destination(goal))),
        ("path", path),
        ("waypoint", waypoint),
        ("moves", moves),
        ("blocked", Some(spelling::list(contacts))),
        ("hold", state.hold.get().map(ToString::to_string)),
        ("link", state.link.get().map(ToString::to_string)),
        ("target", state.target.value().map(|target| frame.name_of(target, header).to_string())),
        ("knows of", Some(spelling::list(known))),
    ];
    facts
        .into_iter()
        .filter_map(|(label, text)| Some((label, text.filter(|text| !text.is_empty())?)))
        .collect()
}
