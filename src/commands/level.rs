use std::{
    fs,
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
    time::Instant,
};

use anyhow::ensure;
use botscope_editor::Launch;
use botscope_store::Location;
use botscope_world::{Body, Level, Method, Path, Search, Status, read_pairs};
use glam::Vec3;
use serde::Serialize;

use crate::{open, progress, words::count};

/// Bake a level, find paths through one, or edit one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  botscope level bake dungeon.obj -o dungeon.level")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Bake(Bake),
    Paths(Paths),
    Edit(Edit),
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.action {
        Action::Bake(bake) => bake.run()?,
        Action::Paths(paths) => paths.run()?,
        Action::Edit(edit) => edit.run()?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Find a level's floors, navmesh, routes and cover, and save them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  botscope level bake dungeon.obj -o dungeon.level")]
struct Bake {
    /// A level source (.toml), an .obj, .gltf or .glb mesh, a Moving AI .map, or a built-in level's name
    file: PathBuf,
    /// Where to write the baked level
    #[arg(short, long, value_name = "LEVEL")]
    out: PathBuf,
    /// The bot's radius in metres; 0 is a point
    #[arg(long, value_name = "R", default_value_t = Body::default().radius, allow_negative_numbers = true)]
    radius: f32,
}

impl Bake {
    fn run(self) -> anyhow::Result<()> {
        let (file, out) = (self.file.display(), self.out.display());
        ensure!(
            !Level::is_baked(&self.file),
            "{file} is already baked; name the file that it was baked from"
        );
        let holds_something = fs::metadata(&self.out).is_ok_and(|found| found.is_file() && found.len() > 0);
        ensure!(
            !holds_something || Level::is_baked(&self.out),
            "{out} exists and is not a baked level, so it is left as it is; choose another name"
        );
        let started = Instant::now();
        say!("baking {file}");
        let level = Level::open_for(&self.file, &Body { radius: self.radius, ..Body::default() })?;
        let milliseconds = started.elapsed().as_millis();
        let kilobytes = level.save(&self.out)?.div_ceil(1000);
        for problem in level.problems() {
            open::warn(problem.to_string());
        }
        let (navmesh, places) = (level.navmesh(), level.locations());
        let mut stdout = io::stdout().lock();
        writeln!(stdout, "baked {} in {milliseconds} ms to {out} ({kilobytes} kB)", level.name())?;
        writeln!(
            stdout,
            "{} cells of {} m, {}, {}",
            navmesh.cell_count(),
            level.grid().cell_size(),
            count(navmesh.rooms().len(), "room"),
            count(navmesh.doorways().len(), "doorway")
        )?;
        writeln!(
            stdout,
            "{}, {}, {}",
            count(places.points.len(), "domination point"),
            count(places.resupply.len(), "resupply point"),
            count(level.cover().len(), "cover spot")
        )?;
        Ok(())
    }
}

/// Find a path for each start and goal in a CSV file, and print it as a line of JSON
#[derive(clap::Args)]
#[command(after_help = "Example:\n  botscope level paths dungeon.level --pairs pairs.csv --walk")]
struct Paths {
    /// A baked level, or anything that `level bake` reads
    level: PathBuf,
    /// A file with the columns sx,sy,sz,gx,gy,gz, in metres with y up
    #[arg(long, value_name = "CSV")]
    pairs: PathBuf,
    /// Walk each path through the movement code, and say whether the bot arrived at the goal
    #[arg(long)]
    walk: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    status: &'static str,
    points: &'a [Vec3],
    micros: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    arrived: Option<bool>,
}

impl Paths {
    fn run(self) -> anyhow::Result<()> {
        let pairs = read_pairs(&self.pairs)?;
        let level = Level::open(&self.level)?;
        let (mut search, mut path) = (Search::default(), Path::default());
        let mut stdout = BufWriter::new(io::stdout().lock());
        let bar = progress::bar(pairs.len() as u64, "finding paths");
        for (row, [start, goal]) in bar.wrap_iter((1..).zip(pairs)) {
            let started = Instant::now();
            search.find(level.navmesh(), Method::Rooms, start, goal, &mut path);
            let micros = started.elapsed().as_nanos() as f64 / 1000.0;

            let walk = self.walk.then(|| level.walk(&path));
            if let Some(stuck) = walk.filter(|walk| !walk.arrived && path.status != Status::Failed) {
                let cause =
                    stuck.refusal.map(|refusal| format!(": {}", refusal.obstacle)).unwrap_or_default();
                bar.suspend(|| open::warn(format!("pair {row}: the bot stopped at {:.2}{cause}", stuck.end)));
            }
            let arrived = walk.map(|walk| walk.arrived && path.status == Status::Complete);
            let line = Line { status: path.status.name(), points: &path.points, micros, arrived };
            writeln!(stdout, "{}", serde_json::to_string(&line)?)?;
        }
        Ok(stdout.flush()?)
    }
}

/// Open the level editor: build a level, try paths through it, and mend it where bots get stuck
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope level edit quarry
  botscope level edit moat.toml --recording match-1")]
struct Edit {
    /// A level source (.toml), which need not exist yet; or a built-in level's name, to edit a copy in NAME.toml
    file: PathBuf,
    /// Show this recording's incidents on the level, and offer to play its match again
    #[arg(long, value_name = "REC")]
    recording: Option<Location>,
}

impl Edit {
    fn run(self) -> anyhow::Result<()> {
        let mut launch = Launch::open(&self.file)?;
        launch.recording = self.recording.as_ref().map(open::recording).transpose()?;
        botscope_editor::run(launch)
    }
}
