//! Saving, and never losing work.

use std::fs;

use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};

use crate::window::{KEEP, Window};

fn renamed() -> Window {
    let mut window = Window::on(KEEP);
    window.fill("Name", "castle");
    window.assert_says("Unsaved changes");
    window
}

fn commands(window: &Window) -> &[ViewportCommand] {
    &window.harness.output().viewport_output[&ViewportId::ROOT].commands
}

/// Returns whether the editor lets the window close.
fn ask_to_close(window: &mut Window) -> bool {
    window
        .harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    window.harness.step();
    let is_refused = commands(window).contains(&ViewportCommand::CancelClose);
    window.settle();
    !is_refused
}

#[test]
fn a_save_writes_the_edit_and_nothing_else() {
    let mut window = renamed();
    assert_eq!(window.saved(), KEEP);
    window.press_with(Modifiers::COMMAND, Key::S);
    assert_eq!(window.saved(), KEEP.replace("\"keep\"", "\"castle\""));
    assert_eq!(fs::read_dir(window.file().parent().unwrap()).unwrap().count(), 1);
    assert!(ask_to_close(&mut window));
}

#[test]
fn closing_with_unsaved_changes_asks_first() {
    for (answer, closes, name) in [
        ("Cancel", false, "keep"),
        ("Close without saving", true, "keep"),
        ("Save and close", true, "castle"),
    ] {
        let mut window = renamed();
        assert!(!ask_to_close(&mut window));
        window.click(answer);
        assert_eq!(commands(&window).contains(&ViewportCommand::Close), closes, "{answer}");
        assert!(window.saved().contains(&format!("name = \"{name}\"")), "{answer}");
    }
}

#[test]
fn a_save_that_fails_says_why_and_keeps_the_window_open() {
    let mut window = renamed();
    let folder = window.file().parent().unwrap().to_owned();
    fs::remove_dir_all(&folder).unwrap();
    fs::write(&folder, "a file where the folder was").unwrap();
    ask_to_close(&mut window);
    window.click("Save and close");
    fs::remove_file(folder).unwrap();
    window.assert_says("Not saved: cannot write");
    assert!(!commands(&window).contains(&ViewportCommand::Close));
}

#[test]
fn what_another_program_wrote_is_overwritten_only_when_the_user_says_so() {
    let theirs = KEEP.replace("\"keep\"", "\"tower\"");
    let mut window = renamed();
    fs::write(window.file(), &theirs).unwrap();
    window.click("Save");
    window.click("Load it");
    assert_eq!((&*window.source().name, window.saved()), ("tower", theirs));
    window.click("Undo");
    assert_eq!(window.source().name, "castle");

    fs::write(window.file(), "version = ").unwrap();
    window.click("Save");
    window.click("Load it");
    window.assert_says("level.toml line 1");
    window.click("Save");
    window.click("Overwrite it");
    assert_eq!(window.saved(), KEEP.replace("\"keep\"", "\"castle\""));
}
