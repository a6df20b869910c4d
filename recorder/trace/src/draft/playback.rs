//! Reads a tape back as updates, on the encoder's thread.
//!
//! The draft types write each op's operands straight after it, and an op that adds to a contact,
//! decision, event or shape straight after that thing, so a tape is well formed by construction.

use std::{collections::HashMap, sync::Arc};

use super::{Joiner, Op, Tape};
use crate::{
    BotId, BotUpdate, Camera, Contact, Decision, Event, Field, Gap, NonFinite, ObjectiveState, Path, Percept,
    Phrase, PropId, PropUpdate, Rejected, Shape, Update, Value, Vec3,
};

impl Tape {
    /// The frames on a tape that [`Tape::begin_frame`] has divided.
    pub(crate) fn updates(&self) -> impl Iterator<Item = Update> {
        let mut playback = Playback::new(self);
        std::iter::from_fn(move || match playback.next_op()? {
            Op::Frame(frame) => Some(playback.read_into(Update::new(frame))),
            op => unreachable!("a queued tape starts with a frame, not {op:?}"),
        })
    }
}

pub(super) struct Playback<'a> {
    ops: &'a [Op],
    text: &'a str,
    points: &'a [Vec3],
    joined: &'a [Joiner],
}

impl<'a> Playback<'a> {
    pub(super) fn new(tape: &'a Tape) -> Self {
        Self { ops: &tape.ops, text: &tape.text, points: &tape.points, joined: &tape.joined }
    }

    /// Adds everything up to the next frame to `update`.
    pub(super) fn read_into(&mut self, mut update: Update) -> Update {
        // Only needed when a game does not write its bots once each, in order of id.
        let mut places: Option<HashMap<BotId, usize>> = None;
        while let Some(op) = self.next_if(|op| !matches!(op, Op::Frame(_))) {
            if let Op::Bot(id) = op {
                let bots = &mut update.bots;
                let place = if places.is_none() && bots.last().is_none_or(|last| last.id < id) {
                    bots.len()
                } else {
                    let places =
                        places.get_or_insert_with(|| bots.iter().map(|bot| bot.id).zip(0..).collect());
                    *places.entry(id).or_insert(bots.len())
                };
                if place == bots.len() {
                    bots.push(BotUpdate::unsampled(id));
                }
                while self.read_bot_op(&mut bots[place]).is_some() {}
            } else {
                self.read_frame_op(op, &mut update);
            }
        }
        for NonFinite { bot, field } in update.leave_out_non_finite() {
            let text = format!("{field} is not a finite number");
            update.events.push(Event { bot, text: Some(text.as_str().into()), ..Event::new("non-finite") });
        }
        update
    }

    fn read_frame_op(&mut self, op: Op, update: &mut Update) {
        match op {
            Op::Time(seconds) => update.time = Some(seconds),
            Op::DroppedSince(first) => update.gap = Some(Gap::new(first.0, update.frame.0, "dropped")),
            Op::Phase => update.phase = Field::Set(self.text().into()),
            Op::Clock(seconds) => update.clock = Field::Set(seconds),
            Op::Camera { fov } => {
                let [pos, target] = self.points()[..] else { unreachable!("a camera has two points") };
                update.camera = Field::Set(Camera { pos, target, fov });
            }
            Op::Score(score) => {
                update.score.insert(self.text().into(), score);
            }
            Op::Objective { progress, contested } => {
                let (name, owner, taker) = (self.text(), self.text_or_null(), self.text_or_null());
                update.objectives.insert(name.into(), ObjectiveState { owner, taker, progress, contested });
            }
            Op::MatchResult => update.result = Field::Set(self.text().into()),
            Op::Join => match self.joined.split_off_first().cloned() {
                Some(Joiner::Bot(bot)) => update.joined.push(bot),
                Some(Joiner::Prop(prop)) => update.joined_props.push(prop),
                None => unreachable!("each join has its bot or prop"),
            },
            Op::Prop(id) => update.props.push(self.prop(id)),
            Op::Event => update.events.push(self.event()),
            Op::Shape => update.shapes.push(self.shape()),
            _ => unreachable!("{op:?} follows the op that it belongs to"),
        }
    }

