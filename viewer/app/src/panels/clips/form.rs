//! What the settings of a range and of the whole clip are both made of.

use botscope_edit::Transition;
use egui::{DragValue, Grid, RichText, Ui};

use crate::look::theme::FAINT;
use crate::look::widgets::choice;

/// Of a drop-down.
pub const WIDTH: f32 = 100.0;

/// Two columns: what a setting is called, and its control.
pub fn form(ui: &mut Ui, name: &str, rows: impl FnOnce(&mut Ui)) {
    Grid::new(name).num_columns(2).min_col_width(62.0).spacing([6.0, 4.0]).show(ui, rows);
}

pub fn row(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui)) {
    ui.label(RichText::new(name).color(FAINT));
    ui.horizontal(control);
    ui.end_row();
}

/// `None` is offered as `usual`, where there is such a thing.
pub fn transition(ui: &mut Ui, name: &str, value: &mut Option<Transition>, usual: Option<&str>) {
    let seconds = value.map(Transition::seconds).filter(|seconds| *seconds > 0.0).unwrap_or(0.5);
    let kinds = [
        (Transition::Cut, "Cut"),
        (Transition::Fade(seconds), "Fade"),
        (Transition::Crossfade(seconds), "Cross-fade"),
    ];
    let options =
        usual.map(|usual| (None, usual)).into_iter().chain(kinds.map(|(kind, label)| (Some(kind), label)));
    choice(ui, name, WIDTH, value, options.map(|(kind, label)| (kind, label.to_owned())).collect(), "");
    if let Some(Transition::Fade(seconds) | Transition::Crossfade(seconds)) = value {
        ui.add(DragValue::new(seconds).range(0.1..=10.0).speed(0.02).suffix(" s"))
            .accessible_name(format!("{name} length"));
    }
}

/// One of `offered`, or none, which is called `absent`.
pub fn optional<T: Copy + PartialEq + ToString>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<T>,
    offered: &[T],
    absent: &str,
) {
    let options = [(None, absent.to_owned())]
        .into_iter()
        .chain(offered.iter().map(|each| (Some(*each), each.to_string())));
    let other = value.map(|value| value.to_string()).unwrap_or_default();
    choice(ui, name, WIDTH, value, options.collect(), &other);
}
