//! The source that is being edited, with its file, its selection and its undo history.

use botscope_world::source::{LevelSource, SourceFile};

use super::block::Block;
use super::item::Selection;

const MOST_UNDOS: usize = 1000;

#[derive(Clone)]
struct Version {
    source: LevelSource,
    selection: Option<Selection>,
}

/// Its source always passes [`LevelSource::check`], and its selection is always in that source.
pub struct Document {
    file: SourceFile,
    now: Version,
    /// As it was before the drag or the typing that is under way.
    before: Version,
    undos: Vec<Version>,
    redos: Vec<Version>,
    /// Why the last edit or save was refused.
    pub refusal: Option<String>,
}

impl Document {
    pub fn new(file: SourceFile) -> Self {
        let now = Version { source: file.source().clone(), selection: None };
        Self { file, before: now.clone(), now, undos: Vec::new(), redos: Vec::new(), refusal: None }
    }

    pub fn file(&self) -> &SourceFile {
        &self.file
    }

    pub fn source(&self) -> &LevelSource {
        &self.now.source
    }

    pub fn selection(&self) -> Option<Selection> {
        self.now.selection
    }

    pub fn selected_block(&self) -> Option<Block> {
        Some(self.selection()?.block(self.source()))
    }

    /// What is not in the source, such as a place that baking chose, selects nothing.
    pub fn select(&mut self, selection: Option<Selection>) {
        let selection = selection.and_then(|chosen| chosen.within(self.source()));
        self.end_step();
        (self.now.selection, self.before.selection, self.refusal) = (selection, selection, None);
    }

    /// Changes the source and the selection together, or neither if the source could not be baked.
    pub fn edit(&mut self, change: impl FnOnce(&mut LevelSource, &mut Option<Selection>)) {
        let Version { mut source, mut selection } = self.now.clone();
        change(&mut source, &mut selection);
        if source == self.now.source {
            return;
        }
        self.refusal = source.check().err().map(|flaw| format!("Not changed: {}", flaw.cause));
        if self.refusal.is_none() {
            let selection = selection.and_then(|chosen| chosen.within(&source));
            self.now = Version { source, selection };
        }
    }

    /// Adds an item and selects it.
    pub fn add(&mut self, add: impl FnOnce(&mut LevelSource) -> Option<Selection>) {
        self.edit(|source, selection| *selection = add(source));
    }

    /// Moves, sizes or turns what is selected.
    pub fn reshape(&mut self, change: impl FnOnce(Block) -> Block) {
        if let Some(chosen) = self.selection() {
            self.edit(|source, _| chosen.set_block(source, change(chosen.block(source))));
        }
    }

    /// The edits since the last call become one step to undo.
    pub fn end_step(&mut self) {
        if self.now.source != self.before.source {
            self.undos.push(std::mem::replace(&mut self.before, self.now.clone()));
            self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
            self.redos.clear();
        }
    }

    /// Forgets the edits since [`Self::end_step`].
    pub fn cancel_step(&mut self) {
        self.now = self.before.clone();
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty() || self.now.source != self.before.source
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_step();
        if let Some(version) = self.undos.pop() {
            let left = self.go_to(version);
            self.redos.push(left);
        }
    }

    pub fn redo(&mut self) {
        self.end_step();
        if let Some(version) = self.redos.pop() {
            let left = self.go_to(version);
            self.undos.push(left);
        }
    }

    fn go_to(&mut self, version: Version) -> Version {
        (self.before, self.refusal) = (version.clone(), None);
        std::mem::replace(&mut self.now, version)
    }

    pub fn is_changed(&self) -> bool {
        self.source() != self.file.source()
    }

    pub fn save(&mut self) {
        let failure = self.file.save(&self.now.source).err();
        self.refusal = failure.map(|error| format!("Not saved: {:#}", anyhow::Error::from(error)));
    }

    /// Takes what the file holds now, as a step that can be undone.
    pub fn reload(&mut self) {
        match SourceFile::open(self.file.path()) {
            Ok(file) => {
                self.edit(|source, selection| (*source, *selection) = (file.source().clone(), None));
                self.file = file;
            }
            Err(error) => self.refusal = Some(format!("Not loaded: {:#}", anyhow::Error::from(error))),
        }
    }
}