    /// Applies the next op if it is about a bot.
    fn read_bot_op(&mut self, bot: &mut BotUpdate) -> Option<()> {
        let unread = self.ops;
        match self.next_op()? {
            Op::Pos(pos) => {
                bot.pos = Some(pos);
                bot.stale = false;
            }
            Op::Left => bot.left = true,
            Op::Vel(velocity) => bot.vel = Field::Set(velocity),
            Op::Want(velocity) => bot.want = Field::Set(velocity),
            Op::Yaw(radians) => bot.yaw = Field::Set(radians),
            Op::Pitch(radians) => bot.pitch = Field::Set(radians),
            Op::Force(force) => {
                bot.forces.get_or_default().insert(self.text().into(), force);
            }
            Op::Contact => bot.contact.get_or_default().push(self.contact()),
            Op::Decision => bot.decisions.push(self.decision()),
            Op::Alive(alive) => bot.alive = Field::Set(alive),
            Op::Health(health) => bot.health = Field::Set(health),
            Op::Crouching(crouching) => bot.crouching = Field::Set(crouching),
            Op::OnNavmesh(on_navmesh) => bot.on_navmesh = Field::Set(on_navmesh),
            Op::Behaviour => {
                let branches: Arc<[_]> =
                    self.each(|op| matches!(op, Op::Branch), |tape, _| tape.text().into());
                bot.behaviour = (!branches.is_empty()).then_some(branches).into();
            }
            Op::Hold => bot.hold = self.text_or_null().into(),
            Op::Link => bot.link = self.text_or_null().into(),
            Op::Goal(goal) => bot.goal = Field::Set(goal),
            Op::NoGoal => bot.goal = Field::Empty,
            Op::GoalRadius(radius) => bot.goal_radius = radius.into(),
            Op::Path => bot.path = Field::Set(Arc::new(self.path())),
            Op::NoPath => bot.path = Field::Empty,
            Op::Waypoint(index) => bot.waypoint = index.into(),
            Op::Target(target) => bot.target = Field::Set(target),
            Op::NoTarget => bot.target = Field::Empty,
            Op::Perceived => bot.perceived = Field::Set(self.percepts().into()),
            Op::Blackboard => {
                let entries =
                    self.each(|op| matches!(op, Op::Entry), |tape, _| (tape.text().into(), tape.value()));
                bot.blackboard = Field::Set(Arc::new(entries));
            }
            _ => {
                self.ops = unread;
                return None;
            }
        }
        Some(())
    }

    /// Lets `add` put the following ops into `thing`, until it meets one that is not its own.
    fn complete<T>(&mut self, mut thing: T, add: impl Fn(&mut Self, &mut T, Op) -> Option<()>) -> T {
        loop {
            let unread = self.ops;
            if self.next_op().and_then(|op| add(self, &mut thing, op)).is_none() {
                self.ops = unread;
                return thing;
            }
        }
    }

    fn path(&mut self) -> Path {
        let path = Path {
            status: self.text().into(),
            points: self.points(),
            rooms: Vec::new(),
            planned_frame: None,
        };
        self.complete(path, |_, path, op| {
            match op {
                Op::Room(room) => path.rooms.push(room),
                Op::Planned(frame) => path.planned_frame = Some(frame),
                _ => return None,
            }
            Some(())
        })
    }

    fn percepts(&mut self) -> Vec<Percept> {
        self.complete(Vec::new(), |tape, percepts, op| {
            match op {
                Op::Percept(bot) => percepts.push(Percept { bot, sense: tape.text().into(), pos: None }),
                Op::PerceptPos(pos) => percepts.last_mut()?.pos = Some(pos),
                _ => return None,
            }
            Some(())
        })
    }

    fn contact(&mut self) -> Contact {
        let contact = Contact {
            kind: self.text().into(),
            bot: None,
            object: None,
            normal: None,
            measured: None,
            limit: None,
        };
        self.complete(contact, |tape, contact, op| {
            match op {
                Op::ContactBot(bot) => contact.bot = Some(bot),
                Op::ContactObject => contact.object = Some(tape.text().into()),
                Op::Normal(normal) => contact.normal = Some(normal),
                Op::Measured(measured, limit) => {
                    contact.measured = Some(measured);
                    contact.limit = Some(limit);
                }
                _ => return None,
            }
            Some(())
        })
    }

