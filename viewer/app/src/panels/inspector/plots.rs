//! The bot's numbers over the seconds around the cursor. A click on a plot seeks.

use botscope_render::palette::SKY;
use botscope_trace::Coordinates;
use egui::{RichText, Ui};
use egui_plot::{Line, Plot, PlotBounds, VLine};

use crate::load::series::{REACH_SECONDS, Series, unit};
use crate::look::icons::Icon;
use crate::look::theme::{FAINT, STRONG};
use crate::look::widgets::{choice, icon_button, on_the_right};
use crate::state::playback::Playback;

const HEIGHT: f32 = 46.0;

pub fn show(
    ui: &mut Ui,
    series: &Series,
    game: &Coordinates,
    chosen: &mut Vec<String>,
    playback: &mut Playback,
) {
    chosen.retain(|name| {
        series.get(name).is_none_or(|points| plot(ui, name, &unit(name, game), points, playback))
    });
    let others = series.keys().filter(|name| !chosen.contains(name));
    let mut added = None;
    let options = Vec::from_iter(others.map(|name| (Some(name.clone()), name.clone())));
    choice(ui, "Add a plot", 130.0, &mut added, options, "Add a plot");
    chosen.extend(added);
}

/// Returns whether it is to stay.
fn plot(ui: &mut Ui, name: &str, unit: &str, points: &[[f64; 2]], playback: &mut Playback) -> bool {
    let cursor = playback.cursor;
    let [first, now, last] = [-REACH_SECONDS, 1e-6, REACH_SECONDS]
        .map(|offset| points.partition_point(|point| point[0] <= cursor + offset));
    let shown = &points[first.saturating_sub(1)..(last + 1).min(points.len())];
    let (least, most) = shown
        .iter()
        .fold((0.0_f64, 1e-3_f64), |(least, most), point| (least.min(point[1]), most.max(point[1])));
    let heading = ui.horizontal(|ui| {
        ui.label(RichText::new(name).color(FAINT));
        if let Some([_, value]) = points[..now].last().filter(|[_, value]| !value.is_nan()) {
            ui.label(RichText::new(format!("{value:.2}{unit}")).color(STRONG));
        }
        on_the_right(ui, |ui| {
            let is_closed =
                icon_button(ui, Icon::Close, &format!("Remove the plot of {name}"), false).clicked();
            ui.label(
                RichText::new(format!("{least:.1} to {most:.1}").replace(".0", "")).small().color(FAINT),
            );
            is_closed
        })
    });
    let plot = Plot::new(name).height(HEIGHT).show_axes(false).show_grid(false).show_x(false).show_y(false);
    let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot = plot.allow_double_click_reset(false).show(ui, |plot| {
        let margin = (most - least) * 0.08;
        plot.set_plot_bounds(PlotBounds::from_min_max(
            [cursor - REACH_SECONDS, least - margin],
            [cursor + REACH_SECONDS, most + margin],
        ));
        for known in shown.split(|[_, value]| value.is_nan()) {
            plot.line(Line::new(name, known.to_vec()).color(SKY).width(1.4));
        }
        plot.vline(VLine::new("cursor", cursor).color(STRONG));
        plot.pointer_coordinate()
    });
    if let Some(pointed) = plot.inner.filter(|_| plot.response.clicked()) {
        playback.stop_at(pointed.x);
    }
    plot.response.accessible_name(format!("Plot of {name}"));
    !heading.inner
}
