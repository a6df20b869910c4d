use std::f32::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use super::{BotInfo, Vec3};

/// The axes and units that a recording came in.
///
/// Everything in a recording is right-handed metres with y up, and radians. This is the way back to
/// the numbers that the game's own editor shows.
///
/// ```
/// use botscope_trace::{Coordinates, Unit};
///
/// let mut game = Coordinates::default();
/// game.z_up = true;
/// game.units_per_metre = 100.0;
/// game.unit = Unit::Centimetres;
/// assert_eq!(game.place([1.0, 0.5, -2.0]), "(100, 200, 50)");
/// assert_eq!(game.length(3.2), "320 cm");
/// assert_eq!(game.from_game(&[100.0, 200.0, 50.0]), Some([1.0, 0.5, -2.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Coordinates {
    /// The game's (x, y, z) is our (x, z, -y).
    pub z_up: bool,
    /// Our z is mirrored as well, and yaw turns clockwise when seen from above.
    pub left_handed: bool,
    /// A place is two numbers, x and y. Such a world has z up, and is left-handed when y grows down
    /// the screen.
    pub flat: bool,
    /// How many of the game's units make a metre.
    pub units_per_metre: f32,
    /// What those units are called.
    pub unit: Unit,
    /// How far the game's position of a bot is above its feet, in metres.
    pub origin_height: f32,
    /// That position is the body's centre, so `origin_height` is that of the usual bot only.
    pub centred: bool,
    /// The game's angles are degrees.
    pub degrees: bool,
    /// Our yaw when the game's is 0, in radians.
    pub yaw_zero: f32,
    /// The game's pitch is positive downwards.
    pub pitch_down: bool,
}

/// What a game calls its unit of length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unit {
    /// `m`
    Metres,
    /// `cm`
    Centimetres,
    /// `mm`
    Millimetres,
    /// `ft`
    Feet,
    /// `px`
    Pixels,
    /// `tiles`
    Tiles,
    /// Any other.
    #[serde(other)]
    Units,
}

impl Unit {
    /// The word that follows a number.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Metres => "m",
            Self::Centimetres => "cm",
            Self::Millimetres => "mm",
            Self::Feet => "ft",
            Self::Pixels => "px",
            Self::Tiles => "tiles",
            Self::Units => "units",
        }
    }
}

/// A place in the game's own numbers: two in a flat world, else three. It serialises as a list.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum GamePoint {
    /// x and y.
    Flat([f32; 2]),
    /// x, y and z.
    Solid(Vec3),
}

impl GamePoint {
    /// Its numbers.
    pub fn as_slice(&self) -> &[f32] {
        match self {
            Self::Flat(numbers) => numbers,
            Self::Solid(numbers) => numbers,
        }
    }
}

impl Default for Coordinates {
    fn default() -> Self {
        Self {
            z_up: false,
            left_handed: false,
            flat: false,
            units_per_metre: 1.0,
            unit: Unit::Metres,
            origin_height: 0.0,
            centred: false,
            degrees: false,
            yaw_zero: 0.0,
            pitch_down: false,
        }
    }
}

impl Coordinates {
    /// Whether a place is two numbers.
    pub fn is_flat(&self) -> bool {
        self.flat
    }

    /// The same, exact for one bot when bodies are centred and differ in height.
    pub fn for_bot(self, bot: &BotInfo) -> Self {
        if self.centred { Self { origin_height: bot.height() / 2.0, ..self } } else { self }
    }

    /// The same for points of the level and for props, which have no feet to stand on.
    pub fn for_level(self) -> Self {
        Self { origin_height: 0.0, centred: false, ..self }
    }

    /// The game's position of a bot whose feet are at `point`.
    pub fn to_game(&self, [x, y, z]: Vec3) -> GamePoint {
        let turned = self.direction_to_game([x, y + self.origin_height, z]);
        let [x, y, z] = turned.map(|axis| axis * self.units_per_metre);
        if self.flat { GamePoint::Flat([x, y]) } else { GamePoint::Solid([x, y, z]) }
    }