    fn decision(&mut self) -> Decision {
        let decision = Decision::new(self.text(), self.text());
        self.complete(decision, |tape, decision, op| {
            match op {
                Op::From => decision.from = Some(tape.text().into()),
                Op::Result => decision.result = Some(tape.text().into()),
                Op::Chosen => decision.chosen = Some(tape.phrase()),
                Op::Reason => decision.reason = Some(tape.phrase()),
                Op::Rejected => {
                    decision.rejected.push(Rejected { option: tape.phrase(), reason: tape.phrase() })
                }
                _ => return None,
            }
            Some(())
        })
    }

    fn prop(&mut self, id: PropId) -> PropUpdate {
        let prop = PropUpdate { pos: self.points().pop(), ..PropUpdate::new(id) };
        self.complete(prop, |tape, prop, op| {
            match op {
                Op::PropYaw(radians) => (prop.yaw, prop.rotation) = (Some(radians), None),
                Op::PropRotation { w } => prop.rotation = tape.points().pop().map(|[x, y, z]| [x, y, z, w]),
                Op::PropState => prop.state = tape.text_or_null().into(),
                Op::PropLeft => prop.left = true,
                _ => return None,
            }
            Some(())
        })
    }

    fn event(&mut self) -> Event {
        let event = Event::new(self.text());
        self.complete(event, |tape, event, op| {
            match op {
                Op::EventBot(bot) => event.bot = Some(bot),
                Op::EventOther(bot) => event.other = Some(bot),
                Op::EventText => event.text = Some(tape.phrase()),
                Op::EventPos(pos) => event.pos = Some(pos),
                Op::EventTo(pos) => event.to = Some(pos),
                Op::EventValue => event.value = Some(tape.value()).filter(|value| *value != Value::Null),
                _ => return None,
            }
            Some(())
        })
    }

    fn shape(&mut self) -> Shape {
        let shape = Shape::new(self.text(), self.points());
        self.complete(shape, |tape, shape, op| {
            match op {
                Op::ShapeRadius(radius) => shape.radius = Some(radius),
                Op::ShapeColor(color) => shape.color = Some(color),
                Op::ShapeText => shape.text = Some(tape.phrase()),
                Op::ShapeBot(bot) => shape.bot = Some(bot),
                Op::ShapeLayer => shape.layer = Some(tape.text().into()),
                _ => return None,
            }
            Some(())
        })
    }

    fn next_op(&mut self) -> Option<Op> {
        self.ops.split_off_first().copied()
    }

    fn next_if(&mut self, wanted: impl Fn(&Op) -> bool) -> Option<Op> {
        self.ops.first().filter(|op| wanted(op)).and_then(|_| self.next_op())
    }

    /// Reads an item for each of the following ops that `wanted` accepts.
    fn each<T, C: FromIterator<T>>(
        &mut self,
        wanted: impl Fn(&Op) -> bool,
        read: impl Fn(&mut Self, Op) -> T,
    ) -> C {
        std::iter::from_fn(|| self.next_if(&wanted).map(|op| read(self, op))).collect()
    }

    fn text(&mut self) -> &'a str {
        let Some(Op::Text { bytes }) = self.next_op() else { unreachable!("text follows its op") };
        let text;
        (text, self.text) = self.text.split_at(bytes);
        text
    }

    fn text_or_null(&mut self) -> Option<crate::Text> {
        self.next_if(|op| matches!(op, Op::Null)).is_none().then(|| self.text().into())
    }

    fn points(&mut self) -> Vec<Vec3> {
        let Some(Op::Points { count }) = self.next_op() else { unreachable!("points follow their op") };
        let points;
        (points, self.points) = self.points.split_at(count);
        points.to_vec()
    }

    fn value(&mut self) -> Value {
        if let Some(Op::Text { .. }) = self.ops.first() {
            return Value::Text(self.text().into());
        }
        let float = |number: f32| {
            if number.is_finite() { Value::Float(number) } else { Value::number(number.into()) }
        };
        match self.next_op() {
            Some(Op::Null) => Value::Null,
            Some(Op::Bool(flag)) => Value::Bool(flag),
            Some(Op::Int(number)) => Value::Int(number),
            Some(Op::Float(number)) => float(number),
            Some(Op::Double(number)) => Value::number(number),
            Some(Op::Point(point)) => Value::List(point.map(float).into()),
            op => unreachable!("{op:?} stands where a value should"),
        }
    }

    fn phrase(&mut self) -> Phrase {
        let template = self.text().into();
        let Some(Op::Values { count }) = self.next_op() else { unreachable!("values follow their template") };
        Phrase { template, values: (0..count).map(|_| self.value()).collect() }
    }
}
