use botscope_store::Location;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Session,
    Recording,
    Video,
    Table,
    Folder,
}

pub struct Item {
    pub kind: Kind,
    pub name: String,
    /// How many there are of each cause, where that is known.
    pub incidents: String,
    pub detail: String,
    pub location: Location,
}

#[derive(Default)]
pub struct Listing {
    pub items: Vec<Item>,
    /// There are more, which a narrower filter would show.
    pub is_cut_short: bool,
}

/// From RFC 3339.
pub fn to_the_minute(date: &str) -> String {
    date.get(..16).unwrap_or(date).replace('T', " ")
}
