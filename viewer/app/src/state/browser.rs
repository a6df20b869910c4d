//! The folder or server that the user is choosing from.

use botscope_store::Location;
use botscope_ui::Worker;
use egui::Context;

use crate::load::listing::{self, Listing, Wanted};

pub struct Browser {
    /// What is typed in the address field.
    pub address: String,
    /// The address field is to take the keyboard.
    pub is_fresh: bool,
    pub wanted: Wanted,
    /// `None` until the first answer for this location.
    pub listing: Option<Result<Listing, String>>,
    worker: Worker<Wanted, anyhow::Result<Listing>>,
}

impl Browser {
    pub fn new(window: &Context, location: Location) -> Self {
        let wanted = Wanted { location, filter: String::new() };
        Self {
            address: String::new(),
            is_fresh: false,
            wanted,
            listing: None,
            worker: Worker::new(window, listing::list),
        }
    }

    pub fn go_to(&mut self, location: Location) {
        (self.wanted, self.listing) = (Wanted { location, filter: String::new() }, None);
        self.refresh();
    }

    /// The user has come back to open something else.
    pub fn reopen(&mut self) {
        (self.address, self.is_fresh) = (String::new(), true);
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
