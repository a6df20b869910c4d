//! The replay server on loopback: live uploads beside queries on a large database, and its memory.
//!
//! `cargo bench --bench server -- N` takes in N live matches in place of 500, and leaves out memory. The database is made
//! once, and kept in `target/tmp/server`.

mod live;
mod memory;
mod queries;
mod serving;
mod stock;

use std::{
    path::Path,
    process::ExitCode,
    thread,
    time::{Duration, Instant},
};

use botscope_benchmarks::{Targets, arguments, millis};
use serving::Serving;

const LIVE: usize = 500;
const SECONDS: f64 = 60.0;
const QUERY_TARGET: Duration = Duration::from_millis(50);
/// A block holds a second, and a live session must be no more than two behind.
const LAG_TARGET: Duration = Duration::from_secs(1);

fn main() -> ExitCode {
    let arguments = arguments();
    let live = match &Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["serve", data] => return serving::serve(Path::new(data)),
        [live] => live.parse().expect("the number of live matches"),
        _ => LIVE,
    };
    let mut targets = Targets::default();
    under_load(live, &mut targets);
    if arguments.is_empty() {
        memory::measure(&mut targets);
    }
    targets.verdict()
}

fn under_load(live: usize, targets: &mut Targets) {
    let data = Path::new(env!("CARGO_TARGET_TMPDIR")).join("server");
    let matches = stock::fill(&data);
    let (server, scratch) = (Serving::start(&data), tempfile::tempdir().unwrap());
    let games = live::prepare(&server.client, &matches, live, scratch.path());

    let (started, cpu_before) = (Instant::now(), server.cpu_seconds());
    let (lags, answers) = thread::scope(|scope| {
        let playing =
            Vec::from_iter(games.iter().map(|game| scope.spawn(|| game.play(&server.client, started))));
        let answers = queries::ask(&server.client, &matches, started + Duration::from_secs_f64(SECONDS));
        (Vec::from_iter(playing.into_iter().flat_map(|thread| thread.join().unwrap())), answers)
    });
    let cores = (server.cpu_seconds() - cpu_before) / started.elapsed().as_secs_f64();
    println!(
        "\n{live} live matches for {SECONDS} s: the server used {cores:.2} cores and {:.0} MB",
        server.peak_megabytes()
    );

    println!("{:<28}{:>8}{:>10}{:>10}{:>10}", "", "count", "median", "p99", "longest");
    let [_, _, longest] = row("block written to stored", lags);
    targets.check(longest < LAG_TARGET, "every block is stored within a second");
    for (name, times) in answers {
        let [_, p99, _] = row(name, times);
        targets.check(p99 < QUERY_TARGET, format!("{name} under {QUERY_TARGET:?} at p99"));
    }
    games.iter().for_each(|game| game.check_and_delete(&server.client));
}

/// Prints and returns the median, the 99th percentile and the longest.
fn row(name: &str, mut times: Vec<Duration>) -> [Duration; 3] {
    times.sort();
    let figures = [0.5, 0.99, 1.0].map(|share| times[(times.len() as f64 * share).ceil() as usize - 1]);
    let cells = figures.map(|time| format!("{:>7.1} ms", millis(time)));
    println!("{name:<28}{:>8}{}", times.len(), cells.concat());
    figures
}
