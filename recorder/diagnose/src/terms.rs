//! Places, lengths and speeds in the game's own terms. Nothing else in the diagnosis knows its coordinates.

use botscope_trace::{BotInfo, Contact, Coordinates, Header, Objective, Region, memory::short_name};
use glam::Vec3;

/// A bot's feet may be this far below the box of the region that it is in.
const BELOW_REGION_METRES: f32 = 0.5;

/// A goal this near an objective that has no radius is that objective.
const OBJECTIVE_METRES: f32 = 1.0;

/// Every region that holds a bot whose feet are at a point.
pub fn regions_at(header: &Header, feet: botscope_trace::Vec3) -> impl Iterator<Item = &Region> {
    let feet = Vec3::from(feet);
    header.regions.iter().filter(move |region| {
        let lowest = Vec3::from(region.min) - Vec3::Y * BELOW_REGION_METRES;
        feet.cmpge(lowest).all() && feet.cmple(region.max.into()).all()
    })
}

#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    header: &'a Header,
    coordinates: Coordinates,
}

impl<'a> Terms<'a> {
    /// A game whose positions are the centres of bodies has them at another height for each size of `bot`.
    pub fn new(header: &'a Header, bot: Option<&BotInfo>) -> Self {
        let coordinates = header.coordinates();
        Self { header, coordinates: bot.map_or(coordinates, |bot| coordinates.for_bot(bot)) }
    }

    /// For a point that is not where a bot's feet are.
    pub fn of_level(self) -> Self {
        Self { coordinates: self.coordinates.for_level(), ..self }
    }

    /// The game's numbers for a point,
    /// without the last digits that converting it there and back has disturbed.
    pub fn numbers(self, point: Vec3) -> Vec<f32> {
        let scale = 10_f64.powi(self.decimals(1e-4) as i32);
        let rounded = |&number: &f32| ((f64::from(number) * scale).round() / scale) as f32 + 0.0;
        self.coordinates.to_game(point.into()).as_slice().iter().map(rounded).collect()
    }

    /// As `(1.0, 0.0, 2.5)`.
    pub fn at(self, point: Vec3) -> String {
        self.coordinates.place(point.into())
    }

    pub fn region(self, feet: Vec3) -> Option<String> {
        let at = |point: Vec3| self.header.region_at(point.into());
        at(feet)
            .or_else(|| at(feet + Vec3::Y * BELOW_REGION_METRES))
            .map(|region| short_name(&region.name).into_owned())
    }

    /// By its region's name, or else its coordinates.
    pub fn place(self, point: Vec3) -> String {
        self.region(point).unwrap_or_else(|| self.at(point))
    }

    /// By both.
    pub fn address(self, point: Vec3) -> String {
        self.region(point).map_or(self.at(point), |region| format!("{region} {}", self.at(point)))
    }

    /// A goal, by the objective that it lies on if there is one.
    pub fn destination(self, goal: Vec3) -> String {
        let holds = |it: &&Objective| goal.distance(it.pos.into()) <= it.radius.unwrap_or(OBJECTIVE_METRES);
        match self.header.objectives.iter().find(holds) {
            Some(objective) => format!("objective {} {}", short_name(&objective.name), self.at(goal)),
            None => self.address(goal),
        }
    }

    /// With as many decimals as tell: `0.26 m`, `3.2 m`, `41 m`, `102 units`.
    pub fn length(self, metres: f32) -> String {
        match metres {
            ..1.0 => self.exact(metres),
            ..10.0 => self.to_nearest(0.1, metres),
            _ => self.to_nearest(1.0, metres),
        }
    }

    /// To a centimetre, for a length that is held against a limit.
    pub fn exact(self, metres: f32) -> String {
        self.to_nearest(0.01, metres)
    }

    /// Whether a length would be written as zero.
    pub fn is_nothing(self, metres: f32) -> bool {
        self.exact(metres) == self.exact(0.0)
    }

    pub fn speed(self, metres_per_second: f32) -> String {
        let is_slow = metres_per_second < 1.0 && !self.is_nothing(metres_per_second);
        self.to_nearest(if is_slow { 0.01 } else { 0.1 }, metres_per_second) + "/s"
    }

    /// As `a high step (step 0.62 m, limit 0.45 m)`, or by the `name` of the collider.
    pub fn obstacle(self, contact: &Contact, name: Option<&str>) -> String {
        let other = format!("an obstacle ({})", contact.kind);
        let (what, measure, bound) = match &*contact.kind {
            "ceiling" => ("a low ceiling", "clearance", "needs"),
            "step" => ("a high step", "step", "limit"),
            "slope" => ("a steep slope", "slope", "limit"),
            "dynamic" => ("a dynamic obstacle", "measured", "limit"),
            "wall" => ("a wall", "measured", "limit"),
            _ => (&*other, "measured", "limit"),
        };
        let what = match (name, &*contact.kind) {
            (Some(name), "ceiling" | "step" | "slope") => format!("{what} of {name}"),
            (name, _) => name.unwrap_or(what).to_owned(),
        };
        let amount = |value: f32| match &*contact.kind {
            "slope" => format!("{:.0}°", value.to_degrees()),
            _ => self.exact(value),
        };
        match (contact.measured.map(amount), contact.limit.map(amount)) {
            (Some(measured), Some(limit)) => format!("{what} ({measure} {measured}, {bound} {limit})"),
            (Some(measured), None) => format!("{what} ({measure} {measured})"),
            _ => what,
        }
    }

    /// `step` is the least difference that shows, in metres.
    fn to_nearest(self, step: f32, metres: f32) -> String {
        let number = metres * self.coordinates.units_per_metre;
        format!("{number:.*} {}", self.decimals(step), self.coordinates.unit.symbol())
    }

    fn decimals(self, step: f32) -> usize {
        (-(step * self.coordinates.units_per_metre).log10()).round().max(0.0) as usize
    }
}
