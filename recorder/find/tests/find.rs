use std::io::Cursor;

use botscope_convert::{Import, Options};
use botscope_find::{Condition, Error, Found, fields, find};
use botscope_trace::{Header, Reader, Writer};
use serde_json::{Value, json};

struct Trace(Reader);

impl Trace {
    fn new(header: Value, frames: impl IntoIterator<Item = Value>) -> Self {
        let lines = String::from_iter([header].into_iter().chain(frames).map(|line| format!("{line}\n")));
        let import = Import::open("lines", Cursor::new(lines), &Options::default()).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let mut writer = Writer::create(folder.path(), Header::clone(import.header())).unwrap();
        import.for_each(|frame| writer.write(frame.unwrap()).unwrap());
        writer.finish().unwrap();
        Self(Reader::open(&folder).unwrap())
    }

    /// Ten seconds at 10 Hz, in centimetres with z up. `ann` walks along x at 2 m/s, and loses a point of
    /// health each frame. She patrols, chases `bob` from frame 40, and has no ammunition from 60. `bob`
    /// stands, and has no health, and no blackboard before frame 50.
    fn duel() -> Self {
        let header = json!({
            "botscope": 1, "tick_hz": 10, "up": "z", "units_per_metre": 100,
            "bots": [{"id": 1, "name": "ann", "team": "red"}, {"id": 2, "name": "bob"}],
            "regions": [{"name": "yard", "min": [-10, -500, -10], "max": [990, 500, 300]},
                {"name": "bob's well", "min": [390, -50, -10], "max": [590, 50, 300]}],
        });
        let frame = |frame: i32| {
            let blackboard = json!({
                "ammo": if frame < 60 { 5 } else { 0 }, "fear": 0.1, "default": frame < 10, "max ammo": 5,
                "squad": {"Leader": "cat", "spots": [3, 4]}, "hash": 9_007_199_254_740_993_i64,
                "cover": if frame < 80 { json!(false) } else { json!(7) },
            });
            let mut ann = json!({
                "id": 1, "pos": [20 * frame, 0, 0], "health": 100 - frame, "blackboard": blackboard,
                "goal": [2000, 0, 0], "behaviour": "Root/Patrol",
            });
            if frame >= 40 {
                ann["behaviour"] = json!(["Root/Combat/Chase", "Root/Combat/Aim"]);
                ann["target"] = json!(2);
            }
            let mut bob = json!({"id": 2, "pos": [0, 900, 0], "behaviour": "ChaseAway"});
            if frame >= 50 {
                bob["blackboard"] = json!({"ammo": 0.0});
            }
            json!({"frame": frame, "bots": [ann, bob]})
        };
        Self::new(header, (0..100).map(frame))
    }

    fn ask(&self, condition: &str, least_seconds: f64) -> Result<Found, Error> {
        find(&self.0, &condition.parse()?, least_seconds, &mut |_| true)
    }

    /// As `ann 0..10, bob 5..7`.
    #[track_caller]
    fn spans(&self, condition: &str, least_seconds: f64) -> String {
        let found = self.ask(condition, least_seconds).unwrap_or_else(|error| panic!("{condition}: {error}"));
        let spans = found.spans.iter().map(|it| format!("{} {}..{}", it.bot, it.start_frame, it.end_frame));
        Vec::from_iter(spans).join(", ")
    }

    #[track_caller]
    fn check(&self, cases: &[(&str, &str)]) {
        let found = cases.iter().map(|&(condition, _)| (condition, self.spans(condition, 0.0)));
        let wrong = Vec::from_iter(found.zip(cases).filter(|(found, case)| found.1 != case.1));
        assert!(wrong.is_empty(), "{wrong:#?}");
    }
}

