//! How the program is started, seen and stopped.

use std::{
    env,
    ffi::OsString,
    path::Path,
    process, ptr,
    sync::{
        Once,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use windows_sys::{
    Win32::{
        Foundation::{FALSE, TRUE},
        System::Console::{
            CTRL_BREAK_EVENT, CTRL_C_EVENT, FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE,
            STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetStdHandle,
        },
        UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW},
    },
    core::BOOL,
    w,
};

use super::Processes;
use crate::Shell;

pub const CAN_CONFINE_POINTER: bool = true;

static IS_ASKED_TO_STOP: AtomicBool = AtomicBool::new(false);

/// # Safety
///
/// No other thread may be running.
pub unsafe fn prepare() {
    if env::var_os("WINECONFIGDIR").is_some() {
        // Wine's console agrees to take escape codes, and then prints them.
        // SAFETY: no other thread can be reading the environment.
        unsafe { env::set_var("NO_COLOR", "1") };
    } else {
        anstyle_query::windows::enable_ansi_colors();
    }
}

/// Neither cmd nor PowerShell fills in `*` for a program.
pub fn arguments() -> Vec<OsString> {
    wild::args_os().map(without_stray_quote).collect()
}

/// `"my run\"`, as the Tab key writes a folder, arrives as `my run"`.
fn without_stray_quote(argument: OsString) -> OsString {
    let folder =
        argument.to_str().and_then(|text| text.strip_suffix('"')).filter(|it| Path::new(it).is_dir());
    folder.map(OsString::from).unwrap_or(argument)
}

pub fn has_console_to_itself() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many as are asked for.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 }
}

pub fn leave_console() {
    // Printing panics on a handle that has been closed, and does nothing where there is none.
    for stream in [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
        // SAFETY: null stands for no handle.
        unsafe { SetStdHandle(stream, ptr::null_mut()) };
    }
    // SAFETY: it takes no arguments, and nothing is left that writes to the console.
    unsafe { FreeConsole() };
}

pub fn alert(message: &str) {
    let text = Vec::from_iter(message.encode_utf16().chain([0]));
    // SAFETY: both texts end in a zero, and outlive the call.
    unsafe { MessageBoxW(ptr::null_mut(), text.as_ptr(), w!("Botscope"), MB_ICONERROR) };
}

pub fn has_display() -> bool {
    true
}

pub fn interrupted() -> bool {
    static LISTEN: Once = Once::new();
    LISTEN.call_once(|| {
        // SAFETY: the handler is a plain function, which Windows calls on a thread of its own.
        unsafe { SetConsoleCtrlHandler(Some(on_console_event), TRUE) };
    });
    IS_ASKED_TO_STOP.load(Ordering::Relaxed)
}

extern "system" fn on_console_event(event: u32) -> BOOL {
    let was_asked = IS_ASKED_TO_STOP.swap(true, Ordering::Relaxed);
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        // Left unhandled, it ends the process.
        return if was_asked { FALSE } else { TRUE };
    }
    // The console is being closed. The process has until this returns, and five seconds at most.
    loop {
        thread::park();
    }
}

/// The nearest shell among those that started us. Most of cmd's quoting also suits PowerShell.
pub(crate) fn users_shell() -> Shell {
    Processes::now()
        .lineage(process::id())
        .find_map(|(_, name)| Shell::of_program(name))
        .unwrap_or(Shell::Cmd)
}
