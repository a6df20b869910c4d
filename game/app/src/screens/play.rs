//! A match on this machine, which the user plays in or observes.

use std::sync::Arc;

use botscope_render::Camera;
use botscope_sim::Input;
use botscope_spectate::Host;
use botscope_trace::Bot;
use botscope_ui::theme::STRONG;
use egui::{Context, CursorGrab, Event, Key, RichText, Ui, ViewportCommand};

use super::{Next, menu};
use crate::first_person::FirstPerson;
use crate::live::Sight;
use crate::observer::Observer;
use crate::runner::{Bookmark, Phase, Runner};
use crate::thoughts::{self, Thoughts};
use crate::{hud, look};

const BODY_KEYS: [(&str, &str); 4] =
    [("WASD", "move"), ("Shift", "walk"), ("C", "crouch"), ("Click", "fire")];
const MATCH_KEYS: [(&str, &str); 3] = [("B", "bookmark"), ("P", "pause"), ("Esc", "menu")];

pub struct Play {
    runner: Runner,
    host: Option<Arc<Host>>,
    phase: Phase,
    /// Whether the level has reached the screen, which the first time takes a while.
    was_drawn: bool,
    person: FirstPerson,
    observer: Option<Observer>,
    thoughts: Thoughts,
    holds_pointer: bool,
}

impl Play {
    pub fn new(runner: Runner, host: Option<Arc<Host>>) -> Self {
        let (phase, person, thoughts) = Default::default();
        Self { runner, host, phase, was_drawn: false, person, observer: None, thoughts, holds_pointer: false }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        ui.ctx().request_repaint();
        if let Some(ending) = self.runner.ending() {
            self.hold_pointer(ui.ctx(), false);
            return Some(match ending {
                Ok(folder) => Next::Result(self.runner.live.clone(), folder),
                Err(error) => Next::Menu(Some(format!("{error:#}"))),
            });
        }
        match self.runner.live.sight() {
            Some(sight) => self.show_match(ui, &sight),
            None => drop(ui.centered_and_justified(|ui| ui.heading("Loading…"))),
        }
        None
    }

    fn show_match(&mut self, ui: &mut Ui, sight: &Sight) {
        let (rect, me) = (ui.max_rect(), sight.frame().bots.iter().find(|bot| bot.info.human));
        let camera = match me {
            Some(me) => self.embody(ui, sight, me),
            None => {
                let observer = self.observer.get_or_insert_with(|| Observer::new(&sight.scene));
                observer.camera(ui, rect, sight, &mut self.thoughts.selected)
            }
        };
        self.thoughts.paint(ui, rect, sight, camera);
        me.inspect(|me| hud::show(ui, rect, sight, me, &camera));
        hud::feed::show(ui, sight);
        let body_keys = BODY_KEYS.into_iter().filter(|_| me.is_some());
        look::key_hints(ui, body_keys.chain(thoughts::KEYS).chain(MATCH_KEYS));
        if let Some(trouble) = self.runner.live.trouble() {
            look::trouble(ui, &trouble);
        }

        self.phase = match self.phase {
            Phase::Loading if std::mem::replace(&mut self.was_drawn, true) => Phase::Play,
            Phase::Play | Phase::Paused => self.take_keys(ui, sight, me, &camera),
            Phase::Menu => self.show_menu(ui),
            phase => phase,
        };
        self.runner.controls().phase = self.phase;
        self.hold_pointer(ui.ctx(), me.is_some() && self.phase == Phase::Play);
    }

    /// Passes the mouse and keys to the player's body, and gives the view from it.
    fn embody(&mut self, ui: &Ui, sight: &Sight, me: &Bot) -> Camera {
        if !me.state.is_alive() {
            // What was held at the moment of death must not move or fire the next life.
            self.runner.controls().input = Input::default();
            return Camera::recorded(sight.frame()).unwrap_or_else(|| sight.scene.overview());
        }
        ui.input(|input| {
            let is_playing = self.phase == Phase::Play;
            if is_playing {
                self.person.look(input);
            }
            let camera = self.person.camera(sight, me, input.stable_dt);
            let mut controls = self.runner.controls();
            controls.input = self.person.controls(input);
            controls.fires_once |=
                is_playing && (input.pointer.primary_pressed() || input.key_pressed(Key::Space));
            camera
        })
    }

    fn take_keys(&mut self, ui: &Ui, sight: &Sight, me: Option<&Bot>, camera: &Camera) -> Phase {
        ui.input(|input| self.thoughts.take_keys(input, sight));
        if look::is_pressed(ui, Key::B) {
            let bot = self.thoughts.selected.and_then(|id| sight.frame().bot(id)).or(me);
            let position = bot.map_or(camera.target.into(), |bot| bot.pos);
            self.runner.controls().bookmarks.push(Bookmark { bot: bot.map(|bot| bot.id), position });
        }
        let has_walked_away =
            me.is_some() && ui.input(|input| input.events.contains(&Event::WindowFocused(false)));
        match self.phase {
            _ if look::is_pressed(ui, Key::Escape) || has_walked_away => Phase::Menu,
            phase if !look::is_pressed(ui, Key::P) => phase,
            Phase::Play => Phase::Paused,
            _ => Phase::Play,
        }
    }

    fn show_menu(&self, ui: &Ui) -> Phase {
        look::sheet(ui, "Paused", STRONG, 300.0, |ui| {
            let resumes = look::button(ui, "Resume", Key::Escape, true);
            let ends = look::button(ui, "End the match", Key::X, false);
            if let Some(host) = &self.host {
                ui.label(RichText::new(menu::hosting(host)).weak());
            }
            match (resumes, ends) {
                (true, _) => Phase::Play,
                (_, true) => Phase::Stopped,
                _ => Phase::Menu,
            }
        })
    }

    fn hold_pointer(&mut self, window: &Context, holds: bool) {
        let grab =
            if botscope_platform::CAN_CONFINE_POINTER { CursorGrab::Confined } else { CursorGrab::Locked };
        if std::mem::replace(&mut self.holds_pointer, holds) != holds {
            window.send_viewport_cmd(ViewportCommand::CursorGrab(if holds {
                grab
            } else {
                CursorGrab::None
            }));
            window.send_viewport_cmd(ViewportCommand::CursorVisible(!holds));
        }
    }
}
