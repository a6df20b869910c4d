//! Running the binary in a folder of its own.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Command, Output},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use botscope_trace::{Frame, Reader};
use tempfile::TempDir;

/// An empty working folder, which is also the home of whatever the binary stores.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_botscope"));
        command.args(args).current_dir(self.0.path()).env("XDG_DATA_HOME", self.path("data-home"));
        command.env_remove("BOTSCOPE_TOKEN");
        command
    }

    pub fn exits_with(&self, code: i32, args: &[&str]) -> Output {
        let output = self.command(args).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "botscope {args:?} said: {said}");
        output
    }

    /// The standard output of a command that must succeed.
    pub fn run(&self, args: &[&str]) -> String {
        String::from_utf8(self.exits_with(0, args).stdout).unwrap()
    }

    pub fn json(&self, args: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.run(args)).unwrap()
    }

    pub fn frames(&self, recording: &str) -> Vec<Arc<Frame>> {
        Reader::open(self.path(recording)).unwrap().frames(..).map(Result::unwrap).collect()
    }

    /// The bot and cause of each incident that `why` finds.
    pub fn causes(&self, recording: &str) -> Vec<(String, String)> {
        let answer = self.json(&["why", recording, "--json"]);
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        answer["incidents"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| (text(&it["bot"]), text(&it["cause"])))
            .collect()
    }

    /// The standard error of a command that must fail.
    pub fn error(&self, args: &[&str]) -> String {
        String::from_utf8(self.exits_with(2, args).stderr).unwrap()
    }
}

/// A command line with no quotes in it.
pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// A folder of outside test data beside the repository. A test that needs one is marked
/// `#[ignore = "needs ../shared"]`, and `scripts/test` runs those when the data is there.
pub fn outside_data(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(name);
    assert!(folder.is_dir(), "the outside test data in ../shared/{name} is absent");
    folder
}

/// `name` is such as `INT`.
pub fn signal(process: &Child, name: &str) {
    let kill = format!("kill -{name} {}", process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Waits for another process. The limit only keeps a broken test from hanging.
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(180), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(50));
    }
}
