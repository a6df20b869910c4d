//! Small pieces of messages.

pub use botscope_diagnose::count;

/// Text as one word for a shell.
pub fn quoted(text: &str) -> String {
    // A path or a flag cannot hold a NUL, which is all that could be refused.
    shlex::try_quote(text).unwrap_or_default().into_owned()
}

/// A length of time that the user has typed, such as `90` or `1:30`.
pub fn duration(text: &str) -> Result<std::time::Duration, String> {
    let seconds = botscope_edit::parse_time(text).map_err(|error| error.to_string())?;
    std::time::Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string())
}
