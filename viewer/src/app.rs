//! The window: what is open, and where each panel goes.

use std::path::Path;
use std::thread::{self, JoinHandle};

use botscope_edit::Music;
use botscope_window::Feed;
use egui::{
    CentralPanel, Context, Event, Frame, Key, KeyboardShortcut, Modifiers, Panel, Popup, Rect, Ui,
    ViewportCommand,
};

use crate::Launch;
use crate::load::open::{Found, find};
use crate::load::place::Place;
use crate::look::{theme, widgets};
use crate::panels::top_bar::Sheets;
use crate::panels::{browser, help, inspector, sidebar, stage, timeline, toasts, top_bar, transport};
use crate::state::browser::Browser;
use crate::state::command::Command;
use crate::state::document::Document;
use crate::state::exports::Export;
use crate::state::layout::{Layout, Stage, Tab};
use crate::state::messages::Messages;

const LAYOUT_KEY: &str = "layout";
/// A window that was held up plays on from where it was, and does not leap.
const LONGEST_STEP_SECONDS: f32 = 0.25;
const MUSIC_EXTENSIONS: [&str; 7] = ["mp3", "ogg", "wav", "flac", "m4a", "aac", "opus"];

pub struct Viewer {
    pub document: Option<Document>,
    pub layout: Layout,
    browser: Browser,
    sheets: Sheets,
    messages: Messages,
    exports: Vec<Export>,
    opening: Option<(Launch, Feed<anyhow::Result<Found>>)>,
    /// Documents that were replaced, whose last edits may wait on a slow disk or server.
    closing: Vec<JoinHandle<()>>,
}

impl Viewer {
    pub fn new(creation: &eframe::CreationContext, surface: botscope_render::Window, launch: Launch) -> Self {
        let window = &creation.egui_ctx;
        botscope_window::install(creation, surface);
        let here = Place::Path(std::env::current_dir().unwrap_or_default());
        let mut viewer = Self {
            document: None,
            layout: creation
                .storage
                .and_then(|storage| eframe::get_value(storage, LAYOUT_KEY))
                .unwrap_or_default(),
            browser: Browser::new(window, here),
            sheets: Sheets::default(),
            messages: Messages::default(),
            exports: Vec::new(),
            opening: None,
            closing: Vec::new(),
        };
        viewer.open(window, launch);
        viewer
    }

    /// Whether nothing is being opened, read, listed or exported.
    pub fn is_settled(&self) -> bool {
        let is_shown = self.document.as_ref().is_none_or(Document::is_settled);
        is_shown && self.opening.is_none() && self.exports.is_empty() && !self.browser.is_busy()
    }

    fn open(&mut self, window: &Context, launch: Launch) {
        let place = launch.place.clone();
        self.opening = Some((launch, Feed::start(window, move |reporter| reporter.tell(find(place)))));
    }

    fn receive(&mut self, window: &Context) {
        if let Some(found) = self.opening.as_ref().and_then(|(_, feed)| feed.news().pop()) {
            let incident = self.opening.take().and_then(|(launch, _)| launch.incident);
            match self.messages.check(found) {
                Some(Found::Listing(place)) => {
                    self.browser.go_to(place);
                    self.sheets.browser = true;
                }
                Some(Found::Document(mut opened)) => {
                    self.messages.0.clear();
                    opened.warnings.drain(..).for_each(|warning| self.messages.problem(warning));
                    self.layout.remember(opened.place.to_string());
                    if incident.is_some() {
                        self.layout.show_tab(Tab::Incidents);
                    }
                    let title = format!("{} - Botscope", opened.place.short_name());
                    window.send_viewport_cmd(ViewportCommand::Title(title));
                    self.closing.extend(self.document.take().map(|old| thread::spawn(|| drop(old))));
                    self.document.insert(Document::new(window, *opened)).awaited_incident = incident;
                    self.sheets.browser = false;
                }
                None => {}
            }
        }
        self.exports.retain_mut(|export| export.receive(&mut self.messages));
        if let Some(document) = &mut self.document {
            let elapsed = window.input(|input| input.stable_dt).min(LONGEST_STEP_SECONDS);
            document.receive(window, elapsed.into(), &mut self.messages);
        }
    }

