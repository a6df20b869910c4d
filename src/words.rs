//! Small pieces of messages.

/// As `1 incident` or `2 incidents`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Text as one word for a shell.
pub fn quoted(text: &str) -> String {
    // A path or a flag cannot hold a NUL, which is all that could be refused.
    shlex::try_quote(text).unwrap_or_default().into_owned()
}
