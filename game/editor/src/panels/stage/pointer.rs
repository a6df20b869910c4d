//! What clicks and drags in the scene do.

use egui::{PointerButton, Pos2, Response, Ui};
use glam::Vec3;

use crate::state::State;
use crate::state::aim::Aim;
use crate::state::block::snapped;
use crate::state::gesture::Gesture;
use crate::state::item::Item;
use crate::state::tool::{Tool, cut_opening};

/// A click this near to an incident's marker, in screen points, opens the incident.
const MARKER_REACH: f32 = 9.0;

/// Returns what the pointer aims at, if it is over the scene.
pub fn respond(ui: &Ui, response: &Response, state: &mut State) -> Option<Aim> {
    let (pointer, shift) = ui.input(|input| (input.pointer.clone(), input.modifiers.shift));
    if response.drag_started_by(PointerButton::Primary) && !shift {
        state.gesture =
            pointer.press_origin().and_then(|at| state.aim(at)).and_then(|aim| match state.tool {
                Tool::Select => Gesture::grab(&state.document, &aim),
                tool => tool.usual_size().and(Gesture::draw(&aim)),
            });
    }
    let at = pointer.latest_pos().filter(|_| response.hovered() || state.gesture.is_some());
    let aim = at.and_then(|at| state.aim(at));
    state.viewport.pointed_at = aim.and_then(|aim| aim.surface);
    if let Some(mut gesture) = state.gesture.take() {
        aim.and_then(|aim| gesture.follow(&aim, state.tool, &state.baked.scene, &mut state.document));
        match gesture {
            _ if pointer.primary_down() => state.gesture = Some(gesture),
            Gesture::Draw { start, end } => build(state, start, end),
            _ => {}
        }
        return aim;
    }
    botscope_ui::steer(ui, response, &mut state.viewport.director);
    match at.zip(aim) {
        Some((_, Aim { surface: Some(surface), .. }))
            if response.double_clicked() && state.tool == Tool::Select =>
        {
            state.viewport.director.look_at(surface);
        }
        Some((at, aim)) if response.clicked() => click(state, at, &aim),
        _ => {}
    }
    aim
}

fn click(state: &mut State, at: Pos2, aim: &Aim) {
    match (state.tool, aim.floor) {
        (Tool::Select, _) => match incident_at(state, at) {
            Some(index) => state.show_incident(index),
            None => state.document.select(aim.pick(state.document.source())),
        },
        (_, None) => {}
        (Tool::Path, Some(floor)) => state.path_test.click(floor, &state.baked.level),
        (Tool::Opening, Some(floor)) => cut(state, aim, floor),
        (Tool::Spawn(_) | Tool::Point | Tool::Resupply, Some(floor)) => {
            let (tool, places) = (state.tool, state.baked.level.locations());
            state.document.add(|source| tool.mark(source, snapped(floor), places).map(Into::into));
            state.tool = Tool::Select;
        }
        (_, Some(floor)) => build(state, snapped(floor), snapped(floor)),
    }
}

fn incident_at(state: &State, at: Pos2) -> Option<usize> {
    let is_near = |place: Pos2| place.distance(at) < MARKER_REACH;
    let projector = state.viewport.projector?;
    state
        .playtest
        .incidents()
        .iter()
        .position(|it| projector.project(it.position.into()).is_some_and(is_near))
}

fn build(state: &mut State, start: Vec3, end: Vec3) {
    let tool = std::mem::replace(&mut state.tool, Tool::Select);
    state.document.add(|source| tool.build(source, tool.block(start, end)?).map(Into::into));
}

fn cut(state: &mut State, aim: &Aim, floor: Vec3) {
    let source = state.document.source();
    let takes_one =
        |item| matches!(item, Item::Structure(index) if source.structures[index].shape.takes_openings());
    match aim.structure(source).filter(|hit| takes_one(hit.item)).zip(aim.surface) {
        Some((hit, spot)) => {
            state.document.add(|source| cut_opening(source, hit, spot, floor.y));
            state.tool = Tool::Select;
        }
        None => state.document.refusal = Some("Only a box or a house can have an opening".into()),
    }
}
