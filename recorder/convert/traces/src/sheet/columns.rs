//! What each column means.

use csv::StringRecord;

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
    Time: "time" | "seconds" | "t" | "timestamp" | "gametime",
    Id: "botid" | "id" | "agentid" | "entityid" | "actorid" | "npcid" | "playerid",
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
}

/// A header cell such as `Pos X (cm)`.
#[derive(Clone)]
pub(super) struct Heading {
    pub index: usize,
    pub written: String,
    name: String,
    pub unit: String,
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
        Self { found: NAMES.iter().map(|(_, names)| find(names)).collect(), record }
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
        let required: [(&str, &[Column]); 5] = [
            ("frame or time", &[Column::Frame, Column::Time]),
            ("bot", &[Column::Id, Column::Name]),
            ("x", &[Column::X]),
            ("y", &[Column::Y]),
            ("z", &[Column::Z]),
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
        let plain =
            |text: &str| text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase();
        let is_unit = |(_, unit): &(&str, &str)| {
            ["m", "cm", "mm", "s", "ms", "deg", "rad"].contains(&plain(unit).as_str())
        };
        let split = written.split_once(['(', '[']).or(written.trim().rsplit_once(['_', ' ']).filter(is_unit));
        let (name, unit) = split.unwrap_or((written, ""));
        Self {
            index,
            written: written.trim().to_owned(),
            name: plain(name),
            unit: plain(&unit.replace('°', "deg")),
        }
    }
}
