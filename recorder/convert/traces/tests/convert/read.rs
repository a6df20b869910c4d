use std::sync::Arc;

use botscope_convert::{Error, Format, Import, Options, export};
use botscope_trace::{Frame, Header};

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

impl Read {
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
