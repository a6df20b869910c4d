//! Headless Chromium, driven over WebDriver.

use std::{
    io::{BufRead, BufReader, ErrorKind},
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};

use crate::site::wait_until;

/// Finds the visible element that matches a selector and holds a text.
pub const FIND: &str = "return [...document.querySelectorAll(arguments[0])]
    .find((it) => (it.closest('select') ?? it).checkVisibility() && it.textContent.includes(arguments[1])) ?? null";

pub const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

/// Each finds its own Chromium. Ubuntu's is a snap, which is not on every path, and was under /usr/lib before that.
const DRIVERS: [&str; 3] =
    ["/snap/bin/chromium.chromedriver", "chromedriver", "/usr/lib/chromium-browser/chromedriver"];

pub struct Browser {
    driver: Child,
    /// The URL that commands go under.
    session: String,
}

impl Browser {
    /// Says so if there is none.
    pub fn start() -> Option<Self> {
        let start = |name| match Command::new(name).arg("--port=0").stdout(Stdio::piped()).spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            driver => Some(driver.unwrap()),
        };
        let Some(mut driver) = DRIVERS.into_iter().find_map(start) else {
            eprintln!("skipped: scripts/test installs Chromium and its driver");
            return None;
        };
        let mut said = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port =
            said.find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', ""))).unwrap();
        let mut browser = Self { driver, session: format!("http://127.0.0.1:{port}/session") };
        // Chromium will not start its sandbox as root, which is how CI runs.
        let args = [
            "--headless",
            "--no-sandbox",
            "--no-proxy-server",
            "--disable-dev-shm-usage",
            "--window-size=1400,1000",
            "--host-resolver-rules=MAP replays.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--ignore-certificate-errors",
        ];
        let wanted =
            json!({"goog:chromeOptions": {"args": args}, "goog:loggingPrefs": {"browser": "SEVERE"}});
        let opened = browser.post("", json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        Some(browser)
    }

    pub fn open(&self, url: &str) {
        self.post("/url", json!({ "url": url }));
    }

    /// The value of a JavaScript expression.
    pub fn value(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    #[track_caller]
    pub fn wait_for(&self, expression: &str) {
        wait_until(expression, || self.value(expression) == true);
    }

    /// Waits for an element, and returns its route.
    #[track_caller]
    pub fn see(&self, selector: &str, text: &str) -> String {
        let mut found = Value::Null;
        wait_until(&format!("{selector} shows {text:?}"), || {
            found = self.post("/execute/sync", json!({"script": FIND, "args": [selector, text]}));
            found.is_object()
        });
        format!("/element/{}", found.as_object().unwrap().values().next().unwrap().as_str().unwrap())
    }

    #[track_caller]
    pub fn click(&self, selector: &str, text: &str) {
        self.post(&(self.see(selector, text) + "/click"), json!({}));
    }

    #[track_caller]
    pub fn type_in(&self, selector: &str, keys: &str) {
        self.post(&(self.see(selector, "") + "/value"), json!({ "text": keys }));
    }

    /// To whatever has the focus.
    pub fn press(&self, key: &str) {
        let strokes = ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        self.post("/actions", json!({"actions": [{"type": "key", "id": "keys", "actions": strokes}]}));
    }

    /// Each click holds the button down while `meanwhile` runs.
    pub fn click_slowly(&self, selector: &str, text: &str, clicks: usize, mut meanwhile: impl FnMut()) {
        let origin = json!({ELEMENT: self.see(selector, text).rsplit('/').next()});
        let act = |action| {
            self.post(
                "/actions",
                json!({"actions": [{"type": "pointer", "id": "mouse", "actions": [action]}]}),
            )
        };
        act(json!({"type": "pointerMove", "origin": origin, "x": 0, "y": 0}));
        for _ in 0..clicks {
            act(json!({"type": "pointerDown", "button": 0}));
            meanwhile();
            act(json!({"type": "pointerUp", "button": 0}));
        }
    }

    /// Replaces what a field holds.
    pub fn fill(&self, selector: &str, text: &str) {
        self.wait_for(&format!("document.querySelector('{selector}') !== null"));
        self.value(&format!(
            "(it = document.querySelector('{selector}'), it.value = {text:?}, it.dispatchEvent(new Event('input', {{bubbles: true}})))"
        ));
    }

    #[track_caller]
    pub fn wait_for_count(&self, selector: &str, count: usize) {
        self.wait_for(&format!("document.querySelectorAll({selector:?}).length == {count}"));
    }

    pub fn back(&self) {
        self.post("/back", json!({}));
    }

    /// Goes to a new one, and returns its handle.
    pub fn new_tab(&self) -> Value {
        let handle = self.post("/window/new", json!({"type": "tab"}))["handle"].clone();
        self.go_to_tab(&handle);
        handle
    }

    pub fn go_to_tab(&self, handle: &Value) {
        self.post("/window", json!({ "handle": handle }));
    }

    pub fn become_a_phone(&self) {
        let params = json!({"width": 390, "height": 760, "deviceScaleFactor": 1, "mobile": false});
        self.post(
            "/goog/cdp/execute",
            json!({"cmd": "Emulation.setDeviceMetricsOverride", "params": params}),
        );
    }

    /// Script errors, refused loads and failed requests since the last call.
    pub fn errors(&self) -> Value {
        self.post("/se/log", json!({"type": "browser"}))
    }

    #[track_caller]
    fn post(&self, route: &str, body: Value) -> Value {
        let mut response = agent().post(format!("{}{route}", self.session)).send_json(body).unwrap();
        let answer: Value = response.body_mut().read_json().unwrap();
        assert!(response.status().is_success(), "{route}: {}", answer["value"]["message"]);
        answer["value"].clone()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // This may run during a panic, and must not cause a second.
        let _ = agent().delete(&self.session).call();
        let _ = self.driver.kill().and_then(|()| self.driver.wait());
    }
}

fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into()
}
