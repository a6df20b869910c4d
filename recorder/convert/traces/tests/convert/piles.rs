//! Lines that are each within the limits, and add up.

use std::io::{Cursor, Read, Write};

use botscope_convert::{Format, Import, Options};
use parquet::file::reader::{FileReader, SerializedFileReader};
use serde_json::json;

use crate::read::{fault, lines, read};

/// Why an import fails that would otherwise never end.
fn fault_of_endless(first: &str, line: impl Fn(usize) -> String + Send) -> String {
    struct Endless<F>(Cursor<String>, usize, F);
    impl<F: Fn(usize) -> String> Read for Endless<F> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            if self.0.position() == self.0.get_ref().len() as u64 {
                assert!(self.1 < 50, "it should have been refused by now");
                (self.0, self.1) = (Cursor::new(self.2(self.1) + "\n"), self.1 + 1);
            }
            self.0.read(buffer)
        }
    }
    let input = Endless(Cursor::new(format!("{first}\n")), 0, line);
    let options = Options { is_followed: true, tick_hz: Some(10.0), ..Options::default() };
    Import::open("trace", input, &options)
        .map_or_else(Some, |mut it| it.find_map(Result::err))
        .unwrap()
        .to_string()
}

const HEADER: &str = r#"{"botscope": 1, "tick_hz": 10}"#;

#[test]
fn blackboards_that_pile_up_are_refused() {
    let objects = r#"{"a":0},"#.repeat(400_000);
    let fault = fault_of_endless(HEADER, |at| {
        format!(r#"{{"frame":{at},"bots":[{{"id":{at},"pos":[0,0,0],"blackboard":{{"a":[{objects}0]}}}}]}}"#)
    });
    assert_eq!(
        fault,
        "trace line 6: what holds from earlier frames would take more memory than the limit of 1024 MiB"
    );
}

#[test]
fn ids_that_pile_up_are_refused() {
    let id = "x".repeat(15 << 20);
    let fault = fault_of_endless(HEADER, |at| {
        format!(r#"{{"frame":{at},"props":[{{"id":"{at}{id}","left":true}}]}}"#)
    });
    assert_eq!(fault, "trace line 10: its ids together are over the limit of 128 MiB");
}

#[test]
fn rows_and_quotes_that_pile_up_are_refused() {
    let (start, cell) = ("frame,bot,x,y,z,hold\n0,0,0,0,0,a\n1,0,0,0,0,a", "x".repeat(15 << 20));
    let fault = fault_of_endless(start, |at| format!("2,{at},0,0,0,{cell}"));
    assert_eq!(fault, "trace line 8: its frame's rows are over the limit of 64 MiB");
    let fault = fault_of_endless(&format!("{start}\n2,0,0,0,0,\""), |_| cell.clone());
    assert_eq!(fault, "trace line 4: a quote is not closed within the limit of 16 MiB");
}

#[test]
fn a_long_name_in_every_row_makes_parquet_groups_short() {
    let header = json!({"bots": [{"id": 1, "name": "x".repeat(1 << 20)}]});
    let trace = lines(header, vec![json!({"bots": [{"id": 1, "pos": [0, 0, 0]}]}); 70]);
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&read(trace).export(Format::Parquet)).unwrap();
    let reader = SerializedFileReader::new(file).unwrap();
    assert_eq!(Vec::from_iter(reader.metadata().row_groups().iter().map(|group| group.num_rows())), [64, 6]);
}

#[test]
fn walls_tiles_and_polygons_that_raise_too_many_triangles_are_refused() {
    let flat = |field: &str, value| lines(json!({"flat": true, "units_per_metre": 1, field: value}), []);
    let over = "brings the level's walls over the limit of 6000000 triangles";
    let zigzag = [0, 0, 1, 1].repeat(300_001);
    assert_eq!(
        fault(flat("walls", json!([{"points": zigzag, "solid": false}]))),
        format!("trace line 1: wall 0 {over}")
    );
    assert_eq!(
        fault(flat("tiles", json!({"rows": vec!["#.".repeat(1000); 601]}))),
        format!("trace line 1: row 600 of \"tiles\" {over}")
    );
    assert_eq!(
        fault(flat("props", json!([{"id": 1, "shape": {"polygon": zigzag}}]))),
        "trace line 1: its props' polygons have more than the limit of 500000 corners"
    );
}
