//! Edit lists as people type, save and exchange them.

use std::fmt::Display;
use std::fs;
use std::str::FromStr;

use botscope_edit::{
    ByteSize, Camera, EditList, Error, Overlay, Part, Resolution, Span, Transition, parse_time,
};

const VERSION_1: &str = include_str!("version-1.toml");

fn refusal<T>(result: Result<T, Error>) -> String {
    result.err().expect("this should be refused").to_string()
}

fn respelled<T: FromStr<Err = Error> + Display>(text: &str) -> String {
    text.parse::<T>().unwrap().to_string()
}

#[test]
fn values_are_read_as_people_type_them() {
    assert_eq!(parse_time("1:01:30.25").unwrap(), 3690.25);
    assert_eq!(respelled::<Span>("90 – 1:45.5s"), "1:30-1:45.5");
    assert_eq!(respelled::<Span>("-15"), "-0:15");
    assert_eq!(respelled::<Resolution>("480p"), "854x480");
    assert_eq!("1.5 m".parse::<ByteSize>().unwrap(), ByteSize(1_500_000));
    assert_eq!(respelled::<ByteSize>("8mib"), "8MiB");
    assert_eq!(respelled::<Transition>("Crossfade"), "crossfade:0.5");
    assert_eq!(respelled::<Camera>("follow:team:a"), "follow:team:a");
    assert_eq!(respelled::<Camera>("fixed:1, 2,3:0,0,-1.5"), "fixed:1,2,3:0,0,-1.5");
    assert_eq!(respelled::<Overlay>("behaviors"), "behaviour");
    for overlay in Overlay::all() {
        assert_eq!(serde_json::to_value(overlay).unwrap(), overlay.name());
    }
    for time in ["", "1:75", "1.5:00", "1e3", "nan", "-4", "1:2:3:4"] {
        assert!(refusal(parse_time(time)).contains("is not a time"), "{time}");
    }
    for size in ["500", "0MB", "0.5B", "-1kB", "MB"] {
        assert!(refusal(size.parse::<ByteSize>()).contains("is not a file size"), "{size}");
    }
    assert!(refusal("20-10".parse::<Span>()).contains("reversed"));
    assert!(refusal("follow".parse::<Camera>()).contains("follow:BOT"));
}

