//! What the parts of a frame weigh.

use super::{Scale, Weigh};
use crate::{model::*, weigh_fields};

weigh_fields! {
    Frame { gap, state, bots, props, events, shapes, step }
    Gap { reason }
    MatchState { phase, score, objectives, result }
    ObjectiveState { owner, taker }
    Event { kind, text, value }
    Shape { kind, points, text, layer }
    Phrase { template, values }

    BotId {}
    Bot { info, contacts, forces, decisions, state }
    BotInfo { name, team, graph }
    BotState { behaviour, hold, link, path, perceived, blackboard }
    Path { status, points, rooms }
    Contact { kind, object }
    Percept { sense }
    Decision { kind, node, from, result, chosen, reason, rejected }
    Rejected { option, reason }

    PropId {}
    Prop { info, state }
    PropInfo { name, kind, shape }
    Geometry { vertices, triangles, colors, parts }
    Part { name }
}

impl<T: Weigh> Weigh for Field<T> {
    fn put_on(&self, scale: &mut Scale) {
        self.get().put_on(scale);
    }
}

impl Weigh for PropShape {
    fn put_on(&self, scale: &mut Scale) {
        if let Self::Mesh(mesh) = self {
            mesh.put_on(scale);
        }
    }
}

impl Weigh for Value {
    fn put_on(&self, scale: &mut Scale) {
        match self {
            Self::Text(text) => text.put_on(scale),
            Self::List(items) => items.put_on(scale),
            Self::Map(entries) => entries.put_on(scale),
            _ => {}
        }
    }
}
