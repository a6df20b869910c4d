use botscope_convert::{Format, Import, Options};
use botscope_trace::Field;

use crate::read::*;

const PLAIN: &str =
    "time,bot,x,y,z\n0,ann,1.5,0,-2\n0,bob,1500.25,0,0\n0.1,ann,1.75,0,-2\n0.1,bob,1500.5,0,0\n";

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let saved = [
        format!("Bot positions, match 7\n\nexported today;;\n{PLAIN}"),
        format!("sep=;\n{}", PLAIN.replace(',', ";").replace('.', ",")),
        PLAIN.replace(',', ";").replace('.', ",").replace("1500", "1.500"),
        PLAIN.replace(',', "\t").replace('-', "−"),
        PLAIN.replace(',', " , ").replace('\n', "\r\n,,,,\r\n"),
        PLAIN.replace("time,bot,x,y,z", "Time (s),\"Agent\",Pos X,pos_y,Position.Z"),
        PLAIN.replace("time,bot,x,y,z", "Timestamp,ActorName,LocationX,LocationY,LocationZ"),
        PLAIN.replace("time,", "time_ms,").replace("0.1,", "100,"),
        PLAIN.replace("0.1,", "0:00:00.1,"),
        PLAIN.replace('\n', ",\"a note,\nover two lines\"\n"),
        PLAIN.replace("0.1,ann", "time,bot,x,y,z\n# second file\n0.1,ann"),
        "bot,z,y,x,time\nann,-2,0,1.5,0\nann,-2,0,1.75,0.1\nbob,0,0,1500.5,0.1\nbob,0,0,1500.25,0".to_owned(),
        format!("\"A stray quote\n{PLAIN}"),
        PLAIN.replace("time,", "\"Time\n(s)\","),
        format!("{PLAIN}0.2,ann,2"),
    ];
    let plain = read(PLAIN);
    assert_eq!(
        (plain.header.tick_hz, plain.samples()[3].clone()),
        (10.0, (1, "bob".into(), [1500.5, 0.0, 0.0]))
    );
    for text in saved {
        assert_eq!(read(&text).samples(), plain.samples(), "{text}");
    }
}

#[test]
fn the_tick_rate_is_found_from_rounded_and_uneven_times() {
    let sheet = |time: &dyn Fn(f64) -> String| {
        let rows = (0..600).map(|tick| format!("{},1,{tick},0,0\n", time(f64::from(tick))));
        read(format!("t,id,x,y,z\n{}", rows.collect::<String>()))
    };
    assert_eq!(sheet(&|tick| format!("{:.2}", tick / 60.0)).header.tick_hz, 60.0);
    assert_eq!(sheet(&|tick| format!("{:.3}", 1.7e9 + tick / 240.0)).header.tick_hz, 240.0);

    let uneven = sheet(&|tick| (tick / 30.0 + 0.03 * (tick * 1.1).sin().abs()).to_string());
    assert_eq!((uneven.header.tick_hz, uneven.frames.len()), (30.0, 600));
    assert!(uneven.frames.iter().all(|frame| (frame.time * 30.0 - frame.number.0 as f64).abs() < 2.0));
}

#[test]
fn frames_without_times_take_a_tick_rate() {
    let text = "frame,bot,x (cm),y (cm),z (cm)\n12,7,150,0,0\n";
    assert!(fault(text).contains("--tick-hz"));
    let read = read_with(&Options { tick_hz: Some(24.0), ..Options::default() }, text).unwrap();
    assert_eq!((read.frames[0].time, read.samples()), (0.5, vec![(12, "bot-7".into(), [1.5, 0.0, 0.0])]));
}

