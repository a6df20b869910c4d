use botscope_trace::{Bot, Frame, FrameNumber};

use crate::{CAUSES, cause::Cause};

/// A field that diagnosis reads.
struct Use {
    field: &'static str,
    good_for: &'static str,
    is_written: fn(&Bot) -> bool,
}

const fn field(field: &'static str, good_for: &'static str, is_written: fn(&Bot) -> bool) -> Use {
    Use { field, good_for, is_written }
}

const USES: [Use; 12] = [
    field("goal", "where a bot is going", |bot| !bot.state.goal.is_unknown()),
    field("path", "whether its plan is at fault", |bot| !bot.state.path.is_unknown()),
    field("want", "whether it is trying to move", |bot| !bot.want.is_unknown()),
    field("contact", "what stops it", |bot| !bot.contacts.is_unknown()),
    field("forces", "whether its steering cancels", |bot| !bot.forces.is_unknown()),
    field("on_navmesh", "whether it can plan", |bot| !bot.state.on_navmesh.is_unknown()),
    field("hold", "tells a guard from an idle bot", |bot| !bot.state.hold.is_unknown()),
    field("target", "tells a fight from an orbit", |bot| !bot.state.target.is_unknown()),
    field("alive", "tells the dead from the stuck", |bot| !bot.state.alive.is_unknown()),
    field("link", "tells a wait for a lift from a stall", |bot| !bot.state.link.is_unknown()),
    field("behaviour", "what its AI is doing", |bot| !bot.state.behaviour.is_unknown()),
    field("decisions", "why it chose that", |bot| !bot.decisions.is_empty()),
];

/// A way in which a field may be written and still tell nothing.
struct Uselessness {
    what: &'static str,
    /// The causes that it puts in doubt.
    causes: &'static [&'static str],
    is_disproved: fn(&Bot) -> bool,
}

const USELESSNESSES: [Uselessness; 5] = [
    Uselessness {
        what: "its paths have no points",
        causes: &["snagged", "navmesh-mismatch", "overshoot", "retry-loop", "replanning"],
        is_disproved: |bot| bot.state.path.get().is_some_and(|path| !path.points.is_empty()),
    },
    Uselessness {
        what: "its paths have no status",
        causes: &["waiting-for-path", "unreachable"],
        is_disproved: |bot| bot.state.path.get().is_some_and(|path| !path.status.is_empty()),
    },
    Uselessness {
        what: "its goals are all null",
        causes: &[
            "orbit",
            "retry-loop",
            "flip-flop",
            "replanning",
            "unreachable",
            "move-not-applied",
            "creeping",
        ],
        is_disproved: |bot| bot.state.goal.get().is_some(),
    },
    Uselessness {
        what: "its want is always zero",
        causes: &["jam", "creeping"],
        is_disproved: |bot| bot.want.get().is_some_and(|want| *want != [0.0; 3]),
    },
    Uselessness {
        what: "it never has two forces",
        causes: &["forces-cancel"],
        is_disproved: |bot| bot.forces.get().is_some_and(|forces| forces.len() > 1),
    },
];

/// Which of the fields that diagnosis reads a trace has written, and so what it could reveal.
///
/// A game may leave a contact or a hit out of the frames that have none, so only the whole trace tells
/// "none" from "not recorded".
#[derive(Debug, Default)]
pub struct Fields {
    written: [bool; USES.len()],
    disproved: [bool; USELESSNESSES.len()],
    has_props: bool,
    last_frame: Option<FrameNumber>,
    /// Some bot was not recorded on some tick.
    pub(crate) skips_ticks: bool,
    /// It has `hit` events.
    pub(crate) has_hits: bool,
    /// Its `death` events name killers.
    pub(crate) has_killers: bool,
}

impl Fields {
    pub fn add(&mut self, frame: &Frame) {
        for (written, field) in self.written.iter_mut().zip(&USES) {
            *written = *written || frame.bots.iter().any(field.is_written);
        }
        for (disproved, uselessness) in self.disproved.iter_mut().zip(&USELESSNESSES) {
            *disproved = *disproved || frame.bots.iter().any(uselessness.is_disproved);
        }
        let before = self.last_frame.replace(frame.number);
        self.skips_ticks = self.skips_ticks
            || before.is_some_and(|before| frame.number.0.abs_diff(before.0) > 1)
            || frame.bots.iter().any(|bot| !bot.sampled);
        self.has_props |= !frame.props.is_empty();
        for event in &frame.events {
            self.has_hits |= &*event.kind == "hit";
            self.has_killers |= &*event.kind == "death" && event.other.is_some();
        }
    }

    pub(crate) fn has(&self, field: &str) -> bool {
        self.missing().all(|(missing, _)| missing != field)
    }

    /// The fields that were never written, each with what it is good for.
    pub fn missing(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        USES.iter().zip(self.written).filter(|(_, written)| !written).map(|(it, _)| (it.field, it.good_for))
    }

    /// What makes the fields that a cause needs of little use, even if they are written.
    pub fn doubts(&self, cause: &str) -> Vec<&'static str> {
        let holding = USELESSNESSES.iter().zip(self.disproved).filter(|(_, disproved)| !disproved);
        holding.filter(|(it, _)| it.causes.contains(&cause)).map(|(it, _)| it.what).collect()
    }

    /// Each cause, with the fields that the trace lacks for it.
    pub fn causes(&self) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
        let lacking = |needs: &[&'static str]| needs.iter().copied().filter(|it| !self.has(it)).collect();
        // A prop in a bot's way shows without a contact.
        let shows_anyway = |cause: &str| self.has_props && cause == Cause::BlockedByObject.name();
        CAUSES
            .into_iter()
            .map(move |(cause, needs)| (cause, lacking(if shows_anyway(cause) { &[] } else { needs })))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use botscope_trace::{Assembler, Header, PropUpdate, Update};

    use super::*;

    #[test]
    fn props_reveal_a_blocking_object_without_contacts() {
        let lacking = |fields: &Fields| fields.causes().find(|it| it.0 == "blocked-by-object").unwrap().1;
        let mut fields = Fields::default();
        assert_eq!(lacking(&fields), ["contact"]);
        let mut update = Update::new(0);
        update.props.push(PropUpdate::new(1.into()));
        fields.add(&Assembler::new(Arc::new(Header::new(10.0))).apply(update).unwrap());
        assert_eq!(lacking(&fields), [""; 0]);
    }
}
