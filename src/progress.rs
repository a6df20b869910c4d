//! Long work: showing how far it has got, and stopping it cleanly.

pub use botscope_platform::interrupted;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, which hides itself when that is no terminal and clears when dropped.
pub fn bar(length: u64, label: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:32} {percent:>3}% {eta} {msg}");
    ProgressBar::new(length)
        .with_style(style.expect("the template is well formed"))
        .with_prefix(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
