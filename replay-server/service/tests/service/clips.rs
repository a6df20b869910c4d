use std::fs;

use serde_json::{Value, json};

use crate::{
    marked,
    play::Play,
    site::{Site, wait_until},
};

/// Far longer to make than any test waits.
const SLOW: &str = r#"{"parts": [{"camera": "top", "speed": 0.1}], "output": {"rate": 60}}"#;

fn start(site: &Site, route: &str, list: &str) -> String {
    format!("/jobs/{}", site.send("POST", &format!("{route}/clips"), list).json()["id"])
}

fn finished(site: &Site, job: &str) -> Value {
    wait_until("the job ends", || !["queued", "running"].contains(&site.get(job)["state"].as_str().unwrap()));
    site.get(job)
}

#[test]
fn the_video_is_served_in_ranges_and_shows_the_right_frames() {
    let site = Site::new();
    let route = site.upload_with_video("match", &Play::new(10), 300);
    for name in ["video", "files/trace.bst", "files/000000000000.mp4"] {
        let part = |range| site.bare("GET", &format!("{route}/{name}"), &[("range", range)], "");
        let whole = site.send("GET", &format!("{route}/{name}"), "").body;
        assert_eq!((part("bytes=100-199").status, &part("bytes=100-199").body[..]), (206, &whole[100..200]));
        assert_eq!(part("bytes=-10").body, whole[whole.len() - 10..]);
        assert_eq!(
            part("bytes=5-").header("content-range"),
            format!("bytes 5-{}/{}", whole.len() - 1, whole.len())
        );
        part("bytes=99999999-").is_refused(416, "");
    }
    let session = botscope_api::connect(&(site.url() + route.as_str())).unwrap();
    let mut video = session.video().unwrap().unwrap();
    assert_eq!(marked::number(&video.picture_at(7.0).unwrap().1), 210);
    site.send("GET", &(site.import(&Play::new(1)) + "/video"), "").is_refused(404, "no video");
}

#[test]
fn jobs_queue_report_progress_can_be_cancelled_and_outlive_a_restart() {
    let mut site = Site::new();
    let route = site.upload_with_video("match", &Play::new(60), 300);
    let (slow, quick) =
        (start(&site, &route, SLOW), start(&site, &route, r#"{"parts": [{"from": 2, "to": "0:03"}]}"#));
    wait_until("the first makes progress", || site.get(&slow)["progress"].as_f64() > Some(0.0));
    assert_eq!(site.get(&quick)["state"], "queued");

    site.restart();
    wait_until("the first runs again", || site.get(&slow)["state"] == "running");
    assert_eq!(site.send("DELETE", &slow, "").json()["state"], "cancelled");
    assert_eq!(finished(&site, &quick)["state"], "done");
    assert_eq!(site.get(&slow)["files"], json!([]));

    site.restart();
    let clip = site.send("GET", &format!("{quick}/files/0"), "");
    assert_eq!(clip.header("content-type"), "video/mp4");
    fs::write(site.path("clip.mp4"), clip.body).unwrap();
    assert_eq!(marked::numbers(&site.path("clip.mp4"), marked::SIZE), Vec::from_iter(60..90));
}

#[test]
fn a_job_can_name_only_sessions() {
    let site = Site::new();
    let route = site.upload_with_video("match", &Play::new(4), 120);
    let clips = |list: Value| site.send("POST", &format!("{route}/clips"), list.to_string());
    for name in [
        site.path("match").to_string_lossy().into_owned(),
        format!("{}/api/v1{route}", site.url()),
        "../match".into(),
    ] {
        clips(json!({"source": name})).is_refused(422, "is not the id of a session");
        clips(json!({"parts": [{"source": name}]})).is_refused(422, "is not the id of a session");
        clips(json!({"music": {"file": name}})).is_refused(422, "music");
    }
    clips(json!({"parts": [{"from": 90, "to": 95}]})).is_refused(422, "1:30");

    let named = r#"{"parts": [{"name": "../../out", "to": 1}], "output": {"separate": true}}"#;
    let name = finished(&site, &start(&site, &route, named))["files"][0]["name"].clone();
    assert!(!name.as_str().unwrap().contains('/'), "{name}");
}
