//! Cameras, picking and overlays.

use botscope_render::{Overlay, Projector};
use egui::{Key, vec2};
use glam::Vec3;

use crate::window::{Desk, Window, changed_pixels};

const SCENE: &str = "3D scene";

fn eye(window: &Window) -> Vec3 {
    window.document().recording.as_ref().unwrap().director.perspective().eye
}

#[test]
fn a_click_selects_a_bot_and_the_camera_follows_it() {
    let mut window = Desk::new().open("match");
    window.seek(9.0);
    let camera = window.document().recording.as_ref().unwrap().director.perspective();
    let red_2 = Vec3::new(18.0, 1.0, 6.0);
    window.click_at(Projector::new(&camera, window.rect(SCENE)).project(red_2).unwrap());
    assert_eq!(window.widget("Inspected bot").value().unwrap(), "red-2");
    window.click("Follow");
    assert!(eye(&window).distance(red_2) < 8.0);
    window.seek(1.0);
    assert!(eye(&window).distance(red_2.with_x(2.0)) < 8.0);
}

#[test]
fn escape_closes_a_menu_before_it_lets_go_of_the_bot() {
    let mut window = Desk::new().open("match");
    window.click("Select red-1");
    window.click("Overlays");
    window.press(Key::Escape);
    assert!(!window.says("Steering forces") && window.says("Wander is running"));
    window.press(Key::Escape);
    assert!(!window.says("Wander is running"));
}

#[test]
fn dragging_orbits_scrolling_nears_and_keys_fly() {
    let mut window = Desk::new().open("match");
    let centre = window.rect(SCENE).center();
    let (start, target) =
        (eye(&window), window.document().recording.as_ref().unwrap().director.perspective().target);
    window.drag(centre, centre + vec2(100.0, 0.0));
    let turned = eye(&window);
    assert!(turned.distance(start) > 5.0 && (turned.distance(target) - start.distance(target)).abs() < 0.01);
    window.scroll(centre, vec2(0.0, 250.0));
    let near = eye(&window);
    assert!((near.distance(target) / start.distance(target) - 0.5).abs() < 0.02);

    window.click("Fly");
    window.harness.key_down(Key::E);
    window.harness.run_steps(10);
    window.harness.key_up(Key::E);
    window.settle();
    assert!((eye(&window) - near).normalize().y > 0.99);
}

#[test]
fn each_camera_overlay_and_the_cutaway_change_the_picture() {
    let mut window = Desk::new().open_drawn("match");
    window.click("Select red-1");
    window.seek(9.0);
    let mut before = window.picture_of(SCENE);
    let mut assert_changes = |window: &mut Window, what: &str| {
        let after = window.picture_of(SCENE);
        assert!(changed_pixels(&before, &after) > 20, "{what} changes nothing");
        before = after;
    };
    for button in ["Eyes", "Top", "Cut away", "Follow"] {
        window.click(button);
        assert_changes(&mut window, button);
    }
    window.click("Whole level");
    assert_changes(&mut window, "the whole level");
    for overlay in Overlay::all() {
        window.choose("Overlays", overlay.label());
        window.click("Overlays");
        window.harness.run_steps(10);
        assert_changes(&mut window, overlay.label());
    }
}