#[test]
fn conditions_are_read_as_people_type_them() {
    Trace::duel().check(&[
        ("health < 30 && blackboard.ammo == 0", "ann 71..100"),
        ("health<30 AND blackboard.ammo=0", "ann 71..100"),
        ("health === 50 or health is 40", "ann 50..51, ann 60..61"),
        ("not health < 30 and not behaviour = 'Patrol'", "ann 40..71"),
        ("not (health < 30 or health > 40)", "ann 60..71"),
        ("20 <= Health < 30", "ann 71..81"),
        ("bot <> “ann”", "bob 0..100"),
        ("bot not in ['bob', \"cat\"]", "ann 0..100"),
        ("-x<-1900", "ann 96..100"),
        ("blackboard.default == True", "ann 0..10"),
        ("blackboard['max ammo'] == blackboard.ammo", "ann 0..60"),
        ("blackboard.squad.Leader.starts_with('c') && blackboard.squad.spots[1] == 4", "ann 0..100"),
        ("3 in blackboard.squad.spots && len(blackboard.squad.spots) == 2", "ann 0..100"),
        ("region == 'bob\\'s well' || bot == 'a and b'", "ann 20..30"),
    ]);
}

#[test]
fn numbers_are_numbers_whatever_their_type() {
    Trace::duel().check(&[
        ("health / 100 < 1/2", "ann 51..100"),
        ("health == 50.0", "ann 50..51"),
        ("blackboard.ammo == 0", "bob 50..100, ann 60..100"),
        ("blackboard.fear == .1 && blackboard.fear <= 0.1", "ann 0..100"),
        ("blackboard.hash == 9007199254740993", "ann 0..100"),
        ("blackboard.hash == 9007199254740994", ""),
        ("health / blackboard.ammo > 1e3", "ann 60..100"),
        ("abs(min(health, 60) - 50) <= 1 && frame % 2 == 0", "ann 50..51"),
    ]);
}

#[test]
fn places_and_speeds_are_in_the_terms_of_the_game() {
    Trace::duel().check(&[
        ("x == 1140", "ann 57..58"),
        ("pos.y > 800 && z == 0", "bob 0..100"),
        ("199 < speed < 201", "ann 1..100"),
        ("distance_to_go <= 100", "ann 95..100"),
        ("target.distance > 2000", "ann 90..100"),
        ("region == 'yard'", "ann 0..50"),
        ("seconds >= 9.7 && team == 'red'", "ann 97..100"),
    ]);
}

#[test]
fn a_behaviour_is_any_whole_part_of_a_running_branch() {
    Trace::duel().check(&[
        ("behaviour == 'Chase'", "ann 40..100"),
        ("behavior == 'Combat/Aim'", "ann 40..100"),
        ("behaviour != 'Chase'", "ann 0..40, bob 0..100"),
        ("behaviour.contains('Chase')", "bob 0..100, ann 40..100"),
    ]);
}

#[test]
fn what_a_bot_lacks_matches_neither_way_and_is_reported() {
    let duel = Trace::duel();
    duel.check(&[
        ("!(health < 200)", ""),
        ("blackboard.ammo != 5", "bob 50..100, ann 60..100"),
        ("health < 2 || bot == 'bob'", "bob 0..100, ann 99..100"),
        ("blackboard.ammo == null", "bob 0..50"),
        ("target != 'bob'", "ann 0..40, bob 0..100"),
        ("target is not none", "ann 40..100"),
    ]);
    let warnings = |condition| duel.ask(condition, 0.0).unwrap().warnings;
    assert_eq!(warnings("health < 30"), ["health is missing in some frames of bob, which do not match"]);
    assert_eq!(warnings("health < 30 && team == 'red'"), [""; 0]);
    assert!(
        warnings("behaviour == 'chase'")[0].starts_with("behaviour is never \"chase\". Did you mean Chase")
    );
    assert_eq!(duel.spans("blackboard.cover == 7", 0.0), "ann 80..100");
    assert!(
        warnings("blackboard.cover == 7")[0].starts_with("for ann at 0:00.0, blackboard.cover is true or")
    );
}

