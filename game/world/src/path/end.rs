use glam::Vec2;

use crate::RoomId;

/// One end of a search.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct End {
    pub room: RoomId,
    pub at: Vec2,
}
