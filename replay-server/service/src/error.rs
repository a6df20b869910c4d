//! Why a request failed, and the answer that says so.

use std::{fmt::Display, io};

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use botscope_api::Problem;

pub type Result<T, E = HttpError> = std::result::Result<T, E>;

/// The content type of every refusal.
pub const PROBLEM: &str = "application/problem+json";

/// SQLITE_FULL, and the failures to write, to sync and to grow the log's index that a quota gives.
const NO_ROOM: [&str; 4] = ["13", "778", "1034", "4874"];

#[derive(Debug, thiserror::Error)]
#[error("{detail}")]
pub struct HttpError {
    pub status: StatusCode,
    pub detail: String,
}

impl HttpError {
    pub fn new(status: StatusCode, detail: impl Display) -> Self {
        Self { status, detail: detail.to_string() }
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }

    pub fn disk_full() -> Self {
        let detail = "the server's disk is full or failing; what it acknowledged is safe, and the rest can be sent again";
        Self::new(StatusCode::INSUFFICIENT_STORAGE, detail)
    }

    /// Something that was sent cannot be used, unless `error` comes from the server's own disk.
    pub fn unusable(error: impl Display) -> Self {
        // The libraries put the system's message into their own, and not all keep its kind.
        let detail = error.to_string();
        match detail.contains("No space left on device") {
            true => Self::disk_full(),
            false => Self::new(StatusCode::UNPROCESSABLE_ENTITY, detail),
        }
    }
}

/// An [`HttpError`] of a status with a formatted message.
macro_rules! http_error {
    ($status:ident, $($message:tt)+) => {
        $crate::error::HttpError::new(axum::http::StatusCode::$status, format!($($message)+))
    };
}

/// Returns an [`HttpError`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($error:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::http_error!($($error)+));
        }
    };
}
pub(crate) use {http_error, require};

impl From<io::Error> for HttpError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                Self::disk_full()
            }
            _ => Self::internal(error),
        }
    }
}

impl From<sqlx::Error> for HttpError {
    fn from(error: sqlx::Error) -> Self {
        match &error {
            sqlx::Error::Database(cause) if cause.code().is_some_and(|code| NO_ROOM.contains(&&*code)) => {
                Self::disk_full()
            }
            sqlx::Error::Database(cause) if cause.is_foreign_key_violation() => {
                http_error!(NOT_FOUND, "the session has just been deleted")
            }
            sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed => {
                http_error!(SERVICE_UNAVAILABLE, "the server is too busy, or stopping; try again")
            }
            _ => Self::internal(error),
        }
    }
}

impl From<serde_json::Error> for HttpError {
    fn from(error: serde_json::Error) -> Self {
        Self::internal(error)
    }
}

impl From<tokio::task::JoinError> for HttpError {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::internal(error)
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        let Self { status, detail } = self;
        if status.is_server_error() {
            tracing::error!(detail);
        }
        let title = status.canonical_reason().unwrap_or_default().to_owned();
        let problem = axum::Json(Problem { status: status.as_u16(), title, detail });
        let challenge =
            (status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (status, challenge, [(header::CONTENT_TYPE, PROBLEM)], problem).into_response()
    }
}
