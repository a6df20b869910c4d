//! What is fuzzed: the parsers that Botscope has of its own. Each target may refuse its input, and panics if
//! anything else goes wrong. `cases` has a folder for each, with inputs to start from and those that once failed.

use std::sync::Arc;

use botscope_convert::{Import, Options};
use botscope_diagnose::{Diagnoser, Settings};
use botscope_edit::EditList;
use botscope_trace::{
    Frame, Header,
    block::{self, BlockKind, Scan},
};

pub type Target = fn(&[u8]);

pub const TARGETS: [(&str, Target); 4] =
    [("blocks", blocks), ("lines", lines), ("tables", tables), ("edits", edits)];

/// A byte for the number of frames, or 0 for a header, and then a payload. It gets sound checksums, which no
/// fuzzer would hit upon.
fn blocks(bytes: &[u8]) {
    block::scan(bytes, 0);
    let Some((&frames, raw)) = bytes.split_first() else { return };
    let (payload, last) = (zstd::bulk::compress(raw, -20).unwrap(), u64::from(frames.saturating_sub(1)));
    let mut block = vec![0xb5, b'B', b'S', b'T', 1, if frames == 0 { 0 } else { 2 }, 1, 0];
    block.extend(
        [60 + payload.len(), raw.len(), frames.into()].map(|count| (count as u32).to_le_bytes()).concat(),
    );
    block.extend([0, last, 0, (last as f64 / 10.0).to_bits()].map(u64::to_le_bytes).concat());
    block.extend(crc32fast::hash(&payload).to_le_bytes());
    block.extend(crc32fast::hash(&block).to_le_bytes());
    block.extend(payload);

    let Scan::Block(info) = block::scan(&block, 0) else { panic!("the block is sound") };
    if info.kind == BlockKind::Header {
        block::decode_header(&info, &block).into_iter().for_each(|header| diagnose(Arc::new(header), []));
    } else {
        let header = Arc::new(Header::new(10.0));
        diagnose(header.clone(), block::decode_frames(&header, &info, &block).unwrap_or_default());
    }
}

/// A whole file. Its last line must also read alike early in a trace, where the thorough reader takes it, and
/// late, where the quick one may.
fn lines(bytes: &[u8]) {
    import("trace.jsonl", bytes);
    let last = bytes.trim_ascii_end().rsplit(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    for world in [
        r#""flat": false, "bots": [{"id": 1}]"#,
        r#""flat": true, "units_per_metre": 32, "bots": [{"id": "a"}, {"id": 2}]"#,
    ] {
        let after = |frames: u64| {
            let before =
                String::from_iter((40 - frames..40).map(|frame| format!("{{\"frame\": {frame}}}\n")));
            let start = format!("{{\"botscope\": 1, \"tick_hz\": 10, {world}}}\n{before}");
            let trace = [start.as_bytes(), last, b"\n"].concat();
            let mut read = Import::open("trace.jsonl", &trace[..], &Options::default()).ok()?;
            // As text, since NaN differs from itself.
            read.nth(frames as usize)?.ok().map(|frame| format!("{frame:?}"))
        };
        assert_eq!(after(1), after(40));
    }
}

fn tables(bytes: &[u8]) {
    import("trace.csv", bytes);
}

/// Any of the three formats. What is saved for LosslessCut must read again.
fn edits(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for list in [EditList::parse(&text), EditList::from_lossless_cut(&text, &mut drop)].into_iter().flatten()
    {
        if let Some(saved) = list.to_lossless_cut(b',').ok().filter(|_| !list.parts.is_empty()) {
            EditList::from_lossless_cut(&saved, &mut drop).expect("what was saved can be read");
        }
    }
}

fn import(name: &str, bytes: &[u8]) {
    if let Ok(import) = Import::open(name, bytes, &Options::default()) {
        diagnose(import.header().clone(), import.map_while(Result::ok));
    }
}

fn diagnose(header: Arc<Header>, frames: impl IntoIterator<Item = Arc<Frame>>) {
    let mut diagnoser = Diagnoser::new(header, Settings::default());
    if frames.into_iter().all(|frame| diagnoser.push_within_limits(&frame).is_ok()) {
        diagnoser.finish();
    }
}

#[test]
fn every_kept_case_passes() {
    for (name, target) in TARGETS {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(name);
        let cases = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        assert!(!cases.is_empty(), "{name} has no cases");
        for case in cases {
            println!("{}", case.display());
            target(&std::fs::read(case).unwrap());
        }
    }
}
