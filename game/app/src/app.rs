//! The window: which screen is showing, and the way from one to the next.

use std::sync::Arc;

use botscope_spectate::Host;
use botscope_ui::theme;
use egui::{Context, Ui};

use crate::runner::Runner;
use crate::screens::Next;
use crate::screens::menu::Menu;
use crate::screens::play::Play;
use crate::screens::result::Outcome;
use crate::{Choice, Recordings, Watch};

/// What the window opens on.
pub struct Launch {
    pub recordings: Arc<dyn Recordings>,
    /// What the menu offers first.
    pub choice: Choice,
    pub host: Option<Host>,
    /// A game to go straight to.
    pub watch: Option<Watch>,
}

pub struct Game {
    /// Before the menu, so that a match ends before its host closes.
    screen: Screen,
    /// It keeps the user's choices and the host while other screens show.
    menu: Menu,
    recordings: Arc<dyn Recordings>,
}

enum Screen {
    Menu,
    Play(Box<Play>),
    Watch(Box<Watch>),
    Result(Outcome),
}

impl Game {
    pub fn new(creation: &eframe::CreationContext, surface: botscope_render::Window, launch: Launch) -> Self {
        botscope_ui::install(creation, surface);
        let Launch { recordings, choice, host, watch } = launch;
        let screen = watch.map_or(Screen::Menu, |watch| Screen::Watch(watch.into()));
        Self { screen, menu: Menu::new(&creation.egui_ctx, choice, host), recordings }
    }

    fn go_to(&mut self, window: &Context, next: Next) {
        self.menu.problem = None;
        self.screen = match next {
            Next::Menu(problem) => {
                self.menu.problem = problem;
                Screen::Menu
            }
            Next::Match => {
                let Menu { choice, host, .. } = &mut self.menu;
                let runner = Runner::start(window, choice.clone(), self.recordings.clone(), host.clone());
                choice.setup.seed = choice.setup.seed.wrapping_add(1);
                Screen::Play(Play::new(runner, host.clone()).into())
            }
            Next::Watch(watch) => Screen::Watch(watch),
            Next::Result(live, recording) => Screen::Result(Outcome::new(&live, recording)),
        };
        window.request_repaint();
    }
}

impl eframe::App for Game {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let next = match &mut self.screen {
            Screen::Menu => self.menu.show(ui),
            Screen::Play(play) => play.show(ui),
            Screen::Watch(watch) => watch.show(ui).then_some(Next::Menu(None)),
            Screen::Result(outcome) => outcome.show(ui, &*self.recordings),
        };
        if let Some(next) = next {
            self.go_to(ui.ctx(), next);
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::DEEP.to_normalized_gamma_f32()
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
