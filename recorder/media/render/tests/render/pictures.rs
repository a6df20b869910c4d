//! What comes out of the renderer. Set `BOTSCOPE_PICTURES` to a folder to look at it.

use std::path::Path;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::{env, fs};

use botscope_render::{
    Camera, History, Hotspot, Mark, Offscreen, Overlay, Projector, Scene, View, paint_title,
};
use botscope_trace::Header;
use egui::{Painter, Rect, pos2};
use glam::Vec3;

use crate::yard::{self, BLUE_AT, IN_THE_SHED, RED_AT};

/// At this size a point is a pixel.
pub const RECT: Rect = Rect { min: pos2(0.0, 0.0), max: pos2(850.0, 480.0) };
const SIZE: [u32; 2] = [850, 480];

static OFFSCREEN: LazyLock<Mutex<Offscreen>> = LazyLock::new(|| Mutex::new(Offscreen::new().unwrap()));

fn draw(name: &str, backdrop: Option<&[u8]>, paint: impl FnMut(&Painter)) -> Vec<u8> {
    let rgba = OFFSCREEN.lock().unwrap_or_else(PoisonError::into_inner).draw(SIZE, backdrop, paint).unwrap();
    if let Some(folder) = env::var_os("BOTSCOPE_PICTURES") {
        let file = fs::File::create(Path::new(&folder).join(format!("{name}.png"))).unwrap();
        let mut encoder = png::Encoder::new(file, SIZE[0], SIZE[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&rgba).unwrap();
    }
    rgba
}

pub fn draw_scene(name: &str, (scene, history): &(Scene, History), view: &View) -> Vec<u8> {
    draw(name, None, |painter| scene.paint(painter, RECT, history, view))
}

pub fn colour_at(rgba: &[u8], view: &View, point: Vec3) -> [i32; 3] {
    let at = Projector::new(&view.camera, RECT).project(point).unwrap();
    let start = (at.y as usize * SIZE[0] as usize + at.x as usize) * 4;
    [0, 1, 2].map(|channel| i32::from(rgba[start + channel]))
}

pub fn changed_pixels(a: &[u8], b: &[u8]) -> usize {
    a.chunks(4).zip(b.chunks(4)).filter(|(a, b)| a != b).count()
}

fn from_the_gate() -> View {
    View::new(Camera::looking(Vec3::new(3.0, 3.5, 8.0), Vec3::new(0.5, 1.0, 0.0)))
}

#[test]
fn teams_sky_and_shadows_are_where_they_belong() {
    let view = from_the_gate();
    let rgba = draw_scene("yard", &yard::play(yard::header(), RED_AT), &view);
    let [r, _, b] = colour_at(&rgba, &view, RED_AT + Vec3::Y * 1.2);
    assert!(r > b + 50, "red is {r}, {b}");
    let [r, _, b] = colour_at(&rgba, &view, BLUE_AT + Vec3::Y * 0.7);
    assert!(b > r + 50, "blue is {r}, {b}");
    let [r, _, b] = colour_at(&rgba, &view, Vec3::new(0.0, 12.0, -80.0));
    assert!(b > 200 && b > r, "the sky is {r}, {b}");
    let [sunlit, shaded] = [-6.5, -3.8].map(|x| colour_at(&rgba, &view, Vec3::new(x, 0.0, -2.9))[0]);
    assert!(sunlit > shaded + 30, "{sunlit} in the sun and {shaded} in the shade");
}

#[test]
fn a_cutaway_shows_the_bot_under_the_roof() {
    let played = yard::play(yard::header(), IN_THE_SHED);
    let mut view = View::new(Camera::top_down(IN_THE_SHED, 8.0));
    let redness = |name, view: &View| {
        let [r, _, b] = colour_at(&draw_scene(name, &played, view), view, IN_THE_SHED);
        r - b
    };
    assert!(redness("roofed", &view) < 40);
    view.camera.cutaway = played.0.cutaway_over(&played.1.frame().unwrap().bots[0], &played.1);
    assert!(redness("cut-away", &view) > 80);
}

#[test]
fn a_trace_with_no_geometry_gets_open_ground() {
    let played = yard::play(Header::new(10.0), RED_AT);
    let view = from_the_gate();
    let rgba = draw_scene("no-geometry", &played, &view);
    let [r, g, b] = colour_at(&rgba, &view, Vec3::new(-2.0, 0.0, 3.0));
    assert!(g > r && g > b, "the ground is {r}, {g}, {b}");
    let [r, _, b] = colour_at(&rgba, &view, RED_AT + Vec3::Y * 1.2);
    assert!(r > b + 50);
}

#[test]
fn each_overlay_shows_in_the_scene_and_alone_over_a_video() {
    let played = yard::play(yard::header(), RED_AT);
    let mut view = View {
        marks: vec![Mark { bot: Some(1.into()), position: RED_AT, label: "snagged".to_owned() }],
        hotspots: vec![Hotspot { position: Vec3::new(-3.0, 0.0, 3.0), incidents: 4 }],
        ..from_the_gate()
    };
    let plain = draw_scene("plain", &played, &view);
    let over_video = |view: &View| {
        let view = View { over_video: true, ..view.clone() };
        draw("over-video", Some(&plain), |painter| played.0.paint(painter, RECT, &played.1, &view))
    };
    assert_eq!(changed_pixels(&over_video(&view), &plain), 0);
    for overlay in Overlay::all() {
        view.overlays = [overlay].into_iter().collect();
        let in_scene = changed_pixels(&draw_scene(overlay.name(), &played, &view), &plain);
        let on_video = changed_pixels(&over_video(&view), &plain);
        assert!(in_scene > 100, "{overlay} changes {in_scene} pixels");
        assert!(on_video.abs_diff(in_scene) < in_scene / 10, "{overlay}: {in_scene} and {on_video}");
    }
    (view.overlays, view.focus, view.scoreboard) = (Overlay::all().collect(), Some(1.into()), true);
    assert!(changed_pixels(&draw_scene("all", &played, &view), &plain) > 10_000);
}

#[test]
fn a_long_title_stays_inside_the_picture_and_missing_glyphs_are_known() {
    let text = "Zoë's \"door\": 100%, {x} \\ ".repeat(12) + "\nsecond line";
    let rgba = draw("title", None, |painter| paint_title(painter, RECT, &text));
    let rows: Vec<_> = rgba.chunks(SIZE[0] as usize * 4).collect();
    let has_text = |row: &[u8]| row.chunks(4).any(|pixel| pixel[2] > 128);
    assert!(rows.iter().any(|row| has_text(row)) && !has_text(rows[10]) && !has_text(rows[470]));
    assert!(!rows.iter().any(|row| has_text(&row[..80])));
    let mut offscreen = OFFSCREEN.lock().unwrap_or_else(PoisonError::into_inner);
    assert_eq!(offscreen.missing_glyphs(&(text + "›Ж\u{10348}")), "\u{10348}");
}
