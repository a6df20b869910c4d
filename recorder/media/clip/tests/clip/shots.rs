//! Where the camera goes for an incident, and what it points out. None of this needs a GPU.

use botscope_clip::Shot;
use botscope_diagnose::Incident;
use botscope_render::{Camera, Culprit, Follow, History, Lens, LinkShape, Projector, Scene};
use botscope_trace::{BotInfo, Draft, Geometry, Header, Pace, PropInfo, PropShape, Reader, Recorder};
use egui::{Pos2, Rect, vec2};
use glam::Vec3;

type Block = [[f32; 3]; 2];

const FLOOR: Block = [[-30.0, -1.0, -30.0], [30.0, 0.0, 30.0]];

/// Two bots on a floor, among blocks.
fn level(blocks: &[Block]) -> Header {
    let mut geometry = Geometry::new(Vec::new(), Vec::new());
    for ends in [FLOOR].iter().chain(blocks) {
        let first = geometry.vertices.len() as u32;
        geometry.vertices.extend((0..8).map(|bits| [0, 1, 2].map(|axis| ends[bits >> axis & 1][axis])));
        for face in [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]] {
            geometry.triangles.extend([1, 2].map(|at| [0, at, at + 1].map(|corner| first + face[corner])));
        }
    }
    let mut header = Header::new(10.0).with_bot(BotInfo::new(1, "rat")).with_bot(BotInfo::new(2, "bat"));
    header.geometry = Some(geometry);
    header
}

fn incident(cause: &str) -> Incident {
    Incident { bot_id: 1.into(), cause: cause.to_owned(), end_seconds: 10.0, ..Incident::default() }
}

/// Records ten seconds, and gives their shot and the camera that follows the bot at the start.
fn shoot(header: Header, incident: &Incident, play: impl Fn(&mut Draft, u64)) -> (Shot, Camera) {
    let folder = tempfile::tempdir().unwrap();
    let mut recorder = Recorder::create_paced(&folder, header, Pace::Headless).unwrap();
    let mut draft = Draft::new();
    for frame in 0..=100 {
        draft.begin(frame);
        play(&mut draft, frame);
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();
    let reader = Reader::open(&folder).unwrap();
    let (scene, first) = (Scene::new(reader.header().clone(), None), reader.frame(0).unwrap().unwrap());
    let mut history = History::default();
    history.push(first.clone());
    let following = Follow::default().camera(&scene, &history, &first.bots[0]);
    (Shot::of(incident, &scene, &reader, 0.0..10.0).unwrap(), following)
}

fn assert_frames(shot: &Shot, points: &[[f32; 3]]) {
    let picture = Rect::from_min_size(Pos2::ZERO, vec2(16.0, 9.0));
    let projector = Projector::new(&shot.camera_at(5.0).unwrap(), picture);
    for point in points {
        assert!(projector.project(Vec3::from(*point)).is_some_and(|at| picture.contains(at)), "{point:?}");
    }
}

#[test]
fn a_door_that_the_level_lacks_is_where_the_bot_runs_into_it() {
    let (shot, _) = shoot(level(&[]), &incident("stuck-on-link"), |draft, frame| {
        let back = (frame % 20).abs_diff(10) as f32 / 5.0;
        let mut bot = draft.bot(1, [3.0 - back, 0.0, 0.0]);
        bot.goal(Some([9.0, 0.0, 4.0])).link((back < 1.0).then_some("door"));
        if back == 0.0 {
            bot.contact("dynamic").normal([-1.0, 0.0, 0.0]);
        }
    });
    let Some(Culprit::Link(link)) = shot.culprit_at(5.0) else { panic!("{shot:?}") };
    assert_eq!((&*link.kind, link.shape, link.ahead), ("door", LinkShape::Door, Vec3::X));
    assert!(link.start.distance(Vec3::X * 3.0) < 1e-3, "{link:?}");
    assert_eq!(shot.culprit_at(11.0), None);
}

#[test]
fn both_ends_of_a_link_are_in_the_picture() {
    let top = [-5.0, 4.0, 0.0];
    let (shot, _) =
        shoot(level(&[[[-9.0, 0.0, -5.0], [-4.5, 4.0, 5.0]]]), &incident("stuck-on-link"), |draft, _| {
            let mut bot = draft.bot(1, [0.0; 3]);
            bot.link(Some("link")).waypoint(Some(1)).path("complete", [[0.0; 3], top]);
        });
    assert_frames(&shot, &[[0.0; 3], top]);
}

#[test]
fn the_lift_that_never_comes_is_in_the_picture() {
    let mut header = level(&[]);
    header.props.push(PropInfo::new(7, "Lift_A", "lift", PropShape::Box([2.0, 0.2, 2.0])));
    let incident = Incident { object: Some("Lift_A".to_owned()), ..incident("stuck-on-link") };
    let (shot, _) = shoot(header, &incident, |draft, _| {
        draft.prop(7, [2.0, 6.0, 0.0]);
        draft.bot(1, [0.0; 3]).link(Some("lift"));
    });
    assert_frames(&shot, &[[0.0; 3], [1.0, 6.1, -1.0], [3.0, 6.1, 1.0]]);
    assert_eq!(shot.culprit_at(5.0), Some(Culprit::Prop(7.into())));
}

#[test]
fn a_jam_is_seen_from_above_only_between_walls() {
    let walls = [[[-9.0, 0.0, 0.5], [9.0, 2.0, 5.0]], [[-9.0, 0.0, -5.0], [9.0, 2.0, -0.5]]];
    let jam = Incident { others: vec!["bat".to_owned()], ..incident("jam") };
    let is_from_above = |blocks: &[Block]| {
        let (shot, _) = shoot(level(blocks), &jam, |draft, _| {
            draft.bot(1, [0.0; 3]).goal(Some([8.0, 0.0, 0.0]));
            draft.bot(2, [0.8, 0.0, 0.0]);
        });
        matches!(shot.camera_at(5.0).unwrap().lens, Lens::TopDown { .. })
    };
    assert_eq!([is_from_above(&[]), is_from_above(&walls)], [false, true]);
}

#[test]
fn no_camera_goes_inside_the_rock_that_a_bot_is_in() {
    let rock = [[-3.5, 0.0, -3.5], [3.5, 2.5, 3.5]];
    let (shot, following) =
        shoot(level(&[rock]), &incident("off-navmesh"), |draft, _| _ = draft.bot(1, [0.0; 3]));
    for camera in [shot.camera_at(5.0).unwrap(), following] {
        assert!(camera.eye.y > 2.5 && camera.cutaway.is_some(), "{camera:?}");
    }
}
