//! A display and a sound server that nothing else uses.

use std::{
    ffi::OsStr,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use tempfile::TempDir;

pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Desktop {
    pub display: String,
    _servers: [Running; 2],
    pub folder: TempDir,
}

impl Desktop {
    pub fn start(size: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let options = format!("-displayfd 1 -nolisten tcp -noreset -screen 0 {size}x24");
        let mut screen = Running::start(Command::new("Xvfb").args(options.split(' ')).stdout(Stdio::piped()));
        let number = BufReader::new(screen.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();

        let socket = folder.path().join("pulse");
        let protocol = format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
        let mut sound = Command::new("pulseaudio");
        sound.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--log-level=0"]);
        sound.args(["-L", "module-null-sink norewinds=1", "-L", &protocol]).env("HOME", folder.path());
        let sound = Running::start(&mut sound);
        while !socket.exists() {
            thread::sleep(Duration::from_millis(20));
        }
        Self { display: format!(":{number}"), _servers: [screen, sound], folder }
    }

    /// To run on this desktop, and in its folder. The arguments are split at spaces.
    pub fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.folder.path()).stdout(Stdio::null());
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("PULSE_SERVER", format!("unix:{}", self.folder.path().join("pulse").display()));
        command
    }
}
