//! Naming the cause from an episode's features. It sees no frames and writes no text.

mod signs;
mod table;

pub(crate) use table::Rule;

use crate::{cause::Cause, measure::Features};

/// The rules that hold, in order of precedence. The last always holds.
pub(crate) fn rules_that_hold<'a>(features: &'a Features) -> impl Iterator<Item = &'static Rule> + 'a {
    table::RULES.iter().filter(|rule| (rule.holds)(features)).chain([&table::OTHERWISE])
}

/// Whether a verdict on a whole episode may hide a trouble of the bot's own in a part of it: it queues
/// for a while, gets to the front, and is stopped there by what stopped the others.
pub(crate) fn may_hide_more(whole: Cause) -> bool {
    matches!(whole, Cause::Jam | Cause::Unknown)
}

/// The cause of a part of such an episode, unless a crowd brings that about too, by shoving the bot
/// against a wall, round in circles or back along its path, or by stopping it between two contacts.
pub(crate) fn own_trouble(part: &Features, whole: Cause) -> Option<Cause> {
    let cause = rules_that_hold(part).next()?.cause;
    let is_side_effect = match cause {
        Cause::Unknown | Cause::Jam | Cause::Snagged | Cause::Orbit | Cause::Overshoot => true,
        Cause::MoveNotApplied | Cause::Creeping => true,
        Cause::RetryLoop => whole == Cause::Jam && !part.obstacle.is_ever_head_on,
        _ => false,
    };
    (!is_side_effect).then_some(cause)
}
