//! Each job at two sizes, one ten times the other. Name words after `--` to run only the rows that have them.
//!
//! Each runs in a process of its own, whose peak memory is then that job's. The time is that of all threads,
//! and leaves out starting the process, which would flatter the ratio.

mod inputs;
mod jobs;

use std::{path::Path, process::ExitCode, time::Duration};

use botscope_benchmarks::{Targets, arguments, in_child, least_process_time, lines::Crowd, peak_megabytes};
use botscope_diagnose::{Incident, Overview, Run, Settings, compare, diagnose};
use botscope_trace::Reader;

const MOST_TIMES: f64 = 12.0;
const ROUNDS: usize = 2;
const SECONDS: usize = 15;

/// Its name, the smaller size, the file's extension, what writes that, and the jobs.
type Workload = (&'static str, usize, &'static str, fn(&Path, usize), &'static [&'static str]);

const EVERY_DOOR: &[&str] = &["import", "why", "server"];
const WORKLOADS: [Workload; 7] = [
    ("healthy bots", 400, "jsonl", |file, bots| Crowd::Healthy.write(file, bots, SECONDS), EVERY_DOOR),
    ("bots in one jam", 400, "jsonl", |file, bots| Crowd::OneJam.write(file, bots, SECONDS), EVERY_DOOR),
    (
        "bots in queues of 25",
        100,
        "jsonl",
        |file, bots| Crowd::Queues(25).write(file, bots, SECONDS),
        EVERY_DOOR,
    ),
    ("bots at walls, 750 triangles each", 40, "jsonl", inputs::at_walls, &["why"]),
    ("short-lived bots in CSV", 400, "csv", inputs::short_lived, &["import"]),
    ("objective names", 500, "jsonl", inputs::objectives, &["import"]),
    ("scattered incidents a side", 1000, "none", |_, _| (), &["compare"]),
];

/// Its time, and how many incidents it met.
fn job(name: &str, file: &Path, size: usize) -> (Duration, usize) {
    let (scratch, mut incidents) = (|| tempfile::tempdir().unwrap(), 0);
    let time = match name {
        "import" => least_process_time(ROUNDS, || jobs::import(file, scratch().path())),
        "server" => (0..ROUNDS).map(|_| jobs::serve(file)).min().unwrap(),
        "why" => least_process_time(ROUNDS, || {
            let report =
                diagnose(&Reader::open(file.with_file_name("recording")).unwrap(), &Settings::default())
                    .unwrap();
            incidents = report.incidents.len();
            Overview::new(&report.incidents, Some(&report.coverage))
        }),
        _ => {
            let (before, after) = ([scattered(size, 0)], [scattered(size, size / 2)]);
            least_process_time(ROUNDS, || incidents = compare(&before, &after).len())
        }
    };
    (time, incidents)
}

/// A run with an incident at each of some places, 20 m apart.
fn scattered(count: usize, first: usize) -> Run {
    let incident = |place: usize| Incident {
        id: format!("{place}-0"),
        bot: format!("unit-{place}"),
        bot_id: (place as i64).into(),
        cause: "snagged".into(),
        position: [(place % 100) as f32 * 20.0, 0.0, (place / 100) as f32 * 20.0],
        seconds_lost: 5.0,
        ..Incident::default()
    };
    Run { bot_seconds: 1e5, incidents: (first..first + count).map(incident).collect(), ..Run::default() }
}

fn main() -> ExitCode {
    let words = arguments();
    if let [marker, name, file, size] = &words[..]
        && marker == "job"
    {
        let (time, incidents) = job(name, file.as_ref(), size.parse().unwrap());
        println!("{} {} {incidents}", time.as_secs_f64(), peak_megabytes());
        return ExitCode::SUCCESS;
    }
    let mut targets = Targets::default();
    println!(
        "| Job | Size | Incidents | CPU, s | Times | Peak memory, MB | Times |\n|---|---|---|---|---|---|---|"
    );
    for (name, size, extension, write, jobs) in WORKLOADS {
        let is_named = |job: &&&str| words.iter().all(|word| name.contains(word) || job.contains(word));
        let jobs = Vec::from_iter(jobs.iter().filter(is_named).copied());
        if jobs.is_empty() {
            continue;
        }
        let [small, large] = [size, 10 * size].map(|size| {
            let scratch = tempfile::tempdir().unwrap();
            let file = scratch.path().join("trace").with_extension(extension);
            write(&file, size);
            if jobs.contains(&"why") {
                jobs::import(&file, &file.with_file_name("recording"));
            }
            Vec::from_iter(
                jobs.iter().map(|job| in_child(&["job", job, file.to_str().unwrap(), &size.to_string()])),
            )
        });
        for ((job, small), large) in jobs.iter().zip(small).zip(large) {
            let [time, memory] = [0, 1].map(|figure| large[figure] / small[figure]);
            println!(
                "| {job} | {size} and {} {name} | {}, {} | {:.3}, {:.3} | {time:.1} | {:.0}, {:.0} | {memory:.1} |",
                10 * size,
                small[2],
                large[2],
                small[0],
                large[0],
                small[1],
                large[1]
            );
            targets.check(
                time.max(memory) <= MOST_TIMES,
                format_args!("{job}, {name}: at most {MOST_TIMES} times"),
            );
        }
    }
    targets.verdict()
}
