//! The add-on in real Godot: the one in `GODOT`, or `godot` on the path.

use std::{env, fs, path::Path, process::Command};

use botscope_trace::Reader;
use botscope_video::{Size, Video};
use serde_json::{Value, json};

use crate::{
    capture::{Workstation, loudest},
    marked,
    run::Desk,
};

/// The example and the test scenes, as a project that has never heard of Botscope, and then has it added.
fn project() -> Desk {
    let (desk, source) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("recorder/engines/godot"));
    let mut copy = Command::new("cp");
    assert!(
        copy.arg("-r")
            .args(["example", "tests"].map(|it| source.join(it)))
            .arg(desk.path(""))
            .status()
            .unwrap()
            .success()
    );
    let settings = fs::read_to_string(source.join("project.godot")).unwrap();
    let is_the_games = |line: &&str| !line.contains("addons/botscope");
    let lines = Vec::from_iter(settings.lines().filter(is_the_games));
    desk.write("project.godot", lines.join("\n") + "\n[botscope]\nbehaviour=\"Brain:state\"\n");
    desk.run(&["add", "godot"]);
    desk
}

fn godot() -> String {
    env::var("GODOT").unwrap_or("godot".into())
}

const HEADLESS: [&str; 7] = ["--headless", "--fixed-fps", "60", "--quit-after", "6000", "--path", "."];

/// Records a scene into `out`. No script may complain.
fn play(desk: &Desk, out: &str, scene: &[&str]) -> String {
    let output = desk.exits_with(0, &[&["run", "--out", out, "--", &godot()], &HEADLESS[..], scene].concat());
    let said = String::from_utf8_lossy(&output.stderr).to_lowercase();
    assert!(!said.contains("script error") && !said.contains("\nwarning: line"), "{out}: {said}");
    String::from_utf8(output.stdout).unwrap()
}

fn play_case(desk: &Desk, case: &str) -> String {
    play(desk, case, &["tests/play.tscn", "--", case])
}

fn incidents(desk: &Desk, recording: &str) -> Vec<Value> {
    serde_json::from_value(desk.json(&["why", recording, "--json"])["incidents"].take()).unwrap()
}

#[test]
#[ignore = "needs Godot"]
fn both_examples_name_the_crate() {
    let desk = project();
    for scene in ["yard_3d", "yard_2d"] {
        let told = play(&desk, scene, &[&format!("example/{scene}.tscn")]);
        assert!(
            told.contains("Courier was blocked by Crate") && told.contains("NavigationObstacle"),
            "{told}"
        );
    }
}

#[test]
#[ignore = "needs Godot"]
fn each_fault_gets_its_cause_place_and_collider() {
    let desk = project();
    for (case, cause, object, place) in [
        ("crate_before_the_start", "blocked-by-object", Some("Crate"), &[-1.2, 0.0, 0.0][..]),
        ("crate_for_a_rigid_body", "blocked-by-object", Some("Crate"), &[-1.2, 0.0, 0.0]),
        ("shut_door", "blocked-by-object", Some("CellarDoor"), &[-0.5, 0.0, 0.0]),
        ("door_with_an_unnamed_body", "blocked-by-object", Some("VaultDoor"), &[-0.5, 0.0, 0.0]),
        ("statue_moved_in_play", "blocked-by-object", Some("Statue"), &[-1.2, 0.0, 0.0]),
        ("avoidance_obstacle", "blocked-by-object", Some("Campfire"), &[-1.5, 0.0, 0.0]),
        ("chaser_behind_a_crate", "blocked-by-object", Some("Crate"), &[-1.2, 0.0, 0.0]),
        ("grid_and_csg", "navmesh-mismatch", Some("Fence"), &[-0.6, 0.0, 0.0]),
        ("balcony", "unreachable", None, &[10.0, 0.0, 0.0]),
        ("avoidance_ignored", "move-not-applied", None, &[-10.0, 0.0, 0.0]),
        ("floor_without_collision", "fell-out-of-world", None, &[-3.0, 0.0, 0.0]),
        ("lift_never_comes", "stuck-on-link", Some("Lift"), &[3.0, 0.0, 0.0]),
        ("head_on", "jam", None, &[0.0, 0.0, 0.0]),
        ("corner_snag", "navmesh-mismatch", Some("Bookcase"), &[358.0, 400.0]),
        ("solid_tiles", "navmesh-mismatch", Some("Dungeon"), &[308.0, 144.0]),
        ("overshoot", "overshoot", None, &[330.0, 440.0]),
        ("spawned_in_a_rock", "off-navmesh", Some("Boulder"), &[400.0, 388.0]),
    ] {
        play_case(&desk, case);
        let found = incidents(&desk, case);
        assert_eq!(found.len(), if cause == "jam" { 2 } else { 1 }, "{case}");
        assert_eq!((&found[0]["cause"], &found[0]["object"]), (&json!(cause), &json!(object)), "{case}");
        let at: Vec<f64> = serde_json::from_value(found[0]["game_position"].clone()).unwrap();
        let within = if place.len() == 2 { 12.0 } else { 1.0 };
        assert!(
            at.len() == place.len() && at.iter().zip(place).all(|(a, b)| (a - b).abs() < within),
            "{case}: {at:?}"
        );
    }
}

