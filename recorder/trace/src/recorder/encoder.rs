//! The thread that turns queued drafts into blocks.

use std::{
    io,
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{
    Capacity, Pace,
    disk::DiskThread,
    queue::{Ending, Queue},
};
use crate::{
    Assembler, Error, FrameNumber, Gap,
    block::{BlockBuilder, Sealed},
    draft::Tape,
    trace_file::TraceFile,
};

/// A block closes after this long even if no more frames come, so a hung game's last frames are on
/// disk. It is a little over a block's span, so that a game in real time fills its blocks.
const LONGEST_OPEN: Duration = Duration::from_millis(1100);

struct Encoder {
    builder: BlockBuilder,
    assembler: Assembler,
    disk: DiskThread,
    pace: Pace,
    /// When the open block got its first frame.
    opened: Instant,
    /// The first and last frame of the blocks that the disk had no room for.
    dropped: Option<(FrameNumber, FrameNumber)>,
}

pub(super) fn spawn(
    builder: BlockBuilder,
    file: TraceFile,
    queue: Arc<Queue>,
    pace: Pace,
    capacity: Capacity,
) -> io::Result<JoinHandle<()>> {
    let disk = DiskThread::spawn(file, capacity.disk_bytes, queue.clone())?;
    let assembler = Assembler::new(builder.header().clone());
    let mut encoder = Encoder { builder, assembler, disk, pace, opened: Instant::now(), dropped: None };
    // Made here, so that all the recorder's memory is there before the first frame.
    let tape = Tape::with_room(capacity.queue_bytes);
    thread::Builder::new().name("botscope-encoder".into()).spawn(move || {
        let ended = panic::catch_unwind(AssertUnwindSafe(|| encoder.run(&queue, tape)));
        if let Err(failure) = ended.unwrap_or_else(|_| Err(Error::Stopped("its encoder panicked".into()))) {
            queue.fail(failure);
        }
    })
}

impl Encoder {
    fn run(&mut self, queue: &Queue, mut tape: Tape) -> Result<(), Error> {
        loop {
            let orders = queue.take(&mut tape);
            if let Err(failure) = self.encode(&tape) {
                // The frames before the one at fault are sound.
                return self.write_out().and(Err(failure));
            }
            tape.clear();
            if let Some(flush) = orders.flush {
                self.write_out()?;
                queue.flushed(flush);
            }
            if let Some(ending) = orders.ending {
                return self.end(ending, orders.last_gap);
            }
            if self.opened.elapsed() > LONGEST_OPEN {
                self.builder.close()?;
                self.send_sealed(self.pace)?;
            }
        }
    }

    fn encode(&mut self, tape: &Tape) -> Result<(), Error> {
        for mut update in tape.updates() {
            if update.gap.is_some() {
                // Nothing holds across a gap, and the game does not know to introduce its bots again.
                update.joined.splice(..0, self.assembler.present());
                update.joined_props.splice(..0, self.assembler.present_props());
            }
            self.builder.push(self.assembler.apply(update)?)?;
            if self.builder.open_frames() == 1 {
                self.opened = Instant::now();
            }
            self.send_sealed(self.pace)?;
        }
        Ok(())
    }

    fn send_sealed(&mut self, pace: Pace) -> Result<(), Error> {
        for Sealed { bytes, covers: (first, last) } in self.builder.take_sealed() {
            if pace == Pace::RealTime && self.disk.is_full() {
                self.dropped = Some((self.dropped.map_or(first, |(first, _)| first), last));
                continue;
            }
            self.disk.wait_for_room();
            self.mark_dropped()?;
            self.disk.send(bytes);
        }
        Ok(())
    }

    fn mark_dropped(&mut self) -> Result<(), Error> {
        if let Some((first, last)) = self.dropped.take() {
            self.disk.send(self.builder.gap_block(&Gap::new(first.0, last.0 + 1, "dropped"))?.bytes);
        }
        Ok(())
    }

    /// Waits until every frame so far is in the file.
    fn write_out(&mut self) -> Result<(), Error> {
        self.builder.close()?;
        self.send_sealed(Pace::Headless)?;
        self.mark_dropped()?;
        self.disk.wait_until_written();
        Ok(())
    }

    fn end(&mut self, ending: Ending, last_gap: Option<Gap>) -> Result<(), Error> {
        self.builder.close()?;
        last_gap.iter().try_for_each(|gap| self.builder.push_gap(gap))?;
        self.write_out()?;
        if ending == Ending::Complete {
            self.disk.send(self.builder.end_block()?);
        }
        Ok(())
    }
}
