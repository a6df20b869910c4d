//! The picture on screen is the one for the cursor's frame.

use botscope_video::{Pair, PicturePlace, Video, attach};
use egui::{Key, Rect};

use crate::kinds::Kind;
use crate::marked::{self, SIZE};
use crate::window::{Desk, Window, changed_pixels};

const VIDEO: &str = "Video picture";

pub fn picture(window: &mut Window) -> botscope_video::Picture {
    let (pane, size) = (window.rect(VIDEO), egui::vec2(SIZE.width as f32, SIZE.height as f32));
    window.picture_in(Rect::from_center_size(pane.center(), size * (pane.size() / size).min_elem()))
}

pub fn hide_overlays(window: &mut Window) {
    window.click("Overlays");
    ["Planned path", "Thoughts", "Incidents"].into_iter().for_each(|overlay| window.click(overlay));
    window.click("Overlays");
    window.harness.run_steps(10);
}

#[test]
fn seeking_stepping_and_playing_backwards_at_speed_show_the_frames_picture() {
    let mut window = Desk::with_video().open_drawn("match");
    window.seek(15.0);
    let overlaid = picture(&mut window);
    hide_overlays(&mut window);
    assert!(changed_pixels(&overlaid, &picture(&mut window)) > 200);
    assert_eq!(marked::number(&picture(&mut window)), 900);

    window.click("Video");
    assert!(!window.says("3D scene"));
    for expected in [898, 898, 896] {
        window.press(Key::ArrowLeft);
        assert_eq!(marked::number(&picture(&mut window)), expected);
    }
    for _ in 0..2 {
        [Key::J, Key::J, Key::J, Key::K].into_iter().for_each(|key| window.harness.key_press(key));
        window.settle();
        assert!(window.frame() < 880);
        assert_eq!(marked::number(&picture(&mut window)), window.frame() / 2 * 2);
    }
}

#[test]
fn attached_video_is_lined_up_by_eye_and_stays_so() {
    let desk = Desk::new();
    let (folder, file) = (desk.path("match"), Kind::named("b-frames.mp4").write(&desk.path("")));
    let together = Pair { picture: PicturePlace::Number(0), frame: 0 };
    attach(&folder, &file, &[together], |frame| Some(frame as f64 / 60.0)).unwrap();
    let start = || Video::of_recording(&folder).unwrap().unwrap().alignment().start;

    let mut window = desk.open_drawn("match");
    window.click("Video");
    hide_overlays(&mut window);
    window.seek(2.0);
    assert!(window.rect("Hold picture").top() >= window.rect(VIDEO).bottom());
    window.click("Hold picture");
    window.seek(7.0);
    assert_eq!(marked::number(&picture(&mut window)), 60);
    window.click("They match");
    assert!((start() - 5.0).abs() < 1e-3);
    window.click("+1 s");
    assert_eq!(marked::number(&picture(&mut window)), 30);
    assert!((start() - 6.0).abs() < 1e-3);
}
