use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize};

use super::{
    Bot, BotId, BotInfo, BotState, Camera, Contact, Decision, Event, Field, Frame, FrameNumber, Gap, Header,
    ObjectiveState, Path, Percept, PropInfo, PropUpdate, Shape, Text, Value, Vec3, is_default, one_or_many,
};

/// A frame as it is written: what happened in it, and those held fields that changed.
///
/// The three cases of a held [`Field`] mean keep, clear and set.
///
/// As JSON this is a trace line. An [`Assembler`](crate::Assembler) turns updates into frames.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Update {
    /// As [`Frame::number`].
    pub frame: FrameNumber,
    /// The game's own time, if it gives one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub time: Option<f64>,
    /// As [`Frame::gap`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub gap: Option<Gap>,
    /// As [`MatchState::phase`](super::MatchState::phase).
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: Field<Text>,
    /// As [`Frame::clock`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock: Field<f32>,
    /// As [`Frame::camera`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub camera: Field<Camera>,
    /// Only the teams whose score changed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub score: BTreeMap<Text, f32>,
    /// Only the objectives that changed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub objectives: BTreeMap<Text, ObjectiveState>,
    /// As [`MatchState::result`](super::MatchState::result).
    #[serde(default, skip_serializing_if = "is_default")]
    pub result: Field<Text>,
    /// Introduces bots that the header does not list, or lists otherwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub joined: Vec<BotInfo>,
    /// The bots that were sampled, or that leave.
    #[serde(default)]
    pub bots: Vec<BotUpdate>,
    /// Introduces props that the header does not list, or lists otherwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub joined_props: Vec<PropInfo>,
    /// The props that appear, change or leave.
    #[serde(default, skip_serializing_if = "is_default")]
    pub props: Vec<PropUpdate>,
    /// As [`Frame::events`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub events: Vec<Event>,
    /// As [`Frame::shapes`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub shapes: Vec<Shape>,
}

/// One bot's part of an [`Update`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BotUpdate {
    /// As [`Bot::id`].
    pub id: BotId,
    /// Required, unless the bot is leaving or `stale`.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "position")]
    pub pos: Option<Vec3>,
    /// The bot was not sampled: `pos`, if given, is where it was last seen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stale: bool,
    /// As [`Bot::left`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub left: bool,
    /// As [`Bot::vel`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub vel: Field<Vec3>,
    /// As [`Bot::want`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub want: Field<Vec3>,
    /// As [`Bot::yaw`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: Field<f32>,
    /// As [`Bot::pitch`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub pitch: Field<f32>,
    /// As [`Bot::contacts`].
    #[serde(default, skip_serializing_if = "is_default", with = "one_or_many")]
    pub contact: Field<Vec<Contact>>,
    /// As [`Bot::forces`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub forces: Field<BTreeMap<Text, Vec3>>,
    /// As [`BotState::alive`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub alive: Field<bool>,
    /// As [`BotState::health`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub health: Field<f32>,
    /// As [`BotState::crouching`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub crouching: Field<bool>,
    /// As [`BotState::on_navmesh`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_navmesh: Field<bool>,
    /// As [`BotState::behaviour`].
    #[serde(default, skip_serializing_if = "is_default", with = "one_or_many")]
    pub behaviour: Field<Arc<[Text]>>,
    /// As [`BotState::hold`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub hold: Field<Text>,
    /// As [`BotState::link`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub link: Field<Text>,
    /// As [`BotState::goal`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub goal: Field<Vec3>,
    /// As [`BotState::goal_radius`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub goal_radius: Field<f32>,
    /// As [`BotState::path`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub path: Field<Arc<Path>>,
    /// As [`BotState::waypoint`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub waypoint: Field<u32>,
    /// As [`BotState::target`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Field<BotId>,
    /// As [`BotState::perceived`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub perceived: Field<Arc<[Percept]>>,
    /// As [`BotState::blackboard`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub blackboard: Field<Arc<BTreeMap<Text, Value>>>,
    /// As [`Bot::decisions`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub decisions: Vec<Decision>,
}

/// JSON has no NaN, so such an axis is written as `null`, and this reads it back.
fn position<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec3>, D::Error> {
    let axes = Option::<[Option<f32>; 3]>::deserialize(deserializer)?;
    Ok(axes.map(|axes| axes.map(|axis| axis.unwrap_or(f32::NAN))))
}

/// Runs a statement once for each held field of a bot, so that no list of them can fall behind.
macro_rules! each_held_field {
    ($statement:ident) => {
        each_held_field!($statement: alive health crouching on_navmesh behaviour hold link goal
            goal_radius path waypoint target perceived blackboard)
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
        let mut update = Self::between_less_bots(before, frame, header);
        update.bots.reserve(frame.bots.len());
        for bot in &frame.bots {
            let before = before.bot(bot.id).filter(|before| !before.left);
            update.joined.extend(bot.introduction(before, || header.introduce(bot.id)));
            update.bots.extend(BotUpdate::between(before, bot));
        }
        update
    }

    pub(crate) fn between_less_bots(before: &Frame, frame: &Frame, header: &Header) -> Self {
        let mut update = Self {
            time: frame.timed.then_some(frame.time),
            gap: frame.gap.clone(),
            clock: frame.clock.since(&before.clock),
            camera: frame.camera.since(&before.camera),
            events: frame.events.clone(),
            shapes: frame.shapes.clone(),
            ..Self::new(frame.number)
        };
        if !Arc::ptr_eq(&before.state, &frame.state) {
            let (held, change) = (&before.state, frame.step.change(&before.state, &frame.state));
            update.phase = frame.state.phase.since(&held.phase);
            update.result = frame.state.result.since(&held.result);
            update.score = changed_entries(&change.score, &held.score);
            update.objectives = changed_entries(&change.objectives, &held.objectives);
        }
        update.add_props(before, frame, header);
        update
    }

    fn add_props(&mut self, before: &Frame, frame: &Frame, header: &Header) {
        for prop in &frame.props {
            let before = before.prop(prop.id);
            let introduced = match before {
                Some(before) => Arc::ptr_eq(&before.info, &prop.info) || before.info == prop.info,
                None => *prop.info == header.introduce_prop(prop.id),
            };
            if !introduced {
                self.joined_props.push(PropInfo::clone(&prop.info));
            }
            self.props.extend(PropUpdate::between(before, prop));
        }
        let gone = before.props.iter().filter(|prop| frame.prop(prop.id).is_none());
        self.props.extend(gone.map(|prop| PropUpdate { left: true, ..PropUpdate::new(prop.id) }));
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

    /// `None` for a bot that was left out of the frame, and of which nothing is new.
    pub(crate) fn between(before: Option<&Bot>, bot: &Bot) -> Option<Self> {
        // By the bits, since NaN differs from itself.
        let has_moved = |before: &Bot| before.pos.map(f32::to_bits) != bot.pos.map(f32::to_bits);
        let placed = bot.sampled || before.is_none_or(has_moved);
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
        Some(update).filter(|update| !update.stale || *update != Self::unsampled(bot.id))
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
