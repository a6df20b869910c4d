use serde_json::{Value, json};

use crate::{play::Play, site::Site};

/// Sessions whose seeds are 1 to 4, a day apart. Those with odd seeds have an incident.
fn four_sessions() -> Site {
    let site = Site::new();
    let plays = [
        Play::new(8).with("build", "old").with("tags", json!(["nightly", "été"])),
        Play::new(20).with("build", "old").without_incident(),
        Play::new(12).with("build", "new").with("level", "docks"),
        Play::new(6).with("build", "new").with("game", "other").without_incident(),
    ];
    for (seed, play) in (1..).zip(plays) {
        site.import(&play.with("seed", seed).with("date", format!("2026-03-0{seed}T12:00:00Z")));
    }
    site
}

/// Follows `next` to the end. `route` has a query.
fn paged(site: &Site, field: &str, route: &str) -> Value {
    let (mut page, mut values) = (site.get(route), Vec::new());
    loop {
        values.extend(page["items"].as_array().unwrap().iter().map(|item| item[field].clone()));
        let Some(cursor) = page["next"].as_str() else { return values.into() };
        page = site.get(&format!("{route}&cursor={cursor}"));
    }
}

#[test]
fn sessions_are_filtered_sorted_and_paged() {
    let site = four_sessions();
    let cause = site.each("cause", "/incidents")[0].as_str().unwrap().to_owned();
    for (query, seeds) in [
        ("sort=newest", &[4, 3, 2, 1][..]),
        ("sort=oldest", &[1, 2, 3, 4]),
        ("sort=longest", &[2, 3, 1, 4]),
        ("sort=worst", &[3, 1, 4, 2]),
        ("game=other", &[4]),
        ("level=yard&build=old", &[2, 1]),
        ("seed=3", &[3]),
        ("tag=nightly", &[1]),
        ("since=2026-03-02&until=2026-03-04T12:00:00Z", &[3, 2]),
        ("result=blue", &[4, 2]),
        (&format!("cause={cause}"), &[3, 1]),
        ("text=NIGHT+yard", &[1]),
        (&format!("text=docks+{cause}"), &[3]),
        ("text=%C3%89T%C3%89", &[1]),
        ("text=%25", &[]),
        ("level=x%27+OR+%271%27%3D%271", &[]),
    ] {
        assert_eq!(site.each("seed", &format!("/sessions?{query}")), json!(seeds), "{query}");
        assert_eq!(paged(&site, "seed", &format!("/sessions?{query}&limit=1")), json!(seeds), "{query}");
    }
    assert_eq!(site.each("builds", "/levels"), json!([["new", "old"], ["new"]]));
}

#[test]
fn incidents_are_found_across_sessions() {
    let site = four_sessions();
    for (query, levels) in [
        ("bot=pusher", &["docks", "yard"][..]),
        ("bot=walker", &[]),
        ("cause=jam", &[]),
        ("level=yard", &["yard"]),
        ("build=new", &["docks"]),
        ("min_seconds=8", &["docks"]),
        ("max_seconds=8&sort=longest", &["yard"]),
        ("near=7,7", &["docks", "yard"]),
        ("near=7,0,7&radius=1", &[]),
    ] {
        assert_eq!(paged(&site, "level", &format!("/incidents?{query}&limit=1")), json!(levels), "{query}");
    }
}

#[test]
fn frames_have_their_held_fields_and_come_in_pages() {
    let site = Site::new();
    let frames = site.import(&Play::new(10)) + "/frames";
    let late = &site.get(&format!("{frames}?from=200&to=201&bot=pusher"))["items"];
    assert_eq!((late.as_array().unwrap().len(), late[0]["bots"].as_array().unwrap().len()), (1, 1));
    assert_eq!(
        (&late[0]["bots"][0]["behaviour"], &late[0]["bots"][0]["goal"]),
        (&json!("Attack"), &json!([200.0, 0.0, 6.0]))
    );
    for limit in [1, 7, 30, 1000] {
        assert_eq!(
            paged(&site, "frame", &format!("{frames}?from=25&to=120&limit={limit}")),
            json!(Vec::from_iter(25..120))
        );
        assert_eq!(
            paged(&site, "frame", &format!("{frames}?every=70&limit={limit}")),
            json!([0, 70, 140, 210, 280])
        );
    }
    assert_eq!(site.get(&format!("{frames}?from=290&limit=10"))["next"], Value::Null);
    assert_eq!(site.get(&format!("{frames}?from=18446744073709551615")), json!({"items": [], "next": null}));
}

