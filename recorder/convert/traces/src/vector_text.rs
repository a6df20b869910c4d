//! A vector as engines print it: `(1, 0, 2)`, `<1, 0, 2>` or `X=1 Y=0 Z=2`.

/// Its two to four numbers, each still as text.
pub(crate) fn split(text: &str) -> Option<Vec<&str>> {
    let text = text.trim();
    let bracketed =
        text.strip_prefix(['(', '[', '<', '{']).and_then(|it| it.strip_suffix([')', ']', '>', '}']));
    let inside = bracketed.or(text.starts_with(['X', 'x']).then_some(text))?;
    // Where a space follows the commas between numbers, any other comma is a decimal one.
    let separator = [";", ", ", ",", " "].into_iter().find(|it| inside.contains(it))?;
    let parts = inside.split(separator).map(str::trim).filter(|part| separator != " " || !part.is_empty());
    let mut numbers = Vec::new();
    for (index, part) in parts.enumerate() {
        let axis = ["x", "y", "z", "w"].get(index)?;
        numbers.push(match part.split_once(['=', ':']) {
            Some((name, number)) if name.trim_matches('"').eq_ignore_ascii_case(axis) => number.trim(),
            None if bracketed.is_some() => part,
            _ => return None,
        });
    }
    Some(numbers).filter(|numbers| numbers.len() >= 2)
}
