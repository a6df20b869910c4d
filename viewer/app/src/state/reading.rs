//! The two threads that go through all of a recording: one for its lanes, one for its incidents.

use std::ops::Range;
use std::sync::mpsc::{self, Sender};

use botscope_trace::Reader;
use botscope_ui::Feed;
use egui::Context;

use crate::load::diagnosis::{self, Diagnosis};
use crate::load::place::Place;
use crate::load::survey::{self, News};

pub struct Reading {
    pub surveyor: Feed<News>,
    pub diagnosis: Feed<Diagnosis>,
    /// The tiles that the surveyor has last been told are in view.
    pub in_view: Range<usize>,
    to_surveyor: Sender<Range<usize>>,
}

impl Reading {
    pub fn start(window: &Context, place: &Place, reader: &Reader) -> Self {
        let (place, for_survey, for_diagnosis) = (place.clone(), reader.clone(), reader.clone());
        let is_local = place.folder().is_some();
        let (to_surveyor, in_view) = mpsc::channel();
        Self {
            surveyor: Feed::start(window, move |reporter| {
                survey::survey(&for_survey, is_local, &in_view, reporter)
            }),
            diagnosis: Feed::start(window, move |reporter| {
                diagnosis::follow(&place, &for_diagnosis, reporter)
            }),
            in_view: 0..0,
            to_surveyor,
        }
    }

    pub fn look_at(&mut self, seconds: &Range<f64>) {
        let tiles = survey::tiles_of(seconds);
        if self.in_view != tiles && self.to_surveyor.send(tiles.clone()).is_ok() {
            self.in_view = tiles;
        }
    }
}
