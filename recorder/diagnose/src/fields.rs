use std::collections::BTreeSet;

use botscope_trace::Frame;

use crate::CAUSES;

/// Which of the fields that diagnosis reads a trace has written, and so what it could reveal.
#[derive(Debug, Default)]
pub struct Fields(BTreeSet<&'static str>);

impl Fields {
    /// Each field, and what it is good for.
    const USES: [(&str, &str); 12] = [
        ("goal", "where a bot is going"),
        ("path", "whether its plan is at fault"),
        ("want", "whether it is trying to move"),
        ("contact", "what stops it"),
        ("forces", "whether its steering cancels"),
        ("on_navmesh", "whether it can plan"),
        ("hold", "tells a guard from an idle bot"),
        ("target", "tells a fight from an orbit"),
        ("alive", "tells the dead from the stuck"),
        ("link", "tells a wait for a lift from a stall"),
        ("behaviour", "what its AI is doing"),
        ("decisions", "why it chose that"),
    ];

    pub fn add(&mut self, frame: &Frame) {
        for bot in &frame.bots {
            let state = &bot.state;
            let unknown = [
                ("goal", state.goal.is_unknown()),
                ("path", state.path.is_unknown()),
                ("want", bot.want.is_unknown()),
                ("contact", bot.contacts.is_unknown()),
                ("forces", bot.forces.is_unknown()),
                ("on_navmesh", state.on_navmesh.is_unknown()),
                ("hold", state.hold.is_unknown()),
                ("target", state.target.is_unknown()),
                ("alive", state.alive.is_unknown()),
                ("link", state.link.is_unknown()),
                ("behaviour", state.behaviour.is_unknown()),
                ("decisions", bot.decisions.is_empty()),
            ];
            self.0.extend(unknown.into_iter().filter(|field| !field.1).map(|field| field.0));
        }
    }

    /// The fields that were never written, each with what it is good for.
    pub fn missing(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        Self::USES.into_iter().filter(|(field, _)| !self.0.contains(field))
    }

    /// Each cause, with the fields that the trace lacks for it.
    pub fn causes(&self) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
        let lacking =
            |needs: &[&'static str]| needs.iter().copied().filter(|it| !self.0.contains(it)).collect();
        CAUSES.into_iter().map(move |(cause, needs)| (cause, lacking(needs)))
    }
}
