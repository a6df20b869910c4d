//! The viewer on a real twelve-bot hour, in a window of 1600x900 with the scene beside the video.
//!
//! What the user waits for is wall time, and so wants a quiet machine. The window's own work is the
//! CPU time of its thread.

mod filmed;

use std::{
    hint::black_box,
    mem::take,
    path::Path,
    process::ExitCode,
    thread,
    time::{Duration, Instant},
};

use botscope_benchmarks::{Targets, arguments, in_child, millis, peak_megabytes};
use botscope_render::{Overlay, Window};
use botscope_store::Location;
use botscope_viewer::{Direction, Document, Launch, Tab, Viewer};
use cpu_time::ThreadTime;
use eframe::{App, egui_wgpu::RenderState, wgpu::PollType};
use egui_kittest::Harness;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SEEKS: usize = 300;
const REVERSE_PICTURES: usize = 900;
const PICTURE_TIME: Duration = Duration::from_nanos(1_000_000_000 / 30);
const ZOOM_SECONDS: [f64; 6] = [3600.0, 1200.0, 300.0, 60.0, 10.0, 0.1];
const FRAMES_A_ZOOM: usize = 90;

struct Bench {
    window: Harness<'static, Viewer>,
    gpu: RenderState,
}

impl Bench {
    fn open(recording: &Path) -> Self {
        let (launch, mut gpu) = (Launch::at(Location::Path(recording.into())), None);
        let window = Harness::builder().with_size([1600.0, 900.0]).with_step_dt(1.0 / 60.0).with_max_steps(1);
        let window = window.wgpu().build_eframe(|creation| {
            gpu = creation.wgpu_render_state.clone();
            Viewer::new(creation, Window::WithoutDepth, launch)
        });
        Self { window, gpu: gpu.unwrap() }
    }

    /// Pictures wait in memory for the next submission, which a window makes as it draws.
    fn submit(&self) {
        self.gpu.queue.submit([]);
        self.gpu.device.poll(PollType::wait_indefinitely()).unwrap();
    }

    fn document(&mut self) -> &mut Document {
        self.window.state_mut().document.as_mut().unwrap()
    }

    /// Runs the window as eframe does: a frame whenever a worker asks for one.
    fn wait_until(&mut self, is_so: impl Fn(&Viewer) -> bool) {
        self.window.step();
        while !is_so(self.window.state()) {
            thread::sleep(Duration::from_micros(200));
            if self.window.ctx.has_requested_repaint() {
                self.window.step();
            }
        }
    }

    /// How long it takes until the window has the frame and the picture for a time.
    fn seek(&mut self, seconds: f64) -> Duration {
        let started = Instant::now();
        self.document().playback.seek(seconds);
        self.wait_until(shows_the_cursor);
        let taken = started.elapsed();
        self.submit();
        taken
    }

    fn random_seeks(&mut self, count: usize) -> Vec<Duration> {
        let mut dice = ChaCha8Rng::seed_from_u64(count as u64);
        (0..count).map(|_| self.seek(dice.random_range(0.0..filmed::VIDEO_SECONDS))).collect()
    }

    /// At the video's own pace, across the start of a segment.
    fn reverse_play(&mut self) -> Vec<Duration> {
        let from = 315.0;
        self.seek(from);
        let picture = |count| {
            let taken = self.seek(from - count as f64 * PICTURE_TIME.as_secs_f64());
            thread::sleep(PICTURE_TIME.saturating_sub(taken));
            taken
        };
        (1..=REVERSE_PICTURES).map(picture).collect()
    }

    /// One frame up to its triangles, as eframe runs it with no screen reader. The harness's own
    /// step would add its accessibility tree, and the upload of the picture, which is drawing.
    fn timed_frame(&mut self) -> Duration {
        let (context, mut host) = (self.window.ctx.clone(), eframe::Frame::_new_kittest());
        let input = self.window.input_mut().take();
        context.disable_accesskit();
        let started = ThreadTime::now();
        let mut output = context.run_ui(input, |ui| self.window.state_mut().ui(ui, &mut host));
        black_box(context.tessellate(take(&mut output.shapes), 1.0));
        let taken = started.elapsed();
        context.enable_accesskit();

        let RenderState { renderer, device, queue, .. } = &self.gpu;
        for (id, changes) in take(&mut output.textures_delta.set) {
            changes.iter().for_each(|change| renderer.write().update_texture(device, queue, id, change));
        }
        take(&mut output.textures_delta.free).iter().for_each(|id| renderer.write().free_texture(id));
        self.submit();
        taken
    }

