use botscope_trace::{BotId, Text};
use glam::Vec3;

use crate::{
    Evidence,
    level::Level,
    measure::{Features, Motion, part_touched},
    names::Names,
    route,
    terms::Terms,
    watch::{Episode, Sample, Touch},
};

/// An episode that is to be put into words.
pub(crate) struct Case<'a> {
    pub episode: &'a Episode,
    pub features: &'a Features<'a>,
    pub terms: Terms<'a>,
    pub level: &'a Level,
    pub names: &'a Names,
    /// The time of the whole episode, of which `episode` may be a part.
    pub seconds: f32,
}

/// What there is to say of a cause.
#[derive(Default)]
pub(crate) struct Account {
    pub summary: String,
    pub evidence: Vec<Evidence>,
    pub suggestion: String,
    /// Which form of the cause this is, for a header that has advice on it. The names are part of the format.
    pub variant: Option<&'static str>,
    /// Where to look, when that is not where the bot spent the episode.
    pub position: Option<Vec3>,
    /// The bots in its way, nearest first.
    pub blockers: Vec<BotId>,
    /// The bot that it was fighting.
    pub foe: Option<BotId>,
    /// The collider at fault.
    pub object: Option<Text>,
    /// The trace fields that would say more.
    pub needs: Vec<&'static str>,
}

impl Case<'_> {
    pub fn name(&self) -> Text {
        self.names.label(self.episode.last.bot.id)
    }

    pub fn place(&self, point: Vec3) -> String {
        self.terms.place(point)
    }

    pub fn at(&self, point: Vec3) -> String {
        self.terms.at(point)
    }

    pub fn length(&self, metres: f32) -> String {
        self.terms.length(metres)
    }

    pub fn speed(&self, metres_per_second: f32) -> String {
        self.terms.speed(metres_per_second)
    }

    /// The name of what was touched: as the contact gives it, or of the prop or the part of the level there.
    pub fn object(&self, touch: &Touch) -> Option<Text> {
        let part = || part_touched(self.level.solid()?, &self.episode.last.bot, touch);
        touch.contact.object.clone().or_else(|| Some(touch.prop.as_ref()?.info.name.clone())).or_else(part)
    }

    pub fn obstacle(&self, touch: &Touch) -> String {
        self.terms.obstacle(&touch.contact, self.object(touch).as_deref())
    }

    /// As `for 11 s at north stairs`.
    pub fn span(&self) -> String {
        self.span_at(self.episode.position())
    }

    pub fn span_at(&self, position: Vec3) -> String {
        format!("for {:.0} s at {}", self.seconds, self.place(position))
    }

    pub fn destination(&self, goal: Vec3) -> String {
        self.terms.destination(goal)
    }

    /// The goal that it had for longest.
    pub fn goal(&self) -> String {
        self.features.plan.goal.map_or("its goal".to_owned(), |goal| self.destination(goal))
    }

    /// An amount of movement, as `at least 2 px` if the trace may have missed some.
    pub fn or_more(&self, amount: String) -> String {
        if self.features.motion.is_undercounted { format!("at least {amount}") } else { amount }
    }

    /// Its speed over the ground that it covers, which for a bot that jitters is far more than it gains.
    pub fn travel_speed(&self) -> String {
        let speed = self.speed(self.features.motion.speed());
        if self.features.motion.is_undercounted { format!("{speed} or more") } else { speed }
    }

    /// As `travels 40 m in the next 10 s, all within 3.2 m`.
    pub fn travel(&self) -> Evidence {
        let Motion { travelled, seconds, net, extent, longest_tick, is_undercounted, .. } =
            self.features.motion;
        let within = extent.max(net).max(longest_tick);
        let next = if seconds.round() + 1.0 < self.seconds.round() { "first" } else { "next" };
        let text = match (self.length(travelled), self.length(within)) {
            _ if self.terms.is_nothing(travelled) => {
                format!("does not move at all in the {next} {seconds:.0} s")
            }
            (moved, _) if is_undercounted => format!("travels at least {moved} in the {next} {seconds:.0} s"),
            (moved, _) if within >= travelled => format!("moves only {moved} in the {next} {seconds:.0} s"),
            (moved, within) => format!("travels {moved} in the {next} {seconds:.0} s, all within {within}"),
        };
        self.episode.start().shows(text)
    }
}

/// As `wants 5.0 m/s and makes 0.3 m/s`. That is its typical gain,
/// since a jostled bot moves fast and gains nothing.
pub(super) fn effort(case: &Case, sample: &Sample) -> String {
    let wants = route::wanted_speed(&sample.bot).map(|speed| format!("wants {} and ", case.speed(speed)));
    format!("{}makes {}", wants.unwrap_or_default(), case.speed(case.features.motion.steady_speed))
}

pub(super) fn percent(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}
