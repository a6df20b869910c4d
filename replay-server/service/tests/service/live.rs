use std::{
    io::{BufRead, BufReader},
    time::Duration,
};

use botscope_api::{Remote, SessionState, Upload};
use serde_json::Value;

use crate::{
    play::Play,
    site::{Site, route_of, wait_until},
};

/// Each event's name and data.
fn follow(session: &Remote) -> impl Iterator<Item = (String, Value)> + use<> {
    let agent = ureq::Agent::config_builder().proxy(None).timeout_global(Some(Duration::from_secs(120)));
    let body = agent.build().new_agent().get(session.url() + "/live").call().unwrap().into_body();
    let mut lines = BufReader::new(body.into_reader()).lines().map(Result::unwrap);
    std::iter::from_fn(move || {
        let name = lines.find_map(|line| line.strip_prefix("event: ").map(str::to_owned))?;
        Some((name, serde_json::from_str(lines.next()?.strip_prefix("data: ")?).unwrap()))
    })
}

#[test]
fn a_follower_hears_of_frames_and_incidents_as_they_arrive() {
    let (site, play) = (Site::new(), Play::new(10));
    let mut writer = play.start(&site.path("match"));
    let mut upload = Upload::new(&site.client(), &site.path("match")).unwrap();
    play.write(&mut writer, 0..30);
    assert!(!upload.catch_up().unwrap());
    let mut events = follow(upload.session());
    let mut next = |name: &str| events.next().filter(|event| event.0 == name).expect(name).1;
    assert_eq!(next("session")["frames"], 30);

    play.write(&mut writer, 30..240);
    upload.catch_up().unwrap();
    let (session, incident) = (next("session"), next("incident"));
    assert_eq!(
        (&session["frames"], &session["state"], &incident["bot"]),
        (&240.into(), &"live".into(), &"pusher".into())
    );
    assert_eq!(site.each("id", "/incidents")[0], incident["id"]);
    assert_eq!(site.each("frame", &format!("{}/frames?from=239", route_of(upload.session())))[0], 239);

    writer.finish().unwrap();
    assert!(upload.catch_up().unwrap());
    assert_eq!(events.last(), Some(("end".into(), "complete".into())));
}

#[test]
fn a_follower_hears_when_an_incident_proves_to_be_none() {
    let (site, play) = (Site::new(), Play::new(10));
    let mut writer = play.start(&site.path("match"));
    let mut upload = Upload::new(&site.client(), &site.path("match")).unwrap();
    play.write(&mut writer, 0..240);
    upload.catch_up().unwrap();
    let mut events = follow(upload.session());
    let incident = events.find(|(name, _)| name == "incident").unwrap().1;

    site.send("PUT", &format!("{}/settings", route_of(upload.session())), "stuck_seconds = 60").json();
    assert_eq!(events.find(|(name, _)| name == "withdrawn").unwrap().1, incident["id"]);
    assert_eq!(upload.session().overview().unwrap().problems, []);
}

#[test]
fn a_session_whose_game_died_is_incomplete_until_more_comes() {
    let (site, play) =
        (Site::with(|config| config.abandoned_after = Duration::from_millis(200)), Play::new(10));
    let mut writer = play.start(&site.path("match"));
    let mut upload = Upload::new(&site.client(), &site.path("match")).unwrap();
    play.write(&mut writer, 0..240);
    upload.catch_up().unwrap();
    wait_until("it is incomplete", || upload.session().get().unwrap().state == SessionState::Incomplete);
    assert_eq!(upload.session().get().unwrap().incidents, 1);

    play.write(&mut writer, 240..300);
    writer.finish().unwrap();
    upload.catch_up().unwrap();
    let session = upload.session().get().unwrap();
    assert_eq!((session.state, session.summary.frames, session.incidents), (SessionState::Complete, 300, 1));
}

#[test]
fn following_ends_when_the_session_is_deleted_or_the_server_stops() {
    let mut site = Site::new();
    let sessions = ["deleted", "left"].map(|name| {
        let _writer = Play::new(1).start(&site.path(name));
        let mut upload = Upload::new(&site.client(), &site.path(name)).unwrap();
        upload.catch_up().map(|_| upload.session().clone()).unwrap()
    });
    let [deleted, left] = sessions.each_ref().map(follow);
    sessions[0].delete().unwrap();
    assert_eq!(deleted.last(), Some(("end".into(), "deleted".into())));
    site.restart();
    assert!(left.into_iter().all(|(name, _)| name == "session"));
}
