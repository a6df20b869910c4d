//! Drawing and encoding a recording's video while the game runs, off the game's thread.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};

use botscope_render::{Camera, History, Offscreen, Scene, View};
use botscope_trace::{Frame, Header};
use botscope_video::{Capture, CaptureSettings, Pace, Picture, Size};

use crate::{Error, Result};

/// What gives way when pictures take longer than the frames that they show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    /// The game waits, as one with no window can.
    Wait,
    /// Pictures are left out. The others still show the frames that they are stamped with.
    Drop,
}

impl Load {
    /// A waiting game stays close to its video, so that a crash loses little of it.
    fn queued_frames(self) -> usize {
        match self {
            Self::Wait => 4,
            Self::Drop => 600,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filmed {
    pub pictures: u64,
    pub dropped: u64,
}

/// Shows each frame through its own camera, or the whole level if it has none.
pub struct Filming {
    load: Load,
    pace: Pace,
    due: u64,
    /// Gone once it has stopped. It returns how many pictures it took.
    worker: Option<(SyncSender<Queued>, JoinHandle<Result<u64>>)>,
}

/// Every frame goes to the worker, because a tracer outlasts the frame of its shot.
struct Queued {
    frame: Arc<Frame>,
    wants_picture: bool,
}

impl Filming {
    /// Fails at once if this machine cannot draw or encode.
    pub fn start(
        recording: &Path,
        header: Arc<Header>,
        settings: CaptureSettings,
        load: Load,
    ) -> Result<Self> {
        let offscreen = Offscreen::new()?;
        let capture = Capture::create(recording, header.tick_hz, settings)?;
        let pace = capture.pace();
        let (sender, queue) = mpsc::sync_channel(load.queued_frames());
        let drawing = Worker { offscreen, capture, size: settings.size.even(), load };
        let worker = thread::Builder::new().name("filming".to_owned());
        let worker = worker.spawn(move || drawing.film(header, &queue)).map_err(Error::file(recording))?;
        Ok(Self { load, pace, due: 0, worker: Some((sender, worker)) })
    }

    /// Takes every frame, in order. An error is given once, and later frames are ignored.
    pub fn push(&mut self, frame: Arc<Frame>) -> Result<()> {
        let queued = Queued { wants_picture: self.pace.is_due(frame.number.0), frame };
        self.due += u64::from(queued.wants_picture);
        let has_failed = self.worker.as_ref().is_some_and(|(sender, _)| match self.load {
            Load::Wait => sender.send(queued).is_err(),
            Load::Drop => matches!(sender.try_send(queued), Err(TrySendError::Disconnected(_))),
        });
        if has_failed { self.stop().map(drop) } else { Ok(()) }
    }

    /// Waits for the last picture to reach the disk.
    pub fn finish(mut self) -> Result<Filmed> {
        let pictures = self.stop()?;
        Ok(Filmed { pictures, dropped: self.due - pictures })
    }

    fn stop(&mut self) -> Result<u64> {
        let Some((sender, worker)) = self.worker.take() else { return Ok(0) };
        drop(sender);
        worker.join().unwrap_or_else(|_| Err(Error::Invalid("the video's thread crashed".to_owned())))
    }
}

impl Drop for Filming {
    fn drop(&mut self) {
        // There is nobody to tell: `finish` is for callers who want to know.
        let _ = self.stop();
    }
}

struct Worker {
    offscreen: Offscreen,
    capture: Capture,
    size: Size,
    load: Load,
}

impl Worker {
    fn film(mut self, header: Arc<Header>, queue: &Receiver<Queued>) -> Result<u64> {
        let (mut scene, mut history, mut pictures) = (None, History::default(), 0);
        while let Ok(first) = queue.recv() {
            let backlog = queue.try_iter().take(if self.load == Load::Drop { usize::MAX } else { 0 });
            let mut newest_wanted = None;
            for Queued { frame, wants_picture } in [first].into_iter().chain(backlog) {
                history.push(frame.clone());
                if wants_picture {
                    newest_wanted = Some((frame, history.clone()));
                }
            }
            if let Some((frame, history)) = newest_wanted {
                let scene = scene.get_or_insert_with(|| Scene::new(header.clone(), Some(&frame)));
                self.shoot(scene, &history, &frame)?;
                pictures += 1;
            }
        }
        self.capture.finish()?;
        Ok(pictures)
    }

    fn shoot(&mut self, scene: &Scene, history: &History, frame: &Frame) -> Result<()> {
        let camera = Camera::recorded(frame).unwrap_or_else(|| scene.overview());
        let view = View { scoreboard: true, ..View::new(camera) };
        let rgba = self.offscreen.draw([self.size.width, self.size.height], None, |painter| {
            scene.paint(painter, painter.clip_rect(), history, &view);
        })?;
        Ok(self.capture.push(frame.number.0, &Picture::new(self.size, rgba)?)?)
    }
}