/// Plays a case in which only these bots have an incident: one each, with this cause and collider.
fn assert_found(case: &str, wanted: &[(&str, &str, Option<&str>)]) -> Vec<Value> {
    let desk = project();
    play_case(&desk, case);
    let incidents = incidents(&desk, case);
    let mut found = Vec::from_iter(
        incidents.iter().map(|it| (text(it, "bot"), text(it, "cause"), it["object"].as_str())),
    );
    let mut wanted = wanted.to_vec();
    found.sort_unstable();
    wanted.sort_unstable();
    assert_eq!(found, wanted);
    incidents
}

fn text<'a>(incident: &'a Value, field: &str) -> &'a str {
    incident[field].as_str().unwrap()
}

fn of_bot<'a>(incidents: &'a [Value], bot: &str) -> &'a Value {
    incidents.iter().find(|incident| incident["bot"] == bot).unwrap()
}

#[test]
#[ignore = "needs Godot"]
fn faults_in_a_script_are_told_apart_however_it_moves_its_bot() {
    let incidents = assert_found(
        "faulty_scripts",
        &[
            ("Snail", "creeping", None),
            ("GhostSnail", "creeping", None),
            ("ChasingSnail", "creeping", None),
            ("Slowed", "creeping", None),
            ("NeverAsks", "move-not-applied", None),
            ("GhostNeverAsks", "move-not-applied", None),
            ("ChaserNeverAsks", "move-not-applied", None),
            ("NeverSlides", "move-not-applied", None),
            ("ChaserNeverSlides", "move-not-applied", None),
            ("ChaserIgnoresAvoidance", "move-not-applied", None),
            ("Frozen", "move-not-applied", None),
            ("WalksOnce", "move-not-applied", None),
            ("Stunned", "move-not-applied", None),
            ("Respawner", "death-loop", None),
            ("Refuser", "unreachable", None),
        ],
    );
    assert!(text(of_bot(&incidents, "NeverAsks"), "suggestion").contains("get_next_path_position"));
}

#[test]
#[ignore = "needs Godot"]
fn faults_in_a_level_are_told_apart_and_a_step_is_no_slope() {
    let incidents = assert_found(
        "faulty_levels",
        &[
            ("Stepper", "navmesh-mismatch", Some("Kerb")),
            ("Climber", "navmesh-mismatch", Some("Ramp")),
            ("ChaserBelow", "unreachable", None),
            ("WrongLayer", "unreachable", None),
            ("Collider", "blocked-by-object", Some("ColliderCrate")),
            ("InProcess", "blocked-by-object", Some("InProcessCrate")),
            ("Polite", "blocked-by-object", Some("PoliteCrate")),
            ("Faller", "death-loop", None),
        ],
    );
    assert!(text(of_bot(&incidents, "Stepper"), "summary").contains("a high step"));
    assert!(text(of_bot(&incidents, "Climber"), "summary").contains("a steep slope"));
    assert!(text(of_bot(&incidents, "WrongLayer"), "suggestion").contains("navigation_layers"));
}

#[test]
#[ignore = "needs Godot"]
fn the_advice_names_the_setting_at_fault_and_a_crate_is_no_wall() {
    let cases = [
        ("Tall", "navmesh-mismatch", "agent_height"),
        ("Stepper", "navmesh-mismatch", "agent_max_climb"),
        ("Wide", "navmesh-mismatch", "agent_radius"),
        ("Aloof", "move-not-applied", "path_height_offset"),
        ("Unheard", "move-not-applied", "avoidance_enabled"),
        ("Porter", "blocked-by-object", "NavigationObstacle3D"),
        ("Mason", "navmesh-mismatch", "source geometry"),
    ];
    let desk = project();
    play_case(&desk, "misfits");
    let incidents = incidents(&desk, "misfits");
    for (bot, cause, setting) in cases {
        let incident = of_bot(&incidents, bot);
        assert!(incident["cause"] == cause && text(incident, "suggestion").contains(setting), "{incident}");
    }
}

#[test]
#[ignore = "needs Godot"]
fn a_bot_that_jitters_in_a_crowd_is_given_its_true_step() {
    let incident = &assert_found("overshoot_in_a_crowd", &[("Rat", "overshoot", None)])[0];
    assert!(text(incident, "summary").ends_with(", 11.7 px at a time"), "{incident}");
}

