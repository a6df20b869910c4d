//! Numbers that a game's bug made NaN or infinite.

use botscope_convert::Format;
use botscope_trace::{Field, Value};

use crate::read::*;

/// A bot stands for `before` frames, has these fields for one frame, and stands again.
fn trace(before: usize, fields: &str) -> String {
    let mut text = "{\"botscope\": 1, \"tick_hz\": 10}\n".to_owned();
    for frame in 0..before + 2 {
        let fields = if frame == before { fields } else { r#""pos": [1, 0, 2], "goal": [9, 0, 2]"# };
        text += &format!("{{\"frame\": {frame}, \"bots\": [{{\"id\": 1, {fields}}}]}}\n");
    }
    text
}

/// As text, since NaN differs from itself.
fn last_but_one(read: &Read) -> String {
    let samples = read.samples();
    assert_eq!(samples.len(), read.frames.len(), "the bot is sampled in every frame");
    format!("{:?}", samples[samples.len() - 2].2)
}

const SPELLINGS: [(&str, &str); 16] = [
    ("null", "NaN"),
    ("NaN", "NaN"),
    ("nan", "NaN"),
    ("-nan", "NaN"),
    ("-nan(ind)", "NaN"),
    ("-1.#IND00", "NaN"),
    ("\"NaN\"", "NaN"),
    ("Infinity", "inf"),
    ("\"-Infinity\"", "-inf"),
    ("inf", "inf"),
    ("-inf", "-inf"),
    ("+Inf", "inf"),
    ("inf_neg", "-inf"),
    ("-∞", "-inf"),
    ("1e99", "inf"),
    ("-1e99999", "-inf"),
];

#[test]
fn a_position_is_kept_however_its_language_prints_it() {
    for (written, number) in SPELLINGS {
        let expected = format!("[1.0, {number}, 2.0]");
        // Late lines take a faster way in than the first.
        for before in [0, 40] {
            let lines = read(trace(before, &format!("\"pos\": [1, {written} ,2]")));
            assert_eq!(last_but_one(&lines), expected, "{written}");
        }
        let sheet = read(format!("time,bot,x,y,z\n0,a,1,{written},2\n0,a,1,{written},2\n1,a,1,0,2\n"));
        assert_eq!(last_but_one(&sheet), expected, "{written}");
    }
}

#[test]
fn a_null_position_is_invalid_unless_the_bot_needs_none() {
    for before in [1, 40] {
        assert_eq!(last_but_one(&read(trace(before, r#""pos": null"#))), "[NaN, NaN, NaN]");
        let stale = read(trace(before, r#""pos": null, "stale": true"#));
        let bot = &stale.frames[before].bots[0];
        assert_eq!((bot.sampled, bot.pos), (false, [1.0, 0.0, 2.0]));
    }
}

#[test]
fn an_invalid_position_survives_export() {
    let original = read(trace(40, r#""pos": [NaN, 0, 2]"#));
    for format in [Format::Lines, Format::Csv] {
        assert_eq!(last_but_one(&read(original.export(format))), "[NaN, 0.0, 2.0]");
    }
}

#[test]
fn other_numbers_are_left_out_with_a_warning_and_text_stays_text() {
    for (written, _) in &SPELLINGS[1..] {
        let fields = r#""pos": [0, 0, 0], "vel": [X, X, X], "want": [null, 0, 0], "yaw": X, "goal": [X, 0, 0],
            "path": {"points": [[X, 0, X], [9, 0, 2]]}, "forces": {"seek": [X, 0, 0], "wind": [1, 0, 0]},
            "contact": {"kind": "wall", "normal": [X, 0, 0]}, "hold": "nan", "link": "a,inf,b""#;
        let read = read(trace(1, &fields.replace('\n', "").replace('X', written)));
        let bot = &read.frames[1].bots[0];
        assert_eq!((bot.vel, bot.want, bot.yaw), (Field::Unknown, Field::Unknown, Field::Unknown));
        assert_eq!(bot.state.goal, Field::Set([9.0, 0.0, 2.0]));
        assert_eq!(bot.state.path.get().unwrap().points, [[9.0, 0.0, 2.0]; 2]);
        assert_eq!((bot.forces.get().unwrap().len(), bot.contacts.get().unwrap()[0].normal), (1, None));
        assert_eq!(
            (&bot.state.hold, &bot.state.link),
            (&Field::Set("nan".into()), &Field::Set("a,inf,b".into()))
        );
        assert_eq!(
            (read.warnings.len(), &*read.warnings[0]),
            (7, r#"trace: line 3: "vel" of bot 1 is null, NaN or infinite; it and any like it are left out"#)
        );
    }
}

#[test]
fn a_bad_point_shifts_neither_a_waypoint_nor_the_ends_of_lines() {
    let read = read(
        r#"{"botscope": 1, "tick_hz": 10}
        {"frame": 0, "bots": [{"id": 1, "pos": [0, 0, 0], "waypoint": 2,
         "path": {"points": [[0, 0, 0], [NaN, 0, 0], [2, 0, 0], [3, 0, 0], [NaN, 0, 0]]}}],
         "shapes": [{"kind": "lines", "points": [[NaN, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0]]}]}"#
            .replace("\n         ", ""),
    );
    let points = &read.frames[0].bots[0].state.path.get().unwrap().points;
    assert_eq!(Vec::from_iter(points.iter().map(|point| point[0])), [0.0, 2.0, 2.0, 3.0, 3.0]);
    assert!(read.frames[0].shapes.is_empty());
    assert!(read.warnings[0].contains("path.points") && read.warnings[0].contains("replaced"));
}

#[test]
fn a_blackboard_shows_them_as_text() {
    let read = read(trace(0, r#""pos": [0, 0, 0], "blackboard": {"range": Infinity}"#));
    assert_eq!(read.frames[0].bots[0].state.blackboard.get().unwrap()["range"], Value::Text("inf".into()));
}

#[test]
fn a_cut_inside_such_a_word_costs_the_torn_line_only() {
    let line = r#"{"frame": 9, "bots": [{"id": 1, "pos": [NaN, -nan(ind), -Infinity]}]}"#;
    for length in 1..line.len() {
        assert_eq!(read(trace(0, r#""pos": null"#) + &line[..length]).frames.len(), 2, "{}", &line[..length]);
    }
}
