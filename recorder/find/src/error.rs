use crate::{Found, found::MOST_SPANS};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The condition cannot be read, or does not suit the values that it met.
    #[error("{0}")]
    Condition(String),
    /// The recording never has something that the condition names. `found` is what held without it.
    #[error("{lack}")]
    Unrecorded { lack: String, found: Found },
    #[error("it holds in over {MOST_SPANS} spans; narrow it, or ask for those that last longer")]
    TooMany,
    #[error("the search was stopped")]
    Stopped,
    #[error(transparent)]
    Trace(#[from] botscope_trace::Error),
}

/// Returns an [`Error::Condition`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)+) => { return Err($crate::Error::Condition(format!($($message)+))) };
}
pub(crate) use refuse;
