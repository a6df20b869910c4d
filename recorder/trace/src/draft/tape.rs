//! The flat form that frames take between the game's thread and the encoder's.

use super::{Arg, PhraseRef};
use crate::{BotId, BotInfo, FrameNumber, PropId, PropInfo, Rgb, Vec3};

/// One call on a draft. Its text, points and values follow as `Text`, `Points` and value ops.
///
/// The tag fills a word. After a one-byte tag the compiler copies a vector in pieces that straddle
/// the stores that made it, and the processor stalls on each.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub(super) enum Op {
    Frame(FrameNumber),
    Time(f64),
    /// Frames were dropped from this one up to the one being read.
    DroppedSince(FrameNumber),
    Phase,
    Clock(f32),
    Camera {
        fov: f32,
    },
    Score(f32),
    Objective {
        progress: f32,
        contested: bool,
    },
    MatchResult,
    Join,

    Bot(BotId),
    Pos(Vec3),
    Left,
    Vel(Vec3),
    Want(Vec3),
    Yaw(f32),
    Pitch(f32),
    Force(Vec3),
    Alive(bool),
    Health(f32),
    Crouching(bool),
    OnNavmesh(bool),
    Behaviour,
    Branch,
    Hold,
    Link,
    Goal(Vec3),
    NoGoal,
    GoalRadius(Option<f32>),
    Path,
    NoPath,
    Room(u32),
    Planned(FrameNumber),
    Waypoint(Option<u32>),
    Target(BotId),
    NoTarget,
    Perceived,
    Percept(BotId),
    PerceptPos(Vec3),
    Blackboard,
    Entry,

    Contact,
    ContactBot(BotId),
    ContactObject,
    Normal(Vec3),
    Measured(f32, f32),

    Decision,
    From,
    Result,
    Chosen,
    Reason,
    Rejected,

    Prop(PropId),
    PropYaw(f32),
    PropRotation {
        w: f32,
    },
    PropState,
    PropLeft,

    Event,
    EventBot(BotId),
    EventOther(BotId),
    EventText,
    EventPos(Vec3),
    EventTo(Vec3),
    EventValue,

    Shape,
    ShapeRadius(f32),
    ShapeColor(Rgb),
    ShapeText,
    ShapeBot(BotId),
    ShapeLayer,

    // Operands of the ops above.
    Text {
        bytes: usize,
    },
    Points {
        count: usize,
    },
    Values {
        count: usize,
    },
    Null,
    Bool(bool),
    Int(i64),
    Float(f32),
    Double(f64),
    Point(Vec3),
}

/// What a frame introduces.
#[derive(Clone, Debug)]
pub(crate) enum Joiner {
    Bot(BotInfo),
    Prop(PropInfo),
}

/// Ops with their operands. Ops hold lengths and no offsets, so tapes join by plain copying.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tape {
    pub(super) ops: Vec<Op>,
    pub(super) text: String,
    pub(super) points: Vec<Vec3>,
    pub(super) joined: Vec<Joiner>,
}

impl Tape {
    /// The most that [`Self::begin_frame`] adds.
    pub(crate) const FRAME_START_BYTES: usize = 3 * size_of::<Op>();

    /// A tape with room for about this many bytes of each kind of content.
    pub(crate) fn with_room(bytes: usize) -> Self {
        // Written once now, so that the game's thread meets no page fault in the bulk of a frame.
        let mut ops = vec![Op::Null; bytes / size_of::<Op>()];
        ops.clear();
        Self {
            ops,
            text: String::with_capacity(bytes),
            points: Vec::with_capacity(bytes / size_of::<Vec3>()),
            joined: Vec::new(),
        }
    }

    /// The size of the largest kind of content, to hold against [`Self::with_room`].
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.ops).max(self.text.len()).max(size_of_val(&*self.points))
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.ops.is_empty()
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.ops.clear();
        self.text.clear();
        self.points.clear();
        self.joined.clear();
    }

    #[inline]
    pub(crate) fn begin_frame(
        &mut self,
        frame: FrameNumber,
        time: Option<f64>,
        dropped_since: Option<FrameNumber>,
    ) {
        self.ops.push(Op::Frame(frame));
        self.ops.extend(time.map(Op::Time));
        self.ops.extend(dropped_since.map(Op::DroppedSince));
    }

    #[inline]
    pub(crate) fn append(&mut self, other: &Self) {
        self.ops.extend_from_slice(&other.ops);
        self.text.push_str(&other.text);
        self.points.extend_from_slice(&other.points);
        if !other.joined.is_empty() {
            self.joined.extend_from_slice(&other.joined);
        }
    }

    pub(crate) fn join(&mut self, joiner: Joiner) {
        self.op(Op::Join).joined.push(joiner);
    }

    pub(crate) fn joined(&self) -> &[Joiner] {
        &self.joined
    }

    #[inline]
    pub(super) fn op(&mut self, op: Op) -> &mut Self {
        self.ops.push(op);
        self
    }

    #[inline]
    pub(super) fn text(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self.op(Op::Text { bytes: text.len() })
    }

    #[inline]
    pub(super) fn text_or_null(&mut self, text: Option<&str>) -> &mut Self {
        self.value(text.into())
    }

    #[inline]
    pub(super) fn points(&mut self, points: impl IntoIterator<Item = impl Into<Vec3>>) -> &mut Self {
        let before = self.points.len();
        self.points.extend(points.into_iter().map(Into::into));
        self.op(Op::Points { count: self.points.len() - before })
    }

    #[inline]
    pub(super) fn value(&mut self, value: Arg<'_>) -> &mut Self {
        match value {
            Arg::Null => self.op(Op::Null),
            Arg::Bool(flag) => self.op(Op::Bool(flag)),
            Arg::Int(number) => self.op(Op::Int(number)),
            Arg::Float(number) => self.op(Op::Float(number)),
            Arg::Double(number) => self.op(Op::Double(number)),
            Arg::Point(point) => self.op(Op::Point(point)),
            Arg::Text(text) => self.text(text),
        }
    }

    #[inline]
    pub(super) fn phrase(&mut self, phrase: PhraseRef<'_>) -> &mut Self {
        self.text(phrase.template).op(Op::Values { count: phrase.values.len() });
        phrase.values.iter().fold(self, |tape, &value| tape.value(value))
    }
}
