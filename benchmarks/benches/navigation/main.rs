//! Baking and path finding beside Recast and Detour, and the time to load a designed level.
//!
//! It measures every `.map` and `.obj` that has a `.pairs.csv` beside it, in the folders named on the
//! command line or else in `../shared/levels`. Each time is the least CPU time of several rounds.

mod detour;
mod outcome;

use std::{
    fs,
    path::{Path as FilePath, PathBuf},
    process::ExitCode,
    time::Duration,
};

use botscope_benchmarks::{Targets, arguments, least_time, millis};
use botscope_world::{Body, Level, Method, Path, Search, read_pairs, source::LevelSource};
use detour::{DEFAULT_ERROR, Detour, FINE_ERROR};
use glam::Vec3;
use outcome::{Answer, Outcome};

const ROUNDS: usize = 5;
const LOAD_LIMIT: Duration = Duration::from_millis(50);
/// The share of Detour's time that a query on a grid may take.
const GRID_TIME_LIMIT: f64 = 0.7;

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

/// The bake includes reading the file, placing objectives and finding routes and cover. A query
/// includes finding the two rooms.
fn run_botscope(map: &Map) -> (Level, Outcome) {
    let body = if map.is_grid() { Body { radius: 0.0, ..Body::default() } } else { Body::default() };
    let open = || Level::open_for(&map.file, &body).unwrap();
    let (level, bake, clock) = (open(), least_time(ROUNDS, open), least_time(1000, || ()));

    let (mut search, mut path) = (Search::default(), Path::default());
    let mut answers = vec![Answer { time: Duration::MAX, path: Path::default() }; map.pairs.len()];
    // Whole rounds, not one query over and over, which the processor would learn by heart.
    for _ in 0..ROUNDS {
        for (&[start, goal], answer) in map.pairs.iter().zip(&mut answers) {
            let time = least_time(1, || search.find(level.navmesh(), Method::Rooms, start, goal, &mut path));
            answer.time = answer.time.min(time.saturating_sub(clock));
            answer.path.copy_from(&path);
        }
    }
    let pieces = level.navmesh().rooms().len();
    (level, Outcome { bake, pieces, answers })
}

/// A row for one side, with Botscope's time and length against that side's.
fn print_row(level: &Level, side: &str, outcome: &Outcome, ours: &Outcome) {
    println!(
        "| {} | {side} | {} | {:.1} | {:.2} | {:.2} | {:.4} | {} | {} |",
        level.name(),
        outcome.pieces,
        millis(outcome.bake),
        1e3 * millis(outcome.median()),
        ours.time_against(outcome),
        ours.length_against(outcome),
        outcome.solved(),
        outcome.walked(level),
    );
}

fn compare(map: &Map, detour: &Detour, targets: &mut Targets) {
    let (level, ours) = run_botscope(map);
    let name = level.name();
    print_row(&level, "Botscope", &ours, &ours);
    targets.check(ours.walked(&level) == map.pairs.len(), format!("walking every path on {name}"));
    for contour_error in [FINE_ERROR, DEFAULT_ERROR] {
        let peer = format!("Detour {contour_error}");
        let theirs = match detour.run(map, &level, contour_error) {
            Ok(theirs) => theirs,
            Err(cause) => {
                eprintln!("skipped: {peer} on {name}: {cause}");
                continue;
            }
        };
        print_row(&level, &peer, &theirs, &ours);
        let share = if map.is_grid() { GRID_TIME_LIMIT } else { 1.0 };
        targets.check(
            ours.time_against(&theirs) < share,
            format!("searching {name} in {share} of {peer}'s time"),
        );
        if contour_error == FINE_ERROR {
            targets.check(ours.bake < theirs.bake, format!("baking {name} faster than {peer}"));
        }
        if !map.is_grid() {
            targets.check(
                ours.length_against(&theirs) <= 1.0,
                format!("paths on {name} no longer than {peer}'s"),
            );
        }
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
    let detour = Detour::compile();
    println!(
        "| Map | Side | Rooms or polygons | Bake, ms | Median query, µs | Our time | Our length | Solved | Walked |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for map in &maps {
        compare(map, &detour, &mut targets);
    }
    load_designed(&mut targets);
    targets.verdict()
}
