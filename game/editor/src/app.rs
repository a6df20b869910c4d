//! The window: where each panel goes, and what the keys do.

use botscope_ui::theme;
use botscope_world::source::LevelSource;
use egui::{CentralPanel, Context, Frame, Panel, ScrollArea, Ui, ViewportCommand};
use glam::Vec3;

use crate::Launch;
use crate::panels::{bake, help, inspector, path_test, question, sidebar, stage, status, top_bar};
use crate::state::command::Command;
use crate::state::{Question, State};

pub struct Editor(State);

impl Editor {
    pub fn new(creation: &eframe::CreationContext, surface: botscope_render::Window, launch: Launch) -> Self {
        botscope_ui::install(creation, surface);
        Self(State::new(&creation.egui_ctx, launch))
    }

    /// The level as it stands, saved or not.
    pub fn source(&self) -> &LevelSource {
        self.0.document.source()
    }

    /// Where a point of the level is in the window, if it is in view.
    pub fn on_screen(&self, point: Vec3) -> Option<egui::Pos2> {
        self.0.viewport.projector?.project(point)
    }

    /// Whether nothing is being baked, played or diagnosed.
    pub fn is_settled(&self) -> bool {
        !self.0.is_baking() && self.0.playtest.progress().is_none()
    }

    fn take_input(&mut self, window: &Context) {
        let state = &mut self.0;
        if window.input(|input| input.viewport().close_requested()) && state.has_work_to_lose() {
            window.send_viewport_cmd(ViewportCommand::CancelClose);
            state.question = Some(Question::Close);
        }
        if let Some(path) = window.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned())) {
            state.open_recording(&path);
        }
        if state.question.is_none() && !state.shows_help && !window.any_popup_open() {
            Command::pressed(window).into_iter().for_each(|command| command.run(state));
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        let state = &mut self.0;
        Panel::top("top bar").frame(theme::panel()).show(ui, |ui| top_bar::show(ui, state));
        Panel::bottom("status").frame(theme::panel()).show(ui, |ui| status::show(ui, state));
        let side = |panel: Panel, width| panel.resizable(false).exact_size(width).frame(theme::panel());
        side(Panel::left("sidebar"), 272.0).show(ui, |ui| sidebar::show(ui, state));
        side(Panel::right("inspector"), 284.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                path_test::show(ui, state);
                inspector::show(ui, state);
                bake::show(ui, state);
            });
        });
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| stage::show(ui, state));
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let window = &ui.ctx().clone();
        self.0.receive();
        self.take_input(window);
        self.show(ui);

        let state = &mut self.0;
        question::show(window, state);
        state.shows_help = state.shows_help && help::show(window);
        if !window.text_edit_focused() && !window.input(|input| input.pointer.any_down()) {
            state.document.end_step();
        }
        state.request_bake();
        if state.may_close {
            window.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::DEEP.to_normalized_gamma_f32()
    }
}
