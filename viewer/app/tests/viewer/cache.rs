//! Opening a long recording again.

use std::fs;

use crate::skirmish;
use crate::window::Desk;

fn long_match() -> Desk {
    let desk = Desk::empty();
    let mut recorder = skirmish::start(&desk.path("match"));
    skirmish::play(&mut recorder, 0..4000);
    recorder.finish().unwrap();
    desk
}

/// Its incidents and its lanes.
fn found(desk: &Desk) -> (Vec<String>, Vec<String>) {
    let window = desk.open("match");
    let recording = window.document().recording.as_ref().unwrap();
    let runs = recording.scanned.bots.iter().flat_map(|bot| bot.rows.iter().flatten());
    (
        recording.incidents.iter().map(|incident| format!("{incident:?}")).collect(),
        runs.map(|run| format!("{} {:?}", run.name, run.seconds)).collect(),
    )
}

#[test]
fn the_cache_is_used_and_can_be_deleted_or_damaged() {
    let desk = long_match();
    let first = found(&desk);
    assert!(first.0.len() >= 2 && first.1.len() >= 3, "{first:?}");
    let files = ["match/cache/lanes", "match/cache/incidents"].map(|name| desk.path(name));
    let written = || files.each_ref().map(|file| file.metadata().unwrap().modified().unwrap());
    let made = written();
    assert_eq!((found(&desk), written()), (first.clone(), made));

    for file in &files {
        let mut bytes = fs::read(file).unwrap();
        let late = bytes.len() - 40;
        bytes[late] ^= 1;
        fs::write(file, bytes).unwrap();
    }
    assert_eq!(found(&desk), first);
    fs::remove_dir_all(desk.path("match/cache")).unwrap();
    assert_eq!(found(&desk), first);
}

#[test]
fn other_settings_are_not_answered_from_the_cache() {
    let desk = long_match();
    let (incidents, _) = found(&desk);
    fs::write(desk.path("match/diagnosis.toml"), "version = 1\nstuck_seconds = 600\n").unwrap();
    assert_ne!(found(&desk).0, incidents);
}
