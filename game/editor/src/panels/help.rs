//! The sheet of keys and gestures.

use botscope_ui::theme::{self, STRONG};
use egui::{Context, Grid, Id, Modal, RichText};

use crate::state::command::BINDINGS;

const GESTURES: [(&str, &str); 5] = [
    ("Click", "Select, or use the tool"),
    ("Drag", "Move the selection, size it by a handle, or turn the view"),
    ("Right-drag", "Pan the view"),
    ("Scroll", "Zoom"),
    ("Double-click", "Turn the view round that point"),
];

/// Returns whether it stays open.
pub fn show(window: &Context) -> bool {
    let keys = BINDINGS.map(|(keys, what)| {
        (Vec::from_iter(keys.iter().map(|(key, _)| window.format_shortcut(key))).join("  "), what)
    });
    let sheet = Modal::new(Id::unique("help")).frame(theme::card().inner_margin(20)).show(window, |ui| {
        ui.label(RichText::new("Mouse and keys").heading().color(STRONG));
        Grid::new("keys").min_col_width(160.0).min_row_height(16.0).show(ui, |ui| {
            for (how, what) in GESTURES.map(|(how, what)| (how.to_owned(), what)).into_iter().chain(keys) {
                ui.label(RichText::new(how).monospace().color(ui.visuals().hyperlink_color));
                ui.label(what);
                ui.end_row();
            }
        });
        ui.add_space(8.0);
        ui.button("Close").clicked()
    });
    !(sheet.inner || sheet.should_close())
}