    fn take_input(&mut self, window: &Context) {
        if let Some(path) = window.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned())) {
            match &mut self.document {
                Some(document) if is_music(&path) => {
                    document.edits.now.list.music =
                        Some(Music { file: path.display().to_string(), volume: None });
                    self.layout.show_tab(Tab::Clips);
                }
                _ => self.open(window, Launch::at(Place::Path(path))),
            }
        }
        if window.text_edit_focused() || Popup::is_any_open(window) || self.sheets.help {
            return;
        }
        self.sheets.help =
            window.input(|input| input.key_pressed(Key::F1) || input.key_pressed(Key::Questionmark));
        let open = KeyboardShortcut::new(Modifiers::COMMAND, Key::O);
        self.sheets.browser ^= window.input_mut(|input| input.consume_shortcut(&open));
        self.sheets.browser &= !window.input(|input| input.key_pressed(Key::Escape));
        if let Some(document) = self.document.as_mut().filter(|_| !self.sheets.browser) {
            for command in pressed_commands(window) {
                command.run(document, &mut self.layout);
            }
        }
    }

    /// Returns where messages go.
    fn show(&mut self, ui: &mut Ui) -> Rect {
        let Self { document, layout, sheets, .. } = self;
        Panel::top("top bar")
            .frame(theme::panel())
            .show(ui, |ui| top_bar::show(ui, document.as_ref(), layout, sheets));
        let Some(document) = document.as_mut().filter(|_| !sheets.browser) else {
            return CentralPanel::default()
                .frame(theme::panel())
                .show(ui, |ui| self.show_browser(ui))
                .response
                .rect;
        };
        let widths = 250.0..=(ui.available_width() * 0.33).max(250.0);
        if layout.shows_inspector && document.recording.is_some() {
            let panel = Panel::right("inspector").default_size(300.0).size_range(widths.clone());
            panel
                .frame(theme::panel())
                .show(ui, |ui| filling(ui, |ui| inspector::show(ui, document, layout)));
        }
        timeline::panel(document, ui.available_height()).frame(theme::panel()).show(ui, |ui| {
            transport::show(ui, document, layout);
            timeline::show(ui, document, layout);
        });
        if layout.shows_sidebar {
            let panel = Panel::left("sidebar").default_size(310.0).size_range(widths);
            panel.frame(theme::panel()).show(ui, |ui| filling(ui, |ui| sidebar::show(ui, document, layout)));
        }
        CentralPanel::default()
            .frame(Frame::NONE)
            .show(ui, |ui| stage::show(ui, document, layout))
            .response
            .rect
    }

    fn show_browser(&mut self, ui: &mut Ui) {
        if let Some((launch, _)) = &self.opening {
            ui.centered_and_justified(|ui| widgets::hint(ui, &format!("Opening {}…", launch.place)));
            return;
        }
        let chosen = browser::show(ui, &mut self.browser, &self.layout.recent);
        self.browser.update();
        if let Some(place) = chosen {
            self.open(ui.ctx(), Launch::at(place));
        }
    }

    fn request(&mut self, window: &Context) {
        let Some(document) = &mut self.document else { return };
        let shows_video = stage::shown(document, &self.layout) != Stage::Scene || !document.film.has_video;
        document.request(shows_video, window.text_edit_focused() || window.dragged_id().is_some());
        self.exports.extend(document.orders.drain(..).map(|(order, out)| Export::start(window, order, out)));
        if document.playback.is_moving() || document.active_playback().is_moving() {
            window.request_repaint();
        }
    }
}

impl eframe::App for Viewer {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let window = &ui.ctx().clone();
        self.receive(window);
        self.take_input(window);
        let stage = self.show(ui);
        self.request(window);
        toasts::show(window, stage, &self.exports, &mut self.messages);
        self.sheets.help = self.sheets.help && help::show(window);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, LAYOUT_KEY, &self.layout);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::DEEP.to_normalized_gamma_f32()
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        // A thread that panicked has said so already.
        self.closing.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// Keeps a panel at the width that the user gave it, whatever it holds.
fn filling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    contents(&mut ui.new_child(egui::UiBuilder::new()));
    ui.take_available_space();
}

/// Takes the presses out of the input, so that no button with the focus acts on them as well.
fn pressed_commands(window: &Context) -> Vec<Command> {
    let mut commands = Vec::new();
    window.input_mut(|input| {
        input.events.retain(|event| {
            let Event::Key { key, modifiers, pressed: true, .. } = event else { return true };
            let is_pressed = |shortcut: &KeyboardShortcut| {
                shortcut.logical_key == *key && modifiers.matches_exact(shortcut.modifiers)
            };
            let found = Command::shortcuts().find(|(shortcut, _)| is_pressed(shortcut));
            commands.extend(found.map(|(_, command)| command));
            found.is_none()
        });
        // The letter that makes a note is not the start of its text.
        input.events.retain(|event| commands.is_empty() || !matches!(event, Event::Text(_)));
    });
    if !commands.is_empty() {
        window.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
    commands
}

fn is_music(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| MUSIC_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
