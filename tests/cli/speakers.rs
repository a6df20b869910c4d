//! A sound server of its own, whose speakers and microphone are null sinks.

use std::process::{Command, Stdio};

use crate::{
    display::Running,
    run::{Desk, wait_until},
};

pub struct Speakers {
    /// For `PULSE_SERVER`.
    pub address: String,
    _server: Running,
}

impl Speakers {
    /// The sink `speakers` is the usual one. What is played into `voice` comes out of `voice.monitor`.
    pub fn start(desk: &Desk) -> Self {
        let socket = desk.path("pulse.socket");
        let mut server = Command::new("pulseaudio");
        server.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", "--realtime=no"]);
        for sink in ["speakers", "voice"] {
            server.args(["-L", &format!("module-null-sink sink_name={sink} norewinds=1")]);
        }
        server.args([
            "-L",
            &format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()),
        ]);
        for folder in ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"] {
            server.env(folder, desk.path(""));
        }
        server.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").stderr(Stdio::null());
        let server = Running(server.spawn().expect("this test needs pulseaudio"));
        wait_until("the sound server listens", || socket.exists());
        Self { address: format!("unix:{}", socket.display()), _server: server }
    }

    /// Until it is dropped.
    pub fn play_tone(&self, sink: &str, volume: f32) -> Running {
        let mut player = Command::new("ffmpeg");
        player.args([
            "-v",
            "error",
            "-nostdin",
            "-f",
            "lavfi",
            "-i",
            &format!("aevalsrc={volume}*sin(3000*t)"),
        ]);
        player.args(["-f", "pulse", "-server", &self.address, "-device", sink, "tone"]);
        Running(player.spawn().unwrap())
    }
}
