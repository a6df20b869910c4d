//! The camera and the overlays.

use std::collections::BTreeSet;

use botscope_render::Overlay;
use botscope_ui::Mode;
use egui::{Popup, PopupCloseBehavior, Rect, RectAlign, Ui};

use crate::look::widgets::{hint, on_the_right, text_field};
use crate::state::command::Command;
use crate::state::document::Document;
use crate::state::layout::{Layout, Stage};
use crate::state::recording::RecordingState;

pub const HEIGHT: f32 = 34.0;

pub fn show(ui: &mut Ui, rect: Rect, document: &mut Document, layout: &mut Layout) {
    let ui = &mut super::surfaces::bar(ui, rect);
    let has_scene = document.stage(layout) != Stage::Video;
    let Some(recording) = &mut document.recording else { return };
    let mut command = None;
    if has_scene {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (mode, name, how) in Mode::ALL {
            if ui.selectable_label(recording.director.mode == mode, name).on_hover_text(how).clicked() {
                command = Some(Command::Camera(mode));
            }
        }
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.separator();
        if ui.button("Whole level").on_hover_text("G").clicked() {
            command = Some(Command::ShowLevel);
        }
        ui.checkbox(&mut recording.director.cuts_away, "Cut away")
            .on_hover_text("Open the floors over the selected bot");
    }
    on_the_right(ui, |ui| {
        let menu = Popup::menu(&ui.button("Overlays")).align(RectAlign::BOTTOM_END);
        menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| overlays(ui, recording));
        if has_scene {
            let menu = Popup::menu(&ui.button("Go to")).align(RectAlign::BOTTOM_END);
            menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| go_to(ui, recording));
        }
    });
    if let Some(command) = command {
        command.run(document, layout);
    }
}

fn go_to(ui: &mut Ui, recording: &mut RecordingState) {
    let game = recording.reader.header().coordinates();
    let example = format!("{}, in {}", if game.is_flat() { "X, Y" } else { "X, Y, Z" }, game.unit.symbol());
    ui.set_width(220.0);
    let field = text_field(ui, &mut recording.typed_place, "Place", &example);
    if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
        let typed = recording.typed_place.clone();
        recording.place_refusal = recording.go_to(&typed).err().map(|refusal| refusal.to_string());
        if recording.place_refusal.is_none() {
            return ui.close();
        }
    }
    field.request_focus();
    hint(ui, recording.place_refusal.as_deref().unwrap_or("A place in the game's own numbers"));
}

fn overlays(ui: &mut Ui, recording: &mut RecordingState) {
    let header = recording.reader.header().clone();
    for overlay in Overlay::all() {
        let is_recorded = match overlay {
            Overlay::Navmesh => header.navmesh.is_some(),
            Overlay::Layers => !header.layers.is_empty(),
            Overlay::Cover => !header.cover.is_empty(),
            _ => true,
        };
        let mut is_on = recording.overlays.has(overlay);
        let switch = ui.add_enabled(is_recorded, egui::Checkbox::new(&mut is_on, overlay.label()));
        switch.on_hover_text(overlay.description()).on_disabled_hover_text("This trace does not record it");
        recording.overlays.set(overlay, is_on);

        let shapes = recording.at_cursor.history.frame().into_iter().flat_map(|frame| &frame.shapes);
        let layers: BTreeSet<_> = match overlay {
            Overlay::Layers if is_on && header.layers.len() > 1 => {
                header.layers.iter().map(|layer| layer.name.clone()).collect()
            }
            Overlay::Shapes if is_on => shapes.filter_map(|shape| shape.layer.clone()).collect(),
            _ => continue,
        };
        ui.indent(overlay, |ui| {
            for layer in layers {
                let mut is_shown = !recording.hidden_layers.remove(&layer);
                ui.checkbox(&mut is_shown, &*layer);
                recording.hidden_layers.extend((!is_shown).then_some(layer));
            }
        });
    }
}
