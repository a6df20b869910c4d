//! Everything in the level, as a list to select from.

use botscope_ui::theme::FAINT;
use botscope_ui::widgets::section;
use botscope_world::source::LevelSource;
use egui::{Atom, Button, Id, RichText, ScrollArea, Ui, vec2};

use crate::state::{State, command::Command, item::Item};

pub fn show(ui: &mut Ui, state: &mut State) {
    let (source, chosen) = (state.document.source(), state.document.selection().map(|it| it.item));
    let is_newly_chosen = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(Id::unique("listed selection")), chosen) != chosen
    });
    let mut clicked = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for group in Vec::from_iter(Item::all(source)).chunk_by(|a, b| a.group() == b.group()) {
            section(ui, group[0].group(), |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for &item in group {
                    let indent = if matches!(item, Item::Opening(..)) { "    " } else { "" };
                    let detail = RichText::new(detail(item, source)).small();
                    let detail = if chosen == Some(item) { detail } else { detail.color(FAINT) };
                    let atoms = (format!("{indent}{}", item.name(source)), Atom::grow(), detail);
                    let button = Button::selectable(chosen == Some(item), atoms).truncate();
                    let row = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
                    let row = row.accessible_name(item.name(source));
                    if row.clicked() {
                        clicked = Some(item);
                    } else if is_newly_chosen && chosen == Some(item) {
                        row.scroll_to_me(None);
                    }
                }
            });
        }
    });
    if let Some(item) = clicked {
        state.document.select(Some(item.into()));
        Command::ShowSelection.run(state);
    }
}

/// What tells a structure from its neighbours in the list.
fn detail(item: Item, source: &LevelSource) -> String {
    match item {
        Item::Structure(index) => {
            let size = source.structures[index].size;
            format!("{} × {} × {}", size.x, size.y, size.z)
        }
        Item::Opening(index, opening) => {
            let opening = source.structures[index].openings[opening];
            format!("{} × {}", opening.width, opening.clearance)
        }
        _ => String::new(),
    }
}
