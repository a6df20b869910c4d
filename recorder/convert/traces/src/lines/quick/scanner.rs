//! The tokens of a line of JSON. Each reader gives `None` for what it does not take.

use std::borrow::Cow;

/// Whole numbers of this many digits are exact in a double, as are these powers of ten.
const EXACT_DIGITS: usize = 15;
const POWERS: [f64; EXACT_DIGITS + 1] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

pub(super) struct Scanner<'a> {
    line: &'a str,
    at: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Number {
    Whole(i64),
    Real(f64),
}

impl Number {
    pub fn real(self) -> f64 {
        match self {
            Self::Whole(number) => number as f64,
            Self::Real(number) => number,
        }
    }

    /// Some languages have only floats, and write 120 as `120.0`.
    pub fn whole(self) -> Option<i64> {
        match self {
            Self::Whole(number) => Some(number),
            Self::Real(number) => {
                (number.abs() < 2e15 && number as i64 as f64 == number).then_some(number as i64)
            }
        }
    }
}

impl<'a> Scanner<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { line, at: 0 }
    }

    #[inline]
    fn byte(&self) -> Option<u8> {
        self.line.as_bytes().get(self.at).copied()
    }

    /// The first byte of the next token.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        while matches!(self.byte()?, b' ' | b'\t') {
            self.at += 1;
        }
        self.byte()
    }

    /// Steps over this mark, if it is next.
    #[inline]
    pub fn skip(&mut self, mark: u8) -> bool {
        let is_next = self.byte() == Some(mark) || self.peek() == Some(mark);
        self.at += usize::from(is_next);
        is_next
    }

    #[inline]
    pub fn expect(&mut self, mark: u8) -> Option<()> {
        self.skip(mark).then_some(())
    }

    #[inline]
    pub fn skip_word(&mut self, word: &str) -> bool {
        let is_next = self.peek().is_some() && self.line.as_bytes()[self.at..].starts_with(word.as_bytes());
        self.at += if is_next { word.len() } else { 0 };
        is_next
    }

    /// A string that has no escapes, as names seldom do.
    #[inline]
    pub fn plain_text(&mut self) -> Option<&'a str> {
        let rest = self.peek().filter(|&byte| byte == b'"').and(self.line.get(self.at + 1..))?;
        let length = rest.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
        (rest.as_bytes()[length] == b'"').then(|| {
            self.at += length + 2;
            &rest[..length]
        })
    }

    #[inline]
    pub fn text(&mut self) -> Option<Cow<'a, str>> {
        self.plain_text().map(Cow::Borrowed).or_else(|| self.escaped_text().map(Cow::Owned))
    }

    #[cold]
    fn escaped_text(&mut self) -> Option<String> {
        let mut values = serde_json::Deserializer::from_str(self.line.get(self.at..)?).into_iter();
        let text = values.next()?.ok()?;
        self.at += values.byte_offset();
        Some(text)
    }

    #[inline(always)]
    pub fn number(&mut self) -> Option<Number> {
        let is_negative = self.peek()? == b'-';
        let start = self.at;
        self.at += usize::from(is_negative);
        let (starts_with_zero, mut digits) = (self.byte() == Some(b'0'), 0);
        let whole = self.digits(&mut digits).filter(|&count| count == 1 || !starts_with_zero)?;
        let mut decimals = 0;
        if self.byte() == Some(b'.') {
            self.at += 1;
            decimals = self.digits(&mut digits)?;
        }
        if whole + decimals > EXACT_DIGITS || matches!(self.byte(), Some(b'e' | b'E')) {
            return self.long_number(start);
        }
        Some(match decimals {
            0 if !is_negative => Number::Whole(digits),
            0 if digits != 0 => Number::Whole(-digits),
            _ => Number::Real((digits as f64 / POWERS[decimals]).copysign(if is_negative {
                -1.0
            } else {
                1.0
            })),
        })
    }

    /// Adds one or more digits to the end of `number`, and counts them.
    #[inline(always)]
    fn digits(&mut self, number: &mut i64) -> Option<usize> {
        let (bytes, mut at) = (self.line.as_bytes(), self.at);
        while let Some(digit @ 0..=9) = bytes.get(at).map(|byte| byte.wrapping_sub(b'0')) {
            *number = number.wrapping_mul(10).wrapping_add(digit.into());
            at += 1;
        }
        Some(at - std::mem::replace(&mut self.at, at)).filter(|&count| count > 0)
    }

    fn long_number(&mut self, start: usize) -> Option<Number> {
        while matches!(self.byte(), Some(b'e' | b'E' | b'+' | b'-' | b'0'..=b'9')) {
            self.at += 1;
        }
        let word = &self.line[start..self.at];
        match word.contains(['.', 'e', 'E']) {
            true => word.parse().ok().filter(|number: &f64| number.is_finite()).map(Number::Real),
            false => word.parse().ok().map(Number::Whole),
        }
    }
}
