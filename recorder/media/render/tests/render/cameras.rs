//! Cameras, projection and picking, none of which needs a GPU.

use botscope_render::{Camera, Follow, History, Projector, Scene, palette};
use botscope_trace::{BotId, BotInfo, Draft, Header, Pace, Reader, Recorder};
use egui::{Rect, pos2};
use glam::{Vec2, Vec3};

use crate::yard::{self, BLUE_AT, IN_THE_SHED, RED_AT};

const RECT: Rect = Rect { min: pos2(40.0, 20.0), max: pos2(680.0, 380.0) };

#[test]
fn a_click_finds_the_point_and_the_bot_that_show_there() {
    let (scene, history) = yard::play(yard::header(), RED_AT);
    for camera in [scene.overview(), scene.top_down(RECT.aspect_ratio())] {
        let projector = Projector::new(&camera, RECT);
        let ground = Vec3::new(-7.0, 0.0, 6.0);
        let on_screen = projector.project(ground).unwrap();
        assert!(scene.pick_point(&projector, on_screen).unwrap().distance(ground) < 0.01);
        assert_eq!(scene.pick_bot(&projector, &history, on_screen), None);
        let chest = projector.project(BLUE_AT + Vec3::Y).unwrap();
        assert_eq!(scene.pick_bot(&projector, &history, chest), Some(BotId(2)));
    }
}

#[test]
fn dragging_keeps_the_target_under_the_pointer() {
    for mut camera in
        [Camera::looking(Vec3::new(3.0, 5.0, 9.0), Vec3::ZERO), Camera::top_down(Vec3::ZERO, 30.0)]
    {
        camera.orbit(0.7, -0.2);
        camera.zoom(1.5);
        camera.pan(Vec2::new(0.25, 0.1));
        let moved = Projector::new(&camera, RECT).project(Vec3::ZERO).unwrap() - RECT.center();
        assert!((moved - egui::vec2(90.0, 36.0)).length() < 0.1, "{moved:?}");
    }
}

#[test]
fn following_sees_the_whole_bot_indoors_and_out() {
    for place in [RED_AT, IN_THE_SHED, Vec3::new(0.0, 0.0, -6.8), Vec3::new(3.5, 0.0, -4.0)] {
        let (scene, history) = yard::play(yard::header(), place);
        let camera = Follow::default().camera(&scene, &history, &history.frame().unwrap().bots[0]);
        for height in [0.5, 1.6] {
            let body = place + Vec3::Y * height;
            assert_eq!(scene.cast(camera.eye, body, camera.cutaway), None, "at {place}");
            assert!(Projector::new(&camera, RECT).project(body).is_some());
        }
    }
}

#[test]
fn a_bot_with_an_invalid_position_is_followed_where_it_was_last_seen() {
    let folder = tempfile::tempdir().unwrap();
    let mut recorder = Recorder::create_paced(&folder, yard::header(), Pace::Headless).unwrap();
    let mut draft = Draft::new();
    for number in 0..1000 {
        let is_lost = (138..500).contains(&number) || number > 611;
        draft.begin(number).bot(1, [if is_lost { f32::NAN } else { number as f32 / 100.0 }, 0.0, 4.0]);
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();

    let reader = Reader::open(&folder).unwrap();
    let scene = Scene::new(reader.header().clone(), None);
    let (mut history, mut follow) = (History::default(), Follow::default());
    for (number, x) in [(999, 6.11), (400, 1.37), (401, 1.37), (140, 1.37), (550, 5.5), (700, 6.11)] {
        let frame = reader.frame(number).unwrap().unwrap();
        history.seek(&reader, frame.clone()).unwrap();
        let (bot, feet) = (&frame.bots[0], Vec3::new(x, 0.0, 4.0));
        assert_eq!(history.feet_of(bot), feet, "in frame {number}");
        assert!(Projector::new(&follow.camera(&scene, &history, bot), RECT).project(feet).is_some());
        assert!(Camera::eyes(bot, &history).target.is_finite());
    }
}

#[test]
fn only_a_bot_under_a_roof_needs_a_cutaway() {
    let (scene, history) = yard::play(yard::header(), IN_THE_SHED);
    let bots = &history.frame().unwrap().bots;
    let cutaway = scene.cutaway_over(&bots[0], &history);
    let (sky, knees) = (IN_THE_SHED + Vec3::Y * 20.0, IN_THE_SHED + Vec3::Y * 0.5);
    assert!(scene.cast(sky, knees, None).is_some() && scene.cast(sky, knees, cutaway).is_none());
    assert_eq!(scene.cutaway_over(&bots[1], &history), None);
}

#[test]
fn no_two_teams_share_a_colour() {
    let teams = ["axis", "Blue", "allies", "red"];
    let join = |header: Header, (id, team)| header.with_bot(BotInfo::new(id, "bot").with_team(team));
    let header = (0..).zip(teams).fold(Header::new(60.0), join);
    let colours = teams.map(|team| palette::team(&header, Some(team)));
    assert_eq!(colours, [palette::YELLOW, palette::BLUE, palette::GREEN, palette::VERMILION]);
}

#[test]
fn rounding_does_not_turn_a_camera_that_looks_straight_down() {
    let target = Vec3::new(14.0, 0.0, 6.0);
    let projector = Projector::new(&Camera::looking(Vec3::new(14.000002, 33.0, 6.000001), target), RECT);
    let offset = projector.project(target + Vec3::X).unwrap() - RECT.center();
    assert!(offset.x > 5.0 && offset.y.abs() < 0.01, "{offset:?}");
}
