//! What a folder or a server has to open.

mod folder;
mod item;
mod server;

use anyhow::Context;
use botscope_store::Location;
pub use item::{Item, Kind, Listing};

#[derive(Clone, PartialEq)]
pub struct Wanted {
    pub location: Location,
    pub filter: String,
}

pub fn list(wanted: &Wanted) -> anyhow::Result<Listing> {
    match &wanted.location {
        Location::Path(folder) => {
            folder::list(folder, &wanted.filter).with_context(|| folder.display().to_string())
        }
        Location::Url(url) => server::list(url, &wanted.filter),
    }
}
