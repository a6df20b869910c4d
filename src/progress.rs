//! Long work: showing how far it has got, and stopping it cleanly.

use std::io::Result;

pub use botscope_platform::interrupted;
use console::Term;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle, TermLike};

const DRAWS_PER_SECOND: u8 = 20;

/// A line on standard error, which hides itself when that is no terminal and clears when dropped.
pub fn line(length: Option<u64>) -> ProgressBar {
    let terminal = Term::buffered_stderr();
    let target = match terminal.is_term() && !console::is_dumb() {
        true => ProgressDrawTarget::term_like_with_hz(Box::new(Narrowed(terminal)), DRAWS_PER_SECOND),
        false => ProgressDrawTarget::hidden(),
    };
    let line = ProgressBar::with_draw_target(length, target);
    line.with_style(ProgressStyle::default_spinner()).with_finish(ProgressFinish::AndClear)
}

/// Such a line with a bar in it.
pub fn bar(length: u64, label: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:32} {percent:>3}% {eta} {msg}");
    line(Some(length)).with_style(style.expect("the template is well formed")).with_prefix(label.to_owned())
}

/// A terminal without its last column. A console with no escape codes starts a new line once that is filled.
#[derive(Debug)]
struct Narrowed(Term);

impl TermLike for Narrowed {
    fn width(&self) -> u16 {
        self.0.width().max(2) - 1
    }

    fn move_cursor_up(&self, lines: usize) -> Result<()> {
        self.0.move_cursor_up(lines)
    }

    fn move_cursor_down(&self, lines: usize) -> Result<()> {
        self.0.move_cursor_down(lines)
    }

    fn move_cursor_right(&self, columns: usize) -> Result<()> {
        self.0.move_cursor_right(columns)
    }

    fn move_cursor_left(&self, columns: usize) -> Result<()> {
        self.0.move_cursor_left(columns)
    }

    fn write_line(&self, text: &str) -> Result<()> {
        self.0.write_line(text)
    }

    fn write_str(&self, text: &str) -> Result<()> {
        self.0.write_str(text)
    }

    fn clear_line(&self) -> Result<()> {
        self.0.clear_line()
    }

    fn flush(&self) -> Result<()> {
        self.0.flush()
    }
}
