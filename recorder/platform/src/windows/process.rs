//! Starting another program, and stopping it with all that it has started.

use std::{
    io,
    os::windows::{
        io::{AsRawHandle, HandleOrNull, OwnedHandle},
        process::CommandExt,
    },
    process::{Child, Command, ExitStatus},
    ptr,
};

use windows_sys::Win32::System::{
    Console::{CTRL_BREAK_EVENT, GenerateConsoleCtrlEvent},
    JobObjects::{AssignProcessToJobObject, CreateJobObjectW, TerminateJobObject},
    Threading::CREATE_NEW_PROCESS_GROUP,
};

use super::Processes;

pub struct Program {
    pub child: Child,
    has_own_group: bool,
    /// It takes in whatever the child starts, such as the game behind a launcher or a batch file.
    job: Option<OwnedHandle>,
}

impl Program {
    pub fn start(command: &mut Command, is_apart: bool) -> io::Result<Self> {
        if is_apart {
            command.creation_flags(CREATE_NEW_PROCESS_GROUP);
        }
        let child = command.spawn()?;
        Ok(Self { job: job_of(&child), child, has_own_group: is_apart })
    }

    /// As its close button would. One with no window gets Ctrl-Break, unless that would reach us too.
    pub fn ask_to_end(&self) {
        let windows = Processes::now().windows_of(self.child.id());
        windows.iter().for_each(|window| window.close());
        if windows.is_empty() && self.has_own_group {
            // SAFETY: it touches no memory.
            unsafe { GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, self.child.id()) };
        }
    }

    pub fn kill(&mut self) {
        if let Some(job) = &self.job {
            // SAFETY: the handle is open.
            unsafe { TerminateJobObject(job.as_raw_handle(), 1) };
        }
        // It fails only for one that has ended.
        let _ = self.child.kill();
    }
}

fn job_of(child: &Child) -> Option<OwnedHandle> {
    // SAFETY: null asks for the defaults, and the result is a new handle or null.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    let job = OwnedHandle::try_from(job).ok()?;
    // SAFETY: both handles are open.
    (unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) } != 0).then_some(job)
}

/// The code is then that of an exception, such as 0xC0000005.
pub fn is_crash(status: ExitStatus) -> bool {
    status.code().is_some_and(|code| code.cast_unsigned() >> 28 == 0xC)
}
