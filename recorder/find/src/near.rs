//! What a misspelt name may have meant.

const MOST_NEAR: usize = 3;
const MOST_LISTED: usize = 40;
/// By Jaro's measure, from 0 to 1.
const LEAST_LIKENESS: f64 = 0.78;

/// As `Did you mean a or b?`, or with none that is near `There are a, b, c`.
pub fn suggest(wanted: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let (wanted, known) = (wanted.to_lowercase(), Vec::from_iter(known));
    let known = Vec::from_iter(known.iter().map(AsRef::as_ref));
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let is_part = wanted.len() > 2 && name.contains(&wanted);
        strsim::jaro(&wanted, &name).max(if is_part { LEAST_LIKENESS } else { 0.0 })
    };
    let mut near = Vec::from_iter(known.iter().copied().filter(|name| likeness(name) >= LEAST_LIKENESS));
    near.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
    near.truncate(MOST_NEAR);
    match known.len() {
        _ if !near.is_empty() => format!("Did you mean {}?", near.join(" or ")),
        0 => "There are none".to_owned(),
        1 => format!("There is only {}", known[0]),
        2..=MOST_LISTED => format!("There are {}", known.join(", ")),
        _ => format!("There are {} and more", known[..MOST_LISTED].join(", ")),
    }
}
