//! Long work: showing how far it has got, and stopping it cleanly.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

/// A bar on standard error, which hides itself when that is no terminal and clears when dropped.
pub fn bar(length: u64, label: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:32} {percent:>3}% {eta} {msg}");
    ProgressBar::new(length)
        .with_style(style.expect("the template is well formed"))
        .with_prefix(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// Whether Ctrl-C or SIGTERM has come. From the first call on, one asks the work to stop and a second exits.
pub fn interrupted() -> bool {
    static IS_ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let is_asked = Arc::<AtomicBool>::default();
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal ends the process, which loses no more than a crash does.
            let _ = flag::register_conditional_shutdown(signal, 128 + signal, is_asked.clone())
                .and_then(|_| flag::register(signal, is_asked.clone()));
        }
        is_asked
    });
    IS_ASKED.load(Ordering::Relaxed)
}
