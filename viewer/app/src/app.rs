//! The window: what is open, and where each panel goes.

use std::thread::{self, JoinHandle};

use botscope_edit::{Music, Part};
use botscope_store::{FileKind, Location};
use egui::{
    CentralPanel, Context, Frame, Key, KeyboardShortcut, Modifiers, Panel, Popup, Rect, Ui, ViewportCommand,
};

use crate::load::open::{Found, Launch, Opened, Other};
use crate::look::{theme, widgets};
use crate::panels::top_bar::Sheets;
use crate::panels::{browser, help, inspector, sidebar, stage, timeline, toasts, top_bar, transport};
use crate::state::browser::Browser;
use crate::state::document::Document;
use crate::state::exports::Export;
use crate::state::keys;
use crate::state::layout::{Layout, Stage, Tab};
use crate::state::messages::Messages;
use crate::state::opening::Opening;
use crate::state::other_run::OtherRun;

const LAYOUT_KEY: &str = "layout";
/// A window that was held up plays on from where it was, and does not leap.
const LONGEST_STEP_SECONDS: f32 = 0.25;

pub struct Viewer {
    pub document: Option<Document>,
    pub layout: Layout,
    browser: Browser,
    sheets: Sheets,
    messages: Messages,
    exports: Vec<Export>,
    opening: Option<Opening>,
    /// Documents that were replaced, whose last edits may wait on a slow disk or server.
    closing: Vec<JoinHandle<()>>,
}

impl Viewer {
    pub fn new(creation: &eframe::CreationContext, surface: botscope_render::Window, launch: Launch) -> Self {
        let window = &creation.egui_ctx;
        let here = Location::Path(std::env::current_dir().unwrap_or_default());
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
        // The recording is read while the shaders are compiled.
        viewer.open(window, launch);
        botscope_ui::install(creation, surface);
        viewer
    }

    /// Whether nothing is being opened, read, listed or exported.
    pub fn is_settled(&self) -> bool {
        let is_shown = self.document.as_ref().is_none_or(Document::is_settled);
        is_shown && self.opening.is_none() && self.exports.is_empty() && !self.browser.is_busy()
    }

    fn open(&mut self, window: &Context, launch: Launch) {
        self.opening = Some(Opening::start(window, launch));
    }

    fn receive(&mut self, window: &Context) {
        if let Some(found) = self.opening.as_mut().and_then(Opening::receive) {
            let launch = self.opening.take().map(|opening| opening.launch);
            let (incident, other) = launch.map(|launch| (launch.incident, launch.other)).unwrap_or_default();
            match self.messages.check(found) {
                Some(Found::Listing(location)) => {
                    if other.is_some() {
                        self.messages
                            .problem(format!("{location} holds many recordings; name one to compare."));
                    }
                    self.browser.go_to(location);
                    self.sheets.browser = true;
                }
                Some(Found::Document(opened)) => {
                    self.replace_document(window, *opened, incident);
                    other.into_iter().for_each(|other| self.compare_with(window, other));
                }
                Some(Found::Ranges { parts, warnings }) => {
                    warnings.into_iter().for_each(|warning| self.messages.problem(warning));
                    self.add_ranges(parts);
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

    fn replace_document(&mut self, window: &Context, mut opened: Opened, incident: Option<String>) {
        self.messages.0.clear();
        opened.warnings.drain(..).for_each(|warning| self.messages.problem(warning));
        self.layout.remember(opened.location.to_string());
        if incident.is_some() {
            self.layout.show_tab(Tab::Incidents);
        }
        window.send_viewport_cmd(ViewportCommand::Title(format!(
            "{} - Botscope",
            opened.location.short_name()
        )));
        self.closing.extend(self.document.take().map(|old| thread::spawn(|| drop(old))));
        self.document.insert(Document::new(window, opened)).awaited_incident = incident;
        self.sheets.browser = false;
    }

    fn compare_with(&mut self, window: &Context, other: Other) {
        let Some(document) = &mut self.document else { return };
        let Some(recording) = &document.recording else {
            return self.messages.problem("A bare video has no bots to compare with another run's.");
        };
        document.other = Some(OtherRun::start(window, other, recording.stored.clone()));
        if document.awaited_incident.is_none() {
            self.layout.show_tab(Tab::Diff);
        }
    }

    fn add_ranges(&mut self, parts: Vec<Part>) {
        let Some(document) = &mut self.document else {
            return self.messages.problem("This file holds ranges. First open their video or recording.");
        };
        document.edits.now.list.parts.extend(parts);
        self.layout.show_tab(Tab::Clips);
        self.sheets.browser = false;
    }

    fn take_input(&mut self, window: &Context) {
        if let Some(path) = window.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned())) {
            match &mut self.document {
                Some(document) if FileKind::of(&path) == Some(FileKind::Music) => {
                    document.edits.now.list.music =
                        Some(Music { file: path.display().to_string(), volume: None });
                    self.layout.show_tab(Tab::Clips);
                }
                _ => self.open(window, Launch::at(Location::Path(path))),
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
            for command in keys::pressed(window) {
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
        if let Some(Opening { launch, .. }) = &self.opening {
            ui.centered_and_justified(|ui| widgets::hint(ui, &format!("Opening {}…", launch.location)));
            return;
        }
        let chosen = browser::show(ui, &mut self.browser, &self.layout.recent);
        self.browser.update();
        if let Some(location) = chosen {
            self.open(ui.ctx(), Launch::at(location));
        }
    }

    fn request(&mut self, window: &Context) {
        let Some(document) = &mut self.document else { return };
        let shows_video = document.stage(&self.layout) != Stage::Scene || !document.video.has_video;
        document.request(window, shows_video, window.text_edit_focused() || window.dragged_id().is_some());
        document.play_sound(self.layout.is_muted);
        self.exports
            .extend(document.requests.drain(..).map(|(request, out)| Export::start(window, request, out)));
        if document.playback.is_moving() || document.active_playback().is_moving() {
            window.request_repaint();
        }
        let wants_swap = std::mem::take(&mut document.wants_swap);
        if let Some(other) = document.other.as_ref().filter(|_| wants_swap) {
            let this = Other { location: document.location.clone(), is_earlier: !other.is_earlier };
            let launch = Launch { other: Some(this), ..Launch::at(other.location.clone()) };
            self.open(window, launch);
        }
    }
}

impl eframe::App for Viewer {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let window = &ui.ctx().clone();
        self.receive(window);
        let was_browsing = self.sheets.browser;
        self.take_input(window);
        let stage = self.show(ui);
        if self.sheets.browser && !was_browsing {
            self.browser.reopen();
            window.request_repaint();
        }
        self.request(window);
        toasts::show(window, stage, &mut self.opening, &self.exports, &mut self.messages);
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
        self.opening.iter_mut().for_each(Opening::clear_up);
        // A thread that panicked has said so already.
        self.closing.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// Keeps a panel at the width that the user gave it, whatever it holds.
fn filling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    contents(&mut ui.new_child(egui::UiBuilder::new()));
    ui.take_available_space();
}
