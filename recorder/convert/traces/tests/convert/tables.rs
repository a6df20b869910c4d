//! Tables as other tools write them.

use botscope_convert::{Axes, Engine, Format, Options};
use botscope_trace::{Field, Unit};

use crate::read::*;

/// A walk of five rows, whose time cells are these.
fn timed(heading: &str, times: impl Fn(u64) -> String) -> String {
    let rows = (0..5).map(|step| format!("{},a,{},0,2\n", times(step), step as f32 / 4.0));
    format!("{heading},bot,x,y,z\n{}", String::from_iter(rows))
}

#[test]
fn time_may_be_in_any_unit_or_a_date() {
    let clock = |step: u64| {
        format!("09:{}:{:02}.{}", 26 + (step + 8) / 10, (59 + (step + 8) / 10) % 60, (step + 8) % 10)
    };
    let tables = [
        timed("time", |step| format!("2025-03-14T{}Z", clock(step))),
        timed("Time (UTC)", |step| format!("2025-03-14 {}00", clock(step))),
        timed("datetime", |step| format!("2025/03/14 {} +02:00", clock(step))),
        timed("timestamp", |step| format!("1741944419.{step}")),
        timed("timestamp", |step| format!("1741944419{step}00")),
        timed("timestamp", |step| format!("1741944419{step}00000")),
        timed("t", |step| format!("1741944419{step}00000000")),
        timed("timestamp", |step| format!("63877541219{step}000000")),
        timed("timestamp", |step| format!("13386418019{step}000000")),
        timed("time", |step| format!("2025.03.14-09.26.59:{step}00")),
        timed("time", |step| format!("[2025.03.14-09.26.59:{step}00]")),
        timed("Time (msec)", |step| format!("{step}00")),
        timed("timeMs", |step| format!("{step}00")),
        timed("time in ms", |step| format!("{step}00")),
        timed("t/µs", |step| format!("{step}00000")),
        timed("time_ns", |step| format!("{step}00000000")),
        timed("Time [min]", |step| (step as f64 / 600.0).to_string()),
    ];
    for table in tables {
        let read = read(&table);
        let seconds = read.frames[4].time - read.frames[0].time;
        assert_eq!((read.frames.len(), read.header.tick_hz), (5, 10.0), "{table}");
        assert!((seconds - 0.4).abs() < 1e-5 && read.warnings.is_empty(), "{table}{:?}", read.warnings);
    }
}

#[test]
fn each_column_has_its_own_unit() {
    let read = read(
        "t,bot,x (m),y,z_mm,goal_x (cm),goal_y [ft],goal_z/in,vx (km/h),vy (m/s),vz_cm_s,Yaw (°),pitch_rad\n\
         0,a,1,2,3000,400,10,100,36,1,50,90,0.5\n1,a,11,3,3500,400,10,100,36,1,50,90,0.5\n",
    );
    let bot = &read.frames[0].bots[0];
    assert_near(bot.pos, [1.0, 2.0, 3.0]);
    assert_near(bot.state.goal.value().unwrap(), [4.0, 3.048, 2.54]);
    assert_near(bot.vel.value().unwrap(), [10.0, 1.0, 0.5]);
    assert_near([bot.yaw.value().unwrap(), bot.pitch.value().unwrap()], [90_f32.to_radians(), 0.5]);
}

#[test]
fn the_unit_of_x_is_the_games_whatever_the_engine() {
    let options =
        Options { axes: Axes { engine: Some(Engine::Unreal), ..Axes::default() }, ..Options::default() };
    let read = read_with(&options, "t,bot,x (ft),y,z\n0,a,10,0,0\n1,a,20,0,0\n").unwrap();
    assert_near(read.frames[0].bots[0].pos, [3.048, 0.0, 0.0]);
    assert_eq!(read.header.coordinates().unit, Unit::Feet);
}

#[test]
fn an_unknown_unit_is_refused() {
    for heading in
        ["t,bot,x (furlongs),y,z", "t (frames),bot,x,y,z", "t,bot,x,y,z/kg", "t,bot,x,y,z,yaw (turns)"]
    {
        assert!(fault(format!("{heading}\n0,a,0,0,0\n")).contains("has an unknown unit"), "{heading}");
    }
    assert!(fault("t,bot,x (m),y,z,goal_x (px)\n").contains("cannot be converted"));
}

#[test]
fn units_may_have_a_row_of_their_own() {
    for units in ["ms,,cm,cm,cm", "[ms],-,[cm],[cm],[cm]", "# (msec),name,(cm),,"] {
        let read = read(format!("time,bot,x,y,z\n{units}\n0,a,100,0,200\n100,a,125,0,200\n"));
        assert_eq!(read.samples(), [(0, "a".into(), [1.0, 0.0, 2.0]), (1, "a".into(), [1.25, 0.0, 2.0])]);
    }
}

#[test]
fn a_comment_may_be_the_header_of_cells_between_spaces() {
    let options = Options { tick_hz: Some(10.0), ..Options::default() };
    let headers = [
        "# each person by id and frame at x and y\n# PersID Frame X Y Z",
        "# id frame x y z\n% columns: id frame x/m y/m z/m\n# made today",
        "id  frame  x (m)  y (m)  z (m)",
    ];
    for header in headers {
        let read =
            read_with(&options, format!("{header}\n  1 0\t1.00  0 2\n# a b c d e\n1 1 1.25 0 2 \n")).unwrap();
        assert_eq!(
            read.samples(),
            [(0, "bot-1".into(), [1.0, 0.0, 2.0]), (1, "bot-1".into(), [1.25, 0.0, 2.0])]
        );
    }
    let titled = read("time bot x y\ntime,bot,x,y,z\n0,a,1,0,2\n1,a,2,0,2\n");
    assert_eq!(titled.samples()[1], (1, "a".into(), [2.0, 0.0, 2.0]));
}

