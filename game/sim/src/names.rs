//! Choosing an AI or a fault by its name.

/// A name that is not an AI's or a fault's.
#[derive(Debug, thiserror::Error)]
#[error("there is no {kind} named {name:?}; choose from {choices}")]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    choices: String,
}

pub(crate) fn find_by_name<T: Copy>(
    kind: &'static str,
    name: &str,
    all: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    all.iter().copied().find(|&each| name_of(each) == name).ok_or_else(|| {
        let choices = Vec::from_iter(all.iter().copied().map(name_of)).join(", ");
        UnknownName { kind, name: name.into(), choices }
    })
}
