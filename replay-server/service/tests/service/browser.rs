//! Headless Chromium, driven over WebDriver.

use std::{
    io::{BufRead, BufReader, ErrorKind},
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};

use crate::site::wait_until;

/// Finds the visible element that matches a selector and holds a text.
const FIND: &str = "return [...document.querySelectorAll(arguments[0])]
    .find((it) => it.checkVisibility() && it.textContent.includes(arguments[1])) ?? null";

pub struct Browser {
    driver: Child,
    /// The URL that commands go under.
    session: String,
}

impl Browser {
    /// Says so if there is none.
    pub fn start() -> Option<Self> {
        let mut driver = match Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                eprintln!("skipped: scripts/test installs chromium-driver");
                return None;
            }
            driver => driver.unwrap(),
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
