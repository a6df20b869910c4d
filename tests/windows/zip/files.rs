//! Paths, pipes, and files that other programs hold.

use std::{
    env,
    fs::{self, File},
    io::{BufRead, BufReader},
    os::windows::fs::OpenOptionsExt,
    process::Stdio,
};

use crate::desk::{Desk, Running, folder_in, program};

const FILE_SHARE_READ: u32 = 1;

#[test]
fn a_printed_command_can_be_pasted_into_cmd() {
    let desk = Desk::with_trace();
    let recording = desk.path("Tom & Zoë's (1)").display().to_string();
    desk.run(&["import", "trace.jsonl", "--out", &recording]);
    let why = desk.typed(&format!("botscope why \"{recording}\""));
    let (_, clip) = why.lines().find_map(|line| line.split_once("  Clip  ")).unwrap();
    assert!(clip.contains(&format!(" \"{recording}\" ")), "{clip}");
    let written = desk.typed(&format!("{} --size 320x180", clip.trim()));
    assert!(
        written.lines().count() >= 3 && written.lines().all(|file| desk.path(file).exists()),
        "{written}"
    );
}

#[test]
fn stars_and_the_backslash_that_tab_adds_work_as_typed() {
    let desk = Desk::with_trace();
    for out in ["runs\\one", "runs/run two"] {
        desk.run(&["import", "trace.jsonl", "--out", out]);
    }
    let both = desk.typed("botscope why runs\\*");
    assert!(both.starts_with("2 incidents in 2 runs"), "{both}");
    assert!(desk.typed(r#"botscope info ".\runs\run two\""#).contains("wall"));
}

#[test]
fn a_trace_comes_through_any_kind_of_pipe() {
    let (desk, game) = (Desk::with_trace(), program("game"));
    let mut writer = desk.program(&game).args(["quick", "-"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut import = desk.command(&["import", "-", "--out", "piped"]);
    assert!(import.stdin(writer.stdout.take().unwrap()).status().unwrap().success() && writer.wait().is_ok());

    desk.typed("botscope import - --out redirected < trace.jsonl");

    let name = r"\\.\pipe\botscope-test";
    let mut writer =
        Running(desk.program(&game).args(["pipe", name]).stdout(Stdio::piped()).spawn().unwrap());
    BufReader::new(writer.0.stdout.take().unwrap()).lines().next();
    desk.run(&["import", name, "--out", "named"]);

    // The date is that of each import.
    let undated = |source| {
        let exported = desk.run(&["export", source, "-o", "-"]);
        let (before, date_on) = exported.split_once(r#""date":""#).unwrap();
        format!("{before}{}", date_on.split_once('"').unwrap().1)
    };
    let expected = undated("trace.jsonl");
    for recording in ["piped", "redirected", "named"] {
        assert!(undated(recording) == expected, "{recording}");
    }
}

#[test]
fn a_reader_that_goes_away_is_no_error() {
    let desk = Desk::with_trace();
    let mut export =
        desk.command(&["export", "trace.jsonl", "-o", "-"]).stdout(Stdio::piped()).spawn().unwrap();
    drop(export.stdout.take());
    assert!(export.wait().unwrap().success());
}

#[test]
fn a_name_that_windows_would_change_is_refused_with_the_reason() {
    let desk = Desk::with_trace();
    for (command, name, reason) in [
        ("import", "nul", "for a device"),
        ("import", "my run ", "no space or dot at the end"),
        ("import", "my run\"", "no \" in a name"),
        ("export", "from-0:05.csv", "no : in a name"),
    ] {
        let said = desk.said(2, &[command, "trace.jsonl", "-o", name]);
        assert!(said.contains(reason), "{said}");
    }
    assert_eq!(desk.names(), ["trace.jsonl"]);
}

#[test]
fn other_recorders_videos_are_cut() {
    let desk = Desk::new();
    for name in ["mpeg1video.mpg", "libx264.ts", "libvpx.webm", "cfhd.mov", "magicyuv.avi"] {
        let video = folder_in("BOTSCOPE_PROGRAMS").join(name);
        desk.run(&["clip", video.to_str().unwrap(), "-o", &format!("{name}.mp4")]);
    }
    assert_eq!(desk.names().len(), 5);
}

#[test]
fn a_file_is_replaced_unless_a_spreadsheet_holds_it_and_then_it_is_kept() {
    let desk = Desk::with_trace();
    let (table, export) = (desk.path("bots.csv"), ["export", "trace.jsonl", "-o", "bots.csv", "--force"]);
    fs::write(&table, "old").unwrap();
    let held = File::options().read(true).share_mode(FILE_SHARE_READ).open(&table).unwrap();
    let said = desk.said(2, &export);
    assert!(said.contains("bots.csv") && said.contains("another program has it open"), "{said}");
    assert_eq!(fs::read_to_string(&table).unwrap(), "old");

    drop(held);
    desk.run(&export);
    assert_eq!(fs::read_to_string(&table).unwrap().lines().count(), 451);
    assert_eq!(desk.names(), ["bots.csv", "trace.jsonl"]);
}

#[test]
fn reading_a_trace_leaves_nothing_in_the_temporary_folder() {
    let (desk, temporary) = (Desk::with_trace(), Desk::new());
    assert!(
        desk.command(&["why", "trace.jsonl"])
            .env("TMP", temporary.path(""))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(temporary.names(), [""; 0]);
}

#[test]
fn a_run_with_no_folder_goes_to_the_local_data_folder() {
    let said = Desk::new().said(0, &["run", "--", &program("game"), "quick"]);
    let folder = said.lines().find_map(|line| line.strip_prefix("botscope: recording into ")).unwrap();
    fs::remove_dir_all(folder).unwrap();
    let expected = format!(r"{}\botscope\data\recordings\run-", env::var("LOCALAPPDATA").unwrap());
    assert!(folder.starts_with(&expected), "{folder}");
}
