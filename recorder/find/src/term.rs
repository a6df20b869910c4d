//! A parsed condition, and its value for one sample.

use std::fmt;

use crate::value::Value;

#[derive(Clone)]
pub enum Term {
    Constant(Value<'static>),
    Text(String),
    /// One of the condition's inputs, and its name.
    Input(usize, String),
    /// `== none`, which alone also holds for what is not recorded.
    IsNone(Box<Term>),
    Not(Box<Term>),
    All(Vec<Term>),
    Any(Vec<Term>),
    Unary(Unary, Box<Term>),
    Binary(Binary, Box<[Term; 2]>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unary {
    Abs,
    Len,
    Sqrt,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Binary {
    Equal,
    Less,
    AtMost,
    More,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Contains,
    StartsWith,
    EndsWith,
}

pub const UNARY: [(&str, Unary); 3] = [("abs", Unary::Abs), ("len", Unary::Len), ("sqrt", Unary::Sqrt)];

pub const BINARY: [(&str, Binary); 15] = [
    ("==", Binary::Equal),
    ("<", Binary::Less),
    ("<=", Binary::AtMost),
    (">", Binary::More),
    (">=", Binary::AtLeast),
    ("+", Binary::Add),
    ("-", Binary::Subtract),
    ("*", Binary::Multiply),
    ("/", Binary::Divide),
    ("%", Binary::Remainder),
    ("min", Binary::Min),
    ("max", Binary::Max),
    ("contains", Binary::Contains),
    ("starts_with", Binary::StartsWith),
    ("ends_with", Binary::EndsWith),
];

/// A term that met values of the wrong kind. It is put in words only if it is reported.
#[derive(Clone, Copy)]
pub enum Misfit<'t> {
    /// A term that should be true or false, and its kind.
    NoFlag(&'t Term, &'static str),
    /// An operation, and the kinds of its one or two operands.
    Operands(&'t Term, [&'static str; 2]),
}

/// Evaluates terms on one sample's inputs. Nothing short-circuits, so that no misfit hides.
pub struct Evaluation<'t, 'v> {
    pub inputs: &'v [Value<'v>],
    /// The first. Its term comes to unknown.
    pub misfit: Option<Misfit<'t>>,
}

impl<'t: 'v, 'v> Evaluation<'t, 'v> {
    /// `None` if that cannot be told.
    pub fn holds(&mut self, term: &'t Term) -> Option<bool> {
        match self.value(term) {
            Value::Flag(flag) => Some(flag),
            Value::Unknown | Value::None => None,
            other => {
                self.misfit.get_or_insert(Misfit::NoFlag(term, other.kind()));
                None
            }
        }
    }

    /// Most operands are plain, and this spares them a call.
    #[inline(always)]
    fn operand(&mut self, term: &'t Term) -> Value<'v> {
        match term {
            Term::Constant(value) => value.clone(),
            Term::Input(index, _) => self.inputs[*index].clone(),
            _ => self.value(term),
        }
    }

    fn value(&mut self, term: &'t Term) -> Value<'v> {
        let flag = |holds: Option<bool>| holds.map_or(Value::Unknown, Value::Flag);
        match term {
            Term::Constant(value) => value.clone(),
            Term::Text(text) => Value::Text(text),
            Term::Input(index, _) => self.inputs[*index].clone(),
            Term::IsNone(inner) => Value::Flag(self.value(inner).is_absent()),
            Term::Not(inner) => flag(self.holds(inner).map(|holds| !holds)),
            Term::All(terms) => flag(self.settled_by(false, terms)),
            Term::Any(terms) => flag(self.settled_by(true, terms)),
            Term::Unary(operation, inner) => {
                let value = self.value(inner);
                operation.apply(&value).unwrap_or_else(|| self.refuse(term, [value.kind(); 2]))
            }
            Term::Binary(operation, sides) => {
                let (left, right) = (self.operand(&sides[0]), self.operand(&sides[1]));
                operation
                    .apply(&left, &right)
                    .unwrap_or_else(|| self.refuse(term, [left.kind(), right.kind()]))
            }
        }
    }

    /// One `decisive` term settles it, whatever else is unknown.
    fn settled_by(&mut self, decisive: bool, terms: &'t [Term]) -> Option<bool> {
        let mut outcome = Some(!decisive);
        for term in terms {
            let holds = self.holds(term);
            if outcome != Some(decisive) && holds != Some(!decisive) {
                outcome = holds;
            }
        }
        outcome
    }

    fn refuse(&mut self, term: &'t Term, kinds: [&'static str; 2]) -> Value<'v> {
        self.misfit.get_or_insert(Misfit::Operands(term, kinds));
        Value::Unknown
    }
}

