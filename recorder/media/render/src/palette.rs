//! The colours of activities, teams and overlays. The last two follow Okabe and Ito's set, whose members stay
//! apart under each common kind of colour blindness.

use botscope_trace::Header;
use egui::Color32;

pub const VERMILION: Color32 = Color32::from_rgb(232, 88, 22);
pub const BLUE: Color32 = Color32::from_rgb(28, 126, 224);
pub const YELLOW: Color32 = Color32::from_rgb(245, 228, 66);
pub const GREEN: Color32 = Color32::from_rgb(0, 176, 128);
pub const PINK: Color32 = Color32::from_rgb(226, 130, 190);
pub const ORANGE: Color32 = Color32::from_rgb(240, 165, 0);
pub const SKY: Color32 = Color32::from_rgb(104, 200, 250);
/// Of what belongs to no team.
pub const NEUTRAL: Color32 = Color32::from_rgb(228, 228, 222);
pub const TEXT: Color32 = Color32::from_rgb(246, 247, 250);
/// Behind text.
pub const PLATE: Color32 = Color32::from_rgba_premultiplied(12, 14, 19, 215);

const TEAMS: [Color32; 7] = [VERMILION, BLUE, YELLOW, GREEN, PINK, ORANGE, SKY];

/// Any two may lie side by side, so they are as far apart as colours to write on can be.
const ACTIVITIES: [[u8; 3]; 12] = [
    [12, 96, 180],
    [192, 108, 12],
    [12, 108, 12],
    [204, 96, 144],
    [12, 144, 156],
    [132, 12, 60],
    [108, 144, 12],
    [84, 48, 144],
    [108, 72, 12],
    [132, 120, 204],
    [12, 84, 96],
    [132, 84, 120],
];
pub(crate) const ACTIVITY_COLOURS: usize = ACTIVITIES.len();
pub(crate) const NO_ACTIVITY: Color32 = Color32::from_rgb(45, 50, 59);

/// The colour with this number, dark enough to write on.
pub(crate) fn activity(number: usize) -> Color32 {
    let [red, green, blue] = ACTIVITIES[number % ACTIVITY_COLOURS];
    Color32::from_rgb(red, green, blue)
}

/// Teams named for a colour get it, and the others take what is left in the order of the roster.
pub fn team(header: &Header, name: Option<&str>) -> Color32 {
    let Some(name) = name else { return ORANGE };
    let named = |name: &str| {
        let names = ["red", "blue", "yellow", "green", "pink", "orange"];
        names.iter().position(|colour| name.eq_ignore_ascii_case(colour)).map(|index| TEAMS[index])
    };
    named(name).unwrap_or_else(|| {
        let mut teams: Vec<&str> = Vec::new();
        for team in header.bots.iter().filter_map(|bot| bot.team.as_deref()) {
            if !teams.contains(&team) {
                teams.push(team);
            }
        }
        let is_free = |colour: &Color32| teams.iter().all(|team| named(team) != Some(*colour));
        let rank = teams.iter().filter(|team| named(team).is_none()).position(|team| *team == name);
        let rank = rank.unwrap_or_else(|| name.bytes().map(usize::from).sum());
        TEAMS.into_iter().filter(is_free).cycle().nth(rank % TEAMS.len()).unwrap_or(NEUTRAL)
    })
}

/// A tint that reads as a thin line or as text on a dark plate.
pub fn lighter(colour: Color32) -> Color32 {
    colour.lerp_to_gamma(Color32::WHITE, 0.35)
}

/// Of a bot that is dead.
pub(crate) fn dead(colour: Color32) -> Color32 {
    colour.lerp_to_gamma(Color32::from_gray(90), 0.6)
}

#[cfg(test)]
mod tests {
    use egui::Rgba;
    use glam::{Vec3, vec3};

    use super::*;

    /// In Oklab, where distance is how different two colours look. From black to white is 1.
    fn as_seen(colour: Color32) -> Vec3 {
        let times = |rows: [[f32; 3]; 3], by: Vec3| Vec3::from(rows.map(|row| Vec3::from(row).dot(by)));
        let light = Rgba::from(colour);
        let to_cones = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]];
        let cones = times(to_cones, vec3(light.r(), light.g(), light.b())).map(f32::cbrt);
        times([[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]], cones)
    }

    #[test]
    fn any_two_activities_are_easy_to_tell_apart() {
        for one in 0..ACTIVITY_COLOURS {
            for other in 0..one {
                let distance = as_seen(activity(one)).distance(as_seen(activity(other)));
                assert!(distance > 0.13, "{one} and {other} are {distance} apart");
            }
        }
    }
}
