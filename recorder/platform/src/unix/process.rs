//! Starting another program, and stopping it with all that it has started.

use std::{
    io,
    os::unix::process::CommandExt,
    process::{Child, Command, ExitStatus},
};

pub struct Program {
    pub child: Child,
    has_own_group: bool,
}

impl Program {
    /// One that is `apart` does not get the terminal's Ctrl-C, and must not read from the terminal.
    pub fn start(command: &mut Command, is_apart: bool) -> io::Result<Self> {
        if is_apart {
            command.process_group(0);
        }
        Ok(Self { child: command.spawn()?, has_own_group: is_apart })
    }

    /// It may save first, or refuse. This and [`kill`](Self::kill) are for one that has not been waited for.
    pub fn ask_to_end(&self) {
        self.signal(libc::SIGTERM);
    }

    pub fn kill(&mut self) {
        self.signal(libc::SIGKILL);
    }

    #[allow(unsafe_code)]
    fn signal(&self, signal: i32) {
        let id = self.child.id().cast_signed();
        // SAFETY: `kill` touches no memory, and the id stays the child's until it has been waited for.
        unsafe { libc::kill(if self.has_own_group { -id } else { id }, signal) };
    }
}

/// Whether the system ended it, where it did not choose to fail.
pub fn is_crash(status: ExitStatus) -> bool {
    status.code().is_none()
}
