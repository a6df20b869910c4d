use std::{fs, io};

use botscope_diagnose::{Overview, Settings, VERSION, diagnose};
use flate2::read::GzDecoder;
use serde_json::json;

use crate::{
    play::Play,
    site::{Site, route_of, wait_until},
};

const PATIENT: &str = "version = 1\nstuck_seconds = 60\n";

#[test]
fn settings_change_the_diagnosis_and_stay_with_the_session() {
    let mut site = Site::new();
    let route = site.import(&Play::new(10));
    let settings = format!("{route}/settings");
    assert_eq!(site.send("PUT", &settings, "\u{feff}stuck_seconds = 60\r\n").json()["incidents"], 0);
    site.send("PUT", &settings, "stuck_secs = 1").is_refused(422, "stuck_secs");
    site.send("PUT", &settings, "stuck_seconds = -1").is_refused(422, "from 0.001 to 600");

    site.restart();
    assert_eq!(site.send("POST", &format!("{route}/diagnose"), "").json()["incidents"], 0);
    assert_eq!(site.send("GET", &settings, "").body, PATIENT.as_bytes());
    let download = site.send("GET", &format!("{route}/recording"), "").body;
    tar::Archive::new(&download[..]).unpack(site.path("sessions")).unwrap();
    assert_eq!(
        fs::read_to_string(site.path(&settings[1..]).with_file_name("diagnosis.toml")).unwrap(),
        PATIENT
    );

    assert_eq!(site.send("PUT", &settings, "").json()["incidents"], 1);
}

#[test]
fn a_live_session_takes_new_settings_and_goes_on() {
    let (site, play) = (Site::new(), Play::new(20));
    let mut writer = play.start(&site.path("match"));
    let mut upload = botscope_api::Upload::new(&site.client(), &site.path("match")).unwrap();
    let route = route_of(upload.session());
    play.write(&mut writer, 0..300);
    upload.catch_up().unwrap();
    assert_eq!(site.get(&route)["incidents"], 1);

    fs::write(site.path("match/diagnosis.toml"), PATIENT).unwrap();
    upload.catch_up().unwrap();
    play.write(&mut writer, 300..600);
    upload.catch_up().unwrap();
    let session = site.get(&route);
    assert_eq!(
        [&session["incidents"], &session["state"], &session["frames"]],
        [&json!(0), &json!("live"), &json!(600)]
    );
}

#[test]
fn an_incident_is_found_by_an_id_that_it_once_had() {
    let site = Site::new();
    let route = site.import(&Play::new(10)) + "/incidents";
    let incident = site.get(&route)["items"][0].take();
    for name in [incident["id"].as_str().unwrap(), "1", "2-0", "2-299"] {
        assert_eq!(site.get(&format!("{route}/{name}")), incident, "{name}");
    }
    site.send("GET", &format!("{route}/1-100"), "").is_refused(404, "has no incident \"1-100\"");
}

/// The first release wrote the file. Its package has the version that this one has, and its diagnosis
/// was version 1. It holds one session, of a bot against a wall.
#[test]
fn the_sessions_of_the_first_release_are_diagnosed_again_on_start() {
    let mut site = Site::new();
    site.config.data = site.path("old");
    fs::create_dir(site.path("old")).unwrap();
    let mut packed = GzDecoder::new(&include_bytes!("first-diagnosis.sqlite.gz")[..]);
    io::copy(&mut packed, &mut fs::File::create(site.path("old/botscope.sqlite")).unwrap()).unwrap();
    site.restart();

    wait_until("it is diagnosed", || site.each("diagnosis_version", "/sessions") == json!([VERSION]));
    let session = site.client().session(site.each("id", "/sessions")[0].as_str().unwrap()).unwrap();
    let report = diagnose(&session.reader().unwrap(), &Settings::default()).unwrap();
    assert_eq!(session.overview().unwrap(), Overview::new(&report.incidents, Some(&report.coverage)));
    assert_eq!((report.incidents.len(), session.incidents().unwrap()), (1, report.incidents));
}
