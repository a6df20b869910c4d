//! NaN and infinity, as each language prints them.

/// The number, if this word is one of those.
pub(crate) fn parse(word: &str) -> Option<f32> {
    let word = word.to_lowercase();
    let unsigned = word.trim_start_matches(['+', '-']);
    let infinity = if word.starts_with('-') { f32::NEG_INFINITY } else { f32::INFINITY };
    // Microsoft's C adds to the word: `-nan(ind)`, and in older releases `-1.#IND00`.
    match unsigned.trim_end_matches('0') {
        "nan" | "nan(ind)" | "nan(snan)" | "1.#ind" | "1.#qnan" | "1.#snan" => Some(f32::NAN),
        "inf" | "infinity" | "∞" | "1.#inf" => Some(infinity),
        // Godot writes these two: the first as text, and `1e99999` in JSON.
        "inf_neg" => Some(f32::NEG_INFINITY),
        _ => word.parse().is_ok_and(f64::is_infinite).then_some(infinity),
    }
}
