//! The screens, driven by their labels and keys, with a stand-in that keeps frames in memory.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use botscope_game::{Choice, Game, Launch, OpenRecording, Recordings, Watch};
use botscope_sim::{Match, Setup};
use botscope_spectate::Host;
use botscope_trace::{Draft, Frame, Header, Update};
use egui::accesskit::Toggled;
use egui::{Event, Key, Shape, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

#[derive(Default)]
struct Kept {
    header: Option<Arc<Header>>,
    updates: Vec<Update>,
    is_finished: bool,
    is_disk_full: bool,
    replayed: Vec<PathBuf>,
}

#[derive(Clone, Default)]
struct Memory(Arc<Mutex<Kept>>);

impl Memory {
    fn kept(&self) -> std::sync::MutexGuard<'_, Kept> {
        self.0.lock().unwrap()
    }
}

impl Recordings for Memory {
    fn record(&self, _: &Choice, game: &Match) -> Result<Box<dyn OpenRecording>> {
        *self.kept() = Kept { header: Some(game.header().into()), ..Kept::default() };
        Ok(Box::new(self.clone()))
    }

    fn replay(&self, recording: &Path) -> Result<()> {
        self.kept().replayed.push(recording.into());
        Ok(())
    }
}

impl OpenRecording for Memory {
    fn folder(&self) -> &Path {
        Path::new("kept")
    }

    fn header(&self) -> Arc<Header> {
        self.kept().header.clone().unwrap()
    }

    fn add(&mut self, draft: &Draft, _: &Arc<Frame>) -> Result<()> {
        ensure!(!self.kept().is_disk_full, "the disk is full");
        self.kept().updates.push(draft.to_update());
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.kept().is_finished = true;
        Ok(())
    }
}

struct Window(Harness<'static, Game>, Memory);

impl Window {
    fn open(setup: Setup, host: Option<Host>, watch: Option<Watch>) -> Self {
        let memory = Memory::default();
        let launch = Launch {
            recordings: Arc::new(memory.clone()),
            choice: Choice { level: "quarry".into(), setup },
            host,
            watch,
        };
        let surface = botscope_render::Window::WithoutDepth;
        let mut window = Self(
            Harness::builder().with_size([1280.0, 720.0]).build_eframe(|it| Game::new(it, surface, launch)),
            memory,
        );
        window.0.run_steps(2);
        window
    }

    fn menu() -> Self {
        Self::open(Setup::default(), None, None)
    }

    #[track_caller]
    fn wait_for(&mut self, words: &str) {
        wait_until(words, || {
            self.0.step();
            self.0.query_all_by_label_contains(words).next().is_some()
        });
    }

    /// Whether the scene has this text, which is painted and so has no label.
    fn paints(&mut self, text: &str) -> bool {
        fn holds(shape: &Shape, text: &str) -> bool {
            match shape {
                Shape::Vec(shapes) => shapes.iter().any(|shape| holds(shape, text)),
                Shape::Text(shape) => shape.galley.text() == text,
                _ => false,
            }
        }
        self.0.step();
        self.0.output().shapes.iter().any(|clipped| holds(&clipped.shape, text))
    }

    fn is_on_broadcast(&self) -> bool {
        self.0.get_by_label_contains("Broadcast").accesskit_node().toggled() == Some(Toggled::True)
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.0.run_steps(2);
    }

    fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.0.run_steps(2);
    }
}

/// The limit only keeps a broken test from hanging.
#[track_caller]
fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(120), "never saw {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn the_menu_sets_up_a_match_that_plays_to_its_result_while_nothing_is_drawn() {
    let mut window = Window::open(Setup { seconds: Some(1.0), ..Setup::default() }, None, None);
    for label in ["Level: harbour", "Red AI: baseline", "Blue AI: tree", "Play for red"] {
        window.click(label);
    }
    window.wait_for("Ammunition");
    window.0.run_steps(2);
    wait_until("the end", || window.1.kept().is_finished);

    let header = window.1.header();
    let graphs = [0, 1, 6].map(|index| header.bots[index].graph.as_deref());
    assert_eq!((header.level.as_deref(), graphs), (Some("harbour"), [None, Some("baseline"), Some("tree")]));
    assert_eq!(window.1.kept().updates.iter().filter(|update| update.clock.get().is_some()).count(), 60);

    window.wait_for("Draw");
    window.click("Watch the replay");
    assert_eq!(window.1.kept().replayed, [Path::new("kept")]);
    window.click("Play again");
    wait_until("another seed", || window.1.header().seed != header.seed);
}

#[test]
fn an_observer_reads_a_bots_mind_and_bookmarks_it() {
    let mut window = Window::menu();
    window.click("Observe");
    window.wait_for("Broadcast");
    window.0.run_steps(2);
    [Key::N, Key::N, Key::B].into_iter().for_each(|key| window.press(key));
    window.wait_for("What red-2 is thinking");
    window.wait_for(" chose ");
    window.wait_for("Bookmark 1 dropped");
    let is_bookmark =
        |event: &botscope_trace::Event| &*event.kind == "bookmark" && event.bot == Some(2.into());
    assert!(window.1.kept().updates.iter().flat_map(|update| &update.events).any(is_bookmark));
}

#[test]
fn a_pause_is_announced_over_the_scene_and_the_menu_is_not() {
    let mut window = Window::menu();
    window.click("Observe");
    wait_until("play", || window.paints("A") && !window.paints("loading"));
    window.press(Key::P);
    wait_until("the pause", || window.paints("paused"));
    window.press(Key::Escape);
    window.wait_for("Resume");
    let is_menu = |update: &&Update| update.phase.get().is_some_and(|phase| &**phase == "menu");
    wait_until("the menu is recorded", || window.1.kept().updates.iter().filter(is_menu).count() > 1);
    assert!(!window.paints("menu"));
}

#[test]
fn a_full_disk_is_told_and_closing_the_window_still_finishes_the_recording() {
    let mut window = Window::menu();
    window.press(Key::Enter);
    window.wait_for("Health");
    window.1.kept().is_disk_full = true;
    window.wait_for("The recording is cut short: the disk is full");
    drop(window.0);
    assert!(window.1.kept().is_finished);
}

#[test]
fn a_match_that_cannot_start_leads_back_to_the_menu_with_the_cause() {
    let mut window = Window::open(Setup { team_size: 0, ..Setup::default() }, None, None);
    window.click("Observe");
    window.wait_for("a team has from 1 to");
}

#[test]
fn a_spectator_joins_from_the_menu_and_is_told_when_the_host_stops() {
    let host = Host::listen("0").unwrap();
    let address = host.address().to_string();
    let (mut hosting, mut watching) = (Window::open(Setup::default(), Some(host), None), Window::menu());
    watching.press(Key::J);
    watching.0.get_by_label("Address to join").type_text(&address);
    watching.press(Key::Enter);
    watching.wait_for("to start a match");
    hosting.wait_for("1 watching");

    hosting.click("Observe");
    hosting.wait_for("Broadcast");
    watching.wait_for("Broadcast");
    hosting.0.run_steps(2);
    watching.0.hover_at(pos2(640.0, 300.0));
    watching.0.event(Event::Zoom(1.5));
    watching.0.run_steps(2);
    assert_eq!([&hosting, &watching].map(Window::is_on_broadcast), [true, false]);
    [Key::Escape, Key::X].into_iter().for_each(|key| hosting.press(key));
    hosting.wait_for("Match ended early");
    [Key::Escape, Key::H].into_iter().for_each(|key| hosting.press(key));
    watching.wait_for("The host has closed the game");

    hosting.press(Key::H);
    hosting.wait_for("1 watching");
}
