//! Answering with a file, or with the part of it that was asked for.

use std::{ops::Range, path::Path};

use axum::{
    body::Body,
    extract::Request,
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{IntoResponse, Response},
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tower_http::services::ServeFile;

use crate::error::{Result, http_error};

/// A file on disk that never changes. Its type goes by its extension.
pub async fn serve_file(path: &Path, request: Request) -> Result<Response> {
    Ok(ServeFile::new(path).ignore_multi_range_requests(true).try_call(request).await?.into_response())
}

/// `length` bytes that lie elsewhere, or that may be followed by more. `read` gives a range of them.
pub fn ranged(headers: &HeaderMap, length: u64, read: impl FnOnce(Range<u64>) -> Body) -> Response {
    let asked = headers
        .get(header::RANGE)
        .and_then(|it| http_range_header::parse_range_header(it.to_str().ok()?).ok());
    let (status, range) =
        match asked.map(|ranges| ranges.validate(length)).transpose().as_ref().map(Option::as_deref) {
            Ok(Some([one])) if *one.start() < length => {
                (StatusCode::PARTIAL_CONTENT, *one.start()..one.end() + 1)
            }
            Ok(Some([_])) | Err(_) => {
                let error = http_error!(RANGE_NOT_SATISFIABLE, "Range: the file has {length} bytes");
                return ([(header::CONTENT_RANGE, format!("bytes */{length}"))], error).into_response();
            }
            Ok(_) => (StatusCode::OK, 0..length),
        };
    let part = (status == StatusCode::PARTIAL_CONTENT)
        .then(|| [(header::CONTENT_RANGE, format!("bytes {}-{}/{length}", range.start, range.end - 1))]);
    let kind = [(header::CONTENT_TYPE, "application/octet-stream"), (header::ACCEPT_RANGES, "bytes")];
    (status, kind, part, [(header::CONTENT_LENGTH, range.end - range.start)], read(range)).into_response()
}

/// Has a browser save the answer under this name.
pub fn attachment(name: &str) -> [(HeaderName, String); 1] {
    let plain = name.replace(|c: char| !(c.is_ascii_alphanumeric() || ".-".contains(c)), "_");
    let mut value = format!("attachment; filename=\"{plain}\"");
    if plain != name {
        value += &format!("; filename*=UTF-8''{}", utf8_percent_encode(name, NON_ALPHANUMERIC));
    }
    [(header::CONTENT_DISPOSITION, value)]
}
