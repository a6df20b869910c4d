use botscope_diagnose::{Comparison, Run, Survey, compare, method};

/// Some runs, held against another build's.
pub struct Compared {
    pub before: Survey,
    pub method: String,
    pub hotspots: Vec<Comparison>,
}

impl Compared {
    pub(super) fn new(before: Vec<Run>, after: &[Run]) -> Self {
        Self {
            method: method(&before, after),
            hotspots: compare(&before, after),
            before: Survey::new(before),
        }
    }
}
