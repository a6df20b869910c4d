//! Moving through time.

use egui::{Key, Modifiers, vec2};

use crate::window::{Desk, STEP_SECONDS, Window};

/// How many seconds the cursor moves in a second.
fn pace(window: &mut Window) -> f64 {
    let before = window.document().playback.cursor;
    window.harness.step();
    ((window.document().playback.cursor - before) / f64::from(STEP_SECONDS) * 100.0).round() / 100.0
}

#[test]
fn buttons_and_arrows_step_by_a_frame_or_a_second() {
    let mut window = Desk::new().open("match");
    window.seek(5.0);
    assert_eq!(window.frame(), 300);
    window.click("Next frame");
    window.press(Key::ArrowRight);
    assert_eq!(window.frame(), 302);
    window.click("Previous frame");
    window.press_with(Modifiers::SHIFT, Key::ArrowLeft);
    assert_eq!(window.frame(), 241);
    window.press(Key::End);
    window.press(Key::ArrowRight);
    assert_eq!(window.frame(), 1199);
    window.press(Key::Home);
    window.press(Key::ArrowLeft);
    assert_eq!(window.frame(), 0);
}

#[test]
fn it_plays_both_ways_from_a_tenth_to_sixteen_times() {
    let mut window = Desk::new().open("match");
    window.seek(10.0);
    window.choose("Speed", "0.1×");
    window.tap("Play backwards");
    assert_eq!(pace(&mut window), -0.1);
    for (key, expected) in [
        (Key::Space, 0.0),
        (Key::L, 1.0),
        (Key::L, 2.0),
        (Key::K, 0.0),
        (Key::J, -1.0),
        (Key::J, -2.0),
        (Key::J, -4.0),
        (Key::J, -8.0),
        (Key::J, -16.0),
    ] {
        window.harness.key_press(key);
        window.harness.step();
        assert_eq!(pace(&mut window), expected, "after {key:?}");
    }
}

#[test]
fn a_loop_stays_in_the_marked_range() {
    let mut window = Desk::new().open("match");
    window.drag(window.place_of(4.01, "Clip lane"), window.place_of(5.01, "Clip lane"));
    window.click("Loop");
    window.tap("Play");
    let cursors = Vec::from_iter((0..50).map(|_| {
        window.harness.step();
        window.document().playback.cursor
    }));
    assert!(cursors.iter().all(|cursor| (4.0..5.0).contains(cursor)) && !cursors.is_sorted(), "{cursors:?}");
}

#[test]
fn jumps_go_to_decisions_of_the_selected_bot_and_to_incidents() {
    let mut window = Desk::new().open("match");
    window.click("Select red-1");
    let mut frames = Vec::new();
    for button in ["Next decision", "Next decision", "Next decision", "Previous decision"] {
        window.click(button);
        frames.push(window.frame());
    }
    assert_eq!(frames, [120, 200, 200, 120]);
    window.click("Next incident");
    window.press(Key::ArrowDown);
    assert_eq!(window.widget("Inspected bot").value().unwrap(), "red-2");
    window.click("Previous incident");
    assert_eq!(window.widget("Inspected bot").value().unwrap(), "red-1");
}

#[test]
fn scrolling_zooms_around_the_pointer_down_to_frames_and_pans() {
    let mut window = Desk::new().open("match");
    let place = window.place_of(15.0, "Lane of red-2");
    window.scroll(place, vec2(0.0, 2000.0));
    let near = window.document().in_view();
    assert!(near.contains(&15.0) && near.end - near.start < 0.11, "{near:?}");
    window.scroll(place, vec2(-3000.0, 0.0));
    assert!(window.document().in_view().start > near.end);
    window.click("Fit");
    assert_eq!(window.document().in_view(), 0.0..20.0);
}

#[test]
fn a_lane_opens_into_parallel_branches_and_markers_tell_what_they_are() {
    let mut window = Desk::new().open("match");
    assert!(!window.says("Branch 2 of red-1"));
    window.click("Branches of red-1");
    window.harness.hover_at(window.place_of(7.0, "Branch 2 of red-1"));
    window.wait_for("Capture › LookOut");
    for (seconds, words) in [(3.0, "bookmark look here"), (5.0, "red-2 capture takes A")] {
        window.harness.hover_at(window.place_of(seconds, "Match lane"));
        window.wait_for(words);
    }
    window.click_at(window.place_of(5.05, "Match lane"));
    assert_eq!(window.frame(), 300);
}

#[test]
fn the_help_sheet_lists_the_keys() {
    let mut window = Desk::new().open("match");
    window.press(Key::F1);
    window.assert_says(&["Play or pause", "Start or end a range here"]);
    window.click("Close");
    assert!(!window.says("Play or pause"));
}

#[test]
fn lanes_are_filtered_by_name_team_or_cause_and_sorted_by_time_lost() {
    let mut window = Desk::new().open("match");
    let lanes = |window: &Window| {
        let mut shown = Vec::from_iter(
            ["blue-1", "red-1", "red-2"].into_iter().filter(|bot| window.says(&format!("Lane of {bot}"))),
        );
        shown.sort_by_key(|bot| window.rect(&format!("Lane of {bot}")).top() as i32);
        shown
    };
    assert_eq!(lanes(&window), ["blue-1", "red-1", "red-2"]);
    window.click("Sort lanes by time lost");
    assert_eq!(lanes(&window), ["red-1", "red-2", "blue-1"]);
    for (typed, left) in [("RED", &["red-1", "red-2"][..]), ("red intent", &["red-2"]), ("green", &[])] {
        window.fill("Filter lanes", typed);
        assert_eq!(lanes(&window), left, "{typed}");
    }
}
