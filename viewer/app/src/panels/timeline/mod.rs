//! The timeline: a ruler, the ranges to keep, what happened in the match, and a lane for each bot.

mod axis;
mod filmstrip;
mod lanes;
mod markers;
mod match_lane;
mod other_lane;
mod ranges;
mod ruler;
mod runs;
mod scrub;
mod waveform;

use egui::{Align2, Color32, Id, Panel, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use self::axis::Axis;
use self::scrub::scrub;
use crate::look::theme::{ACCENT, DEEP, FAINT, SMALL, STRONG};
use crate::look::widgets::as_button;
use crate::state::document::Document;
use crate::state::layout::Layout;

const NAMES_WIDTH: f32 = 104.0;
/// The transport, the ruler, and the rows of the clip and the match.
const ABOVE_LANES: f32 = 104.0;
const OTHER_LANE: f32 = 16.0;
/// Any more are scrolled to.
const MOST_LANES_SHOWN: usize = 12;
/// Scrolling this many points doubles the zoom.
const DOUBLING_SCROLL: f32 = 120.0;

/// At the foot of a window that has `room` left. Its height is remembered for each number of lanes.
pub fn panel(document: &Document, room: f32) -> Panel {
    let has_sound = document.video.sound.is_some();
    let sound = if has_sound { waveform::HEIGHT } else { 0.0 };
    let Some(recording) = &document.recording else {
        return Panel::bottom("video timeline").resizable(false).exact_size(152.0 + sound);
    };
    let lanes = recording.scanned.bots.len().clamp(2, MOST_LANES_SHOWN);
    let above = ABOVE_LANES + sound + if document.other.is_some() { OTHER_LANE } else { 0.0 };
    let fitting = |lane: f32| above + lane * lanes as f32;
    let usual = fitting(lanes::HEIGHT.1).min(room * 0.33).max(fitting(lanes::HEIGHT.0));
    let panel = Panel::bottom(Id::unique(("timeline", lanes, has_sound))).resizable(true);
    panel.default_size(usual).size_range(120.0..=room * 0.7)
}

pub fn show(ui: &mut Ui, document: &mut Document, layout: &mut Layout) {
    let whole = ui.available_rect_before_wrap();
    let track = whole.with_min_x(whole.left() + NAMES_WIDTH);
    navigate(ui, track, document);
    let axis = Axis { x: track.x_range(), seconds: document.in_view() };
    ui.painter().rect_filled(track, 4.0, DEEP);
    ui.spacing_mut().item_spacing.y = 0.0;
    let row = |ui: &mut Ui, name: &str, height: f32| {
        let (_, rect) = ui.allocate_space(vec2(whole.width(), height));
        ui.painter().text(rect.left_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER, name, SMALL, FAINT);
        rect.with_min_x(track.left())
    };

    let ruler = row(ui, "", 22.0);
    if let Some(recording) = &mut document.recording {
        let corner = ruler.with_min_x(whole.left()).with_max_x(track.left() - 3.0);
        lanes::controls(ui, corner, &mut recording.lane_order);
    }
    ruler::paint(&ui.painter_at(track), &axis, ruler, document);
    scrub(
        &as_button(ui.interact(ruler, Id::unique("ruler"), Sense::click_and_drag()), "Time ruler"),
        &axis,
        document,
    );
    let rect = row(ui, "Clip", 21.0);
    ranges::show(ui, &axis, rect, document, layout);
    let rect = row(ui, if document.recording.is_some() { "Match" } else { "Notes" }, 16.0);
    match_lane::show(ui, &axis, rect, document);
    if let Some(other) = &document.other {
        let rect = row(ui, &format!("The run {}", other.role()), OTHER_LANE);
        other_lane::show(ui, &axis, rect, document);
    }
    if document.filmstrip.is_some() {
        let rect = row(ui, "Video", 52.0);
        filmstrip::show(ui, &axis, rect, document);
    }
    if document.video.sound.is_some() {
        let rect = row(ui, "Sound", waveform::HEIGHT);
        waveform::show(ui, &axis, rect, document);
    }
    lanes::show(ui, &axis, document, layout);
    ui.take_available_space();

    let painter = ui.painter_at(track.expand2(vec2(5.0, 0.0)));
    if let Some(recording) = &document.recording {
        for gap in recording.scanned.tiles_in(&axis.seconds).flat_map(|tile| &tile.gaps) {
            axis.rect(gap, track.with_min_y(rect.top()))
                .inspect(|rect| markers::hatch(&painter, *rect, FAINT));
        }
    }
    if let Some(looped) = document.playback.looped.as_ref().and_then(|looped| axis.rect(looped, track)) {
        painter.rect_filled(looped, 0.0, Color32::from_white_alpha(10));
        painter.rect_filled(looped.with_max_y(track.top() + 3.0), 0.0, ACCENT.lerp_to_gamma(STRONG, 0.4));
    }
    if (axis.seconds.start..=axis.seconds.end).contains(&document.playback.cursor) {
        let top = pos2(axis.x_of(document.playback.cursor), track.top());
        painter.vline(top.x, track.y_range(), Stroke::new(1.5, STRONG));
        let head = [(-5.0, 0.0), (5.0, 0.0), (0.0, 7.0)].map(|(x, y)| top + vec2(x, y));
        painter.add(Shape::convex_polygon(head.to_vec(), STRONG, Stroke::NONE));
    }
}

/// Zooms and pans, wherever over the track the pointer is.
fn navigate(ui: &Ui, track: Rect, document: &mut Document) {
    let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(track)) else {
        return;
    };
    let (axis, length) = (Axis { x: track.x_range(), seconds: document.in_view() }, document.length());
    let (scroll, pinch, drag) = ui.input_mut(|input| {
        let is_panning = input.pointer.secondary_down() || input.pointer.middle_down();
        let drag = if is_panning { input.pointer.delta().x } else { 0.0 };
        (std::mem::take(&mut input.smooth_scroll_delta), input.zoom_delta(), drag)
    });
    let factor = pinch * (scroll.y / DOUBLING_SCROLL).exp2();
    if factor != 1.0 {
        document.zoom.scale(factor.into(), axis.seconds_at(pointer.x), length);
    }
    if scroll.x + drag != 0.0 {
        document.zoom.pan(-f64::from(scroll.x + drag) * axis.seconds_a_point(), length);
    }
}
