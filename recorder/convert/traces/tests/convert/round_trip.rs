use std::io::Write;

use botscope_convert::Format;
use parquet::{file::reader::SerializedFileReader, record::RowAccessor};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::read::*;

/// Uses every field of the format once.
const EVERYTHING: &str = include_str!("version-1.jsonl");

fn parsed(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// JSON does not tell 1 from 1.0.
fn as_floats(json: &Value) -> Value {
    match json {
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(items) => items.iter().map(as_floats).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(name, value)| (name.clone(), as_floats(value))).collect()
        }
        other => other.clone(),
    }
}

#[test]
fn every_field_of_version_1_comes_out_as_it_went_in() {
    let read = read(EVERYTHING);
    assert_eq!(read.warnings, [""; 0]);
    let exported = parsed(&String::from_utf8(read.export(Format::Lines)).unwrap());
    assert_eq!(as_floats(&exported.into()), as_floats(&parsed(EVERYTHING).into()));
}

#[test]
fn parquet_has_typed_rows_with_nulls() {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&read(EVERYTHING).export(Format::Parquet)).unwrap();
    let rows: Vec<_> = SerializedFileReader::new(file).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(
        (rows.len(), rows[0].get_string(3).unwrap().as_str(), rows[0].get_float(7).unwrap()),
        (4, "red-1", 2.0)
    );
    assert!(rows[1].get_float(8).is_err());
}

/// A field that is absent, null or has this value.
fn field(
    name: &'static str,
    value: impl Strategy<Value = Value>,
) -> impl Strategy<Value = Option<(String, Value)>> {
    prop::option::of(prop::option::of(value)).prop_map(move |it| it.map(|value| (name.into(), json!(value))))
}

fn bot(id: i64) -> impl Strategy<Value = Value> {
    let vector =
        || prop::array::uniform3(prop::num::f32::NORMAL | prop::num::f32::ZERO).prop_map(|it| json!(it));
    let text = || any::<String>().prop_map(Value::from);
    let path = vector().prop_map(|point| json!({"status": "partial", "points": [point]}));
    let board = (any::<String>(), any::<i64>(), prop::num::f64::NORMAL)
        .prop_map(|(name, whole, real)| json!({name: [whole, real]}));
    let fields =
        (field("want", vector()), field("goal", vector()), field("hold", text()), field("behaviour", text()));
    (vector(), fields, field("path", path), field("blackboard", board)).prop_map(
        move |(pos, (a, b, c, d), e, f)| {
            [("id".into(), json!(id)), ("pos".into(), pos)]
                .into_iter()
                .chain([a, b, c, d, e, f].into_iter().flatten())
                .collect()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn export_then_import_gives_the_same_frames(bots in prop::collection::vec((prop::option::of(bot(-4)), bot(9)), 0..40)) {
        let frame = |(number, (a, b)): (usize, (Option<Value>, Value))| {
            format!("{}\n", json!({"frame": number * 3, "bots": a.into_iter().chain([b]).collect::<Vec<_>>()}))
        };
        let first = read(format!("{{\"botscope\": 1, \"tick_hz\": 60}}\n{}", bots.into_iter().enumerate().map(frame).collect::<String>()));
        prop_assert_eq!(read(first.export(Format::Lines)).frames, first.frames);
    }
}

#[test]
fn a_goals_radius_and_a_contacts_object_are_converted_and_survive_export() {
    let original = read(concat!(
        r#"{"botscope": 1, "tick_hz": 10, "units_per_metre": 100}"#,
        "\n",
        r#"{"frame": 0, "bots": [{"id": 1, "pos": [0, 0, 0], "goal_radius": 650, "contact": "#,
        r#"[{"kind": "wall"}, {"kind": "dynamic", "object": 4711}, {"kind": "dynamic", "object": "door|left"}]}]}"#,
        "\n",
        r#"{"frame": 1, "bots": [{"id": 1, "pos": [0, 0, 0]}]}"#,
    ));
    for format in [Format::Lines, Format::Csv] {
        let frames = read(original.export(format)).frames;
        let contacts = frames[0].bots[0].contacts.get().unwrap();
        let objects = Vec::from_iter(contacts.iter().map(|contact| contact.object.as_deref()));
        assert_eq!(objects, [None, Some("4711"), Some("door|left")]);
        assert_eq!(frames[1].bots[0].state.goal_radius.value(), Some(6.5));
    }
}
