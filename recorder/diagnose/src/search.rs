//! Finding "the stairs, about four minutes in".

use botscope_trace::{Coordinates, Header};
use glam::Vec3;

use crate::{Incident, spelling};

/// An incident this many metres from a place is near it.
const NEAR_METRES: f32 = 5.0;

/// What a user remembers of an incident. Seconds count from the first frame.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub bot: Option<String>,
    pub cause: Option<String>,
    pub from: Option<f64>,
    pub to: Option<f64>,
    pub near: Option<Place>,
    /// Those in which to say how far off a miss is.
    pub coordinates: Coordinates,
}

/// A place in a level, as a user gives it.
#[derive(Clone, Debug)]
pub enum Place {
    /// Each as its lowest and highest corner.
    Boxes(Vec<[Vec3; 2]>),
    /// Words of a region's name, when the level is not at hand.
    Words(String),
}

/// How an incident fails to match.
#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    /// Smaller is nearer. A minute, twenty metres and another bot each count about one.
    pub distance: f64,
    pub how: String,
}

impl Place {
    /// Reads `x,y,z` or `x,z`. Anything else is part of a name.
    pub fn named(text: &str) -> Self {
        Self::around(text, Coordinates::default()).unwrap_or_else(|_| Self::Words(text.trim().to_lowercase()))
    }

    /// Reads a point in the game's own numbers, as its editor shows or copies them. Two numbers are a
    /// spot on the map, at any height.
    pub fn around(text: &str, coordinates: Coordinates) -> Result<Self, String> {
        let point = |numbers: [f32; 3]| coordinates.from_game(&numbers).map(Vec3::from);
        let corners = match numbers_in(text).as_deref() {
            Some(&[x, y, z]) if !coordinates.is_flat() => point([x, y, z]).map(|point| [point; 2]),
            Some(&[a, b] | &[a, b, _]) => point(if coordinates.z_up { [a, b, 0.0] } else { [a, 0.0, b] })
                .map(|spot| [spot.with_y(f32::MIN), spot.with_y(f32::MAX)]),
            _ => None,
        };
        corners
            .map(|corners| Self::Boxes(vec![corners]))
            .ok_or(format!("{text:?} is no place: give x,y,z or x,y"))
    }

    /// As [`named`](Self::named), with a name looked up among a level's regions and objectives.
    pub fn find(text: &str, header: &Header) -> Result<Self, String> {
        let wanted = match Self::named(text) {
            Self::Words(wanted) => wanted,
            point => return Ok(point),
        };
        let regions = header.regions.iter().map(|it| (&it.name, [it.min.into(), it.max.into()]));
        let named: Vec<_> =
            regions.chain(header.objectives.iter().map(|it| (&it.name, [it.pos.into(); 2]))).collect();
        let is_exact = named.iter().any(|(name, _)| name.to_lowercase() == wanted);
        let is_match =
            |name: &str| if is_exact { name.to_lowercase() == wanted } else { has_words(name, &wanted) };
        let boxes: Vec<_> =
            named.iter().filter(|(name, _)| is_match(name)).map(|(_, corners)| *corners).collect();

        let mut names: Vec<_> = named.iter().map(|(name, _)| name).collect();
        names.dedup();
        match () {
            () if !boxes.is_empty() => Ok(Self::Boxes(boxes)),
            () if names.is_empty() => {
                Err(format!("no place is called {text:?}, and this level names none; give x,y,z"))
            }
            () => Err(format!("no place is called {text:?}; give x,y,z or one of {}", spelling::list(names))),
        }
    }

    /// How far off an incident is, and that in words, unless it is here.
    fn miss(&self, incident: &Incident, coordinates: Coordinates) -> Option<(f64, String)> {
        match self {
            Self::Boxes(boxes) => {
                let point = Vec3::from(incident.position);
                let away = boxes
                    .iter()
                    .map(|&[low, high]| point.max(low).min(high).distance(point))
                    .fold(f32::MAX, f32::min);
                (away > NEAR_METRES)
                    .then(|| (f64::from(away) / 20.0, format!("{} away", coordinates.length(away))))
            }
            Self::Words(wanted) => {
                let is_here = incident.region.as_ref().is_some_and(|region| has_words(region, wanted));
                (!is_here).then(|| (1.0, "another place".to_owned()))
            }
        }
    }
}

/// Reads `1,2,3`, `1 2 3`, Godot's `Vector3(1, 2, 3)` and Unreal's `(X=1,Y=2,Z=3)`.
fn numbers_in(text: &str) -> Option<Vec<f32>> {
    let text = text.trim();
    let inside = text.split_once(['(', '[']).map_or(text, |(_, rest)| rest.trim_end_matches([')', ']']));
    let words = inside.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty());
    let number = |word: &str| word.rsplit('=').next()?.parse().ok().filter(|number: &f32| number.is_finite());
    words.map(number).collect()
}

fn has_words(name: &str, wanted: &str) -> bool {
    wanted.split_whitespace().all(|word| word == "the" || name.to_lowercase().contains(word))
}

impl Search {
    /// `None` for an incident that matches.
    pub fn miss(&self, incident: &Incident) -> Option<Miss> {
        let mut misses = Vec::new();
        let is_theirs =
            |bot: &String| bot.eq_ignore_ascii_case(&incident.bot) || *bot == incident.bot_id.to_string();
        if self.bot.as_ref().is_some_and(|bot| !is_theirs(bot)) {
            misses.push((1.0, "another bot".to_owned()));
        }
        if self.cause.as_ref().is_some_and(|cause| *cause != incident.cause) {
            misses.push((1.0, "another cause".to_owned()));
        }
        if let Some(early) = self.from.map(|from| from - incident.end_seconds).filter(|&early| early > 0.0) {
            misses.push((early / 60.0, format!("{early:.0} s earlier")));
        }
        if let Some(late) = self.to.map(|to| incident.start_seconds - to).filter(|&late| late > 0.0) {
            misses.push((late / 60.0, format!("{late:.0} s later")));
        }
        misses.extend(self.near.as_ref().and_then(|place| place.miss(incident, self.coordinates)));
        let distance = misses.iter().map(|miss| miss.0).reduce(|a, b| a + b)?;
        Some(Miss { distance, how: spelling::list(misses.into_iter().map(|miss| miss.1)) })
    }
}
