//! The manual's worked examples print what it shows.

use crate::run::{Desk, words};

/// Runs the commands of the page's first block, the last of which must begin its output with the second block.
fn follow(page: &str) -> Desk {
    let block = |language| page.split("```").find_map(|block| block.strip_prefix(language)).unwrap();
    let (desk, mut printed) = (Desk::new(), String::new());
    for command in block("sh\n").lines() {
        printed = desk.run(&words(command)[1..]);
    }
    assert!(printed.starts_with(block("text\n")), "it now prints:\n{printed}");
    desk
}

#[test]
fn why_tells_of_the_jam_and_the_other_bots_report_points_to_it() {
    let desk = follow(include_str!("../../docs/why.md"));
    desk.run(&words("clip jam --incident 2 --size 160x90 -o other.png"));
    let report = std::fs::read_to_string(desk.path("report.md")).unwrap();
    assert!(report.contains("| Follows from | incident 9-240,"), "{report}");
}

#[test]
fn diff_tells_where_the_runs_part() {
    follow(include_str!("../../docs/compare.md"));
}