#[test]
#[ignore = "needs Godot"]
fn faults_among_tiles_name_their_layer_and_get_advice_for_2d() {
    let incidents = assert_found(
        "tiled_rooms",
        &[
            ("Overlaid", "navmesh-mismatch", Some("Furniture")),
            ("Corner", "navmesh-mismatch", Some("Ground")),
            ("Wide", "navmesh-mismatch", Some("Ground")),
            ("Late", "navmesh-mismatch", Some("Ground")),
            ("WalledIn", "off-navmesh", Some("Ground")),
            ("Sealed", "unreachable", None),
            ("Snail", "creeping", None),
            ("East", "jam", None),
            ("West", "jam", None),
        ],
    );
    assert!(incidents.iter().all(|incident| !text(incident, "suggestion").contains("3D")));
    assert!(text(of_bot(&incidents, "Sealed"), "suggestion").contains("NavigationLink2D"));
}

#[test]
#[ignore = "needs Godot"]
fn healthy_play_is_silent_through_pauses_rebakes_and_odd_nodes() {
    let desk = project();
    for case in ["healthy", "scripts_that_stop", "healthy_scripts", "mobs", "rebake", "odd_nodes"] {
        play_case(&desk, case);
        assert_eq!(incidents(&desk, case), [] as [Value; 0], "{case}");
    }
    let paused = desk.frames("healthy").iter().filter(|frame| !frame.is_play()).count();
    assert!(paused.abs_diff(15 * 60) <= 2, "{paused}");
    let last = desk.frames("rebake").pop().unwrap();
    assert_eq!(last.bots[0].state.on_navmesh.value(), Some(true));
}

#[test]
#[ignore = "needs Godot"]
fn each_level_is_a_recording() {
    let desk = project();
    play_case(&desk, "two_levels");
    let objects = ["two_levels", "two_levels-2"].map(|it| incidents(&desk, it)[0]["object"].take());
    assert_eq!(objects, ["FirstCrate", "SecondCrate"]);
}

#[test]
#[ignore = "needs Godot"]
fn every_call_reaches_the_recording() {
    let desk = project();
    play_case(&desk, "every_call");
    let bots = &Reader::open(desk.path("every_call")).unwrap().frame_at(0.0).unwrap().unwrap().bots.clone();
    assert_eq!((bots[0].info.radius, bots[0].info.height), (Some(0.4), Some(1.8)));
    let lines = desk.run(&["export", "every_call", "-o", "-"]);
    let wanted = ["WALKING", "Combat/Chase", "it saw the statue", "too open", "\"ammo\":3", "\"target\":2"];
    for text in wanted.into_iter().chain(["guard", "with an axe", "alarm", "arrow"]) {
        assert!(lines.contains(text), "{text}");
    }
}

#[test]
#[ignore = "needs Godot"]
fn the_game_plays_alike_when_recorded_when_not_and_with_a_full_disk() {
    let desk = project();
    let ending = |printed: &str| printed.lines().find(|line| line.starts_with("ends at")).unwrap().to_owned();
    let recorded = ending(&play_case(&desk, "hundred"));
    assert_eq!(desk.frames("hundred").last().unwrap().bots.len(), 100);
    for (out, warning) in [("".into(), ""), (desk.path("full"), "Botscope has stopped recording")] {
        let mut game = Command::new("sh");
        game.args(["-c", r#"trap '' XFSZ; ulimit -f 200; exec "$@""#, "sh", &godot()]).args(HEADLESS);
        game.args(["tests/play.tscn", "--", "hundred"]).env("BOTSCOPE_OUT", out);
        let output = game.current_dir(desk.path("")).output().unwrap();
        assert_eq!(ending(&String::from_utf8_lossy(&output.stdout)), recorded);
        assert!(String::from_utf8_lossy(&output.stderr).contains(warning));
    }
}

#[test]
#[ignore = "needs Godot"]
fn a_captured_game_gives_a_bug_report_with_its_own_picture_and_sound() {
    let (workstation, size) = (Workstation::new(project()), Size::new(480, 270));
    let game = [&godot(), "--path", ".", "--resolution", &size.to_string(), "--max-fps", "30"];
    workstation.exits_with(0, &[&["run", "--capture", "--out", "yard", "--"], &game[..]].concat());
    workstation.desk.run(&["clip", "yard", "--incident", "1", "-o", "bug"]);
    assert!(loudest(&workstation.desk.path("bug/clip.mp4"), 0) > 0.1);

    let mut video = Video::of_recording(&workstation.desk.path("yard")).unwrap().unwrap();
    let (_, game) = video.picture_at(12.0).unwrap();
    for file in ["bug/clip.mp4", "bug/clip.moment.png"] {
        let shown = marked::pictures(&workstation.desk.path(file), size).pop().unwrap();
        let same = shown.rgba().iter().zip(game.rgba()).filter(|(a, b)| a.abs_diff(**b) < 12).count();
        let share = same as f64 / game.rgba().len() as f64;
        assert!((0.6..0.99).contains(&share), "{share} of {file} is the game's own picture");
    }
}
