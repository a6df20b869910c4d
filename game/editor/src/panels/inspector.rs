//! The exact numbers of the selection, or of the level when nothing is selected.

use botscope_ui::theme::STRONG;
use botscope_ui::widgets::hint;
use botscope_world::source::{LevelSource, Opening, Shape, Side, Structure};
use botscope_world::{Body, Location, Material};
use egui::{Button, DragValue, RichText, Ui};

use super::fields::{command_button, metres, one_of, row, share, switch, text, vector};
use crate::state::{State, command::Command, item::Item};

const TWIN: &str = "Repeat it half a turn round the origin, which keeps the sides fair";

pub fn show(ui: &mut Ui, state: &mut State) {
    let (chosen, body) = (state.document.selection().map(|selection| selection.item), state.body);
    let title = chosen.map_or("Level".to_owned(), |item| item.name(state.document.source()));
    ui.add(egui::Label::new(RichText::new(title).heading().color(STRONG)).truncate());
    // What is typed for one item must not land in the next.
    ui.push_id(chosen, |ui| state.document.edit(|source, _| form(ui, chosen, source, &body)));
    if chosen.is_some_and(Item::is_one_of_a_list) {
        row(ui, "", |ui| {
            command_button(ui, Button::new("Duplicate"), Command::Duplicate, state);
            command_button(ui, Button::new("Remove"), Command::Remove, state);
        });
    }
    ui.separator();
}

fn form(ui: &mut Ui, item: Option<Item>, source: &mut LevelSource, body: &Body) {
    match item {
        None => level(ui, source),
        Some(Item::Spawn(team)) => {
            if let Some(spawns) = &mut source.spawns {
                vector(ui, "Position", spawns.of_team(team).as_mut());
            }
        }
        Some(Item::Point(index)) => place(ui, &mut source.points[index]),
        Some(Item::Resupply(index)) => place(ui, &mut source.resupply[index]),
        Some(Item::Structure(index)) => structure(ui, &mut source.structures[index]),
        Some(Item::Opening(index, which)) => {
            let structure = &mut source.structures[index];
            opening(ui, &mut structure.openings[which], structure.shape, body);
        }
        Some(Item::Floor(index)) => {
            let floor = &mut source.floors[index];
            vector(ui, "Position", floor.at.as_mut());
            vector(ui, "Size", floor.size.as_mut());
            metres(ui, "Clearance", &mut floor.clearance);
            switch(ui, "Twin", &mut floor.twin, TWIN);
        }
        Some(Item::Hill(index)) => {
            let hill = &mut source.terrain.hills[index];
            vector(ui, "Position", hill.at.as_mut());
            vector(ui, "Size", hill.size.as_mut());
            metres(ui, "Height", &mut hill.height);
            metres(ui, "Skirt", &mut hill.skirt);
            switch(ui, "Twin", &mut hill.twin, TWIN);
        }
        Some(Item::Patch(index)) => {
            let patch = &mut source.terrain.patches[index];
            vector(ui, "Position", patch.at.as_mut());
            vector(ui, "Size", patch.size.as_mut());
            one_of(ui, "Material", &mut patch.material, &Material::ALL);
            switch(ui, "Twin", &mut patch.twin, TWIN);
        }
        Some(Item::Region(index)) => {
            let region = &mut source.regions[index];
            text(ui, "Name", &mut region.name);
            vector(ui, "Position", region.at.as_mut());
            vector(ui, "Size", region.size.as_mut());
        }
    }
}

fn level(ui: &mut Ui, source: &mut LevelSource) {
    text(ui, "Name", &mut source.name);
    vector(ui, "Size", source.terrain.size.as_mut());
    one_of(ui, "Ground", &mut source.terrain.material, &Material::ALL);
    for (is_missing, what) in [
        (source.spawns.is_none(), "The spawns"),
        (source.points.is_empty(), "Domination points"),
        (source.resupply.is_empty(), "Resupply points"),
    ] {
        if is_missing {
            hint(ui, &format!("{what} are placed by baking until you place one."));
        }
    }
}

fn place(ui: &mut Ui, place: &mut Location) {
    text(ui, "Name", &mut place.name);
    vector(ui, "Position", place.at.as_mut());
}

fn structure(ui: &mut Ui, structure: &mut Structure) {
    one_of(ui, "Shape", &mut structure.shape, &Shape::ALL);
    vector(ui, "Position", structure.at.as_mut());
    vector(ui, "Size", structure.size.as_mut());
    row(ui, "Turn", |ui| share(ui, 1, DragValue::new(&mut structure.turn).suffix("°"), "Turn"));
    one_of(ui, "Material", &mut structure.material, &Material::ALL);
    switch(ui, "Stops bodies", &mut structure.collides, "It stops sight and shots either way");
    switch(ui, "Twin", &mut structure.twin, TWIN);
}

fn opening(ui: &mut Ui, opening: &mut Opening, shape: Shape, body: &Body) {
    if shape == Shape::House {
        one_of(ui, "Side", &mut opening.side, &Side::ALL);
    }
    metres(ui, "Offset", &mut opening.offset);
    metres(ui, "Width", &mut opening.width);
    metres(ui, "Floor", &mut opening.floor);
    metres(ui, "Clearance", &mut opening.clearance);
    let needs = format!("The bot is {} m tall, and steps up {} m.", body.height, body.max_step);
    hint(ui, &format!("Floor is the height of the sill above the structure's base. {needs}"));
}
