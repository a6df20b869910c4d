//! The thread of one sound device.

use std::sync::mpsc::Sender;
use std::thread;

use super::Piece;
use super::piece::{Content, News};
use super::sound_device::SoundDevice;
use crate::Result;

/// The thread ends when nobody listens. It is never waited for, since a read may block for good.
pub(super) fn start(mut device: SoundDevice, track: usize, news: Sender<News>) {
    thread::spawn(move || {
        if let Err(error) = listen(&mut device, track, &news) {
            let warning = format!("sound track {} is silent from here on: {error}", track + 1);
            let _ = news.send(News::Warning(warning));
        }
    });
}

fn listen(device: &mut SoundDevice, track: usize, news: &Sender<News>) -> Result<()> {
    loop {
        let (at, samples) = device.read()?;
        if news.send(News::Piece(Piece { at, content: Content::Sound { track, samples } })).is_err() {
            return Ok(());
        }
    }
}
