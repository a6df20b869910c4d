use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value that a game may not report at all, which differs from reporting that there is none.
///
/// ```
/// use botscope_trace::{Bot, Field};
///
/// fn describe_goal(bot: &Bot) -> String {
///     match bot.state.goal {
///         Field::Unknown => "the game does not record goals".to_owned(),
///         Field::Empty => "it has nowhere to go".to_owned(),
///         Field::Set(goal) => format!("it heads for {goal:?}"),
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Field<T> {
    /// Never written.
    #[default]
    Unknown,
    /// Known to be none: `null` in trace lines.
    Empty,
    /// Known.
    Set(T),
}

impl<T> Field<T> {
    /// The value, if there is one.
    pub fn get(&self) -> Option<&T> {
        match self {
            Self::Set(value) => Some(value),
            Self::Unknown | Self::Empty => None,
        }
    }

    /// The value to change in place, if there is one.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        match self {
            Self::Set(value) => Some(value),
            Self::Unknown | Self::Empty => None,
        }
    }

    /// Whether the game never wrote this.
    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }

    /// Whether the game said that there is none.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// Takes the value out, leaving `Unknown`. An `Empty` field stays as it is.
    pub(crate) fn take(&mut self) -> Option<T> {
        match std::mem::take(self) {
            Self::Set(value) => Some(value),
            other => {
                *self = other;
                None
            }
        }
    }

    /// The value to add to, which is `first` if there is none yet.
    pub(crate) fn get_or_insert(&mut self, first: T) -> &mut T {
        if self.get().is_none() {
            *self = Self::Set(first);
        }
        self.get_mut().expect("the field was just set")
    }

    pub(crate) fn get_or_default(&mut self) -> &mut T
    where
        T: Default,
    {
        self.get_or_insert(T::default())
    }

    /// Applies a change to a held field.
    pub(crate) fn hold(&mut self, change: Self) {
        if !change.is_unknown() {
            *self = change;
        }
    }

    /// The change that turns `before` into this.
    pub(crate) fn since(&self, before: &Self) -> Self
    where
        T: Clone + PartialEq,
    {
        if self == before { Self::Unknown } else { self.clone() }
    }
}

impl<T: Copy> Field<T> {
    /// A copy of the value, if there is one.
    pub fn value(&self) -> Option<T> {
        self.get().copied()
    }
}

impl<T> From<Option<T>> for Field<T> {
    fn from(known: Option<T>) -> Self {
        known.map_or(Self::Empty, Self::Set)
    }
}

impl<T: Serialize> Serialize for Field<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Field<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::deserialize(deserializer).map(Self::from)
    }
}
