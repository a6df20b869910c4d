use std::fs;

use botscope_world::{Level, read_pairs};
use glam::vec3;

use crate::worlds::{body, find, open_as, refusal, yard, yard_source};

const SOURCE_1: &str = include_str!("../data/version-1.toml");
const BAKED_1: &[u8] = include_bytes!("../data/version-1.level");
const SOURCE_2: &str = include_str!("../data/version-2.toml");
const BAKED_2: &[u8] = include_bytes!("../data/version-2.level");

#[test]
fn version_1_of_both_formats_still_loads_and_plays() {
    for (name, contents) in [("old.toml", SOURCE_1.as_bytes()), ("old.level", BAKED_1)] {
        let level = open_as(name, contents, &body(0.4)).unwrap();
        let (places, roof) = (level.locations(), vec3(0.0, 3.0, 0.0));
        assert_eq!((level.name(), places.points[0].at), ("hut", roof));
        assert_eq!((&*places.regions[0].name, places.regions[0].at), ("roof", roof));
        assert!(level.walk(&find(&level, places.resupply[0].at, roof)).arrived);
        assert!(level.routes().iter().all(|route| level.walk(&route.path).arrived));
        assert!(!level.cover().is_empty() && !level.sees(roof + 0.5, roof - 0.5));
    }
}

#[test]
fn doors_lifts_and_names_are_in_a_source_and_in_version_2_of_the_baked_file() {
    for (name, contents) in [("hoist.toml", SOURCE_2.as_bytes()), ("hoist.level", BAKED_2)] {
        let level = open_as(name, contents, &body(0.4)).unwrap();
        assert_eq!((&*level.doors()[0].name, level.lifts()[0].rise), ("Gate", 2.0));
        assert_eq!((level.part_names(), level.problems()), (&["Tower".to_owned()][..], vec![]));
        assert_eq!(level.triangles().iter().filter(|triangle| triangle.part == Some(0)).count(), 10);
        assert_eq!(level.navmesh().locate(level.lifts()[0].at), None);
    }
}

#[test]
fn a_lift_that_cannot_be_used_is_named_with_the_reason() {
    for (from, to, flaw) in [
        ("rise = 2", "rise = 3", "has no floor against its exit at the top"),
        ("at = [-3, 0, 0]", "at = [-3.5, 0, 0]", "has no floor against its exit at the top"),
        ("size = [4, 2, 2]", "size = [4, 0.2, 2]", "is the only way between its floors"),
    ] {
        let problems =
            open_as("hoist.toml", SOURCE_2.replace(from, to).as_bytes(), &body(0.4)).unwrap().problems();
        assert!(problems.last().unwrap().starts_with(&format!("lift \"Hoist\" {flaw}")), "{problems:?}");
    }
    let message = refusal("hoist.toml", SOURCE_2.replace("Gate", "Hoist"));
    assert!(message.ends_with("line 8: another door or lift is named \"Hoist\""), "{message}");
}

#[test]
fn a_saved_level_is_the_level_that_was_baked() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["new/first.level", "second.obj"].map(|name| folder.path().join(name));
    let baked = Level::open("harbour").unwrap();
    assert!(baked.save(&first).unwrap() < 150_000);
    let loaded = Level::open(&first).unwrap();
    loaded.save(&second).unwrap();
    assert_eq!(fs::read(&first).unwrap(), fs::read(&second).unwrap());

    let [red, blue] = baked.locations().spawns;
    assert_eq!(find(&Level::open(&second).unwrap(), red, blue), find(&baked, red, blue));
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let mut baked = BAKED_1.to_vec();
    baked[16] = 3;
    for (message, newest) in
        [(refusal("new.level", baked), 2), (refusal("new.toml", "version = 3\nboats = []"), 1)]
    {
        assert!(message.contains("format version 3"), "{message}");
        assert!(message.contains(&format!("up to version {newest}")), "{message}");
    }
}

#[test]
fn a_damaged_baked_file_is_refused() {
    for cut in (20..BAKED_1.len()).step_by(97) {
        let mut flipped = BAKED_1.to_vec();
        flipped[cut] ^= 0x55;
        for contents in [&flipped, &BAKED_1[..cut]] {
            assert!(refusal("hut.level", contents).starts_with("hut.level: it is damaged"));
        }
    }
}

#[test]
fn a_bad_source_gets_its_line_and_cause() {
    let good = r#"{ shape = "box", at = [0, 0, 0], size = [1, 1, 1] }"#;
    for (from, to, cause) in [
        ("box", "dome", "unknown variant `dome`"),
        ("size", "sise", "unknown field `sise`"),
        ("[1, 1, 1]", "[1, -1, 1]", "size must be from 0.01 to 1024, not -1"),
        ("[1, 1, 1]", "[1, nan, 1]", "size must be from 0.01 to 1024, not NaN"),
        ("[0, 0, 0]", "[90, 0, 0]", "[90, 0, 0] is off the terrain"),
    ] {
        let source = yard_source(&format!("structure = [\n{good},\n{},\n]", good.replace(from, to)));
        let message = refusal("yard.toml", source);
        assert!(message.starts_with(&format!("yard.toml line 6: {cause}")), "{message}");
    }
}

#[test]
fn an_unknown_name_lists_the_built_in_levels() {
    let message = Level::open("quary").map(drop).unwrap_err().to_string();
    assert!(message.ends_with("the built-in levels are quarry, harbour, citadel"), "{message}");
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("taken")).unwrap();
    assert!(yard("").save(&folder.path().join("taken")).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

fn pairs_in(text: &str) -> Result<Vec<[glam::Vec3; 2]>, String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pairs.csv");
    fs::write(&file, text).unwrap();
    read_pairs(&file).map_err(|error| error.to_string())
}

#[test]
fn pairs_are_read_however_a_spreadsheet_saved_them() {
    for text in [
        "sx,sy,sz,gx,gy,gz\n1.5,2,3,4,5,-6",
        "\u{feff}note, GX ,gy,gz,sx,sy,sz\r\n\"a, b\",4,5,-6,1.5,2,3\r\n,,,,,,\r\n",
        "sep=;\nTest routes\n\nsx;sy;sz;gx;gy;gz\n1,5;2;3;4;5;−6\n",
        "sx\tsy\tsz\tgx\tgy\tgz\n# the long way\n1.5\t2\t3\t4\t5\t-6\n",
    ] {
        assert_eq!(pairs_in(text), Ok(vec![[vec3(1.5, 2.0, 3.0), vec3(4.0, 5.0, -6.0)]]), "{text}");
    }
}

#[test]
fn a_bad_pair_gets_its_line_and_cause() {
    for (row, cause) in [
        ("1,2,3,4,five,6", "gy is \"five\", which is not a number"),
        ("1,2,3,4,5,NaN", "gz is \"NaN\", which is not a number"),
        ("1,2,3", "gx is missing"),
        ("1,5,2,3,4,5,6", "the row has 7 values, but the header has 6 columns"),
        ("1,2,3,4,5,\"6\n0,0,0,0,0,0", "a quote opens here and is never closed"),
    ] {
        let message = pairs_in(&format!("sx,sy,sz,gx,gy,gz\n0,0,0,0,0,0\n\n{row}\n")).unwrap_err();
        assert!(message.ends_with(&format!("line 4: {cause}")), "{message}");
    }
    assert!(pairs_in("sx,sy,sz,gx,gy,gz,note\n1,2,3,4,5,6,\"far\n1,2,3,4,5,6,near").is_err());
    assert!(pairs_in("x,y\n1,2").unwrap_err().ends_with("the columns sx,sy,sz,gx,gy,gz"));
}
