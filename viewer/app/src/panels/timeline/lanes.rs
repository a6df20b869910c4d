//! A lane for each bot, coloured by what it was doing, which opens into its parallel branches.

use botscope_diagnose::{Incident, clock};
use botscope_render::branch;
use botscope_render::keep_places_whole;
use botscope_trace::BotId;
use egui::{Align, Align2, Color32, Id, Mesh, Painter, Rect, ScrollArea, Sense, Ui, UiBuilder, pos2, vec2};

use super::{
    axis::Axis,
    markers,
    runs::{self, Row},
    scrub::scrub,
};
use crate::look::icons::Icon;
use crate::look::theme::{self, ACCENT, DEEP, FAINT, SMALL, STRONG, TEXT};
use crate::look::widgets::{as_button, elided, icon_button, text_field};
use crate::state::document::Document;
use crate::state::finder::Finder;
use crate::state::lane_order::LaneOrder;
use crate::state::layout::{Layout, Tab};
use crate::state::recording::RecordingState;
use crate::state::scanned::Scanned;

/// Lanes share the room, within these heights in points.
pub const HEIGHT: (f32, f32) = (13.0, 24.0);
/// Beyond this many seconds to a point, shots and deaths would hide all else.
const COARSEST_FOR_SHOTS: f64 = 0.3;
const COARSEST_FOR_DEATHS: f64 = 1.0;

pub fn show(ui: &mut Ui, axis: &Axis, document: &mut Document, layout: &mut Layout) {
    let Some(recording) = &document.recording else { return };
    let bots = recording.lane_order.bots(&recording.scanned, &recording.problems);
    if bots.is_empty() && !recording.scanned.bots.is_empty() {
        let (at, words) = (
            pos2(axis.x.min + 8.0, ui.cursor().top() + 8.0),
            "No bot has that in its name, its team or its causes.",
        );
        ui.painter().text(at, Align2::LEFT_TOP, words, SMALL, FAINT);
    }
    let rows = Vec::from_iter(bots.into_iter().flat_map(|listed| {
        let bot = listed.info.id;
        let branches = if recording.opened_lanes.contains(&bot) { listed.rows.len() } else { 0 };
        [None].into_iter().chain((0..branches).map(Some)).map(move |branch| Row { bot, branch })
    }));
    let height = (ui.available_height() / rows.len() as f32).floor().clamp(HEIGHT.0, HEIGHT.1);
    let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    list.show_rows(ui, height, rows.len(), |ui, shown| {
        for &row in &rows[shown] {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
            if let Some(recording) = &mut document.recording {
                name(ui, rect.with_max_x(axis.x.min), row, recording);
            }
            track(ui, axis, rect.with_min_x(axis.x.min), row, document, layout);
        }
    });
}

