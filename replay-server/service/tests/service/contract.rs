use std::{fs, io::ErrorKind, process::Command};

use crate::{
    play::Play,
    site::{Site, WRITE_TOKEN, wait_until},
};

#[test]
fn the_document_names_every_cause_and_tells_a_problem_from_an_error() {
    let document = Site::new().get("/openapi.json");
    let schemas = &document["components"]["schemas"];
    let described = schemas["Incident"]["properties"]["cause"]["description"].as_str().unwrap();
    assert!(botscope_diagnose::CAUSES.iter().all(|(cause, _)| described.contains(cause)), "{described}");
    let problem = schemas["Overview"]["properties"]["problems"]["items"]["$ref"].as_str().unwrap();
    assert!(document.pointer(&problem[1..]).unwrap()["properties"]["seconds_lost"].is_object());
    assert!(schemas["Problem"]["properties"]["detail"].is_object());
}

#[test]
fn schemathesis_finds_no_server_error_and_no_reply_that_differs_from_the_document() {
    let site = Site::with_tokens();
    let route = site.upload_with_video("match", &Play::new(8).with("build", "new"), 240);
    let spare = site.import(&Play::new(8).with("build", "old"));
    site.send("POST", &format!("{route}/notes"), r#"{"frame": 3}"#).json();
    site.send("POST", &format!("{route}/clips"), r#"{"parts": [{"to": 1}]}"#).json();
    wait_until("the clip is made", || site.get("/jobs/1")["state"] == "done");

    // With ids that exist, requests get past 404.
    let [id, spare] = [&route, &spare].map(|route| route.rsplit('/').next().unwrap());
    let settings = format!(
        r#"
        [checks]
        enabled = false
        not_a_server_error.enabled = true
        status_code_conformance.enabled = true
        content_type_conformance.enabled = true
        response_headers_conformance.enabled = true
        response_schema_conformance.enabled = true
        negative_data_rejection.enabled = true
        unsupported_method.enabled = true
        [parameters]
        "path.id" = "{id}"
        "path.name" = "trace.bst"
        "path.incident" = "1"
        "path.note" = 1
        "path.job" = 1
        "path.file" = 0
        [[operations]]
        include-operation-id = "delete_session"
        parameters = {{ "path.id" = "{spare}" }}
        # An edit list is read more kindly than its schema says: a time may be "1:30".
        [[operations]]
        include-operation-id = "start_clip"
        checks.negative_data_rejection.enabled = false
        [[operations]]
        include-operation-id = ["get_heat_map", "compare_builds"]
        parameters = {{ level = "yard", build = "new", against = "old" }}
        [[operations]]
        include-operation-id = "get_event_map"
        parameters = {{ level = "yard" }}
        "#
    );
    fs::write(site.path("schemathesis.toml"), settings).unwrap();
    let output = Command::new("schemathesis")
        .args(["run", &format!("{}/api/v1/openapi.json", site.url())])
        .args(["--header", &format!("Authorization: Bearer {WRITE_TOKEN}")])
        .args(["--phases", "examples,coverage,fuzzing", "--max-examples", "25", "--seed", "1", "--no-color"])
        .env("NO_PROXY", "127.0.0.1")
        .current_dir(site.path(""))
        .output();
    match output {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            eprintln!("skipped: scripts/test installs schemathesis")
        }
        output => {
            let output = output.unwrap();
            let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            println!("{said}");
            assert!(output.status.success());
        }
    }
}
