//! The two threads that go through all of a recording: one for its lanes, one for its incidents.

use std::ops::Range;
use std::sync::mpsc::{self, Sender};

use botscope_diagnose::Settings;
use botscope_store::Recording;
use botscope_ui::Task;
use egui::Context;

use crate::load::diagnosis::{self, Diagnosis};
use crate::load::scan::{self, News};

pub struct Reading {
    pub scanner: Task<News>,
    pub diagnosis: Task<Diagnosis>,
    /// The tiles that the scanner has last been told are in view.
    pub in_view: Range<usize>,
    to_scanner: Sender<Range<usize>>,
}

impl Reading {
    pub fn start(window: &Context, recording: &Recording, settings: Settings) -> Self {
        let (scanned, recording) = (recording.clone(), recording.clone());
        let (to_scanner, in_view) = mpsc::channel();
        Self {
            scanner: Task::start(window, move |reporter| scan::scan(&scanned, &in_view, reporter)),
            diagnosis: Task::start(window, move |reporter| diagnosis::follow(&recording, settings, reporter)),
            in_view: 0..0,
            to_scanner,
        }
    }

    pub fn look_at(&mut self, seconds: &Range<f64>) {
        let tiles = scan::tiles_of(seconds);
        if self.in_view != tiles && self.to_scanner.send(tiles.clone()).is_ok() {
            self.in_view = tiles;
        }
    }
}