impl Term {
    /// How many terms it has, itself included.
    pub fn size(&self) -> usize {
        1 + match self {
            Self::Constant(_) | Self::Text(_) | Self::Input(..) => 0,
            Self::IsNone(inner) | Self::Not(inner) | Self::Unary(_, inner) => inner.size(),
            Self::All(terms) | Self::Any(terms) => terms.iter().map(Self::size).sum(),
            Self::Binary(_, sides) => sides.iter().map(Self::size).sum(),
        }
    }
}

impl Unary {
    /// `None` for a value of the wrong kind.
    fn apply(self, value: &Value) -> Option<Value<'static>> {
        Some(match (self, value) {
            (Self::Len, Value::None) => Value::Number(0.0),
            (_, Value::Unknown | Value::None) => Value::Unknown,
            (Self::Len, Value::List(items)) => Value::Number(items.len() as f64),
            (Self::Len, _) => Value::Number(value.as_texts()?.len() as f64),
            (Self::Abs, _) => Value::number(value.as_number()?.abs()),
            (Self::Sqrt, _) => Value::number(value.as_number()?.sqrt()),
        })
    }
}

impl Binary {
    pub fn is_order(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::More | Self::AtLeast)
    }

    /// `None` for values of the wrong kinds.
    fn apply(self, left: &Value, right: &Value) -> Option<Value<'static>> {
        if matches!(left, Value::Unknown) || matches!(right, Value::Unknown) {
            return Some(Value::Unknown);
        }
        let sum = |operation: fn(f64, f64) -> f64| {
            Some(Value::number(operation(left.as_number()?, right.as_number()?)))
        };
        let search = |is_in: fn(&str, &str) -> bool| {
            let (texts, parts) = (left.as_texts()?, right.as_texts()?);
            Some(texts.iter().any(|text| parts.iter().any(|part| is_in(text, part))))
        };
        let has_none = left.is_absent() || right.is_absent();
        let holds = match self {
            Self::Equal => left.equals(right)?,
            Self::Contains | Self::StartsWith | Self::EndsWith if has_none => false,
            Self::Contains => match left {
                Value::List(items) => items.iter().any(|item| Value::of(item).equals(right) == Some(true)),
                _ => search(|text, part| text.contains(part))?,
            },
            Self::StartsWith => search(|text, part| text.starts_with(part))?,
            Self::EndsWith => search(|text, part| text.ends_with(part))?,
            _ if has_none => return Some(Value::Unknown),
            Self::Less => left.order(right)?.is_lt(),
            Self::AtMost => left.order(right)?.is_le(),
            Self::More => left.order(right)?.is_gt(),
            Self::AtLeast => left.order(right)?.is_ge(),
            Self::Add => return sum(|a, b| a + b),
            Self::Subtract => return sum(|a, b| a - b),
            Self::Multiply => return sum(|a, b| a * b),
            Self::Divide => return sum(|a, b| a / b),
            Self::Remainder => return sum(|a, b| a % b),
            Self::Min => return sum(f64::min),
            Self::Max => return sum(f64::max),
        };
        Some(Value::Flag(holds))
    }
}

fn name_in<T: PartialEq>(table: &[(&'static str, T)], operation: &T) -> &'static str {
    table.iter().find(|(_, listed)| listed == operation).map_or("", |(name, _)| name)
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |terms: &[Term], by| Vec::from_iter(terms.iter().map(Term::to_string)).join(by);
        match self {
            Self::Constant(value) => value.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Input(_, name) => f.write_str(name),
            Self::IsNone(inner) => write!(f, "({inner} == none)"),
            Self::Not(inner) => write!(f, "!{inner}"),
            Self::All(terms) => write!(f, "({})", joined(terms, " && ")),
            Self::Any(terms) => write!(f, "({})", joined(terms, " || ")),
            Self::Unary(operation, inner) => write!(f, "{}({inner})", name_in(&UNARY, operation)),
            Self::Binary(operation, sides) => match name_in(&BINARY, operation) {
                symbol if symbol.len() <= 2 => write!(f, "({} {symbol} {})", sides[0], sides[1]),
                name => write!(f, "{name}({}, {})", sides[0], sides[1]),
            },
        }
    }
}

impl fmt::Display for Misfit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoFlag(term, kind) => {
                let test = if kind == "a number" { "> 0" } else { "!= none" };
                write!(f, "{term} is {kind}, where true or false is needed. Compare it, as in {term} {test}")
            }
            Self::Operands(Term::Binary(operation, sides), [left, right]) => {
                let cannot = match operation {
                    Binary::Equal => "they cannot be compared".to_owned(),
                    Binary::Contains | Binary::StartsWith | Binary::EndsWith => "text is needed".to_owned(),
                    _ => format!("{} takes numbers", name_in(&BINARY, operation)),
                };
                write!(f, "{} is {left} and {} is {right}: {cannot}", sides[0], sides[1])
            }
            Self::Operands(term, [kind, _]) => write!(f, "{term} cannot be taken of {kind}"),
        }
    }
}
