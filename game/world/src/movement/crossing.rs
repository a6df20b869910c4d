//! The walk test: may a body cross from one cell into the next? Moving and baking both ask here.

use std::fmt;

use crate::Body;
use crate::grid::Floor;

/// What refused a move, with the measurement and the body's limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// Something solid from the feet to the head.
    Wall,
    /// The end of the level.
    Edge,
    /// A floor too high to step onto. Metres.
    Step { rise: f32, limit: f32 },
    /// A floor too steep to walk up. Degrees.
    Slope { degrees: f32, limit: f32 },
    /// A gap too low to fit through. Metres.
    Ceiling { clearance: f32, height: f32 },
}

impl Obstacle {
    /// The contact kind that a trace uses for it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Wall | Self::Edge => "wall",
            Self::Step { .. } => "step",
            Self::Slope { .. } => "slope",
            Self::Ceiling { .. } => "ceiling",
        }
    }

    /// The measurement and the limit that it broke, if it has them.
    pub fn numbers(&self) -> Option<(f32, f32)> {
        match *self {
            Self::Wall | Self::Edge => None,
            Self::Step { rise, limit } => Some((rise, limit)),
            Self::Slope { degrees, limit } => Some((degrees, limit)),
            Self::Ceiling { clearance, height } => Some((clearance, height)),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Wall => write!(f, "wall"),
            Self::Edge => write!(f, "edge of the level"),
            Self::Step { rise, limit } => write!(f, "step {rise:.2} m, limit {limit:.2} m"),
            Self::Slope { degrees, limit } => write!(f, "slope {degrees:.0}°, limit {limit:.0}°"),
            Self::Ceiling { clearance, height } => {
                write!(f, "clearance {clearance:.2} m, height {height:.2} m")
            }
        }
    }
}

/// Forgives rounding, in metres: a step of exactly the limit is allowed.
pub(crate) const ROUNDING: f32 = 1e-3;

/// Where a body is within one cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Footing {
    pub feet: f32,
    pub ceiling: f32,
}

impl Footing {
    pub fn on(floor: &Floor) -> Self {
        Self { feet: floor.level, ceiling: floor.ceiling }
    }

    /// The footing after crossing to `floor`. Past a ledge the feet have not fallen yet.
    #[inline]
    pub fn onto(self, floor: &Floor, body: &Body) -> Self {
        let is_ledge = floor.level < self.feet - body.max_step - ROUNDING;
        Self { feet: if is_ledge { self.feet } else { floor.level }, ceiling: floor.ceiling }
    }
}

/// Picks the floor that a body `height` tall reaches among those of the cell ahead.
#[inline]
pub(crate) fn cross(body: &Body, height: f32, from: Footing, ahead: &[Floor]) -> Result<usize, Obstacle> {
    let knee = from.feet + body.max_step + ROUNDING;
    let below = ahead.iter().take_while(|floor| floor.level <= knee).count();
    let Some(floor) = ahead[..below].last().filter(|floor| floor.ceiling > knee) else {
        return Err(match ahead.get(below) {
            Some(floor) if floor.level - from.feet < body.height => {
                Obstacle::Step { rise: floor.level - from.feet, limit: body.max_step }
            }
            None if ahead.is_empty() => Obstacle::Edge,
            _ => Obstacle::Wall,
        });
    };
    let clearance = floor.ceiling.min(from.ceiling) - floor.level.max(from.feet);
    if clearance < height - ROUNDING {
        return Err(Obstacle::Ceiling { clearance, height });
    }
    if floor.level > from.feet && floor.is_steeper_than(body.max_gradient) {
        let degrees = |gradient: f32| libm::atanf(gradient).to_degrees();
        return Err(Obstacle::Slope {
            degrees: degrees(floor.gradient.length()),
            limit: degrees(body.max_gradient),
        });
    }
    Ok(below - 1)
}