    /// Layout and tessellation while playing, with the tabs taking turns.
    fn frames_at_zoom(&mut self, width: f64) -> Vec<Duration> {
        let document = self.document();
        let (length, cursor) = (document.length(), 400.0);
        document.zoom.show(cursor - width / 2.0..cursor + width / 2.0, length);
        self.seek(cursor);
        self.document().playback.play(Direction::Forwards);
        let frame = |count| {
            self.window.state_mut().layout.tab =
                [Tab::Incidents, Tab::Log, Tab::Clips][count * 3 / FRAMES_A_ZOOM];
            thread::sleep(Duration::from_millis(16));
            self.timed_frame()
        };
        let times = (0..FRAMES_A_ZOOM).map(frame).collect();
        self.document().playback.playing = None;
        times
    }
}

fn shows_the_cursor(viewer: &Viewer) -> bool {
    viewer.document.as_ref().is_some_and(Document::shows_the_cursor)
}

fn millis_at(share: f64, mut times: Vec<Duration>) -> f64 {
    times.sort();
    millis(times[(times.len() as f64 * share).ceil() as usize - 1])
}

/// In the order of `main`'s table.
fn measure(recording: &Path) -> Vec<f64> {
    let started = Instant::now();
    let mut bench = Bench::open(recording);
    bench.wait_until(shows_the_cursor);
    bench.window.render().unwrap();
    let mut figures = vec![millis(started.elapsed())];
    let early_seeks = bench.random_seeks(SEEKS / 10);
    bench.wait_until(Viewer::is_settled);
    figures.extend([millis(started.elapsed()), millis_at(0.95, early_seeks)]);

    let recording = bench.document().recording.as_mut().unwrap();
    recording.select(recording.scanned.bots.first().map(|bot| bot.info.id));
    figures.push(millis_at(0.95, bench.random_seeks(SEEKS)));
    figures.push(millis_at(0.99, bench.reverse_play()));
    figures.extend(ZOOM_SECONDS.map(|width| millis_at(0.95, bench.frames_at_zoom(width))));
    bench.document().recording.as_mut().unwrap().overlays = Overlay::all().collect();
    figures.push(millis_at(0.95, bench.frames_at_zoom(ZOOM_SECONDS[0])));
    bench.window.render().unwrap();
    figures.push(peak_megabytes());
    figures
}

fn main() -> ExitCode {
    let hour = filmed::hour();
    if arguments().get(1).is_some_and(|word| word == "measure") {
        measure(&hour).into_iter().for_each(|figure| println!("{figure}"));
        return ExitCode::SUCCESS;
    }
    let row = |name: &str, limit: Option<f64>| (name.to_owned(), limit);
    let mut rows = vec![
        row("First frame drawn, with its picture, ms", Some(1000.0)),
        row("Every lane and incident known, ms", None),
        row("Random seek before that, p95, ms", None),
        row("Random seek, p95, ms", Some(100.0)),
        row("A picture of reverse play, p99, ms", Some(33.0)),
    ];
    rows.extend(
        ZOOM_SECONDS.map(|width| row(&format!("UI work with {width} s in view, p95, ms"), Some(4.0))),
    );
    rows.extend([row("The hour with every overlay on, p95, ms", None), row("Peak memory, MB", Some(500.0))]);

    let mut targets = Targets::default();
    println!("| | Measured | Target |\n|---|---|---|");
    for ((name, limit), figure) in rows.into_iter().zip(in_child(&[hour.to_str().unwrap(), "measure"])) {
        println!("| {name} | {figure:.1} | {} |", limit.map_or(String::new(), |limit| limit.to_string()));
        targets.check(limit.is_none_or(|limit| figure <= limit), name);
    }
    targets.verdict()
}
