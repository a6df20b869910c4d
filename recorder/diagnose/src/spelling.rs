//! How reports write times, places and lists.

use botscope_trace::Header;
use glam::Vec3;

/// Seconds as `1:23.4`, or `1:01:23.4`.
pub fn clock(seconds: f64) -> String {
    let tenths = (seconds.max(0.0) * 10.0).round() as u64;
    let (hours, minutes, rest) = (tenths / 36_000, tenths / 600 % 60, tenths % 600);
    match hours {
        0 => format!("{minutes}:{:02}.{}", rest / 10, rest % 10),
        _ => format!("{hours}:{minutes:02}:{:02}.{}", rest / 10, rest % 10),
    }
}

/// A position as `(1.0, 0.0, 2.5)`.
pub fn coordinates(point: [f32; 3]) -> String {
    // Adding zero turns the -0.0 of a rounded small negative into 0.0.
    let [x, y, z] = point.map(|axis| (axis * 10.0).round() / 10.0 + 0.0);
    format!("({x:.1}, {y:.1}, {z:.1})")
}

/// A length of time as `45 s`, `2 min 5 s` or `1 h 20 min`.
pub fn duration(seconds: f64) -> String {
    let seconds = seconds.max(0.0).round() as u64;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, 0, seconds) => format!("{seconds} s"),
        (0, minutes, 0) => format!("{minutes} min"),
        (0, minutes, seconds) => format!("{minutes} min {seconds} s"),
        (hours, minutes, _) => format!("{hours} h {minutes} min"),
    }
}

/// A length with as many decimals as tell: `0.26 m`, `3.2 m`, `41 m`.
pub(crate) fn metres(metres: f32) -> String {
    match metres {
        ..1.0 => format!("{metres:.2} m"),
        ..10.0 => format!("{metres:.1} m"),
        _ => format!("{metres:.0} m"),
    }
}

/// As `1 bot` or `2 bots`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// As `once`, `twice` or `3 times`.
pub(crate) fn times(number: usize) -> String {
    match number {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{number} times"),
    }
}

/// The named region at a bot's feet, which may be a little below the region's box.
pub(crate) fn region(header: &Header, feet: Vec3) -> Option<String> {
    let found = header.region_at(feet.into()).or_else(|| header.region_at((feet + Vec3::Y * 0.5).into()));
    found.map(|region| region.name.to_string())
}

/// A point by its region's name, or else its coordinates.
pub(crate) fn place(header: &Header, point: Vec3) -> String {
    region(header, point).unwrap_or_else(|| coordinates(point.into()))
}

/// A goal by the objective that it lies on, or else by its region and coordinates.
pub(crate) fn destination(header: &Header, goal: Vec3) -> String {
    let reach = |objective: &botscope_trace::Objective| objective.radius.unwrap_or(1.0);
    let objective = header.objectives.iter().find(|it| goal.distance(it.pos.into()) <= reach(it));
    let at = coordinates(goal.into());
    match (objective, region(header, goal)) {
        (Some(objective), _) => format!("objective {} {at}", objective.name),
        (None, Some(region)) => format!("{region} {at}"),
        (None, None) => at,
    }
}

/// As `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// The last name of a branch: `Chase` of `Combat/Chase`.
pub(crate) fn leaf(branch: &str) -> &str {
    branch.rsplit('/').next().unwrap_or(branch)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_round_before_they_are_split() {
        assert_eq!([59.96, 83.44, 3683.4].map(clock), ["1:00.0", "1:23.4", "1:01:23.4"]);
    }

    #[test]
    fn a_small_negative_coordinate_has_no_sign() {
        assert_eq!(coordinates([-0.01, 1.26, -3.0]), "(0.0, 1.3, -3.0)");
    }
}
