//! A folder with sources in it, and edit lists written as a user would.

use std::fs;
use std::path::{Path, PathBuf};

use botscope_clip::{Anywhere, Clip, Exported, Result};
use botscope_edit::EditList;
use botscope_trace::{BotInfo, Draft, Header, Pace, Recorder};
use tempfile::TempDir;

use crate::marked;

pub struct Desk(TempDir);

impl Desk {
    /// `match` is twelve seconds at 60 Hz, with a marked picture of every second frame.
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        record(&desk.path("match"), 0);
        marked::capture(&desk.path("match"), (0..720).step_by(2));
        desk
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub fn plan(&self, edits: &str) -> Result<Clip> {
        fs::write(self.path("edits.toml"), edits).unwrap();
        Clip::plan(&EditList::load(&self.path("edits.toml"))?, &Anywhere(botscope_store::offline))
    }

    pub fn try_export(&self, edits: &str, out: &str) -> Result<Exported> {
        self.plan(edits)?.export(&self.path(out), true, &mut |_| true)
    }

    #[track_caller]
    pub fn export(&self, edits: &str, out: &str) -> Exported {
        self.try_export(edits, out).unwrap()
    }

    #[track_caller]
    pub fn refusal(&self, edits: &str, out: &str) -> String {
        self.try_export(edits, out).unwrap_err().to_string()
    }

    pub fn listing(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }
}

/// The first second is a menu. A red bot then walks along x and meets a wall at the fourth.
pub fn record(folder: &Path, first_frame: u64) {
    record_looking_at([5.0, 0.0, 0.0], folder, first_frame);
}

pub fn record_looking_at(target: [f32; 3], folder: &Path, first_frame: u64) {
    let mut header = Header::new(60.0).with_bot(BotInfo::new(1, "red-1").with_team("red"));
    (header.build, header.seed) = (Some("a|1".into()), Some(7));
    header.command = Some("game --seed 7".into());
    let mut recorder = Recorder::create_paced(folder, header, Pace::Headless).unwrap();
    let (mut draft, goal) = (Draft::new(), [20.0, 0.0, 0.0]);
    for tick in 0..720 {
        let x = ((tick as f32 - 60.0) / 20.0).clamp(0.0, 9.0);
        draft.begin(first_frame + tick).phase(if tick < 60 { "menu" } else { "play" });
        let mut bot = draft.camera([5.0, 6.0, 12.0], target, 1.0).bot(1, [x, 0.0, 0.0]);
        bot.want([3.0, 0.0, 0.0]).goal(Some(goal)).behaviour("Patrol/Walk");
        bot.path("complete", [[0.0; 3], goal]).planned_frame(first_frame);
        if x == 9.0 {
            bot.contact("wall").normal([-1.0, 0.0, 0.0]);
        }
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();
}
