//! The ways in which a bot can differ from one run to the other, and the words for each.

use botscope_trace::{Bot, BotId, Field, Frame, Header, Text};
use glam::Vec3;

use crate::{spelling::list, terms::Terms};

/// In metres. Places that are nearer than this are one.
const SAME_PLACE: f32 = 0.001;

/// A bot in a frame of a run.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub bot: &'a Bot,
    pub frame: &'a Frame,
    pub header: &'a Header,
}

/// Something that a bot is or does.
pub(super) struct Aspect {
    pub field: &'static str,
    /// The last argument is how far a bot may have gone between the two frames' times.
    pub differs: fn(Seen, Seen, f32) -> bool,
    pub tell: fn(Seen) -> String,
}

/// Causes come before their effects: of several that differ in one frame, the first is told.
pub(super) const ASPECTS: [Aspect; 9] = [
    Aspect { field: "decision", differs: decides_differently, tell: decisions },
    Aspect {
        field: "behaviour",
        differs: |a, b, _| unlike(&a.bot.state.behaviour, &b.bot.state.behaviour, PartialEq::eq),
        tell: |it| or_none(Some(list(it.bot.state.branches())).filter(|text| !text.is_empty())),
    },
    Aspect {
        field: "life",
        differs: |a, b, _| a.bot.state.is_alive() != b.bot.state.is_alive(),
        tell: |it| if it.bot.state.is_alive() { "alive" } else { "dead" }.into(),
    },
    Aspect {
        field: "hold",
        differs: |a, b, _| unlike(&a.bot.state.hold, &b.bot.state.hold, PartialEq::eq),
        tell: |it| or_none(it.bot.state.hold.get()),
    },
    Aspect {
        field: "target",
        differs: |a, b, _| {
            let is_one = |x: &BotId, y: &BotId| x == y || a.name_of(*x) == b.name_of(*y);
            unlike(&a.bot.state.target, &b.bot.state.target, is_one)
        },
        tell: |it| or_none(it.bot.state.target.value().map(|id| it.name_of(id))),
    },
    Aspect {
        field: "goal",
        differs: |a, b, slack| unlike(&a.bot.state.goal, &b.bot.state.goal, |x, y| is_near(x, y, slack)),
        tell: |it| or_none(it.bot.state.goal.value().map(|goal| it.terms().destination(goal.into()))),
    },
    Aspect {
        field: "path",
        differs: |a, b, slack| {
            unlike(&a.bot.state.path, &b.bot.state.path, |x, y| {
                let is_one_way = x.points.iter().zip(&y.points).all(|(x, y)| is_near(x, y, slack));
                x.status == y.status && x.points.len() == y.points.len() && is_one_way
            })
        },
        tell: path,
    },
    Aspect {
        field: "position",
        differs: |a, b, slack| !is_near(&a.bot.pos, &b.bot.pos, slack),
        tell: |it| match it.bot.contacts.get().and_then(|contacts| contacts.first()) {
            Some(contact) => {
                let other = contact.bot.map(|id| it.name_of(id).to_string());
                let what = other.unwrap_or_else(|| it.terms().obstacle(contact, contact.object.as_deref()));
                format!("{}, against {what}", it.motion())
            }
            None => it.motion(),
        },
    },
    Aspect {
        field: "health",
        differs: |a, b, _| unlike(&a.bot.state.health, &b.bot.state.health, PartialEq::eq),
        tell: |it| or_none(it.bot.state.health.value()),
    },
];

/// Those of the mind.
pub(super) const DECIDED: &[Aspect] = ASPECTS.split_at(2).0;

impl<'a> Seen<'a> {
    pub fn terms(self) -> Terms<'a> {
        Terms::new(self.header, Some(&self.bot.info))
    }

    fn name_of(self, id: BotId) -> Text {
        self.frame.name_of(id, self.header)
    }

    fn motion(self) -> String {
        let (terms, speed) = (self.terms(), self.bot.vel.value().map(|vel| Vec3::from(vel).length()));
        let moving = speed.map(|speed| format!(", moving at {}", terms.speed(speed)));
        format!("at {}{}", terms.at(self.bot.pos.into()), moving.unwrap_or_default())
    }
}

/// A field that one run does not record is no difference in the game.
fn unlike<T>(a: &Field<T>, b: &Field<T>, is_same: impl Fn(&T, &T) -> bool) -> bool {
    match (a.get(), b.get()) {
        (Some(a), Some(b)) => !is_same(a, b),
        (None, None) => false,
        _ => !a.is_unknown() && !b.is_unknown(),
    }
}

pub(super) fn is_near(a: &[f32; 3], b: &[f32; 3], slack: f32) -> bool {
    let (a, b) = (Vec3::from(*a), Vec3::from(*b));
    a.distance(b) <= SAME_PLACE + slack || !(a.is_finite() || b.is_finite())
}

/// Reasons are left out: they may quote a timing, or have been reworded.
fn decides_differently(a: Seen, b: Seen, _: f32) -> bool {
    let outcomes = |seen: Seen| {
        Vec::from_iter(seen.bot.decisions.iter().map(|it| {
            let chosen = it.chosen.as_ref().map(|chosen| seen.frame.say(chosen, seen.header));
            (it.kind.clone(), it.node.clone(), it.result.clone(), chosen)
        }))
    };
    a.bot.decisions != b.bot.decisions && outcomes(a) != outcomes(b)
}

fn decisions(seen: Seen) -> String {
    let say = |phrase| seen.frame.say(phrase, seen.header);
    let told = Vec::from_iter(seen.bot.decisions.iter().map(|decision| {
        let node = &decision.node;
        let what = match (&decision.chosen, &decision.result) {
            (Some(chosen), _) => format!("{node} chose {}", say(chosen)),
            (None, Some(result)) => format!("{node} ended in {result}"),
            (None, None) if &*decision.kind == "end" => format!("{node} ended"),
            (None, None) => format!("started {node}"),
        };
        decision.reason.as_ref().map_or(what.clone(), |reason| format!("{what} ({})", say(reason)))
    }));
    match (told.is_empty(), seen.bot.state.branches()) {
        (false, _) => told.join("; "),
        (true, []) => "decided nothing".into(),
        (true, branches) => format!("went on with {}", list(branches)),
    }
}

fn path(seen: Seen) -> String {
    or_none(seen.bot.state.path.get().map(|path| {
        let legs = path.points.windows(2).map(|leg| Vec3::from(leg[0]).distance(leg[1].into()));
        let end = path
            .points
            .last()
            .map(|&end| format!(", {} to {}", seen.terms().length(legs.sum()), seen.terms().at(end.into())));
        format!("{}{}", path.status, end.unwrap_or_default())
    }))
}

fn or_none(value: Option<impl ToString>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}
