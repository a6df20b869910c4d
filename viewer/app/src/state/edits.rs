//! The ranges and notes that the user makes, with undo.

use std::ops::Range;

use botscope_edit::{Part, Span};

use botscope_store::Note;

use crate::load::saved::Saved;

/// A range that is marked at one end only reaches this far, until its other end is marked.
const OPEN_RANGE_SECONDS: f64 = 5.0;

/// Change `now` freely: all that changes between two calls of `settle` is undone as one.
pub struct Edits {
    pub now: Saved,
    /// The index of the part that the keys and the settings act on.
    pub selected: Option<usize>,
    settled: Saved,
    undo: Vec<Saved>,
    redo: Vec<Saved>,
}

impl Edits {
    pub fn new(saved: Saved) -> Self {
        Self { now: saved.clone(), selected: None, settled: saved, undo: Vec::new(), redo: Vec::new() }
    }

    pub fn settle(&mut self) {
        if self.now != self.settled {
            self.undo.push(std::mem::replace(&mut self.settled, self.now.clone()));
            self.redo.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.settle();
        if let Some(earlier) = self.undo.pop() {
            let undone = self.restore(earlier);
            self.redo.push(undone);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.redo.pop() {
            let left = self.restore(later);
            self.undo.push(left);
        }
    }

    fn restore(&mut self, saved: Saved) -> Saved {
        self.selected = self.selected.filter(|&index| index < saved.list.parts.len());
        self.settled = saved.clone();
        std::mem::replace(&mut self.now, saved)
    }

    /// Where a part lies in a recording of `length`; `None` if it is cut from another.
    pub fn range_of(&self, index: usize, length: f64) -> Option<Range<f64>> {
        let part = self.now.list.parts.get(index).filter(|part| part.source.is_none())?;
        Some(part.from.unwrap_or(0.0)..part.to.unwrap_or(length))
    }

    pub fn selected_range(&self, length: f64) -> Option<Range<f64>> {
        self.range_of(self.selected?, length)
    }

    pub fn add(&mut self, part: Part) {
        self.now.list.parts.push(part);
        self.selected = Some(self.now.list.parts.len() - 1);
    }

    pub fn add_range(&mut self, range: Range<f64>) {
        if !range.is_empty() {
            self.add(Part::keeping(Span::new(range.start, range.end)));
        }
    }

    /// Does nothing if the range would be empty.
    pub fn resize(&mut self, index: usize, range: Range<f64>) {
        if let Some(part) = self.now.list.parts.get_mut(index).filter(|_| !range.is_empty()) {
            (part.from, part.to) = (Some(range.start), Some(range.end));
        }
    }

    /// Moves the start of the selected range if the cursor is in it, and else starts a new one.
    pub fn mark_in(&mut self, at: f64, length: f64) {
        match self.selected.zip(self.selected_range(length)) {
            Some((index, range)) if range.contains(&at) => self.resize(index, at..range.end),
            _ => self.add_range(at..(at + OPEN_RANGE_SECONDS).min(length)),
        }
    }

    /// Moves the end of the selected range if that starts before the cursor, and else ends a new one.
    pub fn mark_out(&mut self, at: f64, length: f64) {
        match self.selected.zip(self.selected_range(length)) {
            Some((index, range)) if range.start < at => self.resize(index, range.start..at),
            _ => self.add_range((at - OPEN_RANGE_SECONDS).max(0.0)..at),
        }
    }

    /// Splits the range under the cursor, the selected one before any other.
    pub fn split(&mut self, at: f64, length: f64) {
        let mut indices = self.selected.into_iter().chain(0..self.now.list.parts.len());
        let holds = |&index: &usize| {
            self.range_of(index, length).is_some_and(|range| range.start < at && at < range.end)
        };
        let Some(index) = indices.find(holds) else { return };
        let parts = &mut self.now.list.parts;
        let second =
            Part { from: Some(at), name: None, title: None, transition: None, ..parts[index].clone() };
        parts[index].to = Some(at);
        parts.insert(index + 1, second);
        self.selected = Some(index + 1);
    }

    pub fn remove(&mut self, index: usize) {
        if index < self.now.list.parts.len() {
            self.now.list.parts.remove(index);
            self.selected = None;
        }
    }

    pub fn reorder(&mut self, from: usize, to: usize) {
        let parts = &mut self.now.list.parts;
        if from.max(to) < parts.len() {
            let part = parts.remove(from);
            parts.insert(to, part);
            self.selected = Some(to);
        }
    }

    /// Returns its index, which keeps the notes in order of time.
    pub fn add_note(&mut self, seconds: f64) -> usize {
        let index = self.now.notes.partition_point(|note| note.seconds <= seconds);
        self.now.notes.insert(index, Note { seconds, text: String::new() });
        index
    }
}
