//! Guessing each number of a column from those before it and from a related column.
//!
//! Only the four basic IEEE operations are used, so every machine guesses alike.

/// How a column is predicted. Its discriminant is stored in front of the column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Predictor {
    /// The value before.
    Constant,
    /// The line through the two before.
    Linear,
    /// The parabola through the three before.
    Quadratic,
    /// The related column's value: a velocity that is the one wanted.
    Related,
    /// The value before, moved as far as the related column moved.
    Alongside,
    /// The value before plus the related column times the time step: a position from its velocity.
    Integral,
    /// The related column's rate of change: a velocity from its positions.
    Derivative,
    /// The value before, drawn towards the related column as much as last time: a velocity that
    /// eases towards the one wanted.
    Easing,
}

/// A column that is already known, with a value for each row of the one being coded.
#[derive(Clone, Copy)]
pub(super) struct Related<'a> {
    pub values: &'a [f32],
    /// Seconds between rows.
    pub step: f32,
}

impl Predictor {
    pub const ALL: [Self; 8] = [
        Self::Constant,
        Self::Linear,
        Self::Quadratic,
        Self::Related,
        Self::Alongside,
        Self::Integral,
        Self::Derivative,
        Self::Easing,
    ];

    /// Those that need no related column.
    pub const ALONE: [Self; 3] = [Self::Constant, Self::Linear, Self::Quadratic];

    /// Replaces `guesses` with the guess for each row of a column that is known.
    pub fn guess_all(self, values: &[f32], related: Option<Related<'_>>, guesses: &mut Vec<f32>) {
        guesses.clear();
        guesses.extend((0..values.len().min(3)).map(|row| self.guess(&values[..row], related)));
        let Related { values: others, step } = related.unwrap_or(Related { values, step: 0.0 });
        let windows = values.windows(4).zip(others.windows(4));
        // A loop for each predictor, over rows that all have a full past, is done several rows at a time.
        macro_rules! each {
            ($($predictor:ident)*) => {
                match self {
                    $(Self::$predictor => guesses.extend(windows.map(|(own, values)| {
                        Self::$predictor.guess(&own[..3], Some(Related { values, step }))
                    })),)*
                }
            };
        }
        each!(Constant Linear Quadratic Related Alongside Integral Derivative Easing);
    }

    /// The guess for the row after `past`.
    #[inline(always)]
    pub fn guess(self, past: &[f32], related: Option<Related<'_>>) -> f32 {
        let row = past.len();
        let last = past.last().copied().unwrap_or(0.0);
        let guess = match (self, past, related) {
            (Self::Quadratic, &[.., a, b, c], _) => a + 3.0 * (c - b),
            (Self::Linear | Self::Quadratic, &[.., b, c], _) => c + (c - b),
            (Self::Related, _, Some(Related { values, .. })) => values[row],
            (Self::Alongside, [.., _], Some(Related { values, .. })) => {
                last + (values[row] - values[row - 1])
            }
            (Self::Integral, [.., _], Some(Related { values, step })) => last + values[row] * step,
            (Self::Derivative, [.., _], Some(Related { values, step })) => {
                (values[row] - values[row - 1]) / step
            }
            (Self::Easing, &[.., b, c], Some(Related { values, .. })) => {
                c + (values[row] - c) * ((c - b) / (values[row - 1] - b))
            }
            _ => last,
        };
        // Machines disagree on the bits of a NaN.
        if guess.is_finite() { guess } else { last }
    }
}
