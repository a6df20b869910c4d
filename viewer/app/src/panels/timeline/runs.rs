//! The coloured stretches of a lane.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use botscope_render::branch;
use botscope_trace::BotId;
use egui::{Id, Mesh, Painter, Rect, Shape};

use super::{axis::Axis, markers};
use crate::load::tile::Run;
use crate::look::theme::{DEEP, STRONG};
use crate::state::scanned::Scanned;

/// Zoomed out, a lane shows what ran at every so many points, which favours no activity.
const THINNEST_RUN: f64 = 3.0;

/// A bot's own lane, or under it one of its branches.
#[derive(Clone, Copy, Hash, Debug)]
pub struct Row {
    pub bot: BotId,
    pub branch: Option<usize>,
}

/// An hour has thousands of runs, and playing changes none of them, so this is kept between frames.
struct Layout {
    made_for: (Range<f64>, Rect, Instant),
    mesh: Arc<Mesh>,
    labels: Vec<(Rect, String)>,
}

/// Labels keep clear of the `triangles`, which stand at these x.
pub fn paint(painter: &Painter, axis: &Axis, bar: Rect, row: Row, scanned: &Scanned, triangles: &[f32]) {
    let (id, wanted) = (Id::unique(("runs", row)), (axis.seconds.clone(), bar, scanned.changed));
    let layout = painter.ctx().data_mut(|data| {
        let kept = data.get_temp::<Arc<Layout>>(id).filter(|kept| kept.made_for == wanted);
        kept.unwrap_or_else(|| {
            let layout = Arc::new(lay_out(axis, bar, row, scanned));
            data.insert_temp(id, layout.clone());
            layout
        })
    });
    painter.add(Shape::Mesh(layout.mesh.clone()));
    for (rect, text) in &layout.labels {
        markers::label(painter, markers::clear_of(*rect, triangles), text, STRONG);
    }
}

fn lay_out(axis: &Axis, bar: Rect, row: Row, scanned: &Scanned) -> Layout {
    let (mut mesh, mut labels) = (Mesh::default(), Vec::new());
    let blocks = blocks(axis, row, scanned);
    mesh.reserve_vertices(blocks.len() * 4);
    mesh.reserve_triangles(blocks.len() * 2);
    for (rect, run) in blocks.iter().filter_map(|(seconds, run)| Some((axis.rect(seconds, bar)?, run))) {
        let seam = if rect.width() > 5.0 { 1.0 } else { 0.0 };
        let colour = scanned.activities.colour(run.activity);
        let colour = if row.branch.is_some() { colour.lerp_to_gamma(DEEP, 0.3) } else { colour };
        mesh.add_colored_rect(rect.with_max_x(rect.right() - seam), colour);
        if rect.width() >= markers::SHORTEST_LABEL {
            let text = match row.branch {
                Some(_) => Some(branch::leaf(&run.name)),
                None => run.activity.map(|activity| &*scanned.activities.seen[activity].name),
            };
            labels.extend(text.map(|text| (rect, text.to_owned())));
        }
    }
    Layout { made_for: (axis.seconds.clone(), bar, scanned.changed), mesh: mesh.into(), labels }
}

/// The stretches to paint, each with its first run. A bot's own lane joins the runs of one
/// activity, and a branch's shows each by its leaf.
fn blocks<'a>(axis: &Axis, row: Row, scanned: &'a Scanned) -> Vec<(Range<f64>, &'a Run)> {
    let step = THINNEST_RUN * axis.seconds_a_point();
    let looks_the_same =
        |a: &Run, b: &Run| if row.branch.is_some() { a.name == b.name } else { a.activity == b.activity };
    let mut blocks: Vec<(Range<f64>, &Run)> = Vec::new();
    let mut sample = (axis.seconds.start / step).floor() * step;
    let runs = match row.branch {
        Some(branch) => scanned.runs_in(row.bot, branch, &axis.seconds),
        None => scanned.stints_in(row.bot, &axis.seconds),
    };
    for run in runs {
        let Range { start, end } = run.seconds;
        let before = blocks.last_mut().filter(|(seconds, _)| seconds.end >= start);
        let is_sampled = end > sample && ((start / step).ceil() * step).max(sample) < end;
        if is_sampled {
            sample = (end / step).ceil() * step;
        }
        match before {
            Some((seconds, first)) if !is_sampled || looks_the_same(first, run) => {
                seconds.end = seconds.end.max(end)
            }
            before if is_sampled => {
                let start = before.map_or(start, |(seconds, _)| seconds.end);
                blocks.push((start..end.max(start + step).min(sample), run));
            }
            _ => {}
        }
    }
    blocks
}
