//! A session's video, fetched in ranges as it is decoded.

use std::{io, ops::Range};

use botscope_video::RemoteFile;
use ureq::http::header::CONTENT_RANGE;

use crate::{Client, Result};

pub(crate) struct ServedVideo {
    client: Client,
    url: String,
    length: u64,
}

impl ServedVideo {
    pub fn open(client: Client, url: String) -> Result<Self> {
        let answer = client.signed(client.agent.get(&url)).header("Range", "bytes=0-0").call();
        let range = answer.as_ref().ok().and_then(|response| response.headers().get(CONTENT_RANGE));
        let length = range.and_then(|range| range.to_str().ok()?.rsplit_once('/')?.1.parse().ok());
        client.bytes(answer)?;
        let length = length.ok_or_else(|| client.strange("it does not serve the video in ranges"))?;
        Ok(Self { client, url, length })
    }
}

impl RemoteFile for ServedVideo {
    fn name(&self) -> &str {
        &self.url
    }

    fn length(&self) -> u64 {
        self.length
    }

    fn fetch(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        self.client.fetch(&self.url, range).map_err(io::Error::other)
    }
}