#[test]
fn events_decisions_and_spans_are_found_by_bot_kind_time_and_text() {
    let site = Site::new();
    let route = site.import(&Play::new(10));
    let each = |field, rest: &str| paged(&site, field, &format!("{route}/{rest}&limit=2"));
    assert_eq!(each("frame", "events?from=30&to=90"), json!([30, 45, 60]));
    assert_eq!(each("kind", "events?bot=2"), json!(["taunt"]));
    assert_eq!(each("frame", "events?kind=shot&text=%C3%BCBER+shot+3"), json!([90]));
    assert_eq!(each("text", "events?text=%25+%5B"), json!(["100% [sure]"]));
    assert_eq!(each("reason", "decisions?bot=walker&text=health"), json!(["post 7 reached"]));
    assert_eq!(each("reason", "decisions?to=120"), json!([]));
    assert_eq!(each("end_frame", "spans?kind=Duty"), json!([120, 300]));
    assert_eq!(each("behaviour", "spans?from=200&to=201"), json!(["Attack", "Duty/Guard"]));
    assert_eq!(each("behaviour", "behaviours?bot=walker"), json!(["Duty/Guard", "Duty/Patrol"]));
    assert!((each("play_seconds", "behaviours?bot=walker")[1].as_f64().unwrap() - 4.0).abs() < 1e-6);
}

#[test]
fn hotspots_are_listed_compared_and_drawn_where_they_are() {
    let site = Site::new();
    for seed in 0..8 {
        site.import(&Play::new(8).with("seed", seed).with("build", "good").without_incident());
        site.import(&Play::new(8).with("seed", seed).with("build", "bad"));
    }
    assert_eq!(site.each("incidents", "/hotspots?level=yard"), json!([8]));
    assert_eq!(site.each("incidents", "/hotspots?level=yard&build=good"), json!([]));
    assert_eq!(site.each("trend", "/hotspots/comparison?build=bad&against=good"), json!(["new"]));
    assert_eq!(site.each("trend", "/hotspots/comparison?build=good&against=bad"), json!(["gone"]));
    site.send("GET", "/hotspots/comparison?build=bad&against=god", "").is_refused(404, "against");

    let is_warm = |build: &str, x: f32, z: f32| {
        let reply = site.send("GET", &format!("/hotspots/map?level=yard&build={build}"), "");
        let bounds: Vec<f32> = reply.header("map-bounds").split(' ').map(|it| it.parse().unwrap()).collect();
        let mut png = png::Decoder::new(std::io::Cursor::new(reply.body)).read_info().unwrap();
        let mut pixels = vec![0; png.output_buffer_size().unwrap()];
        let width = png.next_frame(&mut pixels).unwrap().width as usize;
        let [column, row] =
            [x - bounds[0], z - bounds[1]].map(|metres| (metres / bounds[2] * width as f32) as usize);
        pixels[3 * (row * width + column)] > 200
    };
    assert_eq!(
        [is_warm("bad", 6.0, 6.0), is_warm("bad", 20.0, 6.0), is_warm("good", 6.0, 6.0)],
        [true, false, false]
    );
}

