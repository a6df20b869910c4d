//! What each column means.

use csv::StringRecord;

use super::cells;
use crate::{
    units::{self, plain},
    vector_text,
};

macro_rules! columns {
    ($($column:ident: $($name:literal)|+,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) enum Column { $($column,)* }

        /// Each column's names in lower case with only letters and digits, the best first.
        const NAMES: &[(Column, &[&str])] = &[$((Column::$column, &[$($name),+]),)*];
    };
}

columns! {
    Frame: "frame" | "tick" | "framenumber" | "frameindex" | "frameno",
    Time: "time" | "seconds" | "t" | "timestamp" | "gametime" | "datetime" | "elapsed" | "elapsedtime" | "simtime" | "unixtime" | "epoch",
    Id: "botid" | "id" | "agentid" | "entityid" | "actorid" | "npcid" | "playerid" | "persid" | "personid" | "pedid"
        | "pedestrianid" | "trackid" | "unitid",
    Name: "bot" | "name" | "botname" | "agent" | "agentname" | "actor" | "actorname" | "entity" | "entityname"
        | "npc" | "pawn" | "character" | "player",
    Team: "team",
    X: "x" | "posx" | "positionx" | "locationx" | "locx",
    Y: "y" | "posy" | "positiony" | "locationy" | "locy",
    Z: "z" | "posz" | "positionz" | "locationz" | "locz",
    VelX: "velx" | "vx" | "velocityx",
    VelY: "vely" | "vy" | "velocityy",
    VelZ: "velz" | "vz" | "velocityz",
    WantX: "wantx",
    WantY: "wanty",
    WantZ: "wantz",
    GoalX: "goalx",
    GoalY: "goaly",
    GoalZ: "goalz",
    GoalRadius: "goalradius",
    Yaw: "yaw",
    Pitch: "pitch",
    Left: "left" | "hasleft" | "despawned",
    Alive: "alive",
    Health: "health",
    OnNavmesh: "onnavmesh",
    Behaviour: "behaviour" | "behavior" | "state",
    Hold: "hold",
    Link: "link",
    Target: "target",
    Contact: "contact",
    ContactBot: "contactbot",
    ContactObject: "contactobject",
    PathStatus: "pathstatus",
    Waypoint: "waypoint",
    Phase: "phase",
    BotHeight: "botheight",
    Coordinates: "botscopecoordinates",
    Pos: "pos" | "position" | "location" | "loc",
    Vel: "vel" | "velocity",
    Want: "want",
    Goal: "goal",
}

/// The columns that hold a whole vector, such as `(1, 0, 2)`, and those that each stands for.
const VECTORS: [(Column, [Column; 3]); 4] = {
    use Column::*;
    [
        (Pos, [X, Y, Z]),
        (Vel, [VelX, VelY, VelZ]),
        (Want, [WantX, WantY, WantZ]),
        (Goal, [GoalX, GoalY, GoalZ]),
    ]
};

/// What a column's unit measures.
#[derive(Clone, Copy)]
pub(super) enum Dimension {
    Length,
    Speed,
    Time,
    Angle,
}

impl Dimension {
    pub fn examples(self) -> &'static str {
        match self {
            Self::Length => "m, cm, ft, px or tiles",
            Self::Speed => "m/s, cm/s, px/s or km/h",
            Self::Time => "s, ms, us, ns or min",
            Self::Angle => "deg or rad",
        }
    }

    fn has(self, unit: &str) -> bool {
        match self {
            Self::Length => units::length(unit).is_some(),
            Self::Speed => units::speed(unit).is_some(),
            Self::Time => units::time(unit).is_some() || units::is_clock(unit),
            Self::Angle => units::is_degrees(unit).is_some(),
        }
    }
}

impl Column {
    fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(_, names)| names.contains(&name)).map(|(column, _)| *column)
    }

    fn dimension(self) -> Option<Dimension> {
        use Column::*;
        match self {
            X | Y | Z | GoalX | GoalY | GoalZ | GoalRadius | BotHeight | Pos | Goal => {
                Some(Dimension::Length)
            }
            VelX | VelY | VelZ | WantX | WantY | WantZ | Vel | Want => Some(Dimension::Speed),
            Time => Some(Dimension::Time),
            Yaw | Pitch => Some(Dimension::Angle),
            _ => None,
        }
    }
}

/// A header cell such as `Pos X (cm)`.
#[derive(Clone)]
pub(super) struct Heading {
    pub index: usize,
    pub written: String,
    name: String,
    /// Empty if it names none.
    pub unit: String,
    /// What brings its numbers from that unit to the table's.
    pub factor: Option<f64>,
    /// Which number of the cell it is, when that holds a whole vector.
    pub axis: Option<usize>,
}

pub(super) struct Columns {
    /// By `Column`.
    found: Vec<Option<Heading>>,
    pub record: StringRecord,
}

