//! Where events happen: each one's place, and the places that have the most of one kind.

mod locator;
mod tally;

use botscope_trace::{BotId, Header, Vec3};
pub use locator::{Located, Locator};
use serde::{Deserialize, Serialize};
pub use tally::{EventHotspot, EventTally, Example, Gathering};
use utoipa::ToSchema;

use crate::terms::Terms;

/// A point of a level, as programs and people read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Spot {
    /// In metres, with y up.
    #[schema(value_type = [f32; 3])]
    pub position: Vec3,
    /// The same place in the game's own axes and units: two numbers for a flat world.
    pub game_position: Vec<f32>,
    /// The name of the region that holds it.
    pub region: Option<String>,
    /// The region and `game_position`, for people.
    pub place: String,
}

impl Spot {
    /// `bot` is the one whose feet are at `position`.
    pub fn new(position: Vec3, bot: Option<BotId>, header: &Header) -> Self {
        let terms = Terms::new(header, header.bots.iter().find(|info| Some(info.id) == bot));
        Self {
            position,
            game_position: terms.numbers(position.into()),
            region: terms.region(position.into()),
            place: terms.address(position.into()),
        }
    }
}
