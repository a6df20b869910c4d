//! Small pieces of messages.

pub use botscope_diagnose::count;

/// Text as one word for a shell.
pub fn quoted(text: &str) -> String {
    // A path or a flag cannot hold a NUL, which is all that could be refused.
    shlex::try_quote(text).unwrap_or_default().into_owned()
}
