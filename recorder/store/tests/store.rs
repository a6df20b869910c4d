//! Opening a trace that is a file, and finding recordings.

use std::{fs, path::Path, time::SystemTime};

use botscope_store::{Error, Location, Note, Recording, offline, recordings_in};

fn write_trace(file: &Path, frames: u32) -> Location {
    let rows = (0..frames).map(|n| format!("{{\"frame\":{n},\"bots\":[{{\"id\":7,\"pos\":[{n},0,0]}}]}}\n"));
    fs::write(file, format!("{{\"botscope\":1,\"tick_hz\":60}}\n{}", String::from_iter(rows))).unwrap();
    Location::Path(file.to_owned())
}

fn keep(location: &Location) -> Recording {
    Recording::open_to_keep(location, offline, &mut |_| true).unwrap()
}

#[test]
fn a_long_import_reports_as_it_goes_and_leaves_nothing_when_cancelled() {
    let desk = tempfile::tempdir().unwrap();
    let trace = write_trace(&desk.path().join("run.jsonl"), 9000);
    let cancelled = Recording::open_to_keep(&trace, offline, &mut |done| done < 0.5);
    assert!(matches!(cancelled, Err(Error::Cancelled)));
    assert_eq!(fs::read_dir(&desk).unwrap().count(), 1);

    let mut reports = Vec::new();
    let mut note = |done| {
        reports.push(done);
        true
    };
    Recording::open_to_keep(&trace, offline, &mut note).unwrap();
    assert!(reports.is_sorted() && reports[0] < 0.5 && reports.last() == Some(&1.0), "{reports:?}");
}

#[test]
fn a_kept_import_has_its_notes_until_the_file_changes() {
    let desk = tempfile::tempdir().unwrap();
    let trace = write_trace(&desk.path().join("run.jsonl"), 10);
    let notes = vec![Note { seconds: 0.1, text: "Here".into() }];
    keep(&trace).notebook().unwrap().save(&notes).unwrap();
    assert_eq!(keep(&trace).notebook().unwrap().read().unwrap(), notes);

    let old = desk.path().join("run.jsonl.recording");
    let old_trace = fs::File::options().write(true).open(old.join("trace.bst")).unwrap();
    old_trace.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let new = keep(&write_trace(&desk.path().join("run.jsonl"), 20));
    assert_eq!(new.folder().unwrap(), desk.path().join("run.jsonl.2.recording"));
    assert_eq!(new.notebook().unwrap().read().unwrap(), []);
    assert!(old.join("notes.toml").exists());
}

#[test]
fn a_trace_file_opens_under_any_name() {
    let desk = tempfile::tempdir().unwrap();
    let imported = keep(&write_trace(&desk.path().join("run.jsonl"), 10));
    fs::copy(imported.folder().unwrap().join("trace.bst"), desk.path().join("copy.bst")).unwrap();
    let copy = Location::Path(desk.path().join("copy.bst"));
    assert_eq!(copy.bare_video(), None);
    assert_eq!(Recording::open(&copy, offline).unwrap().reader().header(), imported.reader().header());
}

#[test]
fn a_search_stops_at_a_recording_at_its_depth_and_at_hidden_folders() {
    let desk = tempfile::tempdir().unwrap();
    for name in ["b", "b/clips/slice", "a/one", ".hidden/two", "a/too/deep"] {
        botscope_store::whole::write(&desk.path().join(name).join("trace.bst"), "").unwrap();
    }
    assert_eq!(recordings_in(desk.path(), 2), ["a/one", "b"].map(|name| desk.path().join(name)));
    assert_eq!(recordings_in(&desk.path().join("b"), 2), [desk.path().join("b")]);
}

#[cfg(unix)]
#[test]
fn a_file_opens_where_its_import_cannot_be_kept() {
    let desk = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("nowhere", desk.path().join("run.jsonl.recording")).unwrap();
    let recording = keep(&write_trace(&desk.path().join("run.jsonl"), 10));
    assert_eq!((recording.folder(), recording.reader().extent().unwrap().frames), (None, 10));
    assert!(recording.warnings()[0].starts_with("cannot write"), "{:?}", recording.warnings());
}
