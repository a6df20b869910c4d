//! The sheet of keys and gestures.

use egui::{Context, Grid, Id, Modal, RichText, Ui};

use crate::look::theme::{self, STRONG};
use crate::state::keys::BINDINGS;

const GESTURES: [(&str, &str); 7] = [
    ("Click", "Select a bot, in the scene or by its lane"),
    ("Double-click", "Look at that point of the scene"),
    ("Drag", "Turn the scene, or scrub the timeline"),
    ("Right-drag", "Pan the scene or the timeline"),
    ("Scroll", "Zoom the scene or the timeline"),
    ("W A S D Q E", "Move the Fly camera; Shift is faster"),
    ("Drag in Clip", "Make a range, move it, or move its edge"),
];

/// Returns whether it stays open.
pub fn show(window: &Context) -> bool {
    let sheet = Modal::new(Id::unique("help")).frame(theme::card().inner_margin(20)).show(window, |ui| {
        let [time, clips, scene] = BINDINGS.map(|(title, bindings)| {
            let rows = bindings.iter().map(|(keys, what)| {
                let keys = keys.iter().map(|(key, _)| as_printed(&window.format_shortcut(key)));
                (Vec::from_iter(keys).join("    "), *what)
            });
            (title, Vec::from_iter(rows))
        });
        let mouse = ("Mouse", GESTURES.map(|(how, what)| (how.to_owned(), what)).to_vec());
        ui.horizontal_top(|ui| {
            for column in [[time, scene], [clips, mouse]] {
                ui.vertical(|ui| column.into_iter().for_each(|(title, rows)| group(ui, title, rows)));
                ui.add_space(16.0);
            }
        });
        ui.button("Close").clicked()
    });
    !(sheet.inner || sheet.should_close())
}

/// A key as it is on the keyboard, where egui spells it out.
fn as_printed(shortcut: &str) -> String {
    let signs = [("Left", "←"), ("Right", "→"), ("Up", "↑"), ("Down", "↓"), ("Minus", "-"), ("Equals", "=")];
    signs.into_iter().fold(shortcut.to_owned(), |text, (name, sign)| text.replace(name, sign))
}

fn group(ui: &mut Ui, title: &str, rows: Vec<(String, &str)>) {
    ui.label(RichText::new(title).heading().color(STRONG));
    Grid::new(title).min_col_width(150.0).show(ui, |ui| {
        for (keys, what) in rows {
            ui.label(RichText::new(keys).color(ui.visuals().hyperlink_color));
            ui.label(what);
            ui.end_row();
        }
    });
    ui.add_space(12.0);
}
