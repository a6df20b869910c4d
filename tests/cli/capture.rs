//! Recording the screen, on a display and with a sound server of the test's own.

use std::{path::Path, process::Command};

use botscope_video::{Size, Video};

use crate::{
    display::{Display, Running},
    marked::{self, colour_at},
    run::{Desk, signal, wait_until, words},
    speakers::Speakers,
};

pub struct Workstation {
    pub speakers: Speakers,
    pub display: Display,
    pub desk: Desk,
}

impl Workstation {
    pub fn new(desk: Desk) -> Self {
        Self { speakers: Speakers::start(&desk), display: Display::start(&desk), desk }
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.desk.command(args);
        self.display.host(&mut command).env("PULSE_SERVER", &self.speakers.address);
        command
    }

    /// Its standard error.
    pub fn exits_with(&self, code: i32, args: &[&str]) -> String {
        let output = self.command(args).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{said}");
        said
    }

    /// A window of one colour, at the top left.
    fn window(&self, title: &str, colour: &str, size: &str) -> Running {
        let mut player = Command::new("sh");
        player.args(["-c", &window_command(title, colour, size)]);
        let window = self.display.run(player);
        wait_until("the window opens", || {
            self.display.xdotool(&format!("search --onlyvisible --name {title}"))
        });
        window
    }

    /// Waits until the end of a growing video is of these colours, at its left edge and in its middle.
    fn wait_for(&self, video: &str, expected: [[u8; 3]; 2]) {
        wait_until(&format!("{video} shows {expected:?}"), || {
            let last =
                Video::of_file(&self.desk.path(video)).and_then(|mut video| video.picture_at(f64::MAX));
            last.is_ok_and(|(_, it)| {
                is_near(colour_at(&it, 0.05, 0.5), expected[0])
                    && is_near(colour_at(&it, 0.5, 0.5), expected[1])
            })
        });
    }
}

const RED: [u8; 3] = [255, 0, 0];
const BLACK: [u8; 3] = [0; 3];

fn window_command(title: &str, colour: &str, size: &str) -> String {
    format!(
        "exec env SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 ffplay -v error -an -left 0 -top 0 \
         -window_title {title} -f lavfi color={colour}:s=64x64:r=10,scale={size},setsar=1,format=rgb24"
    )
}

fn is_near(found: [u8; 3], wanted: [u8; 3]) -> bool {
    found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) < 10)
}

pub fn loudest(file: &Path, track: usize) -> f32 {
    let bytes = marked::run("ffmpeg", &format!("-i {{}} -map 0:a:{track} -f f32le -"), &[file]);
    bytes.as_chunks().0.iter().fold(0.0, |most, level| f32::from_le_bytes(*level).abs().max(most))
}

#[test]
fn an_odd_region_with_sound_and_a_microphone_survives_a_kill() {
    let workstation = Workstation::new(Desk::new());
    let _window = workstation.window("Game", "red", "200x100");
    let _tones = [("speakers", 0.8), ("voice", 0.2)]
        .map(|(sink, volume)| workstation.speakers.play_tone(sink, volume));
    for name in ["out.mp4", "out.mkv"] {
        let line = format!("capture -o {name} --region 301x61+100+20 --microphone voice.monitor");
        let capture = Running(workstation.command(&words(&line)).spawn().unwrap());
        let file = workstation.desk.path(name);
        wait_until("three seconds are written", || Video::of_file(&file).is_ok_and(|it| it.span().end > 3.0));
        drop(capture);
        workstation.wait_for(name, [RED, BLACK]);
        assert_eq!(Video::of_file(&file).unwrap().size(), Size::new(302, 62));

        workstation.desk.run(&["clip", name, "--force", "-o", "clip.mp4"]);
        let [system, voice] = [0, 1].map(|track| loudest(&workstation.desk.path("clip.mp4"), track));
        assert!(system > 0.5 && (0.1..0.4).contains(&voice), "{name}: {system} and {voice}");
    }
}

#[test]
fn a_window_is_followed_as_it_is_covered_moves_shrinks_and_closes() {
    let workstation = Workstation::new(Desk::new());
    let window = workstation.window("MyGame", "red", "200x100");
    let mut capture =
        Running(workstation.command(&words("capture -o out.mp4 --window game")).spawn().unwrap());
    workstation.wait_for("out.mp4", [RED, RED]);
    let _cover = workstation.window("Cover", "blue", "400x300");
    assert!(workstation.display.xdotool("search --name MyGame windowsize 100 100 windowmove -- %1 -60 40"));
    workstation.wait_for("out.mp4", [BLACK, RED]);
    drop(window);
    assert!(capture.0.wait().unwrap().success());
    assert!(!marked::pictures(&workstation.desk.path("out.mp4"), Size::new(200, 100)).is_empty());
}

