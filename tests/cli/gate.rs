//! What fails a CI job, and what it is told.

use std::fs;

use crate::{
    own_game::{desk, trace, with_game},
    run::{Desk, words},
};

fn stderr(desk: &Desk, code: i32, line: &str) -> String {
    String::from_utf8(desk.exits_with(code, &words(line)).stderr).unwrap()
}

fn read(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(name)).unwrap()
}

#[test]
fn a_fault_fails_against_one_clean_run_of_its_seed_in_any_form() {
    let desk = Desk::new();
    desk.run(&words("record --out clean --seconds 20 --no-video"));
    desk.run(&words("record --out faulty --seconds 20 --no-video --fault waiting-for-path"));
    desk.write("clean.json", desk.run(&words("why clean --json")));
    desk.write("both.json", desk.run(&words("why clean faulty --json")));
    desk.write("faulty.json", desk.run(&words("why faulty --json")));
    for baseline in ["clean", "clean.json"] {
        let said = stderr(&desk, 1, &format!("why faulty --against {baseline} --fail-on new"));
        assert!(said.starts_with("The gate fails. Unaccepted new hotspots"), "{said}");
    }
    desk.run(&words("why faulty --against faulty.json --fail-on worse"));
    desk.run(&words("why clean --against faulty --fail-on worse"));
    assert_eq!(desk.json(&words("why both.json --json")), {
        let mut direct = desk.json(&words("why clean faulty --json"));
        direct["logic"] = serde_json::json!([]);
        direct
    });
    let other_cause = desk.json(&words("why clean --cause jam --against faulty --json"));
    assert_eq!(other_cause["comparison"], serde_json::json!([]));

    desk.write("old.json", r#"{"incidents": [], "bot_hours": 1.0}"#);
    assert!(desk.error(&words("why faulty --against old.json")).contains("run `why --json` again"));
}

#[test]
fn a_run_that_is_not_whole_passes_no_gate() {
    let desk = desk();
    let healthy = trace(false);
    desk.write("torn", &healthy[..healthy.len() - 9]);
    desk.write("menu", healthy.replace(r#""frame":"#, r#""phase":"menu","frame":"#));
    desk.exits_with(
        2,
        &with_game("run --out crashed --junit run.xml", r#"cat healthy > "$BOTSCOPE_OUT"; exit 3"#),
    );
    assert!(read(&desk, "run.xml").contains("<failure message=\"not whole: sh failed"));
    desk.exits_with(2, &with_game("soak --seeds 1 --out silent", "true"));
    for (run, why) in [
        ("torn", "cut short"),
        ("crashed", "cut short"),
        ("menu", "ever in play"),
        ("silent", "wrote no trace"),
    ] {
        for gate in ["stuck", "new --against healthy", "worse --against healthy"] {
            let said = stderr(&desk, 1, &format!("why {run} --fail-on {gate}"));
            assert!(said.contains("The gate fails") && said.contains(why), "{said}");
        }
        desk.write("kept.json", desk.run(&["why", run, "--json"]));
        desk.exits_with(1, &words("why kept.json --fail-on stuck"));
    }
    assert!(desk.error(&words("why healthy --against menu")).contains("nothing to compare with"));
    desk.run(&words("import healthy --out elsewhere --level moon"));
    assert!(
        stderr(&desk, 1, "why elsewhere --against healthy --fail-on new").contains("none of these levels")
    );
}

#[test]
fn too_few_runs_pass_and_say_so() {
    let desk = desk();
    let said = stderr(&desk, 0, "why stuck --against healthy --fail-on new --junit out/gate.xml");
    assert!(said.contains("too few to tell"), "{said}");
    assert!(read(&desk, "out/gate.xml").contains("<skipped message=\"too few to tell: in 0 of 1 run before"));
    let change = &desk.json(&words("why stuck --against healthy --json"))["comparison"][0];
    assert_eq!((&change["trend"], &change["too_few"]), (&"same".into(), &true.into()));
}

#[test]
fn a_games_words_stay_text_in_both_reports() {
    let desk = desk();
    desk.run(&["import", "stuck", "--out", "rec", "--level", "<b>&\"|\u{1b}"]);
    desk.exits_with(1, &words("why rec --fail-on stuck --junit gate.xml --markdown gate.md"));
    let xml = read(&desk, "gate.xml");
    let mut reader = quick_xml::Reader::from_str(&xml);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    assert!(
        xml.contains("on &lt;b&gt;&amp;&quot;|  at") && xml.contains(r#"tests="1" failures="1""#),
        "{xml}"
    );
    assert!(read(&desk, "gate.md").contains(r#"| **stuck** | blocked-by-object on \<b\>\&"\|  at"#));
}

#[test]
fn a_baseline_that_crashed_passes_nothing_and_a_folder_of_trace_lines_serves_as_one() {
    let desk = desk();
    let crash = r#"head -9 healthy > "$BOTSCOPE_OUT"; exit 3"#;
    desk.exits_with(2, &with_game("soak --seeds 2 --out crashed", crash));
    let said = stderr(&desk, 1, "why stuck --against crashed --fail-on worse");
    assert!(said.contains("none of its runs is whole"), "{said}");

    fs::create_dir(desk.path("lines")).unwrap();
    desk.write("lines/one.jsonl", trace(true));
    desk.write("lines/notes.txt", "no trace");
    desk.run(&words("why stuck --against lines --fail-on new"));
}
