//! Tests that set a scene, play it through the whole game, and read what the trace says.

mod behaviours;
mod budgets;
mod fixtures;
mod getting_about;
mod rules;
mod senses;
mod stage;
mod states;
