//! Small pieces of messages.

/// Such as `1 room` or `2 rooms`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
