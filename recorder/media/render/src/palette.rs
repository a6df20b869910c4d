//! The colours of teams and overlays. They follow Okabe and Ito's set, whose members stay apart
//! under each common kind of colour blindness.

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
