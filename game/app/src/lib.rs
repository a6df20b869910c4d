//! The game in a window: play it, observe it, or watch another machine's. Internal to Botscope.
//!
//! A match runs on the `runner`'s thread, and a hosted one arrives on a spectator's. Either puts
//! its frames in a `Live`, and the `screens` draw the newest whenever the machine is ready to.

mod app;
mod first_person;
mod hud;
mod insight;
mod live;
mod look;
mod observer;
mod runner;
mod screens;
mod studio;

pub use app::Game;
pub use screens::watch::Watch;
pub use studio::{Choice, Studio, Take};

const SIZE: [f32; 2] = [1280.0, 720.0];

/// What the window opens on.
pub struct Launch {
    pub studio: std::sync::Arc<dyn Studio>,
    /// What the menu offers first.
    pub choice: Choice,
    pub host: Option<botscope_spectate::Host>,
    /// A game to go straight to.
    pub watch: Option<Watch>,
}

/// Shows the window until the user closes it. It has to be called on the main thread.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    botscope_ui::run("botscope-game", "Botscope", SIZE, |creation, surface| {
        Game::new(creation, surface, launch)
    })
}
