use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{BotId, BotInfo, Decision, Field, FrameNumber, Text, Value, Vec3, is_default};

/// One bot in one frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bot {
    /// The same as `info.id`.
    pub id: BotId,
    /// Its name, team and size.
    pub info: Arc<BotInfo>,
    /// False when the game left it out of this frame: `pos` is then where it was last seen.
    pub sampled: bool,
    /// This is its last frame.
    pub left: bool,
    /// Its feet. A number in it is NaN or infinite when the game's was: that is a bug to report.
    pub pos: Vec3,
    /// The velocity achieved, after collisions.
    pub vel: Field<Vec3>,
    /// The velocity asked for, before avoidance.
    pub want: Field<Vec3>,
    /// 0 faces +x, and it turns towards -z.
    pub yaw: Field<f32>,
    /// Positive upwards.
    pub pitch: Field<f32>,
    /// What blocked its move.
    pub contacts: Field<Vec<Contact>>,
    /// Steering terms by name.
    pub forces: Field<BTreeMap<Text, Vec3>>,
    /// What it decided in this frame, in order.
    pub decisions: Vec<Decision>,
    /// What holds from frame to frame. Frames share it for as long as nothing in it changes.
    pub state: Arc<BotState>,
}

impl Bot {
    /// A copy that allocates nothing, for it has no contacts, forces or decisions.
    #[doc(hidden)]
    #[inline]
    pub fn without_lists(&self) -> Self {
        let contacts = if self.contacts.is_unknown() { Field::Unknown } else { Field::Empty };
        let (info, state) = (self.info.clone(), self.state.clone());
        Self { info, contacts, forces: Field::Unknown, decisions: Vec::new(), state, ..*self }
    }

    /// Who it is, unless a reader knows that from the frame before or, if it is new, from the roster.
    #[inline]
    pub(crate) fn introduction(
        &self,
        before: Option<&Self>,
        listed: impl FnOnce() -> BotInfo,
    ) -> Option<BotInfo> {
        let is_known = match before {
            Some(before) => Arc::ptr_eq(&before.info, &self.info) || before.info == self.info,
            None => *self.info == listed(),
        };
        (!is_known).then(|| BotInfo::clone(&self.info))
    }
}

/// The fields of a bot that hold until they are replaced.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BotState {
    /// False while it is dead or waiting to respawn.
    pub alive: Field<bool>,
    /// In the game's own unit.
    pub health: Field<f32>,
    /// Whether it is ducking.
    pub crouching: Field<bool>,
    /// Whether it stands where it can plan from.
    pub on_navmesh: Field<bool>,
    /// The running branches, each root first with `/` between names.
    pub behaviour: Field<Arc<[Text]>>,
    /// Why it stands still on purpose, such as `guard`.
    pub hold: Field<Text>,
    /// The `ladder`, `lift`, `door` or `jump` that it uses or waits for.
    pub link: Field<Text>,
    /// Where it wants to end up, before snapping to the navmesh.
    pub goal: Field<Vec3>,
    /// It has arrived when this near to this goal, such as a building's centre. Without it, the
    /// bot's own [`arrive_radius`](BotInfo::arrive_radius) counts.
    pub goal_radius: Field<f32>,
    /// Its plan for getting there.
    pub path: Field<Arc<Path>>,
    /// The index of the path point that it is heading for.
    pub waypoint: Field<u32>,
    /// The bot that it is fighting.
    pub target: Field<BotId>,
    /// The bots that it knows of.
    pub perceived: Field<Arc<[Percept]>>,
    /// Named values.
    pub blackboard: Field<Arc<BTreeMap<Text, Value>>>,
}

impl BotState {
    /// True unless the game says that it is dead.
    pub fn is_alive(&self) -> bool {
        self.alive != Field::Set(false)
    }

    /// The running branches, or none when they are unknown.
    pub fn branches(&self) -> &[Text] {
        self.behaviour.get().map_or(&[], |branches| branches)
    }
}

/// A planned route.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Path {
    /// `complete`, `partial`, `pending` or `failed`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Text,
    /// From where the bot stood.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: Vec<Vec3>,
    /// The navmesh polygons that it crosses, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rooms: Vec<u32>,
    /// A plan is new when this changes. An update may leave it out to mean its own frame; in a
    /// [`Frame`](super::Frame) it is always there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub planned_frame: Option<FrameNumber>,
}

/// Something that blocked a move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact {
    /// `wall`, `step`, `slope`, `ceiling`, `dynamic` or `bot`.
    pub kind: Text,
    /// The bot in the way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: Option<BotId>,
    /// The name of the collider that was hit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub object: Option<Text>,
    /// Points away from the obstacle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub normal: Option<Vec3>,
    /// The step's height, the slope's angle or the clearance under the ceiling.
    #[serde(default, skip_serializing_if = "is_default")]
    pub measured: Option<f32>,
    /// The highest step, steepest slope or least clearance that the bot can take.
    #[serde(default, skip_serializing_if = "is_default")]
    pub limit: Option<f32>,
}

impl Contact {
    #[doc(hidden)]
    pub fn with_wall(normal: Vec3) -> Self {
        Self {
            kind: "wall".into(),
            bot: None,
            object: None,
            normal: Some(normal),
            measured: None,
            limit: None,
        }
    }
}

/// What a bot knows of another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Percept {
    /// The other bot.
    pub bot: BotId,
    /// Such as `sight`, `sound` or `memory`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sense: Text,
    /// Where the bot believes it to be, when that may differ from where it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pos: Option<Vec3>,
}
