//! A condition, and the spans in which it held: to step through and to cut.

use botscope_diagnose::{clock, count};
use botscope_render::palette::lighter;
use egui::{Align2, DragValue, Key, ProgressBar, RichText, ScrollArea, Sense, Ui, pos2, vec2};

use crate::look::theme::{self, ACCENT, BODY, FAINT, PROBLEM, RAISED, TEXT};
use crate::look::widgets::{TIME_WIDTH, as_button, elided, heading, hint, on_the_right, text_field};
use crate::state::command::Command;
use crate::state::document::Document;
use crate::state::layout::Layout;
use crate::state::playback::Direction::{Backwards, Forwards};
use crate::state::recording::RecordingState;

const ROW: f32 = 19.0;
const EXAMPLES: [&str; 3] = ["speed < 0.1 && goal != none", "health < 30 && alive", "target != none"];

pub fn show(ui: &mut Ui, document: &mut Document, layout: &mut Layout) {
    let Some(recording) = &mut document.recording else { return };
    form(ui, recording);
    let finder = &recording.finder;
    match (&finder.outcome, finder.progress()) {
        (_, Some(done)) => return drop(ui.add(ProgressBar::new(done).desired_height(6.0))),
        (None, _) => return help(ui, recording),
        (Some(Err(refusal)), _) => return drop(ui.label(RichText::new(refusal).color(PROBLEM))),
        (Some(Ok(found)), _) => found.warnings.iter().for_each(|warning| hint(ui, warning)),
    }
    let (matches, current) = (finder.spans().len(), finder.current);
    if matches == 0 {
        return hint(ui, "No span matches.");
    }
    ui.horizontal(|ui| {
        for (name, direction) in [("Previous", Backwards), ("Next", Forwards)] {
            if ui.button(name).clicked() {
                Command::ToMatch(direction).run(document, layout);
            }
        }
        on_the_right(ui, |ui| ui.label(RichText::new(count(matches, "span")).color(FAINT)));
    });
    ui.horizontal(|ui| {
        let explained = "Adds to the clip, with a second before and after";
        let one = ui.add_enabled(current.is_some(), egui::Button::new("Cut this")).on_hover_text(explained);
        if let Some(index) = current.filter(|_| one.clicked()) {
            document.keep_matches(index..index + 1);
        }
        if ui.button("Cut all").on_hover_text(explained).clicked() {
            document.keep_matches(0..matches);
        }
    });
    list(ui, document);
}

fn form(ui: &mut Ui, recording: &mut RecordingState) {
    let finder = &mut recording.finder;
    let field = text_field(ui, &mut finder.typed, "Condition", "A condition, then Enter");
    if std::mem::take(&mut finder.wants_focus) {
        field.request_focus();
    }
    let least = ui.horizontal(|ui| {
        ui.label(RichText::new("For at least").color(FAINT));
        let least = DragValue::new(&mut finder.least_seconds).range(0.0..=3600.0).speed(0.05).suffix(" s");
        ui.add(least.max_decimals(2)).accessible_name("Least seconds")
    });
    if least.inner.changed() || field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        finder.start(ui.ctx(), &recording.reader);
    }
}

fn help(ui: &mut Ui, recording: &mut RecordingState) {
    heading(ui, "Examples");
    for example in EXAMPLES {
        if ui.link(example).clicked() {
            recording.finder.typed = example.to_owned();
            recording.finder.start(ui.ctx(), &recording.reader);
        }
    }
    heading(ui, "Fields");
    hint(ui, &Vec::from_iter(botscope_find::fields()).join(", "));
}

fn list(ui: &mut Ui, document: &mut Document) {
    let Some(recording) = &document.recording else { return };
    let current = recording.finder.current;
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut list = ScrollArea::vertical().auto_shrink(false);
    // The list follows a step, and stays still under a click.
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.scope_id()), current));
    let is_pointed = ui.rect_contains_pointer(ui.available_rect_before_wrap());
    if let Some(index) = current.filter(|_| before != current && !is_pointed) {
        list = list.vertical_scroll_offset((index as f32 * ROW - ui.available_height() / 2.0).max(0.0));
    }
    let clicked = list.show_rows(ui, ROW, recording.finder.spans().len(), |ui, rows| {
        rows.fold(None, |clicked, index| row(ui, recording, index).then_some(index).or(clicked))
    });
    if let Some(index) = clicked.inner {
        document.open_match(index);
    }
}

fn row(ui: &mut Ui, recording: &RecordingState, index: usize) -> bool {
    let (span, is_current) = (&recording.finder.spans()[index], recording.finder.current == Some(index));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let painter = ui.painter_at(rect);
    if is_current || response.hovered() {
        painter.rect_filled(rect, 3.0, if is_current { ACCENT.gamma_multiply(0.45) } else { RAISED });
    }
    let listed = recording.scanned.bot(span.bot_id);
    let name = listed.map_or(&*span.bot, |bot| &bot.label);
    let tint = listed.map_or(TEXT, |bot| lighter(theme::team(recording.reader.header(), &bot.info)));
    let (time, length) = (clock(span.start_seconds), format!("{:.2} s", span.play_seconds));
    let middle = rect.center().y;
    let left = painter.text(pos2(rect.left() + 3.0, middle), Align2::LEFT_CENTER, &time, BODY, FAINT);
    let right = painter.text(pos2(rect.right() - 12.0, middle), Align2::RIGHT_CENTER, &length, BODY, TEXT);
    let room =
        rect.with_min_x(left.left() + left.width().max(TIME_WIDTH) + 6.0).with_max_x(right.left() - 6.0);
    elided(&painter, room, name, BODY, tint);
    as_button(response, &format!("{time} {name} {length}")).clicked()
}
