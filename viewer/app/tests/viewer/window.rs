//! The viewer at its smallest supported size, in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use botscope_store::Location;
use botscope_video::{Picture, Size};
use botscope_viewer::{Document, Launch, Viewer};
use egui::accesskit::{Role, Toggled};
use egui::{Event, Key, Modifiers, Pos2, Rect, Vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node, SnapshotOptions};
use tempfile::TempDir;

use crate::{marked, skirmish};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
/// How much time passes in each frame of the window.
pub const STEP_SECONDS: f32 = 0.05;

pub struct Window {
    pub harness: Harness<'static, Viewer>,
    pub desk: Desk,
}

#[derive(Clone)]
pub struct Desk(Arc<TempDir>);

impl Desk {
    pub fn empty() -> Self {
        Self(Arc::new(tempfile::tempdir().unwrap()))
    }

    /// `match` is the skirmish.
    pub fn new() -> Self {
        let desk = Self::empty();
        skirmish::record(&desk.path("match"));
        desk
    }

    /// Every second frame has a picture that shows its number.
    pub fn with_video() -> Self {
        let desk = Self::new();
        marked::capture(&desk.path("match"), (0..skirmish::FRAMES).step_by(2));
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn open(&self, name: &str) -> Window {
        self.launch(Launch::at(Location::Path(self.path(name))), false)
    }

    /// With a renderer, which takes longer to start.
    pub fn open_drawn(&self, name: &str) -> Window {
        self.launch(Launch::at(Location::Path(self.path(name))), true)
    }

    pub fn launch(&self, launch: Launch, is_drawn: bool) -> Window {
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(STEP_SECONDS);
        let builder = if is_drawn { builder.wgpu().with_render_cursor(false) } else { builder };
        let surface = botscope_render::Window::WithoutDepth;
        let harness = builder.build_eframe(|creation| Viewer::new(creation, surface, launch));
        let mut window = Window { harness, desk: self.clone() };
        window.settle();
        window
    }
}

impl Window {
    pub fn document(&self) -> &Document {
        self.harness.state().document.as_ref().expect("nothing is open")
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_so: impl FnMut(&Self) -> bool) {
        let started = Instant::now();
        self.harness.step();
        while !is_so(self) {
            assert!(started.elapsed() < PATIENCE, "never saw {what} among {:#?}", self.labels());
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
    }

    /// Waits for the workers, and then for what their answers ask of them.
    pub fn settle(&mut self) {
        for _ in 0..3 {
            self.wait_until("the end of the work", |window| window.harness.state().is_settled());
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) {
        self.wait_until(words, |window| window.says(words));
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
    pub fn assert_says(&self, all: &[&str]) {
        for words in all {
            assert!(self.says(words), "{words:?} is not among {:#?}", self.labels());
        }
    }

    /// A control before plain words with the same label, and then the last.
    #[track_caller]
    pub fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        let found = self.harness.query_all_by_label(label);
        let found = found.max_by_key(|node| node.accesskit_node().role() != Role::Label);
        found.unwrap_or_else(|| panic!("{label:?} is not among {:#?}", self.labels()))
    }

    #[track_caller]
    pub fn rect(&self, label: &str) -> Rect {
        self.widget(label).rect()
    }

    pub fn is_on(&self, label: &str) -> bool {
        self.widget(label).accesskit_node().toggled() == Some(Toggled::True)
    }

    /// Scrolls to it first, and returns while what it starts may still be under way.
    #[track_caller]
    pub fn tap(&mut self, label: &str) {
        self.widget(label).scroll_to_me();
        self.harness.run_steps(10);
        self.widget(label).click();
        self.harness.step();
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.tap(label);
        self.settle();
    }

    pub fn click_at(&mut self, place: Pos2) {
        self.drag(place, place);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        (1..=4).for_each(|step| self.harness.hover_at(from.lerp(to, step as f32 / 4.0)));
        self.harness.drop_at(to);
        // Long enough for the next click not to be a double one.
        self.harness.run_steps(12);
        self.settle();
    }

    pub fn scroll(&mut self, place: Pos2, delta: Vec2) {
        let (unit, phase, source) =
            (egui::MouseWheelUnit::Point, egui::TouchPhase::Move, egui::MouseWheelSource::Unknown);
        self.harness.hover_at(place);
        self.harness.event(Event::MouseWheel { unit, delta, phase, source, modifiers: Modifiers::NONE });
        self.harness.run_steps(12);
        self.settle();
    }

    #[track_caller]
    pub fn choose(&mut self, menu: &str, option: &str) {
        self.click(menu);
        self.click(option);
    }

    /// Replaces what the field holds.
    #[track_caller]
    pub fn fill(&mut self, field: &str, text: &str) {
        self.click(field);
        self.press_with(Modifiers::COMMAND, Key::A);
        self.type_text(text);
    }

    pub fn type_text(&mut self, text: &str) {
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

    pub fn drop_file(&mut self, name: &str) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(self.desk.path(name))));
        self.settle();
    }

    /// Where a time is in a row of the timeline.
    pub fn place_of(&self, seconds: f64, row: &str) -> Pos2 {
        let (ruler, shown) = (self.rect("Time ruler"), self.document().in_view());
        let share = (seconds - shown.start) / (shown.end - shown.start);
        egui::pos2(ruler.left() + ruler.width() * share as f32, self.rect(row).center().y)
    }

    /// Clicks the ruler in the middle of the frame that starts at this time.
    pub fn seek(&mut self, seconds: f64) {
        self.click_at(self.place_of(seconds + 0.5 / self.document().rate, "Time ruler"));
    }

    /// The number that the transport shows.
    pub fn frame(&self) -> u64 {
        self.shown_frame().expect("no frame is shown")
    }

    pub fn shown_frame(&self) -> Option<u64> {
        self.labels().iter().find_map(|label| label.strip_prefix("frame ")?.parse().ok())
    }

    /// The pixels of a widget.
    pub fn picture_of(&mut self, label: &str) -> Picture {
        self.picture_in(self.rect(label))
    }

    pub fn picture_in(&mut self, rect: Rect) -> Picture {
        let image = self.harness.render().unwrap();
        let [x, y, width, height] =
            [rect.left(), rect.top(), rect.width(), rect.height()].map(|at| at as u32);
        let pixels = (y..y + height).flat_map(|y| (x..x + width).map(move |x| (x, y)));
        Picture::new(Size::new(width, height), pixels.flat_map(|at| image[at].0).collect()).unwrap()
    }

    /// `UPDATE_SNAPSHOTS=1` takes it anew. Graphics drivers differ along edges.
    #[track_caller]
    pub fn snapshot(&mut self, name: &str) {
        self.harness.remove_cursor();
        self.harness.run_steps(20);
        let options = SnapshotOptions::new().threshold(2.0).max_failed_pixels(1500);
        self.harness.snapshot_options(name, &options);
    }
}

pub fn changed_pixels(a: &Picture, b: &Picture) -> usize {
    a.rgba().chunks(4).zip(b.rgba().chunks(4)).filter(|(a, b)| a != b).count()
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}
