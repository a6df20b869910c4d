//! What the editor knows, apart from how it is drawn.

pub mod aim;
pub mod baked;
mod baker;
pub mod block;
pub mod blockage;
pub mod command;
pub mod document;
mod extent;
pub mod gesture;
pub mod item;
pub mod path_test;
pub mod playtest;
mod rematch;
pub mod tool;
pub mod viewport;

use std::path::Path;
use std::sync::Arc;

use botscope_store::{Location, Recording, offline};
use botscope_world::Body;
use egui::{Context, Pos2};

use self::{
    aim::Aim,
    path_test::{Outcome, PathTest},
    tool::Tool,
};
use self::{baked::Baked, document::Document, gesture::Gesture, playtest::Playtest, viewport::Viewport};
use crate::Launch;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Contents,
    Incidents,
}

/// What the user must answer before work could be lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The window is closing with changes unsaved.
    Close,
    /// A save would overwrite what another program wrote.
    Overwrite,
}

pub struct State {
    pub document: Document,
    pub tool: Tool,
    pub gesture: Option<Gesture>,
    /// The bot that the navmesh is shown for.
    pub body: Body,
    /// The newest bake that succeeded. It may lag behind the document.
    pub baked: Arc<Baked>,
    /// Why the newest bake of all did not.
    pub bake_failure: Option<String>,
    pub path_test: PathTest,
    pub playtest: Playtest,
    pub viewport: Viewport,
    pub tab: Tab,
    pub question: Option<Question>,
    pub shows_help: bool,
    /// The user has said what to do with unsaved changes.
    pub may_close: bool,
    outcome: Option<Outcome>,
    baker: baker::Baker,
}

impl State {
    pub fn new(window: &Context, Launch { file, baked, recording }: Launch) -> Self {
        let (baked, mut playtest) = (Arc::new(baked), Playtest::new(window));
        let tab = if recording.is_some() { Tab::Incidents } else { Tab::Contents };
        if let Some(recording) = recording {
            playtest.open(|| Ok(recording));
        }
        Self {
            document: Document::new(file),
            tool: Tool::Select,
            gesture: None,
            body: *baked.level.body(),
            bake_failure: None,
            path_test: PathTest::default(),
            viewport: Viewport::new(&baked.scene),
            question: None,
            shows_help: false,
            may_close: false,
            outcome: None,
            baker: baker::start(window, baked.clone()),
            playtest,
            tab,
            baked,
        }
    }

    /// Takes in what the threads have finished.
    pub fn receive(&mut self) {
        match self.baker.take() {
            Some(Ok((baked, outcome))) => {
                (self.baked, self.outcome, self.bake_failure) = (baked, outcome, None)
            }
            Some(Err(error)) => self.bake_failure = Some(error.to_string()),
            None => {}
        }
        self.playtest.receive();
    }

    pub fn request_bake(&mut self) {
        self.baker.ask((self.document.source().clone(), self.body, self.path_test));
    }

    pub fn is_baking(&self) -> bool {
        self.baker.is_busy()
    }

    /// What came of the path test, once the baker has tried it.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref().filter(|outcome| outcome.path_test == self.path_test)
    }

    pub fn has_work_to_lose(&self) -> bool {
        self.document.is_changed() && !self.may_close
    }

    /// Asks first if another program has written the file.
    pub fn save(&mut self) {
        if self.document.file().was_changed_elsewhere() {
            self.question = Some(Question::Overwrite);
        } else {
            self.document.save();
        }
    }

    pub fn aim(&self, pointer: Pos2) -> Option<Aim> {
        Some(Aim::new(&self.baked.scene, self.viewport.projector.as_ref()?, self.viewport.cutaway(), pointer))
    }

    pub fn show_incident(&mut self, index: usize) {
        self.playtest.show(index);
        self.viewport.show_spot(self.playtest.incidents()[index].position.into(), &self.baked.scene);
        self.tab = Tab::Incidents;
    }

    pub fn open_recording(&mut self, path: &Path) {
        self.tab = Tab::Incidents;
        let location = Location::Path(path.to_owned());
        self.playtest.open(move || Recording::open(&location, offline));
    }
}
