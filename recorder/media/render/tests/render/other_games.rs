//! Props, plain bodies and flat worlds.

use std::sync::Arc;

use botscope_render::{Camera, Follow, History, Lens, Overlay, Projector, Scene, View};
use botscope_trace::{
    Assembler, BotInfo, Coordinates, Draft, FloorPicture, Geometry, Header, Part, PropInfo, PropShape, Unit,
};
use egui::epaint::Shape;
use glam::Vec3;

use crate::pictures::{RECT, changed_pixels, colour_at, draw_scene};

const DOOR_AT: Vec3 = Vec3::new(0.5, 1.5, 0.0);

fn one_frame(header: Header, fill: impl FnOnce(&mut Draft)) -> (Scene, History) {
    let header = Arc::new(header);
    let (mut draft, mut history) = (Draft::new(), History::default());
    draft.begin(0);
    fill(&mut draft);
    history.push(Assembler::new(header.clone()).apply(draft.to_update()).unwrap());
    (Scene::new(header, history.frame().map(Arc::as_ref)), history)
}

/// A bot at the origin that walks along x into a green door.
fn at_the_door(state: &str, yaw: f32) -> (Scene, History) {
    let mut header = Header::new(10.0).with_bot(BotInfo::new(1, "guard").with_team("red"));
    let mut door = PropInfo::new(1, "Door_North", "door", PropShape::Box([0.2, 3.0, 4.0]));
    door.color = Some([0, 200, 0]);
    header.props.push(door);
    one_frame(header, |draft| {
        draft.prop(1, DOOR_AT).state(Some(state));
        draft.bot(1, Vec3::ZERO).yaw(yaw).want([3.0, 0.0, 0.0]).contact("dynamic");
    })
}

/// 320 by 320 pixels with y down, a wall of no thickness at x = 256, and a picture whose top left is red.
fn flat_world() -> (Scene, History) {
    let mut game = Coordinates::default();
    (game.flat, game.z_up, game.left_handed) = (true, true, true);
    (game.units_per_metre, game.unit) = (32.0, Unit::Pixels);
    let corners = vec![[8.0, 0.0, 0.0], [8.0, 0.0, 10.0], [8.0, 2.0, 10.0], [8.0, 2.0, 0.0]];
    let mut wall = Geometry::new(corners, vec![[0, 1, 2], [0, 2, 3]]);
    wall.parts.push(Part::new("East_Wall", 0..2));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&[[255, 0, 0], [255; 3], [255; 3], [255; 3]].concat())
        .unwrap();

    let mut header = Header::new(10.0).with_bot(BotInfo::new(1, "rat").with_team("blue").with_size(0.5, 1.8));
    (header.coordinates, header.geometry) = (Some(game), Some(wall));
    header.floor_picture = Some(FloorPicture::new(file, [0.0; 3], [10.0, 0.0, 10.0]));
    one_frame(header, |draft| {
        let mut rat = draft.bot(1, [7.5, 0.0, 7.0]);
        rat.yaw(0.0).want([2.0, 0.0, 0.0]).vel([0.0; 3]).waypoint(Some(1)).contact("wall");
        rat.path("complete", [[5.0, 0.0, 7.0], [9.0, 0.0, 5.0], [9.0, 0.0, 2.0]]);
    })
}

fn following((scene, history): &(Scene, History), overlays: &[Overlay]) -> View {
    let camera = Follow::default().camera(scene, history, &history.frame().unwrap().bots[0]);
    View { focus: Some(1.into()), overlays: overlays.iter().copied().collect(), ..View::new(camera) }
}

fn labels((scene, history): &(Scene, History), view: &View) -> Vec<String> {
    let input = egui::RawInput { screen_rect: Some(RECT), ..Default::default() };
    let mut output =
        egui::Context::default().run_ui(input, |ui| scene.paint(ui.painter(), RECT, history, view));
    output.textures_delta.clear();
    let texts = output.shapes.into_iter().filter_map(|clipped| match clipped.shape {
        Shape::Text(text) => Some(text.galley.text().to_owned()),
        _ => None,
    });
    texts.collect()
}

#[test]
fn a_shut_door_is_solid_unless_it_hides_the_bot_that_matters() {
    let mut view = View::new(Camera::looking(Vec3::new(6.0, 1.0, 0.0), Vec3::Y));
    let shows_the_bot = |name, state, view: &View| {
        let [r, g, _] = colour_at(&draw_scene(name, &at_the_door(state, 0.0), view), view, Vec3::Y * 0.8);
        r > g
    };
    assert!(!shows_the_bot("door-shut", "shut", &view));
    assert!(shows_the_bot("door-open", "open", &view));
    view.focus = Some(1.into());
    assert!(shows_the_bot("door-before-focus", "shut", &view));
}

