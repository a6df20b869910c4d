//! The viewer in a window of 1600x900, run as eframe runs it.

use std::{
    hint::black_box,
    mem::take,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use botscope_benchmarks::millis;
use botscope_render::Window;
use botscope_store::Location;
use botscope_viewer::{Direction, Document, Launch, Tab, Viewer};
use cpu_time::ThreadTime;
use eframe::{App, egui_wgpu::RenderState, wgpu::PollType};
use egui_kittest::Harness;

const FRAMES_A_ZOOM: usize = 90;

pub struct Bench {
    pub window: Harness<'static, Viewer>,
    gpu: RenderState,
}

impl Bench {
    pub fn open(recording: &Path) -> Self {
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

    pub fn document(&mut self) -> &mut Document {
        self.window.state_mut().document.as_mut().unwrap()
    }

    /// Runs the window as eframe does: a frame whenever a worker asks for one.
    pub fn wait_until(&mut self, is_so: impl Fn(&Viewer) -> bool) {
        self.window.step();
        while !is_so(self.window.state()) {
            thread::sleep(Duration::from_micros(200));
            if self.window.ctx.has_requested_repaint() {
                self.window.step();
            }
        }
    }

    /// How long it takes until the window has the frame and the picture for a time.
    pub fn seek(&mut self, seconds: f64) -> Duration {
        let started = Instant::now();
        self.document().playback.seek(seconds);
        self.wait_until(shows_the_cursor);
        let taken = started.elapsed();
        self.submit();
        taken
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
    pub fn frames_at_zoom(&mut self, cursor: f64, width: f64) -> Vec<Duration> {
        let document = self.document();
        let length = document.length();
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

pub fn shows_the_cursor(viewer: &Viewer) -> bool {
    viewer.document.as_ref().is_some_and(Document::shows_the_cursor)
}

pub fn millis_at(share: f64, mut times: Vec<Duration>) -> f64 {
    times.sort();
    millis(times[(times.len() as f64 * share).ceil() as usize - 1])
}
