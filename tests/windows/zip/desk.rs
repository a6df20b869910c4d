//! A folder to work in, and the programs under test.

use std::{
    env, fs,
    os::windows::process::CommandExt,
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

const CREATE_NO_WINDOW: u32 = 0x0800_0000;

pub fn folder_in(variable: &str) -> PathBuf {
    env::var_os(variable).unwrap_or_else(|| panic!("`scripts/windows test` sets {variable}")).into()
}

/// One that was built from C, such as `game`.
pub fn program(name: &str) -> String {
    folder_in("BOTSCOPE_PROGRAMS").join(name).with_extension("exe").display().to_string()
}

/// Its path has a drive letter, a space, and letters of no one code page.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        // Wine's desktop starts with the first program to ask for it, and would hold that one's pipes open.
        botscope_platform::Window::all();
        Self(tempfile::Builder::new().prefix("Zoë 敵 ").tempdir().unwrap())
    }

    /// With `trace.jsonl`, in which a bot gets stuck.
    pub fn with_trace() -> Self {
        let desk = Self::new();
        assert!(desk.program(&program("game")).args(["quick", "trace.jsonl"]).status().unwrap().success());
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let system = Path::new(&env::var_os("SystemRoot").unwrap()).join("system32");
        let path = env::join_paths([folder_in("BOTSCOPE_UNPACKED"), system]).unwrap();
        command.current_dir(self.0.path()).env("PATH", path).stdin(Stdio::null());
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program("botscope");
        command.args(args);
        command
    }

    /// Starts it in a console of its own, which [`Running::ctrl_c`] can reach.
    pub fn start(&self, args: &[&str]) -> Running {
        Running(self.command(args).creation_flags(CREATE_NO_WINDOW).stdout(Stdio::piped()).spawn().unwrap())
    }

    /// The standard output of a command that must succeed.
    pub fn run(&self, args: &[&str]) -> String {
        String::from_utf8(exits_with(0, &mut self.command(args)).stdout).unwrap()
    }

    /// The standard error of a command that must end so.
    pub fn said(&self, code: i32, args: &[&str]) -> String {
        String::from_utf8(exits_with(code, &mut self.command(args)).stderr).unwrap()
    }

    /// The same as [`run`](Self::run), of a line that is typed into cmd.
    pub fn typed(&self, line: &str) -> String {
        let output = exits_with(0, self.program("cmd").raw_arg(format!("/s /c \"{line}\"")));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    pub fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.run(&[args, &["--json"]].concat())).unwrap()
    }

    pub fn incidents(&self, recording: &str) -> usize {
        self.json(&["why", recording])["incidents"].as_array().unwrap().len()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names = Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }
}

fn exits_with(code: i32, command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert_eq!(
        output.status.code(),
        Some(code),
        "{command:?} said: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output
}

/// It is killed when dropped.
pub struct Running(pub Child);

impl Running {
    /// Returns the exit code.
    pub fn ctrl_c(mut self) -> i32 {
        exits_with(0, Command::new(program("game")).args(["ctrl-c", &self.0.id().to_string()]));
        wait_until("it has ended", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The limit only keeps a broken test from hanging.
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(200));
    }
}
