//! Worlds with two coordinates.

use std::{f32::consts::FRAC_PI_2, io::Cursor};

use botscope_convert::{Format, Options};
use botscope_trace::{Field, Geometry, Unit};
use serde_json::{Value, json};

use crate::read::*;

fn walk(header: Value, step: f64) -> String {
    lines(header, (0..5).map(|at| json!({"bots": [{"id": 1, "pos": [f64::from(at) * step, 64]}]})))
}

#[test]
fn y_grows_down_the_screen_unless_the_header_says_otherwise() {
    let cases = [
        (json!({}), 2.0),
        (json!({"engine": "godot"}), 2.0),
        (json!({"up": "y"}), -2.0),
        (json!({"up": "z"}), -2.0),
        (json!({"engine": "unity", "angles": "radians"}), -2.0),
    ];
    for (mut header, z) in cases {
        header["units_per_metre"] = 32.into();
        let bot =
            json!({"id": 1, "pos": [32, 64], "vel": [0, 64], "yaw": FRAC_PI_2, "forces": {"seek": [0, 64]}});
        let read = read(lines(header, [json!({"phase": "menu"}), json!({"bots": [bot]})]));
        let bot = &read.frames[1].bots[0];
        assert_eq!((bot.pos, bot.vel), ([1.0, 0.0, z], Field::Set([0.0, 0.0, z])));
        assert_eq!(bot.forces.get().unwrap()["seek"], [0.0, 0.0, z]);
        assert_eq!(-2.0 * bot.yaw.value().unwrap().sin(), z);
        assert_eq!(read.header.coordinates().place(bot.pos), "(32, 64)");
    }
}

#[test]
fn with_no_scale_one_is_chosen_and_told() {
    let cases = [
        (walk(json!({}), 0.25), 1.0, Unit::Metres),
        (walk(json!({}), 12.0), 32.0, Unit::Pixels),
        (walk(json!({"bots": [{"id": 1, "radius": 6}]}), 12.0), 16.0, Unit::Pixels),
        (walk(json!({"tiles": {"size": 24, "rows": ["#", ".", ".", "#"]}}), 12.0), 24.0, Unit::Pixels),
        (walk(json!({"unit": "tiles"}), 0.25), 1.0, Unit::Tiles),
        ("time,bot,x,y\n0,a,1,2\n0.1,a,1.15,2.2\n".to_owned(), 1.0, Unit::Metres),
        ("time,bot,x_px,y_px\n0,a,1,2\n0.1,a,26,2\n".to_owned(), 64.0, Unit::Pixels),
    ];
    for (text, scale, unit) in cases {
        for is_followed in [false, true] {
            let read = read_with(&Options { is_followed, ..Options::default() }, &text).unwrap();
            let game = read.header.coordinates();
            assert_eq!((game.is_flat(), game.units_per_metre, game.unit), (true, scale, unit), "{text}");
            let [warning] = &read.warnings[..] else { panic!("{:?}", read.warnings) };
            assert!(
                warning.contains("taken as a metre")
                    && (scale == 1.0 || warning.contains(&format!("{scale} of"))),
                "{warning}"
            );
        }
    }
}

/// The area that is covered by the tops of walls.
fn built_on(geometry: &Geometry) -> f32 {
    let area = |index: usize| {
        let [a, b, c] = geometry.triangles[index].map(|corner| geometry.vertices[corner as usize]);
        let is_top = [a, b, c].iter().all(|corner| corner[1] > 0.0);
        if is_top { ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2.0 } else { 0.0 }
    };
    (0..geometry.triangles.len()).map(area).sum()
}

