//! Rewriting what people type, from Python, SQL, JavaScript or C, in Rhai's spelling.

use std::fmt::Write;

use crate::{Error, error::refuse};

/// Longer ones first.
const SYMBOLS: [(&str, &str); 12] = [
    ("===", "=="),
    ("!==", "!="),
    ("==", "=="),
    ("!=", "!="),
    ("<>", "!="),
    ("~=", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("=", "=="),
    ("<-", "< -"),
    ("!!", ""),
    ("..", ".."),
];

#[derive(Default)]
struct Rewriter {
    out: String,
    /// How many brackets are open.
    depth: usize,
    /// The depth of each `not` whose bracket is open. It reaches to the next `and` or `or`.
    nots: Vec<usize>,
}

pub fn to_rhai(typed: &str) -> Result<String, Error> {
    let (mut rewriter, mut rest) = (Rewriter::default(), typed);
    while let Some(first) = rest.chars().next() {
        rest = rewriter.take(first, rest)?;
    }
    rewriter.close_nots();
    Ok(rewriter.out)
}

fn is_of_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter| !is_of_word(letter)).unwrap_or(text.len()))
}

/// What follows `word`, if that comes next.
fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let (next, rest) = split_word(text.trim_start());
    next.eq_ignore_ascii_case(word).then_some(rest)
}

impl Rewriter {
    /// Rewrites one token of `text`, which starts with `first`, and returns the rest.
    fn take<'a>(&mut self, first: char, text: &'a str) -> Result<&'a str, Error> {
        let rest = &text[first.len_utf8()..];
        if let Some((typed, meant)) = SYMBOLS.iter().find(|(typed, _)| text.starts_with(typed)) {
            self.out.push_str(meant);
            return Ok(&text[typed.len()..]);
        }
        match first {
            '"' | '\'' => return self.text(first, rest),
            '“' => return self.text('”', rest),
            '‘' => return self.text('’', rest),
            '.' => return Ok(self.dot(rest)),
            '/' if rest.starts_with(['/', '*']) => refuse!("{} is no operator; / divides", &text[..2]),
            '&' | '|' if !rest.starts_with(first) => refuse!("{first} is no operator; write {first}{first}"),
            '&' | '|' => {
                self.close_nots();
                self.out.push_str(&text[..2]);
                return Ok(&text[2..]);
            }
            '(' | '[' => self.depth += 1,
            ')' | ']' => {
                self.close_nots();
                self.depth = self.depth.saturating_sub(1);
            }
            ',' => self.close_nots(),
            _ if is_of_word(first) => return Ok(self.word(text)),
            _ => {}
        }
        self.out.push(if first.is_whitespace() { ' ' } else { first });
        Ok(rest)
    }

    fn word<'a>(&mut self, text: &'a str) -> &'a str {
        let (word, rest) = split_word(text);
        let lower = word.to_lowercase();
        if matches!(&*lower, "and" | "or") {
            self.close_nots();
        }
        let (meant, rest) = match &*lower {
            "and" => (" && ", rest),
            "or" => (" || ", rest),
            "is" => after("not", rest).map_or((" == ", rest), |rest| (" != ", rest)),
            "not" => after("in", rest).map(|rest| (" !in ", rest)).unwrap_or_else(|| {
                self.nots.push(self.depth);
                (" !( ", rest)
            }),
            "null" | "nil" => ("none", rest),
            _ => (&*lower, rest),
        };
        self.out.push_str(meant);
        rest
    }

    /// A key goes in brackets, where it keeps its case and may be one of Rhai's keywords.
    fn dot<'a>(&mut self, text: &'a str) -> &'a str {
        let (word, rest) = split_word(text);
        if word.starts_with(|letter: char| !letter.is_ascii_digit()) && !rest.trim_start().starts_with('(') {
            let _ = write!(self.out, "[\"{word}\"]");
            return rest;
        }
        let starts_number = !self.out.ends_with(|last| is_of_word(last) || "\")]".contains(last));
        self.out.push_str(if starts_number { "0." } else { "." });
        text
    }

    /// A backslash escapes only the quote and itself, so that any name can be typed as it is.
    fn text<'a>(&mut self, quote: char, text: &'a str) -> Result<&'a str, Error> {
        self.out.push('"');
        let mut letters = text.chars();
        while let Some(mut letter) = letters.next() {
            if letter == quote {
                self.out.push('"');
                return Ok(letters.as_str());
            }
            if letter == '\\' && letters.as_str().starts_with([quote, '\\']) {
                letter = letters.next().unwrap_or(letter);
            }
            let _ = write!(self.out, "\\U{:08x}", u32::from(letter));
        }
        refuse!("the text {text:?} has no closing {quote}")
    }

    fn close_nots(&mut self) {
        while self.nots.pop_if(|depth| *depth >= self.depth).is_some() {
            self.out.push(')');
        }
    }
}
