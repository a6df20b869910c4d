use std::{f32::consts::FRAC_PI_2, sync::Arc};

use botscope_trace::{
    Coordinates, Draft, Field, FloorPicture, Geometry, Header, Pace, Part, PropId, PropInfo, PropShape,
    Reader, Recorder,
};
use tempfile::TempDir;

use crate::sample;

fn header() -> Header {
    let mut header = Header::new(10.0);
    let mut door = PropInfo::new(1, "Door", "door", PropShape::Box([2.0, 3.0, 0.2]));
    door.offset = [1.0, 1.5, 0.0];
    let ramp = Geometry::new(vec![[0.0; 3], [0.0, 0.0, 2.0], [2.0, 0.0, 0.0]], vec![[0, 1, 2]]);
    header.props = vec![door, PropInfo::new(2, "Ramp", "", PropShape::Mesh(Arc::new(ramp)))];
    header
}

#[test]
fn props_hold_across_blocks_until_they_change_or_leave() {
    let folder = TempDir::new().unwrap();
    let mut recorder = Recorder::create_paced(&folder, header(), Pace::Headless).unwrap();
    let mut draft = Draft::new();
    for tick in 0..50 {
        draft.begin(tick);
        match tick {
            0 => {
                draft.prop(1, [4.0, 0.0, 0.0]).yaw(FRAC_PI_2).state(Some("open"));
                draft.prop(2, [0.0; 3]);
                draft.join_prop(PropInfo::new(
                    3,
                    "Lift",
                    "lift",
                    PropShape::Cylinder { radius: 1.0, height: 0.2 },
                ));
            }
            45 => drop(draft.prop(2, [0.0; 3]).leave()),
            _ => drop(draft.prop(3, [0.0, tick as f32, 0.0]).rotation([0.0, 0.0, 0.0, 2.0])),
        }
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();

    let frames = sample::read_all(&Reader::open(&folder).unwrap());
    let [door, ramp, lift] = &frames[44].props[..] else { panic!("{:?}", frames[44].props) };
    assert_eq!((&door.state, &*lift.info.name), (&Field::Set("open".into()), "Lift"));
    assert!(frames[45].prop(PropId(2)).is_none());

    let distances = [
        (door.distance([4.0, 1.0, -1.9]), 0.0),
        (door.distance([5.0, 1.0, -1.0]), 0.9),
        (lift.distance([4.0, 48.1, 0.0]), 5.0),
        (ramp.distance([0.5, 3.0, 0.5]), 3.0),
        (ramp.distance([-3.0, 4.0, 1.0]), 5.0),
    ];
    assert!(distances.iter().all(|(found, right)| (found - right).abs() < 1e-4), "{distances:?}");
    // Each triangle is on the surface, and its front is outside.
    for prop in [door, lift] {
        for [a, b, c] in prop.triangles() {
            let outside = [0, 1, 2].map(|axis| {
                let (i, j) = ((axis + 1) % 3, (axis + 2) % 3);
                (a[axis] + b[axis] + c[axis]) / 3.0 + (b[i] - a[i]) * (c[j] - a[j])
                    - (b[j] - a[j]) * (c[i] - a[i])
            });
            assert!(prop.distance(a) < 1e-4 && prop.distance(outside) > 0.01);
        }
    }
}

#[test]
fn moving_props_allocates_nothing_on_the_games_thread() {
    let folder = TempDir::new().unwrap();
    let mut recorder = Recorder::create_paced(&folder, header(), Pace::Headless).unwrap();
    let mut draft = Draft::new();
    let allocations = allocation_counter::measure(|| {
        for frame in 0..20_000 {
            draft.begin(frame).prop(1, [0.0; 3]).yaw(frame as f32).state(Some("moving"));
            draft.prop(2, [0.0, frame as f32, 0.0]).rotation([0.0, 0.6, 0.0, 0.8]);
            recorder.record(&draft).unwrap();
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_header_keeps_its_coordinates_parts_and_picture() {
    let mut header = header();
    let mut game = Coordinates::default();
    game.z_up = true;
    header.coordinates = Some(game);
    header.floor_picture = Some(FloorPicture::new([1, 2, 3], [0.0; 3], [4.0, 0.0, 4.0]));
    let geometry = header.geometry.insert(Geometry::new(vec![[0.0; 3]], vec![[0; 3]; 4]));
    geometry.parts = vec![Part::new("Crate", 1..3)];
    assert_eq!([0, 1, 2, 3].map(|index| geometry.part_of(index).is_some()), [false, true, true, false]);

    let folder = TempDir::new().unwrap();
    Recorder::create(&folder, header.clone()).unwrap().finish().unwrap();
    let stored = Reader::open(&folder).unwrap().header().clone();
    (header.id, header.date) = (stored.id.clone(), stored.date.clone());
    assert_eq!(*stored, header);
}
