//! The page of hotspots.

use serde_json::json;

use crate::{browser::Browser, play::Play, site::Site};

/// Bots that push at a wall, one at each place.
fn stuck_at(places: impl Iterator<Item = [f64; 2]> + Clone, build: &str, seed: u64) -> String {
    let header = json!({"botscope": 1, "tick_hz": 2, "level": "yard", "build": build, "seed": seed,
        "geometry": {"vertices": [[0, 0, 0], [0, 0, 300], [300, 0, 0]], "triangles": [[0, 1, 2]]}});
    let frames = (0..24).map(|frame| {
        let bot = |(id, [x, z]): (usize, [f64; 2])| {
            let walk = (frame as f64 - 8.0).min(0.0) / 2.0;
            json!({"id": id, "pos": [x + walk, 0, z], "want": [1, 0, 0], "goal": [x + 50.0, 0, z],
                "contact": (frame > 8).then(|| json!({"kind": "wall", "normal": [-1, 0, 0]}))})
        };
        json!({"frame": frame, "bots": Vec::from_iter(places.clone().enumerate().map(bot))})
    });
    [header].into_iter().chain(frames).map(|line| format!("{line}\n")).collect()
}

fn grid(count: u32) -> impl Iterator<Item = [f64; 2]> + Clone {
    (0..count).map(|index| [100.0 + 6.0 * f64::from(index % 8), 100.0 + 6.0 * f64::from(index / 8)])
}

#[test]
fn a_link_to_what_is_not_there_says_so() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    site.import(&Play::new(8).with("build", "42"));
    for (query, words) in [
        ("level=docks", "of the level “docks”"),
        ("level=yard&build=43", "of the build “43”"),
        ("level=yard&build=42&against=41", "of the build “41”"),
        ("level=yard&geometry=round", "never had the shape"),
    ] {
        browser.open(&format!("{}/hotspots?{query}", site.url()));
        browser.see(".notice", words);
        browser.wait_for_count("tbody tr", 0);
    }
    browser.click("[name=geometry] option", "All");
    browser.wait_for_count("tbody tr", 1);
}

#[test]
fn a_comparison_is_whole_and_every_build_is_offered() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    site.send("POST", "/sessions/import", stuck_at(grid(60), "old", 1)).json();
    site.send("POST", "/sessions/import", stuck_at(grid(55), "new", 1)).json();
    for build in 0..101 {
        site.send("POST", "/sessions/import", stuck_at(grid(0), &build.to_string(), 2)).json();
    }
    browser.open(&format!("{}/hotspots?level=yard&build=new&against=old", site.url()));
    browser.wait_for_count("tbody tr", 60);
    browser.wait_for_count("[name=build] option", 1 + 103);
}

#[test]
fn badges_of_places_that_lie_close_can_each_be_clicked() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    site.send("POST", "/sessions/import", stuck_at(grid(9), "42", 1)).json();
    browser.open(&format!("{}/hotspots", site.url()));
    browser.wait_for_count(".badge", 9);
    let overlaps = "(boxes = [...document.querySelectorAll('.badge')].map((it) => it.getBoundingClientRect()),
        boxes.some((a) => boxes.some((b) => a !== b && Math.abs(a.x - b.x) < a.width && Math.abs(a.y - b.y) < a.height)))";
    assert_eq!(browser.value(overlaps), false);
    for number in ["9", "1", "5"] {
        browser.click(".badge", number);
        browser.see("tr.chosen .rank", number);
    }
}

#[test]
fn a_rebuilt_level_is_told_from_its_old_self() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    site.import(&Play::new(8).with("date", "2026-03-01T12:00:00Z"));
    site.import(&Play::new(9).with("date", "2026-03-02T12:00:00Z"));
    site.send("POST", "/sessions/import", stuck_at(grid(3), "42", 1)).json();
    browser.open(&format!("{}/hotspots", site.url()));
    browser.see(".notice", "on 2 shapes");
    browser.wait_for_count("tbody tr", 4);
    browser.click("[name=geometry] option", "2 sessions");
    browser.wait_for_count("tbody tr", 1);
    browser.wait_for_count(".notice", 0);
}
