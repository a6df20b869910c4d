use botscope_convert::Format;
use botscope_trace::{Field, Frame};
use serde_json::json;

use crate::read::*;

#[test]
fn props_are_introduced_moved_and_removed_by_name_or_number() {
    let header = json!({"props": [{"id": "Door", "kind": "door", "shape": {"box": [2, 3, 0.2]}, "pos": [4, 1.5, 0], "state": "shut"}]});
    let mut frames = vec![json!({}); 40];
    frames.push(json!({"props": [{"id": 7, "name": "Lift", "shape": {"cylinder": {"radius": 1, "height": 0.2}}, "pos": [0, 1, 0]}]}));
    frames.push(json!({"props": [{"id": "Door", "state": "open"}, {"id": 7, "pos": [0, 2, 0]}]}));
    frames.push(json!({"props": [{"name": "Door", "left": true}]}));
    let original = read(lines(header, frames));

    let props = |frame: &Frame| {
        Vec::from_iter(frame.props.iter().map(|it| (it.info.name.to_string(), it.pos[1], it.state.clone())))
    };
    let door = |state: &str| ("Door".to_owned(), 1.5, Field::Set(state.into()));
    let lift = |height| ("Lift".to_owned(), height, Field::Unknown);
    assert_eq!(props(&original.frames[39]), [door("shut")]);
    assert_eq!(props(&original.frames[41]), [door("open"), lift(2.0)]);
    assert_eq!(props(&original.frames[42]), [lift(2.0)]);
    assert_eq!(read(original.export(Format::Lines)).frames, original.frames);
}

#[test]
fn a_door_swings_the_same_way_by_yaw_or_by_rotation_in_any_engine() {
    // It reaches along the game's +x from its hinge, and is turned a quarter about the game's up.
    let half = 0.5_f32.sqrt();
    let cases = [
        ("unreal", json!([0, 0, half, half]), [0.0, 100.0, 0.0]),
        ("quake", json!([0, 0, half, half]), [0.0, 100.0, 0.0]),
        ("unity", json!([0, half, 0, half]), [0.0, 0.0, -100.0]),
    ];
    for (engine, rotation, middle) in cases {
        let door = json!({"id": 1, "shape": {"box": [200, 10, 10]}, "offset": [100, 0, 0]});
        let frames =
            [json!({"props": [{"id": 1, "yaw": 90}]}), json!({"props": [{"id": 1, "rotation": rotation}]})];
        let read = read(lines(json!({"engine": engine, "props": [door]}), frames));
        for frame in &read.frames {
            let found = read.header.coordinates().to_game(frame.props[0].to_world([0.0; 3]));
            assert_near(<[f32; 3]>::try_from(found.as_slice()).unwrap(), middle);
        }
    }
}

#[test]
fn a_wrong_prop_is_refused_with_its_cause() {
    let joining = |shape| fault(lines(json!({}), [json!({"props": [{"id": 3, "shape": shape}]})]));
    assert_eq!(joining(json!({"box": [1, -1, 1]})), "trace line 2: prop 3: its size must be 0 or more");
    assert!(joining(json!({"ball": 1})).contains("expected one of `box`, `cylinder`, `mesh`"));
}
