//! Small pieces of messages.

pub use botscope_diagnose::count;
pub use botscope_platform::quoted;

/// A length of time that the user has typed, such as `90` or `1:30`.
pub fn duration(text: &str) -> Result<std::time::Duration, String> {
    let seconds = botscope_edit::parse_time(text).map_err(|error| error.to_string())?;
    std::time::Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string())
}
