//! The CPU time and memory of recording a screen on which a test picture moves and a tone plays.

use std::{fs, path::Path, process::Stdio, thread, time::Duration};

use botscope_benchmarks::{Targets, peak_megabytes_in};
use botscope_video::Video;

use crate::desktop::{Desktop, Running};

const SECONDS: u32 = 30;
const POLL: Duration = Duration::from_millis(20);
/// Of the times in `/proc`.
const TICKS_A_SECOND: f64 = 100.0;

struct Cost {
    cpu_seconds: f64,
    pictures: usize,
    /// The peak so far, at a third of the run and near its end.
    megabytes: [f64; 2],
}

impl Cost {
    fn millis_a_picture(&self) -> f64 {
        self.cpu_seconds * 1e3 / self.pictures as f64
    }
}

pub fn measure(botscope: &Path, targets: &mut Targets) {
    println!("| Screen | Recorder | Pictures | CPU, s | CPU a picture, ms | Peak memory early, late, MB |");
    println!("|---|---|---|---|---|---|");
    for (size, rate, threads) in [("1280x720", 30, 1), ("1920x1080", 60, 5)] {
        let desktop = Desktop::start(size);
        let scene = "-v error -left 0 -top 0 -f lavfi testsrc2=s=640x360:r=30[out0];sine[out1]";
        let mut player = desktop.command("ffplay", scene);
        let _player = Running::start(player.env("SDL_FRAMEBUFFER_ACCELERATION", "0"));
        thread::sleep(Duration::from_secs(2));

        let ours =
            cost(&desktop, botscope, &format!("capture --rate {rate} --seconds {SECONDS} -o"), "ours.mp4");
        let peer = cost(&desktop, Path::new("ffmpeg"), &same_settings(&desktop, rate, threads), "peer.mp4");
        for (name, it) in [("Botscope", &ours), ("`ffmpeg`", &peer)] {
            let (Cost { cpu_seconds, pictures, megabytes: [early, late] }, each) =
                (it, it.millis_a_picture());
            println!(
                "| {size} at {rate} | {name} | {pictures} | {cpu_seconds:.1} | {each:.1} | {early:.0}, {late:.0} |"
            );
        }
        targets.check(ours.millis_a_picture() <= peer.millis_a_picture(), format!("{size}: no more CPU"));
        targets.check(ours.megabytes[1] <= ours.megabytes[0] * 1.1, format!("{size}: flat memory"));
    }
}

/// A picture that there was no time for is dropped and not repeated, as in Botscope.
fn same_settings(desktop: &Desktop, rate: u32, threads: u32) -> String {
    format!(
        "-v error -nostdin -f x11grab -framerate {rate} -i {} -f pulse -i @DEFAULT_MONITOR@ -t {SECONDS} \
         -vf scale=flags=bilinear:out_color_matrix=bt709,format=yuv420p -fps_mode passthrough \
         -c:v libx264 -preset veryfast -tune zerolatency -crf 23 -threads {threads} -sc_threshold 0 \
         -force_key_frames expr:gte(t,n_forced/3) -c:a aac -b:a 192k -movflags empty_moov -frag_duration 250000",
        desktop.display
    )
}

fn cost(desktop: &Desktop, program: &Path, arguments: &str, out: &str) -> Cost {
    let mut command = desktop.command(program, arguments);
    let mut recorder = Running::start(command.arg(out).env("BOTSCOPE_X264", "1").stderr(Stdio::null()));
    let process = Path::new("/proc").join(recorder.0.id().to_string());
    let read = |file| fs::read_to_string(process.join(file)).unwrap();
    let megabytes = [SECONDS / 3, SECONDS * 2 / 3 - 2].map(|seconds| {
        thread::sleep(Duration::from_secs(seconds.into()));
        peak_megabytes_in(&read("status"))
    });
    // A process that has ended keeps its times until it is waited for.
    while !read("stat").contains(") Z ") {
        thread::sleep(POLL);
    }
    let ticks: f64 = read("stat").split(' ').skip(13).take(2).map(|it| it.parse::<f64>().unwrap()).sum();
    assert!(recorder.0.wait().unwrap().success(), "{command:?} failed");
    let mut video = Video::of_file(&desktop.folder.path().join(out)).unwrap();
    let pictures = video.picture_times(video.span()).unwrap().0.len();
    Cost { cpu_seconds: ticks / TICKS_A_SECOND, pictures, megabytes }
}
