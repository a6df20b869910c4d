//! A recording in the coordinates that it came in.

use std::sync::Arc;

use botscope_trace::{Assembler, Frame, Header, Update};

use super::table::Frames;
use crate::world::Conversion;

/// The header and frames, with every number the game's own.
pub(super) fn in_game_coordinates<'a>(
    ours: &'a Header,
    frames: Frames<'a>,
) -> (Arc<Header>, impl Iterator<Item = Result<Arc<Frame>, botscope_trace::Error>> + use<'a>) {
    let mut conversion = Conversion::to_game(ours.coordinates());
    let mut theirs = ours.clone();
    theirs.coordinates = None;
    conversion.header(&mut theirs);
    let theirs = Arc::new(theirs);

    let mut assembler = Assembler::new(theirs.clone());
    let mut before: Option<Arc<Frame>> = None;
    let frames = frames.map(move |frame| {
        let frame = frame?;
        let mut update = Update::between(before.replace(frame.clone()).as_deref(), &frame, ours);
        conversion.update(&mut update);
        assembler.apply(update)
    });
    (theirs, frames)
}
