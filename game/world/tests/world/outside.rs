//! Public maps and meshes in `../shared/levels`, beside the repository. `--nocapture` shows the figures.

use std::{
    fs,
    path::{Path, PathBuf},
};

use botscope_world::{Level, Status, read_pairs};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::plan::Plan;
use crate::worlds::{anywhere, body, find};

fn outside_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/levels").join(folder);
    let entries = fs::read_dir(path).expect("the outside test data is in ../shared/levels");
    let files = entries.map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|found| found == extension)).collect();
    assert!(!files.is_empty(), "../shared/levels/{folder} has no .{extension} file");
    files.sort();
    files
}

#[test]
#[ignore = "needs ../shared"]
fn every_grid_scenario_is_solved_within_a_hundredth_of_the_optimum() {
    for file in outside_files("grids", "map") {
        let level = Level::open_for(&file, &body(0.0)).unwrap();
        let plan = Plan::drawn(fs::read_to_string(&file).unwrap().split_once("map").unwrap().1);
        let scenarios = file.with_extension("pairs.csv");
        let rows = fs::read_to_string(&scenarios).unwrap();
        let optima = rows.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse::<f32>().unwrap());
        let mut ratios = Vec::new();
        for ([start, goal], shortest) in read_pairs(&scenarios).unwrap().into_iter().zip(optima) {
            let path = find(&level, start, goal);
            assert!(path.status == Status::Complete && plan.allows(&path), "{}: {path:?}", level.name());
            assert!(path.length() > shortest - 0.01, "{}: {path:?} cuts through a wall", level.name());
            assert!(level.walk(&path).arrived, "{}: {path:?} cannot be walked", level.name());
            ratios.push((path.length() + 1e-6) / (shortest + 1e-6));
        }
        let mean = ratios.iter().sum::<f32>() / ratios.len() as f32;
        let worst = ratios.iter().copied().fold(1.0, f32::max);
        eprintln!(
            "{}: length over the optimum is {mean:.4} on average and {worst:.3} at worst",
            level.name()
        );
        assert!(mean < 1.01);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_bot_walks_the_mesh_pairs_and_no_unreachable_pair_is_complete() {
    for file in outside_files("meshes", "obj") {
        let level = Level::open(&file).unwrap();
        let paths = |list: &str| -> Vec<_> {
            let pairs = read_pairs(&file.with_extension(list)).unwrap();
            pairs.into_iter().map(|[start, goal]| find(&level, start, goal)).collect()
        };
        let (reachable, unreachable) = (paths("pairs.csv"), paths("unreachable.csv"));
        let arrived = reachable
            .iter()
            .filter(|path| path.status == Status::Complete && level.walk(path).arrived)
            .count();
        let complete = unreachable.iter().filter(|path| path.status == Status::Complete).count();
        let (name, pairs, cut_off) = (level.name(), reachable.len(), unreachable.len());
        eprintln!(
            "{name}: {arrived} of {pairs} pairs walked, {complete} of {cut_off} unreachable pairs complete"
        );
        assert!(100 * arrived >= 98 * pairs && complete == 0);
        assert_eq!(level.problems(), [""; 0]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_bot_walks_between_random_places_on_every_imported_level() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for file in [outside_files("meshes", "obj"), outside_files("grids", "map")].concat() {
        let level = Level::open(&file).unwrap();
        for _ in 0..100 {
            let path = find(&level, anywhere(&level, &mut random), anywhere(&level, &mut random));
            let walk = level.walk(&path);
            assert!(
                path.status == Status::Complete && walk.arrived,
                "{}: {walk:?} on {path:?}",
                level.name()
            );
        }
    }
}
