//! The frame under the cursor.

use botscope_render::History;
use botscope_trace::{Error, FrameNumber, Reader};

/// A frame with the seconds before it, and where a step either way lands.
#[derive(Clone, Default)]
pub struct CursorFrame {
    pub history: History,
    /// In seconds from the first frame, as are the two below.
    pub seconds: f64,
    pub before: Option<f64>,
    pub after: Option<f64>,
}

impl CursorFrame {
    pub fn move_to(&mut self, reader: &Reader, seconds: f64) -> Result<(), Error> {
        let (Some(frame), Some(extent)) = (reader.frame_at(seconds.max(0.0))?, reader.extent()) else {
            return Ok(());
        };
        let time_of = |number: FrameNumber| -> Result<_, Error> {
            Ok(reader.frame(number)?.map(|frame| frame.time - extent.first_time))
        };
        self.seconds = frame.time - extent.first_time;
        self.before =
            frame.number.0.checked_sub(1).map(|number| time_of(number.into())).transpose()?.flatten();
        let next = FrameNumber(frame.number.0 + 1);
        self.after = match time_of(next)?.filter(|after| *after > self.seconds) {
            // Numbers skip where a game samples, and reading in order finds the next however far.
            None => reader.frames(next..).next().transpose()?.map(|after| after.time - extent.first_time),
            after => after,
        };
        self.history.seek(reader, frame)
    }
}
