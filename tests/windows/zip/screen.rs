//! Capturing the screen, and the windows as capture sees them.

use std::{fs::File, io::BufReader, os::windows::process::CommandExt, path::Path};

use botscope_platform::Window;

use crate::desk::{Desk, Running, folder_in, program, wait_until};

const CREATE_NEW_CONSOLE: u32 = 0x10;
const GAMES_ORANGE: [u8; 3] = [240, 120, 20];
/// The viewer's colours for what is chosen, and for an incident.
const ACCENT: [u8; 3] = [30, 98, 190];
pub const INCIDENT: [u8; 3] = [232, 230, 100];

/// The size of a video's first picture, and its pixels.
fn first_picture(desk: &Desk, video: &str, png: &Path) -> ((u32, u32), Vec<[u8; 3]>) {
    desk.run(&["clip", video, "--at", "0.5", "--force", "-o", png.to_str().unwrap()]);
    let mut reader = png::Decoder::new(BufReader::new(File::open(png).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    (reader.info().size(), bytes.as_chunks().0.to_vec())
}

fn share_of(colour: [u8; 3], pixels: &[[u8; 3]]) -> f64 {
    let is_near =
        |pixel: &&[u8; 3]| pixel.iter().zip(colour).all(|(seen, wanted)| seen.abs_diff(wanted) <= 12);
    pixels.iter().filter(is_near).count() as f64 / pixels.len() as f64
}

/// Takes screenshots of the window with `title` in its own until one shows `colour`, and keeps that as `name`.
pub fn see(desk: &Desk, title: &str, colour: [u8; 3], name: &str) {
    wait_until("the window opens", || Window::all().iter().any(|window| window.title().contains(title)));
    wait_until("the window has been drawn", || {
        desk.run(&[
            "capture",
            "-o",
            "seen.mp4",
            "--force",
            "--window",
            title,
            "--seconds",
            "2",
            "--rate",
            "2",
            "--no-sound",
        ]);
        let (_, pixels) = first_picture(desk, "seen.mp4", &folder_in("BOTSCOPE_PICTURES").join(name));
        (0.0002..0.5).contains(&share_of(colour, &pixels))
    });
}

#[test]
fn a_window_is_captured_by_its_title_with_a_microphone() {
    let desk = Desk::new();
    let _game = Running(desk.program(&program("game")).arg("window").spawn().unwrap());
    wait_until("the window opens", || Window::all().iter().any(|window| window.title() == "Wand üben"));
    for video in ["window.mkv", "window.mp4"] {
        let said =
            desk.said(0, &["capture", "-o", video, "--window", "ÜBEN", "--seconds", "3", "--microphone"]);
        assert!(said.contains("and sound") || said.contains("two sound tracks"), "{said}");
        let (size, pixels) = first_picture(&desk, video, &desk.path("seen.png"));
        assert!(size == (320, 180) && share_of(GAMES_ORANGE, &pixels) > 0.95, "{size:?}");
    }
    // For `scripts/windows test` to listen to.
    std::fs::copy(desk.path("window.mkv"), folder_in("BOTSCOPE_PICTURES").join("tone.mkv")).unwrap();

    desk.run(&["capture", "-o", "half.mp4", "--region", "320x180+360+100", "--seconds", "2", "--no-sound"]);
    let share = share_of(GAMES_ORANGE, &first_picture(&desk, "half.mp4", &desk.path("seen.png")).1);
    assert!((0.45..0.55).contains(&share), "{share}");
}

#[test]
fn run_films_its_games_window() {
    let desk = Desk::new();
    desk.said(2, &["run", "--capture", "--out", "rec", "--timeout", "6", "--", &program("game"), "window"]);
    let (size, pixels) = first_picture(&desk, r"rec\video\attached.video", &desk.path("seen.png"));
    assert!(size == (320, 180) && share_of(GAMES_ORANGE, &pixels) > 0.95, "{size:?}");
}

#[test]
fn a_double_click_opens_the_viewer_and_so_does_a_dropped_file() {
    let desk = Desk::with_trace();
    let click =
        |args: &[&str]| Running(desk.command(args).creation_flags(CREATE_NEW_CONSOLE).spawn().unwrap());
    let viewer = click(&[]);
    see(&desk, "Botscope", ACCENT, "double-click.png");
    drop(viewer);

    let _viewer = click(&[desk.path("trace.jsonl").to_str().unwrap()]);
    see(&desk, "trace.jsonl", ACCENT, "dropped-file.png");
}
