//! Installing the add-on in a Godot project, and enabling it as the editor would.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use botscope_store::whole;

const AUTOLOAD: &str = r#"Botscope="*res://addons/botscope/botscope.gd""#;
const PLUGIN: &str = r#""res://addons/botscope/plugin.cfg""#;

macro_rules! embed {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../recorder/engines/godot/addons/botscope/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed! {
    "LICENSE" "advice.gd" "avoidance.gd" "behaviour.gd" "bot.gd" "botscope.gd" "chase.gd" "clutter.gd"
    "level.gd" "mob.gd" "move.gd" "names.gd" "plain.gd" "plan.gd" "plugin.cfg" "plugin.gd" "props.gd"
    "recorder.gd" "roster.gd" "shapes_2d.gd" "shapes_3d.gd" "space.gd" "space_2d.gd" "space_3d.gd"
    "trace.gd" "trace_file.gd" "walk_history.gd"
};

/// `project` is the folder or its `project.godot`. It returns the folder.
pub fn install(project: &Path) -> Result<PathBuf> {
    let folder: PathBuf =
        if project.is_file() { project.with_file_name(".").components().collect() } else { project.into() };
    let file = folder.join("project.godot");
    ensure!(file.is_file(), "{} is no Godot project: it has no project.godot", project.display());
    let before = fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let addon = folder.join("addons").join("botscope");
    let after = enabled(&before, addon.is_dir()).with_context(|| file.display().to_string())?;
    FILES.iter().try_for_each(|(name, text)| super::place(&addon.join(name), text))?;
    if after != before {
        whole::write(&file, after).with_context(|| format!("cannot write {}", file.display()))?;
    }
    crate::print::line(format!(
        "Added {} and enabled it. If Godot has the project open, reload it",
        addon.display()
    ))?;
    Ok(folder)
}

/// The text of `project.godot` with the autoload and the plugin, and every other line as it was.
fn enabled(text: &str, is_installed: bool) -> Result<String> {
    let mut project = Project::of(text);
    if project.lines.iter().any(|line| matches!(entry(line), Some(("config_version", "3" | "4")))) {
        bail!("this project is for Godot 3, and the add-on is for Godot 4");
    }
    match project.find("autoload", "Botscope") {
        None => project.insert("autoload", AUTOLOAD),
        // The editor may have written the script's uid in place of its path.
        Some((_, script)) if is_installed || script.contains("addons/botscope/") => {}
        Some((_, script)) => bail!("the autoload {script} is already called Botscope; rename it"),
    }
    match project.find("editor_plugins", "enabled") {
        None => project.insert("editor_plugins", &format!("enabled=PackedStringArray({PLUGIN})")),
        Some((_, list)) if list.contains(PLUGIN) => {}
        Some((index, list)) => {
            let (_, others) = list.split_once('(').context("[editor_plugins] enabled is no list")?;
            let comma = if others.trim_start().starts_with(')') { "" } else { ", " };
            project.lines[index] = format!("enabled=PackedStringArray({PLUGIN}{comma}{others}");
        }
    }
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(project.lines.join(line_end) + line_end)
}

struct Project {
    lines: Vec<String>,
}

impl Project {
    fn of(text: &str) -> Self {
        Self { lines: text.lines().map(str::to_owned).collect() }
    }

    fn heading(&self, section: &str) -> Option<usize> {
        self.lines.iter().position(|line| line.trim() == format!("[{section}]"))
    }

    /// The index of a key's line, and its value.
    fn find(&self, section: &str, key: &str) -> Option<(usize, String)> {
        let below = self.lines.iter().enumerate().skip(self.heading(section)? + 1);
        below
            .take_while(|(_, line)| !line.trim_start().starts_with('['))
            .find_map(|(index, line)| entry(line).filter(|it| it.0 == key).map(|it| (index, it.1.to_owned())))
    }

    /// As the section's first entry, since autoloads start in order and the game's may call ours.
    fn insert(&mut self, section: &str, line: &str) {
        match self.heading(section) {
            Some(heading) => {
                let has_gap = self.lines.get(heading + 1).is_some_and(|next| next.trim().is_empty());
                self.lines.insert(heading + 1 + usize::from(has_gap), line.to_owned());
            }
            None => self.lines.extend(["", &format!("[{section}]"), "", line].map(str::to_owned)),
        }
    }
}

fn entry(line: &str) -> Option<(&str, &str)> {
    line.split_once('=').map(|(key, value)| (key.trim_matches([' ', '\t', '\u{feff}']), value.trim()))
}
