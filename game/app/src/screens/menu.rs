//! The first screen: what to play, and whether to host it or to join another.

use std::path::Path;
use std::sync::Arc;

use botscope_render::{Scene, View};
use botscope_sim::{Ai, RULES, describe_level};
use botscope_spectate::{Host, USUAL_ADDRESS};
use botscope_ui::Task;
use botscope_ui::theme::{self, FAINT, STRONG};
use botscope_ui::widgets::{as_button, hint, text_field};
use botscope_world::{Level, source::LevelSource};
use egui::{Button, CentralPanel, Context, Frame, Key, Panel, RichText, ScrollArea, Ui, vec2};

use super::Next;
use super::watch::Watch;
use crate::{Choice, look};

/// Work with one answer, which the window does not wait for.
type Job<T> = Task<anyhow::Result<T>>;

pub struct Menu {
    pub choice: Choice,
    pub host: Option<Arc<Host>>,
    pub problem: Option<String>,
    levels: Vec<String>,
    host_address: String,
    /// `None` until the user asks to join.
    join_address: Option<String>,
    joining: Option<Job<Watch>>,
    backdrop: Option<Scene>,
    next_backdrop: Option<Job<Scene>>,
}

impl Menu {
    pub fn new(window: &Context, choice: Choice, host: Option<Host>) -> Self {
        let mut levels = Vec::from_iter(LevelSource::designed_names().map(str::to_owned));
        if !levels.contains(&choice.level) {
            levels.push(choice.level.clone());
        }
        Self {
            host_address: host.as_ref().map_or(USUAL_ADDRESS.into(), |host| host.address().to_string()),
            host: host.map(Arc::new),
            problem: None,
            levels,
            join_address: None,
            joining: None,
            backdrop: None,
            next_backdrop: Some(load_backdrop(window, &choice.level)),
            choice,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        let panel =
            Panel::left("menu").resizable(false).exact_size(400.0).frame(theme::panel().inner_margin(28));
        let next =
            panel.show(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.show_choices(ui)).inner).inner;
        if let Some(scene) = finished(&mut self.next_backdrop, &mut self.problem) {
            self.backdrop = Some(scene);
        }
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            if let Some(scene) = &self.backdrop {
                scene.paint(ui.painter(), ui.max_rect(), &Default::default(), &View::new(scene.overview()));
            }
        });
        next.or_else(|| finished(&mut self.joining, &mut self.problem).map(|watch| Next::Watch(watch.into())))
    }

    fn show_choices(&mut self, ui: &mut Ui) -> Option<Next> {
        ui.spacing_mut().item_spacing.y = 7.0;
        ui.label(RichText::new("Botscope").size(38.0).color(STRONG));
        hint(ui, &format!("Hold the points to score. The first team to {} wins.", RULES.score_limit));

        let name = |level: &str| Some(Path::new(level).file_stem()?.to_string_lossy().into_owned());
        let levels = self.levels.iter().map(|level| (level.clone(), name(level).unwrap_or_default()));
        if choose(ui, "Level", &mut self.choice.level, levels.collect()) {
            self.next_backdrop = Some(load_backdrop(ui.ctx(), &self.choice.level));
        }
        let ais = Vec::from(Ai::ALL.map(|ai| (ai, ai.to_string())));
        choose(ui, "Red AI", &mut self.choice.setup.red, ais.clone());
        choose(ui, "Blue AI", &mut self.choice.setup.blue, ais);

        ui.add_space(14.0);
        let plays = look::button(ui, "Play for red", Key::Enter, true);
        let observes = look::button(ui, "Observe", Key::O, false);
        ui.add_space(14.0);
        self.show_hosting(ui);
        self.show_joining(ui);
        self.problem.iter().for_each(|problem| look::problem(ui, problem));
        (plays || observes).then(|| {
            self.choice.setup.human = plays;
            Next::Match
        })
    }

    fn show_hosting(&mut self, ui: &mut Ui) {
        if look::button(ui, if self.host.is_some() { "Stop hosting" } else { "Host" }, Key::H, false) {
            self.problem = None;
            if self.host.take().is_none() {
                match Host::listen(&self.host_address) {
                    Ok(host) => self.host = Some(Arc::new(host)),
                    Err(error) => self.problem = Some(error.to_string()),
                }
            }
        }
        if let Some(host) = &self.host {
            ui.label(hosting(host));
            ui.ctx().request_repaint_after_secs(1.0);
        } else {
            text_field(ui, &mut self.host_address, "Address to host on", USUAL_ADDRESS);
            hint(ui, "127.0.0.1 is this machine only. With 0.0.0.0, anyone who can reach it can watch.");
        }
    }

    fn show_joining(&mut self, ui: &mut Ui) {
        let is_asked = look::button(ui, "Join as a spectator", Key::J, false);
        if is_asked {
            self.join_address.get_or_insert_default();
            // The J is not the start of the address.
            ui.input_mut(|input| input.events.retain(|event| !matches!(event, egui::Event::Text(_))));
        }
        let Some(address) = &mut self.join_address else { return };
        let field = text_field(ui, address, "Address to join", &format!("{USUAL_ADDRESS}, then Enter"));
        if is_asked {
            field.request_focus();
        }
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let address = if address.trim().is_empty() { USUAL_ADDRESS.into() } else { address.clone() };
            self.joining =
                Some(Job::start(ui.ctx(), move |job| job.tell(Watch::join(&address).map_err(Into::into))));
            self.problem = None;
        }
        if self.joining.is_some() {
            hint(ui, "Joining…");
        }
    }
}

pub fn hosting(host: &Host) -> String {
    format!("Hosting on {}: {} watching", host.address(), host.spectators())
}

/// A row of which one is on. Returns whether the user changed it.
fn choose<T: PartialEq>(ui: &mut Ui, title: &str, value: &mut T, options: Vec<(T, String)>) -> bool {
    ui.add_space(6.0);
    ui.label(RichText::new(title).color(FAINT));
    let width = (ui.available_width() + ui.spacing().item_spacing.x) / options.len() as f32;
    let size = vec2(width - ui.spacing().item_spacing.x, 28.0);
    let row = ui.horizontal(|ui| {
        let clicked = options.into_iter().filter_map(|(option, name)| {
            let button = ui.add_sized(size, Button::new(&name).selected(option == *value).truncate());
            as_button(button, &format!("{title}: {name}")).clicked().then_some(option)
        });
        clicked.collect::<Vec<_>>().pop()
    });
    row.inner.map(|option| *value = option).is_some()
}

fn load_backdrop(window: &Context, level: &str) -> Job<Scene> {
    let level = level.to_owned();
    let load = move || Ok(Scene::new(describe_level(&Level::open(level)?).into(), None));
    Job::start(window, |job| job.tell(load()))
}

fn finished<T>(job: &mut Option<Job<T>>, problem: &mut Option<String>) -> Option<T> {
    let answer = job.as_ref()?.news().pop()?;
    *job = None;
    answer.inspect_err(|error| *problem = Some(format!("{error:#}"))).ok()
}
