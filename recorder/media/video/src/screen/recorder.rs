//! Starting and stopping the threads of a recording of the screen, and gathering what they give.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use ffmpeg_next::Rational;

use super::area::Sight;
use super::desktop::{self, Desktop};
use super::piece::{News, Piece};
use super::sound_device::SoundDevice;
use super::watch::{Shared, Watcher};
use super::{Area, listen};
use crate::capture::{QUALITY, TICKS_A_SECOND};
use crate::h264::Encoder;
use crate::mux::Track;
use crate::{Error, Result, Size, rate};

/// The longest that [`ScreenRecorder::pieces`] waits.
const WAIT: Duration = Duration::from_millis(50);

#[derive(Clone, Debug, PartialEq)]
pub struct ScreenSettings {
    /// Pictures a second.
    pub rate: f64,
    pub has_system_sound: bool,
    /// A device's name, or `default`. It gets a sound track of its own.
    pub microphone: Option<String>,
    /// Whether a graphics card's encoder is tried before x264.
    pub tries_hardware: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub taken: u64,
    /// Those that the machine had no time for.
    pub dropped: u64,
}

pub struct ScreenRecorder {
    desktop: Arc<Desktop>,
    tries_hardware: bool,
    rate: Rational,
    pub(super) sound_tracks: usize,
    warnings: Vec<String>,
    sender: Sender<News>,
    news: Receiver<News>,
    filming: Option<Filming>,
}

struct Filming {
    size: Size,
    encoder: &'static str,
    track: Track,
    shared: Arc<Shared>,
    /// Until it has ended.
    thread: Option<JoinHandle<()>>,
}

impl ScreenRecorder {
    /// Starts to listen. With no sound system there is a warning, and the rest goes on.
    pub fn open(settings: &ScreenSettings) -> Result<Self> {
        let rate = rate::fraction(settings.rate)?;
        let desktop = Arc::new(Desktop::connect()?);
        let (sender, news) = mpsc::channel();
        let (mut devices, mut warnings, advice) = (Vec::new(), Vec::new(), SoundDevice::advice);
        if settings.has_system_sound {
            match SoundDevice::of_system() {
                Ok(device) => devices.push(device),
                Err(_) => warnings.push(format!("the system's sound cannot be recorded. {}", advice())),
            }
        }
        if let Some(name) = &settings.microphone {
            let refusal = |_| Error::Invalid(format!("the microphone {name:?} does not open. {}", advice()));
            devices.push(SoundDevice::of_microphone(name).map_err(refusal)?);
        }
        let sound_tracks = devices.len();
        for (track, device) in devices.into_iter().enumerate() {
            listen::start(device, track, sender.clone());
        }
        let tries_hardware = settings.tries_hardware;
        Ok(Self { desktop, tries_hardware, rate, sound_tracks, warnings, sender, news, filming: None })
    }

    /// Starts to take pictures of `area`, at the size that it has now. All pieces so far are thrown away.
    /// Nothing happens if it is a program with no window yet.
    pub fn film(&mut self, area: &Area) -> Result<()> {
        let Some(target) = self.desktop.find(area)? else { return Ok(()) };
        let Sight::Shown(shown) = self.desktop.look_at(target) else { return Ok(()) };
        self.stop();
        self.pieces()?;

        let (size, rate) = (shown.size.even(), self.rate);
        let hardware = self.tries_hardware.then(|| Encoder::of_hardware(size, rate)).flatten();
        let encoder = hardware.map_or_else(|| Encoder::new(size, rate, rate.invert(), QUALITY), Ok)?;
        let shared = Arc::<Shared>::default();
        let watcher = Watcher {
            desktop: self.desktop.clone(),
            area: area.clone(),
            target,
            size,
            rate: rate.into(),
            format: encoder.format(),
            shared: shared.clone(),
        };
        self.filming = Some(Filming {
            size,
            encoder: encoder.name,
            track: (encoder.parameters(), Rational(1, TICKS_A_SECOND)),
            shared,
            thread: Some(watcher.start(encoder, self.sender.clone())),
        });
        Ok(())
    }

    /// What has come since the last call, after a short wait if nothing has.
    pub fn pieces(&mut self) -> Result<Vec<Piece>> {
        let first = self.news.recv_timeout(WAIT);
        let mut pieces = Vec::new();
        for news in first.into_iter().chain(self.news.try_iter()) {
            match news {
                News::Piece(piece) => pieces.push(piece),
                News::Warning(warning) => self.warnings.push(warning),
                News::Ended(result) => {
                    self.filming.iter_mut().for_each(|filming| filming.thread = None);
                    result?;
                }
            }
        }
        Ok(pieces)
    }

    /// The last pictures are then waiting in [`pieces`](Self::pieces).
    pub fn stop(&mut self) {
        if let Some(filming) = &mut self.filming {
            filming.shared.is_stopped.store(true, Relaxed);
            // A thread that panicked has said so already.
            let _ = filming.thread.take().map(JoinHandle::join);
        }
    }

    /// False once a window that was chosen by its title has closed.
    pub fn is_filming(&self) -> bool {
        self.filming.as_ref().is_some_and(|filming| filming.thread.is_some())
    }

    /// Whether the window no longer has the video's size.
    pub fn is_resized(&self) -> bool {
        self.filming.as_ref().is_some_and(|filming| filming.shared.is_resized.load(Relaxed))
    }

    /// Pictures a second.
    pub fn rate(&self) -> f64 {
        self.rate.into()
    }

    pub fn counts(&self) -> Counts {
        let Some(Filming { shared, .. }) = &self.filming else { return Counts::default() };
        Counts { taken: shared.taken.load(Relaxed), dropped: shared.dropped.load(Relaxed) }
    }

    /// Such as `1280x720 at 30 pictures a second with libx264, and sound`.
    pub fn describe(&self) -> Option<String> {
        let (Filming { size, encoder, .. }, rate) = (self.filming.as_ref()?, self.rate());
        let sound = ["no sound", "sound", "two sound tracks"][self.sound_tracks];
        Some(format!(
            "{size} at {} pictures a second with {encoder}, and {sound}",
            (rate * 100.0).round() / 100.0
        ))
    }

    /// What to tell the user of a program that has shown no window.
    pub fn window_advice() -> &'static str {
        desktop::window_advice()
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    pub(super) fn picture_track(&self) -> Result<Track> {
        let filming = self.filming.as_ref().ok_or_else(|| Error::Screen("the window has gone".to_owned()))?;
        Ok(filming.track.clone())
    }
}

impl Drop for ScreenRecorder {
    fn drop(&mut self) {
        self.stop();
    }
}
