//! Long work: showing how far it has got, and stopping it cleanly.

use std::sync::{
    Once,
    atomic::{AtomicBool, Ordering},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, which hides itself when that is no terminal and clears when dropped.
pub fn bar(length: u64, label: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:32} {percent:>3}% {eta} {msg}");
    ProgressBar::new(length)
        .with_style(style.expect("the template is well formed"))
        .with_prefix(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// Whether Ctrl-C was pressed. From the first call on, it asks the work to stop; a second press exits.
pub fn interrupted() -> bool {
    static PRESSED: AtomicBool = AtomicBool::new(false);
    static LISTEN: Once = Once::new();
    LISTEN.call_once(|| {
        // Without a handler Ctrl-C ends the process, which loses no more than a crash does.
        let _ = ctrlc::set_handler(|| {
            if PRESSED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
    });
    PRESSED.load(Ordering::Relaxed)
}