/// The filter and the order of the lanes, over their names.
pub fn controls(ui: &mut Ui, rect: Rect, order: &mut LaneOrder) {
    let ui =
        &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(egui::Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 1.0;
    order.is_by_time_lost ^=
        icon_button(ui, Icon::Sort, "Sort lanes by time lost", order.is_by_time_lost).clicked();
    text_field(ui, &mut order.filter, "Filter lanes", "Filter")
        .on_hover_text("Words of a bot's name, team or causes");
}

fn name(ui: &Ui, rect: Rect, row: Row, recording: &mut RecordingState) {
    let painter = ui.painter_at(rect);
    let text_at = |indent: f32| rect.left_center() + vec2(indent, 0.0);
    if let Some(branch) = row.branch {
        painter.text(text_at(36.0), Align2::LEFT_CENTER, format!("branch {}", branch + 1), SMALL, FAINT);
        return;
    }
    let Some(listed) = recording.scanned.bot(row.bot) else { return };
    let (info, label, has_branches) = (listed.info.clone(), listed.label.clone(), !listed.rows.is_empty());
    let response =
        as_button(ui.interact(rect, Id::unique(("name", row)), Sense::click()), &format!("Select {label}"));
    let is_selected = recording.bot == Some(row.bot);
    if is_selected || response.hovered() {
        painter.rect_filled(
            rect.with_max_x(rect.right() - 3.0),
            3.0,
            if is_selected { ACCENT } else { theme::RAISED },
        );
    }
    let rim = (1.0, if is_selected { STRONG } else { DEEP });
    painter.circle(text_at(21.0), 3.5, theme::team(recording.reader.header(), &info), rim);
    let room = rect.with_min_x(rect.left() + 29.0).with_max_x(rect.right() - 4.0);
    elided(&painter, room, &label, SMALL, if is_selected { STRONG } else { TEXT });
    if response.clicked() {
        recording.select(Some(row.bot));
    }
    if response.double_clicked() {
        recording.director.frame_bot();
    }
    if has_branches {
        let (arrow, is_open) =
            (rect.with_max_x(rect.left() + 15.0), recording.opened_lanes.contains(&row.bot));
        if is_open { Icon::Down } else { Icon::Right }.paint(&painter, arrow.center(), FAINT);
        let response = ui.interact(arrow, Id::unique(("branches", row)), Sense::click());
        if as_button(response, &format!("Branches of {label}")).clicked()
            && !recording.opened_lanes.remove(&row.bot)
        {
            recording.opened_lanes.insert(row.bot);
        }
    }
}

fn track(ui: &Ui, axis: &Axis, rect: Rect, row: Row, document: &mut Document, layout: &mut Layout) {
    let Some(recording) = &mut document.recording else { return };
    let (painter, bar) = (ui.painter_at(rect), rect.shrink2(vec2(0.0, 1.0)));
    let response = ui.interact(rect, Id::unique(("lane", row)), Sense::click_and_drag());
    let kind = row.branch.map_or("Lane".to_owned(), |branch| format!("Branch {}", branch + 1));
    let response = as_button(response, &format!("{kind} of {}", recording.scanned.name_of(Some(row.bot))));
    let marked = recording.problems.of_bot(row.bot).filter(|_| row.branch.is_none());
    let bands = Vec::from_iter(marked.filter_map(|incident| {
        Some((incident, axis.rect(&(incident.start_seconds..incident.end_seconds), rect)?))
    }));
    let triangles = Vec::from_iter(bands.iter().map(|(_, band)| band.left()));
    runs::paint(&painter, axis, bar, row, &recording.scanned, &triangles);

    if row.branch.is_none() {
        paint_fighting(&painter, axis, bar, row.bot, &recording.scanned);
        paint_matches(&painter, axis, rect, row.bot, &recording.finder);
    }
    let (pointer, mut pointed) = (response.hover_pos().or(response.interact_pointer_pos()), None);
    for (incident, band) in bands {
        markers::incident(&painter, band, recording.incident.as_ref() == Some(&incident.id));
        if let Some(pointer) = pointer.filter(|pointer| band.expand2(vec2(6.0, 0.0)).contains(*pointer)) {
            pointed = Some((incident, pointer.x < band.left() + 6.0));
        }
    }
    if let Some(pointer) = response.hover_pos() {
        let (seconds, incident) = (axis.seconds_at(pointer.x), pointed.map(|(incident, _)| incident));
        response.clone().on_hover_ui_at_pointer(|ui| tooltip(ui, recording, row.bot, seconds, incident));
    }
    let opened =
        pointed.filter(|&(_, is_on_triangle)| is_on_triangle && response.clicked()).map(|(it, _)| it.clone());
    if response.clicked() {
        recording.select(Some(row.bot));
    }
    scrub(&response, axis, document);
    if let Some(incident) = opened {
        document.open_incident(&incident);
        layout.show_tab(Tab::Incidents);
    }
}

fn paint_fighting(painter: &Painter, axis: &Axis, bar: Rect, bot: BotId, scanned: &Scanned) {
    let Some(bot) = scanned.bot(bot) else { return };
    if axis.seconds_a_point() < COARSEST_FOR_SHOTS {
        let mut mesh = Mesh::default();
        // In a low lane they hang off the bar, to stay under its words.
        let top = f32::max(bar.bottom() - 2.5, bar.center().y + 0.5 * SMALL.size - 1.0);
        for x in axis.spaced(&bot.shots, 2.0) {
            mesh.add_colored_rect(Rect::from_min_size(pos2(x, top), vec2(1.0, 2.5)), Color32::WHITE);
        }
        painter.add(mesh);
    }
    if axis.seconds_a_point() < COARSEST_FOR_DEATHS {
        for x in axis.spaced(&bot.deaths, 8.0) {
            markers::death(painter, pos2(x, bar.center().y));
        }
    }
}

/// Spans that touch on the screen make one mark, so that an hour of them costs no more than a minute.
fn paint_matches(painter: &Painter, axis: &Axis, lane: Rect, bot: BotId, finder: &Finder) {
    let spans = finder.spans().iter().filter(|span| span.bot_id == bot);
    let mut marks = Vec::<Rect>::new();
    for mark in spans.filter_map(|span| axis.rect(&(span.start_seconds..span.end_seconds), lane)) {
        match marks.last_mut().filter(|last| last.right() >= mark.left()) {
            Some(last) => *last = last.union(mark),
            None => marks.push(mark),
        }
    }
    marks.into_iter().for_each(|mark| markers::found(painter, mark));
}

fn tooltip(ui: &mut Ui, recording: &RecordingState, bot: BotId, seconds: f64, incident: Option<&Incident>) {
    let scanned = &recording.scanned;
    ui.colored_label(FAINT, format!("{} at {}", scanned.name_of(Some(bot)), clock(seconds)));
    let rows = 0..scanned.bot(bot).map_or(0, |bot| bot.rows.len());
    for run in
        rows.flat_map(|row| scanned.runs_in(bot, row, &(seconds..seconds))).filter(|run| !run.name.is_empty())
    {
        ui.label(branch::spelled(&run.name, recording.reader.header()));
    }
    if let Some(incident) = incident {
        ui.colored_label(
            theme::INCIDENT,
            format!("{}: {}", incident.cause, keep_places_whole(&incident.summary)),
        );
    }
}
