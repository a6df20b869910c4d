//! Imports and exports under way, and messages, in a corner of the stage.

use egui::{Align2, Area, Context, Id, Label, Order, ProgressBar, Rect, RichText, Ui, vec2};

use crate::look::icons::Icon;
use crate::look::theme::{self, FAINT, LINE, PROBLEM, STRONG};
use crate::look::widgets::{icon_button, on_the_right};
use crate::state::exports::Export;
use crate::state::messages::{Message, Messages};
use crate::state::opening::Opening;

const WIDTH: f32 = 340.0;

pub fn show(
    window: &Context,
    stage: Rect,
    opening: &mut Option<Opening>,
    exports: &[Export],
    messages: &mut Messages,
) {
    let import =
        opening.as_ref().and_then(|opening| Some((opening.imported?, opening.launch.location.short_name())));
    if import.is_none() && exports.is_empty() && messages.0.is_empty() {
        return;
    }
    let corner = Area::new(Id::unique("toasts")).order(Order::Foreground).pivot(Align2::RIGHT_BOTTOM);
    corner.fixed_pos(stage.right_bottom() - vec2(10.0, 10.0)).show(window, |ui| {
        messages.0.retain(|message| !toast(ui, |ui| tell(ui, message)));
        for export in exports {
            if toast(ui, |ui| progress(ui, format!("Exporting {}", export.name), export.done)) {
                export.cancel();
            }
        }
        if let Some((done, name)) = import
            && toast(ui, |ui| progress(ui, format!("Importing {name}"), done))
        {
            *opening = None;
        }
    });
}

fn toast<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = theme::card().stroke((1.0, LINE)).shadow(ui.visuals().popup_shadow);
    let toast = frame.show(ui, |ui| {
        ui.set_width(WIDTH);
        contents(ui)
    });
    toast.inner
}

/// Returns whether it was cancelled.
fn progress(ui: &mut Ui, work: String, done: f32) -> bool {
    ui.add(Label::new(work).truncate());
    let row = ui.horizontal(|ui| {
        on_the_right(ui, |ui| {
            let cancel = ui.button("Cancel");
            ui.add(ProgressBar::new(done).desired_height(8.0));
            cancel.clicked()
        })
    });
    row.inner
}

/// Returns whether it was dismissed.
fn tell(ui: &mut Ui, message: &Message) -> bool {
    let heading = ui.horizontal(|ui| {
        ui.label(match message {
            Message::Problem(_) => RichText::new("Problem").color(PROBLEM),
            Message::Exported(_) => RichText::new("Exported").color(STRONG),
        });
        on_the_right(ui, |ui| icon_button(ui, Icon::Close, "Dismiss", false).clicked())
    });
    match message {
        Message::Problem(text) => drop(ui.add(Label::new(text).selectable(true).wrap())),
        Message::Exported(files) => {
            let names = files.iter().filter_map(|file| file.file_name()?.to_str());
            ui.add(Label::new(Vec::from_iter(names).join(", ")).wrap());
            if let Some((clip, folder)) = files.first().and_then(|clip| Some((clip, clip.parent()?))) {
                ui.add(Label::new(RichText::new(format!("in {}", folder.display())).color(FAINT)).wrap());
                if ui.button("Copy path").clicked() {
                    ui.ctx().copy_text(clip.display().to_string());
                }
            }
        }
    }
    heading.inner
}
