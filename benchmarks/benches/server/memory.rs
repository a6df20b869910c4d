//! A fresh server's peak memory after one recording, each file of which comes in a single request.

use std::{
    fs::File,
    io::{self, Read},
};

use botscope_benchmarks::{Targets, record_match};
use botscope_trace::{Reader, TRACE_FILE};
use ureq::SendBody;

use crate::serving::Serving;

/// The server stores video without looking into it, so any bytes serve.
const VIDEO_BYTES_PER_MINUTE: u64 = 10_000_000;

pub fn measure(targets: &mut Targets) {
    println!(
        "\n{:<10}{:>10}{:>10}{:>14}{:>22}",
        "upload", "trace", "video", "peak memory", "trace's CPU time"
    );
    let [short, long] = [6, 60].map(peak_megabytes);
    targets.check(long < 1.25 * short, "ten times the upload takes under a quarter more memory");
}

fn peak_megabytes(minutes: u64) -> f64 {
    let scratch = tempfile::tempdir().unwrap();
    let recording = scratch.path().join("match");
    record_match(&recording, minutes as f64 * 60.0);
    let server = Serving::start(&scratch.path().join("data"));
    let session = server.client.session(&Reader::open(&recording).unwrap().header().id).unwrap();
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let put = |name| agent.put(format!("{}/files/{name}", session.url()));

    put(TRACE_FILE).send(File::open(recording.join(TRACE_FILE)).unwrap()).unwrap();
    let cpu_seconds = server.cpu_seconds();
    put("attached.video")
        .send(SendBody::from_reader(&mut io::repeat(1).take(minutes * VIDEO_BYTES_PER_MINUTE)))
        .unwrap();
    let (stored, peak) = (session.get().unwrap(), server.peak_megabytes());
    assert!(stored.summary.complete);
    let [trace, video] = [stored.trace_bytes, stored.video_bytes].map(|bytes| bytes as f64 / 1e6);
    println!("{minutes:>2} min    {trace:>7.1} MB{video:>7.0} MB{peak:>11.0} MB{cpu_seconds:>20.1} s");
    peak
}
