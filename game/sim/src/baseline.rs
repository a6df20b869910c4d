//! The one to beat. It has the same body, senses and path finder as the others, and three rules: go to
//! the nearest point that the team does not own, fire at any enemy in sight, and resupply when empty.

use botscope_trace::{BotDraft, Graph};
use botscope_world::Location;
use glam::Vec3;

use crate::Ai;
use crate::bot::{Brain, Context, Travel, Wording};
use crate::rules::RULES;

const ADVANCE: &str = "Advance";
const RESUPPLY: &str = "Resupply";

pub(crate) fn graph() -> Graph {
    Graph::new(
        Ai::Baseline.name(),
        "states",
        &[ADVANCE, RESUPPLY],
        &[[ADVANCE, RESUPPLY], [RESUPPLY, ADVANCE]],
    )
}

#[derive(Default)]
pub(crate) struct Baseline {
    /// Where it is going for ammunition.
    depot: Option<Vec3>,
    revision: u32,
}

impl Baseline {
    fn state(&self) -> &'static str {
        if self.depot.is_some() { RESUPPLY } else { ADVANCE }
    }

    fn set_depot(&mut self, depot: Option<Vec3>, reason: &str, bot: &mut Context) {
        let from = self.state();
        self.depot = depot;
        if self.state() != from {
            self.revision += 1;
            bot.log.decision("transition", self.state()).from(from).reason(reason);
        }
    }
}

impl Brain for Baseline {
    fn think(&mut self, bot: &mut Context) {
        if !bot.me.is_alive() {
            return self.set_depot(None, "it died", bot);
        }
        if bot.me.ammo == RULES.ammo {
            self.set_depot(None, "its ammunition is full", bot);
        } else if bot.me.ammo == 0 && self.depot.is_none() {
            let depot = bot.choose_depot(ADVANCE).map(|depot| depot.at);
            self.set_depot(depot, "it has no ammunition", bot);
        }
        match self.depot {
            Some(depot) if bot.draw_ammo(depot, RESUPPLY) == Travel::Failed => {
                self.set_depot(None, "it cannot get there", bot);
            }
            Some(_) => {}
            None => advance(bot),
        }
        match bot.threat(f32::INFINITY).filter(|_| bot.me.ammo > 0) {
            Some(enemy) => bot.engage(&enemy, 0.0, self.state()),
            None => bot.keep_watch(),
        }
    }

    fn revision(&self) -> u32 {
        self.revision
    }

    fn describe(&self, sample: &mut BotDraft) {
        sample.behaviour(self.state());
    }
}

/// It keeps to its point until the team owns it: a walk may lead away from the point that is nearest as the
/// crow flies. With every point owned, it stays on the last.
fn advance(bot: &mut Context) {
    let (points, team, here) = (bot.points, Some(bot.me.team), bot.here());
    if bot.task.point.is_none_or(|index| points[index].owner == team) {
        let owns_all = points.iter().all(|point| point.owner == team);
        let current = bot.task.point;
        let cost = |index: usize, place: &Location| {
            (points[index].owner != team || owns_all && current.is_none()).then(|| here.distance(place.at))
        };
        let words = Wording { option: "point {}", cost: "{} m away", unfit: "the team owns it" };
        bot.task.point =
            bot.choose(&bot.level().locations().points, current, cost, &words, ADVANCE).or(current);
    }
    if let Some(point) = bot.assignment() {
        bot.man_post(&point, ADVANCE);
    }
}
