use std::sync::Arc;

use botscope_convert::{Error, Format, Import, Options, export, export_in_game_coordinates};
use botscope_trace::{Frame, Geometry, Header};
use serde_json::Value;

#[derive(Debug)]
pub struct Read {
    pub header: Arc<Header>,
    pub frames: Vec<Arc<Frame>>,
    pub warnings: Vec<String>,
}

pub fn read_with(options: &Options, bytes: impl AsRef<[u8]>) -> Result<Read, Error> {
    let mut import = Import::open("trace", bytes.as_ref(), options)?;
    let frames = import.by_ref().collect::<Result<_, _>>()?;
    Ok(Read { header: import.header().clone(), frames, warnings: import.take_warnings() })
}

pub fn read(bytes: impl AsRef<[u8]>) -> Read {
    read_with(&Options::default(), bytes).unwrap()
}

pub fn fault(bytes: impl AsRef<[u8]>) -> String {
    read_with(&Options::default(), bytes).unwrap_err().to_string()
}

/// Trace lines at 10 Hz, with the frames numbered from 0.
pub fn lines(mut header: Value, frames: impl IntoIterator<Item = Value>) -> String {
    (header["botscope"], header["tick_hz"]) = (1.into(), 10.into());
    let mut text = format!("{header}\n");
    for (number, mut frame) in frames.into_iter().enumerate() {
        frame["frame"] = number.into();
        text += &format!("{frame}\n");
    }
    text
}

#[track_caller]
pub fn assert_near<const N: usize>(found: [f32; N], right: [f32; N]) {
    assert!(
        found.iter().zip(right).all(|(found, right)| (found - right).abs() < 1e-4),
        "{found:?}, not {right:?}"
    );
}

pub fn faces_up(geometry: &Geometry, triangle: usize) -> bool {
    let [a, b, c] = geometry.triangles[triangle].map(|index| geometry.vertices[index as usize]);
    (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]) > 0.0
}

impl Read {
    pub fn export_for_game(&self, format: Format) -> String {
        let (mut frames, mut bytes) = (self.frames.iter().cloned().map(Ok), Vec::new());
        export_in_game_coordinates(&self.header, &mut frames, format, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }

    pub fn export(&self, format: Format) -> Vec<u8> {
        let mut bytes = Vec::new();
        export(&self.header, &mut self.frames.iter().cloned().map(Ok), format, &mut bytes).unwrap();
        bytes
    }

    /// Every sample as its frame, its bot's name and its position.
    pub fn samples(&self) -> Vec<(u64, String, [f32; 3])> {
        let of_frame = |frame: &Arc<Frame>| {
            let sampled = frame.bots.iter().filter(|bot| bot.sampled);
            sampled.map(|bot| (frame.number.0, bot.info.name.to_string(), bot.pos)).collect::<Vec<_>>()
        };
        self.frames.iter().flat_map(of_frame).collect()
    }
}
