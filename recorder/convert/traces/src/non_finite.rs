//! NaN and infinity: as each language prints them, and in lists of points.

use std::sync::Arc;

use botscope_trace::{NonFinite, Update, Vec3};

/// Deals with the lists in which dropping one point would change what the others mean, and names them.
///
/// A path's point gives way to its neighbour, so that `waypoint` still counts rightly. A shape is left out.
pub(crate) fn mend_lists(update: &mut Update) -> Vec<NonFinite> {
    let is_finite = |point: &Vec3| point.iter().all(|axis| axis.is_finite());
    let mut found = Vec::new();
    for bot in &mut update.bots {
        let Some(path) = bot.path.get_mut().filter(|path| !path.points.iter().all(is_finite)) else {
            continue;
        };
        let Some(mut next) = path.points.iter().copied().rfind(is_finite) else { continue };
        for point in Arc::make_mut(path).points.iter_mut().rev() {
            next = Some(*point).filter(is_finite).unwrap_or(next);
            *point = next;
        }
        found.push(NonFinite { bot: Some(bot.id), field: PATH_POINT });
    }
    if update.shapes.extract_if(.., |shape| !shape.points.iter().all(is_finite)).count() > 0 {
        found.push(NonFinite { bot: None, field: "shapes" });
    }
    found
}

pub(crate) const PATH_POINT: &str = "path.points";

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