#[test]
fn walls_are_segments_polygons_or_tiles_on_a_floor() {
    let notched = json!([[0, 0], [20, 0], [20, 10], [10, 10], [10, 20], [0, 20]]);
    let cases = [
        (json!({"walls": [[[0, 0], [100, 0]], [0, 0, 0, 100]]}), 1.6),
        (json!({"walls": [{"name": "Hut", "points": notched}]}), 3.0),
        (json!({"walls": [{"points": notched}], "up": "y"}), 3.0),
        (json!({"walls": [{"points": notched, "solid": false}]}), 0.48),
        (json!({"tiles": {"size": 10, "rows": ["###", "#.", " 0X"]}}), 5.0),
        (json!({"tiles": {"size": [10, 20], "rows": [[1, 0], [2, 7]], "solid": [2, 7]}}), 4.0),
    ];
    for (mut header, area) in cases {
        header["units_per_metre"] = 10.into();
        let is_named = header["walls"][0].get("name").is_some();
        let geometry = read(lines(header, [])).header.geometry.clone().unwrap();
        assert_near([built_on(&geometry)], [area]);
        assert!(faces_up(&geometry, geometry.triangles.len() - 1));
        assert_eq!(geometry.part_of(0).is_some(), is_named);
    }
    assert!(fault(lines(json!({"walls": [[[0, 0]]]}), [])).ends_with("wall 0 needs two points or more"));
}

#[test]
fn a_floor_picture_is_kept_and_comes_only_from_the_traces_folder() {
    let folder = tempfile::tempdir().unwrap();
    let mut png = Vec::new();
    image::RgbImage::new(64, 32).write_to(&mut Cursor::new(&mut png), image::ImageFormat::Png).unwrap();
    std::fs::write(folder.path().join("map.png"), &png).unwrap();
    let beside = Options { folder: Some(folder.path().into()), ..Options::default() };
    let trace =
        |picture: Value| lines(json!({"flat": true, "units_per_metre": 32, "floor_picture": picture}), []);

    for (picture, max) in [
        (json!("map.png"), [2.0, 0.0, 1.0]),
        (json!({"file": "map.png", "max": [320, 160]}), [10.0, 0.0, 5.0]),
    ] {
        let original = read_with(&beside, trace(picture)).unwrap();
        let kept = original.header.floor_picture.as_ref().unwrap();
        assert_eq!((&*kept.data, kept.min, kept.max), (&png[..], [0.0; 3], max));
        assert_eq!(read(original.export_for_game(Format::Lines)).header, original.header);
    }
    assert!(fault(trace(json!("map.png"))).contains("is not in the folder"));
    for name in [folder.path().join("map.png"), "../map.png".into()] {
        assert!(
            read_with(&beside, trace(json!(name))).unwrap_err().to_string().contains("is not in the folder")
        );
    }
}

#[test]
fn everything_flat_goes_out_as_it_came_in() {
    let header = json!({
        "units_per_metre": 16, "walls": [[0, 0, 64, 0]], "navmesh": {"polygons": [[[0, 0], [64, 0], [64, 64]]]},
        "regions": [{"name": "yard", "min": [0, 0], "max": [64, 64]}],
        "props": [
            {"name": "Gate", "shape": {"box": [32, 4]}, "pos": [32, 32], "yaw": FRAC_PI_2},
            {"name": "Barrel", "shape": {"circle": 8}, "pos": [0, 32]},
            {"name": "Wedge", "shape": {"polygon": [[0, 0], [16, 0], [0, 16]]}, "pos": [0, 0]},
        ],
    });
    let bot = json!({"id": 1, "pos": [8.0, 24.0], "goal": [40.0, 8.0], "path": {"points": [[40.0, 8.0]], "planned_frame": 0}});
    let original =
        read(lines(header, [json!({"bots": [bot], "shapes": [{"kind": "point", "points": [[1, 2]]}]})]));
    let frame = &original.frames[0];
    assert_eq!(&*original.header.region_at(frame.bots[0].pos).unwrap().name, "yard");
    assert_near(
        [0, 1, 2].map(|prop| frame.props[prop].distance([2.0, 0.5, 0.0])),
        [1.0, 8_f32.sqrt() - 0.5, 1.0],
    );

    let exported = original.export_for_game(Format::Lines);
    assert_eq!(exported.lines().nth(1).unwrap().parse::<Value>().unwrap()["bots"][0], bot);
    let again = read(exported);
    assert_eq!((&again.header, &again.frames), (&original.header, &original.frames));
    assert!(
        original
            .export_for_game(Format::Csv)
            .starts_with("frame,time,bot_id,bot,team,x,y,vel_x,vel_y,want_x")
    );
}
