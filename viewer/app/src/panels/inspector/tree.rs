//! A behaviour tree: the running branches lit, and beside each running node what could have run.

use botscope_render::Activities;
use botscope_trace::{Bot, Graph};
use egui::{Align2, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::look::theme::{BODY, FAINT, LINE, SMALL, STRONG, TEXT};
use crate::look::widgets::{as_label, hint};

const ROW: f32 = 20.0;
const INDENT: f32 = 14.0;

/// A running node, with its children that run.
struct Node<'a> {
    name: &'a str,
    /// One that runs through it.
    branch: &'a str,
    children: Vec<Node<'a>>,
}

pub fn show(ui: &mut Ui, graph: Option<&Graph>, bot: &Bot, activities: &Activities) {
    let mut top = Node { name: "", branch: "", children: Vec::new() };
    let root = graph.and_then(|graph| graph.nodes.first()).map(|root| &**root);
    for branch in bot.state.branches() {
        // A trace may leave the root out of its branches.
        let unnamed_root = root.filter(|root| branch.split('/').next() != Some(root));
        unnamed_root
            .into_iter()
            .chain(branch.split('/'))
            .fold(&mut top, |node, name| node.child(name, branch));
    }
    if top.children.is_empty() {
        let is_recorded = !bot.state.behaviour.is_unknown();
        return hint(
            ui,
            if is_recorded { "Nothing is running." } else { "This trace records no behaviour." },
        );
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    for node in &top.children {
        node.show(ui, None, 0.0, graph, activities);
    }
}

impl<'a> Node<'a> {
    fn child(&mut self, name: &'a str, branch: &'a str) -> &mut Self {
        let known = self.children.iter().position(|child| child.name == name);
        let index = known.unwrap_or_else(|| {
            self.children.push(Self { name, branch, children: Vec::new() });
            self.children.len() - 1
        });
        &mut self.children[index]
    }

    /// `stem` is where the line from its parent starts.
    fn show(
        &self,
        ui: &mut Ui,
        stem: Option<Pos2>,
        indent: f32,
        graph: Option<&Graph>,
        activities: &Activities,
    ) {
        let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        as_label(&response, || format!("{} is running", self.name));
        let painter = ui.painter();
        let galley = painter.layout_no_wrap(self.name.to_owned(), BODY, STRONG);
        let pill = Rect::from_min_size(row.min + vec2(indent, 1.0), vec2(galley.size().x + 14.0, ROW - 2.0));
        let is_root = stem.is_none() && graph.is_some();
        painter.rect_filled(pill, 4.0, if is_root { LINE } else { activities.colour_of(self.branch) });
        painter.galley(Align2::CENTER_CENTER.anchor_size(pill.center(), galley.size()).min, galley, STRONG);
        if let Some(stem) = stem {
            painter
                .line(vec![stem, pos2(stem.x, pill.center().y), pill.left_center()], Stroke::new(1.2, TEXT));
        }

        let (stem, indent) = (pos2(pill.left() + INDENT / 2.0, pill.bottom()), indent + INDENT);
        let launchable =
            graph.into_iter().flat_map(|graph| &graph.edges).filter(|[parent, _]| **parent == *self.name);
        let idle = launchable
            .map(|[_, child]| &**child)
            .filter(|name| self.children.iter().all(|child| child.name != *name));
        // Lines break between names, and not in them.
        let idle = Vec::from_iter(idle.map(|name| name.replace(' ', "\u{a0}"))).join("\u{a0}\u{a0}·  ");
        if !idle.is_empty() {
            let galley = ui.painter().layout(idle, SMALL, FAINT, (row.width() - indent - 4.0).max(40.0));
            let (_, rect) = ui.allocate_space(vec2(row.width(), galley.size().y + 3.0));
            let corner = rect.min + vec2(indent + 3.0, 1.0);
            ui.painter().line(
                vec![stem, pos2(stem.x, corner.y + 7.0), corner + vec2(-3.0, 7.0)],
                Stroke::new(1.0, LINE),
            );
            ui.painter().galley(corner, galley, FAINT);
        }
        for child in &self.children {
            child.show(ui, Some(stem), indent, graph, activities);
        }
    }
}
