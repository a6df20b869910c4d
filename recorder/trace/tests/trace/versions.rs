//! Files that released versions wrote. They are never made again.

use std::path::Path;

use botscope_trace::Reader;

use crate::sample;

#[test]
fn a_trace_of_version_1_opens_whole() {
    let stored =
        Reader::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/trace/version-1.bst")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    sample::record(folder.path(), 50);
    let fresh = Reader::open(folder.path()).unwrap();

    let frames = |reader: &Reader| Vec::from_iter(reader.frames(..).map(Result::unwrap));
    assert_eq!(frames(&stored), frames(&fresh));
    let mut header = sample::header();
    (header.id, header.date) = (stored.header().id.clone(), stored.header().date.clone());
    assert_eq!(**stored.header(), header);
    assert!(stored.is_complete());
}
