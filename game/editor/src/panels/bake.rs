//! The bot that the level is baked for, and what baking found.

use botscope_ui::theme::{FAINT, PROBLEM, STRONG};
use botscope_ui::widgets::{clickable_card, hint, on_the_right};
use botscope_world::Body;
use egui::{Label, RichText, Ui};

use super::fields::{length, row, share};
use crate::state::State;
use crate::words::counted;

pub fn show(ui: &mut Ui, state: &mut State) {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Navmesh").heading().color(STRONG));
        let news = match state.is_baking() {
            true => "Baking…".to_owned(),
            false => format!("Baked in {} ms", state.baked.took.as_millis()),
        };
        on_the_right(ui, |ui| ui.label(RichText::new(news).color(FAINT)));
    });
    body(ui, &mut state.body);
    if let Some(failure) = &state.bake_failure {
        ui.label(RichText::new(failure).color(PROBLEM));
        return hint(ui, "The scene shows the last bake that succeeded.");
    }
    let (baked, navmesh) = (&state.baked, state.baked.level.navmesh());
    let counts = [(navmesh.rooms().len(), "room"), (navmesh.doorways().len(), "doorway")];
    ui.label(counts.map(|(count, noun)| counted(count, noun)).join(", "));
    ui.label(counted(baked.level.cover().len(), "cover spot"));
    ui.label(format!("{:.0} m² reachable, {:.0} m² not", baked.reachable_area, baked.unreachable_area));
    ui.add_space(4.0);
    if baked.problems.is_empty() {
        hint(ui, "Both teams can reach every objective.");
    }
    for problem in &baked.problems {
        let card = clickable_card(ui, &format!("Problem: {}", problem.text), false, |ui| {
            ui.add(Label::new(RichText::new(&problem.text).color(PROBLEM)).wrap());
            problem.blockage.iter().for_each(|blockage| hint(ui, &format!("In the way: {blockage}")));
        });
        if card.clicked() {
            state.document.select(Some(problem.culprit));
            state.viewport.show_spot(problem.blockage.map_or(problem.at, |it| it.at), &baked.scene);
        }
    }
}

fn body(ui: &mut Ui, body: &mut Body) {
    let usual = Body::default();
    for (name, value, range) in
        [("Bot radius", &mut body.radius, 0.0..=8.0), ("Bot height", &mut body.height, 0.5..=16.0)]
    {
        row(ui, name, |ui| share(ui, 1, length(value).speed(0.01).range(range).suffix(" m"), name));
    }
    body.crouch_height = usual.crouch_height * (body.height / usual.height);
    if *body != usual {
        row(ui, "", |ui| {
            if ui
                .button("The game's own size")
                .on_hover_text("Matches are always played at this size")
                .clicked()
            {
                *body = usual;
            }
        });
    }
}
