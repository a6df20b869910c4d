//! Naming the cause of an episode: one file for each, tried in order.

mod fell_out_of_world;
mod flip_flop;
mod forces_cancel;
mod jam;
mod no_intent;
mod obstacle;
mod off_navmesh;
mod orbit;
mod replanning;
mod retry_loop;
mod stretches;
mod surfaces;
mod unknown;
mod unreachable;
mod waiting_for_path;

use botscope_trace::{BotId, Header, Text};
use glam::Vec3;
pub(crate) use obstacle::describe as describe_contact;

use crate::{Evidence, Settings, episode::Episode, words};

/// Every cause, with the trace fields that it takes to reveal it.
pub const CAUSES: [(&str, &[&str]); 14] = [
    ("snagged", &["contact", "path"]),
    ("navmesh-mismatch", &["contact", "path"]),
    ("jam", &["want"]),
    ("forces-cancel", &["forces"]),
    ("orbit", &["goal", "path"]),
    ("retry-loop", &["goal", "path"]),
    ("flip-flop", &["goal"]),
    ("replanning", &["goal", "path"]),
    ("unreachable", &["goal", "path"]),
    ("waiting-for-path", &["path"]),
    ("off-navmesh", &["on_navmesh"]),
    ("fell-out-of-world", &[]),
    ("no-intent", &["goal", "want", "hold"]),
    ("unknown", &[]),
];

/// What physically stops a bot comes before what its AI then does about it: one that is pressed
/// against a wall may well replan and change its mind too.
const TESTS: [fn(&Case) -> Option<Verdict>; 15] = [
    fell_out_of_world::test,
    off_navmesh::test,
    obstacle::test,
    flip_flop::test_goals,
    retry_loop::test_rebuffs,
    jam::test,
    replanning::test,
    waiting_for_path::test,
    unreachable::test,
    forces_cancel::test,
    orbit::test,
    retry_loop::test,
    obstacle::test_glancing,
    no_intent::test,
    flip_flop::test_behaviours,
];

pub(crate) struct Case<'a> {
    pub episode: &'a Episode,
    pub header: &'a Header,
    pub settings: &'a Settings,
    pub lowest_floor: Option<f32>,
    /// The game writes contacts, which it may leave out of the frames that have none.
    pub has_contacts: bool,
}

#[derive(Default)]
pub(crate) struct Verdict {
    pub cause: &'static str,
    pub summary: String,
    pub evidence: Vec<Evidence>,
    pub suggestion: String,
    /// Where to look, when that is not where the bot spent the episode.
    pub position: Option<Vec3>,
    /// The bots in its way, nearest first.
    pub others: Vec<(BotId, Text)>,
    pub needs: Vec<&'static str>,
}

impl Case<'_> {
    pub fn verdict(&self) -> Verdict {
        let whole = self.first_that_holds().unwrap_or_else(|| unknown::verdict(self));
        stretches::own_trouble(self, &whole).unwrap_or(whole)
    }

    fn first_that_holds(&self) -> Option<Verdict> {
        TESTS.iter().find_map(|test| test(self))
    }

    fn name(&self) -> &str {
        &self.episode.last.bot.info.name
    }

    /// As `for 11 s at north stairs`.
    fn span(&self) -> String {
        self.span_at(self.episode.position())
    }

    fn span_at(&self, position: Vec3) -> String {
        format!("for {:.0} s at {}", self.episode.seconds, words::place(self.header, position))
    }

    fn destination(&self, goal: Vec3) -> String {
        words::destination(self.header, goal)
    }
}
