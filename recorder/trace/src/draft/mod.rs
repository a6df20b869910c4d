//! Describing a frame on the game's thread, with no formatting and no allocation.

mod arg;
mod bot;
mod detail;
mod playback;
mod prop;
mod tape;

pub use arg::{Arg, PhraseRef};
pub use bot::BotDraft;
pub use detail::{ContactDraft, DecisionDraft, EventDraft, PathDraft, ShapeDraft};
pub use prop::PropDraft;
use tape::Op;
pub(crate) use tape::{Joiner, Tape};

use crate::{BotId, BotInfo, FrameNumber, PropId, PropInfo, Update, Vec3};

/// A frame being described. Keep one and [`begin`](Self::begin) it anew each tick: it reuses its
/// memory.
///
/// Held fields may be written when they change or on every tick; the recording is the same. A
/// number that is NaN or infinite gives a `non-finite` event and is left out, except that a bot's
/// position is kept as it is, to be diagnosed.
///
/// ```
/// # use botscope_trace::Draft;
/// let mut draft = Draft::new();
/// draft.begin(120).phase("play").score("red", 3.0);
/// draft.bot(1, [2.0, 0.0, 5.0]).hold(Some("guard"));
/// draft.event("hit").bot(1).other(2).value(20);
/// draft.shape("sphere", [[2.0, 0.0, 5.0]]).radius(8.0).layer("hearing");
/// ```
#[derive(Clone, Debug)]
pub struct Draft {
    pub(crate) frame: FrameNumber,
    pub(crate) time: Option<f64>,
    pub(crate) tape: Tape,
}

impl Default for Draft {
    fn default() -> Self {
        Self::new()
    }
}

impl Draft {
    /// An empty draft of frame 0.
    pub fn new() -> Self {
        Self { frame: FrameNumber(0), time: None, tape: Tape::with_room(32 << 10) }
    }

    /// Empties the draft and makes it that of another frame.
    #[inline]
    pub fn begin(&mut self, frame: impl Into<FrameNumber>) -> &mut Self {
        self.frame = frame.into();
        self.time = None;
        self.tape.clear();
        self
    }

    /// Adds all that another draft says, such as one that an AI thread filled.
    #[inline]
    pub fn append(&mut self, other: &Self) -> &mut Self {
        self.tape.append(&other.tape);
        self
    }

    /// The frame's time in seconds, for a game with a variable time step.
    #[inline]
    pub fn time(&mut self, seconds: f64) -> &mut Self {
        self.time = Some(seconds);
        self
    }

    /// Held: `play`, `menu`, `loading` or `paused`.
    #[inline]
    pub fn phase(&mut self, phase: &str) -> &mut Self {
        self.tape.op(Op::Phase).text(phase);
        self
    }

    /// Held: the match clock that players see, in seconds.
    #[inline]
    pub fn clock(&mut self, seconds: f32) -> &mut Self {
        self.tape.op(Op::Clock(seconds));
        self
    }

    /// Held: the view that the video shows, with its vertical field of view.
    #[inline]
    pub fn camera(&mut self, pos: impl Into<Vec3>, target: impl Into<Vec3>, fov: f32) -> &mut Self {
        self.tape.op(Op::Camera { fov }).points([pos.into(), target.into()]);
        self
    }

    /// Held: one team's score.
    #[inline]
    pub fn score(&mut self, team: &str, score: f32) -> &mut Self {
        self.tape.op(Op::Score(score)).text(team);
        self
    }

    /// Held: who owns an objective, and who is taking it and has got how far, from 0 to 1.
    #[inline]
    pub fn objective(
        &mut self,
        name: &str,
        owner: Option<&str>,
        taker: Option<(&str, f32)>,
        contested: bool,
    ) -> &mut Self {
        let (taker, progress) = taker.unzip();
        let op = Op::Objective { progress: progress.unwrap_or(0.0), contested };
        self.tape.op(op).text(name).text_or_null(owner).text_or_null(taker);
        self
    }

    /// Held: the winning team's name, or `draw`.
    #[inline]
    pub fn result(&mut self, result: &str) -> &mut Self {
        self.tape.op(Op::MatchResult).text(result);
        self
    }

    /// Introduces a bot that the header does not list.
    pub fn join(&mut self, bot: BotInfo) -> &mut Self {
        self.tape.join(Joiner::Bot(bot));
        self
    }

    /// Samples a bot, whose feet are at `pos`. Calls for one bot in one frame add up.
    #[inline]
    pub fn bot(&mut self, id: impl Into<BotId>, pos: impl Into<Vec3>) -> BotDraft<'_> {
        BotDraft(self.tape.op(Op::Bot(id.into())).op(Op::Pos(pos.into())))
    }

    /// Introduces a prop that the header does not list.
    pub fn join_prop(&mut self, prop: PropInfo) -> &mut Self {
        self.tape.join(Joiner::Prop(prop));
        self
    }

    /// Held: where a [`Prop`](crate::Prop) is.
    #[inline]
    pub fn prop(&mut self, id: impl Into<PropId>, pos: impl Into<Vec3>) -> PropDraft<'_> {
        PropDraft(self.tape.op(Op::Prop(id.into())).points([pos]))
    }

    /// Adds an [`Event`](crate::Event).
    #[inline]
    pub fn event(&mut self, kind: &str) -> EventDraft<'_> {
        EventDraft(self.tape.op(Op::Event).text(kind))
    }

    /// Draws a [`Shape`](crate::Shape) in this frame.
    #[inline]
    pub fn shape(&mut self, kind: &str, points: impl IntoIterator<Item = impl Into<Vec3>>) -> ShapeDraft<'_> {
        ShapeDraft(self.tape.op(Op::Shape).text(kind).points(points))
    }

    /// What the draft says as plain data, which an [`Assembler`](crate::Assembler) turns into a
    /// frame to draw or to send. This allocates.
    #[doc(hidden)]
    pub fn to_update(&self) -> Update {
        let mut update = Update::new(self.frame);
        update.time = self.time;
        playback::Playback::new(&self.tape).read_into(update)
    }
}
