//! Two runs of one scenario.

use serde_json::{Value, json};

use crate::run::{Desk, words};

/// After some frames of loading, Orc and Elf walk east for 12 s. `change` edits Elf in each frame of play.
fn run(loading: u32, ids: [u32; 2], change: impl Fn(u32, &mut Value)) -> String {
    let roster = json!([{"id": ids[0], "name": "Orc"}, {"id": ids[1], "name": "Elf"}]);
    let frames = (0..loading + 120).map(|frame| {
        let step = frame.saturating_sub(loading);
        let bot = |id, z| {
            let pos = [f64::from(step) * 0.4, 0.0, z];
            json!({"id": id, "pos": pos, "goal": [99, 0, z], "want": [4, 0, 0], "behaviour": "Walk", "contact": null})
        };
        let mut elf = bot(ids[1], 9.0);
        change(step, &mut elf);
        json!({"frame": frame, "phase": if frame < loading { "loading" } else { "play" }, "bots": [bot(ids[0], 0.0), elf]})
    });
    let header = json!({"botscope": 1, "tick_hz": 10, "bots": roster});
    [header].into_iter().chain(frames).map(|line| format!("{line}\n")).collect()
}

fn stop_at_a_gate(step: u32, elf: &mut Value) {
    if step > 20 {
        (elf["pos"][0], elf["contact"]) = (8.into(), json!({"kind": "dynamic", "object": "Gate"}));
    }
    if step >= 50 {
        elf["behaviour"] = "Shove".into();
    }
}

#[test]
fn runs_that_differ_only_in_loading_time_and_ids_do_not_part() {
    let desk = Desk::new();
    desk.write("a", run(0, [1, 2], stop_at_a_gate));
    desk.write("b", run(7, [2, 1], stop_at_a_gate));
    let diff = desk.json(&words("diff a b --json"));
    assert_eq!([&diff["diverges"], &diff["fixed"], &diff["new"]], [&json!(null), &json!([]), &json!([])]);
    assert_eq!(diff["remain"][0]["bot"], "Elf");
}

#[test]
fn the_first_step_and_the_first_decision_that_differ_are_named() {
    let desk = Desk::new();
    desk.write("clean", run(0, [1, 2], |_, _| {}));
    desk.write("stuck", run(5, [1, 2], stop_at_a_gate));
    let diff = desk.json(&words("diff clean stuck --json"));
    let (first, decision) = (&diff["diverges"], &diff["diverges"]["decision"]);
    assert_eq!(json!([first["frame"], first["bot"], first["field"]]), json!([26, "Elf", "position"]));
    assert_eq!(
        json!([decision["frame"], decision["before"], decision["after"]]),
        json!([55, "Walk", "Shove"])
    );
    assert_eq!(json!([diff["new"][0]["object"], diff["fixed"]]), json!(["Gate", []]));
    assert_eq!(desk.json(&words("diff stuck clean --json"))["fixed"], diff["new"]);

    let told = desk.run(&words("diff clean stuck"));
    assert!(told.starts_with("1 incident is new.") && told.contains("in Elf's position"), "{told}");
    let clip = told.lines().find_map(|line| line.strip_prefix("Clip        botscope ")).unwrap();
    desk.run(&words(&format!("{clip}.png --size 320x180")));
}

#[test]
fn a_run_that_ends_before_the_trouble_has_not_fixed_it() {
    let desk = Desk::new();
    let stuck = run(0, [1, 2], stop_at_a_gate);
    desk.write("short", stuck.lines().take(40).map(|line| format!("{line}\n")).collect::<String>());
    desk.write("stuck", stuck);
    let diff = desk.json(&words("diff stuck short --json"));
    assert_eq!(json!([diff["fixed"], diff["unreached"][0]["bot"]]), json!([[], "Elf"]));
    assert!(diff["warnings"][0].as_str().unwrap().contains("the later one 0:03.8"), "{diff}");
}