#[test]
fn version_1_is_read_and_survives_being_saved_and_moved() {
    let list = EditList::parse(VERSION_1).unwrap();
    assert_eq!(list.parts[0].span(), Span::new(10.0, 90.5));
    assert_eq!(list.parts[0].title.as_deref(), Some("Zoë's \"door\": 100%, again"));
    assert_eq!(list.output.max_size, Some(ByteSize(10_000_000)));

    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("typed.toml"), VERSION_1).unwrap();
    let loaded = EditList::load(&path("typed.toml")).unwrap();
    assert_eq!(loaded.source.as_deref(), path("match").to_str());
    assert_eq!(loaded.parts[1].source, list.parts[1].source);
    for name in ["saved.toml", "saved.json"] {
        loaded.save(&path(name)).unwrap();
        assert_eq!(EditList::parse(&fs::read_to_string(path(name)).unwrap()).unwrap(), list);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn mistakes_are_named() {
    for (text, cause) in [
        ("version = 2\nnew_thing = 1", "version 2"),
        ("[[parts]]\nform = 3", "unknown field `form`"),
        ("[[parts]]\n[[parts]]\nfrom = 9\nto = 3", "part 2: 0:09-0:03 is reversed"),
        ("[[parts]]\nfrom = -1", "-1 is not a time"),
        ("[[parts]]\nto = nan", "NaN is not a time"),
        ("[[parts]]\nspeed = 0", "speed must be from"),
        ("[output]\nsize = '9000x10'", "cannot be 9000x10"),
        (r#"{"parts": [{"camera": "side"}]}"#, "not a camera"),
    ] {
        let message = refusal(EditList::parse(text));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn lossless_cut_segments_go_both_ways() {
    let named = |from, to, name: Option<&str>| Part {
        name: name.map(str::to_owned),
        ..Part::keeping(Span::new(from, to))
    };
    let folder = tempfile::tempdir().unwrap();
    let [csv, tsv] = ["cuts.csv", "cuts.tsv"].map(|name| folder.path().join(name));
    let load = |text: &str| {
        fs::write(&csv, text).unwrap();
        EditList::load(&csv)
    };
    let expected = [named(0.0, 5.5, Some("a, \"b\"; é")), named(62.25, 70.0, None)];
    for text in [
        ",5.5,\"a, \"\"b\"\"; é\"\n30,,marker\n00:01:02.250,70,\n",
        "Start,End,Name\r\n0,5.5,\"a, \"\"b\"\"; é\"\r\n\r\n62.25,70\r\n",
        "Exported today\nStart,End,Name\n0,55E-01,\"a, \"\"b\"\"; é\"\n6.225e1,70\n",
        "Name;End;Start\n\"a, \"\"b\"\"; é\";5,5;0\n;70;62,25\n",
    ] {
        let list = load(text).unwrap();
        assert_eq!(list.parts, expected, "{text}");
        list.save(&csv).unwrap();
        let written = fs::read_to_string(&csv).unwrap();
        assert_eq!(written, "Start,End,Name\n0,5.5,\"a, \"\"b\"\"; é\"\n62.25,70,\n");
        list.save(&tsv).unwrap();
        assert_eq!(EditList::load(&tsv).unwrap(), list);
    }
    let formula = load("1,2,=cmd\n").unwrap();
    formula.save(&csv).unwrap();
    assert_eq!(fs::read_to_string(&csv).unwrap(), "Start,End,Name\n1,2,'=cmd\n");
    assert_eq!(EditList::load(&csv).unwrap(), formula);

    let message = refusal(load("1,2,a\n9,x,b\n"));
    assert!(message.contains("line 2: \"x\" is not a time"), "{message}");
}

#[test]
fn a_marker_is_skipped_with_a_warning_that_names_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let csv = folder.path().join("cuts.csv");
    for (text, line) in [
        ("1,2,a\n4,,goal\n5,6,b\n,,\n", 2),
        ("Start,End,Name\r\n1,2,a\r\n\r\n4\r\n5,6,b\r\n", 4),
        ("sep=;\r1;2;a\r4;;goal\r5;6;b", 3),
    ] {
        fs::write(&csv, text).unwrap();
        let (list, warnings) = EditList::load_with_warnings(&csv).unwrap();
        assert_eq!(
            Vec::from_iter(list.parts.iter().map(Part::span)),
            [Span::new(1.0, 2.0), Span::new(5.0, 6.0)]
        );
        let expected =
            format!("{} line {line} has no end, so it is a marker and keeps nothing", csv.display());
        assert_eq!(warnings, [expected], "{text:?}");
    }
}

#[test]
fn an_empty_list_gets_a_warning() {
    let file = tempfile::NamedTempFile::with_suffix(".toml").unwrap();
    let (list, warnings) = EditList::load_with_warnings(file.path()).unwrap();
    assert_eq!(list, EditList::default());
    assert!(warnings[0].ends_with("is empty, so it chooses nothing"), "{warnings:?}");
}

#[test]
fn any_line_end_gives_the_same_list() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("edits.toml", VERSION_1), ("cuts.csv", "Exported today\nEnd;Start\n2,5;1\n6;5\n")] {
        let load = |line_end| {
            fs::write(folder.path().join(name), text.replace('\n', line_end)).unwrap();
            EditList::load(&folder.path().join(name)).unwrap()
        };
        assert!(load("\n").parts.len() > 1);
        assert_eq!([load("\r"), load("\r\n")], [load("\n"), load("\n")], "{name}");
    }
}

#[test]
fn a_place_is_typed_in_the_games_own_numbers() {
    let mut game = botscope_trace::Coordinates::default();
    (game.z_up, game.units_per_metre) = (true, 32.0);
    let locate = |text: &str| text.parse::<botscope_edit::GamePlace>()?.locate(&game);
    for text in ["64,-32,16", " (64, -32, 16.0)", "[64,-32,1.6e1]", "64 -32\t16"] {
        assert_eq!(locate(text).unwrap(), [2.0, 0.5, 1.0], "{text}");
    }
    assert!(locate("64,-32").unwrap_err().to_string().contains("have three"));
    for text in ["", "1", "1,2,3,4", "1,5 2,5", "1,nan,2"] {
        assert!(locate(text).unwrap_err().to_string().contains("is not a place"), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_link_and_the_permissions_of_its_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file.toml", "link.toml"].map(|name| folder.path().join(name));
    fs::write(&file, "").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();

    EditList::parse(VERSION_1).unwrap().save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(EditList::load(&file).unwrap().parts.len(), EditList::parse(VERSION_1).unwrap().parts.len());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
