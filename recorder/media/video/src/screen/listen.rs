//! The thread of one sound device.

use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use ffmpeg_next::format::context::Input;
use ffmpeg_next::{Error as Av, Packet};

use super::piece::{Content, News};
use super::{Piece, platform};
use crate::Sample;

/// The thread ends when nobody listens. It is never waited for, since a read may block for good.
pub(super) fn start(name: &str, track: usize, news: Sender<News>) -> Result<(), Av> {
    let mut device = platform::open_sound(name)?;
    thread::spawn(move || {
        if let Err(error) = listen(&mut device, track, &news) {
            let warning = format!("sound track {} is silent from here on: {error}", track + 1);
            let _ = news.send(News::Warning(warning));
        }
    });
    Ok(())
}

fn listen(device: &mut Input, track: usize, news: &Sender<News>) -> Result<(), Av> {
    loop {
        let mut packet = Packet::empty();
        packet.read(device)?;
        let (pairs, _) = packet.data().unwrap_or_default().as_chunks::<2>().0.as_chunks::<2>();
        let level = |bytes| f32::from(i16::from_ne_bytes(bytes)) / 32_768.0;
        let samples: Vec<Sample> = pairs.iter().map(|pair| pair.map(level)).collect();
        let piece = Piece { at: instant_of(packet.pts()), content: Content::Sound { track, samples } };
        if news.send(News::Piece(piece)).is_err() {
            return Ok(());
        }
    }
}

/// Only the stamp's age is used, because the system's time may be set while we record.
fn instant_of(system_micros: Option<i64>) -> Instant {
    let stamp = SystemTime::UNIX_EPOCH + Duration::from_micros(system_micros.unwrap_or(0).max(0) as u64);
    let age = stamp.elapsed().ok().filter(|age| age.as_secs() < 60).unwrap_or_default();
    Instant::now().checked_sub(age).unwrap_or_else(Instant::now)
}
