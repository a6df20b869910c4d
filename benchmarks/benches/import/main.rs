//! Importing trace lines, beside parsing each line into a `serde_json::Value` and dropping that.
//!
//! Name more files of trace lines after `--`. Each job runs in a process of its own.

#[path = "../scaling/jobs.rs"]
#[expect(dead_code, reason = "only the import is wanted")]
mod jobs;

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, BufWriter},
    path::Path,
    process::ExitCode,
};

use botscope_benchmarks::{
    Targets, arguments, in_child, least_process_time, lines::Crowd, peak_megabytes, record_match,
};
use botscope_convert::{Format, Import, Options, export};
use botscope_trace::Reader;
use serde_json::Value;

const ROUNDS: usize = 3;

fn export_match(file: &Path, seconds: f64) {
    let folder = tempfile::tempdir().unwrap();
    record_match(folder.path(), seconds);
    let reader = Reader::open(&folder).unwrap();
    export(
        reader.header(),
        &mut reader.frames(..),
        Format::Lines,
        BufWriter::new(File::create(file).unwrap()),
    )
    .unwrap();
}

/// The seconds of the import, its peak memory, the seconds of its reading alone, and those of the peer.
fn measure(file: &Path) -> [f64; 4] {
    let import = least_process_time(ROUNDS, || jobs::import(file, tempfile::tempdir().unwrap().path()));
    let (memory, open) = (peak_megabytes(), || File::open(file).unwrap());
    let read = least_process_time(ROUNDS, || {
        Import::open("trace", open(), &Options::default()).unwrap().for_each(|frame| drop(frame.unwrap()));
    });
    let peer = least_process_time(ROUNDS, || {
        BufReader::new(open())
            .lines()
            .for_each(|line| drop(serde_json::from_str::<Value>(&line.unwrap()).unwrap()));
    });
    [import.as_secs_f64(), memory, read.as_secs_f64(), peer.as_secs_f64()]
}

fn main() -> ExitCode {
    let named = arguments();
    if let [marker, file] = &named[..]
        && marker == "measure"
    {
        measure(file.as_ref()).iter().for_each(|figure| println!("{figure}"));
        return ExitCode::SUCCESS;
    }
    let mut targets = Targets::default();
    println!(
        "| File | MB | Import, s | Of that, reading | `Value`, s | Ratio | Peak memory, MB |\n|---|---|---|---|---|---|---|"
    );
    let mut row = |name: &str, file: &Path| {
        let [import, memory, read, peer] = in_child(&["measure", file.to_str().unwrap()])[..] else {
            panic!("no figures")
        };
        let (size, ratio) = (fs::metadata(file).unwrap().len() as f64 / 1e6, import / peer);
        println!("| {name} | {size:.0} | {import:.2} | {read:.2} | {peer:.2} | {ratio:.2} | {memory:.0} |");
        targets.check(ratio < 0.5, format_args!("{name}: under half the time of `Value`"));
        memory
    };
    let scratch = tempfile::tempdir().unwrap();
    let file = scratch.path().join("trace.jsonl");
    let [short, long] = [3, 30].map(|minutes| {
        export_match(&file, f64::from(minutes) * 60.0);
        row(&format!("{minutes} minutes of a real match"), &file)
    });
    for (name, crowd) in [("walking", Crowd::Healthy), ("in queues", Crowd::Queues(25))] {
        crowd.write(&file, 400, 60);
        row(&format!("A minute of 400 bots {name}"), &file);
    }
    named.iter().for_each(|file| _ = row(file, file.as_ref()));
    targets.check(long <= 1.25 * short, "ten times the trace takes under a quarter more memory");
    targets.verdict()
}
