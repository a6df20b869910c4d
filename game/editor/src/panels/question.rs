//! Asks before work could be lost.

use botscope_ui::theme::{self, STRONG};
use botscope_ui::widgets::primary_button;
use egui::{Button, Context, Id, Modal, RichText, Ui, vec2};

use crate::state::{Question, State};

type Answer = fn(&mut State);

pub fn show(window: &Context, state: &mut State) {
    let Some(question) = state.question else { return };
    let sheet = Modal::new(Id::unique("question")).frame(theme::card().inner_margin(20)).show(window, |ui| {
        ui.set_max_width(420.0);
        let file = state.document.file().path().display();
        let (title, words) = match question {
            Question::Close => ("Save before closing?", format!("Your changes to {file} are not saved.")),
            Question::Overwrite => (
                "The file has changed",
                format!("Another program has written {file} since it was opened. Loading it can be undone."),
            ),
        };
        ui.label(RichText::new(title).heading().color(STRONG));
        ui.label(words);
        ui.add_space(8.0);
        ui.horizontal(|ui| answers(ui, question, state));
    });
    if sheet.should_close() {
        state.question = None;
    }
}

fn answers(ui: &mut Ui, question: Question, state: &mut State) {
    let plain = |name| Button::new(name).min_size(vec2(0.0, 25.0));
    let answers: [(Button, Answer); 2] = match question {
        Question::Close => [
            (primary_button("Save and close"), |state| {
                state.save();
                state.may_close = !state.document.is_changed();
            }),
            (plain("Close without saving"), |state| state.may_close = true),
        ],
        Question::Overwrite => [
            (primary_button("Load it"), |state| state.document.reload()),
            (plain("Overwrite it"), |state| state.document.save()),
        ],
    };
    let cancel: Answer = |_| {};
    for (button, answer) in answers.into_iter().chain([(plain("Cancel"), cancel)]) {
        if ui.add(button).clicked() {
            state.question = None;
            answer(state);
        }
    }
}
