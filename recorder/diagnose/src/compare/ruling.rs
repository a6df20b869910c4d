#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change {
    Rose,
    Fell,
    None,
    Unclear { runs_to_settle: Option<usize> },
}

/// What was made of a hotspot, and on what grounds.
#[derive(Clone, Debug)]
pub(super) struct Ruling {
    pub change: Change,
    pub grounds: String,
}
