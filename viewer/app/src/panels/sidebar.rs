//! The tabs on the left.

use egui::Ui;

use super::{changes, clips, find, incidents, log, notes};
use crate::state::document::Document;
use crate::state::layout::{Layout, Tab};

pub fn show(ui: &mut Ui, document: &mut Document, layout: &mut Layout) {
    let has_trace = document.recording.is_some();
    let tabs = [
        (Tab::Diff, "Diff"),
        (Tab::Incidents, "Incidents"),
        (Tab::Find, "Find"),
        (Tab::Clips, "Clips"),
        (Tab::Log, "Log"),
        (Tab::Notes, "Notes"),
    ];
    let is_offered = |tab| match tab {
        Tab::Diff => document.other.is_some(),
        Tab::Incidents | Tab::Find | Tab::Log => has_trace,
        Tab::Clips | Tab::Notes => true,
    };
    let open = [layout.tab, Tab::Incidents].into_iter().find(|tab| is_offered(*tab)).unwrap_or(Tab::Clips);
    ui.horizontal_wrapped(|ui| {
        if is_offered(Tab::Diff) {
            // All six then fit the sidebar's usual width.
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 5.0);
        }
        for (tab, name) in tabs.into_iter().filter(|(tab, _)| is_offered(*tab)) {
            if ui.selectable_label(tab == open, name).clicked() {
                layout.tab = tab;
            }
        }
    });
    ui.add_space(3.0);
    // Each tab scrolls by itself.
    ui.push_id(open as u8, |ui| match open {
        Tab::Diff => changes::show(ui, document),
        Tab::Incidents => incidents::show(ui, document, layout),
        Tab::Find => find::show(ui, document, layout),
        Tab::Clips => clips::show(ui, document, layout),
        Tab::Log => log::show(ui, document),
        Tab::Notes => notes::show(ui, document, layout),
    });
}
