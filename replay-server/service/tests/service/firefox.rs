//! The video in Debian's Firefox. Debian has no WebDriver for it, so this speaks its own protocol, Marionette.

use std::{
    fs,
    io::{BufRead, BufReader, ErrorKind, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};

use crate::{
    browser::{ELEMENT, FIND},
    play::Play,
    site::{Site, wait_until},
};

/// Nothing that it would fetch by itself leaves the machine.
const PREFERENCES: &str = r#"user_pref("marionette.port", 0); user_pref("network.proxy.type", 0);
    user_pref("network.dns.forceResolve", "127.0.0.1");"#;

/// The frame that the picture of `video` is marked with.
pub const MARK: &str = "(context = new OffscreenCanvas(12, 4).getContext('2d'), context.drawImage(video, 0, 0, 12, 4),
    context.getImageData(0, 0, 12, 1).data.filter((_, at) => at % 4 == 1).reduce((sum, green, bit) => sum | (green > 127) << bit, 0))";

struct Firefox {
    process: Child,
    stream: BufReader<TcpStream>,
}

impl Firefox {
    /// Says so if there is none.
    fn start(profile: &Path) -> Option<Self> {
        fs::create_dir(profile).unwrap();
        fs::write(profile.join("user.js"), PREFERENCES).unwrap();
        let mut command = Command::new("firefox-esr");
        command.args(["--headless", "--marionette", "--no-remote", "--profile"]).arg(profile);
        let process = match command.env("HOME", profile).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                eprintln!("skipped: scripts/test installs firefox-esr");
                return None;
            }
            process => process.unwrap(),
        };
        let port =
            || fs::read_to_string(profile.join("MarionetteActivePort")).ok()?.trim().parse::<u16>().ok();
        wait_until("Firefox listens", || port().is_some());
        let stream = BufReader::new(TcpStream::connect(("127.0.0.1", port().unwrap())).unwrap());
        let mut firefox = Self { process, stream };
        firefox.receive();
        firefox.ask("NewSession", json!({}));
        Some(firefox)
    }

    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.stream.read_until(b':', &mut length).unwrap();
        let length = String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap();
        serde_json::from_reader(self.stream.by_ref().take(length)).unwrap()
    }

    fn ask(&mut self, command: &str, parameters: Value) -> Value {
        let message = json!([0, 1, format!("WebDriver:{command}"), parameters]).to_string();
        write!(self.stream.get_mut(), "{}:{message}", message.len()).unwrap();
        let answer = self.receive();
        assert!(answer[2].is_null(), "{command}: {}", answer[2]["message"]);
        answer[3]["value"].clone()
    }

    #[track_caller]
    fn wait_for(&mut self, expression: &str) {
        let script =
            json!({"script": format!("const video = document.querySelector('video'); return {expression}")});
        wait_until(expression, || self.ask("ExecuteScript", script.clone()) == true);
    }

    fn click(&mut self, selector: &str, text: &str) {
        let mut found = Value::Null;
        wait_until(selector, || {
            found = self.ask("ExecuteScript", json!({"script": FIND, "args": [selector, text]}));
            found.is_object()
        });
        self.ask("ElementClick", json!({"id": found[ELEMENT]}));
    }

    #[track_caller]
    fn wait_for_picture(&mut self, frame: u64) {
        self.wait_for(&format!("video?.readyState >= 2 && !video.seeking && {MARK} == {frame}"));
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        // This may run during a panic, and must not cause a second.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
fn firefox_seeks_to_the_frame_and_plays_a_clip_to_its_end() {
    let site = Site::new();
    let Some(mut firefox) = Firefox::start(&site.path("profile")) else { return };
    let route = site.upload_with_video("match", &Play::new(10), 300);
    firefox.ask("Navigate", json!({"url": format!("{}{route}?frame=203", site.url())}));
    firefox.wait_for_picture(203);
    for (step, frame) in [("›", 204), ("‹", 203), ("‹", 202)] {
        firefox.click(".transport button", step);
        firefox.wait_for_picture(frame);
    }

    let list = r#"{"parts": [{"from": 3.1, "to": 3.6}, {"from": 1, "to": 1.5}]}"#;
    site.send("POST", &format!("{route}/clips"), list).json();
    firefox.wait_for("!!document.querySelector('.files a')");
    firefox.wait_for(
        "(document.body.prepend(Object.assign(document.createElement('video'),
          {src: document.querySelector('.files a').href, muted: true, autoplay: true})), true)",
    );
    firefox.wait_for("video.ended && Math.abs(video.duration - 1) < 0.01");
    firefox.wait_for_picture(44);
}
