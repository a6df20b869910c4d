use super::{Scale, Weigh};
use crate::{Error, Frame};

/// What is kept may pass its limit by one part in this many before that is noticed.
const SLACK: usize = 8;

/// A limit on what is kept. Weighing takes time, so it is done only when enough has come in to pass the limit.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    what: &'static str,
    limit: usize,
    /// The bytes that may come in before the next weighing.
    room: usize,
}

impl Budget {
    /// `what` is kept, as a refusal names it.
    pub fn new(what: &'static str, limit: usize) -> Self {
        Self { what, limit, room: 0 }
    }

    /// Counts bytes that may have been kept, beside those that frames bring.
    pub fn add(&mut self, bytes: usize) {
        self.room = self.room.saturating_sub(bytes);
    }

    /// Called after each frame has been taken in.
    pub fn check(&mut self, frame: &Frame, kept: &impl Weigh) -> Result<(), Error> {
        self.add(frame.intake.0);
        if self.room > 0 { Ok(()) } else { self.weigh(kept) }
    }

    /// The same, however little has come in.
    pub fn weigh(&mut self, kept: &impl Weigh) -> Result<(), Error> {
        let refusal = Error::TooMuchMemory { what: self.what, limit: self.limit };
        self.room = self.limit.checked_sub(Scale::weigh(kept)).ok_or(refusal)?.max(self.limit / SLACK);
        Ok(())
    }
}

/// About the most bytes that were allocated in reading a frame. The last of a block answers for all of it.
/// It is no part of what the frame says.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intake(pub usize);

impl PartialEq for Intake {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