#[test]
fn following_stays_on_the_bots_side_of_a_door_and_names_it() {
    // With its back to the door, the camera's usual place is behind that door.
    let played = at_the_door("shut", 3.0);
    let view = following(&played, &[Overlay::Contacts]);
    let (eye, door) = (view.camera.eye, &played.1.frame().unwrap().props[0]);
    assert!((0..200).all(|step| door.distance(Vec3::Y.lerp(eye, step as f32 / 200.0).into()) > 0.0), "{eye}");
    assert!(labels(&played, &view).contains(&"blocked by Door_North (shut)".to_owned()));
    draw_scene("door-followed", &played, &view);
}

#[test]
fn another_games_bot_is_a_capsule_of_its_true_size() {
    let view = View::new(Camera::looking(Vec3::new(0.0, 1.5, 14.0), Vec3::Y * 1.5));
    let picture = |name, game| {
        let giant = BotInfo::new(1, "giant").with_team("red").with_size(1.0, 3.0);
        let played = one_frame(Header::new(10.0).with_game(game).with_bot(giant), |draft| {
            draft.bot(1, Vec3::ZERO).yaw(0.0);
        });
        draw_scene(name, &played, &view)
    };
    let capsule = picture("capsule", "Little Keep");
    let is_body = |x, y| {
        let [r, _, b] = colour_at(&capsule, &view, Vec3::new(x, y, 0.0));
        r > b + 60
    };
    assert!(is_body(-0.9, 1.5) && is_body(0.9, 1.5) && is_body(0.0, 2.9));
    assert!(!is_body(-1.1, 1.5) && !is_body(0.0, 3.15) && !is_body(-0.9, 2.9));
    assert!(changed_pixels(&capsule, &picture("soldier", "botscope")) > 1000);
}

#[test]
fn a_flat_world_is_seen_from_above_the_right_way_up() {
    let played = flat_world();
    let view = View::new(played.0.overview());
    let projector = Projector::new(&view.camera, RECT);
    let game = played.0.header().coordinates();
    let [top_left, bottom_right] =
        [[64.0, 64.0], [200.0, 300.0]].map(|at| Vec3::from(game.from_game(&at).unwrap()));
    let [first, second] = [top_left, bottom_right].map(|point| projector.project(point).unwrap());
    assert!(first.x < second.x && first.y < second.y);
    assert!(played.0.pick_point(&projector, second).unwrap().distance(bottom_right) < 0.01);

    let rgba = draw_scene("flat", &played, &view);
    assert_eq!(colour_at(&rgba, &view, top_left), [255, 0, 0]);
    assert_eq!(colour_at(&rgba, &view, bottom_right), [255; 3]);
    assert!(colour_at(&rgba, &view, Vec3::new(8.0, 0.0, 2.0))[0] < 60, "the wall is dark");
    assert_eq!(colour_at(&rgba, &view, Vec3::new(7.1, 0.0, 7.0)), [28, 126, 224]);
    assert_eq!(colour_at(&rgba, &view, Vec3::new(6.9, 0.0, 7.0)), [255; 3]);
}

#[test]
fn a_flat_worlds_bot_is_followed_from_above_and_described_in_its_own_units() {
    let played = flat_world();
    let view = following(&played, &[Overlay::Contacts, Overlay::Velocity, Overlay::Path]);
    assert!(matches!(view.camera.lens, Lens::TopDown { .. }));
    let labels = labels(&played, &view);
    for label in ["wants 64 px/s\nmoves 0 px/s", "blocked by East_Wall", "next waypoint"] {
        assert!(labels.contains(&label.to_owned()), "{labels:?}");
    }
    draw_scene("flat-followed", &played, &view);
}

#[test]
fn a_bot_that_a_deck_carries_does_not_move_on_it() {
    let mut header = Header::new(10.0).with_bot(BotInfo::new(1, "sailor"));
    header.props.push(PropInfo::new(1, "Barge", "vehicle", PropShape::Box([12.0, 0.5, 6.0])));
    let header = Arc::new(header);
    let (mut assembler, mut draft, mut history) =
        (Assembler::new(header.clone()), Draft::new(), History::default());
    for frame in 0..5 {
        let x = frame as f32 * 0.25;
        draft.begin(frame).prop(1, [x, 0.25, 0.0]);
        draft.bot(1, [x, 0.5, 0.0]).want([3.0, 0.0, 0.0]);
        history.push(assembler.apply(draft.to_update()).unwrap());
    }
    let played = (Scene::new(header, history.frame().map(Arc::as_ref)), history);
    let said = labels(&played, &following(&played, &[Overlay::Velocity]));
    assert_eq!(said, ["wants 3.0 m/s\nmoves 0.0 m/s on Barge"]);
}