#[test]
fn a_mistake_is_an_error_that_says_what_to_do() {
    let duel = Trace::duel();
    let deep = format!("{}alive{}", "(".repeat(400), ")".repeat(400));
    let listed = (0..15).fold("x".to_owned(), |inner, _| format!("({inner}) in [1,2,3,4,5,6,7,8,9]"));
    let between = (0..12).fold("x".to_owned(), |inner, _| format!("1 < ({inner}) < 2"));
    let cases = [
        ("helth < 30", "no field helth. Did you mean health"),
        ("distance < 3", "distance_to_go"),
        ("ammo == 0", "after \"blackboard.\""),
        ("behaviour == Chase", "Text goes in quotes"),
        ("blackbord.ammo == 0", "Did you mean blackboard.ammo?"),
        ("health < 0 && blackboard.amo == 0", "no bot has blackboard.amo. Did you mean ammo"),
        ("blackboard.squad.leader == 'cat'", "Did you mean squad.Leader"),
        ("blackboard.squad.spots.x == 1", "squad.spots[0]"),
        ("!crouching", "never records crouching"),
        ("not alive", "never records alive"),
        ("health", "health is a number, where true or false is needed"),
        ("blackboard.ammo + 1", "is a number, where true or false is needed"),
        ("target && health < 3", "as in target != none"),
        ("behaviour == 3", "behaviour is text and 3 is a number"),
        ("blackboard.ammo == '0'", "for ann at 0:00.0, blackboard.ammo is a number and \"0\" is text"),
        ("bot < 'b'", "< takes numbers"),
        ("bot == 'ann' or 'bob'", "true or false"),
        ("health < none", "none goes only with"),
        ("health < 10 // 2", "// is no operator"),
        ("health < 30 & alive", "write &&"),
        ("health ^ 2 > 4", "no operator ^"),
        ("health in 1..5", "no ranges"),
        ("health <", "ends too soon"),
        ("health < 30; true", "cannot read"),
        ("loop {}", "like health"),
        ("bot == 'ann", "no closing '"),
        ("sqr(health) > 2", "Did you mean sqrt"),
        (" ", "is empty"),
        (&deep, "nested too deeply"),
        (&listed, "nest it less"),
        (&between, "nest it less"),
        (&"alive && ".repeat(200), "the limit is 1000"),
    ];
    let said = cases.map(|(condition, words)| (condition, words, duel.ask(condition, 0.0).err()));
    let said = said.map(|(condition, words, error)| (condition, words, error.map(|it| it.to_string())));
    let wrong =
        Vec::from_iter(said.iter().filter(|it| !it.2.as_ref().is_some_and(|said| said.contains(it.1))));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_pause_is_skipped_and_a_gap_or_leaving_ends_a_span() {
    let frames = (0..40).chain(50..80).map(|frame| {
        let phase = if (10..20).contains(&frame) { "paused" } else { "play" };
        let mut line = json!({"frame": frame, "phase": phase, "bots": [{"id": 1, "pos": [0, 0, 0]}]});
        match frame {
            50 => line["gap"] = json!({"from": 40, "to": 50, "reason": "dropped"}),
            70 => line["bots"] = json!([{"id": 1, "left": true}]),
            71.. => line["bots"] = json!([]),
            _ => {}
        }
        line
    });
    let trace = Trace::new(json!({"botscope": 1, "tick_hz": 10}), frames);
    assert_eq!(trace.spans("x == 0", 0.0), "bot-1 0..40, bot-1 50..70");
    assert_eq!([3.0, 3.01].map(|least| trace.spans("x == 0", least)), ["bot-1 0..40", ""]);
    assert!(matches!(find(&trace.0, &"true".parse().unwrap(), 0.0, &mut |_| false), Err(Error::Stopped)));
}

#[test]
fn the_manual_names_every_field() {
    let manual = include_str!("../../../docs/find.md");
    for field in fields() {
        assert!(manual.contains(&format!("`{field}`")), "{field}");
        assert!(format!("{field} == none").parse::<Condition>().is_ok(), "{field}");
    }
}

#[test]
fn a_span_has_only_the_start_of_a_very_long_name() {
    let header = json!({"botscope": 1, "tick_hz": 10, "bots": [{"id": 1, "name": "é".repeat(9000)}]});
    let trace = Trace::new(header, [json!({"frame": 0, "bots": [{"id": 1, "pos": [0, 0, 0], "health": 1}]})]);
    assert_eq!(trace.spans("health > 0", 0.0), "é".repeat(500) + "… 0..1");
}
