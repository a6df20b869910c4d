//! The ranges, a line each, to select, reorder and remove.

use botscope_edit::{Part, format_time};
use egui::{Align, Align2, Layout, ScrollArea, Sense, Ui, UiBuilder, vec2};

use crate::look::icons::Icon;
use crate::look::theme::{ACCENT, BODY, FAINT, LINE, RAISED, STRONG};
use crate::look::widgets::{as_button, elided, icon_button};
use crate::state::document::Document;

const ROW: f32 = 23.0;
const GAP: f32 = 2.0;
const NUMBER_WIDTH: f32 = 28.0;
/// The list takes at most this share of the tab, and leaves the rest to the settings.
const MOST_SHARE: f32 = 0.4;

enum Wish {
    Select,
    MoveTo(usize),
    Remove,
}

pub fn show(ui: &mut Ui, document: &mut Document) {
    let (parts, selected) = (&document.edits.now.list.parts, document.edits.selected);
    let seen = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(ui.scope_id().with("selected")), selected)
    });
    let mut wished = None;
    let list = ScrollArea::vertical().id_salt("ranges").max_height(ui.available_height() * MOST_SHARE);
    list.auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, GAP);
        for index in 0..parts.len() {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
            let is_selected = selected == Some(index);
            // However it was selected, it comes into view once.
            if is_selected && seen != selected {
                ui.scroll_to_rect(rect, None);
            }
            if ui.is_rect_visible(rect) {
                let line = UiBuilder::new()
                    .id_salt(index)
                    .max_rect(rect)
                    .layout(Layout::right_to_left(Align::Center));
                let wish = row(&mut ui.new_child(line), parts, index, is_selected);
                wished = wish.map(|wish| (index, wish)).or(wished.take());
            }
        }
    });
    match wished {
        Some((index, Wish::Select)) => {
            document.edits.selected = (selected != Some(index)).then_some(index);
            if let Some(range) = document.edits.selected_range(document.length()) {
                document.playback.stop_at(range.start);
            }
        }
        Some((index, Wish::MoveTo(place))) => document.edits.reorder(index, place),
        Some((index, Wish::Remove)) => document.edits.remove(index),
        None => {}
    }
}

/// Fills `ui`, from the right.
fn row(ui: &mut Ui, parts: &[Part], index: usize, is_selected: bool) -> Option<Wish> {
    let (rect, number) = (ui.max_rect(), index + 1);
    let whole =
        as_button(ui.interact(rect, ui.scope_id().with("row"), Sense::click()), &format!("Range {number}"));
    let fill = match is_selected {
        true => ACCENT,
        false if whole.hovered() || whole.has_focus() => LINE,
        false => RAISED,
    };
    ui.painter().rect_filled(rect, 4.0, fill);
    let mut wish = whole.clicked().then_some(Wish::Select);
    for (icon, name, does) in [
        (Icon::Close, format!("Remove range {number}"), Some(Wish::Remove)),
        (
            Icon::Down,
            format!("Play range {number} later"),
            (number < parts.len()).then_some(Wish::MoveTo(number)),
        ),
        (Icon::Up, format!("Play range {number} earlier"), index.checked_sub(1).map(Wish::MoveTo)),
    ] {
        if ui.add_enabled_ui(does.is_some(), |ui| icon_button(ui, icon, &name, false)).inner.clicked() {
            wish = does;
        }
    }
    let ink = if is_selected { STRONG } else { FAINT };
    ui.painter().text(rect.left_center() + vec2(8.0, 0.0), Align2::LEFT_CENTER, number, BODY, ink);
    let room = rect.with_min_x(rect.left() + NUMBER_WIDTH).with_max_x(ui.cursor().right());
    elided(ui.painter(), room, &words_for(&parts[index]), BODY, STRONG);
    wish
}

fn words_for(Part { name, title, from, to, .. }: &Part) -> String {
    let [from, to] = [from, to].map(|end| end.map(|seconds| format_time((seconds * 10.0).round() / 10.0)));
    let times = || format!("{} to {}", from.as_deref().unwrap_or("0:00"), to.as_deref().unwrap_or("the end"));
    name.as_ref().or(title.as_ref()).map_or_else(times, |words| words.replace('\n', " "))
}
