use std::fmt::Display;

/// The line is left to the thorough reader, which mends it or says what is wrong.
#[derive(Debug, thiserror::Error)]
#[error("the line is not in a usual form")]
pub(super) struct Unusual;

impl serde::de::Error for Unusual {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}
