//! How the program is started, seen and stopped.

use std::{
    env,
    ffi::OsString,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

use crate::Shell;

/// macOS can only lock the pointer in place, and X11 can only keep it inside a window.
pub const CAN_CONFINE_POINTER: bool = !cfg!(target_os = "macos");

/// Readies the process and its console.
///
/// # Safety
///
/// No other thread may be running.
#[allow(unsafe_code)]
pub unsafe fn prepare() {
    super::memory::fit_address_space();
    // Outside a desktop session, Mesa's choice of GPU looks for Wayland and prints an "error" each time.
    if !is_set("XDG_RUNTIME_DIR") {
        // SAFETY: no other thread can be reading the environment.
        unsafe { env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// The command line, as a POSIX shell would have given it.
pub fn arguments() -> Vec<OsString> {
    env::args_os().collect()
}

/// Whether the program was started by a click, with a console made only for it.
pub fn has_console_to_itself() -> bool {
    false
}

/// Closes such a console.
pub fn leave_console() {}

/// Tells of an error once the console has been left.
pub fn alert(message: &str) {
    eprintln!("{message}");
}

pub fn has_display() -> bool {
    cfg!(target_os = "macos") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Whether Ctrl-C or a request to end has come. From the first call on, one asks the work to stop and a second
/// exits.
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

pub(crate) fn users_shell() -> Shell {
    Shell::Posix
}

fn is_set(name: &str) -> bool {
    env::var_os(name).is_some_and(|value| !value.is_empty())
}
