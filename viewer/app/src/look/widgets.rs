//! Small widgets that several panels use: those of every window, and the viewer's own.

pub use botscope_ui::widgets::*;

use botscope_render::keep_places_whole;
use botscope_trace::{Coordinates, FrameNumber, Vec3};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Color32, FontId, Painter, Rect, Response, RichText, Sense, Ui, vec2};

use super::icons::Icon;
use super::theme::{ACCENT, FAINT, STRONG, TEXT};

/// What a time under ten minutes takes at most, so that the words beside several line up.
pub const TIME_WIDTH: f32 = 40.0;

/// `name` is also its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(25.0, 21.0), Sense::click());
    let visuals = ui.style().interact(&response);
    if is_on || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 4.0, if is_on { ACCENT } else { visuals.bg_fill });
    }
    icon.paint(ui.painter(), rect.center(), if is_on { STRONG } else { visuals.fg_stroke.color });
    as_button(response, name).on_hover_text(name)
}

/// A time that seeks to itself. Returns whether it was clicked.
pub fn time_link(ui: &mut Ui, seconds: f64) -> bool {
    let link = ui.link(botscope_diagnose::clock(seconds));
    ui.add_space((TIME_WIDTH - link.rect.width()).max(0.0));
    link.clicked()
}

/// A time and what happened then. Returns whether either was clicked.
pub fn timed_line(ui: &mut Ui, seconds: f64, frame: FrameNumber, text: &str) -> bool {
    let line = ui.horizontal_top(|ui| {
        let is_time_clicked = time_link(ui, seconds);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        let words = ui.link(RichText::new(keep_places_whole(text)).color(TEXT));
        words.on_hover_text(format!("Go to frame {frame}")).clicked() || is_time_clicked
    });
    line.inner
}

/// A place in the game's own numbers, which a click copies.
pub fn place_link(ui: &mut Ui, game: &Coordinates, point: Vec3) {
    let place = game.place(point);
    let link = ui.link(keep_places_whole(&place));
    let numbers = place.trim_matches(['(', ')']);
    let last_copied = egui::Id::unique("copied place");
    if link.clicked() {
        ui.ctx().copy_text(numbers.to_owned());
        ui.data_mut(|data| data.insert_temp(last_copied, place.clone()));
    }
    if link.hovered() && ui.data(|data| data.get_temp::<String>(last_copied)).as_ref() == Some(&place) {
        link.show_tooltip_text("Copied");
    } else {
        link.on_hover_text("Click to copy");
    }
}

/// Scrolls to something once each time that it is opened, however that came about.
pub fn reveal_when_opened(ui: &Ui, response: &Response, is_open: bool, align: Option<Align>) {
    let was_open = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(response.id), is_open));
    if is_open && !was_open {
        response.scroll_to_me(align);
    }
}

/// Over a few lines inside a card.
pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(text.to_uppercase()).small().color(FAINT));
}

/// One line at the left of `rect`, which ends in an ellipsis if it is too long.
pub fn elided(painter: &Painter, rect: Rect, text: &str, font: FontId, colour: Color32) {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, colour);
    let mut galley = painter.layout_job(job.clone());
    // The whole text is the same at any width, and so stays in egui's cache while `rect` changes.
    if galley.size().x > rect.width() {
        job.wrap = TextWrapping::truncate_at_width((rect.width() / 4.0).floor() * 4.0);
        galley = painter.layout_job(job);
    }
    painter.galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, colour);
}