    /// The reverse of [`to_game`](Self::to_game). It takes three numbers, or in a flat world two.
    pub fn from_game(&self, numbers: &[f32]) -> Option<Vec3> {
        let point = match *numbers {
            [x, y] if self.flat => [x, y, 0.0],
            [x, y, z] => [x, y, z],
            _ => return None,
        };
        let [x, y, z] = self.direction_from_game(point).map(|axis| axis / self.units_per_metre);
        Some([x, y - self.origin_height, z])
    }

    /// A direction in the game's axes, with its length unchanged.
    pub fn direction_to_game(&self, [x, up, back]: Vec3) -> Vec3 {
        let back = self.mirror(back);
        if self.z_up { [x, 0.0 - back, up] } else { [x, up, back] }
    }

    /// The reverse of [`direction_to_game`](Self::direction_to_game).
    pub fn direction_from_game(&self, [x, y, z]: Vec3) -> Vec3 {
        let (up, back) = if self.z_up { (z, 0.0 - y) } else { (y, z) };
        [x, up, self.mirror(back)]
    }

    /// A bot's yaw as the game has it.
    pub fn yaw_to_game(&self, yaw: f32) -> f32 {
        self.angle_to_game(self.mirror(yaw - self.yaw_zero))
    }

    /// The reverse of [`yaw_to_game`](Self::yaw_to_game).
    pub fn yaw_from_game(&self, yaw: f32) -> f32 {
        self.yaw_zero + self.mirror(self.angle_from_game(yaw))
    }

    /// A bot's pitch as the game has it.
    pub fn pitch_to_game(&self, pitch: f32) -> f32 {
        self.angle_to_game(if self.pitch_down { 0.0 - pitch } else { pitch })
    }

    /// The reverse of [`pitch_to_game`](Self::pitch_to_game). Engines write 30 degrees below zero as
    /// 330, which comes back as -30.
    pub fn pitch_from_game(&self, pitch: f32) -> f32 {
        let pitch = self.angle_from_game(pitch);
        let pitch = if (PI..=TAU).contains(&pitch) { pitch - TAU } else { pitch };
        if self.pitch_down { 0.0 - pitch } else { pitch }
    }

    /// A place for people, to about a tenth of a metre: `(-1790, 9, -16)`.
    pub fn place(&self, point: Vec3) -> String {
        let point = self.to_game(point);
        let numbers: Vec<_> = point.as_slice().iter().map(|&axis| rounded(axis, self.decimals())).collect();
        format!("({})", numbers.join(", "))
    }

    /// A length for people: `3.2 m`, `0.45 m`, `102 units`.
    pub fn length(&self, metres: f32) -> String {
        let length = metres * self.units_per_metre;
        let is_small = length != 0.0 && length.abs() < 0.995;
        format!("{} {}", rounded(length, self.decimals() + usize::from(is_small)), self.unit.symbol())
    }

    /// A speed for people: `3.2 m/s`.
    pub fn speed(&self, metres_per_second: f32) -> String {
        self.length(metres_per_second) + "/s"
    }

    fn decimals(&self) -> usize {
        (10.0 / self.units_per_metre).log10().ceil().clamp(0.0, 8.0) as usize
    }

    /// Subtracts, since negating would turn 0 into -0.
    fn mirror(&self, number: f32) -> f32 {
        if self.left_handed { 0.0 - number } else { number }
    }

    fn angle_to_game(&self, radians: f32) -> f32 {
        if self.degrees { radians.to_degrees() } else { radians }
    }

    fn angle_from_game(&self, angle: f32) -> f32 {
        if self.degrees { angle.to_radians() } else { angle }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        if !(1e-6..=1e6).contains(&self.units_per_metre) {
            return Err(format!("\"units_per_metre\" is {}; it must be above 0", self.units_per_metre));
        }
        if !(self.origin_height.is_finite() && self.yaw_zero.is_finite()) {
            return Err("its \"coordinates\" have a number that is not finite".into());
        }
        Ok(())
    }
}

fn rounded(number: f32, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    match text.strip_prefix('-') {
        Some(zero) if zero.bytes().all(|digit| matches!(digit, b'0' | b'.')) => zero.to_owned(),
        _ => text,
    }
}