#[test]
fn a_fault_names_its_line_column_and_value() {
    let faults = [
        ("0.2,ann,abc,0,0", r#"in column "x", "abc" is not a number"#),
        ("0.2,ann,1,,0", r#"in column "y", a value is missing"#),
        ("0.2,ann,\"1,234\",0,0", r#"in column "x", "1,234" could be a decimal or thousands"#),
        ("0.2,ann,1,5,0,-2", "it has 6 cells, and the header has 5"),
        ("0.1,ann,9,9,9", "this bot has another row"),
        ("0.2,\"ann,1,0,0", "a quote is opened and never closed"),
    ];
    for (row, cause) in faults {
        let fault = fault(format!("{PLAIN}{row}\n0.3,ann,1,0,0\n"));
        assert!(fault.starts_with(&format!("trace line 6: {cause}")), "{fault}");
    }
    assert_eq!(fault("Title\ntime,bot,x\n0,1,2\n"), "trace line 2: the header has no column for y");
}

#[test]
fn optional_columns_tell_none_from_unknown() {
    let read = read(
        "time,id,name,x,y,z,hold,alive,goal_x,goal_y,goal_z\n0,4,ann,0,0,0,,TRUE,,,\n1,4,ann,0,0,0,guard,0,1,2,3\n",
    );
    let [before, after] = [0, 1].map(|frame| read.frames[frame].bots[0].state.clone());
    assert_eq!(
        (&before.hold, before.goal, before.alive, &before.link),
        (&Field::Empty, Field::Empty, Field::Set(true), &Field::Unknown)
    );
    assert_eq!(
        (&after.hold, after.goal, after.alive),
        (&Field::Set("guard".into()), Field::Set([1.0, 2.0, 3.0]), Field::Set(false))
    );
}

#[test]
fn exported_text_is_no_formula_and_imports_as_it_was() {
    let original = read(PLAIN.replace("ann", "\"=HYPERLINK(\"\"x\"\"), ann\""));
    let exported = original.export(Format::Csv);
    assert!(
        String::from_utf8_lossy(&exported).contains("\n0,0,1,\"'=HYPERLINK(\"\"x\"\"), ann\",,1.5,0,-2,")
    );
    assert_eq!(read(exported).samples(), original.samples());
}

#[test]
fn a_field_that_was_never_recorded_is_still_unknown_after_export_and_import() {
    let original = read(PLAIN);
    let again = read(original.export(Format::Csv));
    let bots = |read: &Read| Vec::from_iter(read.frames.iter().map(|frame| frame.bots.clone()));
    assert_eq!(bots(&again), bots(&original));
}

#[test]
fn a_cut_at_any_byte_of_the_last_row_is_no_fault() {
    let whole = "frame,bot,x,y,z,alive,time\n0,ann,0,0,0,true,0\n1,ann,0,0,0,true,1\n";
    let swapped =
        whole.replace("alive,time", "time,alive").replace("true,0", "0,true").replace("true,1", "1,true");
    for (start, row) in [(whole, "2,ann,0,0,0,true,1:02e+0"), (swapped.as_str(), "2,ann,-1,0,0,2,False")] {
        for length in 0..row.len() {
            let cut = read(format!("{start}{}", &row[..length]));
            assert!(cut.frames.len() >= 2, "{}", &row[..length]);
        }
    }
    assert!(fault(format!("{swapped}2,ann,0,0,0,2,maybe")).contains("is not true or false"));
}

#[test]
fn a_followed_sheet_gives_every_row_before_its_fault() {
    for frames in [3, 200] {
        let rows: String = (0..frames).map(|frame| format!("{frame},ann,0,0,0\n")).collect();
        let text = format!("time,bot,x,y,z\n{rows}nonsense,ann,0,0,0\n");
        let options = Options { is_followed: true, ..Options::default() };
        let mut read = Vec::from_iter(Import::open("trace", text.as_bytes(), &options).unwrap());
        let fault = read.pop().unwrap().unwrap_err().to_string();
        assert!(fault.starts_with(&format!("trace line {}: ", frames + 2)), "{fault}");
        assert_eq!(read.len(), frames);
    }
}
