//! Recording, opening, seeking in, diagnosing and searching six minutes and an hour of twelve bots.
//!
//! Each job runs in a process of its own, whose peak memory is then that job's.

use std::{path::Path, process::ExitCode};

use botscope_benchmarks::{Targets, arguments, in_child, least_time, millis, peak_megabytes, record_match};
use botscope_diagnose::{Settings, diagnose};
use botscope_find::find;
use botscope_trace::Reader;
use rand::{RngExt, SeedableRng};

const SEEKS: usize = 1000;

/// It reads a name, a blackboard entry, and the two fields that take working out.
const CONDITION: &str = "behaviour == 'Chase' && blackboard.ammo < 5 || speed < 0.1 && distance_to_go > 2";

/// An hour may take this much more memory than six minutes, and still count as flat.
const FLAT: f64 = 1.25;

/// The time to open, and the median, 99th percentile and longest time to get a frame at random.
fn seek(folder: &Path) -> Vec<f64> {
    let open = least_time(1, || Reader::open(folder).unwrap());
    let (reader, mut dice) = (Reader::open(folder).unwrap(), rand_chacha::ChaCha8Rng::seed_from_u64(1));
    let numbers = 0..reader.extent().unwrap().frames;
    let numbers: Vec<_> = (0..SEEKS).map(|_| dice.random_range(numbers.clone())).collect();
    // Whole rounds, so that no frame is still cached from the round before.
    let round = || {
        numbers.iter().map(|&number| {
            least_time(1, || assert_eq!(reader.frame(number).unwrap().unwrap().number.0, number))
        })
    };
    let first: Vec<_> = round().collect();
    let mut times: Vec<_> = first.into_iter().zip(round()).map(|(a, b)| a.min(b)).collect();
    times.sort();
    [open, times[SEEKS / 2], times[SEEKS * 99 / 100], times[SEEKS - 1]].map(millis).into()
}

fn job(name: &str, folder: &Path, seconds: f64) -> Vec<f64> {
    let read_and_diagnose = || diagnose(&Reader::open(folder).unwrap(), &Settings::default()).unwrap();
    match name {
        "record" => {
            record_match(folder, seconds);
            Vec::new()
        }
        "seek" => seek(folder),
        "find" => {
            let condition = CONDITION.parse().unwrap();
            let search = || find(&Reader::open(folder).unwrap(), &condition, 1.0, &mut |_| true).unwrap();
            vec![least_time(3, search).as_secs_f64()]
        }
        _ => {
            let read = || Reader::open(folder).unwrap().frames(..).for_each(|frame| drop(frame.unwrap()));
            // In turns, so that a busy spell of the machine slows both.
            let rounds = [(); 3].map(|()| [least_time(1, read), least_time(1, read_and_diagnose)]);
            let [read, diagnosed] =
                [0, 1].map(|job| rounds.map(|round| round[job]).iter().min().unwrap().as_secs_f64());
            vec![read, diagnosed, diagnosed / read]
        }
    }
}

fn main() -> ExitCode {
    if let [name, folder, seconds] = &arguments()[..] {
        job(name, folder.as_ref(), seconds.parse().unwrap()).iter().for_each(|figure| println!("{figure}"));
        println!("{}", peak_megabytes());
        return ExitCode::SUCCESS;
    }
    let [short, long] = ["360", "3600"].map(|seconds| {
        let folder = tempfile::tempdir().unwrap();
        ["record", "seek", "diagnose", "find"]
            .map(|name| in_child(&[name, folder.path().to_str().unwrap(), seconds]))
            .concat()
    });
    let rows = [
        ("Peak memory of game and recorder, MB", FLAT * short[0]),
        ("Open, ms", 200.0),
        ("A frame at random, median, ms", 2.0),
        ("The same, 99th percentile", 2.0),
        ("The same, longest", 2.0),
        ("Peak memory of seeking, MB", FLAT * short[5]),
        ("Only read, s", 2.0),
        ("Read and diagnose, s", 3.0),
        ("That against only reading", 1.5),
        ("Peak memory of diagnosing, MB", FLAT * short[9]),
        ("Read and find, s", 2.0),
        ("Peak memory of finding, MB", FLAT * short[11]),
    ];
    let mut targets = Targets::default();
    println!("| | Six minutes | An hour |\n|---|---|---|");
    for (((name, limit), short), long) in rows.into_iter().zip(short).zip(long) {
        println!("| {name} | {short:.2} | {long:.2} |");
        targets.check(long <= limit, format_args!("{name}: at most {limit:.2}"));
    }
    targets.verdict()
}
