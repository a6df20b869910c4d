//! Tries the nearest places to hide, until one both hides the bot from its enemy and gives it a shot.

use botscope_trace::phrase;
use botscope_world::{Cover, CoverFlaw, Level};
use smallvec::SmallVec;

use super::Turn;
use crate::bot::{Context, Percept, TACTICS};
use crate::space::within;

/// The most places that it tries.
const TRIES: usize = 4;
/// The most rays that trying one casts.
const RAYS: u32 = 4;

pub(super) fn run(turn: &mut Turn) {
    let Some(enemy) = turn.bot.opponent() else { return turn.fail("there is no enemy to hide from") };
    let (level, here) = (turn.bot.level(), turn.bot.here());
    level.cover_near(here, TACTICS.cover_range, enemy.position, turn.bot.covers);
    let candidates: SmallVec<[Cover; TRIES]> = turn.bot.covers.iter().take(TRIES).copied().collect();
    let mut losers = SmallVec::<[(Cover, &str); TRIES]>::new();
    let chosen = candidates.into_iter().find(|cover| {
        let flaw = flaw_of(cover, &enemy, turn.bot);
        losers.extend(flaw.map(|flaw| (*cover, flaw)));
        flaw.is_none()
    });
    *turn.cover() = chosen;
    if chosen.is_none() && losers.is_empty() {
        return turn.fail(phrase!("no cover within {} m faces {bot}", TACTICS.cover_range, enemy.slot.id()));
    }

    let mut choice = turn.choice();
    match &chosen {
        Some(cover) => choice
            .chosen(phrase!("cover {}", number_of(cover, level)))
            .reason(phrase!("the nearest that hides it from {bot} and gives it a shot", enemy.slot.id())),
        None => choice.chosen("no cover").reason("none of the nearest will do"),
    };
    for (cover, flaw) in losers {
        choice.rejected(phrase!("cover {}", number_of(&cover, level)), flaw);
    }
    if chosen.is_some() { turn.succeed("it has found cover") } else { turn.fail("no cover will do") }
}

fn flaw_of(cover: &Cover, enemy: &Percept, bot: &mut Context) -> Option<&'static str> {
    let level = bot.level();
    let mut claims = bot.mates().flat_map(|mate| [mate.position, mate.goal]).flatten();
    if claims.any(|claim| within(claim, cover.position, 3.0 * level.body().radius)) {
        return Some("a teammate has it");
    }
    if !level.navmesh().walks_straight(bot.here(), cover.position) {
        return Some("the way there is not straight");
    }
    if !bot.senses.rays.spend(RAYS) {
        return Some("there was no time to look at it");
    }
    level.test_cover(cover, level.body(), enemy.eyes).err().map(|flaw| match flaw {
        CoverFlaw::TooLow => "too low to hide behind",
        CoverFlaw::Exposed => "the enemy would see it there",
        CoverFlaw::NoShot => "no shot from there",
    })
}

/// Its place in the level's list, which is in order of x, and so in the trace's header.
fn number_of(cover: &Cover, level: &Level) -> usize {
    let first = level.cover().partition_point(|each| each.position.x < cover.position.x);
    first + level.cover()[first..].iter().take_while(|each| *each != cover).count()
}
