//! Uploads and pages behind nginx. The binary's tests have its certificates and other proxies.

use botscope_api::{Client, Upload};
use botscope_trace::TRACE_FILE;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::{
    browser::Browser,
    nginx::Nginx,
    play::Play,
    signing_in::sign_in,
    site::{Site, WRITE_TOKEN, route_of},
};

#[test]
fn a_large_level_passes_nginx_at_its_defaults() {
    let (site, mut random) = (Site::with_tokens(), ChaCha8Rng::seed_from_u64(1));
    let nginx = Nginx::start(&site.url());
    let vertices = Vec::from_iter((0..250_000).map(|_| [(); 3].map(|()| random.random_range(0.0..90.0_f32))));
    Play::new(1)
        .with("geometry", json!({"vertices": vertices, "triangles": [[0, 1, 2]]}))
        .record(&site.path("match"));
    let trace = std::fs::read(site.path("match").join(TRACE_FILE)).unwrap();
    assert!(trace.len() > 2 << 20);

    let client = Client::new(&format!("http://127.0.0.1:{}", nginx.bare_port)).unwrap();
    let mut upload = Upload::new(&client.with_token(Some(WRITE_TOKEN)), &site.path("match")).unwrap();
    assert!(upload.catch_up().unwrap());
    assert!(
        site.send("GET", &format!("{}/files/{TRACE_FILE}", route_of(upload.session())), "").body == trace
    );
}

#[test]
fn a_page_behind_nginx_follows_a_live_session_and_takes_a_note() {
    let Some(browser) = Browser::start() else { return };
    let site = Site::with(|config| {
        (config.tokens, config.abandoned_after) =
            (vec![WRITE_TOKEN.into()], std::time::Duration::from_secs(600))
    });
    let (nginx, play) = (Nginx::start(&site.url()), Play::new(4));
    for (scheme, port) in [("http", nginx.bare_port), ("https", nginx.manual_port)] {
        let mut writer = play.start(&site.path(scheme));
        let mut upload = Upload::new(&site.client(), &site.path(scheme)).unwrap();
        upload.catch_up().unwrap();
        sign_in(&browser, &format!("{scheme}://replays.test:{port}{}", route_of(upload.session())));
        browser.see(".heading", "live");
        for (frames, time) in [(0..31, "/ 0:01.0"), (31..61, "/ 0:02.0")] {
            play.write(&mut writer, frames);
            upload.catch_up().unwrap();
            browser.see("output", time);
        }
        browser.type_in(".notes textarea", "Through the proxy");
        browser.click(".notes button", "Add");
        browser.see(".note", "Through the proxy");
        browser.click("#account button", "Sign out");
        browser.see("h1", "Sign in");
    }
}
