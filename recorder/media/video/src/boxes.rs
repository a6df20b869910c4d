//! The outermost boxes of an MP4, which tell a torn file from a broken one.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

pub(crate) struct OuterBox {
    pub kind: [u8; 4],
    /// As it claims, which may be past the end of the file.
    pub end: u64,
}

/// None if the file is not an MP4.
pub(crate) fn outer_boxes(path: &Path) -> Vec<OuterBox> {
    let mut boxes = Vec::new();
    let Ok(mut file) = File::open(path) else {
        return boxes;
    };
    let mut header = [[0; 4]; 2];
    let mut end = 0;
    while file.read_exact(header.as_flattened_mut()).is_ok() {
        let [size, kind] = header;
        if boxes.is_empty() && kind != *b"ftyp" {
            break;
        }
        let size = u64::from(u32::from_be_bytes(size));
        end += size;
        boxes.push(OuterBox { kind, end });
        if size < 8 || file.seek(SeekFrom::Start(end)).is_err() {
            break;
        }
    }
    boxes
}

/// A fragmented MP4 up to the end of its last whole fragment. FFmpeg refuses all of a file whose
/// last fragment is torn in its header.
pub(crate) fn whole_fragments(path: &Path) -> Option<io::Take<File>> {
    let file = File::open(path).ok()?;
    let length = file.metadata().ok()?.len();
    let is_whole_fragment =
        |pair: &&[OuterBox]| (&pair[0].kind, &pair[1].kind) == (b"moof", b"mdat") && pair[1].end <= length;
    let end = outer_boxes(path).windows(2).rfind(is_whole_fragment)?[1].end;
    Some(file.take(end))
}
