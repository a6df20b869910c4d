//! The editor's window, on a level in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use botscope_editor::{Editor, Launch};
use botscope_world::source::{LevelSource, Structure};
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, Pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use glam::Vec3;
use tempfile::TempDir;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Point A is in a keep, whose one doorway faces south with a sill that is too high to step over.
pub const KEEP: &str = r#"version = 1
name = "keep"
spawns = { red = [-14, 0, 8], blue = [14, 0, 8] }
point = [{ name = "A", at = [0, 0, 0] }]
resupply = [{ name = "north", at = [0, 0, -12] }]

structure = [
  # The keep.
  { shape = "house", at = [0, 0, -1], size = [12, 3, 10], material = "brick", openings = [
    { side = "south", width = 2, floor = 0.6, clearance = 2 },
  ] },
  { shape = "box", at = [-12, 0, -6], size = [4, 2, 2], twin = true },
]

[terrain]
size = [40, 32]
material = "grass"
"#;

pub struct Window {
    pub harness: Harness<'static, Editor>,
    folder: TempDir,
}

impl Window {
    pub fn on(level: &str) -> Self {
        Self::launch(level, false, |_, _| {})
    }

    /// `prepare` is given the level's file. A window that `is_drawn` takes longer to start.
    pub fn launch(level: &str, is_drawn: bool, prepare: impl FnOnce(&mut Launch, PathBuf)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("level.toml");
        fs::write(&file, level).unwrap();
        let mut launch = Launch::open(&file).unwrap();
        prepare(&mut launch, file);
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.05);
        let builder = if is_drawn { builder.wgpu().with_render_cursor(false) } else { builder };
        let surface = botscope_render::Window::WithoutDepth;
        let mut window =
            Self { harness: builder.build_eframe(|it| Editor::new(it, surface, launch)), folder };
        window.settle();
        window
    }

    pub fn file(&self) -> PathBuf {
        self.folder.path().join("level.toml")
    }

    pub fn saved(&self) -> String {
        fs::read_to_string(self.file()).unwrap()
    }

    pub fn source(&self) -> &LevelSource {
        self.harness.state().source()
    }

    pub fn newest(&self) -> &Structure {
        self.source().structures.last().unwrap()
    }

    /// Waits for the threads, and for long enough that the next click is not a double one.
    pub fn settle(&mut self) {
        let started = Instant::now();
        self.harness.run_steps(2);
        while !self.harness.state().is_settled() {
            assert!(started.elapsed() < PATIENCE, "still busy among {:#?}", self.labels());
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
        self.harness.run_steps(12);
    }

    fn labels(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive();
        let nodes = nodes.filter(|node| node.accesskit_node().role() != Role::TextRun);
        nodes.filter_map(|node| node.accesskit_node().label().or(node.value())).collect()
    }

    pub fn says(&self, words: &str) -> bool {
        self.labels().iter().any(|label| label.contains(words))
    }

    #[track_caller]
    pub fn assert_says(&self, words: &str) {
        assert!(self.says(words), "{words:?} is not among {:#?}", self.labels());
    }

    /// The first that can be used. A tool comes before a field of the same name.
    #[track_caller]
    pub fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        let is_usable = |node: &Node| !matches!(node.accesskit_node().role(), Role::Label | Role::TextRun);
        let found = self.harness.query_all_by_label(label).find(is_usable);
        let found = found.or_else(|| self.harness.query_all_by_label_contains(label).find(is_usable));
        found.unwrap_or_else(|| panic!("{label:?} is not among {:#?}", self.labels()))
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.widget(label).scroll_to_me();
        self.harness.run_steps(10);
        self.widget(label).click();
        self.settle();
    }

    /// Replaces what the field holds.
    #[track_caller]
    pub fn fill(&mut self, field: &str, text: &str) {
        let is_field =
            |node: &Node| matches!(node.accesskit_node().role(), Role::SpinButton | Role::TextInput);
        let found = self.harness.query_all_by_label(field).find(is_field);
        found.unwrap_or_else(|| panic!("{field:?} is not among {:#?}", self.labels())).click();
        self.settle();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.press(Key::Enter);
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    #[track_caller]
    pub fn on_screen(&self, point: [f32; 3]) -> Pos2 {
        self.harness.state().on_screen(Vec3::from(point)).expect("the point is out of view")
    }

    #[track_caller]
    pub fn click_on(&mut self, point: [f32; 3]) {
        self.drag(point, point);
    }

    #[track_caller]
    pub fn drag(&mut self, from: [f32; 3], to: [f32; 3]) {
        self.hold(from, to);
        self.harness.drop_at(self.on_screen(to));
        self.settle();
    }

    /// A drag that has not ended.
    #[track_caller]
    pub fn hold(&mut self, from: [f32; 3], to: [f32; 3]) {
        let (from, to) = (self.on_screen(from), self.on_screen(to));
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        (1..=4).for_each(|step| self.harness.hover_at(from.lerp(to, step as f32 / 4.0)));
        self.harness.step();
    }

    /// How many pixels of the scene something changes.
    pub fn pixels_changed_by(&mut self, action: impl FnOnce(&mut Self)) -> usize {
        let scene = self.widget("3D scene").rect();
        let before = self.harness.render().unwrap();
        action(self);
        self.harness.remove_cursor();
        self.settle();
        let after = self.harness.render().unwrap();
        let is_in_scene = |x: u32, y: u32| scene.contains(Pos2::new(x as f32, y as f32));
        after
            .enumerate_pixels()
            .filter(|&(x, y, pixel)| is_in_scene(x, y) && before[(x, y)] != *pixel)
            .count()
    }
}
