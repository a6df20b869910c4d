use super::{Arg, ContactDraft, DecisionDraft, Op, PathDraft, Tape};
use crate::{BotId, Vec3};

/// One bot's part of a [`Draft`](crate::Draft). The fields are those of [`Bot`](crate::Bot) and,
/// where marked as held, of [`BotState`](crate::BotState).
///
/// ```
/// # use botscope_trace::{Draft, phrase};
/// # let mut draft = Draft::new();
/// let (feet, market) = ([2.0, 0.0, 5.0], [40.0, 0.0, 5.0]);
/// let mut bot = draft.bot(1, feet);
/// bot.want([3.0, 0.0, 0.0]).goal(Some(market)).goal_radius(Some(6.0)).behaviour("Trade/Walk");
/// bot.path("complete", [feet, market]);
/// bot.contact("dynamic").object("cart-2").normal([-1.0, 0.0, 0.0]);
/// bot.decision("start", "Trade/Walk").reason(phrase!("carries {} sacks", 3));
/// ```
#[derive(Debug)]
pub struct BotDraft<'a>(pub(super) &'a mut Tape);

impl BotDraft<'_> {
    #[inline]
    fn op(&mut self, op: Op) -> &mut Self {
        self.0.op(op);
        self
    }

    /// The velocity achieved, after collisions.
    #[inline]
    pub fn vel(&mut self, velocity: impl Into<Vec3>) -> &mut Self {
        self.op(Op::Vel(velocity.into()))
    }

    /// The velocity asked for, before avoidance.
    #[inline]
    pub fn want(&mut self, velocity: impl Into<Vec3>) -> &mut Self {
        self.op(Op::Want(velocity.into()))
    }

    /// Where it faces: 0 is +x, and it turns towards -z.
    #[inline]
    pub fn yaw(&mut self, radians: f32) -> &mut Self {
        self.op(Op::Yaw(radians))
    }

    /// How far up it looks.
    #[inline]
    pub fn pitch(&mut self, radians: f32) -> &mut Self {
        self.op(Op::Pitch(radians))
    }

    /// Adds a steering term.
    #[inline]
    pub fn force(&mut self, name: &str, force: impl Into<Vec3>) -> &mut Self {
        self.0.op(Op::Force(force.into())).text(name);
        self
    }

    /// Adds something that blocked its move: a `wall`, `step`, `slope`, `ceiling`, `dynamic` or `bot`.
    #[inline]
    pub fn contact(&mut self, kind: &str) -> ContactDraft<'_> {
        ContactDraft(self.0.op(Op::Contact).text(kind))
    }

    /// Adds a [`Decision`](crate::Decision): the `start` or `end` of a node, a `transition` to a
    /// state, or a `choice` inside one.
    #[inline]
    pub fn decision(&mut self, kind: &str, node: &str) -> DecisionDraft<'_> {
        DecisionDraft(self.0.op(Op::Decision).text(kind).text(node))
    }

    /// Removes the bot after this frame.
    #[inline]
    pub fn leave(&mut self) -> &mut Self {
        self.op(Op::Left)
    }

    /// Held: false while it is dead.
    #[inline]
    pub fn alive(&mut self, alive: bool) -> &mut Self {
        self.op(Op::Alive(alive))
    }

    /// Held: its health.
    #[inline]
    pub fn health(&mut self, health: f32) -> &mut Self {
        self.op(Op::Health(health))
    }

    /// Held: whether it is ducking.
    #[inline]
    pub fn crouching(&mut self, crouching: bool) -> &mut Self {
        self.op(Op::Crouching(crouching))
    }

    /// Held: whether it stands where it can plan from.
    #[inline]
    pub fn on_navmesh(&mut self, on_navmesh: bool) -> &mut Self {
        self.op(Op::OnNavmesh(on_navmesh))
    }

    /// Held: the running branch, root first with `/` between names.
    #[inline]
    pub fn behaviour(&mut self, branch: &str) -> &mut Self {
        self.behaviours([branch])
    }

    /// Held: the branches that run in parallel. None at all means that nothing runs.
    #[inline]
    pub fn behaviours<'t>(&mut self, branches: impl IntoIterator<Item = &'t str>) -> &mut Self {
        self.0.op(Op::Behaviour);
        for branch in branches {
            self.0.op(Op::Branch).text(branch);
        }
        self
    }

    /// Held: why it stands still on purpose.
    #[inline]
    pub fn hold(&mut self, reason: Option<&str>) -> &mut Self {
        self.0.op(Op::Hold).text_or_null(reason);
        self
    }

    /// Held: the `ladder`, `lift`, `door` or `jump` that it uses or waits for.
    #[inline]
    pub fn link(&mut self, link: Option<&str>) -> &mut Self {
        self.0.op(Op::Link).text_or_null(link);
        self
    }

    /// Held: where it wants to end up, before snapping to the navmesh.
    #[inline]
    pub fn goal(&mut self, goal: Option<Vec3>) -> &mut Self {
        self.op(goal.map_or(Op::NoGoal, Op::Goal))
    }

    /// Held: it has arrived when this near to its goal, such as a building's centre.
    #[inline]
    pub fn goal_radius(&mut self, radius: Option<f32>) -> &mut Self {
        self.op(Op::GoalRadius(radius))
    }

    /// Held: a plan that is `complete`, `partial`, `pending` or `failed`. Each call is a new plan,
    /// unless it gives [`planned_frame`](PathDraft::planned_frame).
    #[inline]
    pub fn path(&mut self, status: &str, points: impl IntoIterator<Item = impl Into<Vec3>>) -> PathDraft<'_> {
        PathDraft(self.0.op(Op::Path).text(status).points(points))
    }

    /// Held: it has no plan.
    #[inline]
    pub fn no_path(&mut self) -> &mut Self {
        self.op(Op::NoPath)
    }

    /// Held: the index of the path point that it is heading for.
    #[inline]
    pub fn waypoint(&mut self, index: Option<u32>) -> &mut Self {
        self.op(Op::Waypoint(index))
    }

    /// Held: the bot that it is fighting.
    #[inline]
    pub fn target(&mut self, target: Option<BotId>) -> &mut Self {
        self.op(target.map_or(Op::NoTarget, Op::Target))
    }

    /// Held: every bot that it knows of, by which sense, and where it believes that bot to be.
    #[inline]
    pub fn perceived<'t>(
        &mut self,
        percepts: impl IntoIterator<Item = (BotId, &'t str, Option<Vec3>)>,
    ) -> &mut Self {
        self.0.op(Op::Perceived);
        for (bot, sense, pos) in percepts {
            self.0.op(Op::Percept(bot)).text(sense).ops.extend(pos.map(Op::PerceptPos));
        }
        self
    }

    /// Held: its whole blackboard.
    #[inline]
    pub fn blackboard<'t>(&mut self, entries: impl IntoIterator<Item = (&'t str, Arg<'t>)>) -> &mut Self {
        self.0.op(Op::Blackboard);
        for (name, value) in entries {
            self.0.op(Op::Entry).text(name).value(value);
        }
        self
    }
}
