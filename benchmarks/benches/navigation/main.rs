//! Baking and path finding beside Recast and Detour, and the time to load a designed level.
//!
//! It measures every `.map` and `.obj` that has a `.pairs.csv` beside it, in the folders named on the
//! command line or else in `../shared/levels`. Each time is the least CPU time of several rounds.

mod detour;

use std::{
    fs,
    path::{Path as FilePath, PathBuf},
    process::ExitCode,
    time::Duration,
};

use botscope_benchmarks::{Targets, arguments, least_time, millis};
use botscope_world::{Body, Level, Method, Path, Search, Status, read_pairs, source::LevelSource};
use detour::Detour;
use glam::Vec3;

const ROUNDS: usize = 5;
const LOAD_LIMIT: Duration = Duration::from_millis(50);

struct Map {
    file: PathBuf,
    pairs: Vec<[Vec3; 2]>,
}

impl Map {
    fn all_in(folder: &FilePath) -> Vec<Self> {
        let Ok(entries) = fs::read_dir(folder) else {
            eprintln!("skipped: {} is absent", folder.display());
            return Vec::new();
        };
        let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        files.retain(|file| file.extension().is_some_and(|kind| kind == "map" || kind == "obj"));
        files.retain(|file| file.with_extension("pairs.csv").exists());
        files.sort();
        files
            .into_iter()
            .map(|file| Self { pairs: read_pairs(&file.with_extension("pairs.csv")).unwrap(), file })
            .collect()
    }

    fn is_grid(&self) -> bool {
        self.file.extension().is_some_and(|kind| kind == "map")
    }
}

#[derive(Clone)]
struct Answer {
    time: Duration,
    length: f32,
    complete: bool,
}

struct Outcome {
    bake: Duration,
    /// Rooms or polygons.
    pieces: usize,
    answers: Vec<Answer>,
}

impl Outcome {
    fn median(&self) -> Duration {
        let mut times: Vec<_> = self.answers.iter().map(|answer| answer.time).collect();
        times.sort();
        times[times.len() / 2]
    }

    fn solved(&self) -> usize {
        self.answers.iter().filter(|answer| answer.complete).count()
    }

    /// The mean ratio, over the pairs that both solved.
    fn length_against(&self, other: &Self) -> f32 {
        let both = self
            .answers
            .iter()
            .zip(&other.answers)
            .filter(|(a, b)| a.complete && b.complete && b.length > 0.0);
        let ratios: Vec<_> = both.map(|(a, b)| a.length / b.length).collect();
        ratios.iter().sum::<f32>() / ratios.len() as f32
    }
}

/// The bake includes reading the file, placing objectives and finding routes and cover. A query
/// includes finding the two rooms.
fn run_botscope(map: &Map) -> (Level, Outcome) {
    let body = if map.is_grid() { Body { radius: 0.0, ..Body::default() } } else { Body::default() };
    let open = || Level::open_for(&map.file, &body).unwrap();
    let (level, bake, clock) = (open(), least_time(ROUNDS, open), least_time(1000, || ()));

    let (mut search, mut path) = (Search::default(), Path::default());
    let mut answers = vec![Answer { time: Duration::MAX, length: 0.0, complete: false }; map.pairs.len()];
    // Whole rounds, not one query over and over, which the processor would learn by heart.
    for _ in 0..ROUNDS {
        for (&[start, goal], answer) in map.pairs.iter().zip(&mut answers) {
            let time = least_time(1, || search.find(level.navmesh(), Method::Rooms, start, goal, &mut path));
            let time = answer.time.min(time.saturating_sub(clock));
            *answer = Answer { time, length: path.length(), complete: path.status == Status::Complete };
        }
    }
    let pieces = level.navmesh().rooms().len();
    (level, Outcome { bake, pieces, answers })
}

fn compare(maps: &[Map], targets: &mut Targets) {
    let detour = Detour::compile();
    println!("Each cell is Botscope / Recast and Detour.\n");
    println!(
        "| Map | Rooms / polygons | Bake, ms | Median query, µs | Pairs solved | Length against Detour's |"
    );
    println!("|---|---|---|---|---|---|");
    for map in maps {
        let (level, ours) = run_botscope(map);
        let theirs = detour.run(map, &level);
        let both = |cell: fn(&Outcome) -> String| format!("{} / {}", cell(&ours), cell(&theirs));
        println!(
            "| {} | {} | {} | {} | {} of {} | {:.3} |",
            level.name(),
            both(|outcome| outcome.pieces.to_string()),
            both(|outcome| format!("{:.2}", millis(outcome.bake))),
            both(|outcome| format!("{:.2}", 1e3 * millis(outcome.median()))),
            both(|outcome| outcome.solved().to_string()),
            map.pairs.len(),
            ours.length_against(&theirs),
        );
        targets.check(ours.bake < theirs.bake, format!("baking {} faster than Recast", level.name()));
        targets
            .check(ours.median() < theirs.median(), format!("searching {} faster than Detour", level.name()));
    }
}

fn load_designed(targets: &mut Targets) {
    let folder = tempfile::tempdir().unwrap();
    println!(
        "\n| Level | Terrain cells | Rooms | Doorways | Bake, ms | File, kB | Load, ms |\n|---|---|---|---|---|---|---|"
    );
    for name in LevelSource::designed_names() {
        let (level, file) = (Level::open(name).unwrap(), folder.path().join(name));
        let kilobytes = level.save(&file).unwrap().div_ceil(1000);
        let bake = least_time(ROUNDS, || Level::open(name).unwrap());
        // The first ray builds an index, which play needs too.
        let load = least_time(ROUNDS, || Level::open(&file).unwrap().sees(Vec3::Y, Vec3::ONE));
        let (cells, navmesh) = (level.grid().terrain_cells(), level.navmesh());
        let (rooms, doorways) = (navmesh.rooms().len(), navmesh.doorways().len());
        println!(
            "| {name} | {cells} | {rooms} | {doorways} | {:.0} | {kilobytes} | {:.1} |",
            millis(bake),
            millis(load)
        );
        targets.check(load <= LOAD_LIMIT, format!("loading {name} in {LOAD_LIMIT:?}"));
    }
}

fn main() -> ExitCode {
    let mut folders: Vec<_> = arguments().into_iter().map(PathBuf::from).collect();
    if folders.is_empty() {
        let outside = FilePath::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/levels");
        folders = vec![outside.join("grids"), outside.join("meshes")];
    }
    let maps: Vec<_> = folders.iter().flat_map(|folder| Map::all_in(folder)).collect();
    let mut targets = Targets::default();
    compare(&maps, &mut targets);
    load_designed(&mut targets);
    targets.verdict()
}
