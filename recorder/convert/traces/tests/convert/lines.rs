use std::io::Write;

use botscope_convert::{Axes, Engine, Import, Options};
use botscope_trace::{BotId, Field};
use flate2::{Compression, write::GzEncoder};

use crate::read::*;

const HEADER: &str = r#"{"botscope": 1, "tick_hz": 30, "bots": [{"id": 1, "name": "Zoë"}]}"#;

fn trace(frames: u32) -> String {
    let frame = |n| format!("{{\"frame\": {n}, \"bots\": [{{\"id\": 1, \"pos\": [{n}, 0, 2]}}]}}\n");
    format!("{HEADER}\n{}", (0..frames).map(frame).collect::<String>())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_trace_reads_the_same_however_it_was_saved() {
    let text = trace(50);
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let (start, rest) = text.as_bytes().split_at(100);
    let saved = [
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        format!("\n{}\0\0\0", text.replace('\n', "\n  \n")).into_bytes(),
        text.trim_end().into(),
        text.replace("tick_hz", "Tick_Hz")
            .replace("\"frame\": 40,", "\"frame\": 40.0, \"events\": null,")
            .into_bytes(),
        text.chars().map(|c| c as u8).collect(),
        utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
        gzip(&utf16(&text, u16::to_le_bytes)),
        [gzip(start), gzip(rest)].concat(),
    ];
    for (index, bytes) in saved.iter().enumerate() {
        assert_eq!(read(bytes).frames, read(&text).frames, "form {index}");
    }
}

#[test]
fn a_cut_at_any_byte_after_the_header_costs_the_torn_line_only() {
    let text = trace(3);
    for length in HEADER.len()..text.len() {
        let (kept, cut) = (&text[..length], read(&text[..length]));
        assert_eq!(cut.frames.len(), kept.matches("]}]}").count(), "{kept}");
        assert_eq!(
            cut.warnings.is_empty(),
            kept.trim_end().ends_with("]}]}") || kept.trim_end() == HEADER,
            "{kept}"
        );
    }
    let whole = gzip(trace(5000).as_bytes());
    let cut = read(&whole[..whole.len() / 2]);
    assert!(
        cut.frames.len() > 1000 && cut.warnings[0].contains("gzip stream is cut short"),
        "{:?}",
        cut.warnings
    );
}

#[test]
fn a_fault_names_its_line_and_cause() {
    let faults = [
        (r#"{"frame": 99, "bots": [{"id": 3}]}"#, r#"bot 3 has no "pos""#),
        (
            r#"{"frame": 99, "bots": [{"id": 3, "pos": [1, 2]}]}"#,
            r#"bot 3 has a wrong "pos": found a list of 2, expected [x, y, z]"#,
        ),
        (r#"{"frame": 99, "bots": [{"id": 3, "pos": [Nancy, 2, 3]}]}"#, "expected value"),
        (r#"{"frame": 99, "events": [{"bot": 1}]}"#, r#"in "events" of the frame, "kind" is missing"#),
        (r#"{"bots": []}"#, r#"the frame has no "frame""#),
        (r#"{"frame": 7}"#, "frame 7 follows frame 39"),
        (r#"{"frame": 99, "bots": ["#, "it ends before its JSON does"),
        (HEADER, "this is a second header"),
    ];
    for (line, cause) in faults {
        let fault = fault(format!("{}{line}\n{{\"frame\": 100}}\n", trace(40)));
        assert!(fault.starts_with(&format!("trace line 42: {cause}")), "{fault}");
    }
    assert!(fault(r#"{"botscope": 2, "tick_hz": 30}"#).contains("trace lines of version 2"));
    assert_eq!(fault(r#"{"botscope": 1}"#), r#"trace line 1: the header has no "tick_hz""#);
    assert!(fault(r#"{"botscope": 1, "tick_hz": 0}"#).starts_with("trace line 1: the header is wrong"));
    assert!(fault(r#"{"frame": 1}"#).contains("the first line must be a header"));
    assert_eq!(fault(""), "trace: it is empty");
}

#[test]
fn input_past_a_limit_is_refused_without_being_read_whole() {
    assert!(
        fault(format!("{HEADER}\n{}", "[".repeat(100_000))).contains("nested deeper than the limit of 32")
    );

    let swollen =
        fault(format!("{HEADER}\n{{\"frame\": 0, \"events\": [{}0]}}", r#"{"a":0},"#.repeat(1 << 20)));
    assert_eq!(swollen, "trace line 2: its values would take more memory than the limit of 512 MiB");

    let endless = std::io::Read::chain(std::io::Cursor::new(trace(1)), std::io::repeat(b'x'));
    let fault = Import::open("trace", endless, &Options::default()).unwrap().find_map(Result::err).unwrap();
    assert_eq!(fault.to_string(), "trace line 3: it is longer than the limit of 16 MiB");
}

#[test]
fn too_many_bots_are_refused_wherever_they_are_listed() {
    let bots =
        Vec::from_iter((0..100_000).map(|id| format!(r#"{{"id": "b{id}", "pos": [0,0,0]}}"#))).join(",");
    let listed = fault(format!(r#"{{"botscope": 1, "tick_hz": 30, "bots": [{bots}]}}"#));
    assert!(listed.ends_with("it lists 100000 bots, and the limit is 4096"), "{listed}");
    let rows: String = (0..5000).map(|id| format!("0,{id},0,0,0\n1,{id},0,0,0\n")).collect();
    for text in [format!("{HEADER}\n{{\"frame\": 0, \"bots\": [{bots}]}}\n"), format!("t,id,x,y,z\n{rows}")] {
        assert!(fault(text).contains("more than 4096 bots at once"));
    }
}

#[test]
fn a_bot_that_leaves_a_full_game_makes_room_in_the_same_frame() {
    let rows =
        |frame: u32| String::from_iter((frame..frame + 4096).map(|id| format!("{},{id},0,0,0\n", 2 * frame)));
    let frames = read(format!("t,id,x,y,z\n{}{}{}", rows(0), rows(1), rows(2))).frames;
    let staying = frames.iter().map(|frame| frame.bots.iter().filter(|bot| !bot.left).count());
    assert_eq!(Vec::from_iter(staying), [4095, 4095, 4096]);

    let bot = |id: u32| serde_json::json!({"id": id, "pos": [0, 0, 0]});
    let swap = serde_json::json!({"bots": [{"id": 0, "left": true}, bot(4096)]});
    let full = serde_json::json!({"bots": Vec::from_iter((0..4096).map(bot))});
    assert_eq!(read(crate::read::lines(serde_json::json!({}), [full, swap])).frames[1].bots.len(), 4097);
}

#[test]
fn a_legacy_encoding_is_warned_of_once_however_often_warnings_are_taken() {
    let text = trace(5).replace("\"pos\"", "\"hold\": \"café\", \"pos\"");
    let bytes = Vec::from_iter(text.chars().map(|c| c as u8));
    let mut import = Import::open("trace", &bytes[..], &Options::default()).unwrap();
    let mut warnings = Vec::new();
    while import.next().is_some() {
        warnings.extend(import.take_warnings());
    }
    assert_eq!(warnings, ["trace: line 1 is not UTF-8, so it and any like it are read as windows-1252"]);
}

#[test]
fn text_ids_become_names_and_are_followed_everywhere() {
    let read = read(concat!(
        r#"{"botscope": 1, "tick_hz": 30, "bots": [{"id": "BP_Bot_C_3", "team": "red"}, {"id": 1}]}"#,
        "\n",
        r#"{"frame": 0, "bots": [{"id": "BP_Bot_C_3", "pos": [0,0,0], "target": "late", "behavior": "Hunt"}, "#,
        r#"{"id": "late", "pos": [1,0,0], "contact": {"kind": "bot", "bot": "1"}, "mood": "calm"}]}"#,
    ));
    let [hunter, late] = &read.frames[0].bots[..] else { panic!("{read:?}") };
    assert_eq!(
        (&*hunter.info.name, hunter.info.team.as_deref(), &*late.info.name),
        ("BP_Bot_C_3", Some("red"), "late")
    );
    assert_eq!((hunter.state.target, &*hunter.state.branches()[0]), (Field::Set(late.id), "Hunt"));
    assert_eq!(late.contacts.get().unwrap()[0].bot, Some(BotId(1)));
    assert_eq!(read.warnings, [r#"trace: line 2 has the unknown field "mood", which is left out"#]);
}

#[test]
fn other_axes_keep_a_bot_facing_the_way_that_it_walks() {
    // In each engine's own terms the bot walks, and faces, a quarter turn from +x.
    let cases = [
        (r#""up": "z""#, Axes::default(), "[0, 2, 0]", [1.0, 3.0, -2.0]),
        (
            r#""up": "Z", "handedness": "left", "units_per_metre": 100"#,
            Axes::default(),
            "[0, 200, 0]",
            [0.01, 0.03, 0.02],
        ),
        (
            r#""game": "any""#,
            Axes { left_handed: Some(true), ..Axes::default() },
            "[0, 0, -2]",
            [1.0, 2.0, -3.0],
        ),
    ];
    for (declared, axes, vel, pos) in cases {
        let text = format!(
            "{{\"botscope\": 1, \"tick_hz\": 30, {declared}}}\n\
             {{\"frame\": 0, \"bots\": [{{\"id\": 1, \"pos\": [1, 2, 3], \"vel\": {vel}, \"yaw\": 1.5707964}}]}}"
        );
        let bot = read_with(&Options { axes, ..Options::default() }, text).unwrap().frames[0].bots[0].clone();
        assert_eq!(bot.pos, pos);
        assert_eq!(bot.vel, Field::Set([0.0, 0.0, -2.0 * bot.yaw.value().unwrap().sin()]), "{declared}");
    }
}

#[test]
fn an_obj_level_is_in_the_traces_axes_and_stays_right_side_out() {
    let folder = tempfile::tempdir().unwrap();
    let obj = folder.path().join("floor.obj");
    std::fs::write(&obj, "v 0 0 0\nv 100 0 0\nv 100 100 0\nv 0 100 0\nf 1 2 3 4\n").unwrap();
    let axes = Axes { engine: Some(Engine::Unreal), ..Axes::default() };
    let options = Options { axes, geometry: Some(obj.clone()), navmesh: Some(obj), ..Options::default() };
    let header = read_with(&options, HEADER).unwrap().header;
    let geometry = header.geometry.as_ref().unwrap();
    assert!(faces_up(geometry, 0));
    assert_eq!(header.navmesh.as_ref().unwrap().polygons[0][2], [1.0, 0.0, 1.0]);
}

#[test]
fn every_whole_number_may_be_written_as_a_float() {
    let text = r#"{"botscope": 1, "tick_hz": 60, "geometry": {"vertices": [[0,0,0], [0,0,1], [1,0,0]], "triangles": [[0, 1, 2]], "colors": [[9, 8, 7]]}}
{"frame": 5, "bots": [{"id": 1, "pos": [0,0,0], "path": {"status": "complete", "rooms": [3], "planned_frame": 4}}], "shapes": [{"kind": "point", "points": [], "color": [9, 8, 7]}]}"#;
    let floats =
        "12345789".chars().fold(text.to_owned(), |text, digit| text.replace(digit, &format!("{digit}.0")));
    let read = |text: &str| {
        let import = Import::open("lua.jsonl", text.as_bytes(), &Options::default()).unwrap();
        (import.header().geometry.clone(), Vec::from_iter(import.map(|frame| frame.unwrap())))
    };
    assert_eq!(read(&floats), read(text));
}

#[test]
fn a_banner_before_trace_lines_is_not_blamed_on_missing_columns() {
    let text = format!("Engine starting\n{}", trace(3));
    let fault = Import::open("log.jsonl", text.as_bytes(), &Options::default()).err().unwrap().to_string();
    assert!(fault.starts_with("log.jsonl line 1: the first line must be a header"), "{fault}");
}

#[test]
fn a_vector_may_be_an_object_or_text() {
    use serde_json::{Value, json};
    let trace = |vector: fn(f32) -> Value| {
        let header =
            json!({"units_per_metre": 1, "navmesh": {"polygons": [[vector(0.0), vector(1.0), vector(2.0)]]}});
        let bot = json!({"id": 1, "pos": vector(1.5), "path": {"points": [vector(1.5), vector(3.0)]}, "hold": "(1, 2)"});
        let read = read(lines(header, vec![json!({"bots": [bot]}); 40]));
        (read.header, read.frames)
    };
    let solid = trace(|x| json!([x, 0, 2]));
    assert_eq!(trace(|x| json!({"x": x, "y": 0, "z": 2})), solid);
    assert_eq!(trace(|x| json!({"X": x, "Y": 0, "Z": 2, "magnitude": 9})), solid);
    assert_eq!(trace(|x| json!(format!("({x}, 0.00, 2.00)"))), solid);
    let flat = trace(|x| json!([x, 2]));
    assert_eq!(trace(|x| json!({"x": x, "y": 2})), flat);
    assert_eq!(trace(|x| json!(format!("({x}, 2)"))), flat);
}

/// The first frames are all taken apart, and later ones are read in one pass if they can be.
#[test]
fn a_frame_reads_the_same_early_in_a_trace_and_late() {
    let frame = |header: &str, fields: &str, frames_before: u64| {
        let before = String::from_iter((0..frames_before).map(|frame| format!("{{\"frame\": {frame}}}\n")));
        let text = format!(
            "{{\"botscope\": 1, \"tick_hz\": 10, {header}}}\n{before}{{\"frame\": 99.0, {fields}}}\n"
        );
        read_with(&Options::default(), text).map(|read| read.frames.last().cloned()).map_err(drop)
    };
    let (deep, flat) =
        (r#""flat": false"#, r#""flat": true, "units_per_metre": 32, "bots": [{"id": "a"}, {"id": 1}]"#);
    let sound = [
        (
            deep,
            r#""bots": [{"id": 7.0, "pos": [-0, 0.1, -1.5e-3], "yaw": 0.30000001192092896, "waypoint": 2.0}]"#,
        ),
        (
            deep,
            r#""bots": [{"id": -3, "pos": {"x": 1, "y": 2, "z": 3}, "vel": "(1, 2.5, 3)", "behavior": "\u00c9vade"}]"#,
        ),
        (
            deep,
            r#""bots": null, "events": null, "shapes": [{"kind": "line", "points": [[1, 2, 3]], "color": [255, 0.0, 7]}]"#,
        ),
        (
            deep,
            r#""bots": [{"id": 1, "pos": [1, 2, 3], "blackboard": {"shape": [1, -2.5, {"gap": null}], "n": 18446744073709551615}}]"#,
        ),
        (flat, r#""bots": [{"id": "a", "pos": [32, 64], "target": 1, "forces": {"pos": {"x": 1, "y": 2}}}]"#),
        (flat, r#""camera": {"target": [1, 2], "pos": [3, 4]}, "props": [{"id": 1, "pos": [5, 6]}]"#),
    ];
    for (header, fields) in sound {
        assert_eq!(frame(header, fields, 50), Ok(frame(header, fields, 1).unwrap()), "{fields}");
    }
    for pos in ["[1, 2]", "[01, 2, 3]", "[1., 2, 3]", "[1, 2, 3,]", "[1, 2, 3, 4]", "[-, 2, 3]"] {
        assert_eq!(frame(deep, &format!(r#""bots": [{{"id": 1, "pos": {pos}}}]"#), 50), Err(()), "{pos}");
    }
}
