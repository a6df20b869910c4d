//! What is drawn over the level: outlines, the path, problems and incidents.

use botscope_render::palette::{BLUE, GREEN, NEUTRAL, VERMILION, lighter};
use botscope_render::{Pen, Projector};
use botscope_ui::theme::{INCIDENT, PROBLEM, STRONG};
use botscope_world::source::LevelSource;
use egui::{Color32, Painter};
use glam::Vec3;

use crate::state::aim::Aim;
use crate::state::block::{Block, snapped, tidy};
use crate::state::gesture::Gesture;
use crate::state::item::{Item, Selection, spawn_name};
use crate::state::{
    State,
    path_test::{Outcome, PathTest},
    tool::Tool,
};

pub fn paint(painter: &Painter, projector: &Projector, aim: Option<&Aim>, state: &State) {
    let mut pen = Pen::new(painter, projector);
    let source = state.document.source();
    for (index, _) in source.floors.iter().enumerate() {
        Item::Floor(index).copies(source).for_each(|copy| outline(&pen, copy.block(source), None, NEUTRAL));
    }
    if let Some(chosen) = state.document.selection() {
        selection(&mut pen, chosen, source, state.gesture);
    }
    match (state.gesture, aim) {
        (Some(Gesture::Draw { start, end }), _) => preview(&mut pen, state.tool, start, end),
        (None, Some(aim)) => hover(&mut pen, aim, state),
        _ => {}
    }
    path_test(&mut pen, state.path_test, state.outcome());
    state.baked.problems.iter().for_each(|problem| pen.cross(problem.at, PROBLEM));
    let blockages = state.baked.problems.iter().map(|problem| problem.blockage);
    let mut marked: Vec<Vec3> = Vec::new();
    for blockage in blockages.chain(state.outcome().map(|outcome| outcome.blockage)).flatten() {
        // One doorway may keep bots from several places.
        if marked.iter().all(|other| other.distance(blockage.at) > 3.0) {
            pen.ring(blockage.at, state.body.radius, 2.5, PROBLEM);
            // High enough not to hide what it is about.
            let over = blockage.at + Vec3::Y * 2.0 * state.body.height;
            pen.hairline([blockage.at, over], PROBLEM);
            pen.note(over, blockage.to_string(), PROBLEM);
            marked.push(blockage.at);
        }
    }
    // The bots of an open incident bring labels of their own.
    if state.playtest.shown.is_none() {
        for incident in state.playtest.incidents() {
            pen.dot(incident.position.into(), 5.0, INCIDENT);
        }
        for (team, colour) in [VERMILION, BLUE].into_iter().enumerate() {
            let spawn = state.baked.level.locations().spawns[team];
            pen.note(spawn + Vec3::Y, spawn_name(team).into(), lighter(colour));
        }
    }
    pen.finish();
}

/// With no `width` it stays in the background.
fn outline(pen: &Pen, block: Block, width: Option<f32>, colour: Color32) {
    for edge in block.edges() {
        match width {
            Some(width) => pen.line(edge, width, colour),
            None => pen.hairline(edge, colour.gamma_multiply(0.7)),
        }
    }
}

fn selection(pen: &mut Pen, chosen: Selection, source: &LevelSource, gesture: Option<Gesture>) {
    for copy in chosen.item.copies(source) {
        outline(pen, copy.block(source), (copy == chosen).then_some(1.5), STRONG);
    }
    let block = chosen.block(source);
    match gesture {
        Some(Gesture::Stretch { .. }) => measure(pen, block),
        Some(Gesture::Draw { .. }) | None => {}
        Some(_) => {
            let at = tidy(block.at);
            pen.note(block.at + Vec3::Y * block.size.y, format!("{}, {}, {}", at.x, at.y, at.z), STRONG);
        }
    }
}

fn measure(pen: &mut Pen, block: Block) {
    let size = tidy(block.size);
    pen.note(block.at + Vec3::Y * size.y, format!("{} × {} × {} m", size.x, size.y, size.z), STRONG);
}

/// What a click would select or add.
fn hover(pen: &mut Pen, aim: &Aim, state: &State) {
    let source = state.document.source();
    let under = match (state.tool, aim.floor) {
        (Tool::Select, _) => aim.pick(source),
        (Tool::Opening, _) => aim.structure(source),
        (_, None) => None,
        (tool, Some(floor)) => {
            preview(pen, tool, snapped(floor), snapped(floor));
            pen.ring(floor, if tool == Tool::Path { state.body.radius } else { 0.25 }, 1.5, STRONG);
            None
        }
    };
    under.iter().for_each(|it| outline(pen, it.block(source), None, STRONG));
}

fn preview(pen: &mut Pen, tool: Tool, start: Vec3, end: Vec3) {
    let Some(block) = tool.block(start, end) else { return };
    outline(pen, block, Some(1.5), STRONG);
    measure(pen, block);
    if tool.climbs() {
        let (foot, top) =
            (Vec3::NEG_X * block.size.x / 2.0, (block.size / 2.0).with_y(block.size.y).with_z(0.0));
        pen.arrow(block.to_level(foot), block.to_level(top), 2.0, STRONG);
    }
}

fn path_test(pen: &mut Pen, path_test: PathTest, outcome: Option<&Outcome>) {
    let good = lighter(GREEN);
    if let Some((outcome, goal)) = outcome.zip(path_test.goal) {
        let points = &outcome.path.points;
        pen.line(points.iter().copied(), 3.0, if outcome.is_good() { good } else { PROBLEM });
        if !outcome.is_good() {
            pen.dashed(points.last().copied().or(path_test.start).into_iter().chain([goal]), 1.5, PROBLEM);
        }
    }
    for (name, end) in [("Start", path_test.start), ("Goal", path_test.goal)] {
        if let Some(at) = end {
            pen.dot(at, 5.0, good);
            pen.note(at, name.into(), good);
        }
    }
}
