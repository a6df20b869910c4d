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

#[test]
fn a_trace_of_version_1_with_coordinates_and_props_opens_whole() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/trace/version-1-props.bst");
    let stored = Reader::open(file).unwrap();
    let (header, frames) = (stored.header(), sample::read_all(&stored));
    assert_eq!(header.coordinates().place(frames[0].bots[0].pos), "(16, 48)");
    assert_eq!(header.geometry.as_ref().unwrap().part_of(0).map(|name| &**name), Some("Fence"));
    assert!(header.floor_picture.as_ref().unwrap().data.starts_with(b"\x89PNG"));
    let props =
        frames[1].props.iter().map(|it| (&*it.info.name, it.triangles().len(), it.state.get().is_some()));
    assert_eq!(Vec::from_iter(props), [("Gate", 12, true), ("Wedge", 7, false), ("Barrel", 60, false)]);
}
