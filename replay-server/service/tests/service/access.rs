use std::{io::Write, net::TcpStream, time::Duration};

use botscope_service::{Config, Error, Server};
use serde_json::json;

use crate::{
    play::Play,
    site::{READ_TOKEN, Site, WRITE_TOKEN, wait_until},
};

#[test]
fn an_address_that_others_can_reach_needs_a_sound_token() {
    let folder = tempfile::tempdir().unwrap();
    let open = Config { listen: "0.0.0.0:0".parse().unwrap(), ..Config::new(folder.path()) };
    assert!(matches!(Server::start(open), Err(Error::NeedsToken(_))));
    let weak = Config { tokens: vec!["".into()], ..Config::new(folder.path()) };
    assert!(matches!(Server::start(weak), Err(Error::WeakToken)));
}

#[test]
fn every_route_with_data_needs_a_token_and_a_read_token_changes_nothing() {
    let site = Site::with_tokens();
    let (route, reader) = (site.import(&Play::new(2)), format!("Bearer {READ_TOKEN}"));
    let before = site.get("/sessions");
    let document = site.bare("GET", "/openapi.json", &[], "").json();
    let mut open = Vec::new();
    for (path, item) in document["paths"].as_object().unwrap() {
        let path = path["/api/v1".len()..].replace("/sessions/{id}", &route).replace(['{', '}'], "");
        for method in item.as_object().unwrap().keys().map(|method| method.to_uppercase()) {
            if site.bare(&method, &path, &[], "").status != 401 {
                open.push(format!("{method} {path}"));
                continue;
            }
            site.bare(&method, &path, &[("authorization", "Bearer a-token-of-another-server")], "")
                .is_refused(401, "not one");
            let reply = site.bare(&method, &path, &[("authorization", &reader)], "{}");
            assert_eq!(reply.status == 403, method != "GET", "{method} {path}");
        }
    }
    open.sort();
    assert_eq!(open, ["DELETE /access", "GET /access", "GET /causes", "GET /health", "POST /access"]);
    assert_eq!(site.get("/sessions"), before);
}

#[test]
fn signing_in_sets_a_cookie_that_ends_with_its_token() {
    let mut site = Site::with_tokens();
    site.bare("POST", "/access", &[], r#"{"token": "wrong"}"#).is_refused(401, "not one");
    let reply = site.bare("POST", "/access", &[], json!({ "token": READ_TOKEN }).to_string());
    let (cookie, attributes) = reply.header("set-cookie").split_once(';').unwrap();
    assert!(
        !cookie.contains(READ_TOKEN)
            && attributes.contains("HttpOnly")
            && attributes.contains("SameSite=Strict")
    );
    assert_eq!(
        site.bare("GET", "/access", &[("cookie", &format!("theme=dark; {cookie}"))], "").json()["right"],
        "read"
    );

    site.config.read_tokens.clear();
    site.restart();
    site.bare("GET", "/sessions", &[("cookie", cookie)], "").is_refused(401, "token");
}

#[test]
fn what_another_sites_page_asks_for_is_refused() {
    let (site, lines) = (Site::new(), Play::new(1).lines());
    for header in [
        ("origin", "https://other.example"),
        ("origin", "null"),
        ("origin", "http://127.0.0.1:1"),
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
        ("host", "other.example:7878"),
        ("host", "localhost.other.example"),
    ] {
        assert_eq!(site.bare("POST", "/sessions/import", &[header], &lines).status, 403, "{header:?}");
        assert_eq!(site.bare("GET", "/sessions", &[header], "").status, 403, "{header:?}");
    }
    assert_eq!(site.each("id", "/sessions"), json!([]));
    assert_eq!(site.bare("POST", "/sessions/import", &[("origin", &site.url())], &lines).status, 201);
}

#[test]
fn a_link_to_a_session_in_a_ticket_leads_to_its_page() {
    let site = Site::with_tokens();
    let link = site.import(&Play::new(1)) + "?frame=9";
    let clicked = [
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-dest", "document"),
        ("accept", "text/html,application/xhtml+xml"),
    ];
    assert_eq!(site.bare("GET", &link, &clicked, "").header("location"), link);
    let named = [("host", "replays.example"), ("authorization", &format!("Bearer {WRITE_TOKEN}"))];
    assert_eq!(site.bare("GET", "/sessions", &named, "").status, 200);
}

#[test]
fn a_client_that_stops_reading_is_cut_off() {
    let mut site = Site::new();
    let file = site.import(&Play::new(1)) + "/files/000000000000.mp4";
    // More than the sockets at both ends can hold.
    site.send("PUT", &file, vec![0; 32 << 20]).json();
    site.config.unread_for = Duration::from_millis(200);
    site.restart();

    let mut client = TcpStream::connect(site.url().trim_start_matches("http://")).unwrap();
    write!(client, "GET /api/v1{file} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    // Reading would let the answer go on, so it is a write that finds the connection closed.
    wait_until("the server hangs up", || client.write_all(b"\r\n").is_err());
    let mut status = [0; 12];
    client.peek(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 200");
}
