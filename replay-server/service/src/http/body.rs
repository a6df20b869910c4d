//! Reading a request's body within the limits on its size and its silences.

use axum::{
    Json,
    body::{Body, BodyDataStream, Bytes, HttpBody},
    extract::{FromRequest, Request, rejection::JsonRejection},
};
use botscope_edit::ByteSize;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;

use crate::{
    error::{HttpError, Result, http_error, require},
    limits,
};

const DISCARDED_BYTES: u64 = 8 << 20;

pub struct Incoming {
    chunks: BodyDataStream,
    /// What the request says that it holds, if it does.
    announced: u64,
    received: u64,
    limit: u64,
}

impl Incoming {
    pub fn new(body: Body, limit: u64) -> Self {
        Self { announced: body.size_hint().lower(), chunks: body.into_data_stream(), received: 0, limit }
    }

    /// All of a body that is no upload.
    pub async fn read_small(body: Body) -> Result<Vec<u8>> {
        let (mut body, mut bytes) = (Self::new(body, limits::JSON_BODY_BYTES), Vec::new());
        let filled = body.fill(&mut bytes, usize::MAX).await;
        body.finish(filled).await.map(|_| bytes)
    }

    pub async fn next(&mut self) -> Result<Option<Bytes>> {
        let silent = |_| http_error!(REQUEST_TIMEOUT, "nothing came for {:?}", limits::SILENCE);
        self.check_size()?;
        let chunk = tokio::time::timeout(limits::SILENCE, self.chunks.next()).await.map_err(silent)?;
        let chunk =
            chunk.transpose().map_err(|cause| http_error!(BAD_REQUEST, "the body broke off: {cause}"))?;
        self.received += chunk.as_ref().map_or(0, |chunk| chunk.len() as u64);
        self.check_size().map(|()| chunk)
    }

    /// Reads until `bytes` is at least this long, and says whether it is.
    pub async fn fill(&mut self, bytes: &mut Vec<u8>, length: usize) -> Result<bool> {
        while bytes.len() < length {
            let Some(chunk) = self.next().await? else { return Ok(false) };
            bytes.extend_from_slice(&chunk);
        }
        Ok(true)
    }

    /// Passes an outcome on, after reading past what is left of a small body. A client that is
    /// still sending when the connection closes would see a reset in place of the answer.
    pub async fn finish<T>(mut self, outcome: Result<T>) -> Result<T> {
        (self.announced, self.limit) = (self.announced.saturating_sub(self.received), DISCARDED_BYTES);
        self.received = 0;
        let is_silent = outcome.as_ref().is_err_and(|error| error.status.as_u16() == 408);
        while !is_silent && matches!(self.next().await, Ok(Some(_))) {}
        outcome
    }

    fn check_size(&self) -> Result<()> {
        let fits = self.announced.max(self.received) <= self.limit;
        require!(fits, PAYLOAD_TOO_LARGE, "the body is over the limit of {}", ByteSize(self.limit));
        Ok(())
    }
}

pub(super) async fn discard(body: Body) {
    // There is no outcome to pass on.
    let _ = Incoming::new(body, 0).finish(Ok(())).await;
}

/// A JSON object, whatever the request's `Content-Type`: `curl -d` calls everything a form.
pub struct Object<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for Object<T> {
    type Rejection = HttpError;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = Incoming::read_small(request.into_body()).await?;
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii_start();
        require!(text.starts_with(b"{"), BAD_REQUEST, "the body must be a JSON object");
        Json::from_bytes(text).map(|Json(value)| Self(value)).map_err(|refusal| {
            let text = refusal.body_text();
            let cause = text.split_once(": ").map_or(&*text, |(_, cause)| cause);
            // A value that is wrong is named by its path, which says more than its line and column.
            let is_named = matches!(refusal, JsonRejection::JsonDataError(_));
            let short = cause.rsplit_once(" at line ").filter(|_| is_named).map(|(short, _)| short);
            HttpError::new(refusal.status(), short.unwrap_or(cause))
        })
    }
}
