use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Bot, BotId, BotInfo, BotState, Camera, Contact, Decision, Event, Field, Frame, FrameNumber, Gap, Header,
    MatchState, ObjectiveState, Path, Percept, Shape, Text, Value, Vec3, is_default, one_or_many,
};

/// A frame as it is written: what happened in it, and those held fields that changed.
///
/// As JSON this is a trace line. An [`Assembler`](crate::Assembler) turns updates into frames.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of Frame and MatchState")]
pub struct Update {
    pub frame: FrameNumber,
    #[serde(default, skip_serializing_if = "is_default")]
    pub time: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gap: Option<Gap>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: Field<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock: Field<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub camera: Field<Camera>,
    /// Only the teams whose score changed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub score: BTreeMap<Text, f32>,
    /// Only the objectives that changed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub objectives: BTreeMap<Text, ObjectiveState>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub result: Field<Text>,
    /// Introduces bots that the header does not list, or lists otherwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub joined: Vec<BotInfo>,
    #[serde(default)]
    pub bots: Vec<BotUpdate>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub events: Vec<Event>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shapes: Vec<Shape>,
}

/// One bot's part of an [`Update`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of Bot and BotState")]
pub struct BotUpdate {
    pub id: BotId,
    /// Required, unless the bot is leaving or `stale`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pos: Option<Vec3>,
    /// The bot was not sampled: `pos`, if given, is where it was last seen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stale: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub left: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub vel: Field<Vec3>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub want: Field<Vec3>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: Field<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pitch: Field<f32>,
    #[serde(default, skip_serializing_if = "is_default", with = "one_or_many")]
    pub contact: Field<Vec<Contact>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub forces: Field<BTreeMap<Text, Vec3>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub alive: Field<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub health: Field<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crouching: Field<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_navmesh: Field<bool>,
    #[serde(default, skip_serializing_if = "is_default", with = "one_or_many")]
    pub behaviour: Field<Arc<[Text]>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hold: Field<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub link: Field<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub goal: Field<Vec3>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub path: Field<Arc<Path>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub waypoint: Field<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Field<BotId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub perceived: Field<Arc<[Percept]>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blackboard: Field<Arc<BTreeMap<Text, Value>>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub decisions: Vec<Decision>,
}

/// Runs a statement once for each held field of a bot, so that no list of them can fall behind.
macro_rules! each_held_field {
    ($statement:ident) => {
        each_held_field!($statement: alive health crouching on_navmesh behaviour hold link goal path
            waypoint target perceived blackboard)
    };
    ($statement:ident: $($field:ident)*) => { $($statement!($field);)* };
}

impl Update {
    /// An update in which nothing happens.
    pub fn new(frame: impl Into<FrameNumber>) -> Self {
        Self { frame: frame.into(), ..Self::default() }
    }

    /// The update that leads from `before` to `frame`. With no `before`, or after a gap, it states
    /// everything.
    pub fn between(before: Option<&Frame>, frame: &Frame, header: &Header) -> Self {
        let nothing = Frame::default();
        let before = before.filter(|_| frame.gap.is_none()).unwrap_or(&nothing);
        let (state, held): (&MatchState, &MatchState) = (&frame.state, &before.state);
        let mut update = Self {
            frame: frame.number,
            time: frame.timed.then_some(frame.time),
            gap: frame.gap.clone(),
            phase: state.phase.since(&held.phase),
            clock: frame.clock.since(&before.clock),
            camera: frame.camera.since(&before.camera),
            score: changed_entries(&state.score, &held.score),
            objectives: changed_entries(&state.objectives, &held.objectives),
            result: state.result.since(&held.result),
            joined: Vec::new(),
            bots: Vec::with_capacity(frame.bots.len()),
            events: frame.events.clone(),
            shapes: frame.shapes.clone(),
        };
        for bot in &frame.bots {
            let before = before.bot(bot.id).filter(|before| !before.left);
            let introduced = match before {
                Some(before) => Arc::ptr_eq(&before.info, &bot.info) || before.info == bot.info,
                None => *bot.info == header.introduce(bot.id),
            };
            if !introduced {
                update.joined.push(BotInfo::clone(&bot.info));
            }
            let change = BotUpdate::between(before, bot);
            if !(change.stale && change == BotUpdate::unsampled(bot.id)) {
                update.bots.push(change);
            }
        }
        update
    }
}

impl BotUpdate {
    /// A sample of a bot's position, and nothing else.
    pub fn new(id: impl Into<BotId>, pos: Vec3) -> Self {
        Self { id: id.into(), pos: Some(pos), ..Self::default() }
    }

    pub(crate) fn unsampled(id: BotId) -> Self {
        Self { id, stale: true, ..Self::default() }
    }

    fn between(before: Option<&Bot>, bot: &Bot) -> Self {
        let placed = bot.sampled || before.is_none_or(|before| before.pos != bot.pos);
        let mut update = Self {
            id: bot.id,
            pos: placed.then_some(bot.pos),
            stale: !bot.sampled && (placed || !bot.left),
            left: bot.left,
            vel: bot.vel,
            want: bot.want,
            yaw: bot.yaw,
            pitch: bot.pitch,
            contact: bot.contacts.clone(),
            forces: bot.forces.clone(),
            decisions: bot.decisions.clone(),
            ..Self::default()
        };
        if before.is_none_or(|before| !Arc::ptr_eq(&before.state, &bot.state)) {
            let nothing = BotState::default();
            let held = before.map_or(&nothing, |before| &before.state);
            macro_rules! compare {
                ($field:ident) => {
                    update.$field = bot.state.$field.since(&held.$field)
                };
            }
            each_held_field!(compare);
        }
        update
    }

    /// Moves the held fields into `state`, which is copied only if one of them differs.
    pub(crate) fn move_held_into(&mut self, state: &mut Arc<BotState>) {
        macro_rules! hold {
            ($field:ident) => {
                if !self.$field.is_unknown() && self.$field != state.$field {
                    Arc::make_mut(state).$field = std::mem::take(&mut self.$field);
                }
            };
        }
        each_held_field!(hold);
    }
}

fn changed_entries<T: Clone + PartialEq>(
    now: &BTreeMap<Text, T>,
    before: &BTreeMap<Text, T>,
) -> BTreeMap<Text, T> {
    let changed = now.iter().filter(|&(name, value)| before.get(name) != Some(value));
    changed.map(|(name, value)| (name.clone(), value.clone())).collect()
}
