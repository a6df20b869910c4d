//! The folder or server that the user is choosing from.

use botscope_window::Worker;
use egui::Context;

use crate::load::listing::{self, Listing, Wanted};
use crate::load::place::Place;

pub struct Browser {
    /// What is typed in the address field.
    pub address: String,
    pub wanted: Wanted,
    /// `None` until the first answer for this place.
    pub listing: Option<Result<Listing, String>>,
    worker: Worker<Wanted, anyhow::Result<Listing>>,
}

impl Browser {
    pub fn new(window: &Context, place: Place) -> Self {
        let wanted = Wanted { place, filter: String::new() };
        Self { address: String::new(), wanted, listing: None, worker: Worker::new(window, listing::list) }
    }

    pub fn go_to(&mut self, place: Place) {
        (self.wanted, self.listing) = (Wanted { place, filter: String::new() }, None);
        self.refresh();
    }

    pub fn refresh(&mut self) {
        self.worker.forget();
    }

    pub fn update(&mut self) {
        self.worker.ask(self.wanted.clone());
        if let Some(listing) = self.worker.take() {
            self.listing = Some(listing.map_err(|error| format!("{error:#}")));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
