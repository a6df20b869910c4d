//! A chain of FFmpeg filters. Descriptions hold only our own numbers, never a user's text.

use ffmpeg_next::{Error as Av, Frame, filter};

use crate::error::received;
use crate::{Error, Result};

pub(crate) struct Graph(filter::Graph);

impl Graph {
    /// `description` names its sources `buffer@NAME` or `abuffer@NAME`, and its sink `…@out`.
    pub fn new(description: &str) -> Result<Self> {
        let mut graph = filter::Graph::new();
        graph
            .parse(description)
            .and_then(|()| graph.validate())
            .map_err(Error::doing("set up FFmpeg's filters"))?;
        Ok(Self(graph))
    }

    /// `None` ends the source.
    pub fn push(&mut self, source: &str, frame: Option<&Frame>) -> Result<()> {
        let pushed = self.0.get(source).ok_or(Av::FilterNotFound);
        pushed
            .and_then(|mut filter| match frame {
                Some(frame) => filter.source().add(frame),
                None => filter.source().flush(),
            })
            .map_err(Error::doing("filter"))
    }

    /// Whether `frame` was filled.
    pub fn pull(&mut self, sink: &str, frame: &mut Frame) -> Result<bool> {
        let filter = self.0.get(sink).ok_or(Av::FilterNotFound);
        received(filter.and_then(|mut sink| sink.sink().frame(frame)), "filter")
    }
}