impl Columns {
    pub fn of(record: StringRecord) -> Self {
        let headings: Vec<_> =
            record.iter().enumerate().map(|(index, written)| Heading::new(index, written)).collect();
        let find = |names: &[&str]| {
            names.iter().find_map(|name| headings.iter().find(|it| it.name == *name)).cloned()
        };
        let mut found: Vec<_> = NAMES.iter().map(|(_, names)| find(names)).collect();
        // Beside these, `left` is a key or the edge of a box.
        if find(&["right", "top"]).is_some() {
            found[Column::Left as usize].take_if(|heading| heading.name == "left");
        }
        Self { found, record }
    }

    /// If a row gives the columns' units, takes them and says so.
    pub fn take_units(&mut self, row: &StringRecord) -> bool {
        let unit = |heading: &Heading| plain(row.get(heading.index).unwrap_or_default());
        let has = |column, dimension: Dimension| self.get(column).is_some_and(|it| dimension.has(&unit(it)));
        let is_blank = !row.as_slice().contains(char::is_alphanumeric);
        let is_units = is_blank || has(Column::X, Dimension::Length) || has(Column::Time, Dimension::Time);
        if !is_units || *row == self.record {
            return false;
        }
        for heading in self.found.iter_mut().flatten().filter(|heading| !unit(heading).is_empty()) {
            heading.unit = unit(heading);
        }
        true
    }

    /// Makes a column for each axis of the whole vectors, if that is how `first_row` has its position.
    pub fn split_vectors(&mut self, first_row: &StringRecord) {
        let cell = |heading: &Heading| first_row.get(heading.index).unwrap_or_default().trim();
        let position = self.get(Column::Pos).filter(|_| !self.has(Column::X));
        let count = position.and_then(|it| vector_text::split(cell(it))).map_or(0, |axes| axes.len());
        for (whole, axes) in VECTORS {
            let is_vector =
                |it: &Heading| cells::is_missing(cell(it)) || vector_text::split(cell(it)).is_some();
            let Some(heading) = self.found[whole as usize].take().filter(is_vector) else { continue };
            for (axis, column) in axes.into_iter().enumerate().take(count) {
                self.found[column as usize].get_or_insert(Heading { axis: Some(axis), ..heading.clone() });
            }
        }
    }

    /// The columns that name a unit that matters.
    pub fn with_units(&mut self) -> impl Iterator<Item = (Dimension, &mut Heading)> {
        let columns = NAMES.iter().zip(&mut self.found);
        columns.filter_map(|((column, _), it)| {
            column.dimension().zip(it.as_mut().filter(|it| !it.unit.is_empty()))
        })
    }

    pub fn get(&self, column: Column) -> Option<&Heading> {
        self.found[column as usize].as_ref()
    }

    pub fn has(&self, column: Column) -> bool {
        self.get(column).is_some()
    }

    /// Treats the columns at the indices that `is_unused` picks as if the file lacked them.
    pub fn forget(&mut self, is_unused: impl Fn(usize) -> bool) {
        for heading in &mut self.found {
            heading.take_if(|heading| is_unused(heading.index));
        }
    }

    pub fn known(&self) -> usize {
        self.found.iter().flatten().count()
    }

    /// The required columns that are absent.
    pub fn lacking(&self) -> Vec<&'static str> {
        let required: [(&str, &[Column]); 4] = [
            ("frame or time", &[Column::Frame, Column::Time]),
            ("bot", &[Column::Id, Column::Name]),
            ("x", &[Column::X, Column::Pos]),
            ("y", &[Column::Y, Column::Z, Column::Pos]),
        ];
        required
            .into_iter()
            .filter(|(_, any)| !any.iter().any(|&it| self.has(it)))
            .map(|(name, _)| name)
            .collect()
    }

    pub fn unknown(&self) -> impl Iterator<Item = &str> {
        let is_used = |index: usize| self.found.iter().flatten().any(|heading| heading.index == index);
        self.record
            .iter()
            .enumerate()
            .filter(move |(index, name)| !is_used(*index) && !name.trim().is_empty())
            .map(|it| it.1)
    }
}

impl Heading {
    fn new(index: usize, written: &str) -> Self {
        let written = written.trim();
        let (name, unit) = split_unit(written).unwrap_or((written, ""));
        Self {
            index,
            written: written.to_owned(),
            name: plain(name),
            unit: plain(unit),
            factor: None,
            axis: None,
        }
    }
}

/// Anything after a bracket or a slash is a unit. After another break, as in `time_ns` or `timeMs`,
/// only a unit that suits the column is.
fn split_unit(written: &str) -> Option<(&str, &str)> {
    if Column::named(&plain(written)).is_some() {
        return None;
    }
    let breaks =
        |is_break: fn(char) -> bool| written.match_indices(is_break).map(|(at, _)| written.split_at(at));
    let column = |name: &str| Column::named(&plain(name));
    let suits = |&(name, unit): &(&str, &str)| {
        column(name).and_then(Column::dimension).is_some_and(|dimension| dimension.has(&plain(unit)))
    };
    let marked = breaks(|c| matches!(c, '(' | '[' | '/')).find(|(name, _)| column(name).is_some());
    let worded = || [" in ", "_in_"].into_iter().find_map(|word| written.split_once(word)).filter(suits);
    marked.or_else(worded).or_else(|| breaks(|c| !c.is_ascii_lowercase()).find(suits))
}