#[test]
fn titles_tags_notes_and_bookmarks_are_edited_and_outlive_a_new_diagnosis() {
    let site = Site::new();
    let route = site.import(&Play::new(10).with("tags", json!(["sent"])));
    site.send("PATCH", &route, r#"{"title": "The wall"}"#).json();
    assert_eq!(site.get(&route)["tags"], json!(["sent"]));
    site.send("PATCH", &route, r#"{"tags": ["b", "a"]}"#).json();

    let notes = format!("{route}/notes");
    let ids =
        [r#"{"frame": 90, "bot": "2", "text": "stuck"}"#, r#"{"frame": 10}"#, r#"{"text": "all of it"}"#]
            .map(|note| site.send("POST", &notes, note).json()["id"].clone());
    site.send("PUT", &format!("{notes}/{}", ids[1]), r#"{"frame": 100, "text": "later"}"#).json();
    assert_eq!(site.send("DELETE", &format!("{notes}/{}", ids[2]), "").status, 204);
    site.send("POST", &notes, r#"{"frame": 300}"#).is_refused(422, "frame");

    let incidents = site.get(&format!("{route}/incidents"));
    let session = site.send("POST", &format!("{route}/diagnose"), "").json();
    assert_eq!((&session["title"], &session["tags"]), (&json!("The wall"), &json!(["b", "a"])));
    assert_eq!(site.get(&format!("{route}/incidents")), incidents);
    assert_eq!(
        (site.each("text", &notes), site.each("bot", &notes)),
        (json!(["stuck", "later"]), json!(["pusher", null]))
    );
}

#[test]
fn a_wrong_parameter_or_field_is_an_error_that_names_it() {
    let site = Site::new();
    let route = site.import(&Play::new(2));
    for (path, name) in [
        ("/sessions?levle=yard", "levle"),
        ("/sessions?level=a&level=b", "level"),
        ("/sessions?limit=0", "limit"),
        ("/sessions?limit=many", "limit"),
        ("/sessions?seed=-1", "seed"),
        ("/sessions?sort=best", "sort"),
        ("/sessions?since=soon", "since"),
        ("/sessions?cursor=nonsense", "cursor"),
        ("/sessions?cause=jammed", "cause"),
        ("/incidents?cause=navmesh_mismatch", "cause"),
        ("/hotspots?cause=Jam", "cause"),
        ("SESSION/incidents?cause=", "cause"),
        ("/incidents?near=1", "near"),
        ("/incidents?min_seconds=NaN", "min_seconds"),
        ("/hotspots/map", "level"),
        ("/health?verbose=1", "verbose"),
        ("SESSION/frames?from=9&to=3", "to"),
        ("SESSION/frames?every=0", "every"),
        ("SESSION/frames?bot=nobody", "bot"),
        ("SESSION/incidents?bot=nobody", "bot"),
    ] {
        site.send("GET", &path.replace("SESSION", &route), "").is_refused(400, &format!("{name}: "));
    }
    site.send("PATCH", &route, r#"{"titel": "x"}"#).is_refused(422, "titel");
    site.send("PATCH", &route, r#"{"tags": "x"}"#).is_refused(422, "tags");
    site.send("PATCH", &route, "{").is_refused(400, "line 1");
    site.send("PATCH", &route, vec![b' '; 2 << 20]).is_refused(413, "1MiB");
    site.send("GET", "/sessions/absent", "").is_refused(404, "absent");
    site.send("GET", "/absent", "").is_refused(404, "/absent");
    site.send("POST", "/sessions", "").is_refused(405, "method");
}

#[test]
fn spans_are_found_by_a_condition_and_a_mistake_names_its_parameter() {
    let site = Site::new();
    let route = site.import(&Play::new(10)) + "/find";
    let spans = site.get(&format!("{route}?where=speed+%3C+0.1&for=7"))["spans"].take();
    assert_eq!(spans.as_array().unwrap().len(), 1);
    assert_eq!(
        json!([spans[0]["bot"], spans[0]["start_frame"], spans[0]["end_frame"]]),
        json!(["pusher", 61, 300])
    );
    let refused =
        |query: &str, words| site.send("GET", &format!("{route}?{query}"), "").is_refused(400, words);
    refused("where=sped%3C1", "where: there is no field sped. Did you mean speed?");
    refused("where=health%3C1", "where: the trace never records health");
    refused("where=true&for=-1", "for: it must be 0 or more");
    refused("for=1", "where");
}