#[test]
fn a_row_with_no_position_is_a_sample_that_was_not_taken() {
    for missing in [",,", "NaN,NaN,NaN", "NA,NA,NA"] {
        let read = read(format!("t,bot,x,y,z,hold\n0,a,1,0,2,guard\n1,a,{missing},\n2,a,2,0,2,guard\n"));
        let bot = &read.frames[1].bots[0];
        assert_eq!(
            (bot.sampled, bot.pos, &bot.state.hold),
            (false, [1.0, 0.0, 2.0], &Field::Set("guard".into()))
        );
    }
    let lost = read("t,bot,x,y,z\n0,a,1,0,2\n1,a,-nan,-nan,-nan\n");
    for read in [read(lost.export(Format::Csv)), lost] {
        assert!(read.frames[1].bots[0].sampled && read.frames[1].bots[0].pos[0].is_nan());
    }
}

#[test]
fn names_that_look_like_numbers_or_have_odd_spaces_are_kept() {
    let rows =
        ["007", "1e3", "nan", "red 1"].map(|name| format!("0,{name},0,0,0\n1,{name},0,0,0\n")).concat();
    let original = read(format!("t,bot,x,y,z\n{rows}2,red\u{a0}1,0,0,0\n"));
    for read in [read(original.export(Format::Csv)), read(original.export(Format::Lines)), original] {
        let names = Vec::from_iter(read.frames[2].bots.iter().map(|bot| &*bot.info.name));
        assert_eq!(names, ["007", "1e3", "nan", "red 1"]);
    }
}

#[test]
fn short_lived_bots_leave() {
    let mut table = "time,id,x,y,z\n".to_owned();
    for frame in 0..1000 {
        table
            .extend((0..20).map(|slot| format!("{},{},0,0,0\n", frame as f32 / 10.0, frame / 4 * 20 + slot)));
    }
    for (is_followed, most) in [(false, 100), (true, 600)] {
        let read = read_with(&Options { is_followed, ..Options::default() }, &table).unwrap();
        assert_eq!(read.samples().len(), 20_000);
        assert!(read.frames.iter().all(|frame| frame.bots.len() <= most));
    }
    let told =
        read("t,bot,x,y,z,left\n0,a,0,0,0,\n0,b,0,0,0,\n0.1,a,0,0,0,yes\n0.1,b,0,0,0,\n0.2,b,0,0,0,\n");
    assert_eq!(told.frames[2].bots.len(), 1);
    assert_eq!(read(told.export(Format::Csv)).frames[2].bots.len(), 1);
}

#[test]
fn a_clock_runs_on_past_midnight_in_any_order_of_rows() {
    for times in [["23:59:59.9", "00:00:00.0", "00:00:00.1"], ["59:59.9", "00:00.0", "00:00.1"]] {
        let rows = ["a", "b"].map(|bot| [0, 1, 2].map(|x| format!("{},{bot},{x},0,0\n", times[x])));
        for order in [[0, 1, 2, 3, 4, 5], [0, 3, 1, 4, 2, 5], [5, 2, 4, 1, 3, 0]] {
            let read = read(format!("t,bot,x,y,z\n{}", order.map(|row| &*rows.as_flattened()[row]).concat()));
            let xs = Vec::from_iter(read.samples().iter().map(|sample| sample.2[0]));
            assert_eq!((xs, read.header.tick_hz), (vec![0.0, 0.0, 1.0, 1.0, 2.0, 2.0], 10.0));
        }
    }
    let by_bot =
        ["a", "b"].map(|bot| String::from_iter((0..60).map(|minute| format!("{minute}:00,{bot},0,0,0\n"))));
    let long_match = read(format!("t,bot,x,y,z\n{}", by_bot.concat()));
    assert_eq!((long_match.frames.len(), long_match.frames[59].time), (60, 3540.0));
    assert!(fault("t,bot,x,y,z\n14 March,a,0,0,0\n").contains("ISO 8601"));
}

#[test]
fn a_vector_may_be_one_cell() {
    for cell in ["(1.5, 0.00, 2)", "(1,5, 0,00, 2,00)", "[1.5,0,2]", "<1.5 0 2>", "X=1.5 Y=0 Z=2"] {
        let read = read(format!("t;bot;Position;goal (cm)\n0;a;{cell};\n1;a;{cell};{cell}\n"));
        let bot = &read.frames[1].bots[0];
        assert_eq!((bot.pos, bot.state.goal), ([1.5, 0.0, 2.0], Field::Set([0.015, 0.0, 0.02])), "{cell}");
    }
    assert!(read("t;bot;pos\n0;a;(1, 2)\n1;a;(2, 2)\n").header.coordinates().is_flat());
    assert!(fault("t;bot;pos\n0;a;(1, 2)\n1;a;(2, 2, 3)\n").contains("not a vector of 2 numbers"));
    assert!(fault("t;bot;location\n0;a;Yard\n").contains("needs the columns x, y and z"));
}
