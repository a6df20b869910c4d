use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use crate::{BotId, BotInfo, Header};

/// A header, with its bots quick to find however many it lists and in whatever order.
#[derive(Debug)]
pub(crate) struct Roster {
    header: Arc<Header>,
    /// Most rosters are in order of id and list everyone, and never need this.
    places: OnceLock<HashMap<BotId, usize>>,
}

impl Roster {
    pub fn new(header: Arc<Header>) -> Self {
        Self { header, places: OnceLock::new() }
    }

    pub fn header(&self) -> &Arc<Header> {
        &self.header
    }

    /// As [`Header::introduce`].
    pub fn introduce(&self, id: BotId) -> BotInfo {
        let bots = &self.header.bots;
        let places = || self.places.get_or_init(|| bots.iter().map(|bot| bot.id).zip(0..).collect());
        let place = bots.binary_search_by_key(&id, |bot| bot.id).ok().or_else(|| places().get(&id).copied());
        place.map_or_else(|| BotInfo::unlisted(id), |place| bots[place].clone())
    }
}
