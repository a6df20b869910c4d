use crate::Run;

/// Something of each build.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Both<T> {
    pub before: T,
    pub after: T,
}

impl<T> Both<T> {
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Both<U> {
        Both { before: change(self.before), after: change(self.after) }
    }

    pub fn as_ref(&self) -> Both<&T> {
        Both { before: &self.before, after: &self.after }
    }

    pub fn zip<U>(self, other: Both<U>) -> Both<(T, U)> {
        Both { before: (self.before, other.before), after: (self.after, other.after) }
    }
}

pub(super) type Builds<'a> = Both<&'a [Run]>;
