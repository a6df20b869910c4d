//! Where a line of text may be broken.

/// Joins the numbers of each place, such as `(500, 1150, 90)`, with spaces at which no line ends.
pub fn keep_places_whole(text: &str) -> String {
    let is_place = |inside: &str| inside.split(", ").all(|number| number.parse::<f64>().is_ok());
    let keep = |piece: &str| match piece.split_once(')') {
        Some((inside, rest)) if is_place(inside) => format!("{}){rest}", inside.replace(' ', "\u{a0}")),
        _ => piece.to_owned(),
    };
    text.split_inclusive('(').map(keep).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_spaces_inside_a_place_change() {
        let kept = keep_places_whole("at a link (door, shut) (at (500, -11.5, 90)), 3, 4 times (2, 1) (");
        assert_eq!(
            kept.replace('\u{a0}', "_"),
            "at a link (door, shut) (at (500,_-11.5,_90)), 3, 4 times (2,_1) ("
        );
    }
}
