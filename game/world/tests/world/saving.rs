use std::fs;
use std::path::{Path, PathBuf};

use botscope_world::source::{LevelSource, Opening, Side, SourceFile};
use botscope_world::{Level, Location, Material};
use glam::vec3;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

const YARD: &str = r#"# A yard.
version = 1
name = "yard" # for now

structure = [
  # The walls.
  { shape = "box", at = [0, 0, -4], size = [8, 3, 0.5] },
  { shape = "box", at = [0, 0, 4], size = [8.0, 3, 0.5] },

  # The way up.
  { shape = "stairs", at = [6, 0, 0], size = [6, 3, 2], material = "wood" },
]

[terrain]
size = [32, 32]
"#;

const IN_SECTIONS: &str = r#"version = 1
name = "sections"

[[structure]]
shape = "house"
at = [0, 0, 0] # the middle
size = [6, 3, 6]

[[structure.openings]]
width = 1
clearance = 2

[[structure]]
shape = "box"
at = [8, 0, 0]
size = [1, 1, 1]

[[point]]
name = "A"
at = [0, 0, 0]

[terrain]
size = [32, 32]
"#;

fn written(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.toml");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn saved(text: &str, edit: impl FnOnce(&mut LevelSource)) -> String {
    let (_folder, path) = written(text);
    let mut file = SourceFile::open(&path).unwrap();
    let mut source = file.source().clone();
    edit(&mut source);
    file.save(&source).unwrap();
    assert_eq!(LevelSource::load(&path).unwrap(), source);
    fs::read_to_string(path).unwrap()
}

fn doorway() -> Opening {
    Opening { side: Side::North, offset: 0.0, width: 1.5, floor: 0.1, clearance: 2.25 }
}

#[test]
fn a_save_changes_only_what_was_edited() {
    assert_eq!(saved(YARD, |_| {}), YARD);
    assert_eq!(saved(YARD, |yard| yard.name = "court".into()), YARD.replace("\"yard\"", "\"court\""));
    assert_eq!(saved(YARD, |yard| yard.structures[1].at.x = 0.1), YARD.replace("[0, 0, 4]", "[0.1, 0, 4]"));
    assert_eq!(saved(YARD, |yard| yard.structures[2].twin = true), YARD.replace("\" }", "\", twin = true }"));
}

#[test]
fn a_file_from_windows_keeps_its_line_endings() {
    let windows = YARD.replace('\n', "\r\n");
    assert_eq!(saved(&windows, |yard| yard.name = "court".into()), windows.replace("\"yard\"", "\"court\""));
}

#[test]
fn a_comment_outlives_the_entry_under_it() {
    let first_wall = "  { shape = \"box\", at = [0, 0, -4], size = [8, 3, 0.5] },\n";
    assert_eq!(saved(YARD, |yard| drop(yard.structures.remove(0))), YARD.replace(first_wall, ""));
    let emptied = saved(YARD, |yard| yard.structures.clear());
    assert!(emptied.contains("# The walls.") && emptied.contains("# The way up."), "{emptied}");
}

#[test]
fn new_entries_are_written_as_a_person_would() {
    let text = saved(YARD, |yard| {
        yard.structures[0].openings.push(doorway());
        yard.points.push(Location { name: "A".into(), at: vec3(1.0, 0.0, 2.5) });
    });
    let wall = "0.5], openings = [\n    { width = 1.5, floor = 0.1, clearance = 2.25 },\n  ] },\n";
    assert!(text.contains(wall), "{text}");
    assert!(text.contains("point = [\n  { name = \"A\", at = [1, 0, 2.5] },\n]\n"), "{text}");
}

#[test]
fn any_edits_to_any_layout_read_back_the_same() {
    let quarry = include_str!("../../../levels/quarry.toml");
    let one_line = "version = 1\nname = 'x'\nterrain.size = [32, 32]\n\
                    structure = [{ shape = 'box', at = [0, 0, 0], size = [1, 1, 1], twin = false, openings = [] }]";
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for start in [YARD, IN_SECTIONS, one_line, quarry].repeat(8) {
        let mut text = start.to_owned();
        for _ in 0..4 {
            text = saved(&text, |source| (0..3).for_each(|_| edit_at_random(source, &mut random)));
        }
        assert_eq!(text.matches("# The").count(), start.matches("# The").count(), "{text}");
    }
}

fn edit_at_random(source: &mut LevelSource, random: &mut ChaCha8Rng) {
    let (structures, at) = (&mut source.structures, vec3(random.random_range(-9.0..9.0), 0.0, 1.0));
    let index = random.random_range(0..structures.len());
    match random.random_range(0..9) {
        0 if structures.len() > 1 => drop(structures.remove(index)),
        1 => structures.insert(random.random_range(0..=index), structures[index].clone()),
        2 if structures[index].shape.takes_openings() => structures[index].openings.push(doorway()),
        3 => structures[index].openings.clear(),
        4 => structures[index].twin ^= true,
        5 => structures[index].material = Material::ALL[random.random_range(0..Material::ALL.len())],
        6 => source.points.push(Location { name: "a \"new\" # one".into(), at }),
        7 => source.points.clear(),
        _ => structures[index].at = at,
    }
}

#[test]
fn a_file_that_is_not_there_starts_as_a_level_that_can_be_played() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("levels/moat.toml");
    let mut file = SourceFile::open(&path).unwrap();
    assert!(!path.exists() && !file.is_on_disk() && !file.was_changed_elsewhere());
    file.save(&file.source().clone()).unwrap();
    let level = Level::open(&path).unwrap();
    assert_eq!((level.name(), level.problems()), ("moat", Vec::new()));
}

#[test]
fn a_built_in_level_opens_as_a_copy_and_other_kinds_of_file_do_not_open() {
    let copy = SourceFile::open(Path::new("harbour")).unwrap();
    assert_eq!(
        (copy.path(), copy.source()),
        (Path::new("harbour.toml"), &LevelSource::designed("harbour").unwrap())
    );
    let refusal = SourceFile::open(Path::new("dungeon.obj")).unwrap_err().to_string();
    assert!(refusal.starts_with("dungeon.obj: only a level source can be edited"), "{refusal}");
}

#[test]
fn a_source_that_could_not_be_opened_again_is_not_written() {
    let (_folder, path) = written(YARD);
    let mut file = SourceFile::open(&path).unwrap();
    let mut source = file.source().clone();
    source.structures[0].at.x = 99.0;
    assert!(file.save(&source).unwrap_err().to_string().contains("off the terrain"));
    assert_eq!(fs::read_to_string(path).unwrap(), YARD);
}

#[cfg(unix)]
#[test]
fn a_save_keeps_a_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, path) = written(YARD);
    let link = folder.path().join("link.toml");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let mut file = SourceFile::open(&link).unwrap();
    file.save(&LevelSource { name: "court".into(), ..file.source().clone() }).unwrap();
    assert!(link.is_symlink() && LevelSource::load(&path).unwrap().name == "court");
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
