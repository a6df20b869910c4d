//! The level in 3D.

mod handles;
mod marks;
mod pointer;
mod toolbar;

use botscope_render::{Mark, Overlay, Overlays, Projector, View};
use botscope_ui::theme;
use botscope_ui::widgets::as_button;
use egui::{Id, Panel, Sense, Ui};

use crate::state::{State, baked::Layer};

pub fn show(ui: &mut Ui, state: &mut State) {
    Panel::top("view").frame(theme::panel()).show(ui, |ui| toolbar::show(ui, state));
    let rect = ui.available_rect_before_wrap();
    let response = as_button(ui.interact(rect, Id::unique("scene"), Sense::click_and_drag()), "3D scene");
    let aim = pointer::respond(ui, &response, state);

    let camera = state.viewport.camera(&state.baked.scene, rect.aspect_ratio());
    let projector = *state.viewport.projector.insert(Projector::new(&camera, rect));
    let hidden = Layer::ALL.into_iter().filter(|&layer| !state.viewport.layers[layer as usize]);
    let mut view =
        View { hidden_layers: hidden.map(|layer| layer.name().into()).collect(), ..View::new(camera) };
    let history = match &state.playtest.shown {
        // The bots as they were recorded, in the level as it is now.
        Some((index, history)) => {
            let incident = &state.playtest.incidents()[*index];
            let (bot, label) = (Some(incident.bot_id), incident.cause.clone());
            (view.overlays, view.focus) = (Overlays::explaining(&incident.cause), bot);
            view.marks.push(Mark { bot, position: incident.position.into(), label });
            history
        }
        None => &state.baked.at_rest,
    };
    view.overlays.set(Overlay::Layers, true);
    view.overlays.set(Overlay::Navmesh, false);
    state.baked.scene.paint(ui.painter(), rect, history, &view);

    marks::paint(&ui.painter().with_clip_rect(rect), &projector, aim.as_ref(), state);
    handles::show(ui, rect, &projector, state);
}