#[test]
fn it_ends_on_time_or_at_ctrl_c_and_goes_on_without_a_sound_server() {
    let workstation = Workstation::new(Desk::new());
    let mut timed = workstation.command(&words("capture -o new/timed.mp4 --region 64x64 --seconds 1.5"));
    let output = timed
        .env("PULSE_SERVER", format!("unix:{}", workstation.desk.path("none").display()))
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("sound cannot be recorded") && said.contains("pictures dropped"), "{said}");
    assert!(marked::times(&workstation.desk.path("new/timed.mp4")).last().unwrap() < &1.5);

    let mut capture =
        Running(workstation.command(&words("capture -o all.mkv --no-sound --rate 2")).spawn().unwrap());
    workstation.wait_for("all.mkv", [BLACK, BLACK]);
    signal(&capture.0, "INT");
    assert!(capture.0.wait().unwrap().success());
    assert_eq!(marked::probe(&workstation.desk.path("all.mkv"), "", "stream=width"), ["1600"]);
}

#[test]
fn what_cannot_be_captured_is_explained_and_replaces_nothing() {
    let workstation = Workstation::new(Desk::new());
    let _windows = ["GameOne", "GameTwo"].map(|title| workstation.window(title, "red", "64x64"));
    workstation.desk.write("old.mp4", "precious");
    for (options, cause) in [
        ("", "add --force"),
        (" --force --window editor", "On show are \"GameOne\", \"GameTwo\""),
        (" --force --window game", "give more of the title"),
        (" --force --region 800x600+900+0", "outside the screen of 1600x900"),
        (" --force --region 800", "WIDTHxHEIGHT+X+Y"),
        (" --force --microphone absent", "\"absent\" does not open"),
        (" --force --rate 0", "pictures a second"),
    ] {
        let said = workstation.exits_with(2, &words(&format!("capture -o old.mp4{options}")));
        assert!(said.contains(cause), "{options}: {said}");
    }
    let mut on_wayland = workstation.command(&words("capture -o old.mp4 --force"));
    let said = on_wayland.env("WAYLAND_DISPLAY", "wayland-0").output().unwrap().stderr;
    assert!(String::from_utf8(said).unwrap().contains("only X11 windows"));
    assert_eq!(std::fs::read(workstation.desk.path("old.mp4")).unwrap(), b"precious");
}

#[test]
fn run_films_the_window_of_its_own_game_into_each_level() {
    let workstation = Workstation::new(Desk::new());
    let _other = workstation.window("Other", "blue", "400x300");
    let game = format!(
        r#"({}) & trap 'kill $!' EXIT
        until xdotool search --onlyvisible --name Mine; do sleep 0.1; done
        for out in "$BOTSCOPE_OUT" "$BOTSCOPE_OUT-2"; do
            echo '{{"botscope": 1, "tick_hz": 10}}' > "$out"
            for frame in $(seq 100 130); do
                echo "{{\"frame\": $frame, \"bots\": [{{\"id\": 1, \"pos\": [0, 0, 0]}}]}}" >> "$out"; sleep 0.1
            done
        done"#,
        window_command("Mine", "red", "200x100")
    );
    workstation.exits_with(0, &["run", "--capture", "--out", "rec", "--", "sh", "-c", &game]);
    for level in ["rec", "rec-2"] {
        let mut video = Video::of_recording(&workstation.desk.path(level)).unwrap().unwrap();
        assert!(video.span().contains(&12.0) && video.span().end < 13.5, "{level}: {:?}", video.span());
        assert!(is_near(colour_at(&video.picture_at(12.0).unwrap().1, 0.5, 0.5), RED));
    }
    let unseen = r#"printf '{"botscope": 1, "tick_hz": 10}\n{"frame": 0}\n' > "$BOTSCOPE_OUT""#;
    let said = workstation.exits_with(0, &["run", "--capture", "--out", "unseen", "--", "sh", "-c", unseen]);
    assert!(said.contains("showed no window"), "{said}");
}
