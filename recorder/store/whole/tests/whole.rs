//! What is on disk before, after and instead of finishing.

use std::{fs, io::Write, path::Path};

use botscope_whole::{NewFile, NewFolder};
use walkdir::WalkDir;

fn tree(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
    entries.map(|entry| name(entry.unwrap().path())).collect()
}

#[test]
fn a_file_is_the_old_one_until_it_is_finished() {
    let desk = tempfile::tempdir().unwrap();
    let path = desk.path().join("deep/file");
    botscope_whole::write(&path, "old").unwrap();
    for (finishes, expected) in [(false, "old"), (true, "new")] {
        let mut file = NewFile::create(&path).unwrap();
        file.write_all(b"new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        if finishes {
            file.finish().unwrap()
        } else {
            drop(file)
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), expected);
        assert_eq!(tree(desk.path()), ["deep", "deep/file"]);
    }
}

#[test]
fn a_folder_that_is_given_up_takes_the_way_to_it_along() {
    let desk = tempfile::tempdir().unwrap();
    let folder = NewFolder::create(&desk.path().join("a/b/c")).unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    assert!(!desk.path().join("a/b/c").exists());
    drop(folder);
    assert!(tree(desk.path()).is_empty());
}

#[test]
fn a_folder_that_exists_keeps_its_other_files() {
    let desk = tempfile::tempdir().unwrap();
    for name in ["first", "second"] {
        let folder = NewFolder::create(&desk.path().join("out/.")).unwrap();
        botscope_whole::write(&folder.path().join("inner").join(name), "").unwrap();
        botscope_whole::write(&folder.path().join("both"), name).unwrap();
        folder.finish().unwrap();
    }
    assert_eq!(tree(desk.path()), ["out", "out/both", "out/inner", "out/inner/first", "out/inner/second"]);
    assert_eq!(fs::read_to_string(desk.path().join("out/both")).unwrap(), "second");
}

#[test]
fn what_a_killed_process_left_is_swept_and_what_is_being_filled_is_not() {
    let desk = tempfile::tempdir().unwrap();
    let filling = NewFolder::create(&desk.path().join("a")).unwrap();
    let left = desk.path().join(".botscope-killed");
    fs::create_dir_all(left.join("new")).unwrap();
    fs::write(left.join("lock"), "").unwrap();

    NewFolder::create(&desk.path().join("b")).unwrap().finish().unwrap();
    filling.finish().unwrap();
    assert_eq!(tree(desk.path()), ["a", "b"]);
}
