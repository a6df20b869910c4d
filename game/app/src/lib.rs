//! The game in a window: play it, observe it, or watch another machine's. Internal to Botscope.
//!
//! A match runs on the `runner`'s thread, and a hosted one arrives on a spectator's. Either puts
//! its frames in a `Live`, and the `screens` draw the newest whenever the machine is ready to.

mod app;
mod first_person;
mod hud;
mod live;
mod look;
mod observer;
mod recording;
mod runner;
mod screens;
mod thoughts;

pub use app::{Game, Launch};
pub use recording::{Choice, OpenRecording, Recordings};
pub use screens::watch::Watch;

const SIZE: [f32; 2] = [1280.0, 720.0];

/// Shows the window until the user closes it. It has to be called on the main thread.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    botscope_ui::run("botscope-game", "Botscope", SIZE, |creation, surface| {
        Game::new(creation, surface, launch)
    })
}
