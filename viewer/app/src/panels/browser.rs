//! Choosing what to open: by its address, from the recent ones, or from a folder or a server.

use botscope_render::palette::SKY;
use botscope_store::Location;
use egui::{Align2, Key, Label, RichText, ScrollArea, Sense, Ui, vec2};

use crate::load::listing::{Item, Kind};
use crate::look::icons::Icon;
use crate::look::theme::{self, BODY, FAINT, PROBLEM, RAISED, STRONG, TEXT};
use crate::look::widgets::{
    as_button, hint, icon_button, on_the_left, on_the_right, primary_button, text_field,
};
use crate::state::browser::Browser;

const WIDTH: f32 = 860.0;
const ROW: f32 = 28.0;
const NAME_WIDTH: f32 = 200.0;

/// Returns what the user chose.
pub fn show(ui: &mut Ui, browser: &mut Browser, recent: &[String]) -> Option<Location> {
    let column = ui.max_rect().shrink2(vec2((ui.available_width() - WIDTH).max(32.0) / 2.0, 24.0));
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(column));
    let mut chosen = None;
    ui.label(RichText::new("Open a recording").size(22.0).color(STRONG));
    hint(
        ui,
        "A recording's folder, a video to trim, a session's URL or a server. You can also drop a file here.",
    );
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        on_the_right(ui, |ui| {
            let is_clicked = ui.add(primary_button("Open")).clicked();
            let field =
                text_field(ui, &mut browser.address, "Address", "match-1, clip.mkv or http://127.0.0.1:7878");
            if std::mem::take(&mut browser.is_fresh) {
                field.request_focus();
            }
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if (is_clicked || is_entered) && !browser.address.trim().is_empty() {
                chosen = Some(pasted(&browser.address));
            }
        });
    });
    if !recent.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new("Recent").color(FAINT));
            for location in recent.iter().map(|recent| Location::new(recent)) {
                if ui.button(location.short_name()).on_hover_text(location.to_string()).clicked() {
                    chosen = Some(location);
                }
            }
        });
    }
    ui.add_space(14.0);
    chosen.or(listing(ui, browser))
}

/// File managers and terminals put quotes around a path that is copied.
fn pasted(address: &str) -> Location {
    Location::new(address.trim().trim_matches('"'))
}

fn listing(ui: &mut Ui, browser: &mut Browser) -> Option<Location> {
    let mut chosen = None;
    let parent =
        browser.wanted.location.path().map(|folder| folder.parent().map(|up| Location::Path(up.to_owned())));
    ui.horizontal(|ui| {
        if let Some(Some(parent)) = &parent
            && icon_button(ui, Icon::Up, "Up one folder", false).clicked()
        {
            chosen = Some(parent.clone());
        }
        on_the_right(ui, |ui| {
            if ui.button("Refresh").clicked() {
                browser.refresh();
            }
            let example = if parent.is_some() { "Filter by name" } else { "Filter: level:quarry cause:jam" };
            ui.allocate_ui(vec2(240.0, ui.spacing().interact_size.y), |ui| {
                text_field(ui, &mut browser.wanted.filter, "Filter", example)
            });
            on_the_left(ui, |ui| {
                ui.add(
                    Label::new(RichText::new(browser.wanted.location.to_string()).color(STRONG)).truncate(),
                );
            });
        });
    });
    ui.separator();
    match &browser.listing {
        None => hint(ui, "Looking…"),
        Some(Err(problem)) => drop(ui.colored_label(PROBLEM, problem)),
        Some(Ok(listing)) if listing.items.is_empty() && !browser.wanted.filter.trim().is_empty() => {
            hint(ui, "Nothing matches the filter.");
        }
        Some(Ok(listing)) if listing.items.is_empty() => {
            hint(ui, "Nothing here to open. `botscope demo` records a match to look at.");
        }
        Some(Ok(listing)) => {
            if listing.is_cut_short {
                hint(ui, "These are the newest. Filter to find others.");
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, listing.items.len(), |ui, rows| {
                for item in &listing.items[rows] {
                    if row(ui, item) {
                        chosen = Some(item.location.clone());
                    }
                }
            });
        }
    }
    chosen
}

fn row(ui: &mut Ui, item: &Item) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let painter = ui.painter_at(rect);
    if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 4.0, RAISED);
    }
    let (icon, tint, ink) = match item.kind {
        Kind::Session | Kind::Recording => (Icon::RecordingState, SKY, STRONG),
        Kind::Table => (Icon::Table, FAINT, STRONG),
        Kind::Video => (Icon::Video, FAINT, STRONG),
        Kind::Folder => (Icon::Folder, FAINT, TEXT),
    };
    icon.paint(&painter, rect.left_center() + vec2(14.0, 0.0), tint);
    let detail =
        painter.text(rect.right_center() - vec2(12.0, 0.0), Align2::RIGHT_CENTER, &item.detail, BODY, FAINT);
    let painter = painter.with_clip_rect(rect.with_max_x(detail.left() - 12.0));
    let name = painter.text(rect.left_center() + vec2(32.0, 0.0), Align2::LEFT_CENTER, &item.name, BODY, ink);
    let causes = egui::pos2(name.right().max(rect.left() + NAME_WIDTH) + 12.0, rect.center().y);
    painter.text(causes, Align2::LEFT_CENTER, &item.incidents, BODY, theme::INCIDENT);
    as_button(response, &item.name).clicked()
}
